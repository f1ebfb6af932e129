//! Checks and times one cell.

use std::hint::black_box;
use std::time::Instant;

use leapers::{DistanceMap, MoveSet, Result, Searcher};

use super::cases::Case;
use crate::Options;
use crate::common::clock::{Contestant, contestant};
use crate::common::field::At;
use crate::common::mover::Mover;
use crate::common::textbook::{self, UNREACHED};

/// The steps of a range.
const RANGE: u32 = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Map,
    Range,
    Near,
    Far,
}

#[expect(
    clippy::large_enum_variant,
    reason = "a box would add an allocation to the time"
)]
enum Answer {
    Map(DistanceMap),
    Steps(Option<u32>),
}

impl Question {
    pub const ALL: [(&str, Question); 4] = [
        ("map", Question::Map),
        ("range", Question::Range),
        ("near", Question::Near),
        ("far", Question::Far),
    ];

    /// The seconds of one of our calls and of one of the textbook's, or what is wrong with our answer.
    pub fn measure(
        self,
        cases: &[Case],
        piece: &dyn MoveSet,
        rule: &impl Mover,
        options: &Options,
    ) -> Result<[f64; 2], String> {
        let mut searcher = options.searcher.then(|| Searcher::new(piece).unwrap());
        for case in cases {
            let answer = self
                .ask(case, piece, searcher.as_mut())
                .map_err(|error| error.to_string())?;
            if !self.is_right(case, &answer) {
                return Err(format!(
                    "wrong from {:?}, where the target would be {:?}",
                    case.from,
                    self.target(case)
                ));
            }
        }
        let times = compare(
            options.turn / 1e3,
            [
                contestant(|| {
                    cases.iter().for_each(|case| {
                        drop(black_box(self.ask(
                            black_box(case),
                            piece,
                            searcher.as_mut(),
                        )));
                    });
                }),
                contestant(|| {
                    cases
                        .iter()
                        .for_each(|case| drop(black_box(self.by_hand(black_box(case), rule))));
                }),
            ],
        );
        Ok(times.map(|time| time / cases.len() as f64))
    }

    fn target(self, case: &Case) -> At {
        if self == Question::Near {
            case.near
        } else {
            case.far
        }
    }

    fn ask(
        self,
        case: &Case,
        piece: &dyn MoveSet,
        searcher: Option<&mut Searcher>,
    ) -> Result<Answer> {
        let (board, from) = (&case.field.board, case.from);
        match (self, searcher) {
            (Question::Map, None) => board.distances_from(piece, from).map(Answer::Map),
            (Question::Map, Some(searcher)) => {
                searcher.distances_from(board, from).map(Answer::Map)
            }
            (Question::Range, None) => board.distances_within(piece, from, RANGE).map(Answer::Map),
            (Question::Range, Some(searcher)) => searcher
                .distances_within(board, from, RANGE)
                .map(Answer::Map),
            (_, None) => board
                .min_steps(piece, from, self.target(case))
                .map(Answer::Steps),
            (_, Some(searcher)) => searcher
                .min_steps(board, from, self.target(case))
                .map(Answer::Steps),
        }
    }

    fn by_hand(self, case: &Case, rule: &impl Mover) -> Vec<u32> {
        let (field, from) = (&*case.field, case.from);
        match self {
            Question::Map => textbook::search(field, rule, from),
            Question::Range => textbook::search_within(field, rule, from, RANGE),
            Question::Near | Question::Far => {
                let target = field.index(self.target(case));
                textbook::search_until(field, rule, from, |steps, _| steps[target] != UNREACHED)
            }
        }
    }

    fn is_right(self, case: &Case, answer: &Answer) -> bool {
        let limit = if self == Question::Range {
            RANGE
        } else {
            UNREACHED - 1
        };
        let expected = |&steps: &u32| (steps <= limit).then_some(steps);
        match answer {
            Answer::Map(map) => map.values().eq(case.steps.iter().map(expected)),
            Answer::Steps(steps) => {
                *steps == expected(&case.steps[case.field.index(self.target(case))])
            }
        }
    }
}

/// The least seconds of our call and of the textbook's, in turns of so many seconds.
fn compare(seconds: f64, mut contestants: [Contestant<'_>; 2]) -> [f64; 2] {
    let mut least = contestants
        .each_mut()
        .map(|contestant| turn(contestant, seconds));
    for round in 1..4 {
        let [ours, textbook] = least;
        // One pause spoils a short turn, so that always gets a second. Others get more only to settle a close race.
        let is_sure = round > 1 || ours.max(textbook) > 0.02;
        if is_sure && (textbook > 1.5 * ours || textbook < 0.7 * ours) {
            break;
        }
        for (least, contestant) in least.iter_mut().zip(&mut contestants) {
            *least = least.min(turn(contestant, seconds));
        }
    }
    least
}

/// The seconds of one call, from the first batch that takes at least so many.
fn turn(contestant: &mut Contestant<'_>, seconds: f64) -> f64 {
    let mut calls = 1;
    loop {
        let start = Instant::now();
        contestant(calls);
        let time = start.elapsed().as_secs_f64();
        if time >= seconds {
            return time / f64::from(calls);
        }
        calls *= 2;
    }
}
