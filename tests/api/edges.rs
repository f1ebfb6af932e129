//! Edges: setting and reading them, and every question on boards that have them.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, RandomState};

use leapers::pieces::*;
use leapers::{Board, Edge, Error, Move, MoveSet, Moves, Result, Searcher, Square, Terrain, Wrap};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::compare;
use crate::laws::{small, squares};
use crate::levels::walkers;
use crate::oracle::{Kind, Rule, World, leaps};
use crate::questions::priced;
use crate::worlds::{costed, dice, edged, leapers, pieces, seeded, worlds};

/// The world's board, by way of edits that are all undone: walls, costs, edges and wrap.
pub fn with_another_past(world: &World, seed: u64) -> Board {
    let (mut board, mut draw, area) = (
        world.board().with_wrap(Wrap::Both),
        dice(seed),
        world.terrain.len(),
    );
    let mut touched = Vec::new();
    for _ in 0..40 {
        let index = draw(area);
        let (at, to) = (
            world.square(index),
            world.square(index + [1, world.width as usize, draw(area)][draw(3)]),
        );
        board
            .set(
                at,
                [
                    Terrain::Open,
                    Terrain::Blocked,
                    Terrain::Stop,
                    Terrain::Pass,
                    Terrain::Trap,
                ][draw(5)],
            )
            .unwrap();
        board.set_cost(at, [1, 2, 60_000][draw(3)]).unwrap();
        if at != to {
            board
                .set_edge(
                    at,
                    to,
                    [
                        Edge::Open,
                        Edge::Blocked,
                        Edge::Extra(60_000),
                        Edge::Link(1),
                    ][draw(4)],
                )
                .unwrap();
        }
        touched.push((at, to));
    }
    for (at, to) in touched {
        board.set(at, world.terrain[world.index(at)]).unwrap();
        board.set_cost(at, world.costs[world.index(at)]).unwrap();
        if at != to {
            board.set_edge(at, to, world.edge(at, to)).unwrap();
        }
    }
    board.with_wrap(world.wrap)
}

/// Worlds of every kind of piece, many of them walkers, with edges and often with costs.
fn sized(sides: impl Strategy<Value = (i32, i32)> + 'static) -> impl Strategy<Value = World> {
    edged(priced(worlds(
        sides,
        prop_oneof![3 => pieces(), 1 => walkers()],
    )))
}

fn little() -> impl Strategy<Value = World> {
    sized(prop_oneof![(1..8, 1..8), (9..20, 9..20)])
}

/// Several tiles and vectors each way. The oracle takes too long over rides here.
fn large() -> impl Strategy<Value = World> {
    edged(priced(worlds(
        (40..105, 40..105),
        prop_oneof![leapers(), walkers()],
    )))
}

/// Rides of every kind along a row, with a step to the next row or without.
fn riders() -> impl Strategy<Value = Vec<Rule>> {
    const KINDS: &[Kind] = &[
        Kind::Ride,
        Kind::Ride,
        Kind::Ride,
        Kind::UntilBlocked,
        Kind::OverHurdle,
        Kind::BehindHurdle,
    ];
    let leap =
        prop::sample::select(&[(1, 0), (1, 0), (-1, 0), (-1, 0), (2, 0), (0, 1), (0, -1)][..]);
    let ride = (
        leap,
        prop::option::weighted(0.2, 15..30u32),
        prop::sample::select(KINDS),
    );
    vec(
        ride.prop_map(|(leap, hops, kind)| Rule {
            hops,
            kind,
            ..Rule::leap(leap)
        }),
        1..5,
    )
}

fn seeds() -> impl Strategy<Value = Vec<(usize, u32)>> {
    prop_oneof![
        vec((any::<usize>(), Just(0)), 1..3),
        vec((any::<usize>(), prop_oneof![0..6u32, 0..300u32]), 0..6)
    ]
}

fn planted(world: &World, seeds: &[(usize, u32)]) -> Vec<(Square, u32)> {
    seeds
        .iter()
        .map(|&(index, head_start)| (world.square(index), head_start))
        .collect()
}

fn check_regions(world: &World) {
    let regions = Searcher::new(world.piece())
        .unwrap()
        .regions(&world.board())
        .unwrap();
    assert_eq!(
        world
            .squares()
            .map(|at| regions.label(at))
            .collect::<Vec<_>>(),
        world.regions()
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn maps_and_ranges(world in little(), seeds in seeds(), backward: bool, ranges in [0..7u32, 0..100]) {
        compare::maps(&world, &planted(&world, &seeds), backward, &[None, Some(ranges[0]), Some(ranges[1])])?;
    }

    #[test]
    fn next_steps_and_flow_fields(
        world in little(),
        seeds in seeds(),
        backward: bool,
        within in prop::option::weighted(0.3, 0..9u32),
    ) {
        compare::maps(&world, &planted(&world, &seeds), backward, &[within])?;
    }

    #[test]
    fn moves_paths_and_counts(world in little(), from in vec(any::<usize>(), 3), to: usize) {
        compare::routes(&world, &squares(&world, &from), world.square(to))?;
    }

    #[test]
    fn lists_of_squares(world in little(), from in vec(any::<usize>(), 0..5), to in vec(any::<usize>(), 0..5)) {
        let (from, to) = (squares(&world, &from), squares(&world, &to));
        compare::nearest(&world, &from, &to)?;
        compare::territories(&world, &from)?;
        compare::table(&world, &from, &to)?;
    }

    /// Long rides are cut short where another has gone before, which extras and links must not upset.
    #[test]
    fn long_rides(
        world in edged(costed(worlds((20..60, 1..4), riders()))),
        (a, b) in any::<(usize, usize)>(),
        backward: bool,
    ) {
        let (a, b) = (world.square(a), world.square(b));
        compare::maps(&world, &[(a, 0)], backward, &[None])?;
        compare::routes(&world, &[a], b)?;
        compare::territories(&world, &[a, b])?;
    }

    #[test]
    fn regions(world in little()) {
        check_regions(&world);
    }

    #[test]
    fn across_seams(
        world in sized((1..12, 1..12)),
        wrap in prop::sample::select(&[Wrap::X, Wrap::Y, Wrap::Both][..]),
        (a, b) in any::<(usize, usize)>(),
        backward: bool,
    ) {
        let (a, b, world) = (world.square(a), world.square(b), World { wrap, ..world });
        compare::maps(&world, &[(a, 0)], backward, &[None, Some(2)])?;
        compare::routes(&world, &[a], b)?;
        compare::maps(&world, &[(a, 0)], backward, &[None])?;
        check_regions(&world);
    }

    /// The terrain is often symmetric where the edges are not, and random pieces seldom connect a board.
    #[test]
    fn diameters(mut world in sized(prop_oneof![(1..8, 1..8), (1..8).prop_map(|side| (side, side))]), walks: bool) {
        if walks {
            world.rules.extend(leaps(&[(0, 1)]).into_iter().map(Rule::leap));
        }
        compare::diameter(&world)?;
    }

    #[test]
    fn a_board_holds_its_edges_whatever_its_past(world in edged(priced(small())), seed: u64) {
        let (board, twin, hasher) = (world.board(), with_another_past(&world, seed), RandomState::new());
        prop_assert_eq!((&board, hasher.hash_one(&board)), (&twin, hasher.hash_one(&twin)));
        let mut expected: Vec<_> = world.edges.iter().map(|(&(from, to), &edge)| (from, to, edge)).collect();
        expected.sort_by_key(|(from, to, _)| (from.y, from.x, to.y, to.x));
        prop_assert_eq!(&twin.edges().collect::<Vec<_>>(), &expected);
        let from = expected.first().map_or(Square::new(0, 0), |edge| edge.0);
        prop_assert!(world.squares().all(|to| twin.edge(from, to) == Some(world.edge(from, to))));

        let mut bare = board.clone();
        for &(from, to, _) in &expected {
            bare.set_edge(from, to, Edge::Open)?;
        }
        let plain = World { edges: Default::default(), ..world }.board();
        prop_assert_eq!((&bare, hasher.hash_one(&bare)), (&plain, hasher.hash_one(&plain)));
        prop_assert!(board.edges().eq(expected), "a clone changed");
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn any_piece_on_several_tiles(world in sized((17..45, 17..45)), seeds in seeds(), backward: bool, within in 0..12u32) {
        let seeds = planted(&world, &seeds);
        compare::maps(&world, &seeds, backward, &[None, Some(within)])?;
        compare::maps(&world, &seeds, backward, &[None])?;
    }

    #[test]
    fn with_edges_asks_about_each_pair_once(world in sized((1..36, 1..36)), seed: u64) {
        const ANSWERS: [Edge; 6] = [Edge::Open, Edge::Open, Edge::Blocked, Edge::Extra(0), Edge::Extra(7), Edge::Link(2)];
        let (mut draw, mut asked, mut after) = (dice(seed), Vec::new(), world.clone());
        let kinds = 3 + draw(4);
        let board = world.board().with_edges(world.piece(), |from, to| {
            let edge = ANSWERS[draw(kinds)];
            asked.push((from, to));
            after.edges.extend((edge != Edge::Open).then_some(((from, to), edge)));
            edge
        })?;
        after.edges.retain(|_, edge| *edge != Edge::Extra(0));
        prop_assert!(board == after.board());

        let hops = world.rules.iter().filter(|rule| rule.hops != Some(0) || rule.kind != Kind::Ride);
        let hops: Vec<_> = hops.map(|rule| rule.leap).collect();
        let bare = World { wrap: world.wrap, ..World::empty(world.width, world.height, &hops) };
        let pairs: BTreeSet<_> = bare.squares().flat_map(|at| bare.moves_from(at).into_iter().map(move |to| (at, to))).collect();
        asked.sort_unstable();
        prop_assert!(asked.into_iter().eq(pairs));
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn maps_of_large_boards(world in large(), seeds in seeds(), backward: bool, within in 0..30u32) {
        compare::maps(&world, &planted(&world, &seeds), backward, &[None, Some(within)])?;
    }

    #[test]
    fn targets_on_large_boards(world in large(), from in vec(any::<usize>(), 2), to: usize) {
        let (from, to) = (squares(&world, &from), world.square(to));
        compare::routes(&world, &[from[0], world.square(world.index(to) + 3)], to)?;
        compare::territories(&world, &from)?;
    }

    #[test]
    fn regions_of_wide_boards(world in sized((60..80, 1..20))) {
        check_regions(&world);
    }
}

fn row(text: &str, edges: &[(i32, i32, Edge)]) -> Board {
    let mut board: Board = text.parse().unwrap();
    edges
        .iter()
        .for_each(|&(from, to, edge)| board.set_edge((from, 0), (to, 0), edge).unwrap());
    board
}

/// The map from the first square.
fn steps(piece: impl MoveSet, board: &Board) -> Vec<i64> {
    board
        .distances_from(piece, (0, 0))
        .unwrap()
        .values()
        .map(|steps| steps.map_or(-1, i64::from))
        .collect()
}

fn right(ride: fn(Move) -> Move) -> Moves {
    Moves::from_iter([ride(Move::leap(1, 0))])
}

#[test]
fn a_thin_wall_stops_hops_and_legs_but_no_jump() -> Result<()> {
    let mut board = Board::new(3, 2)?;
    board.set_edge_both_ways((0, 0), (1, 0), Edge::Blocked)?;
    assert_eq!(steps(Wazir, &board), [0, 3, 4, 1, 2, 3]);
    assert_eq!(steps(Rook, &board), [0, 3, 3, 1, 2, 2]);
    assert_eq!(steps(KingNoCorners, &board), [0, 3, 3, 1, 2, 3]);
    assert_eq!(steps(King, &board), [0, 2, 2, 1, 1, 2]);
    assert_eq!(
        [Knight.moves(), XiangqiHorse.moves()].map(|piece| steps(piece, &board)[5]),
        [1, -1]
    );

    // It is no hurdle, it ends a slide on ice, and between two legs it does not count.
    let board = row(".....", &[(2, 3, Edge::Blocked)]);
    assert_eq!(
        steps(right(Move::land_behind_hurdle), &board),
        [0, -1, -1, -1, -1]
    );
    assert_eq!(
        steps(right(Move::ride_until_blocked), &board),
        [0, -1, 1, -1, -1]
    );
    assert_eq!(
        steps(
            Moves::from_iter([Move::leap(4, 0).via(2, 0).via(3, 0)]),
            &board
        ),
        [0, -1, -1, -1, 1]
    );
    Ok(())
}

#[test]
fn an_extra_is_paid_for_each_hop_and_is_not_multiplied() -> Result<()> {
    let board = row(
        "..#..",
        &[
            (0, 1, Edge::Extra(10)),
            (1, 2, Edge::Extra(200)),
            (2, 3, Edge::Extra(3000)),
        ],
    );
    assert_eq!(
        steps(right(Move::ride_over_hurdle), &board),
        [0, -1, -1, 3211, 3211]
    );
    assert_eq!(
        steps(right(Move::ride_until_blocked), &board),
        [0, 11, -1, -1, -1]
    );
    assert_eq!(
        steps(Wazir.moves().costing(2), &board.with_costs(|_| 3)?)[1],
        16
    );

    let mut corner = Board::new(2, 2)?;
    corner.set_edge((0, 0), (1, 0), Edge::Extra(9))?;
    assert_eq!(steps(KingNoCorners, &corner), [0, 2, 1, 1]);
    Ok(())
}

#[test]
fn a_link_is_a_move_of_any_piece_and_takes_the_place_of_its_hop() -> Result<()> {
    let links = [
        (0, 1, Edge::Link(7)),
        (0, 2, Edge::Link(1)),
        (0, 3, Edge::Link(2)),
        (3, 5, Edge::Link(1)),
    ];
    let board = row("..#^#.", &links).with_costs(|_| 5)?;
    for piece in [Moves::default(), Wazir.moves(), Rook.moves().costing(3)] {
        assert_eq!(steps(&piece, &board), [0, 7, -1, 2, -1, -1]);
        assert_eq!(board.min_steps(&piece, (3, 0), (5, 0))?, Some(1));
        assert_eq!(board.distances_to(&piece, (2, 0))?.get((0, 0)), Some(1));
    }
    assert_eq!(
        steps(Rook, &row("....", &[(1, 2, Edge::Link(5))])),
        [0, 1, 6, 7]
    );
    Ok(())
}

#[test]
fn a_long_ride_ends_on_the_cheap_square_whose_links_are_dearer() -> Result<()> {
    let (mut board, target) = (Board::new(40, 2)?, (0, 1));
    board.set_cost((39, 0), 30)?;
    board.set_edge((39, 0), target, Edge::Link(1))?;
    board.set_edge((38, 0), (1, 1), Edge::Link(1))?;
    board.set_edge((1, 1), target, Edge::Link(2))?;
    assert_eq!(
        board.distances_to(right(Move::ride), target)?.get((0, 0)),
        Some(4)
    );
    Ok(())
}

#[test]
fn a_link_shortens_the_way_across_a_vast_open_board() -> Result<()> {
    let (mut board, far) = (Board::new(16_000, 16_000)?, Square::new(15_990, 15_990));
    board.set_edge((2, 1), far, Edge::Link(4))?;
    for (piece, each_end) in [
        (Knight.moves(), 1),
        (Wazir.moves(), 3),
        (Moves::octile(5, 7), 12),
    ] {
        let (mut searcher, to, steps) = (Searcher::new(piece)?, far + (1, 2), 2 * each_end + 4);
        assert_eq!(searcher.min_steps(&board, (0, 0), to)?, Some(steps));
        assert_eq!(
            searcher
                .route(&board, (0, 0), to)?
                .map(|route| route.steps()),
            Some(steps)
        );
    }
    Ok(())
}

#[test]
fn steps_by_edges_end_where_those_by_costs_do() {
    for edge in [Edge::Link(u16::MAX), Edge::Extra(u16::MAX)] {
        let mut world = World::empty(2060, 1, &[(1, 0)]);
        world
            .edges
            .extend((1..2060).map(|x| ((Square::new(x - 1, 0), Square::new(x, 0)), edge)));
        let (first, last) = (Square::new(0, 0), Square::new(2059, 0));
        compare::maps(
            &world,
            &[(first, 0)],
            false,
            &[None, Some(compare::MOST_STEPS)],
        )
        .unwrap();
        compare::maps(
            &world,
            &[(last, 0)],
            true,
            &[None, Some(compare::MOST_STEPS)],
        )
        .unwrap();
        compare::nearest(
            &world,
            &[first],
            &[Square::new(2048, 0), Square::new(2049, 0)],
        )
        .unwrap();
    }
}

#[test]
fn errors_come_in_order_name_the_squares_and_change_nothing() {
    let (small, huge) = (
        row("...", &[(0, 1, Edge::Extra(2))]),
        Board::new(1 << 15, 1 << 14).unwrap(),
    );
    let refusal = |board: &Board, from: (i32, i32), to: (i32, i32), edge| {
        let mut edited = board.clone();
        let error = edited.set_edge(from, to, edge).unwrap_err();
        assert_eq!(
            (edited.set_edge_both_ways(from, to, edge), &edited),
            (Err(error.clone()), board)
        );
        error
    };
    for board in [&small, &huge] {
        for (from, to) in [((-1, 0), (-1, 0)), ((0, 0), (-1, 0)), ((-1, 0), (0, 0))] {
            let error = refusal(board, from, to, Edge::Link(0));
            assert!(
                matches!(error, Error::OffBoard { .. }) && error.to_string().contains("(-1, 0)"),
                "{error}"
            );
            assert_eq!(board.edge(from, to), None);
        }
        for edge in [Edge::Open, Edge::Blocked, Edge::Link(0)] {
            let error = refusal(board, (2, 0), (2, 0), edge);
            assert!(
                matches!(
                    error,
                    Error::BadEdge {
                        square: Square { x: 2, y: 0 },
                        ..
                    }
                ),
                "{error}"
            );
            assert!(error.to_string().contains("(2, 0)"), "{error}");
        }
        assert_eq!(board.edge((2, 0), (2, 0)), Some(Edge::Open));
        let error = refusal(board, (0, 0), (1, 0), Edge::Link(0));
        assert!(
            matches!(error, Error::BadCost { .. })
                && error.to_string().contains("(0, 0) to (1, 0)"),
            "{error}"
        );
    }
    assert!(matches!(
        refusal(&huge, (0, 0), (1, 0), Edge::Blocked),
        Error::Limit { .. }
    ));
    for edge in [Edge::Open, Edge::Extra(0)] {
        assert_eq!(huge.clone().set_edge((0, 0), (1, 0), edge), Ok(()));
    }

    assert!(matches!(
        small.with_edges(Wazir, |_, _| Edge::Link(0)),
        Err(Error::BadCost { .. })
    ));
    let too_many = Board::new(i32::MAX, i32::MAX)
        .unwrap()
        .with_edges(King, |_, _| unreachable!());
    assert!(matches!(too_many, Err(Error::Limit { what, .. }) if what.contains("with_edges")));
}

#[test]
fn edges_tell_boards_apart_but_not_their_text() {
    let edges = [
        Edge::Open,
        Edge::Blocked,
        Edge::Extra(1),
        Edge::Extra(2),
        Edge::Link(1),
        Edge::Link(2),
    ];
    let mut boards = edges.map(|edge| row(".#.", &[(0, 2, edge)])).to_vec();
    boards.extend([
        row(".#.", &[(2, 0, Edge::Blocked)]),
        row(".#.", &[(0, 1, Edge::Blocked)]),
    ]);
    let hasher = RandomState::new();
    for (index, board) in boards.iter().enumerate() {
        assert!(
            boards[..index]
                .iter()
                .all(|other| other != board && hasher.hash_one(other) != hasher.hash_one(board))
        );
        assert_eq!(board.to_string(), ".#.");
    }
    assert_eq!(
        row(".#.", &[(0, 2, Edge::Link(3)), (0, 2, Edge::Extra(0))]),
        boards[0]
    );
    assert_eq!(Edge::default(), Edge::Open);
}

/// Thousands of offsets and links in one tile make its lists three levels deep, and a few dozen edges by one offset
/// take its extras from a list to a table and back.
#[test]
fn crowded_tiles_hold_their_edges_through_any_order_of_edits() -> Result<()> {
    let empty = Board::new(150, 90)?;
    let squares: Vec<Square> = empty.squares().collect();
    let hubs = [(70, 40), (71, 40), (64, 47)].map(Square::from);
    let mut draw = dice(26);
    let mut board = empty.clone();
    let mut model = BTreeMap::new();
    for _ in 0..30_000 {
        let hub = hubs[draw(hubs.len())];
        let anywhere = squares[draw(squares.len())];
        let near = Square::new(draw(6) as i32, draw(6) as i32);
        let pairs = [(hub, anywhere), (anywhere, hub), (near, near + (1, 0))];
        let (from, to) = pairs[draw(3)];
        let steps = 1 + draw(9) as u16;
        let edges = [
            Edge::Blocked,
            Edge::Extra(steps),
            Edge::Link(steps),
            Edge::Link(1),
        ];
        let edge = edges[draw(4)];
        if from != to {
            board.set_edge(from, to, edge)?;
            model.insert((from, to), edge);
            assert_eq!(board.edge(from, to), Some(edge));
        }
    }

    let hasher = RandomState::new();
    while !model.is_empty() {
        let listed = || model.iter().map(|(&(from, to), &edge)| (from, to, edge));
        assert!(board.edges().eq(listed()));
        let mut descending = empty.clone();
        for (from, to, edge) in listed().rev() {
            descending.set_edge(from, to, edge)?;
        }
        assert!(board == descending && hasher.hash_one(&board) == hasher.hash_one(&descending));

        // A hop takes 100 steps, so only a link can take 1.
        let slow = Moves::from_iter([Move::leap(1, 0).costing(100)]);
        let map = board.distances_from(&slow, hubs[0])?;
        let back = board.distances_to(&slow, hubs[0])?;
        for &at in squares.iter().filter(|&&at| at != hubs[0]) {
            let is_short_link = |pair| model.get(&pair) == Some(&Edge::Link(1));
            assert_eq!(map.get(at) == Some(1), is_short_link((hubs[0], at)));
            assert_eq!(back.get(at) == Some(1), is_short_link((at, hubs[0])));
        }

        let before = board.clone();
        let gone: Vec<_> = model.keys().copied().filter(|_| draw(4) > 0).collect();
        for (from, to) in gone {
            board.set_edge(from, to, Edge::Open)?;
            model.remove(&(from, to));
        }
        assert!(before == descending);
    }
    assert!(board == empty);
    Ok(())
}

#[test]
fn a_map_keeps_the_edges_that_it_was_made_with() -> Result<()> {
    let mut board = row("....", &[(0, 3, Edge::Link(1))]);
    let map = board.distances_from(Wazir, (0, 0))?;
    board.set_edge((0, 0), (3, 0), Edge::Open)?;
    assert_eq!(
        map.path((3, 0)),
        Some(vec![Square::new(0, 0), Square::new(3, 0)])
    );
    assert_eq!(steps(Wazir, &board), [0, 1, 2, 3]);
    Ok(())
}

#[test]
#[cfg(feature = "svg")]
fn a_heat_map_draws_thin_walls_and_links() -> Result<()> {
    let picture = |board: &Board, chess_style: bool| -> Result<String> {
        let map = board.distances_from(Wazir, (0, 0))?;
        Ok(if chess_style {
            map.svg()?.chess_style()
        } else {
            map.svg()?
        }
        .to_string())
    };
    let keys = |picture: &str| {
        ["thin wall", "link"].map(|key| picture.contains(&format!(">{key}</text>")))
    };
    let mut board = Board::new(3, 2)?.with_wrap(Wrap::X);
    board.set_edge((0, 0), (1, 1), Edge::Blocked)?;
    board.set_edge((1, 0), (1, 1), Edge::Extra(4))?;
    assert_eq!(keys(&picture(&board, false)?), [false, false]);

    // Squares are 56 wide. The first wall is on the seam, and the second is below its square.
    board.set_edge((0, 0), (2, 0), Edge::Blocked)?;
    board.set_edge((2, 0), (2, 1), Edge::Blocked)?;
    assert_eq!(keys(&picture(&board, false)?), [true, false]);
    board.set_edge((2, 1), (1, 0), Edge::Link(1))?;
    let (upright, flipped) = (picture(&board, false)?, picture(&board, true)?);
    assert_eq!(keys(&upright), [true, true]);
    assert!(
        upright.contains(r#"d="M3.4 28.0L0.0 28.0M140.0 52.6L140.0 56.0""#),
        "{upright}"
    );
    assert!(
        upright.contains(r#"d="M84.0 28.0L140.0 84.0""#),
        "{upright}"
    );
    assert!(
        flipped.contains(r#"d="M3.4 84.0L0.0 84.0M140.0 59.4L140.0 56.0""#),
        "{flipped}"
    );

    let crowded = picture(
        &Board::new(300, 300)?.with_edges(Ferz | Wazir, |_, _| Edge::Blocked)?,
        false,
    )?;
    assert!(keys(&crowded) == [false, false] && crowded.len() < 20_000);
    Ok(())
}
