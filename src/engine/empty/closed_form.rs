//! Single targets on open, flat boards, where arithmetic stands in for a search.

use alloc::vec::Vec;

use crate::engine::Attempt::{self, Declined, Done};
use crate::features::{NONE, STOPS};
use crate::limits::{self, Budget};
use crate::moves::Family;
use crate::plane::{self, Plane, Slider, knight};
use crate::rules::{self, Order};
use crate::{Board, Moves, Result, Square};

/// Measures between squares of one board.
pub(crate) struct ClosedForm<'a> {
    board: &'a Board,
    moves: &'a Moves,
    form: Measure<'a>,
}

/// Two squares, and the steps from the first to the second.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    steps: u64,
    from: Square,
    pub(crate) to: Square,
}

enum Measure<'a> {
    Knight,
    Slider(Slider),
    /// Any other leaper. It declines once the budget is spent.
    Leaper(&'a Plane, Budget),
}

impl<'a> ClosedForm<'a> {
    /// The form that needs no tables, if the piece has one on this board. Fitting to a strip can hide a slider's
    /// family, so `piece` is the one that the caller gave.
    #[inline]
    pub(crate) fn direct(
        board: &'a Board,
        piece: &Moves,
        moves: &'a Moves,
    ) -> Option<ClosedForm<'a>> {
        let (width, height, features) = (
            board.width(),
            board.height(),
            board.features(moves.facts().span),
        );
        let slider = |straight, diagonal| {
            Measure::Slider(Slider {
                straight,
                diagonal,
                width,
                height,
            })
        };
        let form = match (piece.facts().family, moves.facts().family) {
            _ if !features.are_among(STOPS) => return None,
            (Family::Knight, _) | (_, Family::Knight) => Measure::Knight,
            _ if !features.are_among(NONE) => return None,
            (Family::Rook, _) | (_, Family::Rook) => slider(true, false),
            (Family::Bishop, _) | (_, Family::Bishop) => slider(false, true),
            (Family::Queen, _) | (_, Family::Queen) => slider(true, true),
            (Family::Other, Family::Other) => return None,
        };
        Some(ClosedForm { board, moves, form })
    }

    /// Whether the tables of a [`Plane`] can measure for these fitted moves.
    pub(crate) fn admits_tables(board: &Board, moves: &Moves) -> bool {
        (board.features(moves.facts().span) | moves.facts().features()).are_among(STOPS)
    }

    pub(crate) fn by_tables(
        board: &'a Board,
        moves: &'a Moves,
        plane: &'a Plane,
        budget: Budget,
    ) -> ClosedForm<'a> {
        ClosedForm {
            board,
            moves,
            form: Measure::Leaper(plane, budget),
        }
    }

    /// The least moves between two squares, unless that is more than `most`.
    #[inline]
    fn measure(&mut self, from: Square, to: Square, most: u64) -> Attempt<Option<u64>> {
        let steps = match &mut self.form {
            Measure::Knight => {
                knight::on_rectangle(self.board.width(), self.board.height(), from, to)
            }
            Measure::Slider(slider) => slider.steps(from, to),
            Measure::Leaper(plane, budget) => {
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
        let Done(nearest) = self.nearest(from, to) else {
            return Ok(Declined);
        };
        nearest
            .map(|pair| plane::narrow(pair.steps, pair.from, pair.to))
            .transpose()
            .map(Done)
    }

    /// The nearest pair of one of `from` and one of `to`, if any route joins two.
    #[inline]
    pub(crate) fn nearest(&mut self, from: &[Square], to: &[Square]) -> Attempt<Option<Pair>> {
        let mut best: Option<Pair> = None;
        for &from in from {
            // The last pair of equal steps wins, and that is to be the one with the first target.
            for &to in to.iter().rev() {
                let most = best.map_or(u64::MAX, |best| best.steps);
                let Done(steps) = self.measure(from, to, most) else {
                    return Declined;
                };
                best = steps.map(|steps| Pair { steps, from, to }).or(best);
            }
        }
        Done(best)
    }

    /// A shortest path: at each square, the first in `order` from which the rest is one move shorter.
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
        let (board, probes) = (self.board, steps.saturating_mul(self.moves.facts().checks));
        if board.is_huge() {
            limits::PATH_WORK
        } else {
            limits::BOARD_WORK
        }
        .check(probes)?;
        let mut path = limits::with_capacity(steps as usize + 1)?;
        if let Measure::Leaper(_, budget) = &mut self.form {
            budget.grant(probes);
        }

        let (mut at, mut options) = (from, Vec::new());
        'path: for left in (1..steps).rev() {
            path.push(at);
            options.clear();
            match &self.form {
                Measure::Slider(slider) => {
                    options.extend(slider.turning_points(at, to));
                }
                Measure::Knight | Measure::Leaper(..) => {
                    options.extend(
                        self.moves
                            .offsets()
                            .filter_map(|leap| rules::shift(board, at, leap)),
                    );
                }
            }
            order.sort(board, at, to, &mut options, |&next| next);
            for &next in &options {
                match self.measure(next, to, left) {
                    Done(None) => continue,
                    Done(Some(_)) => at = next,
                    Declined => break,
                }
                continue 'path;
            }
            return Ok(Declined);
        }
        path.push(at);
        path.extend((steps > 0).then_some(to));
        Ok(Done(Some(path)))
    }
}
