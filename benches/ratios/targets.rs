//! Single targets: `Searcher::min_steps` on random pairs.

use leapers::Searcher;
use pathfinding::prelude::{astar, bfs_bidirectional};
use smallvec::SmallVec;

use crate::common::clock::{contestant, race, seconds, times};
use crate::common::field::{At, Field, Random};
use crate::common::piece::{Piece, Rule};
use crate::common::plain::gait::knight_distance;
use crate::common::textbook;
use crate::{Options, heading, row};

fn heuristic(from: At, to: At) -> u32 {
    knight_distance(from.0.abs_diff(to.0), from.1.abs_diff(to.1))
}

fn successors(field: &Field, rule: &Rule, at: At) -> smallvec::IntoIter<[At; 16]> {
    let mut found = SmallVec::new();
    textbook::each_move(field, rule, at, |to| found.push(to));
    found.into_iter()
}

pub fn run(options: &Options) {
    heading("Single targets", &["work", "leapers", "rival", "ratio"]);
    let name = "min_steps, 20% walls, knight";
    if !options.wants(name) {
        return;
    }
    let (field, piece) = (
        Field::random(options.side, options.side, 200, options.seed),
        Piece::named("knight"),
    );
    let mut random = Random(options.seed);
    let pairs: Vec<_> = (0..64)
        .map(|_| {
            (
                field.free_square(&mut random),
                field.free_square(&mut random),
            )
        })
        .collect();
    let next = |at: &At| successors(&field, &piece.rule, *at);

    let mut searcher = Searcher::new(&piece.moves).unwrap();
    let mut ours = || {
        pairs
            .iter()
            .map(|&(from, to)| searcher.min_steps(&field.board, from, to).unwrap())
            .collect::<Vec<_>>()
    };
    let guided = || {
        let search = |&(from, to): &(At, At)| {
            astar(
                &from,
                |at| next(at).map(|to| (to, 1)),
                |&at| heuristic(at, to),
                |&at| at == to,
            )
        };
        pairs
            .iter()
            .map(|pair| search(pair).map(|(_, steps)| steps))
            .collect::<Vec<_>>()
    };
    let both_ends = || {
        let search = |(from, to): &(At, At)| bfs_bidirectional(from, to, next, next);
        pairs
            .iter()
            .map(|pair| search(pair).map(|path| path.len() as u32 - 1))
            .collect::<Vec<_>>()
    };
    assert_eq!(ours(), guided());
    assert_eq!(ours(), both_ends());
    let [time, guided, both_ends] =
        race([contestant(ours), contestant(guided), contestant(both_ends)])
            .map(|time| time / pairs.len() as f64);
    for (rival, theirs) in [
        ("`pathfinding::astar`", guided),
        ("`pathfinding::bfs_bidirectional`", both_ends),
    ] {
        row(&[
            &format!("{name}, against {rival}"),
            &seconds(time),
            &seconds(theirs),
            &times(theirs / time),
        ]);
    }
}
