//! The serialization formats of a move and of a piece.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::list;
use super::versioned::{self, Versioned};
use crate::{Move, MoveKind, Moves};

/// The `hops` of a ride without a limit.
const ENDLESS: u32 = u32::MAX;

/// The `ride` field. Some formats store a variant by its index, so new variants must go last.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Ride {
    #[default]
    Plain,
    UntilBlocked,
    OverHurdle,
    BehindHurdle,
}

impl Ride {
    fn of(mv: &Move) -> Ride {
        match mv.kind() {
            MoveKind::Leap | MoveKind::RideUpTo(_) | MoveKind::Ride => Ride::Plain,
            MoveKind::RideUntilBlocked => Ride::UntilBlocked,
            MoveKind::RideOverHurdle => Ride::OverHurdle,
            MoveKind::LandBehindHurdle => Ride::BehindHurdle,
        }
    }
}

/// The oldest version that can hold a move.
fn version_for(mv: &Move) -> u32 {
    if Ride::of(mv) == Ride::Plain && mv.cost() == 1 {
        1
    } else {
        2
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let version = version_for(self);
        let mut fields = versioned::begin::<MoveFields, S>(serializer, version)?;
        fields.serialize_field("leap", &self.wide_offset())?;
        fields.serialize_field("legs", self.legs())?;
        fields.serialize_field("hops", &self.kind().max_hops().unwrap_or(ENDLESS))?;
        if version >= 2 {
            fields.serialize_field("ride", &Ride::of(self))?;
            fields.serialize_field("cost", &self.cost())?;
        }
        fields.end()
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Move, D::Error> {
        versioned::read::<MoveFields, D>(deserializer)
    }
}

#[derive(Default)]
struct MoveFields {
    /// Wide enough for the mirror image of `i32::MIN`.
    leap: (i64, i64),
    legs: Vec<(i32, i32)>,
    hops: u32,
    ride: Ride,
    /// `None` in version 1, where every move costs 1.
    cost: Option<u16>,
}

impl Versioned for MoveFields {
    type Value = Move;

    const NAME: &'static str = "Move";
    const FIELDS: &'static [&'static str] = &["version", "leap", "legs", "hops", "ride", "cost"];
    const FIELD_COUNTS: &'static [usize] = &[4, 6];

    fn read<'de, D: Deserializer<'de>>(&mut self, field: &str, value: D) -> Result<(), D::Error> {
        match field {
            "leap" => self.leap = Deserialize::deserialize(value)?,
            "legs" => self.legs = list::read(value)?,
            "hops" => self.hops = u32::deserialize(value)?,
            "ride" => self.ride = Ride::deserialize(value)?,
            _ => self.cost = Some(u16::deserialize(value)?),
        }
        Ok(())
    }

    fn validate(self, _: u32) -> Result<Move, String> {
        let MoveFields {
            leap,
            legs,
            hops,
            ride,
            cost,
        } = self;
        if leap.0.unsigned_abs().max(leap.1.unsigned_abs()) > 1 << 31 {
            return Err(format!("the leap {leap:?} is longer than 2147483648"));
        }
        let mv = Move::leap(0, 0)
            .with_legs(legs)
            .with_wide_offset(leap)
            .costing(cost.unwrap_or(1));
        match ride {
            Ride::Plain => Ok(mv.ride_up_to(hops)),
            _ if hops != ENDLESS => Err(format!(
                "only a plain ride has a limit: its hops must be {ENDLESS}, not {hops}"
            )),
            Ride::UntilBlocked => Ok(mv.ride_until_blocked()),
            Ride::OverHurdle => Ok(mv.ride_over_hurdle()),
            Ride::BehindHurdle => Ok(mv.land_behind_hurdle()),
        }
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Sorted, so that equal pieces are written as equal bytes.
        let mut moves: Vec<&Move> = self.iter().collect();
        moves.sort_unstable();
        let version = self.iter().map(version_for).fold(1, u32::max);
        let mut fields = versioned::begin::<MovesFields, S>(serializer, version)?;
        fields.serialize_field("moves", &moves)?;
        fields.end()
    }
}

impl<'de> Deserialize<'de> for Moves {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Moves, D::Error> {
        versioned::read::<MovesFields, D>(deserializer)
    }
}

#[derive(Default)]
struct MovesFields(Vec<Move>);

impl Versioned for MovesFields {
    type Value = Moves;

    const NAME: &'static str = "Moves";
    const FIELDS: &'static [&'static str] = &["version", "moves"];
    const FIELD_COUNTS: &'static [usize] = &[2, 2];

    fn read<'de, D: Deserializer<'de>>(&mut self, _: &str, value: D) -> Result<(), D::Error> {
        list::read(value).map(|moves| self.0 = moves)
    }

    fn validate(self, version: u32) -> Result<Moves, String> {
        match self.0.iter().find(|mv| version_for(mv) > version) {
            Some(mv) => Err(format!("a piece of version {version} cannot hold {mv:?}")),
            None => Ok(self.0.into_iter().collect()),
        }
    }
}
