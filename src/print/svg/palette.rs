//! The colours of squares and marks.

use alloc::vec::Vec;

use colorous::{Color, VIRIDIS};

use crate::print::shown::Shown;
use crate::rules::Direction;
use crate::{DistanceMap, Terrain};

/// The colour of sources and paths.
pub(super) const MARK: &str = "#e8322e";

/// The style of a trap's mark, which has to show on every colour.
pub(super) const TRAP: &str = r##"fill="#fff" stroke="#222" stroke-opacity="1""##;

pub(super) const THIN_WALL: &str = r##"stroke="#121212""##;
pub(super) const LINK: &str = r##"stroke="#f5c" stroke-width="3" stroke-dasharray="5 3""##;

/// Gives each square one of 256 colours: the scale from near to far, and three for squares without
/// steps.
pub(super) struct Palette {
    /// The steps at the two ends of the scale. With head starts, `least` may be far from 0.
    pub(super) least: u32,
    pub(super) most: u32,
    /// The distinct steps that are shown, in order, if there are at most `MAX_LAYERS`. With costs
    /// they need not be consecutive.
    pub(super) layers: Option<Vec<u32>>,
}

/// The most stripes of the legend's scale that can each have a number beside them.
const MAX_LAYERS: usize = 12;

impl Palette {
    pub(super) const FARTHEST: u8 = 252;
    pub(super) const UNREACHABLE: u8 = 253;
    pub(super) const PASS: u8 = 254;
    pub(super) const WALL: u8 = 255;

    pub(super) fn new(map: &DistanceMap) -> Palette {
        let (mut least, mut most) = (u32::MAX, 0);
        let mut layers = Vec::new();
        let is_shown =
            |&(at, _): &_| map.direction == Direction::Forward || map.board.is_landable(at);
        for (_, steps) in map.iter().filter(is_shown) {
            least = least.min(steps);
            most = most.max(steps);
            if layers.len() <= MAX_LAYERS
                && let Err(place) = layers.binary_search(&steps)
            {
                layers.insert(place, steps);
            }
        }
        Palette {
            least: least.min(most),
            most,
            layers: Some(layers).filter(|layers| layers.len() <= MAX_LAYERS),
        }
    }

    /// The index of a square's colour.
    pub(super) fn index(&self, shown: Shown) -> u8 {
        match (shown.terrain, shown.steps) {
            (_, Some(steps)) => self.index_of_steps(steps),
            (Terrain::Blocked, None) => Palette::WALL,
            (Terrain::Pass, None) => Palette::PASS,
            (Terrain::Open | Terrain::Stop | Terrain::Trap, None) => Palette::UNREACHABLE,
        }
    }

    /// The index on the scale: 0 for `least` steps, and `FARTHEST` for `most`.
    pub(super) fn index_of_steps(&self, steps: u32) -> u8 {
        let range = u64::from(self.most - self.least).max(1);
        (u64::from(steps - self.least) * u64::from(Palette::FARTHEST) / range) as u8
    }

    pub(super) fn colour(index: u8) -> Color {
        match index {
            Palette::WALL => Color {
                r: 0x12,
                g: 0x12,
                b: 0x12,
            },
            Palette::PASS => Color {
                r: 0xB9,
                g: 0xC3,
                b: 0xCF,
            },
            Palette::UNREACHABLE => Color {
                r: 0xF4,
                g: 0xF1,
                b: 0xEA,
            },
            // The darkest tenth is left out, so that walls stand out from the farthest squares.
            _ => {
                VIRIDIS.eval_continuous(1.0 - 0.9 * f64::from(index) / f64::from(Palette::FARTHEST))
            }
        }
    }

    /// Whether light text reads better than dark on a colour of the scale.
    pub(super) fn is_dark(index: u8) -> bool {
        index > Palette::FARTHEST / 2
    }
}
