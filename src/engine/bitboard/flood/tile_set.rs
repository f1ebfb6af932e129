//! Sets of tiles, a bit to a tile, from which the flood chooses the tiles to visit.

use core::mem;
use core::ops::Range;

use crate::board::ones;
use crate::engine::bitboard::frame::Frame;

/// Where the frontier lies in 64 consecutive tiles, a bit to a tile: anywhere in the tile, and in
/// each of its four [margins](super::plan::Margins).
#[derive(Default)]
pub(super) struct Spread {
    pub(super) any: u64,
    pub(super) left: u64,
    pub(super) right: u64,
    pub(super) top: u64,
    pub(super) bottom: u64,
}

impl Spread {
    /// Drops the first `skipped` tiles, and of the rest keeps those whose bit is set in `kept`.
    #[inline(always)]
    pub(super) fn part(&self, skipped: usize, kept: u64) -> Spread {
        let part = |tiles: u64| tiles >> skipped & kept;
        Spread {
            any: part(self.any),
            left: part(self.left),
            right: part(self.right),
            top: part(self.top),
            bottom: part(self.bottom),
        }
    }
}

impl Frame {
    /// The spare words at each end of a set, which take the neighbours of the outermost tiles.
    fn set_padding(&self) -> usize {
        self.pitch / 64 + 3
    }

    /// The words of one tile set, with its padding.
    pub(super) fn set_len(&self) -> usize {
        self.tiles().div_ceil(64) + 2 * self.set_padding()
    }
}

/// A set of tiles, 64 to a word, that knows which of its words may be in use.
pub(super) struct TileSet<'a> {
    words: &'a mut [u64],
    padding: usize,
    pitch: usize,
    /// Outside this range of words, counted from the padding, there is no tile of the board.
    span: Range<usize>,
}

#[expect(
    clippy::reversed_empty_ranges,
    reason = "widening it to hold any word gives just that word"
)]
const NOWHERE: Range<usize> = usize::MAX..0;

impl<'a> TileSet<'a> {
    /// Empty sets, in zeroed words.
    #[inline]
    pub(super) fn split<const N: usize>(words: &'a mut [u64], frame: &Frame) -> [TileSet<'a>; N] {
        let mut parts = words.chunks_exact_mut(frame.set_len());
        let padding = frame.set_padding();
        let pitch = frame.pitch;
        core::array::from_fn(|_| TileSet {
            words: parts.next().unwrap_or_default(),
            padding,
            pitch,
            span: NOWHERE,
        })
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.span.is_empty()
    }

    #[inline(always)]
    pub(super) fn word(&self, word: usize) -> u64 {
        self.words[self.padding + word]
    }

    #[inline(always)]
    pub(super) fn words(&self) -> impl Iterator<Item = (usize, u64)> {
        self.span.clone().map(|word| (word, self.word(word)))
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        self.words()
            .flat_map(|(word, tiles)| ones(tiles).map(move |tile| word * 64 + tile))
    }

    #[inline(always)]
    fn widen(&mut self, words: Range<usize>) {
        self.span = self.span.start.min(words.start)..self.span.end.max(words.end);
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, tile: usize) {
        self.insert_word(tile / 64, 1 << (tile % 64));
    }

    #[inline(always)]
    pub(super) fn insert_word(&mut self, word: usize, tiles: u64) {
        self.words[self.padding + word] |= tiles;
        self.widen(word..word + 1);
    }

    /// Adds the first `count` tiles.
    pub(super) fn insert_first(&mut self, count: usize) {
        (0..count.div_ceil(64)).for_each(|word| {
            self.insert_word(word, u64::MAX >> (64 * word + 64).saturating_sub(count));
        });
    }

    #[inline(always)]
    pub(super) fn remove_word(&mut self, word: usize, tiles: u64) {
        self.words[self.padding + word] &= !tiles;
    }

    /// Returns the words that may be in use, and forgets them. The caller must empty each with
    /// [`take_word`](TileSet::take_word).
    #[inline(always)]
    pub(super) fn take_span(&mut self) -> Range<usize> {
        mem::replace(&mut self.span, NOWHERE)
    }

    #[inline(always)]
    pub(super) fn take_word(&mut self, word: usize) -> u64 {
        mem::take(&mut self.words[self.padding + word])
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        let span = self.take_span();
        if !span.is_empty() {
            self.words[self.padding..][span].fill(0);
        }
    }

    /// Removes the lowest tile, or the highest.
    #[inline(always)]
    pub(super) fn pop(&mut self, lowest: bool) -> Option<usize> {
        while !self.span.is_empty() {
            let word = if lowest {
                self.span.start
            } else {
                self.span.end - 1
            };
            let tiles = self.word(word);
            if tiles != 0 {
                let bit = if lowest {
                    tiles.trailing_zeros()
                } else {
                    tiles.ilog2()
                };
                self.remove_word(word, 1 << bit);
                return Some(word * 64 + bit as usize);
            }
            self.span = if lowest {
                word + 1..self.span.end
            } else {
                self.span.start..word
            };
        }
        self.span = NOWHERE;
        None
    }

    /// Adds the tiles of `spread`, of which `tile` is the first. Also adds a neighbour, straight or
    /// diagonal, wherever the frontier lies in the margins that face it.
    #[inline(always)]
    pub(super) fn spread(&mut self, tile: usize, spread: &Spread) {
        let first = self.padding * 64 + tile - 1;
        for (tiles, first) in [
            (spread.top, first - self.pitch),
            (spread.any, first),
            (spread.bottom, first + self.pitch),
        ] {
            // Bit 0 is the left neighbour of the word's first tile.
            let row = u128::from(tiles & spread.left)
                | u128::from(tiles) << 1
                | u128::from(tiles & spread.right) << 2;
            let word = first / 64;
            let shift = first % 64;
            // Indexed one by one, so that the compiler does not merge them into vector stores,
            // which would overlap and stall.
            self.words[word] |= (row << shift) as u64;
            self.words[word + 1] |= (row << shift >> 64) as u64;
            self.words[word + 2] |= (row >> 65) as u64 >> (63 - shift);
        }
        // A neighbour in the next band lies at most `near` words away.
        let near = self.padding - 2;
        let end = (tile.div_ceil(64) + near + 1).min(self.words.len() - 2 * self.padding);
        self.widen((tile / 64).saturating_sub(near)..end);
    }
}
