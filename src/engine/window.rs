//! The part of a board that a search of few steps can touch.

use alloc::vec::Vec;

use super::Job;
use crate::map::Grid;
use crate::travel::{self, Direction};
use crate::{Result, Square, Wrap};

/// A rectangle that holds every landing and leg of a job. An axis on which they may wrap around is kept whole.
pub(super) struct Window {
    origin: Square,
    width: i32,
    height: i32,
    wrap: Wrap,
}

impl Window {
    pub(super) fn new(job: &Job<'_>) -> Window {
        let board = job.board;
        let (x, width, joins_x) = span(job, board.width(), board.wrap().joins_x(), |(x, _)| x);
        let (y, height, joins_y) = span(job, board.height(), board.wrap().joins_y(), |(_, y)| y);
        Window { origin: Square::new(x, y), width, height, wrap: Wrap::joining(joins_x, joins_y) }
    }

    pub(super) fn area(&self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// Runs a search on the window as on a board of its own. The job must have no goals.
    pub(super) fn search(&self, job: &Job<'_>, search: impl FnOnce(&Job<'_>) -> Result<Grid>) -> Result<Grid> {
        let board = job.board.cropped(self.origin, self.width, self.height)?.with_wrap(self.wrap);
        let inside = |at: &Square| Square::new(at.x - self.origin.x, at.y - self.origin.y);
        let sources: Vec<Square> = job.sources.iter().map(inside).collect();
        let moves = travel::fitted(job.moves, &board, Direction::Forward);
        Ok(Grid { origin: self.origin, ..search(&Job { board: &board, moves: &moves, sources: &sources, ..*job })? })
    }
}

/// The window along one axis: its first coordinate, its length, and whether it still wraps.
fn span(job: &Job<'_>, side: i32, joined: bool, axis: fn((i32, i32)) -> i32) -> (i32, i32, bool) {
    let range = |(least, most): (i128, i128), value: i128| (least.min(value), most.max(value));
    let moves = job.moves.list().iter();
    let landings = moves.clone().map(|step| i128::from(axis(step.offset)) * i128::from(step.hops)).fold((0, 0), range);
    let legs = moves.flat_map(|step| &step.legs).map(|&leg| axis(leg).into()).fold((0, 0), range);
    let sources = job.sources.iter().map(|&at| axis(at.into()).into());
    let (least, most) = sources.clone().fold((sources.min().unwrap_or(0), 0), range);

    let (first, last) =
        (least + landings.0 * i128::from(job.limit) + legs.0, most + landings.1 * i128::from(job.limit) + legs.1);
    let edge = i128::from(side) - 1;
    if joined && (first < 0 || last > edge) {
        return (0, side, true);
    }
    (first.max(0) as i32, (last.min(edge) - first.max(0) + 1) as i32, false)
}
