//! The part of a board that a search can touch.
//!
//! A window has *inner* coordinates, from 0 at its first square. *Outer* coordinates are the
//! board's. On a wrapped board a window may lie across the seam:
//!
//! ```text
//!   outer   0 1 2 3 4 5 6 7      first = 5, len = 5, side = 8
//!   inner   3 4 . . . 0 1 2
//! ```

use core::ops::Range;

use super::wrap::wrapped;
use super::{Bitboard, Corner, TILE_SIDE};
use crate::{Board, Square};

/// One axis of a [`Window`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    /// The board's coordinate where it starts.
    pub(crate) first: i32,
    pub(crate) len: i32,
    /// The board's width or height.
    pub(crate) side: i32,
    /// Whether it is the whole of a wrapped axis. A shorter span does not wrap, but may lie across
    /// the board's seam.
    pub(crate) joined: bool,
}

impl Span {
    pub(crate) fn whole(side: i32, joined: bool) -> Span {
        Span {
            first: 0,
            len: side,
            side,
            joined,
        }
    }

    /// The part of a whole axis from `first` to `last`, both included. They may lie off the board,
    /// but not both beyond the same side.
    pub(crate) fn part(self, first: i64, last: i64) -> Span {
        let side = i64::from(self.side);
        let (first, last) = if self.joined {
            (first, last)
        } else {
            (first.max(0), last.min(side - 1))
        };
        let len = last - first + 1;
        if len >= side {
            return self;
        }
        Span {
            first: wrapped(first, side) as i32,
            len: len as i32,
            joined: false,
            ..self
        }
    }

    /// How much of it comes before the seam.
    #[inline]
    pub(crate) fn before_seam(&self) -> i32 {
        self.len.min(self.side - self.first)
    }

    /// The board's coordinates in it, in its own order: those before the seam, and those after it.
    pub(crate) fn ranges(&self) -> [Range<usize>; 2] {
        let first = self.first as usize;
        let before = self.before_seam() as usize;
        [first..first + before, 0..self.len as usize - before]
    }

    /// The inner coordinate for an outer one. It is `len` or more outside the span.
    pub(crate) fn inner(&self, at: i32) -> i32 {
        at - self.first + if at < self.first { self.side } else { 0 }
    }

    /// The outer coordinate for an inner one.
    pub(crate) fn outer(&self, at: i32) -> i32 {
        let to_seam = self.side - self.first;
        if at < to_seam {
            self.first + at
        } else {
            at - to_seam
        }
    }

    /// Whether all of another span of the same axis lies in this one.
    fn holds(&self, other: &Span) -> bool {
        self.len == self.side || other.len <= self.len - self.inner(other.first)
    }
}

/// A rectangle of a board, which a search treats as a board of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) x: Span,
    pub(crate) y: Span,
}

impl Window {
    pub(crate) fn whole(board: &Board) -> Window {
        Window {
            x: Span::whole(board.width, board.wrap.joins_x()),
            y: Span::whole(board.height, board.wrap.joins_y()),
        }
    }

    /// One square.
    pub(crate) fn at(board: &Board, at: Square) -> Window {
        let one = |first, side| Span {
            first,
            len: 1,
            side,
            joined: false,
        };
        Window {
            x: one(at.x, board.width),
            y: one(at.y, board.height),
        }
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.x.len == self.x.side && self.y.len == self.y.side
    }

    pub(crate) fn width(&self) -> usize {
        self.x.len as usize
    }

    pub(crate) fn height(&self) -> usize {
        self.y.len as usize
    }

    pub(crate) fn area(&self) -> u64 {
        self.x.len as u64 * self.y.len as u64
    }

    /// Whether it has at most 16 × 16 squares.
    pub(crate) fn is_one_tile(&self) -> bool {
        self.width() <= TILE_SIDE && self.height() <= TILE_SIDE
    }

    pub(crate) fn wraps(&self) -> bool {
        self.x.joined || self.y.joined
    }

    /// A square of the board in the window's own coordinates, if it lies in the window.
    pub(crate) fn inner(&self, at: Square) -> Option<Square> {
        let inner = Square::new(self.x.inner(at.x), self.y.inner(at.y));
        (inner.x < self.x.len && inner.y < self.y.len).then_some(inner)
    }

    /// A square of the window in the board's coordinates.
    pub(crate) fn outer(&self, at: Square) -> Square {
        Square::new(self.x.outer(at.x), self.y.outer(at.y))
    }

    /// Copies one of the window's bands from a bitboard of the whole board. Bits below the window's
    /// last row hold anything.
    pub(crate) fn read_band(&self, bitboard: &Bitboard, band: usize, out: &mut [u16]) {
        self.combine_band(bitboard, band, out, |out, word| *out = word);
    }

    /// Like [`read_band`](Window::read_band), but clears the bitboard's squares in `out`.
    pub(crate) fn remove_band(&self, bitboard: &Bitboard, band: usize, out: &mut [u16]) {
        self.combine_band(bitboard, band, out, |out, word| *out &= !word);
    }

    /// Calls `put` with each word of `out`, and the bitboard's word for that column of the window's
    /// band.
    ///
    /// A band of the window usually straddles two bands of the board, so each word is the end of an
    /// `upper` one and the start of a `lower` one.
    #[inline(always)]
    fn combine_band(
        &self,
        bitboard: &Bitboard,
        band: usize,
        out: &mut [u16],
        put: impl Fn(&mut u16, u16),
    ) {
        let top = self.y.outer((band * TILE_SIDE) as i32) as usize;
        let upper = bitboard.band(top / TILE_SIDE);
        let skip = top % TILE_SIDE;
        if skip == 0 && self.x.first == 0 && self.y.first == 0 {
            return out[..self.width()]
                .iter_mut()
                .zip(upper)
                .for_each(|(out, &word)| put(out, word));
        }
        // Below the board's last band any words will do.
        let lower = Some(bitboard.band(top / TILE_SIDE + 1))
            .filter(|words| !words.is_empty())
            .unwrap_or(upper);
        // The rows after the seam come from the board's first band.
        let before_seam = (self.y.side as usize - top).min(TILE_SIDE);
        let crosses = before_seam < TILE_SIDE && band * TILE_SIDE + before_seam < self.height();
        let first = bitboard.band(0);
        let kept = u16::MAX >> (TILE_SIDE - before_seam);
        let (left, right) = out[..self.width()].split_at_mut(self.x.before_seam() as usize);
        for (out, columns) in [left, right].into_iter().zip(self.x.ranges()) {
            let words = upper[columns.clone()].iter().zip(&lower[columns.clone()]);
            // `lower` takes two shifts, since one of 16 bits would overflow where `skip` is 0.
            let words =
                words.map(|(&upper, &lower)| upper >> skip | lower << 1 << (TILE_SIDE - 1 - skip));
            if crosses {
                let words = words
                    .zip(&first[columns])
                    .map(|(word, first)| word & kept | first << before_seam);
                out.iter_mut()
                    .zip(words)
                    .for_each(|(out, word)| put(out, word));
            } else {
                out.iter_mut()
                    .zip(words)
                    .for_each(|(out, word)| put(out, word));
            }
        }
    }

    /// The corner of one of the window's own tiles.
    pub(crate) fn corner(&self, (column, band): (usize, usize)) -> Corner {
        Corner(
            i64::from(self.x.first) + (column * TILE_SIDE) as i64,
            i64::from(self.y.first) + (band * TILE_SIDE) as i64,
        )
    }

    /// Whether all of another window of the same board lies in this one.
    pub(crate) fn holds(&self, other: &Window) -> bool {
        self.x.holds(&other.x) && self.y.holds(&other.y)
    }
}
