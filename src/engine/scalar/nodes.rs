//! The g-score and the parent of every node that searches have reached.
//!
//! Nodes lie in tiles of 16 × 16, which a hash table finds by their place. A node's number is that
//! of its tile, followed by four bits for its row there and four for its column. Those are *full*
//! tiles. Where a search would use few nodes of each, a tile is just one node.
//!
//! Nothing is cleared between searches. A node holds its g-score plus a *base*, and each search
//! starts with a base above all that the last one stored. Subtracting the base from an older value
//! wraps round to a g-score greater than any real one.

use alloc::vec::Vec;
use core::ops::Range;

use crate::board::TILE_SIDE;
use crate::map::SquareMap;
use crate::sort::sort;
use crate::{Result, Square, limits};

/// The number of a node.
pub(super) type NodeId = u32;

/// The nodes in a full tile.
pub(super) const TILE_NODES: usize = TILE_SIDE * TILE_SIDE;

/// G-scores stop growing here, far beyond any steps that a caller is given.
pub(super) const MAX_SCORE: u32 = 1 << 31;

/// The values below the base that no earlier search has stored: one for [`GOAL`], and one for
/// [`raise_scores`](Nodes::raise_scores).
const BASE_GAP: u32 = 2;

/// What a goal reads as. A search never gives a goal a g-score, so the mark stays for as long as
/// the base does.
const GOAL: u32 = u32::MAX - 1;

/// Beyond this base the nodes are cleared, so that an old value cannot wrap round to [`MAX_SCORE`]
/// or less.
const MAX_BASE: u32 = 1 << 30;

/// How a search came to a node.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Parent(u32);

impl Parent {
    /// The parent of a source.
    pub(super) const NONE: Parent = Parent(u32::MAX);
    const JUMPED: u32 = 1 << 31;

    /// One move from this node.
    pub(super) fn by_move(node: NodeId) -> Parent {
        Parent(node)
    }

    /// A jump of one or more moves from this node.
    pub(super) fn by_jump(node: NodeId) -> Parent {
        Parent(node | Parent::JUMPED)
    }

    pub(super) fn node(self) -> Option<NodeId> {
        (self != Parent::NONE).then_some(self.0 & !Parent::JUMPED)
    }

    pub(super) fn is_jump(self) -> bool {
        self != Parent::NONE && self.0 & Parent::JUMPED != 0
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// The g-score plus the base.
    stored: u32,
    parent: Parent,
}

#[derive(Clone, Copy)]
pub(super) struct Tile {
    /// Its top left square.
    pub(super) corner: Square,
    pub(super) state: u32,
    /// Its index among the [compiled](super::compiled) tiles, or `u32::MAX`.
    pub(super) compiled: u32,
    /// The base of the last search that touched it.
    touched_at: u32,
}

#[derive(Default)]
pub(super) struct Nodes {
    /// A tile's side is 2 to the power of this.
    side_bits: u32,
    /// The rows of tiles on the board.
    rows: i32,
    /// By column and row, with the rows of each state after those of the state before it. An
    /// entry's index is its tile's number.
    tiles: SquareMap<Tile>,
    nodes: Vec<Node>,
    /// Goals that are marked when their tile is made: the key of that tile, and the goal's square.
    /// Sorted.
    waiting_goals: Vec<(Square, Square)>,
    base: u32,
    /// The greatest g-score since the base was last raised.
    greatest: u32,
    /// How many tiles this search has touched, whether or not an earlier one had made them, and how
    /// many it may touch.
    touched: u64,
    max_touched: u64,
}

impl Nodes {
    /// Forgets all tiles, and takes the shape for a board of this height.
    pub(super) fn reset(&mut self, height: i32, has_full_tiles: bool) {
        self.side_bits = if has_full_tiles { TILE_SIDE.ilog2() } else { 0 };
        self.rows = ((height - 1) >> self.side_bits) + 1;
        self.tiles.clear();
        self.nodes.clear();
        self.base = 0;
        self.greatest = 0;
    }

    /// Makes every node unreached, and unmarks the goals. The tiles that the search touches may
    /// hold at most `max_nodes` nodes in all.
    pub(super) fn start_search(&mut self, max_nodes: u64) {
        self.waiting_goals.clear();
        self.touched = 0;
        self.max_touched = max_nodes >> (2 * self.side_bits);
        self.base += self.greatest + 1 + BASE_GAP;
        self.greatest = 0;
        if self.base > MAX_BASE {
            self.nodes.fill(Node::default());
            for index in 0..self.tiles.entries().len() {
                self.tiles.entry_mut(index).1.touched_at = 0;
            }
            self.base = 1 + BASE_GAP;
        }
    }

    /// Adds 1 to every g-score, so that a successor which only ties with one looks better.
    pub(super) fn raise_scores(&mut self) {
        self.base -= 1;
        self.touched = 0;
        self.greatest += 1;
    }

    #[inline(always)]
    pub(super) fn has_full_tiles(&self) -> bool {
        self.side_bits > 0
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn reserve_for(&mut self, nodes: usize) -> Result<()> {
        limits::reserve_total(&mut self.nodes, nodes)
    }

    /// The nodes of each tile that has been made.
    pub(super) fn tiles(&self) -> impl Iterator<Item = Range<NodeId>> {
        let size = 1 << (2 * self.side_bits);
        (0..self.tiles.entries().len() as NodeId).map(move |tile| tile * size..(tile + 1) * size)
    }

    /// No node has had a greater g-score in this search.
    pub(super) fn greatest_score(&self) -> u32 {
        self.greatest
    }

    #[inline(always)]
    fn key(&self, at: Square, state: u32) -> Square {
        Square::new(
            at.x >> self.side_bits,
            (at.y >> self.side_bits) + state as i32 * self.rows,
        )
    }

    #[inline(always)]
    fn number(&self, tile: usize, at: Square) -> NodeId {
        let inner = |coordinate: i32| coordinate as u32 & ((1 << self.side_bits) - 1);
        ((tile as u32) << self.side_bits | inner(at.y)) << self.side_bits | inner(at.x)
    }

    /// The node of a square in a state, if its tile has been made.
    #[inline(always)]
    pub(super) fn find(&self, at: Square, state: u32) -> Option<NodeId> {
        self.tiles
            .index_of(self.key(at, state))
            .map(|tile| self.number(tile, at))
    }

    #[inline(always)]
    pub(super) fn find_or_make(&mut self, at: Square, state: u32) -> Result<NodeId> {
        let tile = match self.tiles.index_of(self.key(at, state)) {
            Some(tile) => tile,
            None => self.make(at, state)?,
        };
        self.touch(tile);
        Ok(self.number(tile, at))
    }

    /// Counts a tile among those that this search has touched.
    #[inline(always)]
    pub(super) fn touch(&mut self, tile: usize) -> &Tile {
        let tile = self.tiles.entry_mut(tile).1;
        self.touched += u64::from(tile.touched_at != self.base);
        tile.touched_at = self.base;
        tile
    }

    /// Whether this search has touched more tiles than it may.
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.touched > self.max_touched
    }

    /// The first node of the full tile that holds a square. The answer is cached in a compiled
    /// tile, so whether a search asks depends on earlier searches. The tile therefore does not
    /// count as touched.
    #[cold]
    pub(super) fn first_of_tile(&mut self, at: Square, state: u32) -> Result<NodeId> {
        let tile = self
            .tiles
            .index_of(self.key(at, state))
            .map_or_else(|| self.make(at, state), Ok)?;
        Ok((tile * TILE_NODES) as NodeId)
    }

    /// The node of `at`, given the node of another square in the same state, if the two share a
    /// tile. It needs no hash lookup.
    #[inline(always)]
    pub(super) fn in_same_tile(
        &self,
        (other, node): (Square, NodeId),
        at: Square,
    ) -> Option<NodeId> {
        let is_same = ((at.x ^ other.x) | (at.y ^ other.y)) >> self.side_bits == 0;
        is_same
            .then(|| node.wrapping_add_signed((at.y - other.y) * TILE_SIDE as i32 + at.x - other.x))
    }

    /// Makes the tile that holds a node, and returns its number.
    #[cold]
    fn make(&mut self, at: Square, state: u32) -> Result<usize> {
        let more = 1 << (2 * self.side_bits);
        let len = self.nodes.len() + more;
        if len >= Parent::JUMPED as usize {
            return Err(limits::refused::<Node>(len, self.nodes.len()));
        }
        limits::reserve(&mut self.nodes, more)?;
        let outer = |coordinate: i32| coordinate >> self.side_bits << self.side_bits;
        let corner = Square::new(outer(at.x), outer(at.y));
        let key = self.key(at, state);
        let (tile, _) = self.tiles.entry(
            key,
            Tile {
                corner,
                state,
                compiled: u32::MAX,
                touched_at: 0,
            },
        )?;
        self.nodes.resize(len, Node::default());

        let mut next = self.waiting_goals.partition_point(|goal| goal.0 < key);
        while let Some(&(_, goal)) = self.waiting_goals.get(next).filter(|goal| goal.0 == key) {
            self.mark_goal(self.number(tile, goal));
            next += 1;
        }
        Ok(tile)
    }

    #[inline(always)]
    pub(super) fn tile(&self, node: NodeId) -> &Tile {
        &self.tiles.entries()[(node >> (2 * self.side_bits)) as usize].1
    }

    pub(super) fn tile_mut(&mut self, node: NodeId) -> &mut Tile {
        self.tiles
            .entry_mut((node >> (2 * self.side_bits)) as usize)
            .1
    }

    #[inline(always)]
    pub(super) fn square(&self, node: NodeId) -> Square {
        let corner = self.tile(node).corner;
        let inner = |bits: u32| (bits & ((1 << self.side_bits) - 1)) as i32;
        Square::new(
            corner.x + inner(node),
            corner.y + inner(node >> self.side_bits),
        )
    }

    /// A node's g-score. It is greater than [`MAX_SCORE`] if the node is unreached or a goal.
    #[inline(always)]
    pub(super) fn score(&self, node: NodeId) -> u32 {
        self.nodes[node as usize].stored.wrapping_sub(self.base)
    }

    /// The [`score`](Nodes::score) of any node of the full tile that holds `node`, by its last
    /// eight bits.
    #[inline(always)]
    pub(super) fn scores_of_tile(&self, node: NodeId) -> impl Fn(u8) -> u32 {
        let tile = &self.nodes.as_chunks::<TILE_NODES>().0[node as usize / TILE_NODES];
        let base = self.base;
        move |within| tile[usize::from(within)].stored.wrapping_sub(base)
    }

    pub(super) fn parent(&self, node: NodeId) -> Parent {
        self.nodes[node as usize].parent
    }

    #[inline(always)]
    pub(super) fn set(&mut self, node: NodeId, score: u32, parent: Parent) {
        self.nodes[node as usize] = Node {
            stored: self.base + score,
            parent,
        };
        self.greatest = self.greatest.max(score);
    }

    #[inline(always)]
    pub(super) fn mark_goal(&mut self, node: NodeId) {
        self.nodes[node as usize].stored = self.base.wrapping_add(GOAL);
    }

    /// Marks goals without making their tiles, so that a goal in each of many states takes no
    /// memory for a tile in each.
    pub(super) fn mark_goals_lazily(
        &mut self,
        goals: impl Iterator<Item = (Square, u32)>,
    ) -> Result<()> {
        for (at, state) in goals {
            let key = self.key(at, state);
            match self.find(at, state) {
                Some(node) => self.mark_goal(node),
                None => limits::push(&mut self.waiting_goals, (key, at))?,
            }
        }
        sort(&mut self.waiting_goals);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn is_goal(&self, node: NodeId) -> bool {
        self.score(node) == GOAL
    }
}
