//! Planes, the vector engine for state with costs.
//!
//! The plain algorithm: cut the board into blocks of 8 × 8 squares that do not overlap. A *plane*
//! is one block in one state. Take the plane with the least f-score from a queue and *visit* it.
//! First make the leaps that stay in the plane, until nothing changes. Then take each *exit*: shift
//! the plane by a leap, pay its prices, and offer the result to the plane where it lands. If a node
//! of that plane improves, *wake* it. A switch is a leap by `(0, 0)`, and a leap over the side of a
//! block is cut into two or four exits.
//!
//! ```text
//!   state 0    ┌───┐ ─ leap → ┌───┐      A plane's neighbours are the blocks around it,
//!              └───┘          └───┘      in every state that a rule leads to.
//!                │ switch
//!   state 1    ┌─▼─┐
//!              └───┘
//! ```
//!
//! The tricks, besides those that it shares with the blocks:
//!
//! 1. A shift by an offset that is known only at run time is an unaligned load and a mask
//!    (`shifter.rs`).
//! 2. A state's exits are listed when it is first visited. Those that land in one plane at one
//!    price are joined before they pay (`exits.rs`).
//! 3. The pool stacks the states in the order in which they are reached, which is their *rank*. So
//!    the others take no memory.
//!
//! `visit.rs` has the loop, `prices.rs` reads the boards, and `read.rs` the results.

mod exits;
mod prices;
mod read;
mod shifter;
mod visit;

use alloc::vec::Vec;

use fearless_simd::{Level, i32x16, u16x16};

use self::exits::Plans;
use super::estimate::{Estimate, Terms};
use super::pool::Pool;
use super::rows::{Blocks, NARROW_TOP, SIDE};
use super::visit::Halt;
use crate::dispatch::vectorize;
use crate::engine::Outcome;
use crate::features::{BLOCKED_EDGES, LEGS, TERRAIN, WEIGHTS};
use crate::rules::{Direction, GoalBoxes, Node, StateGraph, StateRules, block_of, blocks_along};
use crate::sort::sort;
use crate::{Result, Square, limits};

/// The nodes of a plane.
const PLANE_NODES: u64 = (SIDE * SIDE) as u64;

/// What one search leaves to the next. None of it changes an answer.
#[derive(Default)]
pub(crate) struct Buffers {
    pool: Pool,
    /// For the leaps that stay in the plane that is being visited.
    prices: Blocks,
    goals: Vec<Goal>,
    forward: Plans,
    backward: Plans,
}

impl Buffers {
    /// Must be called when a rule has been added.
    pub(crate) fn forget_rules(&mut self) {
        self.forward.clear();
        self.backward.clear();
    }
}

/// A goal, sorted by its plane.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Goal {
    block: Square,
    state: u32,
    at: Square,
}

/// Whether planes can search this space: all its moves are leaps, and no board wraps or has links.
pub(crate) fn admits(rules: &StateRules) -> bool {
    rules
        .totals
        .features
        .are_among(TERRAIN | BLOCKED_EDGES | LEGS | WEIGHTS)
}

pub(crate) struct Search<'a> {
    graph: StateGraph<'a>,
    /// Sorted.
    seeds: &'a [Node],
    goals: &'a [Goal],
    boxes: GoalBoxes,
    pool: &'a mut Pool,
    prices: &'a mut Blocks,
    plans: &'a mut Plans,
    /// The columns and the rows of a board's blocks.
    size: (i32, i32),
    estimate: Estimate,
    level: Level,
    /// The cell of a node at 0 steps. No node gets as many steps as this.
    top: u32,
    /// The steps of the nearest goal so far, and that goal.
    best: Option<(u32, Node)>,
    /// A plane with this f-score or more leads to nothing that is wanted.
    cutoff: u32,
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.pool.finish();
    }
}

impl<'a> Search<'a> {
    /// A search for the nearest goal, which heads for `boxes`. Without goals it makes a map.
    pub(crate) fn new(
        graph: StateGraph<'a>,
        seeds: &'a [Node],
        goals: &[Node],
        boxes: GoalBoxes,
        buffers: &'a mut Buffers,
        level: Level,
    ) -> Result<Search<'a>> {
        debug_assert!(admits(graph.all) && seeds.is_sorted());
        buffers.goals.clear();
        limits::reserve_total(&mut buffers.goals, goals.len())?;
        buffers
            .goals
            .extend(goals.iter().map(|&Node { at, state }| Goal {
                block: block_of(at),
                state,
                at,
            }));
        sort(&mut buffers.goals);
        Ok(Search {
            graph,
            seeds,
            goals: &buffers.goals,
            boxes,
            pool: &mut buffers.pool,
            prices: &mut buffers.prices,
            plans: match graph.direction {
                Direction::Forward => &mut buffers.forward,
                Direction::Backward => &mut buffers.backward,
            },
            size: blocks_along(&graph.all.shape),
            estimate: Estimate::default(),
            level,
            top: 0,
            best: None,
            cutoff: 0,
        })
    }

    /// Searches to the end. It is over its budget if it reaches more nodes than the limit allows,
    /// or its steps may have outgrown 30 bits.
    pub(crate) fn run(&mut self) -> Result<Outcome> {
        let mut halt = Halt::Overflowed;
        if u32::from(self.graph.all.totals.max_step) < NARROW_TOP / 4 {
            self.start(false)?;
            halt = self.visit_narrow()?;
        }
        if matches!(halt, Halt::Overflowed) {
            self.start(true)?;
            halt = self.visit_wide()?;
        }
        Ok(match (halt, self.best) {
            (Halt::Finished, Some((steps, _))) => Outcome::Found(steps),
            (Halt::Finished, None) => Outcome::Exhausted,
            (Halt::OverBudget | Halt::Overflowed, _) => Outcome::OverBudget,
        })
    }

    #[inline(never)]
    fn visit_narrow(&mut self) -> Result<Halt> {
        vectorize!(self.level, simd => self.visit_planes::<u16x16<_>>(simd))
    }

    #[inline(never)]
    fn visit_wide(&mut self) -> Result<Halt> {
        vectorize!(self.level, simd => self.visit_planes::<i32x16<_>>(simd))
    }

    /// Starts from the seeds, in cells of one width.
    fn start(&mut self, is_wide: bool) -> Result<()> {
        let rules = self.graph.all;
        let totals = &rules.totals;
        let rows = self.plans.len() as i32 * self.size.1;
        self.pool
            .start((self.size.0, rows), is_wide, totals.least_paid_step.into())?;
        let planes = self.size.0 as u64 * self.size.1 as u64 * u64::from(rules.states);
        if self.goals.is_empty() && planes * PLANE_NODES <= 2 * rules.nodes() {
            self.pool.reserve(planes as usize)?;
        }
        let max_cell = self.pool.max_cell();
        self.top = max_cell - u32::from(totals.max_step);
        self.cutoff = self.top;
        self.best = None;
        let terms = Terms {
            bound: totals.moves.facts().bound,
            least_cost: totals.least_cost,
            by_link: u32::MAX,
            periods: [None; 2],
        };
        if let Some(seed) = self.seeds.first() {
            self.estimate = Estimate::new(&terms, seed.at, self.boxes.clone(), max_cell);
        }
        for seed in self.seeds {
            let rank = self.plans.rank(seed.state)?;
            self.cover_ranks()?;
            let slot = self.pool.find_or_add(self.plane(rank, block_of(seed.at)))?;
            self.pool.raise(slot, cell_index(seed.at), self.top);
            self.pool.wake(slot, 0, 0)?;
        }
        Ok(())
    }

    /// Makes room in the pool for every state that has a rank.
    #[inline]
    fn cover_ranks(&mut self) -> Result<()> {
        self.pool.cover(self.plans.len() as i32 * self.size.1)
    }

    /// Where the pool has a block of the state with this rank.
    #[inline(always)]
    fn plane(&self, rank: u32, block: Square) -> Square {
        Square::new(block.x, rank as i32 * self.size.1 + block.y)
    }

    /// The rank and the block of a slot.
    #[inline(always)]
    fn place_of(&self, slot: usize) -> (u32, Square) {
        let (plane, rows) = (self.pool.block_of(slot), self.size.1 as u32);
        (
            plane.y as u32 / rows,
            Square::new(plane.x, (plane.y as u32 % rows) as i32),
        )
    }
}

/// The index of a square's cell in its plane, which is in row-major order.
#[inline(always)]
fn cell_index(at: Square) -> usize {
    ((at.y & (SIDE - 1)) * SIDE + (at.x & (SIDE - 1))) as usize
}

/// The first square of a block.
#[inline(always)]
fn corner_of(block: Square) -> Square {
    Square::new(block.x * SIDE, block.y * SIDE)
}
