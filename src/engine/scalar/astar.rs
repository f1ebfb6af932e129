//! A* in labels that are made as it comes to them. Without a guide it is Dijkstra's algorithm, or BFS.

use alloc::vec::Vec;

use super::expander::{Expander, SATURATED};
use super::frontier::Frontier;
use super::masked;
use super::stores::{Sparse, Store, label, steps_of};
use crate::engine::{Arrival, Job, Scout};
use crate::features::LINKS;
use crate::limits::Budget;
use crate::map::{Patches, Route, SquareMap};
use crate::rules::{Guide, Order, offset_between};
use crate::{Result, Square, limits};

/// The rough cycles for a probe, and for a square's way through the frontier without and with the heap.
const PROBE_CYCLES: u64 = 8;
const SQUARE_CYCLES: [u64; 2] = [40, 180];

/// The bits of its steps that an entry of the frontier keeps, in those that the guide leaves free.
const STEP_BITS: u32 = 0xFFF;

/// Says which squares are goals.
pub(crate) type GoalTest<'a> = dyn FnMut(Square) -> bool + 'a;

/// The memory that one search leaves to the next.
#[derive(Default)]
pub(crate) struct Workspace {
    store: Sparse,
    frontier: Frontier,
    /// The goals, if they are too many for the guide.
    goals: SquareMap<()>,
}

pub(crate) struct AStar<'a> {
    job: &'a Job<'a>,
    guide: Guide<'a>,
    expander: Expander<'a>,
    room: &'a mut Workspace,
    pub(crate) test: Option<&'a mut GoalTest<'a>>,
    arrival: Arrival,
    /// The last square that it went on from, and how many there were.
    last: (Square, u64),
    has_started: bool,
}

impl<'a> AStar<'a> {
    /// It searches the whole board, whatever the job's window. Each probe is paid from the budget.
    pub(crate) fn new(
        job: &'a Job<'a>,
        guide: Guide<'a>,
        room: &'a mut Workspace,
        budget: Budget,
    ) -> AStar<'a> {
        room.store.reset(job.rules.board, job.facts().reach);
        room.frontier.clear();
        let is_masked = masked::admits(job, &room.store);
        let expander = Expander::new(job, room.store.patches.size().0 as usize, is_masked, budget);
        let last = (
            job.seeds.first().map_or(Square::default(), |seed| seed.at),
            0,
        );
        AStar {
            job,
            guide,
            expander,
            room,
            test: None,
            arrival: Arrival::new(job),
            last,
            has_started: false,
        }
    }

    #[cfg(test)]
    pub(crate) fn is_masked(&self) -> bool {
        self.expander.is_masked
    }

    pub(crate) fn labels(&self) -> &Patches {
        &self.room.store.patches
    }

    /// The first shortest path in an order, once the search has arrived at its one goal.
    ///
    /// It goes depth first, in that order, over the moves that may lie on a shortest path: those that tie with their
    /// landing's label or beat it, and leave the goal within reach. It enters no square twice. Its rides get a few times
    /// the probes of the search, and so many cycles more.
    pub(crate) fn path(&mut self, order: Order, cycles: u64) -> Result<Vec<Square>> {
        let ((steps, goal), board) = (self.arrival.best.unwrap_or_default(), self.job.rules.board);
        let (store, guide, rules) = (&mut self.room.store, &self.guide, self.job.rules);
        let (mut path, mut options) = (Vec::new(), Vec::new());
        options.push((self.job.seeds[0].at, 0));
        store.owner = 1;
        let more = self.expander.budget.left().min(cycles / PROBE_CYCLES);
        self.expander.budget = limits::SPARSE_WORK.budget(4 * self.expander.budget.spent() + more);
        while let Some((at, packed)) = options.pop() {
            let (spent, depth) = (steps_of(packed), packed as u32);
            let slot = store.slot(at)?.unwrap_or(0);
            if spent > store.patches.cells[slot] {
                continue;
            }
            // With a step less, a square that it has entered ties with no move, and stops the rides that it has made itself.
            store.patches.cells[slot] = spent.saturating_sub(1);
            path.truncate(depth as usize);
            limits::push(&mut path, at)?;
            if at == goal {
                break;
            }
            let first = options.len();
            self.expander.expand_sparse(
                store,
                (at, slot, spent),
                #[inline(always)]
                |to, own| {
                    let is_hopeful = own.saturating_add(guide.ahead(to).0) <= steps;
                    let option = (to, label(own, depth + 1));
                    if is_hopeful && (to == goal || rules.expands(to)) {
                        limits::push(&mut options, option)
                    } else {
                        Ok(())
                    }
                },
            )?;
            if options.len() > first + 1 {
                order.sort(board, at, goal, &mut options[first..]);
                options[first..].reverse();
            }
        }
        Ok(path)
    }

    fn square_cycles(&self) -> u64 {
        SQUARE_CYCLES[usize::from(!self.guide.goals.is_empty() || self.job.is_weighted())]
    }
}

/// What becomes of a square that gets a better label.
struct Queue<'a> {
    job: &'a Job<'a>,
    frontier: &'a mut Frontier,
    arrival: &'a mut Arrival,
    test: Option<&'a mut GoalTest<'a>>,
}

impl Queue<'_> {
    #[inline(always)]
    fn add(&mut self, at: Square, steps: u32, (ahead, tie): (u32, u32)) -> Result<()> {
        let turn = steps.saturating_add(ahead);
        if ahead == 0 || self.test.as_mut().is_some_and(|test| test(at)) {
            self.arrival.note(steps, at);
        }
        let goes_on = turn <= self.job.limit && self.job.rules.expands(at);
        if goes_on {
            self.frontier
                .push((turn, tie | steps & STEP_BITS), at.pack())
        } else {
            Ok(())
        }
    }
}

impl Scout for AStar<'_> {
    fn run(&mut self, cycles: u64) -> Result<bool> {
        let (square_cycles, job, guide) = (self.square_cycles(), self.job, self.guide);
        let Workspace {
            store,
            frontier,
            goals,
        } = &mut *self.room;
        let has_many = job.goals.len() > guide.goals.len();
        if !self.has_started && has_many {
            goals.clear();
            job.goals
                .iter()
                .try_for_each(|&goal| goals.get_or_insert(goal, ()).map(drop))?;
        }
        let (is_tested, test) = (has_many || self.test.is_some(), &mut self.test);
        let mut test = |at: Square| {
            test.as_mut()
                .map_or_else(|| goals.get(at).is_some(), |test| test(at))
        };
        let mut queue = Queue {
            job,
            frontier,
            arrival: &mut self.arrival,
            test: is_tested.then_some(&mut test),
        };
        for seed in job.seeds.iter().filter(|_| !self.has_started) {
            let own = label(seed.head_start.min(SATURATED), 0);
            if let Some(slot) = store.slot(seed.at)?.filter(|&slot| own < store.get(slot)) {
                self.expander.budget.spend(1)?;
                store.set(slot, own);
                queue.add(seed.at, steps_of(own), guide.ahead_of_start(seed.at))?;
            }
        }
        self.has_started = true;

        let probes = self
            .expander
            .leaps
            .iter()
            .map(|leap| leap.mv.probes())
            .sum();
        while self.last.1 * square_cycles + self.expander.budget.spent() * PROBE_CYCLES < cycles {
            let Some(((_, tie), from)) = queue
                .frontier
                .pop()
                .filter(|&((turn, _), _)| !queue.arrival.is_final(turn))
            else {
                return Ok(true);
            };
            let from = Square::unpack(from);
            let home = store.slot(from)?.unwrap_or(0);
            let own = steps_of(store.get(home));
            // An entry is stale if its square has got a better label since. Going on from it again would do no harm.
            if (own ^ tie) & STEP_BITS == 0 {
                self.expander.budget.spend(probes)?;
                self.last = (from, self.last.1 + 1);
                self.expander.expand_sparse(
                    store,
                    (from, home, own),
                    #[inline(always)]
                    |at, own| queue.add(at, own, guide.ahead(at)),
                )?;
            }
        }
        Ok(false)
    }

    fn spent(&self) -> u64 {
        self.last.1 * self.square_cycles() + self.expander.budget.spent() * PROBE_CYCLES
    }

    fn still_needed(&self) -> u64 {
        let facts = self.job.facts();
        let squares = match self
            .guide
            .goals
            .first()
            .filter(|_| !facts.has_rides && !self.job.has(LINKS))
        {
            Some(&goal) => {
                let (dx, dy) = offset_between(self.job.rules.board, self.last.0, goal);
                (dx.unsigned_abs() / facts.reach.0.max(1))
                    .max(dy.unsigned_abs() / facts.reach.1.max(1))
                    .into()
            }
            None if self.has_started => 0,
            None => self.job.seeds.len() as u64,
        };
        squares * (self.square_cycles() + facts.probes * PROBE_CYCLES)
    }

    fn arrival(&self) -> Option<(u32, Square)> {
        self.arrival.best
    }

    fn route(&mut self, end: Square) -> Result<Route> {
        self.job.route(self.labels(), end, None)
    }
}
