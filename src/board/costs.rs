//! What it costs to end a move on each square.

use alloc::format;
use core::hash::{Hash, Hasher};

use super::pages::Pages;
use crate::{Board, Error, Result, Square, limits};

/// The cost of every square, kept as its *surcharge*: the cost less 1, so that blank rows cost 1.
#[derive(Clone)]
pub(crate) struct Costs {
    surcharges: Pages,
    total_surcharge: u64,
    /// No square costs less, and none more. Changes only widen this range.
    least: u16,
    most: u16,
}

impl Costs {
    #[inline]
    pub(super) fn new(width: i32, height: i32) -> Costs {
        Costs { surcharges: Pages::new(width as usize, height as usize), total_surcharge: 0, least: 1, most: 1 }
    }

    #[inline]
    pub(super) fn are_all_one(&self) -> bool {
        self.total_surcharge == 0
    }

    #[inline(always)]
    pub(crate) fn get(&self, at: Square) -> u16 {
        self.surcharges.get(at.y as u32 as usize, at.x as u32 as usize) + 1
    }

    /// Each cost of a row, less 1.
    #[inline]
    pub(crate) fn surcharges(&self, y: usize) -> &[u16] {
        self.surcharges.row(y).unwrap_or_default()
    }
}

fn surcharge(at: Square, cost: u16) -> Result<u16> {
    cost.checked_sub(1).ok_or_else(|| Error::BadCost { what: format!("square {at}") })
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
    pub fn with_costs(mut self, mut cost: impl FnMut(Square) -> u16) -> Result<Board> {
        limits::AREA.check(self.area())?;
        let mut costs = Costs { least: u16::MAX, ..Costs::new(self.width, self.height) };
        let mut row = limits::filled(self.width as usize, 0)?;
        for y in 0..self.height {
            (0..).zip(&mut row).for_each(|(x, cell)| *cell = cost(Square::new(x, y)));
            costs.fill_row(y, &row)?;
        }
        self.contents_mut()?.costs = costs;
        Ok(self)
    }

    /// Changes the cost of a square: see [`with_costs`](Board::with_costs). It takes the time of [`set`](Board::set).
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`], [`Error::BadCost`] for a cost of 0, and [`Error::Limit`] for a cost other than 1 on a board
    /// of more than 2²⁸ squares.
    pub fn set_cost(&mut self, at: impl Into<Square>, cost: u16) -> Result<()> {
        let at = self.locate(at)?;
        let (old, new) = (self.cost_of(at) - 1, surcharge(at, cost)?);
        if old != new {
            let costs = &mut self.contents_mut()?.costs;
            costs.surcharges.row_mut(at.y as usize)?[at.x as usize] = new;
            costs.total_surcharge = costs.total_surcharge + u64::from(new) - u64::from(old);
            (costs.least, costs.most) = (costs.least.min(cost), costs.most.max(cost));
        }
        Ok(())
    }

    /// The cost of ending a move on a square, which is 1 unless given, or `None` off the board. Takes O(1).
    pub fn cost(&self, at: impl Into<Square>) -> Option<u16> {
        let at = at.into();
        self.contains(at).then(|| self.cost_of(at))
    }

    /// The cost of a square of the board.
    #[inline(always)]
    pub(crate) fn cost_of(&self, at: Square) -> u16 {
        self.contents.as_ref().map_or(1, |all| all.costs.get(at))
    }

    /// The costs, unless all are 1.
    #[inline]
    pub(crate) fn costs(&self) -> Option<&Costs> {
        self.contents.as_ref().map(|all| &all.costs).filter(|costs| !costs.are_all_one())
    }

    /// No square costs less.
    #[inline]
    pub(crate) fn least_cost(&self) -> u16 {
        self.costs().map_or(1, |costs| costs.least)
    }

    /// No square costs more.
    #[inline]
    pub(crate) fn most_cost(&self) -> u16 {
        self.costs().map_or(1, |costs| costs.most)
    }

    /// `steps` × the mean cost of a square, roughly.
    #[inline]
    pub(crate) fn at_mean_cost(&self, steps: u64) -> u64 {
        self.costs().map_or(steps, |costs| steps.saturating_mul(16 + 16 * costs.total_surcharge / self.area()) / 16)
    }
}

impl Costs {
    /// Writes a row that is still blank.
    fn fill_row(&mut self, y: i32, costs: &[u16]) -> Result<()> {
        let (least, most) = costs.iter().fold((u16::MAX, 0), |(least, most), &cost| (cost.min(least), cost.max(most)));
        if least == 0 {
            (0..).zip(costs).try_for_each(|(x, &cost)| surcharge(Square::new(x, y), cost).map(drop))?;
        }
        (self.least, self.most) = (self.least.min(least), self.most.max(most));
        if most > 1 {
            let row = self.surcharges.row_mut(y as usize)?;
            row.iter_mut().zip(costs).for_each(|(cell, cost)| *cell = cost - 1);
            self.total_surcharge += row.iter().map(|&cell| u64::from(cell)).sum::<u64>();
        }
        Ok(())
    }
}

/// For costs of one board that are not all 1.
impl PartialEq for Costs {
    fn eq(&self, other: &Costs) -> bool {
        self.surcharges.all_rows().eq(other.surcharges.all_rows())
    }
}

impl Eq for Costs {}

impl Hash for Costs {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.surcharges.all_rows().for_each(|row| row.hash(state));
    }
}
