use core::mem;
use core::ops::Range;

use crate::board::ones;
use crate::engine::bitboard::frame::Frame;

/// Of 64 neighbouring tiles, those with new squares anywhere, and those with some near each of their edges.
#[derive(Default)]
pub(super) struct Spread {
    pub(super) any: u64,
    pub(super) left: u64,
    pub(super) right: u64,
    pub(super) up: u64,
    pub(super) down: u64,
}

impl Spread {
    /// What is left without the first `skipped` tiles, and after that of the tiles in `kept`.
    #[inline(always)]
    pub(super) fn part(&self, skipped: usize, kept: u64) -> Spread {
        let part = |tiles: u64| tiles >> skipped & kept;
        Spread {
            any: part(self.any),
            left: part(self.left),
            right: part(self.right),
            up: part(self.up),
            down: part(self.down),
        }
    }
}

impl Frame {
    /// The spare words at each end of a set, which take the neighbours of the outermost tiles.
    fn set_margin(&self) -> usize {
        self.pitch / 64 + 3
    }

    pub(super) fn set_len(&self) -> usize {
        self.tiles().div_ceil(64) + 2 * self.set_margin()
    }
}

/// A set of tiles, 64 to a word, that knows which of its words may be in use.
pub(super) struct TileSet<'a> {
    words: &'a mut [u64],
    margin: usize,
    pitch: usize,
    /// Outside this range of words, counted from the margin, there is no tile of the board.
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
        let (margin, pitch) = (frame.set_margin(), frame.pitch);
        core::array::from_fn(|_| TileSet {
            words: parts.next().unwrap_or_default(),
            margin,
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
        self.words[self.margin + word]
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
        self.words[self.margin + word] |= tiles;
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
        self.words[self.margin + word] &= !tiles;
    }

    /// The words that may be in use. The caller takes each of them.
    #[inline(always)]
    pub(super) fn take_span(&mut self) -> Range<usize> {
        mem::replace(&mut self.span, NOWHERE)
    }

    #[inline(always)]
    pub(super) fn take_word(&mut self, word: usize) -> u64 {
        mem::take(&mut self.words[self.margin + word])
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        let span = self.take_span();
        if !span.is_empty() {
            self.words[self.margin..][span].fill(0);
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

    /// Adds the tiles of `spread`, which start at `tile`, and their neighbours across the edges that it names.
    #[inline(always)]
    pub(super) fn spread(&mut self, tile: usize, spread: &Spread) {
        let first = self.margin * 64 + tile - 1;
        for (tiles, first) in [
            (spread.up, first - self.pitch),
            (spread.any, first),
            (spread.down, first + self.pitch),
        ] {
            // Bit 0 is the left neighbour of the word's first tile.
            let row = u128::from(tiles & spread.left)
                | u128::from(tiles) << 1
                | u128::from(tiles & spread.right) << 2;
            let word = first / 64;
            let shift = first % 64;
            // Indexed one by one, so that they are not merged into vector stores, which would overlap and stall.
            self.words[word] |= (row << shift) as u64;
            self.words[word + 1] |= (row << shift >> 64) as u64;
            self.words[word + 2] |= (row >> 65) as u64 >> (63 - shift);
        }
        let near = self.margin - 2;
        let end = (tile.div_ceil(64) + near + 1).min(self.words.len() - 2 * self.margin);
        self.widen((tile / 64).saturating_sub(near)..end);
    }
}
