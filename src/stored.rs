//! The serde forms, which docs/boards.md describes. They are a promise: what a release wrote, every later one reads.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Board, Move, Moves, Terrain, Wrap};

/// The one version there is. It comes first in each form, so a newer form is refused before its other fields are read.
struct Version;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(1)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Version, D::Error> {
        match u32::deserialize(deserializer)? {
            1 => Ok(Version),
            other => Err(D::Error::custom(format!("format version {other} is unknown: this release reads version 1"))),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Move", deny_unknown_fields)]
struct StoredMove {
    version: Version,
    /// Wide enough for the mirror image of `i32::MIN`.
    leap: (i64, i64),
    legs: Vec<(i32, i32)>,
    /// 4294967295 for a ride without a limit.
    hops: u32,
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredMove {
            version: Version,
            leap: self.wide_offset(),
            legs: self.legs().to_vec(),
            hops: self.kind.most_hops().unwrap_or(u32::MAX),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Move, D::Error> {
        let StoredMove { leap, legs, hops, .. } = StoredMove::deserialize(deserializer)?;
        if leap.0.unsigned_abs().max(leap.1.unsigned_abs()) > 1 << 31 {
            return Err(D::Error::custom(format!("the leap {leap:?} is longer than 2147483648")));
        }
        Ok(Move::leap(0, 0).with_legs(legs).ride_up_to(hops).with_wide_offset(leap))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Moves", deny_unknown_fields)]
struct StoredMoves {
    version: Version,
    moves: Vec<Move>,
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut moves = self.list().to_vec();
        moves.sort_unstable();
        StoredMoves { version: Version, moves }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Moves {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Moves, D::Error> {
        StoredMoves::deserialize(deserializer).map(|stored| stored.moves.into_iter().collect())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
struct StoredBoard {
    version: Version,
    width: i32,
    height: i32,
    wrap: Wrap,
    /// Empty for an open board, so that one of any size is small.
    rows: Vec<String>,
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = if self.is_open() { Vec::new() } else { self.to_string().lines().map(String::from).collect() };
        StoredBoard { version: Version, width: self.width(), height: self.height(), wrap: self.wrap(), rows }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
        StoredBoard::deserialize(deserializer)?.validate().map_err(D::Error::custom)
    }
}

impl StoredBoard {
    fn validate(self) -> Result<Board, String> {
        let StoredBoard { width, height, wrap, rows, .. } = self;
        let open = Board::new(width, height).map_err(|error| error.to_string())?;
        if rows.is_empty() {
            return Ok(open.with_wrap(wrap));
        }
        if rows.len() != height as usize {
            return Err(format!("the board has {} rows, but its height is {height}", rows.len()));
        }
        for (y, row) in rows.iter().enumerate() {
            if let Some(symbol) = row.chars().find(|&symbol| Terrain::from_symbol(symbol).is_none()) {
                return Err(format!("row {y} holds {symbol:?}, which is none of . # x ~"));
            }
            if row.len() != width as usize {
                return Err(format!("row {y} has {} squares, but the board's width is {width}", row.len()));
            }
        }
        let terrain = |at: crate::Square| Terrain::from_symbol(rows[at.y as usize].as_bytes()[at.x as usize].into());
        let board = Board::from_fn(width, height, |at| terrain(at).unwrap_or_default());
        board.map(|board| board.with_wrap(wrap)).map_err(|error| error.to_string())
    }
}
