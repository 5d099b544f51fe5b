//! Turns a plan into Rust. It builds syn trees, and asks `analyse` and `plan` for every fact.
//!
//! `writer` and the files named after parts of BASIC give the `lines` of one statement. `body` puts
//! them into the plan's shapes, `tidy` and `locals` improve the result, and `render` prints it.

mod accidents;
mod assign;
mod body;
mod code;
mod condition;
mod dispatcher;
mod formulas;
mod functions;
mod jumps;
mod lines;
mod literals;
mod locals;
mod loops;
mod names;
mod numbers;
mod printing;
mod reflow;
mod render;
mod statements;
mod strings;
mod subscripts;
mod syntax;
mod tables;
mod tidy;
mod unit;
mod variables;
mod writer;

use crate::analyse::flow::Setting;
use crate::analyse::graph::Nodes;
use crate::analyse::listing::Listing;
use crate::ast::Tree;
use crate::diagnostic::Diagnostic;
use crate::image::Image;
use crate::plan::Plan;
use names::Names;
use render::Comments;
use syn::visit::Visit;
use syn::{Item, parse_quote};
use syntax::{Mentions, ident};
use unit::Unit;

pub struct Settings {
    pub plain: bool,
    pub debug: bool,
    pub start: Option<u16>,
    pub speed: Option<f64>,
    pub names: Vec<(String, String)>,
    pub rebuild_command: String,
}

#[derive(Default)]
pub struct Output {
    pub rust: String,
    pub explanation: String,
    pub warnings: Vec<Diagnostic>,
}

/// The first program is the one that runs. The others are those that it can load, each in a module.
pub fn translate(programs: &[(Image, Tree)], settings: &Settings) -> Output {
    let (mut comments, mut output) = (Comments::default(), Output::default());
    let Some(((image, tree), sequels)) = programs.split_first() else { return output };
    let modules: Vec<String> =
        (2..).take(sequels.len()).map(|number| format!("program_{number}")).collect();
    let mut items = heading(image, settings, &mut comments);
    items.extend(program_items(image, tree, settings, Some(&modules), &mut comments, &mut output));
    for ((image, tree), name) in sequels.iter().zip(&modules) {
        output.explanation += &format!("\n{}, which it can load:\n", image.name);
        let name = ident(name);
        let mut module: syn::ItemMod = parse_quote!(mod #name {});
        module.content = Some((
            Default::default(),
            program_items(image, tree, settings, None, &mut comments, &mut output),
        ));
        items.extend([
            comments.item(""),
            comments.item(format!("/// {}, from further along the tape.", image.name)),
            module.into(),
        ]);
    }
    Output { rust: comments.print(items), ..output }
}

fn heading(image: &Image, settings: &Settings, comments: &mut Comments) -> Vec<Item> {
    let mut lines = vec![format!(
        "// {}, a BASIC program for the {}, compiled by bas2rs.",
        image.name,
        image.model.name()
    )];
    lines.push(format!(
        "// It needs bas2rs-runtime {}, and no other version.",
        env!("CARGO_PKG_VERSION")
    ));
    if !settings.rebuild_command.is_empty() {
        lines.push(format!("// To generate it again: {}", settings.rebuild_command));
    }
    lines.into_iter().chain([String::new()]).map(|line| comments.item(line)).collect()
}

/// `sequels` is `None` for a program that is itself one.
fn program_items(
    image: &Image,
    tree: &Tree,
    settings: &Settings,
    sequels: Option<&[String]>,
    comments: &mut Comments,
    output: &mut Output,
) -> Vec<Item> {
    image.model.make_current();
    let is_first = sequels.is_some();
    let start = settings.start.filter(|_| is_first).or(image.auto_start);
    let listing = Listing::new(image, tree);
    let why_plain = (settings.plain || settings.debug)
        .then_some("--plain and --debug leave everything in the state machine")
        .or(listing.accidents.defeat_of_analysis());
    let plain = why_plain.is_some();
    let nodes = Nodes::new(&listing, !plain);
    let setting = Setting { start: listing.find_line(start.unwrap_or(0)), plain };
    let plan = Plan::new(&listing, &nodes, setting, &crate::cost::statement_costs(image, tree));
    output.explanation += &plan.explain(why_plain);
    let names =
        Names::new(&plan, if is_first { &settings.names } else { &[] }, &mut output.warnings);
    let unit = Unit::new(&plan, settings, names);

    let (functions, used) = functions(&unit, comments);
    let (data, table) = unit.data(comments);
    let mut imports: Vec<Item> = vec![parse_quote!(
        use bas2rs_runtime::prelude::*;
    )];
    imports.extend((!data.is_empty()).then(|| {
        parse_quote!(
            use Datum::*;
        )
    }));
    let entry: Item = parse_quote! {
        pub fn main() -> std::process::ExitCode { bas2rs_runtime::main(&PROGRAM) }
    };
    let mut groups =
        vec![imports, unit.constants(&used, comments), unit.variables(&used, comments)];
    groups.extend(is_first.then(|| vec![entry]));
    groups.push(vec![
        comments.item("/// The state machine. Each state runs until it can name the next."),
        unit.dispatcher(),
    ]);
    groups.extend(functions);
    groups.extend([
        data,
        unshown_lines(&unit, comments),
        vec![unit.program(&table, start, sequels)],
        unit.text(comments),
    ]);
    groups.retain(|group| !group.is_empty());
    groups.join(&comments.item(""))
}

/// Every function that can be called, and all that they mention.
fn functions<'a>(unit: &'a Unit<'a>, comments: &mut Comments) -> (Vec<Vec<Item>>, Mentions) {
    let (mut functions, mut used) = (Vec::new(), Mentions::default());
    let mut add = |items: Vec<Item>, used: &mut Mentions| {
        items.iter().for_each(|item| used.visit_item(item));
        functions.push(items);
    };
    (0..unit.plan.regions.list.len())
        .for_each(|region| add(unit.region_function(region, comments), &mut used));
    if used.has("read") {
        add(vec![unit.read_function(comments)], &mut used);
    }
    let formulas = unit.listing().formulas.iter().enumerate();
    let mut waiting: Vec<_> = formulas
        .filter_map(|(id, formula)| Some((id, unit.names.formula(formula.name?))))
        .collect();
    while let Some(index) = waiting.iter().position(|(_, name)| used.has(name)) {
        add(vec![unit.formula_function(waiting.remove(index).0, comments)], &mut used);
    }
    (functions, used)
}

fn unshown_lines(unit: &Unit, comments: &mut Comments) -> Vec<Item> {
    let lines = unit.unshown_lines();
    let title = (!lines.is_empty()).then(|| "// Lines that never run:".to_owned());
    title
        .into_iter()
        .chain(lines.into_iter().map(|line| format!("// {}", unit.show_line(line))))
        .map(|text| comments.item(text))
        .collect()
}
