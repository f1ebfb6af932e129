//! Where scans stop, as rows and as columns of bits. They are compiled a block at a time when a
//! search first comes to them, and kept until the board changes there.
//!
//! A block has 62 × 62 squares, so that a line of it and the square beyond each end fill one word.
//! A scan that leaves its block continues through the next ones, and the first block remembers
//! where it ended.
//!
//! A scan *ascends* if it goes toward higher bits, which is toward greater `x` or `y`. A scan is
//! *promising* unless it is known to end at a wall.

use alloc::vec::Vec;

use super::irregular::{Columns, irregular, read_area};
use crate::board::TILE_SIDE;
use crate::engine::bitboard::transpose::transpose;
use crate::moves::{Gait, Walker};
use crate::{Board, Result, Square, limits};

/// The side of a block.
pub(super) const BLOCK_SIDE: u32 = 62;

/// A scan ends after this many further blocks, which bounds how far an edit can matter.
const MAX_CROSSED: u32 = 7;

/// The bit at which a scan leaves its block: descending, and ascending.
const EXITS: [u32; 2] = [0, 63];

/// How many blocks a board has across, and down.
pub(super) fn count(board: &Board) -> [usize; 2] {
    [board.width(), board.height()].map(|side| (side as u32).div_ceil(BLOCK_SIDE) as usize)
}

/// Where a scan ends.
#[derive(Clone, Copy)]
pub(super) struct ScanEnd {
    pub(super) moves: u32,
    /// `false` if its last square is a wall.
    pub(super) finds_jump_point: bool,
}

/// A [`ScanEnd`] packed into 16 bits, with its moves counted from the exit of a block. 0 means that
/// it is not known.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Beyond(u16);

impl Beyond {
    const UNKNOWN: Beyond = Beyond(0);

    #[inline(always)]
    fn new(end: ScanEnd) -> Beyond {
        Beyond(2 * (end.moves as u16 + 1) + u16::from(end.finds_jump_point))
    }

    #[inline(always)]
    fn end(self) -> ScanEnd {
        ScanEnd {
            moves: u32::from(self.0 / 2) - 1,
            finds_jump_point: self.0 & 1 != 0,
        }
    }
}

/// The rows or the columns of a block, each in bits 1 to 62 of a word. Of each pair of arrays, the
/// first is for scans that descend, and the second for scans that ascend.
struct Lines {
    /// The walls, and the squares off the board.
    walls: [u64; 64],
    irregular: [u64; 64],
    /// Where a scan stops: at a wall, an irregular square, a forced neighbour or the exit.
    stops: [[u64; 64]; 2],
    /// The irregular squares, and the starts of all scans but those that are known to end at a
    /// wall.
    promising: [[u64; 64]; 2],
    /// Where a scan ends that leaves the block by the exit.
    beyond: [[Beyond; 64]; 2],
}

/// The bits from which a scan gets to one of `ends`, which are among the `stops`: a Kogge–Stone
/// fill.
#[inline(always)]
fn starts(ends: u64, stops: u64, ascends: bool) -> u64 {
    let back = |bits: u64, by: u32| if ascends { bits >> by } else { bits << by };
    let mut reached = ends;
    let mut free = !stops;
    for by in [1, 2, 4, 8, 16, 32] {
        reached |= free & back(reached, by);
        free &= back(free, by);
    }
    back(reached, 1)
}

impl Lines {
    const BLANK: Lines = Lines {
        walls: [0; 64],
        irregular: [0; 64],
        stops: [[0; 64]; 2],
        promising: [[0; 64]; 2],
        beyond: [[Beyond::UNKNOWN; 64]; 2],
    };

    /// Works out the stops from the walls and the irregular squares.
    fn find_stops(&mut self, gait: Gait) {
        for line in 1..=BLOCK_SIDE as usize {
            let (before, after) = (self.walls[line - 1], self.walls[line + 1]);
            // A king turns beside the last square of a wall, and the other walkers beside the first
            // square after it.
            let forced = |walls: u64| match gait {
                Gait::King => [walls & !(walls << 1), walls & !(walls >> 1)],
                Gait::Wazir | Gait::NoCorners => [walls >> 1 & !walls, walls << 1 & !walls],
            };
            for (way, exit) in EXITS.into_iter().enumerate() {
                let forced = forced(before)[way] | forced(after)[way];
                self.stops[way][line] =
                    forced | self.walls[line] | self.irregular[line] | 1 << exit;
            }
        }
    }

    /// Forgets all that scans have learned of other blocks.
    fn forget_beyond(&mut self) {
        self.beyond = Lines::BLANK.beyond;
        for line in 0..64 {
            for way in 0..2 {
                let stops = self.stops[way][line];
                self.promising[way][line] =
                    starts(stops & !self.walls[line], stops, way == 1) | self.irregular[line];
            }
        }
    }

    /// The bit of a line at which a scan from the bit `start` stops, and whether that is no wall.
    #[inline(always)]
    fn stop(&self, line: u32, start: u32, ascends: bool) -> (u32, bool) {
        let stops = self.stops[usize::from(ascends)][line as usize % 64];
        let stop = if ascends {
            (stops & !1 << (start % 64) | 1 << 63).trailing_zeros()
        } else {
            (stops & !(!0 << (start % 64)) | 1).ilog2()
        };
        (stop, self.walls[line as usize % 64] >> stop & 1 == 0)
    }
}

/// 62 × 62 squares. An *axis* is an index into its `lines`: 0 for its rows, which scans along `x`
/// read, and 1 for its columns.
pub(super) struct Block {
    lines: [Lines; 2],
    /// For each of the four diagonal directions, the squares where earlier searches found nothing
    /// to do. A diagonal has one word, which it shares with the diagonal 64 squares away. Its bits
    /// are in the order in which it passes them.
    quiet: [[u64; 64]; 4],
}

impl Block {
    /// The walls among the nine squares around a place, in row-major order from the lowest bit.
    #[inline(always)]
    pub(super) fn walls_around(&self, [x, y]: [u32; 2]) -> u16 {
        let row = |y: u32| (self.lines[0].walls[y as usize % 64] >> ((x - 1) % 64) & 7) as u16;
        row(y - 1) | row(y) << 3 | row(y + 1) << 6
    }

    #[inline(always)]
    pub(super) fn is_irregular(&self, [x, y]: [u32; 2]) -> bool {
        self.lines[0].irregular[y as usize % 64] >> (x % 64) & 1 != 0
    }

    /// The word of [`quiet`](Block::quiet) for the diagonal through a place, and the place's bit
    /// there.
    #[inline(always)]
    pub(super) fn quiet_line<const DX: i32, const DY: i32>(
        &mut self,
        [x, y]: [u32; 2],
    ) -> (&mut u64, u32) {
        let direction = 2 * usize::from(DX > 0) + usize::from(DY > 0);
        let line = x.wrapping_add_signed(-DX * DY * y as i32) % 64;
        (
            &mut self.quiet[direction][line as usize],
            if DY > 0 { y } else { !y } % 64,
        )
    }

    /// `false` if a place is regular and a scan from it is sure to end at a wall. Such a scan finds
    /// nothing, so a route does not depend on how many of them earlier searches have recorded.
    #[inline(always)]
    pub(super) fn is_promising(&self, within: [u32; 2], axis: usize, ascends: bool) -> bool {
        let line = self.lines[axis].promising[usize::from(ascends)][within[1 - axis] as usize % 64];
        line >> (within[axis] % 64) & 1 != 0
    }
}

/// A square's block, and its column and row there, from 1.
#[derive(Clone, Copy)]
pub(super) struct BlockSquare {
    pub(super) block: usize,
    pub(super) within: [u32; 2],
}

/// What has to be done to a block before its next use. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Due {
    Nothing,
    ForgetBeyond,
    Compile,
}

#[derive(Clone, Copy)]
struct Slot {
    /// An index into the blocks, or `u32::MAX` if it has never been compiled.
    block: u32,
    due: Due,
}

/// The board and the piece that blocks are compiled for.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) board: &'a Board,
    pub(super) walker: Walker,
}

#[derive(Default)]
pub(in crate::engine::scalar) struct Blocks {
    /// How many blocks the board has across, and down.
    size: [usize; 2],
    /// One for each block of the board in row-major order, or none before the first jump.
    slots: Vec<Slot>,
    pub(super) blocks: Vec<Block>,
    /// How often a block has been compiled.
    #[cfg(test)]
    pub(in crate::engine::scalar) compilations: usize,
}

impl Blocks {
    pub(in crate::engine::scalar) fn clear(&mut self) {
        self.slots.clear();
        self.blocks.clear();
    }

    /// Forgets all that depends on the tile that starts at `corner`.
    pub(in crate::engine::scalar) fn invalidate(&mut self, corner: Square) {
        if self.slots.is_empty() {
            return;
        }
        let [across, down] = self.size;
        let touched = |first: i32, blocks: usize| {
            let block = |at: i32| (at.max(0) as usize / BLOCK_SIDE as usize).min(blocks - 1);
            block(first - 1)..block(first + TILE_SIDE as i32) + 1
        };
        let in_line = |at: usize, blocks: usize| {
            at.saturating_sub(MAX_CROSSED as usize)..(at + MAX_CROSSED as usize + 1).min(blocks)
        };
        let mut mark = |column: usize, row: usize, due: Due| {
            let slot = &mut self.slots[row * across + column];
            slot.due = slot.due.max(due);
        };
        for row in touched(corner.y, down) {
            for column in touched(corner.x, across) {
                in_line(column, across).for_each(|other| mark(other, row, Due::ForgetBeyond));
                in_line(row, down).for_each(|other| mark(column, other, Due::ForgetBeyond));
                mark(column, row, Due::Compile);
            }
        }
    }

    /// The place of a square, whose block is up to date.
    #[inline(always)]
    pub(super) fn place(&mut self, scene: &Scene<'_>, at: Square) -> Result<BlockSquare> {
        let (column, row) = (at.x as u32 / BLOCK_SIDE, at.y as u32 / BLOCK_SIDE);
        let block = match self
            .slots
            .get(row as usize * self.size[0] + column as usize)
        {
            Some(&Slot {
                block,
                due: Due::Nothing,
            }) => block as usize,
            _ => self.update(scene, column as usize, row as usize)?,
        };
        let within = [
            at.x as u32 - column * BLOCK_SIDE + 1,
            at.y as u32 - row * BLOCK_SIDE + 1,
        ];
        Ok(BlockSquare { block, within })
    }

    /// Scans from a square along an axis.
    #[inline(always)]
    pub(super) fn scan<const AXIS: usize>(
        &mut self,
        scene: &Scene<'_>,
        from: Square,
        place: BlockSquare,
        ascends: bool,
    ) -> Result<ScanEnd> {
        let lines = &self.blocks[place.block].lines[AXIS];
        let line = place.within[1 - AXIS];
        let start = place.within[AXIS];
        let (stop, finds_jump_point) = lines.stop(line, start, ascends);
        let leaves_block = finds_jump_point & !(1..=BLOCK_SIDE).contains(&stop);
        let remembered = lines.beyond[usize::from(ascends)][line as usize % 64];
        let here = Beyond::new(ScanEnd {
            moves: 0,
            finds_jump_point,
        });
        let rest = match core::hint::select_unpredictable(leaves_block, remembered, here) {
            Beyond::UNKNOWN => self.scan_beyond(scene, from, place, AXIS, ascends)?,
            known => known.end(),
        };
        Ok(ScanEnd {
            moves: stop.abs_diff(start) + rest.moves,
            ..rest
        })
    }

    /// Follows a scan from the exit of its first block, and remembers there how it ends.
    #[cold]
    fn scan_beyond(
        &mut self,
        scene: &Scene<'_>,
        from: Square,
        first: BlockSquare,
        axis: usize,
        ascends: bool,
    ) -> Result<ScanEnd> {
        let way = usize::from(ascends);
        let (exit, entry) = (EXITS[way], EXITS[1 - way]);
        let mut end = ScanEnd {
            moves: 0,
            finds_jump_point: true,
        };
        for _ in 0..MAX_CROSSED {
            let distance = (first.within[axis].abs_diff(exit) + end.moves) as i32;
            let along = if ascends { distance } else { -distance };
            let place = self.place(
                scene,
                from + if axis == 0 { (along, 0) } else { (0, along) },
            )?;
            // That is the first square of its block, so the scan continues there from the square
            // before.
            let (stop, finds_jump_point) =
                self.blocks[place.block].lines[axis].stop(place.within[1 - axis], entry, ascends);
            end = ScanEnd {
                moves: end.moves + stop.abs_diff(entry) - 1,
                finds_jump_point,
            };
            if stop != exit || !finds_jump_point {
                break;
            }
        }
        let lines = &mut self.blocks[first.block].lines[axis];
        let line = first.within[1 - axis] as usize;
        if !end.finds_jump_point {
            let futile = starts(1 << exit, lines.stops[way][line], ascends);
            lines.promising[way][line] &= !futile | lines.irregular[line];
        }
        lines.beyond[way][line] = Beyond::new(end);
        Ok(end)
    }

    /// Does what is due for a block, and returns its index.
    #[cold]
    fn update(&mut self, scene: &Scene<'_>, column: usize, row: usize) -> Result<usize> {
        if self.slots.is_empty() {
            self.size = count(scene.board);
            let len = self.size[0] * self.size[1];
            limits::reserve(&mut self.slots, len)?;
            self.slots.resize(
                len,
                Slot {
                    block: u32::MAX,
                    due: Due::Compile,
                },
            );
        }
        let slot = &mut self.slots[row * self.size[0] + column];
        if slot.block == u32::MAX {
            limits::push(
                &mut self.blocks,
                Block {
                    lines: [Lines::BLANK; 2],
                    quiet: [[0; 64]; 4],
                },
            )?;
            slot.block = self.blocks.len() as u32 - 1;
        }
        let block = &mut self.blocks[slot.block as usize];
        if slot.due == Due::Compile {
            let before = |index: usize| (index as u32 * BLOCK_SIDE) as i32 - 1;
            block.compile(scene, Square::new(before(column), before(row)));
            #[cfg(test)]
            {
                self.compilations += 1;
            }
        }
        block.lines.iter_mut().for_each(Lines::forget_beyond);
        block.quiet = [[0; 64]; 4];
        slot.due = Due::Nothing;
        Ok(slot.block as usize)
    }
}

impl Block {
    /// `first` is the square diagonally before the block's own first one.
    fn compile(&mut self, Scene { board, walker }: &Scene<'_>, first: Square) {
        let [rows, columns] = &mut self.lines;
        columns.walls = read_area(board, board.unlandable(), first);
        columns.irregular = irregular(board, walker, first, &columns.walls);
        rows.walls = transposed(columns.walls);
        rows.irregular = transposed(columns.irregular);
        rows.find_stops(walker.gait);
        columns.find_stops(walker.gait);
    }
}

/// Transposes a matrix of 64 × 64 bits. A blank one needs no work.
fn transposed(mut words: Columns) -> [u64; 64] {
    if words != [0; 64] {
        transpose(&mut words);
    }
    words
}
