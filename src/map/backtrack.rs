//! Reads next steps, paths and routes back from distances.
//!
//! A search stores no parents. A square is a *next step* of `at` if the search could have come to
//! `at` from it: a move or a link joins the two, and the square's distance plus that move's steps
//! equals the distance of `at`. The plain algorithm tries every move against the direction of the
//! search, and a path repeats that until it comes to a seed. The tricks:
//!
//! 1. For a leaper with few moves, a [`LeapTable`] finds the candidates directly among the cells.
//! 2. While the leap table applies, a path is extended in one tight loop: [`Backtracker::extend`].
//! 3. A ride is followed only until a relay's distance shows that no next step lies beyond it.

use alloc::vec::Vec;
use core::array;

use super::Route;
use super::distances::{Distances, Rectangle};
use super::leap_table::{LeapTable, MAX_ENTRIES, move_of};
use super::runs::{Run, each_kind};
use crate::board::ones;
use crate::cell::Cell;
use crate::features::UNWEIGHTED;
use crate::moves::Offset;
use crate::rules::{Direction, Order, Rules, Visit, length, offset_between, shift};
use crate::{Move, MoveKind, Moves, Result, Square, limits};

/// A rank for each entry of the leap table: a path prefers the least. A rank modulo [`MAX_ENTRIES`]
/// is its entry, so the least rank also says which entry has it.
type Ranks = [u32; MAX_ENTRIES];

const ROW_MAJOR_RANKS: Ranks = [0, 1, 2, 3, 4, 5, 6, 7];

/// The rank of an entry that is not a next step.
const RULED_OUT: u32 = u32::MAX;

/// The most moves for which a path reserves memory at first. With costs or head starts, its steps
/// say little about its length.
const MAX_RESERVED_MOVES: u32 = 120;

/// The distances of a search, with all that is needed to follow them back to its seeds.
pub(crate) struct Backtracker<'a> {
    /// The rules that the search used.
    rules: Rules<'a>,
    moves: &'a Moves,
    distances: &'a dyn Distances,
    leap_table: &'a LeapTable,
    /// A ride is followed for at most this many visits. The search followed none for longer, so no
    /// reached square lies beyond.
    pub(super) max_visits: u64,
    /// A square that has next steps even if it is a wall to the search.
    start: Option<Square>,
}

impl<'a> Backtracker<'a> {
    pub(crate) fn new(
        rules: Rules<'a>,
        moves: &'a Moves,
        distances: &'a dyn Distances,
        leap_table: &'a LeapTable,
    ) -> Backtracker<'a> {
        let max_visits = if rules.board.is_huge() {
            2 * limits::SPARSE_WORK.max
        } else {
            u64::MAX
        };
        Backtracker {
            rules,
            moves,
            distances,
            leap_table,
            max_visits,
            start: None,
        }
    }

    pub(super) fn starting_at(self, at: Square) -> Backtracker<'a> {
        Backtracker {
            start: Some(at),
            ..self
        }
    }

    /// The first next step in row-major order.
    pub(crate) fn first(&self, at: Square) -> Option<Square> {
        if let Some(rectangle) = self.distances.rectangle(at)
            && let Some(index) = self.table_index(&rectangle, at)
        {
            let confirm = |entry| self.confirm(at, entry);
            return each_kind!(
                rectangle.cells,
                cells => self.leap_table.entries(cells, index).find_map(confirm),
                _ => None
            );
        }
        self.least(at, &|_| ())
    }

    /// The next step with the least key. Ties go to the first in row-major order.
    #[inline(never)]
    pub(super) fn least<K: Ord + Copy>(
        &self,
        at: Square,
        key: &impl Fn(Square) -> K,
    ) -> Option<Square> {
        let mut best = None;
        self.each_next(at, &mut |next| {
            let own = (key(next), next);
            best = Some(best.map_or(own, |best| own.min(best)));
        });
        best.map(|(_, next)| next)
    }

    /// Calls `visit` with every next step of `at`, some perhaps twice. Returns the number of
    /// neighbour checks.
    pub(super) fn each_next(&self, at: Square, visit: &mut dyn FnMut(Square)) -> u64 {
        let rules = self.rules;
        let may_have_next = || self.start == Some(at) || rules.reaches(at);
        let Some(steps @ 1..) = self.distances.get(at).filter(|_| may_have_next()) else {
            return 0;
        };
        if let Some(rectangle) = self.distances.rectangle(at)
            && let Some(index) = self.table_index(&rectangle, at)
        {
            let add_bit = |bits: u64, entry: usize| bits | 1 << entry;
            let entries = each_kind!(
                rectangle.cells,
                cells => self.leap_table.entries(cells, index).fold(0, add_bit),
                _ => 0
            );
            ones(entries)
                .filter_map(|entry| self.confirm(at, entry))
                .for_each(visit);
            return self.moves.facts().checks;
        }

        // A square with its distance, if that is less than the distance of `at`.
        let if_nearer = |next: Square| {
            let distance = self.distances.get(next)?;
            (distance < steps).then_some((next, distance))
        };
        let mut checks = 0;
        for link in rules.reversed().links(at) {
            if if_nearer(link.there)
                .is_some_and(|next| rules.is_shortest_step(next, link.steps.into(), steps))
            {
                visit(link.there);
            }
            checks += 1;
        }
        for mv in self.moves {
            if mv.kind != MoveKind::Leap {
                checks += self.each_next_along_ride(mv, at, steps, visit);
                continue;
            }
            let other = shift(rules.board, at, rules.direction.opposite().offset(mv));
            if let Some((next, distance)) = other.and_then(if_nearer)
                && rules.leaps_to(mv, (next, distance), (at, steps))
            {
                visit(next);
            }
            checks += mv.checks();
        }
        checks
    }

    /// Like [`each_next`](Backtracker::each_next), for one move that is not a leap. `steps` is the
    /// distance of `at`.
    #[inline(always)]
    fn each_next_along_ride(
        &self,
        mv: &Move,
        at: Square,
        steps: u32,
        visit: &mut dyn FnMut(Square),
    ) -> u64 {
        let rules = self.rules;
        let mut checks = 0;
        let mut visits = 0;
        rules.reversed().follow(mv, at, |other, role, extra| {
            visits += 1;
            let distance = self.distances.get(other);
            let continues = match role {
                Visit::End => {
                    if let Some(distance) = distance
                        && rules.is_shortest_step(
                            (other, distance),
                            rules.steps(mv, other, at, extra),
                            steps,
                        )
                    {
                        visit(other);
                    }
                    checks += mv.checks();
                    true
                }
                // From a next step beyond the relay, the same ride could end on the relay, if that
                // is landable. The relay's distance would then be at most that of `at`, plus the
                // difference in the cost of landing. If it is more, no next step lies beyond.
                Visit::Relay => {
                    let difference = i64::from(rules.steps(mv, at, other, 0))
                        - i64::from(rules.steps(mv, at, at, 0));
                    // A relay that was not reached has more steps than `at`.
                    let at_least = distance.map_or(i64::from(steps) + 1, i64::from);
                    at_least <= i64::from(steps) + difference
                        || !rules.board.is_landable(other)
                        || !rules.reaches(other)
                }
            };
            continues && visits < self.max_visits
        });
        checks
    }

    /// The first shortest path in an order, from a reached square to `goal`, the only seed of a
    /// backward search.
    pub(crate) fn path(&self, from: Square, goal: Square, order: Order) -> Result<Vec<Square>> {
        debug_assert!(self.rules.direction == Direction::Backward);
        let mut path = self.path_buffer(from);
        let mut next = Some(from);
        while let Some(at) = next {
            limits::push(&mut path, at)?;
            if order == Order::RowMajor {
                self.extend(&mut path, &ROW_MAJOR_RANKS, None);
            }
            let at = path[path.len() - 1];
            next = self.least(at, &|next| order.key(self.rules.board, at, next, goal));
        }
        Ok(path)
    }

    /// An empty list, with some capacity for a path from a square.
    pub(super) fn path_buffer(&self, from: Square) -> Vec<Square> {
        let steps = self.distances.get(from).unwrap_or(0);
        Vec::with_capacity(steps.min(MAX_RESERVED_MOVES) as usize + 1)
    }

    /// The route between a reached square and a seed, in the order in which the piece travels it.
    /// It repeats its last offset where it can, and otherwise takes the shortest.
    ///
    /// It fails only if memory is refused, and the error then holds the size of that allocation.
    pub(crate) fn route(&self, end: Square) -> Result<Route> {
        let board = self.rules.board;
        let ranks: Ranks = array::from_fn(|entry| {
            length(self.leap_table.offset(entry)) as u32 * MAX_ENTRIES as u32 + entry as u32
        });
        let last_offset = |squares: &[Square]| match *squares {
            [.., from, to] => offset_between(board, from, to),
            _ => (0, 0),
        };
        let mut squares = self.path_buffer(end);
        let mut next = Some(end);
        while let Some(at) = next {
            let len = squares.len();
            if len == squares.capacity() {
                // Doubles explicitly, so that an error names the size that was asked for.
                limits::reserve(&mut squares, len)?;
            }
            squares.push(at);

            // If no entry repeats the last offset, preferring the shortest changes nothing.
            let last = last_offset(&squares);
            let repeating = (0..MAX_ENTRIES).find(|&entry| self.leap_table.offset(entry) == last);
            let shortest = ranks.iter().min().map(|&rank| rank as usize % MAX_ENTRIES);
            self.extend(&mut squares, &ranks, repeating.or(shortest));

            // Where the leap table has stopped, one move is found by trying them all.
            let at = squares[squares.len() - 1];
            let last = last_offset(&squares);
            let key = |offset: Offset| if offset == last { 0 } else { length(offset) };
            next = self.least(at, &|next| key(offset_between(board, at, next)));
        }
        if self.rules.direction == Direction::Forward {
            squares.reverse();
        }
        self.route_through(squares)
    }

    /// Makes a route of a shortest path, taking the steps up to each square from the distances.
    fn route_through(&self, squares: Vec<Square>) -> Result<Route> {
        let route = Route::of_single_steps(self.rules.board, squares);
        if self.rules.features.are_among(UNWEIGHTED) {
            return Ok(route);
        }
        let squares = route.squares();
        let distance = |at: Square| self.distances.get(at).unwrap_or(0);
        let first = distance(squares[0]);
        let mut totals = limits::with_capacity(squares.len())?;
        totals.extend(squares.iter().map(|&at| distance(at).abs_diff(first)));
        Ok(route.with_totals(totals))
    }
}

/// The parts that use the leap table.
impl Backtracker<'_> {
    /// The index of a square's cell, if the leap table applies there. It does not know about links.
    pub(super) fn table_index(&self, rectangle: &Rectangle<'_>, at: Square) -> Option<usize> {
        self.leap_table
            .index(rectangle, at)
            .filter(|_| self.rules.reversed().links(at).is_empty())
    }

    /// The square at an entry whose steps add up, if the rules agree that it is a next step.
    #[inline(always)]
    fn confirm(&self, at: Square, entry: usize) -> Option<Square> {
        let (dx, dy) = self.leap_table.offset(entry);
        let next = Square::new(at.x + dx, at.y + dy);
        let is_next = if self.leap_table.needs_check >> entry & 1 == 0 {
            self.rules.expands(next)
        } else {
            self.check_leap(entry, next, at)
        };
        is_next.then_some(next)
    }

    /// Whether the search could have come from `next` to `at` by the leap of an entry.
    #[inline(never)]
    fn check_leap(&self, entry: usize, next: Square, at: Square) -> bool {
        let rules = self.rules;
        let mv = move_of(self.moves, rules.direction, entry);
        let is_next = if self.leap_table.slack == 0 {
            // The leap table has compared the exact steps, so only a leg or an edge can be in the
            // way.
            rules.extra_steps(mv, next, at).is_some() && rules.expands(next)
        } else if let Some(before) = self.distances.get(next)
            && let Some(steps) = self.distances.get(at)
        {
            rules.leaps_to(mv, (next, before), (at, steps))
        } else {
            false
        };
        is_next && rules.reaches(at)
    }

    /// Extends a path for as long as the leap table applies and the list has spare capacity.
    ///
    /// The path goes to the `preferred` entry if that is a next step, and otherwise to the next
    /// step of least rank. If `preferred` is `Some`, the entry taken becomes the preferred one, so
    /// the path keeps its direction.
    fn extend(&self, squares: &mut Vec<Square>, ranks: &Ranks, preferred: Option<usize>) {
        if let Some(rectangle) = self.distances.rectangle(squares[squares.len() - 1]) {
            each_kind!(
                rectangle.cells,
                cells => self.extend_over(cells, &rectangle, squares, ranks, preferred),
                _ => None
            );
        }
    }

    /// [`extend`](Backtracker::extend) for one width of cell. It returns an `Option` only to stop
    /// with `?`.
    #[inline(always)]
    fn extend_over<C: Cell>(
        &self,
        cells: &[C],
        rectangle: &Rectangle<'_>,
        squares: &mut Vec<Square>,
        ranks: &Ranks,
        mut preferred: Option<usize>,
    ) -> Option<()> {
        let mut at = *squares.last()?;
        while squares.len() < squares.capacity() {
            let index = self.table_index(rectangle, at)?;
            let mut next = preferred
                .filter(|&entry| self.leap_table.adds_up(cells, index, entry % MAX_ENTRIES))
                .and_then(|entry| self.confirm(at, entry));
            if next.is_none() {
                // Which entries add up is unpredictable, so the others are ruled out without a
                // branch: `false - 1` is `RULED_OUT`, and `true - 1` is 0.
                let mut ranks = *ranks;
                for (entry, rank) in ranks.iter_mut().enumerate() {
                    *rank |=
                        u32::from(self.leap_table.adds_up(cells, index, entry)).wrapping_sub(1);
                }
                while next.is_none() {
                    let least = ranks.into_iter().min().filter(|&rank| rank < RULED_OUT)?;
                    let entry = least as usize % MAX_ENTRIES;
                    next = self.confirm(at, entry);
                    preferred = preferred.and(Some(entry));
                    ranks[entry] = RULED_OUT;
                }
            }
            at = next?;
            squares.push(at);
        }
        None
    }
}
