//! Goes on from one square, by the rule book.

use alloc::vec::Vec;
use core::mem;

use smallvec::SmallVec;

use super::ridden::Ridden;
use super::stores::{Dense, Label, Store, label, steps_of};
use crate::board::ones;
use crate::engine::Job;
use crate::features::{EXTRAS, LINKS};
use crate::limits::Budget;
use crate::moves::Offset;
use crate::rules::{Hop, Rules, UNLABELLED, Visit, shift};
use crate::{Move, MoveKind, Result, Square};

/// Steps stop growing here, far beyond any that a caller is given.
pub(super) const SATURATED: u32 = UNLABELLED - 1;

/// Is told of each square that gets a better label.
pub(super) trait Found: FnMut(Square, Label) -> Result<()> {}

impl<F: FnMut(Square, Label) -> Result<()>> Found for F {}

#[derive(Clone, Copy)]
pub(super) struct Leap<'a> {
    pub(super) offset: Offset,
    /// How far apart the slots of its ends lie, within one rectangle of the store.
    pub(super) distance: isize,
    /// It never takes fewer steps: a label, to be added to one.
    pub(super) least: Label,
    pub(super) mv: &'a Move,
    /// More than 1 only for a search by masks.
    pub(super) hops: u32,
    /// Whether no leg or edge has a say in it.
    is_plain: bool,
}

pub(super) struct Expander<'a> {
    pub(super) rules: Rules<'a>,
    pub(super) leaps: SmallVec<[Leap<'a>; 8]>,
    /// The other moves, and any leaps beyond the first 64.
    rides: SmallVec<[&'a Move; 8]>,
    /// How far the leaps go along each axis.
    reach: (u32, u32),
    /// No greater label is given. Without a limit, greater ones are given as [`SATURATED`].
    pub(super) most: Label,
    /// Whether the store may have a wall that looks unlabelled.
    pub(super) has_walls: bool,
    /// Whether `leaps` holds every move, and masks say where each can be made.
    pub(super) is_masked: bool,
    pub(super) ridden: Option<Ridden>,
    /// For the probes of rides. A caller that wants to count those of leaps adds them.
    pub(super) budget: Budget,
}

impl<'a> Expander<'a> {
    /// The store's rows lie `stride` apart.
    pub(super) fn new(
        job: &Job<'a>,
        stride: usize,
        is_masked: bool,
        budget: Budget,
    ) -> Expander<'a> {
        let (rules, mut leaps, mut rides) = (job.rules, SmallVec::new(), SmallVec::new());
        for mv in job.moves.iter().filter(|mv| job.has_room(mv)) {
            if (mv.kind != MoveKind::Leap && !is_masked) || leaps.len() == u64::BITS as usize {
                rides.push(mv);
                continue;
            }
            let offset = rules.direction.offset(mv);
            leaps.push(Leap {
                offset,
                distance: (offset.1 as isize)
                    .wrapping_mul(stride as isize)
                    .wrapping_add(offset.0 as isize),
                least: label(
                    (u32::from(mv.cost) * u32::from(rules.board.least_cost())).min(1 << 30),
                    0,
                ),
                mv,
                hops: mv.kind.most_hops().unwrap_or(u32::MAX),
                is_plain: Hop::new(rules, mv).is_free() && !job.has(EXTRAS),
            });
        }
        // No owner is that great, and so even a range of `u32::MAX` differs from having no limit.
        let most = if job.is_range || job.limit < u32::MAX {
            label(job.limit, u32::MAX - 1)
        } else {
            Label::MAX
        };
        Expander {
            rules,
            leaps,
            rides,
            reach: job.facts().reach,
            most,
            has_walls: rules.walls().is_some(),
            is_masked,
            ridden: None,
            budget,
        }
    }

    /// Whether [`expand_layers`](Expander::expand_layers) can stand in for `expand`.
    pub(super) fn is_simple(&self, store: &impl Store) -> bool {
        self.rides.is_empty()
            && !self.has_walls
            && !self.rules.has_dead_ends()
            && store.is_one_rectangle()
            && self.leaps.iter().all(|leap| leap.is_plain)
    }

    /// Goes on from a layer of a breadth-first search and from those after it, short of `last` steps or until one does not
    /// fit its list. Returns the steps of the last that it went on from, and leaves the one after that in `next`.
    ///
    /// In a corridor or a strip this is three times as fast as `expand`.
    #[inline(never)]
    pub(super) fn expand_layers(
        &self,
        store: &mut Dense<'_, u16>,
        [layer, next]: [&mut Vec<Square>; 2],
        (mut steps, last): (u32, u32),
    ) -> u32 {
        let (first, layout, cells, leaps) = (
            (store.window.x.first, store.window.y.first),
            store.layout,
            &mut *store.cells,
            &self.leaps[..],
        );
        let (mut from, mut to) = (mem::take(layer), mem::take(next));
        loop {
            for at in &from {
                let inner = Square::new(at.x - first.0, at.y - first.1);
                for leap in leaps {
                    if let Some(cell @ &mut u16::MAX) =
                        cells.get_mut(layout.index(inner).wrapping_add_signed(leap.distance))
                        && ((inner.x + leap.offset.0) as usize) < layout.width
                        && ((inner.y + leap.offset.1) as usize) < layout.height
                    {
                        *cell = steps as u16 + 1;
                        if to.len() < to.capacity() {
                            to.push(Square::new(at.x + leap.offset.0, at.y + leap.offset.1));
                        }
                    }
                }
            }
            from.clear();
            if steps + 1 >= last || to.is_empty() || to.len() == to.capacity() {
                (*layer, *next) = (from, to);
                return steps;
            }
            (from, to, steps) = (to, from, steps + 1);
        }
    }

    /// Offers a route to every square that one move leads to from `from`, which has this slot and this label.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        store: &mut impl Store,
        (from, home, own): (Square, usize, Label),
        mut found: impl Found,
    ) -> Result<()> {
        let (rules, leaps, (place, (width, height))) =
            (self.rules, &self.leaps[..], store.surroundings(from));
        let is_within = |at: i32, reach: u32, side: u32| {
            at as u32 >= reach && (at as u32).saturating_add(reach) < side
        };
        // In either case a leap over the side reads no label, or that of some other square, and is futile whatever that is.
        let may_glance = store.is_one_rectangle()
            || (is_within(place.x, self.reach.0, width) & is_within(place.y, self.reach.1, height));
        let floor = own.min(label(1 << 31, 0));
        // Which leaps are worth a closer look is a coin toss, so it takes no branch.
        let mut wanted = u64::MAX.checked_shr(64 - leaps.len() as u32).unwrap_or(0);
        if may_glance {
            let gains = |leap: &Leap<'_>| {
                store.get(home.wrapping_add_signed(leap.distance)) > floor + leap.least
            };
            wanted &= leaps
                .iter()
                .rfold(0, |wanted, leap| 2 * wanted + u64::from(gains(leap)));
        }
        for index in ones(wanted) {
            let Leap {
                offset: (dx, dy),
                distance,
                mv,
                is_plain,
                ..
            } = leaps[index];
            let (to, slot) = if (place.x.wrapping_add(dx) as u32) < width
                && (place.y.wrapping_add(dy) as u32) < height
            {
                (
                    Square::new(from.x + dx, from.y + dy),
                    home.wrapping_add_signed(distance),
                )
            } else {
                let Some(to) = shift(rules.board, from, (dx, dy)) else {
                    continue;
                };
                let Some(slot) = store.slot(to)? else {
                    continue;
                };
                (to, slot)
            };
            if self.has_walls && !rules.labels(to) {
                continue;
            }
            if let Some(extra) = if is_plain {
                Some(0)
            } else {
                rules.toll(mv, from, to)
            } {
                self.offer(
                    store,
                    (to, slot),
                    own,
                    rules.steps(mv, from, to, extra),
                    &mut found,
                )?;
            }
        }
        if !self.rides.is_empty() || rules.features.has_any(LINKS) {
            self.go_far(store, from, own, &mut found)?;
        }
        Ok(())
    }

    /// Gives a square the label that is so many steps more than `own`, if that is better and within the limit.
    #[inline(always)]
    fn offer(
        &self,
        store: &mut impl Store,
        (to, slot): (Square, usize),
        own: Label,
        more: u32,
        found: &mut (impl Found + ?Sized),
    ) -> Result<()> {
        let (sum, is_beyond) = own.overflowing_add(label(more, 0));
        let new = if is_beyond || steps_of(sum) > SATURATED {
            label(SATURATED, own as u32)
        } else {
            sum
        };
        if new < store.get(slot) && (if is_beyond { Label::MAX } else { sum }) <= self.most {
            store.set(slot, new);
            (*found)(to, new)?;
        }
        Ok(())
    }

    /// Follows the links and the rides.
    #[inline(never)]
    pub(super) fn go_far(
        &mut self,
        store: &mut impl Store,
        from: Square,
        own: Label,
        found: &mut dyn Found,
    ) -> Result<()> {
        for link in self
            .rules
            .links(from)
            .iter()
            .filter(|link| self.rules.labels(link.there))
        {
            if let Some(slot) = store.slot(link.there)? {
                self.offer(store, (link.there, slot), own, link.steps.into(), found)?;
            }
        }
        let (rules, mut outcome) = (self.rules, Ok(()));
        for index in 0..self.rides.len() {
            let mv = self.rides[index];
            if own.saturating_add(label(mv.cost.into(), 0)) > self.most {
                continue;
            }
            let (mut probes, most_probes, mut last) = (0, self.budget.left(), (from, 0));
            let mut visit = always(
                #[inline(always)]
                |at: Square, role: Visit, extra: u32| {
                    if last.0 != at {
                        probes += mv.probes();
                        let Some(slot) = store.slot(at)?.filter(|_| probes <= most_probes) else {
                            return Ok(false);
                        };
                        last = (at, slot);
                    }
                    if role == Visit::End {
                        if store.get(last.1) > own && rules.labels(at) {
                            self.offer(store, last, own, rules.steps(mv, from, at, extra), found)?;
                        }
                        return Ok(true);
                    }
                    let (relay, steps) = (store.get(last.1), steps_of(own).saturating_add(extra));
                    let keeps_owner = relay as u32 <= own as u32 || relay < own;
                    Ok(
                        !(keeps_owner && rules.may_stop(mv, (from, steps), (at, steps_of(relay))))
                            && self.ridden.as_mut().is_none_or(|ridden| {
                                ridden.goes_on(rules, (index, mv), from, last)
                            }),
                    )
                },
            );
            rules.follow(
                mv,
                from,
                #[inline(always)]
                |at, role, extra| {
                    visit(at, role, extra).unwrap_or_else(|error| {
                        outcome = Err(error);
                        false
                    })
                },
            );
            self.budget.spend(probes.max(1))?;
        }
        outcome
    }
}

/// Lets a closure that is bound to a name have an attribute.
#[inline(always)]
fn always<F>(closure: F) -> F {
    closure
}
