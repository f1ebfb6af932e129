//! The map format of the Moving AI Lab's benchmarks: a header with the size, and then the rows.

use alloc::format;
use alloc::vec::Vec;

use crate::text::{self, Line};
use crate::{Board, Error, Result, Terrain, limits};

impl Board {
    /// Reads a map of the [Moving AI Lab](https://movingai.com/benchmarks/formats.html)'s benchmark
    /// sets.
    ///
    /// The header comes first, with or without its `type octile` line, then the rows, with `y = 0`
    /// at the top. Ground (`.`, `G`, `S`, and the `E` of multi-agent maps) is `Open`, and the rest
    /// (`@`, `O`, `T`, `W`) is `Blocked`. Case does not matter. The time is linear in the length of
    /// the text.
    ///
    /// The format lets a unit move from water to water, but here `W` is a wall. Its benchmarks also
    /// forbid cutting corners, as [`KingNoCorners`](crate::pieces::KingNoCorners) does and `King`
    /// does not. [The guide](crate::guide::formats#water-and-corners-in-moving-ai-maps) shows how
    /// to read a map for boats.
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
    /// [`Error::Parse`] for another header or character, or a body of another size than the header
    /// claims, and [`Error::Limit`] beyond 2²⁸ squares.
    pub fn from_moving_ai(text: &str) -> Result<Board> {
        let mut lines = text::lines(text).skip_while(Line::is_blank);
        let header = Header::read(&mut lines)?;
        // The header may claim any size, so the rows are measured before anything is allocated.
        header.check_size(lines.clone())?;

        let area = header.width as u64 * header.height as u64;
        limits::AREA.check(area)?;
        let mut squares = limits::with_capacity(area as usize)?;
        for line in lines.take(header.height as usize) {
            push_row(&mut squares, line)?;
        }
        super::build(header.width, &squares)
    }
}

/// Appends the squares of one row.
fn push_row(squares: &mut Vec<Terrain>, line: Line<'_>) -> Result<()> {
    // This loop has no early exit. Only a row with an unknown byte is searched for its column.
    let mut all_known = true;
    squares.extend(line.text.trim().bytes().map(|byte| {
        all_known &= terrain(byte).is_some();
        terrain(byte).unwrap_or_default()
    }));
    let is_unknown = |symbol: char| u8::try_from(symbol).ok().and_then(terrain).is_none();
    if !all_known
        && let Some((column, symbol)) = line.trimmed().find(|&(_, symbol)| is_unknown(symbol))
    {
        let cause = format!("{symbol:?} is none of . G S E @ O T W");
        return Err(Error::parse(line.number, column, cause));
    }
    Ok(())
}

/// The terrain of a character. It uses a table, since a branch would be mispredicted at every wall.
fn terrain(byte: u8) -> Option<Terrain> {
    static LEGEND: [Option<Terrain>; 256] = {
        let mut legend = [None; 256];
        let mut byte = 0;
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

/// The size that a map's header claims.
struct Header {
    width: i32,
    height: i32,
    /// The number of the line `map`, which ends the header.
    last_line: usize,
}

impl Header {
    /// Reads the header, and leaves `lines` at the first row.
    fn read<'a>(lines: &mut (impl Iterator<Item = Line<'a>> + Clone)) -> Result<Header> {
        let starts_with_height = lines
            .clone()
            .next()
            .is_some_and(|line| Field::read(line, "height H").is_ok());
        let mut last_line = 0;
        let mut next_field = |expected: &str| {
            let Some(line) = lines.next() else {
                let cause = format!("the text ends before `{expected}`");
                return Err(Error::parse(last_line + 1, 1, cause));
            };
            last_line = line.number;
            Field::read(line, expected)
        };

        if !starts_with_height {
            let kind = next_field("type octile")?;
            if !kind.value.eq_ignore_ascii_case("octile") {
                return Err(kind.error("only maps of type octile can be read, not"));
            }
        }
        let height = next_field("height H")?.side()?;
        let width = next_field("width W")?.side()?;
        let map = next_field("map")?;
        if !map.value.is_empty() {
            return Err(map.error("expected the end of the line, found"));
        }
        Ok(Header {
            width,
            height,
            last_line,
        })
    }

    /// Checks that the `lines` below the header are rows of the size that it claims.
    fn check_size<'a>(&self, mut lines: impl Iterator<Item = Line<'a>>) -> Result<()> {
        let Header {
            width,
            height,
            mut last_line,
        } = *self;
        for count in 0..height {
            let Some(line) = lines.next() else {
                let cause =
                    format!("the map ends after {count} rows, but the header says {height}");
                return Err(Error::parse(last_line + 1, 1, cause));
            };
            let found = line.text.trim().chars().count();
            if found != width as usize {
                let cause = format!("this row has {found} squares, but the header says {width}");
                return Err(Error::parse(line.number, line.end_column(), cause));
            }
            last_line = line.number;
        }
        if let Some(line) = lines.find(|line| !line.is_blank()) {
            let cause = format!("the map has more rows than the {height} that the header says");
            return Err(Error::parse(line.number, 1, cause));
        }
        Ok(())
    }
}

/// One line of the header: a keyword and its value.
struct Field<'a> {
    line: Line<'a>,
    value: &'a str,
}

impl<'a> Field<'a> {
    /// Reads a line whose keyword is the first word of `expected`, such as `height H`.
    fn read(line: Line<'a>, expected: &str) -> Result<Field<'a>> {
        let trimmed = line.text.trim();
        let (keyword, value) = trimmed
            .split_once(char::is_whitespace)
            .unwrap_or((trimmed, ""));
        let expected_keyword = expected.split(' ').next().unwrap_or_default();
        if !keyword.eq_ignore_ascii_case(expected_keyword) {
            let cause = format!("expected `{expected}`, found {}", text::excerpt(line.text));
            return Err(Error::parse(line.number, 1, cause));
        }
        Ok(Field {
            line,
            value: value.trim(),
        })
    }

    /// An error at the value. Its message is `complaint`, followed by the value in quotes.
    fn error(&self, complaint: &str) -> Error {
        let column = self.line.end_column() - self.value.chars().count();
        let cause = format!("{complaint} {}", text::excerpt(self.value));
        Error::parse(self.line.number, column, cause)
    }

    /// The value as a width or a height.
    fn side(&self) -> Result<i32> {
        let side = self.value.parse().ok().filter(|&side| side >= 1);
        side.ok_or_else(|| self.error(&format!("expected a side from 1 to {}, found", i32::MAX)))
    }
}
