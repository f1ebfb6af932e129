//! Short rides as leaps, for the vector engines.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::Direction;
use crate::board::{Span, Window};
use crate::moves::Offset;
use crate::{Move, MoveKind, Moves};

/// The most hops of a ride that is taken as leaps. Their legs grow with the square of it.
const MOST_HOPS: u32 = 8;

/// So many hops of a fitted move as one leap, seen from the square that a search labels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leap<'a> {
    pub(crate) mv: &'a Move,
    hops: i32,
    direction: Direction,
}

impl Leap<'_> {
    /// From the square that the search goes on from.
    #[inline]
    pub(crate) fn offset(&self) -> Offset {
        let (dx, dy) = self.direction.offset(self.mv);
        (self.hops * dx, self.hops * dy)
    }

    /// Whether nothing can block it.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.hops == 1 && self.mv.legs().is_empty()
    }

    /// Shows `visit` the offset from each square that must be passable: the legs of every hop, and the landings on the
    /// way.
    #[inline]
    pub(crate) fn each_leg(&self, mut visit: impl FnMut(Offset)) {
        let (dx, dy) = self.direction.offset(self.mv);
        for (x, y) in (0..self.hops).map(|later| (later * dx, later * dy)) {
            if (x, y) != (0, 0) {
                visit((x, y));
            }
            for (to_x, to_y) in self.mv.legs().iter().map(|&leg| self.direction.opposite().leg(self.mv, leg)) {
                visit((x - to_x, y - to_y));
            }
        }
    }
}

/// A piece as leaps and slides.
pub(crate) struct Unrolled<'a> {
    /// One for each move with a limit, and for each number of its hops.
    pub(crate) leaps: Vec<Leap<'a>>,
    /// The rides that have neither a limit nor legs: each one's kind, and its offset as the search takes it.
    pub(crate) slides: SmallVec<[(MoveKind, Offset); 8]>,
    /// How far any leap goes along each axis.
    pub(crate) reach: (u32, u32),
    /// The same for legs and slides too.
    pub(crate) span: (u32, u32),
}

/// Whether offsets of this span are at most `longest`, and go round no wrapped axis of the window.
#[inline]
pub(crate) fn is_short((x, y): (u32, u32), longest: u32, window: &Window) -> bool {
    let fits = |length: u32, span: Span| length <= longest && (!span.joined || length < span.len as u32);
    fits(x, window.x) && fits(y, window.y)
}

impl<'a> Unrolled<'a> {
    /// `None` if a ride fits neither list, or if any offset [is not short](is_short).
    #[inline]
    pub(crate) fn new(moves: &'a Moves, direction: Direction, longest: u32, window: &Window) -> Option<Unrolled<'a>> {
        let (facts, mut leaps, mut slides) = (moves.facts(), Vec::with_capacity(moves.len()), SmallVec::new());
        if !is_short(facts.span, longest, window) {
            return None;
        }
        for mv in moves {
            match mv.kind {
                MoveKind::Leap => leaps.push(Leap { mv, hops: 1, direction }),
                MoveKind::RideUpTo(most @ ..=MOST_HOPS) => {
                    (1..=most as i32).for_each(|hops| leaps.push(Leap { mv, hops, direction }));
                }
                MoveKind::RideUpTo(_) => return None,
                MoveKind::Ride | MoveKind::RideUntilBlocked | MoveKind::RideOverHurdle | MoveKind::LandBehindHurdle => {
                    slides.push((mv.legs().is_empty().then_some(mv.kind)?, direction.offset(mv)));
                }
            }
        }
        let (mut reach, mut span) = (facts.reach, facts.span);
        if facts.has_rides {
            let widen = |(x, y): (u32, u32), (dx, dy): Offset| (dx.unsigned_abs().max(x), dy.unsigned_abs().max(y));
            reach = leaps.iter().map(Leap::offset).fold((0, 0), widen);
            span = (span.0.max(reach.0), span.1.max(reach.1));
            leaps.iter().for_each(|leap| leap.each_leg(|leg| span = widen(span, leg)));
        }
        is_short(span, longest, window).then_some(Unrolled { leaps, slides, reach, span })
    }
}
