//! The crate as its users call it.

#[path = "../oracle/routes.rs"]
mod follow;
#[path = "../oracle/mod.rs"]
mod oracle;
#[path = "../oracle/worlds.rs"]
mod worlds;

mod betza;
mod boards;
mod borders;
mod compare;
mod costs;
mod edges;
mod examples;
mod extremes;
mod flow;
mod huge;
mod laws;
mod levels;
mod manual;
mod maps;
mod near;
mod pictures;
mod pieces;
mod plane;
mod questions;
mod readers;
mod regions;
mod routes;
mod seeds;
mod signatures;
mod sliders;
mod states;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "serde")]
mod stored_edges;
mod threads;
mod toward;
mod weights;

use std::fmt::Debug;

use leapers::{Error, Result};

/// Asserts a parse error at a line and a column whose cause holds some words.
#[track_caller]
fn assert_refused<T: Debug>(outcome: Result<T>, place: (usize, usize), words: &str) {
    match outcome {
        Err(Error::Parse {
            line,
            column,
            cause,
            ..
        }) => {
            assert!(
                (line, column) == place && cause.contains(words),
                "line {line}, column {column}: {cause}"
            );
        }
        other => panic!("expected an error about {words:?}, got {other:?}"),
    }
}
