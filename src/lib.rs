//! How many moves does this piece need to get there? Exact distance maps, shortest paths and flow
//! fields for any piece on any grid.
//!
//! Use it where you would write a breadth-first search (BFS) or Dijkstra's algorithm over a grid:
//! in a game, a chess puzzle or a contest problem. You say how the piece moves and what is on the
//! board, and each question is one call.
//!
//! - **Fast.** It picks a closed form, jump point search or a SIMD search to suit the question, on
//!   one thread and with no `unsafe`. The choice never changes the steps.
//!   [Performance](guide::performance) has the figures.
//! - **Exact.** Every answer obeys the same [laws](guide::laws), ties included. An unreachable
//!   square is `None`, and bad input is an [`Error`] that names the value at fault.
//! - **Any piece.** Walkers, knights, sliders, hoppers and pucks on ice, over walls, swamps, thin
//!   walls, stairs and seams.
//!
//! A square is `(x, y)`, both from 0. A distance is counted in *steps*. A move is one step until
//! you give moves or squares a cost, and from then on steps are the sum of those costs. The pieces
//! have their names from fairy chess: a *leaper* jumps by fixed offsets, like the knight, and the
//! *wazir* is the usual game unit that moves up, down, left or right.
//!
//! # Steps to one square, or to all
//!
//! A [`Board`] answers the commonest questions by itself.
//!
//! ```
//! use leapers::{Board, Knight};
//!
//! let board = Board::new(4, 4)?;
//! assert_eq!(board.min_steps(Knight, (0, 0), (3, 3))?, Some(2));
//! assert_eq!(board.distances_from(Knight, (0, 0))?.to_string(), concat!(
//!     "0 3 2 5\n",
//!     "3 4 1 2\n",
//!     "2 1 4 3\n",
//!     "5 2 3 2",
//! ));
//! # Ok::<(), leapers::Error>(())
//! ```
//!
//! # How do I get there?
//!
//! [`route`](Searcher::route) gives a shortest path with its steps and its waypoints. Keep a
//! [`Searcher`] for each kind of unit, and [`prepare`](Searcher::prepare) it for a level where
//! units go far.
//!
//! ```
//! use leapers::{Board, Searcher, Square, pieces::KingNoCorners};
//!
//! let board: Board = "
//!     ..#..
//!     ..#..
//!     .....
//! ".parse()?;
//! let mut walker = Searcher::new(KingNoCorners)?;
//! let route = walker.route(&board, (0, 0), (4, 0))?.unwrap();
//! assert_eq!((route.steps(), route.squares().len()), (6, 7));
//!
//! // Up to a wall, and to the nearest square that passes a test.
//! assert_eq!(walker.route_toward(&board, (0, 0), (2, 0), None)?.end(), Square::new(1, 0));
//! let nearest = walker.route_to_nearest(&board, (0, 0), |at| at.x > 2, None)?.unwrap();
//! assert_eq!(nearest.end(), Square::new(3, 2));
//! # Ok::<(), leapers::Error>(())
//! ```
//!
//! A route is *any* shortest path, and another release may choose another. Where the choice must
//! never change, as in a puzzle's answer or a saved replay, use
//! [`shortest_path`](Board::shortest_path), which is the first in row-major order, or
//! [`natural_path`](Board::natural_path), which makes the shortest move that it can at each square,
//! and of those the one that ends nearest to the target. Both are slower.
//!
//! # Thin walls, heights and stairs
//!
//! An [`Edge`] says something about the way from one square to another, and every question obeys
//! it. Make thin walls, doors and rivers with [`set_border`](Board::set_border), which holds for
//! diagonal moves too.
//!
//! ```
//! use leapers::{Board, Edge, pieces::Wazir};
//!
//! let mut floors: Board = "...#...".parse()?;
//! floors.set_edge_both_ways((1, 0), (5, 0), Edge::Link(2))?; // Stairs,
//! floors.set_edge((5, 0), (6, 0), Edge::Blocked)?; // and a door that opens one way.
//! assert_eq!(floors.distances_from(Wazir, (0, 0))?.to_string(), " 0  1  2 -1  4  3 -1");
//! # Ok::<(), leapers::Error>(())
//! ```
//!
//! # A unit's range over your own tiles
//!
//! Squares and moves may have [costs](Board::with_costs), which every question counts.
//!
//! ```
//! use leapers::{Board, Terrain, pieces::Wazir};
//!
//! let tiles = [
//!     0, 0, 3, 0, 0, // 3 is a swamp,
//!     0, 9, 3, 0, 0, // and 9 a rock.
//! ];
//! let terrain = |&tile: &u8| if tile == 9 { Terrain::Blocked } else { Terrain::Open };
//! let board = Board::from_cells(5, &tiles, terrain)?
//!     .with_costs(|at| if tiles[(at.y * 5 + at.x) as usize] == 3 { 3 } else { 1 })?;
//! assert_eq!(board.distances_within(Wazir, (0, 0), 5)?.to_string(), concat!(
//!     " 0  1  4  5 -1\n",
//!     " 1 -1 -1 -1 -1",
//! ));
//! # Ok::<(), leapers::Error>(())
//! ```
//!
//! # A Dijkstra map and its flow field
//!
//! A [`Searcher`] answers every question for one piece, and keeps its buffers between calls. One
//! map to some goals steers any number of units.
//!
//! ```
//! use leapers::{Board, Searcher, pieces::Wazir};
//!
//! let board: Board = "....\n.#..".parse()?;
//! let goals = [((0, 1), 0), ((3, 1), 2)]; // The second counts as two steps farther away.
//! let map = Searcher::new(Wazir)?.distances_to_seeds(&board, goals, None)?;
//!
//! let mut arrows = [' '; 4 * 2];
//! map.write_flow_field(&mut arrows, |offset| match offset {
//!     Some((-1, 0)) => '←',
//!     Some((1, 0)) => '→',
//!     Some((0, -1)) => '↑',
//!     Some(_) => '↓',
//!     None => '·',
//! })?;
//! assert_eq!(arrows, [
//!     '↓', '←', '←', '↓',
//!     '·', '·', '→', '·',
//! ]);
//! # Ok::<(), leapers::Error>(())
//! ```
//!
//! # Facing, keys, time and floors
//!
//! Where the square alone does not say what a unit may do next, a [`StateSpace`] searches squares
//! in *states*.
//!
//! ```
//! use leapers::{Board, StateSpace, pieces::Wazir};
//!
//! // The state is the floor, and a lift joins the two at every open square.
//! let floors: [Board; 2] = [".#.".parse()?, "...".parse()?];
//! let mut house = StateSpace::new(3, 1, 2)?;
//! for (floor, board) in floors.iter().enumerate() {
//!     house.add_moves(floor, floor, Wazir, board)?;
//!     house.add_switch(1 - floor, floor, 5, board)?;
//! }
//! assert_eq!(house.route([((0, 0), 0)], [((2, 0), 0)])?.unwrap().steps(), 5 + 2 + 5);
//! # Ok::<(), leapers::Error>(())
//! ```
//!
//! # Territories and regions
//!
//! [`territories`](Searcher::territories) is a Voronoi diagram: who gets there first.
//! [`regions`](Searcher::regions) finds the connected components: who can get there at all.
//!
//! ```
//! use leapers::{Board, Searcher, pieces::Wazir};
//!
//! let board: Board = "....#..".parse()?;
//! let mut walker = Searcher::new(Wazir)?;
//! let lands = walker.territories(&board, [(0, 0), (3, 0)])?;
//! assert_eq!([1, 2, 5].map(|x| lands.owner((x, 0))), [Some(0), Some(1), None]);
//! assert_eq!(walker.regions(&board)?.sizes(), [4, 2]);
//! # Ok::<(), leapers::Error>(())
//! ```
//!
//! # A piece of your own
//!
//! Take one of [`pieces`], build a set of [`Moves`], read
//! [Betza notation](guide::pieces#betza-notation), or implement [`MoveSet`].
//!
//! ```
//! use leapers::{Board, Knight, Moves};
//!
//! let piece = Moves::from_betza("R2")? | Knight; // A knight that may also slide two squares.
//! assert_eq!(Board::new(8, 8)?.min_steps(piece, (0, 0), (7, 7))?, Some(5));
//! # Ok::<(), leapers::Error>(())
//! ```
//!
//! # Huge and endless boards
//!
//! An empty board takes no memory by area, and a [`Plane`] has no sides at all.
//!
//! ```
//! use leapers::{Board, Knight, Plane, pieces::Zebra};
//!
//! let board = Board::new(1_000_000_000, 1_000_000_000)?;
//! assert_eq!(board.min_steps(Knight, (0, 0), (999_999_999, 999_999_999))?, Some(666_666_666));
//! assert_eq!(Plane::new(Zebra)?.min_steps((0, 0), (1_000_000_000, 0))?, Some(333_333_334));
//! # Ok::<(), leapers::Error>(())
//! ```
//!
//! # Threads
//!
//! Every type of this crate is `Send` and `Sync`. Share boards and maps by reference, and give each
//! thread a [`Searcher`] of its own, since its questions take `&mut self`. No call uses other
//! threads, except [`distance_table`](Searcher::distance_table) with the feature `rayon`.
//!
//! ```
//! use leapers::{Board, Knight, Searcher};
//!
//! let board = &Board::new(8, 8)?;
//! let knight = Searcher::new(Knight)?;
//! let steps = std::thread::scope(|scope| {
//!     let threads = [(1, 2), (7, 7)].map(|to| {
//!         let mut knight = knight.clone();
//!         scope.spawn(move || knight.min_steps(board, (0, 0), to))
//!     });
//!     threads.map(|thread| thread.join().unwrap())
//! });
//! assert_eq!(steps, [Ok(Some(1)), Ok(Some(6))]);
//! # Ok::<(), leapers::Error>(())
//! ```
//!
//! # More
//!
//! The [`guide`] has [recipes](guide::recipes) for more jobs, and the reference on
//! [boards](guide::boards), [pieces](guide::pieces), [text formats](guide::formats),
//! [serialization](guide::stored), [limits](guide::limits) and [performance](guide::performance).
//!
//! # Features and builds
//!
//! | feature | adds |
//! | --- | --- |
//! | `std` (default) | on x86, SIMD instructions chosen at run time |
//! | `num-bigint` | `Searcher::count_shortest_paths_big`, for counts of any size |
//! | `rayon` | [`Searcher::distance_table`] on all cores |
//! | `serde` | [a versioned serialization format](guide::stored) for squares, pieces and boards |
//! | `svg` | `DistanceMap::svg`, a heat map |
//!
//! On x86-64 the searches use AVX2 if the processor has it, and otherwise SSE2. On 32-bit x86 they
//! use the best that it has, and on 64-bit Arm NEON. On wasm32 they use SIMD only if you build with
//! `-Ctarget-feature=+simd128`, and elsewhere they run as plain code.
//!
//! Without `std` the crate is `no_std`: it needs `alloc` and a
//! target with atomics, and uses only the instructions that the build assumes.
//!
//! Unoptimised SIMD code is very slow. To keep your debug builds fast, put this in your workspace's
//! `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package.leapers]
//! opt-level = 3
//! debug = false
//! ```

#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(test)]
extern crate self as leapers;
#[cfg(any(feature = "std", test))]
extern crate std;

/// Compiles and runs the README's code.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod board;
mod cell;
mod dispatch;
mod engine;
mod error;
mod features;
#[cfg(doc)]
pub mod guide;
mod limits;
mod map;
mod moves;
mod plane;
mod print;
mod rules;
mod search;
mod seed;
mod sort;
mod square;
#[cfg(feature = "serde")]
mod stored;
mod strategy;
mod text;

#[cfg(test)]
#[expect(dead_code, reason = "the tests of the API use the rest")]
#[path = "../tests/oracle/mod.rs"]
mod oracle;
#[cfg(test)]
#[path = "../tests/oracle/worlds.rs"]
mod worlds;

pub use board::{Board, Edge, Terrain, Wrap};
pub use error::{Error, Result};
pub use map::{DistanceMap, Iter, NextSteps, Route, Row, Rows, StateMap, StateRoute, Values};
pub use moves::pieces::{self, Knight, KnightElephant};
pub use moves::{Move, MoveKind, MoveSet, Moves};
pub use plane::Plane;
pub use print::Diagram;
#[cfg(feature = "svg")]
pub use print::Svg;
pub use search::{DistanceTable, Regions, Searcher, ShortestPaths, StateSpace, Territories};
pub use seed::Seed;
pub use square::Square;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub use strategy::audit;
