//! Steps and paths between two squares of an empty, non-wrapping board, with no search.
//!
//! The knight, rook, bishop and queen each have a formula for the steps, and any other leaper has
//! the tables of a [`Plane`]. All of those are in `plane/`; this file chooses one for a board. A
//! path is built from the steps alone: from each square, take the first move that leaves one step
//! fewer to go.

use alloc::vec::Vec;

use crate::engine::Attempt::{self, Declined, Done};
use crate::features::{NONE, STOPS};
use crate::limits::{self, Allowance};
use crate::moves::Family;
use crate::plane::{self, Plane, Slider, knight};
use crate::rules::{self, Order, Ranking, is_preferred};
use crate::{Board, Moves, Result, Square};

/// Computes the steps between squares of one board.
pub(crate) struct ClosedForm<'a> {
    board: &'a Board,
    moves: &'a Moves,
    method: Method<'a>,
}

/// Two squares, and the steps from the first to the second.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    steps: u64,
    from: Square,
    pub(crate) to: Square,
}

/// How the steps are computed.
enum Method<'a> {
    Knight,
    Slider(Slider),
    /// Any other leaper. It declines once the budget is spent.
    Leaper(&'a Plane, Allowance),
}

impl<'a> ClosedForm<'a> {
    /// The closed form that needs no tables, if the piece has one on this board.
    ///
    /// `moves` are fitted to the board, and `piece` is as the caller gave it. Both are needed,
    /// because fitting to a narrow board can hide that a piece is a rook, bishop or queen.
    #[inline]
    pub(crate) fn direct(
        board: &'a Board,
        piece: &Moves,
        moves: &'a Moves,
    ) -> Option<ClosedForm<'a>> {
        let (width, height) = (board.width(), board.height());
        let features = board.features(moves.facts().span);
        let slider = |straight, diagonal| {
            Method::Slider(Slider {
                straight,
                diagonal,
                width,
                height,
            })
        };
        let method = match (piece.facts().family, moves.facts().family) {
            _ if !features.are_among(STOPS) => return None,
            (Family::Knight, _) | (_, Family::Knight) => Method::Knight,
            _ if !features.are_among(NONE) => return None,
            (Family::Rook, _) | (_, Family::Rook) => slider(true, false),
            (Family::Bishop, _) | (_, Family::Bishop) => slider(false, true),
            (Family::Queen, _) | (_, Family::Queen) => slider(true, true),
            (Family::Other, Family::Other) => return None,
        };
        Some(ClosedForm {
            board,
            moves,
            method,
        })
    }

    /// Whether the tables of a [`Plane`] give the steps of these fitted moves on this board.
    pub(crate) fn admits_tables(board: &Board, moves: &Moves) -> bool {
        (board.features(moves.facts().span) | moves.facts().features()).are_among(STOPS)
    }

    /// For a board and moves that [`admits_tables`](ClosedForm::admits_tables) accepts.
    pub(crate) fn by_tables(
        board: &'a Board,
        moves: &'a Moves,
        plane: &'a Plane,
        budget: Allowance,
    ) -> ClosedForm<'a> {
        ClosedForm {
            board,
            moves,
            method: Method::Leaper(plane, budget),
        }
    }

    /// The least moves between two squares, unless that is more than `most`.
    #[inline]
    fn measure(&mut self, from: Square, to: Square, most: u64) -> Attempt<Option<u64>> {
        let steps = match &mut self.method {
            Method::Knight => {
                knight::on_rectangle(self.board.width(), self.board.height(), from, to)
            }
            Method::Slider(slider) => slider.steps(from, to),
            Method::Leaper(plane, budget) => {
                return plane
                    .on_rectangle(self.board, [from, to], most, budget)
                    .map_or(Declined, Done);
            }
        };
        Done(steps.map(u64::from).filter(|&steps| steps <= most))
    }

    /// The least moves from any of `from` to any of `to`.
    #[inline]
    pub(crate) fn steps(&mut self, from: &[Square], to: &[Square]) -> Result<Attempt<Option<u32>>> {
        let Done(nearest) = self.nearest(from, to, None) else {
            return Ok(Declined);
        };
        nearest
            .map(|pair| plane::narrow(pair.steps, pair.from, pair.to))
            .transpose()
            .map(Done)
    }

    /// The square of `from` and the square of `to` with the fewest steps between them, if any route
    /// joins the two lists.
    #[inline(always)]
    pub(crate) fn nearest(
        &mut self,
        from: &[Square],
        to: &[Square],
        ranking: Option<&Ranking<'_>>,
    ) -> Attempt<Option<Pair>> {
        let mut best: Option<Pair> = None;
        for &from in from {
            for &to in to {
                let most = best.map_or(u64::MAX, |best| best.steps);
                let Done(steps) = self.measure(from, to, most) else {
                    return Declined;
                };
                if let Some(steps) = steps
                    && best.is_none_or(|best| {
                        is_preferred(ranking, (steps, to), (best.steps, best.to))
                    })
                {
                    best = Some(Pair { steps, from, to });
                }
            }
        }
        Done(best)
    }

    /// The first shortest path in `order`.
    pub(crate) fn path(
        &mut self,
        from: Square,
        to: Square,
        order: Order,
    ) -> Result<Attempt<Option<Vec<Square>>>> {
        let steps = match self.measure(from, to, u64::MAX) {
            Done(Some(steps)) => steps,
            Done(None) => return Ok(Done(None)),
            Declined => return Ok(Declined),
        };
        let checks = steps.saturating_mul(self.moves.facts().checks);
        let work_limit = if self.board.is_huge() {
            limits::PATH_WORK
        } else {
            limits::BOARD_WORK
        };
        work_limit.check(checks)?;
        let mut path = limits::with_capacity(steps as usize + 1)?;
        if let Method::Leaper(_, budget) = &mut self.method {
            budget.grant(checks);
        }

        let mut at = from;
        let mut options = Vec::new();
        for steps_left in (1..steps).rev() {
            path.push(at);
            self.list_options(at, to, &mut options);
            order.sort(self.board, at, to, &mut options, |&next| next);
            let Some(next) = self.first_within(&options, to, steps_left) else {
                return Ok(Declined);
            };
            at = next;
        }
        path.push(at);
        if steps > 0 {
            path.push(to);
        }
        Ok(Done(Some(path)))
    }

    /// Replaces `options` with the squares that may follow `at` on a shortest path to `to`.
    #[inline]
    fn list_options(&self, at: Square, to: Square, options: &mut Vec<Square>) {
        options.clear();
        match &self.method {
            Method::Slider(slider) => options.extend(slider.turning_points(at, to)),
            Method::Knight | Method::Leaper(..) => {
                let leaps = self.moves.offsets();
                options.extend(leaps.filter_map(|leap| rules::shift(self.board, at, leap)));
            }
        }
    }

    /// The first of `options` that is at most `most` steps from `to`. `None` if there is none, or
    /// if the budget runs out first.
    #[inline]
    fn first_within(&mut self, options: &[Square], to: Square, most: u64) -> Option<Square> {
        for &option in options {
            match self.measure(option, to, most) {
                Done(Some(_)) => return Some(option),
                Done(None) => {}
                Declined => break,
            }
        }
        None
    }
}
