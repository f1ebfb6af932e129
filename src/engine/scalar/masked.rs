//! Goes on from one square by the masks of its tile, which spares every look at terrain, legs and bars.

use super::expander::{Expander, Found, Leap, SATURATED};
use super::stores::{Sparse, Store, label, steps_of};
use crate::board::{BAND, ones};
use crate::engine::Job;
use crate::features::{
    BARS, BLOCKED, EXTRAS, HEAD_STARTS, LEGS, LIMIT, LINKS, MOVE_COSTS, RIDES, SQUARE_COSTS,
    TERRAIN, WEIGHTS,
};
use crate::rules::Direction;
use crate::{Result, Square};

/// Whether masks serve a search in this store. A ride repeats its hop, so it must be able to pass just where it may land.
pub(super) fn admits(job: &Job<'_>, store: &Sparse) -> bool {
    let any = BARS | LEGS | LIMIT | LINKS;
    let for_rides = any
        | BLOCKED
        | MOVE_COSTS
        | SQUARE_COSTS
        | HEAD_STARTS
        | RIDES.when(job.rules.direction == Direction::Forward);
    store.patches.size() == (BAND as i32, BAND as i32)
        && job.moves.len() <= u64::BITS as usize
        && (job.is_among(any | TERRAIN | WEIGHTS) || job.is_among(for_rides))
}

impl Expander<'_> {
    /// Does what [`expand`](Expander::expand) does, by masks if it may, and tells `found` the steps alone.
    #[inline(always)]
    pub(super) fn expand_sparse(
        &mut self,
        store: &mut Sparse,
        from: (Square, usize, u32),
        mut found: impl FnMut(Square, u32) -> Result<()>,
    ) -> Result<()> {
        if self.is_masked {
            self.by_masks(store, from, &mut found)?;
        }
        if !self.is_masked || self.rules.features.has_any(LINKS) {
            self.by_rule_book(store, from, &mut |at, own| found(at, steps_of(own)))?;
        }
        Ok(())
    }

    #[inline(never)]
    fn by_rule_book(
        &mut self,
        store: &mut Sparse,
        (from, home, steps): (Square, usize, u32),
        found: &mut dyn Found,
    ) -> Result<()> {
        match self.is_masked {
            true => self.go_far(store, from, label(steps, 0), found),
            false => self.expand(store, (from, home, label(steps, 0)), found),
        }
    }

    #[inline(always)]
    fn by_masks(
        &mut self,
        store: &mut Sparse,
        (from, home, steps): (Square, usize, u32),
        found: &mut impl FnMut(Square, u32) -> Result<()>,
    ) -> Result<()> {
        let (rules, leaps, ties, mut probes) =
            (self.rules, &self.leaps[..], u64::from(store.owner), 0);
        let (floor, is_priced) = (
            u64::from(steps.min(1 << 31)),
            rules.features.has_any(SQUARE_COSTS | EXTRAS),
        );
        let most = if self.most == u64::MAX {
            u64::MAX
        } else {
            steps_of(self.most).into()
        };
        for index in ones(store.able(from, home, rules, leaps)?) {
            let Leap {
                offset: (dx, dy),
                distance,
                least,
                mv,
                hops,
                ..
            } = leaps[index];
            let (least, mut at, mut slot, mut hops) =
                (u64::from(steps_of(least)), from, home, hops);
            loop {
                let to = Square::new(at.x + dx, at.y + dy);
                let is_near = ((at.x ^ to.x) | (at.y ^ to.y)) < BAND as i32;
                (at, slot) = (
                    to,
                    if is_near {
                        slot.wrapping_add_signed(distance)
                    } else {
                        store.slot(to)?.unwrap_or(0)
                    },
                );
                let cell = &mut store.patches.cells[slot];
                let old = u64::from(*cell) + ties;
                if floor + least < old {
                    let extra = || {
                        if rules.features.has_any(EXTRAS) {
                            rules.toll(mv, from, at).unwrap_or(0)
                        } else {
                            0
                        }
                    };
                    let sum = u64::from(steps)
                        + if is_priced {
                            rules.steps(mv, from, at, extra()).into()
                        } else {
                            least
                        };
                    let new = sum.min(SATURATED.into());
                    if new < old && sum <= most {
                        *cell = new as u32;
                        found(at, new as u32)?;
                    }
                }
                hops -= 1;
                // The relay's own ride serves the rest as well, if it has no more steps: see `Rules::may_stop`.
                if hops == 0
                    || old <= steps.into()
                    || u64::from(steps) + least > most
                    || store.able(at, slot, rules, leaps)? >> index & 1 == 0
                {
                    break;
                }
                probes += 1;
            }
        }
        if probes > 0 {
            self.budget.spend(probes)
        } else {
            Ok(())
        }
    }
}
