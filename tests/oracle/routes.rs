//! Follows routes move by move with the oracle. The tests of the API and the fuzz target share it.

use leapers::{Board, DistanceMap, Route, Searcher, Square, Wrap};

use super::oracle::World;

/// The offset from one square to another: the short way round, and positive if both ways are as long.
pub fn offset(world: &World, from: Square, to: Square) -> (i32, i32) {
    let along = |length: i32, side: i32, axis| match world.wrap == axis || world.wrap == Wrap::Both
    {
        true => [length + side, length, length - side]
            .into_iter()
            .min_by_key(|way| way.abs())
            .unwrap(),
        false => length,
    };
    (
        along(to.x - from.x, world.width, Wrap::X),
        along(to.y - from.y, world.height, Wrap::Y),
    )
}

/// Asserts that each move is legal and that the route says the truth about itself. Only its ends may be traps.
#[track_caller]
pub fn follow(world: &World, route: &Route) {
    let squares = route.squares();
    let mut steps = 0;
    let mut so_far = vec![(squares[0], 0)];
    for pair in squares.windows(2) {
        let step = world
            .edges_from(pair[0])
            .into_iter()
            .find(|&(end, _)| end == pair[1]);
        steps += step
            .unwrap_or_else(|| panic!("no move from {} to {} in {route:?}", pair[0], pair[1]))
            .1;
        so_far.push((pair[1], steps as u32));
    }
    assert_eq!(route.iter().collect::<Vec<_>>(), so_far);
    assert_eq!(route.as_ref(), squares);
    assert_eq!(
        (u64::from(route.steps()), Some(&route.end())),
        (steps, squares.last()),
        "{route:?}"
    );
    assert!(
        squares.windows(3).all(|three| !world.is_trap(three[1])),
        "{route:?} leaves a trap"
    );

    let turns = squares
        .windows(3)
        .filter(|at| offset(world, at[0], at[1]) != offset(world, at[1], at[2]));
    let mut waypoints = vec![squares[0]];
    waypoints.extend(
        turns
            .map(|three| three[1])
            .chain(squares[1..].last().copied()),
    );
    assert_eq!(
        route.waypoints().collect::<Vec<_>>(),
        waypoints,
        "{route:?}"
    );
    assert_eq!(Vec::from(route.clone()), squares);
}

/// Asserts that a map's route at a square follows next steps until there is none. `seen` is the board as its search saw it.
#[track_caller]
pub fn follow_map(seen: &World, map: &DistanceMap, backward: bool, at: Square) {
    let route = map.route(at);
    assert_eq!(route.is_some(), map.path(at).is_some(), "at {at}");
    let Some(route) = route else { return };
    let with_walls = map.clone().including_walls();
    follow(seen, &route);
    let mut squares = route.squares().to_vec();
    if !backward {
        squares.reverse();
    }
    let seed = squares[squares.len() - 1];
    assert_eq!((squares[0], map.next_step(seed)), (at, None), "{route:?}");
    assert_eq!(
        map.get(seed).map(|head_start| head_start + route.steps()),
        with_walls.get(at),
        "{route:?}"
    );
    assert!(
        squares
            .windows(2)
            .all(|pair| map.next_steps(pair[0]).any(|next| next == pair[1])),
        "{route:?}"
    );
}

/// The routes from one square. Each call puts its question to a searcher, checks the answer, and returns it.
pub struct Start<'a> {
    world: &'a World,
    from: Square,
    steps: Vec<Option<u64>>,
}

impl Start<'_> {
    pub fn new(world: &World, from: Square) -> Start<'_> {
        Start {
            world,
            from,
            steps: world.from_seeds(&[(from, 0)]),
        }
    }

    pub fn steps(&self, to: Square) -> Option<u64> {
        self.steps[self.world.index(to)]
    }

    /// In row-major order.
    fn candidates(&self, within: Option<u32>) -> impl Iterator<Item = (Square, u64)> {
        let reached = self
            .world
            .squares()
            .zip(&self.steps)
            .filter_map(|(at, steps)| Some((at, (*steps)?)));
        reached.filter(move |&(_, steps)| within.is_none_or(|within| steps <= within.into()))
    }

    #[track_caller]
    fn check(
        &self,
        route: Option<&Route>,
        expected: Option<(Square, u64)>,
        question: std::fmt::Arguments<'_>,
    ) {
        let found = route.map(|route| (route.squares()[0], route.end(), u64::from(route.steps())));
        assert_eq!(
            found,
            expected.map(|(end, steps)| (self.from, end, steps)),
            "from {} {question}",
            self.from
        );
        route.inspect(|route| follow(self.world, route));
    }

    pub fn route(&self, searcher: &mut Searcher, board: &Board, to: Square) -> Option<Route> {
        let route = searcher.route(board, self.from, to).unwrap();
        self.check(
            route.as_ref(),
            self.steps(to).map(|steps| (to, steps)),
            format_args!("to {to}"),
        );
        let steps = searcher.min_steps(board, self.from, to).unwrap();
        assert_eq!(
            steps.map(u64::from),
            self.steps(to),
            "the steps from {} to {to}",
            self.from
        );
        let exact = steps.unwrap_or(7);
        for limit in [exact / 2, exact.saturating_sub(1), exact, u32::MAX] {
            self.within(searcher, board, to, limit);
        }
        route
    }

    fn within(&self, searcher: &mut Searcher, board: &Board, to: Square, limit: u32) {
        let expected = self.steps(to).filter(|&steps| steps <= limit.into());
        let steps = searcher
            .min_steps_within(board, self.from, to, limit)
            .unwrap();
        assert_eq!(
            steps.map(u64::from),
            expected,
            "from {} to {to} within {limit}",
            self.from
        );
        let route = searcher.route_within(board, self.from, to, limit).unwrap();
        self.check(
            route.as_ref(),
            expected.map(|steps| (to, steps)),
            format_args!("to {to} within {limit}"),
        );
    }

    pub fn toward(
        &self,
        searcher: &mut Searcher,
        board: &Board,
        to: Square,
        within: Option<u32>,
    ) -> Route {
        let length = |(dx, dy): (i32, i32)| i64::from(dx).pow(2) + i64::from(dy).pow(2);
        let rank = |at: Square| match at {
            _ if at == to => (1, 0),
            _ if self.world.is_beside(at, to) => (2, 0),
            _ => (3, length(offset(self.world, at, to))),
        };
        let best = self
            .candidates(None)
            .min_by_key(|&(at, steps)| (rank(at), steps));
        let whole = searcher.route_toward(board, self.from, to, None).unwrap();
        self.check(Some(&whole), best, format_args!("toward {to}"));

        let Some(within) = within else { return whole };
        let route = searcher
            .route_toward(board, self.from, to, Some(within))
            .unwrap();
        follow(self.world, &route);
        let beginning = whole.iter().take_while(|&(_, steps)| steps <= within);
        assert!(
            route.iter().eq(beginning) && route == whole.within(within),
            "{route:?} is not {whole:?} within {within}"
        );
        route
    }

    pub fn any(&self, searcher: &mut Searcher, board: &Board, goals: &[Square]) -> Option<Route> {
        let least = goals.iter().filter_map(|&goal| self.steps(goal)).min();
        let route = searcher.route_to_any(board, self.from, goals).unwrap();
        let end = route.as_ref().map(Route::end);
        assert_eq!(end.is_some(), least.is_some(), "to any of {goals:?}");
        assert!(end.is_none_or(|end| goals.contains(&end)), "{route:?}");
        self.check(
            route.as_ref(),
            end.zip(least),
            format_args!("to any of {goals:?}"),
        );
        route
    }

    pub fn nearest(
        &self,
        searcher: &mut Searcher,
        board: &Board,
        is_goal: impl Fn(Square) -> bool,
        within: Option<u32>,
    ) -> Option<Route> {
        let best = self
            .candidates(within)
            .filter(|&(at, _)| is_goal(at))
            .min_by_key(|&(_, steps)| steps);
        let ask = |at: Square| {
            assert!(
                board.contains(at),
                "asked about {at}, which is off the board"
            );
            is_goal(at)
        };
        let route = searcher
            .route_to_nearest(board, self.from, ask, within)
            .unwrap();
        self.check(
            route.as_ref(),
            best,
            format_args!("to the nearest goal within {within:?}"),
        );
        route
    }
}
