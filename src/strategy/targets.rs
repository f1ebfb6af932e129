//! Questions about a target: they cost what the search has to reach, not the board.

use alloc::boxed::Box;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::fill::Estimate;
use super::maps::walled_in;
use super::race::{Course, Odds, Rival, Scouts, Winner};
use super::windows::Ends;
use super::{Strategy, Tables};
use crate::board::{BAND, Corner, Window, lanes};
use crate::cell::MOST_NARROW;
use crate::engine::Attempt::{self, Declined, Done};
use crate::engine::bitboard::word;
use crate::engine::jump::Jump;
use crate::engine::open::closed_form::ClosedForm;
use crate::engine::scalar::AStar;
use crate::engine::{Job, Scout};
use crate::features::{LINKS, UNWEIGHTED, WEIGHTS};
use crate::map::{Grid, Labels, Route, SquareMap, Steps};
use crate::rules::Direction::{Backward, Forward};
use crate::rules::{Guide, Order};
use crate::{Board, DistanceMap, Moves, Plane, Result, Seed, Square, limits};

/// A closed form takes as long for a pair of squares as a search does for about this many squares.
pub(super) const SQUARES_PER_PAIR: u64 = 64;

/// A search of fewer squares is over before a leaper's tables are built.
const LEAST_AREA_FOR_TABLES: u64 = 1 << 19;

/// Where a search could answer too, a leaper's tables get one unit of work for this many of its squares, so that they
/// waste only a part of its time if they fail.
const SQUARES_PER_TABLE_WORK: u64 = 512;

/// Three tiles have so many walls that touch no other if one square in a hundred is a wall at random, and if one in twenty is.
const SPECKLED: u32 = 6;
const NOISY: u32 = 24;

/// How many walls touch no other, at the ends of a way and in its middle. Jumps are short among them.
fn lone_walls(board: &Board, from: Square, to: Square) -> u32 {
    let mut counts = [0; BAND];
    for halves in 0..3 {
        let along = |from: i32, to: i32| i64::from(from) + i64::from(to - from) * halves / 2 - 8;
        let mut open = [0; BAND + 2];
        open[1..=BAND].copy_from_slice(&board.outside(
            board.unlandable(),
            Corner(along(from.x, to.x), along(from.y, to.y)),
        ));
        let lone =
            |x: usize| !open[x + 1] & open[x + 1] << 1 & open[x + 1] >> 1 & open[x] & open[x + 2];
        counts = lanes(|x| counts[x] + lone(x).count_ones() as u16);
    }
    counts.iter().sum::<u16>().into()
}

/// What is wanted besides the steps of the nearest goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    Steps,
    /// Any shortest route to the first of the nearest goals.
    Route,
    /// The first shortest path to the one goal.
    Path(Order),
}

#[derive(Default)]
pub(super) struct Answer {
    pub(super) steps: Option<u32>,
    /// `None` if only the steps are wanted.
    pub(super) route: Option<Route>,
}

fn seeds_at(squares: &[Square]) -> Result<SmallVec<[Seed; 1]>> {
    match squares {
        &[at] => Ok(SmallVec::from_buf([Seed::plain(at)])),
        _ => limits::listed(squares, |&at| Ok(Seed::plain(at))).map(SmallVec::from_vec),
    }
}

/// The steps between two squares, if that needs nothing to be prepared.
pub(crate) fn steps_at_once(
    board: &Board,
    piece: &Moves,
    from: Square,
    to: Square,
) -> Result<Attempt<Option<u32>>> {
    ClosedForm::direct(board, piece, piece)
        .map_or(Ok(Declined), |mut form| form.steps(&[from], &[to]))
}

impl Strategy<'_> {
    /// The least steps from any of `from` to any of `to`.
    pub(crate) fn steps(&mut self, from: &[Square], to: &[Square]) -> Result<Option<u32>> {
        let (pairs, area) = (from.len() as u64 * to.len() as u64, self.board.area());
        if pairs <= (area / SQUARES_PER_PAIR).clamp(1, limits::SPARSE_WORK.most)
            && let Some(mut form) = self.closed_form(area)
            && let Done(steps) = form.steps(from, to)?
        {
            return Ok(steps);
        }
        match (from, to) {
            ([], _) | (_, []) => Ok(None),
            ([from], _) if to.contains(from) => Ok(Some(0)),
            (&[from], &[to]) if !self.may_reach(from, to) => Ok(None),
            (_, &[to]) if !self.board.is_landable(to) => Ok(from.contains(&to).then_some(0)),
            (_, [_]) => Ok(self.search(from, to, u32::MAX, Want::Steps)?.steps),
            _ => {
                // A goal where no move may end counts only if it is a start.
                let (mut goals, mut walls) =
                    (limits::with_capacity(to.len())?, SquareMap::default());
                for &at in to {
                    if self.board.is_landable(at) {
                        goals.push(at)
                    } else {
                        *walls.get_or_insert(at, ())?
                    }
                }
                match from.iter().any(|&at| walls.get(at).is_some()) {
                    false if !goals.is_empty() => {
                        Ok(self.search(from, &goals, u32::MAX, Want::Steps)?.steps)
                    }
                    is_there => Ok(is_there.then_some(0)),
                }
            }
        }
    }

    /// `false` if it is plain from two different squares that no route joins them: the second is a wall, or the piece keeps
    /// to one colour. A seam changes the colour where the side is odd.
    pub(super) fn may_reach(&self, from: Square, to: Square) -> bool {
        let (width, height, wrap) = (self.board.width(), self.board.height(), self.board.wrap());
        let keeps_colour = self.moves.facts().keeps_colour
            && self.features().are_among(UNWEIGHTED | WEIGHTS)
            && !(wrap.joins_x() && width % 2 == 1)
            && !(wrap.joins_y() && height % 2 == 1);
        self.board.is_landable(to) && !(keeps_colour && (from.x ^ from.y ^ to.x ^ to.y) & 1 == 1)
    }

    /// The first shortest path in an order.
    pub(crate) fn path(
        &mut self,
        from: Square,
        to: Square,
        order: Order,
    ) -> Result<Option<Vec<Square>>> {
        if let Some(mut form) = self.closed_form(self.board.area())
            && let Done(path) = form.path(from, to, order)?
        {
            return Ok(path);
        }
        if from == to || !self.may_reach(from, to) {
            return Ok((from == to).then(|| alloc::vec![from]));
        }
        match self.search(&[from], &[to], u32::MAX, Want::Path(order)) {
            // From the other end there may be less to search.
            Err(_) if self.board.is_huge() => self
                .all_routes(from, to)?
                .map(|map| map.trail().path(from, to, order))
                .transpose(),
            found => Ok(found?.route.map(Vec::from)),
        }
    }

    /// A map to `to` that holds every shortest route from `from`, if there is one. Its other squares may hold anything.
    pub(crate) fn all_routes(&mut self, from: Square, to: Square) -> Result<Option<DistanceMap>> {
        let steps = self.steps(&[from], &[to]).or_else(|error| {
            if self.board.is_huge() {
                Ok(Some(u32::MAX))
            } else {
                Err(error)
            }
        });
        let Some(limit) = steps? else { return Ok(None) };
        let (seeds, goals) = ([Seed::plain(to)], [from]);
        let board = Backward.view(self.board, &seeds)?;
        let job = Job {
            goals: &goals,
            wants_ties: from != to,
            ..Job::new(&board, self.moves, Backward, &seeds)
        };
        let (guide, budget, ends) = (
            Guide::new(job.rules, job.moves, to, &goals),
            self.budget(),
            Ends::new(&job),
        );
        let by_links = guide.through_links(job.rules, to);
        let Scouts { ahead, behind, .. } = &mut **self.scouts.get_or_insert_default();
        let (mut scout, course) = (
            AStar::new(&job, guide, ahead, budget),
            Course {
                job: &job,
                ends: &ends,
                bound: limit.into(),
                by_links,
                wants_grid: true,
                odds: Odds::Even,
            },
        );
        let steps = match (Rival {
            engines: self.engines,
            spent: 0,
        })
        .toward(course, &mut scout, behind)?
        {
            Winner::Window(_, Some(grid)) => Steps::Grid(grid),
            _ if scout.arrival().is_none() => return Ok(None),
            _ => Steps::Sparse(scout.labels().sorted()?),
        };
        limits::STEPS.check(if job.is_weighted() {
            steps.get(from).unwrap_or(0).into()
        } else {
            0
        })?;
        Ok(Some(DistanceMap::new(
            board.clone().into_owned(),
            self.moves,
            Backward,
            steps,
        )))
    }

    /// A closed form, if the piece and the board have one that is likely to beat searching so many squares.
    pub(super) fn closed_form(&mut self, squares: u64) -> Option<ClosedForm<'_>> {
        let (board, moves) = (self.board, self.moves);
        if let Some(form) = ClosedForm::direct(board, self.piece, moves) {
            return Some(form);
        }
        if squares < LEAST_AREA_FOR_TABLES || !ClosedForm::admits_tables(board, moves) {
            return None;
        }
        let work = if board.is_huge() {
            u64::MAX
        } else {
            squares / SQUARES_PER_TABLE_WORK
        };
        if matches!(*self.tables, Tables::DearerThan(tried) if tried < work) {
            *self.tables = Plane::within(moves, work)
                .map(Box::new)
                .map_or(Tables::DearerThan(work), Tables::Built);
        }
        let Tables::Built(plane) = &*self.tables else {
            return None;
        };
        Some(ClosedForm::by_tables(
            board,
            moves,
            plane,
            limits::SPARSE_WORK.budget((work / 2).min(self.probes)),
        ))
    }

    /// Searches for the nearest goal within a limit. There are some, and a move may end on each. Unless only the steps are
    /// wanted, there is one start, and it is no goal.
    pub(super) fn search(
        &mut self,
        from: &[Square],
        goals: &[Square],
        limit: u32,
        want: Want,
    ) -> Result<Answer> {
        let (budget, walker) = (self.budget(), self.walker());
        let (seeds, target) = (seeds_at(from)?, [Seed::plain(goals[0])]);
        let board = Forward.view(self.board, &seeds)?;
        let wants_ties = want == Want::Route && goals.len() > 1;
        let job = Job {
            goals,
            limit,
            wants_ties,
            ..Job::new(&board, self.moves, Forward, &seeds)
        };
        // The order of a path is read from its start, so the engines search for that from its end.
        let reverse = matches!(want, Want::Path(_))
            .then(|| Backward.view(self.board, &target))
            .transpose()?;
        let reverse = reverse.as_ref().map(|board| Job {
            goals: from,
            ..Job::new(board, self.moves, Backward, &target)
        });
        let rival_job = reverse.as_ref().unwrap_or(&job);

        let (mut guide, ends) = (
            Guide::new(job.rules, job.moves, from[0], goals),
            Ends::new(rival_job),
        );
        let by_links = if from.len() == 1 || !job.has(LINKS) {
            guide.through_links(job.rules, from[0])
        } else {
            0
        };
        let mut known = None;
        // A goal that lies beyond a tile's narrow cells is left to the race, so the tile's costs need not be read first.
        let in_tile = |tile: Window| Job {
            limit: if tile.is_whole() {
                rival_job.limit
            } else {
                limit.min(MOST_NARROW)
            },
            ..rival_job.within(tile)
        };
        if let Some(tile) = ends
            .tile()
            .map(in_tile)
            .filter(|_| ends.least_steps(&guide) < by_links)
            && let Some((steps, grid)) = self.in_tile(&tile, want)?
        {
            let is_all = tile.window.is_whole() && !job.has(LINKS);
            if is_all
                || steps.is_some_and(|steps| {
                    steps < by_links
                        && ends.misses_nothing(&tile, steps, wants_ties || reverse.is_some())
                })
            {
                return self.read(rival_job, steps, grid, want);
            }
            known = steps;
        }
        if walled_in(&job).is_some() || job.is_cut_off() {
            return Ok(Answer {
                steps: goals.contains(&from[0]).then_some(0),
                route: None,
            });
        }

        guide.landmarks = self
            .prepared
            .as_mut()
            .and_then(|prepared| prepared.landmarks(self.board))
            .filter(|_| from.len() == 1);
        let is_way = self.board.is_landable(from[0]) && !self.board.is_trap(from[0]);
        if guide
            .landmarks
            .is_some_and(|all| is_way && goals.iter().all(|&goal| all.separate(from[0], goal)))
        {
            return Ok(Answer::default());
        }
        // Scattered walls seldom add more than an eighth and a few moves.
        let least = u64::from(ends.least_steps(&guide)) / u64::from(self.board.least_cost());
        let typical = job.typical_cost(from[0], goals[0]);
        let guess = (least + least / 8 + 2 * u64::from(job.facts().most_cost)) * u64::from(typical);
        let walker = walker.filter(|&walker| reverse.is_none() && Jump::admits(&job, walker));
        // In cells of 32 bits, `Relax` is no faster than jumps even in noise. Nor is it where those have landmarks.
        let has_rival =
            !job.is_weighted() || (guess < MOST_NARROW.into() && guide.landmarks.is_none());
        let noise = if has_rival && walker.is_some() {
            lone_walls(self.board, from[0], goals[0])
        } else {
            0
        };
        let walker = walker.filter(|_| noise < NOISY || job.is_weighted());
        let odds = match walker {
            Some(_) if noise >= NOISY => Odds::Even,
            Some(_) if noise >= SPECKLED || job.is_weighted() => Odds::Jumping,
            Some(_) => Odds::Winding,
            None if typical / 2 >= self.board.least_cost() => Odds::Blind,
            None => Odds::Even,
        };
        let (bound, wants_grid) = (known.map_or(guess, u64::from), want != Want::Steps);
        let course = Course {
            job: rival_job,
            ends: &ends,
            bound,
            by_links,
            wants_grid,
            odds,
        };
        let Scouts {
            ahead,
            jump,
            behind,
        } = &mut **self.scouts.get_or_insert_default();
        let (mut jumps, mut squares, mut rival) = (
            None,
            None,
            Rival {
                engines: self.engines,
                spent: 0,
            },
        );
        let scout: &mut dyn Scout = match walker {
            Some(walker) => jumps.insert(Jump::new(&job, guide, walker, jump)?),
            None => squares.insert(AStar::new(&job, guide, ahead, budget)),
        };
        let winner = rival.toward(course, scout, behind)?;
        self.spent += rival.spent + scout.spent();
        let (Winner::Scout, Some((steps, goal))) = (&winner, scout.arrival()) else {
            drop((jumps, squares));
            let Winner::Window(steps, grid) = winner else {
                return Ok(Answer::default());
            };
            return self.read(rival_job, steps, grid, want);
        };
        if job.is_weighted() {
            limits::STEPS.check(steps.into())?;
        }
        let route = match want {
            Want::Steps => None,
            Want::Route => Some(scout.route(goal)?),
            Want::Path(order) => {
                match squares
                    .map(|mut scout| scout.path(order, Estimate::of(rival_job).whole / 4))
                    .transpose()
                {
                    // Rides that tie can be too many to follow one by one.
                    Err(_) if !self.board.is_huge() => {
                        drop(jumps);
                        let grid = self.engines.fill(rival_job)?;
                        return self.read(rival_job, Some(steps), Some(grid), want);
                    }
                    path => path?.map(|path| Route::new(self.board, steps, path)),
                }
            }
        };
        Ok(Answer {
            steps: Some(steps),
            route,
        })
    }

    /// The steps of the nearest goal within a window of one tile, if an engine for that takes the job.
    fn in_tile(
        &mut self,
        job: &Job<'_>,
        want: Want,
    ) -> Result<Option<(Option<u32>, Option<Grid>)>> {
        if want == Want::Steps && word::admits(job) {
            return Ok(Some((word::nearest(job, self.engines.level), None)));
        }
        Ok(self
            .engines
            .in_one_tile(job)?
            .map(|grid| (job.nearest_goal(|goal| grid.get(goal)), Some(grid))))
    }

    /// What is wanted, from the grid of an engine that has found these steps.
    fn read(
        &self,
        job: &Job<'_>,
        steps: Option<u32>,
        grid: Option<Grid>,
        want: Want,
    ) -> Result<Answer> {
        let Some(grid) = self
            .checked(steps)?
            .and(grid)
            .filter(|_| want != Want::Steps)
        else {
            return Ok(Answer { steps, route: None });
        };
        let goal = job
            .goals
            .iter()
            .copied()
            .filter(|&goal| grid.get(goal) == steps)
            .min()
            .unwrap_or_default();
        let order = if let Want::Path(order) = want {
            Some(order)
        } else {
            None
        };
        Ok(Answer {
            steps,
            route: Some(job.route(&grid, goal, order)?),
        })
    }
}
