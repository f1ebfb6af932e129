//! Longer pages, for look-up. They hold no code to call.

#[doc = include_str!("../docs/recipes.md")]
pub mod recipes {}
