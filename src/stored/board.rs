//! The serialization format of a board.
//!
//! Writing buffers one row and the edges. Reading buffers a byte for each square, the costs and
//! the edges.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::ser::{self, SerializeSeq, SerializeStruct};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::edges::{self, Group, Groups};
use super::list;
use super::rows::{Rows, RowsOf};
use super::versioned::{self, Versioned};
use crate::{Board, Square, Wrap};

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let edges = Groups::of(self).map_err(ser::Error::custom)?;
        let version = if !edges.is_empty() {
            3
        } else if self.traps().is_some() || self.costs().is_some() {
            2
        } else {
            1
        };
        let mut fields = versioned::begin::<BoardFields, S>(serializer, version)?;
        fields.serialize_field("width", &self.width())?;
        fields.serialize_field("height", &self.height())?;
        fields.serialize_field("wrap", &self.wrap())?;
        fields.serialize_field("rows", &RowsOf(self))?;
        if version >= 2 {
            fields.serialize_field("costs", &CostsOf(self))?;
        }
        if version >= 3 {
            fields.serialize_field("edges", &edges)?;
        }
        fields.end()
    }
}

/// Writes the cost of each square in row-major order, or an empty list if all costs are 1.
struct CostsOf<'a>(&'a Board);

impl Serialize for CostsOf<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let len = self.0.costs().map_or(0, |_| self.0.area() as usize);
        let mut costs = serializer.serialize_seq(Some(len))?;
        self.0
            .squares()
            .take(len)
            .try_for_each(|at| costs.serialize_element(&self.0.cost_of(at)))?;
        costs.end()
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
        versioned::read::<BoardFields, D>(deserializer)
    }
}

#[derive(Default)]
struct BoardFields {
    width: i32,
    height: i32,
    wrap: Wrap,
    rows: Rows,
    costs: Vec<u16>,
    edges: Vec<Group>,
}

impl Versioned for BoardFields {
    type Value = Board;

    const NAME: &'static str = "Board";
    const FIELDS: &'static [&'static str] = &[
        "version", "width", "height", "wrap", "rows", "costs", "edges",
    ];
    const FIELD_COUNTS: &'static [usize] = &[5, 6, 7];

    fn read<'de, D: Deserializer<'de>>(&mut self, field: &str, value: D) -> Result<(), D::Error> {
        match field {
            "width" => self.width = i32::deserialize(value)?,
            "height" => self.height = i32::deserialize(value)?,
            "wrap" => self.wrap = Wrap::deserialize(value)?,
            "rows" => value.deserialize_seq(&mut self.rows)?,
            "costs" => self.costs = list::read(value)?,
            _ => self.edges = list::read(value)?,
        }
        Ok(())
    }

    fn validate(self, version: u32) -> Result<Board, String> {
        let BoardFields {
            width,
            height,
            wrap,
            rows,
            costs,
            edges,
        } = self;
        let mut board = Board::new(width, height).map_err(|error| error.to_string())?;
        if rows.count > 0 {
            rows.check(width as usize, height as usize)?;
            board = Board::from_cells(width, &rows.cells, |&terrain| terrain)
                .map_err(|error| error.to_string())?;
        }
        if version < 2
            && board.traps().is_some()
            && let Some(at) = board.squares().find(|&at| board.is_trap(at))
        {
            return Err(format!(
                "square {at} is a trap, which a board of version {version} cannot hold"
            ));
        }
        if !costs.is_empty() {
            if costs.len() as u64 != board.area() {
                return Err(format!(
                    "the board has {} costs, but {} squares",
                    costs.len(),
                    board.area()
                ));
            }
            let cost = |at: Square| costs[at.y as usize * width as usize + at.x as usize];
            board = board.with_costs(cost).map_err(|error| error.to_string())?;
        }
        edges::set_all(&mut board, edges)
            .map_err(|error| format!("the board has a bad edge: {error}"))?;
        Ok(board.with_wrap(wrap))
    }
}
