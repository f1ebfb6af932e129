//! Fixed legends of ASCII characters, applied to a whole row at once.

use alloc::vec::Vec;

use crate::Terrain;

/// Each terrain with the characters that stand for it.
pub(super) struct Legend(pub(super) &'static [(&'static [u8], Terrain)]);

impl Legend {
    pub(super) fn holds(&self, symbol: char) -> bool {
        self.0.iter().any(|(bytes, _)| bytes.iter().any(|&byte| char::from(byte) == symbol))
    }

    /// Adds a square for each byte, and says whether the legend holds them all.
    ///
    /// Neither loop has a branch or an early exit. Inlined with a constant legend, each compiles to one vector
    /// comparison for each of its characters.
    #[inline(always)]
    pub(super) fn extend(&self, squares: &mut Vec<Terrain>, row: &[u8]) -> bool {
        let is_among = |byte: u8, bytes: &[u8]| bytes.iter().fold(false, |found, &other| found | (other == byte));
        squares.extend(row.iter().map(|&byte| {
            self.0
                .iter()
                .fold(Terrain::Open, |so_far, &(bytes, terrain)| if is_among(byte, bytes) { terrain } else { so_far })
        }));
        let is_held = |byte| self.0.iter().fold(false, |found, (bytes, _)| found | is_among(byte, bytes));
        row.iter().fold(true, |all, &byte| all & is_held(byte))
    }
}
