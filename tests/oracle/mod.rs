//! The rules of the game, written as plainly as they can be. It shares no logic with the crate.
//!
//! The engines' unit tests, the integration tests and the fuzz targets all compare with it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::vec::Vec;

use leapers::{Board, Move, Moves, Square, Terrain, Wrap};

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
        Rule { leap, legs: Vec::new(), hops: Some(1), kind: Kind::Ride, cost: 1 }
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
    pub rules: Vec<Rule>,
}

/// The steps of every square, in row-major order.
pub type Steps = Vec<Option<u32>>;

impl World {
    pub fn open(width: i32, height: i32, leaps: &[(i32, i32)]) -> World {
        let terrain = std::vec![Terrain::Open; (width * height) as usize];
        let (costs, rules) = (std::vec![1; terrain.len()], leaps.iter().copied().map(Rule::leap).collect());
        World { width, height, wrap: Wrap::None, terrain, costs, rules }
    }

    pub fn board(&self) -> Board {
        let board = Board::from_fn(self.width, self.height, |at| self.terrain[self.index(at)]).unwrap();
        board.with_wrap(self.wrap).with_costs(|at| self.costs[self.index(at)]).unwrap()
    }

    pub fn piece(&self) -> Moves {
        let build = |rule: &Rule| {
            let step = rule.legs.iter().fold(Move::leap(rule.leap.0, rule.leap.1), |step, leg| step.via(leg.0, leg.1));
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
        let (mut x, mut y) = (i64::from(at.x) + i64::from(by.0), i64::from(at.y) + i64::from(by.1));
        if [Wrap::X, Wrap::Both].contains(&self.wrap) {
            x = x.rem_euclid(width);
        }
        if [Wrap::Y, Wrap::Both].contains(&self.wrap) {
            y = y.rem_euclid(height);
        }
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| Square::new(x as i32, y as i32))
    }

    pub fn is_trap(&self, at: Square) -> bool {
        self.terrain[self.index(at)] == Terrain::Trap
    }

    /// Where one hop lands, unless a leg is blocked or it leaves the board.
    fn hop(&self, rule: &Rule, at: Square) -> Option<Square> {
        let clear = rule.legs.iter().all(|&leg| self.offset(at, leg).is_some_and(|leg| self.may_cross(leg)));
        self.offset(at, rule.leap).filter(|_| clear)
    }

    /// The landings of hops from `from` up to the first that is not passable, and short of a return to `start`.
    fn run(&self, rule: &Rule, from: Square, start: Square, hops: Option<u32>) -> Vec<Square> {
        let (mut at, mut landings) = (from, Vec::new());
        for _ in 0..hops.unwrap_or(u32::MAX) {
            let Some(next) = self.hop(rule, at).filter(|&next| next != start) else { break };
            at = next;
            landings.push(at);
            if !self.may_cross(at) {
                break;
            }
        }
        landings
    }

    /// The last landing of a ride until blocked, which may be its start.
    fn rest(&self, rule: &Rule, start: Square) -> Option<Square> {
        let mut at = start;
        loop {
            match self.hop(rule, at).map(|next| (next, self.terrain[self.index(next)])) {
                None | Some((_, Terrain::Blocked)) => return Some(at),
                Some((next, Terrain::Stop)) => return Some(next),
                Some((next, _)) if next == start => return None,
                Some((next, _)) => at = next,
            }
        }
    }

    fn ends(&self, rule: &Rule, start: Square) -> Vec<Square> {
        let past_hurdle = |hops| match self.run(rule, start, start, None).last() {
            Some(&hurdle) if !self.may_cross(hurdle) => self.run(rule, hurdle, start, hops),
            _ => Vec::new(),
        };
        let mut ends = match rule.kind {
            Kind::Ride => self.run(rule, start, start, rule.hops),
            Kind::UntilBlocked => self.rest(rule, start).into_iter().collect(),
            Kind::OverHurdle => past_hurdle(None),
            Kind::BehindHurdle => past_hurdle(Some(1)),
        };
        ends.retain(|&end| end != start && self.may_end(end));
        ends
    }

    /// Where a piece that stands on `start`, be that a trap, can end a move, and the steps of the cheapest such move.
    /// In row-major order.
    pub fn edges_from(&self, start: Square) -> Vec<(Square, u64)> {
        let mut edges = Vec::new();
        for rule in &self.rules {
            let price = |end| u64::from(rule.cost) * u64::from(self.costs[self.index(end)]);
            edges.extend(self.ends(rule, start).into_iter().map(|end| (end, price(end))));
        }
        edges.sort_by_key(|&(end, steps)| (end.y, end.x, steps));
        edges.dedup_by_key(|&mut (end, _)| end);
        edges
    }

    pub fn moves_from(&self, start: Square) -> Vec<Square> {
        self.edges_from(start).into_iter().map(|(end, _)| end).collect()
    }

    /// The board as a search from these seeds sees it, or one to them.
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

    /// Dijkstra's algorithm. A trap gets its steps, and the search goes no farther from it.
    fn flood(&self, seeds: &[(Square, u32)], edges: impl Fn(Square) -> Vec<(Square, u64)>) -> Vec<Option<u64>> {
        let mut steps = std::vec![None; self.terrain.len()];
        let mut heap: BinaryHeap<_> =
            seeds.iter().map(|&(at, head)| Reverse((u64::from(head), self.index(at)))).collect();
        while let Some(Reverse((count, index))) = heap.pop() {
            if steps[index].is_some() {
                continue;
            }
            steps[index] = Some(count);
            if !self.is_trap(self.square(index)) {
                let fresh =
                    edges(self.square(index)).into_iter().filter(|&(next, _)| steps[self.index(next)].is_none());
                heap.extend(fresh.map(|(next, more)| Reverse((count + more, self.index(next)))));
            }
        }
        steps
    }

    #[expect(clippy::wrong_self_convention, reason = "it names the direction of a search")]
    pub fn from_seeds(&self, seeds: &[(Square, u32)]) -> Vec<Option<u64>> {
        let seen = self.seen(seeds, false);
        seen.flood(seeds, |at| seen.edges_from(at))
    }

    /// Lists every move of the board forwards, and follows that list backwards.
    pub fn to_seeds(&self, seeds: &[(Square, u32)]) -> Vec<Option<u64>> {
        let seen = self.seen(seeds, true);
        let mut arrivals = std::vec![Vec::new(); self.terrain.len()];
        for start in self.squares() {
            seen.edges_from(start).into_iter().for_each(|(end, steps)| arrivals[self.index(end)].push((start, steps)));
        }
        seen.flood(seeds, |at| arrivals[self.index(at)].clone())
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
                    let (mut reached, mut stack) = (std::vec![false; edges.len()], std::vec![first]);
                    while let Some(index) = stack.pop() {
                        if !std::mem::replace(&mut reached[index], true) {
                            stack.extend(&edges[index]);
                        }
                    }
                    reached
                });
                (0..labels.len()).filter(|&i| ahead[i] && behind[i]).for_each(|index| labels[index] = Some(count));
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
    steps.iter().map(|steps| steps.map(|steps| u32::try_from(steps).unwrap())).collect()
}

/// `(±a, ±b)` and `(±b, ±a)` for each pair.
pub fn leaps(leapers: &[(i32, i32)]) -> Vec<(i32, i32)> {
    leapers
        .iter()
        .flat_map(|&(a, b)| [(a, b), (-a, b), (a, -b), (-a, -b), (b, a), (-b, a), (b, -a), (-b, -a)])
        .collect()
}
