//! Bounds and samples of what a job's moves cost, from which an engine sizes its cells and its
//! queue.

use super::Job;
use crate::Square;
use crate::features::{EXTRAS, LINKS};

impl Job<'_> {
    /// An upper bound on the steps of one move of at most `hops` hops within the window. It reads
    /// all the costs in the window.
    pub(in crate::engine) fn most_step(&self, hops: u64) -> u64 {
        let board = self.rules.board;
        let edges = board.edge_store().filter(|_| self.has(EXTRAS | LINKS));
        let for_each_hop = edges.map_or(0, |edges| u64::from(edges.most_steps(&self.window)));
        let for_the_landing =
            u64::from(self.facts().most_cost) * u64::from(board.most_cost(&self.window));
        for_the_landing + hops * for_each_hop
    }

    /// The median cost of seven squares on the straight line from `from` to `to`.
    pub(crate) fn typical_cost(&self, from: Square, to: Square) -> u16 {
        let Some(costs) = self.rules.board.costs() else {
            return 1;
        };
        let along = |from: i32, to: i32, eighths: i32| from + (to - from) * eighths / 8;
        let samples = [1, 2, 3, 4, 5, 6, 7]
            .map(|k| costs.get(Square::new(along(from.x, to.x, k), along(from.y, to.y, k))));
        let is_in_upper_half =
            |cost: &u16| samples.iter().filter(|&other| other <= cost).count() > samples.len() / 2;
        samples
            .into_iter()
            .filter(is_in_upper_half)
            .min()
            .unwrap_or(1)
    }
}
