//! Every bound on work and memory, and allocation that fails with an error.

use alloc::alloc::{Layout, handle_alloc_error};
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use crate::{Error, Result};

/// A named bound. docs/limits.md lists them all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    what: &'static str,
    pub(crate) max: u64,
}

/// Declares each limit as `NAME = max, what, advice;`. `what` is its public name in
/// [`Error::Limit`], and `advice` says what a caller can try instead.
macro_rules! limits {
    ($($name:ident = $max:expr, $what:literal, $advice:literal;)*) => {
        $(pub(crate) const $name: Limit = Limit { what: $what, max: $max };)*

        pub(crate) fn advice(what: &str) -> &'static str {
            match what {
                $($what => $advice,)*
                _ => "",
            }
        }
    };
}

limits! {
    AREA = 1 << 28, "squares for whole-board work", "use a smaller board, or ask an empty one for a target or a range";
    BOARD_WORK = 1 << 34, "squares × moves for one map", "use fewer moves or a smaller board, or ask for a range";
    MOVES = 1 << 16, "moves and legs in a piece", "write a line of leaps as one ride";
    LISTED = 1 << 28, "entries in a list or table", "split the call into several";
    STEPS = 1 << 27, "steps with costs or head starts", "scale the costs and head starts down, or ask for a range";
    SPARSE_WORK = 1 << 22, "looks at a huge board", "ask about nearer squares, or use a board of at most 2²⁸ squares";
    PATH_WORK = 1 << 25, "steps × moves for a path on a huge board", "ask for `min_steps`, or for the path in parts";
    PLANE_LEAP = 1 << 16, "squares in a leap on the endless board", "use shorter leaps, or search a `Board`";
    PLANE_WORK = 1 << 21, "steps to prepare the endless board", "use shorter leaps, or search a `Board`";
    TABLE_WORK = 1 << 42, "maps × squares × moves for a table", "split the table into several";
    DIAMETER_WORK = 1 << 36, "maps × squares × moves for a diameter", "estimate it from the `max_steps` of a few maps";
    COUNT_WORK = 1 << 32, "looks and words added for a count", "count between nearer squares";
    RELAYS = 1 << 30, "squares × rides over a hurdle for regions", "use fewer such moves or a smaller board";
    EDGE_CALLS = 1 << 31, "pairs of squares for `with_edges`", "use fewer moves, or `set_edge` for the edges that matter";
    EDGE_BYTES = 1 << 30, "bytes for the edges of a board", "use fewer edges or a smaller board, or put costs on squares";
    PREPARED = 1 << 24, "squares of a board to prepare", "ask for routes without `prepare`";
    NODES = 1 << 36, "nodes in a state space", "use fewer states or a smaller board; one narrower than 32 squares counts as 32 wide";
    SEARCHED_NODES = 1 << 28, "nodes for one search with state", "use fewer states or a smaller board, or ask for a nearer route";
    STATE_WORK = 1 << 34, "squares × moves for one search with state", "use fewer rules or moves, or a smaller board";
    RULES = 1 << 22, "rules in a state space", "use fewer states, or give one rule a piece of several moves";
    FEN_AREA = 1 << 24, "squares in a FEN", "build the board with `Board::from_fn`";
    BETZA = 1 << 16, "bytes of Betza notation", "collect the piece from `Move`s";
}

impl Limit {
    /// Fails if `needed` is over the limit.
    #[inline]
    pub(crate) fn check(self, needed: u64) -> Result<()> {
        if needed <= self.max {
            Ok(())
        } else {
            Err(Error::Limit {
                what: self.what,
                needed,
                limit: self.max,
            })
        }
    }

    /// The error for work that has passed an allowance of `max`.
    pub(crate) fn passed(self, max: u64) -> Error {
        Error::Limit {
            what: self.what,
            needed: max + 1,
            limit: max,
        }
    }

    /// An allowance of `max` for work of this kind.
    #[inline]
    pub(crate) fn allowance(self, max: u64) -> Allowance {
        Allowance {
            limit: Limit { max, ..self },
            spent: 0,
        }
    }

    /// An allowance of all that the limit gives.
    #[inline]
    pub(crate) fn whole_allowance(self) -> Allowance {
        self.allowance(self.max)
    }
}

/// Work that is counted as it is done.
pub(crate) struct Allowance {
    limit: Limit,
    spent: u64,
}

impl Allowance {
    #[inline]
    pub(crate) fn spend(&mut self, work: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(work);
        self.limit.check(self.spent)
    }

    /// Raises the allowance.
    pub(crate) fn grant(&mut self, more: u64) {
        self.limit.max = self.limit.max.saturating_add(more);
    }
}

/// Like `Vec::reserve`. This and the functions below return an error where the standard ones would
/// abort.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    if items.capacity() - items.len() < more {
        return grow(items, more);
    }
    Ok(())
}

#[cold]
#[inline(never)]
fn grow<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items
        .try_reserve(more)
        .map_err(|_| refused::<T>(items.len().saturating_add(more), items.capacity()))
}

/// Reserves capacity for `total` items in all, and for no more.
#[inline]
pub(crate) fn reserve_total<T>(items: &mut Vec<T>, total: usize) -> Result<()> {
    items
        .try_reserve_exact(total.saturating_sub(items.len()))
        .map_err(|_| refused::<T>(total, items.capacity()))
}

/// The error for a refused allocation of `needed` items, by a buffer whose capacity was `given`.
#[cold]
pub(crate) fn refused<T>(needed: usize, given: usize) -> Error {
    let bytes = |count: usize| (count as u64).saturating_mul(size_of::<T>() as u64);
    Error::Limit {
        what: Error::MEMORY,
        needed: bytes(needed),
        limit: bytes(given),
    }
}

/// Fails as a `Vec` does when its memory is refused, for a call that cannot return the error.
#[cold]
pub(crate) fn out_of_memory(error: &Error) -> ! {
    if let Error::Limit { needed, .. } = *error
        && let Ok(bytes) = usize::try_from(needed)
        && let Ok(layout) = Layout::from_size_align(bytes, 1)
    {
        handle_alloc_error(layout);
    }
    // No `Layout` has this size. A `Vec` panics then too.
    panic!("{error}")
}

#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

#[inline]
pub(crate) fn push_to_heap<T: Ord>(heap: &mut BinaryHeap<T>, item: T) -> Result<()> {
    heap.try_reserve(1)
        .map_err(|_| refused::<T>(heap.len() + 1, heap.capacity()))?;
    heap.push(item);
    Ok(())
}

#[inline]
pub(crate) fn with_capacity<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    reserve_total(&mut items, capacity)?;
    Ok(items)
}

#[inline(never)]
pub(crate) fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>> {
    let mut items = with_capacity(len)?;
    items.resize(len, value);
    Ok(items)
}

#[inline]
pub(crate) fn copied<T: Copy>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = with_capacity(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// Collects a caller's items through `check`. It fails at the first bad item, or beyond [`LISTED`]
/// items.
#[inline]
pub(crate) fn listed<T, U>(
    items: impl IntoIterator<Item = T>,
    check: impl Fn(T) -> Result<U>,
) -> Result<Vec<U>> {
    let items = items.into_iter();
    let mut list = Vec::new();
    // Reserving saves copying a long list as it grows. The size hint is capped, and a refusal
    // ignored, because the iterator may be endless or hold a bad item before its end.
    _ = list.try_reserve(items.size_hint().0.min(1 << 20));
    for item in items {
        LISTED.check(list.len() as u64 + 1)?;
        push(&mut list, check(item)?)?;
    }
    Ok(list)
}
