//! Links, which the flood follows one at a time.
//!
//! After each layer it checks the links that start in the tiles of the batch. A link whose start
//! is in the frontier is *taken*, and goes into a queue by the distance at which it *arrives*. The
//! batch ends early with the layer of an arrival, since the link's end may lie in any tile.
//!
//! The dense search would otherwise take every board with a link. See the row "ten floors" in
//! `benches/ratios`.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::engine::Job;
use crate::engine::bitboard::frame::Frame;
use crate::{Result, Square, limits};

/// A link from a square that the search expands, in the window's own coordinates.
#[derive(Clone, Copy)]
struct Link {
    /// The tile of its start.
    tile: u32,
    /// The word of its start in a bitboard.
    word: u32,
    /// The bit of its start, or 0 once the link has been taken.
    bit: u16,
    steps: u16,
    to: Square,
}

/// When a taken link arrives. Ordered by `steps` first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    steps: u32,
    /// An index into [`Links::all`].
    link: u32,
}

#[derive(Default)]
pub(super) struct Links {
    /// Sorted by tile.
    all: Vec<Link>,
    /// For each tile, the index of its first link. Empty if there are no links.
    firsts: Vec<u32>,
    /// The indices of the links that start in the batch's tiles and have yet to be taken.
    watched: Vec<u32>,
    /// The links that have been taken and have yet to arrive, earliest first.
    arrivals: BinaryHeap<Reverse<Arrival>>,
}

impl Links {
    pub(super) fn new(job: &Job<'_>, frame: &Frame) -> Result<Links> {
        let mut links = Links::default();
        for link in job.links()? {
            if job.rules.expands(link.here)
                && let Some(from) = job.window.inner(link.here)
                && let Some(to) = job.window.inner(link.there)
            {
                let (word, bit) = frame.locate(from);
                let link = Link {
                    tile: frame.tile_of(from) as u32,
                    word: word as u32,
                    bit,
                    steps: link.steps,
                    to,
                };
                limits::push(&mut links.all, link)?;
            }
        }
        if links.exist() {
            links.firsts = first_of_each_tile(&links.all, frame.tiles())?;
            links.watched = limits::with_capacity(links.all.len())?;
            links.arrivals = limits::with_capacity(links.all.len())?.into();
        }
        Ok(links)
    }

    #[inline(always)]
    pub(super) fn exist(&self) -> bool {
        !self.all.is_empty()
    }

    /// Adds the untaken links that start in these tiles to the watched ones.
    pub(super) fn watch(&mut self, tiles: impl Iterator<Item = u32>) {
        for tile in tiles.map(|tile| tile as usize) {
            self.watched.extend(
                (self.firsts[tile]..self.firsts[tile + 1])
                    .filter(|&index| self.all[index as usize].bit != 0),
            );
        }
    }

    /// Takes each watched link whose start is in `frontier`, the layer at `steps`. Returns whether
    /// any link arrives with that layer.
    #[inline(never)]
    pub(super) fn take(&mut self, frontier: &[u16], steps: u32) -> bool {
        for &index in &self.watched {
            let link = &mut self.all[index as usize];
            if frontier[link.word as usize] & link.bit != 0 {
                link.bit = 0;
                self.arrivals.push(Reverse(Arrival {
                    steps: steps + u32::from(link.steps),
                    link: index,
                }));
            }
        }
        self.next_arrival() == Some(steps)
    }

    pub(super) fn stop_watching(&mut self) {
        self.watched.clear();
    }

    #[inline(always)]
    pub(super) fn next_arrival(&self) -> Option<u32> {
        self.arrivals.peek().map(|Reverse(first)| first.steps)
    }

    /// Removes one link that arrives with the layer at `steps`, and returns its end.
    pub(super) fn arrive(&mut self, steps: u32) -> Option<Square> {
        self.next_arrival().filter(|&next| next == steps)?;
        self.arrivals
            .pop()
            .map(|Reverse(first)| self.all[first.link as usize].to)
    }
}

/// The index of each tile's first link, and then the number of links.
fn first_of_each_tile(links: &[Link], tiles: usize) -> Result<Vec<u32>> {
    debug_assert!(
        links.is_sorted_by_key(|link| link.tile),
        "a whole board lists its links by tile"
    );
    let mut firsts = limits::filled(tiles + 1, 0)?;
    for link in links {
        firsts[link.tile as usize + 1] += 1;
    }
    for tile in 0..tiles {
        firsts[tile + 1] += firsts[tile];
    }
    Ok(firsts)
}
