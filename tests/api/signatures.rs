//! Every public signature, with its types spelled out, so that a breaking change fails to compile.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use leapers::{
    Board, Diagram, DistanceMap, DistanceTable, Error, Iter, Knight, KnightElephant, Move, MoveSet,
    Moves, Plane, Result, Row, Rows, Searcher, ShortestPaths, Square, Terrain, Territories, Values,
    Wrap,
};

fn is_shared<T: Clone + Debug + Send + Sync + 'static>() {}
fn is_value<T: Clone + Debug + Eq + Hash + Send + Sync + 'static>() {}
fn is_plain<T: Copy + Debug + Default + Ord + Hash + Send + Sync>() {}
fn is_printed<T: Display>() {}

#[test]
fn squares() -> Result<()> {
    is_plain::<Square>();
    is_printed::<Square>();
    const AT: Square = Square::new(1, 2);
    const SAME: Square = Square::from_row_col(2, 1);
    let Square { x, y }: Square = Square::from_algebraic("b3")?;
    let name: Option<String> = AT.to_algebraic();
    let all: [Square; 6] = [
        (x, y).into(),
        [x, y].into(),
        (&(x, y)).into(),
        (&[x, y]).into(),
        (&AT).into(),
        SAME,
    ];
    assert_eq!((all, name), ([AT; 6], Some("b3".into())));
    assert_eq!(
        (<(i32, i32)>::from(AT), <[i32; 2]>::from(AT)),
        ((1, 2), [1, 2])
    );
    Ok(())
}

#[test]
fn pieces() -> Result<()> {
    is_value::<Move>();
    is_value::<Moves>();
    is_plain::<Knight>();
    let step: Move = Move::leap(1, 2).via(0, 1).ride().ride_up_to(0u32);
    let sets: [Moves; 4] = [
        [step].into_iter().collect(),
        Moves::from_offsets([(1, 2)]),
        Moves::leaper(2, 2),
        Moves::from_betza("N")?,
    ];
    let mut boxed: Box<dyn MoveSet> = Box::new(Knight);
    let union: Moves =
        sets.iter().fold(Moves::default(), |union, set| union | set) | &*boxed | &mut boxed | boxed;
    assert_eq!(union, KnightElephant.moves());
    assert_eq!(Moves::rider(0, 1), leapers::pieces::Rook.moves());
    Ok(())
}

#[test]
fn boards() -> Result<()> {
    is_value::<Board>();
    is_printed::<Board>();
    is_plain::<Terrain>();
    is_plain::<Wrap>();
    let boards: [Board; 5] = [
        Board::from_fn(3, 2, |_: Square| Terrain::Open)?,
        Board::from_text("aaa\naaa", |_: Square, _: char| Some(Terrain::Open))?,
        Board::from_fen("3/3", |_: Square, _: char| Terrain::Pass)?,
        Board::from_moving_ai("type octile\nheight 2\nwidth 3\nmap\n...\n...")?,
        "...\n...".parse::<Board>().map_err(|error: Error| error)?,
    ];
    let mut board: Board = Board::new(3, 2)?.with_wrap(Wrap::None);
    assert!(boards.iter().all(|other| *other == board));
    let (): () = board.set((1, 0), Terrain::Blocked)?;
    let facts: (i32, i32, Wrap, Option<Terrain>) = (
        board.width(),
        board.height(),
        board.wrap(),
        board.terrain((1, 0)),
    );
    assert_eq!(facts, (3, 2, Wrap::None, Some(Terrain::Blocked)));

    let maps: [DistanceMap; 2] = [
        board.distances_from(Knight, (0, 0))?,
        board.distances_from_any(Knight, [[0, 0]])?,
    ];
    let answers: (Option<u32>, Option<Vec<Square>>) = (
        board.min_steps(Knight, (0, 0), [2, 1])?,
        board.shortest_path(Knight, (0, 0), [2, 1])?,
    );
    assert_eq!(answers, (maps[0].get((2, 1)), maps[1].path((2, 1))));
    Ok(())
}

#[test]
fn searchers() -> Result<()> {
    is_shared::<Searcher>();
    is_shared::<ShortestPaths>();
    is_value::<Territories>();
    is_value::<DistanceTable>();
    let (board, mut searcher, a, b) = (
        &Board::new(3, 2)?,
        Searcher::new(Knight)?,
        Square::new(0, 0),
        Square::new(2, 1),
    );
    let lands: Territories = searcher.territories(board, [a])?;
    let maps: [DistanceMap; 5] = [
        searcher.distances_from(board, a)?,
        searcher.distances_from_any(board, [a].iter())?,
        searcher.distances_to(board, a)?,
        searcher.distances_to_any(board, vec![a])?,
        searcher.distances_within(board, a, 1u32)?,
    ];
    assert!(
        maps.iter()
            .all(|map: &DistanceMap| map == lands.distances())
    );
    let table: DistanceTable = searcher.distance_table(board, [a], [(2, 1)])?;
    let steps: [Option<u32>; 4] = [
        searcher.min_steps(board, a, b)?,
        searcher.min_steps_any(board, [a], [(2, 1)])?,
        table.get(0usize, 0usize),
        searcher.diameter(board)?,
    ];
    assert_eq!(steps, [Some(1), Some(1), Some(1), None]);
    let mut paths: ShortestPaths = searcher.shortest_paths(board, a, b)?;
    let path: Option<Vec<Square>> = searcher.shortest_path(board, a, b)?;
    let rest: (Vec<Square>, u128, Option<usize>) = (
        searcher.moves_from(board, a)?,
        searcher.count_shortest_paths(board, a, b)?,
        lands.owner(b),
    );
    assert_eq!((paths.next(), rest), (path, (vec![b], 1, Some(0))));
    Ok(())
}

#[test]
fn maps() -> Result<()> {
    is_value::<DistanceMap>();
    is_printed::<DistanceMap>();
    let map = Board::new(3, 2)?.distances_from(Knight, (0, 0))?;
    let (mut iter, mut values, mut rows): (Iter<'_>, Values<'_>, Rows<'_>) =
        (map.iter(), map.values(), map.rows());
    let mut row: Row<'_> = rows.next_back().unwrap();
    let first: Option<(Square, u32)> = iter.next();
    let cells: [Option<Option<u32>>; 2] = [values.next(), row.next()];
    assert_eq!(
        (first, cells),
        ((&map).into_iter().next(), [Some(Some(0)), Some(None)])
    );
    let facts: (i32, i32, Option<u32>, Vec<u64>, Option<Square>) = (
        map.width(),
        map.height(),
        map.max_steps(),
        map.layer_sizes(),
        map.next_step((2, 1)),
    );
    assert_eq!(facts, (3, 2, Some(1), vec![1, 1], Some(Square::new(0, 0))));
    let diagram: Diagram<'_> = map.diagram();
    assert_eq!(diagram.to_string(), "2 . . 1\n1 0 . .\n  a b c");
    Ok(())
}

#[test]
fn planes_and_errors() {
    is_shared::<Plane>();
    is_value::<Error>();
    let steps: Result<Option<u32>, Error> =
        Plane::new(Knight).and_then(|plane: Plane| plane.min_steps((0, 0), [1, 1]));
    assert_eq!(steps, Ok(Some(2)));
    let kind = |error: &Error| match error {
        Error::BadSize { .. } => "size",
        Error::OffBoard { .. }
        | Error::Parse { .. }
        | Error::Unsupported { .. }
        | Error::Limit { .. }
        | Error::Overflow { .. } => "listed",
        _ => "new",
    };
    let error: Box<dyn std::error::Error + Send + Sync> = Board::new(0, 0).unwrap_err().into();
    assert_eq!(error.downcast_ref().map(kind), Some("size"));
}

#[test]
fn square_arithmetic_and_conversions() -> Result<()> {
    let mut at: Square = "b3".parse::<Square>().map_err(|error: Error| error)? + (1i32, -2i32);
    at += (-3i32, 4i32);
    let pair: Result<(usize, usize), Error> = (at + (1, 0)).try_into();
    let back: Result<Square, Error> = (0usize, 4usize).try_into();
    assert_eq!(
        (at, pair, back),
        (Square::new(-1, 4), Ok((0, 4)), Ok(Square::new(0, 4)))
    );
    assert_eq!(at + (i32::MIN, i32::MAX), Square::new(i32::MIN, i32::MAX));
    assert!(
        <(usize, usize)>::try_from(at)
            .unwrap_err()
            .to_string()
            .contains("(-1, 4)")
    );
    assert!(
        Square::try_from((7usize, 1usize << 31))
            .unwrap_err()
            .to_string()
            .contains("(7, 2147483648)")
    );
    Ok(())
}

#[test]
fn rides_costs_and_reading_a_piece() -> Result<()> {
    use leapers::MoveKind;
    use leapers::pieces::{Bishop, KingNoCorners, Queen, Rook};

    is_plain::<KingNoCorners>();
    is_value::<MoveKind>();
    let step: Move = Move::leap(1, 2).via(0, 1).costing(3u16);
    let legs: &[(i32, i32)] = step.legs();
    let facts: ((i32, i32), MoveKind, u16) = (step.offset(), step.kind(), step.cost());
    assert_eq!((facts, legs), (((1, 2), MoveKind::Leap, 3), &[(0, 1)][..]));
    let rides: [fn(Move) -> Move; 5] = [
        |step| step.ride_up_to(2),
        Move::ride,
        Move::ride_until_blocked,
        Move::ride_over_hurdle,
        Move::land_behind_hurdle,
    ];
    let kinds: [MoveKind; 5] = [
        MoveKind::RideUpTo(2u32),
        MoveKind::Ride,
        MoveKind::RideUntilBlocked,
        MoveKind::RideOverHurdle,
        MoveKind::LandBehindHurdle,
    ];
    assert_eq!(rides.map(|ride| ride(step.clone()).kind()), kinds);

    let king: Moves = Moves::octile(5u16, 7u16).costing(1u16);
    assert_eq!(king, KingNoCorners.moves());
    let mut queen: Moves = "B".parse::<Moves>().map_err(|error: Error| error)?;
    queen.extend(Rook.moves());
    let (union, size): (Moves, (usize, bool)) = (Rook | Bishop, (queen.len(), queen.is_empty()));
    assert_eq!(
        (&union, &queen, size),
        (&Queen.moves(), &Queen.moves(), (8, false))
    );
    let lent: [Option<&Move>; 2] = [queen.iter().next(), (&queen).into_iter().next()];
    let owned: Option<Move> = union.into_iter().next();
    assert_eq!(lent, [owned.as_ref(); 2]);
    Ok(())
}

#[test]
fn cells_costs_and_one_shot_calls() -> Result<()> {
    let board: Board = Board::from_cells(3i32, &[0u8; 6], |_: &u8| Terrain::Open)?;
    let mut board: Board = board.with_costs(|_: Square| 2u16)?;
    let (): () = board.set_cost((2, 1), 5u16)?;
    let (): () = board.set((1, 0), Terrain::Trap)?;
    let facts: (Option<u16>, bool, Option<Square>) = (
        board.cost([2, 1]),
        board.contains((3, 0)),
        board.squares().next_back(),
    );
    assert_eq!(facts, (Some(5), false, Some(Square::new(2, 1))));

    let maps: [DistanceMap; 2] = [
        board.distances_to(Knight, (2, 1))?,
        board.distances_within(Knight, (0, 0), 5u32)?,
    ];
    let paths: [Option<Vec<Square>>; 2] = [
        board.natural_path(Knight, (0, 0), [2, 1])?,
        Searcher::new(Knight)?.natural_path(&board, (0, 0), [2, 1])?,
    ];
    assert_eq!(paths, [maps[0].path((0, 0)), maps[1].path((2, 1))]);
    let table: DistanceTable =
        Searcher::new(Knight)?.distance_table(&board, [(0, 0)], [(2, 1); 3])?;
    let size: (usize, usize) = (table.sources(), table.targets());
    assert_eq!(size, (1, 3));

    let errors: [Option<Error>; 2] = [
        Board::from_cells(2, &[(); 3], |()| Terrain::Open).err(),
        board.set_cost((0, 0), 0).err(),
    ];
    let [
        Some(Error::BadLength {
            len,
            expected,
            width,
            ..
        }),
        Some(Error::BadCost { what, .. }),
    ] = errors
    else {
        panic!("{errors:?}");
    };
    let fields: (usize, usize, i32, String) = (len, expected, width, what);
    assert_eq!(fields, (3, 4, 2, "square (0, 0)".into()));
    Ok(())
}

#[test]
fn seeds() -> Result<()> {
    use leapers::Seed;

    is_plain::<Seed>();
    let (at, head_start): (Square, u32) = (Square::new(0, 0), 4);
    let seed = Seed { at, head_start };
    let all: [Seed; 7] = [
        (at, 4).into(),
        ((0, 0), 4).into(),
        ([0, 0], 4).into(),
        (&at, 4).into(),
        (&((0, 0), 4)).into(),
        (&(&[0, 0], 4)).into(),
        (&seed).into(),
    ];
    assert_eq!(all, [seed; 7]);
    let (board, mut searcher) = (&Board::new(3, 2)?, Searcher::new(Knight)?);
    let maps: [DistanceMap; 2] = [
        searcher.distances_from_seeds(board, all.iter(), None)?,
        searcher.distances_to_seeds(board, [((0, 0), 4)], Some(5u32))?,
    ];
    assert_eq!(maps.map(|map| map.get((2, 1))), [Some(5); 2]);
    Ok(())
}

#[test]
fn maps_for_games() -> Result<()> {
    let map: DistanceMap = Board::new(3, 2)?
        .distances_to(Knight, (0, 0))?
        .landable_only();
    let mut next: leapers::NextSteps<'_> = map.next_steps((2, 1));
    let first: Option<Square> = next.next();
    let (mut cells, mut arrows) = ([0u8; 6], [(); 6].map(|()| String::new()));
    let (): () = map.write_cells(&mut cells, |steps: Option<u32>| {
        steps.map_or(9, |steps| steps as u8)
    })?;
    let (): () = map.write_flow_field(&mut arrows, |offset: Option<(i32, i32)>| {
        format!("{offset:?}")
    })?;
    assert_eq!(
        (first, cells, &*arrows[5]),
        (
            Some(Square::new(0, 0)),
            [0, 9, 9, 9, 9, 1],
            "Some((-2, -1))"
        )
    );
    Ok(())
}

#[test]
fn regions() -> Result<()> {
    is_value::<leapers::Regions>();
    let regions: leapers::Regions = Searcher::new(Knight)?.regions(&Board::new(3, 2)?)?;
    let facts: (Option<usize>, &[u64]) = (regions.label((2, 1)), regions.sizes());
    assert_eq!(facts, (Some(0), &[2, 1, 2, 1][..]));
    Ok(())
}

#[test]
fn routes() -> Result<()> {
    use leapers::Route;

    fn is_compared<T: Eq>() {}
    is_shared::<Route>();
    is_compared::<Route>();
    let (board, mut searcher, a, b) = (
        &Board::new(3, 2)?,
        Searcher::new(Knight)?,
        Square::new(0, 0),
        Square::new(2, 1),
    );
    let (): () = searcher.prepare(board)?;
    let route: Route = searcher.route_toward(board, (0, 0), [2, 1], Some(1u32))?;
    let mut asked = 0;
    let is_goal = |at: Square| {
        asked += 1;
        at == b
    };
    let routes: [Option<Route>; 4] = [
        searcher.route(board, (0, 0), [2, 1])?,
        board.route(Knight, (0, 0), [2, 1])?,
        searcher.route_to_nearest(board, (0, 0), is_goal, None::<u32>)?,
        searcher.distances_from(board, a)?.route((2, 1)),
    ];
    assert!(asked > 0 && routes.iter().all(|other| other.as_ref() == Some(&route)));
    let facts: (u32, &[Square], Square, Option<Square>) = (
        route.steps(),
        route.squares(),
        route.end(),
        route.waypoints().next(),
    );
    assert_eq!(facts, (1, &[a, b][..], b, Some(a)));
    let squares: Vec<Square> = route.into();
    assert_eq!(squares, [a, b]);
    Ok(())
}

#[test]
fn edges_and_weights() -> Result<()> {
    use leapers::Edge;

    is_value::<Edge>();
    let [open, blocked, extra, link]: [Edge; 4] = [
        Edge::default(),
        Edge::Blocked,
        Edge::Extra(2u16),
        Edge::Link(3u16),
    ];
    let board: Board = Board::from_costs(3i32, &[0u8; 6], |_: &u8| Some(1u16))?;
    let mut board: Board = board.with_edges(Knight, |_: Square, _: Square| open)?;
    let (): () = board.set_edge((0, 0), [1, 0], link)?;
    let (): () = board.set_edge_both_ways((1, 0), [2, 0], extra)?;
    let (edge, first): (Option<Edge>, Option<(Square, Square, Edge)>) =
        (board.edge((2, 0), [1, 0]), board.edges().next());
    assert_eq!(
        (edge, first),
        (
            Some(extra),
            Some((Square::new(0, 0), Square::new(1, 0), link))
        )
    );

    let error: Option<Error> = board.set_edge((1, 1), (1, 1), blocked).err();
    let Some(Error::BadEdge { square, .. }) = error else {
        panic!("{error:?}")
    };
    let square: Square = square;
    assert_eq!(square, Square::new(1, 1));
    Ok(())
}

#[test]
fn borders_walls_and_the_steps_of_routes() -> Result<()> {
    use leapers::{Edge, Route};

    let mut board = Board::new(3, 2)?;
    let (): () = board.set_border((0, 0), [1, 0], Edge::Extra(2))?;
    let mut searcher = Searcher::new(Knight)?;
    let map: DistanceMap = searcher.distances_to(&board, (2, 1))?.including_walls();
    let steps: Option<u32> = searcher.min_steps_within(&board, (0, 0), [2, 1], 9u32)?;
    let within: Option<Route> = searcher.route_within(&board, (0, 0), [2, 1], 9u32)?;
    assert_eq!(within.map(|route| route.steps()), steps);
    let route: Option<Route> = searcher.route_to_any(&board, (0, 0), [[2, 1], [1, 1]])?;
    assert_eq!(route, map.route((0, 0)));

    let route: Route = route.unwrap().within(1u32);
    let last: Option<(Square, u32)> = route.iter().last();
    let squares: &[Square] = route.as_ref();
    let offset: (i32, i32) = squares[1] - squares[0];
    let is_prepared: bool = searcher.is_prepared_for(&board);
    assert_eq!(last, Some((Square::new(2, 1), 1)));
    assert_eq!((offset, is_prepared), ((2, 1), false));
    Ok(())
}

#[test]
fn state() -> Result<()> {
    use leapers::{StateMap, StateRoute, StateSpace};

    fn is_shared<T: Clone + std::fmt::Debug + Send + Sync>() {}
    is_shared::<StateSpace>();
    is_shared::<StateMap>();
    is_shared::<StateRoute>();

    let board = Board::new(3, 2)?;
    let mut space: StateSpace = StateSpace::new(3i32, 2i32, 2usize)?;
    let (): () = space.add_moves(0usize, 0usize, Knight, &board)?;
    let (): () = space.add_switch(0usize, 1usize, 4u16, &board)?;
    let route: Option<StateRoute> = space.route([((0, 0), 0usize)], vec![([2, 1], 1usize)])?;
    let from: StateMap = space.distances_from([(Square::new(0, 0), 0usize)])?;
    let to: StateMap = space.distances_to([((2, 1), 1usize)])?;
    let steps: [Option<u32>; 2] = [from.get((2, 1), 1usize), to.least([0, 0])];
    let by_map: Option<StateRoute> = to.route((0, 0), 0usize);
    for route in [route, by_map].map(Option::unwrap) {
        let (all, nodes): (u32, &[(Square, usize)]) = (route.steps(), route.nodes());
        assert_eq!(([Some(all); 2], nodes.len()), (steps, 3));
        assert_eq!(route, route.clone());
    }

    let Err(Error::BadState { state, states, .. }) = space.add_switch(0, 5, 0, &board) else {
        panic!("state 5 does not exist")
    };
    assert_eq!((state, states), (5usize, 2usize));
    Ok(())
}
