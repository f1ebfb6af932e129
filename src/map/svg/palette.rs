use colorous::{Color, VIRIDIS};

use crate::{DistanceMap, Terrain};

/// The colour of sources and paths.
pub(super) const MARK: &str = "#e8322e";

/// Gives each square one of 256 colours: the scale from near to far, and three for squares without steps.
pub(super) struct Palette {
    /// The steps at the far end of the scale.
    pub(super) most: u32,
}

impl Palette {
    pub(super) const FARTHEST: u8 = 252;
    pub(super) const UNREACHABLE: u8 = 253;
    pub(super) const PASS: u8 = 254;
    pub(super) const WALL: u8 = 255;

    pub(super) fn new(map: &DistanceMap) -> Palette {
        Palette {
            most: map.iter().filter(|&(at, _)| map.board.is_landable(at)).map(|(_, steps)| steps).max().unwrap_or(0),
        }
    }

    pub(super) fn index(&self, shown: (Terrain, Option<u32>)) -> u8 {
        match shown {
            (_, Some(steps)) => (u64::from(steps) * u64::from(Palette::FARTHEST) / u64::from(self.most.max(1))) as u8,
            (Terrain::Blocked, None) => Palette::WALL,
            (Terrain::Pass, None) => Palette::PASS,
            (Terrain::Open | Terrain::Stop | Terrain::Trap, None) => Palette::UNREACHABLE,
        }
    }

    pub(super) fn colour(index: u8) -> Color {
        match index {
            Palette::WALL => Color { r: 0x12, g: 0x12, b: 0x12 },
            Palette::PASS => Color { r: 0xB9, g: 0xC3, b: 0xCF },
            Palette::UNREACHABLE => Color { r: 0xF4, g: 0xF1, b: 0xEA },
            // The darkest tenth is left out, so that walls stand out from the farthest squares.
            _ => VIRIDIS.eval_continuous(1.0 - 0.9 * f64::from(index) / f64::from(Palette::FARTHEST)),
        }
    }

    /// Whether light text reads better than dark on a colour of the scale.
    pub(super) fn is_dark(index: u8) -> bool {
        index > Palette::FARTHEST / 2
    }
}
