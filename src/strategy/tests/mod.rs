//! Every engine against the oracle, and proof that each is chosen where it should be.

mod bounds;
mod choices;
#[path = "../../../tests/oracle/engines.rs"]
mod compare;
mod hand_over;
mod random;
mod scalar;
#[path = "../../../tests/oracle/states.rs"]
mod state_oracle;
mod states;
mod sweep;

use std::collections::BTreeSet;
use std::format;
use std::prelude::rust_2024::*;

use self::compare::{Search, compare};
use super::audit::{self, Question};
use super::engines::{Engine, Engines};
use crate::engine::Job;
use crate::map::Grid;
use crate::oracle::{self, World};
use crate::{Board, MoveSet, Moves, Seed, Square, Terrain};

/// A whole search from one square.
fn from(source: impl Into<Square>) -> Search {
    Search {
        seeds: std::vec![(source.into(), 0)],
        backward: false,
        limit: u32::MAX,
        goals: Vec::new(),
        hand_over: 3,
    }
}

fn whole(world: &World, source: (i32, i32)) -> BTreeSet<String> {
    compare(
        world,
        &Search {
            goals: std::vec![world.square(world.terrain.len() - 1)],
            ..from(source)
        },
    )
}

/// A whole map from the first square.
fn ask<'a>(board: &'a Board, piece: &'a Moves) -> Question<'a> {
    const FIRST: &[Seed] = &[Seed::plain(Square::new(0, 0))];
    Question {
        board,
        piece,
        backward: false,
        seeds: FIRST,
        limit: u32::MAX,
        goals: &[],
        hand_over: 3,
    }
}

/// The first vector engine that takes a job, if any does.
fn first_engine(job: &Job<'_>) -> crate::Result<Option<Engine>> {
    let mut engines = Engines::new();
    engines.fill(job)?;
    Ok(Engine::ALL
        .into_iter()
        .find(|engine| engines.last.starts_with(engine.name())))
}

/// The first vector engine that takes a whole map, if any does, and the map.
fn chosen(board: &Board, piece: impl MoveSet) -> (Option<Engine>, Grid) {
    let both = |job: &Job<'_>| Ok((first_engine(job)?, Engines::new().fill(job)?));
    ask(board, &piece.moves()).with_job(both).unwrap()
}

#[track_caller]
fn assert_ran(ran: &BTreeSet<String>, engine: &str) {
    let with_every_level = audit::levels()
        .iter()
        .all(|(level, _)| ran.contains(&format!("{engine} {level}")));
    assert!(
        with_every_level || ran.contains(engine),
        "{engine} is not among {ran:?}"
    );
}

/// A square board with this share of walls, placed at random.
fn scattered(side: i32, percent: usize) -> Board {
    let mut draw = crate::worlds::dice(3);
    Board::from_fn(side, side, |_| {
        if draw(100) < percent {
            Terrain::Blocked
        } else {
            Terrain::Open
        }
    })
    .unwrap()
}

/// A corridor one square wide that fills the rows from `first` on.
fn serpentine(width: i32, height: i32, first: i32) -> World {
    let mut world = World::empty(width, height, &oracle::leaps(&[(0, 1)]));
    for index in 0..world.terrain.len() {
        let Square { x, y } = world.square(index);
        if y >= first && y % 2 == 1 && x != if y % 4 == 1 { width - 1 } else { 0 } {
            world.terrain[index] = Terrain::Blocked;
        }
    }
    world
}
