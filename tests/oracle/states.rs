//! A state space as an explicit graph, written from the words of its documentation. It shares no logic with the crate.

use std::collections::BTreeSet;
use std::vec::Vec;

use leapers::{Square, StateMap, StateRoute, StateSpace};

use super::oracle::World;

pub type Node = (Square, usize);

#[derive(Clone, Debug)]
pub struct StateRule {
    pub from: usize,
    pub to: usize,
    /// An index into the worlds of the space.
    pub world: usize,
    /// The steps of a switch on the world's board. Without them the rule moves the world's piece.
    pub switch: Option<u16>,
}

#[derive(Clone, Debug)]
pub struct Space {
    pub states: usize,
    /// There is at least one. All have the same size, and none has a trap.
    pub worlds: Vec<World>,
    pub rules: Vec<StateRule>,
}

impl Space {
    /// Rules of the same world get clones of one board.
    pub fn build(&self) -> StateSpace {
        let boards: Vec<_> = self.worlds.iter().map(World::board).collect();
        let (width, height) = (boards[0].width(), boards[0].height());
        let mut space = StateSpace::new(width, height, self.states).unwrap();
        for rule in &self.rules {
            let board = &boards[rule.world];
            let added = match rule.switch {
                Some(steps) => space.add_switch(rule.from, rule.to, steps, board),
                None => space.add_moves(rule.from, rule.to, self.worlds[rule.world].piece(), board),
            };
            added.unwrap();
        }
        space
    }

    /// The node of a number, taken modulo the count of nodes.
    pub fn node(&self, number: usize) -> Node {
        let area = self.worlds[0].terrain.len();
        (self.worlds[0].square(number), number / area % self.states)
    }

    fn number(&self, (at, state): Node) -> usize {
        state * self.worlds[0].terrain.len() + self.worlds[0].index(at)
    }

    /// Lists every move and switch.
    pub fn graph(&self) -> Graph<'_> {
        let mut arcs = std::vec![Vec::new(); self.states * self.worlds[0].terrain.len()];
        for rule in &self.rules {
            let world = &self.worlds[rule.world];
            for at in world.squares() {
                let ends = match rule.switch {
                    None => world.edges_from(at),
                    Some(steps) if world.may_end(at) => std::vec![(at, steps.into())],
                    Some(_) => Vec::new(),
                };
                for (end, steps) in ends {
                    arcs[self.number((at, rule.from))].push((self.number((end, rule.to)), steps));
                }
            }
        }
        Graph { space: self, arcs }
    }
}

pub struct Graph<'a> {
    space: &'a Space,
    /// For each node, the nodes that it leads to and the steps to each.
    arcs: Vec<Vec<(usize, u64)>>,
}

impl Graph<'_> {
    /// The steps of each node from the seeds, or to them, by Dijkstra's algorithm.
    pub fn distances(&self, seeds: &[Node], backward: bool) -> Vec<Option<u64>> {
        let space = self.space;
        let mut reversed = std::vec![Vec::new(); self.arcs.len()];
        for (start, arcs) in self.arcs.iter().enumerate() {
            for &(end, steps) in arcs {
                reversed[end].push((start, steps));
            }
        }
        let arcs = if backward { &reversed } else { &self.arcs };

        let mut distances = std::vec![None; arcs.len()];
        let mut open: BTreeSet<_> = seeds.iter().map(|&seed| (0, space.number(seed))).collect();
        while let Some((steps, node)) = open.pop_first() {
            if distances[node].is_none() {
                distances[node] = Some(steps);
                open.extend(arcs[node].iter().map(|&(next, more)| (steps + more, next)));
            }
        }

        for (number, steps) in distances.iter_mut().enumerate() {
            let (at, state) = space.node(number);
            let is_floor = |rule: &StateRule| {
                (rule.from == state || rule.to == state) && space.worlds[rule.world].may_end(at)
            };
            if backward && !seeds.contains(&(at, state)) && !space.rules.iter().any(is_floor) {
                *steps = None;
            }
        }
        distances
    }

    /// Asserts that a route can be travelled in its steps, and visits no node twice. Returns its two ends.
    #[track_caller]
    fn follow(&self, route: &StateRoute) -> [Node; 2] {
        let nodes = route.nodes();
        let mut steps = 0;
        for pair in nodes.windows(2) {
            let arcs = self.arcs[self.space.number(pair[0])].iter();
            let ways = arcs.filter(|arc| arc.0 == self.space.number(pair[1]));
            let cheapest = ways.map(|arc| arc.1).min();
            steps += cheapest.unwrap_or_else(|| panic!("no way along {pair:?} in {route:?}"));
        }
        assert_eq!(u64::from(route.steps()), steps, "{route:?}");
        assert_eq!(BTreeSet::from_iter(nodes).len(), nodes.len(), "{route:?}");
        [nodes[0], nodes[nodes.len() - 1]]
    }

    /// Compares all the steps of a map, and some of its routes.
    #[track_caller]
    pub fn check_map(&self, name: &str, map: &StateMap, seeds: &[Node], backward: bool) {
        let space = self.space;
        let expected = self.distances(seeds, backward);
        for (number, &steps) in expected.iter().enumerate() {
            let (at, state) = space.node(number);
            assert_eq!(
                map.get(at, state).map(u64::from),
                steps,
                "{name}: {at} in {state}"
            );
        }
        for at in space.worlds[0].squares() {
            let all = (0..space.states).filter_map(|state| expected[space.number((at, state))]);
            assert_eq!(map.least(at).map(u64::from), all.min(), "{name}: {at}");
        }
        for number in (0..expected.len()).step_by(1 + expected.len() / 13) {
            let (at, state) = space.node(number);
            let route = map.route(at, state);
            let steps = route.as_ref().map(|route| route.steps().into());
            assert_eq!(steps, expected[number], "{name}: {route:?}");
            if let Some(route) = route {
                let [first, last] = self.follow(&route);
                let (own, seed) = if backward {
                    (first, last)
                } else {
                    (last, first)
                };
                assert!(
                    own == (at, state) && seeds.contains(&seed),
                    "{name}: {route:?}"
                );
            }
        }
    }

    /// Asks for a route, checks it, and returns it.
    #[track_caller]
    pub fn check_route(
        &self,
        built: &mut StateSpace,
        sources: &[Node],
        goals: &[Node],
    ) -> Option<StateRoute> {
        let route = built
            .route(sources.iter().copied(), goals.iter().copied())
            .unwrap();
        self.check_found(route.as_ref(), sources, goals);
        route
    }

    /// Asserts that this is a shortest route, or that there is none.
    #[track_caller]
    pub fn check_found(&self, route: Option<&StateRoute>, sources: &[Node], goals: &[Node]) {
        let distances = self.distances(sources, false);
        let least = goals
            .iter()
            .filter_map(|&goal| distances[self.space.number(goal)])
            .min();
        let steps = route.map(|route| route.steps().into());
        assert_eq!(steps, least, "from {sources:?} to {goals:?}");
        if let Some(route) = route {
            let [first, last] = self.follow(route);
            assert!(
                sources.contains(&first) && goals.contains(&last),
                "{route:?}"
            );
        }
    }
}
