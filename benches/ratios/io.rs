//! Boards in and answers out: the work before and after a search.

use std::fmt::Write;
use std::hint::black_box;

use leapers::pieces::{King, KingNoCorners, Knight, Queen, Rook, XiangqiHorse};
use leapers::{Board, DistanceMap, MoveSet, Moves, Searcher, Square, Terrain};

use crate::common::field::{At, Field, Random};
use crate::common::piece::{Piece, offsets};
use crate::common::textbook::{self, UNREACHED};
use crate::duel::duel;
use crate::{Options, heading};

pub fn run(options: &Options) {
    let (side, seed) = (options.side, options.seed);
    let fields = [
        ("open", Field::open(side, side)),
        ("20% walls", Field::random(side, side, 200, seed)),
    ];
    heading(
        "In and out, with the search",
        &["work", "leapers", "by hand", "ratio"],
    );
    for (walls, field) in &fields {
        round_trip(options, walls, field);
    }
    printed(options, &fields[0].1);
    let large = Field::random(512, 512, 200, seed);
    for to_target in [false, true] {
        king_flow(options, &large, to_target);
    }

    heading(
        "In and out, without the search",
        &["work", "leapers", "a flat `Vec`", "ratio"],
    );
    for (walls, field) in &fields {
        building(options, walls, field);
        reading(options, walls, field);
        for (piece, leapers) in [("knight", &[(1, 2)][..]), ("king", &[(0, 1), (1, 1)])] {
            next_step(
                options,
                &format!("{walls}, {piece}"),
                field,
                &offsets(leapers),
            );
        }
        octile_next_step(options, walls, field);
    }

    heading(
        "Weights in",
        &["work", "`from_costs`", "`from_cells`", "ratio"],
    );
    for (walls, field) in &fields {
        weights(options, walls, field);
    }

    heading(
        "Flow fields, without the search",
        &[
            "work",
            "`write_flow_field`",
            "`next_step` for each square",
            "ratio",
        ],
    );
    let pieces: [(&str, &dyn MoveSet); 6] = [
        ("king", &King),
        ("KingNoCorners", &KingNoCorners),
        ("xiangqi horse", &XiangqiHorse),
        ("octile", &Moves::octile(5, 7)),
        ("rook", &Rook),
        ("queen", &Queen),
    ];
    let swampy = large
        .board
        .clone()
        .with_costs(|at| 1 + ((at.x / 7 + at.y / 5) % 3) as u16)
        .unwrap();
    for (name, piece) in pieces {
        any_flow(
            options,
            &format!("20% walls, {name}"),
            &large,
            &large.board,
            piece,
        );
    }
    any_flow(options, "20% walls and costs, king", &large, &swampy, &King);
    let open = Field::open(200, 200);
    any_flow(options, "open 200 × 200, queen", &open, &open.board, &Queen);
}

fn terrain(&is_wall: &bool) -> Terrain {
    if is_wall {
        Terrain::Blocked
    } else {
        Terrain::Open
    }
}

fn flat(map: &DistanceMap) -> Vec<u32> {
    map.values()
        .map(|steps| steps.unwrap_or(UNREACHED))
        .collect()
}

fn round_trip(options: &Options, walls: &str, field: &Field) {
    let Some(name) = options.wanted(format!(
        "io: `from_cells`, knight map, `write_cells`, {walls}"
    )) else {
        return;
    };
    let (knight, starts) = (Piece::named("knight"), field.starts(&Knight, options.seed));
    let ours = |&from: &At, out: &mut [u32]| {
        let map = Board::from_cells(field.width, black_box(&field.walls), terrain)?
            .distances_from(Knight, from)?;
        map.write_cells(black_box(out), |steps| steps.unwrap_or(UNREACHED))
    };
    let by_hand = |&from: &At| textbook::search(field, black_box(&knight.rule), from);
    let mut out = vec![0; field.walls.len()];
    assert!(
        starts
            .iter()
            .all(|from| ours(from, &mut out).is_ok() && out == by_hand(from)),
        "{name}: the maps differ"
    );
    duel(&name, &starts, |from| ours(from, &mut out), by_hand);
}

fn printed(options: &Options, field: &Field) {
    let (knight, starts) = (Piece::named("knight"), field.starts(&Knight, options.seed));
    let map = |&from: &At| field.board.distances_from(Knight, from).unwrap();
    let by_hand = |&from: &At, cell: &dyn Fn(&mut String, usize, i32)| {
        let mut text = String::new();
        for row in
            textbook::search(field, black_box(&knight.rule), from).chunks(field.width as usize)
        {
            row.iter()
                .enumerate()
                .for_each(|(x, &steps)| cell(&mut text, x, steps as i32));
            text.push('\n');
        }
        text.pop();
        text
    };
    let compare = |name, ours: &dyn Fn(&At) -> String, cell: &dyn Fn(&mut String, usize, i32)| {
        let Some(name) = options.wanted(name) else {
            return;
        };
        let agrees = |from| {
            ours(from)
                .split_whitespace()
                .eq(by_hand(from, cell).split_whitespace())
        };
        assert!(starts.iter().all(agrees), "{name}: the texts differ");
        duel(&name, &starts, ours, |from| by_hand(from, cell));
    };
    compare(
        "io: open knight map, printed with `{:<5}`",
        &|from| format!("{:<5}", map(from)),
        &|text, _, steps| {
            write!(text, "{steps:<5}").unwrap();
        },
    );
    compare(
        "io: open knight map, printed with `{}`",
        &|from| map(from).to_string(),
        &|text, x, steps| {
            text.extend((x > 0).then_some(' '));
            write!(text, "{steps:3}").unwrap();
        },
    );
}

/// The first of some offsets that leads to a square one step nearer.
#[inline(always)]
fn first_nearer(field: &Field, steps: &[u32], leaps: &[At], (x, y): At) -> Option<At> {
    let own = steps[field.index((x, y))];
    if own == UNREACHED || own == 0 {
        return None;
    }
    leaps.iter().copied().find(|&(dx, dy)| {
        let (x, y) = (x + dx, y + dy);
        x >= 0
            && x < field.width
            && y >= 0
            && y < field.height
            && steps[field.index((x, y))] == own - 1
    })
}

fn arrow(offset: Option<At>) -> [i8; 2] {
    offset.map_or([0, 0], |(dx, dy)| [dx as i8, dy as i8])
}

fn king_flow(options: &Options, field: &Field, to_target: bool) {
    let way = if to_target {
        "to a target"
    } else {
        "from a source"
    };
    let Some(name) = options.wanted(format!(
        "io: king's map {way} and its flow field, 512 × 512"
    )) else {
        return;
    };
    let (king, starts) = (Piece::named("king"), field.starts(&King, options.seed));
    let mut leaps = offsets(&[(0, 1), (1, 1)]);
    leaps.sort_by_key(|&(dx, dy)| (dx * dx + dy * dy, dy, dx));
    let mut searcher = Searcher::new(King).unwrap();
    let mut ours = |&at: &At, out: &mut [[i8; 2]]| {
        let map = if to_target {
            searcher.distances_to(&field.board, at)
        } else {
            field.board.distances_from(King, at)
        };
        map?.write_flow_field(black_box(out), arrow)
    };
    let by_hand = |&at: &At| {
        let steps = textbook::search(field, black_box(&king.rule), at);
        let mut out = vec![[0; 2]; steps.len()];
        field
            .squares()
            .for_each(|at| out[field.index(at)] = arrow(first_nearer(field, &steps, &leaps, at)));
        out
    };
    let mut out = vec![[0; 2]; field.walls.len()];
    for at in &starts {
        ours(at, &mut out).unwrap();
        let agrees = by_hand(at)
            .iter()
            .zip(&out)
            .zip(&field.walls)
            .all(|((a, b), &is_wall)| is_wall || a == b);
        assert!(agrees, "{name}: the fields differ");
    }
    duel(&name, &starts, |at| ours(at, &mut out), by_hand);
}

fn building(options: &Options, walls: &str, field: &Field) {
    let copy = |field: &&Field| field.walls.iter().map(terrain).collect::<Vec<_>>();
    let from_cells =
        |field: &&Field| Board::from_cells(field.width, &field.walls, terrain).unwrap();
    let from_fn = |field: &&Field| {
        Board::from_fn(field.width, field.height, |at| {
            terrain(&field.walls[field.index(at.into())])
        })
        .unwrap()
    };
    for (call, build) in [
        ("from_cells", &from_cells as &dyn Fn(&&Field) -> Board),
        ("from_fn", &from_fn),
    ] {
        if let Some(name) = options.wanted(format!("io: `{call}`, {walls}")) {
            assert_eq!(build(&field), field.board, "{name}");
            duel(&name, &[field], build, copy);
        }
    }
}

fn weights(options: &Options, walls: &str, field: &Field) {
    for dearest in [1, 9] {
        let Some(name) =
            options.wanted(format!("io: `from_costs`, {walls}, costs up to {dearest}"))
        else {
            continue;
        };
        let mut random = Random(!options.seed);
        let weight = |&is_wall: &bool| {
            if is_wall {
                0
            } else {
                1 + random.below(dearest) as u8
            }
        };
        let cells: Vec<u8> = field.walls.iter().map(weight).collect();
        let from_costs = |cells: &&[u8]| {
            Board::from_costs(field.width, cells, |&cell| {
                (cell > 0).then_some(cell.into())
            })
        };
        let from_cells =
            |cells: &&[u8]| Board::from_cells(field.width, cells, |&cell| terrain(&(cell == 0)));
        let expected = field
            .board
            .clone()
            .with_costs(|at| cells[field.index(at.into())].max(1).into());
        assert!(
            from_costs(&&cells[..]) == expected,
            "{name}: the boards differ"
        );
        duel(&name, &[&cells[..]], from_costs, from_cells);
    }
}

/// A few maps, each with its steps in a `Vec`. That has none for walls, so it has less to answer than a map to a target.
fn samples(
    options: &Options,
    field: &Field,
    piece: &Moves,
    to_target: bool,
) -> Vec<(DistanceMap, Vec<u32>)> {
    let sample = |at: At| {
        let (mut searcher, from) = (
            Searcher::new(piece).unwrap(),
            field.board.distances_from(piece, at).unwrap(),
        );
        (
            if to_target {
                searcher.distances_to(&field.board, at).unwrap()
            } else {
                from.clone()
            },
            flat(&from),
        )
    };
    field
        .starts(piece, options.seed)
        .into_iter()
        .map(sample)
        .collect()
}

/// Adds up a number for each square, in the loops that a user would write.
#[inline(always)]
fn total(field: &Field, number: impl Fn(At) -> u32) -> u32 {
    let mut sum = 0u32;
    for y in 0..field.height {
        for x in 0..field.width {
            sum = sum.wrapping_add(number((x, y)));
        }
    }
    sum
}

fn reading(options: &Options, walls: &str, field: &Field) {
    let maps = || samples(options, field, &Knight.moves(), false);
    let wanted = |call| options.wanted(format!("io: {call}, {walls}"));
    if let Some(name) = wanted("`write_cells`") {
        let mut out = vec![0; field.walls.len()];
        let write = |(map, _): &(DistanceMap, _)| {
            map.write_cells(black_box(&mut out), |steps| steps.unwrap_or(UNREACHED))
        };
        duel(&name, &maps(), write, |(_, steps)| steps.clone());
    }
    if let Some(name) = wanted("`values().collect()`") {
        duel(
            &name,
            &maps(),
            |(map, _)| flat(map),
            |(_, steps)| steps.clone(),
        );
    }
    if let Some(name) = wanted("`get` of every square") {
        let ours =
            |(map, _): &(DistanceMap, _)| total(field, |at| map.get(at).unwrap_or(UNREACHED));
        let inside = |(x, y): At| x >= 0 && x < field.width && y >= 0 && y < field.height;
        let by_hand = |(_, steps): &(_, Vec<u32>)| {
            total(field, |at| {
                if inside(at) {
                    steps[field.index(at)]
                } else {
                    0
                }
            })
        };
        assert!(
            maps().iter().all(|case| ours(case) == by_hand(case)),
            "{name}: the sums differ"
        );
        duel(&name, &maps(), ours, by_hand);
    }
    if let Some(name) = wanted("`==`") {
        let pairs: Vec<_> = maps().into_iter().zip(maps()).collect();
        assert!(pairs.iter().all(|(a, b)| a == b), "{name}: the maps differ");
        duel(&name, &pairs, |(a, b)| a.0 == b.0, |(a, b)| a.1 == b.1);
    }
}

fn next_step(options: &Options, what: &str, field: &Field, leaps: &[At]) {
    let (piece, mut leaps) = (Moves::from_offsets(leaps.iter().copied()), leaps.to_vec());
    leaps.sort_by_key(|&(dx, dy)| (dy, dx));
    for (to_target, way) in [(false, "from a source"), (true, "to a target")] {
        let Some(name) = options.wanted(format!("io: `next_step` of every square, {what}, {way}"))
        else {
            continue;
        };
        let maps = samples(options, field, &piece, to_target);
        let by_hand = |steps: &[u32], at: At| {
            first_nearer(field, steps, &leaps, at).map(|(x, y)| (at.0 + x, at.1 + y))
        };
        race_next_steps(&name, field, &maps, by_hand);
    }
}

/// The first square from which a move of `octile(5, 7)` makes up the steps of `at`.
#[inline(always)]
fn octile_nearer(field: &Field, steps: &[u32], (x, y): At) -> Option<At> {
    const LEAPS: [At; 8] = [
        (-1, -1),
        (0, -1),
        (1, -1),
        (-1, 0),
        (1, 0),
        (-1, 1),
        (0, 1),
        (1, 1),
    ];
    let own = Some(steps[field.index((x, y))]).filter(|&own| own != UNREACHED && own != 0)?;
    LEAPS
        .into_iter()
        .map(|(dx, dy)| (x + dx, y + dy))
        .find(|&to| {
            let is_straight = to.0 == x || to.1 == y;
            (to.0 >= 0 && to.0 < field.width && to.1 >= 0 && to.1 < field.height)
                && steps[field.index(to)].checked_add(if is_straight { 5 } else { 7 }) == Some(own)
                && (is_straight
                    || !field.walls[field.index((to.0, y))] && !field.walls[field.index((x, to.1))])
        })
}

fn octile_next_step(options: &Options, walls: &str, field: &Field) {
    for (to_target, way) in [(false, "from a source"), (true, "to a target")] {
        let what = format!("io: `next_step` of every square, {walls}, octile, {way}");
        let Some(name) = options.wanted(what) else {
            continue;
        };
        let maps = samples(options, field, &Moves::octile(5, 7), to_target);
        race_next_steps(&name, field, &maps, |steps, at| {
            octile_nearer(field, steps, at)
        });
    }
}

fn race_next_steps(
    name: &str,
    field: &Field,
    maps: &[(DistanceMap, Vec<u32>)],
    by_hand: impl Fn(&[u32], At) -> Option<At>,
) {
    let number = |next: Option<At>| next.map_or(0, |(x, y)| (x + 3 * y) as u32);
    for ((map, steps), at) in maps
        .iter()
        .flat_map(|case| field.squares().map(move |at| (case, at)))
    {
        assert!(
            !field.is_free(at) || map.next_step(at) == by_hand(steps, at).map(Square::from),
            "{name}: {at:?}"
        );
    }
    let ours =
        |(map, _): &(DistanceMap, _)| total(field, |at| number(map.next_step(at).map(At::from)));
    duel(name, maps, ours, |(_, steps)| {
        total(field, |at| number(by_hand(steps, at)))
    });
}

fn any_flow(options: &Options, what: &str, field: &Field, board: &Board, piece: &dyn MoveSet) {
    let Some(name) = options.wanted(format!("io: flow field to a target, {what}")) else {
        return;
    };
    let map = Searcher::new(piece)
        .unwrap()
        .distances_to(board, field.starts(piece, options.seed)[0])
        .unwrap();
    let mut out = vec![(0, 0); field.walls.len()];
    map.write_flow_field(&mut out, Option::unwrap_or_default)
        .unwrap();
    for ((x, y), &(dx, dy)) in field.squares().zip(&out) {
        let nearest = map
            .next_steps((x, y))
            .map(|to| (to.x - x, to.y - y))
            .min_by_key(|(dx, dy)| dx * dx + dy * dy);
        assert_eq!(
            nearest.unwrap_or_default(),
            (dx, dy),
            "{name}: at ({x}, {y})"
        );
    }
    let mut out = vec![[0; 2]; field.walls.len()];
    let each = |map: &DistanceMap| {
        total(field, |at| {
            map.next_step(at).map_or(0, |next| next.x as u32)
        })
    };
    duel(
        &name,
        &[map],
        |map| map.write_flow_field(black_box(&mut out), arrow),
        each,
    );
}
