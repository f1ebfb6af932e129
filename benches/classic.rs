//! The knight and the knight plus elephant on 400 × 400, with criterion: a map, one target and many sources.

#[expect(dead_code, reason = "the ratios benchmark uses the rest")]
mod common;

use std::hint::black_box;

use common::draw::{Draw, Inputs, Question};
use common::field::{Field, Random};
use common::ours::{Mode, Ours};
use common::piece::Piece;
use common::query::{Query, Solver};
use common::referee::Referee;
use common::textbook::Textbook;
use criterion::{Criterion, criterion_group, criterion_main};

const SIDE: i32 = 400;
const SEED: u64 = 1;

fn classic(criterion: &mut Criterion) {
    let fields = [
        ("empty", Field::empty(SIDE, SIDE)),
        ("20% walls", Field::random(SIDE, SIDE, 20, SEED)),
    ];
    for (board, field) in &fields {
        for piece in [Piece::Knight, Piece::KnightElephant] {
            let draw = Draw::new(field, piece, SEED);
            let mut random = Random(SEED);
            let many_sources = [(); 8].map(|()| Query::Map(draw.squares(32, &mut random)));
            let questions = [
                ("a map", draw.queries(Question::Map, Inputs::Roomy, 8)),
                (
                    "one target",
                    draw.queries(Question::MinSteps, Inputs::Far, 64),
                ),
                ("32 sources", many_sources.to_vec()),
            ];
            for (question, queries) in questions {
                let name = format!("{board}, {piece}, {question}");
                measure(criterion, &name, field, piece, &queries);
            }
        }
    }
}

/// Each iteration takes the next of the queries. Maps are also timed for the textbook search.
fn measure(criterion: &mut Criterion, name: &str, field: &Field, piece: Piece, queries: &[Query]) {
    let mut solvers: Vec<(&str, Box<dyn Solver>)> =
        vec![("leapers", Box::new(Ours::new(field, piece, Mode::OneShot)))];
    if matches!(queries[0], Query::Map(_)) {
        solvers.push(("textbook", Box::new(Textbook::new(field, piece))));
    }
    let mut referee = Referee::new(field, piece);
    let mut group = criterion.benchmark_group(name);
    group.sample_size(20);
    for (who, mut solver) in solvers {
        for query in queries {
            let expected = referee.expected(query);
            assert!(
                referee.accepts(query, &solver.answer(query), &expected),
                "{name}: {who} is wrong {query}"
            );
        }
        let mut in_turn = queries.iter().cycle();
        group.bench_function(who, |bencher| {
            bencher.iter(|| solver.run(black_box(in_turn.next().unwrap())));
        });
    }
    group.finish();
}

criterion_group!(benches, classic);
criterion_main!(benches);
