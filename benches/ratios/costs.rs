//! Costs and head starts by a `Searcher`, against the textbook Dijkstra and `pathfinding::astar`.

use std::hint::black_box;
use std::time::Instant;

use leapers::{Moves, Searcher, Wrap};

use crate::common::clock::{race, seconds, times};
use crate::common::field::{At, Field, Random};
use crate::common::ground::Ground;
use crate::common::layouts::patched;
use crate::common::mover::{Mover, Octile};
use crate::common::piece::{Piece, Rule};
use crate::common::textbook::{self, UNREACHED};
use crate::duel::{board_seeds, each};
use crate::maps::real_maps;
use crate::near::{SHORTEST, Walker};
use crate::{Options, dijkstra, expert, heading, row};

type Size = (i32, i32);

/// A kind of board: its name, and how to make one of a size from a seed.
type Kind = (&'static str, fn(Size, u64) -> Ground);

const RANDOM: Kind = ("random 1 to 9", |(width, height), seed| {
    let mut random = Random(seed);
    Ground::priced(Field::open(width, height), |_| 1 + random.below(9) as u16)
});
const PATCHES: Kind = ("patches", |(width, height), seed| {
    patched(Field::random(width, height, 100, seed), seed)
});
const TORUS: Kind = ("torus with patches", |(width, height), seed| {
    patched(
        Field::random(width, height, 100, seed).with_wrap(Wrap::Both),
        seed,
    )
});
const SERPENTINE: Kind = ("serpentine with patches", |(side, _), seed| {
    patched(Field::serpentine(side), seed)
});
const VERTICAL: Kind = ("vertical serpentine with patches", |(side, _), seed| {
    let lying = Field::serpentine(side);
    patched(
        Field::from_fn(side, side, |x, y| !lying.is_free((y, x))),
        seed,
    )
});
const OPEN: Kind = ("open", |(width, height), _| {
    Ground::plain(Field::open(width, height))
});
const WALLS: Kind = ("20% walls", |(width, height), seed| {
    Ground::plain(Field::random(width, height, 200, seed))
});

#[derive(Clone, Copy, PartialEq)]
enum Question {
    From,
    To,
    Within(u32),
    /// A map to every square that the start reaches, each the more attractive the farther it is.
    Flee,
}

/// A piece in our form and in the textbook's.
struct Unit<R> {
    name: String,
    moves: Moves,
    rule: R,
}

fn named(name: &str) -> Unit<Rule> {
    let Piece { name, moves, rule } = Piece::named(name);
    Unit { name, moves, rule }
}

fn octile(straight: u16, diagonal: u16) -> Unit<Octile> {
    let (moves, rule) = (
        Moves::octile(straight, diagonal),
        Octile::new(straight.into(), diagonal.into()),
    );
    Unit {
        name: format!("octile({straight}, {diagonal})"),
        moves,
        rule,
    }
}

pub fn run(options: &Options) {
    heading(
        "Maps with costs",
        &[
            "work",
            "leapers",
            "textbook Dijkstra",
            "ratio",
            "bucket queue",
            "ratio",
        ],
    );
    let usual = (options.side, options.side);
    let ([wazir, knight, king], coarse, fine) = (
        ["wazir", "knight", "king"].map(named),
        octile(5, 7),
        octile(2378, 3363),
    );
    for question in [Question::From, Question::To] {
        for kind in [RANDOM, PATCHES] {
            wazir.on(options, kind, usual, question);
            coarse.on(options, kind, usual, question);
            knight.on(options, kind, usual, question);
        }
    }
    coarse.on_real_maps(options);
    fine.on_real_maps(options);
    king.on(options, WALLS, usual, Question::Flee);
    king.on(options, WALLS, (80, 25), Question::Flee);
    wazir.on(options, PATCHES, (32, 32), Question::Within(6));

    for (kind, size) in [
        (SERPENTINE, usual),
        (VERTICAL, usual),
        (TORUS, usual),
        (PATCHES, (8, 8)),
        (RANDOM, (8, 8)),
    ] {
        wazir.on(options, kind, size, Question::From);
        coarse.on(options, kind, size, Question::From);
    }
    wazir.on(options, SERPENTINE, usual, Question::To);
    coarse.on(options, SERPENTINE, usual, Question::To);
    for unit in ["rook", "queen", "(3, 4)-leaper", "(100, 101)-leaper"].map(named) {
        unit.on(options, PATCHES, usual, Question::From);
        unit.on(options, PATCHES, usual, Question::To);
    }
    for kind in [OPEN, WALLS] {
        coarse.on(options, kind, usual, Question::From);
        fine.on(options, kind, usual, Question::From);
    }

    heading(
        "Paths with costs",
        &["work", "leapers", "`pathfinding::astar`", "ratio"],
    );
    for kind in [RANDOM, PATCHES] {
        wazir.paths(options, kind, (1, 2));
        coarse.paths(options, kind, (5, 7));
    }
    coarse.paths(options, WALLS, (5, 7));

    heading(
        "Published lengths",
        &["work", "problems", "greatest error", "`min_steps`"],
    );
    published_lengths(options);
}

impl<R: Mover> Unit<R> {
    fn on(&self, options: &Options, (board, make): Kind, size: Size, question: Question) {
        let call = match question {
            Question::From => "map".to_owned(),
            Question::To => "`distances_to`".to_owned(),
            Question::Within(steps) => format!("range of {steps}"),
            Question::Flee => "flee map".to_owned(),
        };
        if let Some(name) = options.wanted(format!(
            "costs: {call}, {board}, {}, {} × {}",
            self.name, size.0, size.1
        )) {
            let grounds: Vec<_> = board_seeds(options, size)
                .map(|seed| (make(size, seed), seed))
                .collect();
            self.maps(&name, &grounds, question);
        }
    }

    fn on_real_maps(&self, options: &Options) {
        let title = format!("costs: real maps, {}", self.name);
        let measure = |(map, field)| {
            let name = options.wanted(format!("{title}, {map}"))?;
            Some(self.maps(
                &name,
                &[(Ground::plain(field), options.seed)],
                Question::From,
            ))
        };
        expert::mean_row(
            &title,
            &real_maps(options)
                .into_iter()
                .filter_map(measure)
                .collect::<Vec<_>>(),
        );
    }

    /// Prints a row for these boards, each with the seed of its starts, and returns its ratios.
    fn maps(
        &self,
        name: &str,
        grounds: &[(Ground, u64)],
        question: Question,
    ) -> (f64, Option<f64>) {
        type Case<'a> = (&'a Ground, Vec<(At, u32)>);
        let mut cases: Vec<Case<'_>> = Vec::new();
        for (ground, seed) in grounds {
            // Costs change nothing about what is reached, and the starts are found sooner without them.
            let plain = Field::new(ground.field.board.clone().with_costs(|_| 1).unwrap());
            let starts = plain.starts(&self.moves.clone().costing(1), !seed);
            for from in starts
                .into_iter()
                .take(if grounds.len() == 1 { 2 } else { 1 })
            {
                cases.push((
                    ground,
                    if question == Question::Flee {
                        self.refuges(&plain, from)
                    } else {
                        vec![(from, 0)]
                    },
                ));
            }
        }
        let mut searcher = Searcher::new(&self.moves).unwrap();
        let mut ours = |(Ground { field, .. }, seeds): &Case<'_>| match question {
            Question::From => searcher.distances_from(&field.board, seeds[0].0),
            Question::To => searcher.distances_to(&field.board, seeds[0].0),
            Question::Within(steps) => searcher.distances_within(&field.board, seeds[0].0, steps),
            Question::Flee => searcher.distances_to_seeds(&field.board, seeds, None),
        };
        let by_hand = |(ground, seeds): &Case<'_>| match question {
            Question::From => {
                dijkstra::search::<false>(ground, black_box(&self.rule), seeds, u32::MAX)
            }
            Question::Within(steps) => {
                dijkstra::search::<false>(ground, black_box(&self.rule), seeds, steps)
            }
            Question::To | Question::Flee => {
                dijkstra::search::<true>(ground, black_box(&self.rule), seeds, u32::MAX)
            }
        };
        for case in &cases {
            let (map, steps) = (ours(case).unwrap(), by_hand(case));
            assert!(textbook::agrees(&map, &steps), "{name}: the maps differ");
        }
        let [time, baseline] = race([each(&cases, &mut ours), each(&cases, by_hand)])
            .map(|time| time / cases.len() as f64);
        let expert = match (grounds, expert::unit(&self.name)) {
            ([(ground, _)], Some(unit))
                if question == Question::From && ground.field.board.wrap() == Wrap::None =>
            {
                let sources: Vec<_> = cases.iter().map(|(_, seeds)| seeds[0].0).collect();
                Some(expert::race_maps(
                    name,
                    ground,
                    unit,
                    &sources,
                    each(&cases, ours),
                ))
            }
            _ => None,
        };
        let [expert_time, expert_ratio] = expert::cells(expert);
        row(&[
            name,
            &seconds(time),
            &seconds(baseline),
            &times(baseline / time),
            &expert_time,
            &expert_ratio,
        ]);
        (baseline / time, expert.map(|(_, ratio)| ratio))
    }

    /// Every square that a threat reaches, with the head start k − 1.2 × steps.
    fn refuges(&self, field: &Field, threat: At) -> Vec<(At, u32)> {
        let steps = textbook::search(field, &self.rule, threat);
        let reached = || {
            field
                .squares()
                .zip(&steps)
                .filter(|&(_, &steps)| steps != UNREACHED)
        };
        let most = reached().map(|(_, steps)| steps).max().unwrap();
        reached()
            .map(|(at, steps)| (at, (most - steps) * 6 / 5))
            .collect()
    }

    fn paths(&self, options: &Options, (board, make): Kind, (straight, diagonal): (u32, u32)) {
        let walker = Walker {
            piece: &self.moves,
            rule: &self.rule,
            straight,
            diagonal,
        };
        for (target, within, count) in [
            ("within 8", 8, 200),
            ("within 30", 30, 200),
            ("far", options.side, 12),
        ] {
            if let Some(name) = options.wanted(format!(
                "costs: `shortest_path`, {board}, {}, {target}",
                self.name
            )) {
                let ground = make((options.side, options.side), options.seed);
                walker.measure(
                    &name,
                    &ground,
                    &walker.pairs(&ground, within, count, options.seed),
                    SHORTEST,
                );
            }
        }
    }
}

/// Checks single targets and whole maps against the .scen file beside each map. 3363 ÷ 2378 is very nearly √2.
fn published_lengths(options: &Options) {
    let Some(folder) = &options.maps else { return };
    let mut searcher = Searcher::new(Moves::octile(2378, 3363)).unwrap();
    for (map, Field { board, .. }) in real_maps(options) {
        let Some(name) = options.wanted(format!("costs: published lengths, {map}")) else {
            continue;
        };
        let path = folder.join(format!("{}.map.scen", map.trim_start_matches("map ")));
        if !path.exists() {
            continue;
        }
        let text = std::fs::read_to_string(&path)
            .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let problems: Vec<&str> = text
            .lines()
            .skip(1)
            .filter(|line| !line.trim().is_empty())
            .collect();
        let count = options.problems.min(problems.len());
        let (mut greatest, mut time) = (0.0, 0.0);
        for line in (0..count).map(|index| problems[index * problems.len() / count]) {
            let numbers: Vec<f64> = line
                .split_whitespace()
                .skip(4)
                .map(|word| word.parse().unwrap())
                .collect();
            let [x, y, goal_x, goal_y, length] = numbers[..] else {
                panic!("{}: {line}", path.display())
            };
            let (from, to) = ((x as i32, y as i32), (goal_x as i32, goal_y as i32));
            let start = Instant::now();
            let steps = searcher.min_steps(&board, from, to).unwrap();
            time += start.elapsed().as_secs_f64();
            assert_eq!(
                searcher.distances_from(&board, from).unwrap().get(to),
                steps,
                "{name}: {line}"
            );
            let error = steps.map_or(f64::INFINITY, |steps| {
                (f64::from(steps) / 2378.0 - length).abs()
            });
            assert!(error <= 0.01, "{name}: {steps:?} steps for {line}");
            greatest = error.max(greatest);
        }
        row(&[
            &name,
            &format!("{count} of {}", problems.len()),
            &format!("{greatest:.4}"),
            &seconds(time / count as f64),
        ]);
    }
}
