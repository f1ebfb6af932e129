//! Seeds on walls and traps: a route may start or end on one, but never passes through it.

use leapers::pieces::{Rook, Wazir};
use leapers::{Board, DistanceMap, Move, Moves, Result, Searcher, Square, Terrain, Wrap};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::compare;
use crate::laws::small;
use crate::oracle::{Kind, World};
use crate::questions::priced;
use crate::routes::{board, pairs};
use crate::worlds::{edged, seeded};

fn flow(map: &DistanceMap) -> Result<[Option<i32>; 5]> {
    let mut field = [None; 5];
    map.write_flow_field(&mut field, |offset| Some(offset?.0))?;
    Ok(field)
}

#[test]
fn no_route_passes_through_a_target_in_a_wall() -> Result<()> {
    let (level, mut wazir) = (board("..#.."), Searcher::new(Wazir)?);
    let seeds = [((4, 0), 0), ((2, 0), 100)];
    let map = wazir.distances_to_seeds(&level, seeds, None)?;
    assert_eq!(map.to_string(), "102 101 100   1   0");
    assert_eq!(flow(&map)?, [Some(1), Some(1), None, Some(1), None]);

    let map = map.including_walls();
    assert_eq!(map.to_string(), "102 101   2   1   0");
    assert_eq!(pairs(map.path((0, 0)).unwrap()), [(0, 0), (1, 0), (2, 0)]);
    assert_eq!(map.route((0, 0)).unwrap().end(), Square::new(2, 0));
    assert_eq!(map.route((2, 0)).unwrap().end(), Square::new(4, 0));

    let near = wazir.distances_to_seeds(&level, seeds, Some(10))?;
    assert_eq!(near.to_string(), "-1 -1 -1  1  0");
    Ok(())
}

#[test]
fn no_route_passes_through_a_source_on_a_trap() -> Result<()> {
    let seeds = [((0, 0), 0), ((2, 0), 100)];
    let map = Searcher::new(Wazir)?.distances_from_seeds(&board("..^.."), seeds, None)?;
    assert_eq!(map.to_string(), "  0   1   2 101 102");
    assert_eq!(pairs(map.path((2, 0)).unwrap()), [(0, 0), (1, 0), (2, 0)]);
    assert_eq!(pairs(map.path((4, 0)).unwrap()), [(2, 0), (3, 0), (4, 0)]);
    assert_eq!(map.route((4, 0)).unwrap().steps(), 2);
    assert_eq!(flow(&map)?, [None, Some(-1), Some(-1), Some(-1), Some(-1)]);
    Ok(())
}

#[test]
fn the_head_start_of_a_target_in_a_wall_must_fit_the_limit_on_steps() -> Result<()> {
    let seeds = [((0, 0), 0), ((2, 0), 1 << 30)];
    let outcome = Searcher::new(Wazir)?.distances_to_seeds(&board("..#"), seeds, None);
    assert!(
        matches!(outcome, Err(leapers::Error::Limit { .. })),
        "{outcome:?}"
    );
    Ok(())
}

#[test]
fn a_slide_comes_to_rest_on_a_blocked_target_beyond_the_limit() -> Result<()> {
    let skater: Moves = Moves::leaper(1, 0)
        .into_iter()
        .map(Move::ride_until_blocked)
        .collect();
    let seeds = [((1, 0), 0), ((2, 0), 100)];
    let map = Searcher::new(skater)?.distances_to_seeds(&board("..#"), seeds, Some(10))?;
    assert_eq!(map.to_string(), "-1  0 -1");
    Ok(())
}

/// Following each ride from each wall would take some 10¹¹ hops here.
#[test]
fn the_walls_of_a_riders_map_take_about_a_map() -> Result<()> {
    let terrain = |at: Square| {
        if at.x < 400 {
            Terrain::Open
        } else {
            Terrain::Pass
        }
    };
    let map = Board::from_fn(800, 800, terrain)?
        .distances_to(Rook, (0, 0))?
        .including_walls();
    assert_eq!([map.get((799, 0)), map.get((799, 799))], [Some(1), Some(2)]);

    let torus = Board::from_fn(800, 801, terrain)?.with_wrap(Wrap::Both);
    let spiral = Moves::from_iter([Move::leap(1, 1).ride()]);
    let map = torus.distances_to(spiral, (0, 0))?.including_walls();
    assert_eq!(map.layer_sizes(), [1, 800 * 801 - 1]);
    Ok(())
}

/// Worlds with seeds, most of which lie on walls and traps.
fn seeded_worlds() -> impl Strategy<Value = (World, Vec<(Square, u32)>)> {
    let terrain = prop::sample::select(
        &[
            Terrain::Open,
            Terrain::Blocked,
            Terrain::Pass,
            Terrain::Trap,
        ][..],
    );
    let seeds = vec(
        (any::<usize>(), terrain, prop_oneof![0..5u32, 0..60u32]),
        2..7,
    );
    (prop_oneof![priced(small()), edged(priced(small()))], seeds).prop_map(|(mut world, seeds)| {
        let plant = |(index, terrain, head_start)| {
            let at = world.square(index);
            let index = world.index(at);
            world.terrain[index] = terrain;
            (at, head_start)
        };
        let seeds = seeds.into_iter().map(plant).collect();
        (world, seeds)
    })
}

proptest! {
    #![proptest_config(seeded(800))]

    #[test]
    fn every_reader_agrees_with_the_oracle((world, seeds) in seeded_worlds(), backward: bool, within in 0..12u32) {
        compare::maps(&world, &seeds, backward, &[None, Some(within)])?;
    }

    #[test]
    fn a_map_holds_the_least_of_its_single_seeds(
        (mut world, seeds) in seeded_worlds(),
        backward: bool,
        within in prop::option::of(0..12u32),
    ) {
        world.rules.retain(|rule| !backward || rule.kind != Kind::UntilBlocked);
        let (board, mut searcher) = (world.board(), Searcher::new(world.piece())?);
        let mut map = |seeds: &[(Square, u32)]| {
            if backward {
                searcher.distances_to_seeds(&board, seeds, within)
            } else {
                searcher.distances_from_seeds(&board, seeds, within)
            }
        };
        let mut all = map(&seeds)?;
        let mut singles = seeds.chunks(1).map(map).collect::<Result<Vec<_>>>()?;
        for _ in 0..2 {
            for at in world.squares() {
                prop_assert_eq!(all.get(at), singles.iter().filter_map(|single| single.get(at)).min(), "{}", at);
            }
            all = all.including_walls();
            singles = singles.into_iter().map(DistanceMap::including_walls).collect();
        }
    }
}
