//! Move generators as people write them by hand, with their offsets passed at run time.
//!
//! Each rule is a type of its own, so that no search pays for a rule that it does not use.

use super::contents::STEEPEST;
use super::field::{At, Field};
use super::piece::Piece;

pub type Offset = (i32, i32);

pub trait Mover {
    /// Shows `visit` each square one move from `from`, with the price of that move.
    fn each_move(&self, field: &Field, from: At, visit: impl FnMut(At, u32));
}

/// The square at an offset, if it is on the board and no wall.
#[inline(always)]
fn hop(field: &Field, (x, y): At, (dx, dy): Offset) -> Option<At> {
    Some((x + dx, y + dy)).filter(|&to| field.is_free(to))
}

/// The free squares in a line after `at`.
#[inline(always)]
fn ray(field: &Field, mut at: At, offset: Offset) -> impl Iterator<Item = At> {
    std::iter::from_fn(move || {
        at = hop(field, at, offset)?;
        Some(at)
    })
}

pub struct Leaps(pub Vec<Offset>);

impl Mover for Leaps {
    #[inline(always)]
    fn each_move(&self, field: &Field, from: At, mut visit: impl FnMut(At, u32)) {
        for &leap in &self.0 {
            if let Some(to) = hop(field, from, leap) {
                visit(to, 1);
            }
        }
    }
}

/// Leaps on a torus. None is longer than a side.
pub struct WrappingLeaps(pub Vec<Offset>);

impl Mover for WrappingLeaps {
    #[inline(always)]
    fn each_move(&self, field: &Field, (x, y): At, mut visit: impl FnMut(At, u32)) {
        let wrap = |end: i32, side: i32| match end {
            ..0 => end + side,
            _ if end >= side => end - side,
            _ => end,
        };
        for &(dx, dy) in &self.0 {
            let to = (wrap(x + dx, field.width), wrap(y + dy, field.height));
            if !field.walls[field.index(to)] {
                visit(to, 1);
            }
        }
    }
}

/// Leaps that each need a second square, their leg, to be free.
pub struct LameLeaps(pub Vec<(Offset, Offset)>);

impl Mover for LameLeaps {
    #[inline(always)]
    fn each_move(&self, field: &Field, from: At, mut visit: impl FnMut(At, u32)) {
        for &(leap, leg) in &self.0 {
            if let Some(to) = hop(field, from, leap)
                && hop(field, from, leg).is_some()
            {
                visit(to, 1);
            }
        }
    }
}

pub struct Slides(pub Vec<Offset>);

impl Mover for Slides {
    #[inline(always)]
    fn each_move(&self, field: &Field, from: At, mut visit: impl FnMut(At, u32)) {
        for &slide in &self.0 {
            for to in ray(field, from, slide) {
                visit(to, 1);
            }
        }
    }
}

/// Slides that end only where something stops them.
pub struct Ice(pub Vec<Offset>);

impl Mover for Ice {
    #[inline(always)]
    fn each_move(&self, field: &Field, from: At, mut visit: impl FnMut(At, u32)) {
        for &slide in &self.0 {
            if let Some(last) = ray(field, from, slide).last() {
                visit(last, 1);
            }
        }
    }
}

/// A king's leaps, each with its price.
pub struct Priced<const CUTS_CORNERS: bool>(Vec<(Offset, u32)>);

impl<const CUTS_CORNERS: bool> Priced<CUTS_CORNERS> {
    pub fn new(piece: Piece) -> Self {
        let (straight, diagonal) = piece.prices();
        let priced = |(dx, dy)| {
            (
                (dx, dy),
                if dx == 0 || dy == 0 {
                    straight
                } else {
                    diagonal
                },
            )
        };
        Priced(piece.offsets().into_iter().map(priced).collect())
    }
}

impl<const CUTS_CORNERS: bool> Mover for Priced<CUTS_CORNERS> {
    #[inline(always)]
    fn each_move(&self, field: &Field, from: At, mut visit: impl FnMut(At, u32)) {
        let is_wall = |at: At| field.walls[field.index(at)];
        for &((dx, dy), price) in &self.0 {
            if let Some(to) = hop(field, from, (dx, dy))
                && (CUTS_CORNERS
                    || dx == 0
                    || dy == 0
                    || !is_wall((to.0, from.1)) && !is_wall((from.0, to.1)))
            {
                visit(to, price);
            }
        }
    }
}

/// Leaps that climb by 1 at most, and drop by any height.
pub struct Climbs(pub Vec<Offset>);

impl Mover for Climbs {
    #[inline(always)]
    fn each_move(&self, field: &Field, from: At, mut visit: impl FnMut(At, u32)) {
        let highest = field.heights[field.index(from)] + 1;
        for &leap in &self.0 {
            if let Some(to) = hop(field, from, leap)
                && field.heights[field.index(to)] <= highest
            {
                visit(to, 1);
            }
        }
    }
}

/// Leaps that take a further step for each height up or down.
pub struct Slopes(pub Vec<Offset>);

impl Mover for Slopes {
    #[inline(always)]
    fn each_move(&self, field: &Field, from: At, mut visit: impl FnMut(At, u32)) {
        let own = field.heights[field.index(from)];
        for &leap in &self.0 {
            if let Some(to) = hop(field, from, leap)
                && let rise @ ..=STEEPEST = own.abs_diff(field.heights[field.index(to)])
            {
                visit(to, 1 + u32::from(rise));
            }
        }
    }
}

/// The moves of another mover, and the links of the field.
pub struct Linked<M> {
    mover: M,
    /// For each square, the index of the link that starts there.
    exits: Vec<Option<u8>>,
}

impl<M> Linked<M> {
    pub fn new(mover: M, field: &Field) -> Self {
        let mut exits = vec![None; field.walls.len()];
        for (index, &(from, _)) in field.links.iter().enumerate() {
            exits[field.index(from)] = Some(index.try_into().expect("at most 256 links"));
        }
        Linked { mover, exits }
    }
}

impl<M: Mover> Mover for Linked<M> {
    #[inline(always)]
    fn each_move(&self, field: &Field, from: At, mut visit: impl FnMut(At, u32)) {
        self.mover.each_move(field, from, &mut visit);
        if let Some(exit) = self.exits[field.index(from)] {
            visit(field.links[usize::from(exit)].1, 1);
        }
    }
}
