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
pub(crate) const BOARD_WORK: Limit = Limit::new("squares × moves for one map", 1 << 34);
pub(crate) const MOVES: Limit = Limit::new("moves and legs in a piece", 1 << 16);
pub(crate) const LISTED: Limit = Limit::new("entries in a list or table", 1 << 28);
pub(crate) const SPARSE_WORK: Limit = Limit::new("looks at a huge board", 1 << 22);
pub(crate) const PATH_WORK: Limit = Limit::new("steps × moves for a path on a huge board", 1 << 25);
pub(crate) const PLANE_LEAP: Limit = Limit::new("squares in a leap on the endless board", 1 << 16);
pub(crate) const PLANE_WORK: Limit = Limit::new("steps to prepare the endless board", 1 << 21);
pub(crate) const TABLE_WORK: Limit = Limit::new("maps × squares × moves for a table", 1 << 42);
pub(crate) const DIAMETER_WORK: Limit = Limit::new("maps × squares × moves for a diameter", 1 << 36);
pub(crate) const COUNT_WORK: Limit = Limit::new("looks and words added for a count", 1 << 32);
pub(crate) const FEN_AREA: Limit = Limit::new("squares in a FEN", 1 << 24);
pub(crate) const BETZA: Limit = Limit::new("bytes of Betza notation", 1 << 16);

impl Limit {
    const fn new(what: &'static str, most: u64) -> Limit {
        Limit { what, most }
    }

    #[inline]
    pub(crate) fn check(self, needed: u64) -> Result<()> {
        if needed <= self.most { Ok(()) } else { Err(Error::Limit { what: self.what, needed, limit: self.most }) }
    }

    /// An allowance of `most` for work of this kind.
    #[inline]
    pub(crate) fn budget(self, most: u64) -> Budget {
        Budget { limit: Limit { most, ..self }, spent: 0 }
    }
}

/// Work that is counted as it is done.
pub(crate) struct Budget {
    limit: Limit,
    spent: u64,
}

impl Budget {
    #[inline]
    pub(crate) fn spend(&mut self, work: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(work);
        self.limit.check(self.spent)
    }

    pub(crate) fn grant(&mut self, more: u64) {
        self.limit.most = self.limit.most.saturating_add(more);
    }
}

/// Makes room for `more` items, growing by doubling like `Vec::reserve`.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve(more).map_err(|_| {
        let bytes = |count: usize| (count as u64).saturating_mul(size_of::<T>() as u64);
        Error::Limit {
            what: Error::MEMORY,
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
