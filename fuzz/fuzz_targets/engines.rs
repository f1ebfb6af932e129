//! Every engine agrees with the oracle, for any piece on any board.
#![no_main]

#[path = "../../tests/oracle/mod.rs"]
mod oracle;

use leapers::audit::Question;
use leapers::{Searcher, Square, Terrain, Wrap};
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use oracle::{Rule, World, leaps};

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Offset {
    Unit(i8, i8),
    Short(i8, i8),
    Long(i8, i8),
    Any(i32, i32),
}

impl Offset {
    fn get(self) -> (i32, i32) {
        match self {
            Offset::Unit(dx, dy) => (i32::from(dx % 2), i32::from(dy % 2)),
            Offset::Short(dx, dy) => (i32::from(dx % 5), i32::from(dy % 5)),
            Offset::Long(dx, dy) => (i32::from(dx % 19), i32::from(dy % 19)),
            Offset::Any(dx, dy) => (dx, dy),
        }
    }
}

#[derive(Arbitrary, Debug)]
enum Part {
    Leaper(u8, u8),
    Leap(Offset),
    Slide(Offset),
    Any(Offset, [Option<Offset>; 2], Option<u8>),
}

impl Part {
    fn rules(&self) -> Vec<Rule> {
        match *self {
            Part::Leaper(a, b) => leaps(&[((a % 5).into(), (b % 5).into())]).into_iter().map(Rule::leap).collect(),
            Part::Leap(leap) => vec![Rule::leap(leap.get())],
            Part::Slide(leap) => vec![Rule { hops: None, ..Rule::leap(leap.get()) }],
            Part::Any(leap, legs, hops) => {
                let legs = legs.into_iter().flatten().map(Offset::get).collect();
                vec![Rule { legs, hops: hops.map(|hops| u32::from(hops % 10)), ..Rule::leap(leap.get()) }]
            }
        }
    }
}

#[derive(Arbitrary, Debug)]
struct Case {
    sides: (u8, u8),
    wrap: u8,
    backward: bool,
    limit: Option<u8>,
    sources: (u16, Option<u16>),
    goal: u16,
    parts: [Option<Part>; 6],
    /// Repeated over the board.
    pattern: Vec<u8>,
}

libfuzzer_sys::fuzz_target!(|case: Case| {
    let mut world = World::open(i32::from(case.sides.0 % 50) + 1, i32::from(case.sides.1 % 36) + 1, &[]);
    world.wrap = [Wrap::X, Wrap::Y, Wrap::Both].get(usize::from(case.wrap % 8)).copied().unwrap_or_default();
    world.rules = case.parts.iter().flatten().flat_map(Part::rules).collect();
    for (terrain, kind) in world.terrain.iter_mut().zip(case.pattern.iter().cycle()) {
        *terrain =
            [Terrain::Blocked, Terrain::Stop, Terrain::Pass].get(usize::from(kind % 8)).copied().unwrap_or_default();
    }
    let sources: Vec<Square> =
        [Some(case.sources.0), case.sources.1].into_iter().flatten().map(|index| world.square(index.into())).collect();
    let (board, piece, goal) = (world.board(), world.piece(), world.square(case.goal.into()));
    let limit = case.limit.map_or(u32::MAX, u32::from);

    let whole = if case.backward { world.to(&sources) } else { world.from(&sources) };
    let expected: Vec<_> = whole.iter().map(|steps| steps.filter(|&steps| steps <= limit)).collect();
    let question = Question { board: &board, piece: &piece, backward: case.backward, sources: &sources, limit };
    for (name, map) in question.maps().unwrap() {
        assert!(map.values().eq(expected.iter().copied()), "{name}");
        assert_eq!(map.path(goal).map(|path| path.len() as u32 - 1), expected[world.index(goal)], "{name}");
    }
    for (name, steps) in question.steps(&[goal]).unwrap() {
        assert_eq!(steps, expected[world.index(goal)], "{name}");
    }
    if !case.backward {
        assert_eq!(Searcher::new(piece).unwrap().min_steps_any(&board, sources, [goal]), Ok(whole[world.index(goal)]));
    }
});
