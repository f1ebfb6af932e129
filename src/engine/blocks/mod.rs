//! Blocks, the vector engine for costs: Bellman–Ford within 8 × 8 squares, and A* between them.
//!
//! The plain algorithm: cut the board into *blocks* that overlap by the piece's reach, so that
//! every leap lies within some block. Each block has its own copy of its squares. Take the block
//! with the least f-score from a queue and *visit* it: take better values from its four neighbours,
//! and relax all leaps until nothing changes. Then *wake* each neighbour whose copy of a shared
//! square is worse. Its f-score is the least, over those squares, of the steps plus the heuristic.
//! The search is over when no f-score in the queue is below the steps of the nearest goal.
//!
//! The tricks:
//!
//! 1. A block is four vectors, and stays in registers while it is relaxed (`kernel.rs`).
//! 2. A cell counts down from a `top`, and walls, legs and blocked edges are prices that no cell
//!    can pay. So neither they nor a limit need a branch (`rows.rs`).
//! 3. Prices are read straight from the board at each visit (`prices.rs`).
//! 4. Cells have 16 bits. A search that may have outgrown them is repeated with 32.
//! 5. A block gets memory when it is first reached (`pool.rs`).
//! 6. A seam is crossed by copies of the squares behind it (`area.rs`).
//!
//! `plan.rs` says which jobs it takes, and `visit.rs` has the loop. `estimate.rs` is the heuristic,
//! and `goals.rs` finds the goals. `read.rs` reads maps and routes from the blocks, and `owners.rs`
//! reads territories from a map.
//!
//! `planes/` is a second kernel, for searches with state. It shares the cells, the pool and the
//! estimate.

mod area;
mod estimate;
mod goals;
mod kernel;
mod owners;
mod plan;
pub(crate) mod planes;
mod pool;
mod prices;
mod read;
mod rows;
mod visit;

use fearless_simd::{Level, i32x16, u16x16};

use self::estimate::{Estimate, Terms};
use self::goals::{GoalBuffers, Goals};
pub(crate) use self::owners::split_owners;
#[cfg(test)]
pub(crate) use self::plan::Kernel;
pub(crate) use self::plan::{Plan, may_admit};
use self::pool::Pool;
use self::prices::MaxPrice;
use self::rows::{Blocks, NARROW_TOP};
use self::visit::Halt;
use super::{GoalTest, Job, Outcome};
use crate::dispatch::vectorize;
use crate::features::LINKS;
use crate::rules::{GoalBox, GoalBoxes, Heuristic};
use crate::{Result, Square};

/// The buffers that one search leaves to the next. None of them changes an answer.
#[derive(Default)]
pub(crate) struct Buffers {
    pool: Pool,
    prices: Blocks,
    goals: GoalBuffers,
}

pub(crate) struct Search<'a> {
    job: &'a Job<'a>,
    plan: Plan<'a>,
    pool: &'a mut Pool,
    prices: &'a mut Blocks,
    goals: Goals<'a>,
    estimate: Estimate,
    level: Level,
    /// The cell of a square at 0 steps. No square gets as many steps as this. It is 0 until the
    /// search has started.
    top: u32,
    /// The steps of the nearest goal so far, and that goal.
    best: Option<(u32, Square)>,
    /// A block with this f-score or more leads to nothing that is wanted.
    cutoff: u32,
    /// Of the blocks that have been visited.
    max_price: MaxPrice,
    visits: u64,
    /// Whether the steps may have outgrown the wide cells, so that only another engine can answer.
    has_overflowed: bool,
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.pool.finish();
    }
}

impl<'a> Search<'a> {
    /// A search of the job's window for its goals, and for the squares that pass `test`. With
    /// neither it makes a map.
    #[inline(always)]
    pub(crate) fn new(
        job: &'a Job<'a>,
        plan: Plan<'a>,
        test: Option<&'a mut dyn GoalTest>,
        buffers: &'a mut Buffers,
        level: Level,
    ) -> Result<Search<'a>> {
        Ok(Search {
            job,
            plan,
            pool: &mut buffers.pool,
            prices: &mut buffers.prices,
            goals: Goals::new(job.goals, test, &mut buffers.goals)?,
            estimate: Estimate::default(),
            level,
            top: 0,
            best: None,
            cutoff: 0,
            max_price: MaxPrice::default(),
            visits: 0,
            has_overflowed: false,
        })
    }

    /// Searches until it has the answer, or has made `max_visits` visits in all. It can then be
    /// resumed. It is also over its budget, for good, if the steps outgrow its cells.
    pub(crate) fn run(&mut self, max_visits: u64) -> Result<Outcome> {
        if self.top == 0 {
            self.start(!self.may_fit_16_bits())?;
        }
        while !self.has_overflowed {
            let halt = if self.pool.is_wide() {
                self.visit_wide(max_visits)?
            } else {
                self.visit_narrow(max_visits)?
            };
            match halt {
                Halt::Finished => {
                    return Ok(self
                        .best
                        .map_or(Outcome::Exhausted, |(steps, _)| Outcome::Found(steps)));
                }
                Halt::OverBudget => break,
                Halt::Overflowed if self.pool.is_wide() => self.has_overflowed = true,
                Halt::Overflowed => self.start(true)?,
            }
        }
        Ok(Outcome::OverBudget)
    }

    pub(crate) fn visits(&self) -> u64 {
        self.visits
    }

    #[inline(never)]
    fn visit_narrow(&mut self, max_visits: u64) -> Result<Halt> {
        vectorize!(self.level, simd => self.visit_blocks::<u16x16<_>>(simd, max_visits))
    }

    #[inline(never)]
    fn visit_wide(&mut self, max_visits: u64) -> Result<Halt> {
        vectorize!(self.level, simd => self.visit_blocks::<i32x16<_>>(simd, max_visits))
    }

    /// The steps of the cheapest move onto the cheapest square.
    fn least_steps(&self) -> u64 {
        let move_cost = u64::from(self.job.facts().least_cost) * u64::from(self.plan.scale);
        move_cost * u64::from(self.job.rules.board.least_cost())
    }

    fn max_move_cost(&self) -> u32 {
        u32::from(self.job.facts().max_move_cost) * self.plan.scale
    }

    /// Whether cells of 16 bits are worth a try: they hold the limit, or twice the least steps of
    /// the way that the search is expected to go.
    fn may_fit_16_bits(&self) -> bool {
        let job = self.job;
        let moves = match (job.seeds, job.goals) {
            ([seed, ..], &[goal]) => {
                let (x, y) = GoalBox::at(goal).gap(job.rules.board, seed.at);
                x.max(y) as usize
            }
            _ if self.goals.is_empty() => job.window.width().max(job.window.height()) / 2,
            _ => rows::SIDE as usize,
        };
        let expected = u64::from(job.max_head_start) + 2 * (moves as u64 + 1) * self.least_steps();
        let needed = expected.min(u64::from(job.limit) + 1) + u64::from(self.max_move_cost());
        needed < NARROW_TOP.into()
    }

    /// Starts from the seeds, in cells of one width.
    fn start(&mut self, is_wide: bool) -> Result<()> {
        let job = self.job;
        let blocks = (self.plan.area.x.blocks, self.plan.area.y.blocks);
        self.pool.start(
            blocks,
            is_wide,
            self.least_steps().min(u32::MAX.into()) as u32,
        )?;
        let max_cell = self.pool.max_cell();
        self.top = job
            .limit
            .saturating_add(1)
            .min(max_cell - self.max_move_cost());
        self.cutoff = self.top;
        self.best = None;
        self.goals.restart();
        self.plan.fit_prices(max_cell);
        // A ride is read back only as far as the distances along it allow, so with rides every
        // square that is nearer than the goal needs its own.
        if let Some(seed) = job.seeds.first()
            && !job.goals.is_empty()
            && !self.goals.has_test()
            && !job.facts().has_rides
        {
            self.estimate = self.estimate_from(seed.at, max_cell);
        }
        self.place_seeds()
    }

    fn estimate_from(&self, start: Square, max_cell: u32) -> Estimate {
        let (job, area) = (self.job, &self.plan.area);
        debug_assert_eq!(self.plan.scale, 1);
        let terms = Terms {
            bound: job.facts().bound,
            least_cost: job.rules.board.least_cost(),
            by_link: if job.has(LINKS) {
                Heuristic::new(job.rules, job.moves, start, job.goals).by_link()
            } else {
                u32::MAX
            },
            periods: [area.x.period(), area.y.period()],
        };
        Estimate::new(&terms, start, GoalBoxes::around(job.goals, start), max_cell)
    }

    /// Writes each seed to some block that has it. Seeds often come in rows, so the block of the
    /// last one is tried first.
    fn place_seeds(&mut self) -> Result<()> {
        let area = &self.plan.area;
        let mut last: Option<(Square, usize)> = None;
        for seed in self.job.seeds {
            debug_assert!(seed.head_start < self.top);
            let at = area.inner(seed.at);
            let (block, slot) = match last {
                Some((block, slot)) if area.index_in(block, at).is_some() => (block, slot),
                _ => (area.owner(at), self.pool.find_or_add(area.owner(at))?),
            };
            last = Some((block, slot));
            let corner = area.corner(block);
            let index = area::cell_index(at.x - corner.x, at.y - corner.y);
            self.pool.raise(slot, index, self.top - seed.head_start);
        }
        // Each block is queued once, by its best cell.
        for slot in self.pool.slots() {
            let head_start = match self.job.max_head_start {
                0 => 0,
                _ => self.top - self.pool.best_cell(slot),
            };
            self.pool.wake(slot, head_start, 0)?;
        }
        Ok(())
    }
}
