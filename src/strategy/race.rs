//! Two searches that take turns, so that neither can waste more than a fixed multiple of the other's work.
//!
//! A [`Scout`] costs only what it reaches, but much for each square. A vector engine costs little for each, but pays for a
//! whole window. So the scout goes first, and a window is tried only once the scout is known to need a fair share of its
//! cost. If the engine gives up or the window was too small, the scout goes on from where it was, and the stakes grow
//! geometrically. Work is counted and never timed, so the winner is the same on every machine.

use alloc::vec::Vec;

use super::fill::{Engines, Estimate};
use super::windows::Ends;
use crate::Result;
use crate::engine::Attempt::{self, Declined, Done};
use crate::engine::jump::JumpRoom;
use crate::engine::scalar::{AStar, Workspace};
use crate::engine::{Job, Scout};

use crate::map::{Grid, Labels};
use crate::rules::Direction::{Backward, Forward};
use crate::rules::Guide;
use crate::{Seed, Square, limits};

/// The cycles that a scout must be known to need before a window is tried, in sixteenths of those for all of the window.
#[derive(Clone, Copy)]
pub(super) enum Odds {
    /// Most squares cost far more than the least, so A* will spread as wide as `Relax` does, and only the setup is at stake.
    Blind = 0,
    /// The engines stop at their goal too, and seldom fill more than a third of their window.
    Even = 3,
    /// Jumps over open ground are as quick as `Relax`.
    Jumping = 32,
    /// Where they take long, as in a maze, so does the flood.
    Winding = 64,
}

/// A scout may be walled in, so what it says that it still needs counts only up to this many times what it has spent,
/// and [`FREE_CYCLES`].
const TRUST: u64 = 4;

/// After a vector engine has given up, the next try waits until the scout has spent this many times as much.
const GROWTH: u64 = 4;

/// A range's window is tried at once if setting it up takes no more cycles.
const FREE_CYCLES: u64 = 5000;

/// A window is wasted on a range but for so many squares for each that the range adds. A square of it takes so many cycles.
const SQUARES_PER_GAIN: u64 = 16;
const WASTED_SQUARE_CYCLES: u64 = 16;

/// A window is tried only while the board is this many times as large, which bounds the waste if all of them fail.
const LEAST_WINDOW_GAIN: u64 = 3;

/// A search back from the goals gets a cycle for this many of the others', in case they are walled in, and starts when that
/// comes to [`LEAST_PROBE_CYCLES`].
const PROBE_SHARE: u64 = 32;
const LEAST_PROBE_CYCLES: u64 = 2000;

/// On a huge board a scout stays this far within its limit on probes, where the engines can take over.
fn most_cycles(job: &Job<'_>) -> u64 {
    if job.rules.board.is_huge() {
        1 << 24
    } else {
        u64::MAX
    }
}

/// A scout cannot pause within a ride, so it is not sent where one may be longer than this.
const LONGEST_RIDE: i32 = 1 << 18;

fn rides_too_far(job: &Job<'_>) -> bool {
    let board = job.rules.board;
    job.facts().has_endless_rides
        && !board.is_huge()
        && board.width().max(board.height()) > LONGEST_RIDE
}

/// The memory that the scouts keep between searches.
#[derive(Default)]
pub(super) struct Scouts {
    pub(super) ahead: Workspace,
    pub(super) jump: JumpRoom,
    pub(super) behind: Workspace,
}

pub(super) enum Winner {
    Scout,
    /// The steps of the nearest goal, and a grid that holds every shortest route to it if that was asked for.
    Window(Option<u32>, Option<Grid>),
}

/// One side of a race: the vector engines, and the scalar search of a whole window when the stakes have grown to that.
pub(super) struct Rival<'a> {
    pub(super) engines: &'a mut Engines,
    /// The rough cycles that it has been given.
    pub(super) spent: u64,
}

impl Rival<'_> {
    fn fill(&mut self, job: &Job<'_>, stake: u64, cycles: u64) -> Result<Attempt<Grid>> {
        self.spent += stake;
        if stake >= Estimate::of(job).scalar {
            self.engines.fill(job).map(Done)
        } else {
            self.engines.try_fill(job, cycles)
        }
    }

    /// Labels a range's window, unless the scout finishes first.
    ///
    /// Both would label the same squares, and the engines give up by themselves where they are the slower. So all that
    /// is at stake is setting them up.
    pub(super) fn range(&mut self, job: &Job<'_>, scout: &mut dyn Scout) -> Result<Option<Grid>> {
        if job.window.area() > limits::AREA.most {
            return scout.run(u64::MAX).map(|_| None);
        }
        let Estimate {
            setup: mut stake,
            whole,
            scalar,
        } = Estimate::of(job);

        loop {
            if stake > FREE_CYCLES
                && !rides_too_far(job)
                && scout.run((stake - FREE_CYCLES).min(most_cycles(job)))?
            {
                return Ok(None);
            }
            let is_last = whole == scalar || rides_too_far(job);
            match self.fill(job, if is_last { u64::MAX >> 8 } else { stake }, u64::MAX)? {
                Done(grid) => return Ok(Some(grid)),
                Declined => stake *= GROWTH,
            }
        }
    }

    /// The same for one of ever larger ranges, the last of which added so many squares in a window of this area. The scout
    /// keeps what it has found, so it gets what such windows waste, and goes on alone if there is no vector engine.
    pub(super) fn next_range(
        &mut self,
        job: &Job<'_>,
        (added, area): (u64, u64),
        scout: &mut dyn Scout,
    ) -> Result<Option<Grid>> {
        let Estimate { whole, scalar, .. } = Estimate::of(job);
        let waste = if whole == scalar {
            u64::MAX
        } else {
            WASTED_SQUARE_CYCLES * area.saturating_sub(SQUARES_PER_GAIN * added)
        };
        let due = scout.spent().saturating_add(waste).min(most_cycles(job));
        if waste > 0 && !rides_too_far(job) && scout.run(due)? {
            Ok(None)
        } else {
            self.range(job, scout)
        }
    }

    /// Searches ever larger windows for the job's goals, until one is sure to hold every route as short as the best that
    /// it has, or the scout finishes.
    pub(super) fn toward(
        &mut self,
        course: Course<'_>,
        scout: &mut dyn Scout,
        behind: &mut Workspace,
    ) -> Result<Winner> {
        let Course {
            job,
            ends,
            mut bound,
            by_links,
            wants_grid,
            odds,
        } = course;
        if job.rules.board.is_huge() {
            return scout.run(u64::MAX).map(|_| Winner::Scout);
        }
        if rides_too_far(job) {
            let grid = self.engines.fill(job)?;
            return Ok(Winner::Window(
                job.nearest_goal(|goal| grid.get(goal)),
                Some(grid),
            ));
        }
        let (mut stake, mut probe) = (0, Probe::new(job, behind));
        // Engines that search backwards gain nothing if the start is walled in, so more is at stake.
        let (trust, odds) = if job.rules.direction == Backward {
            (TRUST / 2, (odds as u64).max(1))
        } else {
            (TRUST, odds as u64)
        };
        loop {
            bound = bound.min(job.limit.into());
            let window = (bound < by_links.into() && !job.facts().has_endless_rides)
                .then(|| ends.window(job, bound as u32));
            let window =
                window.filter(|window| window.area() * LEAST_WINDOW_GAIN <= job.window.area());
            let part = window.map_or(*job, |window| job.within(window));
            let Estimate {
                setup,
                whole,
                scalar,
            } = Estimate::of(&part);
            stake = stake.max(whole);
            loop {
                let needed = scout.spent()
                    + scout
                        .still_needed()
                        .min(trust * scout.spent() + FREE_CYCLES);
                // What a try has been known to cost is no guess, so the odds do not apply to it.
                let share =
                    (whole / 16)
                        .saturating_mul(odds)
                        .max(if stake > whole || stake >= scalar {
                            stake / 2
                        } else {
                            setup / 2
                        });
                let missing = share.saturating_sub(needed);
                if probe.finds_no_way(
                    if missing == 0 {
                        scout.spent() + stake
                    } else {
                        scout.spent()
                    } / PROBE_SHARE,
                )? {
                    return Ok(Winner::Window(None, None));
                }
                if missing == 0 {
                    break;
                }
                let slice = scout.spent().max(PROBE_SHARE * LEAST_PROBE_CYCLES);
                if scout.run(
                    scout.spent()
                        + (missing / (1 + trust))
                            .max(scout.spent() / 8 + 500)
                            .min(slice),
                )? {
                    return Ok(Winner::Scout);
                }
            }
            let cycles = stake.saturating_mul(2);
            let quick = if wants_grid || stake >= scalar {
                None
            } else {
                self.engines.nearest(&part, cycles)?
            };
            self.spent += quick.map_or(0, |_| stake);
            let (steps, grid) = match (
                quick,
                if quick.is_none() {
                    self.fill(&part, stake, cycles)?
                } else {
                    Declined
                },
            ) {
                (Some(Done(steps)), _) => (steps, None),
                (_, Done(grid)) => (job.nearest_goal(|goal| grid.get(goal)), Some(grid)),
                _ => {
                    stake = stake.saturating_mul(GROWTH);
                    continue;
                }
            };
            bound = match steps.map(u64::from) {
                Some(steps) if steps > bound && window.is_some() => steps,
                None if bound < job.limit.into() && window.is_some() => 3 * bound + 1,
                _ => return Ok(Winner::Window(steps, grid)),
            };
        }
    }
}

/// What the vector engines are to find.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    /// Its window is the whole board.
    pub(super) job: &'a Job<'a>,
    pub(super) ends: &'a Ends,
    /// A guess at the steps.
    pub(super) bound: u64,
    /// No route that takes a link has fewer steps.
    pub(super) by_links: u32,
    pub(super) wants_grid: bool,
    pub(super) odds: Odds,
}

/// The search from the end that the scout does not start from. It starts afresh each time that its share has grown fourfold.
struct Probe<'a> {
    job: &'a Job<'a>,
    room: &'a mut Workspace,
    next: u64,
}

impl<'a> Probe<'a> {
    fn new(job: &'a Job<'a>, room: &'a mut Workspace) -> Probe<'a> {
        Probe {
            job,
            room,
            next: LEAST_PROBE_CYCLES + 100 * (job.seeds.len() + job.goals.len()) as u64,
        }
    }

    /// Whether so many cycles prove that no route leads to a goal. A move may end on each goal of a forward job.
    fn finds_no_way(&mut self, cycles: u64) -> Result<bool> {
        if cycles < self.next {
            return Ok(false);
        }
        let (job, seeds) = (self.job, self.job.seeds.iter().map(|seed| seed.at));
        let goals = job.goals.iter().copied();
        let (starts, targets): (Vec<Square>, Vec<Square>) = match job.rules.direction {
            Forward => (seeds.collect(), goals.collect()),
            Backward => (goals.collect(), seeds.collect()),
        };
        let (direction, seeds) = (Backward, limits::listed(targets, |at| Ok(Seed::plain(at)))?);
        let board = direction.view(job.rules.board, &seeds)?;
        let back = Job {
            goals: &starts,
            ..Job::new(&board, job.moves, direction, &seeds)
        };
        let guide = Guide::new(back.rules, job.moves, starts[0], &[]);
        let mut search = AStar::new(
            &back,
            guide,
            self.room,
            limits::SPARSE_WORK.budget(u64::MAX),
        );
        let has_ended = search.run(cycles / 2)?;
        self.next = if has_ended { u64::MAX } else { 4 * cycles };
        Ok(has_ended && search.arrival().is_none())
    }
}
