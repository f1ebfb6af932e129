//! Links, which the flood takes one at a time between its batches.
//!
//! The links in the tiles of a batch are watched after each layer, and the batch ends early with a layer at which one arrives.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::engine::Job;
use crate::engine::bitboard::frame::Frame;
use crate::{Result, Square, limits};

/// A link from a square that the search goes on from, in the window's own coordinates.
#[derive(Clone, Copy)]
struct Door {
    tile: u32,
    /// Those of its start. The bit is 0 once it has been taken.
    word: u32,
    bit: u16,
    steps: u16,
    to: Square,
}

#[derive(Default)]
pub(super) struct Doors {
    /// By tile.
    all: Vec<Door>,
    /// For each tile, the index of its first. Empty if there are none at all.
    firsts: Vec<u32>,
    /// Those that have yet to be taken in the tiles of the batch.
    watched: Vec<u32>,
    /// The steps at which each link that has been taken arrives, and its index.
    arrivals: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Doors {
    pub(super) fn new(job: &Job<'_>, frame: &Frame) -> Result<Doors> {
        let mut doors = Doors::default();
        for link in job
            .links()?
            .into_iter()
            .filter(|link| job.rules.expands(link.here))
        {
            if let (Some(from), Some(to)) =
                (job.window.inner(link.here), job.window.inner(link.there))
            {
                let (tile, (word, bit)) = (frame.tile_of(from) as u32, frame.locate(from));
                limits::push(
                    &mut doors.all,
                    Door {
                        tile,
                        word: word as u32,
                        bit,
                        steps: link.steps,
                        to,
                    },
                )?;
            }
        }
        if !doors.all.is_empty() {
            doors.firsts = limits::filled(frame.tiles() + 1, 0)?;
            debug_assert!(
                doors.all.is_sorted_by_key(|door| door.tile),
                "a whole board lists its links by tile"
            );
            doors
                .all
                .iter()
                .for_each(|door| doors.firsts[door.tile as usize + 1] += 1);
            (0..frame.tiles()).for_each(|tile| doors.firsts[tile + 1] += doors.firsts[tile]);
            doors.watched = limits::with_capacity(doors.all.len())?;
            doors.arrivals = limits::with_capacity(doors.all.len())?.into();
        }
        Ok(doors)
    }

    #[inline(always)]
    pub(super) fn exist(&self) -> bool {
        !self.all.is_empty()
    }

    /// Watches those of some tiles too.
    pub(super) fn watch(&mut self, tiles: impl Iterator<Item = u32>) {
        for tile in tiles.map(|tile| tile as usize) {
            self.watched.extend(
                (self.firsts[tile]..self.firsts[tile + 1])
                    .filter(|&index| self.all[index as usize].bit != 0),
            );
        }
    }

    /// Takes the watched links whose start the layer at `steps` has reached. Returns whether one arrives with that layer.
    #[inline(never)]
    pub(super) fn take(&mut self, frontier: &[u16], steps: u32) -> bool {
        for &index in &self.watched {
            let door = &mut self.all[index as usize];
            if frontier[door.word as usize] & door.bit != 0 {
                door.bit = 0;
                self.arrivals
                    .push(Reverse((steps + u32::from(door.steps), index)));
            }
        }
        self.next_arrival() == Some(steps)
    }

    pub(super) fn stop_watching(&mut self) {
        self.watched.clear();
    }

    #[inline(always)]
    pub(super) fn next_arrival(&self) -> Option<u32> {
        self.arrivals.peek().map(|first| first.0.0)
    }

    /// Where a link arrives with the layer at `steps`, if one still does.
    pub(super) fn arrive(&mut self, steps: u32) -> Option<Square> {
        self.next_arrival().filter(|&next| next == steps)?;
        self.arrivals
            .pop()
            .map(|first| self.all[first.0.1 as usize].to)
    }
}
