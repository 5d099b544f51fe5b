//! `--profile`: where the machine's time went, line by line.
//!
//! A statement pays in advance for those that are sure to follow it. So of the time from one
//! statement's start to the next's, the fixed charges are taken off, and its own price is added.

use std::collections::{BTreeMap, HashMap};

use crate::machine::Machine;
use crate::machine::inspection::Profiler;
use crate::machine::price::Price;
use crate::spec::{Job, Place};

const LINES_SHOWN: usize = 15;
const LONGEST_TEXT: usize = 40;
const HEADING: &str = " Line      Runs    Seconds   Share   Finding: lines  variables";

/// The times are in cycles.
#[derive(Default)]
struct Total {
    runs: u64,
    cycles: u64,
    finding_lines: u64,
    finding_variables: u64,
    text: String,
}

#[derive(Default)]
pub(super) struct Profile {
    /// The table that `prices` was made from. LOAD may bring another program's.
    table: &'static [Price],
    prices: HashMap<(u16, u8), Price>,
    /// How many programs have been loaded since the first.
    loads: usize,
    totals: BTreeMap<(usize, u16), Total>,
    running: Option<Price>,
    /// The machine's time and its count of lines passed, when that statement began.
    began: (u64, u64),
    /// The depth of the GO SUB stack then.
    depth: usize,
}

impl Profile {
    /// `paid` has just been charged for the next one.
    fn end_statement(&mut self, zx: &Machine, paid: u32) {
        let now = (zx.board.clock.cycles(), zx.lines_passed());
        let began = std::mem::replace(&mut self.began, now);
        let Some(price) = self.running.take() else { return };
        let spent = now.0.saturating_sub(began.0 + u64::from(paid));
        let as_it_ran = spent.checked_sub(price.pass.into()).unwrap_or(spent);
        let computed = (now.1 - began.1) * u64::from(Job::PassLine.cycles(zx.board.model));
        let total = self.totals.entry((self.loads, price.place.line)).or_default();
        total.cycles += as_it_ran + u64::from(price.cycles);
        total.finding_lines += computed + u64::from(price.finding_lines);
        total.finding_variables += u64::from(price.finding_variables);
    }
}

impl Profiler for Profile {
    fn begin_statement(&mut self, zx: &Machine) {
        let (place, table) = (zx.board.place, zx.program().prices);
        let is_loaded = !std::ptr::eq(table, self.table);
        if is_loaded {
            self.table = table;
            self.prices = table.iter().map(|price| (price.place.order(), *price)).collect();
        }
        let price = Price { place, ..self.prices.get(&place.order()).copied().unwrap_or_default() };
        let follows = |last: Place| last.line == place.line && last.statement < place.statement;
        let depth = zx.board.memory.returns.len();
        let has_returned = depth < std::mem::replace(&mut self.depth, depth);
        // A RETURN into the middle of a line goes on with the run that made the call.
        let goes_on = self.running.is_some_and(|last| follows(last.place))
            || has_returned && place.statement > 1;
        self.end_statement(zx, price.paid);
        self.loads += usize::from(is_loaded);
        let total = self.totals.entry((self.loads, place.line)).or_insert_with(|| Total {
            text: zx.readable_line(place.line).chars().take(LONGEST_TEXT).collect(),
            ..Total::default()
        });
        total.runs += u64::from(!goes_on);
        self.running = Some(price);
    }

    fn report(&mut self, zx: &Machine) -> String {
        self.end_statement(zx, 0);
        let (whole, hertz) = (zx.board.clock.cycles(), zx.board.model.hertz() as f64);
        let share = |cycles: u64| 100.0 * cycles as f64 / whole.max(1) as f64;
        let time = |cycles: u64| format!("{:10.3} {:6.1}%", cycles as f64 / hertz, share(cycles));
        let mut totals: Vec<_> = self.totals.iter().collect();
        totals.sort_by_key(|(_, total)| std::cmp::Reverse(total.cycles));
        let (mut rows, mut rest) = (vec![HEADING.to_owned()], whole);
        for ((_, line), total) in totals.into_iter().take(LINES_SHOWN) {
            let (lines, variables) = (share(total.finding_lines), share(total.finding_variables));
            let (runs, time, text) = (total.runs, time(total.cycles), &total.text);
            rows.push(format!("{line:5} {runs:9} {time} {lines:15.1}% {variables:9.1}%  {text}"));
            rest = rest.saturating_sub(total.cycles);
        }
        let lines = share(self.totals.values().map(|total| total.finding_lines).sum());
        let variables = share(self.totals.values().map(|total| total.finding_variables).sum());
        let others = if self.totals.len() > LINES_SHOWN { "the other lines, and " } else { "" };
        rows.push(format!("{:15} {} {:28} {others}starting up", "The rest", time(rest), ""));
        rows.push(format!("{:15} {} {lines:15.1}% {variables:9.1}%", "In all", time(whole)));
        rows.join("\n")
    }
}
