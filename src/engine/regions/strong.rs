//! Regions of any piece: Tarjan's strongly connected components.
//!
//! A depth-first search numbers the vertices, and keeps for each its *low-link*: the least number
//! that it is known to reach among unfinished vertices. A vertex that reaches none before itself
//! is the root of a component.
//!
//! The first trick saves memory. The others make the graph sparse without changing its components,
//! so that the time is in proportion to area × directions:
//!
//! 1. The search has a stack of its own, and one array of marks, as in Pearce's variant.
//! 2. Moves are followed backwards. Many rides until blocked rest on one square, and many hoppers
//!    land on one, and from there a single ride finds them all.
//! 3. A plain ride counts only as far as its first member, since another move can continue from
//!    there.
//! 4. A *cannon* move, a ride over a hurdle, joins every square on one side of the hurdle to every
//!    square on the other. So its *relays*, the squares that it passes before the hurdle, become
//!    vertices of their own. They belong to no region, and only the last of them leads to each end:
//!
//! ```text
//!   members    a   b   c   #   d   e   f
//!               ↘   ↘   ╲______↗___↗___↗
//!   relays         b′→ c′_╱
//! ```

use alloc::vec::Vec;
use core::ops::Range;

use super::Components;
use super::bits::Bits;
use super::runs::Runs;
use crate::features::LINKS;
use crate::rules::{Direction, Rules, Visit, shift};
use crate::{Board, Move, MoveKind, Moves, Result, Square, limits};

/// The mark of a vertex that the search has not come to.
const NEW: u32 = 0;

/// A vertex whose component is known is marked with this bit and the component's least vertex. Any
/// other visited vertex is marked with its low-link, which is less. So a minimum of marks ignores
/// finished vertices without a test.
const DONE: u32 = 1 << 31;

/// The mark of a square that is no member.
const OUTSIDE: u32 = u32::MAX;

/// The regions of a piece whose moves are fitted to the board.
pub(crate) fn label(board: &Board, moves: &Moves) -> Result<Components> {
    let graph = Graph::new(board, moves)?;
    let runs = Runs::new(board, false)?;
    let mut marks = limits::filled(graph.area * (1 + graph.cannon_rings.len()), NEW)?;
    for (square, mark) in marks[..graph.area].iter_mut().enumerate() {
        *mark = if runs.members.contains(square) {
            NEW
        } else {
            OUTSIDE
        };
    }

    let mut search = Tarjan {
        marks,
        visited: 0,
        path: Vec::new(),
        waiting: Vec::new(),
        unfinished: Vec::new(),
    };
    let mut parents = limits::with_capacity(runs.len())?;
    for square in 0..graph.area {
        if search.marks[square] == NEW {
            search.run(&graph, square as u32)?;
        }
        if search.marks[square] != OUTSIDE {
            debug_assert!(search.marks[square] >= DONE);
            parents.push(runs.number((search.marks[square] - DONE) as usize));
        }
    }
    Components::new(runs, parents)
}

/// The sparse graph. Its vertices come in groups of `area`: first the squares themselves, and then
/// the relays of each cannon move.
struct Graph<'a> {
    rules: Rules<'a>,
    area: usize,
    /// The cannon moves first.
    moves: Vec<&'a Move>,
    /// For each cannon move, its [`rings`].
    cannon_rings: Vec<Bits>,
}

impl<'a> Graph<'a> {
    fn new(board: &'a Board, piece: &'a Moves) -> Result<Graph<'a>> {
        let rules = Rules::new(board, piece, Direction::Backward);
        let is_cannon = |mv: &&Move| mv.kind == MoveKind::RideOverHurdle;
        let mut moves = limits::with_capacity(piece.len())?;
        let mut cannon_rings = Vec::new();
        moves.extend(piece.iter().filter(is_cannon));
        limits::RELAYS.check(board.area() * moves.len() as u64)?;
        for mv in &moves {
            limits::push(&mut cannon_rings, rings(rules, mv)?)?;
        }
        moves.extend(piece.iter().filter(|mv| !is_cannon(mv)));
        Ok(Graph {
            rules,
            area: board.area() as usize,
            moves,
            cannon_rings,
        })
    }

    /// The square of a vertex, and the indices of its moves for [`follow`](Graph::follow).
    #[inline(always)]
    fn square_and_moves(&self, vertex: u32) -> (Square, Range<u32>) {
        let area = self.area as u32;
        let width = self.rules.board.width() as u32;
        let (square, moves) = if vertex < area {
            let has_links = self.rules.features.has_any(LINKS);
            (vertex, 0..self.moves.len() as u32 + u32::from(has_links))
        } else {
            // A relay has only its own cannon move.
            let cannon = vertex / area - 1;
            (vertex % area, cannon..cannon + 1)
        };
        let at = Square::new((square % width) as i32, (square / width) as i32);
        (at, moves)
    }

    /// Calls `successor` with each vertex that the move with this index leads to, from a square or
    /// from its relay. The index after the last move stands for the links. `successor` returns
    /// `false` for a square that is no member.
    fn follow(&self, index: usize, from: Square, mut successor: impl FnMut(usize) -> bool) {
        let board = self.rules.board;
        let Some(&mv) = self.moves.get(index) else {
            for link in self.rules.links(from).iter() {
                successor(vertex(board, link.there));
            }
            return;
        };
        let rings = self.cannon_rings.get(index);
        if rings.is_some_and(|rings| rings.contains(vertex(board, from))) {
            // On a ring, the cannon acts as a plain ride the other way.
            let mut at = from;
            while board.is_passable(at)
                && let Some((next, _)) = self.rules.reversed().hop(mv, at)
                && board.is_passable(next)
                && !successor(vertex(board, next))
            {
                at = next;
            }
            return;
        }
        // The closure returns whether the ride continues.
        self.rules.follow(mv, from, |to, visit, _| match visit {
            Visit::End => !(successor(vertex(board, to)) && mv.kind.is_plain()),
            Visit::Relay => {
                let is_cannon = index < self.cannon_rings.len();
                let first_relay = (index + 1) * self.area;
                !(is_cannon && successor(first_relay + vertex(board, to)))
            }
        });
    }
}

/// The vertex of a square: its row-major index.
fn vertex(board: &Board, at: Square) -> usize {
    at.y as usize * board.width() as usize + at.x as usize
}

/// The squares of every *ring*: a line that comes round a wrapped board with just one hurdle on it.
///
/// Only on a ring is a cannon cut short by its own start, so that a relay would have ends which the
/// start has not. There it reaches the squares between the hurdle and itself, just as a plain ride
/// the other way would.
fn rings(rules: Rules<'_>, mv: &Move) -> Result<Bits> {
    let board = rules.board;
    let mut rings = Bits::empty(rules.board)?;
    let hop = |at| rules.hop(mv, at).map(|(next, _)| next);
    if !rules.covers_relays(mv, Square::new(0, 0)) {
        for hurdle in board.squares().filter(|&at| !board.is_passable(at)) {
            let line = core::iter::successors(hop(hurdle), |&at| {
                if board.is_passable(at) { hop(at) } else { None }
            });
            if line.clone().last() == Some(hurdle) {
                line.for_each(|at| rings.insert(vertex(board, at), 1));
            }
        }
    }
    Ok(rings)
}

/// A vertex on the path of the depth-first search.
#[derive(Clone, Copy)]
struct Ancestor {
    vertex: u32,
    /// The vertex's number in the order of the search, from 1.
    order: u32,
    /// The index of the next move to follow.
    next_move: u32,
    /// How many of the vertices on top of [`Tarjan::waiting`] are this one's.
    waiting: u32,
}

struct Tarjan {
    /// By vertex: [`NEW`], a low-link, [`DONE`] or [`OUTSIDE`].
    marks: Vec<u32>,
    /// How many vertices the search has entered.
    visited: u32,
    /// The path, but for its last vertex.
    path: Vec<Ancestor>,
    /// The ends of moves that were new when they were found.
    waiting: Vec<u32>,
    /// Vertices that the search has left, whose component's root is still on the path.
    unfinished: Vec<u32>,
}

impl Tarjan {
    /// Finishes every component that can be reached from a new vertex.
    fn run(&mut self, graph: &Graph<'_>, start: u32) -> Result<()> {
        let mut current = self.enter(start);
        loop {
            if let Some(child) = self.next_child(graph, &mut current)? {
                limits::push(&mut self.path, current)?;
                current = self.enter(child);
                continue;
            }
            self.leave(current)?;
            let Some(parent) = self.path.pop() else {
                break;
            };
            let child_low = self.marks[current.vertex as usize];
            let parent_low = &mut self.marks[parent.vertex as usize];
            *parent_low = child_low.min(*parent_low);
            current = parent;
        }
        debug_assert!(self.waiting.is_empty() && self.unfinished.is_empty());
        Ok(())
    }

    fn enter(&mut self, vertex: u32) -> Ancestor {
        debug_assert!(self.marks[vertex as usize] == NEW && self.visited + 1 < DONE);
        self.visited += 1;
        self.marks[vertex as usize] = self.visited;
        Ancestor {
            vertex,
            order: self.visited,
            next_move: 0,
            waiting: 0,
        }
    }

    /// Goes through a vertex's successors, lowering its low-link, until one leads to a new vertex.
    fn next_child(&mut self, graph: &Graph<'_>, current: &mut Ancestor) -> Result<Option<u32>> {
        let (at, moves) = graph.square_and_moves(current.vertex);
        current.next_move = current.next_move.max(moves.start);

        let mut low = self.marks[current.vertex as usize];
        let mut outcome = Ok(());
        let child = loop {
            if current.waiting > 0
                && let Some(vertex) = self.waiting.pop()
            {
                current.waiting -= 1;
                match self.marks[vertex as usize] {
                    NEW => break Some(vertex),
                    mark => low = low.min(mark),
                }
            } else if current.next_move < moves.end
                && let Some(mv) = graph.moves.get(current.next_move as usize)
                && mv.kind == MoveKind::Leap
            {
                let rules = graph.rules;
                current.next_move += 1;
                let end = shift(rules.board, at, rules.direction.offset(mv));
                // Most leaps cannot lower the low-link, which is quicker to check than their legs.
                if let Some(end) = end.map(|end| vertex(rules.board, end))
                    && self.marks[end] < low
                    && rules.hop(mv, at).is_some()
                {
                    match self.marks[end] {
                        NEW => break Some(end as u32),
                        mark => low = mark,
                    }
                }
            } else if current.next_move < moves.end {
                graph.follow(current.next_move as usize, at, |vertex| {
                    match self.marks[vertex] {
                        NEW => match limits::push(&mut self.waiting, vertex as u32) {
                            Ok(()) => current.waiting += 1,
                            Err(error) => outcome = Err(error),
                        },
                        mark => low = low.min(mark),
                    }
                    self.marks[vertex] != OUTSIDE
                });
                current.next_move += 1;
            } else {
                break None;
            }
        };
        self.marks[current.vertex as usize] = low;
        outcome.map(|()| child)
    }

    /// Finishes the vertex's component if the vertex is its root, which is so if it reaches no
    /// vertex before it on the path.
    fn leave(&mut self, current: Ancestor) -> Result<()> {
        limits::push(&mut self.unfinished, current.vertex)?;
        if self.marks[current.vertex as usize] == current.order {
            let is_inside = |vertex: &&u32| self.marks[**vertex as usize] >= current.order;
            let component = self.unfinished.iter().rev().take_while(is_inside);
            let (size, least) = component.fold((0, current.vertex), |(size, least), &vertex| {
                (size + 1, least.min(vertex))
            });
            for vertex in self.unfinished.drain(self.unfinished.len() - size..) {
                self.marks[vertex as usize] = DONE | least;
            }
        }
        Ok(())
    }
}
