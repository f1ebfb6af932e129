//! Finds the fewest moves in which one piece captures another, while all other pieces stand still.
//! The piece may not land on an attacked square, except to make the capture.
//!
//! ```sh
//! cargo run --example chess_puzzle
//! cargo run --example chess_puzzle -- "7k/8/2p5/8/8/8/8/R3K3 w - - 0 1" a1 c6
//! ```

use std::collections::HashMap;
use std::error::Error;
use std::io::Write;
use std::process::ExitCode;

use leapers::{Board, Moves, Searcher, Square, Terrain};

/// The quiet moves of a piece, or the squares that it attacks.
fn moves(letter: char, attacking: bool) -> Result<Moves, Box<dyn Error>> {
    let betza = match (letter, attacking) {
        ('P', true) => "fF".into(),
        ('p', true) => "bF".into(),
        ('P' | 'p', false) => {
            return Err("a pawn moves and captures differently: choose another piece".into());
        }
        _ if "KQRBNkqrbn".contains(letter) => letter.to_ascii_uppercase().to_string(),
        _ => return Err(format!("{letter:?} is no chess piece").into()),
    };
    Ok(Moves::from_betza(&betza)?)
}

fn solve(fen: &str, from: &str, to: &str) -> Result<String, Box<dyn Error>> {
    let mut pieces = HashMap::new();
    let mut position = Board::from_fen(fen, |at, letter| {
        pieces.insert(at, letter);
        Terrain::Stop
    })?;
    let find = |name: &str| -> Result<_, Box<dyn Error>> {
        let at = Square::from_algebraic(name)?;
        let letter = pieces
            .get(&at)
            .ok_or_else(|| format!("no piece stands on {name}"))?;
        Ok((at, *letter))
    };
    let (start, mover) = find(from)?;
    let (target, prey) = find(to)?;
    let is_enemy = |letter: char| letter.is_uppercase() != mover.is_uppercase();
    if !is_enemy(prey) {
        return Err(format!("the pieces on {from} and {to} are on the same side").into());
    }

    // Once the mover has left its square, enemy pieces attack through that square.
    position.set(start, Terrain::Open)?;
    let mut board = position.clone();
    for (&at, &letter) in pieces.iter().filter(|&(&at, _)| at != start) {
        // The target stays `Stop`, so that a move may end on it.
        if at != target {
            board.set(at, Terrain::Blocked)?;
        }
        if is_enemy(letter) {
            for attacked in Searcher::new(moves(letter, true)?)?.moves_from(&position, at)? {
                if position.terrain(attacked) == Some(Terrain::Open) {
                    board.set(attacked, Terrain::Pass)?;
                }
            }
        }
    }

    let Some(path) = board.shortest_path(moves(mover, false)?, start, target)? else {
        return Ok("no safe route".into());
    };
    Ok(path
        .iter()
        .map(|at| at.to_algebraic().unwrap_or_else(|| at.to_string()))
        .collect::<Vec<_>>()
        .join(" "))
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args_os()
        .skip(1)
        .map(|word| word.to_string_lossy().into())
        .collect();
    let answer = match &arguments[..] {
        [] => solve("7k/8/8/3q4/8/8/8/N3K3 w - - 0 1", "a1", "d5"),
        [fen, from, to] => solve(fen, from, to),
        _ => Err("expected a FEN in quotes, the mover's square and the target's".into()),
    };
    match answer {
        Ok(answer) => _ = writeln!(std::io::stdout(), "{answer}"),
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
