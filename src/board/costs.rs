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
    /// The least surcharge, and how many squares have it.
    least: (u16, u64),
    area: u64,
}

impl Costs {
    pub(super) fn new(width: i32, height: i32) -> Costs {
        let area = width as u64 * height as u64;
        Costs {
            surcharges: Pages::new(width as usize, height as usize),
            least: (0, area),
            area,
        }
    }

    pub(super) fn are_all_one(&self) -> bool {
        self.least == (0, self.area)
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

/// The least of some numbers and how often it comes, given that of earlier ones.
fn least_of((least, count): (u16, u64), row: &[u16]) -> (u16, u64) {
    let new = row.iter().fold(least, |least, &number| number.min(least));
    let more = row.chunks(1 << 15).map(|part| {
        part.iter()
            .fold(0, |count, &number| count + u16::from(number == new))
    });
    (
        new,
        more.map(u64::from).sum::<u64>() + if new == least { count } else { 0 },
    )
}

fn surcharge(at: Square, cost: u16) -> Result<u16> {
    cost.checked_sub(1).ok_or_else(|| Error::BadCost {
        what: format!("square {at}"),
    })
}

impl Board {
    /// The same board with a cost for every square, from a function that is called once for each, in row-major order.
    ///
    /// A move takes its [own cost](crate::Move::costing) × the cost of the square where it ends, in steps, and every
    /// question counts those steps. The start's cost, and those of legs and of squares ridden over, do not count.
    /// Costs take two bytes a square, and costs that are all 1 are the same as none.
    ///
    /// ```
    /// use leapers::{Board, pieces::Wazir};
    ///
    /// let swamp = Board::new(4, 2)?.with_costs(|at| if at.x == 1 && at.y == 0 { 5 } else { 1 })?;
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
            fill!(
                row[x] = cost(Square {
                    x: x as i32,
                    y: y as i32
                })
            );
        })
    }

    /// The same board with the costs that `fill` writes for each row in turn.
    pub(super) fn with_cost_rows(
        mut self,
        fill: &mut dyn FnMut(usize, &mut [u16]),
    ) -> Result<Board> {
        limits::AREA.check(self.area())?;
        let mut costs = Costs {
            least: (u16::MAX, 0),
            ..Costs::new(self.width, self.height)
        };
        let mut row = limits::filled(self.width as usize, 0)?;
        for y in 0..self.height as usize {
            fill(y, &mut row);
            row.iter_mut().for_each(|cost| *cost = cost.wrapping_sub(1));
            match row.iter().fold(0, |most, &surcharge| surcharge.max(most)) {
                0 => {}
                u16::MAX => {
                    let x = row
                        .iter()
                        .take_while(|&&surcharge| surcharge != u16::MAX)
                        .count();
                    surcharge(Square::new(x as i32, y as i32), 0)?;
                }
                _ => costs.surcharges.row_mut(y)?.copy_from_slice(&row),
            }
            costs.least = least_of(costs.least, &row);
        }
        self.rewrite()?.costs = costs;
        Ok(self)
    }

    /// Changes the cost of a square: see [`with_costs`](Board::with_costs). It takes the time of [`set`](Board::set),
    /// and reads all the costs if it raises that of the only cheapest square.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`], [`Error::BadCost`] for a cost of 0, and [`Error::Limit`] for a cost other than 1 on a board
    /// of more than 2²⁸ squares.
    pub fn set_cost(&mut self, at: impl Into<Square>, cost: u16) -> Result<()> {
        let at = self.locate(at)?;
        let (old, new) = (self.cost_of(at) - 1, surcharge(at, cost)?);
        if old != new {
            let costs = &mut self.edit(at)?.costs;
            costs.surcharges.row_mut(at.y as usize)?[at.x as usize] = new;
            costs.least = least_of(
                (
                    costs.least.0,
                    costs.least.1 - u64::from(old == costs.least.0),
                ),
                &[new],
            );
            if costs.least.1 == 0 {
                costs.least = costs.surcharges.all_rows().fold((u16::MAX, 0), least_of);
            }
        }
        Ok(())
    }

    /// The cost of ending a move on a square, which is 1 unless given, or `None` off the board. Takes O(1).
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
            .map_or(1, |all| all.costs.least.0 + 1)
    }

    /// The cost of the dearest square of a window. It reads them all.
    pub(crate) fn most_cost(&self, window: &Window) -> u16 {
        let Some(costs) = self.costs() else { return 1 };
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

    /// Whether another board of the same size has the same costs in the tile that starts at `first`.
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
        let (Some(costs), mut is_first) = (self.costs(), true) else {
            return;
        };
        self.each_image(corner, |first| {
            if core::mem::take(&mut is_first) {
                return costs.surcharges.copy_tile(first, out);
            }
            let (mut image, columns) = (
                *out,
                inside(Square::new(first.x, 0), (self.width, TILE_SIDE as i32)),
            );
            costs.surcharges.copy_tile(first, &mut image);
            out.iter_mut().zip(image).for_each(|(out, row)| {
                *out = lanes(|x| out[x] & !columns[x] | row[x] & columns[x]);
            });
        });
    }
}

/// For costs of one board that are not all 1.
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
