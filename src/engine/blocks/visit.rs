//! The loop that visits one block after another.

use fearless_simd::prelude::*;

use super::Search;
use super::area::cell_index;
use super::kernel::{self, Copies, Shifted};
use super::plan::{KING, Kernel};
use super::prices;
use super::rows::{Block, NARROW_TOP, Rows, SIDE, each_vector};
use crate::board::{Span, Window, ones};
use crate::dispatch::{is_sse2, outlined};
use crate::features::LINKS;
use crate::rules::is_preferred;
use crate::{Result, Square, limits};

/// Why the loop has stopped.
pub(super) enum Halt {
    Finished,
    OverBudget,
    /// Some square may be unreached only because its steps do not fit a cell.
    Overflowed,
}

/// A map leaves cells of 16 bits as soon as it meets a move that takes more steps than this.
const MAX_NARROW_PRICE: u64 = NARROW_TOP as u64 / 4;

/// A block that is being visited.
#[derive(Clone, Copy)]
struct Visit {
    block: Square,
    slot: usize,
    /// The slots of the blocks at the first four of the [`KING`]'s offsets.
    neighbours: [usize; 4],
}

#[inline(always)]
fn beside(block: Square, side: usize) -> Square {
    Square::new(block.x + KING[side].0, block.y + KING[side].1)
}

impl Search<'_> {
    #[inline(always)]
    pub(super) fn visit_blocks<V: Rows>(
        &mut self,
        simd: V::Token,
        max_visits: u64,
    ) -> Result<Halt> {
        let prices = V::list(self.prices);
        let count = 1 + self.plan.price_rules.len();
        if prices.len() < count {
            limits::reserve(prices, count)?;
            prices.resize(count, Block([[V::cell(V::TOP); 16]; 4]));
        }
        let is_limited_by_cells = self.top <= self.job.limit;
        let may_leave_early = V::TOP == NARROW_TOP && is_limited_by_cells && self.goals.is_empty();
        let mut shifted = None;
        loop {
            if self.visits >= max_visits {
                return Ok(Halt::OverBudget);
            }
            let Some(slot) = self.pool.pop(self.cutoff) else {
                break;
            };
            self.visits += 1;
            self.visit::<V>(simd, slot, &mut shifted)?;
            if may_leave_early && self.max_move_steps() > MAX_NARROW_PRICE {
                return Ok(Halt::Overflowed);
            }
        }
        if self.best.is_none() && is_limited_by_cells {
            let area = &self.plan.area;
            let max_estimate = self
                .estimate
                .max_steps(area.x.span.side.max(area.y.span.side));
            let room = u64::from(outlined!(self.pool.worst_cell::<V>(simd)));
            if room <= self.max_move_steps() + u64::from(max_estimate) {
                return Ok(Halt::Overflowed);
            }
        }
        Ok(Halt::Finished)
    }

    /// No move or link in the blocks that have been visited takes more steps.
    #[inline(always)]
    fn max_move_steps(&self) -> u64 {
        u64::from(self.max_price.square_cost) * u64::from(self.max_move_cost())
            + u64::from(self.max_price.extra) * u64::from(self.plan.scale)
    }

    #[inline(always)]
    fn visit<V: Rows>(
        &mut self,
        simd: V::Token,
        slot: usize,
        shifted: &mut Option<Shifted<V>>,
    ) -> Result<()> {
        let block = self.pool.block_of(slot);
        let visit = Visit {
            block,
            slot,
            neighbours: each_vector!(side => self.pool.find(beside(block, side))),
        };
        let prices = &mut V::list(self.prices)[1..];
        let max_price = outlined!(prices::write::<V>(
            simd,
            self.job.rules,
            &self.plan,
            block,
            prices
        ));
        self.max_price.square_cost = self.max_price.square_cost.max(max_price.square_cost);
        self.max_price.extra = self.max_price.extra.max(max_price.extra);

        let mut estimates = [V::all(simd, 0); 4];
        if self.estimate.is_informed() {
            let corner = self.plan.area.outer_corner(block);
            estimates = outlined!(self.estimate.of_block::<V, 1, 4>(simd, corner));
        }
        let news = match self.plan.kernel {
            Kernel::Wazir | Kernel::King => {
                outlined!(self.relax::<V, 1, 7>(visit, estimates, shifted))
            }
            Kernel::Reach2 => outlined!(self.relax::<V, 2, 6>(visit, estimates, shifted)),
            Kernel::Reach3 => outlined!(self.relax::<V, 3, 5>(visit, estimates, shifted)),
        };

        if !self.goals.is_empty() {
            outlined!(self.note_goals::<V>(simd, visit))?;
        }
        self.wake_neighbours(visit, news)?;
        if self.job.has(LINKS) {
            self.take_links(visit)?;
        }
        if self.plan.area.is_at_seam(block) {
            self.cross_seams(visit)?;
        }
        Ok(())
    }

    /// Relaxes a block. Returns the best cell less its estimate that each neighbour lacks, or 0.
    #[inline(always)]
    fn relax<V: Rows, const REACH: usize, const STRIDE: usize>(
        &mut self,
        visit: Visit,
        estimates: [V; 4],
        shifted: &mut Option<Shifted<V>>,
    ) -> [u32; 4] {
        let simd = estimates[0].token();
        let blocks = self.pool.cells::<V>();
        let [left, right, above, below] = visit.neighbours;
        let neighbours = [
            &blocks[left],
            &blocks[right],
            &blocks[above],
            &blocks[below],
        ];
        let copies = Copies::<V>::read::<REACH, STRIDE>(simd, neighbours);
        let cells = copies.improve::<REACH>(V::load(simd, &blocks[visit.slot]));
        let prices = V::list(self.prices);
        // The rare wide cells of SSE2 do without it, to save code. The king's kernel gives the same
        // cells, since it finds no price that it can pay for a leap that the piece lacks.
        let has_wazir_kernel = V::TOP == NARROW_TOP || !is_sse2(simd);
        let cells = if REACH == 1 && self.plan.kernel == Kernel::Wazir && has_wazir_kernel {
            outlined!(kernel::relax_king::<V, 4>(&self.plan, prices, cells))
        } else if REACH == 1 {
            outlined!(kernel::relax_king::<V, 8>(&self.plan, prices, cells))
        } else {
            let shifted = match shifted {
                Some(shifted) => shifted,
                None => shifted.insert(Shifted::new(simd)),
            };
            kernel::relax_any::<V, REACH>(&self.plan, prices, shifted, cells)
        };
        V::store(cells, &mut blocks[visit.slot]);
        copies.best_news::<REACH>(cells, each_vector!(i => cells[i].pay(estimates[i])))
    }

    #[inline(always)]
    fn wake_neighbours(&mut self, visit: Visit, news: [u32; 4]) -> Result<()> {
        let (area, block) = (&self.plan.area, visit.block);
        let exists = [
            block.x > 0,
            block.x + 1 < area.x.blocks,
            block.y > 0,
            block.y + 1 < area.y.blocks,
        ];
        // A loop over set bits has one unpredictable branch, where four tests would have four.
        let mut wanted = 0;
        for side in 0..4 {
            wanted |= u64::from(exists[side] & (self.top - news[side] < self.cutoff)) << side;
        }
        for side in ones(wanted).map(|side| side % 4) {
            let neighbour = beside(block, side);
            let slot = match visit.neighbours[side] {
                0 => self.pool.add(neighbour)?,
                slot => slot,
            };
            let tie = self.estimate.tie(area.outer_corner(neighbour));
            self.pool.wake(slot, self.top - news[side], tie)?;
        }
        Ok(())
    }

    /// Notes the nearest of the goals in a block.
    #[inline(always)]
    fn note_goals<V: Rows>(&mut self, simd: V::Token, visit: Visit) -> Result<()> {
        let area = &self.plan.area;
        let first = area.outer_corner(visit.block);
        let mut goals = self.goals.listed_in(first);
        if goals == 0 && !self.goals.has_test() {
            return Ok(());
        }
        let cells = V::load(simd, &self.pool.cells::<V>()[visit.slot]);
        let beyond_cutoff = V::cell(self.top - self.cutoff);
        let mut near = 0;
        each_vector!(i => {
            let bits = cells[i].simd_gt(beyond_cutoff).to_bitmask();
            near |= (bits & 0xFF | bits >> 8 << 32) << (8 * i);
        });
        goals |= self.goals.passing_in(area, visit.block, visit.slot, near)?;
        for bit in ones(goals & near) {
            let (x, y) = (bit as i32 % SIDE, bit as i32 / SIDE);
            let steps = self.top - self.pool.cell(visit.slot, cell_index(x, y));
            let goal = (steps, first + (x, y));
            if self
                .best
                .is_none_or(|best| is_preferred(self.job.ranking, goal, best))
            {
                self.best = Some(goal);
                self.cutoff = steps + u32::from(self.job.wants_ties);
            }
        }
        Ok(())
    }

    /// Takes the links from the squares of a block.
    #[inline(never)]
    fn take_links(&mut self, visit: Visit) -> Result<()> {
        let (rules, area) = (self.job.rules, self.plan.area);
        let corner = area.corner(visit.block);
        let part = |span: Span, first: i32| Span {
            first: span.first + first,
            len: SIDE.min(span.len - first),
            joined: false,
            ..span
        };
        if !area.contains(corner) {
            return Ok(());
        }
        let window = Window {
            x: part(area.x.span, corner.x),
            y: part(area.y.span, corner.y),
        };
        let mut outcome = Ok(());
        rules.each_link_in(&window, &mut |link| {
            let here = area.inner(link.here);
            let cell = self
                .pool
                .cell(visit.slot, cell_index(here.x - corner.x, here.y - corner.y));
            let there = area.inner(link.there);
            if outcome.is_ok() && rules.takes(link) && area.contains(there) {
                self.max_price.extra = self.max_price.extra.max(link.steps.into());
                let steps = u32::from(link.steps).saturating_mul(self.plan.scale);
                outcome = self.offer(there, cell.saturating_sub(steps));
            }
        });
        outcome
    }

    /// Passes the cells of a block on between squares and their ghosts.
    #[inline(never)]
    fn cross_seams(&mut self, visit: Visit) -> Result<()> {
        let area = self.plan.area;
        for (at, index) in area.owned(visit.block) {
            if area.has_images(at) {
                let cell = self.pool.cell(visit.slot, index);
                for image in area.images(at).skip(1) {
                    self.offer(image, cell)?;
                }
            }
        }
        Ok(())
    }

    /// Offers a cell to the block that owns a square, and wakes that block if it is better.
    fn offer(&mut self, at: Square, cell: u32) -> Result<()> {
        let area = &self.plan.area;
        let block = area.owner(at);
        let corner = area.corner(block);
        let index = cell_index(at.x - corner.x, at.y - corner.y);
        if cell > self.pool.cell(self.pool.find(block), index) {
            let slot = self.pool.find_or_add(block)?;
            self.pool.raise(slot, index, cell);
            self.pool.wake(slot, self.top - cell, u32::MAX)?;
        }
        Ok(())
    }
}
