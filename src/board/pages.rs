//! Rows of words that are copied on write, a page at a time.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{BLOCK_SIDE, TILE_SIDE, TileRows};
use crate::{Result, Square, limits};

/// A table of up to this many words is not cut into pages. Copying them takes about a microsecond,
/// and reading one takes one load.
const WHOLE: usize = 1 << 15;

/// A page has at least this many words. An edit copies one page and the list of all pages, and this
/// balances the two.
const PAGE: usize = 1 << 13;

/// Blank words before and after those of a page, so that a vector can be loaded from any place in a
/// row.
const PAD: usize = TILE_SIDE;

/// A table of words, all 0 and with no memory until one is written.
///
/// A map keeps its board as it was, so a game that changes a square while a map is alive must copy
/// something. With pages, that is a few rows and not the whole board.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Pages {
    width: usize,
    rows: usize,
    /// The base-2 logarithm of the number of rows in a page.
    shift: u32,
    /// All the words of a small table.
    whole: Vec<u16>,
    /// The pages of a large table. Those that were never written share one blank page.
    pages: Option<Arc<[Arc<Vec<u16>>]>>,
}

impl Pages {
    #[inline]
    pub(super) fn new(width: usize, rows: usize) -> Pages {
        Pages {
            width,
            rows,
            shift: PAGE.ilog2().saturating_sub(width.ilog2()),
            whole: Vec::new(),
            pages: None,
        }
    }

    #[inline(always)]
    fn start_in_page(&self, row: usize) -> usize {
        PAD + (row & ((1 << self.shift) - 1)) * self.width
    }

    #[inline(always)]
    pub(super) fn get(&self, row: usize, x: usize) -> u16 {
        // `whole` is empty for a large table, so its bounds check also chooses between the two.
        match (self.whole.get(PAD + row * self.width + x), &self.pages) {
            (Some(&word), _) => word,
            (None, Some(pages)) => {
                // Unlike indexing, `get` leaves no code for a panic in each of the many callers.
                let page = pages.get(row >> self.shift);
                let word = page.and_then(|page| page.get(self.start_in_page(row) + x));
                debug_assert!(word.is_some());
                word.copied().unwrap_or(0)
            }
            (None, None) => 0,
        }
    }

    /// The words of a row's page, and where the row starts in them. The slice is empty if nothing
    /// was ever written.
    #[inline(always)]
    fn locate(&self, row: usize) -> Option<(&[u16], usize)> {
        (row < self.rows).then(|| match &self.pages {
            Some(pages) => (&pages[row >> self.shift][..], self.start_in_page(row)),
            None => (&self.whole[..], PAD + row * self.width),
        })
    }

    /// `None` beyond the last row, or if nothing was ever written.
    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> Option<&[u16]> {
        self.locate(row)
            .and_then(|(words, start)| words.get(start..start + self.width))
    }

    /// Like [`row`](Pages::row), but only the 16 words from column `x`, which may lie up to 15
    /// columns outside the row. Words outside the row hold anything.
    #[inline(always)]
    pub(super) fn around(&self, row: usize, x: i32) -> Option<&[u16; TILE_SIDE]> {
        self.locate(row).and_then(|(words, start)| {
            words
                .get(start.wrapping_add_signed(x as isize)..)?
                .first_chunk()
        })
    }

    /// The 8 × 8 words from `first`, which must be in the table. Those outside it hold anything.
    #[inline(always)]
    pub(super) fn block(&self, first: Square) -> [&[u16; BLOCK_SIDE]; BLOCK_SIDE] {
        const BLANK: &[u16; BLOCK_SIDE] = &[0; BLOCK_SIDE];
        let (x, y) = (first.x as usize, first.y as usize);
        let mut rows = [BLANK; BLOCK_SIDE];
        let len = (BLOCK_SIDE - 1) * self.width + BLOCK_SIDE;
        // Most blocks lie in one page.
        if let Some((words, start)) = self.locate(y)
            && start + BLOCK_SIDE * self.width + PAD <= words.len()
            && let Some(words) = words.get(start + x..start + x + len)
        {
            for (row, out) in rows.iter_mut().enumerate() {
                *out = words[row * self.width..].first_chunk().unwrap_or(BLANK);
            }
            return rows;
        }
        for (row, out) in (y..).zip(&mut rows) {
            *out = self
                .around(row, first.x)
                .and_then(|words| words.first_chunk())
                .unwrap_or(BLANK);
        }
        rows
    }

    /// Copies the 16 × 16 words from `first`, which may lie up to 15 rows and columns outside the
    /// table.
    ///
    /// Rows outside the table stay as they are in `out`, and columns outside it get anything. The
    /// table must have been written to.
    pub(super) fn copy_tile(&self, first: Square, out: &mut TileRows) {
        let mut y = first.y.max(0) as usize;
        // One round for each page that the tile overlaps.
        while let Some((words, row_start)) = self.locate(y) {
            let next_page = if self.pages.is_some() {
                (y | ((1 << self.shift) - 1)) + 1
            } else {
                self.rows
            };
            let start = row_start.wrapping_add_signed(first.x as isize);
            let end_row = next_page.min(self.rows);
            let rows_done = y.wrapping_add_signed(-first.y as isize);
            let Some(rows @ [_, ..]) = out.get_mut(rows_done..) else {
                break;
            };
            for (row, out) in (0..end_row - y).zip(rows) {
                out.copy_from_slice(&words[start + row * self.width..][..TILE_SIDE]);
            }
            y = end_row;
        }
    }

    pub(super) fn all_rows(&self) -> impl Iterator<Item = &[u16]> {
        (0..).map_while(|row| self.row(row))
    }

    #[inline]
    pub(super) fn row_mut(&mut self, row: usize) -> Result<&mut [u16]> {
        let len = self.width * self.rows;
        if len > WHOLE {
            return self.row_of_own_page(row);
        }
        if self.whole.is_empty() {
            self.whole = limits::filled(len + 2 * PAD, 0)?;
        }
        Ok(&mut self.whole[PAD + row * self.width..][..self.width])
    }

    /// A row of a large table, after copying its page if that is shared.
    fn row_of_own_page(&mut self, row: usize) -> Result<&mut [u16]> {
        let start = self.start_in_page(row);
        let pages = match &mut self.pages {
            Some(pages) => pages,
            none => {
                let blank = Arc::new(limits::filled((self.width << self.shift) + 2 * PAD, 0)?);
                let count = self.rows.div_ceil(1 << self.shift);
                none.insert(core::iter::repeat_n(blank, count).collect())
            }
        };
        let page = &mut Arc::make_mut(pages)[row >> self.shift];
        if Arc::strong_count(page) > 1 {
            // `Arc::make_mut` would abort if the system refused the memory.
            *page = Arc::new(limits::copied(page)?);
        }
        Ok(&mut Arc::make_mut(page)[start..][..self.width])
    }
}
