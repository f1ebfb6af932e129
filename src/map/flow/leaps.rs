//! The flow field of a leaper, a row at a time, in loops that the compiler vectorises.
//!
//! For each move, a row is compared with the row that the move leads to, shifted. Where the steps add up, the square
//! takes the move's code. The best move comes last, so it overwrites the others.
//!
//! ```text
//!   row y − 1, shifted by the move (+1, −1)     4  4  5  #  6      # is unreached
//!   plus the move's steps                       5  5  6  #  7
//!   row y                                       5  4  6  6  7
//!   takes the move's code                       ↗     ↗     ↗
//! ```

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{Flow, STILL, Sink, place};
use crate::board::{BAND, Bitboard};
use crate::map::grid::Cells;
use crate::map::{Cell, DistanceMap, Grid, Steps};
use crate::moves::Offset;
use crate::rules::{Direction, Rules, length};
use crate::{Board, Move, Square, limits};

/// In shorter rows, starting a loop for each move takes longer than trying each square.
const LEAST_WIDTH: usize = 6;

pub(super) struct Plan<'a> {
    map: &'a DistanceMap,
    grid: &'a Grid,
    /// The grid's window as a board of its own.
    board: Cow<'a, Board>,
    /// The worst first. A move's code is its index plus one.
    moves: Vec<&'a Move>,
    /// Two rows of scratch space.
    words: Vec<u16>,
}

impl<'a> Plan<'a> {
    /// `None` unless the map is a leaper's grid of some width.
    pub(super) fn new(map: &'a DistanceMap) -> Option<Plan<'a>> {
        let Steps::Grid(grid) = &map.steps else { return None };
        if map.moves.facts().has_rides || map.moves.len() > u16::MAX.into() || grid.layout.width < LEAST_WIDTH {
            return None;
        }
        let board = match grid.window.is_whole() {
            true => Cow::Borrowed(&map.board),
            false => Cow::Owned(map.board.cropped(&grid.window).ok()?),
        };
        let mut moves: Vec<_> = map.moves.iter().collect();
        moves.sort_unstable_by_key(|mv| {
            let (dx, dy) = map.direction.opposite().offset(mv);
            Reverse((length((dx, dy)), dy, dx))
        });
        Some(Plan { map, grid, board, moves, words: limits::filled(2 * grid.layout.width, 0).ok()? })
    }

    /// The offset of each code.
    pub(super) fn offsets(&self) -> impl Iterator<Item = Offset> {
        [STILL].into_iter().chain(self.moves.iter().map(|mv| self.map.direction.opposite().offset(mv)))
    }

    pub(super) fn run(mut self, sink: &mut Sink<'_>) {
        let (mut words, window) = (core::mem::take(&mut self.words), &self.grid.window);
        let (codes, vetoes) = words.split_at_mut(window.width());
        for y in 0..window.height() {
            self.row(y, codes, vetoes);
            place(window, y, codes, |first, part| sink(first, Flow::Codes(part)));
            self.mend_seams(window.y.outer(y as i32), sink);
        }
    }

    /// The rows know no seams, so the squares near one try each move.
    fn mend_seams(&self, y: i32, sink: &mut Sink<'_>) {
        for columns in self.grid.window.x.ranges() {
            let mut row = columns.map(|x| Square::new(x as i32, y));
            let mut mend = |at: Square| self.map.is_near_seam(at).then(|| self.map.flow_of(at, sink));
            row.try_for_each(&mut mend);
            row.rev().try_for_each(mend);
        }
    }

    fn row(&self, y: usize, codes: &mut [u16], vetoes: &mut [u16]) {
        let (layout, search) = (&self.grid.layout, Rules { board: &self.board, direction: self.map.direction });
        let travel = search.direction.opposite();
        codes.fill(0);
        for (mv, code) in self.moves.iter().zip(1..=u16::MAX) {
            let (end, legs) = (travel.offset(mv), mv.legs().iter().map(|&leg| travel.leg(mv, leg)));
            let Some((left, right)) = self.columns(y, legs.clone().chain([end])) else { continue };
            let (len, shifted) = (right - left, |(dx, dy): Offset| Square::new(left as i32 + dx, y as i32 + dy));

            let dead_ends = search.dead_ends().into_iter().flatten().map(|squares| (squares, end));
            let blocks = self.board.impassable().into_iter().flat_map(|all| legs.clone().map(move |leg| (all, leg)));
            let mut bans = dead_ends.chain(blocks).map(|(squares, offset)| Bits::at(squares, shifted(offset), len));
            let veto = match (bans.next(), bans.next()) {
                (Some(first), Some(second)) => union(&mut vetoes[..len], [first, second].into_iter().chain(bans)),
                (only, _) => only.unwrap_or(Bits { words: &[], bit: 0 }),
            };
            let paid = shifted(if search.direction == Direction::Forward { STILL } else { end });
            let surcharges = self.board.costs().map(|costs| &costs.surcharges(paid.y as usize)[paid.x as usize..]);

            let (own, other) = (layout.index(shifted(STILL)), layout.index(shifted(end)));
            let pass = Pass { own, other, cost: mv.cost, surcharges, veto, code };
            match &self.grid.cells {
                Cells::Byte(cells) => pass.run(cells, &mut codes[left..right]),
                Cells::Narrow(cells) => pass.run(cells, &mut codes[left..right]),
                Cells::Wide(cells) => pass.run(cells, &mut codes[left..right]),
            }
        }
        // A source in a wall may have a head start that looks like the end of a move.
        if let Some(walls) = search.walls() {
            let Bits { words, bit } = Bits::at(walls, Square::new(0, y as i32), codes.len());
            codes.iter_mut().zip(words).for_each(|(code, word)| *code = if word & bit == 0 { *code } else { 0 });
        }
        match &self.grid.cells {
            Cells::Byte(cells) => clear_unseen(codes, &cells[layout.row(y)]),
            Cells::Narrow(cells) => clear_unseen(codes, &cells[layout.row(y)]),
            Cells::Wide(cells) => clear_unseen(codes, &cells[layout.row(y)]),
        }
    }

    /// The columns of a row from which all these offsets stay in the window, if there are any.
    fn columns(&self, y: usize, offsets: impl Iterator<Item = Offset>) -> Option<(usize, usize)> {
        let (width, height) = (self.grid.layout.width as i64, self.grid.layout.height as i64);
        let (mut left, mut right) = (0, width);
        for (dx, dy) in offsets {
            (0..height).contains(&(y as i64 + i64::from(dy))).then_some(())?;
            (left, right) = (left.max(-i64::from(dx)), right.min(width - i64::from(dx)));
        }
        (left < right).then_some((left as usize, right as usize))
    }
}

/// Part of a row of a bitboard: one bit of each word.
#[derive(Clone, Copy)]
struct Bits<'a> {
    words: &'a [u16],
    bit: u16,
}

impl<'a> Bits<'a> {
    fn at(squares: &'a Bitboard, first: Square, len: usize) -> Bits<'a> {
        let (x, y) = (first.x as usize, first.y as usize);
        Bits { words: &squares.band(y / BAND)[x..x + len], bit: 1 << (y % BAND) }
    }
}

fn union<'a, 'b>(all: &'a mut [u16], parts: impl Iterator<Item = Bits<'b>>) -> Bits<'a> {
    all.fill(0);
    for Bits { words, bit } in parts {
        all.iter_mut().zip(words).for_each(|(all, word)| *all |= word & bit);
    }
    Bits { words: all, bit: u16::MAX }
}

/// One move from some squares of a row.
struct Pass<'a> {
    /// The cell of the first square, and that of the square it leads to.
    own: usize,
    other: usize,
    cost: u16,
    /// Those of the squares that the piece pays for, if the board has costs.
    surcharges: Option<&'a [u16]>,
    /// The squares whose move meets a blocked leg or a dead end. It has no words if there are none.
    veto: Bits<'a>,
    code: u16,
}

impl Pass<'_> {
    /// Sums stop at `UNSEEN`, so unreached squares take codes too: see [`clear_unseen`].
    #[inline(never)]
    fn run<C: Cell>(&self, cells: &[C], codes: &mut [u16]) {
        let Pass { cost, veto: Bits { words, bit }, code, .. } = *self;
        debug_assert!(words.is_empty() || words.len() == codes.len());
        let (own, other) = (&cells[self.own..][..codes.len()], &cells[self.other..][..codes.len()]);
        let take = |best: &mut u16, fits: bool| *best = if fits { code } else { *best };
        let (rows, steps) = (codes.iter_mut().zip(own.iter().zip(other)), C::capped(cost.into()));
        if let Some(surcharges) = self.surcharges {
            let (words, bit) = if words.is_empty() { (surcharges, 0) } else { (words, bit) };
            for ((best, (&own, &other)), (word, &surcharge)) in rows.zip(words.iter().zip(surcharges)) {
                let steps = C::capped(u32::from(cost) * u32::from(surcharge + 1));
                take(best, (other.plus(steps) == own) & (word & bit == 0));
            }
        } else if words.is_empty() {
            rows.for_each(|(best, (&own, &other))| take(best, other.plus(steps) == own));
        } else {
            for ((best, (&own, &other)), word) in rows.zip(words) {
                take(best, (other.plus(steps) == own) & (word & bit == 0));
            }
        }
    }
}

fn clear_unseen<C: Cell>(codes: &mut [u16], cells: &[C]) {
    codes.iter_mut().zip(cells).for_each(|(code, &cell)| *code = if cell == C::UNSEEN { 0 } else { *code });
}
