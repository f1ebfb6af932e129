//! Rotations and reflections of moves.

use core::mem;

use super::legs::Legs;
use super::{Move, MoveKind, Moves, Offset};

/// One of the eight rotations and reflections of a square.
#[derive(Clone, Copy)]
pub(crate) struct Turn(u8);

impl Turn {
    /// The first leaves everything as it is.
    pub(crate) fn all() -> impl Iterator<Item = Turn> {
        (0..8).map(Turn)
    }

    /// Whether it swaps the axes.
    pub(crate) const fn swaps(self) -> bool {
        self.0 & 4 != 0
    }

    const fn apply_wide(self, (dx, dy): (i64, i64)) -> (i64, i64) {
        let (dx, dy) = if self.swaps() { (dy, dx) } else { (dx, dy) };
        (
            if self.0 & 1 == 0 { dx } else { -dx },
            if self.0 & 2 == 0 { dy } else { -dy },
        )
    }

    /// The offset may not hold `i32::MIN`.
    pub(crate) const fn apply(self, (dx, dy): Offset) -> Offset {
        let (dx, dy) = self.apply_wide((dx as i64, dy as i64));
        (dx as i32, dy as i32)
    }
}

impl Move {
    /// No leg may hold `i32::MIN`, and none of a fitted move does.
    pub(crate) fn turned(&self, turn: Turn) -> Move {
        let legs = self.legs().iter().map(|&leg| turn.apply(leg));
        self.clone()
            .with_legs(legs)
            .with_wide_offset(turn.apply_wide(self.wide_offset()))
    }

    pub(crate) fn in_every_direction(&self) -> Moves {
        Turn::all().map(|turn| self.turned(turn)).collect()
    }
}

/// A move of a named piece: its kind, its offset within ±4, and at most two legs.
pub(super) struct Shape(
    pub(super) MoveKind,
    pub(super) Offset,
    pub(super) &'static [Offset],
);

/// The `N` images of some shapes, in row-major order, at compile time.
pub(super) const fn every_direction<const N: usize>(shapes: &[Shape]) -> [Move; N] {
    let mut moves = [const { Move::leap(0, 0) }; N];
    let (mut count, mut index) = (0, 0);
    while index < 81 {
        let offset = (index % 9 - 4, index / 9 - 4);
        if let Some((Shape(kind, _, legs), turn)) = turned_to(shapes, offset) {
            (moves[count].offset, moves[count].kind) = (offset, *kind);
            mem::forget(mem::replace(
                &mut moves[count].legs,
                turned_legs(legs, turn),
            ));
            count += 1;
        }
        index += 1;
    }
    assert!(
        count == N,
        "a named piece has another number of moves than it says"
    );
    moves
}

const fn turned_to(shapes: &[Shape], offset: Offset) -> Option<(&Shape, Turn)> {
    let mut index = 0;
    while index < 8 * shapes.len() {
        let (shape, turn) = (&shapes[index / 8], Turn(index as u8 % 8));
        let image = turn.apply(shape.1);
        if image.0 == offset.0 && image.1 == offset.1 {
            return Some((shape, turn));
        }
        index += 1;
    }
    None
}

const fn turned_legs(legs: &[Offset], turn: Turn) -> Legs {
    let &[first, ..] = legs else {
        return Legs::NONE;
    };
    let (a, b) = (turn.apply(first), turn.apply(legs[legs.len() - 1]));
    Legs::Few(
        legs.len() as u8,
        if a.0 < b.0 || (a.0 == b.0 && a.1 < b.1) {
            [a, b]
        } else {
            [b, a]
        },
    )
}
