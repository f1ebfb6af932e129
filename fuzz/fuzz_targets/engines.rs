//! Every engine agrees with the oracle, for any piece on any board.
#![no_main]

#[path = "../../tests/oracle/engines.rs"]
mod engines;
#[expect(dead_code, reason = "the tests of the API use the rest")]
#[path = "../../tests/oracle/mod.rs"]
mod oracle;
#[path = "../../tests/oracle/routes.rs"]
mod routes;
#[path = "../../tests/oracle/states.rs"]
mod states;

use engines::{Search, compare, compare_sweep};
use leapers::{Edge, Searcher, Square, Terrain, Wrap};
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use oracle::{Kind, Rule, World, leaps};
use routes::{ExpectedMap, Start};
use states::{Space, StateRule};

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Offset {
    Unit(i8, i8),
    Short(i8, i8),
    Long(i8, i8),
    Any(i32, i32),
}

impl Offset {
    fn get(self) -> (i32, i32) {
        match self {
            Offset::Unit(dx, dy) => (i32::from(dx % 2), i32::from(dy % 2)),
            Offset::Short(dx, dy) => (i32::from(dx % 5), i32::from(dy % 5)),
            Offset::Long(dx, dy) => (i32::from(dx % 19), i32::from(dy % 19)),
            Offset::Any(dx, dy) => (dx, dy),
        }
    }
}

#[derive(Arbitrary, Debug)]
enum Part {
    Leaper(u8, u8),
    /// Its diagonals cut no corners, and may cost more than its other moves.
    Octile(u8),
    Leap(Offset),
    Slide(Offset),
    Any(Offset, [Option<Offset>; 2], Option<u8>, u8),
}

impl Part {
    fn rules(&self) -> Vec<Rule> {
        match *self {
            Part::Leaper(a, b) => leaps(&[((a % 5).into(), (b % 5).into())])
                .into_iter()
                .map(Rule::leap)
                .collect(),
            Part::Octile(diagonal) => {
                let rule = |(dx, dy)| match dx * dy {
                    0 => Rule::leap((dx, dy)),
                    _ => Rule {
                        legs: vec![(dx, 0), (0, dy)],
                        cost: 1 + u16::from(diagonal),
                        ..Rule::leap((dx, dy))
                    },
                };
                leaps(&[(0, 1), (1, 1)]).into_iter().map(rule).collect()
            }
            Part::Leap(leap) => vec![Rule::leap(leap.get())],
            Part::Slide(leap) => vec![Rule {
                hops: None,
                ..Rule::leap(leap.get())
            }],
            Part::Any(leap, legs, hops, kind) => {
                let legs = legs.into_iter().flatten().map(Offset::get).collect();
                let kinds = [Kind::UntilBlocked, Kind::OverHurdle, Kind::BehindHurdle];
                let kind = kinds
                    .get(usize::from(kind % 6))
                    .copied()
                    .unwrap_or(Kind::Ride);
                vec![Rule {
                    legs,
                    hops: hops.map(|hops| u32::from(hops % 10)),
                    kind,
                    ..Rule::leap(leap.get())
                }]
            }
        }
    }
}

/// Mostly 1, and at most 256, so that steps cross 16 bits but not 27.
#[derive(Arbitrary, Clone, Copy, Debug)]
struct Cost(Option<u8>);

impl Cost {
    fn get(self) -> u16 {
        1 + u16::from(self.0.unwrap_or(0))
    }
}

/// Edges by one offset, taken round the board: from one square, or also from squares at a fixed interval after it.
#[derive(Arbitrary, Debug)]
struct Edges {
    first: u16,
    every: Option<u8>,
    offset: Offset,
    kind: u8,
    steps: Cost,
    both_ways: bool,
}

impl Edges {
    fn lay(&self, world: &mut World) {
        let (area, (dx, dy), steps) = (world.terrain.len(), self.offset.get(), self.steps.get());
        let edge =
            [Edge::Blocked, Edge::Extra(steps), Edge::Link(steps)][usize::from(self.kind % 3)];
        for index in (usize::from(self.first) % area..area)
            .step_by(self.every.map_or(area, |n| 1 + usize::from(n % 16)))
        {
            let (from, round) = (world.square(index), |at: i32, by: i32, side: i32| {
                (at + by % side).rem_euclid(side)
            });
            let to = Square::new(
                round(from.x, dx, world.width),
                round(from.y, dy, world.height),
            );
            if from != to {
                world.edges.insert((from, to), edge);
                world
                    .edges
                    .extend(self.both_ways.then_some(((to, from), edge)));
            }
        }
    }
}

/// Rules that lead between a few states.
#[derive(Arbitrary, Debug)]
struct States {
    count: u8,
    /// The first state, the last, the world, and the steps of a switch.
    rules: [Option<(u8, u8, u8, Option<u8>)>; 8],
}

impl States {
    /// The rules play in three worlds: the case's own, that with its terrain reversed, and a wazir's on plain terrain.
    fn check(&self, world: &World, seeds: &[usize], goal: usize, backward: bool) {
        let mut own = world.clone();
        for terrain in &mut own.terrain {
            if *terrain == Terrain::Trap {
                *terrain = Terrain::Open;
            }
        }
        let mut reversed = own.clone();
        reversed.terrain.reverse();
        let mut plain = World::empty(own.width, own.height, &leaps(&[(0, 1)]));
        plain.terrain.clone_from(&own.terrain);

        let states = 1 + usize::from(self.count % 4);
        let rule = |&(from, to, world, switch): &(u8, u8, u8, Option<u8>)| StateRule {
            from: usize::from(from) % states,
            to: usize::from(to) % states,
            world: usize::from(world % 3),
            switch: switch.map(|steps| u16::from(steps % 3)),
        };
        let space = Space {
            states,
            worlds: vec![own, reversed, plain],
            rules: self.rules.iter().flatten().map(rule).collect(),
        };
        let seeds: Vec<_> = seeds.iter().map(|&seed| space.node(seed)).collect();
        let graph = space.graph();
        let mut built = space.build();
        graph.check_route(&mut built, &seeds, &[space.node(goal)]);
        if !seeds.is_empty() {
            let goals = [space.node(goal)];
            for (_, route) in leapers::audit::state_routes(&mut built, &seeds, &goals).unwrap() {
                graph.check_found(route.as_ref(), &seeds, &goals);
            }
        }
        for (name, map) in leapers::audit::state_maps(&mut built, &seeds, backward).unwrap() {
            graph.check_map(&name, &map, &seeds, backward);
        }
    }
}

#[derive(Arbitrary, Debug)]
struct Case {
    sides: (u8, u8),
    /// Most boards are one or two tiles, which is enough for a forced hand-over and keeps the oracle quick.
    size: u8,
    wrap: u8,
    backward: bool,
    limit: Option<u16>,
    hand_over: u8,
    seeds: [Option<(u16, Option<u16>)>; 3],
    goal: u16,
    parts: [Option<(Part, Cost)>; 4],
    edges: [Option<Edges>; 4],
    /// Each lies to the right of a square, or below it. Without a cost it is a thin wall.
    borders: [Option<(u16, bool, Option<Cost>)>; 4],
    /// A square that has another terrain while the searcher is prepared.
    prepared: Option<(u16, bool)>,
    /// With these, the case asks a state space.
    states: Option<States>,
    /// Repeated over the board, like the next.
    costs: Option<[Cost; 7]>,
    pattern: Vec<u8>,
}

libfuzzer_sys::fuzz_target!(|case: Case| {
    let most = [
        (6, 6),
        (12, 12),
        (12, 12),
        (20, 6),
        (6, 20),
        (36, 4),
        (4, 36),
        (36, 20),
        // Wide enough for a strip of the sweep to drift, and for a rectangle of two words.
        (72, 72),
    ][usize::from(if case.size == u8::MAX { 8 } else { case.size % 8 })];
    let mut world = World::empty(
        i32::from(case.sides.0 % most.0) + 1,
        i32::from(case.sides.1 % most.1) + 1,
        &[],
    );
    world.wrap = [Wrap::X, Wrap::Y, Wrap::Both]
        .get(usize::from(case.wrap % 8))
        .copied()
        .unwrap_or_default();
    for (part, cost) in case.parts.iter().flatten() {
        world
            .rules
            .extend(part.rules().into_iter().map(|rule| Rule {
                cost: cost.get().max(rule.cost),
                ..rule
            }));
    }
    let kinds = [
        Terrain::Blocked,
        Terrain::Stop,
        Terrain::Pass,
        Terrain::Trap,
    ];
    for (terrain, kind) in world.terrain.iter_mut().zip(case.pattern.iter().cycle()) {
        *terrain = kinds
            .get(usize::from(kind % 10))
            .copied()
            .unwrap_or_default();
    }
    world
        .costs
        .iter_mut()
        .zip(case.costs.iter().flatten().cycle())
        .for_each(|(cell, cost)| *cell = cost.get());
    case.edges
        .iter()
        .flatten()
        .for_each(|edges| edges.lay(&mut world));
    for &(at, is_below, cost) in case.borders.iter().flatten() {
        let a = world.square(at.into());
        let stride = if is_below { world.width as usize } else { 1 };
        let b = world.square(world.index(a) + stride);
        let edge = cost.map_or(Edge::Blocked, |cost| Edge::Extra(cost.get() - 1));
        let mut board = world.board();
        let is_laid = board.set_border(a, b, edge).is_ok();
        assert_eq!(is_laid, world.set_border(a, b, edge));
        assert_eq!(board, world.board());
    }

    if let Some(states) = &case.states {
        let seeds: Vec<usize> = case.seeds.iter().flatten().map(|seed| seed.0.into()).collect();
        return states.check(&world, &seeds, case.goal.into(), case.backward);
    }

    let seeds = case
        .seeds
        .iter()
        .flatten()
        .map(|&(at, head)| (world.square(at.into()), head.unwrap_or(0).into()));
    let (goal, limit) = (
        world.square(case.goal.into()),
        case.limit.map_or(u32::MAX, u32::from),
    );
    let (backward, hand_over) = (case.backward, (case.hand_over % 8).into());
    let search = Search {
        seeds: seeds.collect(),
        backward,
        limit,
        goals: vec![goal],
        hand_over,
    };
    compare(&world, &search);

    // Single targets have shortcuts of their own: closed forms, one tile, the sweep and jumps.
    let Some(&(from, _)) = search.seeds.first() else {
        return;
    };
    compare_sweep(&world, from, goal);
    let (board, mut searcher) = (world.board(), Searcher::new(world.piece()).unwrap());
    let steps = world.from(&[from])[world.index(goal)];
    assert_eq!(searcher.min_steps(&board, from, goal), Ok(steps));
    let by_map = steps.and_then(|_| searcher.distances_to(&board, goal).unwrap().path(from));
    assert_eq!(searcher.shortest_path(&board, from, goal), Ok(by_map));
    let natural = searcher.natural_path(&board, from, goal).unwrap();
    let price = |pair: &[_]| {
        world
            .edges_from(pair[0])
            .into_iter()
            .find(|edge| edge.0 == pair[1])
            .unwrap()
            .1 as u32
    };
    assert_eq!(natural.map(|path| path.windows(2).map(price).sum()), steps);

    if let Some((at, was_wall)) = case.prepared {
        let mut level = board.clone();
        level
            .set(
                world.square(at.into()),
                if was_wall {
                    Terrain::Blocked
                } else {
                    Terrain::Open
                },
            )
            .unwrap();
        searcher.prepare(&level).unwrap();
    }
    let (start, within) = (Start::new(&world, from), case.limit.map(u32::from));
    start.route(&mut searcher, &board, goal);
    start.toward(&mut searcher, &board, goal, within);
    let column: Vec<_> = world.squares().filter(|at| at.x == goal.x).collect();
    start.any(&mut searcher, &board, &column);
    start.nearest(
        &mut searcher,
        &board,
        |at| at.x == goal.x || at.y == goal.y,
        within,
    );
    let map = match backward {
        true => searcher.distances_to_seeds(&board, &search.seeds, within),
        false => searcher.distances_from_seeds(&board, &search.seeds, within),
    };
    let [expected, with_walls] = ExpectedMap::new(&world, &search.seeds, backward, within);
    let map = map.unwrap();
    expected.check(&map, 1);
    with_walls.check(&map.including_walls(), 1);
});
