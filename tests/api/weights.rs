//! `Board::from_costs`, and what errors say about costs.

use leapers::pieces::Wazir;
use leapers::{Board, Error, Move, Moves, Terrain};
use proptest::prelude::*;

use crate::oracle::World;
use crate::worlds::{costed, seeded, worlds};

#[test]
fn a_weight_of_0_can_be_a_wall() {
    let weights = [1, 0, 3, 1, 1, 1];
    let board = Board::from_costs(3, &weights, |&weight| (weight > 0).then_some(weight)).unwrap();
    assert_eq!(board.min_steps(Wazir, (0, 0), (2, 0)), Ok(Some(6)));
    assert_eq!(
        (board.terrain((1, 0)), board.cost((1, 0))),
        (Some(Terrain::Blocked), Some(1))
    );

    let errors = [
        Board::from_costs(3, &weights, |&weight| Some(weight)).unwrap_err(),
        board
            .with_costs(|at| weights[(3 * at.y + at.x) as usize])
            .unwrap_err(),
    ];
    for error in errors {
        let text = error.to_string();
        assert!(
            matches!(error, Error::BadCost { .. })
                && text.contains("(1, 0)")
                && text.contains("from_costs"),
            "{text}"
        );
    }
}

#[test]
fn weights_must_be_whole_rows() {
    let board = |width, len| Board::from_costs(width, &vec![(); len], |()| Some(1));
    assert_eq!(board(3, 6), Board::new(3, 2));
    assert!(matches!(
        board(3, 7),
        Err(Error::BadLength {
            len: 7,
            expected: 9,
            width: 3,
            ..
        })
    ));
    for (width, len) in [(0, 6), (-3, 6), (3, 0)] {
        assert!(
            matches!(board(width, len), Err(Error::BadSize { .. })),
            "{width} and {len}"
        );
    }
    assert!(matches!(board(1, usize::MAX), Err(Error::Limit { .. })));
}

#[test]
fn a_limit_gives_no_figure_as_exact() {
    let road = Board::from_costs(70_000, &[u16::MAX; 70_000], |&cost| Some(cost)).unwrap();
    let error = road.min_steps(Wazir, (0, 0), (69_999, 0)).unwrap_err();
    let Error::Limit { needed, limit, .. } = error else {
        panic!("{error}")
    };
    assert!(limit < needed && needed <= 4_587_384_465, "{error}");
    assert!(
        error.to_string().contains(&format!("at least {needed}")),
        "{error}"
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_board_from_weights_holds_them(world in costed(worlds((1..70, 1..40), Just(Vec::new())))) {
        let weights: Vec<_> = world.squares().map(|at| world.may_end(at).then(|| world.costs[world.index(at)])).collect();
        let expected = World {
            terrain: weights.iter().map(|weight| weight.map_or(Terrain::Blocked, |_| Terrain::Open)).collect(),
            costs: weights.iter().map(|weight| weight.unwrap_or(1)).collect(),
            ..world
        };
        prop_assert_eq!(Board::from_costs(world.width, &weights, |&weight| weight)?.with_wrap(world.wrap), expected.board());
    }
}

#[test]
fn a_path_beyond_32_bits_is_an_error_and_not_none() -> leapers::Result<()> {
    let costs = [u16::MAX, 1, u16::MAX, 1, 1];
    let board = Board::from_costs(5, &costs, |&cost| Some(cost))?;
    let piece = Moves::from_iter([Move::leap(1, 0), Move::leap(-1, 0).costing(u16::MAX)]);
    let outcomes = [
        board.shortest_path(&piece, (4, 0), (0, 0)),
        board.natural_path(&piece, (4, 0), (0, 0)),
    ];
    for outcome in outcomes {
        assert!(matches!(outcome, Err(Error::Limit { .. })), "{outcome:?}");
    }
    Ok(())
}
