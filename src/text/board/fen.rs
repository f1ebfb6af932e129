//! The placement field of Forsyth-Edwards Notation (FEN), as in `k3/4/1P2/3K`.
//!
//! Ranks are separated by `/`. A letter is a piece, and a number is a *gap* of that many squares
//! without one. The whole field is checked before the board is allocated or the caller sees a
//! piece.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::iter::Peekable;

use crate::text::{self, Line};
use crate::{Board, Error, Result, Square, Terrain, limits};

impl Board {
    /// Reads the placement field of a FEN of any size: chess, xiangqi, shogi, or one with gaps of
    /// several digits.
    ///
    /// The last rank listed is `y = 0`, so `a1` is `(0, 0)`. Squares without a piece are `Open`,
    /// and a `*` is a wall, which is `Blocked`. Once the whole field is known to be valid, `piece`
    /// is called with each piece's square and letter, and returns the terrain that it is for the
    /// moving piece.
    ///
    /// Promotion marks (`+P`, `Q~`), holdings in brackets and later fields are ignored. So is a
    /// crazyhouse pocket written as a ninth and last part after eight ranks of eight: any number of
    /// `p n b r q` in either case.
    ///
    /// ```
    /// use leapers::{Board, Terrain};
    ///
    /// let board = Board::from_fen("k3/4/1P2/3K w - - 0 1", |_, letter| {
    ///     if letter.is_uppercase() { Terrain::Blocked } else { Terrain::Stop }
    /// })?;
    /// assert_eq!(board.to_string(), "...#\n.#..\n....\nx...");
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Parse`] for ranks of different lengths, a character that has no place in a FEN, a
    /// PGN tag, or an engine command such as `position startpos`. [`Error::Limit`] beyond 2²⁴
    /// squares.
    pub fn from_fen(fen: &str, mut piece: impl FnMut(Square, char) -> Terrain) -> Result<Board> {
        refuse_pgn(fen)?;
        let line = text::only_line(fen, "a FEN")?;
        refuse_command(line)?;
        let Placement {
            width,
            height,
            pieces,
        } = Placement::read(line)?;
        if pieces.is_empty() {
            return Board::new(width, height);
        }
        let mut squares = limits::filled((width * height) as usize, Terrain::Open)?;
        for Piece { x, rank, letter } in pieces {
            let at = Square::new(x, height - 1 - rank);
            squares[(at.y * width + x) as usize] = if letter == WALL {
                Terrain::Blocked
            } else {
                piece(at, letter)
            };
        }
        super::build(width, &squares)
    }
}

const WALL: char = '*';

/// Refuses a text that starts with a tag of Portable Game Notation, such as `[FEN "…"]`.
fn refuse_pgn(fen: &str) -> Result<()> {
    if let Some(line) = text::lines(fen).find(|line| !line.is_blank())
        && let Some((column, '[')) = line.trimmed().next()
    {
        let cause = format!(
            "{} is a PGN tag, not a FEN: give what stands between the quotes of the FEN tag",
            text::excerpt(line.text.trim())
        );
        return Err(Error::parse(line.number, column, cause));
    }
    Ok(())
}

/// Words that start a line of the UCI, USI, UCCI or XBoard protocol. Each would pass for one rank
/// of pieces.
const COMMANDS: &str = "position startpos moves go stop quit ponderhit isready readyok setoption \
    bestmove info uci uciok ucinewgame usi usiok usinewgame ucci ucciok xboard protover setboard \
    usermove";

/// Refuses a line that starts with one of [`COMMANDS`].
fn refuse_command(line: Line<'_>) -> Result<()> {
    let mut words = line.text.split_whitespace();
    let first = words.next().unwrap_or_default();
    let is_command = COMMANDS
        .split(' ')
        .any(|command| first.eq_ignore_ascii_case(command));
    // A side to move after the first word shows that the word is a rank after all.
    let has_side_to_move = matches!(words.next(), Some("w" | "b"));
    if !is_command || has_side_to_move {
        return Ok(());
    }
    let command = line.text.trim();
    let cause = format!(
        "{} is an engine command, not a FEN: give the position's own FEN",
        text::excerpt(command)
    );
    Err(Error::parse(
        line.number,
        line.end_column() - command.chars().count(),
        cause,
    ))
}

/// A column of the line, and the character in it.
type Symbol = (usize, char);

/// A piece or a wall.
struct Piece {
    x: i32,
    /// Counted from 0 in the order listed, which is the opposite of `y`.
    rank: i32,
    letter: char,
}

/// The placement field. While it is being read, `height` counts the finished ranks.
#[derive(Default)]
struct Placement {
    width: i32,
    height: i32,
    pieces: Vec<Piece>,
}

impl Placement {
    fn read(line: Line<'_>) -> Result<Placement> {
        let error = |column, cause: &str| Error::parse(line.number, column, cause);
        let mut placement = Placement::default();
        // The added space ends the last rank of a FEN that has no later fields.
        let mut symbols = line.trimmed().chain([(line.end_column(), ' ')]).peekable();
        while let Some((column, ending)) = placement.read_rank(line, &mut symbols)? {
            if ending == '[' && !symbols.any(|(_, next)| next == ']') {
                return Err(error(column, "the holdings have no closing ']'"));
            }
            if ending != '/' {
                break;
            }
            if (placement.width, placement.height) == (8, 8) && is_pocket(symbols.clone()) {
                while symbols.next_if(|(_, next)| !next.is_whitespace()).is_some() {}
                break;
            }
        }

        // A '/' in the next field shows that a space has split the placement. A comment in a later
        // field may hold one, so the whole line is searched only after a single rank, which may
        // have been a word such as `FEN` before the real placement.
        let stray_slash = symbols
            .skip_while(|(_, next)| next.is_whitespace())
            .take_while(|(_, next)| placement.height == 1 || !next.is_whitespace())
            .find(|&(_, next)| next == '/');
        if let Some((column, _)) = stray_slash {
            let cause = "more ranks follow: the placement must come first and hold no spaces";
            return Err(error(column, cause));
        }
        Ok(placement)
    }

    /// Reads one rank, and returns the `/`, `[` or white space that ends it.
    fn read_rank(
        &mut self,
        line: Line<'_>,
        symbols: &mut Peekable<impl Iterator<Item = Symbol>>,
    ) -> Result<Option<Symbol>> {
        let mut x = 0;
        while let Some((column, symbol)) = symbols.next() {
            let error = |cause: &str| Error::parse(line.number, column, cause);
            let squares = match symbol {
                '1'..='9' => read_gap(symbol, symbols),
                'a'..='z' | 'A'..='Z' | WALL => {
                    let piece = Piece {
                        x,
                        rank: self.height,
                        letter: symbol,
                    };
                    limits::push(&mut self.pieces, piece)?;
                    // Skip a promotion mark after the piece.
                    symbols.next_if(|&(_, next)| next == '~' && symbol != WALL);
                    1
                }
                '+' => match symbols.peek() {
                    Some((_, next)) if next.is_ascii_alphabetic() => 0,
                    _ => return Err(error("the promotion mark '+' needs a piece after it")),
                },
                '0' => return Err(error("a gap cannot start with '0'")),
                _ if symbol == '/' || symbol == '[' || symbol.is_whitespace() => {
                    self.end_rank(x).map_err(|cause| error(&cause))?;
                    return Ok(Some((column, symbol)));
                }
                _ => return Err(error(&format!("{symbol:?} is no piece, gap, wall or '/'"))),
            };
            let area_so_far = self.width as u64 * self.height as u64 + x as u64;
            limits::FEN_AREA.check(area_so_far.saturating_add(squares))?;
            x += squares as i32;
        }
        Ok(None)
    }

    /// Counts a finished rank, or says what is wrong with its number of `squares`.
    fn end_rank(&mut self, squares: i32) -> Result<(), String> {
        if squares == 0 {
            return Err("a rank has no squares".into());
        }
        if self.height > 0 && squares != self.width {
            return Err(format!(
                "this rank has {squares} squares, but the first has {}",
                self.width
            ));
        }
        self.width = squares;
        self.height += 1;
        Ok(())
    }
}

/// Reads the length of a gap whose first digit is `first`. It saturates at `u64::MAX`.
fn read_gap(first: char, symbols: &mut Peekable<impl Iterator<Item = Symbol>>) -> u64 {
    let value = |digit: char| u64::from(digit as u8 - b'0');
    let mut length = value(first);
    while let Some((_, digit)) = symbols.next_if(|(_, next)| next.is_ascii_digit()) {
        length = length.saturating_mul(10).saturating_add(value(digit));
    }
    length
}

/// Whether the rest of the field is a crazyhouse pocket: the captured pieces that may be dropped.
fn is_pocket(rest: impl Iterator<Item = Symbol>) -> bool {
    rest.take_while(|(_, next)| !next.is_whitespace())
        .all(|(_, next)| "pnbrqPNBRQ".contains(next))
}
