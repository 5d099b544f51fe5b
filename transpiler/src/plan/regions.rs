//! Cuts the flow graph into regions: pieces with one way in, whose loops each have one way in too.
//!
//! A region's first node is its *head*. Heads are the start, the subroutines, whatever the state
//! machine enters, and then each node that two heads can reach by different ways.
//!
//! ```text
//! 10 GO SUB 100: GO SUB 200: STOP     heads: 10, 100 and 200, and then 300, which both
//! 100 LET a=1: GO TO 300              subroutines reach
//! 200 LET a=2
//! 300 PRINT a: RETURN
//! ```

use crate::analyse::Analysis;
use crate::analyse::flow::Choices;
use crate::analyse::graph::{NodeId, Nodes, Way};
use crate::ast::Stmt;
use crate::digraph::graph_of;
use petgraph::algo::dominators;
use petgraph::graph::NodeIndex;
use petgraph::visit::{DfsEvent, depth_first_search};

pub type RegionId = usize;

/// rustc's time grows faster than a function's length, so longer regions are cut.
const LONG: usize = 240;

pub struct Region {
    pub head: NodeId,
    /// In the order of the text.
    pub nodes: Vec<NodeId>,
}

pub struct Regions {
    pub list: Vec<Region>,
    owner: Vec<Option<RegionId>>,
}

impl Regions {
    pub fn new(analysis: &Analysis, choices: &mut Choices) -> Option<Regions> {
        let mut is_head = vec![false; analysis.nodes.count()];
        for edge in analysis
            .reached()
            .flat_map(|node| analysis.edges(node))
            .filter(|edge| !edge.way.is_structured())
        {
            if let Some(node) = edge.node().filter(|&node| Nodes::stmt(node).is_some()) {
                is_head[node] = true;
            }
        }
        loop {
            while add_needed_heads(analysis, &mut is_head) {
                choices.spend(is_head.len() / 2)?;
            }
            let regions = Regions::from_heads(analysis, &is_head);
            let cuts: Vec<NodeId> =
                regions.list.iter().flat_map(|region| cuts(analysis, region)).collect();
            if cuts.is_empty() {
                return Some(regions);
            }
            cuts.into_iter().for_each(|node| is_head[node] = true);
        }
    }

    fn from_heads(analysis: &Analysis, is_head: &[bool]) -> Regions {
        let mut regions = Regions { list: Vec::new(), owner: vec![None; is_head.len()] };
        for head in analysis.reached().filter(|&node| is_head[node]) {
            let (mut nodes, mut waiting) = (Vec::new(), vec![head]);
            while let Some(node) = waiting.pop() {
                if regions.owner[node].replace(regions.list.len()).is_none() {
                    nodes.push(node);
                    waiting.extend(analysis.successors(node).filter(|&next| !is_head[next]));
                }
            }
            nodes.sort_unstable();
            regions.list.push(Region { head, nodes });
        }
        regions
    }

    pub fn of(&self, node: NodeId) -> Option<RegionId> {
        self.owner[node]
    }

    pub fn are_together(&self, a: NodeId, b: NodeId) -> bool {
        self.owner[a] == self.owner[b]
    }
}

/// Makes a head of each node that no one head leads to, and of each second way into a loop.
fn add_needed_heads(analysis: &Analysis, is_head: &mut [bool]) -> bool {
    let root = NodeIndex::new(is_head.len());
    let edges = analysis.reached().flat_map(|node| {
        let inner =
            analysis.successors(node).filter(|&next| !is_head[next]).map(move |next| (node, next));
        is_head[node].then_some((root.index(), node)).into_iter().chain(inner)
    });
    // The search takes the edges last added first, and should follow the text.
    let graph = graph_of(is_head.len() + 1, edges.collect::<Vec<_>>().into_iter().rev());
    let tree = dominators::simple_fast(&graph, root);
    let is_shared = |&node: &NodeId| {
        !is_head[node] && tree.immediate_dominator(NodeIndex::new(node)) == Some(root)
    };
    let mut needed: Vec<NodeId> = analysis.reached().filter(is_shared).collect();
    if needed.is_empty() {
        depth_first_search(&graph, [root], |event| {
            if let DfsEvent::BackEdge(from, to) = event
                && !tree.dominators(from).into_iter().flatten().any(|above| above == to)
            {
                needed.push(to.index());
            }
        });
    }
    needed.iter().for_each(|&node| is_head[node] = true);
    !needed.is_empty()
}

/// Where to cut a long region: outside every loop if that can be done, else outside every FOR loop.
fn cuts(analysis: &Analysis, region: &Region) -> Vec<NodeId> {
    let has_code = |&node: &NodeId| {
        !matches!(analysis.stmt(node), Some(Stmt::Rem(_) | Stmt::Data(_) | Stmt::Empty))
    };
    if region.nodes.iter().copied().filter(has_code).count() <= LONG {
        return Vec::new();
    }
    // How far the loops that begin at each node go: any loop, and a FOR loop.
    let mut reaches = vec![[None; 2]; region.nodes.len()];
    for &node in &region.nodes {
        for edge in analysis.edges(node).filter(|edge| edge.way.is_structured()) {
            if let Some(index) = edge
                .node()
                .filter(|&to| to <= node)
                .and_then(|to| region.nodes.binary_search(&to).ok())
            {
                reaches[index][..=usize::from(edge.way == Way::Repeat)].fill(Some(node));
            }
        }
    }
    let mut until = [None; 2];
    let (mut cuts, mut length) = (Vec::new(), 0);
    for (&node, reach) in region.nodes.iter().zip(reaches) {
        until = [0, 1].map(|kind| until[kind].max(reach[kind]));
        length += usize::from(has_code(&node));
        if length < LONG / 2 || node == region.head || !has_code(&node) {
            continue;
        }
        let starts_line = Nodes::stmt(node).is_some_and(|id| analysis.listing.starts_line(id));
        let is_good = match length {
            ..LONG => starts_line && until[0] < Some(node),
            _ if length < 3 * LONG => starts_line && until[1] < Some(node),
            _ => true,
        };
        if is_good {
            cuts.push(node);
            length = 0;
        }
    }
    cuts
}
