//! Searches of a directed graph whose nodes are numbers.

use petgraph::graph::{DiGraph, NodeIndex};

/// Marks all that `seeds` lead to, themselves included.
pub fn reach<I: IntoIterator<Item = usize>>(
    count: usize,
    seeds: impl IntoIterator<Item = usize>,
    mut successors: impl FnMut(usize) -> I,
) -> Vec<bool> {
    let mut reached = vec![false; count];
    let mut waiting: Vec<usize> = seeds.into_iter().collect();
    while let Some(node) = waiting.pop() {
        if !std::mem::replace(&mut reached[node], true) {
            waiting.extend(successors(node));
        }
    }
    reached
}

pub fn graph_of(count: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> DiGraph<(), ()> {
    let mut graph = DiGraph::new();
    (0..count).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(
        edges.into_iter().map(|(from, to)| (NodeIndex::new(from), NodeIndex::new(to))),
    );
    graph
}

/// The strongly connected components, each after all that it leads to.
pub fn components(
    count: usize,
    edges: impl IntoIterator<Item = (usize, usize)>,
) -> Vec<Vec<usize>> {
    let found = petgraph::algo::kosaraju_scc(&graph_of(count, edges));
    found.into_iter().map(|members| members.into_iter().map(NodeIndex::index).collect()).collect()
}
