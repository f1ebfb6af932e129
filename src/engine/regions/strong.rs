//! Regions of any piece: Tarjan's strongly connected components, with a stack of its own and Pearce's single array.
//!
//! It takes area × directions, because it searches a sparse graph with the same components as that of the moves:
//!
//! - Moves are followed backwards. Many squares slide to one resting place or hop to one landing, and from there a single
//!   ride finds them all.
//! - A plain ride counts only as far as its first member, since it can go on from there with another move.
//! - A *cannon* move, a ride over a hurdle, joins every square on one side to every square on the other. So its relays
//!   become nodes of their own, which belong to no region, and only the last of them has an edge to each end:
//!
//! ```text
//!   members    a   b   c   #   d   e   f
//!               ↘   ↘   ╲______↗___↗___↗
//!   relays         b′→ c′_╱
//! ```

use alloc::vec::Vec;

use super::Components;
use super::bits::Bits;
use super::runs::Runs;
use crate::features::LINKS;
use crate::rules::{Direction, Rules, Visit, shift};
use crate::{Board, Move, MoveKind, Moves, Result, Square, limits};

/// The mark of a node that the search has not come to.
const NEW: u32 = 0;

/// A node whose component is known is marked with this bit and the component's least node. Any other that the search has
/// come to is marked with its low-link, which is less. So a minimum of marks passes over finished nodes by itself.
const DONE: u32 = 1 << 31;

/// The mark of a square that is no member.
const OUTSIDE: u32 = u32::MAX;

/// The moves must be fitted.
pub(crate) fn label(board: &Board, moves: &Moves) -> Result<Components> {
    let graph = Graph::new(board, moves)?;
    let runs = Runs::new(board, false)?;
    let mut marks = limits::filled(graph.area * (1 + graph.cannons.len()), NEW)?;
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
        frames: Vec::new(),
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

/// Its nodes come in layers of one for each square: the squares themselves, then the relays of each cannon move.
struct Graph<'a> {
    rules: Rules<'a>,
    area: usize,
    /// The cannon moves first.
    moves: Vec<&'a Move>,
    /// For each cannon move, its [`rings`].
    cannons: Vec<Bits>,
}

impl<'a> Graph<'a> {
    fn new(board: &'a Board, piece: &'a Moves) -> Result<Graph<'a>> {
        let rules = Rules::new(board, piece, Direction::Backward);
        let is_cannon = |mv: &&Move| mv.kind == MoveKind::RideOverHurdle;
        let (mut moves, mut cannons) = (limits::with_capacity(piece.len())?, Vec::new());
        moves.extend(piece.iter().filter(is_cannon));
        limits::RELAYS.check(board.area() * moves.len() as u64)?;
        for mv in &moves {
            limits::push(&mut cannons, rings(rules, mv)?)?;
        }
        moves.extend(piece.iter().filter(|mv| !is_cannon(mv)));
        Ok(Graph {
            rules,
            area: board.area() as usize,
            moves,
            cannons,
        })
    }

    /// Shows `edge` the nodes that the move with this index leads to from a square or its relay. After the moves come the links. `edge` returns
    /// `false` for a square that is no member.
    fn follow(&self, index: usize, from: Square, mut edge: impl FnMut(usize) -> bool) {
        let board = self.rules.board;
        let Some(&mv) = self.moves.get(index) else {
            return self
                .rules
                .links(from)
                .iter()
                .for_each(|link| _ = edge(node(board, link.there)));
        };
        if self
            .cannons
            .get(index)
            .is_some_and(|rings| rings.contains(node(board, from)))
        {
            let mut at = from;
            while board.is_passable(at)
                && let Some((next, _)) = self
                    .rules
                    .reversed()
                    .hop(mv, at)
                    .filter(|&(next, _)| board.is_passable(next))
                && !edge(node(board, next))
            {
                at = next;
            }
            return;
        }
        self.rules.follow(mv, from, |to, visit, _| match visit {
            Visit::End => !(edge(node(board, to)) && mv.kind.is_plain()),
            Visit::Relay => {
                index >= self.cannons.len() || !edge((index + 1) * self.area + node(board, to))
            }
        });
    }
}

fn node(board: &Board, at: Square) -> usize {
    at.y as usize * board.width() as usize + at.x as usize
}

/// The squares of every *ring*: a line that comes round a wrapped board with just one hurdle on it.
///
/// There alone a cannon is cut short by its own start, so that a relay would have ends which the start has not. What it
/// reaches are the squares between the hurdle and itself, just as a plain ride the other way would.
fn rings(rules: Rules<'_>, mv: &Move) -> Result<Bits> {
    let (board, mut rings) = (rules.board, Bits::empty(rules.board)?);
    let hop = |at| rules.hop(mv, at).map(|(next, _)| next);
    if !rules.covers_relays(mv, Square::new(0, 0)) {
        for hurdle in board.squares().filter(|&at| !board.is_passable(at)) {
            let line = core::iter::successors(hop(hurdle), |&at| {
                if board.is_passable(at) { hop(at) } else { None }
            });
            if line.clone().last() == Some(hurdle) {
                line.for_each(|at| rings.insert(node(board, at), 1));
            }
        }
    }
    Ok(rings)
}

/// A node on the path of the depth-first search.
#[derive(Clone, Copy)]
struct Ancestor {
    node: u32,
    /// How many nodes the search had come to, with this one.
    order: u32,
    /// The index of the next move to follow.
    next_move: u32,
    /// How many of the nodes on top of [`Tarjan::waiting`] are this one's.
    waiting: u32,
}

struct Tarjan {
    /// By node: [`NEW`], a low-link, [`DONE`] or [`OUTSIDE`].
    marks: Vec<u32>,
    visited: u32,
    /// The path, but for its last node.
    frames: Vec<Ancestor>,
    /// The ends of moves that were new when they were found.
    waiting: Vec<u32>,
    /// Nodes that the search has left, whose component's root is still on the path.
    unfinished: Vec<u32>,
}

impl Tarjan {
    /// Finishes every component that can be reached from a new node.
    fn run(&mut self, graph: &Graph<'_>, start: u32) -> Result<()> {
        let mut frame = self.enter(start);
        loop {
            if let Some(child) = self.next_child(graph, &mut frame)? {
                limits::push(&mut self.frames, frame)?;
                frame = self.enter(child);
                continue;
            }
            self.leave(frame)?;
            let Some(parent) = self.frames.pop() else {
                break;
            };
            self.marks[parent.node as usize] =
                self.marks[parent.node as usize].min(self.marks[frame.node as usize]);
            frame = parent;
        }
        debug_assert!(self.waiting.is_empty() && self.unfinished.is_empty());
        Ok(())
    }

    fn enter(&mut self, node: u32) -> Ancestor {
        debug_assert!(self.marks[node as usize] == NEW && self.visited + 1 < DONE);
        self.visited += 1;
        self.marks[node as usize] = self.visited;
        Ancestor {
            node,
            order: self.visited,
            next_move: 0,
            waiting: 0,
        }
    }

    /// Goes through a node's edges, lowering its low-link, until one leads to a new node.
    fn next_child(&mut self, graph: &Graph<'_>, frame: &mut Ancestor) -> Result<Option<u32>> {
        let (area, width) = (graph.area as u32, graph.rules.board.width() as u32);
        let (layer, square) = if frame.node < area {
            (0, frame.node)
        } else {
            (frame.node / area, frame.node % area)
        };
        let at = Square::new((square % width) as i32, (square / width) as i32);
        // A relay has only its own move.
        let moves = if layer == 0 {
            0..graph.moves.len() as u32 + u32::from(graph.rules.features.has_any(LINKS))
        } else {
            layer - 1..layer
        };
        frame.next_move = frame.next_move.max(moves.start);

        let (mut low, mut outcome) = (self.marks[frame.node as usize], Ok(()));
        let child = loop {
            if frame.waiting > 0
                && let Some(node) = self.waiting.pop()
            {
                frame.waiting -= 1;
                match self.marks[node as usize] {
                    NEW => break Some(node),
                    mark => low = low.min(mark),
                }
            } else if frame.next_move < moves.end
                && let Some(mv) = graph
                    .moves
                    .get(frame.next_move as usize)
                    .filter(|mv| mv.kind == MoveKind::Leap)
            {
                // Most leaps could change nothing, which is quicker to see than whether their legs are free.
                let rules = graph.rules;
                frame.next_move += 1;
                let end = shift(rules.board, at, rules.direction.offset(mv))
                    .map(|end| node(rules.board, end));
                if let Some(end) =
                    end.filter(|&end| self.marks[end] < low && rules.hop(mv, at).is_some())
                {
                    match self.marks[end] {
                        NEW => break Some(end as u32),
                        mark => low = mark,
                    }
                }
            } else if frame.next_move < moves.end {
                graph.follow(frame.next_move as usize, at, |node| {
                    match self.marks[node] {
                        NEW => match limits::push(&mut self.waiting, node as u32) {
                            Ok(()) => frame.waiting += 1,
                            Err(error) => outcome = Err(error),
                        },
                        mark => low = low.min(mark),
                    }
                    self.marks[node] != OUTSIDE
                });
                frame.next_move += 1;
            } else {
                break None;
            }
        };
        self.marks[frame.node as usize] = low;
        outcome.map(|()| child)
    }

    /// Finishes the node's component if it is the root: if it reaches no node before it on the path.
    fn leave(&mut self, frame: Ancestor) -> Result<()> {
        limits::push(&mut self.unfinished, frame.node)?;
        if self.marks[frame.node as usize] == frame.order {
            let is_inside = |node: &&u32| self.marks[**node as usize] >= frame.order;
            let component = self.unfinished.iter().rev().take_while(is_inside);
            let (size, least) = component.fold((0, frame.node), |(size, least), &node| {
                (size + 1, least.min(node))
            });
            for node in self.unfinished.drain(self.unfinished.len() - size..) {
                self.marks[node as usize] = DONE | least;
            }
        }
        Ok(())
    }
}
