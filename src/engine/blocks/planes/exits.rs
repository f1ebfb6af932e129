//! The exits of each state: its leaps, cut up by the plane that they land in.

use alloc::vec::Vec;
use core::ops::Range;

use super::super::rows::{MoveCost, NARROW_TOP, Rows, SIDE, WIDE_TOP};
use super::shifter::Shift;
use crate::features::{EXTRAS, SQUARE_COSTS};
use crate::map::SquareMap;
use crate::moves::Offset;
use crate::rules::{Hop, StateGraph, Transition};
use crate::sort::sort_by_key;
use crate::{Result, Square, limits};

/// How the prices of a move are found.
#[derive(Clone, Copy)]
pub(super) struct Pricing {
    /// An index among the boards of the space.
    pub(super) board: u32,
    pub(super) cost: u16,
    /// Whether that is multiplied by the cost of a square.
    pub(super) has_square_costs: bool,
    /// For cells of 16 bits and of 32, if it has square costs.
    multipliers: [MoveCost; 2],
    /// The number of the move's rule and the move's index in it, if a leg or an edge may stop it or
    /// add to it.
    pub(super) hindered: Option<(u32, u16)>,
}

impl Pricing {
    #[inline(always)]
    pub(super) fn multiplier<V: Rows>(&self) -> MoveCost {
        self.multipliers[usize::from(V::TOP == WIDE_TOP)]
    }

    /// Equal for two moves that have the same prices everywhere.
    fn key(&self) -> (u32, u16, bool, Option<(u32, u16)>) {
        (self.board, self.cost, self.has_square_costs, self.hindered)
    }
}

/// The part of a leap that lands in one plane.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    /// The rank of the state that it leads to.
    pub(super) rank: u32,
    /// How many blocks away it lands.
    pub(super) away: Offset,
    /// From a cell's place in one plane to its place in the other.
    pub(super) shift: Shift,
    /// Whether the next exit lands in the same plane at the same prices.
    pub(super) joins_next: bool,
    /// Whether the exit before it lands in the same block at the same prices.
    pub(super) repeats_prices: bool,
    pub(super) pricing: Pricing,
}

/// Where a state's exits are in [`Plans::exits`].
#[derive(Clone)]
pub(super) struct Plan {
    /// Those that lead back into the plane that they start from.
    pub(super) inner: Range<usize>,
    pub(super) outer: Range<usize>,
    pub(super) has_local_rules: bool,
}

/// The states that searches in one direction have come to. A state's *rank* is its place among
/// them.
#[derive(Default)]
pub(super) struct Plans {
    /// Keyed by `(state, 0)`. A plan is `None` until its state is visited.
    states: SquareMap<Option<Plan>>,
    pub(super) exits: Vec<Exit>,
}

fn key_of(state: u32) -> Square {
    Square::new(state as i32, 0)
}

impl Plans {
    pub(super) fn clear(&mut self) {
        self.states.clear();
        self.exits.clear();
    }

    /// How many states have a rank.
    pub(super) fn len(&self) -> usize {
        self.states.entries().len()
    }

    /// The rank of a state, which gets one if it has none.
    pub(super) fn rank(&mut self, state: u32) -> Result<u32> {
        Ok(self.states.entry(key_of(state), None)?.0 as u32)
    }

    #[inline]
    pub(super) fn known_rank(&self, state: u32) -> Option<u32> {
        self.states.index_of(key_of(state)).map(|rank| rank as u32)
    }

    #[inline(always)]
    pub(super) fn state(&self, rank: u32) -> u32 {
        self.states.entries()[rank as usize].0.x as u32
    }

    #[inline(always)]
    pub(super) fn plan(&self, rank: u32) -> Option<Plan> {
        self.states.entries()[rank as usize].1.clone()
    }

    /// Lists the exits of the rules that hold everywhere in a state.
    #[cold]
    pub(super) fn make_plan(&mut self, graph: StateGraph<'_>, rank: u32) -> Result<Plan> {
        let leaving = graph.leaving(self.state(rank));
        let all = self.add_exits(graph, leaving.everywhere)?;
        let is_outer = |exit: &Exit| (exit.rank, exit.away) != (rank, (0, 0));
        let exits = &mut self.exits[all.clone()];
        // The order decides which route is found, so it must not depend on the ranks.
        let states = self.states.entries();
        sort_by_key(exits, |exit| {
            let state = states[exit.rank as usize].0.x;
            (
                is_outer(exit),
                exit.away != (0, 0),
                exit.away,
                exit.pricing.key(),
                state,
            )
        });
        for index in 1..exits.len() {
            let (before, exit) = (exits[index - 1], &mut exits[index]);
            let key = |exit: &Exit| (is_outer(exit), exit.away, exit.pricing.key());
            exit.repeats_prices = key(&before) == key(exit);
            exits[index - 1].joins_next = exit.repeats_prices && before.rank == exit.rank;
        }
        let first_outer = all.start + exits.partition_point(|exit| !is_outer(exit));
        let plan = Plan {
            inner: all.start..first_outer,
            outer: first_outer..all.end,
            has_local_rules: !leaving.local.is_empty(),
        };
        *self.states.entry_mut(rank as usize).1 = Some(plan.clone());
        Ok(plan)
    }

    /// Appends the exits of some rules, and returns where they are.
    pub(super) fn add_exits(
        &mut self,
        graph: StateGraph<'_>,
        numbers: &[u32],
    ) -> Result<Range<usize>> {
        let first = self.exits.len();
        for &number in numbers {
            let Transition { rules, moves, to } = graph.transition(number);
            let rank = self.rank(to)?;
            let has_square_costs = rules.features.has_any(SQUARE_COSTS);
            for (index, mv) in moves.iter().enumerate() {
                let hop = Hop::new(rules, mv);
                let is_hindered = !hop.is_free() || rules.features.has_any(EXTRAS);
                let multiplier = |top| {
                    if has_square_costs {
                        MoveCost::new(mv.cost.into(), top)
                    } else {
                        MoveCost::default()
                    }
                };
                let pricing = Pricing {
                    board: graph.board_of(number),
                    cost: mv.cost,
                    has_square_costs,
                    multipliers: [NARROW_TOP, WIDE_TOP].map(multiplier),
                    hindered: is_hindered.then_some((number, index as u16)),
                };
                self.add_parts(hop.offset(), rank, pricing)?;
            }
        }
        Ok(first..self.exits.len())
    }

    /// Appends an exit for each block that a leap can land in.
    fn add_parts(&mut self, (dx, dy): Offset, rank: u32, pricing: Pricing) -> Result<()> {
        let blocks = |length: i32| length.div_euclid(SIDE)..=(length + SIDE - 1).div_euclid(SIDE);
        for y in blocks(dy) {
            for x in blocks(dx) {
                let exit = Exit {
                    rank,
                    away: (x, y),
                    shift: Shift::new(dx - SIDE * x, dy - SIDE * y),
                    joins_next: false,
                    repeats_prices: false,
                    pricing,
                };
                limits::push(&mut self.exits, exit)?;
            }
        }
        Ok(())
    }
}
