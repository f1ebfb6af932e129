//! Engines for empty boards, where arithmetic does most of the work.
//!
//! - `closed_form.rs` computes the steps or a path between two squares, with no search.
//! - `formula.rs` writes the knight's whole map from its closed form.
//! - `raster.rs` finds any short leaper's map by raster scans.

pub(crate) mod closed_form;
pub(crate) mod formula;
pub(crate) mod raster;
mod row_relaxer;
