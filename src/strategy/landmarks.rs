//! What `prepare` keeps: whole maps from landmarks, each of which is the farthest square from those before it.

use alloc::boxed::Box;
use alloc::sync::Arc;

use super::Strategy;
use crate::board::{Relation, Revision};
use crate::features::{LEGS, LINKS, MOVE_COSTS, REBOUNDS, RIDES, TRAPS, UNWEIGHTED, WEIGHTS, WRAP};
use crate::rules::Direction::Forward;
use crate::rules::{BEYOND, Bearings, LANDMARKS, Landmarks};
use crate::{Board, Result, Seed, Square, limits};

/// So many squares are tried for one in the largest part of the board.
const TRIES: usize = 4;

#[derive(Clone)]
pub(super) struct Prepared {
    /// The landmarks hold on any board that is this one with more obstacles.
    board: Board,
    landmarks: Arc<Landmarks>,
    /// The last board that they were found to hold on.
    valid: Revision,
    /// A tile that was easier on the last board that they did not hold on.
    easier_tile: Option<Square>,
}

impl Prepared {
    /// The landmarks, if they hold on this board.
    pub(super) fn landmarks(&mut self, board: &Board) -> Option<&Landmarks> {
        if !board.has_shape_of(&self.board) {
            return None;
        }
        let (relation, easier_tile) = self.compare(board);
        self.easier_tile = easier_tile;
        if easier_tile.is_none() && relation != Relation::Same {
            self.valid = Revision::of(board);
        }
        easier_tile.is_none().then_some(&self.landmarks)
    }

    /// Looks for a tile that is easier than on the prepared board. It reads only those edited since the last valid one.
    fn compare(&self, board: &Board) -> (Relation, Option<Square>) {
        let is_easier = |corner: &Square| !board.is_tile_no_easier(&self.board, *corner);
        if let Some(corner) = self.easier_tile.filter(is_easier) {
            return (Relation::Edited, Some(corner));
        }
        let mut easier_tile = None;
        let relation = self.valid.compare(board, &mut |corner| {
            easier_tile = easier_tile.or_else(|| Some(corner).filter(is_easier));
        });
        if relation == Relation::Unrelated {
            easier_tile = board.tile_corners().find(is_easier);
        }
        (relation, easier_tile)
    }
}

/// The index of the most steps that belong to a reached square from which a route may go on.
fn farthest(steps: impl Iterator<Item = i32>, is_way: &dyn Fn(&usize) -> bool) -> usize {
    let further = |best: (usize, i32), (index, steps)| {
        if steps != BEYOND && steps > best.1 && is_way(&index) {
            (index, steps)
        } else {
            best
        }
    };
    steps.enumerate().fold((0, -1), further).0
}

impl Strategy<'_> {
    pub(crate) fn prepare(&mut self) -> Result<()> {
        self.kept.prepared = None;
        let (board, features) = (self.board, self.features());
        // On an open board the piece's own bound is as good. An obstacle can help a rebound, and a rider needs few moves.
        if features.are_among(WRAP | LEGS | RIDES | MOVE_COSTS)
            || !features.are_among(UNWEIGHTED.without(REBOUNDS) | WEIGHTS | LINKS)
            || self.piece.facts().has_endless_rides
            || board.area() <= 256
        {
            return Ok(());
        }
        limits::PREPARED.check(board.area())?;
        let (area, width) = (board.area() as usize, board.width() as usize);
        let square = |index: usize| Square::new((index % width) as i32, (index / width) as i32);
        let is_way =
            |index: &usize| board.is_landable(square(*index)) && !board.is_trap(square(*index));
        let mut steps = limits::filled(area, BEYOND)?;
        // Returns whether the steps fit.
        let mut measure = |from: usize, steps: &mut [i32]| {
            let map = self.map(Forward, &[Seed::plain(square(from))], None)?;
            map.write_cells(steps, |steps| steps.map_or(BEYOND, |steps| steps as i32))?;
            Ok(map.max_steps() < Some(BEYOND as u32 / 4))
        };

        // The first landmark is the farthest square from one in the largest part that a few tries find.
        let (mut largest, mut next) = (0, 0);
        for first in
            (0..TRIES).map(|try_| (area / 2 + width / 2 + try_ * (area / TRIES + width / 5)) % area)
        {
            let Some(from) = (first..area)
                .chain(0..first)
                .find(|index| steps[*index] == BEYOND && is_way(index))
            else {
                break;
            };
            if !measure(from, &mut steps)? {
                return Ok(());
            }
            let reached = steps.iter().filter(|&&steps| steps != BEYOND).count();
            if reached > largest {
                (largest, next) = (reached, farthest(steps.iter().copied(), &is_way));
            }
            if 3 * largest > area {
                break;
            }
        }
        let mut squares = limits::filled(area, Bearings([BEYOND; LANDMARKS]))?;
        for landmark in 0..LANDMARKS {
            if largest == 0 || !measure(next, &mut steps)? {
                return Ok(());
            }
            // Until its own turn, the last landmark's place holds the least steps from any.
            let nearest = squares
                .iter_mut()
                .zip(&steps)
                .map(|(Bearings(all), &steps)| {
                    (all[LANDMARKS - 1], all[landmark]) = (all[LANDMARKS - 1].min(steps), steps);
                    all[LANDMARKS - 1]
                });
            next = farthest(nearest, &is_way);
        }
        let landmarks = Landmarks {
            width: board.width(),
            level: self.kept.engines.level,
            is_two_way: !features.has_any(TRAPS) && self.is_reversible(),
            squares,
        };
        self.kept.prepared = Some(Box::new(Prepared {
            board: board.clone(),
            landmarks: Arc::new(landmarks),
            valid: Revision::of(board),
            easier_tile: None,
        }));
        Ok(())
    }
}
