//! Decides the shape of the Rust: its functions, its loops, and where each variable lives as what type.
//!
//! - `regions` cuts the flow graph into pieces with one way in, each of which becomes a Rust function.
//! - `links` says how they call one another, and what must go through the state machine.
//! - `counted` picks the FORs that can be Rust `for` loops, and `structure` nests all the rest.
//! - `liveness`, `webs`, `storage` and `types` place the variables. `charges` places the clock.
//!
//! There is no Rust syntax here.

pub mod charges;
pub mod counted;
mod explain;
mod large;
pub mod links;
mod liveness;
pub mod regions;
mod room;
pub mod storage;
pub mod structure;
pub mod types;
mod webs;

use crate::analyse::Analysis;
use crate::analyse::graph::{Hub, Nodes, Way};
use crate::analyse::symbols::SymbolSet;
use charges::Charges;
use counted::CountedLoops;
use links::Links;
use liveness::Liveness;
use regions::{RegionId, Regions};
use storage::Layout;
use types::Types;
use webs::Finder;

pub struct Plan<'a> {
    pub analysis: Analysis<'a>,
    pub regions: Regions,
    pub links: Links,
    pub loops: CountedLoops,
    pub layout: Layout<'a>,
    pub types: Types<'a>,
    pub charges: Charges,
    /// The variables that may be read before anything assigns them.
    pub live_at_start: SymbolSet,
}

impl<'a> Plan<'a> {
    pub fn new(analysis: Analysis<'a>, regions: Regions, links: Links, costs: &[u32]) -> Plan<'a> {
        let loops = CountedLoops::new(&analysis, &regions);
        let liveness = Liveness::new(&analysis, &loops);
        let layout = Layout::new(
            &analysis,
            &Finder {
                analysis: &analysis,
                regions: &regions,
                links: &links,
                loops: &loops,
                liveness: &liveness,
            },
        );
        let types = Types::new(&analysis, &loops, &layout);
        let charges = Charges::new(analysis.listing, costs);
        let mut live_at_start = SymbolSet::new();
        for edge in analysis.edges(Nodes::hub(Hub::Start)).filter(|edge| edge.way != Way::Kept) {
            edge.node().inspect(|&first| live_at_start.union_with(&liveness.before[first]));
        }
        Plan { analysis, regions, links, loops, layout, types, charges, live_at_start }
    }

    /// Whether a region repeats statements that have their code elsewhere too.
    pub fn is_copy(&self, region: RegionId) -> bool {
        let head = self.regions.list[region].head;
        Nodes::is_duplicate(head) && self.analysis.is_reached(Nodes::twin(head))
    }
}
