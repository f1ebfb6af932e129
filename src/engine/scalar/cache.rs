//! What a searcher keeps from one scalar search to the next. None of it changes an answer.

use alloc::vec::Vec;

use super::compiled::{Compiled, LONGEST_SPAN};
use super::jump::Blocks;
use super::loops::Fifo;
use super::nodes::Nodes;
use super::relax::Entry;
use crate::board::{Relation, Revision, TILE_SIDE};
use crate::engine::Job;
use crate::engine::queue::Queue;
use crate::features::SQUARE_COSTS;
use crate::rules::{FitKey, fit_key};
use crate::{Board, Square};

/// The cache is dropped if earlier searches have left more than this many nodes in it, which take
/// 64 MiB.
const MAX_KEPT_NODES: usize = 1 << 23;

/// A node on the way to the goal.
#[derive(Clone, Copy)]
pub(super) struct Waypoint {
    pub(super) at: Square,
    pub(super) score: u32,
    /// Whether a jump leads here from the waypoint before, rather than one move.
    pub(super) is_jump: bool,
}

/// The cache for one piece, searching in one direction.
#[derive(Default)]
pub(crate) struct Cache {
    pub(super) nodes: Nodes,
    pub(super) compiled: Compiled,
    pub(super) blocks: Blocks,
    pub(super) queue: Queue<Entry>,
    pub(super) fifo: Fifo,
    pub(super) reached: Vec<(Square, u32)>,
    pub(super) waypoints: Vec<Waypoint>,
    /// The board that `compiled` and `blocks` describe.
    revision: Revision,
    /// What all compiled tiles depend on: how the piece was fitted, and whether there are square
    /// costs.
    planned_for: Option<(FitKey, bool)>,
}

impl Cache {
    pub(super) fn drop_if_large(&mut self) {
        if self.nodes.len() > MAX_KEPT_NODES {
            *self = Cache::default();
        }
    }

    /// Forgets the compiled tiles and blocks that differ on the job's board from the last one
    /// searched.
    pub(super) fn update(&mut self, job: &Job<'_>) {
        self.drop_if_large();
        let board = job.rules.board;
        let (x, y) = job.facts().span;
        // A search of a huge board is limited by its neighbour checks. Full tiles would let it take
        // 256 nodes for each.
        let has_full_tiles = x.max(y) <= LONGEST_SPAN && !board.is_huge();
        let planned_for = Some((fit_key(board), job.rules.features.has_any(SQUARE_COSTS)));
        let is_usable = has_full_tiles && self.planned_for == planned_for;

        let Cache {
            nodes,
            compiled,
            blocks,
            ..
        } = self;
        let mut forget_tile = |corner: Square| {
            blocks.invalidate(corner);
            invalidate_around(compiled, nodes, board, corner);
        };
        let relation = if is_usable {
            self.revision.compare(board, &mut forget_tile)
        } else {
            Relation::Unrelated
        };
        if relation == Relation::Unrelated {
            self.nodes.reset(board.height(), has_full_tiles);
            self.compiled.clear();
            self.blocks.clear();
            self.planned_for = planned_for;
        }
        if relation != Relation::Same {
            self.revision = Revision::of(board);
        }
    }

    /// How many tiles of masks and how many blocks for jumps it has compiled so far.
    #[cfg(test)]
    pub(crate) fn compilations(&self) -> (usize, usize) {
        (self.compiled.compilations, self.blocks.compilations)
    }
}

/// Invalidates the masks of every tile from which a leap or a leg can touch the tile that starts at
/// `corner`.
fn invalidate_around(compiled: &mut Compiled, nodes: &Nodes, board: &Board, corner: Square) {
    for y in tiles_near(corner.y, board.height(), board.wrap().joins_y()) {
        for x in tiles_near(corner.x, board.width(), board.wrap().joins_x()) {
            if let Some(node) = nodes.find(Square::new(x, y), 0) {
                compiled.invalidate(nodes, node);
            }
        }
    }
}

/// Along one axis, the first coordinate of each tile within [`LONGEST_SPAN`] of the one that starts
/// at `first`.
fn tiles_near(first: i32, side: i32, wraps: bool) -> impl Iterator<Item = i32> {
    let last = (first + TILE_SIDE as i32 - 1).min(side - 1);
    let span = LONGEST_SPAN as i32;
    // The last tile before a seam may be narrow, so each side can have two tiles within the span.
    let samples = [first - span, first - 1, first, last + 1, last + span].into_iter();
    let on_board = samples.filter_map(move |at| {
        if (0..side).contains(&at) {
            Some(at)
        } else {
            wraps.then(|| at.rem_euclid(side))
        }
    });
    let mut previous = None;
    on_board
        .map(|at| at & -(TILE_SIDE as i32))
        .filter(move |&tile| previous.replace(tile) != Some(tile))
}
