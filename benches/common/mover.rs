//! Move generators as people write them by hand, with their offsets passed at run time.
//!
//! Each is compiled once for a flat board and once for a torus, so that neither pays for the other.

use super::field::{At, Field};
use super::piece::{Offset, Rule, offsets};

pub trait Mover {
    /// Shows `visit` each square one move from `from`, with the cost of that move.
    fn each_move<const TORUS: bool>(&self, field: &Field, from: At, visit: impl FnMut(At, u32));
}

/// The square at an offset, which on a torus is no longer than a side. On a flat board it may lie outside.
#[inline(always)]
fn shift<const TORUS: bool>(field: &Field, (x, y): At, (dx, dy): Offset) -> At {
    let wrap = |end: i32, side: i32| match end {
        ..0 => end + side,
        _ if end >= side => end - side,
        _ => end,
    };
    if TORUS {
        (wrap(x + dx, field.width), wrap(y + dy, field.height))
    } else {
        (x + dx, y + dy)
    }
}

/// The square at an offset, if it is on the board and no wall.
#[inline(always)]
pub fn hop<const TORUS: bool>(field: &Field, at: At, offset: Offset) -> Option<At> {
    let to = shift::<TORUS>(field, at, offset);
    let is_free = if TORUS {
        !field.walls[field.index(to)]
    } else {
        field.is_free(to)
    };
    is_free.then_some(to)
}

/// The free squares in a line after `at`. On a torus they end before `start`.
#[inline(always)]
fn ray<const TORUS: bool>(
    field: &Field,
    start: At,
    mut at: At,
    offset: Offset,
) -> impl Iterator<Item = At> {
    std::iter::from_fn(move || {
        at = hop::<TORUS>(field, at, offset).filter(|&to| !TORUS || to != start)?;
        Some(at)
    })
}

/// The last free square in a line from `from`, and the wall or the square off the board that follows it.
#[inline(always)]
fn end_of_ray<const TORUS: bool>(field: &Field, from: At, offset: Offset) -> Option<(At, At)> {
    let last = ray::<TORUS>(field, from, from, offset)
        .last()
        .unwrap_or(from);
    let next = shift::<TORUS>(field, last, offset);
    (!TORUS || next != from).then_some((last, next))
}

impl Mover for Rule {
    #[inline(always)]
    fn each_move<const TORUS: bool>(
        &self,
        field: &Field,
        from: At,
        mut visit: impl FnMut(At, u32),
    ) {
        match self {
            Rule::Leaps(leaps) => {
                for &leap in leaps {
                    if let Some(to) = hop::<TORUS>(field, from, leap) {
                        visit(to, 1);
                    }
                }
            }
            Rule::Lame(leaps) => {
                for &(leap, leg) in leaps {
                    if let Some(to) = hop::<TORUS>(field, from, leap)
                        && hop::<TORUS>(field, from, leg).is_some()
                    {
                        visit(to, 1);
                    }
                }
            }
            Rule::Slides(slides) => {
                for &slide in slides {
                    for to in ray::<TORUS>(field, from, from, slide) {
                        visit(to, 1);
                    }
                }
            }
        }
    }
}

/// A king that cuts no corners: each leap with its cost.
pub struct Octile(Vec<(Offset, u32)>);

impl Octile {
    pub fn new(straight: u32, diagonal: u32) -> Octile {
        let priced = |(dx, dy): Offset| {
            (
                (dx, dy),
                if dx == 0 || dy == 0 {
                    straight
                } else {
                    diagonal
                },
            )
        };
        Octile(offsets(&[(0, 1), (1, 1)]).into_iter().map(priced).collect())
    }
}

impl Mover for Octile {
    #[inline(always)]
    fn each_move<const TORUS: bool>(
        &self,
        field: &Field,
        from: At,
        mut visit: impl FnMut(At, u32),
    ) {
        let is_wall = |at: At| field.walls[field.index(at)];
        for &((dx, dy), cost) in &self.0 {
            if let Some(to) = hop::<TORUS>(field, from, (dx, dy))
                && (dx == 0 || dy == 0 || !is_wall((to.0, from.1)) && !is_wall((from.0, to.1)))
            {
                visit(to, cost);
            }
        }
    }
}

/// Slides of at most so many hops.
pub struct Limited(pub Vec<Offset>, pub usize);

impl Mover for Limited {
    #[inline(always)]
    fn each_move<const TORUS: bool>(
        &self,
        field: &Field,
        from: At,
        mut visit: impl FnMut(At, u32),
    ) {
        for &slide in &self.0 {
            for to in ray::<TORUS>(field, from, from, slide).take(self.1) {
                visit(to, 1);
            }
        }
    }
}

/// Slides that go on until something stops them.
pub struct Ice(pub Vec<Offset>);

impl Mover for Ice {
    #[inline(always)]
    fn each_move<const TORUS: bool>(
        &self,
        field: &Field,
        from: At,
        mut visit: impl FnMut(At, u32),
    ) {
        for &slide in &self.0 {
            if let Some((last, _)) = end_of_ray::<TORUS>(field, from, slide) {
                visit(last, 1);
            }
        }
    }
}

/// Slides that end behind the first wall, at most so many hops from it.
pub struct Hopper<const HOPS: usize>(pub Vec<Offset>);

impl<const HOPS: usize> Mover for Hopper<HOPS> {
    #[inline(always)]
    fn each_move<const TORUS: bool>(
        &self,
        field: &Field,
        from: At,
        mut visit: impl FnMut(At, u32),
    ) {
        for &slide in &self.0 {
            // Behind a square that is off the board there is no free one.
            if let Some((_, hurdle)) = end_of_ray::<TORUS>(field, from, slide) {
                for to in ray::<TORUS>(field, from, hurdle, slide).take(HOPS) {
                    visit(to, 1);
                }
            }
        }
    }
}

/// The moves of both.
impl<A: Mover, B: Mover> Mover for (A, B) {
    #[inline(always)]
    fn each_move<const TORUS: bool>(
        &self,
        field: &Field,
        from: At,
        mut visit: impl FnMut(At, u32),
    ) {
        self.0.each_move::<TORUS>(field, from, &mut visit);
        self.1.each_move::<TORUS>(field, from, &mut visit);
    }
}
