//! A sorted list that is quick to edit at any length, also while a clone of it is alive.
//!
//! A short list is one `Vec`. A long one is a B+ tree whose nodes are copied on write, so an edit
//! moves and copies only the nodes on one path from the root. Nodes split when they are full and
//! are removed when they are empty, but never merge.
//!
//! A `BTreeMap` behind an `Arc` does not serve. Most lists have a few items, and it takes a node
//! for eleven. An edit also copies all of it while a map keeps the old board, so its time grows
//! with the links of a tile.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::{mem, slice};

/// The most items in a leaf, and the most children of a branch.
const NODE_LEN: usize = 64;

/// Up to this many items, a linear scan is faster than a binary search. A tile's list of layers is
/// usually this short, since a piece has few offsets.
const SCAN_LEN: usize = 8;

/// An item of a [`SortedList`].
pub(crate) trait Keyed: Clone {
    fn key(&self) -> u64;
}

/// Items with distinct keys, in ascending order. Lists with the same items are equal, whatever
/// their trees.
#[derive(Clone)]
pub(super) enum SortedList<T> {
    Leaf(Vec<T>),
    /// At least two children, none of them empty.
    Branch(Box<[Child<T>]>),
}

#[derive(Clone)]
pub(super) struct Child<T> {
    /// Keys below this belong to earlier children. The first child ignores it, and takes all lower
    /// keys too.
    least_key: u64,
    list: Arc<SortedList<T>>,
}

/// The index of the child that a key belongs to.
fn child_for<T>(children: &[Child<T>], key: u64) -> usize {
    children[1..].partition_point(|child| child.least_key <= key)
}

impl<T: Keyed> SortedList<T> {
    pub(super) fn is_empty(&self) -> bool {
        matches!(self, SortedList::Leaf(items) if items.is_empty())
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<&T> {
        match self {
            SortedList::Leaf(items) if items.len() <= SCAN_LEN => {
                items.iter().find(|item| item.key() == key)
            }
            _ => self.search(key),
        }
    }

    fn search(&self, key: u64) -> Option<&T> {
        let (items, _) = self.leaf_for(key);
        let index = items.binary_search_by_key(&key, T::key).ok()?;
        Some(&items[index])
    }

    /// The items of the leaf that a key belongs to, and the least key that belongs to the next
    /// leaf.
    #[inline]
    fn leaf_for(&self, key: u64) -> (&[T], Option<u64>) {
        let mut node = self;
        let mut next_key = None;
        loop {
            match node {
                SortedList::Leaf(items) => return (items, next_key),
                SortedList::Branch(children) => {
                    let index = child_for(children, key);
                    let next = children.get(index + 1);
                    next_key = next.map(|next| next.least_key).or(next_key);
                    node = &children[index].list;
                }
            }
        }
    }

    #[inline]
    pub(super) fn iter(&self) -> Items<'_, T> {
        match self {
            SortedList::Leaf(items) => Items {
                in_leaf: items.iter(),
                rest: None,
            },
            SortedList::Branch(_) => self.between(0, u64::MAX),
        }
    }

    /// The items whose keys are from `first` to `last`, both included.
    #[inline]
    pub(super) fn between(&self, first: u64, last: u64) -> Items<'_, T> {
        let (items, next_key) = self.leaf_for(first);
        let items = &items[items.partition_point(|item| item.key() < first)..];
        let items = &items[..items.partition_point(|item| item.key() <= last)];
        let rest = next_key.filter(|&key| key <= last).map(|first| Rest {
            list: self,
            first,
            last,
        });
        Items {
            in_leaf: items.iter(),
            rest,
        }
    }

    /// Replaces the item that has a key by what `change` makes of it. `None` stands for no item,
    /// before or after.
    pub(super) fn update(&mut self, key: u64, change: impl FnOnce(Option<T>) -> Option<T>) {
        if let Some(upper) = self.update_node(key, change) {
            let lower = Child {
                least_key: 0,
                list: Arc::new(mem::take(self)),
            };
            *self = SortedList::Branch(Box::new([lower, upper]));
        }
    }

    /// Like `update`. A node that grows too long keeps its lower half, and returns the upper one.
    fn update_node(
        &mut self,
        key: u64,
        change: impl FnOnce(Option<T>) -> Option<T>,
    ) -> Option<Child<T>> {
        let children = match self {
            SortedList::Leaf(items) => return update_leaf(items, key, change),
            SortedList::Branch(children) => children,
        };
        let index = child_for(children, key);
        let child = Arc::make_mut(&mut children[index].list);
        let sibling = child.update_node(key, change);
        if sibling.is_none() && !child.is_empty() {
            return None;
        }

        let mut children = mem::take(children).into_vec();
        match sibling {
            Some(sibling) => children.insert(index + 1, sibling),
            None => drop(children.remove(index)),
        }
        let upper = split_if_long(&mut children).map(|upper| Child {
            least_key: upper[0].least_key,
            list: Arc::new(SortedList::Branch(upper.into())),
        });
        *self = match children.len() {
            1 => Arc::unwrap_or_clone(children.remove(0).list),
            _ => SortedList::Branch(children.into()),
        };
        upper
    }
}

fn update_leaf<T: Keyed>(
    items: &mut Vec<T>,
    key: u64,
    change: impl FnOnce(Option<T>) -> Option<T>,
) -> Option<Child<T>> {
    let (index, old) = match items.binary_search_by_key(&key, T::key) {
        Ok(index) => (index, Some(items.remove(index))),
        Err(index) => (index, None),
    };
    if let Some(new) = change(old) {
        // Most lists are short and there may be millions, so they grow by a quarter and do not
        // double.
        if items.len() == items.capacity() {
            items.reserve_exact(1 + items.len() / 4);
        }
        items.insert(index, new);
    } else if items.len() <= items.capacity() / 2 {
        items.shrink_to_fit();
    }
    split_if_long(items).map(|upper| Child {
        least_key: upper[0].key(),
        list: Arc::new(SortedList::Leaf(upper)),
    })
}

/// Takes the upper half of a node that is too long.
fn split_if_long<T>(node: &mut Vec<T>) -> Option<Vec<T>> {
    (node.len() > NODE_LEN).then(|| {
        let upper = node.split_off(node.len() / 2);
        node.shrink_to_fit();
        upper
    })
}

impl<T> Default for SortedList<T> {
    fn default() -> Self {
        SortedList::Leaf(Vec::new())
    }
}

impl<T: Keyed + PartialEq> PartialEq for SortedList<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T: Keyed + Eq> Eq for SortedList<T> {}

impl<T: Keyed + Hash> Hash for SortedList<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.iter().count());
        self.iter().for_each(|item| item.hash(state));
    }
}

/// Consecutive items of a [`SortedList`]. The default has none.
#[derive(Clone)]
pub(crate) struct Items<'a, T> {
    in_leaf: slice::Iter<'a, T>,
    rest: Option<Rest<'a, T>>,
}

/// The range of keys that an iterator has yet to look for in later leaves.
#[derive(Clone)]
struct Rest<'a, T> {
    list: &'a SortedList<T>,
    first: u64,
    last: u64,
}

impl<T: Keyed> Items<'_, T> {
    #[inline]
    pub(crate) fn iter(&self) -> Self {
        self.clone()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }
}

impl<'a, T: Keyed> Rest<'a, T> {
    #[cold]
    fn items(self) -> Items<'a, T> {
        self.list.between(self.first, self.last)
    }
}

impl<T> Default for Items<'_, T> {
    fn default() -> Self {
        Items {
            in_leaf: [].iter(),
            rest: None,
        }
    }
}

impl<'a, T: Keyed> Iterator for Items<'a, T> {
    type Item = &'a T;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a T> {
        loop {
            if let Some(item) = self.in_leaf.next() {
                return Some(item);
            }
            *self = self.rest.take()?.items();
        }
    }
}
