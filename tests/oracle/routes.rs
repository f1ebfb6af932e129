//! Follows routes move by move with the oracle. The tests of the API and the fuzz target share it.

use leapers::{Board, DistanceMap, MoveKind, Route, Searcher, Square, Wrap};

use super::oracle::{World, narrow};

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

/// Gives the length of an offset: for a hex piece, on its own grid.
fn ruler(world: &World) -> impl Fn((i32, i32)) -> i128 {
    let moves = world.piece();
    let leaps: Vec<(i128, i128)> = moves
        .iter()
        .map(|mv| (mv.offset().0.into(), mv.offset().1.into()))
        .collect();
    let sum = |term: fn(&(i128, i128)) -> i128| leaps.iter().map(term).sum::<i128>();
    let (a, b, c) = (sum(|l| l.0 * l.0), sum(|l| l.1 * l.1), sum(|l| l.0 * l.1));
    let is_across = |u: &(i128, i128), v: &(i128, i128)| u.0 * v.1 != u.1 * v.0;
    let is_hex = leaps.len() == 6
        && moves.iter().all(|mv| mv.kind() == MoveKind::Leap)
        && leaps.iter().all(|u| leaps.contains(&(-u.0, -u.1)))
        && leaps.iter().any(|u| {
            leaps
                .iter()
                .any(|v| is_across(u, v) && leaps.contains(&(u.0 + v.0, u.1 + v.1)))
        });
    let (a, b, c) = if is_hex { (a, b, c) } else { (1, 1, 0) };
    move |(x, y)| {
        let (x, y) = (i128::from(x), i128::from(y));
        b * x * x - 2 * c * x * y + a * y * y
    }
}

/// All that a map from or to some seeds should say. Each list is in row-major order.
pub struct ExpectedMap {
    /// The board on which its routes run.
    seen: World,
    backward: bool,
    pub steps: Vec<Option<u64>>,
    /// Like `steps`, but a wall that the map hides has those of a piece that starts there.
    from_start: Vec<Option<u64>>,
    /// The steps of the rest of a route that has come to each square.
    onward: Vec<Option<u64>>,
    nexts: Vec<Vec<Square>>,
    /// The seeds that no route passes through.
    closed: Vec<Square>,
}

impl ExpectedMap {
    /// The map as it is returned, and after `including_walls`.
    pub fn new(
        world: &World,
        seeds: &[(Square, u32)],
        backward: bool,
        within: Option<u32>,
    ) -> [ExpectedMap; 2] {
        let successors = world.successors(seeds, backward);
        let in_range = |steps: Option<u64>| {
            steps.filter(|&steps| within.is_none_or(|within| steps <= within.into()))
        };
        let [least, onward] = world
            .search(seeds, backward, |at| successors[world.index(at)].clone())
            .map(|all| all.into_iter().map(in_range).collect::<Vec<_>>());
        let closed: Vec<_> = seeds
            .iter()
            .map(|seed| seed.0)
            .filter(|&at| world.is_closed(at, backward))
            .collect();
        [false, true].map(|with_walls| {
            let (mut steps, mut from_start) = (least.clone(), least.clone());
            for at in world
                .squares()
                .filter(|&at| backward && !with_walls && !world.may_end(at))
            {
                let index = world.index(at);
                steps[index] = onward[index].filter(|_| closed.contains(&at));
                from_start[index] = steps[index].or(least[index]);
            }
            let mut nexts = vec![Vec::new(); steps.len()];
            for (nearer, rest) in world
                .squares()
                .filter_map(|at| Some((at, onward[world.index(at)]?)))
            {
                for &(at, more) in &successors[world.index(nearer)] {
                    let index = world.index(at);
                    let is_origin = closed.contains(&at) && from_start[index] == onward[index];
                    if from_start[index] == Some(rest + more) && !is_origin {
                        nexts[index].push(nearer);
                    }
                }
            }
            ExpectedMap {
                seen: world.seen(seeds, backward),
                backward,
                steps,
                from_start,
                onward: onward.clone(),
                nexts,
                closed: closed.clone(),
            }
        })
    }

    /// Compares every square's steps, next steps and flow, and the paths and routes of about `routes` squares.
    pub fn check(&self, map: &DistanceMap, routes: usize) {
        let world = &self.seen;
        let mut flow = vec![Some((i32::MIN, 0)); self.steps.len()];
        map.write_flow_field(&mut flow, |offset| offset).unwrap();
        for (index, at) in world.squares().enumerate() {
            let (steps, nexts) = (self.steps[index], &self.nexts[index]);
            assert_eq!(map.get(at).map(u64::from), steps, "the steps at {at}");
            assert_eq!(map.next_steps(at).collect::<Vec<_>>(), *nexts, "at {at}");
            assert_eq!(map.next_step(at), nexts.first().copied(), "at {at}");
            let shortest = nexts
                .iter()
                .map(|&next| offset(world, at, next))
                .min_by_key(|(dx, dy)| dx * dx + dy * dy);
            assert_eq!(flow[index], steps.and(shortest), "the flow at {at}");
        }
        let steps = narrow(&self.steps);
        let mut cells = vec![Some(u32::MAX); steps.len()];
        map.write_cells(&mut cells, |steps| steps).unwrap();
        assert_eq!(cells, steps);
        assert!(map.values().eq(cells));
        assert!(
            map.iter().eq(world
                .squares()
                .zip(&steps)
                .filter_map(|(at, &steps)| Some((at, steps?))))
        );
        assert_eq!(map.max_steps(), steps.iter().copied().max().flatten());

        let samples = world.squares().step_by(1 + steps.len() / routes);
        samples
            .chain(self.closed.iter().copied())
            .for_each(|at| self.check_route(map, at));
    }

    /// The next steps of a route that has come to `at` from `start`.
    fn nexts_on_the_way(&self, start: Square, at: Square) -> &[Square] {
        if at != start && self.closed.contains(&at) {
            &[]
        } else {
            &self.nexts[self.seen.index(at)]
        }
    }

    fn check_route(&self, map: &DistanceMap, start: Square) {
        let Some(steps) = self.from_start[self.seen.index(start)] else {
            return assert_eq!(
                (map.path(start), map.route(start)),
                (None, None),
                "at {start}"
            );
        };
        let from_start = |mut squares: Vec<Square>| {
            if !self.backward {
                squares.reverse();
            }
            squares
        };
        let path = std::iter::successors(Some(start), |&at| {
            self.nexts_on_the_way(start, at).first().copied()
        });
        assert_eq!(map.path(start).map(from_start), Some(path.collect()));

        let route = map.route(start).unwrap();
        follow(&self.seen, &route);
        let squares = from_start(route.squares().to_vec());
        let seed = squares[squares.len() - 1];
        assert!(
            squares[0] == start && self.nexts_on_the_way(start, seed).is_empty(),
            "{route:?}"
        );
        assert!(
            squares
                .windows(2)
                .all(|pair| self.nexts_on_the_way(start, pair[0]).contains(&pair[1])),
            "{route:?}"
        );
        assert_eq!(
            self.onward[self.seen.index(seed)],
            Some(steps - u64::from(route.steps())),
            "{route:?}"
        );
    }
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
        let length = ruler(self.world);
        let gap = |at: Square| length(offset(self.world, at, to));
        let rank = |at: Square| match at {
            _ if at == to => (1, 0),
            _ if self.world.is_beside(at, to) => (2, 0),
            _ => (3, gap(at)),
        };
        let best = self
            .candidates(None)
            .min_by_key(|&(at, steps)| (rank(at), steps, gap(at)));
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
        let length = ruler(self.world);
        let best = self
            .candidates(within)
            .filter(|&(at, _)| is_goal(at))
            .min_by_key(|&(at, steps)| (steps, length(offset(self.world, self.from, at))));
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
