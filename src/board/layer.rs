use alloc::vec::Vec;

use crate::{Result, Square, limits};

/// The rows in a band.
pub(crate) const BAND: usize = 16;

/// The bits of a band's words that are rows of a board this high.
pub(crate) fn rows_of_band(band: usize, height: usize) -> u16 {
    u16::MAX >> ((band + 1) * BAND).saturating_sub(height)
}

/// A set of a board's squares, one bit each.
///
/// The board is cut into bands of 16 rows. A band holds one word for each column, whose bit `k` is the band's row `k`.
/// So sixteen neighbouring words are a 16 × 16 tile that fits one vector.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Layer {
    width: usize,
    words: Vec<u16>,
    count: u64,
}

impl Layer {
    pub(super) fn new(width: i32, height: i32) -> Result<Layer> {
        let width = width as usize;
        Ok(Layer { width, words: limits::filled(width * (height as usize).div_ceil(BAND), 0)?, count: 0 })
    }

    pub(super) fn try_clone(&self) -> Result<Layer> {
        let mut words = limits::with_capacity(self.words.len())?;
        words.extend_from_slice(&self.words);
        Ok(Layer { words, ..*self })
    }

    /// The part of this layer that a rectangle within its board covers.
    pub(super) fn cropped(&self, origin: Square, width: i32, height: i32) -> Result<Layer> {
        let mut part = Layer::new(width, height)?;
        let (left, top) = (origin.x as usize, origin.y as usize);
        for (band, words) in part.words.chunks_exact_mut(part.width).enumerate() {
            let first = (top / BAND + band) * self.width + left;
            let rows = rows_of_band(band, height as usize);
            for (word, index) in words.iter_mut().zip(first..) {
                let below = self.words.get(index + self.width).copied().unwrap_or(0);
                *word = ((u32::from(below) << BAND | u32::from(self.words[index])) >> (top % BAND)) as u16 & rows;
            }
        }
        part.count = part.words.iter().map(|word| u64::from(word.count_ones())).sum();
        Ok(part)
    }

    #[inline]
    fn locate(&self, at: Square) -> (usize, u16) {
        let (x, y) = (at.x as u32 as usize, at.y as u32 as usize);
        (y / BAND * self.width + x, 1 << (y % BAND))
    }

    #[inline]
    pub(crate) fn contains(&self, at: Square) -> bool {
        let (word, bit) = self.locate(at);
        self.words[word] & bit != 0
    }

    #[inline]
    pub(super) fn set(&mut self, at: Square, member: bool) {
        let (word, bit) = self.locate(at);
        let word = &mut self.words[word];
        self.count = self.count + u64::from(member) - u64::from(*word & bit != 0);
        *word = if member { *word | bit } else { *word & !bit };
    }

    #[inline]
    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    /// The words of one band.
    #[inline]
    pub(crate) fn band(&self, index: usize) -> &[u16] {
        &self.words[index * self.width..][..self.width]
    }
}
