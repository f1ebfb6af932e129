//! Every bound on work and memory, and allocation that fails with an error.

use alloc::vec::Vec;

use crate::{Error, Result};

/// A named bound. The crate's documentation lists them all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    what: &'static str,
    pub(crate) most: u64,
}

pub(crate) const AREA: Limit = Limit::new("squares for whole-board work", 1 << 28);
pub(crate) const BOARD_WORK: Limit = Limit::new("squares × moves", 1 << 34);
pub(crate) const LISTED: Limit = Limit::new("squares in a list", 1 << 28);
pub(crate) const MOVES: Limit = Limit::new("moves and legs in a piece", 1 << 16);

impl Limit {
    const fn new(what: &'static str, most: u64) -> Limit {
        Limit { what, most }
    }

    #[inline]
    pub(crate) fn check(self, needed: u64) -> Result<()> {
        if needed <= self.most { Ok(()) } else { Err(self.passed(needed)) }
    }

    pub(crate) fn passed(self, needed: u64) -> Error {
        Error::Limit { what: self.what, needed, limit: self.most }
    }
}

/// Makes room for `more` items, growing by doubling like `Vec::reserve`.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve(more).map_err(|_| {
        let bytes = |count: usize| (count as u64).saturating_mul(size_of::<T>() as u64);
        Error::Limit {
            what: "bytes for the system to allocate",
            needed: bytes(items.len().saturating_add(more)),
            limit: bytes(items.capacity()),
        }
    })
}

#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

#[inline]
pub(crate) fn with_capacity<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, capacity)?;
    Ok(items)
}

#[inline]
pub(crate) fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>> {
    let mut items = with_capacity(len)?;
    items.resize(len, value);
    Ok(items)
}
