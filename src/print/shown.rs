//! What a diagram or a picture shows of one square.

use crate::rules::Direction;
use crate::{DistanceMap, Square, Terrain};

#[derive(Clone, Copy)]
pub(super) struct Shown {
    pub(super) terrain: Terrain,
    pub(super) steps: Option<u32>,
}

impl DistanceMap {
    /// A square's terrain, and its steps unless no move may end there. A source, target or seed
    /// where routes end is shown as `Open`.
    pub(super) fn shown(&self, at: Square) -> Shown {
        let terrain = self.board.terrain(at).unwrap_or_default();
        let (terrain, steps) = match (terrain, self.get(at)) {
            (Terrain::Stop, steps) if self.is_origin(at) => (Terrain::Open, steps),
            (terrain, steps) if terrain.is_landable() => (terrain, steps),
            // In a map from sources, a wall with steps is a source. The map's own board has made a
            // wall of each closed seed there, and in a map to targets has made every target
            // landable.
            (_, steps @ Some(_)) if self.direction == Direction::Forward => (Terrain::Open, steps),
            (terrain, _) => (terrain, None),
        };
        Shown { terrain, steps }
    }
}
