//! Which of an atom's leaps the direction letters of a group choose.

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
    heads(letter, (dx, dy))
        && if is_vertical(letter) {
            dy.abs() >= dx.abs()
        } else {
            dx.abs() >= dy.abs()
        }
}

/// One letter, or two that combine.
#[derive(Clone, Copy)]
enum Term {
    Single(char),
    Pair(char, char),
}

impl Term {
    fn holds(self, leap @ (dx, dy): Offset) -> bool {
        match self {
            Term::Single(letter) => mainly_heads(letter, leap),
            Term::Pair(half, 'h') => heads(half, leap),
            Term::Pair('h', hand) => ((dx * dy > 0) == (dy.abs() > dx.abs())) == (hand == 'r'),
            Term::Pair(first, second) => heads(first, leap) && mainly_heads(second, leap),
        }
    }
}

pub(super) fn choose(modifiers: &[Symbol], atom: Offset) -> Result<Vec<Offset>, Fault> {
    let read = |letters: &[Symbol]| {
        let terms = terms(letters, atom)?;
        let chosen = |&leap: &Offset| terms.is_empty() || terms.iter().any(|term| term.holds(leap));
        Ok(Moves::leaper(atom.0, atom.1)
            .offsets()
            .filter(chosen)
            .collect::<Vec<_>>())
    };
    let chosen = read(modifiers)?;
    let together: Vec<Symbol> = modifiers
        .iter()
        .copied()
        .filter(|&(_, letter)| is_direction(letter))
        .collect();
    match together.first() {
        Some(&(column, _)) if read(&together).as_ref() != Ok(&chosen) => Err((
            column,
            "another letter splits directions that could combine: put them together, or in two groups".into(),
        )),
        _ => Ok(chosen),
    }
}

/// Strictly from the left: a letter takes the next if that is perpendicular or the same, whatever follows.
fn terms(mut rest: &[Symbol], (long, short): Offset) -> Result<Vec<Term>, Fault> {
    let (orthogonal, oblique) = (short == 0, short != 0 && short != long);
    let mut terms = Vec::new();
    while let [(column, first), tail @ ..] = rest {
        let (first, second) = (*first, tail.first().map(|&(_, letter)| letter));
        let across = |second| {
            (is_vertical(first) && is_sideways(second))
                || (is_sideways(first) && is_vertical(second))
        };
        let (term, length) = match (first, second) {
            _ if !is_direction(first) => (None, 1),
            ('v' | 's', Some(second)) if oblique && across(second) => {
                let cause = format!(
                    "programs disagree on \"{first}{second}\" for an oblique atom: write fs, bs, lv or rv, or two groups"
                );
                return Err((*column, cause));
            }
            ('f' | 'b' | 'l' | 'r', Some(second @ 'h')) | ('h', Some(second @ ('l' | 'r')))
                if oblique =>
            {
                (Some(Term::Pair(first, second)), 2)
            }
            ('h', _) => {
                return Err((
                    *column,
                    "'h' needs an oblique atom, and one of fh, bh, lh, rh, hl or hr".into(),
                ));
            }
            (_, Some(second)) if !orthogonal && across(second) => {
                (Some(Term::Pair(first, second)), 2)
            }
            _ => (
                Some(Term::Single(first)),
                1 + usize::from(second == Some(first)),
            ),
        };
        terms.extend(term);
        rest = &rest[length..];
    }
    Ok(terms)
}
