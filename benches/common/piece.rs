//! Pieces, in our form and in the textbook's.

use leapers::{Move, Moves};

pub type Offset = (i32, i32);

pub enum Rule {
    Leaps(Vec<Offset>),
    /// Each leap with its leg.
    Lame(Vec<(Offset, Offset)>),
    Slides(Vec<Offset>),
}

pub struct Piece {
    pub name: String,
    pub rule: Rule,
    /// Made from the plain offsets of `rule`, never from a named piece.
    pub moves: Moves,
}

/// The offsets of all these leapers together.
pub fn offsets(leapers: &[Offset]) -> Vec<Offset> {
    let turns = |(a, b): Offset| {
        [
            (a, b),
            (b, a),
            (-a, b),
            (-b, a),
            (a, -b),
            (b, -a),
            (-a, -b),
            (-b, -a),
        ]
    };
    let mut offsets: Vec<_> = leapers.iter().copied().flat_map(turns).collect();
    offsets.sort_unstable();
    offsets.dedup();
    offsets
}

impl Piece {
    pub fn new(name: &str, rule: Rule) -> Piece {
        let moves = match &rule {
            Rule::Leaps(leaps) => Moves::from_offsets(leaps.iter().copied()),
            Rule::Lame(leaps) => leaps
                .iter()
                .map(|&((dx, dy), (x, y))| Move::leap(dx, dy).via(x, y))
                .collect(),
            Rule::Slides(slides) => slides
                .iter()
                .map(|&(dx, dy)| Move::leap(dx, dy).ride())
                .collect(),
        };
        Piece {
            name: name.to_owned(),
            rule,
            moves,
        }
    }

    pub fn named(name: &str) -> Piece {
        let leaper = |leapers: &[Offset]| Rule::Leaps(offsets(leapers));
        let rule = match name {
            "knight" => leaper(&[(1, 2)]),
            "knight + elephant" => leaper(&[(1, 2), (2, 2)]),
            "zebra" => leaper(&[(2, 3)]),
            "camel" => leaper(&[(1, 3)]),
            "giraffe" => leaper(&[(1, 4)]),
            "(3, 4)-leaper" => leaper(&[(3, 4)]),
            "(2, 4)-leaper" => leaper(&[(2, 4)]),
            "ferz" => leaper(&[(1, 1)]),
            "(4, 4)-leaper" => leaper(&[(4, 4)]),
            "(100, 101)-leaper" => leaper(&[(100, 101)]),
            "king" => leaper(&[(0, 1), (1, 1)]),
            "wazir" => leaper(&[(0, 1)]),
            "xiangqi horse" => Rule::Lame(
                offsets(&[(1, 2)])
                    .into_iter()
                    .map(|(dx, dy)| ((dx, dy), (dx / 2, dy / 2)))
                    .collect(),
            ),
            "rook" => Rule::Slides(offsets(&[(0, 1)])),
            "bishop" => Rule::Slides(offsets(&[(1, 1)])),
            "nightrider" => Rule::Slides(offsets(&[(1, 2)])),
            "queen" => Rule::Slides(offsets(&[(0, 1), (1, 1)])),
            _ => panic!("no piece is named {name}"),
        };
        Piece::new(name, rule)
    }
}
