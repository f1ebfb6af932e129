//! The flow field of a leaper, a row at a time, in loops that the compiler vectorises.
//!
//! For each move, a row is compared with the row that the move leads to, shifted. Where the steps add up, the square
//! takes the move's code. The best move comes last, so it overwrites the others.
//!
//! ```text
//!   row y − 1, shifted by the move (+1, −1)     4  4  5  #  6      # is unreached
//!   plus the move's steps                       5  5  6  #  7
//!   row y                                       5  4  6  6  7
//!   takes the move's code                       ↗     ↗     ↗
//! ```

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

use super::{Flow, STILL, Sink, place};
use crate::board::{BAND, Bitboard, Window};
use crate::dispatch::{self, vectorize};
use crate::map::grid::Cells;
use crate::map::{Cell, DistanceMap, Grid, Layout, Steps};
use crate::moves::Offset;
use crate::rules::{Direction, Rules, length};
use crate::{Board, Move, Square, limits};

/// In shorter rows, starting a loop for each move takes longer than trying each square.
const LEAST_WIDTH: usize = 6;

/// The squares that are tried at once.
const BLOCK: usize = 16;

/// The offset that a code stands for. No table comes between them, so a caller's function of it can be vectorised.
#[inline(always)]
pub(super) fn decode(code: u16) -> Offset {
    let [dx, dy] = code.to_le_bytes();
    ((dx as i8).into(), (dy as i8).into())
}

pub(super) struct Plan<'a> {
    map: &'a DistanceMap,
    grid: &'a Grid,
    /// The grid's window as a board of its own.
    board: Cow<'a, Board>,
    /// The worst first.
    moves: Vec<&'a Move>,
    /// Two rows of scratch space.
    words: Vec<u16>,
}

impl<'a> Plan<'a> {
    /// `None` unless the map is a grid of some width, and the piece has only leaps that fit a code.
    #[inline]
    pub(super) fn new(map: &'a DistanceMap) -> Option<Plan<'a>> {
        let Steps::Grid(grid) = &map.steps else { return None };
        let facts = map.moves.facts();
        if facts.has_rides || facts.reach.0.max(facts.reach.1) > i8::MAX as u32 || grid.layout.width < LEAST_WIDTH {
            return None;
        }
        let board = match grid.window.is_whole() {
            true => Cow::Borrowed(&map.board),
            false => Cow::Owned(map.board.cropped(&grid.window).ok()?),
        };
        let mut moves: Vec<_> = map.moves.iter().collect();
        moves.sort_unstable_by_key(|mv| {
            let (dx, dy) = map.direction.opposite().offset(mv);
            Reverse((length((dx, dy)), dy, dx))
        });
        Some(Plan { map, grid, board, moves, words: limits::filled(2 * grid.layout.width, 0).ok()? })
    }

    #[inline]
    pub(super) fn run(self, sink: &mut Sink<'_>) {
        let Plan { map, grid, board, moves, mut words } = self;
        let (window, search) = (&grid.window, Rules { board: &*board, direction: map.direction });
        let leaps: Vec<_> = moves.iter().map(|mv| Leap::new(mv, search, window)).collect();
        let (codes, vetoes) = words.split_at_mut(window.width());
        let level = dispatch::best_level();
        for y in 0..window.y.len {
            vectorize!(level, _simd => match &grid.cells {
                Cells::Byte(cells) => row(&leaps, y, cells, &grid.layout, search, codes, vetoes),
                Cells::Narrow(cells) => row(&leaps, y, cells, &grid.layout, search, codes, vetoes),
                Cells::Wide(cells) => row(&leaps, y, cells, &grid.layout, search, codes, vetoes),
            });
            place(window, y as usize, codes, |first, part| sink(first, Flow::Codes(part)));
            mend_seams(map, window, window.y.outer(y), sink);
        }
    }
}

/// The rows know no seams, so the squares whose moves or legs may cross one try each move.
#[inline]
fn mend_seams(map: &DistanceMap, window: &Window, y: i32, sink: &mut Sink<'_>) {
    let (wrap, span) = (map.board.wrap(), map.moves.facts().span);
    let is_near = |at: i32, side: i32, span: u32| (at.min(side - 1 - at) as u32) < span;
    let is_whole_row = wrap.joins_y() && is_near(y, map.height(), span.1);
    let mut mend = |x: usize| {
        let is_due = is_whole_row || (wrap.joins_x() && is_near(x as i32, map.width(), span.0));
        is_due.then(|| map.flow_of(Square::new(x as i32, y), sink))
    };
    for mut columns in window.x.ranges() {
        columns.try_for_each(&mut mend);
        columns.rev().try_for_each(&mut mend);
    }
}

/// Writes the codes of one row.
#[inline(always)]
fn row<C: Cell>(
    leaps: &[Leap<'_>],
    y: i32,
    cells: &[C],
    layout: &Layout,
    search: Rules<'_>,
    codes: &mut [u16],
    vetoes: &mut [u16],
) {
    codes.fill(0);
    let costs = search.board.costs();
    for leap in leaps {
        if !leap.rows.contains(&y) || leap.columns.is_empty() {
            continue;
        }
        let codes = &mut codes[leap.columns.start as usize..leap.columns.end as usize];
        let (len, shifted) = (codes.len(), |(dx, dy): Offset| Square::new(leap.columns.start + dx, y + dy));
        let veto = match leap.bans[..] {
            [] => Bits { words: &vetoes[..len], bit: 0 },
            [(squares, offset)] => Bits::at(squares, shifted(offset), len),
            _ => {
                vetoes.fill(0);
                for &(squares, offset) in &leap.bans {
                    let Bits { words, bit } = Bits::at(squares, shifted(offset), len);
                    vetoes.iter_mut().zip(words).for_each(|(all, word)| *all |= word & bit);
                }
                Bits { words: &vetoes[..len], bit: u16::MAX }
            }
        };
        let (own, other) = (&cells[layout.index(shifted(STILL))..], &cells[layout.index(shifted(leap.offset))..]);
        if let Some(costs) = costs {
            let paid = shifted(if search.direction == Direction::Forward { STILL } else { leap.offset });
            let surcharges = &costs.surcharges(paid.y as usize)[paid.x as usize..];
            let steps = |surcharge: u16| C::capped(u32::from(leap.cost) * (u32::from(surcharge) + 1));
            pass(codes, leap.code, (own, other), veto, surcharges, steps);
        } else {
            let steps = C::capped(leap.cost.into());
            pass(codes, leap.code, (own, other), veto, veto.words, |_| steps);
        }
    }
    // Sums stop at `UNSEEN`, which unreached squares hold too.
    let own = &cells[layout.row(y as usize)];
    codes.iter_mut().zip(own).for_each(|(code, &cell)| *code &= u16::from(cell == C::UNSEEN).wrapping_sub(1));
    // A source in a wall may have a head start that looks like the end of a move.
    if let Some(walls) = search.walls() {
        let Bits { words, bit } = Bits::at(walls, Square::new(0, y), codes.len());
        codes.iter_mut().zip(words).for_each(|(code, word)| *code &= u16::from(word & bit != 0).wrapping_sub(1));
    }
}

/// A move, as it leads from a square to a next step.
struct Leap<'a> {
    offset: Offset,
    cost: u16,
    code: u16,
    /// The squares from which its end and its legs are in the window.
    columns: Range<i32>,
    rows: Range<i32>,
    /// It cannot be made if the square at one of these offsets is in that set: a dead end, or a blocked leg.
    bans: Vec<(&'a Bitboard, Offset)>,
}

impl<'a> Leap<'a> {
    #[inline]
    fn new(mv: &Move, search: Rules<'a>, window: &Window) -> Leap<'a> {
        let travel = search.direction.opposite();
        let (offset, legs) = (travel.offset(mv), mv.legs().iter().map(|&leg| travel.leg(mv, leg)));
        let (mut columns, mut rows) = (0..window.x.len, 0..window.y.len);
        let narrow = |range: Range<i32>, side: i32, by: i32| {
            range.start.max(by.saturating_neg())..range.end.min(side.saturating_sub(by))
        };
        let mut bans: Vec<_> = search.dead_ends().into_iter().flatten().map(|squares| (squares, offset)).collect();
        bans.extend(legs.clone().filter_map(|leg| Some((search.board.impassable()?, leg))));
        for (dx, dy) in legs.chain([offset]) {
            (columns, rows) = (narrow(columns, window.x.len, dx), narrow(rows, window.y.len, dy));
        }
        Leap { offset, cost: mv.cost, code: u16::from_le_bytes([offset.0 as u8, offset.1 as u8]), columns, rows, bans }
    }
}

/// Part of a row of a bitboard: one bit of each word.
#[derive(Clone, Copy)]
struct Bits<'a> {
    words: &'a [u16],
    bit: u16,
}

impl<'a> Bits<'a> {
    #[inline(always)]
    fn at(squares: &'a Bitboard, first: Square, len: usize) -> Bits<'a> {
        let (x, y) = (first.x as usize, first.y as usize);
        Bits { words: &squares.band(y / BAND)[x..x + len], bit: 1 << (y % BAND) }
    }
}

/// Gives `code` to each square that has no veto, and whose `own` cell is its `other` one plus the `steps` of the move.
#[inline(always)]
fn pass<C: Cell>(
    codes: &mut [u16],
    code: u16,
    (own, other): (&[C], &[C]),
    Bits { words, bit }: Bits<'_>,
    surcharges: &[u16],
    steps: impl Fn(u16) -> C,
) {
    let len = codes.len();
    let (own, other, words, surcharges) = (&own[..len], &other[..len], &words[..len], &surcharges[..len]);
    let take = |best: u16, own: C, other: C, word: u16, surcharge: u16| {
        let fits = (other.plus(steps(surcharge)) == own) & (word & bit == 0);
        best ^ (best ^ code) & u16::from(fits).wrapping_neg()
    };
    let Some(last) = len.checked_sub(BLOCK) else {
        return (0..len).for_each(|x| codes[x] = take(codes[x], own[x], other[x], words[x], surcharges[x]));
    };
    // Trying a square twice does no harm, so the last block overlaps instead of leaving a scalar tail.
    for x in (0..len.div_ceil(BLOCK)).map(|index| last.min(index * BLOCK)) {
        let (mut best, own, other) = (block(codes, x), block(own, x), block(other, x));
        let (words, surcharges) = (block(words, x), block(surcharges, x));
        for lane in 0..BLOCK {
            best[lane] = take(best[lane], own[lane], other[lane], words[lane], surcharges[lane]);
        }
        codes[x..x + BLOCK].copy_from_slice(&best);
    }
}

#[inline(always)]
fn block<T: Copy>(row: &[T], first: usize) -> [T; BLOCK] {
    let mut block = [row[first]; BLOCK];
    block.copy_from_slice(&row[first..first + BLOCK]);
    block
}
