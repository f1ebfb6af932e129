use crate::board::{BAND, Layer, rows_of_band};
use crate::engine::lanes::LANES;
use crate::{Board, Square};

/// The squares in a tile.
pub(super) const TILE: usize = BAND * LANES;

/// How a board is cut into tiles, and where they lie in a plane of bits.
///
/// A plane is laid out like a [`Layer`], with a blank border: a band above, a band below, and enough columns at the end
/// of each band that no move reaches from one band's end into the next one's start. Tiles are numbered in text order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) width: usize,
    pub(super) height: usize,
    /// The tiles in a band.
    pub(super) pitch: usize,
    pub(super) bands: usize,
}

impl Frame {
    pub(super) fn new(board: &Board, reach: usize) -> Frame {
        let (width, height) = (board.width() as usize, board.height() as usize);
        Frame { width, height, pitch: (width + reach).div_ceil(LANES), bands: height.div_ceil(BAND) }
    }

    pub(super) fn tiles(&self) -> usize {
        self.pitch * self.bands
    }

    pub(super) fn plane_len(&self) -> usize {
        self.first_word(self.tiles() + self.pitch + 1)
    }

    #[inline(always)]
    pub(super) fn first_word(&self, tile: usize) -> usize {
        (tile + self.pitch + 1) * LANES
    }

    pub(super) fn tile_of(&self, at: Square) -> usize {
        at.y as usize / BAND * self.pitch + at.x as usize / LANES
    }

    /// The word and the bit of a square in a plane.
    #[inline(always)]
    pub(super) fn locate(&self, at: Square) -> (usize, u16) {
        (self.first_word(self.tile_of(at)) + at.x as usize % LANES, 1 << (at.y as usize % BAND))
    }

    /// Sets every square of the board in a blank plane, but for those of `except`. Leaves an empty plane alone.
    pub(super) fn fill(&self, plane: &mut [u16], except: Option<&Layer>) {
        let bands = plane.get_mut(self.first_word(0)..).unwrap_or_default().chunks_exact_mut(self.pitch * LANES);
        for (band, words) in bands.take(self.bands).enumerate() {
            let rows = rows_of_band(band, self.height);
            match except {
                Some(layer) => words.iter_mut().zip(layer.band(band)).for_each(|(word, out)| *word = rows & !out),
                None => words[..self.width].fill(rows),
            }
        }
    }
}
