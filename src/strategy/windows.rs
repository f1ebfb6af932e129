//! How small a window can be without changing the answer.

use crate::Square;
use crate::board::{Span, TILE_SIDE, Window};
use crate::engine::Job;
use crate::features::WRAP;
use crate::moves::Offset;

/// Farther than any side, and safe to add a few times.
const FAR: u64 = 1 << 33;

type Axis = fn(Offset) -> i32;

/// The least and the greatest coordinate of some squares. On a wrapped axis each is taken the short way round from
/// `anchor`, so it may lie beyond the board.
fn extent(
    squares: impl Iterator<Item = Square>,
    axis: Axis,
    span: Span,
    anchor: Square,
) -> (i64, i64) {
    let (anchor, side) = (i64::from(axis(anchor.into())), i64::from(span.side));
    squares.fold((i64::MAX, i64::MIN), |(least, most), at| {
        let at = match i64::from(axis(at.into())) {
            at if span.joined && at - anchor > side / 2 => at - side,
            at if span.joined && anchor - at > side / 2 => at + side,
            at => at,
        };
        (least.min(at), most.max(at))
    })
}

/// How far any move looks beyond both its ends: at its legs, or at what stops a ride until blocked.
fn overhang(job: &Job<'_>, axis: Axis) -> i64 {
    let (facts, along) = (job.facts(), |(x, y): (u32, u32)| {
        i64::from(axis((x as i32, y as i32)))
    });
    along(facts.overhang)
        + if facts.needs_obstacles {
            along(facts.reach)
        } else {
            0
        }
}

/// A window that holds every landing and leg of a job with a limit.
pub(super) fn around_seeds(job: &Job<'_>) -> Window {
    let whole = Window::whole(job.rules.board);
    let Some(first) = job.seeds.first() else {
        return Window::at(job.rules.board, Square::new(0, 0));
    };
    let least_head_start = job
        .seeds
        .iter()
        .fold(u32::MAX, |least, seed| seed.head_start.min(least));
    let steps = u64::from((job.limit - least_head_start) / u32::from(job.rules.board.least_cost()));
    let span = |span: Span, axis: Axis| {
        let (mut back, mut ahead) = (0, 0);
        let is_simple = job.facts().is_mirrored && job.facts().most_cost == 1;
        if is_simple {
            let (x, y) = job.facts().reach;
            ahead = (axis((x as i32, y as i32)) as u64 * steps).min(FAR) as i64;
            back = ahead;
        }
        for mv in job.moves.iter().take_while(|_| !is_simple) {
            let length = axis(job.rules.direction.offset(mv));
            let longest =
                u64::from(length.unsigned_abs()) * mv.kind.most_hops().map_or(FAR >> 1, u64::from);
            let all = longest.saturating_mul(steps);
            let travel = if mv.cost == 1 {
                all
            } else {
                all / u64::from(mv.cost)
            }
            .min(FAR) as i64;
            (back, ahead) = if length < 0 {
                (travel.max(back), ahead)
            } else {
                (back, travel.max(ahead))
            };
        }
        let ((least, most), legs) = (
            extent(job.seeds.iter().map(|seed| seed.at), axis, span, first.at),
            overhang(job, axis),
        );
        span.part(least - back - legs, most + ahead + legs)
    };
    Window {
        x: span(whole.x, |(x, _)| x),
        y: span(whole.y, |(_, y)| y),
    }
}

/// On a huge board, the job with the greatest limit whose window a vector engine can fill, if there is one.
pub(super) fn widest_range<'a>(job: &Job<'a>) -> Option<Job<'a>> {
    let with_limit = |limit: u32| {
        let range = Job {
            limit,
            is_range: true,
            ..*job
        };
        range.within(around_seeds(&range))
    };
    let mut limit = 0;
    for bit in (0..u32::BITS).rev().map(|bit| 1 << bit) {
        if limit | bit <= job.limit && with_limit(limit | bit).check_size().is_ok() {
            limit |= bit;
        }
    }
    // A strip would be searched one square at a time, for far longer than the limit on a huge board allows.
    Some(with_limit(limit))
        .filter(|range| range.window.width().min(range.window.height()) >= TILE_SIDE)
}

/// The boxes around a job's seeds and around its goals, from which follows where a route between them can go.
pub(super) struct Ends {
    axes: [Interval; 2],
}

struct Interval {
    span: Span,
    seeds: (i64, i64),
    goals: (i64, i64),
    legs: i64,
}

impl Interval {
    /// How far apart the two boxes are.
    fn length(&self) -> u32 {
        let direct = (self.goals.0 - self.seeds.1).max(self.seeds.0 - self.goals.1);
        (if self.span.joined {
            direct.min(self.round_the_back())
        } else {
            direct
        })
        .max(0) as u32
    }

    /// The least travel of a route that goes the other way round a wrapped axis.
    fn round_the_back(&self) -> i64 {
        i64::from(self.span.side) - (self.goals.1 - self.seeds.0).max(self.seeds.1 - self.goals.0)
    }

    /// A tile's side with both boxes in its middle, if they and the legs of their moves leave a square free at each end.
    fn tile(&self) -> Option<Span> {
        let (side, len) = (i64::from(self.span.side), TILE_SIDE as i64);
        let (least, most) = (
            self.seeds.0.min(self.goals.0),
            self.seeds.1.max(self.goals.1),
        );
        if side <= len {
            return Some(self.span);
        }
        let first = (least + most + 1 - len) >> 1;
        let first = if self.span.joined {
            first
        } else {
            first.clamp(0, side - len)
        };
        (most - least + 2 * self.legs < len - 2).then(|| self.span.part(first, first + len - 1))
    }

    /// A route that travels this far in all, there and back, gets at most half of what it has to spare beyond an end.
    fn within(&self, travel: Option<u64>) -> Span {
        let (seeds, goals, travel) = (
            self.seeds,
            self.goals,
            travel.map_or(FAR, |travel| travel.min(FAR)) as i64,
        );
        if self.span.joined && travel >= self.round_the_back() {
            return self.span;
        }
        let first = ((seeds.0 + goals.0 - travel) >> 1)
            .max(seeds.0 - travel)
            .min(seeds.0);
        let last = ((seeds.1 + goals.1 + travel) >> 1)
            .min(seeds.1 + travel)
            .max(seeds.1);
        self.span.part(first - self.legs, last + self.legs)
    }
}

impl Ends {
    /// The job must have seeds and goals.
    pub(super) fn new(job: &Job<'_>) -> Ends {
        let (whole, anchor) = (Window::whole(job.rules.board), job.seeds[0].at);
        let gap = |span: Span, axis: Axis| Interval {
            span,
            seeds: extent(job.seeds.iter().map(|seed| seed.at), axis, span, anchor),
            goals: extent(job.goals.iter().copied(), axis, span, anchor),
            legs: overhang(job, axis),
        };
        Ends {
            axes: [gap(whole.x, |(x, _)| x), gap(whole.y, |(_, y)| y)],
        }
    }

    fn apart(&self) -> (u32, u32) {
        (self.axes[0].length(), self.axes[1].length())
    }

    /// Whether the job's window holds every route without links that has fewer steps, or with `ties` as many.
    pub(super) fn misses_nothing(&self, job: &Job<'_>, steps: u32, ties: bool) -> bool {
        match (steps + u32::from(ties)).checked_sub(1) {
            None | Some(0) => true,
            // One move stays between its ends, unless it goes round the back.
            Some(1) if !job.rules.features.has_any(WRAP) => true,
            Some(most) => job.window.holds(&self.window(job, most)),
        }
    }

    /// A window of one tile that holds every seed and goal, and all that a move straight between them looks at.
    pub(super) fn tile(&self) -> Option<Window> {
        Some(Window {
            x: self.axes[0].tile()?,
            y: self.axes[1].tile()?,
        })
    }

    /// A window that holds every seed, and every route to a goal that takes at most `steps`.
    pub(super) fn window(&self, job: &Job<'_>, steps: u32) -> Window {
        let [x, y] = job.facts().bound.travel(
            steps / u32::from(job.rules.board.least_cost()),
            self.apart(),
        );
        Window {
            x: self.axes[0].within(x),
            y: self.axes[1].within(y),
        }
    }
}
