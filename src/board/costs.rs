//! What it costs to end a move on each square.

use alloc::format;
use core::hash::{Hash, Hasher};

use super::pages::Pages;
use super::{Corner, TILE_SIDE, TileRows, Window, inside, lanes};
use crate::cell::fill;
use crate::{Board, Error, Result, Square, limits};

/// The cost of every square, kept as its *surcharge*: the cost less 1, so that blank rows cost 1.
#[derive(Clone)]
pub(crate) struct Costs {
    surcharges: Pages,
    least: Least,
    area: u64,
}

impl Costs {
    pub(super) fn new(width: i32, height: i32) -> Costs {
        let area = width as u64 * height as u64;
        Costs {
            surcharges: Pages::new(width as usize, height as usize),
            least: Least {
                surcharge: 0,
                count: area,
            },
            area,
        }
    }

    pub(super) fn are_all_one(&self) -> bool {
        self.least.surcharge == 0 && self.least.count == self.area
    }

    pub(crate) fn get(&self, at: Square) -> u16 {
        self.surcharges
            .get(at.y as u32 as usize, at.x as u32 as usize)
            + 1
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

    /// Takes in the surcharges of more squares.
    fn including(self, row: &[u16]) -> Least {
        let least = row
            .iter()
            .fold(self.surcharge, |least, &new| new.min(least));
        // Counting in `u16` fits the most lanes in a vector. The chunks keep it from overflowing.
        let count_in = |chunk: &[u16]| {
            chunk
                .iter()
                .fold(0, |count, &new| count + u16::from(new == least))
        };
        let in_row: u64 = row.chunks(1 << 15).map(count_in).map(u64::from).sum();
        let earlier = if least == self.surcharge {
            self.count
        } else {
            0
        };
        Least {
            surcharge: least,
            count: earlier + in_row,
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
        let mut costs = Costs {
            least: Least::OF_NO_SQUARES,
            ..Costs::new(self.width, self.height)
        };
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
            costs.least = costs.least.including(&row);
        }
        self.rewrite()?.costs = costs;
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
            let costs = &mut self.edit(at)?.costs;
            costs.surcharges.row_mut(at.y as usize)?[at.x as usize] = new;
            costs.least.count -= u64::from(old == costs.least.surcharge);
            costs.least = costs.least.including(&[new]);
            if costs.least.count == 0 {
                let rows = costs.surcharges.all_rows();
                costs.least = rows.fold(Least::OF_NO_SQUARES, Least::including);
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

    /// The cost of the cheapest square.
    pub(crate) fn least_cost(&self) -> u16 {
        self.contents
            .as_ref()
            .map_or(1, |all| all.costs.least.surcharge + 1)
    }

    /// The cost of the most expensive square of a window. It reads the whole window.
    pub(crate) fn most_cost(&self, window: &Window) -> u16 {
        let Some(costs) = self.costs() else { return 1 };
        // The greatest surcharge in each lane of a vector.
        let mut most = [0; TILE_SIDE];
        for y in window.y.ranges().into_iter().flatten() {
            for columns in window
                .x
                .ranges()
                .into_iter()
                .filter(|columns| !columns.is_empty())
            {
                let row = &costs.surcharges(y)[columns];
                // The last whole chunk overlaps the one before it.
                let Some(last) = row.last_chunk::<TILE_SIDE>() else {
                    most[0] = row
                        .iter()
                        .fold(most[0], |most, &surcharge| surcharge.max(most));
                    continue;
                };
                most = lanes(|x| most[x].max(last[x]));
                most = row
                    .as_chunks::<TILE_SIDE>()
                    .0
                    .iter()
                    .fold(most, |most, chunk| lanes(|x| most[x].max(chunk[x])));
            }
        }
        1 + most.into_iter().fold(0, u16::max)
    }

    /// Whether another board of the same size has the same costs in the tile that starts at
    /// `first`.
    pub(super) fn has_same_costs_in_tile(&self, other: &Board, first: Square) -> bool {
        if self.costs().is_none() && other.costs().is_none() {
            return true;
        }
        let columns = first.x as usize..(first.x as usize + TILE_SIDE).min(self.width as usize);
        let mut rows = first.y as usize..(first.y as usize + TILE_SIDE).min(self.height as usize);
        rows.all(|y| {
            let [own, others] = [self, other].map(|board| match board.costs() {
                Some(costs) => &costs.surcharges(y)[columns.clone()],
                None => &[0; TILE_SIDE][..columns.len()],
            });
            own == others
        })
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
