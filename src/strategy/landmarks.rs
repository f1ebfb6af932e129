//! What `prepare` keeps: the distances of every square from a few *landmarks*, which give A* a
//! heuristic that knows the walls.
//!
//! Each landmark is the square that is farthest from those before it. The distances stay a lower
//! bound on any board that is nowhere *easier* than the prepared one, so they are used as long as
//! that holds.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::Strategy;
use crate::board::{Relation, Revision};
use crate::engine::Job;
use crate::features::{LEGS, LINKS, MOVE_COSTS, REBOUNDS, RIDES, TRAPS, UNWEIGHTED, WEIGHTS, WRAP};
use crate::rules::Direction::{self, Backward, Forward};
use crate::rules::{BEYOND, LANDMARKS, LandmarkBound, LandmarkDistances, Landmarks};
use crate::{Board, Result, Seed, Square, limits};

/// To find the largest connected part of the board, maps are made from at most this many squares.
/// It bounds the time of `prepare`, and is not tuned.
const TRIES: usize = 4;

/// Where routes differ by direction, one landmark in this many has the steps to it. Without those,
/// nothing would show that a start is cut off from a goal that the landmarks reach.
const BACKWARD_EVERY: usize = 8;

/// A board of at most this many squares is searched in one vector, with no heuristic.
const TINY_AREA: u64 = 256;

/// A searcher remembers how this many boards compare with the prepared one, such as the view of
/// each player. It bounds their memory, and is not tuned.
const MAX_VERDICTS: usize = 16;

#[derive(Clone)]
pub(super) struct Prepared {
    /// The board that was prepared. The landmarks hold on any board that is nowhere easier.
    board: Board,
    /// `None` if landmarks cannot help this piece on this board.
    landmarks: Option<Arc<Landmarks>>,
    /// For the boards that were asked about last, the latest first.
    verdicts: Vec<Verdict>,
}

/// How a board has compared with the prepared one. From this, a later state of that board is
/// compared by reading only its edited tiles.
#[derive(Clone)]
struct Verdict {
    /// The board's [address](Board::address). It only says which verdict is likely to be nearest.
    address: usize,
    /// The last state of the board that was nowhere easier, or that of the prepared board.
    valid: Revision,
    /// The corner of a tile that was easier. While it stays easier, no other has to be read.
    easier_tile: Option<Square>,
}

impl Prepared {
    pub(super) fn holds_on(&self, board: &Board) -> bool {
        board.has_shape_of(&self.board)
            && self
                .compare(&self.verdicts[self.nearest_verdict(board)], board)
                .1
                .is_none()
    }

    pub(super) fn has_landmarks_for(&self, board: &Board) -> bool {
        self.landmarks.is_some() && self.holds_on(board)
    }

    /// The landmarks' bound on the steps to some goals, if it holds on this board.
    pub(super) fn bound(&mut self, board: &Board, goals: &[Square]) -> Option<LandmarkBound<'_>> {
        if self.landmarks.is_none()
            || !board.has_shape_of(&self.board)
            || !self.update_verdict(board)
        {
            return None;
        }
        let landable = goals
            .iter()
            .copied()
            .filter(|&goal| board.is_landable(goal));
        Some(LandmarkBound::new(self.landmarks.as_deref()?, landable))
    }

    fn nearest_verdict(&self, board: &Board) -> usize {
        let is_own = |verdict: &Verdict| verdict.address == board.address();
        self.verdicts.iter().position(is_own).unwrap_or(0)
    }

    /// Makes the board's verdict the first, and returns whether the landmarks hold on it.
    fn update_verdict(&mut self, board: &Board) -> bool {
        let nearest = self.nearest_verdict(board);
        self.verdicts[..=nearest].rotate_right(1);
        let (relation, easier_tile) = self.compare(&self.verdicts[0], board);
        if self.verdicts[0].address != board.address() {
            self.verdicts.truncate(MAX_VERDICTS - 1);
            self.verdicts.insert(0, self.verdicts[0].clone());
        }
        let verdict = &mut self.verdicts[0];
        verdict.address = board.address();
        verdict.easier_tile = easier_tile;
        if easier_tile.is_none() && relation != Relation::Same {
            verdict.valid = Revision::of(board);
        }
        easier_tile.is_none()
    }

    /// Returns how `board` relates to the verdict's valid state, and a tile that is easier than on
    /// the prepared board, if there is one. If the two are related, only the edited tiles are read.
    fn compare(&self, verdict: &Verdict, board: &Board) -> (Relation, Option<Square>) {
        let is_easier = |corner: &Square| !board.is_tile_no_easier(&self.board, *corner);
        if let Some(corner) = verdict.easier_tile.filter(is_easier) {
            return (Relation::Edited, Some(corner));
        }
        let mut easier_tile = None;
        let relation = verdict.valid.compare(board, &mut |corner| {
            easier_tile = easier_tile.or_else(|| Some(corner).filter(is_easier));
        });
        if relation == Relation::Unrelated {
            easier_tile = board.tile_corners().find(is_easier);
        }
        (relation, easier_tile)
    }
}

impl Strategy<'_> {
    /// Whether the landmarks prove that a forward job from one seed reaches no goal.
    pub(super) fn is_ruled_out(&mut self, job: &Job<'_>) -> bool {
        let (Some(prepared), [seed]) = (&mut self.kept.prepared, job.seeds) else {
            return false;
        };
        let board = self.board;
        let is_passed_through = board.is_landable(seed.at) && !board.is_trap(seed.at);
        is_passed_through
            && prepared
                .bound(board, job.goals)
                .is_some_and(|bound| bound.rules_out(seed.at))
    }

    pub(crate) fn prepare(&mut self) -> Result<()> {
        self.kept.prepared = None;
        let landmarks = if self.can_use_landmarks() {
            self.landmarks()?
        } else {
            None
        };
        self.kept.prepared = Some(Box::new(Prepared {
            board: self.board.clone(),
            landmarks: landmarks.map(Arc::new),
            verdicts: alloc::vec![Verdict {
                address: self.board.address(),
                valid: Revision::of(self.board),
                easier_tile: None,
            }],
        }));
        Ok(())
    }

    /// Whether landmarks can help. On an empty board the plain heuristic is as good. A new obstacle
    /// can shorten the way of a hopper or a ride until blocked, so their distances are no lower
    /// bound. A rider needs too few moves for a bound to help.
    fn can_use_landmarks(&self) -> bool {
        let features = self.features;
        !features.are_among(WRAP | LEGS | RIDES | MOVE_COSTS)
            && features.are_among(UNWEIGHTED.without(REBOUNDS) | WEIGHTS | LINKS)
            && !self.piece.facts().has_endless_rides
            && self.board.area() > TINY_AREA
    }

    /// Chooses the landmarks and maps the board from each. `None` if no route can pass through any
    /// square, or if the steps are too many to keep.
    fn landmarks(&mut self) -> Result<Option<Landmarks>> {
        let board = self.board;
        limits::PREPARED.check(board.area())?;
        let mut steps = limits::filled(board.area() as usize, BEYOND)?;
        let Some(mut next) = self.first_landmark(&mut steps)? else {
            return Ok(None);
        };
        let mut squares: Vec<LandmarkDistances> =
            limits::filled(steps.len(), LandmarkDistances([BEYOND; LANDMARKS]))?;
        let is_two_way = !self.features.has_any(TRAPS) && self.is_reversible();
        for landmark in 0..LANDMARKS {
            // Where the way back may differ, a few landmarks get the steps to them instead.
            let is_backward = !is_two_way && landmark % BACKWARD_EVERY == 1;
            let direction = if is_backward { Backward } else { Forward };
            if !self.measure(next, direction, &mut steps)? {
                return Ok(None);
            }
            // The last landmark's entry is not needed until the end. Until then it holds the
            // distance to the nearest landmark.
            let record = |(LandmarkDistances(all), &steps): (&mut LandmarkDistances, &i32)| {
                if is_backward {
                    all[landmark] = -steps;
                } else {
                    all[LANDMARKS - 1] = all[LANDMARKS - 1].min(steps);
                    all[landmark] = steps;
                }
                all[LANDMARKS - 1]
            };
            let nearest = squares.iter_mut().zip(&steps).map(record);
            next = farthest(board, nearest);
        }
        Ok(Some(Landmarks {
            width: board.width(),
            level: self.kept.engines.level,
            is_two_way,
            squares,
        }))
    }

    /// The row-major index of the first landmark. Of up to [`TRIES`] starts it takes the one that
    /// reaches the most squares, and returns the square that is farthest from that start.
    fn first_landmark(&mut self, steps: &mut [i32]) -> Result<Option<usize>> {
        let board = self.board;
        let area = steps.len();
        let width = board.width() as usize;
        let mut largest = 0;
        let mut landmark = None;
        for attempt in 0..TRIES {
            // The tries start in the middle of the board, and then fall in different rows and
            // columns.
            let first = (area / 2 + width / 2 + attempt * (area / TRIES + width / 5)) % area;
            let is_new = |&index: &usize| steps[index] == BEYOND && can_pass_through(board, index);
            let Some(from) = (first..area).chain(0..first).find(is_new) else {
                break;
            };
            if !self.measure(from, Forward, steps)? {
                return Ok(None);
            }
            let reached = steps.iter().filter(|&&steps| steps != BEYOND).count();
            if reached > largest {
                largest = reached;
                landmark = Some(farthest(board, steps.iter().copied()));
            }
            if 3 * largest > area {
                break;
            }
        }
        Ok(landmark)
    }

    /// Writes the steps of every square from the one with this index, or to it, and returns whether
    /// they are few enough to keep.
    fn measure(&mut self, index: usize, direction: Direction, steps: &mut [i32]) -> Result<bool> {
        let board = self.board;
        let map = self.map(direction, &[Seed::plain(square(board, index))], None)?;
        map.write_cells(steps, |steps| steps.map_or(BEYOND, |steps| steps as i32))?;
        // A route to a trap cannot go on to the landmark, so the trap's own steps say nothing of
        // it.
        if direction == Backward && board.traps().is_some() {
            let traps = board
                .squares()
                .zip(steps)
                .filter(|(at, _)| board.is_trap(*at));
            traps.for_each(|(_, steps)| *steps = BEYOND);
        }
        Ok(map.max_steps() < Some(BEYOND as u32 / 4))
    }
}

/// The square with a row-major index.
fn square(board: &Board, index: usize) -> Square {
    let width = board.width() as usize;
    Square::new((index % width) as i32, (index / width) as i32)
}

fn can_pass_through(board: &Board, index: usize) -> bool {
    let at = square(board, index);
    board.is_landable(at) && !board.is_trap(at)
}

/// Of the reached squares that a route can pass through, the index of the one with the most steps.
fn farthest(board: &Board, steps: impl Iterator<Item = i32>) -> usize {
    let mut farthest = 0;
    let mut most = -1;
    for (index, steps) in steps.enumerate() {
        if steps != BEYOND && steps > most && can_pass_through(board, index) {
            farthest = index;
            most = steps;
        }
    }
    farthest
}
