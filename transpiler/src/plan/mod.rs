//! Decides the shape of the Rust: its functions, its loops, and where each variable lives as what type.
//!
//! - `regions` cuts the flow graph into pieces with one way in, each of which becomes a Rust function.
//! - `links` says how they call one another, and what must go through the state machine.
//! - `counted` picks the FORs that can be Rust `for` loops, and `structure` nests all the rest.
//! - `liveness`, `homes` and `kinds` place the variables. `charges` places the clock.
//!
//! There is no Rust syntax here.

pub mod charges;
pub mod counted;
mod explain;
pub mod homes;
pub mod kinds;
pub mod links;
mod liveness;
pub mod regions;
pub mod structure;

use crate::analyse::Analysis;
use crate::analyse::flow::{Choices, Setting};
use crate::analyse::graph::Nodes;
use crate::analyse::listing::Listing;
use charges::Charges;
use counted::CountedLoops;
use homes::Homes;
use kinds::Kinds;
use links::Links;
use liveness::Liveness;
use regions::Regions;

pub struct Plan<'a> {
    pub analysis: Analysis<'a>,
    pub regions: Regions,
    pub links: Links,
    pub loops: CountedLoops,
    pub homes: Homes,
    pub kinds: Kinds,
    pub charges: Charges,
}

impl<'a> Plan<'a> {
    pub fn new(
        listing: &'a Listing<'a>,
        nodes: &'a Nodes,
        setting: Setting,
        costs: &[u32],
    ) -> Plan<'a> {
        let mut choices = Choices::default();
        // A call that turns out to need the machine's stack adds edges, which the analysis must see.
        let (analysis, regions, links) = loop {
            let analysis = Analysis::new(listing, nodes, setting, &mut choices);
            let regions = Regions::new(&analysis);
            let assumed = choices.clone();
            let links = Links::new(&analysis, &regions, &mut choices);
            if choices == assumed {
                break (analysis, regions, links);
            }
        };
        let loops = CountedLoops::new(&analysis, &regions);
        let liveness = Liveness::new(&analysis, &loops, links.counts_frames);
        let homes = Homes::new(&analysis, &regions, &loops, &liveness);
        let kinds = Kinds::new(&analysis, &regions, &loops, &homes);
        Plan {
            charges: Charges::new(listing, costs),
            analysis,
            regions,
            links,
            loops,
            homes,
            kinds,
        }
    }
}
