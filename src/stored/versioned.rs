//! Reads and writes a struct whose fields depend on its version.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserializer, Serializer};

/// The fields of a stored value, collected one by one and then validated into the value.
pub(super) trait Versioned: Default {
    type Value;

    /// The struct's name, for the formats that record it.
    const NAME: &'static str;
    /// The field names of the newest version, in order. The first is `version`.
    const FIELDS: &'static [&'static str];
    /// How many of `FIELDS` each version has, starting with version 1.
    const FIELD_COUNTS: &'static [usize];

    /// Reads one of the fields after `version`.
    fn read<'de, D: Deserializer<'de>>(&mut self, field: &str, value: D) -> Result<(), D::Error>;

    /// Checks the fields and builds the value, once every field of `version` has been read.
    fn validate(self, version: u32) -> Result<Self::Value, String>;
}

/// Starts a struct and writes its version. The caller writes that version's other fields, in order.
pub(super) fn begin<F: Versioned, S: Serializer>(
    serializer: S,
    version: u32,
) -> Result<S::SerializeStruct, S::Error> {
    let mut fields = serializer.serialize_struct(F::NAME, F::FIELD_COUNTS[version as usize - 1])?;
    fields.serialize_field("version", &version)?;
    Ok(fields)
}

/// Reads a struct of any known version, from a sequence or from a map with keys in any order.
pub(super) fn read<'de, F: Versioned, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<F::Value, D::Error> {
    deserializer.deserialize_struct(F::NAME, F::FIELDS, StructVisitor(F::default()))
}

/// The field names of a version, or an error if this release does not know the version.
fn fields_of<F: Versioned, E: Error>(version: u32) -> Result<&'static [&'static str], E> {
    let newest = F::FIELD_COUNTS.len();
    match F::FIELD_COUNTS.get(version.wrapping_sub(1) as usize) {
        Some(&count) => Ok(&F::FIELDS[..count]),
        _ => Err(E::custom(format!(
            "format version {version} is unknown: this release reads versions 1 to {newest}"
        ))),
    }
}

struct StructVisitor<F>(F);

impl<'de, F: Versioned> Visitor<'de> for StructVisitor<F> {
    type Value = F::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "struct {}", F::NAME)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut seq: A) -> Result<F::Value, A::Error> {
        let version = seq
            .next_element()?
            .ok_or_else(|| Error::missing_field("version"))?;
        for &field in &fields_of::<F, _>(version)?[1..] {
            seq.next_element_seed(FieldSeed {
                fields: &mut self.0,
                name: field,
            })?
            .ok_or_else(|| Error::missing_field(field))?;
        }
        self.0.validate(version).map_err(Error::custom)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<F::Value, A::Error> {
        let mut seen = FieldSet::default();
        let mut version = None;
        while let Some(key) = map.next_key_seed(KeySeed(F::FIELDS))? {
            let outcome = match key {
                Key::Known(index) if seen.contains(index) => {
                    return Err(Error::duplicate_field(F::FIELDS[index]));
                }
                VERSION_KEY => {
                    let number = map.next_value()?;
                    version = Some((number, fields_of::<F, _>(number)?));
                    Ok(0)
                }
                Key::Known(index) => {
                    let seed = FieldSeed {
                        fields: &mut self.0,
                        name: F::FIELDS[index],
                    };
                    map.next_value_seed(seed).map(|()| index)
                }
                Key::Unknown(name) => map
                    .next_value::<IgnoredAny>()
                    .and(Err(Error::unknown_field(&name, F::FIELDS))),
            };
            match outcome {
                Ok(index) => seen.insert(index),
                Err(error) if version.is_some() => return Err(error),
                Err(error) => return Err(unknown_version::<F, A>(map).unwrap_or(error)),
            }
        }
        let (version, expected) = version.ok_or_else(|| Error::missing_field("version"))?;
        for (index, &name) in F::FIELDS.iter().enumerate() {
            let is_expected = index < expected.len();
            if is_expected && !seen.contains(index) {
                return Err(Error::missing_field(name));
            }
            if !is_expected && seen.contains(index) {
                return Err(Error::unknown_field(name, expected));
            }
        }
        self.0.validate(version).map_err(Error::custom)
    }
}

/// A set of indices into [`Versioned::FIELDS`], with a bit for each.
#[derive(Default)]
struct FieldSet(u32);

impl FieldSet {
    fn contains(&self, index: usize) -> bool {
        self.0 >> index & 1 != 0
    }

    fn insert(&mut self, index: usize) {
        self.0 |= 1 << index;
    }
}

/// Skips ahead to the map's `version`, and returns an error for it if it is unknown.
///
/// A field that cannot be read may come from a later release, and then the version is the more
/// useful error. Returns `None` if the version is known or cannot be reached.
fn unknown_version<'de, F: Versioned, A: MapAccess<'de>>(mut map: A) -> Option<A::Error> {
    while map.next_key_seed(KeySeed(F::FIELDS)).ok()?? != VERSION_KEY {
        map.next_value::<IgnoredAny>().ok()?;
    }
    fields_of::<F, _>(map.next_value().ok()?).err()
}

/// Reads a value into the field `name` of `fields`.
struct FieldSeed<'a, F> {
    fields: &'a mut F,
    name: &'static str,
}

impl<'de, F: Versioned> DeserializeSeed<'de> for FieldSeed<'_, F> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        self.fields.read(self.name, value)
    }
}

/// A key of a map.
#[derive(PartialEq, Eq)]
enum Key {
    /// An index into [`Versioned::FIELDS`].
    Known(usize),
    Unknown(String),
}

const VERSION_KEY: Key = Key::Known(0);

/// Looks a key up in a list of field names. A format may give the key as text, bytes or an index.
struct KeySeed(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for KeySeed {
    type Value = Key;

    fn deserialize<D: Deserializer<'de>>(self, key: D) -> Result<Self::Value, D::Error> {
        key.deserialize_identifier(self)
    }
}

impl Visitor<'_> for KeySeed {
    type Value = Key;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_u64<E: Error>(self, index: u64) -> Result<Self::Value, E> {
        Ok(if index < self.0.len() as u64 {
            Key::Known(index as usize)
        } else {
            Key::Unknown(index.to_string())
        })
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        let index = self.0.iter().position(|&field| field == name);
        Ok(index.map_or_else(|| Key::Unknown(name.into()), Key::Known))
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<Self::Value, E> {
        self.visit_str(&String::from_utf8_lossy(name))
    }
}
