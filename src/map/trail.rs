//! The one reader of next steps: which squares a search could have come to a square from.

use alloc::vec::Vec;
use core::array;

use super::Route;
use super::compass::{Compass, POINTS, Rectangle, move_of};
use super::runs::{Run, each_kind};
use crate::board::ones;
use crate::cell::Cell;
use crate::features::UNWEIGHTED;
use crate::moves::Offset;
use crate::rules::{Direction, Order, Rules, Visit, length, offset_between, shift};
use crate::{MoveKind, Moves, Result, Square, limits};

/// The labels of a search, whatever holds them. Each must be the steps of a real route.
pub(crate) trait Distances {
    fn get(&self, at: Square) -> Option<u32>;

    /// How far apart the rows of its cells lie.
    fn stride(&self) -> usize;

    /// Some squares whose cells lie in rows. They include this square, unless it lies beyond a seam or has no cell.
    fn rectangle(&self, at: Square) -> Option<Rectangle<'_>>;
}

pub(crate) struct Trail<'a> {
    /// Those that the search went by.
    rules: Rules<'a>,
    moves: &'a Moves,
    labels: &'a dyn Distances,
    compass: &'a Compass,
    /// No move that the search made took more visits to follow, so a longer one leads to no labelled square.
    pub(super) most_visits: u64,
}

impl<'a> Trail<'a> {
    pub(crate) fn new(
        rules: Rules<'a>,
        moves: &'a Moves,
        labels: &'a dyn Distances,
        compass: &'a Compass,
    ) -> Trail<'a> {
        let most_visits = if rules.board.is_huge() {
            2 * limits::SPARSE_WORK.most
        } else {
            u64::MAX
        };
        Trail {
            rules,
            moves,
            labels,
            compass,
            most_visits,
        }
    }

    /// The index of a square's cell, if the compass serves it.
    pub(super) fn index(&self, rows: &Rectangle<'_>, at: Square) -> Option<usize> {
        self.compass
            .index(rows, at)
            .filter(|_| self.rules.reversed().links(at).is_empty())
    }

    /// The square at a point whose steps add up, if it is next.
    #[inline(always)]
    fn toward(&self, at: Square, point: usize) -> Option<Square> {
        let (dx, dy) = self.compass.offset(point);
        let (next, is_sure) = (
            Square::new(at.x + dx, at.y + dy),
            self.compass.doubtful >> point & 1 == 0,
        );
        (if is_sure {
            self.rules.expands(next)
        } else {
            self.has_leap(point, next, at) == Some(true)
        })
        .then_some(next)
    }

    #[inline(never)]
    fn has_leap(&self, point: usize, next: Square, at: Square) -> Option<bool> {
        let (rules, mv) = (self.rules, move_of(self.moves, self.rules.direction, point));
        let is_next = match self.compass.slack {
            0 => rules.extra_steps(mv, next, at).is_some() && rules.expands(next),
            _ => rules.leaps_to(
                mv,
                (next, self.labels.get(next)?),
                (at, self.labels.get(at)?),
            ),
        };
        Some(is_next && rules.reaches(at))
    }

    /// The first next square in row-major order.
    pub(super) fn first(&self, at: Square) -> Option<Square> {
        let glance = self
            .labels
            .rectangle(at)
            .and_then(|rows| Some((rows.cells, self.index(&rows, at)?)));
        let Some((cells, index)) = glance else {
            return self.least(at, &|_| ());
        };
        let toward = |point| self.toward(at, point);
        each_kind!(cells, cells => self.compass.points(cells, index).find_map(toward), _ => None)
    }

    /// Goes on from the last of some squares, for as long as the compass serves and the list has room. It takes the
    /// point of the least rank, or else keeps its `straight` one, if it has one to keep. A rank ends with its point.
    fn follow(&self, squares: &mut Vec<Square>, ranks: &[u32; POINTS], straight: Option<usize>) {
        if let Some(rows) = self.labels.rectangle(squares[squares.len() - 1]) {
            each_kind!(rows.cells, cells => self.follow_cells(cells, &rows, squares, ranks, straight), _ => None);
        }
    }

    #[inline(always)]
    fn follow_cells<C: Cell>(
        &self,
        cells: &[C],
        rows: &Rectangle<'_>,
        squares: &mut Vec<Square>,
        ranks: &[u32; POINTS],
        mut straight: Option<usize>,
    ) -> Option<()> {
        let mut at = *squares.last()?;
        while squares.len() < squares.capacity() {
            let index = self.index(rows, at)?;
            let kept = straight.filter(|&point| self.compass.adds_up(cells, index, point % POINTS));
            let mut next = kept.and_then(|point| self.toward(at, point));
            if next.is_none() {
                // Which points add up is a coin toss, so it takes no branch.
                let mut ranks = *ranks;
                for (point, rank) in ranks.iter_mut().enumerate() {
                    *rank |= u32::from(self.compass.adds_up(cells, index, point)).wrapping_sub(1);
                }
                while next.is_none() {
                    let point =
                        ranks.into_iter().min().filter(|&rank| rank < u32::MAX)? as usize % POINTS;
                    (next, straight, ranks[point]) =
                        (self.toward(at, point), straight.and(Some(point)), u32::MAX);
                }
            }
            at = next?;
            squares.push(at);
        }
        None
    }

    /// The first of the next squares with the least key.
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

    /// Shows `visit` every square that is next from `at`, some perhaps twice. Returns how many squares it probed.
    pub(super) fn each_next(&self, at: Square, visit: &mut dyn FnMut(Square)) -> u64 {
        let (search, mut probes) = (self.rules, 0);
        let Some(steps @ 1..) = self.labels.get(at).filter(|_| search.reaches(at)) else {
            return 0;
        };
        let before =
            |next: Square| Some((next, self.labels.get(next).filter(|&found| found < steps)?));
        if let Some(rows) = self.labels.rectangle(at)
            && let Some(index) = self.index(&rows, at)
        {
            let with = |all: u64, point: usize| all | 1 << point;
            let points = each_kind!(rows.cells, cells => self.compass.points(cells, index).fold(0, with), _ => 0);
            ones(points)
                .filter_map(|point| self.toward(at, point))
                .for_each(visit);
            return self.moves.facts().checks;
        }
        for link in search.reversed().links(at) {
            if before(link.there)
                .is_some_and(|next| search.leads_to(next, link.steps.into(), steps))
            {
                visit(link.there);
            }
            probes += 1;
        }
        for mv in self.moves {
            if mv.kind == MoveKind::Leap {
                let next = shift(search.board, at, search.direction.opposite().offset(mv))
                    .and_then(before);
                next.filter(|&next| search.leaps_to(mv, next, (at, steps)))
                    .inspect(|next| visit(next.0));
                probes += mv.checks();
                continue;
            }
            let mut visits = 0;
            search.reversed().follow(mv, at, |other, role, extra| {
                visits += 1;
                let found = self.labels.get(other);
                match role {
                    Visit::End => {
                        if found.is_some_and(|found| {
                            search.leads_to(
                                (other, found),
                                search.steps(mv, other, at, extra),
                                steps,
                            )
                        }) {
                            visit(other);
                        }
                        probes += mv.checks();
                        visits < self.most_visits
                    }
                    // A move from a next square beyond the relay can end on the relay too, which bounds its steps.
                    Visit::Relay => {
                        let dearer = i64::from(search.steps(mv, at, other, 0))
                            - i64::from(search.steps(mv, at, at, 0));
                        let at_least = found.map_or(i64::from(steps) + 1, i64::from);
                        (at_least <= i64::from(steps) + dearer || !search.board.is_landable(other))
                            && visits < self.most_visits
                    }
                }
            });
        }
        probes
    }

    /// The first shortest path in an order, from a labelled square to the one seed of a backward search.
    pub(crate) fn path(&self, from: Square, goal: Square, order: Order) -> Result<Vec<Square>> {
        let (mut path, mut next) = (self.room(from), Some(from));
        while let Some(at) = next {
            limits::push(&mut path, at)?;
            if order == Order::RowMajor {
                self.follow(&mut path, &[0, 1, 2, 3, 4, 5, 6, 7], None);
            }
            let at = path[path.len() - 1];
            next = self.least(at, &|next| order.key(self.rules.board, at, next, goal));
        }
        Ok(path)
    }

    /// Room for a path from a square. With costs or head starts its steps say little of the length, so it is modest.
    pub(super) fn room(&self, from: Square) -> Vec<Square> {
        Vec::with_capacity(self.labels.get(from).unwrap_or(0).min(120) as usize + 1)
    }

    /// The route between a labelled square and a seed, which keeps its offset where it can and otherwise takes the
    /// shortest.
    pub(crate) fn route(&self, end: Square) -> Result<Route> {
        let (board, mut squares, mut next) = (self.rules.board, self.room(end), Some(end));
        let ranks = array::from_fn(|point| {
            length(self.compass.offset(point)) as u32 * POINTS as u32 + point as u32
        });
        let last = |squares: &[Square]| {
            if let &[.., from, to] = squares {
                offset_between(board, from, to)
            } else {
                (0, 0)
            }
        };
        while let Some(at) = next {
            limits::push(&mut squares, at)?;
            // Without one to keep, the shortest is as good.
            let (kept, shortest) = (
                last(&squares),
                ranks.iter().min().map(|&rank: &u32| rank as usize % POINTS),
            );
            self.follow(
                &mut squares,
                &ranks,
                (0..POINTS)
                    .find(|&point| self.compass.offset(point) == kept)
                    .or(shortest),
            );
            let (at, kept) = (squares[squares.len() - 1], last(&squares));
            let key = |offset: Offset| if offset == kept { 0 } else { length(offset) };
            next = self.least(at, &|next| key(offset_between(board, at, next)));
        }
        if self.rules.direction == Direction::Forward {
            squares.reverse();
        }
        let route = Route::of_single_steps(board, squares);
        if self.rules.features.are_among(UNWEIGHTED) {
            return Ok(route);
        }
        let distance = |at: &Square| self.labels.get(*at).unwrap_or(0);
        let first = distance(&route.squares()[0]);
        let mut totals = limits::with_capacity(route.squares().len())?;
        totals.extend(
            route
                .squares()
                .iter()
                .map(|at| distance(at).abs_diff(first)),
        );
        Ok(route.with_totals(totals))
    }
}
