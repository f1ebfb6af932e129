//! The questions that are put on each board.

use std::rc::Rc;

use crate::common::ground::Ground;
use crate::common::pairs::Draw;
use crate::common::plain::{Shape, Unit};
use crate::common::promise::{CALLS, Call, Query};

/// The most calls of a cell.
const CALLS_OF_A_CELL: usize = 200;

#[derive(Clone, Copy)]
pub enum Question {
    /// A target that can be reached, at most so far away on each axis.
    Target(Call, i32),
    /// A target that cannot be reached, from the smaller region.
    CutOff(Call),
    /// So many moves from so many scattered squares.
    Range { moves: u32, seeds: usize },
    /// `min_steps_any` to so many goals.
    Nearest(usize),
    /// `route_to_nearest`, where one square in so many is a goal.
    Seek(usize),
}

impl Question {
    pub fn all() -> Vec<(String, Question)> {
        let targets = CALLS.into_iter().flat_map(|(word, call)| {
            [
                ("near", Question::Target(call, 8)),
                ("middle", Question::Target(call, 40)),
                ("far", Question::Target(call, i32::MAX)),
                ("cut-off", Question::CutOff(call)),
            ]
            .map(|(place, question)| (format!("{word} {place}"), question))
        });
        let others = [
            ("range near", Question::Range { moves: 6, seeds: 1 }),
            (
                "range middle",
                Question::Range {
                    moves: 30,
                    seeds: 1,
                },
            ),
            (
                "range seeds",
                Question::Range {
                    moves: 6,
                    seeds: 20,
                },
            ),
            ("nearest few", Question::Nearest(8)),
            ("nearest many", Question::Nearest(500)),
            ("route_to_nearest near", Question::Seek(100)),
            ("route_to_nearest middle", Question::Seek(3000)),
        ];
        targets
            .chain(others.map(|(name, question)| (name.to_owned(), question)))
            .collect()
    }

    /// Whether the plain search looks at few squares for it, however large the board.
    pub fn is_local(self, unit: Unit) -> bool {
        match self {
            Question::Target(_, within) => within <= 8,
            _ if matches!(unit, Unit::Rook | Unit::Queen) => false,
            Question::Range { .. } | Question::Nearest(100..) | Question::Seek(_) => true,
            Question::CutOff(_) | Question::Nearest(_) => false,
        }
    }

    /// Its calls on a board, which may be none.
    pub fn queries<'a>(
        self,
        ground: &Ground,
        draw: &'a Draw<'_>,
        unit: Unit,
    ) -> Box<dyn Iterator<Item = Query> + 'a> {
        let pairs = |call: Call, pairs: Vec<_>| {
            Box::new(pairs.into_iter().map(move |(from, to)| call(from, to)))
        };
        let series = 0..CALLS_OF_A_CELL;
        match self {
            Question::Target(call, within) => pairs(call, draw.joined(within, CALLS_OF_A_CELL)),
            Question::CutOff(call) => pairs(call, draw.out_of_pockets(CALLS_OF_A_CELL / 4)),
            Question::Range { moves, seeds } => Box::new(series.map(move |series| {
                Query::Range(draw.squares(seeds, series), moves * unit.prices().0)
            })),
            Question::Nearest(count) => Box::new(series.map(move |series| {
                let mut goals = draw.squares(count + 1, series);
                Query::MinStepsAny(goals.pop().unwrap(), goals)
            })),
            Question::Seek(rarity) => {
                let goals = draw.squares(ground.field.walls.len().div_ceil(rarity), 1);
                let marks: Rc<[bool]> = Shape::of(&ground.field).marks(&goals).into();
                let starts = draw.squares(CALLS_OF_A_CELL, 0).into_iter();
                Box::new(starts.map(move |from| Query::RouteToNearest(from, marks.clone())))
            }
        }
    }
}
