//! The rules of the game, written as plainly as they can be. It shares no logic with the crate.
//!
//! The engines' unit tests, the integration tests and the fuzz targets all compare with it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::vec::Vec;

use leapers::{Board, Edge, Move, Moves, Square, Terrain, Wrap};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A leap too, which is a ride of one hop.
    Ride,
    UntilBlocked,
    OverHurdle,
    BehindHurdle,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub leap: (i32, i32),
    pub legs: Vec<(i32, i32)>,
    /// The limit of a `Kind::Ride`. `None` rides without one.
    pub hops: Option<u32>,
    pub kind: Kind,
    pub cost: u16,
}

impl Rule {
    pub fn leap(leap: (i32, i32)) -> Rule {
        Rule {
            leap,
            legs: Vec::new(),
            hops: Some(1),
            kind: Kind::Ride,
            cost: 1,
        }
    }
}

#[derive(Clone, Debug)]
pub struct World {
    pub width: i32,
    pub height: i32,
    pub wrap: Wrap,
    /// In row-major order.
    pub terrain: Vec<Terrain>,
    /// In row-major order.
    pub costs: Vec<u16>,
    /// From the first square to the second. Those that are missing are `Open`.
    pub edges: BTreeMap<(Square, Square), Edge>,
    pub rules: Vec<Rule>,
}

/// The steps of every square, in row-major order.
pub type Steps = Vec<Option<u32>>;

impl World {
    pub fn empty(width: i32, height: i32, leaps: &[(i32, i32)]) -> World {
        let terrain = std::vec![Terrain::Open; (width * height) as usize];
        let (costs, rules) = (
            std::vec![1; terrain.len()],
            leaps.iter().copied().map(Rule::leap).collect(),
        );
        World {
            width,
            height,
            wrap: Wrap::None,
            terrain,
            costs,
            edges: BTreeMap::new(),
            rules,
        }
    }

    pub fn board(&self) -> Board {
        let board =
            Board::from_fn(self.width, self.height, |at| self.terrain[self.index(at)]).unwrap();
        let mut board = board
            .with_wrap(self.wrap)
            .with_costs(|at| self.costs[self.index(at)])
            .unwrap();
        self.edges
            .iter()
            .for_each(|(&(from, to), &edge)| board.set_edge(from, to, edge).unwrap());
        board
    }

    pub fn piece(&self) -> Moves {
        let build = |rule: &Rule| {
            let step = rule
                .legs
                .iter()
                .fold(Move::leap(rule.leap.0, rule.leap.1), |step, leg| {
                    step.via(leg.0, leg.1)
                });
            let step = step.costing(rule.cost);
            match (rule.kind, rule.hops) {
                (Kind::Ride, Some(hops)) => step.ride_up_to(hops),
                (Kind::Ride, None) => step.ride(),
                (Kind::UntilBlocked, _) => step.ride_until_blocked(),
                (Kind::OverHurdle, _) => step.ride_over_hurdle(),
                (Kind::BehindHurdle, _) => step.land_behind_hurdle(),
            }
        };
        self.rules.iter().map(build).collect()
    }

    pub fn index(&self, at: Square) -> usize {
        (at.y * self.width + at.x) as usize
    }

    /// The square of an index, taken modulo the area.
    pub fn square(&self, index: usize) -> Square {
        let index = (index % self.terrain.len()) as i32;
        Square::new(index % self.width, index / self.width)
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        (0..self.terrain.len()).map(|index| self.square(index))
    }

    pub fn may_end(&self, at: Square) -> bool {
        [Terrain::Open, Terrain::Stop, Terrain::Trap].contains(&self.terrain[self.index(at)])
    }

    fn may_cross(&self, at: Square) -> bool {
        [Terrain::Open, Terrain::Pass, Terrain::Trap].contains(&self.terrain[self.index(at)])
    }

    fn offset(&self, at: Square, by: (i32, i32)) -> Option<Square> {
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        let (mut x, mut y) = (
            i64::from(at.x) + i64::from(by.0),
            i64::from(at.y) + i64::from(by.1),
        );
        if [Wrap::X, Wrap::Both].contains(&self.wrap) {
            x = x.rem_euclid(width);
        }
        if [Wrap::Y, Wrap::Both].contains(&self.wrap) {
            y = y.rem_euclid(height);
        }
        ((0..width).contains(&x) && (0..height).contains(&y))
            .then(|| Square::new(x as i32, y as i32))
    }

    pub fn is_trap(&self, at: Square) -> bool {
        self.terrain[self.index(at)] == Terrain::Trap
    }

    pub fn edge(&self, from: Square, to: Square) -> Edge {
        self.edges.get(&(from, to)).copied().unwrap_or(Edge::Open)
    }

    /// Lays a border, and says whether the two squares share a side. If they do not, nothing changes.
    pub fn set_border(&mut self, a: Square, b: Square, edge: Edge) -> bool {
        let sides = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        if a == b || !sides.iter().any(|&side| self.offset(a, side) == Some(b)) {
            return false;
        }
        let hardness = |edge| match edge {
            Edge::Open => 0,
            Edge::Extra(steps) => u32::from(steps),
            _ => 1 << 20,
        };
        let is_easier = hardness(edge) < hardness(self.edge(a, b))
            || hardness(edge) < hardness(self.edge(b, a));
        self.edges.extend([((a, b), edge), ((b, a), edge)]);

        // Each block lists its four squares clockwise.
        let block = |first| {
            let corners = [(0, 0), (1, 0), (1, 1), (0, 1)];
            let squares: Option<Vec<Square>> =
                corners.iter().map(|&by| self.offset(first, by)).collect();
            squares.filter(|block| block[0] != block[1] && block[0] != block[3])
        };
        let blocks: Vec<_> = self.squares().filter_map(block).collect();
        for block in blocks {
            if !block.contains(&a) || !block.contains(&b) {
                continue;
            }
            for first in 0..4 {
                let [from, right, to, left] = [0, 1, 2, 3].map(|turn| block[(first + turn) % 4]);
                let way =
                    |corner| hardness(self.edge(from, corner)) + hardness(self.edge(corner, to));
                let old = self.edge(from, to);
                let floor = if is_easier { 0 } else { hardness(old) };
                let diagonal = match (old, way(left).max(way(right)).max(floor)) {
                    (Edge::Link(_), _) => old,
                    (_, steps) if steps >= hardness(Edge::Blocked) => Edge::Blocked,
                    (_, steps) => Edge::Extra(steps.min(65_535) as u16),
                };
                self.edges.insert((from, to), diagonal);
            }
        }
        true
    }

    /// Whether one hop or one link from `at` would arrive at `to`, if a move could end there.
    pub fn is_beside(&self, at: Square, to: Square) -> bool {
        let arrives = |rule: &Rule| {
            let is_a_move = rule.kind != Kind::Ride || rule.hops != Some(0);
            is_a_move && self.hop(rule, at).is_some_and(|(landing, _)| landing == to)
        };
        matches!(self.edge(at, to), Edge::Link(_)) || self.rules.iter().any(arrives)
    }

    /// To a hop, a link is `Blocked`.
    fn is_barred(&self, from: Square, to: Square) -> bool {
        matches!(self.edge(from, to), Edge::Blocked | Edge::Link(_))
    }

    /// Where one hop lands and the steps that its edge adds, unless a leg or an edge stops it or it leaves the board.
    fn hop(&self, rule: &Rule, at: Square) -> Option<(Square, u64)> {
        let landing = self.offset(at, rule.leap)?;
        let is_clear =
            |leg| self.may_cross(leg) && !self.is_barred(at, leg) && !self.is_barred(leg, landing);
        if !rule
            .legs
            .iter()
            .all(|&leg| self.offset(at, leg).is_some_and(is_clear))
            || self.is_barred(at, landing)
        {
            return None;
        }
        Some((
            landing,
            if let Edge::Extra(steps) = self.edge(at, landing) {
                steps.into()
            } else {
                0
            },
        ))
    }

    /// The landings of hops from `from` up to the first that is not passable, and short of a return to `start`. Each
    /// square comes with the extra steps of all the hops up to it.
    fn run(
        &self,
        rule: &Rule,
        from: (Square, u64),
        start: Square,
        hops: Option<u32>,
    ) -> Vec<(Square, u64)> {
        let ((mut at, mut extra), mut landings) = (from, Vec::new());
        for _ in 0..hops.unwrap_or(u32::MAX) {
            let Some((next, more)) = self.hop(rule, at).filter(|&(next, _)| next != start) else {
                break;
            };
            (at, extra) = (next, extra + more);
            landings.push((at, extra));
            if !self.may_cross(at) {
                break;
            }
        }
        landings
    }

    /// The last landing of a ride until blocked, which may be its start, and the extra steps of its hops.
    fn rest(&self, rule: &Rule, start: Square) -> Option<(Square, u64)> {
        let (mut at, mut extra) = (start, 0);
        loop {
            match self
                .hop(rule, at)
                .map(|(next, more)| (next, more, self.terrain[self.index(next)]))
            {
                None | Some((_, _, Terrain::Blocked)) => return Some((at, extra)),
                Some((next, more, Terrain::Stop)) => return Some((next, extra + more)),
                Some((next, ..)) if next == start => return None,
                Some((next, more, _)) => (at, extra) = (next, extra + more),
            }
        }
    }

    /// Where a move can end, and the extra steps of its hops.
    fn ends(&self, rule: &Rule, start: Square) -> Vec<(Square, u64)> {
        let past_hurdle = |hops| match self.run(rule, (start, 0), start, None).last() {
            Some(&hurdle) if !self.may_cross(hurdle.0) => self.run(rule, hurdle, start, hops),
            _ => Vec::new(),
        };
        let mut ends = match rule.kind {
            Kind::Ride => self.run(rule, (start, 0), start, rule.hops),
            Kind::UntilBlocked => self.rest(rule, start).into_iter().collect(),
            Kind::OverHurdle => past_hurdle(None),
            Kind::BehindHurdle => past_hurdle(Some(1)),
        };
        ends.retain(|&(end, _)| end != start && self.may_end(end));
        ends
    }

    /// Where a piece that stands on `start`, be that a trap, can end a move, and the steps of the cheapest such move.
    /// In row-major order.
    pub fn edges_from(&self, start: Square) -> Vec<(Square, u64)> {
        let mut edges = Vec::new();
        for rule in &self.rules {
            let price = |end| u64::from(rule.cost) * u64::from(self.costs[self.index(end)]);
            edges.extend(
                self.ends(rule, start)
                    .into_iter()
                    .map(|(end, extra)| (end, price(end) + extra)),
            );
        }
        let (first, last) = (
            Square::new(0, 0),
            Square::new(self.width - 1, self.height - 1),
        );
        for (&(_, end), &edge) in self.edges.range((start, first)..=(start, last)) {
            match edge {
                Edge::Link(steps) if self.may_end(end) => edges.push((end, steps.into())),
                _ => {}
            }
        }
        edges.sort_by_key(|&(end, steps)| (end.y, end.x, steps));
        edges.dedup_by_key(|&mut (end, _)| end);
        edges
    }

    pub fn moves_from(&self, start: Square) -> Vec<Square> {
        self.edges_from(start)
            .into_iter()
            .map(|(end, _)| end)
            .collect()
    }

    /// The board on which routes start from these seeds, or end on them.
    pub fn seen(&self, seeds: &[(Square, u32)], backward: bool) -> World {
        let mut seen = self.clone();
        for &(at, _) in seeds {
            seen.terrain[self.index(at)] = match self.terrain[self.index(at)] {
                Terrain::Trap => Terrain::Open,
                Terrain::Pass if backward => Terrain::Open,
                Terrain::Blocked if backward => Terrain::Stop,
                other => other,
            };
        }
        seen
    }

    /// Whether a seed on this square lies on a trap, or is a target in a wall. No route passes through it.
    pub fn is_closed(&self, at: Square, backward: bool) -> bool {
        self.is_trap(at) || (backward && !self.may_end(at))
    }

    /// For each square, where a search from these seeds goes by one move, and that move's steps. Going backwards, it lists
    /// every move of the board forwards, and turns that list round.
    pub fn successors(&self, seeds: &[(Square, u32)], backward: bool) -> Vec<Vec<(Square, u64)>> {
        let seen = self.seen(seeds, backward);
        let mut all = std::vec![Vec::new(); self.terrain.len()];
        for start in self.squares() {
            for (end, steps) in seen.edges_from(start) {
                let (at, next) = if backward { (end, start) } else { (start, end) };
                if !seen.is_trap(at) {
                    all[self.index(at)].push((next, steps));
                }
            }
        }
        all
    }

    /// Dijkstra's algorithm. Returns for each square the least steps of any route, and those of any that may go on from there.
    pub fn search(
        &self,
        seeds: &[(Square, u32)],
        backward: bool,
        successors: impl Fn(Square) -> Vec<(Square, u64)>,
    ) -> [Vec<Option<u64>>; 2] {
        let mut is_closed = std::vec![false; self.terrain.len()];
        for &(at, _) in seeds {
            is_closed[self.index(at)] = self.is_closed(at, backward);
        }
        let [mut least, mut onward] = [(); 2].map(|()| std::vec![None; self.terrain.len()]);
        let mut heap: BinaryHeap<_> = seeds
            .iter()
            .map(|&(at, head)| Reverse((u64::from(head), self.index(at), true)))
            .collect();
        while let Some(Reverse((count, index, is_seed))) = heap.pop() {
            least[index].get_or_insert(count);
            if onward[index].is_some() || (is_closed[index] && !is_seed) {
                continue;
            }
            onward[index] = Some(count);
            let fresh = successors(self.square(index))
                .into_iter()
                .filter(|&(next, _)| least[self.index(next)].is_none());
            heap.extend(fresh.map(|(next, more)| Reverse((count + more, self.index(next), false))));
        }
        [least, onward]
    }

    #[expect(
        clippy::wrong_self_convention,
        reason = "it names the direction of a search"
    )]
    pub fn from_seeds(&self, seeds: &[(Square, u32)]) -> Vec<Option<u64>> {
        let seen = self.seen(seeds, false);
        let successors = |at| {
            if seen.is_trap(at) {
                Vec::new()
            } else {
                seen.edges_from(at)
            }
        };
        let [least, _] = self.search(seeds, false, successors);
        least
    }

    /// Walls have steps too.
    pub fn to_seeds(&self, seeds: &[(Square, u32)]) -> Vec<Option<u64>> {
        let successors = self.successors(seeds, true);
        let [least, _] = self.search(seeds, true, |at| successors[self.index(at)].clone());
        least
    }

    pub fn from(&self, sources: &[Square]) -> Steps {
        narrow(&self.from_seeds(&level(sources)))
    }

    pub fn to(&self, targets: &[Square]) -> Steps {
        narrow(&self.to_seeds(&level(targets)))
    }

    /// The label of every square's region: the first square without one shares a new label with all that it both reaches
    /// and is reached from.
    pub fn regions(&self) -> Vec<Option<usize>> {
        let is_member = |at: &Square| self.may_end(*at) && !self.is_trap(*at);
        let mut edges = [(); 2].map(|()| std::vec![Vec::new(); self.terrain.len()]);
        for start in self.squares().filter(is_member) {
            for end in self.moves_from(start).into_iter().filter(is_member) {
                edges[0][self.index(start)].push(self.index(end));
                edges[1][self.index(end)].push(self.index(start));
            }
        }
        let (mut labels, mut count) = (std::vec![None; self.terrain.len()], 0);
        for first in self.squares().filter(is_member).map(|at| self.index(at)) {
            if labels[first].is_none() {
                let [ahead, behind] = edges.each_ref().map(|edges| {
                    let (mut reached, mut stack) =
                        (std::vec![false; edges.len()], std::vec![first]);
                    while let Some(index) = stack.pop() {
                        if !std::mem::replace(&mut reached[index], true) {
                            stack.extend(&edges[index]);
                        }
                    }
                    reached
                });
                (0..labels.len())
                    .filter(|&i| ahead[i] && behind[i])
                    .for_each(|index| labels[index] = Some(count));
                count += 1;
            }
        }
        labels
    }
}

/// Seeds without a head start.
pub fn level(squares: &[Square]) -> Vec<(Square, u32)> {
    squares.iter().map(|&at| (at, 0)).collect()
}

/// Panics at steps beyond `u32`.
pub fn narrow(steps: &[Option<u64>]) -> Steps {
    steps
        .iter()
        .map(|steps| steps.map(|steps| u32::try_from(steps).unwrap()))
        .collect()
}

/// `(±a, ±b)` and `(±b, ±a)` for each pair.
pub fn leaps(leapers: &[(i32, i32)]) -> Vec<(i32, i32)> {
    leapers
        .iter()
        .flat_map(|&(a, b)| {
            [
                (a, b),
                (-a, b),
                (a, -b),
                (-a, -b),
                (b, a),
                (-b, a),
                (b, -a),
                (-b, -a),
            ]
        })
        .collect()
}
