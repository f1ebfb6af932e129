//! A piece that rides, by the rule book.

use smallvec::SmallVec;

use super::Ring;
use crate::engine::Job;
use crate::engine::cells::Inland;
use crate::engine::ridden::Ridden;
use crate::map::{Cell, Layout};
use crate::rules::{Direction, Mailbox, Rules, Visit};
use crate::{Move, MoveKind, Result, Square};

pub(super) struct Follower<'a> {
    mailbox: Mailbox,
    direction: Direction,
    inland: Inland,
    /// The leaps, each with the distance to the cell of its landing.
    leaps: SmallVec<[(&'a Move, isize); 8]>,
    /// Plain rides, likewise for their first landing.
    rides: SmallVec<[(&'a Move, isize); 8]>,
    /// Whether a plain ride is futile if its first landing has no more steps than its start: see [`Rules::may_stop`].
    stops_at_labels: bool,
    /// The other kinds.
    others: SmallVec<[&'a Move; 8]>,
    ridden: Ridden,
}

impl<'a> Follower<'a> {
    pub(super) fn new(job: &Job<'a>, layout: Layout) -> Result<Follower<'a>> {
        let (mut leaps, mut rides, mut others) = (SmallVec::new(), SmallVec::new(), SmallVec::new());
        for mv in job.moves.iter().filter(|mv| job.has_room(mv)) {
            let with_distance = (mv, layout.distance(job.direction.offset(mv)));
            match mv.kind {
                MoveKind::Leap => leaps.push(with_distance),
                MoveKind::RideUpTo(_) | MoveKind::Ride => rides.push(with_distance),
                MoveKind::RideUntilBlocked | MoveKind::RideOverHurdle | MoveKind::LandBehindHurdle => others.push(mv),
            }
        }
        Ok(Follower {
            mailbox: Mailbox::new(job.board, job.window, layout)?,
            direction: job.direction,
            inland: Inland::new(job),
            // A ride goes over a passable dead end whatever its steps.
            stops_at_labels: !rides.is_empty() && job.board.traps().is_none() && !job.board.has_pass(),
            leaps,
            rides,
            others,
            ridden: Ridden::default(),
        })
    }

    #[inline(always)]
    pub(super) fn expand<C: Cell>(&mut self, cells: &mut [C], from: Square, steps: u32, ring: &mut Ring<'_>) {
        let (rules, layout) = (Rules { board: &self.mailbox, direction: self.direction }, self.mailbox.layout);
        if !rules.expands(from) {
            return;
        }
        // A glance at the first landing's cell settles most moves. A hop over the left or right edge reads the cell of
        // some other square, and is futile whatever that holds.
        let (home, is_inland) = (layout.index(from), self.inland.contains(from));
        let is_wall = |index| rules.direction == Direction::Forward && rules.board.is_unlandable_at(index);
        for &(mv, distance) in &self.leaps {
            let landing = home.wrapping_add_signed(distance);
            if (!is_inland || (!is_wall(landing) && cells.get(landing) == Some(&C::UNSEEN)))
                && let Some(to) = rules.hop(mv, from)
            {
                label(rules, cells, to, steps, ring);
            }
        }
        for &(mv, distance) in &self.rides {
            let first = home.wrapping_add_signed(distance);
            let is_futile = |&cell: &C| cell.into() <= steps || is_wall(first);
            if !(is_inland && self.stops_at_labels && cells.get(first).is_none_or(is_futile)) {
                ride(rules, mv, cells, (from, steps), ring);
            }
        }
        for (index, &mv) in self.others.iter().enumerate() {
            let follow = match (mv.kind, self.direction) {
                _ if !mv.legs().is_empty() => follow_any,
                (MoveKind::RideUntilBlocked, Direction::Forward) => follow_as::<C, 0, true>,
                (MoveKind::RideOverHurdle, Direction::Forward) => follow_as::<C, 1, true>,
                (MoveKind::LandBehindHurdle, Direction::Forward) => follow_as::<C, 2, true>,
                (MoveKind::RideUntilBlocked, Direction::Backward) => follow_as::<C, 0, false>,
                (MoveKind::RideOverHurdle, Direction::Backward) => follow_as::<C, 1, false>,
                (MoveKind::LandBehindHurdle, Direction::Backward) => follow_as::<C, 2, false>,
                (MoveKind::Leap | MoveKind::RideUpTo(_) | MoveKind::Ride, _) => follow_any,
            };
            follow(
                &self.mailbox,
                &mut Ride { mv, index, direction: self.direction, ridden: &mut self.ridden },
                cells,
                (from, steps),
                ring,
            );
        }
    }
}

struct Ride<'a> {
    mv: &'a Move,
    index: usize,
    direction: Direction,
    ridden: &'a mut Ridden,
}

/// [`follow_any`] with the kind, the direction and the lack of legs known at compile time, which makes it twice as fast.
fn follow_as<C: Cell, const KIND: usize, const FORWARD: bool>(
    mailbox: &Mailbox,
    ride: &mut Ride<'_>,
    cells: &mut [C],
    from: (Square, u32),
    ring: &mut Ring<'_>,
) {
    let kind = [MoveKind::RideUntilBlocked, MoveKind::RideOverHurdle, MoveKind::LandBehindHurdle][KIND];
    let mv = &Move::leap(ride.mv.offset.0, ride.mv.offset.1).with_kind(kind);
    let direction = if FORWARD { Direction::Forward } else { Direction::Backward };
    follow(mailbox, &mut Ride { mv, direction, index: ride.index, ridden: ride.ridden }, cells, from, ring);
}

fn follow_any<C: Cell>(
    mailbox: &Mailbox,
    ride: &mut Ride<'_>,
    cells: &mut [C],
    from: (Square, u32),
    ring: &mut Ring<'_>,
) {
    follow(mailbox, ride, cells, from, ring);
}

#[inline(always)]
fn follow<C: Cell>(
    board: &Mailbox,
    ride: &mut Ride<'_>,
    cells: &mut [C],
    (from, steps): (Square, u32),
    ring: &mut Ring<'_>,
) {
    let (rules, mv) = (Rules { board, direction: ride.direction }, ride.mv);
    rules.follow(
        mv,
        from,
        #[inline(always)]
        |at, visit| match visit {
            Visit::End => label(rules, cells, at, steps, ring),
            Visit::Relay => {
                !rules.may_stop(mv, (from, steps), (at, cells[board.layout.index(at)].into()))
                    && ride.ridden.goes_on(rules, (ride.index, mv), from, at)
            }
        },
    );
}

/// A plain ride, which [`Rules::may_stop`] alone keeps short.
#[inline(always)]
fn ride<C: Cell>(
    rules: Rules<'_, Mailbox>,
    mv: &Move,
    cells: &mut [C],
    (from, steps): (Square, u32),
    ring: &mut Ring<'_>,
) {
    rules.follow_plain(
        mv,
        from,
        #[inline(always)]
        |at, visit| match visit {
            Visit::End => label(rules, cells, at, steps, ring),
            Visit::Relay => !rules.may_stop(mv, (from, steps), (at, cells[rules.board.layout.index(at)].into())),
        },
    );
}

/// Deals with an end of a move from a square at `steps`. Whether it is new is a coin toss, so it takes no branch.
#[inline(always)]
fn label<C: Cell>(rules: Rules<'_, Mailbox>, cells: &mut [C], at: Square, steps: u32, ring: &mut Ring<'_>) -> bool {
    let cell = &mut cells[rules.board.layout.index(at)];
    let is_new = (*cell == C::UNSEEN) & rules.labels(at);
    *cell = core::hint::select_unpredictable(is_new, C::new(steps + 1), *cell);
    ring.push_if(is_new, at);
    true
}
