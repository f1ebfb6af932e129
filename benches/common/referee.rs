//! Checks answers before they are timed.
//!
//! The right answer comes from the tuned baseline, or failing that from the textbook search. Where neither can answer,
//! as for a route among thin walls, it comes from our own whole map. Paths are walked with the textbook's moves.

use super::field::{At, Field};
use super::piece::Piece;
use super::query::{Answer, Query, Solver};
use super::textbook::Textbook;
use super::tuned::{self, Shape};

pub struct Referee<'a> {
    field: &'a Field,
    piece: Piece,
    textbook: Textbook<'a>,
    tuned: Option<Box<dyn Solver>>,
}

impl Referee<'_> {
    pub fn new(field: &Field, piece: Piece) -> Referee<'_> {
        let tuned =
            tuned::solver(field, piece, tuned::Form::Plain).filter(|_| !field.contents.is_hidden());
        Referee {
            field,
            piece,
            textbook: Textbook::new(field, piece),
            tuned,
        }
    }

    /// The right answer. For a path it holds only the steps.
    pub fn expected(&mut self, query: &Query) -> Answer {
        match (query, &mut self.tuned) {
            (&Query::RouteToward(from, to), _) => Answer::Steps(self.steps_toward(from, to)),
            (Query::Table(from, to), Some(tuned)) => {
                let entries = from
                    .iter()
                    .flat_map(|&a| to.iter().map(move |&b| Query::MinSteps(a, b)));
                Answer::Table(
                    entries
                        .map(|entry| stated_steps(&tuned.answer(&entry)))
                        .collect(),
                )
            }
            (Query::MapTo(_), _) | (Query::Map(_) | Query::Range(..), None) => {
                self.textbook.answer(query)
            }
            (_, Some(tuned)) => match tuned.answer(query) {
                Answer::Path { steps, .. } => Answer::Steps(steps),
                answer => answer,
            },
            (&Query::Route(from, to), None) if self.field.contents.is_hidden() => {
                let map = self
                    .field
                    .board
                    .distances_from(&*self.piece.move_set(), from);
                Answer::Steps(map.unwrap().get(to))
            }
            (&Query::MinSteps(from, to) | &Query::Route(from, to), None) => {
                Answer::Steps(self.textbook.min_steps(from, to))
            }
            _ => panic!("nothing checks this question for the {}", self.piece),
        }
    }

    pub fn accepts(&self, query: &Query, answer: &Answer, expected: &Answer) -> bool {
        let (Answer::Path { squares, steps }, &Answer::Steps(Some(least))) = (answer, expected)
        else {
            return answer == expected;
        };
        let is_walkable =
            self.field.contents.is_hidden() || self.textbook.steps_of(squares) == Some(least);
        squares[0] == query.starts()[0]
            && self.is_end(query, squares[squares.len() - 1])
            && steps.is_none_or(|steps| steps == least)
            && is_walkable
    }

    fn is_end(&self, query: &Query, end: At) -> bool {
        match query {
            Query::Route(_, to) | Query::ShortestPath(_, to) | Query::EditThenRoute { to, .. } => {
                end == *to
            }
            Query::RouteToAny(_, goals) => goals.contains(&end),
            Query::RouteToNearest(_, marks) => marks[Shape::of(self.field).index(end)],
            Query::RouteToward(..) => true,
            _ => false,
        }
    }

    /// The steps to a square one move from a target that cannot be reached, or else to the square closest to it.
    fn steps_toward(&self, from: At, to: At) -> Option<u32> {
        let piece = self.piece.move_set();
        let from_start = self.field.board.distances_from(&*piece, from).unwrap();
        let to_target = self.field.board.distances_to(&*piece, to).unwrap();
        let gap = |at: At| {
            let squared = (at.0 - to.0).pow(2) + (at.1 - to.1).pow(2);
            let is_beside = squared <= 8 && to_target.next_steps(at).any(|next| next == to.into());
            if is_beside { 0 } else { squared }
        };
        let ranks = from_start.iter().map(|(at, steps)| (gap(at.into()), steps));
        ranks.min().map(|(_, steps)| steps)
    }
}

pub fn stated_steps(answer: &Answer) -> Option<u32> {
    match *answer {
        Answer::Steps(steps) | Answer::Path { steps, .. } => steps,
        Answer::Map(_) | Answer::Table(_) => None,
    }
}
