//! The members of a board, cut into numbered runs.

use alloc::vec::Vec;

use super::bits::{Bits, WORD};
use crate::board::ones;
use crate::{Board, Result, limits};

/// A *run* is a stretch of members in one row that are known to share a region, or one member
/// alone.
///
/// A run's number is the rank of its first square among all first squares, as in a succinct bit
/// vector: a count that is kept for each word, plus a population count within the word.
#[derive(Clone)]
pub(super) struct Runs {
    pub(super) members: Bits,
    /// The first square of each run.
    starts: Bits,
    /// For each word, the number of runs that start before it. The last word is spare, so its entry
    /// counts all runs.
    before: Vec<u32>,
}

impl Runs {
    /// With `merges_neighbours`, each run is as long as it can be. Without, each member is a run.
    pub(super) fn new(board: &Board, merges_neighbours: bool) -> Result<Runs> {
        let members = Bits::without(board, &[board.unlandable(), board.traps()])?;
        let mut starts = Bits {
            words: limits::copied(&members.words)?,
        };
        if merges_neighbours {
            // A member starts a run if the square before it is no member, or if it is first in its
            // row.
            let mut carry = 0;
            for word in &mut starts.words {
                let members = *word;
                *word = members & !(members << 1 | carry);
                carry = members >> (WORD - 1);
            }
            for row in (0..board.area() as usize).step_by(board.width() as usize) {
                starts.insert(row, members.contains(row).into());
            }
        }
        let mut before = limits::filled(starts.words.len(), 0)?;
        let mut count = 0;
        for (before, word) in before.iter_mut().zip(&starts.words) {
            *before = count;
            count += word.count_ones();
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
        let mut labels = labels.iter();
        let mut current = 0;
        for (&members, &starts) in self.members.words.iter().zip(&self.starts.words) {
            let tails = members & !starts;
            // The last run of the word before may continue into this word.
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
