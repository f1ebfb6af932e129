//! Who gets there first.

use alloc::vec::Vec;
use core::fmt;

use super::Searcher;
use crate::map::Layout;
use crate::travel::{self, Direction};
use crate::{Board, DistanceMap, Move, Moves, Result, Square, limits};

impl Searcher {
    /// Divides the board between several sources: each square belongs to the nearest.
    ///
    /// It costs one map and one plain breadth-first search, and keeps 4 more bytes a square. A ride with a limit that
    /// falls short of the board's edge costs as many moves as it has hops, and counts so towards the limit.
    ///
    /// ```
    /// use leapers::{Board, Searcher, pieces::Wazir};
    ///
    /// let lands = Searcher::new(Wazir)?.territories(&Board::new(5, 1)?, [(4, 0), (0, 0)])?;
    /// let owners: Vec<_> = (0..5).filter_map(|x| lands.owner((x, 0))).collect();
    /// assert_eq!(owners, [1, 1, 0, 0, 0]);
    /// assert_eq!(lands.distances().to_string(), "0 1 2 1 0");
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Board::distances_from`].
    pub fn territories(
        &mut self,
        board: &Board,
        from: impl IntoIterator<Item = impl Into<Square>>,
    ) -> Result<Territories> {
        let sources = board.locate_all(from)?;
        let mut context = self.on(board);
        limits::AREA.check(board.area())?;
        let looks = |step: &Move| step.weight() * if step.hops == Move::ENDLESS { 1 } else { step.hops.into() };
        let looks: u64 = context.gait.moves(Direction::Forward).list().iter().map(looks).sum();
        limits::BOARD_WORK.check(looks.saturating_mul(board.area()))?;
        let distances = context.distances(Direction::Forward, &sources)?;
        let owners = claim(board, context.gait.moves(Direction::Forward), &sources, &distances)?;
        Ok(Territories { distances, owners })
    }
}

const NOBODY: u32 = u32::MAX;

/// A queue that starts with the sources in order meets each layer in order of its owners, so the first claim on a
/// square is the one that counts.
fn claim(board: &Board, moves: &Moves, sources: &[Square], distances: &DistanceMap) -> Result<Vec<u32>> {
    let (layout, area) = (Layout::packed(board.width(), board.height()), board.area() as usize);
    let mut owners = limits::filled(area, NOBODY)?;
    let (mut layer, mut next) = (Vec::new(), Vec::new());
    for (owner, &source) in (0..).zip(sources) {
        if owners[layout.index(source)] == NOBODY {
            owners[layout.index(source)] = owner;
            limits::push(&mut layer, source)?;
        }
    }
    // For each endless ride, the squares that it has gone over: whoever went first has claimed all beyond them.
    let ridden = |step: &Move| limits::filled(if step.hops == Move::ENDLESS { area.div_ceil(8) } else { 0 }, 0u8);
    let mut ridden = moves.list().iter().map(ridden).collect::<Result<Vec<_>>>()?;

    for steps in 0.. {
        for &from in &layer {
            let owner = owners[layout.index(from)];
            for (step, ridden) in moves.list().iter().zip(&mut ridden) {
                travel::try_landings(board, step, from, |to| {
                    let index = layout.index(to);
                    if owners[index] == NOBODY && board.is_landable(to) {
                        owners[index] = owner;
                        limits::push(&mut next, to)?;
                    }
                    Ok(match ridden.get_mut(index / 8) {
                        Some(bits) => core::mem::replace(bits, *bits | 1 << (index % 8)) != *bits,
                        None => step.hops > 1 && distances.get(to).is_none_or(|known| known >= steps),
                    })
                })?;
            }
        }
        if next.is_empty() {
            break;
        }
        core::mem::swap(&mut layer, &mut next);
        next.clear();
    }
    Ok(owners)
}

/// The nearest source of every square: see [`Searcher::territories`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Territories {
    distances: DistanceMap,
    owners: Vec<u32>,
}

impl Territories {
    /// The lowest index among the sources nearest to a square, or `None` if it is unreachable or off the board. Costs
    /// O(1).
    pub fn owner(&self, at: impl Into<Square>) -> Option<usize> {
        let (at, layout) = (at.into(), Layout::packed(self.distances.width(), self.distances.height()));
        self.distances.get(at).map(|_| self.owners[layout.index(at)] as usize)
    }

    /// The steps of every square from its owner.
    pub fn distances(&self) -> &DistanceMap {
        &self.distances
    }
}

impl fmt::Debug for Territories {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Territories").field("distances", &self.distances).finish_non_exhaustive()
    }
}
