//! What it costs to end a move on each square.

use alloc::format;
use core::hash::{Hash, Hasher};

use super::contents::Contents;
use super::pages::Pages;
use super::{BLOCK_SIDE, BlockRows, Corner, TILE_SIDE, TileRows, inside, lanes};
use crate::cell::fill;
use crate::{Board, Error, Result, Square, limits};

/// The cost of every square, kept as its *surcharge*: the cost less 1, so that blank rows cost 1.
#[derive(Clone)]
pub(crate) struct Costs {
    surcharges: Pages,
    /// How many squares cost more than 1.
    costly: u64,
    /// Among the squares where a move may end. It is kept only while some square is costly.
    least: Least,
}

impl Costs {
    pub(super) fn new(width: i32, height: i32) -> Costs {
        Costs {
            surcharges: Pages::new(width as usize, height as usize),
            costly: 0,
            least: Least::OF_NO_SQUARES,
        }
    }

    pub(super) fn are_all_one(&self) -> bool {
        self.costly == 0
    }

    pub(crate) fn get(&self, at: Square) -> u16 {
        self.surcharges
            .get(at.y as u32 as usize, at.x as u32 as usize)
            + 1
    }

    /// The surcharges of the block that starts at a square. Those off the board may be anything.
    #[inline(always)]
    pub(crate) fn block(&self, first: Square) -> [&[u16; BLOCK_SIDE]; BLOCK_SIDE] {
        self.surcharges.block(first)
    }

    /// Each cost of a row, less 1.
    pub(crate) fn surcharges(&self, y: usize) -> &[u16] {
        self.surcharges.row(y).unwrap_or_default()
    }
}

/// The least surcharge among some squares, and how many of them have it.
#[derive(Clone, Copy)]
struct Least {
    surcharge: u16,
    count: u64,
}

impl Least {
    const OF_NO_SQUARES: Least = Least {
        surcharge: u16::MAX,
        count: 0,
    };

    /// Takes in `count` squares with this surcharge.
    fn add(&mut self, surcharge: u16, count: u64) {
        if surcharge < self.surcharge {
            *self = Least { surcharge, count };
        } else if surcharge == self.surcharge {
            self.count += count;
        }
    }

    /// Takes in the squares of a row whose word in `walls` lacks `bit`.
    fn add_row(&mut self, row: &[u16], walls: &[u16], bit: u16) {
        // No square has a surcharge of `u16::MAX`.
        let masked =
            |(&surcharge, &word): (&u16, &u16)| if word & bit == 0 { surcharge } else { u16::MAX };
        let least = row.iter().zip(walls).map(masked).fold(u16::MAX, u16::min);
        // Counting in `u16` fits the most lanes in a vector. The chunks keep it from overflowing.
        for (row, walls) in row.chunks(1 << 15).zip(walls.chunks(1 << 15)) {
            let is_least = row
                .iter()
                .zip(walls)
                .map(|pair| u16::from(masked(pair) == least));
            self.add(least, is_least.sum::<u16>().into());
        }
    }
}

impl Contents {
    /// Reads every cost to find the least.
    fn find_least_cost(&mut self) {
        let mut least = Least::OF_NO_SQUARES;
        for (y, row) in self.costs.surcharges.all_rows().enumerate() {
            match self.unlandable.band(y / TILE_SIDE) {
                // A mask without bits takes every square, whatever the words are.
                [] => least.add_row(row, row, 0),
                walls => least.add_row(row, walls, 1 << (y % TILE_SIDE)),
            }
        }
        self.costs.least = least;
    }

    /// Updates the least cost after an edit of one square. `old` and `new` are its surcharges, or
    /// `None` where no move may end on it.
    #[inline]
    pub(super) fn update_least_cost(&mut self, old: Option<u16>, new: Option<u16>) {
        let least = &mut self.costs.least;
        least.count -= u64::from(old == Some(least.surcharge));
        if let Some(new) = new {
            least.add(new, 1);
        }
        if least.count == 0 {
            self.find_least_cost();
        }
    }
}

/// The surcharge for a cost, or the error for a cost of 0 on that square.
fn surcharge(at: Square, cost: u16) -> Result<u16> {
    cost.checked_sub(1).ok_or_else(|| Error::BadCost {
        what: format!("square {at}"),
    })
}

impl Board {
    /// The same board with a cost for every square, from a function that is called once for each,
    /// in row-major order.
    ///
    /// A move takes its [own cost](crate::Move::costing) × the cost of the square where it ends, in
    /// steps, and every question counts those steps. The start's cost, and those of legs and of
    /// squares ridden over, do not count. Costs take two bytes a square, and costs that are all 1
    /// are the same as none.
    ///
    /// ```
    /// use leapers::{Board, Square, pieces::Wazir};
    ///
    /// let cost = |at: Square| if at == Square::new(1, 0) { 5 } else { 1 };
    /// let swamp = Board::new(4, 2)?.with_costs(cost)?;
    /// assert_eq!(swamp.distances_from(Wazir, (0, 0))?.to_string(), concat!(
    ///     "0 5 4 5\n",
    ///     "1 2 3 4",
    /// ));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::BadCost`] for a cost of 0, and [`Error::Limit`] beyond 2²⁸ squares.
    #[doc(alias("weights", "terrain cost"))]
    pub fn with_costs(self, mut cost: impl FnMut(Square) -> u16) -> Result<Board> {
        self.with_cost_rows(&mut |y, row| {
            let y = y as i32;
            fill!(row[x] = cost(Square { x: x as i32, y }));
        })
    }

    /// The same board with the costs that `fill` writes for each row in turn.
    pub(super) fn with_cost_rows(
        mut self,
        fill: &mut dyn FnMut(usize, &mut [u16]),
    ) -> Result<Board> {
        limits::AREA.check(self.area())?;
        let mut costs = Costs::new(self.width, self.height);
        let mut row = limits::filled(self.width as usize, 0)?;
        for y in 0..self.height as usize {
            fill(y, &mut row);
            row.iter_mut().for_each(|cost| *cost = cost.wrapping_sub(1));
            match row.iter().fold(0, |most, &surcharge| surcharge.max(most)) {
                // A row of 1s stays blank.
                0 => {}
                // A cost of 0 has wrapped round. Report the first.
                u16::MAX => {
                    let x = row
                        .iter()
                        .take_while(|&&surcharge| surcharge != u16::MAX)
                        .count();
                    surcharge(Square::new(x as i32, y as i32), 0)?;
                }
                _ => costs.surcharges.row_mut(y)?.copy_from_slice(&row),
            }
            costs.costly += u64::from(
                row.iter()
                    .map(|&surcharge| u32::from(surcharge != 0))
                    .sum::<u32>(),
            );
        }
        let contents = self.rewrite()?;
        contents.costs = costs;
        contents.find_least_cost();
        Ok(self)
    }

    /// Changes the cost of a square: see [`with_costs`](Board::with_costs). It takes the time of
    /// [`set`](Board::set). If the square was cheaper than all others and its cost rises, the call
    /// also reads every cost.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`], [`Error::BadCost`] for a cost of 0, and [`Error::Limit`] for a cost
    /// other than 1 on a board of more than 2²⁸ squares.
    pub fn set_cost(&mut self, at: impl Into<Square>, cost: u16) -> Result<()> {
        let at = self.locate(at)?;
        let old = self.cost_of(at) - 1;
        let new = surcharge(at, cost)?;
        if old != new {
            let (area, is_landable) = (self.area(), self.is_landable(at));
            let contents = self.edit(at)?;
            let costs = &mut contents.costs;
            costs.surcharges.row_mut(at.y as usize)?[at.x as usize] = new;
            if costs.are_all_one() {
                costs.least = Least {
                    surcharge: 0,
                    count: area - contents.unlandable.count(),
                };
            }
            costs.costly = costs.costly + u64::from(new != 0) - u64::from(old != 0);
            if is_landable {
                contents.update_least_cost(Some(old), Some(new));
            }
        }
        Ok(())
    }

    /// The cost of ending a move on a square, which is 1 unless given, or `None` off the board.
    /// Takes O(1).
    pub fn cost(&self, at: impl Into<Square>) -> Option<u16> {
        let at = at.into();
        self.contains(at).then(|| self.cost_of(at))
    }

    /// The cost of a square of the board.
    #[inline]
    pub(crate) fn cost_of(&self, at: Square) -> u16 {
        self.contents.as_ref().map_or(1, |all| all.costs.get(at))
    }

    /// The costs, unless all are 1.
    pub(crate) fn costs(&self) -> Option<&Costs> {
        self.contents
            .as_ref()
            .map(|all| &all.costs)
            .filter(|costs| !costs.are_all_one())
    }

    /// The cost of the cheapest square where a move may end, or 1 if there is none.
    #[inline]
    pub(crate) fn least_cost(&self) -> u16 {
        self.costs()
            .and_then(|costs| costs.least.surcharge.checked_add(1))
            .unwrap_or(1)
    }

    /// Whether no square of the tile that starts at `first` costs less than on another board of the
    /// same size. Squares where no move may end do not count.
    pub(super) fn is_tile_no_cheaper(&self, other: &Board, first: Square) -> bool {
        if other.costs().is_none() {
            return true;
        }
        let corner = Corner::at(first);
        let landable = self.tile_without(self.unlandable(), corner);
        let [own, others] = [self, other].map(|board| {
            let mut surcharges = TileRows::default();
            board.read_surcharges(corner, &mut surcharges);
            surcharges
        });
        let cheaper_in =
            |y: usize| lanes(|x| u16::from(own[y][x] < others[y][x]) & landable[x] >> y);
        (0..TILE_SIDE).all(|y| cheaper_in(y) == [0; TILE_SIDE])
    }

    /// [`read_surcharges`](Board::read_surcharges) for 8 × 8 squares, of which the first must be on
    /// the board or across a seam.
    #[inline(always)]
    pub(crate) fn read_block_surcharges(&self, corner: Corner, out: &mut BlockRows) {
        let Some(costs) = self.costs() else { return };
        let side = out.len();
        let crosses_seam =
            |first: i64, len: i32, joined: bool| joined && first + side as i64 > len.into();
        if crosses_seam(corner.0, self.width, self.wrap.joins_x())
            || crosses_seam(corner.1, self.height, self.wrap.joins_y())
        {
            return self.read_block_surcharges_at_seam(corner, out);
        }
        for (y, out) in (corner.1 as usize..).zip(out) {
            if let Some(row) = costs.surcharges.around(y, corner.0 as i32) {
                out.copy_from_slice(&row[..side]);
            }
        }
    }

    #[inline(never)]
    fn read_block_surcharges_at_seam(&self, corner: Corner, out: &mut BlockRows) {
        let mut tile = TileRows::default();
        self.read_surcharges(corner, &mut tile);
        for (out, row) in out.iter_mut().zip(&tile) {
            *out = core::array::from_fn(|x| row[x]);
        }
    }

    /// Writes the surcharge of each square of a tile. Those off the board may get anything.
    pub(crate) fn read_surcharges(&self, corner: Corner, out: &mut TileRows) {
        let Some(costs) = self.costs() else { return };
        let mut is_first = true;
        self.each_image(corner, |first| {
            if core::mem::take(&mut is_first) {
                return costs.surcharges.copy_tile(first, out);
            }
            // Across a seam, a later image must overwrite only the columns that it has on the
            // board.
            let mut image = *out;
            let columns = inside(Square::new(first.x, 0), (self.width, TILE_SIDE as i32));
            costs.surcharges.copy_tile(first, &mut image);
            out.iter_mut().zip(image).for_each(|(out, row)| {
                *out = lanes(|x| out[x] & !columns[x] | row[x] & columns[x]);
            });
        });
    }
}

/// Valid only for boards of one size whose costs are not all 1.
impl PartialEq for Costs {
    fn eq(&self, other: &Costs) -> bool {
        self.surcharges == other.surcharges
    }
}

impl Eq for Costs {}

impl Hash for Costs {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.surcharges.all_rows().for_each(|row| row.hash(state));
    }
}
