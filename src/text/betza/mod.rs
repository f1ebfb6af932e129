//! Betza notation: groups of modifiers, an atom and a range.

mod directions;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::iter::{self, Peekable};
use core::str::FromStr;

use crate::moves::Offset;
use crate::{Error, Move, MoveKind, Moves, Result, limits, text};

/// A character and its column.
type Symbol = (usize, char);

/// What is wrong, and in which column.
type Fault = (usize, String);

impl Moves {
    /// Reads a piece in Betza notation, such as `N`, `fmWfcF`, `nN` or `R2`.
    ///
    /// It follows Fairy-Stockfish. [The page on pieces](crate::guide::pieces#betza-notation) lists the notation, and where
    /// that program and XBoard differ. Distances count quiet moves, so a group that only captures is left out: the pawn
    /// `fmWfcF` is `fW`, the cannon `mRcpR` is `R`, and `cpR` alone is a piece with no moves.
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
    /// [`Error::Parse`], with the column and the reason, for whatever else the text holds: nothing is skipped in
    /// silence. [`Error::Limit`] beyond 65,536 bytes.
    pub fn from_betza(text: &str) -> Result<Moves> {
        let line = text::only_line(text, "a piece in Betza notation")?;
        limits::BETZA.check(line.text.trim().len() as u64)?;
        let (mut symbols, mut moves) = (line.trimmed().peekable(), Vec::new());
        while symbols.peek().is_some() {
            read_group(&mut symbols, line.end(), &mut moves)
                .map_err(|(column, cause)| Error::parse(line.number, column, cause))?;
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

fn read_group(
    symbols: &mut Peekable<impl Iterator<Item = Symbol>>,
    end: usize,
    moves: &mut Vec<Move>,
) -> Result<(), Fault> {
    let modifiers: Vec<Symbol> =
        iter::from_fn(|| symbols.next_if(|(_, next)| next.is_ascii_lowercase())).collect();
    let (column, capital) = symbols
        .next()
        .ok_or((end, "the modifiers need a capital after them".into()))?;
    let (atoms, kind) = atoms(capital).map_err(|cause| (column, cause))?;
    let kind = read_range(symbols, capital)?.unwrap_or(kind);

    let has = |letter| modifiers.iter().any(|&(_, modifier)| modifier == letter);
    let kept = has('m') || !has('c');
    if kept
        && let Some(&(column, letter)) = modifiers
            .iter()
            .find(|(_, letter)| !"fblrvshmcnpg".contains(*letter))
    {
        let cause = match letter {
            'i' => "'i' marks a first move, which is not supported".into(),
            _ => format!(
                "{letter:?} is no modifier that can be read: those are f b l r v s h m c n p g"
            ),
        };
        return Err((column, cause));
    }
    let kind = if kept {
        hopper(&modifiers, kind)?
    } else {
        kind
    };
    if atoms.len() > 1
        && let Some(&(column, _)) = modifiers
            .iter()
            .find(|(_, letter)| directions::is_direction(*letter))
    {
        return Err((
            column,
            format!(
                "programs disagree on directions for {capital:?}: give them to its parts, as in fWfF or fRfB"
            ),
        ));
    }
    for &atom in atoms {
        let chosen = directions::choose(&modifiers, atom)?;
        if kept {
            let build = |(dx, dy)| {
                Move::leap(dx, dy)
                    .with_legs(legs((dx, dy)).filter(|_| has('n')))
                    .with_kind(kind)
            };
            moves.extend(chosen.into_iter().map(build));
        }
    }
    Ok(())
}

/// What the modifiers `p` and `g` make of a ride.
fn hopper(modifiers: &[Symbol], kind: MoveKind) -> Result<MoveKind, Fault> {
    let mut letters = modifiers
        .iter()
        .filter(|(_, letter)| matches!(letter, 'p' | 'g'));
    let Some(&(column, letter)) = letters.next() else {
        return Ok(kind);
    };
    if let Some(&(column, _)) = letters.find(|&&(_, other)| other != letter) {
        return Err((
            column,
            "'p' and 'g' make different hoppers: give each a group of its own".into(),
        ));
    }
    match (kind, letter) {
        (MoveKind::Ride, 'p') => Ok(MoveKind::RideOverHurdle),
        (MoveKind::Ride, _) => Ok(MoveKind::LandBehindHurdle),
        _ => Err((
            column,
            format!(
                "{letter:?} makes a hopper, which needs a ride without a limit, as in {letter}R"
            ),
        )),
    }
}

/// The leaps of a capital, and their range if none is written.
fn atoms(capital: char) -> Result<(&'static [Offset], MoveKind), String> {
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
    Ok((
        atoms,
        if "RBQ".contains(capital) {
            MoveKind::Ride
        } else {
            MoveKind::Leap
        },
    ))
}

fn read_range(
    symbols: &mut Peekable<impl Iterator<Item = Symbol>>,
    capital: char,
) -> Result<Option<MoveKind>, Fault> {
    if symbols.next_if(|&(_, next)| next == capital).is_some() {
        return Ok(Some(MoveKind::Ride));
    }
    let Some(&(column, '0'..='9')) = symbols.peek() else {
        return Ok(None);
    };
    let digits: String = iter::from_fn(|| symbols.next_if(|(_, next)| next.is_ascii_digit()))
        .map(|(_, digit)| digit)
        .collect();
    match digits.parse() {
        Ok(0) => Ok(Some(MoveKind::Ride)),
        Ok(hops) => Ok(Some(MoveKind::up_to(hops))),
        Err(_) => Err((
            column,
            format!(
                "the range {} is more than {}: write 0 for no limit",
                text::excerpt(&digits),
                u32::MAX
            ),
        )),
    }
}

/// The squares that a lame leap goes over: straight along the longer axis until the rest is diagonal, then diagonally.
fn legs((dx, dy): Offset) -> impl Iterator<Item = Offset> {
    let short_by = move |length: i32, left: i32| length.signum() * (length.abs() - left).max(0);
    (1..dx.abs().max(dy.abs())).map(move |left| (short_by(dx, left), short_by(dy, left)))
}
