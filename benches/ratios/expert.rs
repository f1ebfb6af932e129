//! The column that sets our whole maps against the plain search's.

use std::hint::black_box;

use crate::common::clock::{Contestant, geometric_mean, race, seconds, times};
use crate::common::field::At;
use crate::common::ground::Ground;
use crate::common::plain::{Plain, Unit};
use crate::duel::each;
use crate::row;

/// Races our maps from some sources with the expert's, which are checked. Returns the seconds of one of the expert's,
/// with branches or without, whichever is quicker, and their ratio to ours.
pub fn race_maps(
    name: &str,
    ground: &Ground,
    unit: Unit,
    sources: &[At],
    ours: Contestant<'_>,
) -> (f64, f64) {
    let [branching, branchless] = [false, true].map(|is_branchless| {
        let mut plain = Plain::new(ground, unit);
        plain.is_branchless = is_branchless;
        for &from in sources {
            let map = ground.field.board.distances_from(unit, from).unwrap();
            assert!(
                plain.agrees(&map, &[from], u32::MAX),
                "{name}: the expert's map differs"
            );
        }
        each(sources, move |&from| {
            plain.range(&[from], u32::MAX, |grid| _ = black_box(grid));
        })
    });
    let (time, expert) = if Plain::new(ground, unit).is_uniform() {
        let [time, branching, branchless] = race([Box::new(ours), branching, branchless]);
        (time, branching.min(branchless))
    } else {
        race([Box::new(ours), branching]).into()
    };
    (expert / sources.len() as f64, expert / time)
}

/// The expert's two cells of a row.
pub fn cells(expert: Option<(f64, f64)>) -> [String; 2] {
    expert
        .map(|(time, ratio)| [seconds(time), times(ratio)])
        .unwrap_or_default()
}

/// Prints the geometric means of the ratios of several rows, to the textbook and to the expert.
pub fn mean_row(title: &str, ratios: &[(f64, Option<f64>)]) {
    if ratios.len() > 1 {
        let (textbook, expert): (Vec<_>, Vec<_>) = ratios.iter().copied().unzip();
        let expert = expert
            .into_iter()
            .collect::<Option<Vec<_>>>()
            .map(|ratios| times(geometric_mean(&ratios)));
        let name = format!("{title}: geometric mean");
        row(&[
            &name,
            "",
            "",
            &times(geometric_mean(&textbook)),
            "",
            &expert.unwrap_or_default(),
        ]);
    }
}

/// The unit of this name, if the expert has written a search for it.
pub fn unit(name: &str) -> Option<Unit> {
    let units = [
        Unit::Wazir,
        Unit::King,
        Unit::Knight,
        Unit::Octile(5, 7),
        Unit::Octile(2378, 3363),
    ];
    units.into_iter().find(|unit| unit.to_string() == name)
}
