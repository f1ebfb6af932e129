//! Maps, ranges, paths, counts, territories, tables and diameters, with costs and without.

use leapers::pieces::{King, Knight, Rook, Wazir};
use leapers::{Board, Error, Searcher, Square, Terrain, Wrap};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::compare;
use crate::laws::{small, squares};
use crate::oracle::{Rule, World, leaps};
use crate::worlds::{costed, offset, pieces, seeded, worlds};

/// The worlds, half of them with costs.
pub fn priced(worlds: impl Strategy<Value = World> + 'static) -> impl Strategy<Value = World> {
    let worlds = worlds.boxed();
    prop_oneof![worlds.clone(), costed(worlds)]
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_map_holds_the_least_over_its_seeds(
        world in priced(prop_oneof![5 => small(), 1 => worlds((1..60, 1..60), pieces())]),
        seeds in vec((any::<usize>(), prop_oneof![2 => Just(0), 2 => 0..6u32, 1 => 0..300u32]), 0..6),
        backward: bool,
        ranges in [0..7u32, 0..100],
    ) {
        let seeds: Vec<_> = seeds.into_iter().map(|(index, head_start)| (world.square(index), head_start)).collect();
        compare::maps(&world, &seeds, backward, &[None, Some(ranges[0]), Some(ranges[1])])?;
    }

    #[test]
    fn a_range_is_the_near_part_of_the_map(world in priced(worlds((1..40, 1..40), pieces())), a: usize, steps in 0..9u32) {
        compare::maps(&world, &[(world.square(a), 0)], false, &[Some(steps)])?;
    }

    #[test]
    fn a_map_to_flee_by_has_a_seed_on_every_square(world in priced(small()), a: usize, backward: bool, within in 0..40u32) {
        let near = world.from(&[world.square(a)]);
        let most = near.iter().flatten().fold(0, |most, &steps| steps.max(most));
        let seed = |(at, steps): (Square, &Option<u32>)| Some((at, (most - (*steps)?) * 6 / 5));
        let seeds: Vec<_> = world.squares().zip(&near).filter_map(seed).collect();
        compare::maps(&world, &seeds, backward, &[None, Some(within)])?;
    }

    #[test]
    fn paths_come_in_order_and_are_counted(world in priced(small()), from in vec(any::<usize>(), 3), to: usize) {
        compare::routes(&world, &squares(&world, &from), world.square(to))?;
    }

    #[test]
    fn the_nearest_pair_gives_the_steps_between_lists(
        world in priced(small()),
        from in vec(any::<usize>(), 0..5),
        to in vec(any::<usize>(), 0..10),
    ) {
        compare::nearest(&world, &squares(&world, &from), &squares(&world, &to))?;
    }

    #[test]
    fn a_square_belongs_to_the_first_nearest_source(world in priced(small()), from in vec(any::<usize>(), 0..12)) {
        compare::territories(&world, &squares(&world, &from))?;
    }

    #[test]
    fn a_table_holds_the_steps_of_each_pair(
        world in priced(prop_oneof![24 => small(), 1 => worlds((60..80, 60..80), pieces())]),
        from in vec(any::<usize>(), 0..5),
        to in vec(any::<usize>(), 0..5),
    ) {
        let (from, to) = (squares(&world, &from), squares(&world, &to));
        compare::table(&world, &from, &[&to[..], &from[..from.len().min(1)]].concat())?;
    }

    #[test]
    fn the_diameter_is_the_longest_of_all(
        mut world in priced(worlds((1..11, 1..11), pieces())),
        extra in vec(offset(2), 0..2),
        mirror: bool,
        mirror_costs: bool,
        square: bool,
    ) {
        // Random pieces and walls are seldom connected or symmetric.
        world.rules.extend(leaps(&extra).into_iter().map(Rule::leap));
        if square {
            let side = world.width.min(world.height);
            (world.width, world.height) = (side, side);
            world.terrain.truncate((side * side) as usize);
            world.costs.truncate((side * side) as usize);
        }
        for at in world.clone().squares() {
            let (index, image) = (world.index(at), world.index(Square::new(world.width - 1 - at.x, at.y)));
            if mirror {
                world.terrain[image] = world.terrain[index];
            }
            if mirror_costs {
                world.costs[image] = world.costs[index];
            }
        }
        compare::diameter(&world)?;
    }
}

#[test]
fn the_knights_diameters_are_the_published_ones() {
    // OEIS A232007.
    let mut knight = Searcher::new(Knight).unwrap();
    let found = [1, 3, 4, 5, 6, 7, 8, 9, 10, 400]
        .map(|side| knight.diameter(&Board::new(side, side).unwrap()).unwrap());
    assert_eq!(
        found,
        [
            Some(0),
            None,
            Some(5),
            Some(4),
            Some(4),
            Some(5),
            Some(6),
            Some(6),
            Some(7),
            Some(267)
        ]
    );
    assert_eq!(knight.diameter(&"##\n#~".parse().unwrap()), Ok(None));
}

#[test]
fn a_diameter_that_needs_too_much_is_refused() {
    let refused = |board| matches!(Searcher::new(King).unwrap().diameter(&board), Err(Error::Limit { what, .. }) if what.contains("diameter"));
    assert!(refused(Board::new(10_000, 10_000).unwrap()));
    let mut torus = Board::new(400, 400).unwrap().with_wrap(Wrap::Both);
    assert_eq!(Searcher::new(King).unwrap().diameter(&torus), Ok(Some(200)));
    torus.set((3, 17), Terrain::Blocked).unwrap();
    assert!(refused(torus));
}

#[test]
fn counts_overflow_only_when_the_answer_does() {
    // A wazir's paths across a rectangle are a binomial: 131 choose 65 is the last of these below 2¹²⁸.
    let (board, mut wazir) = (Board::new(200, 200).unwrap(), Searcher::new(Wazir).unwrap());
    assert_eq!(
        wazir.count_shortest_paths(&board, (0, 0), (65, 66)),
        Ok(188_694_833_082_770_476_622_296_176_145_946_360_850)
    );
    assert!(matches!(
        wazir.count_shortest_paths(&board, (0, 0), (66, 66)),
        Err(Error::Overflow { bits: 128, .. })
    ));
    assert_eq!(
        wazir.count_shortest_paths(&board, (0, 0), (199, 1)),
        Ok(200)
    );
}

#[test]
fn the_first_of_very_many_paths_come_at_once() {
    let (board, mut knight) = (
        Board::new(400, 400).unwrap(),
        Searcher::new(Knight).unwrap(),
    );
    let paths: Vec<_> = knight
        .shortest_paths(&board, (0, 0), (399, 399))
        .unwrap()
        .take(3)
        .collect();
    assert!(paths.is_sorted_by(|a, b| a < b) && paths.iter().all(|path| path.len() == 267));
    assert_eq!(
        knight
            .shortest_path(&board, (0, 0), (399, 399))
            .unwrap()
            .as_ref(),
        paths.first()
    );
    // OEIS A120399.
    assert_eq!(
        knight
            .shortest_paths(&Board::new(8, 8).unwrap(), (0, 0), (7, 7))
            .unwrap()
            .count(),
        108
    );
    #[cfg(feature = "num-bigint")]
    {
        let count = knight
            .count_shortest_paths_big(&board, (0, 0), (399, 399))
            .unwrap()
            .to_string();
        assert_eq!(format!("{:.1e}", count.parse::<f64>().unwrap()), "5.8e78");
    }
}

#[test]
fn rooks_along_a_whole_row_each_own_their_column() {
    let lands = Searcher::new(Rook)
        .unwrap()
        .territories(&Board::new(300, 300).unwrap(), (0..300).map(|x| (x, 0)))
        .unwrap();
    assert!((0..300).all(|x| lands.owner((x, 299 - x)) == Some(x as usize)));
}

#[test]
fn the_kings_diameter_on_a_torus_with_one_wall_is_half_its_side() {
    let mut torus = Board::new(60, 61).unwrap().with_wrap(Wrap::Both);
    torus.set((3, 17), Terrain::Blocked).unwrap();
    assert_eq!(Searcher::new(King).unwrap().diameter(&torus), Ok(Some(30)));
}

#[test]
fn a_ride_with_a_vast_limit_divides_a_small_torus() {
    let mut world = World {
        wrap: Wrap::Both,
        ..World::empty(8, 8, &leaps(&[(0, 1)]))
    };
    world
        .rules
        .iter_mut()
        .for_each(|rule| rule.hops = Some(100_000_000));
    compare::territories(&world, &[Square::new(6, 1), Square::new(2, 5)]).unwrap();
}
