//! Writes a names file for the user to edit: the names as they are, with what helps to better them.

use super::{Names, regions_by_head};
use crate::analyse::graph::Nodes;
use crate::analyse::listing::{Listing, StmtId};
use crate::analyse::symbols::Class;
use crate::ast::Stmt;
use crate::guess;
use crate::plan::Plan;
use std::collections::{BTreeSet, HashMap};

const HEADING: &str = "\
# Names for the Rust. Change those on the right, and give this file to --names.
# A row that you delete is guessed again.
";
const MOST_LINES: usize = 12;
const MOST_TEXTS: usize = 3;
const LONGEST_TEXT: usize = 32;

pub fn starter_names(plan: &Plan, wishes: &[(String, String)]) -> String {
    let names = Names::new(plan, wishes, &mut Vec::new());
    let (routines, variables) = (routines(plan, &names), variables(plan.analysis.listing, &names));
    format!("{HEADING}\n# ROUTINES\n{routines}\n# VARIABLES\n{variables}")
}

fn routines(plan: &Plan, names: &Names) -> String {
    let listing = plan.analysis.listing;
    let mut jumps: HashMap<StmtId, Vec<StmtId>> = HashMap::new();
    for id in listing.ids() {
        let line = listing.stmt(id).leads().line();
        if let Some(target) = line.and_then(|line| listing.fixed_target(line)) {
            jumps.entry(target).or_default().push(id);
        }
    }
    let (by_head, mut text) = (regions_by_head(plan), String::new());
    for &start in listing.line_starts() {
        let line = listing.entries[start].place.line;
        let Some(&region) = by_head.get(&Nodes::main(start)) else { continue };
        // Of two lines with one number, only the first can be named.
        if listing.find_line(line) != Some(start) {
            continue;
        }
        let statements = super::statements(&plan.regions.list[region]);
        text += "\n";
        text += &lines("Lines", listing, &statements);
        text += &lines("Reached from", listing, jumps.get(&start).map_or(&[], Vec::as_slice));
        text += &texts("Prints", listing, &statements);
        text += &format!("{line} = {}\n", names.regions[region]);
    }
    text
}

fn variables(listing: &Listing, names: &Names) -> String {
    let symbols = &listing.symbols;
    let mut writes = vec![Vec::new(); symbols.count()];
    let mut reads = writes.clone();
    for id in listing.ids() {
        let stmt = listing.stmt(id);
        symbols.assigned_by(stmt).for_each(|symbol| writes[symbol].push(id));
        for operand in stmt.operands() {
            operand.walk(&mut |part| {
                if let Some(symbol) = symbols.read_by(part) {
                    reads[symbol].push(id);
                }
            });
        }
    }
    let mut text = String::new();
    for symbol in symbols.variables().filter(|&symbol| symbols.class(symbol) != Class::Loop) {
        let is_input = |id: &StmtId| matches!(listing.stmt(*id), Stmt::Input(_));
        let inputs: Vec<StmtId> = writes[symbol].iter().copied().filter(is_input).collect();
        text += "\n";
        text += &lines("Set in", listing, &writes[symbol]);
        text += &lines("Read in", listing, &reads[symbol]);
        text += &texts("Asked for with", listing, &inputs);
        text += &texts("Printed with", listing, &reads[symbol]);
        text += &format!("{} = {}\n", symbols.spelling(symbol), names.variable(symbol));
    }
    text
}

/// A comment with the lines of these statements. Neighbours are given as a range.
fn lines(title: &str, listing: &Listing, statements: &[StmtId]) -> String {
    let lines: BTreeSet<usize> = statements.iter().map(|&id| listing.entries[id].line).collect();
    let lines: Vec<usize> = lines.into_iter().collect();
    let number = |line: usize| listing.image.lines[line].number;
    let ranges = lines.chunk_by(|line, next| line + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{}-{}", number(*first), number(*last)),
        _ => number(run[0]).to_string(),
    });
    comment(title, ranges, MOST_LINES)
}

/// A comment with the first words that these statements show.
fn texts(title: &str, listing: &Listing, statements: &[StmtId]) -> String {
    let mut seen = BTreeSet::new();
    let printed = statements.iter().filter_map(|&id| guess::printed(listing, listing.stmt(id)));
    let quoted = printed.map(|text| match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("\"{}...\"", &text[..end]),
        None => format!("\"{text}\""),
    });
    comment(title, quoted.filter(|text| seen.insert(text.clone())), MOST_TEXTS)
}

fn comment(title: &str, items: impl Iterator<Item = String>, most: usize) -> String {
    let items: Vec<String> = items.collect();
    match items.len() {
        0 => String::new(),
        count if count <= most => format!("# {title} {}\n", items.join(", ")),
        count => format!("# {title} {} and {} more\n", items[..most].join(", "), count - most),
    }
}
