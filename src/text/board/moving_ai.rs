use alloc::format;

use crate::text::{self, Line};
use crate::{Board, Error, Result, Terrain, limits};

impl Board {
    /// Reads a map of the [Moving AI Lab](https://movingai.com/benchmarks/formats.html)'s benchmark sets.
    ///
    /// The header comes first, with or without its `type octile` line, then the rows, with `y = 0` at the top. Ground
    /// (`.`, `G`, `S`, and the `E` of multi-agent maps) is `Open`, and the rest (`@`, `O`, `T`, `W`) is `Blocked`. Case
    /// does not matter. Its time goes by the length of the text.
    ///
    /// The format lets a unit move from water to water, but here `W` is a wall. Its benchmarks also forbid cutting
    /// corners, as [`KingNoCorners`](crate::pieces::KingNoCorners) does and `King` does not.
    /// [The guide](crate::guide::formats#water-and-corners-in-moving-ai-maps) shows how to read a map for boats.
    ///
    /// ```
    /// use leapers::Board;
    ///
    /// let board = Board::from_moving_ai("type octile\nheight 2\nwidth 3\nmap\n.@.\nTG.\n")?;
    /// assert_eq!(board.to_string(), ".#.\n#..");
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Parse`] for another header or character, or a body of another size than the header claims, and
    /// [`Error::Limit`] beyond 2²⁸ squares.
    pub fn from_moving_ai(text: &str) -> Result<Board> {
        let mut lines = text::lines(text).skip_while(Line::is_blank);
        let is_typed = lines
            .clone()
            .next()
            .is_none_or(|line| Header::read(line, "height H").is_err());
        let mut last = 0;
        let mut header = |expected: &str| {
            let line = lines.next().ok_or_else(|| {
                Error::parse(last + 1, 1, format!("the text ends before `{expected}`"))
            })?;
            last = line.number;
            Header::read(line, expected)
        };
        let kind = is_typed.then(|| header("type octile")).transpose()?;
        if let Some(kind) = kind.filter(|kind| !kind.value.eq_ignore_ascii_case("octile")) {
            return Err(kind.error(&format!(
                "only maps of type octile can be read, not {}",
                text::excerpt(kind.value)
            )));
        }
        let (height, width) = (header("height H")?.side()?, header("width W")?.side()?);
        let map = header("map")?;
        if !map.value.is_empty() {
            return Err(map.error(&format!(
                "expected the end of the line, found {}",
                text::excerpt(map.value)
            )));
        }

        // The whole body is measured before the board is allocated.
        let rows = lines.clone().take(height as usize);
        let mut count = 0;
        for line in rows.clone() {
            let found = line.text.trim().chars().count();
            if found != width as usize {
                return Err(Error::parse(
                    line.number,
                    line.end(),
                    format!("this row has {found} squares, but the header says {width}"),
                ));
            }
            (count, last) = (count + 1, line.number);
        }
        if count < height {
            return Err(Error::parse(
                last + 1,
                1,
                format!("the map ends after {count} rows, but the header says {height}"),
            ));
        }
        if let Some(line) = lines.skip(height as usize).find(|line| !line.is_blank()) {
            return Err(Error::parse(
                line.number,
                1,
                format!("the map has more rows than the {height} that the header says"),
            ));
        }

        let area = width as u64 * height as u64;
        limits::AREA.check(area)?;
        let mut squares = limits::with_capacity(area as usize)?;
        for line in rows {
            let mut is_sound = true;
            squares.extend(line.text.trim().bytes().map(|byte| {
                is_sound &= terrain(byte).is_some();
                terrain(byte).unwrap_or_default()
            }));
            let is_foreign = |&(_, symbol): &(usize, char)| {
                u8::try_from(symbol).ok().and_then(terrain).is_none()
            };
            if !is_sound && let Some((column, symbol)) = line.trimmed().find(is_foreign) {
                return Err(Error::parse(
                    line.number,
                    column,
                    format!("{symbol:?} is none of . G S E @ O T W"),
                ));
            }
        }
        super::build(width, &squares)
    }
}

/// A table, since a branch for each square would be mispredicted at every wall.
fn terrain(byte: u8) -> Option<Terrain> {
    static LEGEND: [Option<Terrain>; 256] = {
        let (mut legend, mut byte) = ([None; 256], 0);
        while byte < legend.len() {
            legend[byte] = match (byte as u8).to_ascii_uppercase() {
                b'.' | b'G' | b'S' | b'E' => Some(Terrain::Open),
                b'@' | b'O' | b'T' | b'W' => Some(Terrain::Blocked),
                _ => None,
            };
            byte += 1;
        }
        legend
    };
    LEGEND[usize::from(byte)]
}

/// A header line: a keyword and what follows it.
struct Header<'a> {
    line: Line<'a>,
    value: &'a str,
}

impl<'a> Header<'a> {
    fn read(line: Line<'a>, expected: &str) -> Result<Header<'a>> {
        let words = |text: &'a str| {
            text.trim()
                .split_once(char::is_whitespace)
                .unwrap_or((text.trim(), ""))
        };
        let (keyword, value) = words(line.text);
        if expected
            .split(' ')
            .next()
            .is_some_and(|expected| keyword.eq_ignore_ascii_case(expected))
        {
            Ok(Header {
                line,
                value: value.trim(),
            })
        } else {
            Err(Error::parse(
                line.number,
                1,
                format!("expected `{expected}`, found {}", text::excerpt(line.text)),
            ))
        }
    }

    fn error(&self, cause: &str) -> Error {
        Error::parse(
            self.line.number,
            self.line.end() - self.value.chars().count(),
            cause,
        )
    }

    fn side(&self) -> Result<i32> {
        let side = self.value.parse().ok().filter(|&side| side >= 1);
        side.ok_or_else(|| {
            self.error(&format!(
                "expected a side from 1 to {}, found {}",
                i32::MAX,
                text::excerpt(self.value)
            ))
        })
    }
}
