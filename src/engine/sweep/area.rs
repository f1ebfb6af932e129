//! The part of the board that a sweep searches, and where its squares lie in the words of a layer.
//!
//! The lines come in *groups* of sixteen. A *rectangle* has as many words for each line as it
//! needs. A *strip* has one, and each group starts farther along `v`, so that it follows the
//! straight way:
//!
//! ```text
//!    v               ┌─────┐
//!    ↑         ┌─────┤  G  │     A square's bit is its `v` modulo 64. So a leap rotates a word by
//!        ┌─────┤     ├─────┘     the same count in every group.
//!        │  S  ├─────┘
//!        └─────┘     → u
//! ```
//!
//! Each line has spare bits that are never floor, so that no leap can come round from one side of
//! the area to the other.

use core::ops::RangeInclusive;

use super::Sweep;
use super::axes::Words;
use super::facet::{Facet, Leap};
use crate::board::{TILE_SIDE, lanes};
use crate::moves::Offset;
use crate::{Board, Square};

/// The lines in a group.
const GROUP: i32 = TILE_SIDE as i32;

const WORD_BITS: i32 = u64::BITS as i32;

/// The fractional bits of [`Area::drift`].
const FRACTION: u32 = 12;

/// A strip does not drift while the goal's `v` is at most this. The straight way then fits a word
/// with room on both sides.
const MAX_LEVEL_GAP: i32 = 36;

/// A strip has at least this many squares on either side of the straight way.
const MIN_MARGIN: i32 = 4;

/// A layer of a strip starts this many groups before the end of the layers so far. Detours are
/// mostly needed where the layers got stuck, so a long strip takes little more than one pass.
const GROUPS_PER_PASS: usize = 3;

/// A rectangle in `u` and `v`.
pub(super) struct Bounds {
    u: RangeInclusive<i32>,
    v: RangeInclusive<i32>,
}

#[derive(Clone, Copy)]
pub(super) struct Area {
    /// The first square of the first line.
    pub(super) first: Offset,
    pub(super) groups: usize,
    /// The squares of a line.
    line_len: i32,
    /// The words of a line.
    pub(super) width: usize,
    /// How much farther along `v` each group starts than the one before it.
    drift: i32,
    /// If not, it is a rectangle, which is searched whole.
    pub(super) is_strip: bool,
}

/// How a leap moves the words of a layer. The word at `i` gets
/// `words[i - high_offset] << up | words[i - low_offset] >> down`.
#[derive(Clone, Copy, Default)]
pub(super) struct WordShift {
    pub(super) high_offset: isize,
    pub(super) low_offset: isize,
    pub(super) up: u32,
    pub(super) down: u32,
}

impl Area {
    /// The strip along the straight way. `None` if that way is too steep for one word a line.
    #[inline]
    pub(super) fn strip(facet: &Facet) -> Option<Area> {
        let (u, v) = facet.goal;
        // A route may have to start by going back, or to pass the goal.
        let groups = (u + 2 * (facet.reach.0 + 1) + GROUP) / GROUP;
        let first_u = (u + 1 - groups * GROUP) / 2;
        let level = |line_len: i32| Area {
            first: (first_u, (v + 1 - line_len) / 2),
            groups: groups as usize,
            line_len,
            width: 1,
            drift: 0,
            is_strip: true,
        };
        if v <= MAX_LEVEL_GAP {
            return Some(level(WORD_BITS - facet.reach.1));
        }
        let drift = (i64::from(GROUP * v) << FRACTION).checked_div(u.into())?;
        let drift = i32::try_from(drift).ok()?;
        let rise = (drift >> FRACTION) + 1;
        // No leap from one group to the next may come round the ring.
        let line_len = WORD_BITS - facet.reach.1 - rise;
        // The straight way passes through the middle of each group.
        let middle = || (i64::from(v) * i64::from(first_u + GROUP / 2) / i64::from(u)) as i32;
        // Both ends must lie in the strip, whatever the rounding.
        (line_len > rise + 2 * MIN_MARGIN).then(|| Area {
            first: (first_u, middle() - line_len / 2),
            drift,
            ..level(line_len)
        })
    }

    /// The area that holds these bounds.
    pub(super) fn rectangle(facet: &Facet, bounds: &Bounds) -> Area {
        let len = |range: &RangeInclusive<i32>| range.end() - range.start() + 1;
        let line_len = len(&bounds.v);
        Area {
            first: (*bounds.u.start(), *bounds.v.start()),
            groups: (len(&bounds.u) as usize).div_ceil(TILE_SIDE),
            line_len,
            width: ((line_len + facet.reach.1) as usize).div_ceil(WORD_BITS as usize),
            drift: 0,
            is_strip: false,
        }
    }

    /// Whether its layers have every route within these bounds. Those of a long strip do not, since
    /// they skip its early groups.
    pub(super) fn covers(&self, bounds: &Bounds) -> bool {
        let spans = |first: i32, len: i32, range: &RangeInclusive<i32>| {
            first <= *range.start() && *range.end() < first + len
        };
        self.drift == 0
            && self.groups <= self.groups_per_pass()
            && spans(self.first.0, self.groups as i32 * GROUP, &bounds.u)
            && spans(self.first.1, self.line_len, &bounds.v)
    }

    /// How many of the groups that have been read so far a new layer covers.
    #[inline(always)]
    pub(super) fn groups_per_pass(&self) -> usize {
        if self.is_strip {
            GROUPS_PER_PASS
        } else {
            self.groups
        }
    }

    /// The words of a group.
    #[inline(always)]
    pub(super) fn group_len(&self) -> usize {
        TILE_SIDE * self.width
    }

    /// The group that holds the line `u`.
    #[inline(always)]
    pub(super) fn group_of(&self, u: i32) -> usize {
        (u - self.first.0) as usize / TILE_SIDE
    }

    /// How many words `dv` bits are. They are none in a line of one word, which is a ring.
    #[inline(always)]
    pub(super) fn words_in(&self, dv: i32) -> isize {
        if self.width == 1 {
            0
        } else {
            dv.div_euclid(WORD_BITS) as isize
        }
    }

    /// The index of a square's word in a layer, and its bit there.
    #[inline(always)]
    pub(super) fn place(&self, (u, v): Offset) -> (isize, u32) {
        let (line, v) = (u - self.first.0, v - self.first.1);
        let word = line as isize * self.width as isize + self.words_in(v);
        (word, v.rem_euclid(WORD_BITS) as u32)
    }

    #[inline(always)]
    pub(super) fn shift(&self, leap: Leap) -> WordShift {
        let (du, dv) = leap.offset();
        let lines = du as isize * self.width as isize;
        WordShift {
            high_offset: lines + self.words_in(dv),
            low_offset: lines - self.words_in(-dv),
            up: dv.rem_euclid(WORD_BITS) as u32,
            down: (-dv).rem_euclid(WORD_BITS) as u32,
        }
    }

    /// How much farther along `v` a group starts than the first.
    #[inline(always)]
    fn drift_of(&self, group: usize) -> i32 {
        ((group as i64 * i64::from(self.drift)) >> FRACTION) as i32
    }

    pub(super) fn contains(&self, (u, v): Offset) -> bool {
        let along_line = || v - self.first.1 - self.drift_of(self.group_of(u));
        u >= self.first.0
            && self.group_of(u) < self.groups
            && (0..self.line_len).contains(&along_line())
    }

    /// Writes the floor of a group to its words, which must be 0.
    #[inline(always)]
    pub(super) fn read_group(&self, board: &Board, facet: &Facet, group: usize, out: &mut [u64]) {
        let u = self.first.0 + GROUP * group as i32;
        let drifted = self.drift_of(group);
        for (word, skipped) in (0..self.line_len).step_by(WORD_BITS as usize).enumerate() {
            let count = (self.line_len - skipped).min(WORD_BITS) as u32;
            let v = self.first.1 + drifted + skipped;
            let floor = facet.axes.read_floor(board, (u, v), count);
            if self.width == 1 {
                let floor: Words = lanes(|line| floor[line].rotate_left(drifted as u32));
                out.copy_from_slice(&floor);
            } else {
                for (line, floor) in floor.into_iter().enumerate() {
                    out[line * self.width + word] = floor;
                }
            }
        }
    }
}

impl Sweep<'_> {
    /// A rectangle of the board that holds every route of at most `moves` moves to the goal.
    pub(super) fn bounds_of_routes(&self, facet: &Facet, moves: u32) -> Bounds {
        let (axes, facts) = (&facet.axes, self.moves.facts());
        let (u, v) = facet.goal;
        let steps = moves.saturating_mul(facts.max_move_cost.into());
        let travel = facts
            .bound
            .travel(steps, axes.by_axis((u as u32, v as u32)));
        let (travel_u, travel_v) = axes.by_axis(travel.into());

        let near = axes.of_square(Square::new(0, 0));
        let far = axes.of_square(Square::new(self.board.width() - 1, self.board.height() - 1));
        // A route that goes beyond an end has to come back, so it gets half its spare travel there.
        let along = |gap: i32, travel: Option<u64>, near: i32, far: i32| {
            let is_bounded = |_: &u64| steps < u32::MAX;
            let travel = travel.filter(is_bounded).unwrap_or(u64::MAX).min(1 << 30);
            let beyond = (travel as i32 - gap).max(0) / 2;
            (-beyond).max(near.min(far))..=(gap + beyond).min(near.max(far))
        };
        Bounds {
            u: along(u, travel_u, near.0, far.0),
            v: along(v, travel_v, near.1, far.1),
        }
    }
}
