//! Searches with state, against the textbook search over a flat `Vec` that has the state in its index.
//!
//! The boards exist already. Our side builds its `StateSpace` within the timing, and the textbook allocates its `Vec`.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use leapers::pieces::Wazir;
use leapers::{Board, Moves, StateMap, StateSpace};

use crate::Options;
use crate::common::field::{At, Field, Random};
use crate::common::layouts;
use crate::common::real::RealMap;
use crate::common::textbook::UNREACHED;
use crate::report::{duel, heading};

const AHEAD: [At; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// A square in a state.
type Node = (At, usize);

pub fn run(options: &Options, maps: &[RealMap]) {
    heading("State", &["textbook"]);
    robots(options, "caves", || layouts::caves(400, options.seed));
    robots(options, "rooms", || layouts::rooms(400, options.seed));
    for map in maps {
        robots(options, &map.name, || map.field.clone());
    }
    for (side, most) in [(300, 4), (950, 4)] {
        broken_walls(options, side, most);
    }
    for (floors, climb) in [(60, 1), (600, 1), (60, 3)] {
        voxels(options, floors, climb);
    }
    keys(options, 8);
    for (least, most) in [(1, 3), (4, 10)] {
        straight_runs(options, least, most);
    }
    for period in [60, 600] {
        hazards(options, period);
    }
}

fn index(field: &Field, (at, state): Node) -> usize {
    state * field.walls.len() + field.index(at)
}

fn plus((x, y): At, (dx, dy): At) -> At {
    (x + dx, y + dy)
}

fn robots(options: &Options, level: &str, make: impl FnOnce() -> Field) {
    let field = LazyCell::new(make);
    for turn in [2, 1000] {
        let name = format!("state: far routes of a robot, {level}, turns of {turn}");
        if !options.wants(&name) {
            continue;
        }
        let ours = |&(from, to): &(At, At)| robot_route(&field.board, turn, from, to);
        let by_hand = |&(from, to): &(At, At)| robot_by_hand(&field, turn.into(), from, to);
        let pairs = far_pairs(&field, options.seed);
        assert!(
            pairs.iter().all(|pair| ours(pair) == by_hand(pair)),
            "{name}"
        );
        duel(&name, &pairs, ours, by_hand);
    }
}

/// Pairs of squares that are joined, but not by less than half the board's width.
fn far_pairs(field: &Field, seed: u64) -> Vec<(At, At)> {
    let mut random = Random(seed);
    let draw = || {
        (
            field.free_square(&mut random),
            field.free_square(&mut random),
        )
    };
    let is_far = |&(from, to): &(At, At)| {
        field.board.min_steps(Wazir, from, to).unwrap() >= Some(field.width as u32 / 2)
    };
    std::iter::repeat_with(draw)
        .take(1000)
        .filter(is_far)
        .take(5)
        .collect()
}

fn robot_route(board: &Board, turn: u16, from: At, to: At) -> Option<u32> {
    let mut robot = StateSpace::new(board.width(), board.height(), 4).unwrap();
    for (facing, ahead) in AHEAD.into_iter().enumerate() {
        let drive = Moves::from_offsets([ahead]);
        robot.add_moves(facing, facing, drive, board).unwrap();
        robot
            .add_switch(facing, (facing + 1) % 4, turn, board)
            .unwrap();
        robot
            .add_switch(facing, (facing + 3) % 4, turn, board)
            .unwrap();
    }
    let route = robot.route([(from, 0)], (0..4).map(|facing| (to, facing)));
    route.unwrap().map(|route| route.steps())
}

/// A* with a binary heap and the Manhattan distance. Of equal nodes it expands the one nearest the goal, and it keeps no parents.
fn robot_by_hand(field: &Field, turn: u32, from: At, to: At) -> Option<u32> {
    let heuristic = |(x, y): At| x.abs_diff(to.0) + y.abs_diff(to.1);
    let mut steps = vec![UNREACHED; 4 * field.walls.len()];
    let mut heap = BinaryHeap::from([Reverse((heuristic(from), Reverse(0), from, 0u8))]);
    steps[index(field, (from, 0))] = 0;
    while let Some(Reverse((_, Reverse(so_far), at, facing))) = heap.pop() {
        if at == to {
            return Some(so_far);
        }
        if so_far > steps[index(field, (at, facing.into()))] {
            continue;
        }
        let drive = (plus(at, AHEAD[usize::from(facing)]), facing, 1);
        for (next, facing, more) in [
            drive,
            (at, (facing + 1) % 4, turn),
            (at, (facing + 3) % 4, turn),
        ] {
            if !field.is_free(next) {
                continue;
            }
            let known = &mut steps[index(field, (next, facing.into()))];
            if so_far + more < *known {
                *known = so_far + more;
                heap.push(Reverse((
                    *known + heuristic(next),
                    Reverse(*known),
                    next,
                    facing,
                )));
            }
        }
    }
    None
}

/// Shows its visitor each node that one step leads to from a node.
trait Successors {
    fn each(&self, node: Node, visit: impl FnMut(Node, u32));
}

fn bfs(field: &Field, states: usize, from: At, graph: &impl Successors) -> Vec<u32> {
    let mut steps = vec![UNREACHED; states * field.walls.len()];
    let mut queue = VecDeque::from([(from, 0)]);
    steps[index(field, (from, 0))] = 0;
    while let Some(node) = queue.pop_front() {
        let so_far = steps[index(field, node)];
        graph.each(node, |next, _| {
            let known = &mut steps[index(field, next)];
            if *known == UNREACHED {
                *known = so_far + 1;
                queue.push_back(next);
            }
        });
    }
    steps
}

fn dijkstra(field: &Field, states: usize, from: At, graph: &impl Successors) -> Vec<u32> {
    let mut steps = vec![UNREACHED; states * field.walls.len()];
    let mut heap = BinaryHeap::from([Reverse((0, from, 0u32))]);
    steps[index(field, (from, 0))] = 0;
    while let Some(Reverse((so_far, at, state))) = heap.pop() {
        if so_far > steps[index(field, (at, state as usize))] {
            continue;
        }
        graph.each((at, state as usize), |next, more| {
            let known = &mut steps[index(field, next)];
            if so_far + more < *known {
                *known = so_far + more;
                heap.push(Reverse((*known, next.0, next.1 as u32)));
            }
        });
    }
    steps
}

/// Checks and times whole maps from a few squares of `field`, which is the board of state 0.
fn maps(
    name: &str,
    field: &Field,
    build: impl Fn() -> leapers::Result<StateSpace>,
    by_hand: impl Fn(At) -> Vec<u32>,
) {
    let ours = |&from: &At| -> StateMap { build().unwrap().distances_from([(from, 0)]).unwrap() };
    let starts = &field.starts(&Wazir, 2, 1);
    for from in starts {
        let map = ours(from);
        let steps = by_hand(*from);
        let states = 0..steps.len() / field.walls.len();
        let nodes = states.flat_map(|state| field.squares().map(move |at| (at, state)));
        let found = nodes.map(|(at, state)| map.get(at, state).unwrap_or(UNREACHED));
        assert!(found.eq(steps), "{name}: the maps differ");
    }
    duel(name, starts, ours, |&from| by_hand(from));
}

/// The state is the number of walls that have been broken.
struct BrokenWalls {
    field: Field,
    most: usize,
}

impl Successors for BrokenWalls {
    fn each(&self, (at, broken): Node, mut visit: impl FnMut(Node, u32)) {
        let field = &self.field;
        for (x, y) in AHEAD.map(|ahead| plus(at, ahead)) {
            if (0..field.width).contains(&x) && (0..field.height).contains(&y) {
                let broken = broken + usize::from(field.walls[field.index((x, y))]);
                if broken <= self.most {
                    visit(((x, y), broken), 1);
                }
            }
        }
    }
}

fn broken_walls(options: &Options, side: i32, most: usize) {
    let name = format!("state: a map of {side} × {side}, 25% walls, of which {most} may be broken");
    if !options.wants(&name) {
        return;
    }
    let field = Field::random(side, side, 25, options.seed);
    // Only walls can be broken here, so that the state is exactly their count, as in the textbook search.
    let walls = Field::from_fn(side, side, |x, y| field.is_free((x, y))).board;
    let graph = BrokenWalls { field, most };
    let field = &graph.field;
    let build = || {
        let mut space = StateSpace::new(side, side, most + 1)?;
        for broken in 0..=most {
            space.add_moves(broken, broken, Wazir, &field.board)?;
            if broken < most {
                space.add_moves(broken, broken + 1, Wazir, &walls)?;
            }
        }
        Ok(space)
    };
    maps(&name, field, build, |from| {
        bfs(field, most + 1, from, &graph)
    });
}

/// A board of 90 × 70 for each state, with 25% walls.
fn layers(options: &Options, count: usize) -> Vec<Field> {
    let layer = |index: usize| Field::random(90, 70, 25, options.seed + ((index as u64) << 32));
    (0..count).map(layer).collect()
}

/// The state is the floor.
struct Voxels {
    floors: Vec<Field>,
    climb: u16,
}

impl Successors for Voxels {
    fn each(&self, (at, floor): Node, mut visit: impl FnMut(Node, u32)) {
        for next in AHEAD.map(|ahead| plus(at, ahead)) {
            if self.floors[floor].is_free(next) {
                visit((next, floor), 1);
            }
        }
        for next in [floor.wrapping_sub(1), floor + 1] {
            if self.floors.get(next).is_some_and(|field| field.is_free(at)) {
                visit((at, next), self.climb.into());
            }
        }
    }
}

fn voxels(options: &Options, count: usize, climb: u16) {
    let name = format!("state: a map of 90 × 70 × {count} voxels, 25% solid, climbs of {climb}");
    if !options.wants(&name) {
        return;
    }
    let floors = layers(options, count);
    let graph = Voxels { floors, climb };
    let build = || {
        let mut space = StateSpace::new(90, 70, count)?;
        for (floor, field) in graph.floors.iter().enumerate() {
            space.add_moves(floor, floor, Wazir, &field.board)?;
            for from in [floor.wrapping_sub(1), floor + 1] {
                if from < count {
                    space.add_switch(from, floor, climb, &field.board)?;
                }
            }
        }
        Ok(space)
    };
    let field = &graph.floors[0];
    maps(&name, field, build, |from| match climb {
        1 => bfs(field, count, from, &graph),
        _ => dijkstra(field, count, from, &graph),
    });
}

/// The state has a bit for each key that is held. Picking one up takes no steps.
struct Keys {
    field: Field,
    /// For each square, the bit of its key, or 0.
    bits: Vec<usize>,
}

impl Successors for Keys {
    fn each(&self, (at, held): Node, mut visit: impl FnMut(Node, u32)) {
        for next in AHEAD.map(|ahead| plus(at, ahead)) {
            if self.field.is_free(next) {
                visit((next, held), 1);
            }
        }
        let bit = self.bits[self.field.index(at)];
        if bit & !held != 0 {
            visit((at, held | bit), 0);
        }
    }
}

fn keys(options: &Options, count: usize) {
    let name = format!("state: a map of 64 × 64, 25% walls, with {count} keys");
    if !options.wants(&name) {
        return;
    }
    let field = Field::random(64, 64, 25, options.seed);
    let mut random = Random(options.seed);
    let mut bits = vec![0usize; field.walls.len()];
    for key in 0..count {
        bits[field.index(field.free_square(&mut random))] = 1 << key;
    }
    let only_key =
        |key: usize| Field::from_fn(64, 64, |x, y| bits[field.index((x, y))] != 1 << key).board;
    let places: Vec<Board> = (0..count).map(only_key).collect();
    let graph = Keys { field, bits };
    let field = &graph.field;
    let build = || {
        let mut space = StateSpace::new(64, 64, 1 << count)?;
        for held in 0..1 << count {
            space.add_moves(held, held, Wazir, &field.board)?;
            for key in (0..count).filter(|key| held >> key & 1 == 0) {
                space.add_switch(held, held | 1 << key, 0, &places[key])?;
            }
        }
        Ok(space)
    };
    maps(&name, field, build, |from| {
        dijkstra(field, 1 << count, from, &graph)
    });
}

/// The state is 4 × (the moves in a straight line − 1) + their direction.
struct StraightRuns {
    field: Field,
    least: usize,
    most: usize,
}

impl StraightRuns {
    /// The states that one move leads to.
    fn next_states(&self, state: usize) -> impl Iterator<Item = usize> {
        let run = state / 4 + 1;
        let turns = (run >= self.least).then_some([(state + 1) % 4, (state + 3) % 4]);
        turns
            .into_iter()
            .flatten()
            .chain((run < self.most).then_some(state + 4))
    }
}

impl Successors for StraightRuns {
    fn each(&self, (at, state): Node, mut visit: impl FnMut(Node, u32)) {
        for next_state in self.next_states(state) {
            let next = plus(at, AHEAD[next_state % 4]);
            if self.field.is_free(next) {
                visit((next, next_state), self.field.cost(next));
            }
        }
    }
}

fn straight_runs(options: &Options, least: usize, most: usize) {
    let name = format!(
        "state: a map of 141 × 141 digit costs, {least} to {most} moves in a straight line"
    );
    if !options.wants(&name) {
        return;
    }
    let mut random = Random(options.seed);
    let field = Field::empty(141, 141).with_costs(|_| 1 + random.below(9) as u16);
    let graph = StraightRuns { field, least, most };
    let field = &graph.field;
    let build = || {
        let mut space = StateSpace::new(141, 141, 4 * most)?;
        for state in 0..4 * most {
            for next in graph.next_states(state) {
                space.add_moves(
                    state,
                    next,
                    Moves::from_offsets([AHEAD[next % 4]]),
                    &field.board,
                )?;
            }
        }
        Ok(space)
    };
    maps(&name, field, build, |from| {
        dijkstra(field, 4 * most, from, &graph)
    });
}

/// The state is the tick.
struct Hazards(Vec<Field>);

impl Successors for Hazards {
    fn each(&self, (at, tick): Node, mut visit: impl FnMut(Node, u32)) {
        let tick = if tick + 1 == self.0.len() {
            0
        } else {
            tick + 1
        };
        for next in [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)].map(|by| plus(at, by)) {
            if self.0[tick].is_free(next) {
                visit((next, tick), 1);
            }
        }
    }
}

fn hazards(options: &Options, period: usize) {
    let name = format!("state: a map of 90 × 70, 25% hazards that repeat after {period} ticks");
    if !options.wants(&name) {
        return;
    }
    let graph = Hazards(layers(options, period));
    let build = || {
        let mut space = StateSpace::new(90, 70, period)?;
        for tick in 0..period {
            let next = (tick + 1) % period;
            space.add_moves(tick, next, Wazir, &graph.0[next].board)?;
            space.add_switch(tick, next, 1, &graph.0[next].board)?;
        }
        Ok(space)
    };
    let field = &graph.0[0];
    maps(&name, field, build, |from| bfs(field, period, from, &graph));
}
