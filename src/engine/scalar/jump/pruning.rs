//! The directions in which a search jumps from a regular square. Any other neighbour has a route
//! that does not pass that square, and that is shorter or makes its diagonal moves earlier.
//!
//! Sets of neighbours and of directions have a [`bit`] for each.

use crate::moves::{Gait, Offset};

/// The offset of each [`bit`].
pub(super) const OFFSETS: [Offset; 9] = [
    (-1, -1),
    (0, -1),
    (1, -1),
    (-1, 0),
    (0, 0),
    (1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
];

/// The bit of a neighbour among the nine squares around one, in row-major order.
#[inline(always)]
pub(super) const fn bit((dx, dy): Offset) -> u16 {
    1 << (3 * dy + dx + 4)
}

/// The neighbours that must be no walls for a move.
#[inline(always)]
pub(super) fn needs(gait: Gait, (dx, dy): Offset) -> u16 {
    let legs = if gait == Gait::NoCorners {
        bit((dx, 0)) | bit((0, dy))
    } else {
        0
    };
    bit((dx, dy)) | legs
}

/// Directions that a wall keeps from being pruned.
#[derive(Clone, Copy)]
struct Forced {
    wall: u16,
    directions: u16,
}

const NOT_FORCED: Forced = Forced {
    wall: 0,
    directions: 0,
};

/// The directions that follow one direction of arrival.
#[derive(Clone, Copy)]
struct Onward {
    natural: u16,
    /// One for each side of the line of travel.
    forced: [Forced; 2],
}

/// For an arrival along a row or a column, and one side of it.
const fn forced_beside(gait: Gait, (dx, dy): Offset, (x, y): Offset) -> Forced {
    let beside = bit((x, y));
    let behind = bit((x - dx, y - dy));
    let ahead = bit((x + dx, y + dy));
    match gait {
        Gait::King => Forced {
            wall: beside,
            directions: ahead,
        },
        Gait::NoCorners => Forced {
            wall: behind,
            directions: beside | ahead,
        },
        Gait::Wazir => Forced {
            wall: behind,
            directions: beside,
        },
    }
}

const fn onward(gait: Gait, (dx, dy): Offset) -> Onward {
    let ahead = bit((dx, dy));
    let and_its_scans = ahead | bit((dx, 0)) | bit((0, dy));
    match (dx, dy, gait) {
        (0, _, Gait::Wazir) => Onward {
            natural: ahead | bit((1, 0)) | bit((-1, 0)),
            forced: [NOT_FORCED; 2],
        },
        (0, _, _) | (_, 0, _) => Onward {
            natural: ahead,
            forced: [
                forced_beside(gait, (dx, dy), (dy, dx)),
                forced_beside(gait, (dx, dy), (-dy, -dx)),
            ],
        },
        (_, _, Gait::King) => Onward {
            natural: and_its_scans,
            forced: [
                Forced {
                    wall: bit((-dx, 0)),
                    directions: bit((-dx, dy)),
                },
                Forced {
                    wall: bit((0, -dy)),
                    directions: bit((dx, -dy)),
                },
            ],
        },
        _ => Onward {
            natural: and_its_scans,
            forced: [NOT_FORCED; 2],
        },
    }
}

/// [`onward`] for each gait and arrival. Which arrival comes next is hard to predict, so a table is
/// faster than its branches.
static ONWARD: [[Onward; 9]; 3] = {
    let gaits = [Gait::Wazir, Gait::King, Gait::NoCorners];
    let mut table = [[onward(Gait::Wazir, (1, 0)); 9]; 3];
    let mut index = 0;
    while index < 9 * gaits.len() {
        let gait = gaits[index / 9];
        let arrival = index % 9;
        table[gait as usize][arrival] = onward(gait, OFFSETS[arrival]);
        index += 1;
    }
    table
};

/// The directions that are not pruned at a regular square with these walls around it.
#[inline(always)]
pub(super) fn directions(gait: Gait, (dx, dy): Offset, walls: u16) -> u16 {
    let onward = &ONWARD[gait as usize][(3 * dy + dx + 4) as usize];
    let [left, right] = onward
        .forced
        .map(|side| side.directions * u16::from(walls & side.wall != 0));
    (onward.natural | left | right) & !walls
}
