//! The `rows` field of a stored board: its terrain, as a string for each row.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, DeserializeSeed, SeqAccess, Visitor};
use serde::ser::{self, SerializeSeq};
use serde::{Deserializer, Serialize, Serializer};

use crate::{Board, Terrain, limits};

/// Writes a board's rows. If every square is `Open` it writes none, so that an empty board of any
/// size takes a few bytes.
pub(super) struct RowsOf<'a>(pub(super) &'a Board);

impl Serialize for RowsOf<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = self.0;
        let (width, height) = if board.has_no_terrain() {
            (0, 0)
        } else {
            (board.width(), board.height())
        };
        let mut row = String::new();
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

/// The rows as they are read.
///
/// In a map they may come before the width and the version, so their errors are only recorded here,
/// and [`Rows::check`] reports them.
#[derive(Default)]
pub(super) struct Rows {
    /// The squares of all rows, in row-major order.
    pub(super) cells: Vec<Terrain>,
    pub(super) count: usize,
    /// The length of row 0.
    first_len: usize,
    /// The first row whose length differs from `first_len`.
    uneven: Option<RowLength>,
    /// The first symbol that stands for no terrain.
    unknown: Option<UnknownSymbol>,
}

#[derive(Clone, Copy)]
struct RowLength {
    y: usize,
    len: usize,
}

#[derive(Clone, Copy)]
struct UnknownSymbol {
    y: usize,
    symbol: char,
}

impl Rows {
    fn push(&mut self, row: &str) -> crate::Result<()> {
        let y = self.count;
        limits::AREA.check((self.cells.len() + row.len()) as u64)?;
        limits::reserve(&mut self.cells, row.len())?;
        self.cells.extend(row.chars().map(|symbol| {
            Terrain::from_symbol(symbol).unwrap_or_else(|| {
                self.unknown.get_or_insert(UnknownSymbol { y, symbol });
                Terrain::Open
            })
        }));
        if y == 0 {
            self.first_len = row.len();
        } else if row.len() != self.first_len {
            self.uneven.get_or_insert(RowLength { y, len: row.len() });
        }
        self.count += 1;
        Ok(())
    }

    /// Checks that the rows hold only terrain symbols, and make a `width` × `height` board.
    pub(super) fn check(&self, width: usize, height: usize) -> Result<(), String> {
        if self.count != height {
            return Err(format!(
                "the board has {} rows, but its height is {height}",
                self.count
            ));
        }
        if let Some(UnknownSymbol { y, symbol }) = self.unknown {
            return Err(format!(
                "row {y} holds {symbol:?}, which is none of . # x ~ ^"
            ));
        }
        let wrong_length = if self.first_len == width {
            self.uneven
        } else {
            Some(RowLength {
                y: 0,
                len: self.first_len,
            })
        };
        match wrong_length {
            Some(RowLength { y, len }) => Err(format!(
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

/// Appends one row to [`Rows`], without keeping a `String` for it.
struct NextRow<'a>(&'a mut Rows);

impl<'de> DeserializeSeed<'de> for NextRow<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, row: D) -> Result<(), D::Error> {
        // Not `deserialize_str`: some formats refuse it for a row longer than their buffer.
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
