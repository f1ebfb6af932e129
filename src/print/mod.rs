//! Maps as text and pictures. Nothing else in the crate calls into this folder.
//!
//! `numbers.rs` is a map's `Display`, `diagram.rs` the chess diagram, and `svg/` the heat map.

mod diagram;
mod numbers;
mod shown;
#[cfg(feature = "svg")]
mod svg;

pub use self::diagram::Diagram;
#[cfg(feature = "svg")]
pub use self::svg::Svg;
