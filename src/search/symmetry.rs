//! The rotations and reflections of a board that change no distance.
//!
//! The diameter needs a search from only one square of each *orbit*: a set of squares that the
//! symmetries map to each other.

use smallvec::SmallVec;

use crate::features::{SQUARE_COSTS, TERRAIN, WRAP};
use crate::moves::Transform;
use crate::{Board, Moves, Square};

pub(super) struct Symmetries<'a> {
    board: &'a Board,
    /// Every symmetry but the identity.
    transforms: SmallVec<[Transform; 8]>,
}

impl<'a> Symmetries<'a> {
    /// The symmetries that both the board and the fitted moves have. Edges that affect the piece
    /// rule them all out.
    pub(super) fn new(board: &'a Board, moves: &Moves) -> Symmetries<'a> {
        let features = board.features(moves.facts().span);
        let is_supported = features.are_among(TERRAIN | SQUARE_COSTS | WRAP);
        let transposable =
            board.width() == board.height() && board.wrap().joins_x() == board.wrap().joins_y();
        let contents = |at| (board.terrain(at), board.cost(at));
        let keeps_shape = |transform: Transform| transposable || !transform.swaps();
        let keeps_moves = |transform| {
            moves
                .iter()
                .map(|mv| mv.transformed(transform))
                .collect::<Moves>()
                == *moves
        };
        let keeps_squares = |transform| {
            let is_kept = |at| contents(at) == contents(image(board, transform, at));
            is_empty(board) || board.squares().all(is_kept)
        };
        let holds = |&transform: &Transform| {
            is_supported
                && keeps_shape(transform)
                && keeps_moves(transform)
                && keeps_squares(transform)
        };
        Symmetries {
            board,
            transforms: Transform::all().skip(1).filter(holds).collect(),
        }
    }

    /// A square, and its image under each symmetry.
    pub(super) fn images(&self, at: Square) -> impl Iterator<Item = Square> {
        core::iter::once(at).chain(
            self.transforms
                .iter()
                .map(move |&transform| image(self.board, transform, at)),
        )
    }

    /// Whether a square represents its orbit. At least one square of every orbit does.
    pub(super) fn is_representative(&self, at: Square) -> bool {
        // An empty board looks the same from every square along a wrapped axis, so translations
        // along that axis are symmetries too.
        let is_empty = is_empty(self.board);
        let wrap = self.board.wrap();
        let translated = |at: Square| {
            Square::new(
                if is_empty && wrap.joins_x() { 0 } else { at.x },
                if is_empty && wrap.joins_y() { 0 } else { at.y },
            )
        };
        let precedes_image =
            |&transform: &Transform| at <= translated(image(self.board, transform, at));
        at == translated(at) && self.transforms.iter().all(precedes_image)
    }
}

/// Whether a board has no terrain, costs or edges. It may wrap.
fn is_empty(board: &Board) -> bool {
    board.features((u32::MAX, u32::MAX)).are_among(WRAP)
}

/// Where a rotation or reflection about the middle of the board takes a square.
fn image(board: &Board, transform: Transform, at: Square) -> Square {
    // The offset from the middle is doubled to make it an integer. It fits an `i32`, since the
    // board has at most 2²⁸ squares.
    let (right, bottom) = (board.width() - 1, board.height() - 1);
    let (x, y) = transform.apply((2 * at.x - right, 2 * at.y - bottom));
    Square::new((x + right) / 2, (y + bottom) / 2)
}
