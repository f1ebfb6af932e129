//! The longest shortest path.
//!
//! A square's *eccentricity* is its steps to the farthest square. One search from a pivot, and one to it, bound that of
//! every other square by the triangle inequality. Only squares whose bound exceeds the best so far stay candidates.

use alloc::vec::Vec;

use super::symmetry::Symmetries;
use super::{Context, Searcher};
use crate::travel::Direction::{Backward, Forward};
use crate::{Board, DistanceMap, Result, Square, limits};

/// After this many pivots the bounds have done most of what they can, and the work that is left is checked.
const PRUNING: u64 = 128;

impl Searcher {
    /// The most steps between two squares where a move may end.
    ///
    /// It is `None` if there is no such square or some pair is unreachable. Bounds and the board's symmetries usually
    /// settle it in a few dozen maps. Where most squares are alike, as on a torus with walls, it needs one for each.
    ///
    /// ```
    /// use leapers::pieces::{Bishop, Knight};
    /// use leapers::{Board, Searcher};
    ///
    /// let board = Board::new(8, 8)?;
    /// assert_eq!(Searcher::new(Knight)?.diameter(&board)?, Some(6));
    /// assert_eq!(Searcher::new(Bishop)?.diameter(&board)?, None);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Limit`](crate::Error::Limit): at once if squares × moves exceeds 2²⁸, and otherwise before it starts on
    /// one search for each square that the bounds have left, if those searches × squares × moves would exceed 2³⁶.
    pub fn diameter(&mut self, board: &Board) -> Result<Option<u32>> {
        limits::AREA.check(board.area())?;
        let mut context = self.on(board);
        let moves = context.gait.moves(Forward);
        let cost = board.area() * moves.weight();
        limits::DIAMETER_WORK.check(2 * PRUNING * cost)?;

        let Some(middle) = near_middle(board) else { return Ok(None) };
        let middle = context.pivot(middle)?;
        let Some(far) = middle.farthest(board) else { return Ok(None) };
        let far = context.pivot(far)?;
        let mut best = middle.eccentricity.max(far.eccentricity);

        let symmetries = Symmetries::new(board, moves);
        let mut candidates = Vec::new();
        // Few squares are this far out, and `for_each` reads the map a row at a time.
        let mut outcome = Ok(());
        middle.to().iter().filter(|&(_, steps)| steps + middle.eccentricity > best).for_each(|(at, _)| {
            if outcome.is_ok() && board.is_landable(at) && symmetries.is_first(at) {
                let mut candidate = Candidate { at, least: 0, most: u32::MAX };
                middle.bound(&mut candidate);
                far.bound(&mut candidate);
                outcome = limits::push(&mut candidates, candidate);
            }
        });
        outcome?;
        drop((middle, far));

        for round in 0.. {
            candidates.retain(|candidate| candidate.most > best);
            if round == PRUNING {
                limits::DIAMETER_WORK.check(candidates.len() as u64 * cost)?;
            }
            // Outlying pivots raise the best so far, and central ones lower the bounds.
            let chosen = match round % 2 {
                0 => candidates.iter().max_by_key(|candidate| (candidate.most, candidate.least)),
                _ => candidates.iter().min_by_key(|candidate| (candidate.least, candidate.most)),
            };
            let Some(chosen) = chosen else { break };
            let pivot = context.pivot(chosen.at)?;
            best = best.max(pivot.eccentricity);
            candidates.iter_mut().for_each(|candidate| pivot.bound(candidate));
        }
        Ok(Some(best))
    }
}

/// A square where a move may end, as near the middle as there is one.
fn near_middle(board: &Board) -> Option<Square> {
    let middle = Square::new(board.width() / 2, board.height() / 2);
    if board.is_landable(middle) {
        return Some(middle);
    }
    board
        .squares()
        .filter(|&at| board.is_landable(at))
        .min_by_key(|at| at.x.abs_diff(middle.x) + at.y.abs_diff(middle.y))
}

/// A square with bounds on its eccentricity.
struct Candidate {
    at: Square,
    least: u32,
    most: u32,
}

struct Pivot {
    from: DistanceMap,
    /// Absent if the piece is its own reverse.
    to: Option<DistanceMap>,
    eccentricity: u32,
}

impl Context<'_> {
    fn pivot(&mut self, at: Square) -> Result<Pivot> {
        let from = self.distances(Forward, &[at])?;
        let reversible = self.gait.moves(Forward) == self.gait.moves(Backward);
        let to = (!reversible).then(|| self.distances(Backward, &[at])).transpose()?;
        Ok(Pivot { eccentricity: from.max_steps().unwrap_or(0), from, to })
    }
}

impl Pivot {
    fn to(&self) -> &DistanceMap {
        self.to.as_ref().unwrap_or(&self.from)
    }

    /// The square that is farthest from reaching the pivot, if every square reaches it and is reached from it.
    fn farthest(&self, board: &Board) -> Option<Square> {
        let walls = board.unlandable();
        let (mut arriving, mut farthest) = (0, (0, None));
        self.to().iter().for_each(|(at, steps)| {
            if walls.is_none_or(|walls| !walls.contains(at)) {
                arriving += 1;
                if steps >= farthest.0 {
                    farthest = (steps, Some(at));
                }
            }
        });
        let landable = board.area() - walls.map_or(0, |walls| walls.count());
        let reached = || self.from.iter().count() as u64;
        farthest.1.filter(|_| arriving == landable && (self.to.is_none() || reached() == landable))
    }

    fn bound(&self, candidate: &mut Candidate) {
        if let (Some(there), Some(back)) = (self.to().get(candidate.at), self.from.get(candidate.at)) {
            candidate.most = candidate.most.min(there + self.eccentricity);
            candidate.least = candidate.least.max(there).max(self.eccentricity - back);
        }
    }
}
