//! The serialization formats, which docs/stored.md describes. Whatever one release wrote, every
//! later release must read.
//!
//! A board, a move and a piece are each a struct whose first field is its version. A value is
//! written in the oldest version that can hold it. A new version may append fields, and add names
//! or symbols to existing ones, but never changes a field's type. Therefore:
//!
//! 1. The version tells a reader how many fields follow, which postcard's data does not record.
//! 2. If `version` is the last key of a map, a reader can skip the fields of a newer release to
//!    reach it, and report that the version is unknown.
//!
//! `versioned` reads and writes such structs. `board`, `rows`, `edges` and `moves` define their
//! fields, and `list` reads a sequence without aborting when memory runs out.

mod board;
mod edges;
mod list;
mod moves;
mod rows;
mod versioned;
