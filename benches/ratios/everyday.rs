//! Small one-shot questions on empty boards, where setting up takes longer than searching.

use std::collections::VecDeque;
use std::hint::black_box;

use leapers::{Board, MoveSet, Moves};

use crate::Options;
use crate::common::field::{At, Random};
use crate::common::mover::Offset;
use crate::common::piece::Piece;
use crate::common::textbook::UNREACHED;
use crate::report::{duel, heading};

/// The knight's leaps in the order in which people write them: round the clock.
const KNIGHT: [Offset; 8] = [
    (1, 2),
    (2, 1),
    (2, -1),
    (1, -2),
    (-1, -2),
    (-2, -1),
    (-2, 1),
    (-1, 2),
];

/// A user's own piece, which builds its moves each time that it is asked.
struct Own(fn() -> Moves);

impl MoveSet for Own {
    fn moves(&self) -> Moves {
        black_box(self.0)()
    }
}

pub fn run(options: &Options) {
    heading("Everyday one-shot calls", &["plain BFS"]);
    let own_pieces = [
        ("`from_offsets`", Own(|| Moves::from_offsets(KNIGHT))),
        ("`leaper`", Own(|| Moves::leaper(1, 3))),
        ("a union", Own(|| Moves::leaper(1, 2) | Moves::leaper(2, 2))),
    ];
    for (spelling, piece) in own_pieces {
        let name = format!("`min_steps` on 8 × 8, own `MoveSet` by {spelling}");
        random_pairs(options, &name, 8, &piece);
    }
    if let Some(name) = options.wanted("every (a, b)-leaper, corner to corner on 25 × 25") {
        every_leaper(name, 25);
    }
    for piece in (1..=3).map(Piece::Lopsided) {
        let name = format!("`min_steps` on 50 × 50, {piece}");
        random_pairs(options, &name, 50, &*piece.move_set());
    }
}

/// Breadth-first search of an empty square board, which stops when it sees the target.
#[inline(never)]
fn plain_bfs(side: i32, leaps: &[Offset], from: At, to: At) -> Option<u32> {
    if from == to {
        return Some(0);
    }
    let index = |(x, y): At| (y * side + x) as usize;
    let mut steps = vec![UNREACHED; (side * side) as usize];
    steps[index(from)] = 0;
    let mut queue = VecDeque::from([from]);
    while let Some((x, y)) = queue.pop_front() {
        let next = steps[index((x, y))] + 1;
        for &(dx, dy) in leaps {
            let end = (x + dx, y + dy);
            let is_on_board = (0..side).contains(&end.0) && (0..side).contains(&end.1);
            if is_on_board && steps[index(end)] == UNREACHED {
                if end == to {
                    return Some(next);
                }
                steps[index(end)] = next;
                queue.push_back(end);
            }
        }
    }
    None
}

fn random_pairs(options: &Options, name: &str, side: i32, piece: &dyn MoveSet) {
    if !options.wants(name) {
        return;
    }
    let board = Board::new(side, side).unwrap();
    let leaps: Vec<Offset> = piece.moves().iter().map(|mv| mv.offset()).collect();
    let mut random = Random(options.seed);
    let mut square = || (random.below(side), random.below(side));
    let pairs: Vec<(At, At)> = (0..500).map(|_| (square(), square())).collect();
    let ours = |&(from, to): &(At, At)| board.min_steps(piece, from, to).unwrap();
    let plain = |&(from, to): &(At, At)| plain_bfs(side, &leaps, from, to);
    assert!(pairs.iter().all(|pair| ours(pair) == plain(pair)), "{name}");
    duel(name, &pairs, ours, plain);
}

fn every_leaper(name: &str, side: i32) {
    let board = Board::new(side, side).unwrap();
    let corner = (side - 1, side - 1);
    let shapes: Vec<Offset> = (1..side)
        .flat_map(|a| (a..side).map(move |b| (a, b)))
        .collect();
    let ours = |&(a, b): &Offset| {
        board
            .min_steps(Moves::leaper(a, b), (0, 0), corner)
            .unwrap()
    };
    let plain = |&(a, b): &Offset| {
        let leaps = [
            (a, b),
            (b, a),
            (b, -a),
            (a, -b),
            (-a, -b),
            (-b, -a),
            (-b, a),
            (-a, b),
        ];
        plain_bfs(side, &leaps, (0, 0), corner)
    };
    assert!(
        shapes.iter().all(|shape| ours(shape) == plain(shape)),
        "{name}"
    );
    duel(name, &shapes, ours, plain);
}
