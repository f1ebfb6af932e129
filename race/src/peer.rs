//! mkpath's jump point searches, with a `GridPool` and buffers that are kept.

use std::hint::black_box;

use leapers::{Board, Terrain};
use mkpath::grid::{BitGrid, GridPool, octile_distance};
use mkpath::jps::{JpsExpander, JpsPlusExpander, JumpDatabase, transpose};
use mkpath::traits::NodePool;
use mkpath::{AStarSearcher, NodeBuilder, NodeMemberPointer, PriorityQueueFactory};

use crate::problems::Problem;

pub struct Peer {
    grid: BitGrid,
    transposed: BitGrid,
    jumps: JumpDatabase,
    square: NodeMemberPointer<(i32, i32)>,
    astar: AStarSearcher,
    queues: PriorityQueueFactory,
    pool: GridPool,
}

impl Peer {
    pub fn new(board: &Board) -> Peer {
        let mut grid = BitGrid::new(board.width(), board.height());
        board.squares().for_each(|at| grid.set(at.x, at.y, board.terrain(at) == Some(Terrain::Open)));
        let mut nodes = NodeBuilder::new();
        let square = nodes.add_field((-1, -1));
        let (astar, queues) = (AStarSearcher::new(&mut nodes), PriorityQueueFactory::new(&mut nodes));
        let pool = GridPool::new(nodes.build(), square, board.width(), board.height());
        Peer { transposed: transpose(&grid), jumps: JumpDatabase::new(&grid), grid, square, astar, queues, pool }
    }

    /// Does the work that JPS+ needs in advance.
    pub fn prepare(&mut self) {
        self.jumps = JumpDatabase::new(&self.grid);
    }

    /// The length of a shortest path by JPS, or with `PLUS` by JPS+. Their path lists only its jump points.
    pub fn length<const PLUS: bool>(&mut self, &Problem { from, to, .. }: &Problem) -> Option<f64> {
        self.pool.reset();
        let Peer { grid, transposed, jumps, square, astar, queues, pool } = self;
        let (square, pool) = (*square, &*pool);
        let (queue, start) = (queues.new_queue(astar.ordering()), pool.generate(from));
        let estimate = |node: mkpath::NodeRef<'_>| octile_distance(node.get(square), to);
        let is_goal = |node: mkpath::NodeRef<'_>| node.get(square) == to;
        let path = if PLUS {
            astar.search(JpsPlusExpander::new(grid, jumps, pool, square, to), queue, estimate, is_goal, start)
        } else {
            astar.search(JpsExpander::new(grid, transposed, pool, square, to), queue, estimate, is_goal, start)
        };
        Some(black_box(path)?.last()?.get(astar.g()))
    }
}
