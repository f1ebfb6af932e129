//! The colour scale and the key to the marks, to the right of the board.

use alloc::vec::Vec;
use core::fmt;

use super::palette::{LINK, MARK, THIN_WALL, TRAP};
use super::{Geometry, Palette, Svg};
use crate::Terrain;
use crate::rules::Direction;

pub(super) const WIDTH: f64 = 140.0;
pub(super) const HEIGHT: f64 = 400.0;

const SCALE_TOP: u32 = 24;
const SCALE_HEIGHT: u32 = 168;

pub(super) fn draw(
    f: &mut fmt::Formatter<'_>,
    svg: &Svg<'_>,
    geometry: &Geometry,
    palette: &Palette,
) -> fmt::Result {
    writeln!(
        f,
        r#"<g transform="translate({} 0)"><text y="12">steps</text>"#,
        geometry.width + 22.0
    )?;
    scale(f, palette)?;

    let map = svg.map;
    let (mut wall, mut pass, mut stop, mut trap, mut unreachable) =
        (false, false, false, false, false);
    for (terrain, steps) in map.board.squares().map(|at| map.shown(at)) {
        wall |= terrain == Terrain::Blocked;
        pass |= terrain == Terrain::Pass;
        stop |= terrain == Terrain::Stop;
        trap |= terrain == Terrain::Trap;
        unreachable |= terrain.is_landable() && steps.is_none();
    }
    let mut rows = (SCALE_TOP + SCALE_HEIGHT + 16..).step_by(20);
    let mut key = |shown: bool, label: &str, mark: fmt::Arguments<'_>| {
        if shown && let Some(y) = rows.next() {
            writeln!(
                f,
                r#"<g transform="translate(0 {y})">{mark}<text x="22" y="11">{label}</text></g>"#
            )?;
        }
        Ok(())
    };
    let origin = if map.direction == Direction::Forward {
        "source"
    } else {
        "target"
    };
    key(
        true,
        origin,
        format_args!(r#"<circle cx="7" cy="7" r="6" fill="{MARK}"/>"#),
    )?;
    key(
        !svg.path.is_empty(),
        "path",
        format_args!(r#"<path d="M0 7h14" stroke="{MARK}" stroke-width="3"/>"#),
    )?;
    key(
        stop && geometry.font(palette).is_some(),
        "stop",
        format_args!(r#"<path d="M1 1h12l-12 12z"/>"#),
    )?;
    key(
        trap && geometry.font(palette).is_some(),
        "trap",
        format_args!(r#"<path d="M1 13l6 -12l6 12z" {TRAP}/>"#),
    )?;
    let [walls, links] = svg.edges(geometry);
    key(
        !walls.is_empty(),
        "thin wall",
        format_args!(r#"<path d="M0 7h14" stroke-width="3" {THIN_WALL}/>"#),
    )?;
    key(
        !links.is_empty(),
        "link",
        format_args!(r#"<path d="M0 7h14" {LINK}/>"#),
    )?;
    for (shown, label, index) in [
        (wall, "wall", Palette::WALL),
        (pass, "pass", Palette::PASS),
        (unreachable, "unreachable", Palette::UNREACHABLE),
    ] {
        key(
            shown,
            label,
            format_args!(
                r##"<rect width="14" height="14" stroke="#555" fill="#{:x}"/>"##,
                Palette::colour(index)
            ),
        )?;
    }
    f.write_str("</g>\n")
}

/// A band for each layer while they are few, and otherwise an even spread of steps.
fn scale(f: &mut fmt::Formatter<'_>, palette: &Palette) -> fmt::Result {
    let bands: Vec<u32> = palette.layers.clone().unwrap_or_else(|| {
        let range = u64::from(palette.most - palette.least);
        let last = range.min(u64::from(SCALE_HEIGHT / 2 - 1));
        (0..=last)
            .map(|band| palette.least + (band * range / last) as u32)
            .collect()
    });
    let (last, height) = (
        bands.len().saturating_sub(1) as u32,
        f64::from(SCALE_HEIGHT) / bands.len() as f64,
    );
    for (band, steps) in (0..).zip(bands) {
        let (y, fill) = (
            f64::from(SCALE_TOP) + f64::from(band) * height,
            Palette::colour(palette.index((Terrain::Open, Some(steps)))),
        );
        writeln!(
            f,
            r##"<rect y="{y:.2}" width="14" height="{height:.2}" fill="#{fill:x}" shape-rendering="crispEdges"/>"##
        )?;
        if height >= 14.0 || [0, last / 2, last].contains(&band) {
            writeln!(
                f,
                r#"<text x="22" y="{:.1}" dominant-baseline="central">{steps}</text>"#,
                y + height / 2.0
            )?;
        }
    }
    Ok(())
}
