//! Searches that reach few squares of a large board: a hash table, so nothing costs by area.

use super::Job;
use crate::limits::Budget;
use crate::map::Scatter;
use crate::{Result, travel};

/// Each square that is looked at is paid from the budget.
pub(super) fn search(job: &Job<'_>, mut budget: Budget) -> Result<Scatter<u32>> {
    let mut found = Scatter::new();
    budget.spend(job.sources.len() as u64)?;
    for &source in job.sources {
        found.get_or_insert(source, 0)?;
    }
    // The table's entries, in order of insertion, are the queue.
    let (mut head, mut layer) = (0, None);
    while let Some(&(from, steps)) = found.entries().get(head) {
        if layer.replace(steps) != Some(steps) {
            budget.spend(job.goals.len() as u64)?;
            if steps == job.limit || job.goals.iter().any(|&goal| found.get(goal).is_some()) {
                break;
            }
        }
        head += 1;
        if !job.expands(from, steps) {
            continue;
        }
        for step in job.moves.list() {
            let cost = step.weight();
            budget.spend(cost)?;
            travel::try_landings(job.board, step, from, |to| {
                let known = if job.labels(to) { *found.get_or_insert(to, steps + 1)? } else { u32::MAX };
                let goes_on = step.hops > 1 && job.rides_past(to, known, steps);
                budget.spend(if goes_on { cost } else { 0 })?;
                Ok(goes_on)
            })?;
        }
    }
    Ok(found)
}
