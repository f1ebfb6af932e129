//! The three classic pieces on the open 400 × 400 board, beside the textbook search, with criterion.

#[expect(dead_code, reason = "the ratios benchmark uses the rest")]
mod common;

use std::hint::black_box;

use common::field::Field;
use common::piece::Piece;
use common::textbook;
use criterion::{Criterion, criterion_group, criterion_main};

fn open_board(criterion: &mut Criterion) {
    let field = Field::open(400, 400);
    for piece in ["knight", "knight + elephant", "zebra"].map(Piece::named) {
        for (place, from) in [("corner", (0, 0)), ("inside", (133, 171))] {
            let ours = || {
                field
                    .board
                    .distances_from(&piece.moves, black_box(from))
                    .unwrap()
            };
            let by_hand = || textbook::search(&field, &piece.rule, black_box(from));
            assert!(
                ours()
                    .values()
                    .map(|steps| steps.unwrap_or(textbook::UNREACHED))
                    .eq(by_hand())
            );

            let mut group = criterion.benchmark_group(format!("{}, {place}", piece.name));
            group.sample_size(20);
            group.bench_function("leapers", |bencher| bencher.iter(ours));
            group.bench_function("textbook", |bencher| bencher.iter(by_hand));
            group.finish();
        }
    }
}

criterion_group!(benches, open_board);
criterion_main!(benches);
