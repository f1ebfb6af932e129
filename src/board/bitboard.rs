use core::hash::{Hash, Hasher};

use super::pages::Pages;
use crate::{Result, Square};

/// The rows in a band.
pub(crate) const BAND: usize = 16;

/// The bits of a band's words that are rows of a board this high.
#[inline]
pub(crate) fn rows_of_band(band: usize, height: usize) -> u16 {
    u16::MAX >> ((band + 1) * BAND).saturating_sub(height)
}

/// A set of a board's squares, one bit each. An empty one takes no memory.
///
/// The board is cut into bands of 16 rows. A band holds one word for each column, whose bit `k` is the band's row `k`.
/// So sixteen neighbouring words are a 16 × 16 tile that fits one vector.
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
    count: u64,
    /// A copy of the first tile, so that a board narrower than a vector can be loaded as one.
    first_tile: [u16; BAND],
}

impl Bitboard {
    #[inline]
    pub(super) fn new(width: i32, height: i32) -> Bitboard {
        let bands = Pages::new(width as usize, (height as usize).div_ceil(BAND));
        Bitboard { bands, count: 0, first_tile: [0; BAND] }
    }

    #[inline(always)]
    pub(crate) fn contains(&self, at: Square) -> bool {
        let (x, y) = (at.x as u32 as usize, at.y as u32 as usize);
        u32::from(self.bands.get(y / BAND, x)) >> (y % BAND) & 1 != 0
    }

    /// Makes room for a change to a square, so that [`set`](Bitboard::set) cannot fail.
    pub(super) fn prepare(&mut self, at: Square, member: bool) -> Result<()> {
        if self.contains(at) != member {
            self.bands.row_mut(at.y as usize / BAND)?;
        }
        Ok(())
    }

    pub(super) fn set(&mut self, at: Square, member: bool) -> Result<()> {
        if self.contains(at) != member {
            let (x, y) = (at.x as usize, at.y as usize);
            self.bands.row_mut(y / BAND)?[x] ^= 1 << (y % BAND);
            self.count = if member { self.count + 1 } else { self.count - 1 };
            if x < BAND && y < BAND {
                self.first_tile[x] ^= 1 << y;
            }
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
        if band == 0 {
            self.first_tile.iter_mut().zip(words).for_each(|(out, &word)| *out = word);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    /// Whether every square is in another bitboard of the same board too. Neither may be empty.
    pub(crate) fn is_subset(&self, other: &Bitboard) -> bool {
        let beyond = |(own, other): (&[u16], &[u16])| own.iter().zip(other).fold(0, |any, (a, b)| any | a & !b);
        self.bands.all_rows().zip(other.bands.all_rows()).all(|bands| beyond(bands) == 0)
    }

    /// The words of one band, or none beyond the last.
    #[inline]
    pub(crate) fn band(&self, index: usize) -> &[u16] {
        self.bands.row(index).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn first_tile(&self) -> [u16; BAND] {
        self.first_tile
    }
}

/// For bitboards of one board that are not empty.
impl PartialEq for Bitboard {
    fn eq(&self, other: &Bitboard) -> bool {
        self.bands.all_rows().eq(other.bands.all_rows())
    }
}

impl Eq for Bitboard {}

impl Hash for Bitboard {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bands.all_rows().for_each(|words| words.hash(state));
    }
}
