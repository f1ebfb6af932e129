//! Boards whose opposite sides are joined. A *seam* is the line where two such sides meet.

/// Which sides of a board are joined.
///
/// On a wrapped axis landings and legs are taken modulo the board's width or height. Squares given
/// as arguments never wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Wrap {
    /// The board does not wrap.
    #[default]
    None,
    /// The first column is joined to the last one: a cylinder.
    X,
    /// The first row is joined to the last one: a cylinder.
    Y,
    /// Both pairs of sides are joined: a torus.
    Both,
}

impl Wrap {
    pub(crate) fn joins_x(self) -> bool {
        matches!(self, Wrap::X | Wrap::Both)
    }

    pub(crate) fn joins_y(self) -> bool {
        matches!(self, Wrap::Y | Wrap::Both)
    }
}

/// A coordinate modulo the side. Most are on the board already, and are spared the division.
#[inline(always)]
pub(super) fn wrapped(at: i64, side: i64) -> i64 {
    if (0..side).contains(&at) {
        at
    } else {
        at.rem_euclid(side)
    }
}
