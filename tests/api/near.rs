//! Questions about squares that are close together on a larger board, where a search covers only a window of it.

use leapers::{Square, Terrain, Wrap};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::compare;
use crate::oracle::{Kind, Rule, World, leaps};
use crate::worlds::{costed, dice, offset, pieces, seeded};

/// The walkers of games, and short riders.
fn walkers() -> impl Strategy<Value = Vec<Rule>> {
    let each = |pairs: &[(i32, i32)], rule: &dyn Fn((i32, i32)) -> Rule| {
        let mut leaps = leaps(pairs);
        leaps.sort_unstable();
        leaps.dedup();
        leaps.into_iter().map(rule).collect::<Vec<_>>()
    };
    let octile = |(dx, dy)| match (dx, dy) {
        (0, _) | (_, 0) => Rule {
            cost: 5,
            ..Rule::leap((dx, dy))
        },
        _ => Rule {
            cost: 7,
            legs: vec![(dx, 0), (0, dy)],
            ..Rule::leap((dx, dy))
        },
    };
    let (straight, around) = ([(0, 1)], [(0, 1), (1, 1)]);
    prop::sample::select(vec![
        each(&straight, &Rule::leap),
        each(&around, &Rule::leap),
        each(&around, &octile),
        each(&[(1, 2)], &Rule::leap),
        each(&[(1, 2)], &|(dx, dy)| Rule {
            legs: vec![(dx / 2, dy / 2)],
            ..Rule::leap((dx, dy))
        }),
        each(&straight, &|leap| Rule {
            hops: Some(4),
            ..Rule::leap(leap)
        }),
        each(&around, &|leap| Rule {
            hops: Some(2),
            ..Rule::leap(leap)
        }),
        each(&straight, &|leap| Rule {
            kind: Kind::UntilBlocked,
            ..Rule::leap(leap)
        }),
    ])
}

/// A world with 20% obstacles and a few long walls, which force detours.
fn fields() -> impl Strategy<Value = World> {
    use Terrain::{Blocked, Pass, Stop, Trap};
    const KINDS: &[&[Terrain]] = &[
        &[Blocked],
        &[Blocked],
        &[Blocked, Trap],
        &[Blocked, Blocked, Stop, Pass, Trap],
    ];
    let wrap = prop::sample::select(
        &[
            Wrap::None,
            Wrap::None,
            Wrap::None,
            Wrap::Both,
            Wrap::Both,
            Wrap::X,
            Wrap::Y,
        ][..],
    );
    let sides = prop_oneof![3 => (60..90, 60..90), 1 => (60..=150, 60..=150)];
    let field = (
        sides,
        wrap,
        prop::sample::select(KINDS),
        prop_oneof![3 => walkers(), 1 => pieces()],
        any::<u64>(),
    );
    let field = field.prop_map(|((width, height), wrap, kinds, rules, seed)| {
        let (mut world, mut draw) = (
            World {
                wrap,
                rules,
                ..World::empty(width, height, &[])
            },
            dice(seed),
        );
        for terrain in &mut world.terrain {
            *terrain = if draw(5) == 0 {
                kinds[draw(kinds.len())]
            } else {
                Terrain::Open
            };
        }
        let area = world.terrain.len();
        for _ in 0..draw(3) * 10 {
            let (first, stride) = (draw(area), [1, width as usize][draw(2)]);
            (0..draw(30))
                .for_each(|along| world.terrain[(first + along * stride) % area] = Blocked);
        }
        world
    });
    prop_oneof![field.clone(), costed(field)]
}

/// A field, and at least two squares of it that are close together. Half are about a corner, or across the seams.
fn clusters() -> impl Strategy<Value = (World, Vec<Square>)> {
    let offsets = prop_oneof![
        vec(offset(3), 2..9),
        vec(offset(8), 2..9),
        vec(offset(20), 2..9)
    ];
    (fields(), prop_oneof![Just(0), any::<usize>()], offsets).prop_map(
        |(world, middle, offsets)| {
            let along =
                |at: i32, side: i32, axis| match world.wrap == axis || world.wrap == Wrap::Both {
                    true => at.rem_euclid(side),
                    false => at.abs().min(side - 1),
                };
            let middle = world.square(middle);
            let place = |(dx, dy)| {
                Square::new(
                    along(middle.x + dx, world.width, Wrap::X),
                    along(middle.y + dy, world.height, Wrap::Y),
                )
            };
            let squares = offsets.into_iter().map(place).collect();
            (world, squares)
        },
    )
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn routes_to_a_near_target((world, squares) in clusters()) {
        compare::routes(&world, &squares[1..], squares[0])?;
    }

    #[test]
    fn the_nearest_of_near_goals((world, squares) in clusters(), sources in 1..3usize) {
        compare::nearest(&world, &squares[..sources], &squares[sources..])?;
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn ranges_around_seeds(
        (world, squares) in clusters(),
        head_starts in prop_oneof![Just(vec![0]), vec(0..12u32, 1..4)],
        backward: bool,
        ranges in [0..4u32, 4..12, 12..60, 60..2000],
    ) {
        let seeds: Vec<_> = squares.into_iter().zip(head_starts).collect();
        compare::maps(&world, &seeds, backward, &[&ranges.map(Some)[..], &[None]].concat())?;
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn tables_and_territories_of_near_squares((world, squares) in clusters()) {
        let few = &squares[..squares.len().min(3)];
        compare::table(&world, few, &squares[1..])?;
        compare::territories(&world, few)?;
    }
}
