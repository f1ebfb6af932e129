//! The form of a board's edges. Each takes bytes of its own, so a short form cannot ask for much work.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::{Board, Edge, Result, Square};

/// The edges whose ends differ by one offset, which never wraps.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Group {
    offset: (i32, i32),
    /// In row-major order: how many squares to skip since the start before, and the edge from the next.
    starts: Vec<(u32, Edge)>,
}

/// In row-major order of their offsets.
pub(super) fn groups(board: &Board) -> Vec<Group> {
    let mut groups = BTreeMap::<_, (i32, Vec<_>)>::new();
    for (from, to, edge) in board.edges() {
        let (next, starts) = groups.entry((to.y - from.y, to.x - from.x)).or_default();
        let index = from.y * board.width() + from.x;
        starts.push(((index - *next) as u32, edge));
        *next = index + 1;
    }
    groups
        .into_iter()
        .map(|((dy, dx), (_, starts))| Group {
            offset: (dx, dy),
            starts,
        })
        .collect()
}

pub(super) fn lay(board: &mut Board, groups: &[Group]) -> Result<()> {
    let width = board.width() as u64;
    for Group { offset, starts } in groups {
        let mut next = 0;
        for &(skip, edge) in starts {
            let index = next + u64::from(skip);
            let from = Square::new(
                (index % width) as i32,
                (index / width).try_into().unwrap_or(i32::MAX),
            );
            board.set_edge(from, from + *offset, edge)?;
            next = index + 1;
        }
    }
    Ok(())
}
