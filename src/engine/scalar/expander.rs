//! Goes on from one square, by the rule book.

use smallvec::SmallVec;

use super::ridden::Ridden;
use super::stores::{Label, Store, label, steps_of};
use crate::engine::Job;
use crate::features::{EXTRAS, LINKS, SQUARE_COSTS};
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
struct Leap<'a> {
    offset: Offset,
    /// How far apart the slots of its ends lie, within one rectangle of the store.
    distance: isize,
    /// It never takes fewer steps: a label, to be added to one.
    least: Label,
    mv: &'a Move,
}

pub(super) struct Expander<'a> {
    pub(super) rules: Rules<'a>,
    leaps: SmallVec<[Leap<'a>; 8]>,
    rides: SmallVec<[&'a Move; 8]>,
    /// How far the leaps go along each axis.
    reach: (u32, u32),
    /// No greater label is given. Without a limit, greater ones are given as [`SATURATED`].
    most: Label,
    pub(super) ridden: Option<Ridden>,
    /// For the probes of rides. A caller that wants to count those of leaps adds them.
    pub(super) budget: Budget,
}

impl<'a> Expander<'a> {
    /// The store's rows lie `stride` apart.
    pub(super) fn new(job: &Job<'a>, stride: usize, budget: Budget) -> Expander<'a> {
        let (rules, mut leaps, mut rides) = (job.rules, SmallVec::new(), SmallVec::new());
        for mv in job.moves.iter().filter(|mv| job.has_room(mv)) {
            if mv.kind != MoveKind::Leap {
                rides.push(mv);
                continue;
            }
            let offset = rules.direction.offset(mv);
            leaps.push(Leap {
                offset,
                distance: (offset.1 as isize).wrapping_mul(stride as isize).wrapping_add(offset.0 as isize),
                least: label(u32::from(mv.cost) * u32::from(rules.board.least_cost()), 0),
                mv,
            });
        }
        let most = if job.is_range || job.limit < u32::MAX { label(job.limit, u32::MAX) } else { Label::MAX };
        Expander { rules, leaps, rides, reach: job.facts().reach, most, ridden: None, budget }
    }

    pub(super) fn hops(&self) -> impl Iterator<Item = Hop<'a>> {
        self.leaps.iter().map(|leap| Hop::new(self.rules, leap.mv))
    }

    /// Offers a route to every square that one move leads to from `from`, which has this slot and this label.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        store: &mut impl Store,
        (from, home, own): (Square, usize, Label),
        mut found: impl Found,
    ) -> Result<()> {
        let found = &mut found;
        let (rules, (place, (width, height))) = (self.rules, store.surroundings(from));
        let is_within = |at: i32, reach: u32, side: u32| at as u32 >= reach && (at as u32).saturating_add(reach) < side;
        let is_inland = is_within(place.x, self.reach.0, width) & is_within(place.y, self.reach.1, height);
        let is_compiled = !store.masks(home).is_empty();
        // Which leaps are worth a closer look is a coin toss, so it takes no branch.
        for (first, leaps) in (0..).step_by(32).zip(self.leaps.chunks(32)) {
            let mut wanted = u32::MAX >> (32 - leaps.len());
            if is_compiled {
                let (masks, x, y) =
                    (&store.masks(home)[first..first + leaps.len()], place.x as usize % 16, place.y % 16);
                wanted = masks.iter().rfold(0, |wanted, mask| 2 * wanted + (u32::from(mask[x]) >> y & 1));
            }
            if is_inland && own < label(1 << 31, 0) {
                let gains = |leap: &Leap<'_>| {
                    store.get(home.wrapping_add_signed(leap.distance)) > own + leap.least.min(label(1 << 30, 0))
                };
                wanted &= leaps.iter().rfold(0, |wanted, leap| 2 * wanted + u32::from(gains(leap)));
            }
            while wanted != 0 {
                let Leap { offset: (dx, dy), distance, least, mv } = leaps[wanted.trailing_zeros() as usize];
                wanted &= wanted - 1;
                let (to, slot) = if is_inland
                    || ((place.x.wrapping_add(dx) as u32) < width && (place.y.wrapping_add(dy) as u32) < height)
                {
                    (Square::new(from.x + dx, from.y + dy), home.wrapping_add_signed(distance))
                } else {
                    let Some(to) = shift(rules.board, from, (dx, dy)) else { continue };
                    let Some(slot) = store.slot(to)? else { continue };
                    (to, slot)
                };
                let more = match rules.features.has_any(EXTRAS | SQUARE_COSTS) {
                    false if is_compiled => steps_of(least),
                    _ if store.get(slot) <= own || !(is_compiled || rules.labels(to)) => continue,
                    _ if is_compiled && !rules.features.has_any(EXTRAS) => rules.steps(mv, from, to, 0),
                    _ => match rules.toll(mv, from, to) {
                        Some(extra) => rules.steps(mv, from, to, extra),
                        None => continue,
                    },
                };
                self.offer(store, (to, slot), own, more, found)?;
            }
        }
        if !self.rides.is_empty() || rules.features.has_any(LINKS) {
            self.go_far(store, from, own, found)?;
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
        found: &mut impl Found,
    ) -> Result<()> {
        let (sum, is_beyond) = own.overflowing_add(label(more, 0));
        let new = if is_beyond || steps_of(sum) > SATURATED { label(SATURATED, own as u32) } else { sum };
        if new < store.get(slot) && (if is_beyond { Label::MAX } else { sum }) <= self.most {
            store.set(slot, new);
            found(to, new)?;
        }
        Ok(())
    }

    /// Takes the links from a square.
    pub(super) fn take_links(
        &self,
        store: &mut impl Store,
        from: Square,
        own: Label,
        found: &mut impl Found,
    ) -> Result<()> {
        for link in self.rules.links(from).iter().filter(|link| self.rules.labels(link.there)) {
            if let Some(slot) = store.slot(link.there)? {
                self.offer(store, (link.there, slot), own, link.steps.into(), found)?;
            }
        }
        Ok(())
    }

    /// Follows the links and the rides.
    #[inline(never)]
    fn go_far(&mut self, store: &mut impl Store, from: Square, own: Label, found: &mut impl Found) -> Result<()> {
        self.take_links(store, from, own, found)?;
        let (rules, mut outcome) = (self.rules, Ok(()));
        for index in 0..self.rides.len() {
            let mv = self.rides[index];
            if own.saturating_add(label(mv.cost.into(), 0)) > self.most {
                continue;
            }
            let (mut probes, most_probes, mut last) = (0, self.budget.left(), (from, 0));
            let mut visit = |at: Square, role: Visit, extra: u32| {
                if last.0 != at {
                    probes += mv.probes();
                    let Some(slot) = store.slot(at)?.filter(|_| probes <= most_probes) else { return Ok(false) };
                    last = (at, slot);
                }
                if role == Visit::End {
                    if rules.labels(at) {
                        self.offer(store, last, own, rules.steps(mv, from, at, extra), found)?;
                    }
                    return Ok(true);
                }
                let (relay, steps) = (store.get(last.1), steps_of(own).saturating_add(extra));
                let keeps_owner = relay as u32 <= own as u32 || relay < own;
                // A relay that this very ride has just labelled has more steps than it has spent to get there.
                Ok(!(keeps_owner && rules.may_stop(mv, (from, steps), (at, steps_of(relay))))
                    && self.ridden.as_mut().is_none_or(|ridden| ridden.goes_on(rules, (index, mv), from, last)))
            };
            rules.follow(mv, from, |at, role, extra| {
                visit(at, role, extra).unwrap_or_else(|error| {
                    outcome = Err(error);
                    false
                })
            });
            self.budget.spend(probes.max(1))?;
        }
        outcome
    }
}
