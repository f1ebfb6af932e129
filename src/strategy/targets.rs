//! Steps and paths to a target: by a closed form if there is one, and otherwise by a search.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::one_tile::steps_by_links;
use super::search::Want;
use super::windows::Ends;
use super::{Strategy, Tables, hand_over};
use crate::engine::Attempt::{self, Declined, Done};
use crate::engine::Job;
use crate::engine::empty::closed_form::ClosedForm;
use crate::engine::scalar::{Options, Outcome, Search};
use crate::features::{UNWEIGHTED, WEIGHTS};
use crate::map::{Distances, Steps};
use crate::rules::Direction::Backward;
use crate::rules::{Heuristic, Order};
use crate::{Board, DistanceMap, Moves, Plane, Result, Seed, Square, limits};

/// A closed form takes as long for a pair of squares as a search does for about this many squares. See the rows of closed
/// forms in `benches/ratios`, here and for the next two.
pub(super) const SQUARES_PER_PAIR: u64 = 64;

/// A search of fewer squares is over before a leaper's tables are built.
const LEAST_AREA_FOR_TABLES: u64 = 1 << 19;

/// Where a search could answer too, a leaper's tables get one unit of work for this many of its squares, so that they
/// waste only a part of its time if they fail.
const SQUARES_PER_TABLE_WORK: u64 = 512;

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
        let pairs = from.len() as u64 * to.len() as u64;
        let area = self.board.area();
        if pairs <= (area / SQUARES_PER_PAIR).clamp(1, limits::SPARSE_WORK.most)
            && let Some(mut form) = self.closed_form(area)
            && let Done(steps) = form.steps(from, to)?
        {
            return Ok(steps);
        }
        match (from, to) {
            ([], _) | (_, []) => Ok(None),
            ([from], [to]) if from == to => Ok(Some(0)),
            (&[from], &[to]) if !self.may_reach(from, to) => Ok(None),
            _ => Ok(self.search(from, to, Want::Steps)?.steps),
        }
    }

    /// `false` if it is plain from two different squares that no route joins them: the second is a wall, or the piece keeps
    /// to one colour. A seam changes the colour where the side is odd.
    pub(super) fn may_reach(&self, from: Square, to: Square) -> bool {
        let wrap = self.board.wrap();
        let keeps_colour = self.moves.facts().keeps_colour
            && self.features().are_among(UNWEIGHTED | WEIGHTS)
            && !(wrap.joins_x() && self.board.width() % 2 == 1)
            && !(wrap.joins_y() && self.board.height() % 2 == 1);
        let differ_in_colour = (from.x ^ from.y ^ to.x ^ to.y) & 1 == 1;
        self.board.is_landable(to) && !(keeps_colour && differ_in_colour)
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
        Ok(self.search(&[from], &[to], Want::Path(order))?.path)
    }

    /// A map to `to` that holds every shortest route from `from`, if there is one. Its other squares may hold anything.
    pub(crate) fn all_routes(&mut self, from: Square, to: Square) -> Result<Option<DistanceMap>> {
        match self.steps(&[from], &[to])? {
            Some(steps) => self.map_of_shortest_routes(from, to, Some(steps)),
            None => Ok(None),
        }
    }

    /// Like [`all_routes`](Strategy::all_routes), by a search back from `to`. Knowing the steps makes its window smaller.
    pub(super) fn map_of_shortest_routes(
        &mut self,
        from: Square,
        to: Square,
        steps: Option<u32>,
    ) -> Result<Option<DistanceMap>> {
        let (seeds, goals) = ([Seed::plain(to)], [from]);
        let board = Backward.view(self.board, &seeds)?;
        let job = Job {
            goals: &goals,
            wants_ties: true,
            ..Job::new(&board, self.moves, Backward, &seeds)
        };
        let part = match steps
            .filter(|&steps| steps < steps_by_links(&job) && !job.facts().has_endless_rides)
        {
            Some(steps) => job.within(Ends::new(&job).window(&job, steps)),
            None => job,
        };
        let budget = match board.is_huge() {
            true => hand_over::without_hand_over(self.most_checks),
            false => hand_over::budget(&part),
        };
        let heuristic = Heuristic::new(job.rules, job.moves, to, &goals);
        let options = Options {
            wants_map: true,
            ..Options::default()
        };
        let mut search = Search::new(
            &job,
            heuristic,
            options,
            &mut self.kept.scalar.get_or_insert_default().backward,
        )?;
        let distances = match search.run(&budget)? {
            Outcome::Found(_) => search.map(part.window)?,
            Outcome::Exhausted => return Ok(None),
            Outcome::OverBudget if board.is_huge() => {
                return Err(limits::SPARSE_WORK.passed(self.most_checks));
            }
            Outcome::OverBudget => Steps::Grid(self.kept.engines.fill(&part)?),
        };
        self.checked(distances.get(from))?;
        Ok(Some(DistanceMap::new(job.rules, self.moves, distances)))
    }

    /// A closed form, if the piece and the board have one that is likely to beat searching this many squares.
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
        let tables = &mut self.kept.tables;
        if matches!(*tables, Tables::TakeMoreThan(tried) if tried < work) {
            *tables = Plane::within(moves, work)
                .map(Box::new)
                .map_or(Tables::TakeMoreThan(work), Tables::Built);
        }
        let Tables::Built(plane) = tables else {
            return None;
        };
        let budget = limits::SPARSE_WORK.budget((work / 2).min(self.most_checks));
        Some(ClosedForm::by_tables(board, moves, plane, budget))
    }
}
