//! What `prepare` keeps: whole maps from landmarks, each of which is the farthest square from those before it.

use alloc::boxed::Box;
use alloc::sync::Arc;

use super::Strategy;
use crate::board::BoardStamp;
use crate::features::{LEGS, LINKS, MOVE_COSTS, REBOUNDS, RIDES, TRAPS, UNWEIGHTED, WEIGHTS, WRAP};
use crate::rules::Direction::Forward;
use crate::rules::{BEYOND, Bearings, LANDMARKS, Landmarks};
use crate::{Board, Result, Seed, Square, limits};

/// So many squares are tried for one in the largest part of the board.
const TRIES: usize = 4;

#[derive(Clone)]
pub(super) struct Prepared {
    landmarks: Arc<Landmarks>,
    /// The last board that they were checked against, and whether they hold there.
    checked: BoardStamp,
    hold: bool,
}

impl Prepared {
    pub(super) fn landmarks(&mut self, board: &Board) -> Option<&Landmarks> {
        if self.checked.renew(board) {
            self.hold = board.is_no_easier_than(&self.landmarks.board);
        }
        self.hold.then_some(&self.landmarks)
    }
}

/// The index of the most steps that belong to a reached square from which a route may go on.
fn farthest(steps: impl Iterator<Item = i32>, is_way: &dyn Fn(&usize) -> bool) -> usize {
    let further = |best: (usize, i32), (index, steps)| {
        if steps & !BEYOND > best.1 && steps != BEYOND && is_way(&index) {
            (index, steps)
        } else {
            best
        }
    };
    steps.enumerate().fold((0, -1), further).0
}

impl Strategy<'_> {
    pub(crate) fn prepare(&mut self) -> Result<()> {
        *self.prepared = None;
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
            board: board.clone(),
            level: self.engines.level,
            is_two_way: !features.has_any(TRAPS) && self.is_reversible(),
            squares,
        };
        *self.prepared = Some(Box::new(Prepared {
            landmarks: Arc::new(landmarks),
            checked: BoardStamp::default(),
            hold: false,
        }));
        Ok(())
    }
}
