//! The *closed* seeds of a map: those on a wall or a trap that no route from another seed may pass.
//!
//! The search leaves a closed seed its head start, from which the steps of the squares behind it
//! follow. But a route from another seed may start or end there in fewer steps, and then the map
//! shows those. It keeps a copy of the distances as they were searched, and reads routes from that.
//!
//! ```text
//!   sources        0        100
//!   board          .   .    ^    .    .
//!   as searched    0   1   100  101  102
//!   shown          0   1    2   101  102
//! ```

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{DistanceMap, Distances, Steps};
use crate::cell::Cell;
use crate::features::{BLOCKED, PASSES, RIDES};
use crate::rules::{Direction, Rules};
use crate::{Result, Seed, Square, limits};

#[derive(Clone, Copy)]
pub(crate) struct ClosedSeed {
    pub(crate) at: Square,
    /// If not, it is a trap.
    pub(crate) is_wall: bool,
    /// Whether its head start is within the map's limit.
    pub(crate) is_in_range: bool,
}

/// What a map knows of its seeds.
#[derive(Clone)]
pub(crate) struct SeedNotes {
    /// Empty unless [`including_walls`](DistanceMap::including_walls) has to search again.
    pub(super) all: Vec<Seed>,
    closed: Vec<ClosedSeed>,
    /// The distances that the search found, if the map shows fewer steps on a closed seed.
    as_searched: Option<Steps>,
}

impl SeedNotes {
    /// `None` if the map of this search needs none.
    #[inline]
    pub(crate) fn new(
        rules: Rules<'_>,
        seeds: &[Seed],
        closed: &[ClosedSeed],
    ) -> Result<Option<Box<SeedNotes>>> {
        let keeps_seeds = finds_walls_by_a_search(rules);
        if !keeps_seeds && closed.is_empty() {
            return Ok(None);
        }
        Ok(Some(Box::new(SeedNotes {
            all: limits::copied(if keeps_seeds { seeds } else { &[] })?,
            closed: limits::copied(closed)?,
            as_searched: None,
        })))
    }
}

/// Whether a map's walls are found sooner by searching again than by trying each move from each.
/// That would follow a ride again from every wall that it passes.
#[inline]
fn finds_walls_by_a_search(rules: Rules<'_>) -> bool {
    rules.direction == Direction::Backward
        && rules.features.has_any(RIDES)
        && rules.features.has_any(BLOCKED | PASSES)
}

impl DistanceMap {
    pub(super) fn closed_seeds(&self) -> &[ClosedSeed] {
        self.seeds.as_ref().map_or(&[], |seeds| &seeds.closed)
    }

    /// The distances from which routes are read.
    #[inline]
    pub(super) fn as_searched(&self) -> &Steps {
        let copy = self
            .seeds
            .as_ref()
            .and_then(|seeds| seeds.as_searched.as_ref());
        copy.unwrap_or(&self.steps)
    }

    /// Makes the distances as they were searched the map's own again.
    pub(super) fn unshow_closed_seeds(&mut self) {
        if let Some(steps) = self
            .seeds
            .as_mut()
            .and_then(|seeds| seeds.as_searched.take())
        {
            self.steps = steps;
        }
    }

    /// Gives each closed seed the least steps of any route that starts or ends there, unless it is
    /// a wall and the map hides those.
    pub(crate) fn show_closed_seeds(&mut self) -> Result<()> {
        let Some(seeds) = &self.seeds else {
            return Ok(());
        };
        debug_assert!(seeds.as_searched.is_none());
        for seed in seeds.closed.iter().filter(|seed| !seed.is_in_range) {
            self.steps.set(seed.at, u32::UNSEEN);
        }
        let mut shown = None;
        for seed in seeds
            .closed
            .iter()
            .filter(|seed| !(seed.is_wall && self.hides_walls))
        {
            if let Some(steps) = self.steps_by_one_move(seed.at)
                && self.steps.get(seed.at).is_none_or(|own| steps < own)
            {
                match &mut shown {
                    Some(shown) => shown,
                    None => shown.insert(self.steps.copied()?),
                }
                .set(seed.at, steps);
            }
        }
        if let (Some(shown), Some(seeds)) = (shown, &mut self.seeds) {
            seeds.as_searched = Some(core::mem::replace(&mut self.steps, shown));
        }
        Ok(())
    }
}
