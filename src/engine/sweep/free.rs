//! Makes the free leaps in one group of lines.
//!
//! A line depends on those just before it, so this is the one part of a sweep that goes a word at a
//! time, and its speed is the latency from one line to the next. Where a line is one word, the
//! usual pieces keep the last two lines in registers.

use super::area::{Area, WordShift};
use super::facet::{Facet, Leap, MAX_FREE};

/// Finishes the group whose words end `layer`, and returns their union. `floor` has as many words
/// as the group. The words before them must be finished, as far back as a leap can come from.
#[inline(always)]
pub(super) fn make_leaps(facet: &Facet, area: &Area, layer: &mut [u64], floor: &[u64]) -> u64 {
    let free = facet.free_leaps();
    if area.width == 1 {
        match (facet.free_by_lines(), facet.runs_along_lines) {
            // The wazir, and the king.
            ([1, 0, 0], true) => return in_registers::<1, 0, true>(free, layer, floor),
            ([3, 0, 0], false) => return in_registers::<3, 0, false>(free, layer, floor),
            // The knight along a diagonal and along an axis, and the knight plus elephant.
            ([1, 1, 0], false) => return in_registers::<1, 1, false>(free, layer, floor),
            ([0, 2, 0], false) => return in_registers::<0, 2, false>(free, layer, floor),
            ([0, 4, 0], false) => return in_registers::<0, 4, false>(free, layer, floor),
            _ => {}
        }
    }
    match free.len() {
        ..=1 => in_memory::<1>(facet, area, layer, floor),
        2 => in_memory::<2>(facet, area, layer, floor),
        3..=4 => in_memory::<4>(facet, area, layer, floor),
        _ => in_memory::<MAX_FREE>(facet, area, layer, floor),
    }
}

/// For lines of one word. The first `NEXT` leaps lead to the next line, and the `SECOND` after them
/// to the one after that. With `ALONG_LINE`, the piece also has [`Leap::ALONG_LINE`].
#[inline(always)]
fn in_registers<const NEXT: usize, const SECOND: usize, const ALONG_LINE: bool>(
    free: &[Leap],
    layer: &mut [u64],
    floor: &[u64],
) -> u64 {
    let rotation = |leap: Leap| leap.offset().1 as u32;
    let from_last: [u32; NEXT] = core::array::from_fn(|index| rotation(free[index]));
    let from_second: [u32; SECOND] = core::array::from_fn(|index| rotation(free[NEXT + index]));
    let (before, group) = layer.split_at_mut(layer.len() - floor.len());
    let (mut second, mut last) = (before[before.len() - 2], before[before.len() - 1]);
    let mut reached = 0;
    for (word, &floor) in group.iter_mut().zip(floor) {
        let mut landed = *word;
        for count in from_second {
            landed |= second.rotate_left(count);
        }
        for count in from_last {
            landed |= last.rotate_left(count);
        }
        landed &= floor;
        if ALONG_LINE {
            landed = run_along(landed, floor, None).0;
        }
        *word = landed;
        reached |= landed;
        (second, last) = (last, landed);
    }
    reached
}

/// For lines of any width, and at most `N` leaps to later lines.
#[inline(never)]
fn in_memory<const N: usize>(facet: &Facet, area: &Area, layer: &mut [u64], floor: &[u64]) -> u64 {
    // Cells let the words that are read overlap those that are written.
    let layer = core::cell::Cell::from_mut(layer).as_slice_of_cells();
    let first = layer.len() - floor.len();
    let words_before = |offset: isize| &layer[first.wrapping_add_signed(-offset)..][..floor.len()];
    let group = words_before(0);
    // A spare source leads each word to itself, which changes nothing.
    let mut sources = [(group, group, WordShift::default()); N];
    for (source, &leap) in sources.iter_mut().zip(facet.free_leaps()) {
        let shift = area.shift(leap);
        let (high, low) = (
            words_before(shift.high_offset),
            words_before(shift.low_offset),
        );
        *source = (high, low, shift);
    }

    let mut reached = 0;
    let mut carry = false;
    for (index, (word, &floor)) in group.iter().zip(floor).enumerate() {
        let mut landed = word.get();
        for (high, low, shift) in sources {
            landed |= high[index].get() << shift.up | low[index].get() >> shift.down;
        }
        landed &= floor;
        if facet.runs_along_lines {
            (landed, carry) = run_along(landed, floor, (area.width > 1).then_some(carry));
        }
        word.set(landed);
        reached |= landed;
    }
    reached
}

/// Spreads each square of a word toward the high bits, to the end of its run of floor. Adding the
/// squares to the floor does that, since the carry flips every bit on its way.
///
/// It takes the carry from the line's previous word, and returns that for the next. A line of one
/// word has `None`: it is a ring, and takes its own carry.
#[inline(always)]
fn run_along(squares: u64, floor: u64, carry: Option<bool>) -> (u64, bool) {
    let (sum, carries) = floor.overflowing_add(squares);
    let (sum, carries_too) = sum.overflowing_add(carry.unwrap_or(carries).into());
    ((sum ^ floor) & floor | squares, carries | carries_too)
}
