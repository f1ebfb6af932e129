//! A sort that compiles to a tenth of the code of `sort_unstable`, which takes up to 10 kB for each
//! type. It is for lists that are mostly short, or whose sorting is a small part of their work.

/// A list of at most this many items is sorted by insertion, and a longer one by heapsort.
const MAX_INSERTION_LEN: usize = 24;

pub(crate) fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::lt);
}

/// Items with equal keys may come in any order.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a) < key(b));
}

pub(crate) fn sort_by<T>(items: &mut [T], is_less: impl Fn(&T, &T) -> bool) {
    if items.len() <= MAX_INSERTION_LEN {
        for next in 1..items.len() {
            let mut place = next;
            while place > 0 && is_less(&items[place], &items[place - 1]) {
                items.swap(place, place - 1);
                place -= 1;
            }
        }
    } else if !items.is_sorted_by(|a, b| !is_less(b, a)) {
        for root in (0..items.len() / 2).rev() {
            sift_down(items, root, &is_less);
        }
        for last in (1..items.len()).rev() {
            items.swap(0, last);
            sift_down(&mut items[..last], 0, &is_less);
        }
    }
}

/// Restores a heap, with its greatest item first, in which only the one at `node` is out of place.
fn sift_down<T>(heap: &mut [T], mut node: usize, is_less: &impl Fn(&T, &T) -> bool) {
    while 2 * node + 1 < heap.len() {
        let (left, right) = (2 * node + 1, 2 * node + 2);
        let child = left + usize::from(right < heap.len() && is_less(&heap[left], &heap[right]));
        if !is_less(&heap[node], &heap[child]) {
            return;
        }
        heap.swap(node, child);
        node = child;
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    #[test]
    fn it_agrees_with_the_standard_sort() {
        for len in 0..100 {
            let mut items: Vec<u32> = (0..len).map(|i| (i * i * 37 + len) % 41).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            super::sort(&mut items);
            assert_eq!(items, expected);
        }
    }
}
