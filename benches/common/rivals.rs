//! The same questions put to `pathfinding` and `petgraph`.

use petgraph::graph::{DiGraph, NodeIndex};
use smallvec::SmallVec;

use super::field::{At, Field};
use super::piece::Rule;
use super::textbook::{self, UNREACHED};

pub fn successors(field: &Field, rule: &Rule, at: At) -> smallvec::IntoIter<[At; 16]> {
    let mut found = SmallVec::new();
    textbook::each_move(field, rule, at, |to| found.push(to));
    found.into_iter()
}

/// `pathfinding`'s breadth-first search gives no distances, so a map comes from `dijkstra_all`.
pub fn pathfinding_map(field: &Field, rule: &Rule, from: At) -> Vec<u32> {
    let mut steps = vec![UNREACHED; field.walls.len()];
    for (at, (_, cost)) in
        pathfinding::prelude::dijkstra_all(&from, |&at| successors(field, rule, at).map(|to| (to, 1)))
    {
        steps[field.index(at)] = cost;
    }
    steps[field.index(from)] = 0;
    steps
}

/// Built once, outside the timing.
pub fn petgraph_graph(field: &Field, rule: &Rule) -> DiGraph<(), ()> {
    let mut graph = DiGraph::new();
    field.walls.iter().for_each(|_| _ = graph.add_node(()));
    for at in field.squares() {
        for to in successors(field, rule, at) {
            graph.add_edge(NodeIndex::new(field.index(at)), NodeIndex::new(field.index(to)), ());
        }
    }
    graph
}

pub fn petgraph_map(field: &Field, graph: &DiGraph<(), ()>, from: At) -> Vec<u32> {
    let mut steps = vec![UNREACHED; field.walls.len()];
    for (node, cost) in petgraph::algo::dijkstra(graph, NodeIndex::new(field.index(from)), None, |_| 1) {
        steps[node.index()] = cost;
    }
    steps
}
