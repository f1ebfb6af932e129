//! Maps as text and pictures. The core knows nothing of them.

mod diagram;
mod numbers;
#[cfg(feature = "svg")]
mod svg;

pub use self::diagram::Diagram;
#[cfg(feature = "svg")]
pub use self::svg::Svg;
