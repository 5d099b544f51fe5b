//! The flow graph: a node for each statement, and a second for some.
//!
//! A loop or a subroutine can be given structure only if it has one way in. But ON ERR, a crossed NEXT
//! or a RETURN to a caller that was left by a jump may land in the middle of one. So a statement inside
//! a FOR loop or a subroutine, an *interior* one, has a *duplicate* node for such entries. The flow
//! stays among the duplicates until it comes to a statement that is not interior.
//!
//! ```text
//! 10 ON ERR GO TO 30          10 → 20 → 30 → 40 → 50
//! 20 FOR i=1 TO 3                       ↑____|
//! 30 PRINT 1/(i-2)            trap → 30' → 40' → 50
//! 40 NEXT i                          ↑_____|
//! 50 STOP
//! ```

use super::listing::{Listing, StmtId};
use crate::ast::{Expr, Leads, Stmt, Target};
use crate::digraph::reach;
use std::collections::HashSet;

pub type NodeId = usize;

/// A node that stands for many targets at once, which keeps the number of edges linear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hub {
    Start,
    AnyLine,
    AnyStatement,
    Trap,
}

const HUBS: [Hub; 4] = [Hub::Start, Hub::AnyLine, Hub::AnyStatement, Hub::Trap];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum To {
    Node(NodeId),
    /// Off the end of the program; report 0 names this statement.
    End(StmtId),
    /// From a port's code that never runs, to this statement of the code that does.
    Detached(StmtId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    /// On to the next statement: also a true IF, a FOR that starts, a finished NEXT and a call that returns.
    Onward,
    /// A false IF, or a FOR that cannot start.
    Otherwise,
    Repeat,
    /// A GO TO, or one of the few targets of a computed one.
    Jump,
    /// A GO SUB that is sure to come back to the next statement, or not at all.
    Call,
    /// A GO SUB through the machine's stack.
    Push,
    /// A jump that only the state machine can make.
    Dispatch,
    /// Through the state machine, with the GO SUB stack emptied or unknown.
    Restart,
    /// From a GO SUB to where its RETURN lands by the machine's stack.
    Resume,
    /// To the ON ERR handler, or to where a saved game goes on: the statement's code shows nothing of it.
    Unseen,
    /// From the start to code that nothing reaches, in a port.
    Kept,
}

impl Way {
    /// Whether it stays within one routine, with no help from the state machine.
    pub fn is_structured(self) -> bool {
        matches!(self, Way::Onward | Way::Otherwise | Way::Repeat | Way::Jump)
    }

    /// Whether a RETURN at its end would return from the subroutine at its start.
    pub fn keeps_frame(self) -> bool {
        !matches!(self, Way::Call | Way::Push | Way::Restart)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub way: Way,
    pub to: To,
}

impl Edge {
    pub fn node(self) -> Option<NodeId> {
        if let To::Node(node) = self.to { Some(node) } else { None }
    }
}

/// The numbering of nodes: the hubs, then each statement and its duplicate.
#[derive(Clone)]
pub struct Nodes {
    is_interior: Vec<bool>,
    starts_subroutine: Vec<bool>,
    /// Those that a GO SUB may have led to.
    called: Vec<bool>,
}

impl Nodes {
    pub fn new(listing: &Listing, has_duplicates: bool) -> Nodes {
        let mut starts_subroutine = vec![false; listing.entries.len()];
        for stmt in listing.statements() {
            if let Stmt::GoSub(target) = stmt
                && let Some(start) = listing.fixed_target(target)
            {
                starts_subroutine[start] = true;
            }
        }
        if listing.port.is_some() {
            named_subroutines(listing).for_each(|start| starts_subroutine[start] = true);
        }
        let none = vec![false; listing.entries.len()];
        let mut nodes = Nodes { is_interior: none.clone(), starts_subroutine, called: none };
        if has_duplicates {
            nodes.mark_subroutines(listing);
            nodes.mark_loops(listing);
        }
        // A port has each statement once.
        if listing.port.is_some() {
            nodes.is_interior.fill(false);
        }
        nodes
    }

    fn mark_loops(&mut self, listing: &Listing) {
        let mut until = None;
        for id in listing.ids() {
            self.is_interior[id] |= until >= Some(id);
            if let Stmt::For { .. } = listing.stmt(id) {
                until = until.max(listing.last_next(id));
            }
        }
    }

    fn mark_subroutines(&mut self, listing: &Listing) {
        let onward = |id| self.written_successors(listing, id);
        let mut sources = vec![Vec::new(); listing.entries.len()];
        for id in listing.ids() {
            onward(id).into_iter().for_each(|next| sources[next].push(id));
        }
        let count = listing.entries.len();
        let called = reach(count, listing.ids().filter(|&id| self.starts_subroutine[id]), onward);
        let returns = listing.ids().filter(|&id| *listing.stmt(id) == Stmt::Return);
        let returning = reach(count, returns, |id| sources[id].clone());
        self.is_interior = listing.ids().map(|id| called[id] && returning[id]).collect();
        let is_computed = |stmt: &Stmt| matches!(stmt, Stmt::GoSub(to) | Stmt::GoTo(to) if listing.fixed_line(to).is_none());
        self.called =
            if listing.statements().any(is_computed) { vec![true; count] } else { called };
    }

    pub fn starts_subroutine(&self, id: StmtId) -> bool {
        self.starts_subroutine[id]
    }

    pub fn is_in_subroutine(&self, id: StmtId) -> bool {
        self.called[id]
    }

    /// Where a statement leads as far as its text shows, passing over calls.
    pub fn written_successors(&self, listing: &Listing, id: StmtId) -> Vec<StmtId> {
        let (first, second) = match listing.stmt(id).leads() {
            Leads::Branch(_) => (listing.after(id), listing.next_line(id)),
            Leads::Jump(target) => (listing.fixed_target(target), None),
            Leads::Stop if !self.may_continue_after(listing, id) => (None, None),
            Leads::Return | Leads::Restart(_) | Leads::Retry | Leads::Resume | Leads::Nowhere => {
                (None, None)
            }
            Leads::Onward
            | Leads::IntoLoop(_)
            | Leads::RoundLoop(_)
            | Leads::Call(_)
            | Leads::Trap(_)
            | Leads::Stop => (listing.after(id), None),
        };
        first.into_iter().chain(second).collect()
    }

    /// CONTINUE is not offered after a STOP that only keeps the program from running into a subroutine.
    pub fn may_continue_after(&self, listing: &Listing, stop: StmtId) -> bool {
        for id in stop + 1..listing.entries.len() {
            if self.starts_subroutine[id] {
                return false;
            }
            if !listing.stmt(id).is_inert() {
                return true;
            }
        }
        false
    }

    pub fn count(&self) -> usize {
        HUBS.len() + 2 * self.is_interior.len()
    }

    pub fn hub(hub: Hub) -> NodeId {
        hub as NodeId
    }

    pub fn as_hub(node: NodeId) -> Option<Hub> {
        HUBS.get(node).copied()
    }

    pub fn main(stmt: StmtId) -> NodeId {
        HUBS.len() + 2 * stmt
    }

    /// The node by which the state machine enters a statement.
    pub fn entrance(&self, stmt: StmtId) -> NodeId {
        Nodes::main(stmt) + usize::from(self.is_interior[stmt])
    }

    /// The node of `stmt` that control passes to from `from`.
    pub fn beside(&self, from: NodeId, stmt: StmtId) -> NodeId {
        if Nodes::is_duplicate(from) { self.entrance(stmt) } else { Nodes::main(stmt) }
    }

    /// A statement's other node.
    pub fn twin(node: NodeId) -> NodeId {
        node ^ 1
    }

    pub fn is_duplicate(node: NodeId) -> bool {
        node >= HUBS.len() && node % 2 == 1
    }

    pub fn stmt(node: NodeId) -> Option<StmtId> {
        Some(node.checked_sub(HUBS.len())? / 2)
    }
}

/// The subroutines that are called by name, as in `LET draw=500: GO SUB draw`.
fn named_subroutines(listing: &Listing) -> impl Iterator<Item = StmtId> {
    let mut names = HashSet::new();
    for stmt in listing.statements() {
        if let Stmt::GoSub(Expr::Variable(name)) = stmt {
            names.insert(name);
        }
    }
    listing.statements().filter_map(move |stmt| match stmt {
        Stmt::Let(Target::Number(name), line) if names.contains(name) => listing.fixed_target(line),
        _ => None,
    })
}
