//! The limits of what each engine admits, of its cells, and of its budget.

use std::prelude::rust_2024::*;
use std::vec;

use super::{
    Engine, Engines, Question, Search, ask, assert_ran, chosen, compare, from, serpentine, whole,
};
use crate::engine::FloodBudget;
use crate::engine::blocks::{Kernel, Plan};
use crate::engine::empty::raster;
use crate::map::Distances;
use crate::oracle::{Rule, World, leaps};
use crate::pieces::*;
use crate::worlds::dice;
use crate::{Board, MoveSet, Moves, Square, Terrain, Wrap};

/// Whether an engine gives a whole map up. With `steps`, only passing that many steps makes it give
/// up.
fn gives_up(engine: Engine, board: &Board, piece: &Moves, steps: Option<u32>) -> bool {
    let mut engines = Engines::new();
    engines.budget = steps.map(|steps| FloodBudget {
        waste: u64::MAX,
        steps,
    });
    ask(board, piece)
        .with_job(|job| engines.attempt(engine, job))
        .unwrap()
        .unwrap()
        .gave_up_at
        .is_some()
}

#[test]
fn a_word_holds_a_tile_and_its_steps() {
    for (width, height) in [
        (8, 8),
        (9, 8),
        (8, 9),
        (1, 16),
        (16, 1),
        (16, 16),
        (17, 16),
        (16, 17),
        (64, 1),
    ] {
        for wrap in [Wrap::None, Wrap::X, Wrap::Y, Wrap::Both] {
            let world = World {
                wrap,
                ..World::empty(width, height, &[(1, 0), (0, 1)])
            };
            assert_eq!(
                whole(&world, (0, 0)).contains("TileBfs best"),
                width.max(height) <= 16,
                "{width} × {height}"
            );
        }
    }
    // Each of these routes visits every square: it goes along a row, and then leaps to the start of
    // the next.
    for (width, height) in [(7, 2), (5, 3), (4, 4), (8, 8), (16, 1), (15, 16), (16, 16)] {
        let world = World::empty(width, height, &[(1, 0), (1 - width, 1)]);
        assert_eq!(
            world.from(&[Square::new(0, 0)]).pop(),
            Some(Some((width * height - 1) as u32))
        );
        assert_ran(&whole(&world, (0, 0)), "TileBfs");
    }
}

#[test]
fn the_formula_holds_from_every_square_of_small_boards() {
    let sides = (1..10).flat_map(|width| (1..10).map(move |height| (width, height)));
    for (width, height) in sides.chain([(16, 16), (17, 5), (5, 17), (18, 19)]) {
        let world = World::empty(width, height, &leaps(&[(1, 2)]));
        for at in world.squares() {
            assert_eq!(
                whole(&world, at.into()).contains("Formula best"),
                width.min(height) >= 5
            );
        }
    }
    assert_ran(
        &whole(&World::empty(257, 255, &leaps(&[(1, 2)])), (255, 1)),
        "Formula",
    );
}

#[test]
fn the_formula_declines_before_the_steps_outgrow_16_bits() {
    for (width, engine, most) in [
        (131_005, Some(Engine::Formula), 65_503),
        (131_080, Some(Engine::Flood), 65_541),
    ] {
        let (found, grid) = chosen(&Board::new(width, 48).unwrap(), Knight);
        assert_eq!((found, grid.max_steps()), (engine, Some(most)));
    }
}

#[test]
fn raster_scans_widen_at_the_last_count_that_fits_a_byte() {
    // The top speed promises half these steps, so bytes are tried first.
    for height in 253..259 {
        assert_ran(
            &whole(
                &World::empty(16, height, &[(0, 1), (16, 2), (-16, 2), (1, 0)]),
                (0, 0),
            ),
            "Raster",
        );
    }
    assert_ran(
        &whole(&World::empty(256, 259, &leaps(&[(0, 1), (1, 1)])), (0, 0)),
        "Raster",
    );
}

#[test]
fn raster_scans_decline_when_the_steps_outgrow_16_bits() {
    for most in 65_532..65_537 {
        let (engine, grid) = chosen(&Board::new(48, most - 46).unwrap(), Wazir);
        assert_eq!(
            (engine == Some(Engine::Raster), grid.max_steps()),
            (most < 65_534, Some(most as u32))
        );
    }
}

#[test]
fn raster_scans_give_up_on_a_piece_that_turns_too_often() {
    let world = World::empty(128, 16, &[(1, 8), (0, -8), (0, 1)]);
    assert_eq!(
        ask(&world.board(), &world.piece()).with_job(|job| Ok(raster::admits(job))),
        Ok(true)
    );
    assert!(!whole(&world, (0, 0)).contains("Raster best"));
}

#[test]
fn the_flood_hands_a_thin_frontier_to_the_scalar_search_which_widens() {
    for (world, most) in [
        (serpentine(363, 363, 0), 66_246),
        (serpentine(100, 140, 60), 4_099),
    ] {
        assert_eq!(
            world.from(&[Square::new(0, 0)]).into_iter().max(),
            Some(Some(most))
        );
        assert_ran(&whole(&world, (0, 0)), "Flood");
        assert!(gives_up(
            Engine::Flood,
            &world.board(),
            &world.piece(),
            None
        ));
    }
    // A search that takes over from the flood must know which squares it has expanded.
    let row: Board = std::format!("{}.~.", "x".repeat(197)).parse().unwrap();
    assert!(gives_up(Engine::Flood, &row, &Rook.moves(), None));
    let map = row.distances_from(Rook, (0, 0)).unwrap();
    assert_eq!(map.get((199, 0)), Some(197));
}

#[test]
fn counts_around_the_last_that_fits_16_bits_are_exact() {
    for last in 65_531..65_538 {
        // One column goes to the dense search. With a wall and a frontier 63 squares wide, the
        // flood continues until it must stop.
        let mut wide = Board::new(63, last + 1).unwrap();
        wide.set((5, 5), Terrain::Blocked).unwrap();
        for (board, piece, engine) in [
            (Board::new(1, last + 1).unwrap(), Wazir.moves(), None),
            (wide, King.moves(), Some(Engine::Flood)),
        ] {
            let (found, grid) = chosen(&board, &piece);
            assert_eq!((found, grid.max_steps()), (engine, Some(last as u32)));
            assert!((last - 9..=last).all(|y| grid.get(Square::new(0, y)) == Some(y as u32)));
            assert_eq!(
                board.min_steps(&piece, (0, 0), (0, last)),
                Ok(Some(last as u32))
            );
        }
    }
}

#[test]
fn bfs_outlives_layers_that_overflow_its_list() {
    let mut world = World::empty(90, 80, &leaps(&[(0, 1), (1, 1), (1, 2)]));
    world.rules.iter_mut().for_each(|rule| rule.hops = None);
    world.wrap = Wrap::X;
    let layers = world
        .board()
        .distances_from(world.piece(), (3, 3))
        .unwrap()
        .layer_sizes();
    assert!(
        layers[2] > 90 * 80 / 2,
        "no list holds a layer of {layers:?}"
    );
    assert_ran(&whole(&world, (3, 3)), "Dense");
}

#[test]
fn bfs_of_plain_leaps_outlives_layers_and_seeds_that_overflow_its_list() {
    let mut world = World::empty(120, 110, &leaps(&[(0, 1), (17, 20), (5, 31)]));
    let mut roll = dice(7);
    for terrain in &mut world.terrain {
        if roll(10) == 0 {
            *terrain = Terrain::Blocked;
        }
    }
    let board = world.board();
    let many: Vec<Square> = board.squares().step_by(7).collect();
    for seeds in [&[Square::new(60, 50)][..], &many] {
        let map = board
            .distances_from_any(world.piece(), seeds.iter().copied())
            .unwrap();
        let widest = map.layer_sizes().into_iter().max().unwrap();
        assert!(widest > 120 * 110 / 8, "a list holds a layer of {widest}");
        assert_eq!(map.values().collect::<Vec<_>>(), world.from(seeds));
    }
    // No vector engine takes such long leaps.
    assert_eq!(chosen(&board, world.piece()).0, None);
}

#[test]
fn the_flood_has_exact_kernels_for_the_knight_with_and_without_the_elephant() {
    for offsets in [&[(1, 2)][..], &[(1, 2), (2, 2)]] {
        for wrap in [Wrap::None, Wrap::Both] {
            let mut world = World::empty(70, 53, &leaps(offsets));
            world.wrap = wrap;
            let mut roll = dice(3);
            for terrain in &mut world.terrain {
                if roll(4) == 0 {
                    *terrain = Terrain::Blocked;
                }
            }
            assert_ran(&whole(&world, (31, 16)), "Flood");
        }
    }
}

#[test]
fn blocks_widen_their_cells_around_the_last_steps_that_fit_16_bits() {
    // The far corner is 100 moves away, of 600 steps each.
    let mut world = World::empty(61, 41, &leaps(&[(0, 1)]));
    world.costs.fill(600);
    for (most, limit) in
        (65_532..65_538).flat_map(|most| [(most, u32::MAX), (most, most), (most, most - 1)])
    {
        let search = Search {
            seeds: std::vec![(Square::new(0, 0), most - 60_000)],
            limit,
            ..from((0, 0))
        };
        assert_ran(&compare(&world, &search), "Blocks");
    }
    let is_wide = |cost| {
        chosen(&Board::new(61, 41).unwrap(), Wazir.moves().costing(cost))
            .1
            .is_wide()
    };
    assert_eq!([600, 700].map(is_wide), [false, true]);
}

#[test]
fn blocks_finish_a_corridor_and_leave_steps_beyond_30_bits_to_dijkstra() {
    let mut corridor = serpentine(200, 200, 0);
    corridor.costs[5] = 2;
    assert_ran(&whole(&corridor, (0, 0)), "Blocks");

    let costly = Board::new(200, 200)
        .unwrap()
        .with_costs(|_| 30_000)
        .unwrap();
    let (engine, grid) = chosen(&costly, Wazir.moves().costing(100));
    assert_eq!(
        (engine, grid.get(Square::new(199, 199))),
        (None, Some(1_194_000_000))
    );
}

#[test]
fn each_piece_gets_the_smallest_kernel_of_the_blocks_that_holds_it() {
    let hex = Moves::from_offsets([(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)]);
    let board = Board::new(40, 40).unwrap();
    for (piece, expected) in [
        (Wazir.moves(), Some(Kernel::Wazir)),
        (Moves::octile(5, 7), Some(Kernel::King)),
        (hex, Some(Kernel::King)),
        (XiangqiHorse.moves(), Some(Kernel::Reach2)),
        (Moves::from_betza("R2").unwrap(), Some(Kernel::Reach2)),
        (Zebra.moves(), Some(Kernel::Reach3)),
        (Moves::leaper(1, 4), None),
        (Rook.moves(), None),
    ] {
        let kernel =
            ask(&board, &piece).with_job(|job| Ok(Plan::new(job, 1).map(|plan| plan.kernel)));
        assert_eq!(kernel, Ok(expected), "{piece:?}");
    }
}

#[test]
fn the_flood_of_a_torus_ends_where_some_squares_are_never_reached() {
    for piece in [XiangqiHorse.moves(), Ferz.moves(), King.moves()] {
        let mut draw = dice(7);
        let terrain = |_| {
            if draw(4) == 0 {
                Terrain::Blocked
            } else {
                Terrain::Open
            }
        };
        let mut board = Board::from_fn(40, 40, terrain)
            .unwrap()
            .with_wrap(Wrap::Both);
        (0..9).for_each(|index| board.set((index % 3, index / 3), Terrain::Open).unwrap());
        assert!(
            !gives_up(Engine::Flood, &board, &piece, Some(500)),
            "{piece:?}"
        );
    }
}

#[test]
fn a_ride_that_does_not_fit_leaves_a_leaper_with_a_heuristic() {
    let mut world = World::empty(12, 19, &leaps(&[(1, 1)]));
    world.rules.push(Rule {
        hops: None,
        ..Rule::leap((100, 0))
    });
    let seeds = vec![(Square::new(9, 12), 3345)];
    let goals = vec![Square::new(5, 8)];
    let search = Search {
        seeds,
        backward: true,
        limit: u32::MAX,
        goals,
        hand_over: 7,
    };
    assert_ran(&compare(&world, &search), "Blocks");
}

#[test]
fn the_dense_search_stops_soon_after_its_goal() {
    let plain = Board::new(2000, 1).unwrap();
    let costed = plain.clone().with_costs(|_| 3).unwrap();
    for (board, steps) in [(plain, 100), (costed, 300)] {
        let piece = Wazir.moves();
        let question = Question {
            goals: &[Square::new(100, 0)],
            ..ask(&board, &piece)
        };
        let grid = question.with_job(crate::engine::dense::search).unwrap();
        assert_eq!(grid.get(Square::new(100, 0)), Some(steps));
        assert_eq!(grid.get(Square::new(200, 0)), None);
    }
}
