//! The ways to turn a board over that change no distance.

use smallvec::SmallVec;

use crate::features::{SQUARE_COSTS, TERRAIN, WRAP};
use crate::moves::Turn;
use crate::{Board, Moves, Square};

pub(super) struct Symmetries<'a> {
    board: &'a Board,
    turns: SmallVec<[Turn; 8]>,
}

impl<'a> Symmetries<'a> {
    /// Those that both the board and the fitted moves have.
    pub(super) fn new(board: &'a Board, moves: &Moves) -> Symmetries<'a> {
        let transposable =
            board.width() == board.height() && board.wrap().joins_x() == board.wrap().joins_y();
        let contents = |at| (board.terrain(at), board.cost(at));
        let holds = |&turn: &Turn| {
            board
                .features(moves.facts().span)
                .are_among(TERRAIN | SQUARE_COSTS | WRAP)
                && (transposable || !turn.swaps())
                && moves.iter().map(|mv| mv.turned(turn)).collect::<Moves>() == *moves
                && (is_uniform(board)
                    || board
                        .squares()
                        .all(|at| contents(at) == contents(image(board, turn, at))))
        };
        Symmetries {
            board,
            turns: Turn::all().skip(1).filter(holds).collect(),
        }
    }

    /// A square, and those that the turns take it to.
    pub(super) fn images(&self, at: Square) -> impl Iterator<Item = Square> {
        core::iter::once(at).chain(
            self.turns
                .iter()
                .map(move |&turn| image(self.board, turn, at)),
        )
    }

    /// Whether a square stands for all that are like it. At least one of every kind does.
    pub(super) fn is_first(&self, at: Square) -> bool {
        // An open board looks the same from every square along a joined axis.
        let (open, wrap) = (is_uniform(self.board), self.board.wrap());
        let slid = |at: Square| {
            Square::new(
                if open && wrap.joins_x() { 0 } else { at.x },
                if open && wrap.joins_y() { 0 } else { at.y },
            )
        };
        at == slid(at)
            && self
                .turns
                .iter()
                .all(|&turn| at <= slid(image(self.board, turn, at)))
    }
}

fn is_uniform(board: &Board) -> bool {
    board.features((u32::MAX, u32::MAX)).are_among(WRAP)
}

fn image(board: &Board, turn: Turn, at: Square) -> Square {
    // Twice the offset from the middle is whole, and fits as the board has at most 2²⁸ squares.
    let (right, bottom) = (board.width() - 1, board.height() - 1);
    let (x, y) = turn.apply((2 * at.x - right, 2 * at.y - bottom));
    Square::new((x + right) / 2, (y + bottom) / 2)
}
