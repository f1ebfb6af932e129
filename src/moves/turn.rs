use core::ops::Neg;

use super::{Move, Moves};

/// One of the eight rotations and reflections of a square.
#[derive(Clone, Copy)]
pub(crate) struct Turn(u8);

impl Turn {
    /// The first leaves everything as it is.
    pub(crate) fn all() -> impl Iterator<Item = Turn> {
        (0..8).map(Turn)
    }

    /// Whether it swaps the axes.
    pub(crate) fn swaps(self) -> bool {
        self.0 & 4 != 0
    }

    #[inline]
    pub(crate) fn apply<T: Neg<Output = T>>(self, (dx, dy): (T, T)) -> (T, T) {
        let (dx, dy) = if self.swaps() { (dy, dx) } else { (dx, dy) };
        (if self.0 & 1 == 0 { dx } else { -dx }, if self.0 & 2 == 0 { dy } else { -dy })
    }
}

impl Move {
    /// No leg may hold `i32::MIN`, and none of a named piece or a fitted move does.
    pub(crate) fn turned(&self, turn: Turn) -> Move {
        Move::new((0, 0), self.legs.iter().map(|&leg| turn.apply(leg)), self.hops)
            .with_wide_offset(turn.apply(self.wide_offset()))
    }

    pub(super) fn in_every_direction(&self) -> Moves {
        Turn::all().map(|turn| self.turned(turn)).collect()
    }
}
