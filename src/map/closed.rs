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

use super::{DistanceMap, Distances, Steps};
use crate::cell::Cell;
use crate::{Result, Square};

#[derive(Clone, Copy)]
pub(crate) struct ClosedSeed {
    pub(crate) at: Square,
    /// If not, it is a trap.
    pub(crate) is_wall: bool,
    /// Whether its head start is within the map's limit.
    pub(crate) is_in_range: bool,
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
    pub(super) fn show_closed_seeds(&mut self) -> Result<()> {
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
