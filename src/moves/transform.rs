//! Rotations and reflections of moves.

use core::mem;

use super::legs::Legs;
use super::{Move, MoveKind, Moves, Offset};

/// One of the eight rotations and reflections that map the grid onto itself.
///
/// Bit 2 swaps the axes. After that, bit 0 negates `x` and bit 1 negates `y`.
#[derive(Clone, Copy)]
pub(crate) struct Transform(u8);

impl Transform {
    /// All eight, starting with the identity.
    pub(crate) fn all() -> impl Iterator<Item = Transform> {
        (0..8).map(Transform)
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
    /// The move's image under a transform. No leg may hold `i32::MIN`. The legs of a move that is
    /// [fitted](crate::rules::fit()) to a board never do.
    pub(crate) fn transformed(&self, transform: Transform) -> Move {
        let legs = self.legs().iter().map(|&leg| transform.apply(leg));
        self.clone()
            .with_legs(legs)
            .with_wide_offset(transform.apply_wide(self.wide_offset()))
    }

    pub(crate) fn in_every_direction(&self) -> Moves {
        Transform::all()
            .map(|transform| self.transformed(transform))
            .collect()
    }
}

/// A move of a named piece, in one of its directions.
pub(super) struct Shape {
    kind: MoveKind,
    /// Within ±[`SHAPE_REACH`].
    offset: Offset,
    /// At most two.
    legs: &'static [Offset],
}

/// No named piece hops farther than this along either axis.
const SHAPE_REACH: i32 = 4;

pub(super) const fn leap(dx: i32, dy: i32) -> Shape {
    Shape {
        kind: MoveKind::Leap,
        offset: (dx, dy),
        legs: &[],
    }
}

pub(super) const fn ride(dx: i32, dy: i32) -> Shape {
    Shape {
        kind: MoveKind::Ride,
        ..leap(dx, dy)
    }
}

impl Shape {
    pub(super) const fn via(self, legs: &'static [Offset]) -> Shape {
        Shape { legs, ..self }
    }
}

/// The `N` images of some shapes, in row-major order, at compile time.
///
/// It tries every offset within reach in row-major order, so the result needs no sorting and has no
/// duplicates.
pub(super) const fn every_direction<const N: usize>(shapes: &[Shape]) -> [Move; N] {
    let mut moves = [const { Move::leap(0, 0) }; N];
    let side = 2 * SHAPE_REACH + 1;
    let mut count = 0;
    let mut index = 0;
    while index < side * side {
        let offset = (index % side - SHAPE_REACH, index / side - SHAPE_REACH);
        if let Some((shape, transform)) = with_image_at(shapes, offset) {
            moves[count].offset = offset;
            moves[count].kind = shape.kind;
            // An assignment would drop the old legs, which a `const fn` cannot do.
            let legs = transformed_legs(shape.legs, transform);
            mem::forget(mem::replace(&mut moves[count].legs, legs));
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

/// The first shape that has an image at `offset`, and the transform that gives that image.
const fn with_image_at(shapes: &[Shape], offset: Offset) -> Option<(&Shape, Transform)> {
    let mut index = 0;
    while index < 8 * shapes.len() {
        let shape = &shapes[index / 8];
        let transform = Transform(index as u8 % 8);
        let image = transform.apply(shape.offset);
        if image.0 == offset.0 && image.1 == offset.1 {
            return Some((shape, transform));
        }
        index += 1;
    }
    None
}

/// The images of at most two legs, sorted.
const fn transformed_legs(legs: &[Offset], transform: Transform) -> Legs {
    let &[first, ..] = legs else {
        return Legs::NONE;
    };
    let (a, b) = (
        transform.apply(first),
        transform.apply(legs[legs.len() - 1]),
    );
    let is_sorted = a.0 < b.0 || (a.0 == b.0 && a.1 < b.1);
    Legs::Few(legs.len() as u8, if is_sorted { [a, b] } else { [b, a] })
}
