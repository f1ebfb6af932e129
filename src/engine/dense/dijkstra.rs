//! Dijkstra's algorithm, for costs, links, head starts and owners.

use alloc::vec::Vec;

use super::expander::{Expander, SATURATED};
use super::table::{Score, Table};
use crate::board::Window;
use crate::engine::Job;
use crate::engine::queue::Queue;
use crate::features::LINKS;
use crate::rules::{Direction, Rules};
use crate::{Result, Square};

/// The goals are checked after this many squares, and one more for each goal, so that checking them
/// is a small part of the work.
const POPS_BETWEEN_GOAL_CHECKS: usize = 64;

/// Finishes a table: see [`resume`](super::resume) for `expanded_below`.
#[inline(never)]
pub(super) fn search(
    job: &Job<'_>,
    table: &mut Table<u32>,
    expanded_below: Option<u32>,
) -> Result<()> {
    let mut frontier = Frontier::new(job, !table.owners.is_empty());
    place_seeds(job, table, &mut frontier)?;
    table.mark_walls(job)?;
    if let Some(expanded_below) = expanded_below {
        requeue(job, table, expanded_below, &mut frontier)?;
    }
    let mut expander = Expander::new(job, table);
    let mut until_goal_check = 0;
    while let Some(from) = frontier.pop(table) {
        if until_goal_check == 0 {
            // No later move gives a square fewer steps than this f-score.
            let f_score = frontier.f_score(from, table.get(table.layout.index(from)));
            if f_score > 0 && table.has_goal_within(job, f_score - 1) {
                break;
            }
            until_goal_check = POPS_BETWEEN_GOAL_CHECKS + job.goals.len();
        }
        until_goal_check -= 1;
        expander.expand(
            table,
            from,
            #[inline(always)]
            |to, score| frontier.push(to, score),
        )?;
    }
    Ok(())
}

fn place_seeds(job: &Job<'_>, table: &mut Table<u32>, frontier: &mut Frontier<'_>) -> Result<()> {
    for (owner, seed) in (0..).zip(job.inner_seeds()) {
        let owner = if table.owners.is_empty() { 0 } else { owner };
        let score = Score::new(seed.head_start.min(SATURATED), owner);
        let index = table.layout.index(seed.at);
        if score <= table.get(index) {
            table.set(index, score);
            frontier.push(seed.at, score)?;
        }
    }
    Ok(())
}

/// Queues the squares that a vector engine has reached but may not have expanded: those with at
/// least `expanded_below` steps, and those with a link. The squares with 0 steps are seeds, which
/// are queued already, or walls.
fn requeue(
    job: &Job<'_>,
    table: &Table<u32>,
    expanded_below: u32,
    frontier: &mut Frontier<'_>,
) -> Result<()> {
    let mut squares = Vec::new();
    for y in 0..table.layout.height {
        table.list_row(y, expanded_below.max(1)..=SATURATED, &mut squares)?;
    }
    let links = job.links()?;
    let linked = links.iter().filter_map(|link| job.window.inner(link.here));
    for at in squares.into_iter().chain(linked) {
        let score = table.get(table.layout.index(at));
        if (1..=SATURATED).contains(&score.steps()) {
            frontier.push(at, score)?;
        }
    }
    Ok(())
}

/// The squares that wait to be expanded, in the window's own coordinates.
struct Frontier<'a> {
    queue: Queue<Square>,
    /// Whether squares of equal f-score must be expanded in order of their owners.
    is_by_owner: bool,
    rules: Rules<'a>,
    window: Window,
    /// The cost of the piece's cheapest move in a backward search without links, and otherwise 0:
    /// see [`f_score`](Frontier::f_score).
    prepaid: u32,
}

impl<'a> Frontier<'a> {
    fn new(job: &Job<'a>, has_owners: bool) -> Frontier<'a> {
        let pays_first = job.rules.direction == Direction::Backward && !job.has(LINKS);
        Frontier {
            queue: Queue::default(),
            is_by_owner: has_owners && job.facts().has_rides,
            rules: job.rules,
            window: job.window,
            prepaid: u32::from(job.facts().least_cost) * u32::from(pays_first),
        }
    }

    /// A square's priority. In a backward search every move from a square pays that square's cost.
    /// Counting that cost here makes the search follow rides in order of the distances that they
    /// give, which [`Ridden`](super::ridden::Ridden) needs.
    #[inline(always)]
    fn f_score(&self, at: Square, score: Score) -> u32 {
        if self.prepaid == 0 {
            return score.steps();
        }
        let cost = self.rules.board.cost_of(self.window.outer(at));
        // Capped like the steps, so that no square has a lower f-score than the one before it.
        let f_score = score.steps().saturating_add(self.prepaid * u32::from(cost));
        f_score.min(SATURATED)
    }

    /// Queues a square, unless it is a dead end. For a piece that rides, ties go to the first
    /// owner, whose rides must be recorded first.
    #[inline(always)]
    fn push(&mut self, at: Square, score: Score) -> Result<()> {
        if !self.rules.expands(self.window.outer(at)) {
            return Ok(());
        }
        let f_score = self.f_score(at, score);
        if self.is_by_owner {
            self.queue.push_to_heap(f_score, score.owner(), at)
        } else {
            self.queue.push(f_score, 0, at)
        }
    }

    /// The next square to expand. It skips the entries of squares that have improved since they
    /// were queued.
    #[inline(always)]
    fn pop(&mut self, table: &Table<u32>) -> Option<Square> {
        loop {
            let (f_score, at) = self.queue.pop()?;
            if f_score == self.f_score(at, table.get(table.layout.index(at))) {
                return Some(at);
            }
        }
    }
}
