//! Seeded random worlds for property tests.

use std::vec::Vec;

use leapers::{Terrain, Wrap};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::oracle::{Rule, World, leaps};

/// The same cases in every run. `PROPTEST_RNG_SEED` and `PROPTEST_CASES` ask for others.
pub fn seeded(cases: u32) -> ProptestConfig {
    let asked = |name| std::env::var_os(name).is_some();
    let config = ProptestConfig::default();
    ProptestConfig {
        cases: if asked("PROPTEST_CASES") { config.cases } else { cases },
        rng_seed: if asked("PROPTEST_RNG_SEED") { config.rng_seed } else { RngSeed::Fixed(2024) },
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
        3 => prop::collection::vec(offset(4), 1..3).prop_map(|pairs| leaps(&pairs)),
        4 => prop::collection::vec(offset(4), 0..16),
        2 => prop::collection::vec(prop_oneof![offset(3), offset(16)], 1..10),
        1 => prop::collection::vec(prop_oneof![offset(2), offset(17), offset(300)], 1..10),
    ];
    lists.prop_map(|leaps| leaps.into_iter().map(Rule::leap).collect())
}

/// Pieces that mix leaps, legs and rides.
pub fn pieces() -> impl Strategy<Value = Vec<Rule>> {
    let legs = prop_oneof![3 => Just(Vec::new()), 2 => prop::collection::vec(offset(2), 1..3), 1 => prop::collection::vec(offset(16), 1)];
    let hops = prop_oneof![4 => Just(Some(1)), 2 => (0..5u32).prop_map(Some), 1 => Just(None)];
    let rule = (prop_oneof![offset(1), offset(3)], legs, hops).prop_map(|(leap, legs, hops)| Rule { leap, legs, hops });
    let slide = offset(1).prop_map(|leap| Rule { leap, legs: Vec::new(), hops: None });
    let slider = prop::collection::vec(prop_oneof![3 => slide, 1 => offset(3).prop_map(Rule::leap)], 1..10);
    prop_oneof![leapers(), prop::collection::vec(rule, 1..12), slider]
}

/// Boards that are open, or have few or many walls, or all four terrains.
pub fn worlds(
    sides: impl Strategy<Value = (i32, i32)>,
    rules: impl Strategy<Value = Vec<Rule>>,
) -> impl Strategy<Value = World> {
    use Terrain::{Blocked, Pass, Stop};
    const KINDS: &[&[Terrain]] = &[&[Blocked], &[Blocked], &[Blocked, Stop, Pass], &[Stop], &[Pass]];
    let wrap = prop_oneof![6 => Just(Wrap::None), 1 => Just(Wrap::X), 1 => Just(Wrap::Y), 1 => Just(Wrap::Both)];
    let kinds = prop::sample::select(KINDS);
    let density = prop::sample::select(&[0, 0, 1, 20, 40][..]);
    (sides, wrap, kinds, density, any::<u64>(), rules).prop_map(
        |((width, height), wrap, kinds, density, mut seed, mut rules)| {
            if wrap == Wrap::Both && width * height > 600 {
                // The oracle walks each ride from each square, and on a torus one ride can cover them all.
                rules.iter_mut().for_each(|rule| rule.hops = rule.hops.or(Some(40)));
            }
            let mut draw = |bound: usize| {
                seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
                (seed >> 33) as usize % bound
            };
            let terrain = (0..width * height)
                .map(|_| if draw(100) < density { kinds[draw(kinds.len())] } else { Terrain::Open })
                .collect();
            World { width, height, wrap, terrain, rules }
        },
    )
}
