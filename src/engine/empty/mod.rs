//! Open boards, where arithmetic does most of the work.

pub(crate) mod closed_form;
pub(crate) mod formula;
pub(crate) mod raster;
