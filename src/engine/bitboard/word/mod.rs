//! Breadth-first search of a window that fits one register: a chess programmer's bitboards, for any piece.
//!
//! Such a window is a small board, a unit's range or the squares around a near target. There are no tiles to choose, and
//! nothing to allocate but the map. A hop moves a whole set of squares and keeps those that it can land on. The edges and
//! the legs are part of that mask:
//!
//! ```text
//!   frontier      moved by (+1, +1)     & landings
//!   . . . 1         . . 1 .               . . . .
//!   . 1 . .         1 . . .               . . . .
//!   . 1 . .         . . 1 .               . . 1 .
//! ```
//!
//! Rides hop one square at a time, all together. The search is written once, over the two forms of a [`Word`].

mod integer;
mod vector;

use core::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::Level;
use smallvec::SmallVec;

use self::integer::Integer;
use super::counter;
use crate::board::{Bitboard, Window};
use crate::engine::Job;
use crate::engine::simd::Chunk;
use crate::map::Grid;
use crate::moves::Offset;
use crate::rules::{self, Direction, Landing, Origin, Over};
use crate::{Move, MoveKind, Result, Square};

#[inline]
pub(crate) fn admits(job: &Job<'_>) -> bool {
    job.window.is_one_tile() && !job.is_weighted() && job.suits_bitboards()
}

/// Labels the job's window.
#[inline]
pub(crate) fn search(job: &Job<'_>, level: Level) -> Result<Grid> {
    if Integer::holds(&job.window) { integer::search(job) } else { vector::search(job, level) }
}

/// The steps to the nearest goal.
#[inline]
pub(crate) fn nearest(job: &Job<'_>, level: Level) -> Option<u32> {
    if Integer::holds(&job.window) { integer::nearest(job) } else { vector::nearest(job, level) }
}

/// A way to keep a set of a window's squares in a register.
trait Word: Copy {
    type Set: Copy
        + BitAnd<Output = Self::Set>
        + BitOr<Output = Self::Set>
        + BitXor<Output = Self::Set>
        + Not<Output = Self::Set>;
    /// An offset, ready to move a set by.
    type Shift: Copy;

    fn none(self) -> Self::Set;
    fn all(self, window: &Window) -> Self::Set;
    fn only(self, at: Square) -> Self::Set;
    fn of_tile(self, tile: Chunk) -> Self::Set;
    fn is_empty(self, squares: Self::Set) -> bool;
    /// The offset is shorter than the window's sides. Of a set that it moves, only the squares of the mask count.
    fn shift(self, window: &Window, offset: Offset) -> (Self::Shift, Self::Set);
    fn moved(self, squares: Self::Set, shift: &Self::Shift) -> Self::Set;
}

/// One hop of a move.
#[derive(Clone, Copy)]
struct Hop<W: Word> {
    shift: W::Shift,
    landings: W::Set,
}

/// The window of a job, as words.
#[derive(Clone, Copy)]
struct Sets<'a, W: Word> {
    word: W,
    window: &'a Window,
    all: W::Set,
}

impl<W: Word> Sets<'_, W> {
    #[inline(always)]
    fn except(self, squares: Option<&Bitboard>) -> W::Set {
        match squares {
            Some(squares) => self.all & !self.word.of_tile(self.window.read_tile(squares)),
            None => self.all,
        }
    }

    /// The move has room in the window.
    #[inline(always)]
    fn hop(self, mv: &Move, direction: Direction, passable: W::Set) -> Hop<W> {
        let Sets { word, window, all } = self;
        let (shift, mask) = word.shift(window, direction.offset(mv));
        let mut landings = all & mask;
        for &leg in mv.legs() {
            let (x, y) = direction.opposite().leg(mv, leg);
            if x.abs() >= window.x.len || y.abs() >= window.y.len {
                return Hop { shift, landings: word.none() };
            }
            let (from_leg, mask) = word.shift(window, (-x, -y));
            landings = landings & mask & word.moved(passable, &from_leg);
        }
        Hop { shift, landings }
    }

    #[inline(always)]
    fn apply(self, hop: &Hop<W>, squares: W::Set) -> W::Set {
        self.word.moved(squares, &hop.shift) & hop.landings
    }

    /// All the landings of rides from the frontier that go on only from squares of `through`. Each ride comes with its
    /// most hops, and a place for the squares that its rays have got to.
    #[inline(always)]
    fn ride(self, rides: &mut [(Hop<W>, u32, W::Set)], frontier: W::Set, through: W::Set) -> W::Set {
        let none = self.word.none();
        let (mut landed, mut going, mut hops) = (none, frontier, 0);
        while !self.word.is_empty(going) {
            (going, hops) = (none, hops + 1);
            for (hop, most, rays) in rides.iter_mut() {
                let next = self.apply(hop, if hops == 1 { frontier } else { *rays });
                *rays = if hops < *most { next & through } else { none };
                (landed, going) = (landed | next, going | *rays);
            }
        }
        landed
    }

    #[inline(always)]
    fn ends(self, ride: &Staged<W>, mut from: W::Set, passable: W::Set, relays: W::Set) -> W::Set {
        for stage in ride.stages {
            let mut rays = if stage.from == Origin::Rests { from & ride.rests } else { from };
            let mut landed = self.word.none();
            let over = match stage.over {
                Over::Nothing => self.word.none(),
                Over::Passable => passable,
                Over::Relays => relays,
            };
            while !self.word.is_empty(rays) {
                let next = self.apply(&ride.hop, rays);
                (rays, landed) = (next & over & !landed, landed | next);
            }
            from = match stage.to {
                Landing::Ends => landed,
                Landing::Rests => landed & ride.rests,
                Landing::Hurdles => landed & !passable,
            };
        }
        from
    }
}

/// A ride until blocked, or a hopper.
struct Staged<W: Word> {
    hop: Hop<W>,
    stages: &'static [rules::Stage],
    /// Where a ride until blocked comes to rest.
    rests: W::Set,
}

/// The bits of the most squares in a window, and so of its steps and one more.
const SLICES: usize = 9;

/// What a search found.
struct Layers<W: Word> {
    /// The [counter] of every square.
    slices: [W::Set; SLICES],
    /// No square has more steps.
    steps: u32,
    /// If so, the nearest goal has that many.
    has_seen_goal: bool,
}

#[inline(always)]
fn layers<W: Word>(word: W, job: &Job<'_>) -> Layers<W> {
    let (rules, facts, none) = (job.rules(), job.facts(), word.none());
    let sets = Sets { word, window: &job.window, all: word.all(&job.window) };
    let (mut frontier, mut goals, mut expandable) = (none, none, sets.all);
    for seed in job.inner_seeds() {
        frontier = frontier | word.only(seed.at);
    }
    for goal in job.inner_goals() {
        goals = goals | word.only(goal);
    }
    for dead_ends in rules.dead_ends() {
        expandable = expandable & sets.except(dead_ends);
    }
    let labelled = sets.except(rules.walls()) | frontier;
    let passable = sets.except(job.board.impassable().filter(|_| !facts.is_plain()));

    let (mut leaps, mut rides) = (SmallVec::<[_; 12]>::new(), SmallVec::<[_; 8]>::new());
    let mut staged = SmallVec::<[_; 8]>::new();
    for mv in job.moves.iter().filter(|mv| job.has_room(mv)) {
        let hop = sets.hop(mv, job.direction, passable);
        match mv.kind {
            MoveKind::Leap => leaps.push(hop),
            MoveKind::RideUpTo(hops) => rides.push((hop, hops, none)),
            MoveKind::Ride => rides.push((hop, u32::MAX, none)),
            MoveKind::RideUntilBlocked | MoveKind::RideOverHurdle | MoveKind::LandBehindHurdle => {
                let enterable = passable | sets.except(job.board.unlandable());
                let goes_on = sets.apply(&sets.hop(mv, Direction::Backward, passable), enterable);
                staged.push(Staged {
                    hop,
                    stages: rules::stages(mv.kind, job.direction),
                    rests: !(passable & goes_on),
                });
            }
        }
    }

    let (leaps, rides, staged) = (&leaps[..], &mut rides[..], &staged[..]);
    let (mut unseen, mut steps, mut slices) = (labelled & !frontier, 0, [!none; SLICES]);
    (slices[0], goals) = (!labelled, goals & labelled);
    while steps < job.limit && word.is_empty(goals & !unseen) && !word.is_empty(frontier) && !word.is_empty(unseen) {
        let mut landed = none;
        for hop in leaps {
            landed = landed | sets.apply(hop, frontier);
        }
        if facts.has_rides {
            // The bitboard form of `Rules::may_stop`.
            let relays = passable & !(labelled & !unseen & expandable);
            landed = landed | sets.ride(rides, frontier, relays);
            for ride in staged {
                landed = landed | sets.ends(ride, frontier, passable, relays);
            }
        }
        steps += 1;
        let slice = &mut slices[counter::slice_of(steps)];
        *slice = *slice ^ unseen;
        (frontier, unseen) = (landed & unseen & expandable, unseen & !landed);
    }
    for slice in &mut slices {
        *slice = *slice | unseen;
    }
    Layers { slices, steps, has_seen_goal: !word.is_empty(goals & !unseen) }
}
