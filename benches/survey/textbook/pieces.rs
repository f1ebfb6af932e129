//! The pieces of the survey, each with its rule written by hand.

use leapers::pieces::*;
use leapers::{MoveSet, Moves};

use super::Survey;
use crate::common::field::{At, Field};
use crate::common::mover::{Limited, Mover, Octile, hop};
use crate::common::piece::{Offset, Piece, Rule, offsets};

pub fn add_all(survey: &mut Survey<'_>) {
    let rule = |name| Piece::named(name).rule;
    let elephant = offsets(&[(2, 2)])
        .into_iter()
        .map(|(dx, dy)| ((dx, dy), (dx / 2, dy / 2)));
    let plain: [(&str, &dyn MoveSet, Rule); 15] = [
        ("Knight", &Knight, rule("knight")),
        ("KnightElephant", &KnightElephant, rule("knight + elephant")),
        ("King", &King, rule("king")),
        ("Wazir", &Wazir, rule("wazir")),
        ("Ferz", &Ferz, rule("ferz")),
        ("Camel", &Camel, rule("camel")),
        ("Zebra", &Zebra, rule("zebra")),
        ("Giraffe", &Giraffe, rule("giraffe")),
        (
            "ShogiKnight",
            &ShogiKnight,
            Rule::Leaps(vec![(-1, 2), (1, 2)]),
        ),
        ("XiangqiHorse", &XiangqiHorse, rule("xiangqi horse")),
        (
            "XiangqiElephant",
            &XiangqiElephant,
            Rule::Lame(elephant.collect()),
        ),
        ("Rook", &Rook, rule("rook")),
        ("Bishop", &Bishop, rule("bishop")),
        ("Queen", &Queen, rule("queen")),
        ("Nightrider", &Nightrider, rule("nightrider")),
    ];
    for (name, piece, rule) in plain {
        survey.add(name, piece, &rule);
    }
    survey.add("KingNoCorners", &KingNoCorners, &Octile::new(1, 1));
    let with_legs = |(dx, dy): Offset| {
        (
            (dx, dy),
            [(dx / 3, dy / 3), (dx - dx.signum(), dy - dy.signum())],
        )
    };
    survey.add(
        "JanggiElephant",
        &JanggiElephant,
        &TwoLegs(offsets(&[(2, 3)]).into_iter().map(with_legs).collect()),
    );
    let (rook, queen): (&[Offset], &[Offset]) = (&[(0, 1)], &[(0, 1), (1, 1)]);
    for (name, lines, hops) in [
        ("R2", rook, 2),
        ("R4", rook, 4),
        ("Q3", queen, 3),
        ("R12", rook, 12),
    ] {
        survey.add(
            name,
            &Moves::from_betza(name).unwrap(),
            &Limited(offsets(lines), hops),
        );
    }
}

/// Leaps with two legs each.
struct TwoLegs(Vec<(Offset, [Offset; 2])>);

impl Mover for TwoLegs {
    #[inline(always)]
    fn each_move<const TORUS: bool>(
        &self,
        field: &Field,
        from: At,
        mut visit: impl FnMut(At, u32),
    ) {
        for &(leap, legs) in &self.0 {
            if let Some(to) = hop::<TORUS>(field, from, leap)
                && legs
                    .iter()
                    .all(|&leg| hop::<TORUS>(field, from, leg).is_some())
            {
                visit(to, 1);
            }
        }
    }
}
