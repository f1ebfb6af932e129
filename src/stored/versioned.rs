//! Reads and writes a struct whose fields depend on its version.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserializer, Serializer};

/// The fields of a value, as they are read.
pub(super) trait Form: Default {
    type Value;

    const NAME: &'static str;
    /// Those of the newest version, `version` first.
    const FIELDS: &'static [&'static str];
    /// How many of them each version has, from version 1.
    const COUNTS: &'static [usize];

    /// Reads one of the fields after `version`.
    fn read<'de, D: Deserializer<'de>>(&mut self, field: &str, value: D) -> Result<(), D::Error>;

    /// Checks the fields, once all those of the version are read.
    fn validate(self, version: u32) -> Result<Self::Value, String>;
}

/// Starts a struct and writes its version. The caller writes the other fields of that version, in order.
pub(super) fn begin<F: Form, S: Serializer>(
    serializer: S,
    version: u32,
) -> Result<S::SerializeStruct, S::Error> {
    let mut fields = serializer.serialize_struct(F::NAME, F::COUNTS[version as usize - 1])?;
    fields.serialize_field("version", &version)?;
    Ok(fields)
}

pub(super) fn read<'de, F: Form, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<F::Value, D::Error> {
    deserializer.deserialize_struct(F::NAME, F::FIELDS, Reader(F::default()))
}

fn fields_of<F: Form, E: Error>(version: u32) -> Result<&'static [&'static str], E> {
    let newest = F::COUNTS.len();
    match F::COUNTS.get(version.wrapping_sub(1) as usize) {
        Some(&count) => Ok(&F::FIELDS[..count]),
        _ => Err(E::custom(format!(
            "format version {version} is unknown: this release reads versions 1 to {newest}"
        ))),
    }
}

struct Reader<F>(F);

impl<'de, F: Form> Visitor<'de> for Reader<F> {
    type Value = F::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "struct {}", F::NAME)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut seq: A) -> Result<F::Value, A::Error> {
        let version = seq
            .next_element()?
            .ok_or_else(|| Error::missing_field("version"))?;
        for &field in &fields_of::<F, _>(version)?[1..] {
            seq.next_element_seed(Slot(&mut self.0, field))?
                .ok_or_else(|| Error::missing_field(field))?;
        }
        self.0.validate(version).map_err(Error::custom)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<F::Value, A::Error> {
        // A bit for each of `F::FIELDS`.
        let (mut seen, mut version) = (0u32, None);
        while let Some(key) = map.next_key_seed(Key(F::FIELDS))? {
            let outcome = match key {
                Ok(index) if seen >> index & 1 != 0 => {
                    return Err(Error::duplicate_field(F::FIELDS[index]));
                }
                Ok(0) => {
                    let number = map.next_value()?;
                    version = Some((number, fields_of::<F, _>(number)?));
                    Ok(0)
                }
                Ok(index) => map
                    .next_value_seed(Slot(&mut self.0, F::FIELDS[index]))
                    .map(|()| index),
                Err(name) => map
                    .next_value::<IgnoredAny>()
                    .and(Err(Error::unknown_field(&name, F::FIELDS))),
            };
            match outcome {
                Ok(index) => seen |= 1 << index,
                Err(fault) if version.is_some() => return Err(fault),
                Err(fault) => return Err(unknown_version::<F, A>(map).unwrap_or(fault)),
            }
        }
        let (version, fields) = version.ok_or_else(|| Error::missing_field("version"))?;
        match (0..F::FIELDS.len()).find(|&index| (seen >> index & 1 != 0) != (index < fields.len()))
        {
            Some(index) if index < fields.len() => Err(Error::missing_field(fields[index])),
            Some(index) => Err(Error::unknown_field(F::FIELDS[index], fields)),
            None => self.0.validate(version).map_err(Error::custom),
        }
    }
}

/// After a field at fault: the better error, if the rest of the map can be read and has a version that is unknown.
fn unknown_version<'de, F: Form, A: MapAccess<'de>>(mut map: A) -> Option<A::Error> {
    while map.next_key_seed(Key(F::FIELDS)).ok()?? != Ok(0) {
        map.next_value::<IgnoredAny>().ok()?;
    }
    fields_of::<F, _>(map.next_value().ok()?).err()
}

/// Reads a value into this field of a form.
struct Slot<'a, F>(&'a mut F, &'static str);

impl<'de, F: Form> DeserializeSeed<'de> for Slot<'_, F> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        self.0.read(self.1, value)
    }
}

/// Reads a key as its index among these fields, or else as its name. A format may give it as text, bytes or an index.
struct Key(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Result<usize, String>;

    fn deserialize<D: Deserializer<'de>>(self, key: D) -> Result<Self::Value, D::Error> {
        key.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Key {
    type Value = Result<usize, String>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_u64<E: Error>(self, index: u64) -> Result<Self::Value, E> {
        Ok(if index < self.0.len() as u64 {
            Ok(index as usize)
        } else {
            Err(index.to_string())
        })
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        Ok(self
            .0
            .iter()
            .position(|&field| field == name)
            .ok_or_else(|| name.into()))
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<Self::Value, E> {
        self.visit_str(&String::from_utf8_lossy(name))
    }
}
