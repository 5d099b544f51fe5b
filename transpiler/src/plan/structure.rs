//! Turns one region's jumps into nested loops and blocks.
//!
//! This follows Norman Ramsey's "Beyond Relooper" (2022). Each vertex is written inside its immediate
//! dominator. One with several ways in is a *follower*: it comes after a block, and a jump to it is
//! a `break`. A jump back is a `continue`. The way out of a loop follows the loop. The result has
//! more blocks and jumps than a person would write; `passes::tidy` takes out those that say nothing.

use super::Plan;
use super::regions::Region;
use crate::analyse::graph::{Edge, NodeId, Nodes, To, Way};
use crate::ast::Stmt;
use crate::digraph::graph_of;
use crate::ir::Label;
use petgraph::algo::dominators;
use petgraph::graph::NodeIndex;
use std::collections::{BTreeSet, HashMap};

#[derive(Debug)]
pub enum Shape {
    /// A statement, and what follows on each edge if it has more than one.
    Step(NodeId, Vec<(Edge, Vec<Shape>)>),
    /// The loop of a FOR whose `Step` came just before.
    For(Label, NodeId, Vec<Shape>),
    Loop(Label, Vec<Shape>),
    Block(Label, Vec<Shape>),
    Break(Label),
    Continue(Label),
    /// Out of the region.
    Leave(To),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Role {
    Statement,
    /// The test at the top of a `for`.
    Head,
    /// Just after a `for` that ran out.
    Exit,
}

#[derive(Clone, Copy)]
enum Target {
    Vertex(usize),
    /// A RETURN is written out wherever it is jumped to.
    Return(NodeId),
    Outside(To),
}

/// A way out of a loop that is no longer than this stays inside it.
const SHORT: usize = 5;

struct Structure {
    vertices: Vec<(NodeId, Role)>,
    lines: Vec<u16>,
    exits: Vec<Vec<(Edge, Target)>>,
    /// Each vertex's place in an order in which only loops go back.
    rank: Vec<usize>,
    is_header: Vec<bool>,
    is_follower: Vec<bool>,
    /// The followers written after each vertex's own code, and after its loop.
    after_code: Vec<Vec<usize>>,
    after_loop: Vec<Vec<usize>>,
}

pub fn structure(plan: &Plan, region: &Region) -> Vec<Shape> {
    let mut structure = Structure::explore(plan, region);
    structure.place_followers();
    structure.tree(0)
}

impl Structure {
    fn explore(plan: &Plan, region: &Region) -> Structure {
        let mut vertices = vec![(region.head, Role::Statement)];
        let mut numbers = HashMap::from([(vertices[0], 0)]);
        let mut exits = Vec::new();
        while let Some(&(node, role)) = vertices.get(exits.len()) {
            let mut vertex = |key| {
                Target::Vertex(*numbers.entry(key).or_insert_with(|| {
                    vertices.push(key);
                    vertices.len() - 1
                }))
            };
            let onward = |to| Edge { way: Way::Onward, to };
            let (edges, inner): (Vec<Edge>, _) = match (role, plan.loops.by_for.get(&node)) {
                (Role::Statement, Some(_)) => (Vec::new(), Some(Role::Head)),
                (Role::Head, Some(counted)) => {
                    (vec![onward(To::Node(counted.first))], Some(Role::Exit))
                }
                (Role::Exit, Some(counted)) => (vec![onward(counted.exit)], None),
                _ => (
                    plan.analysis.edges(node).filter(|edge| edge.way.is_structured()).collect(),
                    None,
                ),
            };
            let mut found = Vec::new();
            for edge in edges {
                let target = match edge.node().filter(|&next| plan.regions.are_together(node, next))
                {
                    None => Target::Outside(edge.to),
                    Some(next) if plan.analysis.stmt(next) == Some(&Stmt::Return) => {
                        Target::Return(next)
                    }
                    Some(next) => vertex(
                        plan.loops
                            .closed_by(next)
                            .map_or((next, Role::Statement), |start| (start, Role::Head)),
                    ),
                };
                found.push((edge, target));
            }
            found.extend(inner.map(|role| (onward(To::Node(node)), vertex((node, role)))));
            exits.push(found);
        }
        let count = vertices.len();
        let (no, none) = (vec![false; count], vec![Vec::new(); count]);
        let line = |&(node, _): &(NodeId, Role)| {
            Nodes::stmt(node).map_or(0, |id| plan.analysis.listing.entries[id].place.line)
        };
        Structure {
            lines: vertices.iter().map(line).collect(),
            vertices,
            exits,
            rank: vec![0; count],
            is_header: no.clone(),
            is_follower: no,
            after_code: none.clone(),
            after_loop: none,
        }
    }

    fn successors(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.exits[vertex]
            .iter()
            .filter_map(|exit| if let Target::Vertex(next) = exit.1 { Some(next) } else { None })
    }

    fn place_followers(&mut self) {
        let count = self.vertices.len();
        let edges: Vec<(usize, usize)> =
            (0..count).flat_map(|from| self.successors(from).map(move |to| (from, to))).collect();
        let graph = graph_of(count, edges.iter().copied());
        let tree = dominators::simple_fast(&graph, NodeIndex::new(0));
        let above = |vertex: usize| {
            tree.dominators(NodeIndex::new(vertex)).into_iter().flatten().map(NodeIndex::index)
        };
        let (back, forward): (Vec<_>, Vec<_>) =
            edges.iter().partition(|&&(from, to)| above(from).any(|other| other == to));

        let mut ways_in = vec![0; count];
        forward.iter().for_each(|&(_, to)| ways_in[to] += 1);
        self.is_follower = ways_in.iter().map(|&ways| ways > 1).collect();
        let order = self.order(&forward, ways_in);

        let mut loops: HashMap<usize, BTreeSet<usize>> = HashMap::new();
        for &(from, header) in &back {
            self.is_header[header] = true;
            let members = loops.entry(header).or_insert_with(|| BTreeSet::from([header]));
            let mut waiting = vec![from];
            while let Some(vertex) = waiting.pop() {
                if members.insert(vertex) {
                    waiting.extend(
                        graph
                            .neighbors_directed(NodeIndex::new(vertex), petgraph::Incoming)
                            .map(NodeIndex::index),
                    );
                }
            }
        }
        let mut size = vec![1; count];
        order.iter().rev().for_each(|&vertex| {
            above(vertex).nth(1).into_iter().for_each(|parent| size[parent] += size[vertex])
        });

        // The outermost loop that is left on the way from a vertex's dominator to it.
        let left = |vertex: usize| {
            let parent = above(vertex).nth(1)?;
            let is_left = |header: &usize| {
                loops.get(header).is_some_and(|all| all.contains(&parent) && !all.contains(&vertex))
            };
            above(parent).filter(is_left).last()
        };
        let left: Vec<Option<usize>> = (0..count).map(left).collect();
        for &vertex in order.iter().filter(|&&vertex| self.vertices[vertex].1 != Role::Exit) {
            let Some(parent) = above(vertex).nth(1) else { continue };
            if let Some(header) = left[vertex] {
                let ways_out = (0..count).filter(|&other| left[other] == Some(header));
                let is_main = self.vertices[header].1 != Role::Head
                    && ways_out.max_by_key(|&other| size[other]) == Some(vertex);
                self.is_follower[vertex] |= is_main || size[vertex] > SHORT;
            }
            if self.is_follower[vertex] {
                left[vertex]
                    .map_or(&mut self.after_code[parent], |header| &mut self.after_loop[header])
                    .push(vertex);
            }
        }
    }

    /// Sorts the vertices so that every forward edge goes down, keeping to the text where it can.
    fn order(&mut self, forward: &[(usize, usize)], mut ways_in: Vec<usize>) -> Vec<usize> {
        let mut order = Vec::new();
        let mut ready = BTreeSet::from([(self.vertices[0], 0)]);
        while let Some((_, vertex)) = ready.pop_first() {
            self.rank[vertex] = order.len();
            order.push(vertex);
            let first = forward.partition_point(|edge| edge.0 < vertex);
            for &(_, next) in forward[first..].iter().take_while(|edge| edge.0 == vertex) {
                ways_in[next] -= 1;
                if ways_in[next] == 0 {
                    ready.insert((self.vertices[next], next));
                }
            }
        }
        order
    }

    fn tree(&self, vertex: usize) -> Vec<Shape> {
        let (node, role) = self.vertices[vertex];
        let branch = |index: usize| self.branch(vertex, self.exits[vertex][index].1);
        let code = match (role, self.exits[vertex].len()) {
            (Role::Head | Role::Exit, _) => branch(0),
            (Role::Statement, 1) => {
                [Shape::Step(node, Vec::new())].into_iter().chain(branch(0)).collect()
            }
            (Role::Statement, count) => vec![Shape::Step(
                node,
                (0..count).map(|n| (self.exits[vertex][n].0, branch(n))).collect(),
            )],
        };
        let code = self.followed(code, &self.after_code[vertex]);
        let whole = match role {
            Role::Head => [Shape::For(self.loop_label(vertex), node, code)]
                .into_iter()
                .chain(branch(1))
                .collect(),
            _ if self.is_header[vertex] => vec![Shape::Loop(self.loop_label(vertex), code)],
            _ => code,
        };
        self.followed(whole, &self.after_loop[vertex])
    }

    fn followed(&self, first: Vec<Shape>, followers: &[usize]) -> Vec<Shape> {
        followers.iter().fold(first, |before, &follower| {
            [Shape::Block(Label { id: follower, line: self.lines[follower] }, before)]
                .into_iter()
                .chain(self.tree(follower))
                .collect()
        })
    }

    fn loop_label(&self, header: usize) -> Label {
        Label { id: self.vertices.len() + header, line: self.lines[header] }
    }

    fn branch(&self, from: usize, target: Target) -> Vec<Shape> {
        match target {
            Target::Outside(to) => vec![Shape::Leave(to)],
            Target::Return(node) => vec![Shape::Step(node, Vec::new())],
            Target::Vertex(to) if self.rank[to] <= self.rank[from] => {
                vec![Shape::Continue(self.loop_label(to))]
            }
            Target::Vertex(to) if self.is_follower[to] => {
                vec![Shape::Break(Label { id: to, line: self.lines[to] })]
            }
            Target::Vertex(to) => self.tree(to),
        }
    }
}
