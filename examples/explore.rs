//! Shows how far any piece is from every square of any board.
//!
//! ```sh
//! cargo run --example explore -- --help
//! ```

mod cost_grid;

use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use leapers::pieces::*;
use leapers::{Board, DistanceMap, Move, MoveSet, Moves, Square, Terrain, Wrap};

type Outcome<T> = Result<T, Box<dyn Error>>;

const PIECES: [(&str, &dyn MoveSet); 20] = [
    ("knight", &Knight),
    ("knight-elephant", &KnightElephant),
    ("king", &King),
    ("king-no-corners", &KingNoCorners),
    ("rook", &Rook),
    ("bishop", &Bishop),
    ("queen", &Queen),
    ("wazir", &Wazir),
    ("ferz", &Ferz),
    ("camel", &Camel),
    ("zebra", &Zebra),
    ("giraffe", &Giraffe),
    ("nightrider", &Nightrider),
    ("xiangqi-horse", &XiangqiHorse),
    ("xiangqi-elephant", &XiangqiElephant),
    ("janggi-elephant", &JanggiElephant),
    ("shogi-knight", &ShogiKnight),
    ("grasshopper", &Riding(&King, Move::land_behind_hurdle)),
    ("janggi-cannon", &Riding(&Wazir, Move::ride_over_hurdle)),
    ("puck", &Riding(&Wazir, Move::ride_until_blocked)),
];

/// A piece, and a function that turns each of its leaps into a ride.
struct Riding(&'static dyn MoveSet, fn(Move) -> Move);

impl MoveSet for Riding {
    fn moves(&self) -> Moves {
        self.0.moves().into_iter().map(self.1).collect()
    }
}

fn piece_names() -> String {
    PIECES.map(|(name, _)| name).join(", ")
}

/// Shows how many steps a piece needs to reach each square of a board.
/// A move takes its own cost × the cost of the square where it ends, in steps. Both are 1 unless given.
#[derive(Parser)]
#[command(name = "explore", after_help = format!("\
Pieces: {}
The grasshopper and the cannon need a hurdle (# or x) to hop over. The puck slides until it is blocked.

Terrain in a grid:
  .  open
  #  a wall
  x  a move may end here, but not go through
  ~  a move may go through, but not end here
  ^  a trap: a route that ends a move here is over

Examples:
  explore --from a1 --to h8
  explore --piece nN --board 9x10 --from b1 --from h1
  explore --piece king-no-corners --move-costs 5,7 --board field.txt --costs swamps.csv --to 9,4
  explore --piece king --board city.map --from 10,20 --to 200,180 --svg city.svg", piece_names()))]
struct Options {
    /// A name from the list below, or Betza notation such as fmW or R2
    #[arg(short, long, default_value = "knight")]
    piece: String,
    /// A size as WIDTHxHEIGHT, or a file with a grid of . # x ~ ^, a FEN or a Moving AI map.
    /// A FEN's pieces are walls, except on the squares given with --from and --to
    #[arg(short, long, default_value = "8x8")]
    board: String,
    /// A file with each square's cost, from 1 to 65535: numbers separated by commas, semicolons, tabs or spaces, or rows of
    /// digits. A # is a wall. The rows are in the same order as in the board's file. If --board is a size, the first
    /// row is y = 0, which is rank 1
    #[arg(short, long, value_name = "FILE")]
    costs: Option<PathBuf>,
    /// The cost of a move along a row or a column, and the cost of any other move. With king-no-corners, 5,7 is octile distance
    #[arg(short, long, value_name = "STRAIGHT,OTHER", value_parser = move_costs, allow_hyphen_values = true)]
    move_costs: Option<(u16, u16)>,
    /// A source, as e4 or as x,y from 0. Repeat it for several
    #[arg(short, long, default_value = "a1", value_name = "SQUARE", value_parser = square, allow_hyphen_values = true)]
    from: Vec<Square>,
    /// A target: also shows a shortest path to it
    #[arg(short, long, value_name = "SQUARE", value_parser = square, allow_hyphen_values = true)]
    to: Option<Square>,
    /// Joins the board's edges
    #[arg(short, long, value_enum)]
    wrap: Option<Axes>,
    /// Writes a heat map to this file instead of printing the diagram (needs --features svg)
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Axes {
    X,
    Y,
    Both,
}

fn square(text: &str) -> Result<Square, String> {
    let pair = text
        .split_once(',')
        .and_then(|(x, y)| Some(Square::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    pair.or_else(|| Square::from_algebraic(text).ok())
        .ok_or("expected a square such as e4, or x,y such as 4,3".into())
}

fn move_costs(text: &str) -> Result<(u16, u16), String> {
    let cost = |text: &str| text.trim().parse().ok().filter(|&cost| cost > 0);
    let pair = text
        .split_once(',')
        .and_then(|(straight, other)| Some((cost(straight)?, cost(other)?)));
    pair.ok_or("expected two whole numbers from 1 to 65535, such as 5,7".into())
}

fn costing(piece: Moves, (straight, other): (u16, u16)) -> Moves {
    let cost = |mv: &Move| {
        if matches!(mv.offset(), (0, _) | (_, 0)) {
            straight
        } else {
            other
        }
    };
    piece
        .into_iter()
        .map(|mv| mv.clone().costing(cost(&mv)))
        .collect()
}

fn piece(text: &str) -> Outcome<Moves> {
    let letters = |name: &str| name.trim().replace(['-', '_', ' '], "").to_lowercase();
    match PIECES
        .iter()
        .find(|(name, _)| letters(name) == letters(text))
    {
        Some((_, piece)) => Ok(piece.moves()),
        None => Moves::from_betza(text).map_err(|error| {
            format!(
                "{text:?} is not Betza notation ({error}), nor one of: {}",
                piece_names()
            )
            .into()
        }),
    }
}

/// The board, and whether to draw it as a chess diagram, with rank 1 at the bottom.
fn board(options: &Options) -> Outcome<(Board, bool)> {
    let size = options
        .board
        .split_once(['x', 'X', '×'])
        .and_then(|(x, y)| Some((x.trim().parse().ok()?, y.trim().parse().ok()?)));
    if let Some((width, height)) = size {
        let board = with_costs(Board::new(width, height)?, options, false)?;
        return Ok((board, width <= 26));
    }
    let name = &options.board;
    let text = std::fs::read_to_string(name).map_err(|error| {
        format!("{name:?} is no size such as 8x8, and cannot be read as a file: {error}")
    })?;
    let first = text
        .trim_start_matches('\u{FEFF}')
        .split_whitespace()
        .next()
        .unwrap_or("");
    let is_fen = first.contains('/');
    let board = if first.eq_ignore_ascii_case("type") || first.eq_ignore_ascii_case("height") {
        Board::from_moving_ai(&text)
    } else if is_fen {
        Board::from_fen(&text, |at, _| match at {
            _ if options.from.contains(&at) => Terrain::Open,
            _ if options.to == Some(at) => Terrain::Stop,
            _ => Terrain::Blocked,
        })
    } else {
        text.parse()
    };
    let board = board.map_err(|error| format!("{name}: {error}"))?;
    Ok((with_costs(board, options, is_fen)?, is_fen))
}

/// Adds the costs and walls of the `--costs` file to the board.
/// A FEN lists its last row first, so its file of costs does too.
fn with_costs(board: Board, options: &Options, is_fen: bool) -> Outcome<Board> {
    let Some(file) = &options.costs else {
        return Ok(board);
    };
    let text = std::fs::read_to_string(file)
        .map_err(|error| format!("cannot read {}: {error}", file.display()))?;
    let mut costed = cost_grid::read(&text, board.width(), board.height(), is_fen)
        .map_err(|error| format!("{}: {error}", file.display()))?;
    for at in board.squares() {
        if costed.terrain(at) == Some(Terrain::Open) {
            costed.set(at, board.terrain(at).unwrap_or_default())?;
        }
    }
    Ok(costed)
}

#[cfg(feature = "svg")]
fn draw(
    file: &Path,
    map: &DistanceMap,
    title: &str,
    path: &[Square],
    chess_style: bool,
) -> Outcome<()> {
    let picture = map.svg()?.title(title).path(path)?;
    let picture = if chess_style {
        picture.chess_style()
    } else {
        picture
    };
    std::fs::write(file, picture.to_string())
        .map_err(|error| format!("cannot write {}: {error}", file.display()).into())
}

#[cfg(not(feature = "svg"))]
fn draw(_: &Path, _: &DistanceMap, _: &str, _: &[Square], _: bool) -> Outcome<()> {
    Err("--svg needs the feature svg: cargo run --features svg --example explore -- …".into())
}

fn explore(options: &Options) -> Outcome<()> {
    let piece = piece(&options.piece)?;
    let (board, chess_style) = board(options)?;
    let board = board.with_wrap(match options.wrap {
        None => Wrap::None,
        Some(Axes::X) => Wrap::X,
        Some(Axes::Y) => Wrap::Y,
        Some(Axes::Both) => Wrap::Both,
    });
    let name = |at: &Square| {
        at.to_algebraic()
            .filter(|_| board.width() <= 26)
            .unwrap_or(format!("{},{}", at.x, at.y))
    };
    if let Some(at) = options
        .from
        .iter()
        .chain(&options.to)
        .find(|&at| !board.contains(at))
    {
        return Err(format!(
            "{} is off the {}x{} board",
            name(at),
            board.width(),
            board.height()
        )
        .into());
    }
    let map = board.distances_from_any(
        costing(piece, options.move_costs.unwrap_or((1, 1))),
        &options.from,
    )?;
    let path = options.to.map(|to| (to, map.path(to).unwrap_or_default()));

    let mut out = io::BufWriter::new(io::stdout().lock());
    match &options.svg {
        Some(file) => {
            let title = format!("{} on {}", options.piece, options.board);
            draw(
                file,
                &map,
                &title,
                path.as_ref().map_or(&[], |(_, path)| path),
                chess_style,
            )?;
        }
        None => writeln!(out, "{}", map.diagram())?,
    }
    match path {
        Some((to, path)) if path.is_empty() => writeln!(out, "{} is unreachable", name(&to))?,
        Some((to, path)) => {
            let counted =
                |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
            write!(out, "{}", counted(path.len() - 1, "move"))?;
            if let Some(steps) = map
                .get(to)
                .filter(|_| options.costs.is_some() || options.move_costs.is_some())
            {
                write!(out, ", {}", counted(steps as usize, "step"))?;
            }
            writeln!(
                out,
                ": {}",
                path.iter().map(name).collect::<Vec<_>>().join(" ")
            )?;
        }
        None => {}
    }
    Ok(out.flush()?)
}

fn main() -> ExitCode {
    match explore(&Options::parse()) {
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe) =>
        {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
