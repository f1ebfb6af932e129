//! Which engine finds the regions: union–find if every move can be taken back, and otherwise
//! Tarjan's algorithm.

use super::Strategy;
use crate::engine::regions::{Components, strong, union_find};
use crate::features::{LEGS, RIDES, TERRAIN, WEIGHTS, WRAP};
use crate::{Result, limits, rules};

impl Strategy<'_> {
    /// The region of every square.
    pub(crate) fn regions(&self) -> Result<Components> {
        limits::AREA.check(self.board.area())?;
        limits::BOARD_WORK.check(self.board.area() * self.moves.facts().checks)?;
        let engine = if self.is_two_way() {
            union_find::label
        } else {
            strong::label
        };
        engine(self.board, self.moves)
    }

    /// Whether every move can be taken back, at whatever cost. Regions are then plain connected
    /// components, for which union–find is the faster on every kind of board, so the choice needs
    /// no threshold.
    fn is_two_way(&self) -> bool {
        let facts = self.moves.facts();
        let can_retrace = || match facts.max_move_cost {
            1 => rules::can_retrace(self.moves, self.board),
            _ => rules::can_retrace(&self.moves.clone().costing(1), self.board),
        };
        self.features
            .are_among(TERRAIN | WRAP | LEGS | RIDES | WEIGHTS)
            && (facts.is_mirrored || can_retrace())
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use proptest::prelude::*;

    use super::{strong, union_find};
    use crate::oracle::{Kind, Rule};
    use crate::pieces::*;
    use crate::strategy::PieceCache;
    use crate::worlds::{costed, pieces, seeded, worlds};
    use crate::{Board, Move, MoveSet, Moves};

    #[test]
    fn union_find_gets_just_the_pieces_that_can_go_back() {
        let board: Board = "......\n..#...\n......\n......".parse().unwrap();
        let is_two_way =
            |piece: &dyn MoveSet| PieceCache::new(piece.moves()).on(&board).is_two_way();
        let hex = Moves::from_offsets([(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)]);
        let upstream = Moves::from_iter([Move::leap(1, 0), Move::leap(-1, 0).costing(3)]);
        let two_way: [&dyn MoveSet; 7] = [
            &Wazir,
            &Knight,
            &Queen,
            &XiangqiElephant,
            &Moves::octile(5, 7),
            &hex,
            &upstream,
        ];
        assert!(two_way.into_iter().all(is_two_way));
        let puck: Moves = Wazir
            .moves()
            .into_iter()
            .map(Move::ride_until_blocked)
            .collect();
        assert!(
            ![&ShogiKnight as &dyn MoveSet, &XiangqiHorse, &puck]
                .into_iter()
                .any(is_two_way)
        );
    }

    /// Plain moves with their retraced twins, and often with steps along a row or all round.
    fn two_way_pieces() -> impl Strategy<Value = Vec<Rule>> {
        const STEPS: &[&[(i32, i32)]] = &[&[], &[(1, 0)], &[(1, 0), (-1, 1), (0, 1), (1, 1)]];
        (pieces(), 0..6usize, prop::sample::select(STEPS)).prop_map(|(mut rules, most, steps)| {
            rules.truncate(most);
            rules.extend(steps.iter().copied().map(Rule::leap));
            let both = |rule: Rule| {
                let ((dx, dy), rule) = (
                    rule.leap,
                    Rule {
                        kind: Kind::Ride,
                        ..rule
                    },
                );
                let legs = rule.legs.iter().map(|(x, y)| (x - dx, y - dy)).collect();
                [
                    Rule {
                        leap: (-dx, -dy),
                        legs,
                        ..rule
                    },
                    rule,
                ]
            };
            rules.into_iter().flat_map(both).collect()
        })
    }

    proptest! {
        #![proptest_config(seeded(1500))]

        #[test]
        fn both_engines_agree_with_the_oracle(world in costed(worlds(
            prop_oneof![2 => (1..10, 1..10), 1 => (60..140, 1..6), 1 => (1..12, 14..36)],
            two_way_pieces(),
        ))) {
            let board = world.board();
            let mut prepared = PieceCache::new(world.piece());
            let expected = world.regions();
            let strategy = prepared.on(&board);
            prop_assert!(strategy.is_two_way());
            for engine in [union_find::label, strong::label] {
                let labels = engine(&board, strategy.moves).unwrap();
                let found: Vec<_> = (0..expected.len()).map(|at| labels.get(at).map(|label| label as usize)).collect();
                prop_assert_eq!(&found, &expected);
                let size = |label| expected.iter().filter(|&&own| own == Some(label)).count() as u64;
                prop_assert_eq!(labels.sizes, (0..).map(size).take_while(|&size| size > 0).collect::<Vec<_>>());
            }
        }
    }
}
