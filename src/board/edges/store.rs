//! Where a board keeps its edges: by the 16 × 16 tile of their start, and there in a [`Layer`] for
//! each offset.
//!
//! Tiles without edges take no memory, and the others are copied on write. Equal edges compare
//! equal in whatever order they were set, and the comparison skips the tiles that two boards share.
//!
//! An edit allocates only small blocks, which Rust cannot do fallibly. So the store counts its
//! bytes, and [`Edges::check_growth`] holds them to the limit and asks the system ahead of time
//! whether it has more.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::{hint, iter};

use super::Edge;
use super::layer::{Layer, Place};
use super::links::{Link, LinkEnd, TileLinks, link_key};
use super::sorted::SortedList;
use crate::board::TILE_SIDE;
use crate::features::{BLOCKED_EDGES, EXTRAS, Features, LINKS};
use crate::moves::Offset;
use crate::{Result, Square, limits};

/// The tiles in a group. An edit copies one group and the list of all groups, and this balances the
/// two.
const GROUP: usize = 128;

/// An edge is *short* if it goes no farther than this along either axis, the short way round.
const SHORT: u32 = 8;

/// Each time that the edges grow by this many bytes, the system must have `HEADROOM` more to give.
const GROWTH_STEP: u64 = 1 << 20;

/// Enough for one `GROWTH_STEP`, with the spare capacity of lists and the allocator's own overhead.
const HEADROOM: usize = 4 << 20;

/// The two reference counts of an `Arc`.
const ARC_HEADER: usize = 2 * size_of::<usize>();

type TileGroup = [Option<Arc<EdgeTile>>; GROUP];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Edges {
    pub(super) width: i32,
    pub(super) height: i32,
    pub(super) counts: Counts,
    /// The tiles in row-major order, [`GROUP`] to a group. A tile or group without edges is `None`.
    groups: Arc<[Option<Arc<TileGroup>>]>,
}

/// Totals for the whole board. They depend only on its edges, and not on the order of the edits.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Counts {
    layers_with_blocked: u64,
    short_layers_with_blocked: u64,
    layers_with_extras: u64,
    pub(super) links: u64,
    /// The memory of groups, tiles and layers, without spare capacity.
    bytes: u64,
}

impl Counts {
    /// Adds a layer to the totals if `sign` is 1, and subtracts it if `sign` is -1.
    fn add_layer(&mut self, layer: &Layer, is_short: bool, sign: i64) {
        let add = |total: &mut u64, amount: i64| *total = total.wrapping_add_signed(sign * amount);
        let has_blocked = layer.has_blocked();
        let has_short_blocked = has_blocked && is_short;
        let has_extras = !layer.extras.is_empty();
        add(&mut self.layers_with_blocked, has_blocked.into());
        add(
            &mut self.short_layers_with_blocked,
            has_short_blocked.into(),
        );
        add(&mut self.layers_with_extras, has_extras.into());
        add(&mut self.bytes, layer.bytes() as i64);
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct EdgeTile {
    /// Sorted by offset. An empty layer is not kept.
    pub(super) layers: SortedList<Layer>,
    /// `None` if no link starts or ends in the tile.
    pub(super) links: Option<Box<TileLinks>>,
}

impl EdgeTile {
    fn is_empty(&self) -> bool {
        self.layers.is_empty() && self.links.is_none()
    }

    /// The memory that it takes, apart from the items of its lists. An empty tile is not kept.
    fn bytes(&self) -> u64 {
        if self.is_empty() {
            return 0;
        }
        let links = self.links.as_deref().map_or(0, size_of_val);
        (ARC_HEADER + size_of::<EdgeTile>() + links) as u64
    }
}

impl Edges {
    pub(super) fn new(width: i32, height: i32) -> Edges {
        let tiles = (width as usize).div_ceil(TILE_SIDE) * (height as usize).div_ceil(TILE_SIDE);
        Edges {
            width,
            height,
            counts: Counts::default(),
            groups: iter::repeat_n(None, tiles.div_ceil(GROUP)).collect(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.counts.bytes == 0
    }

    /// The memory that counts toward the limit.
    pub(super) fn bytes(&self) -> u64 {
        self.counts.bytes + self.counts.links * 2 * size_of::<Link>() as u64
    }

    /// Fails if the edges, which took `bytes_before`, have grown past `max_bytes` or near the end
    /// of the system's memory.
    pub(super) fn check_growth(&self, bytes_before: u64, max_bytes: u64) -> Result<()> {
        let bytes = self.bytes();
        if bytes > max_bytes.max(bytes_before) {
            limits::EDGE_BYTES.check(bytes)?;
        }
        if bytes / GROWTH_STEP > bytes_before / GROWTH_STEP {
            self.check_headroom()?;
        }
        Ok(())
    }

    /// Fails unless the system has memory for another `GROWTH_STEP`.
    pub(super) fn check_headroom(&self) -> Result<()> {
        let bytes = self.bytes() as usize;
        let headroom = limits::with_capacity::<u8>(HEADROOM)
            .map_err(|_| limits::refused::<u8>(bytes.saturating_add(HEADROOM), bytes))?;
        // The optimiser may remove an allocation that nothing uses.
        hint::black_box(headroom);
        Ok(())
    }

    /// Whether another board shares the group of the tile that holds a square. Editing all of such
    /// a group copies up to about a `GROWTH_STEP`, although the edges do not grow.
    pub(super) fn shares_group_of(&self, at: Square) -> bool {
        let group = &self.groups[self.tile_index(at) / GROUP];
        let is_shared = |group: &Arc<TileGroup>| Arc::strong_count(group) > 1;
        group.as_ref().is_some_and(is_shared)
    }

    /// The features of the edges, for a piece whose hops and legs have this span. Only short edges
    /// can block a piece of short hops, so links between far floors do not give it `BLOCKED_EDGES`.
    pub(crate) fn features(&self, (x, y): (u32, u32)) -> Features {
        let blocking = if x.max(y) <= SHORT {
            self.counts.short_layers_with_blocked
        } else {
            self.counts.layers_with_blocked
        };
        BLOCKED_EDGES.when(blocking > 0)
            | EXTRAS.when(self.counts.layers_with_extras > 0)
            | LINKS.when(self.counts.links > 0)
    }

    #[inline(always)]
    fn tile_index(&self, at: Square) -> usize {
        at.y as usize / TILE_SIDE * (self.width as usize).div_ceil(TILE_SIDE)
            + at.x as usize / TILE_SIDE
    }

    /// The tile that holds a square.
    #[inline(always)]
    pub(super) fn tile(&self, at: Square) -> Option<&EdgeTile> {
        let index = self.tile_index(at);
        self.groups[index / GROUP].as_ref()?[index % GROUP].as_deref()
    }

    /// Every tile with edges.
    #[cfg(feature = "serde")]
    pub(super) fn tiles(&self) -> impl Iterator<Item = &EdgeTile> {
        let groups = self.groups.iter().flatten();
        groups.flat_map(|group| group.iter().filter_map(Option::as_deref))
    }

    /// The key of the layers for an offset that is shorter than the board's sides.
    ///
    /// It holds the offset modulo the sides, which names the same pairs of squares whether or not
    /// the board wraps, with `dy` in the high half and `dx` in the low one.
    #[inline(always)]
    pub(super) fn layer_key(&self, (dx, dy): Offset) -> u64 {
        let dx = if dx < 0 { dx + self.width } else { dx };
        let dy = if dy < 0 { dy + self.height } else { dy };
        u64::from(dy as u32) << 32 | u64::from(dx as u32)
    }

    /// The offset in a key, with neither part negative.
    pub(super) fn offset_of(key: u64) -> Offset {
        (key as i32, (key >> 32) as i32)
    }

    #[inline(always)]
    pub(super) fn layer(&self, at: Square, key: u64) -> Option<&Layer> {
        self.tile(at)?.layers.get(key)
    }

    /// The steps that an edge adds to a hop along it, or `None` if it stops the hop.
    #[inline(never)]
    pub(crate) fn extra_steps(&self, from: Square, to: Square) -> Option<u16> {
        let key = self.layer_key((to.x - from.x, to.y - from.y));
        self.layer(from, key)
            .map_or(Some(0), |layer| layer.extra_steps(Place::of(from)))
    }

    pub(super) fn get(&self, from: Square, to: Square) -> Edge {
        match self.extra_steps(from, to) {
            Some(0) => Edge::Open,
            Some(steps) => Edge::Extra(steps),
            None => self.link_steps(from, to).map_or(Edge::Blocked, Edge::Link),
        }
    }

    /// Replaces an edge. The caller then calls [`check_growth`](Edges::check_growth).
    pub(super) fn set(&mut self, from: Square, to: Square, edge: Edge) {
        let offset = (to.x - from.x, to.y - from.y);
        self.edit_layer(from, offset, |layer| layer.set(Place::of(from), edge));
        self.set_link(from, to, edge.link_steps());
    }

    /// Changes the layer for an offset in the tile that holds a square.
    pub(super) fn edit_layer(&mut self, at: Square, offset: Offset, edit: impl FnOnce(&mut Layer)) {
        let key = self.layer_key(offset);
        let (dx, dy) = Edges::offset_of(key);
        let columns = dx.min(self.width - dx);
        let rows = dy.min(self.height - dy);
        let is_short = columns.max(rows) as u32 <= SHORT;
        self.edit_tile(at, |tile, counts| {
            tile.layers.update(key, |old| {
                let old = old.inspect(|old| counts.add_layer(old, is_short, -1));
                let mut layer = old.unwrap_or_else(|| Layer::new(key));
                edit(&mut layer);
                let new = (!layer.is_empty()).then_some(layer);
                new.inspect(|new| counts.add_layer(new, is_short, 1))
            });
        });
    }

    /// Changes the tile that holds a square, after copying it if it is shared. `edit` must update
    /// the counts for the items that it adds to the tile's lists or removes.
    pub(super) fn edit_tile(&mut self, at: Square, edit: impl FnOnce(&mut EdgeTile, &mut Counts)) {
        const GROUP_BYTES: u64 = (ARC_HEADER + size_of::<TileGroup>()) as u64;
        let index = self.tile_index(at);
        let slot = &mut Arc::make_mut(&mut self.groups)[index / GROUP];
        let group = Arc::make_mut(slot.get_or_insert_with(|| {
            self.counts.bytes += GROUP_BYTES;
            Arc::new([const { None }; GROUP])
        }));
        let tile = Arc::make_mut(group[index % GROUP].get_or_insert_default());
        self.counts.bytes -= tile.bytes();
        edit(tile, &mut self.counts);
        self.counts.bytes += tile.bytes();
        if tile.is_empty() {
            group[index % GROUP] = None;
            if group.iter().all(Option::is_none) {
                *slot = None;
                self.counts.bytes -= GROUP_BYTES;
            }
        }
    }
}

/// The links.
impl Edges {
    #[inline]
    pub(super) fn link_list(&self, end: LinkEnd, at: Square) -> Option<&SortedList<Link>> {
        Some(&self.tile(at)?.links.as_ref()?[end as usize])
    }

    /// The steps of the link from one square to another, if there is one.
    pub(super) fn link_steps(&self, from: Square, to: Square) -> Option<u16> {
        let links = self.link_list(LinkEnd::Leaving, from)?;
        Some(links.get(link_key(from, to))?.steps)
    }

    /// Adds or changes a link, or removes it if `steps` is `None`. The caller sets the edge in its
    /// layer.
    pub(super) fn set_link(&mut self, from: Square, to: Square, steps: Option<u16>) {
        let was_link = self.link_steps(from, to).is_some();
        if !was_link && steps.is_none() {
            return;
        }
        self.counts.links += u64::from(steps.is_some());
        self.counts.links -= u64::from(was_link);
        for (end, here, there) in [(LinkEnd::Leaving, from, to), (LinkEnd::Arriving, to, from)] {
            self.edit_tile(here, |tile, _| {
                let links = tile.links.get_or_insert_default();
                let link = steps.map(|steps| Link { here, there, steps });
                links[end as usize].update(link_key(here, there), |_| link);
                if links.iter().all(SortedList::is_empty) {
                    tile.links = None;
                }
            });
        }
    }
}
