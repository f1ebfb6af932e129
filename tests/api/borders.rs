//! `Board::set_border`: thin walls and rivers that hold for diagonal moves too.

use leapers::pieces::{King, KingNoCorners, Wazir};
use leapers::{Board, Edge, Error, MoveSet, Moves, Result, Square, Wrap};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::oracle::{Rule, leaps};
use crate::worlds::{edged, seeded, worlds};

fn borders() -> impl Strategy<Value = Edge> {
    prop_oneof![
        Just(Edge::Open),
        Just(Edge::Blocked),
        (0..4u16).prop_map(Edge::Extra),
        Just(Edge::Extra(40_000)),
    ]
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn borders_set_the_edges_that_the_oracle_sets(
        mut world in edged(worlds(
            (1..6, 1..6),
            Just(leaps(&[(0, 1), (1, 1)]).into_iter().map(Rule::leap).collect()),
        )),
        borders in vec((any::<usize>(), any::<usize>(), borders()), 1..40),
    ) {
        let mut board = world.board();
        for (a, b, edge) in borders {
            let (a, b) = (world.square(a), world.square(b));
            let share_a_side = world.set_border(a, b, edge);
            prop_assert_eq!(board.set_border(a, b, edge).is_ok(), share_a_side);
            prop_assert_eq!(&board, &world.board(), "{:?} between {} and {}", edge, a, b);
        }
    }

    #[test]
    fn borders_may_be_laid_before_the_wrap_or_after(
        sides in (1..6, 1..6),
        wrap in prop::sample::select(&[Wrap::X, Wrap::Y, Wrap::Both][..]),
        borders in vec((0..5, 0..5, any::<bool>(), borders()), 1..20),
    ) {
        let mut flat = Board::new(sides.0, sides.1)?;
        let mut wrapped = flat.clone().with_wrap(wrap);
        for (x, y, is_below, edge) in borders {
            let other = if is_below { (x, y + 1) } else { (x + 1, y) };
            if flat.set_border((x, y), other, edge).is_ok() {
                wrapped.set_border((x, y), other, edge)?;
            }
        }
        prop_assert_eq!(flat.with_wrap(wrap), wrapped);
    }
}

/// A board of 6 × 4 with a border down its middle.
fn divided_by(edge: Edge) -> Result<Board> {
    let mut board = Board::new(6, 4)?;
    for y in 0..4 {
        board.set_border((2, y), (3, y), edge)?;
    }
    Ok(board)
}

#[test]
fn no_king_slips_through_a_wall_or_crosses_a_river_for_nothing() -> Result<()> {
    let wall = divided_by(Edge::Blocked)?;
    assert_eq!(wall.min_steps(King, (0, 0), (5, 3))?, None);
    assert_eq!(wall.min_steps(King, (5, 0), (0, 3))?, None);

    let river = divided_by(Edge::Extra(100))?;
    assert_eq!(river.min_steps(King, (0, 0), (5, 3))?, Some(105));
    assert_eq!(river.min_steps(KingNoCorners, (0, 0), (5, 3))?, Some(105));
    assert_eq!(river.min_steps(Wazir, (0, 0), (5, 3))?, Some(108));
    Ok(())
}

#[test]
fn an_open_border_takes_a_wall_away() -> Result<()> {
    let mut board = divided_by(Edge::Blocked)?;
    for y in 0..4 {
        board.set_border((3, y), (2, y), Edge::Open)?;
    }
    assert_eq!(board, Board::new(6, 4)?);
    Ok(())
}

#[test]
fn a_border_holds_across_a_seam() -> Result<()> {
    let mut ring = Board::new(5, 3)?.with_wrap(Wrap::Both);
    for y in 0..3 {
        ring.set_border((4, y), (0, y), Edge::Blocked)?;
    }
    assert_eq!(ring.min_steps(King, (4, 2), (0, 0))?, Some(4));
    Ok(())
}

#[test]
fn a_refused_border_is_named_and_changes_nothing() -> Result<()> {
    let mut board = divided_by(Edge::Blocked)?;
    let cases = [
        ((0, 0), (1, 0), Edge::Link(3), "Link(3)"),
        ((0, 0), (1, 1), Edge::Blocked, "(0, 0) and (1, 1)"),
        ((0, 0), (5, 0), Edge::Blocked, "(0, 0) and (5, 0)"),
        ((2, 2), (2, 2), Edge::Open, "(2, 2) and (2, 2)"),
    ];
    for (a, b, edge, words) in cases {
        let error = board.set_border(a, b, edge).unwrap_err();
        assert!(matches!(error, Error::Unsupported { .. }), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
    let error = board.set_border((5, 0), (6, 0), Edge::Blocked).unwrap_err();
    assert!(matches!(error, Error::OffBoard { square, .. } if square == Square::new(6, 0)));
    assert_eq!(board, divided_by(Edge::Blocked)?);

    let mut huge = Board::new(i32::MAX, i32::MAX)?;
    let outcome = huge.set_border((0, 0), (0, 1), Edge::Blocked);
    assert!(matches!(outcome, Err(Error::Limit { .. })));
    assert_eq!(huge.edges().count(), 0);
    Ok(())
}

#[test]
fn a_door_holds_whatever_stands_beside_it() -> Result<()> {
    let cases = [
        ("...\n#.#\n...", King.moves(), Edge::Blocked, None),
        ("...\n#.#\n...", King.moves(), Edge::Extra(10), Some(12)),
        (
            "...\n~.~\n...",
            KingNoCorners.moves(),
            Edge::Extra(10),
            Some(12),
        ),
    ];
    for (text, piece, door, steps) in cases {
        let mut board: Board = text.parse()?;
        board.set_border((1, 1), (1, 2), door)?;
        assert_eq!(board.min_steps(piece, (1, 0), (1, 2))?, steps, "{text}");
    }
    Ok(())
}

#[test]
fn a_fence_does_not_open_a_cliff() -> Result<()> {
    for fence in [Edge::Blocked, Edge::Extra(3), Edge::Open] {
        let mut board = Board::new(2, 2)?;
        board.set_edge((0, 0), (1, 1), Edge::Blocked)?;
        board.set_border((0, 0), (1, 0), fence)?;
        assert_eq!(board.edge((0, 0), (1, 1)), Some(Edge::Blocked));
    }
    Ok(())
}

#[test]
fn a_later_wrap_keeps_a_border_closed_and_other_edges_as_they_are() -> Result<()> {
    let mut fenced = Board::new(2, 4)?;
    for y in 0..4 {
        fenced.set_border((0, y), (1, y), Edge::Blocked)?;
    }
    let by_rule = Board::new(2, 4)?.with_edges(King, |from, to| {
        if from.x == to.x {
            Edge::Open
        } else {
            Edge::Blocked
        }
    })?;
    assert_eq!(fenced, by_rule);
    assert_eq!(
        fenced.min_steps(Moves::leaper(1, 3), (0, 0), (1, 3))?,
        Some(1)
    );

    let mut ring = fenced.with_wrap(Wrap::Y);
    assert_eq!(ring.min_steps(King, (0, 0), (1, 3))?, None);
    ring.set_edge((0, 0), (1, 3), Edge::Open)?;
    assert_eq!(
        ring.with_wrap(Wrap::Both).edge((0, 0), (1, 3)),
        Some(Edge::Open)
    );
    assert!(
        by_rule
            .clone()
            .with_wrap(Wrap::Y)
            .edges()
            .eq(by_rule.edges())
    );
    Ok(())
}
