//! Sets a scalar search up, and reads its results.

use alloc::vec::Vec;

use super::budget::Budget;
use super::cache::{Cache, Waypoint};
use super::graph::Graph;
use super::jump::{Blocks, Jumper};
use super::loops::{Explorer, Fifo};
use super::nodes::Parent;
use super::relax::{Entry, Progress};
use super::successors::{Checks, Successor, score_of};
use crate::board::Window;
use crate::engine::queue::Queue;
use crate::engine::{GoalTest, Job, Outcome};
use crate::map::{Grid, Route, RouteBuilder, Steps};
use crate::moves::Walker;
use crate::rules::Heuristic;
use crate::{Result, Square, limits};

enum Frontier<'a> {
    Fifo(&'a mut Fifo),
    Queue(&'a mut Queue<Entry>),
}

pub(crate) struct Search<'a, G> {
    pub(super) explorer: Explorer<'a, G>,
    frontier: Frontier<'a>,
    jumper: Option<Jumper<'a>>,
    waypoints: &'a mut Vec<Waypoint>,
}

/// The order in which a search expands its nodes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ExpansionOrder {
    /// As they were reached. Every move must be one step, and the nodes must lie in full tiles.
    Fifo,
    /// By their f-scores.
    Scores,
    /// By their f-scores, and then by their [ties](crate::engine::queue). All the landings of a
    /// ride have about the same f-score, and only their ties say which are near the goal.
    ScoresThenTies,
}

impl ExpansionOrder {
    pub(super) fn of(heuristic: &Heuristic<'_>, needs_ties: bool, suits_fifo: bool) -> Self {
        if heuristic.has_goal_boxes() && needs_ties {
            ExpansionOrder::ScoresThenTies
        } else if !heuristic.has_goal_boxes() && suits_fifo {
            ExpansionOrder::Fifo
        } else {
            ExpansionOrder::Scores
        }
    }
}

impl<'a, G: Graph> Search<'a, G> {
    /// A search without goals or sources yet. The cache must be up to date, and its nodes
    /// unreached.
    #[inline(always)]
    pub(super) fn start(
        graph: &'a G,
        mut progress: Progress<'a>,
        order: ExpansionOrder,
        cache: &'a mut Cache,
        wants_map: bool,
        jumper: impl FnOnce(&Heuristic<'a>, &'a mut Blocks) -> Option<Jumper<'a>>,
    ) -> Self {
        let frontier = if order == ExpansionOrder::Fifo {
            cache.fifo.nodes.clear();
            cache.fifo.popped = 0;
            Frontier::Fifo(&mut cache.fifo)
        } else {
            cache.queue.clear(order == ExpansionOrder::ScoresThenTies);
            Frontier::Queue(&mut cache.queue)
        };
        cache.reached.clear();
        progress.reached = wants_map.then_some(&mut cache.reached);
        Search {
            jumper: jumper(&progress.heuristic, &mut cache.blocks),
            explorer: Explorer {
                graph,
                nodes: &mut cache.nodes,
                compiled: &mut cache.compiled,
                checks: Checks {
                    count: 0,
                    max: 0,
                    max_distance: progress.max_distance,
                },
                progress,
                first_f_score: None,
                f_score: 0,
            },
            frontier,
            waypoints: &mut cache.waypoints,
        }
    }

    /// Makes a node a goal. All goals must be added before any source.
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
            Frontier::Fifo(_) if progress.arrives(nodes, source)? => Ok(()),
            Frontier::Fifo(fifo) => {
                nodes.set(node, 0, Parent::NONE);
                limits::push(&mut fifo.nodes, node)
            }
            Frontier::Queue(queue) => progress.relax(nodes, queue, source),
        }
    }

    /// Searches until it has the answer or is over its budget. It can then be resumed with more
    /// work, but not with a larger `max_checks`, because a ride may have been cut short.
    pub(crate) fn run(&mut self, budget: &Budget) -> Result<Outcome> {
        self.explorer.checks.max = budget.max_checks;
        match &mut self.frontier {
            Frontier::Fifo(fifo) => self.explorer.breadth_first(fifo, budget),
            Frontier::Queue(queue) => self
                .explorer
                .best_first(queue, self.jumper.as_mut(), budget),
        }
    }

    /// The work so far: see [`Budget`].
    pub(crate) fn work(&self) -> u64 {
        self.explorer.work()
    }
}

/// A search is over its budget once its tiles hold more nodes than this. They then take about as
/// much memory as a whole map would, or 32 MiB. On a huge board there is no map to hand over to,
/// and the limit on checks bounds the memory.
fn max_nodes(job: &Job<'_>) -> u64 {
    let board = job.rules.board;
    if board.is_huge() {
        u64::MAX
    } else {
        (board.area() / 4).max(1 << 22)
    }
}

/// What a search is to do besides its job.
#[derive(Default)]
pub(crate) struct Options<'a> {
    /// The piece, if the search is to jump where it can.
    pub(crate) walker: Option<Walker>,
    /// Finds goals besides those of the job.
    pub(crate) test: Option<&'a mut dyn GoalTest>,
    /// Whether [`Search::reached`] or [`Search::map`] will be called.
    pub(crate) wants_map: bool,
}

impl Options<'_> {
    pub(crate) fn for_a_map() -> Self {
        Options {
            wants_map: true,
            ..Options::default()
        }
    }
}

impl<'a> Search<'a, Job<'a>> {
    /// A search of the job's whole board, whatever its window. The cache must be that of the job's
    /// piece and direction.
    pub(crate) fn new(
        job: &'a Job<'a>,
        heuristic: Heuristic<'a>,
        options: Options<'a>,
        cache: &'a mut Cache,
    ) -> Result<Self> {
        cache.update(job);
        cache.nodes.start_search(max_nodes(job));
        let needs_ties = job.facts().has_endless_rides || job.rules.board.is_huge();
        let order = ExpansionOrder::of(
            &heuristic,
            needs_ties,
            !job.is_weighted() && cache.nodes.has_full_tiles(),
        );
        let max_distance = if job.has_limit() {
            job.limit.into()
        } else {
            u64::MAX
        };
        let mut progress = Progress::new(heuristic, max_distance);
        progress.test = options.test;
        progress.wants_ties = job.wants_ties;
        progress.ranking = job.ranking;
        let jumper = |heuristic: &Heuristic<'a>, blocks: &'a mut Blocks| {
            Jumper::new(job, options.walker?, heuristic, blocks)
        };
        let mut search = Search::start(job, progress, order, cache, options.wants_map, jumper);
        for &goal in job.goals {
            if search.explorer.nodes.is_full() {
                return Ok(search);
            }
            search.add_goal(goal, 0)?;
        }
        for seed in job.seeds {
            if search.explorer.nodes.is_full() {
                break;
            }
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
        let mut waypoint = Waypoint {
            at: goal.at,
            score: score_of(goal.steps),
            is_jump: goal.parent.is_jump(),
        };
        let mut parent = goal.parent;
        let mut max_moves = 0;
        while let Some(node) = parent.node() {
            limits::push(self.waypoints, waypoint)?;
            let at = nodes.square(node);
            max_moves += if waypoint.is_jump {
                at.x.abs_diff(waypoint.at.x) + at.y.abs_diff(waypoint.at.y)
            } else {
                1
            };
            parent = nodes.parent(node);
            waypoint = Waypoint {
                at,
                score: nodes.score(node),
                is_jump: parent.is_jump(),
            };
        }
        let board = job.rules.board;
        let mut route =
            RouteBuilder::new(board, waypoint.at, max_moves as usize, job.is_weighted())?;
        for waypoint in self.waypoints.iter().rev() {
            match &self.jumper {
                Some(jumper) if waypoint.is_jump => {
                    route.walk(jumper.walker(), waypoint.at, board.cost_of(waypoint.at));
                }
                _ => route.push(waypoint.at, waypoint.score),
            }
        }
        Ok(Some(route.finish()))
    }

    /// Each square that the search has reached, with each g-score that it has had. It needs
    /// [`Options::wants_map`].
    pub(crate) fn reached(&self) -> impl Iterator<Item = (Square, u32)> {
        let Explorer {
            nodes, progress, ..
        } = &self.explorer;
        let listed = progress.reached.as_ref().map_or(&[][..], |reached| reached);
        let by_bfs = if let Frontier::Fifo(fifo) = &self.frontier {
            &fifo.nodes[..]
        } else {
            &[]
        };
        by_bfs
            .iter()
            .map(|&node| (nodes.square(node), nodes.score(node)))
            .chain(listed.iter().copied())
    }

    /// The g-score of every node that the search has reached. It may leave out those outside
    /// `window`.
    pub(crate) fn map(&self, window: Window) -> Result<Steps> {
        let job = self.explorer.graph;
        let scores = self.reached();
        if Steps::suits_a_grid(&window, scores.size_hint().0) {
            return Grid::of_squares(window, scores).map(Steps::Grid);
        }
        Steps::sparse(job.rules.board, job.facts().reach, scores)
    }
}
