//! Everyone who takes part, and how each is checked and run.

use std::hint::black_box;

use leapers::pieces::{King, KingNoCorners, Wazir};
use leapers::{Board, MoveSet, Moves, Searcher, Square, Terrain};

use crate::peer::Peer;
use crate::problems::Problem;

/// 3363 ÷ 2378 is very nearly √2.
const STRAIGHT: u16 = 2378;
const DIAGONAL: u16 = 3363;

pub fn octile() -> Moves {
    Moves::octile(STRAIGHT, DIAGONAL)
}

/// One of our calls.
pub struct Row {
    pub name: &'static str,
    piece: fn() -> Moves,
    is_route: bool,
    /// If so, its rival is JPS+.
    pub is_prepared: bool,
}

pub const ROWS: [Row; 7] = [
    Row { name: "octile route", piece: octile, is_route: true, is_prepared: false },
    Row { name: "octile min_steps", piece: octile, is_route: false, is_prepared: false },
    Row { name: "prepared route", piece: octile, is_route: true, is_prepared: true },
    Row { name: "prepared min_steps", piece: octile, is_route: false, is_prepared: true },
    Row { name: "KingNoCorners route", piece: || KingNoCorners.moves(), is_route: true, is_prepared: false },
    Row { name: "King route", piece: || King.moves(), is_route: true, is_prepared: false },
    Row { name: "Wazir route", piece: || Wazir.moves(), is_route: true, is_prepared: false },
];

/// Solves a problem. It has solved them all once, and its answers were right.
pub type Runner<'a> = Box<dyn FnMut(&Problem) + 'a>;

pub fn jump_point_search<const PLUS: bool>(board: &Board, problems: &[Problem]) -> Runner<'static> {
    let (mut peer, name) = (Peer::new(board), if PLUS { "JPS+" } else { "JPS" });
    problems.iter().for_each(|problem| problem.check(name, peer.length::<PLUS>(problem)));
    Box::new(move |problem| _ = black_box(peer.length::<PLUS>(problem)))
}

impl Row {
    pub fn runner<'a>(&self, board: &'a Board, problems: &[Problem]) -> Runner<'a> {
        let piece = (self.piece)();
        let mut searcher = Searcher::new(&piece).unwrap();
        if self.is_prepared {
            searcher.prepare(board).unwrap();
        }
        for problem @ &Problem { from, to, .. } in problems {
            let steps = if self.is_route {
                searcher.route(board, from, to).unwrap().map(|route| {
                    let found = (route.squares()[0], route.end(), steps_of(board, &piece, route.squares()));
                    assert_eq!(found, (from.into(), to.into(), Some(route.steps())), "{}: a bad route", self.name);
                    route.steps()
                })
            } else {
                searcher.min_steps(board, from, to).unwrap()
            };
            if piece == octile() {
                problem.check(self.name, steps.map(|steps| f64::from(steps) / f64::from(STRAIGHT)));
            } else {
                // No lengths are published for these, so a whole map is the judge.
                let expected = searcher.distances_from(board, from).unwrap().get(to);
                assert_eq!(steps, expected, "{}: from {from:?} to {to:?}", self.name);
            }
        }
        if self.is_route {
            Box::new(move |problem| drop(black_box(searcher.route(board, problem.from, problem.to))))
        } else {
            Box::new(move |problem| drop(black_box(searcher.min_steps(board, problem.from, problem.to))))
        }
    }
}

/// The steps of a path of leaps, if all are legal.
fn steps_of(board: &Board, piece: &Moves, path: &[Square]) -> Option<u32> {
    let steps = |pair: &[Square]| {
        let leap = piece.iter().find(|leap| pair[0] + leap.offset() == pair[1])?;
        let is_open = |&offset: &(i32, i32)| board.terrain(pair[0] + offset) == Some(Terrain::Open);
        (is_open(&leap.offset()) && leap.legs().iter().all(is_open)).then(|| u32::from(leap.cost()))
    };
    path.windows(2).map(steps).sum()
}
