//! Finds the rules that a search with state has to try at a node.
//!
//! Most rules hold almost everywhere, and are listed by their state. But a key, a lever or a
//! staircase is a rule on a board with only a few squares of floor. If it has no rides or links, it
//! is *local*: it is also listed by the blocks of 8 × 8 squares in which a search can take it, and
//! costs nothing elsewhere.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::shift;
use crate::board::{BLOCK_SIDE, TILE_SIDE, rows_of_band};
use crate::map::SquareMap;
use crate::sort::sort;
use crate::{Board, Moves, Result, Square, limits};

/// A rule is local if its board has floor in at most this many blocks, and in at most a quarter of
/// all. That bounds the memory of the index.
const MAX_LOCAL_BLOCKS: usize = 64;

/// A rule is not local if its leaps × the blocks of its floor are more than this. That bounds the
/// time of adding it.
const MAX_LEAPS_TO_BLOCKS: usize = 256;

/// The numbers of some rules, in the order in which they were added.
type Numbers = SmallVec<[u32; 4]>;

#[derive(Clone, Default)]
struct Lists {
    everywhere: Numbers,
    local: Numbers,
}

/// The numbers of the rules that a search takes from one state.
#[derive(Clone, Copy, Default)]
pub(crate) struct Leaving<'a> {
    pub(crate) everywhere: &'a [u32],
    pub(crate) local: &'a [u32],
}

impl<'a> Leaving<'a> {
    #[inline]
    pub(crate) fn all(self) -> impl Iterator<Item = u32> + Clone + 'a {
        self.everywhere.iter().chain(self.local).copied()
    }
}

/// The rules that searches in one direction take.
#[derive(Clone)]
pub(super) struct RuleIndex {
    /// The rows of blocks on a board.
    rows: i32,
    /// Keyed by `(state, 0)`.
    by_state: SquareMap<Lists>,
    /// Keyed by a block's column and row, with the rows of each state after those of the state
    /// before.
    by_block: SquareMap<Numbers>,
}

/// The column and the row of the block that holds a square.
#[inline(always)]
pub(crate) fn block_of(at: Square) -> Square {
    Square::new(at.x >> BLOCK_SIDE.ilog2(), at.y >> BLOCK_SIDE.ilog2())
}

/// The columns and the rows of a board's blocks.
pub(crate) fn blocks_along(board: &Board) -> (i32, i32) {
    let last = block_of(Square::new(board.width() - 1, board.height() - 1));
    (last.x + 1, last.y + 1)
}

fn state_key(state: u32) -> Square {
    Square::new(state as i32, 0)
}

impl RuleIndex {
    pub(super) fn new(shape: &Board) -> RuleIndex {
        RuleIndex {
            rows: blocks_along(shape).1,
            by_state: SquareMap::default(),
            by_block: SquareMap::default(),
        }
    }

    fn block_key(&self, state: u32, block: Square) -> Square {
        Square::new(block.x, state as i32 * self.rows + block.y)
    }

    /// Makes the entries for a rule, so that [`add`](RuleIndex::add) cannot fail.
    pub(super) fn reserve(&mut self, state: u32, blocks: Option<&[Square]>) -> Result<()> {
        self.by_state
            .get_or_insert(state_key(state), Lists::default())?;
        for &block in blocks.unwrap_or_default() {
            self.by_block
                .get_or_insert(self.block_key(state, block), Numbers::new())?;
        }
        Ok(())
    }

    /// Lists a rule that is taken from a state: in these blocks if it is local.
    pub(super) fn add(&mut self, number: u32, state: u32, blocks: Option<&[Square]>) {
        const RESERVED: &str = "its entries have been reserved";
        let rules = self.by_state.get_mut(state_key(state)).expect(RESERVED);
        let Some(blocks) = blocks else {
            return rules.everywhere.push(number);
        };
        rules.local.push(number);
        for &block in blocks {
            let key = self.block_key(state, block);
            self.by_block.get_mut(key).expect(RESERVED).push(number);
        }
    }

    #[inline]
    pub(super) fn of_state(&self, state: u32) -> Leaving<'_> {
        let lists = self.by_state.get(state_key(state));
        lists.map_or_else(Leaving::default, |lists| Leaving {
            everywhere: &lists.everywhere,
            local: &lists.local,
        })
    }

    /// The local rules that may be taken from a block in a state.
    #[inline]
    pub(super) fn in_block(&self, state: u32, block: Square) -> &[u32] {
        self.by_block
            .get(self.block_key(state, block))
            .map_or(&[], Numbers::as_slice)
    }
}

/// The blocks in which a move may end on a board, if they are so few that its rules can be local.
pub(super) fn floor_blocks(board: &Board) -> Result<Option<Vec<Square>>> {
    let (columns, rows) = blocks_along(board);
    let max_blocks = MAX_LOCAL_BLOCKS.min(columns as usize * rows as usize / 4);
    let Some(walls) = board.unlandable() else {
        return Ok(None);
    };
    let mut floor_left = board.area() - walls.count();
    if floor_left > (max_blocks * BLOCK_SIDE * BLOCK_SIDE) as u64 {
        return Ok(None);
    }
    let mut blocks = Vec::new();
    let mut band = 0;
    while floor_left > 0 && blocks.len() <= max_blocks {
        let on_board = rows_of_band(band, board.height() as usize);
        for (column, words) in (0..).zip(walls.band(band).chunks(BLOCK_SIDE)) {
            let floor = on_board & !words.iter().fold(u16::MAX, |all, word| all & word);
            if floor == 0 {
                continue;
            }
            let first_row = (band * TILE_SIDE / BLOCK_SIDE) as i32;
            for (row, half) in (first_row..).zip(floor.to_le_bytes()) {
                if half != 0 {
                    limits::push(&mut blocks, Square::new(column, row))?;
                }
            }
            let squares = words.iter().map(|word| (on_board & !word).count_ones());
            floor_left -= u64::from(squares.sum::<u32>());
        }
        band += 1;
    }
    Ok((blocks.len() <= max_blocks).then_some(blocks))
}

/// The blocks from which a leap can end on the floor in some blocks of a board. `None` if they
/// would take long to list.
pub(super) fn starts_of_leaps(
    board: &Board,
    moves: &Moves,
    ends: &[Square],
) -> Result<Option<Vec<Square>>> {
    if ends.len() * moves.len() > MAX_LEAPS_TO_BLOCKS {
        return Ok(None);
    }
    let side = BLOCK_SIDE as i32;
    let squares = |block: &Square| {
        let corner = Square::new(block.x * side, block.y * side);
        (0..side * side).map(move |index| corner + (index % side, index / side))
    };
    let floor = ends
        .iter()
        .flat_map(squares)
        .filter(|&at| board.contains(at) && board.is_landable(at));
    let starts = floor.flat_map(|at| {
        moves
            .offsets()
            .filter_map(move |(dx, dy)| shift(board, at, (-dx, -dy)))
    });
    let mut blocks = limits::listed(starts.map(block_of), Ok)?;
    sort(&mut blocks);
    blocks.dedup();
    Ok(Some(blocks))
}
