//! The board itself: its squares, edges, marks, numbers and axes.

use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use core::fmt::{self, Write};

use super::palette::{LINK, MARK, THIN_WALL, TRAP};
use super::{Geometry, Palette, Svg, raster};
use crate::print::diagram::file_name;
use crate::print::numbers::cell_width;
use crate::rules::offset_between;
use crate::{DistanceMap, Edge, Square, Terrain};

/// With more origins than this, their discs could not be told apart, and none is drawn.
const MAX_DISCS: usize = 2000;

/// If the path data of the thin walls or of the links is longer than this, no edge is drawn.
const MAX_EDGE_BYTES: usize = 200_000;

/// An [`Svg`] with its sizes and colours worked out.
pub(super) struct Drawing<'a> {
    pub(super) map: &'a DistanceMap,
    pub(super) path: &'a [Square],
    chess_style: bool,
    pub(super) geometry: Geometry,
    pub(super) palette: Palette,
    /// The size of the numbers in the squares. `None` if they do not fit, and the squares are then
    /// drawn as one image.
    pub(super) font: Option<f64>,
    pub(super) edges: EdgeStrokes,
}

impl<'a> Drawing<'a> {
    pub(super) fn new(svg: &'a Svg<'_>) -> Drawing<'a> {
        let geometry = Geometry::new(svg.map, svg.chess_style);
        let palette = Palette::new(svg.map);
        Drawing {
            map: svg.map,
            path: &svg.path,
            chess_style: svg.chess_style,
            font: geometry.font(palette.most),
            edges: EdgeStrokes::new(svg.map, &geometry).unwrap_or_default(),
            geometry,
            palette,
        }
    }

    /// Draws the board, back to front.
    pub(super) fn draw(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.font.is_some() {
            self.squares(f)?;
        } else {
            raster::draw(f, self.map, &self.geometry, &self.palette)?;
        }
        let Geometry { width, height, .. } = self.geometry;
        writeln!(
            f,
            r##"<rect width="{width}" height="{height}" fill="none" stroke="#555"/>"##
        )?;
        let EdgeStrokes { walls, links } = &self.edges;
        if !walls.is_empty() || !links.is_empty() {
            let side = self.geometry.side();
            write!(
                f,
                r#"<path d="{walls}" stroke-width="{side}" {THIN_WALL}/>"#
            )?;
            writeln!(f, r#"<path d="{links}" {LINK}/>"#)?;
        }
        self.marks(f)?;
        if let Some(font) = self.font {
            self.numbers(f, font)?;
        }
        self.axes(f)
    }

    /// A coloured rectangle for each square, with a triangle in a corner for a `Stop` or a trap.
    fn squares(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.geometry.square_width, self.geometry.square_height);
        writeln!(f, r##"<g stroke="#fff" stroke-opacity="0.3">"##)?;
        for at in self.map.board.squares() {
            let shown = self.map.shown(at);
            let fill = Palette::colour(self.palette.index(shown));
            let (x, y) = self.geometry.middle(at);
            let (x, y) = (x - width / 2.0, y - height / 2.0);
            writeln!(
                f,
                r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#{fill:x}"/>"##
            )?;
            if shown.terrain == Terrain::Stop {
                let size = (width / 3.0).round();
                write!(f, r#"<path d="M{x} {y}h{size}l-{size} {size}z""#)?;
                writeln!(f, r##" fill="#222" stroke-opacity="1"/>"##)?;
            }
            if shown.terrain == Terrain::Trap {
                let half = (width / 9.0).round();
                let base = 2.0 * half;
                let (tip_x, tip_y) = (x + width - 2.0 - half, y + 2.0);
                writeln!(
                    f,
                    r#"<path d="M{tip_x} {tip_y}l{half} {base}h-{base}z" {TRAP}/>"#
                )?;
            }
        }
        f.write_str("</g>\n")
    }

    /// The path, and a disc on each origin.
    fn marks(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = (0.06 * self.geometry.side()).max(2.0);
        let radius = (0.38 * self.geometry.side()).max(6.0);
        writeln!(
            f,
            r#"<g stroke="{MARK}" stroke-width="{line:.1}" stroke-linejoin="round" fill="none">"#
        )?;
        if !self.path.is_empty() {
            f.write_str(r#"<polyline points=""#)?;
            for &at in self.path {
                let (x, y) = self.geometry.middle(at);
                write!(f, "{x},{y} ")?;
            }
            f.write_str("\"/>\n")?;
        }
        let mut disc = |at: Square, radius: f64, fill: &str| {
            let (x, y) = self.geometry.middle(at);
            writeln!(
                f,
                r#"<circle cx="{x}" cy="{y}" r="{radius:.1}" fill="{fill}"/>"#
            )
        };
        if self.font.is_some() {
            // White discs keep the line from crossing the numbers.
            for &at in self.path {
                disc(at, 0.85 * radius, "#fff")?;
            }
        }
        let mut origins = BTreeSet::new();
        self.map.each_origin(&mut |at| {
            if origins.len() <= MAX_DISCS {
                origins.insert(at);
            }
        });
        if origins.len() <= MAX_DISCS {
            for at in origins {
                disc(at, radius, MARK)?;
            }
        }
        f.write_str("</g>\n")
    }

    fn numbers(&self, f: &mut fmt::Formatter<'_>, font: f64) -> fmt::Result {
        writeln!(f, r#"<g font-size="{font}" text-anchor="middle">"#)?;
        for at in self.map.board.squares() {
            let shown = self.map.shown(at);
            let Some(steps) = shown.steps else {
                continue;
            };
            let is_on_dark = self.map.is_origin(at)
                || (Palette::is_dark(self.palette.index(shown)) && !self.path.contains(&at));
            let fill = if is_on_dark { "#fff" } else { "#111" };
            let (x, y) = self.geometry.middle(at);
            write!(f, r#"<text x="{x}" y="{y}" fill="{fill}""#)?;
            writeln!(f, r#" dominant-baseline="central">{steps}</text>"#)?;
        }
        f.write_str("</g>\n")
    }

    /// The names of the columns below the board, and of the rows to its left.
    fn axes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let geometry = &self.geometry;
        let name_width = 12.0 + 8.0 * cell_width(Some(self.map.width() as u32)) as f64;
        for column in ticks(self.map.width(), geometry.square_width, name_width) {
            let name = if self.chess_style {
                file_name(column)
            } else {
                column.to_string()
            };
            let (x, _) = geometry.middle(Square::new(column, 0));
            let y = geometry.height + 18.0;
            writeln!(
                f,
                r#"<text x="{x}" y="{y}" text-anchor="middle">{name}</text>"#
            )?;
        }
        for row in ticks(self.map.height(), geometry.square_height, 20.0) {
            let name = row + i32::from(self.chess_style);
            let (_, y) = geometry.middle(Square::new(0, row));
            write!(f, r#"<text x="-8" y="{y}" text-anchor="end""#)?;
            writeln!(f, r#" dominant-baseline="central">{name}</text>"#)?;
        }
        Ok(())
    }
}

/// The coordinates that are named on an axis of `count` squares. They are 1, 2, 5, 10, 20 … squares
/// apart: the first of these gaps that is at least `least_pixels` long.
fn ticks(count: i32, pixels_per_square: f64, least_pixels: f64) -> impl Iterator<Item = i32> {
    let gap = (0..=8)
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)))
        .find(|&gap| gap as f64 * pixels_per_square >= least_pixels);
    (0..count).step_by(gap.unwrap_or(usize::MAX))
}

/// The board's edges as SVG path data.
#[derive(Default)]
pub(super) struct EdgeStrokes {
    /// A thin wall is a very short stroke, as wide as a square, that ends on the boundary between
    /// its two squares. Each direction has its own, so a one-way wall is half as thick.
    pub(super) walls: String,
    pub(super) links: String,
}

impl EdgeStrokes {
    /// `None` if there are too many to draw.
    fn new(map: &DistanceMap, geometry: &Geometry) -> Option<EdgeStrokes> {
        // Appends the part of the line between two squares' middles that lies between two fractions
        // of its length.
        let stroke = |data: &mut String, ends: [Square; 2], fractions: [f64; 2]| {
            let [(x0, y0), (x1, y1)] = ends.map(|at| geometry.middle(at));
            let point = |fraction: f64| (x0 + fraction * (x1 - x0), y0 + fraction * (y1 - y0));
            let [(x0, y0), (x1, y1)] = fractions.map(point);
            write!(data, "M{x0:.1} {y0:.1}L{x1:.1} {y1:.1}").ok()?;
            (data.len() <= MAX_EDGE_BYTES).then_some(())
        };
        let mut strokes = EdgeStrokes::default();
        for (from, to, edge) in map.board.edges() {
            match (edge, offset_between(&map.board, from, to)) {
                (Edge::Blocked, offset @ ((-1 | 1, 0) | (0, -1 | 1))) => {
                    stroke(&mut strokes.walls, [from, from + offset], [0.44, 0.5])?;
                }
                (Edge::Link(_), _) => {
                    // Both directions start from the same end, so that their dashes coincide.
                    stroke(&mut strokes.links, [from.min(to), from.max(to)], [0.0, 1.0])?;
                }
                _ => {}
            }
        }
        Some(strokes)
    }
}
