//! The colour scale and the key to the marks, to the right of the board.

use alloc::format;
use alloc::vec::Vec;
use core::fmt;

use super::palette::{LINK, MARK, THIN_WALL, TRAP};
use super::{Drawing, Palette};
use crate::rules::Direction;
use crate::{DistanceMap, Terrain};

/// The pixels that the legend needs.
pub(super) const WIDTH: f64 = 140.0;
pub(super) const HEIGHT: f64 = 400.0;

const SCALE_TOP: u32 = 24;
const SCALE_HEIGHT: u32 = 168;

pub(super) fn draw(f: &mut fmt::Formatter<'_>, drawing: &Drawing<'_>) -> fmt::Result {
    let left = drawing.geometry.width + 22.0;
    writeln!(
        f,
        r#"<g transform="translate({left} 0)"><text y="12">steps</text>"#
    )?;
    scale(f, &drawing.palette)?;
    key(f, drawing)?;
    f.write_str("</g>\n")
}

/// Which kinds of square a map shows.
#[derive(Default)]
struct Kinds {
    wall: bool,
    pass: bool,
    stop: bool,
    trap: bool,
    unreachable: bool,
}

impl Kinds {
    fn of(map: &DistanceMap) -> Kinds {
        let mut kinds = Kinds::default();
        for shown in map.board.squares().map(|at| map.shown(at)) {
            kinds.wall |= shown.terrain == Terrain::Blocked;
            kinds.pass |= shown.terrain == Terrain::Pass;
            kinds.stop |= shown.terrain == Terrain::Stop;
            kinds.trap |= shown.terrain == Terrain::Trap;
            kinds.unreachable |= shown.terrain.is_landable() && shown.steps.is_none();
        }
        kinds
    }
}

/// A row for each kind of mark that the picture has.
fn key(f: &mut fmt::Formatter<'_>, drawing: &Drawing<'_>) -> fmt::Result {
    let mut y = SCALE_TOP + SCALE_HEIGHT + 16;
    let mut row = |name: &str, mark: &str| {
        write!(f, r#"<g transform="translate(0 {y})">{mark}"#)?;
        y += 20;
        writeln!(f, r#"<text x="22" y="11">{name}</text></g>"#)
    };
    let swatch = |index: u8| {
        let fill = Palette::colour(index);
        format!(r##"<rect width="14" height="14" stroke="#555" fill="#{fill:x}"/>"##)
    };
    let line = |style: &str| format!(r#"<path d="M0 7h14" {style}/>"#);
    let kinds = Kinds::of(drawing.map);
    let origin = match drawing.map.direction {
        Direction::Forward => "source",
        Direction::Backward => "target",
    };

    row(
        origin,
        &format!(r#"<circle cx="7" cy="7" r="6" fill="{MARK}"/>"#),
    )?;
    if !drawing.path.is_empty() {
        row(
            "path",
            &line(&format!(r#"stroke="{MARK}" stroke-width="3""#)),
        )?;
    }
    if kinds.stop && drawing.font.is_some() {
        row("stop", r#"<path d="M1 1h12l-12 12z"/>"#)?;
    }
    if kinds.trap && drawing.font.is_some() {
        row("trap", &format!(r#"<path d="M1 13l6 -12l6 12z" {TRAP}/>"#))?;
    }
    if !drawing.edges.walls.is_empty() {
        row(
            "thin wall",
            &line(&format!(r#"stroke-width="3" {THIN_WALL}"#)),
        )?;
    }
    if !drawing.edges.links.is_empty() {
        row("link", &line(LINK))?;
    }
    if kinds.wall {
        row("wall", &swatch(Palette::WALL))?;
    }
    if kinds.pass {
        row("pass", &swatch(Palette::PASS))?;
    }
    if kinds.unreachable {
        row("unreachable", &swatch(Palette::UNREACHABLE))?;
    }
    Ok(())
}

/// The colour scale: a stripe for each distance if they are few, and otherwise for evenly spaced
/// distances.
fn scale(f: &mut fmt::Formatter<'_>, palette: &Palette) -> fmt::Result {
    let stripes: Vec<u32> = palette.layers.clone().unwrap_or_else(|| {
        let range = u64::from(palette.most - palette.least);
        let last = range.min(u64::from(SCALE_HEIGHT / 2 - 1));
        (0..=last)
            .map(|stripe| palette.least + (stripe * range / last) as u32)
            .collect()
    });
    let last = stripes.len().saturating_sub(1) as u32;
    let height = f64::from(SCALE_HEIGHT) / stripes.len() as f64;
    for (stripe, steps) in (0..).zip(stripes) {
        let y = f64::from(SCALE_TOP) + f64::from(stripe) * height;
        let fill = Palette::colour(palette.index_of_steps(steps));
        write!(f, r#"<rect y="{y:.2}" width="14" height="{height:.2}""#)?;
        writeln!(f, r##" fill="#{fill:x}" shape-rendering="crispEdges"/>"##)?;
        // Where stripes are thinner than a line of text, only three get a number.
        if height >= 14.0 || [0, last / 2, last].contains(&stripe) {
            let y = y + height / 2.0;
            writeln!(
                f,
                r#"<text x="22" y="{y:.1}" dominant-baseline="central">{steps}</text>"#
            )?;
        }
    }
    Ok(())
}
