//! How small a window can be without changing the answer.
//!
//! A piece has a top speed along each axis. So a range stays in a box around its seeds, and a route
//! of known steps stays in a box around its two ends. Each axis is worked out separately.

use crate::Square;
use crate::board::{Span, TILE_SIDE, Window};
use crate::engine::Job;
use crate::features::WRAP;

/// Longer than any side of a board, and safe to add a few times.
const FAR: u64 = 1 << 33;

#[derive(Clone, Copy)]
enum Axis {
    X,
    Y,
}

impl Axis {
    #[inline(always)]
    fn of<T>(self, (x, y): (T, T)) -> T {
        match self {
            Axis::X => x,
            Axis::Y => y,
        }
    }
}

/// The least and the greatest coordinate of some squares along one axis.
#[derive(Clone, Copy)]
struct Extent {
    least: i64,
    most: i64,
}

impl Extent {
    /// On a wrapped axis each square is taken the short way round from `anchor`, so it may lie
    /// beyond the board.
    fn of(
        squares: impl Iterator<Item = Square>,
        axis: Axis,
        whole: Span,
        anchor: Square,
    ) -> Extent {
        let coordinate = |at: Square| i64::from(axis.of((at.x, at.y)));
        let anchor = coordinate(anchor);
        let side = i64::from(whole.side);
        let mut extent = Extent {
            least: i64::MAX,
            most: i64::MIN,
        };
        for at in squares {
            let at = match coordinate(at) {
                at if whole.joined && at - anchor > side / 2 => at - side,
                at if whole.joined && anchor - at > side / 2 => at + side,
                at => at,
            };
            extent.least = extent.least.min(at);
            extent.most = extent.most.max(at);
        }
        extent
    }
}

/// How far beyond its two ends any move reads the board: at its legs, or at what stops a ride until
/// blocked.
fn overhang(job: &Job<'_>, axis: Axis) -> i64 {
    let facts = job.facts();
    let to_obstacle = if facts.needs_obstacles {
        axis.of(facts.reach)
    } else {
        0
    };
    i64::from(axis.of(facts.overhang)) + i64::from(to_obstacle)
}

/// How far a search of this many steps can get along an axis, on squares that cost 1: backward and
/// forward, as negative and positive offsets from its seed.
#[inline]
fn travel(job: &Job<'_>, axis: Axis, steps: u64) -> Extent {
    let facts = job.facts();
    if facts.is_mirrored && facts.max_move_cost == 1 {
        let most = (u64::from(axis.of(facts.reach)) * steps).min(FAR) as i64;
        return Extent { least: -most, most };
    }
    let mut extent = Extent { least: 0, most: 0 };
    for mv in job.moves {
        let hop = axis.of(job.rules.direction.offset(mv));
        let hops = mv.kind.max_hops().map_or(FAR >> 1, u64::from);
        let mut distance = (u64::from(hop.unsigned_abs()) * hops).saturating_mul(steps);
        // A division takes longer than all the rest.
        if mv.cost > 1 {
            distance /= u64::from(mv.cost);
        }
        let distance = distance.min(FAR) as i64;
        if hop < 0 {
            extent.least = extent.least.min(-distance);
        } else {
            extent.most = extent.most.max(distance);
        }
    }
    extent
}

/// A window that holds every landing and leg of a job with a limit.
pub(super) fn around_seeds(job: &Job<'_>) -> Window {
    debug_assert!(job.has_limit());
    let board = job.rules.board;
    let Some(first) = job.seeds.first() else {
        return Window::at(board, Square::new(0, 0));
    };
    let head_starts = job.seeds.iter().map(|seed| seed.head_start);
    let least_head_start = head_starts.fold(u32::MAX, u32::min);
    let steps = u64::from((job.limit - least_head_start) / u32::from(board.least_cost()));
    let along = |whole: Span, axis: Axis| {
        let seeds = Extent::of(job.seeds.iter().map(|seed| seed.at), axis, whole, first.at);
        let travel = travel(job, axis, steps);
        let overhang = overhang(job, axis);
        whole.part(
            seeds.least + travel.least - overhang,
            seeds.most + travel.most + overhang,
        )
    };
    let whole = Window::whole(board);
    Window {
        x: along(whole.x, Axis::X),
        y: along(whole.y, Axis::Y),
    }
}

/// On a huge board, the job with the greatest limit whose window can be filled and has at most
/// `area` squares.
pub(super) fn widest_range<'a>(job: &Job<'a>, area: u64) -> Job<'a> {
    let with_limit = |limit: u32| {
        let range = job.limited_to(limit);
        range.within(around_seeds(&range))
    };
    // A binary search, from the highest bit of the limit down.
    let mut limit = 0;
    for bit in (0..u32::BITS).rev().map(|bit| 1 << bit) {
        let fits = |range: Job<'_>| range.window.area() <= area && range.check_size().is_ok();
        if limit | bit <= job.limit && fits(with_limit(limit | bit)) {
            limit |= bit;
        }
    }
    with_limit(limit)
}

/// The boxes around a job's seeds and around its goals. They bound where a route between them can
/// go.
pub(super) struct Ends {
    x: EndsAlongAxis,
    y: EndsAlongAxis,
}

struct EndsAlongAxis {
    /// The whole board along this axis.
    whole: Span,
    seeds: Extent,
    goals: Extent,
    overhang: i64,
}

impl EndsAlongAxis {
    /// How far apart the two boxes are.
    fn gap(&self) -> u32 {
        let mut gap = (self.goals.least - self.seeds.most).max(self.seeds.least - self.goals.most);
        if self.whole.joined {
            gap = gap.min(self.other_way_round());
        }
        gap.max(0) as u32
    }

    /// The least travel of a route that goes the other way round a wrapped axis.
    fn other_way_round(&self) -> i64 {
        let widest = (self.goals.most - self.seeds.least).max(self.seeds.most - self.goals.least);
        i64::from(self.whole.side) - widest
    }

    /// A span of 16 squares with both boxes in its middle, if they and the overhang leave a square
    /// free at each end.
    fn tile(&self) -> Option<Span> {
        const LEN: i64 = TILE_SIDE as i64;
        let side = i64::from(self.whole.side);
        if side <= LEN {
            return Some(self.whole);
        }
        let least = self.seeds.least.min(self.goals.least);
        let most = self.seeds.most.max(self.goals.most);
        let mut first = (least + most + 1 - LEN) >> 1;
        if !self.whole.joined {
            first = first.clamp(0, side - LEN);
        }
        let fits = most - least + 2 * self.overhang < LEN - 2;
        fits.then(|| self.whole.part(first, first + LEN - 1))
    }

    /// The part of the axis that holds every route which travels at most this far along it,
    /// counting both directions.
    ///
    /// A route that goes beyond an end has to come back. So it gets at most half of its spare
    /// travel beyond that end.
    fn within(&self, travel: Option<u64>) -> Span {
        let EndsAlongAxis { seeds, goals, .. } = self;
        let travel = travel.map_or(FAR, |travel| travel.min(FAR)) as i64;
        if self.whole.joined && travel >= self.other_way_round() {
            return self.whole;
        }
        let first = (seeds.least + goals.least - travel) >> 1;
        let first = first.max(seeds.least - travel).min(seeds.least);
        let last = (seeds.most + goals.most + travel) >> 1;
        let last = last.min(seeds.most + travel).max(seeds.most);
        self.whole.part(first - self.overhang, last + self.overhang)
    }
}

impl Ends {
    /// The job must have seeds and goals.
    pub(super) fn new(job: &Job<'_>) -> Ends {
        debug_assert!(!job.goals.is_empty());
        let anchor = job.seeds[0].at;
        let along = |whole: Span, axis: Axis| EndsAlongAxis {
            whole,
            seeds: Extent::of(job.seeds.iter().map(|seed| seed.at), axis, whole, anchor),
            goals: Extent::of(job.goals.iter().copied(), axis, whole, anchor),
            overhang: overhang(job, axis),
        };
        let whole = Window::whole(job.rules.board);
        Ends {
            x: along(whole.x, Axis::X),
            y: along(whole.y, Axis::Y),
        }
    }

    /// Whether the job's window holds every route without links that has fewer than `steps`, or
    /// with `ties` at most `steps`.
    pub(super) fn misses_nothing(&self, job: &Job<'_>, steps: u32, ties: bool) -> bool {
        match (steps + u32::from(ties)).checked_sub(1) {
            None | Some(0) => true,
            // One move stays between its ends, unless it goes the other way round.
            Some(1) if !job.rules.features.has_any(WRAP) => true,
            Some(most) => job.window.holds(&self.window(job, most)),
        }
    }

    /// A window of one tile that holds every seed and goal, and every square that a move straight
    /// between them reads.
    pub(super) fn tile(&self) -> Option<Window> {
        Some(Window {
            x: self.x.tile()?,
            y: self.y.tile()?,
        })
    }

    /// A window that holds every seed, and every route to a goal that takes at most `steps`.
    pub(super) fn window(&self, job: &Job<'_>, steps: u32) -> Window {
        let steps = steps / u32::from(job.rules.board.least_cost());
        let [x, y] = job
            .facts()
            .bound
            .travel(steps, (self.x.gap(), self.y.gap()));
        Window {
            x: self.x.within(x),
            y: self.y.within(y),
        }
    }
}
