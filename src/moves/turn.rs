use super::{Move, Moves, Offset};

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

    /// The image of an offset, unless that would be `-i32::MIN`.
    #[inline]
    pub(crate) fn apply(self, (dx, dy): Offset) -> Option<Offset> {
        let (dx, dy) = if self.swaps() { (dy, dx) } else { (dx, dy) };
        let sign = |bit: u8| if self.0 & bit == 0 { 1 } else { -1 };
        Some((dx.checked_mul(sign(1))?, dy.checked_mul(sign(2))?))
    }
}

impl Move {
    pub(crate) fn turned(&self, turn: Turn) -> Option<Move> {
        let legs = self.legs.iter().filter_map(|&leg| turn.apply(leg));
        Some(Move::new(turn.apply(self.offset)?, legs, self.hops)).filter(|turned| turned.legs.len() == self.legs.len())
    }

    pub(super) fn in_every_direction(&self) -> Moves {
        Turn::all().filter_map(|turn| self.turned(turn)).collect()
    }
}
