//! The serde forms, which docs/stored.md describes. They are a promise: what a release wrote, every later one reads.
//!
//! A form is a struct whose first field is its version, and a value is written in the oldest version that can hold it.
//! A new version only appends fields, and adds names or symbols to old ones: it never changes a field's type. So a
//! reader learns from the version how many fields follow, which formats such as postcard do not tell it, and it can
//! get past the fields of a newer form to a version that comes last.

mod board;
mod edges;
mod form;
mod list;
mod moves;
