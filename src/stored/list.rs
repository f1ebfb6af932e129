//! Reads a sequence of any length, with an error if the system has no memory for it.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::limits;

/// Like `Vec::deserialize`, but a failed allocation is an error and does not abort the process.
pub(super) fn read<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    deserializer.deserialize_seq(ListOf(PhantomData))
}

struct ListOf<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ListOf<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        // The length that the data claims may be false, so allocate only for items that arrive.
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            limits::push(&mut list, item).map_err(Error::custom)?;
        }
        Ok(list)
    }
}
