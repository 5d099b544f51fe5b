//! From trees to Rust: cost, analyse, plan, lower, passes and emit, each handed the last one's result.

use super::example::{Example, example};
use super::vocabulary::Vocabulary;
use crate::analyse::Analysis;
use crate::analyse::flow::{Choices, Setting};
use crate::analyse::graph::Nodes;
use crate::analyse::listing::Listing;
use crate::analyse::obstacles::{may_return_after_clear, obstacle_to_port};
use crate::ast::Tree;
use crate::diagnostic::Diagnostic;
use crate::emit::{Module, emit, emit_apart};
use crate::image::Image;
use crate::list::commented_listing;
use crate::lower::{Settings, lower, starter_names};
use crate::outline::Outline;
use crate::plan::{Plan, links::Links, regions::Regions};
use crate::{Options, cost, guess, ir, passes};
use bas2rs_runtime::prelude::Price;

const OVER_BUDGET: &str = "its jumps are too tangled for the analysis's budget of steps";
const RETURNS_AFTER_CLEAR: &str = "a 128K's RETURN after CLEAR or RUN may go to any statement";

#[derive(Default)]
pub struct Output {
    /// The Rust, or the IR if that was asked for.
    pub text: String,
    pub crate_sources: Option<CrateSources>,
    pub explanation: String,
    pub starter_names: String,
    /// Why a port has to keep the ROM's machine.
    pub why_literal: Option<&'static str>,
    pub warnings: Vec<Diagnostic>,
}

/// A port, as an exported crate holds it.
#[derive(Clone, Debug)]
pub struct CrateSources {
    pub main: String,
    pub support: String,
    pub example: Option<Example>,
    /// The BASIC of each program.
    pub listings: Vec<String>,
    pub vocabulary: Vocabulary,
}

/// The first program is the one that runs. The others are those that it can load, each in a module.
pub fn compile(units: &[(Image, Tree)], options: &Options) -> Output {
    let names: Vec<String> = (2..=units.len()).map(|number| format!("program_{number}")).collect();
    let (mut output, mut programs) = (Output::default(), Vec::new());
    for (index, (image, tree)) in units.iter().enumerate() {
        if index > 0 {
            output.explanation += &format!("\n{}, which it can load:\n", image.name);
        }
        let start = if index == 0 { options.start.or(image.auto_start) } else { image.auto_start };
        let settings = Settings { options, start, sequels: (index == 0).then_some(&names) };
        let port = if options.port { to_port(image, tree, settings, &mut output) } else { None };
        programs.push(port.unwrap_or_else(|| {
            let mut program = to_ir(image, tree, settings, &mut output);
            passes::run(&mut program, passes::PASSES);
            program
        }));
    }
    describe_keys(&mut programs[0].description, units, options);
    if options.shows_ir {
        return Output { text: programs.iter().map(ir::Program::to_string).collect(), ..output };
    }
    let names = [None].into_iter().chain(names.iter().map(|name| Some(name.as_str())));
    let modules = names.zip(&programs).map(|(name, program)| Module { name, program });
    let (heading, modules) = (heading(&units[0].0, options), modules.collect::<Vec<_>>());
    let crate_sources = options.is_for_crate.then(|| {
        let (main, support) = emit_apart(&heading, &modules);
        let listings = units.iter().map(|(image, _)| commented_listing(image)).collect();
        let mut vocabulary = Vocabulary::default();
        units.iter().for_each(|(image, tree)| vocabulary.add(image.model, tree));
        CrateSources { main, support, example: example(&programs[0]), listings, vocabulary }
    });
    Output { text: emit(&heading, &modules), crate_sources, ..output }
}

/// A loader's keys are those of the game that it loads.
fn describe_keys(description: &mut ir::Description, units: &[(Image, Tree)], options: &Options) {
    let guesses = units.iter().rev().map(|(image, tree)| guess::keys(&Outline::new(image, tree)));
    let best = guesses.max_by_key(|keys| (keys.joystick.is_some(), keys.tested.len()));
    let guess::Keys { tested, joystick, takes_letters } = best.unwrap_or_default();
    description.is_joystick_guessed = options.joystick.is_none() && joystick.is_some();
    description.joystick = options.joystick.clone().or(joystick);
    (description.keys, description.takes_letters) = (tested, takes_letters);
}

fn setting(listing: &Listing, settings: Settings) -> Setting {
    Setting {
        start: listing.find_line(settings.start.unwrap_or(0)),
        shares_tape: settings.sequels.is_none_or(|sequels| !sequels.is_empty()),
        ..Setting::default()
    }
}

/// `None` for a program that can take no liberty. It is then ported statement by statement.
fn to_port(
    image: &Image,
    tree: &Tree,
    settings: Settings,
    output: &mut Output,
) -> Option<ir::Program> {
    let outline = Outline::new(image, tree);
    let listing = match Listing::new(&outline).into_port(&settings.options.keep) {
        Ok(listing) => listing,
        Err(reason) => {
            output.why_literal = Some(reason);
            return None;
        }
    };
    let (nodes, costs) = (Nodes::new(&listing, true), cost::statement_costs(&outline));
    let Some(plan) = planned(&listing, &nodes, setting(&listing, settings), &costs) else {
        output.why_literal = Some(OVER_BUDGET);
        return None;
    };
    if let Some(reason) = obstacle_to_port(&plan.analysis) {
        output.why_literal = Some(reason);
        return None;
    }
    output.explanation += &plan.explain(None);
    if settings.options.lists_names && settings.sequels.is_some() {
        output.starter_names = starter_names(&plan, &settings.options.names);
    }
    let mut program = lower(&plan, settings, &mut output.warnings);
    passes::run_for_port(&mut program, &|statements| guess::routine(&listing, statements));
    Some(program)
}

pub(super) fn to_ir(
    image: &Image,
    tree: &Tree,
    settings: Settings,
    output: &mut Output,
) -> ir::Program {
    let (outline, options) = (Outline::new(image, tree), settings.options);
    let (listing, costs) = (Listing::new(&outline), cost::statement_costs(&outline));
    let asked = (options.plain || options.debug)
        .then_some("--plain and --debug leave everything in the state machine");
    let merged =
        (!image.merged_numbers.is_empty()).then_some("a MERGE may go on at any of its lines");
    let why_plain =
        output.why_literal.or(asked).or(listing.accidents.defeat_of_analysis()).or(merged);
    let setting = setting(&listing, settings);
    let (with_duplicates, open) = (Nodes::new(&listing, true), Nodes::new(&listing, false));
    let plain = |setting: Setting| {
        let plan = planned(&listing, &open, Setting { plain: true, ..setting }, &costs);
        plan.unwrap_or_else(|| unreachable!("a plain analysis has no budget"))
    };
    let optimised =
        why_plain.is_none().then(|| planned(&listing, &with_duplicates, setting, &costs)).flatten();
    let strays = may_return_after_clear(&listing, optimised.as_ref().map(|plan| &plan.analysis));
    let reason = if optimised.is_some() { RETURNS_AFTER_CLEAR } else { OVER_BUDGET };
    let optimised = optimised.filter(|_| !strays);
    let why_plain = optimised.is_none().then(|| why_plain.unwrap_or(reason));
    let plan = optimised.unwrap_or_else(|| {
        plain(Setting {
            open_jumps: options.debug || strays || listing.accidents.has_open_jumps(true),
            ..setting
        })
    });
    output.explanation += &plan.explain(why_plain);
    if options.lists_names && settings.sequels.is_some() {
        output.starter_names = starter_names(&plan, &options.names);
    }
    let mut program = lower(&plan, settings, &mut output.warnings);
    if options.debug {
        program.description.prices = prices(&plan, &outline);
    }
    if plan.analysis.has_fallback() {
        let open_jumps = plan.analysis.may_be_steered();
        let plan = plain(Setting { open_jumps, ..Setting::default() });
        let mut fallback = lower(&plan, settings, &mut Vec::new());
        fallback.functions.iter_mut().for_each(|function| function.is_copy = true);
        program.fallback = Some(Box::new(fallback));
    }
    program
}

fn prices(plan: &Plan, outline: &Outline) -> Vec<Price> {
    let (costs, charges) = (cost::itemised_costs(outline), &plan.charges);
    let mut prices = Vec::new();
    for (id, entry) in plan.analysis.listing.entries.iter().enumerate() {
        let Some(step) = entry.written else { continue };
        let cost::Cost { cycles, finding_lines, finding_variables } = costs[step];
        let (place, paid, pass) = (entry.place, charges.before[id], charges.pass[id]);
        prices.push(Price { place, paid, pass, cycles, finding_lines, finding_variables });
    }
    prices
}

/// `None` if the analysis runs out of steps.
///
/// The analysis first takes every GO SUB to be a plain call. Cutting the program into functions may
/// show that some need the machine's stack. Their RETURNs then have more edges, so it runs again.
fn planned<'a>(
    listing: &'a Listing<'a>,
    nodes: &'a Nodes,
    setting: Setting,
    costs: &[u32],
) -> Option<Plan<'a>> {
    let mut choices = Choices::new(listing, setting);
    loop {
        let analysis = Analysis::new(listing, nodes, setting, &mut choices)?;
        let regions = Regions::new(&analysis, &mut choices)?;
        let assumed = choices.pushed.len() + choices.unwound.len();
        let links = Links::new(&analysis, &regions, &mut choices);
        if choices.pushed.len() + choices.unwound.len() == assumed {
            return Some(Plan::new(analysis, regions, links, costs));
        }
    }
}

fn heading(image: &Image, options: &Options) -> Vec<String> {
    let mut lines = vec![
        format!(
            "{}, a BASIC program for the {}, compiled by bas2rs.",
            image.name,
            image.model.name()
        ),
        format!("It needs bas2rs-runtime {}, and no other version.", env!("CARGO_PKG_VERSION")),
    ];
    lines.extend(
        (!options.rebuild_command.is_empty())
            .then(|| format!("To generate it again: {}", options.rebuild_command)),
    );
    lines
}
