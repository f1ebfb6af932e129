//! The scalar search: BFS, Dijkstra's algorithm and A*, one node at a time. It supports every
//! feature, and takes time and memory only for the part of the board that it reaches.
//!
//! The plain algorithm is the textbook's. Pop the node with the least f-score, and for each
//! successor that this gives a lower g-score, store that g-score and the parent, and push it. Stop
//! when no node can lead to a nearer goal, and follow the parents back. The tricks are:
//!
//! 1. The frontier is a FIFO where every move is one step and there is no heuristic, and otherwise
//!    a bucket [queue](super::queue).
//! 2. Nodes lie in tiles of 16 × 16 that are made when a search first reaches them, and are never
//!    cleared (`nodes.rs`).
//! 3. Each square's legal leaps are compiled into a mask, which is kept until its tile or a
//!    neighbour is edited (`compiled.rs`). Rides, links and seams are followed one square at a time
//!    by the *rule book*, [`Rules`](crate::rules::Rules) (`slow_moves.rs`).
//! 4. A *walker*, which is a wazir, a king or an octile piece, takes its successors from jump point
//!    search, wherever the ground is regular (`jump/`).
//!
//! `loops.rs` has the two loops, which take a node's successors from `successors.rs` and hand them
//! to `relax.rs`. `search.rs` sets the loops up and reads their results. `budget.rs` says when they
//! stop early, `cache.rs` holds what is kept between searches, and `first_path.rs` finds the first
//! shortest path in an order.
//!
//! A node is a square in a state. `graph.rs` says which moves leave each state: a plain question
//! has just one, and `states.rs` sets up the search of a `StateSpace`.

mod budget;
mod cache;
mod compiled;
mod first_path;
mod graph;
mod jump;
mod loops;
mod nodes;
mod relax;
mod search;
mod slow_moves;
mod states;
mod successors;

pub(crate) use self::budget::Budget;
pub(crate) use self::cache::Cache;
pub(crate) use self::search::{Options, Search};
pub(crate) use self::states::max_nodes;
