//! The distances of every node of a state space, and the routes that follow from them.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use super::{Distances, Grid, Searched, StateRoute};
use crate::Square;
use crate::board::{Layout, Span, Window};
use crate::cell::Cell;
use crate::limits::out_of_memory;
use crate::rules::{Direction, Node, StateRules};

/// A grid that holds the states one below the other.
#[derive(Clone)]
pub(crate) struct StateGrid {
    pub(crate) grid: Grid,
    /// The board's height, or more if an engine has padded the states.
    pub(crate) rows_per_state: i32,
}

impl StateGrid {
    /// A grid without padding. `cells` has one cell for each node, ordered by state and then in
    /// row-major order.
    pub(crate) fn packed<C: Cell>(rules: &StateRules, cells: Vec<C>) -> StateGrid {
        let rows_per_state = rules.shape.height();
        let window = Window {
            x: Span::whole(rules.shape.width(), false),
            y: Span::whole(rows_per_state * rules.states as i32, false),
        };
        StateGrid {
            grid: Grid::new(window, Layout::packed(&window), cells),
            rows_per_state,
        }
    }

    #[inline]
    fn get(&self, node: Node) -> Option<u32> {
        let row = node.state as i32 * self.rows_per_state + node.at.y;
        self.grid.get(Square::new(node.at.x, row))
    }

    pub(crate) fn max_steps(&self) -> Option<u32> {
        self.grid.max_steps()
    }
}

/// The steps of every node of a [`StateSpace`](crate::StateSpace), from some sources or to some
/// targets.
///
/// It takes about two bytes for each node, or four bytes if any node has more than 65,533
/// steps. It keeps the rules as they were at the search, so rules that are
/// added to the space later do not change it.
///
/// ```
/// use leapers::{Board, StateSpace, pieces::Wazir};
///
/// // State 1 has broken a wall.
/// let level: Board = ".#..".parse()?;
/// let rubble = Board::new(4, 1)?;
/// let mut space = StateSpace::new(4, 1, 2)?;
/// space.add_moves(0, 0, Wazir, &level)?;
/// space.add_moves(0, 1, Wazir, &rubble)?;
/// space.add_moves(1, 1, Wazir, &level)?;
///
/// let map = space.distances_from([((0, 0), 0)])?;
/// assert_eq!([map.get((3, 0), 0), map.get((3, 0), 1)], [None, Some(3)]);
/// assert_eq!(map.least((3, 0)), Some(3));
/// assert_eq!(map.route((3, 0), 1).unwrap().nodes().len(), 4);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone)]
pub struct StateMap {
    pub(crate) rules: Arc<StateRules>,
    pub(crate) direction: Direction,
    /// The sources or the targets, sorted.
    pub(crate) seeds: Vec<Node>,
    pub(crate) distances: StateGrid,
}

impl StateMap {
    /// The steps of a square in a state. It is `None` if no route joins that node to a source or
    /// target, if the square is off the board, or if there is no such state.
    #[inline]
    pub fn get(&self, at: impl Into<Square>, state: usize) -> Option<u32> {
        self.distances.get(self.node(at.into(), state)?)
    }

    /// The least steps of a square in any state.
    pub fn least(&self, at: impl Into<Square>) -> Option<u32> {
        let at = at.into();
        (0..self.rules.states as usize)
            .filter_map(|state| self.get(at, state))
            .min()
    }

    /// A shortest route from a source to this node, or from this node to a target. It is `None`
    /// where [`get`](StateMap::get) is.
    pub fn route(&self, at: impl Into<Square>, state: usize) -> Option<StateRoute> {
        self.route_of(self.node(at.into(), state)?)
    }

    #[inline]
    fn node(&self, at: Square, state: usize) -> Option<Node> {
        let exists = self.rules.shape.contains(at) && state < self.rules.states as usize;
        exists.then_some(Node {
            at,
            state: state as u32,
        })
    }

    fn route_of(&self, end: Node) -> Option<StateRoute> {
        let graph = self.rules.graph(self.direction);
        let distances = |node| self.distances.get(node);
        let searched = Searched::new(graph, &self.seeds, &distances);
        let route = searched.route(end, self.distances.get(end)?);
        Some(route.unwrap_or_else(|error| out_of_memory(&error)))
    }
}

impl fmt::Debug for StateMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StateMap")
            .field("width", &self.rules.shape.width())
            .field("height", &self.rules.shape.height())
            .field("states", &self.rules.states)
            .finish_non_exhaustive()
    }
}
