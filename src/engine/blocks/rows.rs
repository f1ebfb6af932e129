//! The cells of a block as four vectors, each of which holds two rows.
//!
//! A cell holds `top - steps`, and 0 if its square is unreached, so a greater cell is a better one.
//! Shifts bring in zeros, and the sides of a block therefore need no mask. A limit on the steps is
//! just a smaller `top`. A move that cannot be made has a price that no cell can pay.

use alloc::vec::Vec;

use fearless_simd::{i32x16, prelude::*, u16x16};

use crate::board::BLOCK_SIDE;
use crate::dispatch::outlined;

/// The width and the height of a block.
pub(super) const SIDE: i32 = BLOCK_SIDE as i32;

/// An array of one expression for each vector of a block. A closure might not be inlined, and would
/// then lose the vector instructions.
macro_rules! each_vector {
    ($index:ident => $value:expr) => { each_vector!($index in [0, 1, 2, 3] => $value) };
    ($index:ident in [$($number:literal),*] => $value:expr) => {
        [$({
            let $index: usize = $number;
            $crate::dispatch::outlined!($value)
        }),*]
    };
}
pub(super) use each_vector;

/// A number for each square of a block, in memory.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Block<C>(pub(super) [[C; 16]; 4]);

/// Lists of blocks, of which a search uses the one for its width of cell.
#[derive(Default)]
pub(super) struct Blocks {
    pub(super) narrow: Vec<Block<u16>>,
    pub(super) wide: Vec<Block<i32>>,
}

/// The greatest cell of 16 bits, and of 32. Each is all ones in binary.
pub(super) const NARROW_TOP: u32 = u16::MAX as u32;
pub(super) const WIDE_TOP: u32 = (1 << 30) - 1;

/// Two rows of eight cells.
pub(super) trait Rows: SimdInt<Self::Token, Element: Default> {
    type Token: Simd;
    const TOP: u32;

    /// The number must be at most [`Rows::TOP`].
    fn cell(number: u32) -> Self::Element;

    /// A negative cell counts as 0.
    fn number(cell: Self::Element) -> u32;

    fn widen(numbers: u16x16<Self::Token>) -> Self;

    /// The difference, which is at most 0 if the price is too high.
    fn pay(self, price: Self) -> Self;

    /// The sum of a price and a few extras, which stays too high if it was.
    fn plus(self, extra: Self) -> Self;

    /// For each row, the eight cells from column `N` on, continued in `right`.
    fn columns_from<const N: usize>(self, right: Self) -> Self;

    fn list(blocks: &mut Blocks) -> &mut Vec<Block<Self::Element>>;

    #[inline(always)]
    fn all(simd: Self::Token, number: u32) -> Self {
        Self::splat(simd, Self::cell(number))
    }

    #[inline(always)]
    fn load(simd: Self::Token, block: &Block<Self::Element>) -> [Self; 4] {
        each_vector!(index => Self::from_slice(simd, &block.0[index]))
    }

    #[inline(always)]
    fn store(vectors: [Self; 4], block: &mut Block<Self::Element>) {
        each_vector!(index => vectors[index].store_slice(&mut block.0[index]));
    }

    /// The greatest of four vectors in each lane.
    #[inline(always)]
    fn best([a, b, c, d]: [Self; 4]) -> Self {
        outlined!(a.max(b).max(c.max(d)))
    }

    #[inline(always)]
    fn are_equal(old: [Self; 4], new: [Self; 4]) -> bool {
        let [a, b, c, d] = each_vector!(index => old[index] ^ new[index]);
        outlined!((a | b | c | d).simd_eq(Self::cell(0)).all_true())
    }
}

impl<S: Simd> Rows for u16x16<S> {
    type Token = S;
    const TOP: u32 = NARROW_TOP;

    #[inline(always)]
    fn cell(number: u32) -> u16 {
        debug_assert!(number <= NARROW_TOP);
        number as u16
    }

    #[inline(always)]
    fn number(cell: u16) -> u32 {
        cell.into()
    }

    #[inline(always)]
    fn widen(numbers: Self) -> Self {
        numbers
    }

    #[inline(always)]
    fn pay(self, price: Self) -> Self {
        self.saturating_sub(price)
    }

    #[inline(always)]
    fn plus(self, extra: Self) -> Self {
        self.saturating_add(extra)
    }

    #[inline(always)]
    fn columns_from<const N: usize>(self, right: Self) -> Self {
        outlined!(self.slide_within_blocks::<N>(right))
    }

    #[inline(always)]
    fn list(blocks: &mut Blocks) -> &mut Vec<Block<u16>> {
        &mut blocks.narrow
    }
}

/// Signed cells need no saturation: a negative difference loses every comparison.
impl<S: Simd> Rows for i32x16<S> {
    type Token = S;
    const TOP: u32 = WIDE_TOP;

    #[inline(always)]
    fn cell(number: u32) -> i32 {
        debug_assert!(number <= WIDE_TOP);
        number as i32
    }

    #[inline(always)]
    fn number(cell: i32) -> u32 {
        cell.max(0) as u32
    }

    #[inline(always)]
    fn widen(numbers: u16x16<S>) -> Self {
        let (low, high) = numbers.widen();
        low.combine(high).bitcast()
    }

    #[inline(always)]
    fn pay(self, price: Self) -> Self {
        self - price
    }

    #[inline(always)]
    fn plus(self, extra: Self) -> Self {
        self + extra
    }

    #[inline(always)]
    fn columns_from<const N: usize>(self, right: Self) -> Self {
        let ((first, second), (right_of_first, right_of_second)) = (self.split(), right.split());
        let first = outlined!(first.slide::<N>(right_of_first));
        first.combine(outlined!(second.slide::<N>(right_of_second)))
    }

    #[inline(always)]
    fn list(blocks: &mut Blocks) -> &mut Vec<Block<i32>> {
        &mut blocks.wide
    }
}

/// A move's cost, by which the costs of squares are multiplied.
#[derive(Clone, Copy, Default)]
pub(super) struct MoveCost {
    cost: u32,
    /// The greatest cost of a square whose product with `cost` fits a cell.
    max_square_cost: u32,
}

impl MoveCost {
    /// For cells of at most `top`.
    pub(super) fn new(cost: u32, top: u32) -> MoveCost {
        MoveCost {
            cost,
            max_square_cost: top / cost.max(1),
        }
    }

    /// The prices of landing on squares of these costs. One that does not fit a cell comes out
    /// within `cost` of [`Rows::TOP`], so a search keeps its own `top` below that.
    #[inline(always)]
    pub(super) fn times<V: Rows>(self, square_costs: u16x16<V::Token>) -> V {
        let max_square_cost = V::all(square_costs.simd, self.max_square_cost);
        V::widen(square_costs).min(max_square_cost) * V::cell(self.cost)
    }
}
