//! A set of squares, laid out so that a tile fits one vector.

use core::hash::{Hash, Hasher};

use super::pages::Pages;
use super::{TileMask, lanes};
use crate::{Result, Square};

/// The width and height of a tile, and so the rows in a band.
pub(crate) const TILE_SIDE: usize = 16;

/// The bits of a band's words that are rows of a board this high.
#[inline]
pub(crate) fn rows_of_band(band: usize, height: usize) -> u16 {
    u16::MAX >> ((band + 1) * TILE_SIDE).saturating_sub(height)
}

/// The indices of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}

/// A set of a board's squares, one bit each. An empty one takes no memory.
///
/// The board is cut into bands of 16 rows. A band holds one word for each column, whose bit `k` is
/// the band's row `k`. So sixteen neighbouring words are a 16 × 16 tile that fits one vector.
///
/// ```text
///            word 0   word 1   word 2
///   bit 0    (0, 0)   (1, 0)   (2, 0)  …    band 0
///   bit 1    (0, 1)   (1, 1)   (2, 1)  …
///     …
///   bit 0    (0, 16)  (1, 16)  (2, 16) …    band 1
/// ```
#[derive(Clone)]
pub(crate) struct Bitboard {
    bands: Pages,
    /// The number of squares in the set.
    count: u64,
}

impl Bitboard {
    #[inline]
    pub(super) fn new(width: i32, height: i32) -> Bitboard {
        let bands = Pages::new(width as usize, (height as usize).div_ceil(TILE_SIDE));
        Bitboard { bands, count: 0 }
    }

    #[inline(always)]
    pub(crate) fn contains(&self, at: Square) -> bool {
        let (x, y) = (at.x as u32 as usize, at.y as u32 as usize);
        u32::from(self.bands.get(y / TILE_SIDE, x)) >> (y % TILE_SIDE) & 1 != 0
    }

    /// Like [`contains`](Bitboard::contains), out of line, for a bitboard that few boards have.
    #[inline(never)]
    pub(crate) fn contains_outlined(&self, at: Square) -> bool {
        self.contains(at)
    }

    /// Allocates for a change to a square, so that [`set`](Bitboard::set) cannot fail.
    pub(super) fn reserve(&mut self, at: Square, member: bool) -> Result<()> {
        if self.contains(at) != member {
            self.bands.row_mut(at.y as usize / TILE_SIDE)?;
        }
        Ok(())
    }

    pub(super) fn set(&mut self, at: Square, member: bool) -> Result<()> {
        if self.contains(at) != member {
            let (x, y) = (at.x as usize, at.y as usize);
            self.bands.row_mut(y / TILE_SIDE)?[x] ^= 1 << (y % TILE_SIDE);
            self.count = if member {
                self.count + 1
            } else {
                self.count - 1
            };
        }
        Ok(())
    }

    /// Writes a band that is still empty.
    pub(super) fn fill_band(&mut self, band: usize, words: &[u16]) -> Result<()> {
        if words.iter().fold(0, |any, word| any | word) == 0 {
            return Ok(());
        }
        self.bands.row_mut(band)?.copy_from_slice(words);
        self.count += u64::from(words.iter().map(|word| word.count_ones()).sum::<u32>());
        Ok(())
    }

    #[inline]
    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    /// Some member of the set: the top one in the leftmost occupied column of the first occupied
    /// band.
    pub(crate) fn first(&self) -> Option<Square> {
        let bands = (0..).map(|index| self.band(index));
        let mut bands = bands.take_while(|words| !words.is_empty()).enumerate();
        bands.find_map(|(band, words)| {
            let x = words.iter().position(|&word| word != 0)?;
            let y = band * TILE_SIDE + words[x].trailing_zeros() as usize;
            Some(Square::new(x as i32, y as i32))
        })
    }

    /// The words of one band, or none beyond the last.
    #[inline]
    pub(crate) fn band(&self, index: usize) -> &[u16] {
        self.bands.row(index).unwrap_or_default()
    }

    /// The 16 words of a band from column `x` on. Columns off the board hold anything.
    #[inline(always)]
    pub(crate) fn words_from(&self, band: usize, x: i32) -> &TileMask {
        self.bands.around(band, x).unwrap_or(&[0; TILE_SIDE])
    }

    /// The tile at `first`, which may lie up to 15 squares off the board. Columns off the board
    /// hold anything.
    #[inline(always)]
    pub(super) fn tile(&self, first: Square) -> TileMask {
        // The shift rounds down, so rows above the board are in band -1, which reads as blank.
        let band = first.y >> TILE_SIDE.ilog2();
        let skip = first.y as usize % TILE_SIDE;
        let words = |band: i32| self.words_from(band as usize, first.x);
        let (upper, lower) = (words(band), words(band + 1));
        // `lower` takes two shifts, since one of 16 bits would overflow where `skip` is 0.
        lanes(|x| upper[x] >> skip | lower[x] << 1 << (TILE_SIDE - 1 - skip))
    }
}

/// Valid only for bitboards of one size that are not empty.
impl PartialEq for Bitboard {
    fn eq(&self, other: &Bitboard) -> bool {
        self.bands == other.bands
    }
}

impl Eq for Bitboard {}

impl Hash for Bitboard {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bands.all_rows().for_each(|words| words.hash(state));
    }
}
