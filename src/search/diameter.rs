//! The longest shortest path.
//!
//! A square's *eccentricity* is its distance to the farthest square, and the diameter is the
//! greatest eccentricity. The plain algorithm makes a map from every square. Three tricks save most
//! of those maps:
//!
//! 1. One map from a *pivot*, and one to it, bound the eccentricity of every other square by the
//!    triangle inequality. Only squares whose upper bound exceeds the greatest eccentricity so far
//!    remain *candidates*. No route continues from a trap, so a pivot on a trap bounds nothing.
//! 2. Pivots alternate between outlying candidates, which raise the greatest eccentricity so far,
//!    and central ones, which lower the upper bounds.
//! 3. Of the squares that the board's symmetries map to each other, only one is a candidate.

use alloc::vec::Vec;

use super::Searcher;
use super::symmetry::Symmetries;
use crate::rules::Direction::{Backward, Forward};
use crate::strategy::Strategy;
use crate::{Board, DistanceMap, Result, Seed, Square, limits};

/// After this many pivots the bounds have done most of what they can, and the work for the
/// remaining candidates is checked against the limit.
const PRUNING_ROUNDS: u64 = 128;

/// After `PRUNING_ROUNDS`, a pivot that rules out no other square is followed by this many pivots
/// that do not update the bounds: updating every candidate can take longer than a search.
const ROUNDS_WITHOUT_BOUNDS: u64 = 15;

impl Searcher {
    /// The most steps between two squares where a move may end.
    ///
    /// It is `None` if there is no such square or some pair is unreachable. Bounds and the board's
    /// symmetries usually settle it in a few dozen maps. Where most squares are alike, as on a
    /// torus with walls, it needs one for each.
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
    /// [`Error::Limit`](crate::Error::Limit): at once if squares × moves exceeds 2²⁸, and otherwise
    /// before it starts on one search for each square that the bounds have left, if those
    /// searches × squares × moves would exceed 2³⁶. With costs, also for an answer beyond 2²⁷
    /// steps.
    pub fn diameter(&mut self, board: &Board) -> Result<Option<u32>> {
        limits::AREA.check(board.area())?;
        let strategy = self.on(board);
        let work_per_map = board.area() * strategy.moves.facts().checks;
        limits::DIAMETER_WORK.check(2 * PRUNING_ROUNDS * work_per_map)?;
        let mut search = DiameterSearch {
            board,
            symmetries: Symmetries::new(board, strategy.moves),
            is_reversible: strategy.is_reversible(),
            strategy,
            work_per_map,
        };
        let diameter = match near_middle(board) {
            Some(middle) => search.by_bounds(middle)?,
            None => search.among_traps()?,
        };
        search.strategy.checked(diameter)
    }
}

struct DiameterSearch<'a> {
    board: &'a Board,
    strategy: Strategy<'a>,
    symmetries: Symmetries<'a>,
    /// Whether the distances to a square equal the distances from it.
    is_reversible: bool,
    /// Squares × neighbour checks.
    work_per_map: u64,
}

impl DiameterSearch<'_> {
    fn pivot(&mut self, at: Square) -> Result<Pivot> {
        Pivot::new(&mut self.strategy, at, self.is_reversible)
    }

    /// The diameter of a board where moves can end only on traps. Every pair has to be one move
    /// apart, and no bound can save a search.
    fn among_traps(&mut self) -> Result<Option<u32>> {
        let board = self.board;
        let mut best = None;
        let mut searches = 0;
        for at in board.squares() {
            if !board.is_trap(at) || !self.symmetries.is_representative(at) {
                continue;
            }
            searches += 1;
            limits::DIAMETER_WORK.check(searches * self.work_per_map)?;
            let pivot = self.pivot(at)?;
            if pivot.farthest(board).is_none() {
                return Ok(None);
            }
            best = best.max(Some(pivot.eccentricity));
        }
        Ok(best)
    }

    /// The diameter of any other board. The first two pivots are `middle` and the square farthest
    /// from it.
    fn by_bounds(&mut self, middle: Square) -> Result<Option<u32>> {
        let middle = self.pivot(middle)?;
        let Some(far) = middle.farthest(self.board) else {
            return Ok(None);
        };
        let far = self.pivot(far)?;
        let best = middle.eccentricity.max(far.eccentricity);
        let candidates = self.candidates(&middle, &far, best)?;
        drop((middle, far));
        self.eliminate(candidates, best).map(Some)
    }

    /// The squares whose eccentricity may exceed `best`, going by the first two pivots.
    fn candidates(&self, middle: &Pivot, far: &Pivot, best: u32) -> Result<Vec<Candidate>> {
        let mut candidates = Vec::new();
        let mut outcome = Ok(());
        let outlying = middle
            .to()
            .iter()
            .filter(|&(_, steps)| steps.saturating_add(middle.eccentricity) > best);
        // Few squares pass the filter, and `for_each` reads a map faster than a `for` loop does.
        outlying.for_each(|(at, _)| {
            if outcome.is_ok()
                && self.board.is_landable(at)
                && self.symmetries.is_representative(at)
            {
                let mut candidate = Candidate {
                    at,
                    least: 0,
                    most: u32::MAX,
                };
                middle.bound(&mut candidate, &self.symmetries);
                far.bound(&mut candidate, &self.symmetries);
                outcome = limits::push(&mut candidates, candidate);
            }
        });
        outcome?;
        candidates.retain(|candidate| candidate.most > best);
        Ok(candidates)
    }

    /// Makes pivots of candidates until none is left. Returns the greatest eccentricity, starting
    /// from `best`.
    fn eliminate(&mut self, mut candidates: Vec<Candidate>, mut best: u32) -> Result<u32> {
        let mut rounds_without_bounds = 0;
        for round in 0.. {
            if round == PRUNING_ROUNDS {
                limits::DIAMETER_WORK.check(candidates.len() as u64 * self.work_per_map)?;
            }
            let indices = 0..candidates.len();
            let chosen = if rounds_without_bounds > 0 {
                indices.last()
            } else if round % 2 == 0 {
                // The most outlying candidate.
                indices.max_by_key(|&index| (candidates[index].most, candidates[index].least))
            } else {
                // The most central candidate.
                indices.min_by_key(|&index| (candidates[index].least, candidates[index].most))
            };
            let Some(chosen) = chosen else {
                break;
            };
            let pivot = self.pivot(candidates.swap_remove(chosen).at)?;
            best = best.max(pivot.eccentricity);
            if rounds_without_bounds > 0 {
                rounds_without_bounds -= 1;
                continue;
            }
            let before = candidates.len();
            candidates.retain_mut(|candidate| {
                pivot.bound(candidate, &self.symmetries);
                candidate.most > best
            });
            if round >= PRUNING_ROUNDS && candidates.len() == before {
                rounds_without_bounds = ROUNDS_WITHOUT_BOUNDS;
            }
        }
        Ok(best)
    }
}

/// The square nearest the middle of the board on which a route can land and then continue.
fn near_middle(board: &Board) -> Option<Square> {
    let middle = Square::new(board.width() / 2, board.height() / 2);
    let can_continue = |&at: &Square| board.is_landable(at) && !board.is_trap(at);
    let nearest = || {
        board
            .squares()
            .filter(can_continue)
            .min_by_key(|at| at.x.abs_diff(middle.x) + at.y.abs_diff(middle.y))
    };
    Some(middle).filter(can_continue).or_else(nearest)
}

/// A square with bounds on its eccentricity.
struct Candidate {
    at: Square,
    least: u32,
    most: u32,
}

/// The maps from and to one square.
struct Pivot {
    from: DistanceMap,
    /// `None` if the distances to the pivot equal those from it, or if the pivot is a trap.
    to: Option<DistanceMap>,
    is_trap: bool,
    eccentricity: u32,
}

impl Pivot {
    fn new(strategy: &mut Strategy<'_>, at: Square, is_reversible: bool) -> Result<Pivot> {
        let seeds = [Seed::plain(at)];
        let is_trap = strategy.board.is_trap(at);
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

    /// The square with the greatest distance to the pivot. `None` unless every landable square both
    /// reaches the pivot and is reached from it.
    fn farthest(&self, board: &Board) -> Option<Square> {
        let walls = board.unlandable();
        let mut arriving = 0;
        let mut max_distance = 0;
        let mut farthest = None;
        self.to().iter().for_each(|(at, steps)| {
            if walls.is_none_or(|walls| !walls.contains(at)) {
                arriving += 1;
                if steps >= max_distance {
                    max_distance = steps;
                    farthest = Some(at);
                }
            }
        });
        let landable = board.area() - walls.map_or(0, |walls| walls.count());
        let reaches_all = || self.to.is_none() || self.from.iter().count() as u64 == landable;
        farthest.filter(|_| arriving == landable && reaches_all())
    }

    /// Tightens a candidate's bounds by the triangle inequality. Symmetric squares have equal
    /// eccentricities, so a bound on any image of the candidate applies.
    fn bound(&self, candidate: &mut Candidate, symmetries: &Symmetries<'_>) {
        for at in symmetries.images(candidate.at).filter(|_| !self.is_trap) {
            if let Some((there, back)) = self.to().get(at).zip(self.from.get(at)) {
                candidate.most = candidate.most.min(there.saturating_add(self.eccentricity));
                candidate.least = candidate.least.max(there).max(self.eccentricity - back);
            }
        }
    }
}
