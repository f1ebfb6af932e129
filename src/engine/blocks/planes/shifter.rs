//! Shifts a plane by an offset that is known only at run time.
//!
//! The plane is stored in row-major order between two blank ones. A load that starts `8 × dy + dx`
//! cells early has then moved it by `(dx, dy)`, except that some columns come from the wrong row. A
//! mask clears those.

use fearless_simd::{i16x16, prelude::*};

use super::super::rows::{Rows, SIDE, each_vector};
use crate::dispatch::outlined;

/// A shift by less than 8 squares along each axis.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    /// The index of the first cell to load.
    first: u8,
    /// `dx + 8`.
    mask: u8,
}

impl Shift {
    pub(super) fn new(dx: i32, dy: i32) -> Shift {
        debug_assert!(dx.abs() < SIDE && dy.abs() < SIDE);
        Shift {
            first: (SIDE * (SIDE - dy) - dx) as u8,
            mask: (dx + SIDE) as u8,
        }
    }
}

#[repr(C, align(64))]
pub(super) struct Shifter<V: Rows> {
    cells: [V::Element; 3 * 64],
    /// For each `dx + 8`, the columns that a shift by `dx` fills.
    masks: [V; 16],
}

impl<V: Rows> Shifter<V> {
    #[inline(always)]
    pub(super) fn new(simd: V::Token) -> Shifter<V> {
        let zero = V::all(simd, 0);
        let columns = i16x16::load_array(simd, core::array::from_fn(|lane| lane as i16 % 8));
        let mut masks = [zero; 16];
        for (index, mask) in (0..).zip(&mut masks) {
            // 8 more than the column that each cell comes from.
            let source = outlined!(V::widen((columns + (16 - index)).bitcast()));
            *mask = outlined!((source >> 3).simd_eq(V::cell(1)).select(!zero, zero));
        }
        Shifter {
            cells: [V::cell(0); _],
            masks,
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, plane: [V; 4]) {
        each_vector!(i => plane[i].store_slice(&mut self.cells[64 + 16 * i..][..16]));
    }

    /// The better of `offers` and the shifted plane.
    #[inline(always)]
    pub(super) fn add_to(&self, offers: [V; 4], shift: Shift) -> [V; 4] {
        // The remainders save bounds checks.
        let mask = self.masks[usize::from(shift.mask) % 16];
        let cells = &self.cells[usize::from(shift.first) % 128..];
        each_vector!(i => offers[i].max(V::from_slice(mask.token(), &cells[16 * i..][..16]) & mask))
    }
}
