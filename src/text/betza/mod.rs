//! Betza notation, which docs/pieces.md describes.
//!
//! A piece is a list of *groups*, such as `fmW` and `nN3`. A group has lower-case *modifiers*, one
//! capital and an optional *range*. The capital stands for one or two *atoms*: leaps such as (2, 1)
//! with all their rotations and reflections. `directions` picks the leaps that the modifiers allow,
//! and this file reads the rest.

mod directions;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::iter::{self, Peekable};
use core::str::FromStr;

use crate::moves::Offset;
use crate::{Error, Move, MoveKind, Moves, Result, limits, text};

/// A character of the text, with its column.
#[derive(Clone, Copy)]
struct Symbol {
    column: usize,
    letter: char,
}

/// A parse error that lacks only its line number.
#[derive(PartialEq)]
struct Fault {
    column: usize,
    cause: String,
}

impl Fault {
    fn at(column: usize, cause: impl Into<String>) -> Fault {
        Fault {
            column,
            cause: cause.into(),
        }
    }
}

impl Moves {
    /// Reads a piece in Betza notation, such as `N`, `fmWfcF`, `nN` or `R2`.
    ///
    /// It follows Fairy-Stockfish. [The page on pieces](crate::guide::pieces#betza-notation) lists
    /// the notation, and where that program and XBoard differ from it. Distances count only moves
    /// that do not capture, so a group that only captures is left out: the pawn `fmWfcF` is `fW`,
    /// the cannon `mRcpR` is `R`, and `cpR` alone is a piece with no moves.
    ///
    /// ```
    /// use leapers::pieces::{Queen, ShogiKnight, XiangqiHorse};
    /// use leapers::{MoveSet, Moves};
    ///
    /// assert_eq!(Moves::from_betza("RB")?, Queen.moves());
    /// assert_eq!(Moves::from_betza("nN")?, XiangqiHorse.moves());
    /// assert_eq!(Moves::from_betza("fN")?, ShogiKnight.moves());
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Parse`], with the column and the reason, for anything outside that notation:
    /// nothing is silently skipped. [`Error::Limit`] beyond 65,536 bytes.
    pub fn from_betza(text: &str) -> Result<Moves> {
        let line = text::only_line(text, "a piece in Betza notation")?;
        limits::BETZA.check(line.text.trim().len() as u64)?;
        let mut symbols = line
            .trimmed()
            .map(|(column, letter)| Symbol { column, letter })
            .peekable();
        let mut moves = Vec::new();
        while symbols.peek().is_some() {
            read_group(&mut symbols, line.end_column(), &mut moves)
                .map_err(|fault| Error::parse(line.number, fault.column, fault.cause))?;
        }
        Ok(moves.into_iter().collect())
    }
}

/// Reads Betza notation, as [`Moves::from_betza`] does.
///
/// ```
/// use leapers::Moves;
///
/// let wizard: Moves = "FC".parse()?;
/// assert_eq!(wizard, Moves::leaper(1, 1) | Moves::leaper(3, 1));
/// # Ok::<(), leapers::Error>(())
/// ```
impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Moves> {
        Moves::from_betza(text)
    }
}

/// Reads one group and appends its moves. `end_column` is the column just past the text.
fn read_group(
    symbols: &mut Peekable<impl Iterator<Item = Symbol>>,
    end_column: usize,
    moves: &mut Vec<Move>,
) -> Result<(), Fault> {
    let modifiers: Vec<Symbol> =
        iter::from_fn(|| symbols.next_if(|next| next.letter.is_ascii_lowercase())).collect();
    let Some(capital) = symbols.next() else {
        return Err(Fault::at(
            end_column,
            "the modifiers need a capital after them",
        ));
    };
    let atoms = atoms(capital.letter).map_err(|cause| Fault::at(capital.column, cause))?;
    let mut kind = match read_range(symbols, capital.letter)? {
        Some(kind) => kind,
        None if "RBQ".contains(capital.letter) => MoveKind::Ride,
        None => MoveKind::Leap,
    };

    let has = |letter| modifiers.iter().any(|modifier| modifier.letter == letter);
    // A group that only captures gives no moves. Its directions must be valid all the same.
    let gives_moves = has('m') || !has('c');
    if gives_moves {
        refuse_unknown(&modifiers)?;
        kind = apply_hopper(&modifiers, kind)?;
    }
    if atoms.len() > 1 {
        refuse_directions(&modifiers, capital.letter)?;
    }
    for &atom in atoms {
        let chosen = directions::choose(&modifiers, atom)?;
        if gives_moves {
            moves.extend(chosen.into_iter().map(|(dx, dy)| {
                Move::leap(dx, dy)
                    .with_legs(legs((dx, dy)).filter(|_| has('n')))
                    .with_kind(kind)
            }));
        }
    }
    Ok(())
}

/// Refuses the first modifier that is not supported.
fn refuse_unknown(modifiers: &[Symbol]) -> Result<(), Fault> {
    let is_unknown = |modifier: &&Symbol| !"fblrvshmcnpg".contains(modifier.letter);
    let Some(&Symbol { column, letter }) = modifiers.iter().find(is_unknown) else {
        return Ok(());
    };
    let cause = match letter {
        'i' => "'i' marks a first move, which is not supported".into(),
        _ => {
            format!("{letter:?} is no modifier that can be read: those are f b l r v s h m c n p g")
        }
    };
    Err(Fault::at(column, cause))
}

/// Refuses any direction letter on `K` or `Q`, the capitals of two atoms.
fn refuse_directions(modifiers: &[Symbol], capital: char) -> Result<(), Fault> {
    let is_direction = |modifier: &&Symbol| directions::is_direction(modifier.letter);
    let Some(direction) = modifiers.iter().find(is_direction) else {
        return Ok(());
    };
    let cause = format!(
        "programs disagree on directions for {capital:?}: give them to its parts, as in fWfF or \
         fRfB"
    );
    Err(Fault::at(direction.column, cause))
}

/// Turns a ride into a hopper if the modifiers hold `p` or `g`, and otherwise returns `kind`.
fn apply_hopper(modifiers: &[Symbol], kind: MoveKind) -> Result<MoveKind, Fault> {
    let mut hoppers = modifiers
        .iter()
        .filter(|modifier| matches!(modifier.letter, 'p' | 'g'));
    let Some(&Symbol { column, letter }) = hoppers.next() else {
        return Ok(kind);
    };
    if let Some(other) = hoppers.find(|other| other.letter != letter) {
        let cause = "'p' and 'g' make different hoppers: give each a group of its own";
        return Err(Fault::at(other.column, cause));
    }
    match (kind, letter) {
        (MoveKind::Ride, 'p') => Ok(MoveKind::RideOverHurdle),
        (MoveKind::Ride, _) => Ok(MoveKind::LandBehindHurdle),
        _ => {
            let cause = format!(
                "{letter:?} makes a hopper, which needs a ride without a limit, as in {letter}R"
            );
            Err(Fault::at(column, cause))
        }
    }
}

/// The atoms of a capital, each with its longer coordinate first.
fn atoms(capital: char) -> Result<&'static [Offset], String> {
    let atoms: &[Offset] = match capital {
        'W' | 'R' => &[(1, 0)],
        'F' | 'B' => &[(1, 1)],
        'K' | 'Q' => &[(1, 0), (1, 1)],
        'D' => &[(2, 0)],
        'N' => &[(2, 1)],
        'A' => &[(2, 2)],
        'H' => &[(3, 0)],
        'C' => &[(3, 1)],
        'Z' => &[(3, 2)],
        'G' => &[(3, 3)],
        'L' | 'J' => {
            return Err(format!(
                "programs swap the meanings of L and J: for {capital:?} write C (3, 1) or Z (3, 2)"
            ));
        }
        _ => {
            return Err(format!(
                "expected one of the capitals W F D N A H C Z G K R B Q, found {capital:?}"
            ));
        }
    };
    Ok(atoms)
}

/// Reads the range after `capital`, if there is one: a number of hops, or the capital again.
fn read_range(
    symbols: &mut Peekable<impl Iterator<Item = Symbol>>,
    capital: char,
) -> Result<Option<MoveKind>, Fault> {
    if symbols.next_if(|next| next.letter == capital).is_some() {
        return Ok(Some(MoveKind::Ride));
    }
    let Some(&Symbol {
        column,
        letter: '0'..='9',
    }) = symbols.peek()
    else {
        return Ok(None);
    };
    let digits: String = iter::from_fn(|| symbols.next_if(|next| next.letter.is_ascii_digit()))
        .map(|digit| digit.letter)
        .collect();
    match digits.parse() {
        Ok(0) => Ok(Some(MoveKind::Ride)),
        Ok(hops) => Ok(Some(MoveKind::up_to(hops))),
        Err(_) => Err(Fault::at(
            column,
            format!(
                "the range {} is more than {}: write 0 for no limit",
                text::excerpt(&digits),
                u32::MAX
            ),
        )),
    }
}

/// The squares that a lame leap goes over: straight along the longer axis until the rest is
/// diagonal, then diagonally.
fn legs((dx, dy): Offset) -> impl Iterator<Item = Offset> {
    // One coordinate of the square that is `remaining` king's moves before the landing.
    let before =
        move |length: i32, remaining: i32| length.signum() * (length.abs() - remaining).max(0);
    (1..dx.abs().max(dy.abs())).map(move |remaining| (before(dx, remaining), before(dy, remaining)))
}
