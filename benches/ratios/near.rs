//! Paths to near targets by a `Searcher`, against `pathfinding::astar`.

use std::cell::LazyCell;

use leapers::pieces::{King, Wazir};
use leapers::{Board, MoveSet, Result, Searcher, Square};
use pathfinding::prelude::{astar, bfs_reach};
use smallvec::SmallVec;

use crate::common::field::{At, Field, Random};
use crate::common::ground::Ground;
use crate::common::mover::Mover;
use crate::common::piece::Piece;
use crate::duel::duel;
use crate::{Options, heading};

type Ask = fn(&mut Searcher, &Board, At, At) -> Result<Option<Vec<Square>>>;

pub const SHORTEST: Ask = |searcher, board, from, to| searcher.shortest_path(board, from, to);
const NATURAL: Ask = |searcher, board, from, to| searcher.natural_path(board, from, to);

pub fn run(options: &Options) {
    heading(
        "Near targets, with 20% walls",
        &["work", "leapers", "`pathfinding::astar`", "ratio"],
    );
    let king = Walker {
        piece: &King,
        rule: &Piece::named("king").rule,
        straight: 1,
        diagonal: 1,
    };
    let wazir = Walker {
        piece: &Wazir,
        rule: &Piece::named("wazir").rule,
        straight: 1,
        diagonal: 2,
    };
    for side in [options.side, 4000] {
        let ground = LazyCell::new(|| Ground::plain(Field::random(side, side, 200, options.seed)));
        for (call, ask) in [("shortest_path", SHORTEST), ("natural_path", NATURAL)] {
            for (piece, walker, within) in [
                ("king", &king, 8),
                ("king", &king, 30),
                ("king", &king, 150),
                ("wazir", &wazir, 30),
            ] {
                if let Some(name) = options.wanted(format!(
                    "near: {side} × {side}, `{call}`, {piece} within {within}"
                )) {
                    walker.measure(
                        &name,
                        &ground,
                        &walker.pairs(&ground, within, 200, options.seed),
                        ask,
                    );
                }
            }
        }
    }
}

/// A piece that moves one square at a time and can retrace its moves.
pub struct Walker<'a, R> {
    pub piece: &'a dyn MoveSet,
    pub rule: &'a R,
    /// The fewest steps to a square beside it.
    pub straight: u32,
    /// The fewest steps to a square at its corner.
    pub diagonal: u32,
}

impl<R: Mover> Walker<'_, R> {
    /// The distance on an open board without costs: Chebyshev's, Manhattan's or the octile one.
    fn heuristic(&self, from: At, to: At) -> u32 {
        let (x, y) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        self.straight * x.abs_diff(y) + self.diagonal * x.min(y)
    }

    fn successors(&self, ground: &Ground, at: At) -> SmallVec<[(At, u32); 8]> {
        let mut found = SmallVec::new();
        self.rule
            .each_move::<false>(&ground.field, at, |to, price| {
                found.push((to, price * ground.cost(to)));
            });
        found
    }

    /// Random pairs at most `within` apart on each axis. Neither square lies in a pocket, so a path joins them.
    pub fn pairs(&self, ground: &Ground, within: i32, count: usize, seed: u64) -> Vec<(At, At)> {
        let (field, mut random) = (&ground.field, Random(!seed));
        let pocket = (field.walls.len() / 4).min(200);
        let neighbours = |&at: &At| self.successors(ground, at).into_iter().map(|(to, _)| to);
        let is_roomy =
            |at: At| field.is_free(at) && bfs_reach(at, neighbours).nth(pocket).is_some();
        let pair = || {
            let from = field.free_square(&mut random);
            let [dx, dy] = [(); 2].map(|()| random.below(2 * within + 1) - within);
            (from, (from.0 + dx, from.1 + dy))
        };
        std::iter::repeat_with(pair)
            .filter(|&(from, to)| from != to && is_roomy(to) && is_roomy(from))
            .take(count)
            .collect()
    }

    /// The steps of a path, if it joins the pair by legal moves.
    fn steps(&self, ground: &Ground, path: &[Square], (from, to): (At, At)) -> Option<u32> {
        let steps = |pair: &[Square]| {
            self.successors(ground, pair[0].into())
                .iter()
                .find(|next| next.0 == At::from(pair[1]))
                .map(|next| next.1)
        };
        (path.first() == Some(&from.into()) && path.last() == Some(&to.into()))
            .then(|| path.windows(2).map(steps).sum())?
    }

    pub fn measure(&self, name: &str, ground: &Ground, pairs: &[(At, At)], ask: Ask) {
        let mut searcher = Searcher::new(self.piece).unwrap();
        let mut ours = |&(from, to): &(At, At)| ask(&mut searcher, &ground.field.board, from, to);
        let guided = |&(from, to): &(At, At)| {
            astar(
                &from,
                |&at| self.successors(ground, at),
                |&at| self.heuristic(at, to),
                |&at| at == to,
            )
        };
        for pair in pairs {
            let steps = ours(pair)
                .unwrap()
                .map(|path| self.steps(ground, &path, *pair));
            assert_eq!(
                steps,
                guided(pair).map(|(_, steps)| Some(steps)),
                "{name}: {pair:?}"
            );
        }
        duel(name, pairs, ours, guided);
    }
}
