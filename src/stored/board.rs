//! The form of a board. Writing holds one row and the edges, and reading holds a byte a square, the costs and the edges.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, DeserializeSeed, SeqAccess, Visitor};
use serde::ser::{self, SerializeSeq, SerializeStruct};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::edges::{self, Group, Groups};
use super::form::{self, Form};
use super::list;
use crate::{Board, Square, Terrain, Wrap, limits};

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let edges = Groups::of(self).map_err(ser::Error::custom)?;
        let version = if edges.is_empty() {
            1 + u32::from(self.traps().is_some() || self.costs().is_some())
        } else {
            3
        };
        let mut fields = form::begin::<BoardForm, S>(serializer, version)?;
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

/// A string for each row. An open board has none, so that one of any size is small.
struct RowsOf<'a>(&'a Board);

impl Serialize for RowsOf<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (board, mut row) = (self.0, String::new());
        let (width, height) = if board.has_no_terrain() {
            (0, 0)
        } else {
            (board.width(), board.height())
        };
        row.try_reserve(width as usize)
            .map_err(|_| ser::Error::custom(limits::refused::<u8>(width as usize, 0)))?;
        let mut rows = serializer.serialize_seq(Some(height as usize))?;
        for y in 0..height {
            row.clear();
            row.extend((0..width).map(|x| board.terrain((x, y)).unwrap_or_default().symbol()));
            rows.serialize_element(&row)?;
        }
        rows.end()
    }
}

/// The cost of each square in row-major order, or none if all are 1.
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
        form::read::<BoardForm, D>(deserializer)
    }
}

#[derive(Default)]
struct BoardForm {
    width: i32,
    height: i32,
    wrap: Wrap,
    rows: Rows,
    costs: Vec<u16>,
    edges: Vec<Group>,
}

impl Form for BoardForm {
    type Value = Board;

    const NAME: &'static str = "Board";
    const FIELDS: &'static [&'static str] = &[
        "version", "width", "height", "wrap", "rows", "costs", "edges",
    ];
    const COUNTS: &'static [usize] = &[5, 6, 7];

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
        let BoardForm {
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
        edges::lay(&mut board, edges)
            .map_err(|error| format!("the board has a bad edge: {error}"))?;
        Ok(board.with_wrap(wrap))
    }
}

/// All the rows in one list. They may arrive before the width and the version, so their faults wait for `check`.
#[derive(Default)]
struct Rows {
    cells: Vec<Terrain>,
    count: usize,
    first_len: usize,
    /// The first row that is not as long as row 0, and its length.
    uneven: Option<(usize, usize)>,
    /// The first symbol that is no terrain, and its row.
    stranger: Option<(usize, char)>,
}

impl Rows {
    fn push(&mut self, row: &str) -> crate::Result<()> {
        let y = self.count;
        limits::AREA.check((self.cells.len() + row.len()) as u64)?;
        limits::reserve(&mut self.cells, row.len())?;
        self.cells.extend(row.chars().map(|symbol| {
            Terrain::from_symbol(symbol).unwrap_or_else(|| {
                self.stranger.get_or_insert((y, symbol));
                Terrain::Open
            })
        }));
        if y == 0 {
            self.first_len = row.len();
        } else if row.len() != self.first_len {
            self.uneven.get_or_insert((y, row.len()));
        }
        self.count += 1;
        Ok(())
    }

    fn check(&self, width: usize, height: usize) -> Result<(), String> {
        if self.count != height {
            return Err(format!(
                "the board has {} rows, but its height is {height}",
                self.count
            ));
        }
        if let Some((y, symbol)) = self.stranger {
            return Err(format!(
                "row {y} holds {symbol:?}, which is none of . # x ~ ^"
            ));
        }
        match if self.first_len == width {
            self.uneven
        } else {
            Some((0, self.first_len))
        } {
            Some((y, len)) => Err(format!(
                "row {y} has {len} squares, but the board's width is {width}"
            )),
            None => Ok(()),
        }
    }
}

impl<'de> Visitor<'de> for &mut Rows {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<(), A::Error> {
        while rows.next_element_seed(NextRow(self))?.is_some() {}
        Ok(())
    }
}

/// Appends one row, with no string of its own.
struct NextRow<'a>(&'a mut Rows);

impl<'de> DeserializeSeed<'de> for NextRow<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, row: D) -> Result<(), D::Error> {
        // Some formats refuse to lend a `str` that is longer than their buffer.
        row.deserialize_string(self)
    }
}

impl Visitor<'_> for NextRow<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row as a string")
    }

    fn visit_str<E: de::Error>(self, row: &str) -> Result<(), E> {
        self.0.push(row).map_err(E::custom)
    }

    fn visit_bytes<E: de::Error>(self, row: &[u8]) -> Result<(), E> {
        self.visit_str(&String::from_utf8_lossy(row))
    }
}
