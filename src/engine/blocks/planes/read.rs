//! Reads routes and maps from the planes of a search that has finished.

use fearless_simd::{prelude::*, u16x8};

use super::super::rows::{Block, Rows};
use super::prices::{floor, masked};
use super::{Search, cell_index, corner_of};
use crate::board::BLOCK_SIDE;
use crate::cell::{Cell, MAX_U16_DISTANCE};
use crate::map::{Searched, StateGrid};
use crate::rules::{Node, block_of};
use crate::{Result, StateRoute, limits};

impl Search<'_> {
    #[inline(always)]
    fn steps(&self, node: Node) -> Option<u32> {
        let plane = self.plane(self.plans.known_rank(node.state)?, block_of(node.at));
        let cell = self.pool.cell(self.pool.find(plane), cell_index(node.at));
        (cell > 0).then(|| self.top - cell)
    }

    /// The route to the goal that the search has found, if it has found one.
    pub(crate) fn route(&self) -> Result<Option<StateRoute>> {
        let distances = |node| self.steps(node);
        let searched = Searched::new(self.graph, self.seeds, &distances);
        self.best
            .map(|(steps, goal)| searched.route(goal, steps))
            .transpose()
    }

    /// A backward search reaches walls too, and squares beyond the board's sides. This erases
    /// those, even if they are seeds.
    #[inline(always)]
    pub(super) fn erase_walls<V: Rows>(&mut self, simd: V::Token) {
        for slot in self.pool.slots() {
            let (rank, block) = self.place_of(slot);
            let mut kept = u16x8::splat(simd, 0);
            for board in self.graph.boards_of(self.plans.state(rank), Some(block)) {
                kept |= floor(
                    simd,
                    &self.graph.all.boards[board as usize],
                    corner_of(block),
                );
            }
            let cells = &mut self.pool.cells::<V>()[slot];
            V::store(masked(kept, V::load(simd, cells), V::all(simd, 0)), cells);
        }
    }

    /// The distances of all nodes.
    pub(crate) fn grid(&self) -> Result<StateGrid> {
        let (blocks, top) = (self.pool.blocks(), self.top);
        if !self.pool.is_wide() {
            // The top leaves room for a move, so the steps stay below 65,534.
            let steps = |cell: u16| {
                if cell == 0 {
                    u16::UNSEEN
                } else {
                    top as u16 - cell
                }
            };
            return self.grid_of(&blocks.narrow, steps);
        }
        let steps = |cell: i32| {
            if cell == 0 {
                u32::UNSEEN
            } else {
                top - cell as u32
            }
        };
        let fits_16_bits = |&cell: &i32| cell == 0 || steps(cell) <= MAX_U16_DISTANCE;
        if blocks
            .wide
            .iter()
            .all(|block| block.0.as_flattened().iter().all(fits_16_bits))
        {
            self.grid_of(&blocks.wide, |cell| steps(cell) as u16)
        } else {
            self.grid_of(&blocks.wide, steps)
        }
    }

    fn grid_of<E: Copy, C: Cell>(
        &self,
        planes: &[Block<E>],
        steps: impl Fn(E) -> C,
    ) -> Result<StateGrid> {
        let rules = self.graph.all;
        let (width, height) = (rules.shape.width() as usize, rules.shape.height() as usize);
        let index = |node: Node| {
            (node.state as usize * height + node.at.y as usize) * width + node.at.x as usize
        };
        let mut cells = limits::filled(rules.nodes() as usize, C::UNSEEN)?;
        for slot in self.pool.slots() {
            let (rank, block) = self.place_of(slot);
            let (at, state) = (corner_of(block), self.plans.state(rank));
            let columns = width - at.x as usize;
            let (rows, _) = planes[slot].0.as_flattened().as_chunks::<BLOCK_SIDE>();
            let mut first = index(Node { at, state });
            for row in rows.iter().take(height - at.y as usize) {
                let row: [C; BLOCK_SIDE] = core::array::from_fn(|x| steps(row[x]));
                if columns >= BLOCK_SIDE {
                    cells[first..][..BLOCK_SIDE].copy_from_slice(&row);
                } else {
                    cells[first..][..columns].copy_from_slice(&row[..columns]);
                }
                first += width;
            }
        }
        for &seed in self.seeds {
            cells[index(seed)] = C::new(0);
        }
        Ok(StateGrid::packed(rules, cells))
    }
}
