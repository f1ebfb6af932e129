//! Puts a question to the crate, and compares all of its answer with what follows from the oracle's moves.

use std::collections::HashMap;

use leapers::{Error, Result, Searcher, Square, Wrap};
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;

use crate::follow::ExpectedMap;
use crate::oracle::{World, level, narrow};

/// The most steps of an answer with costs or head starts.
pub const MOST_STEPS: u32 = 1 << 27;

/// The answer, which must be refused exactly if one of the steps that it would hold passes the limit.
#[track_caller]
fn admitted<T>(outcome: Result<T>, steps: &[Option<u64>]) -> Result<Option<T>, TestCaseError> {
    let most = steps.iter().flatten().max();
    match (outcome, most > Some(&MOST_STEPS.into())) {
        (Ok(answer), false) => Ok(Some(answer)),
        (Err(Error::Limit { what, .. }), true) if what.contains("steps with costs") => Ok(None),
        (outcome, _) => Err(TestCaseError::fail(format!(
            "{:?} for steps up to {most:?}",
            outcome.map(|_| "an answer")
        ))),
    }
}

#[track_caller]
fn same_steps(outcome: Result<Option<u32>>, expected: Option<u64>) -> TestCaseResult {
    if let Some(found) = admitted(outcome, &[expected])? {
        prop_assert_eq!(found.map(u64::from), expected);
    }
    Ok(())
}

/// The map from or to some seeds for each of these ranges: its steps, its next steps, its flow and some of its routes.
pub fn maps(
    world: &World,
    seeds: &[(Square, u32)],
    backward: bool,
    ranges: &[Option<u32>],
) -> TestCaseResult {
    let (board, mut searcher) = (world.board(), Searcher::new(world.piece())?);
    let (ends, is_level) = (
        || seeds.iter().map(|seed| seed.0),
        seeds.iter().all(|seed| seed.1 == 0),
    );
    for &within in ranges {
        let [expected, with_walls] = ExpectedMap::new(world, seeds, backward, within);
        let outcome = match (backward, within, seeds) {
            (false, Some(within), &[(at, 0)]) => searcher.distances_within(&board, at, within),
            (false, None, _) if is_level => searcher.distances_from_any(&board, ends()),
            (true, None, _) if is_level => searcher.distances_to_any(&board, ends()),
            (false, ..) => searcher.distances_from_seeds(&board, seeds, within),
            (true, ..) => searcher.distances_to_seeds(&board, seeds, within),
        };
        let Some(map) = admitted(outcome, &[&expected.steps[..], &with_walls.steps].concat())?
        else {
            continue;
        };
        expected.check(&map, 4);
        let map = map.including_walls();
        with_walls.check(&map, 4);
        if map.max_steps() < Some(1 << 17) {
            let mut layers = vec![0; map.max_steps().map_or(0, |most| most as usize + 1)];
            with_walls
                .steps
                .iter()
                .flatten()
                .for_each(|&steps| layers[steps as usize] += 1);
            prop_assert_eq!(map.layer_sizes(), layers);
        }
    }
    Ok(())
}

/// All the shortest routes to one square.
pub struct Routes<'a> {
    world: &'a World,
    to: Square,
    left: Vec<Option<u64>>,
}

impl Routes<'_> {
    pub fn new(world: &World, to: Square) -> Routes<'_> {
        let mut left = if world.may_end(to) {
            world.to_seeds(&[(to, 0)])
        } else {
            vec![None; world.terrain.len()]
        };
        left[world.index(to)] = Some(0);
        Routes { world, to, left }
    }

    pub fn steps(&self, from: Square) -> Option<u64> {
        self.left[self.world.index(from)]
    }

    /// The squares that are next on a shortest path, in row-major order.
    fn next(&self, at: Square) -> Vec<Square> {
        let is_next = |&(end, steps): &(Square, u64)| {
            (end == self.to || !self.world.is_trap(end))
                && self.steps(end).map(|rest| rest + steps) == self.steps(at)
        };
        self.world
            .edges_from(at)
            .into_iter()
            .filter(is_next)
            .map(|(end, _)| end)
            .collect()
    }

    /// Every shortest path in lexicographic row-major order, by trying each move in turn.
    pub fn paths(&self, from: Square) -> impl Iterator<Item = Vec<Square>> {
        let mut waiting = Vec::from_iter(self.steps(from).map(|_| vec![from]));
        std::iter::from_fn(move || {
            loop {
                let path = waiting.pop()?;
                let at = path[path.len() - 1];
                if at == self.to {
                    return Some(path);
                }
                waiting.extend(
                    self.next(at)
                        .into_iter()
                        .rev()
                        .map(|next| [&path[..], &[next]].concat()),
                );
            }
        })
    }

    pub fn natural_path(&self, from: Square) -> Option<Vec<Square>> {
        let World {
            width,
            height,
            wrap,
            ..
        } = *self.world;
        let along = |apart: i32, side: i32, axis| {
            if wrap == axis || wrap == Wrap::Both {
                apart.abs().min(side - apart.abs())
            } else {
                apart
            }
            .pow(2)
        };
        let length = |a: Square, b: Square| {
            along(a.x - b.x, width, Wrap::X) + along(a.y - b.y, height, Wrap::Y)
        };
        let best = |&at: &Square| {
            self.next(at)
                .into_iter()
                .min_by_key(|&next| (length(at, next), length(next, self.to), next.y, next.x))
        };
        self.steps(from)
            .map(|_| std::iter::successors(Some(from), best).collect())
    }

    /// The number of shortest paths from a square that has some, if it fits.
    fn count(&self, from: Square, known: &mut HashMap<Square, Option<u128>>) -> Option<u128> {
        if let Some(&count) = known.get(&from) {
            return count;
        }
        let sum = |sum: u128, next| sum.checked_add(self.count(next, known)?);
        let count = self
            .next(from)
            .into_iter()
            .try_fold((from == self.to).into(), sum);
        known.insert(from, count);
        count
    }
}

/// The steps, the paths and their number from each of `starts` to one square.
pub fn routes(world: &World, starts: &[Square], to: Square) -> TestCaseResult {
    const LISTED: usize = 40;
    let (board, piece, routes, mut counts) = (
        world.board(),
        world.piece(),
        Routes::new(world, to),
        HashMap::new(),
    );
    let mut searcher = Searcher::new(&piece)?;
    for &from in starts {
        let steps = routes.steps(from);
        prop_assert_eq!(searcher.moves_from(&board, from)?, world.moves_from(from));
        same_steps(searcher.min_steps(&board, from, to), steps)?;
        same_steps(board.min_steps(&piece, from, to), steps)?;
        let (Some(first), Some(natural), Some(all)) = (
            admitted(searcher.shortest_path(&board, from, to), &[steps])?,
            admitted(searcher.natural_path(&board, from, to), &[steps])?,
            admitted(searcher.shortest_paths(&board, from, to), &[steps])?,
        ) else {
            admitted(searcher.count_shortest_paths(&board, from, to), &[steps])?;
            continue;
        };
        let expected: Vec<_> = routes.paths(from).take(LISTED).collect();
        prop_assert_eq!(first.as_ref(), expected.first());
        prop_assert_eq!(&natural, &routes.natural_path(from));
        prop_assert_eq!(all.take(LISTED).collect::<Vec<_>>(), expected);
        prop_assert_eq!(board.shortest_path(&piece, from, to)?, first);
        prop_assert_eq!(board.natural_path(&piece, from, to)?, natural);

        let count = steps.map_or(Some(0), |_| routes.count(from, &mut counts));
        match searcher.count_shortest_paths(&board, from, to) {
            Err(Error::Overflow { .. }) => prop_assert_eq!(count, None),
            found => prop_assert_eq!(Some(found?), count),
        }
        #[cfg(feature = "num-bigint")]
        prop_assert_eq!(
            u128::try_from(searcher.count_shortest_paths_big(&board, from, to)?).ok(),
            count
        );
    }
    Ok(())
}

/// The steps from the nearest of `from` to the nearest of each tail of `to`.
pub fn nearest(world: &World, from: &[Square], to: &[Square]) -> TestCaseResult {
    let (board, mut searcher, map) = (
        world.board(),
        Searcher::new(world.piece())?,
        world.from_seeds(&level(from)),
    );
    (0..=to.len()).map(|first| &to[first..]).try_for_each(|to| {
        same_steps(
            searcher.min_steps_any(&board, from, to),
            to.iter().filter_map(|&at| map[world.index(at)]).min(),
        )
    })
}

pub fn territories(world: &World, from: &[Square]) -> TestCaseResult {
    let seen = world.seen(&level(from), false);
    let maps: Vec<_> = from.iter().map(|&at| seen.from_seeds(&[(at, 0)])).collect();
    let best = |at| {
        maps.iter()
            .enumerate()
            .filter_map(|(owner, map)| Some((map[world.index(at)]?, owner)))
            .min()
    };
    let steps: Vec<_> = world.squares().map(|at| Some(best(at)?.0)).collect();
    if let Some(lands) = admitted(
        Searcher::new(world.piece())?.territories(&world.board(), from),
        &steps,
    )? {
        for at in world.squares() {
            prop_assert_eq!(
                lands
                    .distances()
                    .get(at)
                    .map(u64::from)
                    .zip(lands.owner(at)),
                best(at),
                "{}",
                at
            );
        }
        prop_assert_eq!(lands.owner((-1, 0)), None);
    }
    Ok(())
}

/// The steps from each of `from` to each of `to`, a source at a time.
fn pairs(world: &World, from: &[Square], to: &[Square]) -> Vec<Option<u64>> {
    let maps = from.iter().map(|&at| world.from_seeds(&[(at, 0)]));
    maps.flat_map(|map| to.iter().map(move |&at| map[world.index(at)]))
        .collect()
}

pub fn table(world: &World, from: &[Square], to: &[Square]) -> TestCaseResult {
    let expected = pairs(world, from, to);
    if let Some(table) = admitted(
        Searcher::new(world.piece())?.distance_table(&world.board(), from, to),
        &expected,
    )? {
        let found = (0..from.len())
            .flat_map(|i| (0..to.len()).map(move |j| (i, j)))
            .map(|(i, j)| table.get(i, j));
        prop_assert_eq!(found.collect::<Vec<_>>(), narrow(&expected));
        prop_assert_eq!(
            [table.get(from.len(), 0), table.get(0, to.len())],
            [None; 2]
        );
    }
    Ok(())
}

pub fn diameter(world: &World) -> TestCaseResult {
    let ends: Vec<_> = world.squares().filter(|&at| world.may_end(at)).collect();
    let all = pairs(world, &ends, &ends)
        .into_iter()
        .collect::<Option<Vec<_>>>();
    same_steps(
        Searcher::new(world.piece())?.diameter(&world.board()),
        all.and_then(|all| all.into_iter().max()),
    )
}
