//! The longest shortest path.
//!
//! A square's *eccentricity* is its steps to the farthest square. One search from a pivot, and one to it, bound that of
//! every other square by the triangle inequality. Only squares whose bound exceeds the best so far stay candidates.
//! No route goes on from a trap, so a pivot that is one bounds nothing.

use alloc::vec::Vec;

use super::Searcher;
use super::symmetry::Symmetries;
use crate::rules::Direction::{Backward, Forward};
use crate::strategy::Strategy;
use crate::{Board, DistanceMap, Result, Seed, Square, limits};

/// After this many pivots the bounds have done most of what they can, and the work that is left is checked.
const PRUNING: u64 = 128;

/// After that, a pivot that rules out no other square is followed by this many that do not try: bounding every
/// candidate can take longer than a search.
const REST: u64 = 15;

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
    /// With costs, also for an answer beyond 2²⁷ steps.
    pub fn diameter(&mut self, board: &Board) -> Result<Option<u32>> {
        limits::AREA.check(board.area())?;
        let mut strategy = self.on(board);
        let cost = board.area() * strategy.moves.facts().checks;
        limits::DIAMETER_WORK.check(2 * PRUNING * cost)?;
        let symmetries = Symmetries::new(board, strategy.moves);
        let is_reversible = strategy.is_reversible();
        let mut pivot = |at| Pivot::new(&mut strategy, at, is_reversible);

        let Some(middle) = near_middle(board) else {
            // There are only traps, so every pair has to be one move apart, and there is no bound to save a search.
            let traps = board
                .squares()
                .filter(|&at| board.is_trap(at) && symmetries.is_first(at));
            let mut best = None;
            for (searches, at) in (1..).zip(traps) {
                limits::DIAMETER_WORK.check(searches * cost)?;
                let pivot = pivot(at)?;
                if pivot.farthest(board).is_none() {
                    return Ok(None);
                }
                best = best.max(Some(pivot.eccentricity));
            }
            return strategy.checked(best);
        };
        let middle = pivot(middle)?;
        let Some(far) = middle.farthest(board) else {
            return Ok(None);
        };
        let far = pivot(far)?;
        let mut best = middle.eccentricity.max(far.eccentricity);

        let mut candidates = Vec::new();
        // Few squares are this far out, and `for_each` reads the map a row at a time.
        let mut outcome = Ok(());
        let far_out = middle
            .to()
            .iter()
            .filter(|&(_, steps)| steps.saturating_add(middle.eccentricity) > best);
        far_out.for_each(|(at, _)| {
            if outcome.is_ok() && board.is_landable(at) && symmetries.is_first(at) {
                let mut candidate = Candidate {
                    at,
                    least: 0,
                    most: u32::MAX,
                };
                middle.bound(&mut candidate, &symmetries);
                far.bound(&mut candidate, &symmetries);
                outcome = limits::push(&mut candidates, candidate);
            }
        });
        outcome?;
        drop((middle, far));
        candidates.retain(|candidate| candidate.most > best);

        let mut rest = 0;
        for round in 0.. {
            if round == PRUNING {
                limits::DIAMETER_WORK.check(candidates.len() as u64 * cost)?;
            }
            // Outlying pivots raise the best so far, and central ones lower the bounds.
            let indices = 0..candidates.len();
            let chosen = match round % 2 {
                _ if rest > 0 => indices.last(),
                0 => indices.max_by_key(|&index| (candidates[index].most, candidates[index].least)),
                _ => indices.min_by_key(|&index| (candidates[index].least, candidates[index].most)),
            };
            let Some(chosen) = chosen.map(|index| candidates.swap_remove(index)) else {
                break;
            };
            let pivot = pivot(chosen.at)?;
            best = best.max(pivot.eccentricity);
            if rest > 0 {
                rest -= 1;
                continue;
            }
            let before = candidates.len();
            candidates.retain_mut(|candidate| {
                pivot.bound(candidate, &symmetries);
                candidate.most > best
            });
            rest = if round >= PRUNING && candidates.len() == before {
                REST
            } else {
                0
            };
        }
        strategy.checked(Some(best))
    }
}

/// A square that a route may go through, as near the middle as there is one.
fn near_middle(board: &Board) -> Option<Square> {
    let middle = Square::new(board.width() / 2, board.height() / 2);
    let is_way = |&at: &Square| board.is_landable(at) && !board.is_trap(at);
    let nearest = || {
        board
            .squares()
            .filter(is_way)
            .min_by_key(|at| at.x.abs_diff(middle.x) + at.y.abs_diff(middle.y))
    };
    Some(middle).filter(is_way).or_else(nearest)
}

/// A square with bounds on its eccentricity.
struct Candidate {
    at: Square,
    least: u32,
    most: u32,
}

struct Pivot {
    from: DistanceMap,
    /// Absent if the piece is its own reverse, or the pivot is a trap.
    to: Option<DistanceMap>,
    is_trap: bool,
    eccentricity: u32,
}

impl Pivot {
    fn new(strategy: &mut Strategy<'_>, at: Square, is_reversible: bool) -> Result<Pivot> {
        let (seeds, is_trap) = ([Seed::plain(at)], strategy.board.is_trap(at));
        let from = strategy.map(Forward, &seeds, None)?;
        let to = (!is_reversible && !is_trap)
            .then(|| strategy.map(Backward, &seeds, None))
            .transpose()?;
        Ok(Pivot {
            eccentricity: from.max_steps().unwrap_or(0),
            is_trap,
            from,
            to,
        })
    }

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
        farthest
            .1
            .filter(|_| arriving == landable && (self.to.is_none() || reached() == landable))
    }

    /// A square has the eccentricity of each of its images, so the pivot bounds it through whichever is best.
    fn bound(&self, candidate: &mut Candidate, symmetries: &Symmetries<'_>) {
        for at in symmetries.images(candidate.at).filter(|_| !self.is_trap) {
            if let Some((there, back)) = self.to().get(at).zip(self.from.get(at)) {
                candidate.most = candidate.most.min(there.saturating_add(self.eccentricity));
                candidate.least = candidate.least.max(there).max(self.eccentricity - back);
            }
        }
    }
}
