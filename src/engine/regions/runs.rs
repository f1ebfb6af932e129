//! The members of a board, cut into numbered runs.

use alloc::vec::Vec;

use super::bits::{Bits, WORD};
use crate::board::ones;
use crate::{Board, Result, limits};

/// Each *run* is some neighbouring members of one row that are known to share a region, or one member alone.
///
/// A run's number is the rank of its first square among all first squares, as in a succinct bit vector: a count kept for
/// each word, and a population count within it.
#[derive(Clone)]
pub(super) struct Runs {
    pub(super) members: Bits,
    /// The first square of each run.
    starts: Bits,
    /// For each word, the runs that start before it. The last word is spare, so its entry counts them all.
    before: Vec<u32>,
}

impl Runs {
    /// The longest runs if `joined`, and otherwise one for each member.
    pub(super) fn new(board: &Board, joined: bool) -> Result<Runs> {
        let members = Bits::outside(board, &[board.unlandable(), board.traps()])?;
        let mut starts = Bits {
            words: limits::copied(&members.words)?,
        };
        if joined {
            let mut carry = 0;
            for word in &mut starts.words {
                (*word, carry) = (*word & !(*word << 1 | carry), *word >> (WORD - 1));
            }
            for row in (0..board.area() as usize).step_by(board.width() as usize) {
                starts.insert(row, members.contains(row).into());
            }
        }
        let (mut before, mut count) = (limits::filled(starts.words.len(), 0)?, 0);
        for (before, word) in before.iter_mut().zip(&starts.words) {
            (*before, count) = (count, count + word.count_ones());
        }
        Ok(Runs {
            members,
            starts,
            before,
        })
    }

    pub(super) fn len(&self) -> usize {
        self.before.last().map_or(0, |&count| count as usize)
    }

    /// The run of a member.
    #[inline]
    pub(super) fn number(&self, square: usize) -> u32 {
        debug_assert!(self.members.contains(square));
        let up_to_square = self.starts.words[square / WORD] << (WORD - 1 - square % WORD);
        self.before[square / WORD] + up_to_square.count_ones() - 1
    }

    /// Adds the length of each run to the size of its label.
    pub(super) fn add_lengths(&self, labels: &[u32], sizes: &mut [u64]) {
        let (mut labels, mut current) = (labels.iter(), 0);
        for (&members, &starts) in self.members.words.iter().zip(&self.starts.words) {
            let tails = members & !starts;
            if tails & 1 != 0 {
                sizes[current] += u64::from(tails.trailing_ones());
            }
            for (start, &label) in ones(starts).zip(&mut labels) {
                current = label as usize;
                sizes[current] += 1 + u64::from((tails >> 1 >> start).trailing_ones());
            }
        }
    }
}
