use alloc::format;
use alloc::vec::Vec;

use crate::text::{self, Line};
use crate::{Board, Error, Result, Square, Terrain, limits};

impl Board {
    /// Reads the placement field of a FEN of any size: chess, xiangqi, shogi, or one with gaps of several digits.
    ///
    /// The last rank listed is `y = 0`, so `a1` is `(0, 0)`. Empty squares are `Open`. `piece` sees each piece's square
    /// and letter, once the whole field is known to be sound, and says what it is to the mover. A `*` is a wall, and `Blocked`.
    ///
    /// Promotion marks (`+P`, `Q~`), holdings in brackets and later fields are passed over. So is a crazyhouse pocket
    /// written as a ninth and last part after eight ranks of eight: any number of `p n b r q` in either case.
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
    /// [`Error::Parse`] for ranks of different lengths, a character that has no place in a FEN, or an engine command
    /// such as `position startpos`. [`Error::Limit`] beyond 2²⁴ squares.
    pub fn from_fen(fen: &str, mut piece: impl FnMut(Square, char) -> Terrain) -> Result<Board> {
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
        for (x, rank, letter) in pieces {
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

/// Words that start a line of the UCI, USI, UCCI or XBoard protocol. Each would pass for one rank of pieces.
const COMMANDS: &str = "position startpos moves go stop quit ponderhit isready readyok setoption bestmove info \
    uci uciok ucinewgame usi usiok usinewgame ucci ucciok xboard protover setboard usermove";

fn refuse_command(line: Line<'_>) -> Result<()> {
    let mut words = line.text.split_whitespace();
    let first = words.next().unwrap_or_default();
    // A side to move shows that the word is a rank after all.
    if !COMMANDS
        .split(' ')
        .any(|command| first.eq_ignore_ascii_case(command))
        || matches!(words.next(), Some("w" | "b"))
    {
        return Ok(());
    }
    let command = line.text.trim();
    let cause = format!(
        "{} is an engine command, not a FEN: give the position's own FEN",
        text::excerpt(command)
    );
    Err(Error::parse(
        line.number,
        line.end() - command.chars().count(),
        cause,
    ))
}

/// Whether the rest of the field is a crazyhouse pocket.
fn is_pocket(rest: impl Iterator<Item = (usize, char)>) -> bool {
    rest.take_while(|(_, next)| !next.is_whitespace())
        .all(|(_, next)| "pnbrqPNBRQ".contains(next))
}

#[derive(Default)]
struct Placement {
    width: i32,
    height: i32,
    /// Pieces and walls, each with its column, and its rank in the order listed.
    pieces: Vec<(i32, i32, char)>,
}

impl Placement {
    fn read(line: Line<'_>) -> Result<Placement> {
        let error = |column, cause: &str| Error::parse(line.number, column, cause);
        let mut placement = Placement::default();
        let mut symbols = line.trimmed().chain([(line.end(), ' ')]).peekable();
        let mut x = 0;
        while let Some((column, symbol)) = symbols.next() {
            let mut squares = 0;
            match symbol {
                '1'..='9' => {
                    squares = u64::from(symbol as u8 - b'0');
                    while let Some((_, digit)) = symbols.next_if(|(_, next)| next.is_ascii_digit())
                    {
                        squares = squares
                            .saturating_mul(10)
                            .saturating_add(u64::from(digit as u8 - b'0'));
                    }
                }
                'a'..='z' | 'A'..='Z' | WALL => {
                    limits::push(&mut placement.pieces, (x, placement.height, symbol))?;
                    symbols.next_if(|&(_, next)| next == '~' && symbol != WALL);
                    squares = 1;
                }
                '+' if symbols
                    .peek()
                    .is_some_and(|(_, next)| next.is_ascii_alphabetic()) => {}
                '+' => {
                    return Err(error(
                        column,
                        "the promotion mark '+' needs a piece after it",
                    ));
                }
                '0' => return Err(error(column, "a gap cannot start with '0'")),
                _ if symbol == '/' || symbol == '[' || symbol.is_whitespace() => {
                    placement
                        .end_rank(x)
                        .map_err(|cause| error(column, &cause))?;
                    if symbol == '[' && !symbols.any(|(_, next)| next == ']') {
                        return Err(error(column, "the holdings have no closing ']'"));
                    }
                    if symbol != '/' {
                        break;
                    }
                    if (placement.width, placement.height) == (8, 8) && is_pocket(symbols.clone()) {
                        while symbols.next_if(|(_, next)| !next.is_whitespace()).is_some() {}
                        break;
                    }
                    x = 0;
                }
                _ => {
                    return Err(error(
                        column,
                        &format!("{symbol:?} is no piece, gap, wall or '/'"),
                    ));
                }
            }
            let before = placement.width as u64 * placement.height as u64 + x as u64;
            limits::FEN_AREA.check(before.saturating_add(squares))?;
            x += squares as i32;
        }
        // If ranks follow the field, it was only a label or a part of the placement. A later comment may hold a '/'.
        let rest = symbols.skip_while(|(_, next)| next.is_whitespace());
        match rest
            .take_while(|(_, next)| placement.height == 1 || !next.is_whitespace())
            .find(|&(_, next)| next == '/')
        {
            Some((column, _)) => Err(error(
                column,
                "more ranks follow: the placement must come first and hold no spaces",
            )),
            None => Ok(placement),
        }
    }

    fn end_rank(&mut self, squares: i32) -> Result<(), alloc::string::String> {
        if squares == 0 {
            return Err("a rank has no squares".into());
        }
        if self.height > 0 && squares != self.width {
            return Err(format!(
                "this rank has {squares} squares, but the first has {}",
                self.width
            ));
        }
        (self.width, self.height) = (squares, self.height + 1);
        Ok(())
    }
}
