//! Compiles a piece and a board into *hops*: an offset, and for any tile a mask of the squares
//! where it may land.
//!
//! This is [`Rules::hop`] for 16 × 16 squares at once. An engine that uses the masks needs to know
//! nothing of legs or edges. One that holds the passable squares as a bitboard may apply
//! [`Hop::each_leg`] to them instead.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::{Direction, Rules};
use crate::board::{Corner, NearEdges, Span, TILE_SIDE, TileMask, TileRows, Window, lanes};
use crate::features::{BLOCKED_EDGES, EXTRAS};
use crate::moves::Offset;
use crate::{Move, MoveKind, Moves};

/// The most hops of a ride that is taken as leaps. The legs of those leaps grow quadratically with
/// it.
const MAX_TIMES: u32 = 8;

/// A hop of a fitted move, or several in a line taken as one, seen from its *landing*: the square
/// that the search reaches by it.
#[derive(Clone, Copy)]
pub(crate) struct Hop<'a> {
    pub(crate) rules: Rules<'a>,
    pub(crate) mv: &'a Move,
    /// How many single hops it stands for.
    pub(crate) times: i32,
}

impl<'a> Hop<'a> {
    pub(crate) fn new(rules: Rules<'a>, mv: &'a Move) -> Hop<'a> {
        Hop {
            rules,
            mv,
            times: 1,
        }
    }

    /// The offset from the square that the search expands to the landing.
    pub(crate) fn offset(&self) -> Offset {
        let (dx, dy) = self.rules.direction.offset(self.mv);
        (self.times * dx, self.times * dy)
    }

    /// Whether its [mask](Hop::mask) is full everywhere.
    pub(crate) fn is_free(&self) -> bool {
        self.times == 1 && self.mv.legs().is_empty() && self.is_masked_by_terrain()
    }

    /// Whether its mask follows from the passable squares alone, by [`each_leg`](Hop::each_leg). An
    /// engine that has a bitboard of the passable squares then needs no mask for the hop.
    pub(crate) fn is_masked_by_terrain(&self) -> bool {
        !self.rules.features.has_any(BLOCKED_EDGES)
    }

    /// For each single hop, the offset from the square where the piece starts it to the landing.
    pub(crate) fn starts(&self) -> impl Iterator<Item = Offset> {
        let (dx, dy) = self.rules.direction.offset(self.mv);
        // In a backward search the piece starts on the landing itself.
        let nearest = i32::from(self.rules.direction == Direction::Forward);
        (0..self.times)
            .map(move |index| index + nearest)
            .map(move |hops| (hops * dx, hops * dy))
    }

    /// Calls `visit` with the offset to the landing from each square that must be passable: the
    /// legs of every single hop, and the squares between those hops.
    #[inline(always)]
    pub(crate) fn each_leg(&self, mut visit: impl FnMut(Offset)) {
        let (dx, dy) = self.rules.direction.offset(self.mv);
        (1..self.times).for_each(|later| visit((later * dx, later * dy)));
        for (x, y) in self.starts() {
            self.mv
                .legs()
                .iter()
                .for_each(|leg| visit((x - leg.0, y - leg.1)));
        }
    }

    /// Calls `visit` for each edge that must not be blocked: that of every single hop, and those to
    /// and from its legs. It gets the offset from the edge's start to the landing, and the edge's
    /// own offset.
    #[inline(always)]
    pub(crate) fn each_edge(&self, mut visit: impl FnMut(Offset, Offset)) {
        let ((dx, dy), legs) = (self.mv.offset, self.mv.legs());
        for (x, y) in self.starts() {
            // With one call, `visit` is inlined once.
            for index in 0..1 + 2 * legs.len() {
                let (start, offset) = match legs.get(index / 2) {
                    None => ((x, y), (dx, dy)),
                    Some(&leg) if index % 2 == 0 => ((x, y), leg),
                    Some(&leg) => ((x - leg.0, y - leg.1), (dx - leg.0, dy - leg.1)),
                };
                visit(start, offset);
            }
        }
    }

    /// The squares of a tile where no leg or edge stops the hop from landing, given that both its
    /// ends are on the board.
    #[inline(never)]
    pub(crate) fn mask(&self, corner: Corner) -> TileMask {
        let board = self.rules.board;
        let mut mask = [u16::MAX; TILE_SIDE];
        self.each_leg(|leg| {
            mask = both(
                mask,
                board.tile_without(board.impassable(), corner.minus(leg)),
            );
        });
        if let Some(edges) = self.rules.edges(BLOCKED_EDGES) {
            self.each_edge(|start, offset| {
                edges.remove_blocked(board, corner.minus(start), offset, &mut mask);
            });
        }
        mask
    }

    /// The extra steps of a single hop that the piece starts on each square of a tile.
    #[inline(never)]
    pub(crate) fn extras_from(&self, start: Corner) -> TileRows {
        match self.rules.edges(EXTRAS) {
            Some(edges) => edges.extras(self.rules.board, start, self.mv.offset),
            None => TileRows::default(),
        }
    }

    /// The squares of a tile from which a ride until blocked goes no farther.
    pub(crate) fn rests(&self, corner: Corner) -> TileMask {
        let board = self.rules.board;
        let ahead = corner.plus(self.mv.offset);
        let rules = Rules {
            direction: Direction::Forward,
            ..self.rules
        };
        let forward_hop = Hop { rules, ..*self };
        let next_is_landable = board.tile_without(board.unlandable(), ahead);
        let next_is_passable = board.tile_without(board.impassable(), ahead);
        let can_leave = both(
            forward_hop.mask(ahead),
            board.tile_without(board.impassable(), corner),
        );
        lanes(|x| !(can_leave[x] & (next_is_landable[x] | next_is_passable[x])))
    }
}

/// The intersection of two masks.
#[inline(always)]
pub(crate) fn both(a: TileMask, b: TileMask) -> TileMask {
    lanes(|x| a[x] & b[x])
}

impl<'a> Rules<'a> {
    /// The edges from the squares of a tile, if one of them may stop a hop or add to it.
    #[inline(always)]
    pub(crate) fn edges_in_tile(self, corner: Corner) -> Option<NearEdges<'a>> {
        let edges = self.edges(BLOCKED_EDGES | EXTRAS)?;
        Some(edges.near(self.board, corner)).filter(|near| !near.is_empty())
    }

    /// The squares of a tile that the search [reaches](Rules::reaches).
    pub(crate) fn reachable(self, corner: Corner) -> TileMask {
        self.board.tile_without(self.walls(), corner)
    }

    /// The squares of a tile that the search [expands](Rules::expands).
    pub(crate) fn expandable(self, corner: Corner) -> TileMask {
        let dead_ends = self.dead_ends().into_iter().flatten();
        dead_ends.fold([u16::MAX; TILE_SIDE], |mask, squares| {
            both(mask, self.board.tile_without(Some(squares), corner))
        })
    }
}

/// A piece as leaps and *slides*, which are its rides without a limit. A ride of at most `n` hops
/// becomes `n` leaps, each with legs on the squares that it passes.
pub(crate) struct Unrolled<'a> {
    /// One for each move with a limit, and for each number of its hops.
    pub(crate) leaps: Vec<Hop<'a>>,
    /// The rides that have no limit.
    pub(crate) slides: SmallVec<[&'a Move; 8]>,
    /// How far any leap goes along each axis.
    pub(crate) reach: (u32, u32),
    /// Like `reach`, but it also covers legs and one hop of each slide.
    pub(crate) span: (u32, u32),
}

/// Whether offsets of up to `(x, y)` squares are at most `longest`, and shorter than each wrapped
/// axis of the window.
pub(crate) fn is_short((x, y): (u32, u32), longest: u32, window: &Window) -> bool {
    let fits =
        |length: u32, span: Span| length <= longest && (!span.joined || length < span.len as u32);
    fits(x, window.x) && fits(y, window.y)
}

impl<'a> Unrolled<'a> {
    /// `None` if a ride has a limit of more than [`MAX_TIMES`] hops, or if any offset
    /// [is not short](is_short).
    pub(crate) fn new(
        rules: Rules<'a>,
        moves: &'a Moves,
        longest: u32,
        window: &Window,
    ) -> Option<Unrolled<'a>> {
        let facts = moves.facts();
        let mut leaps = Vec::with_capacity(moves.len());
        let mut slides = SmallVec::new();
        if !is_short(facts.span, longest, window) {
            return None;
        }
        for mv in moves {
            match mv.kind {
                MoveKind::Leap => leaps.push(Hop::new(rules, mv)),
                MoveKind::RideUpTo(most @ ..=MAX_TIMES) => {
                    leaps.extend((1..=most as i32).map(|times| Hop { rules, mv, times }));
                }
                MoveKind::RideUpTo(_) => return None,
                MoveKind::Ride
                | MoveKind::RideUntilBlocked
                | MoveKind::RideOverHurdle
                | MoveKind::LandBehindHurdle => {
                    slides.push(mv);
                }
            }
        }
        let mut reach = facts.reach;
        let mut span = facts.span;
        if facts.has_rides {
            let widen = |(x, y): (u32, u32), (dx, dy): Offset| {
                (dx.unsigned_abs().max(x), dy.unsigned_abs().max(y))
            };
            reach = leaps.iter().map(Hop::offset).fold((0, 0), widen);
            span = (span.0.max(reach.0), span.1.max(reach.1));
            leaps
                .iter()
                .for_each(|leap| leap.each_leg(|leg| span = widen(span, leg)));
        }
        is_short(span, longest, window).then_some(Unrolled {
            leaps,
            slides,
            reach,
            span,
        })
    }
}
