//! A map as a heat map in SVG.

mod legend;
mod palette;
mod raster;

use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Write};

use self::palette::{LINK, Palette, THIN_WALL};
use super::diagram::file_name;
use super::numbers::cell_width;
use crate::{DistanceMap, Edge, Result, Square, Terrain, limits};

impl DistanceMap {
    /// The map as a heat map, to print or to write to a file. Needs the feature `svg`.
    ///
    /// It has the viridis colour scale, a legend, walls, and a disc on each source, target or seed where routes end.
    /// Where they fit, squares have their numbers and the marks of `Stop` and `Trap`. A board too large for numbers is
    /// drawn as an embedded image of at most 1024 × 1024 samples, so the file stays small. Links and thin walls between
    /// neighbours are drawn too, unless there are many thousands. A one-way wall is half as thick.
    ///
    /// Row `y = 0` is at the top, unless it is drawn in [`chess_style`](Svg::chess_style).
    ///
    /// ```
    /// use leapers::{Board, Knight};
    ///
    /// let map = Board::new(8, 8)?.distances_from(Knight, (0, 0))?;
    /// let route = map.path((7, 7)).unwrap();
    /// let picture = map.svg()?.title("Knight & corner").path(route)?.chess_style().to_string();
    /// assert!(picture.starts_with("<svg") && picture.contains("Knight &amp; corner"));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Limit`](crate::Error::Limit) beyond 2²⁸ squares.
    #[cfg_attr(docsrs, doc(cfg(feature = "svg")))]
    pub fn svg(&self) -> Result<Svg<'_>> {
        limits::AREA.check(self.board.area())?;
        Ok(Svg {
            map: self,
            title: None,
            path: Vec::new(),
            chess_style: false,
        })
    }
}

/// A map that prints as an SVG document: see [`DistanceMap::svg`]. Needs the feature `svg`.
#[derive(Clone)]
#[must_use]
#[cfg_attr(docsrs, doc(cfg(feature = "svg")))]
pub struct Svg<'a> {
    map: &'a DistanceMap,
    title: Option<String>,
    path: Vec<Square>,
    chess_style: bool,
}

impl Svg<'_> {
    /// Puts a line of text above the board. It stays text, whatever it holds.
    pub fn title(self, title: impl Into<String>) -> Self {
        Svg {
            title: Some(title.into()),
            ..self
        }
    }

    /// Draws a line through these squares.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`](crate::Error::OffBoard), and [`Error::Limit`](crate::Error::Limit) beyond 2²⁸ squares.
    pub fn path(self, path: impl IntoIterator<Item = impl Into<Square>>) -> Result<Self> {
        Ok(Svg {
            path: self.map.board.locate_all(path)?,
            ..self
        })
    }

    /// Draws the board as chess players do: rank 1 at the bottom, with file letters and rank numbers.
    pub fn chess_style(self) -> Self {
        Svg {
            chess_style: true,
            ..self
        }
    }
}

/// Where things lie in the picture, in pixels from the board's top left corner.
struct Geometry {
    /// The size of one square.
    cell: (f64, f64),
    width: f64,
    height: f64,
    /// If the first row is at the bottom: the number of rows.
    flipped: Option<i32>,
}

impl Geometry {
    fn new(svg: &Svg<'_>) -> Geometry {
        let (columns, rows) = (f64::from(svg.map.width()), f64::from(svg.map.height()));
        let side = (800.0 / columns.max(rows)).min(56.0);
        let side = if side >= 1.0 { side.floor() } else { side };
        // A long strip is stretched across, so that it can be seen.
        let cell = (side.max(24.0 / columns), side.max(24.0 / rows));
        Geometry {
            cell,
            width: cell.0 * columns,
            height: cell.1 * rows,
            flipped: svg.chess_style.then_some(svg.map.height()),
        }
    }

    fn middle(&self, at: Square) -> (f64, f64) {
        let row = self.flipped.map_or(at.y, |rows| rows - 1 - at.y);
        let round = |pixels: f64| (pixels * 10.0).round() / 10.0;
        (
            round((f64::from(at.x) + 0.5) * self.cell.0),
            round((f64::from(row) + 0.5) * self.cell.1),
        )
    }

    /// The size of the numbers in the squares, if they fit.
    fn font(&self, palette: &Palette) -> Option<f64> {
        let size = self.side() * (1.4 / cell_width(Some(palette.most)) as f64).min(0.42);
        (size >= 8.0).then_some(size.floor())
    }

    fn side(&self) -> f64 {
        self.cell.0.min(self.cell.1)
    }
}

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (geometry, palette) = (Geometry::new(self), Palette::new(self.map));
        let (left, top) = (52.0, if self.title.is_some() { 48.0 } else { 16.0 });
        let title_width = self
            .title
            .as_ref()
            .map_or(0.0, |title| 10.0 * title.chars().count().min(160) as f64);
        let width = (left + (geometry.width + legend::WIDTH).max(title_width)).ceil();
        let height = (top + (geometry.height + 32.0).max(legend::HEIGHT)).ceil();
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}""#
        )?;
        writeln!(
            f,
            r##" font-family="sans-serif" font-size="12" fill="#222" role="img">"##
        )?;
        writeln!(
            f,
            "<title>{}</title>",
            Escaped(self.title.as_deref().unwrap_or("Distance map"))
        )?;
        writeln!(f, r##"<rect width="100%" height="100%" fill="#fff"/>"##)?;
        if let Some(title) = &self.title {
            writeln!(
                f,
                r#"<text x="{left}" y="30" font-size="18">{}</text>"#,
                Escaped(title)
            )?;
        }
        writeln!(f, r#"<g transform="translate({left} {top})">"#)?;

        let numbered = geometry.font(&palette).is_some();
        if numbered {
            self.squares(f, &geometry, &palette)?;
        } else {
            raster::draw(f, self.map, &geometry, &palette)?;
        }
        writeln!(
            f,
            r##"<rect width="{}" height="{}" fill="none" stroke="#555"/>"##,
            geometry.width, geometry.height
        )?;
        let ([walls, links], side) = (self.edges(&geometry), geometry.side());
        if walls.len() + links.len() > 0 {
            writeln!(
                f,
                r#"<path d="{walls}" stroke-width="{side}" {THIN_WALL}/><path d="{links}" {LINK}/>"#
            )?;
        }
        self.marks(f, &geometry, numbered)?;
        if let Some(font) = geometry.font(&palette) {
            self.numbers(f, &geometry, &palette, font)?;
        }
        self.axes(f, &geometry)?;
        legend::draw(f, self, &geometry, &palette)?;
        f.write_str("</g>\n</svg>\n")
    }
}

impl Svg<'_> {
    fn squares(
        &self,
        f: &mut fmt::Formatter<'_>,
        geometry: &Geometry,
        palette: &Palette,
    ) -> fmt::Result {
        let (width, height) = geometry.cell;
        writeln!(f, r##"<g stroke="#fff" stroke-opacity="0.3">"##)?;
        for at in self.map.board.squares() {
            let ((x, y), shown) = (geometry.middle(at), self.map.shown(at));
            let (x, y, fill) = (
                x - width / 2.0,
                y - height / 2.0,
                Palette::colour(palette.index(shown)),
            );
            writeln!(
                f,
                r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#{fill:x}"/>"##
            )?;
            if shown.0 == Terrain::Stop {
                writeln!(
                    f,
                    r##"<path d="M{x} {y}h{0}l-{0} {0}z" fill="#222" stroke-opacity="1"/>"##,
                    (width / 3.0).round()
                )?;
            }
            if shown.0 == Terrain::Trap {
                let (half, x, y) = ((width / 9.0).round(), x + width - 2.0, y + 2.0);
                writeln!(
                    f,
                    r#"<path d="M{} {y}l{half} {1}h-{1}z" {2}/>"#,
                    x - half,
                    2.0 * half,
                    palette::TRAP
                )?;
            }
        }
        f.write_str("</g>\n")
    }

    /// The strokes of the thin walls, which are short and as wide as a square, and those of the links.
    fn edges(&self, geometry: &Geometry) -> [String; 2] {
        let mut paths = [String::new(), String::new()];
        for (from, to, edge) in self.map.board.edges() {
            let (path, ends, part) = match (
                edge,
                crate::rules::offset_between(&self.map.board, from, to),
            ) {
                (Edge::Blocked, by @ ((-1 | 1, 0) | (0, -1 | 1))) => {
                    (&mut paths[0], [from, from + by], [0.44, 0.5])
                }
                (Edge::Link(_), _) => (&mut paths[1], [from.min(to), from.max(to)], [0.0, 1.0]),
                _ => continue,
            };
            let [a, b] = ends.map(|at| geometry.middle(at));
            let [a, b] = part.map(|part| (a.0 + part * (b.0 - a.0), a.1 + part * (b.1 - a.1)));
            if write!(path, "M{:.1} {:.1}L{:.1} {:.1}", a.0, a.1, b.0, b.1).is_err()
                || path.len() > 200_000
            {
                return Default::default();
            }
        }
        paths
    }

    /// The path, and a disc on each origin unless there are too many to tell apart.
    fn marks(
        &self,
        f: &mut fmt::Formatter<'_>,
        geometry: &Geometry,
        numbered: bool,
    ) -> fmt::Result {
        const MOST_DISCS: usize = 2000;
        let (line, radius) = (
            (0.06 * geometry.side()).max(2.0),
            (0.38 * geometry.side()).max(6.0),
        );
        writeln!(
            f,
            r#"<g stroke="{}" stroke-width="{line:.1}" stroke-linejoin="round" fill="none">"#,
            palette::MARK
        )?;
        if !self.path.is_empty() {
            f.write_str(r#"<polyline points=""#)?;
            self.path
                .iter()
                .map(|&at| geometry.middle(at))
                .try_for_each(|(x, y)| write!(f, "{x},{y} "))?;
            f.write_str("\"/>\n")?;
        }
        let mut disc = |at: Square, radius: f64, fill: &str| {
            let (x, y) = geometry.middle(at);
            writeln!(
                f,
                r#"<circle cx="{x}" cy="{y}" r="{radius:.1}" fill="{fill}"/>"#
            )
        };
        if numbered {
            self.path
                .iter()
                .try_for_each(|&at| disc(at, 0.85 * radius, "#fff"))?;
        }
        let mut origins = BTreeSet::new();
        self.map
            .each_origin(&mut |at| _ = origins.len() <= MOST_DISCS && origins.insert(at));
        if origins.len() <= MOST_DISCS {
            origins
                .iter()
                .try_for_each(|&at| disc(at, radius, palette::MARK))?;
        }
        f.write_str("</g>\n")
    }

    fn numbers(
        &self,
        f: &mut fmt::Formatter<'_>,
        geometry: &Geometry,
        palette: &Palette,
        font: f64,
    ) -> fmt::Result {
        writeln!(f, r#"<g font-size="{font}" text-anchor="middle">"#)?;
        for at in self.map.board.squares() {
            if let shown @ (_, Some(steps)) = self.map.shown(at) {
                let on_dark = self.map.is_origin(at)
                    || (Palette::is_dark(palette.index(shown)) && !self.path.contains(&at));
                let ((x, y), fill) = (geometry.middle(at), if on_dark { "#fff" } else { "#111" });
                writeln!(
                    f,
                    r#"<text x="{x}" y="{y}" fill="{fill}" dominant-baseline="central">{steps}</text>"#
                )?;
            }
        }
        f.write_str("</g>\n")
    }

    fn axes(&self, f: &mut fmt::Formatter<'_>, geometry: &Geometry) -> fmt::Result {
        // Every 1, 2, 5, 10, 20 … squares: the first that leaves room for the labels.
        let ticks = |count: i32, cell: f64, room: f64| {
            let mut gaps =
                (0..10).flat_map(|power| [1, 2, 5].map(|first| first * 10usize.pow(power.min(8))));
            (0..count).step_by(
                gaps.find(|&gap| gap as f64 * cell >= room)
                    .unwrap_or(usize::MAX),
            )
        };
        for x in ticks(
            self.map.width(),
            geometry.cell.0,
            12.0 + 8.0 * cell_width(Some(self.map.width() as u32)) as f64,
        ) {
            let label = if self.chess_style {
                file_name(x)
            } else {
                x.to_string()
            };
            let (x, y) = (geometry.middle(Square::new(x, 0)).0, geometry.height + 18.0);
            writeln!(
                f,
                r#"<text x="{x}" y="{y}" text-anchor="middle">{label}</text>"#
            )?;
        }
        for y in ticks(self.map.height(), geometry.cell.1, 20.0) {
            let (label, y) = (
                y + i32::from(self.chess_style),
                geometry.middle(Square::new(0, y)).1,
            );
            writeln!(
                f,
                r#"<text x="-8" y="{y}" text-anchor="end" dominant-baseline="central">{label}</text>"#
            )?;
        }
        Ok(())
    }
}

impl fmt::Debug for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Svg")
            .field("map", &self.map)
            .finish_non_exhaustive()
    }
}

/// Text as the content of an element. What XML cannot hold becomes U+FFFD.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|symbol| match symbol {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '\t' | '\n' | '\r' => f.write_char(' '),
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(symbol),
        })
    }
}
