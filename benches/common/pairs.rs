//! Random squares to ask about. They are free and cost less than digging does.

use leapers::{MoveSet, Regions, Searcher};

use super::field::{At, Random};
use super::ground::Ground;

/// Draws squares for a piece that can retrace its moves.
pub struct Draw<'a> {
    ground: &'a Ground,
    regions: Regions,
    seed: u64,
}

impl Draw<'_> {
    pub fn new(ground: &Ground, piece: impl MoveSet, seed: u64) -> Draw<'_> {
        Draw {
            ground,
            regions: Searcher::new(piece)
                .unwrap()
                .regions(&ground.field.board)
                .unwrap(),
            seed: !seed,
        }
    }

    fn is_floor(&self, at: At) -> bool {
        self.ground.field.is_free(at) && self.ground.cost(at) < 255
    }

    fn square(&self, random: &mut Random) -> At {
        std::iter::repeat_with(|| self.ground.field.free_square(random))
            .find(|&at| self.is_floor(at))
            .unwrap()
    }

    /// Each `series` gives other squares.
    pub fn squares(&self, count: usize, series: usize) -> Vec<At> {
        let mut random = Random(self.seed ^ (series as u64) << 32);
        (0..count).map(|_| self.square(&mut random)).collect()
    }

    /// Pairs that a path joins, at most `within` apart on each axis.
    pub fn joined(&self, within: i32, count: usize) -> Vec<(At, At)> {
        self.pairs(within, count, |from, to| from == to)
    }

    /// Pairs that no path joins, which start in the smaller region. The board may have none.
    pub fn out_of_pockets(&self, count: usize) -> Vec<(At, At)> {
        let sizes = self.regions.sizes();
        self.pairs(i32::MAX, count, |from, to| {
            from != to && sizes[from] <= sizes[to]
        })
    }

    /// Up to `count` pairs whose regions suit.
    fn pairs(
        &self,
        within: i32,
        count: usize,
        suits: impl Fn(usize, usize) -> bool,
    ) -> Vec<(At, At)> {
        let (field, mut random) = (&self.ground.field, Random(self.seed));
        let pair = || {
            let from = self.square(&mut random);
            let mut near = |at: i32, side: i32| {
                let (first, last) = (
                    (at - within).max(0),
                    at.saturating_add(within).min(side - 1),
                );
                first + random.below(last - first + 1)
            };
            (
                from,
                (near(from.0, field.width), near(from.1, field.height)),
            )
        };
        let region = |at: At| self.regions.label(at).unwrap();
        let is_wanted = |&(from, to): &(At, At)| {
            from != to && self.is_floor(to) && suits(region(from), region(to))
        };
        std::iter::repeat_with(pair)
            .take(200 * count)
            .filter(is_wanted)
            .take(count)
            .collect()
    }
}
