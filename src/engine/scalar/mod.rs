//! The searches that go one square at a time. They support every feature, so they always answer.
//!
//! | file | job |
//! | --- | --- |
//! | `expander.rs` | goes on from one square by the rule book: the inner loop of all of them |
//! | `masked.rs` | the same by compiled hops, for A* on a flat board |
//! | `stores.rs` | where the labels lie: in a grid, or in patches that are made as the search comes to them |
//! | `dense.rs` | BFS and Dijkstra's algorithm, which label a whole window |
//! | `astar.rs` | A*, which costs what it reaches and can be paused |
//! | `frontier.rs`, `ridden.rs` | the priority queue, and the squares that rides have passed |

mod astar;
pub(crate) mod dense;
mod expander;
mod frontier;
mod masked;
mod ridden;
mod stores;

pub(crate) use self::astar::{AStar, Workspace};
pub(super) use self::frontier::Frontier;
