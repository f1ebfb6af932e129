//! What the rules need to know of a board, and a form of it that is quicker to ask.

use alloc::vec::Vec;

use crate::board::{BAND, Bitboard, Layout, Window};
use crate::moves::Offset;
use crate::{Board, Result, Square, limits};

/// A board, for squares that are on it.
pub(crate) trait Ground {
    /// The width, and whether that axis wraps.
    fn columns(&self) -> (i32, bool);
    /// The height, and whether that axis wraps.
    fn rows(&self) -> (i32, bool);
    fn is_landable(&self, at: Square) -> bool;
    fn is_passable(&self, at: Square) -> bool;
    fn is_trap(&self, at: Square) -> bool;
    fn has_costs(&self) -> bool;
    fn cost_of(&self, at: Square) -> u16;

    /// A square that hops by this offset get to from `at` over passable squares alone, short of `from`. It may be `at`.
    ///
    /// All rides along a line must stop skipping at the same squares, every so often, as only those are their relays.
    #[inline(always)]
    fn skip(&self, at: Square, _: Offset, _from: Square) -> Square {
        at
    }
}

impl Ground for Board {
    #[inline(always)]
    fn columns(&self) -> (i32, bool) {
        (self.width(), self.wrap().joins_x())
    }

    #[inline(always)]
    fn rows(&self) -> (i32, bool) {
        (self.height(), self.wrap().joins_y())
    }

    #[inline(always)]
    fn is_landable(&self, at: Square) -> bool {
        Board::is_landable(self, at)
    }

    #[inline(always)]
    fn is_passable(&self, at: Square) -> bool {
        Board::is_passable(self, at)
    }

    #[inline(always)]
    fn is_trap(&self, at: Square) -> bool {
        Board::is_trap(self, at)
    }

    #[inline(always)]
    fn has_costs(&self) -> bool {
        self.costs().is_some()
    }

    #[inline(always)]
    fn cost_of(&self, at: Square) -> u16 {
        Board::cost_of(self, at)
    }
}

/// A window as a board of its own, with a byte for each square: what chess programmers call a mailbox.
///
/// A search that asks about one square at a time runs more than twice as fast on it as on bitboards.
pub(crate) struct Mailbox {
    window: Window,
    /// That of the search's cells, so that one index serves for both.
    pub(crate) layout: Layout,
    /// Empty if every square is `Open`.
    flags: Vec<u8>,
    /// Each cost less 1. Empty if all are 1.
    surcharges: Vec<u16>,
}

const UNLANDABLE: u8 = 1;
const IMPASSABLE: u8 = 2;
const TRAP: u8 = 4;

impl Mailbox {
    /// One that takes every square for `Open`, and needs no memory.
    #[inline]
    pub(crate) fn open(window: Window, layout: Layout) -> Mailbox {
        Mailbox { window, layout, flags: Vec::new(), surcharges: Vec::new() }
    }

    pub(crate) fn new(board: &Board, window: Window, layout: Layout) -> Result<Mailbox> {
        let (mut mailbox, len) = (Mailbox::open(window, layout), layout.row(layout.height - 1).end);
        if !board.is_open() {
            mailbox.flags = limits::filled(len + BAND, 0)?;
            let mut words = limits::filled(layout.width.next_multiple_of(BAND), 0)?;
            for (squares, flag) in
                [(board.unlandable(), UNLANDABLE), (board.impassable(), IMPASSABLE), (board.traps(), TRAP)]
            {
                squares.inspect(|squares| mailbox.add(squares, flag, &mut words));
            }
        }
        if let Some(costs) = board.costs() {
            mailbox.surcharges = limits::with_capacity(len)?;
            for y in 0..layout.height {
                let row = costs.surcharges(window.y.outer(y as i32) as usize);
                mailbox.surcharges.resize(layout.row(y).start, 0);
                window.x.ranges().into_iter().for_each(|part| mailbox.surcharges.extend_from_slice(&row[part]));
            }
        }
        Ok(mailbox)
    }

    /// Writes whole vectors, so it spills blank flags beyond each row.
    fn add(&mut self, squares: &Bitboard, flag: u8, words: &mut [u16]) {
        for y in 0..self.layout.height {
            if y % BAND == 0 {
                self.window.read_band(squares, y / BAND, words);
            }
            let (out, bit) = (&mut self.flags[self.layout.row(y).start..][..words.len()], 1 << (y % BAND));
            for (out, words) in out.as_chunks_mut::<BAND>().0.iter_mut().zip(words.as_chunks::<BAND>().0) {
                let flags: [u8; BAND] = core::array::from_fn(|x| if words[x] & bit == 0 { 0 } else { flag });
                *out = (u128::from_ne_bytes(*out) | u128::from_ne_bytes(flags)).to_ne_bytes();
            }
        }
    }

    #[inline(always)]
    fn has(&self, index: usize, flag: u8) -> bool {
        self.flags.get(index).is_some_and(|flags| flags & flag != 0)
    }

    /// Whether no move may end on the square with this index.
    #[inline(always)]
    pub(crate) fn is_unlandable_at(&self, index: usize) -> bool {
        self.has(index, UNLANDABLE)
    }
}

impl Ground for Mailbox {
    /// Goes as far as the edge of a block of 64 × 64 squares.
    #[inline(always)]
    fn skip(&self, mut at: Square, (dx, dy): Offset, from: Square) -> Square {
        let (left, top) = (at.x & !63, at.y & !63);
        let (columns, rows) = ((self.window.x.len - left).min(64) as u32, (self.window.y.len - top).min(64) as u32);
        let (distance, start, mut index) =
            (self.layout.distance((dx, dy)), self.layout.index(from), self.layout.index(at));
        let (mut x, mut y) = (at.x - left, at.y - top);
        loop {
            index = index.wrapping_add_signed(distance);
            if (x + dx) as u32 >= columns || (y + dy) as u32 >= rows || self.has(index, IMPASSABLE) || index == start {
                (at.x, at.y) = (left + x, top + y);
                return at;
            }
            (x, y) = (x + dx, y + dy);
        }
    }

    #[inline(always)]
    fn columns(&self) -> (i32, bool) {
        (self.window.x.len, self.window.x.joined)
    }

    #[inline(always)]
    fn rows(&self) -> (i32, bool) {
        (self.window.y.len, self.window.y.joined)
    }

    #[inline(always)]
    fn is_landable(&self, at: Square) -> bool {
        !self.has(self.layout.index(at), UNLANDABLE)
    }

    #[inline(always)]
    fn is_passable(&self, at: Square) -> bool {
        !self.has(self.layout.index(at), IMPASSABLE)
    }

    #[inline(always)]
    fn is_trap(&self, at: Square) -> bool {
        self.has(self.layout.index(at), TRAP)
    }

    #[inline(always)]
    fn has_costs(&self) -> bool {
        !self.surcharges.is_empty()
    }

    #[inline(always)]
    fn cost_of(&self, at: Square) -> u16 {
        self.surcharges.get(self.layout.index(at)).map_or(1, |surcharge| surcharge + 1)
    }
}
