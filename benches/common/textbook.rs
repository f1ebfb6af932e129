//! The textbook search: BFS with a `VecDeque`, or Dijkstra's algorithm with a `BinaryHeap`, over a new `Vec<u32>`.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::clock::consume;
use super::contents::Contents;
use super::field::{At, Field};
use super::mover::{
    Climbs, Ice, LameLeaps, Leaps, Linked, Mover, Priced, Slides, Slopes, WrappingLeaps,
};
use super::piece::Piece;
use super::query::{Answer, Query, Solver};

pub const UNREACHED: u32 = u32::MAX;

/// It answers maps and ranges.
pub struct Textbook<'a> {
    field: &'a Field,
    /// Whether every move takes one step.
    is_uniform: bool,
    searches: Box<dyn Searches>,
}

impl Textbook<'_> {
    pub fn new(field: &Field, piece: Piece) -> Textbook<'_> {
        let offsets = piece.offsets();
        let searches: Box<dyn Searches> = match (field.contents, piece) {
            (Contents::Torus, _) => Box::new(WrappingLeaps(offsets)),
            (Contents::Heights, _) => Box::new(Climbs(offsets)),
            (Contents::Slopes, _) => Box::new(Slopes(offsets)),
            (Contents::Links(_), Piece::Octile(..)) => {
                Box::new(Linked::new(Priced::<false>::new(piece), field))
            }
            (Contents::Links(_) | Contents::Stairs, _) => {
                Box::new(Linked::new(Leaps(offsets), field))
            }
            (_, Piece::Octile(..)) => Box::new(Priced::<false>::new(piece)),
            (_, Piece::PricedKing(..)) => Box::new(Priced::<true>::new(piece)),
            (_, Piece::Rook | Piece::Queen) => Box::new(Slides(offsets)),
            (_, Piece::Ice) => Box::new(Ice(offsets)),
            (_, Piece::XiangqiHorse) => {
                let with_leg = |(dx, dy)| ((dx, dy), (dx / 2, dy / 2));
                Box::new(LameLeaps(offsets.into_iter().map(with_leg).collect()))
            }
            _ => Box::new(Leaps(offsets)),
        };
        let has_costs = field.costs.is_some() || field.contents == Contents::Slopes;
        Textbook {
            field,
            is_uniform: !has_costs && piece.prices() == (1, 1),
            searches,
        }
    }

    /// The steps of every square, in row-major order.
    pub fn steps(&self, query: &Query) -> Vec<u32> {
        let seeds = |sources: &[At]| sources.iter().map(|&at| (at, 0)).collect::<Vec<_>>();
        let Textbook {
            field, searches, ..
        } = self;
        match query {
            Query::Map(sources) if self.is_uniform => searches.breadth_first(field, sources),
            Query::Map(sources) => searches.forward(field, &seeds(sources), u32::MAX),
            Query::Range(sources, limit) => match sources[..] {
                [from] => searches.forward(field, &[(from, 0)], *limit),
                _ => searches.forward(field, &seeds(sources), *limit),
            },
            Query::MapTo(targets) => searches.backward(field, targets),
            _ => panic!("the textbook search answers only maps and ranges"),
        }
    }

    /// The steps between two squares, by ranges that grow fourfold. Only for checking answers.
    pub fn min_steps(&self, from: At, to: At) -> Option<u32> {
        let steps_within =
            |limit| self.steps(&Query::Range(vec![from], limit))[self.field.index(to)];
        let limits = (3..16).map(|power| 4u32.pow(power));
        limits.map(steps_within).find(|&steps| steps != UNREACHED)
    }

    /// The steps of a path, if all its moves are legal.
    pub fn steps_of(&self, path: &[At]) -> Option<u32> {
        let steps = |pair: &[At]| {
            Some(self.searches.price(self.field, pair[0], pair[1])? * self.field.cost(pair[1]))
        };
        path.windows(2).map(steps).sum()
    }
}

impl Solver for Textbook<'_> {
    fn run(&mut self, query: &Query) {
        consume(self.steps(query));
    }

    fn answer(&mut self, query: &Query) -> Answer {
        let squares = self.field.squares().zip(self.steps(query));
        Answer::map(squares.filter(|&(_, steps)| steps != UNREACHED))
    }
}

/// The searches, compiled once for each [`Mover`].
trait Searches {
    fn breadth_first(&self, field: &Field, sources: &[At]) -> Vec<u32>;
    fn forward(&self, field: &Field, seeds: &[(At, u32)], limit: u32) -> Vec<u32>;
    /// Only for a piece that can retrace its moves.
    fn backward(&self, field: &Field, seeds: &[(At, u32)]) -> Vec<u32>;
    /// The price of the cheapest move between two squares.
    fn price(&self, field: &Field, from: At, to: At) -> Option<u32>;
}

impl<M: Mover> Searches for M {
    fn breadth_first(&self, field: &Field, sources: &[At]) -> Vec<u32> {
        let mut steps = vec![UNREACHED; field.walls.len()];
        let mut queue: VecDeque<At> = sources.iter().copied().collect();
        sources.iter().for_each(|&at| steps[field.index(at)] = 0);
        while let Some(at) = queue.pop_front() {
            let next = steps[field.index(at)] + 1;
            self.each_move(
                field,
                at,
                #[inline(always)]
                |to, _| {
                    let cell = &mut steps[field.index(to)];
                    if *cell == UNREACHED {
                        *cell = next;
                        queue.push_back(to);
                    }
                },
            );
        }
        steps
    }

    fn forward(&self, field: &Field, seeds: &[(At, u32)], limit: u32) -> Vec<u32> {
        match &field.costs {
            None => dijkstra(field, self, seeds, limit, |_, _| 1),
            Some(costs) => dijkstra(field, self, seeds, limit, |_, to| costs[to].into()),
        }
    }

    fn backward(&self, field: &Field, seeds: &[(At, u32)]) -> Vec<u32> {
        match &field.costs {
            None => self.forward(field, seeds, u32::MAX),
            Some(costs) => dijkstra(field, self, seeds, u32::MAX, |from, _| costs[from].into()),
        }
    }

    fn price(&self, field: &Field, from: At, to: At) -> Option<u32> {
        let mut prices = Vec::new();
        self.each_move(field, from, |end, price| {
            prices.extend((end == to).then_some(price));
        });
        prices.into_iter().min()
    }
}

/// `cost` gets the indices of a move's two squares, in the order in which the search meets them.
#[inline(never)]
fn dijkstra(
    field: &Field,
    mover: &impl Mover,
    seeds: &[(At, u32)],
    limit: u32,
    cost: impl Fn(usize, usize) -> u32,
) -> Vec<u32> {
    let mut steps = vec![UNREACHED; field.walls.len()];
    let entry = |&(at, head_start): &(At, u32)| {
        steps[field.index(at)] = head_start;
        Reverse((head_start, field.index(at) as u32))
    };
    let mut heap: BinaryHeap<_> = seeds.iter().map(entry).collect();
    let width = field.width as u32;
    while let Some(Reverse((so_far, index))) = heap.pop() {
        if so_far > steps[index as usize] {
            continue;
        }
        let at = ((index % width) as i32, (index / width) as i32);
        mover.each_move(
            field,
            at,
            #[inline(always)]
            |to, price| {
                let to = field.index(to);
                let next = so_far + price * cost(index as usize, to);
                if next < steps[to] && next <= limit {
                    steps[to] = next;
                    heap.push(Reverse((next, to as u32)));
                }
            },
        );
    }
    steps
}
