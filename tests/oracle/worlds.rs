//! Seeded random worlds for property tests.

use std::vec::Vec;

use leapers::{Edge, Square, Terrain, Wrap};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::oracle::{Kind, Rule, World, leaps};

/// The same cases in every run. `PROPTEST_RNG_SEED` and `PROPTEST_CASES` ask for others.
pub fn seeded(cases: u32) -> ProptestConfig {
    let asked = |name| std::env::var_os(name).is_some();
    let config = ProptestConfig::default();
    ProptestConfig {
        cases: if asked("PROPTEST_CASES") {
            config.cases
        } else {
            cases
        },
        rng_seed: if asked("PROPTEST_RNG_SEED") {
            config.rng_seed
        } else {
            RngSeed::Fixed(2024)
        },
        failure_persistence: None,
        ..config
    }
}

pub fn offset(reach: i32) -> impl Strategy<Value = (i32, i32)> + Clone {
    (-reach..=reach, -reach..=reach)
}

/// Plain leaps: lopsided, or with all their mirror images, and now and then longer than the board.
pub fn leapers() -> impl Strategy<Value = Vec<Rule>> {
    let lists = prop_oneof![
        2 => Just(leaps(&[(1, 2)])),
        1 => (offset(2), offset(2)).prop_map(|((a, b), (c, d))| {
            std::vec![(a, b), (-a, -b), (c, d), (-c, -d), (a + c, b + d), (-a - c, -b - d)]
        }),
        3 => prop::collection::vec(offset(4), 1..3).prop_map(|pairs| leaps(&pairs)),
        4 => prop::collection::vec(offset(4), 0..16),
        2 => prop::collection::vec(prop_oneof![offset(3), offset(16)], 1..10),
        1 => prop::collection::vec(prop_oneof![offset(2), offset(17), offset(300)], 1..10),
    ];
    lists.prop_map(|leaps| leaps.into_iter().map(Rule::leap).collect())
}

/// Pieces that mix leaps, legs and every kind of ride. All their moves cost 1.
pub fn pieces() -> impl Strategy<Value = Vec<Rule>> {
    let legs = prop_oneof![3 => Just(Vec::new()), 2 => prop::collection::vec(offset(2), 1..3), 1 => prop::collection::vec(offset(16), 1)];
    let hops = prop_oneof![4 => Just(Some(1)), 2 => (0..5u32).prop_map(Some), 1 => Just(None)];
    let rule =
        (prop_oneof![offset(1), offset(3)], legs, hops).prop_map(|(leap, legs, hops)| Rule {
            legs,
            hops,
            ..Rule::leap(leap)
        });
    let slide = offset(1).prop_map(|leap| Rule {
        hops: None,
        ..Rule::leap(leap)
    });
    let slider = prop::collection::vec(
        prop_oneof![3 => slide, 1 => offset(3).prop_map(Rule::leap)],
        1..10,
    );
    let kind =
        prop::sample::select(&[Kind::UntilBlocked, Kind::OverHurdle, Kind::BehindHurdle][..]);
    let fairy = (rule.clone(), kind.clone()).prop_map(|(rule, kind)| Rule { kind, ..rule });
    let mixed = prop::collection::vec(prop_oneof![2 => fairy, 1 => rule.clone()], 1..12);
    const LINES: &[&[(i32, i32)]] = &[&[(0, 1)], &[(0, 1), (1, 1)], &[(1, 2)]];
    let pure = (prop::sample::select(LINES), kind).prop_map(|(lines, kind)| {
        let mut leaps = leaps(lines);
        leaps.sort_unstable();
        leaps.dedup();
        leaps
            .into_iter()
            .map(|leap| Rule {
                kind,
                ..Rule::leap(leap)
            })
            .collect()
    });
    prop_oneof![3 => leapers(), 3 => prop::collection::vec(rule, 1..12), 3 => slider, 2 => mixed, 1 => pure]
}

/// A stream of numbers, each below the bound that it is asked for.
pub fn dice(mut seed: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        seed = seed
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % bound
    }
}

/// Boards that are open, or have few or many walls, or every terrain. All their squares cost 1.
pub fn worlds(
    sides: impl Strategy<Value = (i32, i32)>,
    rules: impl Strategy<Value = Vec<Rule>>,
) -> impl Strategy<Value = World> {
    use Terrain::{Blocked, Pass, Stop, Trap};
    const KINDS: &[&[Terrain]] = &[
        &[Blocked],
        &[Blocked],
        &[Blocked],
        &[Blocked, Stop, Pass],
        &[Stop],
        &[Pass],
        &[Blocked, Trap],
        &[Blocked, Stop, Pass, Trap],
    ];
    let wrap = prop_oneof![6 => Just(Wrap::None), 1 => Just(Wrap::X), 1 => Just(Wrap::Y), 1 => Just(Wrap::Both)];
    let kinds = prop::sample::select(KINDS);
    let density = prop::sample::select(&[0, 0, 1, 20, 40][..]);
    (sides, wrap, kinds, density, any::<u64>(), rules).prop_map(
        |((width, height), wrap, kinds, density, seed, mut rules)| {
            if wrap == Wrap::Both && width * height > 600 {
                // The oracle walks each ride from each square, and on a torus one ride can cover them all.
                rules
                    .iter_mut()
                    .for_each(|rule| rule.hops = rule.hops.or(Some(40)));
                if density < 20 || kinds == [Pass] {
                    rules.iter_mut().for_each(|rule| rule.kind = Kind::Ride);
                }
            }
            let mut draw = dice(seed);
            let terrain = (0..width * height)
                .map(|_| {
                    if draw(100) < density {
                        kinds[draw(kinds.len())]
                    } else {
                        Terrain::Open
                    }
                })
                .collect();
            World {
                wrap,
                terrain,
                rules,
                ..World::empty(width, height, &[])
            }
        },
    )
}

/// Gives costs to the squares, the moves or both: small, in patches, and now and then large enough for steps to outgrow 8
/// and 16 bits. No move takes more than 9000 steps, so no answer on up to 14,000 squares passes the limit of 2^27.
pub fn costed(worlds: impl Strategy<Value = World>) -> impl Strategy<Value = World> {
    // The greatest cost of a square, and of a move.
    const SMALL: &[(usize, usize)] = &[(2, 1), (3, 1), (9, 1), (1, 2), (1, 7), (3, 3), (5, 7)];
    const LARGE: &[(usize, usize)] = &[
        (60, 1),
        (300, 1),
        (9000, 1),
        (1, 60),
        (1, 9000),
        (30, 300),
        (300, 30),
    ];
    let greatest = prop_oneof![3 => prop::sample::select(SMALL), 1 => prop::sample::select(LARGE)];
    // The side of a patch of one cost, and the share of patches that have a cost, in percent.
    let patches = prop::sample::select(
        &[
            (1, 100),
            (1, 100),
            (1, 10),
            (3, 100),
            (7, 60),
            (i32::MAX, 100),
        ][..],
    );
    (
        worlds,
        greatest,
        patches,
        prop::bool::weighted(0.25),
        any::<u64>(),
    )
        .prop_map(|(mut world, (square, step), (side, share), alike, seed)| {
            let mut draw = dice(seed);
            for at in world.clone().squares() {
                let (index, corner) = (
                    world.index(at),
                    world.index(Square::new(at.x - at.x % side, at.y - at.y % side)),
                );
                let own = if draw(100) < share {
                    1 + draw(square) as u16
                } else {
                    1
                };
                world.costs[index] = if index == corner {
                    own
                } else {
                    world.costs[corner]
                };
            }
            let common = draw(step);
            world
                .rules
                .iter_mut()
                .for_each(|rule| rule.cost = 1 + if alike { common } else { draw(step) } as u16);
            world
        })
}

/// Gives edges to a world: only blocked edges, only extras, only links, or a mix; from a single one to one for most hops; one way
/// or both. Most lie along the piece's hops and legs, and they cross the seams whether or not the board wraps. Their
/// steps add up to less than 2^24.
pub fn edged(worlds: impl Strategy<Value = World>) -> impl Strategy<Value = World> {
    #[derive(Clone, Copy, Debug)]
    enum Sort {
        Blocked,
        Extra,
        NearLink,
        FarLink,
    }
    use Sort::{Blocked, Extra, FarLink, NearLink};
    // The sorts to draw from, and the most edges for each 100 pairs of squares: more would hardly leave a way.
    const MIXES: &[(&[Sort], usize)] = &[
        (&[Blocked], 15),
        (&[Blocked], 40),
        (&[Extra], 200),
        (&[Extra], 200),
        (&[NearLink], 10),
        (&[FarLink], 2),
        (&[FarLink], 2),
        (&[NearLink, FarLink], 10),
        (&[Blocked, FarLink], 10),
        (&[Blocked, Extra, Extra, Extra, Extra], 200),
        (&[Blocked, Extra, NearLink, FarLink], 10),
        (
            &[
                Blocked, Blocked, Extra, Extra, Extra, Extra, Extra, NearLink, FarLink,
            ],
            60,
        ),
    ];
    const MOST_EDGES: usize = 30_000;
    let mix = prop::sample::select(MIXES);
    // The share of that most, in percent. There are a few edges besides.
    let share = prop::sample::select(&[0, 0, 5, 30, 100][..]);
    let greatest = prop::sample::select(&[1, 1, 1, 2, 9, 9, 60, 300, 65_535][..]);
    (
        worlds,
        mix,
        share,
        greatest,
        prop::bool::weighted(0.4),
        any::<u64>(),
    )
        .prop_map(
            |(mut world, (sorts, most), share, greatest, both_ways, seed)| {
                let mut offsets = std::vec![(1, 0), (0, 1)];
                for &Rule { leap, ref legs, .. } in &world.rules {
                    offsets.push(leap);
                    offsets.extend(
                        legs.iter()
                            .flat_map(|&leg| [leg, (leap.0 - leg.0, leap.1 - leg.1)]),
                    );
                }
                offsets.sort_unstable();
                offsets.dedup();

                let (mut draw, area) = (dice(seed), world.terrain.len());
                let count =
                    (1 + draw(6) + area * offsets.len() * most * share / 10_000).min(MOST_EDGES);
                let greatest = greatest.min((1 << 23) / count);
                for _ in 0..count.div_ceil(1 + usize::from(both_ways)) {
                    let (from, sort) = (world.square(draw(area)), sorts[draw(sorts.len())]);
                    let (dx, dy) = offsets[draw(offsets.len())];
                    let near = Square::new(
                        (from.x + dx).rem_euclid(world.width),
                        (from.y + dy).rem_euclid(world.height),
                    );
                    let (far, steps) = (world.square(draw(area)), 1 + draw(greatest) as u16);
                    let (to, edge) = match sort {
                        Blocked => (if draw(30) == 0 { far } else { near }, Edge::Blocked),
                        Extra => (if draw(30) == 0 { far } else { near }, Edge::Extra(steps)),
                        NearLink => (near, Edge::Link(steps)),
                        FarLink => (far, Edge::Link(steps)),
                    };
                    if from != to {
                        world.edges.insert((from, to), edge);
                        world.edges.extend(both_ways.then_some(((to, from), edge)));
                    }
                }
                world
            },
        )
}
