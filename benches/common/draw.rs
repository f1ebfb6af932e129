//! Draws the random queries of a case.

use std::cell::OnceCell;
use std::iter::repeat_with;
use std::rc::Rc;

use leapers::{Regions, Searcher};

use super::contents::ROCK;
use super::field::{At, Field, Random};
use super::piece::Piece;
use super::query::{NO_PATH, Query};
use super::textbook::{Textbook, UNREACHED};
use super::tuned::{self, Form, Shape};

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Map,
    /// A map from this many scattered squares.
    MapFromMany(usize),
    MapTo,
    /// A map to every square that the start reaches, each the more attractive the farther it is.
    FleeMap,
    /// The steps of this many of the piece's cheapest moves.
    Range(u32),
    /// A range of six moves from this many scattered squares.
    RangeOfSeeds(usize),
    MinSteps,
    Route,
    ShortestPath,
    RouteToward,
    /// A route after a wall is set, or taken away, halfway between its ends.
    EditThenRoute,
    /// `min_steps_any` to this many scattered goals.
    MinStepsAny(usize),
    /// `route_to_any` of the squares that touch a wall.
    RouteToWalls,
    /// `route_to_nearest`, where one square in this many is a goal.
    RouteToNearest(usize),
    /// A table from this many squares near the start to as many near the target.
    Table(usize),
}

/// Where a start and its target lie. A question without a target uses the start alone.
#[derive(Clone, Copy, PartialEq)]
pub enum Inputs {
    /// Both are (0, 0).
    Corner,
    /// Starts from which the piece reaches much of the board.
    Roomy,
    Anywhere,
    /// A path joins them, and they are at most this many columns and rows apart.
    Within(i32),
    /// A path joins them.
    Far,
    /// No path joins them, and the start is in the smaller region. A board may have no such pairs.
    CutOff,
    /// The target is a wall, about as far as `Within` says.
    WallWithin(i32),
    /// From the top two fifths of the board to its middle.
    ToTheMiddle,
    /// From within five squares of the middle to the top two fifths.
    FromTheMiddle,
}

pub struct Draw<'a> {
    field: &'a Field,
    piece: Piece,
    seed: u64,
    regions: OnceCell<Regions>,
}

impl Draw<'_> {
    pub fn new(field: &Field, piece: Piece, seed: u64) -> Draw<'_> {
        Draw {
            field,
            piece,
            seed,
            regions: OnceCell::new(),
        }
    }

    /// About `count` different queries.
    pub fn queries(&self, question: Question, inputs: Inputs, count: usize) -> Vec<Query> {
        let random = &mut Random(self.seed.rotate_left(17));
        let pairs = self.pairs(inputs, count, random);
        if question == Question::EditThenRoute {
            return self.edits(&pairs);
        }
        let price = self.piece.prices().0;
        let goals = self.shared_goals(question, random);
        let marks: Rc<[bool]> = Shape::of(self.field).marks(&goals).into();
        let query = |(from, to): (At, At)| match question {
            Question::Map => Query::Map(vec![from]),
            Question::MapFromMany(seeds) => Query::Map(self.squares(seeds, random)),
            Question::MapTo => Query::MapTo(vec![(from, 0)]),
            Question::FleeMap => Query::MapTo(self.refuges(from)),
            Question::Range(moves) => Query::Range(vec![from], moves * price),
            Question::RangeOfSeeds(seeds) => Query::Range(self.squares(seeds, random), 6 * price),
            Question::MinSteps => Query::MinSteps(from, to),
            Question::Route | Question::EditThenRoute => Query::Route(from, to),
            Question::ShortestPath => Query::ShortestPath(from, to),
            Question::RouteToward => Query::RouteToward(from, to),
            Question::MinStepsAny(goals) => Query::MinStepsAny(from, self.squares(goals, random)),
            Question::RouteToWalls => Query::RouteToAny(from, goals.clone()),
            Question::RouteToNearest(_) => Query::RouteToNearest(from, marks.clone()),
            Question::Table(side) => Query::Table(
                self.cluster(from, side, random),
                self.cluster(to, side, random),
            ),
        };
        pairs.into_iter().map(query).collect()
    }

    /// Random squares of floor.
    pub fn squares(&self, count: usize, random: &mut Random) -> Vec<At> {
        repeat_with(|| self.square(random)).take(count).collect()
    }

    fn pairs(&self, inputs: Inputs, count: usize, random: &mut Random) -> Vec<(At, At)> {
        if inputs == Inputs::Roomy {
            let starts = self
                .field
                .starts(&*self.piece.move_set(), count, !self.seed);
            return starts.into_iter().map(|at| (at, at)).collect();
        }
        let attempts = repeat_with(|| self.try_pair(inputs, random));
        attempts.take(200 * count).flatten().take(count).collect()
    }

    fn try_pair(&self, inputs: Inputs, random: &mut Random) -> Option<(At, At)> {
        let Field { width, height, .. } = *self.field;
        let middle = (width / 2, height / 2);
        let from = self.square(random);
        let is_at_the_top = 5 * from.1 < 2 * height;
        match inputs {
            Inputs::Corner => Some(((0, 0), (0, 0))),
            Inputs::Roomy | Inputs::Anywhere => Some((from, from)),
            Inputs::Far => self.try_pair(Inputs::Within(width.max(height)), random),
            Inputs::Within(reach) => {
                let to = self.near(from, reach, random);
                let is_joined = self.is_floor(to) && self.region(from) == self.region(to);
                (from != to && is_joined).then_some((from, to))
            }
            Inputs::CutOff => {
                let to = self.square(random);
                let [start, target] = [from, to].map(|at| self.region(at));
                let sizes = self.regions().sizes();
                (start != target && sizes[start?] <= sizes[target?]).then_some((from, to))
            }
            Inputs::WallWithin(reach) => {
                let (from, to) = self.try_pair(Inputs::Within(reach), random)?;
                let wall = self.near(to, 1, random);
                (!self.field.is_free(wall)).then_some((from, wall))
            }
            Inputs::ToTheMiddle => is_at_the_top.then_some((from, middle)),
            Inputs::FromTheMiddle => is_at_the_top.then(|| (self.near(middle, 5, random), from)),
        }
    }

    fn regions(&self) -> &Regions {
        self.regions.get_or_init(|| {
            let mut searcher = Searcher::new(&*self.piece.move_set()).unwrap();
            searcher.regions(&self.field.board).unwrap()
        })
    }

    fn region(&self, at: At) -> Option<usize> {
        self.regions().label(at)
    }

    fn is_floor(&self, at: At) -> bool {
        self.field.is_free(at) && self.field.cost(at) < ROCK.into()
    }

    fn square(&self, random: &mut Random) -> At {
        repeat_with(|| self.field.free_square(random))
            .find(|&at| self.is_floor(at))
            .unwrap()
    }

    /// Any square of the board at most `reach` columns and rows from `at`.
    fn near(&self, at: At, reach: i32, random: &mut Random) -> At {
        let mut near = |at: i32, side: i32| {
            let first = (at - reach).max(0);
            let last = (at + reach).min(side - 1);
            first + random.below(last - first + 1)
        };
        (near(at.0, self.field.width), near(at.1, self.field.height))
    }

    /// Squares near `at` that a path joins to it.
    fn cluster(&self, at: At, count: usize, random: &mut Random) -> Vec<At> {
        let squares = repeat_with(|| self.near(at, 6, random));
        squares
            .filter(|&other| self.region(other) == self.region(at))
            .take(count)
            .collect()
    }

    /// The goals that all queries of a question share.
    fn shared_goals(&self, question: Question, random: &mut Random) -> Vec<At> {
        let field = self.field;
        match question {
            Question::RouteToNearest(rarity) => {
                self.squares(field.walls.len().div_ceil(rarity), random)
            }
            Question::RouteToWalls => {
                let offsets = Piece::King.offsets();
                let around = |(x, y): At| offsets.iter().map(move |&(dx, dy)| (x + dx, y + dy));
                let walls = field.squares().filter(|&at| !field.is_free(at));
                let mut goals: Vec<At> = walls
                    .flat_map(around)
                    .filter(|&at| field.is_free(at))
                    .collect();
                goals.sort_unstable();
                goals.dedup();
                goals
            }
            _ => Vec::new(),
        }
    }

    /// Every square that a threat reaches, with a head start that falls by 1.2 for each step from the threat.
    fn refuges(&self, threat: At) -> Vec<(At, u32)> {
        let steps = Textbook::new(self.field, self.piece).steps(&Query::Map(vec![threat]));
        let reached = || {
            self.field
                .squares()
                .zip(&steps)
                .filter(|&(_, &steps)| steps != UNREACHED)
        };
        let most = reached().map(|(_, steps)| steps).max().unwrap();
        reached()
            .map(|(at, steps)| (at, (most - steps) * 6 / 5))
            .collect()
    }

    /// Queries that each set a wall, and then queries that take those walls away, so that the list can be repeated.
    fn edits(&self, pairs: &[(At, At)]) -> Vec<Query> {
        let mut taken: Vec<At> = pairs.iter().flat_map(|&(from, to)| [from, to]).collect();
        let mut tuned = tuned::solver(self.field, self.piece, Form::Plain).unwrap();
        let mut setting = Vec::new();
        let mut clearing = Vec::new();
        for &(from, to) in pairs {
            let edited = ((from.0 + to.0) / 2, (from.1 + to.1) / 2);
            if !self.field.is_free(edited) || taken.contains(&edited) {
                continue;
            }
            let [set, clear] = [true, false].map(|is_wall| Query::EditThenRoute {
                edited,
                is_wall,
                from,
                to,
            });
            // A wall that cuts the route off would make the baseline fill the board.
            if tuned.answer(&set) == NO_PATH {
                tuned.run(&clear);
                continue;
            }
            taken.push(edited);
            setting.push(set);
            clearing.push(clear);
        }
        [setting, clearing].concat()
    }
}
