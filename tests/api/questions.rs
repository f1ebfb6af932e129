//! Paths, counts, ranges, territories, tables and diameters.

use leapers::pieces::{King, Knight, Rook, Wazir};
use leapers::{Board, Error, Searcher, Square, Terrain, Wrap};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::laws::{small, squares};
use crate::oracle::{Rule, World, leaps, level};
use crate::worlds::{offset, pieces, seeded, worlds};

/// Every shortest path in lexicographic row-major order, by trying each move in turn.
fn all_paths(world: &World, from: Square, to: Square) -> impl Iterator<Item = Vec<Square>> {
    let left = world.to(&[to]);
    let mut waiting = if world.from(&[from])[world.index(to)].is_some() { vec![vec![from]] } else { vec![] };
    std::iter::from_fn(move || {
        loop {
            let path = waiting.pop()?;
            let at = path[path.len() - 1];
            if at == to {
                return Some(path);
            }
            let nearer = world
                .moves_from(at)
                .into_iter()
                .filter(|&next| next == to || !world.is_trap(next))
                .filter(|&next| left[world.index(next)].map(|steps| steps + 1) == left[world.index(at)]);
            waiting.extend(nearer.rev().map(|next| [&path[..], &[next]].concat()));
        }
    })
}

fn diameter(world: &World) -> Option<u32> {
    let ends: Vec<_> = world.squares().filter(|&at| world.may_end(at)).collect();
    let maps: Vec<_> = ends.iter().map(|&at| world.from(&[at])).collect();
    let pairs = maps.iter().flat_map(|map| ends.iter().map(|&at| map[world.index(at)]));
    pairs.collect::<Option<Vec<_>>>()?.into_iter().max()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn paths_come_in_order_and_are_counted(world in small(), a: usize, b: usize) {
        const MOST: usize = 500;
        let (board, mut searcher, a, b) =
            (world.board(), Searcher::new(world.piece())?, world.square(a), world.square(b));
        let expected: Vec<_> = all_paths(&world, a, b).take(MOST).collect();
        prop_assert_eq!(&searcher.shortest_paths(&board, a, b)?.take(MOST).collect::<Vec<_>>(), &expected);
        prop_assert_eq!(searcher.shortest_path(&board, a, b)?, expected.first().cloned());
        let count = searcher.count_shortest_paths(&board, a, b)?;
        prop_assert_eq!(count.min(MOST as u128), expected.len() as u128);
        #[cfg(feature = "num-bigint")]
        prop_assert_eq!(searcher.count_shortest_paths_big(&board, a, b)?, count.into());
    }

    #[test]
    fn a_range_is_the_near_part_of_the_map(world in worlds((1..60, 1..60), pieces()), a: usize, steps in 0..7u32) {
        let (board, mut searcher, a) = (world.board(), Searcher::new(world.piece())?, world.square(a));
        let (range, whole) = (searcher.distances_within(&board, a, steps)?, searcher.distances_from(&board, a)?);
        let expected: Vec<_> =
            world.from(&[a]).into_iter().map(|found| found.filter(|&found| found <= steps)).collect();
        prop_assert_eq!(&range.rows().flatten().collect::<Vec<_>>(), &expected);
        prop_assert!(range.iter().eq(whole.iter().filter(|&(_, found)| found <= steps)));
        prop_assert!(range.iter().all(|(at, _)| range.path(at) == whole.path(at)));
    }

    #[test]
    fn a_square_belongs_to_the_first_nearest_source(world in small(), from in vec(any::<usize>(), 0..12)) {
        let from = squares(&world, &from);
        let lands = Searcher::new(world.piece())?.territories(&world.board(), &from)?;
        let maps: Vec<_> = from.iter().map(|&at| world.seen(&level(&from), false).from(&[at])).collect();
        for at in world.squares() {
            let expected =
                maps.iter().enumerate().filter_map(|(owner, map)| Some((map[world.index(at)]?, owner))).min();
            prop_assert_eq!(lands.distances().get(at).zip(lands.owner(at)), expected);
        }
        prop_assert_eq!(lands.owner((-1, 0)), None);
    }

    #[test]
    fn a_table_holds_the_steps_of_each_pair(
        world in prop_oneof![3 => small(), 1 => worlds((60..80, 60..80), pieces())],
        from in vec(any::<usize>(), 0..5),
        to in vec(any::<usize>(), 0..5),
    ) {
        let (from, to) = (squares(&world, &from), squares(&world, &to));
        let to = [&to[..], &from[..from.len().min(1)]].concat();
        let table = Searcher::new(world.piece())?.distance_table(&world.board(), &from, &to)?;
        for (i, map) in from.iter().map(|&at| world.from(&[at])).enumerate() {
            prop_assert!(to.iter().enumerate().all(|(j, &at)| table.get(i, j) == map[world.index(at)]));
        }
        prop_assert_eq!([table.get(from.len(), 0), table.get(0, to.len())], [None; 2]);
    }

    #[test]
    fn the_diameter_is_the_longest_of_all(
        mut world in worlds((1..11, 1..11), pieces()),
        extra in vec(offset(2), 0..2),
        mirror: bool,
        square: bool,
    ) {
        // Random pieces and walls are seldom connected or symmetric.
        world.rules.extend(leaps(&extra).into_iter().map(Rule::leap));
        if square {
            let side = world.width.min(world.height);
            (world.width, world.height) = (side, side);
            world.terrain.truncate((side * side) as usize);
            world.costs.truncate((side * side) as usize);
        }
        if mirror {
            world.terrain = world
                .squares()
                .map(|at| world.terrain[world.index(Square::new(at.x.min(world.width - 1 - at.x), at.y))])
                .collect();
        }
        prop_assert_eq!(Searcher::new(world.piece())?.diameter(&world.board())?, diameter(&world));
    }
}

#[test]
fn the_knights_diameters_are_the_published_ones() {
    // OEIS A232007.
    let mut knight = Searcher::new(Knight).unwrap();
    let found =
        [1, 3, 4, 5, 6, 7, 8, 9, 10, 400].map(|side| knight.diameter(&Board::new(side, side).unwrap()).unwrap());
    assert_eq!(found, [Some(0), None, Some(5), Some(4), Some(4), Some(5), Some(6), Some(6), Some(7), Some(267)]);
    assert_eq!(knight.diameter(&"##\n#~".parse().unwrap()), Ok(None));
}

#[test]
fn a_diameter_that_needs_too_much_is_refused() {
    let refused = |board| matches!(Searcher::new(King).unwrap().diameter(&board), Err(Error::Limit { what, .. }) if what.contains("diameter"));
    assert!(refused(Board::new(10_000, 10_000).unwrap()));
    let mut torus = Board::new(400, 400).unwrap().with_wrap(Wrap::Both);
    assert_eq!(Searcher::new(King).unwrap().diameter(&torus), Ok(Some(200)));
    torus.set((3, 17), Terrain::Blocked).unwrap();
    assert!(refused(torus));
}

#[test]
fn counts_overflow_only_when_the_answer_does() {
    // A wazir's paths across a rectangle are a binomial: 131 choose 65 is the last of these below 2¹²⁸.
    let (board, mut wazir) = (Board::new(200, 200).unwrap(), Searcher::new(Wazir).unwrap());
    assert_eq!(
        wazir.count_shortest_paths(&board, (0, 0), (65, 66)),
        Ok(188_694_833_082_770_476_622_296_176_145_946_360_850)
    );
    assert!(matches!(wazir.count_shortest_paths(&board, (0, 0), (66, 66)), Err(Error::Overflow { bits: 128, .. })));
    assert_eq!(wazir.count_shortest_paths(&board, (0, 0), (199, 1)), Ok(200));
}

#[test]
fn the_first_of_very_many_paths_come_at_once() {
    let (board, mut knight) = (Board::new(400, 400).unwrap(), Searcher::new(Knight).unwrap());
    let paths: Vec<_> = knight.shortest_paths(&board, (0, 0), (399, 399)).unwrap().take(3).collect();
    assert!(paths.is_sorted_by(|a, b| a < b) && paths.iter().all(|path| path.len() == 267));
    assert_eq!(knight.shortest_path(&board, (0, 0), (399, 399)).unwrap().as_ref(), paths.first());
    // OEIS A120399.
    assert_eq!(knight.shortest_paths(&Board::new(8, 8).unwrap(), (0, 0), (7, 7)).unwrap().count(), 108);
    #[cfg(feature = "num-bigint")]
    {
        let count = knight.count_shortest_paths_big(&board, (0, 0), (399, 399)).unwrap().to_string();
        assert_eq!(format!("{:.1e}", count.parse::<f64>().unwrap()), "5.8e78");
    }
}

#[test]
fn rooks_along_a_whole_row_each_own_their_column() {
    let lands =
        Searcher::new(Rook).unwrap().territories(&Board::new(300, 300).unwrap(), (0..300).map(|x| (x, 0))).unwrap();
    assert!((0..300).all(|x| lands.owner((x, 299 - x)) == Some(x as usize)));
}
