//! Which squares can reach each other.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::Searcher;
use crate::engine::regions::Components;
use crate::{Board, Result, Square};

impl Searcher {
    /// Divides the `Open` and `Stop` squares into regions: two share one if each can reach the
    /// other.
    ///
    /// These are the rooms or islands of a board: its connected components, or for a piece that
    /// cannot always go back, its strongly connected components. Costs change nothing. A trap is in
    /// no region, and no route continues from a trap.
    ///
    /// ```
    /// use leapers::{Board, Searcher, pieces::{King, Wazir}};
    ///
    /// let board: Board = "
    ///     ..#..
    ///     .#.#.
    ///     #..#.
    /// ".parse()?;
    /// let rooms = Searcher::new(Wazir)?.regions(&board)?;
    /// let label = |x, y| rooms.label((x, y)).map_or("#".into(), |label| label.to_string());
    /// let picture: Vec<String> = (0..3).map(|y| (0..5).map(|x| label(x, y)).collect()).collect();
    /// assert_eq!(picture, [
    ///     "00#11",
    ///     "0#2#1",
    ///     "#22#1",
    /// ]);
    /// assert_eq!(rooms.sizes(), [3, 4, 3]);
    ///
    /// // A king slips between the walls' corners.
    /// assert_eq!(Searcher::new(King)?.regions(&board)?.sizes(), [10]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// It takes about area × moves for any piece, a ride counting as one move. A piece that can
    /// retrace its moves and step along a row is much faster: its time goes by the stretches of
    /// floor in each row, not by their squares. The answer keeps 3 bits a square, 8 bytes a region,
    /// and 4 bytes for each stretch of floor or, for other pieces, each square of a region.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`](crate::Error::Limit) beyond 2²⁸ squares, 2³⁴ squares × moves, or 2³⁰
    /// squares × moves that [ride over a hurdle](crate::Move::ride_over_hurdle).
    #[doc(alias(
        "connected components",
        "strongly connected components",
        "flood fill",
        "islands",
        "rooms"
    ))]
    pub fn regions(&mut self, board: &Board) -> Result<Regions> {
        Ok(Regions {
            width: board.width(),
            height: board.height(),
            labels: self.on(board).regions()?,
        })
    }
}

/// The region of every square: see [`Searcher::regions`].
///
/// Two are equal if they give the same labels to boards of the same size, whatever the pieces.
#[derive(Clone)]
pub struct Regions {
    width: i32,
    height: i32,
    labels: Components,
}

impl Regions {
    /// The label of a square's region, or `None` unless the square is `Open` or `Stop`. Takes O(1).
    ///
    /// Labels count from 0, in row-major order of each region's first square.
    #[inline]
    pub fn label(&self, at: impl Into<Square>) -> Option<usize> {
        let Square { x, y } = at.into();
        let is_on_board = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        let square = is_on_board.then(|| y as usize * self.width as usize + x as usize)?;
        self.labels.get(square).map(|label| label as usize)
    }

    /// The squares in each region, by label. Its length is the number of regions.
    #[inline]
    pub fn sizes(&self) -> &[u64] {
        &self.labels.sizes
    }

    /// The board's size and the regions' sizes: all that is hashed, and the first thing compared.
    fn outline(&self) -> (i32, i32, &[u64]) {
        (self.width, self.height, self.sizes())
    }
}

impl PartialEq for Regions {
    fn eq(&self, other: &Regions) -> bool {
        let mut squares = 0..self.width as usize * self.height as usize;
        self.outline() == other.outline()
            && squares.all(|square| self.labels.get(square) == other.labels.get(square))
    }
}

impl Eq for Regions {}

impl Hash for Regions {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.outline().hash(state);
    }
}

impl fmt::Debug for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Regions")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("regions", &self.sizes().len())
            .finish_non_exhaustive()
    }
}
