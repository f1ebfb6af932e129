//! The loop of the scalar search, and what can be read from it when it has ended.

use alloc::vec::Vec;

use super::cache::Cache;
use super::compiled::Compiled;
use super::frontier::{Entry, Fifo, Frontier};
use super::graph::Graph;
use super::jump::Jumper;
use super::nodes::{Nodes, Parent};
use super::relax::{GoalTest, Progress};
use super::successors::{Checks, Origin, Successor, score_of};
use crate::board::{Layout, Window};
use crate::cell::Cell;
use crate::engine::Job;
use crate::engine::queue::Queue;
use crate::map::{Grid, Patches, Route, Steps};
use crate::moves::Walker;
use crate::rules::Heuristic;
use crate::{Result, Square, limits};

/// A map is kept as a grid if its window has at most this many squares for each that was reached, and otherwise in patches.
/// A grid is quicker to read, and this is about where it takes more memory.
const SQUARES_PER_REACHED: u64 = 16;

/// When a search stops although it has no answer.
///
/// *Work* is counted, never timed, and does not depend on what is cached, so the same question always stops at the same
/// node. Pushes and pops count as their [frontier](Frontier) says. A square of a diagonal jump counts 1, and so does each
/// landing and leg that the rule book is asked about.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// The work that any search may do.
    pub(crate) work: u64,
    /// A search may do this much more for each move of its f-score. So one that is long but narrow is not stopped.
    pub(crate) work_per_move: u64,
    /// The work that no search may pass.
    pub(crate) most_work: u64,
    /// The most landings and legs to ask the rule book about.
    pub(crate) most_checks: u64,
}

impl Budget {
    /// This much work, however long the search is.
    pub(crate) fn fixed(work: u64) -> Budget {
        Budget {
            work,
            work_per_move: 0,
            most_work: work,
            most_checks: work,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The steps to the nearest goal.
    Found(u32),
    /// It has reached all that lies within its limit, and no goal is among that.
    Exhausted,
    OverBudget,
}

/// A node on the way to the goal.
#[derive(Clone, Copy)]
pub(super) struct Waypoint {
    at: Square,
    /// Whether a jump leads here from the waypoint before, rather than one move.
    is_jump: bool,
}

enum AnyFrontier<'a> {
    Fifo(&'a mut Fifo),
    Queue(&'a mut Queue<Entry>),
}

pub(crate) struct Search<'a, G> {
    pub(super) explorer: Explorer<'a, G>,
    frontier: AnyFrontier<'a>,
    jumper: Option<Jumper<'a>>,
    waypoints: &'a mut Vec<Waypoint>,
}

/// All of a search but its frontier.
pub(super) struct Explorer<'a, G> {
    pub(super) graph: &'a G,
    pub(super) nodes: &'a mut Nodes,
    pub(super) compiled: &'a mut Compiled,
    pub(super) progress: Progress<'a>,
    pub(super) checks: Checks,
    /// That of the last node popped.
    f_score: u32,
}

impl<'a, G: Graph> Explorer<'a, G> {
    /// The loop. `expand` relaxes the successors of a node.
    #[inline(always)]
    fn run<F: Frontier>(
        &mut self,
        frontier: &mut F,
        budget: &Budget,
        mut expand: impl FnMut(&mut Self, &mut F, Origin, Entry) -> Result<()>,
    ) -> Result<Outcome> {
        loop {
            if self.is_over(budget) {
                return Ok(Outcome::OverBudget);
            }
            let Some((f_score, entry)) = frontier.pop() else {
                break;
            };
            if u64::from(f_score) >= self.progress.cutoff {
                break;
            }
            if self.nodes.score(entry.node) == entry.score {
                self.f_score = f_score;
                self.progress.work += F::POP_WORK;
                let at = self.nodes.square(entry.node);
                expand(
                    self,
                    frontier,
                    Origin {
                        node: entry.node,
                        at,
                        score: entry.score,
                    },
                    entry,
                )?;
            }
        }
        Ok(match self.progress.best {
            Some(goal) => Outcome::Found(score_of(goal.steps)),
            None => Outcome::Exhausted,
        })
    }

    /// Relaxes every successor that one move leads to.
    #[inline(always)]
    fn expand_by_moves(&mut self, frontier: &mut impl Frontier, from: Origin) -> Result<()> {
        self.compiled.expand(
            self.graph,
            self.nodes,
            from,
            &mut self.checks,
            #[inline(always)]
            |nodes: &mut Nodes, next| self.progress.relax(nodes, frontier, next),
        )
    }

    #[inline(always)]
    pub(super) fn work(&self) -> u64 {
        self.progress.work + self.checks.count
    }

    #[inline(always)]
    pub(super) fn is_over(&self, budget: &Budget) -> bool {
        let work = self.work();
        if work <= budget.work.min(self.checks.most) {
            return false;
        }
        let least_step = u64::from(self.progress.heuristic.least_step().max(1));
        let beyond = work.saturating_sub(budget.work).saturating_mul(least_step);
        self.checks.count > self.checks.most
            || work > budget.most_work
            || beyond > budget.work_per_move * u64::from(self.f_score)
    }
}

impl<'a, G: Graph> Search<'a, G> {
    /// Makes a node a goal. Goals come before sources.
    #[inline]
    pub(crate) fn add_goal(&mut self, at: Square, state: u32) -> Result<()> {
        let node = self.explorer.nodes.find_or_make(at, state)?;
        self.explorer.nodes.mark_goal(node);
        Ok(())
    }

    pub(crate) fn add_source(&mut self, at: Square, state: u32, head_start: u32) -> Result<()> {
        let Explorer {
            nodes,
            progress,
            checks,
            ..
        } = &mut self.explorer;
        let node = nodes.find_or_make(at, state)?;
        let steps = u64::from(head_start);
        checks.count += 1;
        if score_of(steps) >= nodes.score(node) {
            return Ok(());
        }
        let source = Successor {
            node,
            at,
            steps,
            parent: Parent::NONE,
            arrival: (0, 0),
        };
        match &mut self.frontier {
            AnyFrontier::Fifo(fifo) => progress.relax(nodes, *fifo, source),
            AnyFrontier::Queue(queue) => {
                progress.relax_with(nodes, *queue, source, |heuristic, at| {
                    heuristic.estimate_for_source(at)
                })
            }
        }
    }

    /// Searches until it has the answer or is over its budget. In that case it can be run again with more work, but not
    /// with more checks.
    #[inline(never)]
    pub(crate) fn run(&mut self, budget: &Budget) -> Result<Outcome> {
        let explorer = &mut self.explorer;
        explorer.checks.most = budget.most_checks;
        match &mut self.frontier {
            AnyFrontier::Fifo(fifo) => explorer.run(
                *fifo,
                budget,
                #[inline(always)]
                |explorer, fifo, from, _| explorer.expand_by_moves(fifo, from),
            ),
            AnyFrontier::Queue(queue) => explorer.run(
                *queue,
                budget,
                #[inline(always)]
                |explorer, queue, from, entry| {
                    let Explorer {
                        nodes,
                        progress,
                        f_score,
                        ..
                    } = explorer;
                    let has_jumped = match &mut self.jumper {
                        Some(jumper) => jumper.expand(
                            nodes,
                            progress,
                            queue,
                            (from, entry.arrival),
                            *f_score,
                        )?,
                        None => false,
                    };
                    if has_jumped {
                        Ok(())
                    } else {
                        explorer.expand_by_moves(queue, from)
                    }
                },
            ),
        }
    }

    /// The work so far: see [`Budget`].
    pub(crate) fn work(&self) -> u64 {
        self.explorer.work()
    }
}

/// What a search is to do besides its job.
#[derive(Default)]
pub(crate) struct Options<'a> {
    /// The piece, if the search is to jump where it can.
    pub(crate) walker: Option<Walker>,
    /// Finds goals besides those of the job.
    pub(crate) test: Option<&'a mut GoalTest<'a>>,
    /// Whether [`Search::map`] will be called.
    pub(crate) wants_map: bool,
}

impl<'a> Search<'a, Job<'a>> {
    /// A search of the job's whole board, whatever its window. The cache must be that of the job's piece and direction.
    pub(crate) fn new(
        job: &'a Job<'a>,
        heuristic: Heuristic<'a>,
        options: Options<'a>,
        cache: &'a mut Cache,
    ) -> Result<Self> {
        cache.update(job);
        cache.nodes.start_search();
        cache.reached.clear();
        let frontier = if heuristic.is_guided() || job.is_weighted() {
            cache.queue.clear();
            AnyFrontier::Queue(&mut cache.queue)
        } else {
            cache.fifo.clear();
            AnyFrontier::Fifo(&mut cache.fifo)
        };
        let jumper = options
            .walker
            .and_then(|walker| Jumper::new(job, walker, &heuristic, &mut cache.blocks));
        let most_steps = if job.is_range || job.limit < u32::MAX {
            job.limit.into()
        } else {
            u64::MAX
        };
        let progress = Progress {
            heuristic,
            test: options.test,
            wants_ties: job.wants_ties,
            most_steps,
            cutoff: most_steps.saturating_add(1),
            best: None,
            reached: options.wants_map.then_some(&mut cache.reached),
            work: 0,
        };
        let explorer = Explorer {
            graph: job,
            nodes: &mut cache.nodes,
            compiled: &mut cache.compiled,
            progress,
            checks: Checks {
                count: 0,
                most: 0,
                most_steps,
            },
            f_score: 0,
        };
        let mut search = Search {
            explorer,
            frontier,
            jumper,
            waypoints: &mut cache.waypoints,
        };
        for &goal in job.goals {
            search.add_goal(goal, 0)?;
        }
        for seed in job.seeds {
            search.add_source(seed.at, 0, seed.head_start)?;
        }
        Ok(search)
    }

    /// The route to the goal that the search has found, if it has found one.
    pub(crate) fn route(&mut self) -> Result<Option<Route>> {
        let Explorer {
            nodes,
            progress,
            graph: job,
            ..
        } = &self.explorer;
        let Some(goal) = progress.best else {
            return Ok(None);
        };
        self.waypoints.clear();
        let (mut at, mut parent) = (goal.at, goal.parent);
        let mut most_moves = 0;
        while let Some(node) = parent.node() {
            limits::push(
                self.waypoints,
                Waypoint {
                    at,
                    is_jump: parent.is_jump(),
                },
            )?;
            let before = nodes.square(node);
            most_moves += if parent.is_jump() {
                at.x.abs_diff(before.x) + at.y.abs_diff(before.y)
            } else {
                1
            };
            (at, parent) = (before, nodes.parent(node));
        }
        let mut squares = limits::with_capacity(most_moves as usize + 1)?;
        squares.push(at);
        for waypoint in self.waypoints.iter().rev() {
            match &self.jumper {
                Some(jumper) if waypoint.is_jump => jumper.walker().walk(&mut squares, waypoint.at),
                _ => squares.push(waypoint.at),
            }
        }
        Ok(Some(Route::new(
            job.rules.board,
            score_of(goal.steps),
            squares,
        )))
    }

    /// The g-score of every node that the search has reached. It may leave out those outside `window`.
    pub(crate) fn map(&self, window: Window) -> Result<Steps> {
        let job = self.explorer.graph;
        let reached = self
            .explorer
            .progress
            .reached
            .as_ref()
            .map_or(&[][..], |reached| reached);
        let scores = reached.iter().copied();
        if window.area() <= SQUARES_PER_REACHED * reached.len() as u64 {
            let layout = Layout::packed(&window);
            let mut cells = limits::filled(window.area() as usize, u32::UNSEEN)?;
            for (inner, score) in scores.filter_map(|(at, score)| Some((window.inner(at)?, score)))
            {
                let cell = &mut cells[layout.index(inner)];
                *cell = score.min(*cell);
            }
            return Ok(Steps::Grid(Grid::new(window, layout, cells)));
        }
        Patches::new(job.rules.board, job.facts().reach, scores).map(Steps::Sparse)
    }
}
