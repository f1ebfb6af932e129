//! The search for the nearest of some goals: one tile if they are near, then the scalar search, then a vector engine.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::{Kept, ScalarCaches, Strategy, hand_over};
use crate::engine::Attempt::{self, Declined, Done};
use crate::engine::Job;
use crate::engine::scalar::{Budget, Cache, Options, Outcome, Search};
use crate::map::{Compass, Distances, Route, Trail};
use crate::rules::Direction::{Backward, Forward};
use crate::rules::{Heuristic, Order};
use crate::{Result, Seed, Square, limits};

/// After this much work, the scalar search pauses for a search back from its goals, in case they are walled in.
const WORK_BEFORE_SEARCHING_BACK: u64 = 8192;

/// The work of that search, which is enough for a room of about 20 × 20. See the row "a closed room" in `benches/ratios`.
pub(super) const WORK_FOR_SEARCHING_BACK: u64 = 2048;

/// Where goals are often walled in, the search pauses again each time its work has grown by this factor, and the search back
/// gets as much work as it has done. See the rows "a hollow building".
pub(super) const GROWTH_BETWEEN_SEARCHES_BACK: u64 = 4;

/// With more sources and goals than this, that work would not even expand each goal.
const MOST_ENDS_FOR_SEARCHING_BACK: usize = 256;

/// What is wanted besides the steps of the nearest goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    Steps,
    /// Any shortest route to any of the nearest goals.
    Route,
    /// Any shortest route to the first in row-major order of the nearest goals.
    RouteToFirst,
    /// The first shortest path to the one goal.
    Path(Order),
}

impl Want {
    pub(super) fn order(self) -> Option<Order> {
        if let Want::Path(order) = self {
            Some(order)
        } else {
            None
        }
    }
}

#[derive(Default)]
pub(super) struct Answer {
    pub(super) steps: Option<u32>,
    /// `None` unless it is wanted, like the path.
    pub(super) route: Option<Route>,
    pub(super) path: Option<Vec<Square>>,
}

impl Answer {
    pub(super) fn of_steps(steps: Option<u32>) -> Answer {
        Answer {
            steps,
            ..Answer::default()
        }
    }
}

/// Sources or targets as seeds.
pub(super) fn seeds_at(squares: &[Square]) -> Result<SmallVec<[Seed; 1]>> {
    match squares {
        &[at] => Ok(SmallVec::from_buf([Seed::plain(at)])),
        _ => limits::listed(squares, |&at| Ok(Seed::plain(at))).map(SmallVec::from_vec),
    }
}

impl Strategy<'_> {
    /// Searches for the nearest goal. There are some sources and some goals. Unless only the steps are wanted, there is one
    /// source, and it is no goal. A move may end on the goal of a path.
    pub(super) fn search(
        &mut self,
        from: &[Square],
        goals: &[Square],
        want: Want,
    ) -> Result<Answer> {
        let seeds = seeds_at(from)?;
        let board = Forward.view(self.board, &seeds)?;
        let wants_ties = want == Want::RouteToFirst;
        let job = Job {
            goals,
            wants_ties,
            ..Job::new(&board, self.moves, Forward, &seeds)
        };

        let budget = match board.is_huge() {
            true => hand_over::without_hand_over(self.most_checks),
            false => hand_over::budget(&job),
        };
        let answer = if let Done(answer) = self.in_one_tile(&job, want)? {
            answer
        } else if let Done(answer) = self.by_scalar_search(&job, want, &budget)? {
            answer
        } else if board.is_huge() {
            self.by_searching_back(&job, want)?
        } else {
            self.by_vector_engine(&job, want)?
        };
        self.checked(answer.steps)?;
        Ok(answer)
    }

    /// Declines if the search is over its budget.
    pub(super) fn by_scalar_search(
        &mut self,
        job: &Job<'_>,
        want: Want,
        budget: &Budget,
    ) -> Result<Attempt<Answer>> {
        if job.is_cut_off() {
            return Ok(Done(Answer::default()));
        }
        // Jumps leave out the squares of all shortest paths but one, so they cannot find the first.
        let walker = self.walker().filter(|_| want.order().is_none());
        let Kept {
            prepared,
            scalar,
            work,
            ..
        } = self.kept;
        let start = job.seeds[0].at;
        let mut heuristic = Heuristic::new(job.rules, job.moves, start, job.goals);
        if let Some(landmarks) = prepared
            .as_mut()
            .and_then(|prepared| prepared.landmarks(self.board))
        {
            heuristic.add_landmarks(landmarks, start, job.goals);
            let is_passed_through = self.board.is_landable(start) && !self.board.is_trap(start);
            if job.seeds.len() == 1 && is_passed_through && heuristic.rules_out(start) {
                return Ok(Done(Answer::default()));
            }
        }

        let ScalarCaches { forward, backward } = &mut **scalar.get_or_insert_default();
        let mut search = Search::new(
            job,
            heuristic,
            Options {
                walker,
                ..Options::default()
            },
            forward,
        )?;
        let room_work = self.room_work.as_mut();
        let outcome = run_unless_walled_in(&mut search, job, budget, backward, room_work)?;
        *work += search.work();

        let steps = match outcome {
            Outcome::Found(steps) => steps,
            Outcome::Exhausted => return Ok(Done(Answer::default())),
            Outcome::OverBudget => return Ok(Declined),
        };
        let mut answer = Answer::of_steps(Some(steps));
        match want {
            _ if u64::from(steps) > limits::STEPS.most && job.is_weighted() => {}
            Want::Steps => {}
            Want::Route | Want::RouteToFirst => answer.route = search.route()?,
            Want::Path(order) => match search.first_path(order, budget)? {
                None => return Ok(Declined),
                path => answer.path = path,
            },
        }
        Ok(Done(answer))
    }

    /// The squares from which one of some goals can be reached, if this much work finds them all and no route from `from`
    /// reaches them.
    pub(super) fn room_around(
        &mut self,
        from: Square,
        goals: &[Square],
        work: u64,
    ) -> Result<Option<Vec<Square>>> {
        let seeds = [Seed::plain(from)];
        let board = Forward.view(self.board, &seeds)?;
        let job = Job {
            goals,
            ..Job::new(&board, self.moves, Forward, &seeds)
        };
        closed_room(
            &job,
            work,
            &mut self.kept.scalar.get_or_insert_default().backward,
        )
    }

    /// Whether a search of this much work from a square reaches all that the piece can.
    pub(super) fn is_walled_in(&mut self, from: Square, work: u64) -> Result<bool> {
        let seeds = [Seed::plain(from)];
        let board = Forward.view(self.board, &seeds)?;
        let job = Job::new(&board, self.moves, Forward, &seeds);
        let unguided = Heuristic::new(job.rules, job.moves, from, &[]);
        let cache = &mut self.kept.scalar.get_or_insert_default().forward;
        let mut search = Search::new(&job, unguided, Options::default(), cache)?;
        Ok(search.run(&Budget::fixed(work))? == Outcome::Exhausted)
    }

    fn by_vector_engine(&mut self, job: &Job<'_>, want: Want) -> Result<Answer> {
        self.reading_from_the_start(job, want, |strategy, job| {
            let grid = strategy.kept.engines.fill(job)?;
            read(job, &grid, want)
        })
    }

    /// Calls `run` with the job that a vector engine has to do. The order of a path is read from its start, which needs the
    /// steps *to* its end, so for a path that is the same job backwards.
    pub(super) fn reading_from_the_start<T>(
        &mut self,
        job: &Job<'_>,
        want: Want,
        run: impl FnOnce(&mut Self, &Job<'_>) -> Result<T>,
    ) -> Result<T> {
        let (target, start) = ([Seed::plain(job.goals[0])], [job.seeds[0].at]);
        let board = want
            .order()
            .map(|_| Backward.view(self.board, &target))
            .transpose()?;
        let backward = board.as_ref().map(|board| Job {
            goals: &start,
            ..Job::new(board, self.moves, Backward, &target)
        });
        run(self, backward.as_ref().unwrap_or(job))
    }

    /// The last resort on a huge board: from the other end there may be less to search.
    fn by_searching_back(&mut self, job: &Job<'_>, want: Want) -> Result<Answer> {
        let ([Seed { at: from, .. }], &[to]) = (job.seeds, job.goals) else {
            return Err(limits::SPARSE_WORK.passed(self.most_checks));
        };
        let Some(map) = self.map_of_shortest_routes(*from, to, None)? else {
            return Ok(Answer::default());
        };
        let mut answer = Answer::of_steps(map.get(*from));
        match want.order() {
            Some(order) => answer.path = Some(map.trail().path(*from, to, order)?),
            None => answer.route = Some(map.trail().route(*from)?),
        }
        Ok(answer)
    }
}

/// What is wanted, from the distances that an engine has found for a job.
pub(super) fn read(job: &Job<'_>, distances: &impl Distances, want: Want) -> Result<Answer> {
    let reached = job
        .goals
        .iter()
        .filter_map(|&goal| Some((distances.get(goal)?, goal)));
    let Some((steps, goal)) = reached.min() else {
        return Ok(Answer::default());
    };
    let mut answer = Answer::of_steps(Some(steps));
    // Steps beyond the limit may have saturated, and then lead nowhere.
    if want == Want::Steps || (u64::from(steps) > limits::STEPS.most && job.is_weighted()) {
        return Ok(answer);
    }
    let compass = Compass::new(job.rules, job.moves, distances.stride());
    let trail = Trail::new(job.rules, job.moves, distances, &compass);
    match want.order() {
        Some(order) => answer.path = Some(trail.path(goal, job.seeds[0].at, order)?),
        None => answer.route = Some(trail.route(goal)?),
    }
    Ok(answer)
}

/// Runs a search, and pauses it for a search back from its goals. With `room_work` it does so again and again, and notes
/// there how much work the last search back had.
fn run_unless_walled_in(
    search: &mut Search<'_, Job<'_>>,
    job: &Job<'_>,
    budget: &Budget,
    backward: &mut Cache,
    mut room_work: Option<&mut u64>,
) -> Result<Outcome> {
    let mut pause = WORK_BEFORE_SEARCHING_BACK;
    loop {
        let most_work = budget.most_work.min(pause);
        let outcome = search.run(&Budget {
            most_work,
            ..*budget
        })?;
        if outcome != Outcome::OverBudget {
            return Ok(outcome);
        }
        let mut work = WORK_FOR_SEARCHING_BACK;
        if let Some(room_work) = &mut room_work {
            work = search.work().max(**room_work);
            **room_work = work;
        }
        if closed_room(job, work, backward)?.is_some() {
            return Ok(Outcome::Exhausted);
        }
        if room_work.is_none() || search.work() <= pause {
            return search.run(budget);
        }
        pause = search.work().saturating_mul(GROWTH_BETWEEN_SEARCHES_BACK);
    }
}

/// The job's goals and the squares from which a route leads on to one, if a search back from the goals finds them all
/// within this much work, and no source is among them.
fn closed_room(job: &Job<'_>, work: u64, cache: &mut Cache) -> Result<Option<Vec<Square>>> {
    if job.goals.len() + job.seeds.len() > MOST_ENDS_FOR_SEARCHING_BACK {
        return Ok(None);
    }
    let board = job.rules.board;
    let landable = job.goals.iter().filter(|&&goal| board.is_landable(goal));
    let seeds: Vec<Seed> = landable.map(|&goal| Seed::plain(goal)).collect();
    let starts: Vec<Square> = job.seeds.iter().map(|seed| seed.at).collect();
    let view = Backward.view(board, &seeds)?;
    let back = Job {
        goals: &starts,
        ..Job::new(&view, job.moves, Backward, &seeds)
    };
    let unguided = Heuristic::new(back.rules, job.moves, starts[0], &[]);
    let options = Options {
        wants_map: true,
        ..Options::default()
    };
    let mut search = Search::new(&back, unguided, options, cache)?;
    if search.run(&Budget::fixed(work))? != Outcome::Exhausted {
        return Ok(None);
    }
    // A trap beside the room is reached going backwards, but a route from outside may still end there.
    Ok(Some(
        search
            .reached()
            .map(|(at, _)| at)
            .filter(|&at| back.rules.expands(at))
            .collect(),
    ))
}
