//! Which tiles differ between two revisions of a board, found without reading either.
//!
//! A board keeps a tree with one leaf for each tile that has been edited. The tree holds no data.
//! It is copied on write, so an edit gives new addresses to the path from the root to its tile, and
//! leaves every other branch shared. Two trees are compared by address, which takes time only for
//! the tiles that differ:
//!
//! ```text
//!   before   A        after   A′        Only A′, C′ and E′ are new,
//!           ╱ ╲              ╱ ╲        so only the tile of E has changed.
//!          B   C            B   C′
//!             ╱ ╲              ╱ ╲
//!            D   E            D   E′
//! ```

use alloc::sync::Arc;

use super::TILE_SIDE;
use crate::{Board, Square, Wrap};

/// The base-2 logarithm of the number of children of a branch.
const BRANCH_BITS: u32 = 3;

#[derive(Clone, Default)]
struct Branch([Option<Arc<Branch>>; 1 << BRANCH_BITS]);

/// The edits of a board since it was last built or rewritten as a whole.
#[derive(Clone, Default)]
pub(super) struct History {
    /// Two histories can be compared only if they share this.
    origin: Arc<()>,
    root: Option<Arc<Branch>>,
}

/// A board's size and wrap. It numbers the board's tiles in row-major order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Shape {
    width: i32,
    height: i32,
    wrap: Wrap,
}

impl Shape {
    pub(super) fn of(board: &Board) -> Shape {
        Shape {
            width: board.width,
            height: board.height,
            wrap: board.wrap,
        }
    }

    fn tiles_across(self) -> usize {
        (self.width as usize).div_ceil(TILE_SIDE)
    }

    /// The levels of branches above the leaves.
    fn depth(self) -> u32 {
        let tiles = self.tiles_across() * (self.height as usize).div_ceil(TILE_SIDE);
        tiles.next_power_of_two().ilog2().div_ceil(BRANCH_BITS)
    }

    fn tile_of(self, at: Square) -> usize {
        at.y as usize / TILE_SIDE * self.tiles_across() + at.x as usize / TILE_SIDE
    }

    fn corner_of(self, tile: usize) -> Square {
        let column = tile % self.tiles_across();
        let row = tile / self.tiles_across();
        Square::new((column * TILE_SIDE) as i32, (row * TILE_SIDE) as i32)
    }
}

impl History {
    /// Notes an edit of the tile that holds `at`.
    pub(super) fn record(&mut self, shape: Shape, at: Square) {
        // No clone or `Revision` shares this history, so nobody can ask what has changed.
        if Arc::strong_count(&self.origin) == 1 {
            return;
        }
        let tile = shape.tile_of(at);
        let mut branch = Arc::make_mut(self.root.get_or_insert_default());
        for level in (0..shape.depth()).rev() {
            let child = (tile >> (level * BRANCH_BITS)) % branch.0.len();
            branch = Arc::make_mut(branch.0[child].get_or_insert_default());
        }
    }
}

/// Identifies a board as it was at one time, without keeping its squares in memory. The default
/// matches no board.
#[derive(Clone, Default)]
pub(crate) struct Revision {
    shape: Shape,
    /// `None` for a board that was never given any contents.
    history: Option<History>,
}

/// How a board relates to a [`Revision`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Same,
    /// The two have a common past, and differ only in the tiles that were reported.
    Edited,
    /// Any tile may differ. None was reported.
    Unrelated,
}

impl Revision {
    pub(crate) fn of(board: &Board) -> Revision {
        Revision {
            shape: Shape::of(board),
            history: board.contents.as_ref().map(|all| all.history.clone()),
        }
    }

    /// Calls `changed` with the first square of each tile that was edited since this revision and
    /// the board parted, in either of them.
    #[inline]
    pub(crate) fn compare(&self, board: &Board, changed: &mut dyn FnMut(Square)) -> Relation {
        if self.shape != Shape::of(board) {
            return Relation::Unrelated;
        }
        let history = board.contents.as_ref().map(|all| &all.history);
        match (&self.history, history) {
            (None, None) => Relation::Same,
            (Some(old), Some(new)) if Arc::ptr_eq(&old.origin, &new.origin) => {
                let roots = [old.root.as_deref(), new.root.as_deref()];
                if is_shared(roots) {
                    return Relation::Same;
                }
                each_changed_leaf(roots, self.shape.depth(), 0, &mut |tile| {
                    changed(self.shape.corner_of(tile));
                });
                Relation::Edited
            }
            _ => Relation::Unrelated,
        }
    }
}

fn is_shared([old, new]: [Option<&Branch>; 2]) -> bool {
    old.map(core::ptr::from_ref) == new.map(core::ptr::from_ref)
}

/// Calls `visit` with the number of each tile that differs below two branches. `path` holds the
/// children chosen on the way to them, which are the high digits of those numbers.
fn each_changed_leaf(
    branches: [Option<&Branch>; 2],
    depth: u32,
    path: usize,
    visit: &mut dyn FnMut(usize),
) {
    if depth == 0 {
        return visit(path);
    }
    for child in 0..1 << BRANCH_BITS {
        let children = branches.map(|branch| branch?.0[child].as_deref());
        if !is_shared(children) {
            each_changed_leaf(children, depth - 1, path << BRANCH_BITS | child, visit);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::{Relation, Revision};
    use crate::{Board, Edge, Terrain, Wrap};

    fn changes(revision: &Revision, board: &Board) -> (Relation, Vec<(i32, i32)>) {
        let mut tiles = Vec::new();
        let relation = revision.compare(board, &mut |corner| tiles.push(corner.into()));
        (relation, tiles)
    }

    #[test]
    fn only_the_edited_tiles_of_two_clones_differ() {
        let mut level = Board::new(1000, 700).unwrap();
        level.set((5, 5), Terrain::Blocked).unwrap();
        let mut first = level.clone();
        first.set((999, 699), Terrain::Trap).unwrap();
        let revision = Revision::of(&first);
        assert_eq!(changes(&revision, &first), (Relation::Same, Vec::new()));

        level.set_cost((17, 3), 4).unwrap();
        level.set_edge((40, 40), (500, 100), Edge::Link(1)).unwrap();
        let tiles = std::vec![(16, 0), (32, 32), (496, 96), (992, 688)];
        assert_eq!(changes(&revision, &level), (Relation::Edited, tiles));

        first.set((998, 699), Terrain::Trap).unwrap();
        assert_eq!(
            changes(&revision, &first),
            (Relation::Edited, std::vec![(992, 688)])
        );
    }

    #[test]
    fn a_board_that_was_rewritten_as_a_whole_is_unrelated() {
        let level: Board = "..#\n...".parse().unwrap();
        let revision = Revision::of(&level);
        let rewritten = [
            level.clone().with_wrap(Wrap::X),
            level.clone().with_costs(|_| 2).unwrap(),
            level
                .clone()
                .with_edges(crate::pieces::Wazir, |_, _| Edge::Blocked)
                .unwrap(),
            "..#\n...".parse().unwrap(),
        ];
        for board in rewritten {
            assert_eq!(changes(&revision, &board).0, Relation::Unrelated);
        }
    }
}
