//! The serialization format of a board's edges.
//!
//! Edges are grouped by their offset, `to - from`. Within a group, the start squares are in
//! row-major order and delta-coded. Every edge takes bytes of its own, with no run lengths, so a
//! short input cannot ask for much work.

use alloc::vec::Vec;

use serde::ser::SerializeSeq;
use serde::{Deserialize, Serialize, Serializer};

use super::list;
use crate::board::Edges;
use crate::{Board, Edge, Result, Square, limits};

/// The edges that share one offset, as they are read.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Group {
    /// `to - from`, without wrapping even on a board that wraps.
    offset: (i32, i32),
    /// Pairs `(skip, edge)`, where `skip` counts the squares, in row-major order, between the
    /// previous edge's start and this edge's start.
    #[serde(deserialize_with = "list::read")]
    starts: Vec<(u32, Edge)>,
}

/// An edge to write.
struct Entry {
    /// The row-major index of its offset, in a rectangle of twice the board's width and height
    /// that is centred on `(0, 0)`.
    offset: u32,
    /// The row-major index of its start.
    start: u32,
    edge: Edge,
}

/// Writes all the edges of a board: a [`Group`] for each offset, in row-major order of the offsets.
pub(super) struct Groups<'a> {
    board: &'a Board,
    /// Sorted by offset, and then by start.
    entries: Vec<Entry>,
}

impl Groups<'_> {
    pub(super) fn of(board: &Board) -> Result<Groups<'_>> {
        let count = board.edge_store().map_or(0, Edges::count);
        let mut entries = limits::with_capacity(count.try_into().unwrap_or(usize::MAX))?;
        let (width, height) = (board.width(), board.height());
        entries.extend(board.edges().map(|(from, to, edge)| {
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            Entry {
                offset: ((dy + height) * 2 * width + dx + width) as u32,
                start: (from.y * width + from.x) as u32,
                edge,
            }
        }));
        entries
            .sort_unstable_by_key(|entry| u64::from(entry.offset) << 32 | u64::from(entry.start));
        Ok(Groups { board, entries })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

impl Serialize for Groups<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (width, height) = (self.board.width(), self.board.height());
        let runs = || self.entries.chunk_by(|a, b| a.offset == b.offset);
        let mut groups = serializer.serialize_seq(Some(runs().count()))?;
        for run in runs() {
            let index = run[0].offset as i32;
            groups.serialize_element(&GroupOf {
                offset: (index % (2 * width) - width, index / (2 * width) - height),
                starts: StartsOf(run),
            })?;
        }
        groups.end()
    }
}

/// A [`Group`] as it is written.
#[derive(Serialize)]
#[serde(rename = "Group")]
struct GroupOf<'a> {
    offset: (i32, i32),
    starts: StartsOf<'a>,
}

/// Writes [`Group::starts`] from the sorted entries of one offset.
struct StartsOf<'a>(&'a [Entry]);

impl Serialize for StartsOf<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut starts = serializer.serialize_seq(Some(self.0.len()))?;
        let mut next = 0;
        for entry in self.0 {
            starts.serialize_element(&(entry.start - next, entry.edge))?;
            next = entry.start + 1;
        }
        starts.end()
    }
}

/// Sets the edges on the board, and frees each group as soon as it is done.
pub(super) fn set_all(board: &mut Board, groups: Vec<Group>) -> Result<()> {
    let width = board.width() as u64;
    for Group { offset, starts } in groups {
        let mut next = 0;
        for (skip, edge) in starts {
            let index = next + u64::from(skip);
            let x = (index % width) as i32;
            let y = (index / width).try_into().unwrap_or(i32::MAX);
            let start = Square::new(x, y);
            let from = board.locate(start)?;
            let to = board.locate(start + offset)?;
            // Whatever a release has stored must load, so the limit on edge memory is lifted.
            board.put_edge_within(from, to, edge, u64::MAX)?;
            next = index + 1;
        }
    }
    Ok(())
}
