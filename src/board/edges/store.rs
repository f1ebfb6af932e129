//! Where a board keeps its edges: by the 16 × 16 tile of their start, and there by their offset.
//!
//! Tiles without edges take no memory, and the others are copied on write. Equal edges are stored alike whatever their
//! past, so the derived comparison is right, and passes over all that two boards share.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::{array, iter};

use super::Edge;
use crate::board::{BAND, Corner, TileMask, TileRows, Window, inside, lanes};
use crate::features::{BARS, EXTRAS, Features, LINKS};
use crate::moves::Offset;
use crate::{Board, Square};

/// The tiles in a group. It balances the copy of one group against the copy of the list of all.
const GROUP: usize = 128;

/// An edge is *short* if it goes no farther along either axis, the short way round.
const SHORT: u32 = 8;

type TileGroup = [Option<Arc<EdgeTile>>; GROUP];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Edges {
    width: i32,
    height: i32,
    /// How many layers have bars, short bars and extras, and how many links there are.
    counts: [u64; 4],
    /// The tiles in row-major order.
    groups: Arc<[Option<Arc<TileGroup>>]>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct EdgeTile {
    /// By their keys. None is blank.
    layers: Vec<Layer>,
    /// For each [`Side`], sorted.
    links: [Vec<Link>; 2],
}

/// The edges by one offset from the squares of one tile.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Layer {
    /// The offset modulo the board's sides, which names the same pairs whether or not the board wraps.
    key: Offset,
    /// Those that are `Blocked` or links, between two blank tiles.
    pub(super) bars: [TileMask; 3],
    pub(super) extras: Extras,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) enum Extras {
    #[default]
    None,
    /// A square's row-major index in the tile, and its steps.
    One(u8, u16),
    /// Between two blank rows, so that a vector can be loaded from any place.
    Many(Box<[[u16; BAND]; BAND + 2]>),
}

/// Which end of its links a square lists.
#[derive(Clone, Copy)]
pub(crate) enum Side {
    Leaving,
    Arriving,
}

/// A link, as the square at one of its ends lists it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Link {
    pub(crate) here: Square,
    pub(crate) there: Square,
    pub(crate) steps: u16,
}

impl Extras {
    pub(super) fn of(rows: &TileRows) -> Extras {
        let cells = rows.as_flattened();
        match cells
            .iter()
            .fold(0, |count, &steps| count + u16::from(steps != 0))
        {
            0 => Extras::None,
            1 => (0..=u8::MAX)
                .zip(cells)
                .find(|cell| *cell.1 != 0)
                .map_or(Extras::None, |(at, &n)| Extras::One(at, n)),
            _ => Extras::Many(Box::new(array::from_fn(|y| {
                *rows.get(y.wrapping_sub(1)).unwrap_or(&[0; BAND])
            }))),
        }
    }

    pub(super) fn rows(&self) -> TileRows {
        match self {
            Extras::Many(rows) => array::from_fn(|y| rows[y + 1]),
            Extras::None => TileRows::default(),
            Extras::One(..) => array::from_fn(|y| lanes(|x| self.get(x, y))),
        }
    }

    #[inline(always)]
    fn get(&self, x: usize, y: usize) -> u16 {
        match self {
            Extras::One(at, steps) if usize::from(*at) == y * BAND + x => *steps,
            Extras::None | Extras::One(..) => 0,
            Extras::Many(rows) => rows[y + 1][x],
        }
    }
}

fn within_tile(at: Square) -> (usize, usize) {
    (at.x as usize % BAND, at.y as usize % BAND)
}

impl Edges {
    pub(super) fn new(width: i32, height: i32) -> Edges {
        let tiles = (width as usize).div_ceil(BAND) * (height as usize).div_ceil(BAND);
        Edges {
            width,
            height,
            counts: [0; 4],
            groups: iter::repeat_n(None, tiles.div_ceil(GROUP)).collect(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.counts == [0; 4]
    }

    /// What they mean to a piece whose hops and legs have this span. Stairs between far floors bar no short hop.
    pub(crate) fn features(&self, (x, y): (u32, u32)) -> Features {
        let [bars, short_bars, extras, links] = self.counts.map(|count| count > 0);
        BARS.when(if x.max(y) <= SHORT { short_bars } else { bars })
            | EXTRAS.when(extras)
            | LINKS.when(links)
    }

    pub(super) fn bands(&self) -> usize {
        (self.height as usize).div_ceil(BAND)
    }

    fn index(&self, at: Square) -> usize {
        at.y as usize / BAND * (self.width as usize).div_ceil(BAND) + at.x as usize / BAND
    }

    /// The tile that holds a square.
    fn tile(&self, at: Square) -> Option<&EdgeTile> {
        let index = self.index(at);
        self.groups[index / GROUP].as_ref()?[index % GROUP].as_deref()
    }

    /// The key of an offset that is shorter than the board's sides.
    pub(super) fn key(&self, (dx, dy): Offset) -> Offset {
        (dx + (self.width & dx >> 31), dy + (self.height & dy >> 31))
    }

    #[inline(always)]
    fn layer(&self, at: Square, key: Offset) -> Option<&Layer> {
        let layers = &self.tile(at)?.layers;
        // A piece has few offsets, and which it is can be predicted. Links may have many.
        if layers.len() <= 8 {
            return layers.iter().find(|layer| layer.key == key);
        }
        layers
            .binary_search_by_key(&packed(key), |layer| packed(layer.key))
            .ok()
            .map(|index| &layers[index])
    }

    /// What an edge adds to a hop along it, or `None` if it bars the hop.
    pub(crate) fn toll(&self, from: Square, to: Square) -> Option<u16> {
        let (x, y) = within_tile(from);
        let Some(layer) = self.layer(from, self.key((to.x - from.x, to.y - from.y))) else {
            return Some(0);
        };
        (layer.bars[1][x] >> y & 1 == 0).then(|| layer.extras.get(x, y))
    }

    pub(super) fn get(&self, from: Square, to: Square) -> Edge {
        match self.toll(from, to) {
            Some(0) => Edge::Open,
            Some(steps) => Edge::Extra(steps),
            None => {
                let links = self.links_at(Side::Leaving, from);
                links
                    .binary_search_by_key(&to, |link| link.there)
                    .map_or(Edge::Blocked, |at| Edge::Link(links[at].steps))
            }
        }
    }

    /// Whether two boards of the same size have the same edges in the tile that holds a square.
    pub(in crate::board) fn are_same_in_tile(stores: [Option<&Edges>; 2], at: Square) -> bool {
        let [own, other] = stores.map(|edges| edges?.tile(at));
        own == other
    }

    /// The squares of the tile that holds `at` from which an edge is not `Open`.
    pub(crate) fn starts(&self, at: Square) -> TileMask {
        let mut starts = [0; BAND];
        for layer in self.tile(at).map_or(&[][..], |tile| &tile.layers) {
            starts = lanes(|x| starts[x] | layer.bars[1][x]);
            if layer.extras != Extras::None {
                for (y, row) in layer.extras.rows().iter().enumerate() {
                    starts = lanes(|x| starts[x] | u16::from(row[x] != 0) << y);
                }
            }
        }
        starts
    }

    /// The links of the tile that holds a square.
    pub(crate) fn links_of_tile(&self, side: Side, at: Square) -> &[Link] {
        self.tile(at).map_or(&[], |tile| &tile.links[side as usize])
    }

    /// The links of one square, in row-major order of their other ends.
    pub(crate) fn links_at(&self, side: Side, at: Square) -> &[Link] {
        let links = self.links_of_tile(side, at);
        let links = &links[links.partition_point(|link| link.here < at)..];
        &links[..links.partition_point(|link| link.here == at)]
    }

    /// Shows `visit` each tile with edges that a window overlaps.
    fn each_tile<'a>(&'a self, window: &Window, visit: &mut dyn FnMut(&'a EdgeTile)) {
        let tiles =
            |range: core::ops::Range<usize>| (range.start / BAND * BAND..range.end).step_by(BAND);
        for y in window.y.ranges().into_iter().flat_map(tiles) {
            for columns in window.x.ranges() {
                tiles(columns)
                    .filter_map(|x| self.tile(Square::new(x as i32, y as i32)))
                    .for_each(&mut *visit);
            }
        }
    }

    /// Shows `visit` the links of the squares of a window, some perhaps twice.
    pub(crate) fn each_link(&self, side: Side, window: &Window, visit: &mut dyn FnMut(&Link)) {
        self.each_tile(window, &mut |tile| {
            tile.links[side as usize]
                .iter()
                .filter(|link| window.inner(link.here).is_some())
                .for_each(&mut *visit);
        });
    }

    /// The most steps of any extra or link in the tiles that a window overlaps.
    pub(crate) fn dearest(&self, window: &Window) -> u16 {
        let mut most = 0;
        self.each_tile(window, &mut |tile| {
            most = tile.links[Side::Leaving as usize]
                .iter()
                .fold(most, |most, link| link.steps.max(most));
            for layer in &tile.layers {
                most = match &layer.extras {
                    Extras::None => most,
                    Extras::One(_, steps) => most.max(*steps),
                    Extras::Many(rows) => rows
                        .as_flattened()
                        .iter()
                        .fold(most, |most, &steps| steps.max(most)),
                };
            }
        });
        most
    }

    /// Shows `visit` the ends of each edge that starts in a band and is not `Open`.
    pub(super) fn each_pair(&self, band: usize, visit: &mut dyn FnMut(Square, Square)) {
        for first in (0..self.width)
            .step_by(BAND)
            .map(|x| Square::new(x, (band * BAND) as i32))
        {
            for layer in self.tile(first).map_or(&[][..], |tile| &tile.layers) {
                let places = (0..BAND * BAND).map(|index| (index % BAND, index / BAND));
                for (x, y) in places
                    .filter(|&(x, y)| layer.bars[1][x] >> y & 1 != 0 || layer.extras.get(x, y) != 0)
                {
                    let from = first + (x as i32, y as i32);
                    visit(
                        from,
                        Square::new(
                            (from.x + layer.key.0) % self.width,
                            (from.y + layer.key.1) % self.height,
                        ),
                    );
                }
            }
        }
    }

    /// The edge is not `Extra(0)`.
    pub(super) fn set(&mut self, from: Square, to: Square, edge: Edge) {
        let ((x, y), was_link) = (
            within_tile(from),
            matches!(self.get(from, to), Edge::Link(_)),
        );
        self.edit_layer(
            from,
            self.key((to.x - from.x, to.y - from.y)),
            &mut |layer| {
                layer.bars[1][x] = layer.bars[1][x] & !(1 << y)
                    | u16::from(matches!(edge, Edge::Blocked | Edge::Link(_))) << y;
                let extra = if let Edge::Extra(steps) = edge {
                    steps
                } else {
                    0
                };
                if layer.extras.get(x, y) != extra {
                    let mut rows = layer.extras.rows();
                    rows[y][x] = extra;
                    layer.extras = Extras::of(&rows);
                }
            },
        );
        let steps = if let Edge::Link(steps) = edge {
            Some(steps)
        } else {
            None
        };
        if was_link || steps.is_some() {
            self.counts[3] = self.counts[3] + u64::from(steps.is_some()) - u64::from(was_link);
            for (side, here, there) in [(Side::Leaving, from, to), (Side::Arriving, to, from)] {
                self.edit_tile(here, &mut |tile| {
                    let links = &mut tile.links[side as usize];
                    let place =
                        links.partition_point(|link| (link.here, link.there) < (here, there));
                    links.drain(place..place + usize::from(was_link));
                    steps.inspect(|&steps| links.insert(place, Link { here, there, steps }));
                });
            }
        }
    }

    /// Changes a layer of the tile that holds a square.
    pub(super) fn edit_layer(&mut self, at: Square, key: Offset, edit: &mut dyn FnMut(&mut Layer)) {
        let is_short = key
            .0
            .min(self.width - key.0)
            .max(key.1.min(self.height - key.1)) as u32
            <= SHORT;
        let tally = |layer: &Layer| {
            let has_bars = layer.bars[1] != [0; BAND];
            [
                has_bars,
                has_bars && is_short,
                layer.extras != Extras::None,
                false,
            ]
            .map(u64::from)
        };
        let mut counts = self.counts;
        self.edit_tile(at, &mut |EdgeTile { layers, .. }| {
            let place = layers.partition_point(|layer| packed(layer.key) < packed(key));
            if layers.get(place).is_none_or(|layer| layer.key != key) {
                layers.reserve_exact(1);
                layers.insert(
                    place,
                    Layer {
                        key,
                        ..Layer::default()
                    },
                );
            }
            let before = tally(&layers[place]);
            edit(&mut layers[place]);
            let after = tally(&layers[place]);
            counts = array::from_fn(|kind| counts[kind] + after[kind] - before[kind]);
            if after == [0; 4] {
                layers.remove(place);
            }
        });
        self.counts = counts;
    }

    fn edit_tile(&mut self, at: Square, edit: &mut dyn FnMut(&mut EdgeTile)) {
        let index = self.index(at);
        let slot = &mut Arc::make_mut(&mut self.groups)[index / GROUP];
        let group = Arc::make_mut(slot.get_or_insert_with(|| Arc::new([const { None }; GROUP])));
        let tile = Arc::make_mut(group[index % GROUP].get_or_insert_default());
        edit(tile);
        if tile.layers.is_empty() && tile.links.iter().all(Vec::is_empty) {
            group[index % GROUP] = None;
            if group.iter().all(Option::is_none) {
                *slot = None;
            }
        }
    }

    /// Shows `visit` each layer for this offset that has squares of a tile, and how far right and down in the tile its
    /// own first square lies.
    #[inline(always)]
    fn each_layer(
        &self,
        board: &Board,
        corner: Corner,
        offset: Offset,
        mut visit: impl FnMut(&Layer, Offset),
    ) {
        let (key, side) = (self.key(offset), BAND as i32);
        board.each_image(corner, |first| {
            let mut y = first.y.max(0) & -side;
            while y < self.height.min(first.y + side) {
                let mut x = first.x.max(0) & -side;
                while x < self.width.min(first.x + side) {
                    self.layer(Square::new(x, y), key)
                        .inspect(|layer| visit(layer, (x - first.x, y - first.y)));
                    x += side;
                }
                y += side;
            }
        });
    }

    /// Removes from a tile's mask the squares from which the edge by this offset bars a hop.
    pub(crate) fn remove_barred(
        &self,
        board: &Board,
        corner: Corner,
        offset: Offset,
        mask: &mut TileMask,
    ) {
        self.each_layer(
            board,
            corner,
            offset,
            #[inline(always)]
            |layer, (dx, dy)| {
                let (bars, down, up) = (
                    &layer.bars.as_flattened()[(BAND as i32 - dx) as usize..][..BAND],
                    dy.max(0) & 15,
                    -dy.min(0) & 15,
                );
                *mask = lanes(|x| mask[x] & !(bars[x] << down >> up));
            },
        );
    }

    /// The extra steps of the edge by this offset from each square of a tile.
    #[inline(always)]
    pub(crate) fn extras(&self, board: &Board, corner: Corner, offset: Offset) -> TileRows {
        let mut out = TileRows::default();
        self.each_layer(
            board,
            corner,
            offset,
            #[inline(always)]
            |layer, (dx, dy)| match &layer.extras {
                Extras::None => {}
                Extras::One(at, steps) => {
                    let (x, y) = (i32::from(at % 16) + dx, i32::from(at / 16) + dy);
                    out.get_mut(y as usize)
                        .and_then(|row| row.get_mut(x as usize))
                        .into_iter()
                        .for_each(|out| *out = *steps);
                }
                Extras::Many(rows) => {
                    let columns = inside(Square::new(-dx, 0), (BAND as i32, BAND as i32));
                    for y in dy.max(0)..BAND as i32 + dy.min(0) {
                        let (out, row) = (
                            &mut out[y as usize],
                            &rows.as_flattened()[((y - dy + 1) * BAND as i32 - dx) as usize..]
                                [..BAND],
                        );
                        *out = lanes(|x| out[x] | row[x] & columns[x]);
                    }
                }
            },
        );
        out
    }
}

fn packed((x, y): Offset) -> u64 {
    u64::from(y as u32) << 32 | u64::from(x as u32)
}
