//! Reads the walls and the irregular squares of 64 × 64 squares of a board.

use crate::board::{Bitboard, Corner, Costs, Edges, TILE_SIDE};
use crate::features::{PASSES, STOPS};
use crate::moves::Walker;
use crate::{Board, Square};

/// The side of the area that is read.
const AREA_SIDE: usize = u64::BITS as usize;

/// Where more than one square of ground in this many is irregular, jumps are too short to pay, and
/// all count as irregular. See the rows "roads" and "swamps" in `benches/ratios`.
const GROUND_PER_IRREGULAR: u32 = 8;

/// A set of the area's squares: a word for each column, whose bit `k` is row `k`.
pub(super) type Columns = [u64; AREA_SIDE];

/// The squares that are in a bitboard or off the board, in the area that starts at `first`.
pub(super) fn read_area(board: &Board, squares: Option<&Bitboard>, first: Square) -> Columns {
    let mut columns = [0; AREA_SIDE];
    for (left, columns) in (0..)
        .step_by(TILE_SIDE)
        .zip(columns.chunks_exact_mut(TILE_SIDE))
    {
        let tiles =
            [0, 16, 32, 48].map(|top| board.tile_without(squares, Corner::at(first + (left, top))));
        for (x, column) in columns.iter_mut().enumerate() {
            *column = !tiles
                .iter()
                .rfold(0, |column, tile| column << TILE_SIDE | u64::from(tile[x]));
        }
    }
    columns
}

/// The squares of the area that are no walls and are not regular. Those along its boundary may be
/// missing.
pub(super) fn irregular(board: &Board, walker: &Walker, first: Square, walls: &Columns) -> Columns {
    let mut irregular = grown(&special_squares(board, walker, first, walls));
    if let Some(costs) = board.costs() {
        add_changes_of_cost(&mut irregular, board, costs, first, walls);
    }
    add_seams(&mut irregular, board, first);
    let (mut irregular_count, mut ground_count) = (0, 0);
    for (irregular, walls) in irregular.iter_mut().zip(walls) {
        *irregular &= !walls;
        irregular_count += irregular.count_ones();
        ground_count += walls.count_zeros();
    }
    if irregular_count * GROUND_PER_IRREGULAR > ground_count {
        return walls.map(|walls| !walls);
    }
    irregular
}

/// The squares that make their whole 3 × 3 neighbourhood irregular: traps, those from which an edge
/// is not `Open`, and, if the piece has legs, `Stop` and `Pass` squares. To a piece without legs
/// those two are plain ground and plain walls.
fn special_squares(board: &Board, walker: &Walker, first: Square, walls: &Columns) -> Columns {
    let mut special = [0; AREA_SIDE];
    if board.traps().is_some() {
        let traps = read_area(board, board.traps(), first);
        special = core::array::from_fn(|x| traps[x] & !walls[x]);
    }
    if walker.has_legs && board.features((1, 1)).has_any(STOPS | PASSES) {
        let impassable = read_area(board, board.impassable(), first);
        special = core::array::from_fn(|x| special[x] | impassable[x] ^ walls[x]);
    }
    if let Some(edges) = board.edge_store() {
        add_starts_of_edges(&mut special, board, edges, first);
    }
    special
}

/// The squares, and all their neighbours.
fn grown(squares: &Columns) -> Columns {
    core::array::from_fn(|x| {
        let sideways =
            squares[x.saturating_sub(1)] | squares[x] | squares[(x + 1).min(AREA_SIDE - 1)];
        sideways | sideways << 1 | sideways >> 1
    })
}

fn add_starts_of_edges(special: &mut Columns, board: &Board, edges: &Edges, first: Square) {
    let tiles = |first: i32, side: i32| {
        (first.max(0) & -(TILE_SIDE as i32)..side.min(first + AREA_SIDE as i32)).step_by(TILE_SIDE)
    };
    for top in tiles(first.y, board.height()) {
        for left in tiles(first.x, board.width()) {
            let down = top - first.y;
            for (x, starts) in (left - first.x..).zip(edges.starts(Square::new(left, top))) {
                if let Some(column) = special.get_mut(x as usize) {
                    *column |= u64::from(starts) << down.max(0) >> (-down).max(0);
                }
            }
        }
    }
}

/// Adds both squares of each pair of neighbours that are no walls and differ in cost.
fn add_changes_of_cost(
    irregular: &mut Columns,
    board: &Board,
    costs: &Costs,
    first: Square,
    walls: &Columns,
) {
    let on_board =
        |first: i32, side: i32| first.max(0) as usize..side.min(first + AREA_SIDE as i32) as usize;
    let columns = on_board(first.x, board.width());
    let rows = on_board(first.y, board.height());
    let row = |y: usize| &costs.surcharges(y)[columns.clone()];
    let any_cost = row(rows.start)[0];
    // A fold has no early exit, and so is vectorised.
    let differing_bits = |y: usize| row(y).iter().fold(0, |bits, cost| bits | cost ^ any_cost);
    if rows.clone().all(|y| differing_bits(y) == 0) {
        return;
    }
    let mut area = [[0; AREA_SIDE + 1]; AREA_SIDE + 1];
    let left = (columns.start as i32 - first.x) as usize;
    for y in rows {
        area[(y as i32 - first.y) as usize][left..][..columns.len()].copy_from_slice(row(y));
    }
    // Every pair of neighbours is one of these four in some group of 2 × 2 squares.
    for pair in [
        [(0, 0), (1, 0)],
        [(0, 0), (0, 1)],
        [(0, 0), (1, 1)],
        [(1, 0), (0, 1)],
    ] {
        let differs = groups_that_differ(&area, left + columns.len(), pair);
        let [(ax, ay), (bx, by)] = pair;
        for x in 0..AREA_SIDE - 1 {
            let pairs = differs[x] & !walls[x + ax] >> ay & !walls[x + bx] >> by;
            irregular[x + ax] |= pairs << ay;
            irregular[x + bx] |= pairs << by;
        }
    }
}

/// The first squares of the groups of 2 × 2 squares in which these two squares differ in cost. Only
/// the first `width` columns are on the board.
#[inline(never)]
fn groups_that_differ(
    area: &[[u16; AREA_SIDE + 1]; AREA_SIDE + 1],
    width: usize,
    [(ax, ay), (bx, by)]: [(usize, usize); 2],
) -> Columns {
    let mut differs = [0; AREA_SIDE];
    for top in (0..AREA_SIDE).step_by(TILE_SIDE) {
        let mut band = [0u16; AREA_SIDE];
        for y in (top..top + TILE_SIDE).rev() {
            let pairs = area[y + ay][ax..][..width]
                .iter()
                .zip(&area[y + by][bx..][..width]);
            for (bits, (a, b)) in band.iter_mut().zip(pairs) {
                *bits = *bits << 1 | u16::from(a != b);
            }
        }
        for (column, bits) in differs.iter_mut().zip(&band[..width]) {
            *column |= u64::from(*bits) << top;
        }
    }
    differs
}

/// Adds the squares beside a seam, so that no jump crosses one.
fn add_seams(irregular: &mut Columns, board: &Board, first: Square) {
    let within = |at: i32| usize::try_from(at).ok().filter(|&at| at < AREA_SIDE);
    if board.wrap().joins_x() {
        for x in [0, board.width() - 1]
            .into_iter()
            .filter_map(|x| within(x - first.x))
        {
            irregular[x] = u64::MAX;
        }
    }
    if board.wrap().joins_y() {
        for y in [0, board.height() - 1]
            .into_iter()
            .filter_map(|y| within(y - first.y))
        {
            irregular.iter_mut().for_each(|column| *column |= 1 << y);
        }
    }
}
