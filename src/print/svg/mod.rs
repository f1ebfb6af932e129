//! A map as a heat map in SVG.
//!
//! This file has the public builder and the document's frame. `drawing.rs` draws the board and
//! `legend.rs` the legend, with positions from `geometry.rs` and colours from `palette.rs`. Where
//! numbers do not fit the squares, `raster.rs` replaces the squares by one embedded PNG.

mod drawing;
mod geometry;
mod legend;
mod palette;
mod raster;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};

use self::drawing::Drawing;
use self::geometry::Geometry;
use self::palette::Palette;
use crate::{DistanceMap, Result, Square, limits};

impl DistanceMap {
    /// The map as a heat map, to print or to write to a file. Needs the feature `svg`.
    ///
    /// It has the viridis colour scale, a legend, walls, and a disc on each source, target or seed
    /// where routes end. Where they fit, squares have their numbers and the marks of `Stop` and
    /// `Trap`. A board too large for numbers is drawn as an embedded image of at most 1024 × 1024
    /// samples, so the file stays small. Links and thin walls between neighbours are drawn too,
    /// unless there are many thousands. A one-way wall is half as thick.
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
    /// Puts a line of text above the board. Any markup in it is escaped.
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
    /// [`Error::OffBoard`](crate::Error::OffBoard), and [`Error::Limit`](crate::Error::Limit)
    /// beyond 2²⁸ squares.
    pub fn path(self, path: impl IntoIterator<Item = impl Into<Square>>) -> Result<Self> {
        Ok(Svg {
            path: self.map.board.locate_all(path)?,
            ..self
        })
    }

    /// Draws the board as chess players do: rank 1 at the bottom, with file letters and rank
    /// numbers.
    pub fn chess_style(self) -> Self {
        Svg {
            chess_style: true,
            ..self
        }
    }
}

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let drawing = Drawing::new(self);
        let board = &drawing.geometry;
        let title = self.title.as_deref();
        // The margins to the left of the board and above it.
        let left = 52.0;
        let top = if title.is_some() { 48.0 } else { 16.0 };
        let title_width = title.map_or(0.0, |title| 10.0 * title.chars().count().min(160) as f64);
        let width = (left + (board.width + legend::WIDTH).max(title_width)).ceil();
        let height = (top + (board.height + 32.0).max(legend::HEIGHT)).ceil();

        f.write_str(r#"<svg xmlns="http://www.w3.org/2000/svg""#)?;
        write!(
            f,
            r#" width="{width}" height="{height}" viewBox="0 0 {width} {height}""#
        )?;
        writeln!(
            f,
            r##" font-family="sans-serif" font-size="12" fill="#222" role="img">"##
        )?;
        let name = Escaped(title.unwrap_or("Distance map"));
        writeln!(f, "<title>{name}</title>")?;
        writeln!(f, r##"<rect width="100%" height="100%" fill="#fff"/>"##)?;
        if title.is_some() {
            writeln!(f, r#"<text x="{left}" y="30" font-size="18">{name}</text>"#)?;
        }
        writeln!(f, r#"<g transform="translate({left} {top})">"#)?;
        drawing.draw(f)?;
        legend::draw(f, &drawing)?;
        f.write_str("</g>\n</svg>\n")
    }
}

impl fmt::Debug for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Svg")
            .field("map", &self.map)
            .finish_non_exhaustive()
    }
}

/// Text escaped as the content of an element. A character that XML cannot hold becomes U+FFFD.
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
