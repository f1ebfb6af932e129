//! Compares every engine with the oracle. The crate's unit tests and the fuzz target share it.

use std::collections::BTreeSet;
use std::string::String;
use std::vec::Vec;

use leapers::audit::{self, Question, Swept};
use leapers::{Route, Seed, Square};

use super::oracle::{World, narrow};

#[derive(Clone, Debug)]
pub struct Search {
    pub seeds: Vec<(Square, u32)>,
    pub backward: bool,
    pub limit: u32,
    pub goals: Vec<Square>,
    pub hand_over: u32,
}

/// Returns the names of the engines that ran.
pub fn compare(world: &World, search: &Search) -> BTreeSet<String> {
    let Search {
        ref seeds,
        backward,
        limit,
        ref goals,
        hand_over,
    } = *search;
    let whole = narrow(&if backward {
        world.to_seeds(seeds)
    } else {
        world.from_seeds(seeds)
    });
    let expected: Vec<_> = whole
        .into_iter()
        .map(|steps| steps.filter(|&steps| steps <= limit))
        .collect();
    let (board, piece, planted) = (
        world.board(),
        world.piece(),
        seeds.iter().map(Seed::from).collect::<Vec<_>>(),
    );
    let question = Question {
        board: &board,
        piece: &piece,
        backward,
        seeds: &planted,
        limit,
        goals: &[],
        hand_over,
    };

    let mut ran = BTreeSet::new();
    for (name, map) in question.maps().unwrap() {
        let wrong = world
            .squares()
            .zip(map.values())
            .find(|&(at, steps)| steps != expected[world.index(at)]);
        assert_eq!(wrong, None, "{name}: {question:?}");
        assert_eq!(
            map.max_steps(),
            expected.iter().copied().max().flatten(),
            "{name}: {question:?}"
        );
        ran.insert(name);
    }

    // A search that stops at a goal is right on the way there, and elsewhere never claims too few steps.
    let (question, nearest) = (
        Question { goals, ..question },
        goals
            .iter()
            .filter_map(|&at| expected[world.index(at)])
            .min(),
    );
    let seen = world.seen(seeds, backward);
    let rest = match (question.is_leaper() && !goals.is_empty(), backward) {
        (true, true) => seen.from(goals),
        (true, false) => seen.to(goals),
        (false, _) => std::vec![Some(0); expected.len()],
    };
    let is_beyond = |at, steps: u32| {
        rest[world.index(at)].is_none_or(|rest| steps + rest > nearest.unwrap_or(limit))
    };
    for (name, map) in question.maps().unwrap() {
        let is_right = |at: Square, found: Option<u32>| match expected[world.index(at)] {
            Some(steps) if is_beyond(at, steps) => found.is_none_or(|found| found >= steps),
            steps => found == steps,
        };
        let wrong = world
            .squares()
            .zip(map.values())
            .find(|&(at, found)| !is_right(at, found));
        assert_eq!(wrong, None, "{name}: {question:?}");
    }
    assert!(
        question
            .nearest()
            .unwrap()
            .into_iter()
            .all(|steps| steps == nearest),
        "{question:?}"
    );

    let is_from_sources = !backward && seeds.iter().all(|seed| seed.1 == 0);
    if is_from_sources && !goals.is_empty() {
        for (name, route) in question.routes_by_blocks().unwrap() {
            assert_eq!(
                route.as_ref().map(Route::steps),
                nearest,
                "{name}: {question:?}"
            );
            if let Some(route) = route {
                let first_nearest = goals
                    .iter()
                    .filter(|&&at| expected[world.index(at)] == nearest)
                    .min();
                assert_eq!(Some(&route.end()), first_nearest, "{name}: {question:?}");
                assert!(
                    seeds.contains(&(route.squares()[0], 0)) && is_legal(&seen, &route),
                    "{name}: {route:?} for {question:?}"
                );
            }
            ran.insert(name);
        }
    }
    if is_from_sources && limit == u32::MAX {
        let seen = world.seen(seeds, false);
        let maps: Vec<_> = seeds.iter().map(|&seed| seen.from_seeds(&[seed])).collect();
        let owner = |index: usize| {
            (0..)
                .zip(&maps)
                .filter_map(|(owner, map)| Some((map[index]?, owner)))
                .min()
        };
        let expected: Vec<u32> = (0..expected.len())
            .map(|index| owner(index).map_or(u32::MAX, |best| best.1))
            .collect();
        for (name, owners) in (Question {
            goals: &[],
            ..question
        })
        .owners()
        .unwrap()
        {
            assert!(owners == expected, "{name}: {question:?}");
            ran.insert(name);
        }
    }
    ran
}

/// Whether each move of a route can be made in the steps that the route gives it.
fn is_legal(world: &World, route: &Route) -> bool {
    let mut moves = route.iter().zip(route.iter().skip(1));
    moves.all(|((from, before), (to, after))| {
        world
            .edges_from(from)
            .contains(&(to, (after - before).into()))
    })
}

/// Checks every answer that the sweep gives about two squares, and returns them. `None` if the
/// question is too plain to come to the sweep.
pub fn compare_sweep(world: &World, from: Square, to: Square) -> Option<Swept> {
    if from == to || !world.may_end(to) {
        return None;
    }
    let all = audit::sweeps(&world.board(), &world.piece(), from, to).unwrap();
    let swept = all[0].clone();
    assert!(all.iter().all(|other| *other == swept), "{all:?}");

    let to_goal = world.to(&[to]);
    let steps = to_goal[world.index(from)];
    let next_squares = |at: Square| {
        let is_next = |&(next, more): &(Square, u64)| {
            let through = to_goal[world.index(next)].map(|rest| rest + more as u32);
            through == to_goal[world.index(at)] && (next == to || !world.is_trap(next))
        };
        let moves = world.edges_from(at).into_iter();
        moves
            .filter(is_next)
            .map(|(next, _)| next)
            .collect::<Vec<_>>()
    };
    let length = |a: Square, b: Square| (a.x - b.x).pow(2) + (a.y - b.y).pow(2);
    let first_by = |key: &dyn Fn(Square, Square) -> (i32, i32)| {
        let next = |&at: &Square| {
            next_squares(at)
                .into_iter()
                .min_by_key(|&next| key(at, next))
        };
        std::iter::successors(steps.map(|_| from), next).collect::<Vec<_>>()
    };

    assert!(swept.steps.is_none() || swept.steps == steps, "{swept:?}");
    if let Some(route) = &swept.route {
        assert_eq!(
            (route.squares()[0], route.end(), Some(route.steps())),
            (from, to, steps)
        );
        let is_shortest = |pair: &[Square]| next_squares(pair[0]).contains(&pair[1]);
        assert!(route.squares().windows(2).all(is_shortest), "{route:?}");
    }
    if let Some(path) = &swept.first_path {
        assert_eq!(*path, first_by(&|_, _| (0, 0)));
    }
    if let Some(path) = &swept.natural_path {
        assert_eq!(
            *path,
            first_by(&|at, next| (length(at, next), length(next, to)))
        );
    }
    Some(swept)
}
