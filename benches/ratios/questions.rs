//! The other questions, each against one of our own maps of the same board.

use std::cell::LazyCell;
use std::hint::black_box;

use leapers::{Board, Knight, Searcher};

use crate::common::clock::{Contestant, contestant, race, seconds, times};
use crate::common::field::{Field, Random};
use crate::{Options, heading, row};

pub fn run(options: &Options) {
    heading(
        "Other questions, for the knight",
        &["work", "leapers", "in maps"],
    );
    let side = options.side;
    let (open, walled) = (
        Field::open(side, side),
        Field::random(side, side, 200, options.seed),
    );
    let mut random = Random(options.seed);
    let squares = [(); 64].map(|()| walled.free_square(&mut random));
    let wanted = |name: &str| options.wanted(format!("question: {name}"));
    let measure = |name: &str, board: &Board, ours: Contestant<'_>| {
        let [time, map] = race([
            ours,
            contestant(|| board.distances_from(Knight, black_box(squares[0]))),
        ]);
        row(&[name, &seconds(time), &times(time / map)]);
    };
    let (mut knight, corner) = (Searcher::new(Knight).unwrap(), (side - 1, side - 1));
    let (from, to) = squares.split_at(32);

    let board = &open.board;
    if let Some(name) = wanted("`diameter`, open") {
        assert_eq!(
            knight.diameter(board),
            Ok(Some((2 * side as u32).div_ceil(3)))
        );
        measure(&name, board, contestant(|| knight.diameter(board)));
    }
    if let Some(name) = wanted("`shortest_paths`, the first, open, corner to corner") {
        assert_eq!(
            knight.shortest_paths(board, (0, 0), corner).unwrap().next(),
            knight.shortest_path(board, (0, 0), corner).unwrap()
        );
        measure(
            &name,
            board,
            contestant(|| {
                knight
                    .shortest_paths(board, (0, 0), corner)
                    .map(|mut paths| paths.next())
            }),
        );
    }
    if let Some(name) = wanted("`count_shortest_paths`, open, to (150, 150)") {
        assert_eq!(
            knight.count_shortest_paths(board, (0, 0), (9, 9)),
            Ok(knight
                .shortest_paths(board, (0, 0), (9, 9))
                .unwrap()
                .count() as u128)
        );
        measure(
            &name,
            board,
            contestant(|| knight.count_shortest_paths(board, (0, 0), (150, 150))),
        );
    }
    #[cfg(feature = "num-bigint")]
    if let Some(name) = wanted("`count_shortest_paths_big`, open, corner to corner") {
        measure(
            &name,
            board,
            contestant(|| knight.count_shortest_paths_big(board, (0, 0), corner)),
        );
    }

    let board = &walled.board;
    let table = LazyCell::new(|| {
        Searcher::new(Knight)
            .unwrap()
            .distance_table(board, from, to)
            .unwrap()
    });
    if let Some(name) = wanted("`min_steps_any`, 32 to 32, 20% walls") {
        assert_eq!(
            knight.min_steps_any(board, from, to).unwrap(),
            (0..32 * 32)
                .filter_map(|entry| table.get(entry / 32, entry % 32))
                .min()
        );
        measure(
            &name,
            board,
            contestant(|| knight.min_steps_any(board, from, to)),
        );
    }
    if let Some(name) = wanted("`territories`, 32 sources, 20% walls") {
        assert_eq!(
            knight.territories(board, from).unwrap().owner(to[0]),
            (0..32).min_by_key(|&source| table.get(source, 0).unwrap_or(u32::MAX))
        );
        measure(&name, board, contestant(|| knight.territories(board, from)));
    }
    if let Some(name) = wanted("`diameter`, 5% walls") {
        let light = Field::random(side, side, 50, options.seed).board;
        measure(
            &name,
            &light,
            contestant(|| knight.diameter(&light).unwrap().unwrap()),
        );
    }
    if let Some(name) = wanted("`distance_table`, 64 to 64, 20% walls") {
        measure(
            &name,
            board,
            contestant(|| knight.distance_table(board, squares, squares)),
        );
    }

    #[cfg(feature = "rayon")]
    if options.wants("question: `distance_table` on all cores") {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(1)
            .build()
            .unwrap();
        let many = [squares; 4].concat();
        let table = || {
            Searcher::new(Knight)
                .unwrap()
                .distance_table(board, &many, &many)
                .unwrap()
        };
        assert_eq!(pool.install(table), table());
        let [one, all] = race([contestant(|| pool.install(table)), contestant(table)]);
        println!(
            "\n`distance_table`, 256 to 256, is {} as fast on {} cores as on one.",
            times(one / all),
            rayon::current_num_threads()
        );
    }
}
