//! The loop that visits one plane after another.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::super::rows::{Block, Rows, each_vector};
use super::super::visit::Halt;
use super::exits::Exit;
use super::prices::Pricer;
use super::shifter::Shifter;
use super::{PLANE_NODES, Search, cell_index, corner_of};
use crate::dispatch::outlined;
use crate::rules::{Direction, Node};
use crate::{Result, Square, limits};

/// The vectors that a search works with.
struct Kernel<'a, V: Rows> {
    shifter: Shifter<V>,
    pricer: Pricer<'a, V>,
    is_backward: bool,
}

#[inline(always)]
fn paid<V: Rows>(cells: [V; 4], prices: [V; 4]) -> [V; 4] {
    each_vector!(i => cells[i].pay(prices[i]))
}

/// The exits that are joined to the first, and those after them.
#[inline(always)]
fn split_joined(exits: &[Exit]) -> Option<(&[Exit], &[Exit])> {
    let last = exits.iter().position(|exit| !exit.joins_next)?;
    Some(exits.split_at(last + 1))
}

impl<V: Rows> Kernel<'_, V> {
    /// The best cells that some joined exits bring from the plane that was last put in the shifter.
    #[inline(always)]
    fn shifted(&self, simd: V::Token, exits: &[Exit]) -> [V; 4] {
        let mut offers = [V::all(simd, 0); 4];
        for exit in exits {
            offers = self.shifter.add_to(offers, exit.shift);
        }
        offers
    }

    /// Adds what legs and edges make an exit pay, to land in the block at `corner`.
    #[inline(always)]
    fn with_hindrances(&mut self, mut prices: [V; 4], exit: &Exit, corner: Square) -> [V; 4] {
        let simd = prices[0].token();
        if let Some(hindered) = exit.pricing.hindered {
            let more: [V; 4] = outlined!(self.pricer.of_hindrances(hindered, corner));
            prices = each_vector!(i => prices[i].plus(more[i]).min(V::all(simd, V::TOP)));
        }
        prices
    }

    /// Makes the leaps that stay in a plane until nothing changes. `prices` has room for two blocks
    /// for each.
    #[inline(always)]
    fn relax(
        &mut self,
        exits: &[Exit],
        corner: Square,
        mut plane: [V; 4],
        prices: &mut [Block<V::Element>],
    ) -> [V; 4] {
        let simd = plane[0].token();
        let (prices, _) = prices.as_chunks_mut::<2>();
        let last_exits = exits.iter().filter(|exit| !exit.joins_next);
        for (exit, [before, after]) in last_exits.zip(&mut *prices) {
            let mut landing = outlined!(self.pricer.of_ends(&exit.pricing, corner));
            if self.is_backward {
                V::store(landing, before);
                landing = [V::all(simd, 0); 4];
            }
            V::store(self.with_hindrances(landing, exit, corner), after);
        }
        loop {
            let old = plane;
            let mut rest = exits;
            for [before, after] in &*prices {
                let Some((joined, later)) = split_joined(rest) else {
                    break;
                };
                rest = later;
                self.shifter.put(if self.is_backward {
                    paid(plane, V::load(simd, before))
                } else {
                    plane
                });
                let offers = paid(self.shifted(simd, joined), V::load(simd, after));
                plane = each_vector!(i => plane[i].max(offers[i]));
            }
            if V::are_equal(old, plane) {
                return plane;
            }
        }
    }
}

impl<'a> Search<'a> {
    #[inline(always)]
    pub(super) fn visit_planes<V: Rows>(&mut self, simd: V::Token) -> Result<Halt> {
        let mut kernel = Kernel::<V> {
            shifter: Shifter::new(simd),
            pricer: Pricer::new(simd, self.graph),
            is_backward: self.graph.direction == Direction::Backward,
        };
        while let Some(slot) = self.pool.pop(self.cutoff) {
            if self.pool.slots().len() as u64 * PLANE_NODES > limits::SEARCHED_NODES.max {
                return Ok(Halt::OverBudget);
            }
            self.visit(simd, &mut kernel, slot)?;
        }
        // A node is lost only if its f-score does not fit a cell. That cannot hide a goal nearer
        // than one that was found. Nor has it happened if even the worst cell can pay for a move
        // and an estimate.
        if self.best.is_none() {
            let shape = &self.graph.all.shape;
            let max_estimate = self.estimate.max_steps(shape.width().max(shape.height()));
            let room = u64::from(outlined!(self.pool.worst_cell::<V>(simd)));
            if room <= kernel.pricer.max_steps() + u64::from(max_estimate) {
                return Ok(Halt::Overflowed);
            }
        }
        if kernel.is_backward {
            outlined!(self.erase_walls::<V>(simd));
        }
        Ok(Halt::Finished)
    }

    #[inline(always)]
    fn visit<V: Rows>(
        &mut self,
        simd: V::Token,
        kernel: &mut Kernel<'a, V>,
        slot: usize,
    ) -> Result<()> {
        let (rank, block) = self.place_of(slot);
        let plan = match self.plans.plan(rank) {
            Some(plan) => plan,
            None => {
                let plan = self.plans.make_plan(self.graph, rank)?;
                self.cover_ranks()?;
                plan
            }
        };
        let mut plane = V::load(simd, &self.pool.cells::<V>()[slot]);
        if !plan.inner.is_empty() {
            let prices = V::list(self.prices);
            if prices.len() < 2 * plan.inner.len() {
                *prices = limits::filled(2 * plan.inner.len(), Block::default())?;
            }
            let exits = &self.plans.exits[plan.inner];
            plane = outlined!(kernel.relax(exits, corner_of(block), plane, prices));
            V::store(plane, &mut self.pool.cells::<V>()[slot]);
        }
        self.note_goals(rank, block, slot);

        // The exits of local rules are listed for this visit only.
        let kept = self.plans.exits.len();
        let mut local = kept..kept;
        if plan.has_local_rules {
            local = self.list_local_exits(rank, block)?;
        }
        kernel.shifter.put(plane);
        for exits in [plan.outer, local] {
            outlined!(self.take_exits(kernel, exits, block, plane))?;
        }
        self.plans.exits.truncate(kept);
        Ok(())
    }

    #[inline(never)]
    fn list_local_exits(&mut self, rank: u32, block: Square) -> Result<Range<usize>> {
        let numbers = self.graph.local_rules(self.plans.state(rank), block);
        let exits = self.plans.add_exits(self.graph, numbers)?;
        self.cover_ranks()?;
        Ok(exits)
    }

    /// Offers a plane to those that its exits lead to. It is in the shifter already.
    #[inline(always)]
    fn take_exits<V: Rows>(
        &mut self,
        kernel: &mut Kernel<'a, V>,
        exits: Range<usize>,
        block: Square,
        plane: [V; 4],
    ) -> Result<()> {
        let simd = plane[0].token();
        let mut rest = &self.plans.exits[exits];
        let mut prices = plane;
        while let Some((joined @ [exit, ..], later)) = split_joined(rest) {
            rest = later;
            let next = Square::new(block.x + exit.away.0, block.y + exit.away.1);
            if next.x as u32 >= self.size.0 as u32 || next.y as u32 >= self.size.1 as u32 {
                continue;
            }
            if !exit.repeats_prices {
                let ends_in = if kernel.is_backward { block } else { next };
                prices = outlined!(kernel.pricer.of_ends(&exit.pricing, corner_of(ends_in)));
                if kernel.is_backward {
                    kernel.shifter.put(paid(plane, prices));
                    prices = [V::all(simd, 0); 4];
                }
                prices = kernel.with_hindrances(prices, exit, corner_of(next));
            }
            let offers = paid(kernel.shifted(simd, joined), prices);
            let place = self.plane(exit.rank, next);
            let mut slot = self.pool.find(place);
            let old = V::load(simd, &self.pool.cells::<V>()[slot]);
            let new = each_vector!(i => old[i].max(offers[i]));
            if V::are_equal(old, new) {
                continue;
            }
            if slot == 0 {
                slot = self.pool.add(place)?;
            }
            V::store(new, &mut self.pool.cells::<V>()[slot]);

            let mut news =
                each_vector!(i => new[i].simd_eq(old[i]).select(V::all(simd, 0), new[i]));
            if self.estimate.is_informed() {
                news = paid(
                    news,
                    outlined!(self.estimate.of_block::<V, 2, 1>(simd, corner_of(next))),
                );
            }
            let f_score = self.top - V::number(outlined!(V::best(news).reduce_max()));
            if f_score < self.cutoff {
                self.pool
                    .wake(slot, f_score, self.estimate.tie(corner_of(next)))?;
            }
        }
        Ok(())
    }

    /// Notes the nearest of the goals in a plane.
    #[inline(always)]
    fn note_goals(&mut self, rank: u32, block: Square, slot: usize) {
        let (Some(first), Some(last)) = (self.goals.first(), self.goals.last()) else {
            return;
        };
        if block < first.block || block > last.block {
            return;
        }
        let plane = (block, self.plans.state(rank));
        let later = &self.goals[self
            .goals
            .partition_point(|goal| (goal.block, goal.state) < plane)..];
        for goal in later
            .iter()
            .take_while(|goal| (goal.block, goal.state) == plane)
        {
            let steps = self.top - self.pool.cell(slot, cell_index(goal.at));
            if steps < self.cutoff {
                let (at, state) = (goal.at, goal.state);
                self.best = Some((steps, Node { at, state }));
                self.cutoff = steps;
            }
        }
    }
}
