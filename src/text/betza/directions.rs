//! Picks the leaps of an atom that a group's direction letters allow.
//!
//! The letters are split from the left into [`Term`]s of one or two letters. A leap is chosen if
//! any term allows it, or if there are no terms. An atom is *orthogonal* like (1, 0), *diagonal*
//! like (1, 1), or else *oblique*, like (2, 1).

use alloc::format;
use alloc::vec::Vec;

use super::{Fault, Symbol};
use crate::Moves;
use crate::moves::Offset;

pub(super) fn is_direction(letter: char) -> bool {
    is_vertical(letter) || is_sideways(letter) || letter == 'h'
}

fn is_vertical(letter: char) -> bool {
    matches!(letter, 'f' | 'b' | 'v')
}

fn is_sideways(letter: char) -> bool {
    matches!(letter, 'l' | 'r' | 's')
}

/// Whether a leap goes at all in the direction of a letter.
fn heads(letter: char, (dx, dy): Offset) -> bool {
    match letter {
        'f' => dy > 0,
        'b' => dy < 0,
        'v' => dy != 0,
        'l' => dx < 0,
        'r' => dx > 0,
        _ => dx != 0,
    }
}

/// Whether a leap goes in the direction of a letter at least as far as across it.
fn mainly_heads(letter: char, (dx, dy): Offset) -> bool {
    let is_longer_axis = if is_vertical(letter) {
        dy.abs() >= dx.abs()
    } else {
        dx.abs() >= dy.abs()
    };
    heads(letter, (dx, dy)) && is_longer_axis
}

/// One letter, or two that combine.
#[derive(Clone, Copy)]
enum Term {
    Single(char),
    Pair(char, char),
}

impl Term {
    fn allows(self, leap @ (dx, dy): Offset) -> bool {
        match self {
            Term::Single(letter) => mainly_heads(letter, leap),
            Term::Pair(half, 'h') => heads(half, leap),
            // `hr` is the four rotations of a leap such as (1, 2), and `hl` is their mirror images.
            Term::Pair('h', hand) => {
                let is_right_handed = (dx * dy > 0) == (dy.abs() > dx.abs());
                is_right_handed == (hand == 'r')
            }
            Term::Pair(first, second) => heads(first, leap) && mainly_heads(second, leap),
        }
    }
}

/// The leaps of `atom` that the direction letters among `modifiers` allow.
///
/// A group such as `fmsN` is refused, because its meaning changes if `f` and `s` pair across `m`.
pub(super) fn choose(modifiers: &[Symbol], atom: Offset) -> Result<Vec<Offset>, Fault> {
    let chosen = allowed_leaps(modifiers, atom)?;
    let directions: Vec<Symbol> = modifiers
        .iter()
        .copied()
        .filter(|modifier| is_direction(modifier.letter))
        .collect();
    if let Some(first) = directions.first()
        && allowed_leaps(&directions, atom).as_ref() != Ok(&chosen)
    {
        let cause = "another letter splits directions that could combine: put them together, or \
                     in two groups";
        return Err(Fault::at(first.column, cause));
    }
    Ok(chosen)
}

fn allowed_leaps(modifiers: &[Symbol], atom: Offset) -> Result<Vec<Offset>, Fault> {
    let terms = terms(modifiers, atom)?;
    let is_allowed =
        |&leap: &Offset| terms.is_empty() || terms.iter().any(|term| term.allows(leap));
    Ok(Moves::leaper(atom.0, atom.1)
        .offsets()
        .filter(is_allowed)
        .collect())
}

fn are_perpendicular(first: char, second: char) -> bool {
    (is_vertical(first) && is_sideways(second)) || (is_sideways(first) && is_vertical(second))
}

/// Splits modifiers into terms, strictly from the left: a letter pairs with the next if the two are
/// perpendicular or equal, whatever follows them. A doubled letter means the letter alone.
fn terms(modifiers: &[Symbol], (long, short): Offset) -> Result<Vec<Term>, Fault> {
    let is_orthogonal = short == 0;
    let is_oblique = short != 0 && short != long;
    let mut terms = Vec::new();
    let mut symbols = modifiers.iter().peekable();
    while let Some(&Symbol {
        column,
        letter: first,
    }) = symbols.next()
    {
        if !is_direction(first) {
            continue;
        }
        let next = symbols.peek().map(|next| next.letter);
        let term = match (first, next) {
            ('v' | 's', Some(second)) if is_oblique && are_perpendicular(first, second) => {
                let cause = format!(
                    "programs disagree on \"{first}{second}\" for an oblique atom: write fs, bs, \
                     lv or rv, or two groups"
                );
                return Err(Fault::at(column, cause));
            }
            ('f' | 'b' | 'l' | 'r', Some(second @ 'h')) | ('h', Some(second @ ('l' | 'r')))
                if is_oblique =>
            {
                Term::Pair(first, second)
            }
            ('h', _) => {
                let cause = "'h' needs an oblique atom, and one of fh, bh, lh, rh, hl or hr";
                return Err(Fault::at(column, cause));
            }
            (_, Some(second)) if !is_orthogonal && are_perpendicular(first, second) => {
                Term::Pair(first, second)
            }
            _ => Term::Single(first),
        };
        if matches!(term, Term::Pair(..)) || next == Some(first) {
            symbols.next();
        }
        terms.push(term);
    }
    Ok(terms)
}
