//! The edges that leave the squares of one tile by one offset.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::Edge;
use super::sorted::Keyed;
use crate::Square;
use crate::board::{TILE_SIDE, TileMask, TileRows, inside, lanes};
use crate::moves::Offset;

/// Up to this many extras are listed one by one. More are kept as a table of the whole tile.
const MAX_LISTED: usize = 8;

/// A square of a tile, as its row-major index there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Place(pub(super) u8);

impl Place {
    #[inline(always)]
    pub(super) fn of(at: Square) -> Place {
        Place((at.y as usize % TILE_SIDE * TILE_SIDE + at.x as usize % TILE_SIDE) as u8)
    }

    #[inline(always)]
    fn x(self) -> usize {
        usize::from(self.0) % TILE_SIDE
    }

    #[inline(always)]
    fn y(self) -> usize {
        usize::from(self.0) / TILE_SIDE
    }
}

/// The edge by one offset from each of a tile's 256 squares.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Layer {
    /// The offset, as [`Edges::layer_key`](super::Edges::layer_key) gives it.
    key: u64,
    /// The squares whose edge stops a hop: it is `Blocked` or a link.
    pub(super) blocked: TileMask,
    pub(super) extras: Extras,
}

impl Keyed for Layer {
    #[inline(always)]
    fn key(&self) -> u64 {
        self.key
    }
}

impl Layer {
    /// A layer whose edges are all `Open`.
    pub(super) fn new(key: u64) -> Layer {
        Layer {
            key,
            blocked: [0; TILE_SIDE],
            extras: Extras::List(Box::default()),
        }
    }

    pub(super) fn has_blocked(&self) -> bool {
        self.blocked != [0; TILE_SIDE]
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.has_blocked() && self.extras.is_empty()
    }

    /// The memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Layer>()
            + match &self.extras {
                Extras::List(list) => size_of_val(&**list),
                Extras::Table(_) => size_of::<PaddedRows>(),
            }
    }

    /// The steps that the edge from a square adds to a hop, or `None` if it stops the hop.
    #[inline(always)]
    pub(super) fn extra_steps(&self, place: Place) -> Option<u16> {
        (self.blocked[place.x()] >> place.y() & 1 == 0).then(|| self.extras.get(place))
    }

    pub(super) fn set(&mut self, place: Place, edge: Edge) {
        let (is_blocked, extra) = match edge {
            Edge::Open => (false, 0),
            Edge::Extra(steps) => (false, steps),
            Edge::Blocked | Edge::Link(_) => (true, 0),
        };
        let column = &mut self.blocked[place.x()];
        *column = *column & !(1 << place.y()) | u16::from(is_blocked) << place.y();
        self.extras.set(place, extra);
    }

    /// Whether each edge stops a hop, or else lets it pass for no fewer steps than in `old`.
    pub(super) fn is_no_easier(&self, old: &Layer) -> bool {
        let (own, others) = (self.extras.to_rows(), old.extras.to_rows());
        let easier_in = |y: usize| {
            lanes(|x| {
                (u16::from(own[y][x] < others[y][x]) | old.blocked[x] >> y)
                    & !self.blocked[x] >> y
                    & 1
            })
        };
        (0..TILE_SIDE).all(|y| easier_in(y) == [0; TILE_SIDE])
    }

    /// The squares whose edge is not `Open`.
    pub(super) fn starts(&self) -> TileMask {
        let mut starts = self.blocked;
        match &self.extras {
            Extras::List(list) => {
                for Extra { place, .. } in list {
                    starts[place.x()] |= 1 << place.y();
                }
            }
            Extras::Table(rows) => {
                for (y, row) in rows[1..=TILE_SIDE].iter().enumerate() {
                    starts = lanes(|x| starts[x] | u16::from(row[x] != 0) << y);
                }
            }
        }
        starts
    }

    /// The blocked squares, moved right and down by less than a tile's side. Those that leave the
    /// tile are lost.
    #[inline(always)]
    pub(super) fn shifted_blocked(&self, (dx, dy): Offset) -> TileMask {
        // `& 15` changes nothing, but tells the compiler that the shifts are in range.
        let down = dy.max(0) & 15;
        let up = -dy.min(0) & 15;
        // A constant shift stays in registers, and any other goes through memory. So the shifts of
        // a king's hops have arms of their own: 0 and ±1 for the tile itself, and ±15 for its
        // neighbours.
        let columns = match dx {
            0 => self.blocked,
            1 => shifted_right(&self.blocked, 1),
            -1 => shifted_right(&self.blocked, -1),
            15 => shifted_right(&self.blocked, 15),
            -15 => shifted_right(&self.blocked, -15),
            _ => shifted_right(&self.blocked, dx),
        };
        lanes(|x| columns[x] << down >> up)
    }
}

#[inline(always)]
fn shifted_right(mask: &TileMask, dx: i32) -> TileMask {
    let padded = [[0; TILE_SIDE], *mask, [0; TILE_SIDE]];
    let columns = &padded.as_flattened()[(TILE_SIDE as i32 - dx) as usize..][..TILE_SIDE];
    lanes(|x| columns[x])
}

/// The rows of a tile between two blank rows, so that a vector can be loaded from any place.
type PaddedRows = [[u16; TILE_SIDE]; TILE_SIDE + 2];

/// The extra steps of each square. The variant depends only on how many are not 0, so equal extras
/// compare equal.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Extras {
    /// The extras that are not 0, in order of place, if there are at most [`MAX_LISTED`].
    List(Box<[Extra]>),
    /// Row `y` of the tile is row `y + 1` of the table.
    Table(Box<PaddedRows>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Extra {
    place: Place,
    steps: u16,
}

impl Extras {
    pub(super) fn from_rows(rows: &TileRows) -> Extras {
        let cells = rows.as_flattened();
        let count: u16 = cells.iter().map(|&steps| u16::from(steps != 0)).sum();
        if usize::from(count) > MAX_LISTED {
            let mut table = Box::new(PaddedRows::default());
            table[1..=TILE_SIDE].copy_from_slice(rows);
            return Extras::Table(table);
        }
        let mut list = Vec::with_capacity(count.into());
        let all = (0..=u8::MAX).map(Place).zip(cells);
        let extras = all.map(|(place, &steps)| Extra { place, steps });
        list.extend(extras.filter(|extra| extra.steps != 0).take(count.into()));
        Extras::List(list.into())
    }

    pub(super) fn to_rows(&self) -> TileRows {
        let mut rows = TileRows::default();
        self.write_shifted((0, 0), &mut rows);
        rows
    }

    pub(super) fn is_empty(&self) -> bool {
        matches!(self, Extras::List(list) if list.is_empty())
    }

    #[inline(always)]
    fn get(&self, place: Place) -> u16 {
        match self {
            Extras::List(list) => list
                .iter()
                .find(|extra| extra.place == place)
                .map_or(0, |extra| extra.steps),
            Extras::Table(rows) => rows[place.y() + 1][place.x()],
        }
    }

    fn set(&mut self, place: Place, steps: u16) {
        if self.get(place) == steps {
            return;
        }
        match self {
            Extras::Table(rows) if steps != 0 => rows[place.y() + 1][place.x()] = steps,
            Extras::List(old) if old.len() < MAX_LISTED => {
                let mut list = Vec::with_capacity(old.len() + 1);
                list.extend(old.iter().filter(|extra| extra.place < place));
                list.extend((steps != 0).then_some(Extra { place, steps }));
                list.extend(old.iter().filter(|extra| extra.place > place));
                *old = list.into();
            }
            // The variant may change.
            _ => {
                let mut rows = self.to_rows();
                rows[place.y()][place.x()] = steps;
                *self = Extras::from_rows(&rows);
            }
        }
    }

    /// Writes the extras, moved right and down, to squares of `out` that hold 0. The two must
    /// overlap.
    #[inline(always)]
    pub(super) fn write_shifted<const N: usize>(&self, (dx, dy): Offset, out: &mut [[u16; N]; N]) {
        let side = TILE_SIDE as i32;
        match self {
            Extras::List(list) => {
                for &Extra { place, steps } in list {
                    let x = (place.x() as i32 + dx) as usize;
                    let y = (place.y() as i32 + dy) as usize;
                    if x < N && y < N {
                        out[y][x] = steps;
                    }
                }
            }
            Extras::Table(rows) => {
                let columns = inside(Square::new(-dx, 0), (side, side));
                for y in dy.max(0)..(side + dy).min(N as i32) {
                    // This load runs into a neighbouring row, which `columns` masks off.
                    let start = ((y - dy + 1) * side - dx) as usize;
                    let row = &rows.as_flattened()[start..][..N];
                    let out = &mut out[y as usize];
                    *out = core::array::from_fn(|x| out[x] | row[x] & columns[x]);
                }
            }
        }
    }
}
