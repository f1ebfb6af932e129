//! The searches, one file each, and the one place that chooses between them.

mod job;
mod queue;

pub(crate) use job::Job;

use crate::map::Steps;
use crate::{Result, limits};

pub(crate) fn map(job: &Job<'_>) -> Result<Steps> {
    limits::AREA.check(job.board.area())?;
    limits::BOARD_WORK.check(job.board.area() * job.moves.weight())?;
    queue::search(job).map(Steps::Grid)
}
