//! Looks for cliffs: varies one thing at a time over its whole range, and lists the neighbouring
//! points between which the time jumps by more than the work explains.

use leapers::{Board, Moves, Searcher, Square, StateSpace, Terrain};

use crate::Options;
use crate::common::clock::{consume, each, race, seconds, times};
use crate::report::{custom_heading, row};

/// A jump is a cliff if it is more than this many times what the work explains.
const CLIFF: f64 = 3.0;

/// The inputs that a point of a series asks about.
const MAPS: u32 = 2;
const ROUTES: u32 = 40;

/// One point of a series.
#[derive(Clone, Copy)]
struct Setting {
    side: u32,
    percent_of_walls: u32,
    /// Patches of 7 × 7 squares cost 1 or this.
    high_cost: u32,
    seeds: u32,
    goals: u32,
    /// The most columns and rows between a start and its goals.
    distance: u32,
    /// The floors of a state space, which lifts join everywhere.
    states: u32,
    /// Its further rules, each of which is a switch on one square.
    switches: u32,
}

const USUAL: Setting = Setting {
    side: 400,
    percent_of_walls: 15,
    high_cost: 1,
    seeds: 1,
    goals: 1,
    distance: 60,
    states: 2,
    switches: 0,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Call {
    Map,
    Route,
    StateMap,
    StateRoute,
}

struct Series {
    name: &'static str,
    calls: &'static [Call],
    values: &'static [u32],
    set: fn(&mut Setting, u32),
}

const SERIES: [Series; 8] = [
    Series {
        name: "states",
        calls: &[Call::StateMap, Call::StateRoute],
        values: &[1, 2, 4, 8, 16, 64, 256],
        set: |setting, value| (setting.side, setting.states) = (100, value),
    },
    Series {
        name: "rules",
        calls: &[Call::StateMap, Call::StateRoute],
        values: &[1, 4, 16, 17, 50, 100, 200, 400, 1000],
        set: |setting, value| (setting.side, setting.switches) = (200, value),
    },
    Series {
        name: "seeds",
        calls: &[Call::Map],
        values: &[1, 4, 16, 64, 255, 257, 1100, 4000, 16_000, 64_000],
        set: |setting, value| setting.seeds = value,
    },
    Series {
        name: "goals",
        calls: &[Call::Route],
        values: &[1, 2, 4, 8, 9, 16, 64, 255, 257, 1000, 4000],
        set: |setting, value| setting.goals = value,
    },
    Series {
        name: "distance",
        calls: &[Call::Route],
        values: &[2, 4, 8, 12, 16, 24, 32, 48, 64, 128, 256, 400],
        set: |setting, value| setting.distance = value,
    },
    Series {
        name: "percent of walls",
        calls: &[Call::Map, Call::Route],
        values: &[1, 2, 4, 8, 12, 16, 20, 24, 28, 32, 36],
        set: |setting, value| setting.percent_of_walls = value,
    },
    Series {
        name: "high cost",
        calls: &[Call::Map, Call::Route],
        values: &[2, 3, 5, 10, 30, 100, 200, 1000, 10_000, 65_535],
        set: |setting, value| setting.high_cost = value,
    },
    Series {
        name: "side",
        calls: &[Call::Map, Call::Route],
        values: &[8, 9, 16, 17, 32, 64, 65, 128, 256, 512, 1024],
        set: |setting, value| setting.side = value,
    },
];

/// A number below `bound` that looks random, and is the same for the same key.
fn scrambled(key: [u32; 3], bound: u32) -> i32 {
    let mix = |hash: u64, part: u32| {
        let product = (hash ^ u64::from(part)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        product ^ product >> 29
    };
    (key.into_iter().fold(1, mix) % u64::from(bound)) as i32
}

impl Setting {
    fn board(&self) -> Board {
        let side = self.side as i32;
        let terrain = |Square { x, y }| {
            let is_wall = scrambled([0, x as u32, y as u32], 100) < self.percent_of_walls as i32;
            if is_wall {
                Terrain::Blocked
            } else {
                Terrain::Open
            }
        };
        let cost = |Square { x, y }| {
            let is_high = scrambled([1, x as u32 / 7, y as u32 / 7], 2) == 0;
            if is_high { self.high_cost as u16 } else { 1 }
        };
        Board::from_fn(side, side, terrain)
            .unwrap()
            .with_costs(cost)
            .unwrap()
    }

    /// Open squares within `distance` of the board's middle or of `start`.
    fn squares(&self, board: &Board, start: Option<Square>, key: u32, count: u32) -> Vec<Square> {
        let half = self.side as i32 / 2;
        let middle = start.unwrap_or(Square::new(half, half));
        let reach = start.map_or(self.side, |_| self.distance.min(self.side));
        let offset = |key| scrambled(key, 2 * reach + 1) - reach as i32;
        (0..)
            .map(|index| middle + (offset([key, index, 0]), offset([key, index, 1])))
            .filter(|&at| board.terrain(at) == Some(Terrain::Open))
            .take(count as usize)
            .collect()
    }

    /// The seconds of a call, and its *work*: the seeds, the goals, and the squares that Dijkstra's
    /// algorithm would reach.
    fn measure(&self, piece: &Moves, call: Call) -> (f64, f64) {
        if matches!(call, Call::StateMap | Call::StateRoute) {
            return self.measure_states(piece, call);
        }
        let board = self.board();
        let mut searcher = Searcher::new(piece).unwrap();
        let count = if call == Call::Map { MAPS } else { ROUTES };
        let input = |index| {
            let seeds = self.squares(&board, None, 2 + 2 * index, self.seeds);
            let goals = self.squares(&board, Some(seeds[0]), 3 + 2 * index, self.goals);
            (seeds, goals)
        };
        let inputs: Vec<_> = (0..count).map(input).collect();

        let mut work = 0;
        for (seeds, goals) in &inputs {
            let map = searcher.distances_from_any(&board, seeds).unwrap();
            let nearest = goals.iter().filter_map(|&goal| map.get(goal)).min();
            let last = nearest.filter(|_| call == Call::Route).unwrap_or(u32::MAX);
            work += seeds.len() + goals.len();
            work += map.iter().filter(|&(_, steps)| steps <= last).count();
        }
        let time = race(vec![each(&inputs, |(seeds, goals)| {
            if call == Call::Map {
                consume(searcher.distances_from_any(&board, seeds).unwrap());
            } else {
                consume(searcher.route_to_any(&board, seeds[0], goals).unwrap());
            }
        })]);
        (time[0] / f64::from(count), work as f64)
    }

    fn space(&self, board: &Board, piece: &Moves) -> StateSpace {
        let states = self.states as usize;
        let mut space = StateSpace::new(board.width(), board.height(), states).unwrap();
        for state in 0..states {
            space.add_moves(state, state, piece, board).unwrap();
            space
                .add_switch(state, (state + 1) % states, 1, board)
                .unwrap();
        }
        let rock = Board::from_fn(board.width(), board.height(), |_| Terrain::Blocked).unwrap();
        for at in self.squares(board, None, 1, self.switches) {
            let mut lever = rock.clone();
            lever.set(at, Terrain::Open).unwrap();
            space.add_switch(0, states - 1, 1, &lever).unwrap();
        }
        space
    }

    /// Like [`measure`](Setting::measure), in a kept state space. The work is its nodes.
    fn measure_states(&self, piece: &Moves, call: Call) -> (f64, f64) {
        let board = self.board();
        let mut space = self.space(&board, piece);
        let ends = self.squares(&board, None, 2, 2 * MAPS);
        let (pairs, _) = ends.as_chunks::<2>();
        let top = self.states as usize - 1;
        let time = race(vec![each(pairs, |&[from, to]| {
            if call == Call::StateMap {
                consume(space.distances_from([(from, 0)]).unwrap());
            } else {
                consume(space.route([(from, 0)], [(to, top)]).unwrap());
            }
        })]);
        (
            time[0] / f64::from(MAPS),
            f64::from(self.states * self.side * self.side),
        )
    }
}

/// Prints the cliffs of each series.
pub fn run(options: &Options) {
    custom_heading(
        "Cliffs",
        &["series", "between", "times", "jump beyond the work"],
    );
    let pieces = [
        ("knight", Moves::leaper(1, 2)),
        ("wazir", Moves::leaper(0, 1)),
        ("octile", Moves::octile(5, 7)),
    ];
    for series in &SERIES {
        for (piece_name, piece) in &pieces {
            for (ground, high_cost) in [("walls", 1), ("patches", 4)] {
                for &call in series.calls {
                    let name = format!("{}, {piece_name}, {ground}, {call:?}", series.name);
                    let is_repeat = series.name == "high cost" && high_cost == 1;
                    if options.wants(&name) && !is_repeat {
                        print_series(&name, series, Setting { high_cost, ..USUAL }, piece, call);
                    }
                }
            }
        }
    }
}

fn print_series(name: &str, series: &Series, mut setting: Setting, piece: &Moves, call: Call) {
    let measure = |&value: &u32| {
        (series.set)(&mut setting, value);
        (value, setting.measure(piece, call))
    };
    let points: Vec<_> = series.values.iter().map(measure).collect();
    for pair in points.windows(2) {
        let ((first, before), (second, after)) = (pair[0], pair[1]);
        let (fast, slow) = if before.0 < after.0 {
            (before, after)
        } else {
            (after, before)
        };
        let jump = slow.0 / fast.0 / (slow.1 / fast.1).max(1.0);
        if jump > CLIFF {
            let (before, after) = (seconds(before.0), seconds(after.0));
            row(
                name,
                &[
                    format!("{first} and {second}"),
                    format!("{before}, {after}"),
                    times(jump),
                ],
            );
        }
    }
}
