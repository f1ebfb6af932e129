//! The manual: longer pages, for look-up. They hold no code to call.

#[doc = include_str!("../docs/boards.md")]
pub mod boards {}

#[doc = include_str!("../docs/formats.md")]
pub mod formats {}

#[doc = include_str!("../docs/laws.md")]
pub mod laws {}

#[doc = include_str!("../docs/limits.md")]
pub mod limits {}

#[doc = include_str!("../docs/performance.md")]
pub mod performance {}

#[doc = include_str!("../docs/pieces.md")]
pub mod pieces {}

#[doc = include_str!("../docs/recipes.md")]
pub mod recipes {}

#[doc = include_str!("../docs/stored.md")]
pub mod stored {}
