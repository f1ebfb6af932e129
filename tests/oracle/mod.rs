//! The rules of the game, written as plainly as they can be. It shares no logic with the crate.
//!
//! The engines' unit tests, the integration tests and the fuzz targets all compare with it.

use std::collections::VecDeque;
use std::vec::Vec;

use leapers::{Board, Move, Moves, Square, Terrain, Wrap};

#[derive(Clone, Debug)]
pub struct Rule {
    pub leap: (i32, i32),
    pub legs: Vec<(i32, i32)>,
    /// `None` rides without a limit.
    pub hops: Option<u32>,
}

impl Rule {
    pub fn leap(leap: (i32, i32)) -> Rule {
        Rule { leap, legs: Vec::new(), hops: Some(1) }
    }
}

#[derive(Clone, Debug)]
pub struct World {
    pub width: i32,
    pub height: i32,
    pub wrap: Wrap,
    /// In row-major order.
    pub terrain: Vec<Terrain>,
    pub rules: Vec<Rule>,
}

/// The steps of every square, in row-major order.
pub type Steps = Vec<Option<u32>>;

impl World {
    pub fn open(width: i32, height: i32, leaps: &[(i32, i32)]) -> World {
        let terrain = std::vec![Terrain::Open; (width * height) as usize];
        World { width, height, wrap: Wrap::None, terrain, rules: leaps.iter().copied().map(Rule::leap).collect() }
    }

    pub fn board(&self) -> Board {
        Board::from_fn(self.width, self.height, |at| self.terrain[self.index(at)]).unwrap().with_wrap(self.wrap)
    }

    pub fn piece(&self) -> Moves {
        let build = |rule: &Rule| {
            let step = rule.legs.iter().fold(Move::leap(rule.leap.0, rule.leap.1), |step, leg| step.via(leg.0, leg.1));
            match rule.hops {
                Some(hops) => step.ride_up_to(hops),
                None => step.ride(),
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
        [Terrain::Open, Terrain::Stop].contains(&self.terrain[self.index(at)])
    }

    fn may_cross(&self, at: Square) -> bool {
        [Terrain::Open, Terrain::Pass].contains(&self.terrain[self.index(at)])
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

    pub fn moves_from(&self, start: Square) -> Vec<Square> {
        let mut ends = Vec::new();
        for rule in &self.rules {
            let mut at = start;
            for _ in 0..rule.hops.unwrap_or(u32::MAX) {
                if rule.legs.iter().any(|&leg| !self.offset(at, leg).is_some_and(|leg| self.may_cross(leg))) {
                    break;
                }
                match self.offset(at, rule.leap) {
                    Some(next) if next != start => at = next,
                    _ => break,
                }
                if self.may_end(at) {
                    ends.push(at);
                }
                if !self.may_cross(at) {
                    break;
                }
            }
        }
        ends.sort_by_key(|at| (at.y, at.x));
        ends.dedup();
        ends
    }

    fn flood(&self, sources: &[Square], neighbours: impl Fn(Square) -> Vec<Square>) -> Steps {
        let mut steps = std::vec![None; self.terrain.len()];
        let mut queue: VecDeque<_> = sources.iter().map(|&at| (at, 0)).collect();
        while let Some((at, count)) = queue.pop_front() {
            if steps[self.index(at)].is_none() {
                steps[self.index(at)] = Some(count);
                queue.extend(neighbours(at).into_iter().map(|next| (next, count + 1)));
            }
        }
        steps
    }

    pub fn from(&self, sources: &[Square]) -> Steps {
        self.flood(sources, |at| self.moves_from(at))
    }

    /// Lists every move of the board forwards, and follows that list backwards.
    pub fn to(&self, targets: &[Square]) -> Steps {
        let mut chased = self.clone();
        for &target in targets {
            chased.terrain[self.index(target)] = if self.may_cross(target) { Terrain::Open } else { Terrain::Stop };
        }
        let mut arrivals = std::vec![Vec::new(); self.terrain.len()];
        for start in self.squares() {
            chased.moves_from(start).into_iter().for_each(|end| arrivals[self.index(end)].push(start));
        }
        self.flood(targets, |at| arrivals[self.index(at)].clone())
    }
}

/// `(±a, ±b)` and `(±b, ±a)` for each pair.
pub fn leaps(leapers: &[(i32, i32)]) -> Vec<(i32, i32)> {
    leapers
        .iter()
        .flat_map(|&(a, b)| [(a, b), (-a, b), (a, -b), (-a, -b), (b, a), (-b, a), (b, -a), (-b, -a)])
        .collect()
}
