//! Runs one search through every engine that takes it, with every set of instructions, for tests
//! and fuzzing.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use fearless_simd::Level;

use super::answer::{Answer, Want};
use super::engines::{Engine, Engines};
use super::hand_over;
use super::maps::narrowed;
use super::seeds::Seeding;
use super::states::Trip;
use super::{PieceCache, StateCache};
use crate::engine::bitboard::tile_bfs;
use crate::engine::scalar::{Cache, Options, Search};
use crate::engine::{Attempt, Filled, FloodBudget, GoalTest, Job, Outcome, dense};
use crate::map::Steps;
use crate::rules::{self, Direction, Heuristic, Node, Order};
use crate::{
    Board, DistanceMap, Moves, Result, Route, Seed, Square, StateMap, StateRoute, StateSpace,
    dispatch,
};

/// A search, as a caller would ask for it.
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    /// The board.
    pub board: &'a Board,
    /// The piece.
    pub piece: &'a Moves,
    /// Whether the seeds are targets.
    pub backward: bool,
    /// Where the search starts.
    pub seeds: &'a [Seed],
    /// No square gets a greater distance.
    pub limit: u32,
    /// Where the search may stop.
    pub goals: &'a [Square],
    /// The vector engines also run once with a hand-over after about this many layers or visits.
    pub hand_over: u32,
}

/// Every set of instructions that the engines are compiled for and that this processor has.
pub fn levels() -> Vec<(&'static str, Level)> {
    let mut levels = alloc::vec![("best", dispatch::best_level())];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        dispatch::best_level()
            .as_sse2()
            .map(|sse2| ("sse2", Level::Sse2(sse2))),
    );
    #[cfg(target_arch = "x86")]
    {
        let best = dispatch::best_level();
        levels.extend(best.as_avx2().map(|avx2| ("avx2", Level::Avx2(avx2))));
        levels.extend(best.as_sse4_2().map(|sse4| ("sse4.2", Level::Sse4_2(sse4))));
        levels.extend(best.as_sse2().map(|sse2| ("sse2", Level::Sse2(sse2))));
    }
    #[cfg(test)]
    levels.push(("portable", Level::fallback()));
    levels
}

impl Question<'_> {
    /// The job has the smallest window that the strategy knows for its limit.
    pub(super) fn with_job<T>(&self, run: impl FnOnce(&Job<'_>) -> Result<T>) -> Result<T> {
        self.with_seeding(|_, job| run(job))
    }

    fn with_seeding<T>(&self, run: impl FnOnce(&Seeding<'_>, &Job<'_>) -> Result<T>) -> Result<T> {
        let direction = if self.backward {
            Direction::Backward
        } else {
            Direction::Forward
        };
        let fitted = rules::fit(self.piece, self.board);
        let moves = fitted.as_ref().unwrap_or(self.piece);
        let mut seeding = Seeding::new(self.board, moves, direction, self.seeds, Some(self.limit));
        seeding.prepare(self.board, self.seeds)?;
        let job = Job {
            limit: self.limit,
            goals: self.goals,
            wants_ties: true,
            ..seeding.job()
        };
        run(
            &seeding,
            &if self.limit < u32::MAX && !self.hand_over.is_multiple_of(4) {
                narrowed(&job)
            } else {
                job
            },
        )
    }

    /// Whether the fitted moves only leap. Fitting leaves out a ride that the board is too small
    /// for.
    pub fn is_leaper(&self) -> bool {
        !rules::fit(self.piece, self.board)
            .as_ref()
            .unwrap_or(self.piece)
            .facts()
            .has_rides
    }

    /// One set of engines with the usual budget, and one that gives up early.
    fn engines(&self, level: Level) -> [Engines; 2] {
        let early = FloodBudget {
            waste: u64::from(self.hand_over),
            steps: self.hand_over,
        };
        [None, Some(early)].map(|budget| {
            let mut engines = Engines::new();
            engines.level = level;
            engines.budget = budget;
            engines
        })
    }

    /// The map of each engine that did not decline, under its name. With goals, it is right only as
    /// far as the nearest.
    ///
    /// # Errors
    ///
    /// If the board is too large.
    pub fn maps(&self) -> Result<Vec<(String, DistanceMap)>> {
        self.with_seeding(|seeding, job| {
            let mut found = alloc::vec![
                ("Sparse".into(), self.by_scalar_search(job)?),
                ("Dense".into(), Steps::Grid(dense::search(job)?)),
            ];
            for (name, level) in levels() {
                // One set of buffers serves all, so that what a search leaves in them would show.
                let [mut usual, mut hasty] = self.engines(level);
                for engine in Engine::ALL {
                    let may_give_up = engine == Engine::Flood;
                    let early = if may_give_up {
                        hasty.attempt(engine, job)?
                    } else {
                        None
                    };
                    let early = early
                        .filter(|filled| filled.gave_up_at.is_some())
                        .map(|filled| (" to Dense", filled));
                    for (suffix, Filled { grid, gave_up_at }) in usual
                        .attempt(engine, job)?
                        .map(|filled| ("", filled))
                        .into_iter()
                        .chain(early)
                    {
                        let grid = if gave_up_at.is_some() {
                            dense::resume(job, grid, gave_up_at)?
                        } else {
                            grid
                        };
                        found.push((format!("{engine:?}{suffix} {name}"), Steps::Grid(grid)));
                    }
                }
            }
            let named_map = |(name, steps)| {
                let mut map = seeding.map(job, steps)?;
                map.show_closed_seeds()?;
                Ok((name, map))
            };
            found.into_iter().map(named_map).collect()
        })
    }

    /// The map of the scalar search, which is paused often.
    fn by_scalar_search(&self, job: &Job<'_>) -> Result<Steps> {
        let start = job.seeds.first().map_or(Square::default(), |seed| seed.at);
        let has_goal_boxes = job.goals.len() == 1 && job.limit == u32::MAX && self.is_leaper();
        let heuristic = Heuristic::new(
            job.rules,
            job.moves,
            start,
            if has_goal_boxes { job.goals } else { &[] },
        );
        let mut cache = Cache::default();
        let mut search = Search::new(
            job,
            heuristic,
            Options {
                wants_map: true,
                ..Options::default()
            },
            &mut cache,
        )?;
        let mut budget = hand_over::without_hand_over(u64::MAX);
        loop {
            budget.work = search.work() + 50 * u64::from(self.hand_over);
            if search.run(&budget)? != Outcome::OverBudget {
                return search.map(job.window);
            }
        }
    }

    /// The steps to the nearest goal by the engine that needs no map for that, with each set of
    /// instructions.
    ///
    /// # Errors
    ///
    /// If the board is too large.
    pub fn nearest(&self) -> Result<Vec<Option<u32>>> {
        self.with_job(|job| {
            let admitted = levels().into_iter().filter(|_| tile_bfs::admits(job));
            Ok(admitted
                .map(|(_, level)| tile_bfs::nearest(job, None, level))
                .collect())
        })
    }

    /// The route that the blocks find to the nearest goal, with each set of instructions. They are
    /// given the goals as a list and as a test, and are paused once. The search must be forwards,
    /// and without head starts.
    ///
    /// # Errors
    ///
    /// If the board is too large.
    pub fn routes_by_blocks(&self) -> Result<Vec<(String, Option<Route>)>> {
        self.with_job(|job| {
            let without_goals = Job { goals: &[], ..*job };
            let mut is_goal = |at: Square| self.goals.contains(&at);
            let mut found = Vec::new();
            for (name, level) in levels() {
                let [mut engines, _] = self.engines(level);
                let test: &mut dyn GoalTest = &mut is_goal;
                for (job, test) in [(job, None), (&without_goals, Some(test))] {
                    let test = test.map(|test| test as &mut dyn GoalTest);
                    let Some(mut search) = engines.blocks(job, 1, test)? else {
                        continue;
                    };
                    if search.run(self.hand_over.into())? != Outcome::OverBudget
                        || search.run(u64::MAX)? != Outcome::OverBudget
                    {
                        found.push((format!("Route by Blocks {name}"), search.route()?));
                    }
                }
            }
            Ok(found)
        })
    }

    /// The owner of every square, or `u32::MAX`, by each engine that did not decline. The search
    /// must be a whole one, forwards and without head starts.
    ///
    /// # Errors
    ///
    /// If the board is too large.
    pub fn owners(&self) -> Result<Vec<(String, Vec<u32>)>> {
        self.with_job(|job| {
            let mut found = alloc::vec![("Owners by Dense".into(), dense::owners(job)?.1)];
            for (name, level) in levels() {
                let owners = self.engines(level)[0].owners_by_blocks(job)?;
                found
                    .extend(owners.map(|(_, owners)| (format!("Owners by Blocks {name}"), owners)));
            }
            Ok(found)
        })
    }
}

/// What the sweep answers about one pair of squares. Each part is `None` if the sweep declines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Swept {
    /// As from `min_steps`.
    pub steps: Option<u32>,
    /// As from `route`.
    pub route: Option<Route>,
    /// As from `shortest_path`.
    pub first_path: Option<Vec<Square>>,
    /// As from `natural_path`.
    pub natural_path: Option<Vec<Square>>,
}

/// The answers of the sweep with each set of instructions. The squares must differ, and a move must
/// be able to end on `to`.
///
/// # Errors
///
/// If the route has too many steps.
pub fn sweeps(board: &Board, piece: &Moves, from: Square, to: Square) -> Result<Vec<Swept>> {
    let seeds = [Seed::plain(from)];
    let fitted = rules::fit(piece, board);
    let view = Direction::Forward.view(board, &seeds)?;
    let job = Job {
        goals: &[to],
        ..Job::new(
            &view,
            fitted.as_ref().unwrap_or(piece),
            Direction::Forward,
            &seeds,
        )
    };
    // One buffer serves all, so that what a sweep leaves in it would show.
    let mut cache = PieceCache::new(piece.clone());
    let with_level = |(_, level)| {
        cache.kept.engines.level = level;
        let mut ask = |want| match cache.on(board).by_sweep(&job, want)? {
            Attempt::Done(answer) => Result::Ok(answer),
            Attempt::Declined => Ok(Answer::default()),
        };
        Ok(Swept {
            steps: ask(Want::Steps)?.steps,
            route: ask(Want::Route)?.route,
            first_path: ask(Want::Path(Order::RowMajor))?.path,
            natural_path: ask(Want::Path(Order::Natural))?.path,
        })
    };
    levels().into_iter().map(with_level).collect()
}

/// The map of a state space by each engine that did not decline, under its name. The seeds must
/// exist.
///
/// # Errors
///
/// If the space is too large.
pub fn state_maps(
    space: &mut StateSpace,
    seeds: &[(Square, usize)],
    backward: bool,
) -> Result<Vec<(String, StateMap)>> {
    let rules = space.finished_rules();
    let direction = if backward {
        Direction::Backward
    } else {
        Direction::Forward
    };
    let seeds = sorted_nodes(seeds);
    let graph = rules.graph(direction);
    let mut cache = StateCache::default();
    let mut found = alloc::vec![("Scalar".into(), cache.by_scalar_search(graph, &seeds)?)];
    for (name, level) in levels() {
        let grid = cache.by_flood(graph, &seeds, level)?;
        found.extend(grid.map(|grid| (format!("Flood {name}"), grid)));
        let grid = cache.by_planes(graph, &seeds, level)?;
        found.extend(grid.map(|grid| (format!("Planes {name}"), grid)));
    }
    let map = |distances| StateMap {
        rules: rules.clone(),
        direction,
        seeds: seeds.clone(),
        distances,
    };
    Ok(found
        .into_iter()
        .map(|(name, grid)| (name, map(grid)))
        .collect())
}

/// The route through a state space by each engine that did not decline, under its name. The nodes
/// must exist, and neither list may be empty.
///
/// # Errors
///
/// If the space is too large.
pub fn state_routes(
    space: &mut StateSpace,
    sources: &[(Square, usize)],
    goals: &[(Square, usize)],
) -> Result<Vec<(String, Option<StateRoute>)>> {
    let rules = space.finished_rules();
    let goals = sorted_nodes(goals);
    let trip = Trip {
        graph: rules.graph(Direction::Forward),
        sources: &sorted_nodes(sources),
        goals: &goals,
        squares: &goals.iter().map(|goal| goal.at).collect::<Vec<_>>(),
    };
    let mut cache = StateCache::default();
    let mut found = alloc::vec![("Scalar".into(), cache.route_by_scalar_search(trip)?)];
    for (name, level) in levels() {
        if let Attempt::Done(route) = cache.route_by_planes(trip, level)? {
            found.push((format!("Planes {name}"), route));
        }
    }
    Ok(found)
}

fn sorted_nodes(nodes: &[(Square, usize)]) -> Vec<Node> {
    let node = |&(at, state): &(Square, usize)| Node {
        at,
        state: state as u32,
    };
    let mut nodes: Vec<Node> = nodes.iter().map(node).collect();
    nodes.sort_unstable();
    nodes
}
