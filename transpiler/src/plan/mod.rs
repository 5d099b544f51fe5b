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
pub mod links;
mod liveness;
pub mod regions;
mod room;
pub mod storage;
pub mod structure;
pub mod types;
mod webs;

use crate::analyse::Analysis;
use crate::analyse::flow::{Choices, Setting};
use crate::analyse::graph::Nodes;
use crate::analyse::listing::Listing;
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
}

impl<'a> Plan<'a> {
    /// `None` if the analysis runs out of steps.
    pub fn new(
        listing: &'a Listing<'a>,
        nodes: &'a Nodes,
        setting: Setting,
        costs: &[u32],
    ) -> Option<Plan<'a>> {
        let mut choices = Choices::new(listing, setting);
        // A call that turns out to need the machine's stack adds edges, which the analysis must see.
        let (analysis, regions, links) = loop {
            let analysis = Analysis::new(listing, nodes, setting, &mut choices)?;
            let regions = Regions::new(&analysis, &mut choices)?;
            let assumed = choices.pushed.len() + choices.unwound.len();
            let links = Links::new(&analysis, &regions, &mut choices);
            if choices.pushed.len() + choices.unwound.len() == assumed {
                break (analysis, regions, links);
            }
        };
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
        Some(Plan {
            charges: Charges::new(listing, costs),
            analysis,
            regions,
            links,
            loops,
            layout,
            types,
        })
    }

    /// Whether a region repeats statements that have their code elsewhere too.
    pub fn is_copy(&self, region: RegionId) -> bool {
        let head = self.regions.list[region].head;
        Nodes::is_spare(head) && self.analysis.is_reached(Nodes::twin(head))
    }
}
