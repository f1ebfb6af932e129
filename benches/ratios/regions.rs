//! Regions, against a flood fill with a stack and a flat `Vec<u32>`.

use std::hint::black_box;

use leapers::pieces::{KingNoCorners, XiangqiHorse};
use leapers::{Move, MoveSet, Moves, Searcher};

use crate::common::clock::{contestant, race, seconds, times};
use crate::common::field::{Field, Random};
use crate::common::mover::Mover;
use crate::common::piece::{Piece, Rule};
use crate::common::textbook::UNREACHED;
use crate::maps::real_maps;
use crate::{Options, heading, row};

const SIDE: i32 = 512;

pub fn run(options: &Options) {
    heading(
        "Regions, 512 × 512 unless it is a real map",
        &["work", "leapers", "flood fill", "ratio", "regions"],
    );
    let [wazir, king, knight, queen] = ["wazir", "king", "knight", "queen"].map(Piece::named);
    let hex = Piece::new(
        "hex",
        Rule::Leaps(vec![(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)]),
    );
    // Among walls it has the wazir's regions, and that is the cheapest way to flood them.
    let no_corners = Piece {
        name: "king, no corners".into(),
        moves: KingNoCorners.moves(),
        ..Piece::named("wazir")
    };

    let (rooms, random) = (rooms(options.seed), |walls| {
        Field::random(SIDE, SIDE, walls, options.seed)
    });
    for piece in [&wazir, &king, &no_corners, &hex, &queen] {
        compare(options, "rooms", &rooms, piece);
    }
    for (name, field) in real_maps(options) {
        [&wazir, &king]
            .into_iter()
            .for_each(|piece| compare(options, &name, &field, piece));
    }
    compare(options, "45% walls", &random(450), &wazir);
    compare(options, "70% walls", &random(700), &knight);
    let walled = random(200);
    compare(options, "20% walls", &walled, &knight);
    compare(options, "open", &random(0), &knight);

    // No flood fill finds the regions of these.
    let riding = |ride: fn(Move) -> Move| wazir.moves.iter().cloned().map(ride).collect::<Moves>();
    let one_way = [
        ("xiangqi horse", XiangqiHorse.moves()),
        ("sliding on ice", riding(Move::ride_until_blocked)),
        ("cannon", riding(Move::ride_over_hurdle)),
    ];
    for (name, piece) in one_way {
        let (name, mut searcher) = (
            format!("regions: 20% walls, {name}"),
            Searcher::new(piece).unwrap(),
        );
        if options.wants(&name) {
            let count = searcher.regions(&walled.board).unwrap().sizes().len();
            let [time] = race([contestant(|| searcher.regions(black_box(&walled.board)))]);
            row(&[&name, &seconds(time), "", "", &count.to_string()]);
        }
    }
}

/// Rooms of 15 × 15. Four in five of the walls between them have a door.
fn rooms(seed: u64) -> Field {
    const PITCH: i32 = 16;
    let (mut random, across) = (Random(seed), SIDE / PITCH);
    let mut door = || (random.below(5) > 0).then(|| 1 + random.below(PITCH - 1));
    let doors: Vec<_> = (0..across * across).map(|_| [door(), door()]).collect();
    Field::from_fn(SIDE, SIDE, |x, y| {
        let ([west, north], x, y) = (
            doors[(y / PITCH * across + x / PITCH) as usize],
            x % PITCH,
            y % PITCH,
        );
        (x == 0 && west != Some(y)) || (y == 0 && north != Some(x))
    })
}

/// The label of every square, and the size of every region.
#[inline(never)]
fn flood_fill(field: &Field, rule: &Rule) -> (Vec<u32>, Vec<u64>) {
    let (mut labels, mut sizes, mut stack) =
        (vec![UNREACHED; field.walls.len()], Vec::new(), Vec::new());
    for y in 0..field.height {
        for x in 0..field.width {
            let first = field.index((x, y));
            if field.walls[first] || labels[first] != UNREACHED {
                continue;
            }
            let (label, mut size) = (sizes.len() as u32, 0);
            labels[first] = label;
            stack.push((x, y));
            while let Some(at) = stack.pop() {
                size += 1;
                rule.each_move::<false>(field, at, |to, _| {
                    let cell = &mut labels[field.index(to)];
                    if *cell == UNREACHED {
                        *cell = label;
                        stack.push(to);
                    }
                });
            }
            sizes.push(size);
        }
    }
    (labels, sizes)
}

fn compare(options: &Options, board: &str, field: &Field, piece: &Piece) {
    let name = format!("regions: {board}, {}", piece.name);
    if !options.wants(&name) {
        return;
    }
    let mut searcher = Searcher::new(&piece.moves).unwrap();
    let (regions, (labels, sizes)) = (
        searcher.regions(&field.board).unwrap(),
        flood_fill(field, &piece.rule),
    );
    let ours = field
        .squares()
        .map(|at| regions.label(at).map_or(UNREACHED, |label| label as u32));
    assert!(
        ours.eq(labels) && regions.sizes() == sizes,
        "{name}: the regions differ"
    );
    let [time, baseline] = race([
        contestant(|| searcher.regions(black_box(&field.board))),
        contestant(|| flood_fill(field, black_box(&piece.rule))),
    ]);
    row(&[
        &name,
        &seconds(time),
        &seconds(baseline),
        &times(baseline / time),
        &sizes.len().to_string(),
    ]);
}
