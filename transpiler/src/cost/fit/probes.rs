//! Reads `probes.txt`, whose header tells its form, and makes a listing of each probe.

use crate::ast::Stmt;
use crate::cost::statements::{Estimator, passes};
use crate::cost::tally::Tally;
use crate::outline::Outline;
use crate::testing::program;
use bas2rs_runtime::Model;
use bas2rs_runtime::pace::Job;

const FIRST_BODY_LINE: usize = 1000;
const NEXT_LINE: usize = 2000;
/// The report names it when the probe has run to its end.
pub const LAST_LINE: usize = 9876;

#[derive(Clone, Default)]
pub struct Probe {
    setup: &'static str,
    pub body: &'static str,
    /// What runtime calls would charge in one pass.
    charges: &'static str,
    /// The keys for one pass.
    pub keys: String,
    pub passes: usize,
}

pub fn for_machine(machine: &str) -> Vec<Probe> {
    let (mut probes, mut common, mut applies) = (Vec::new(), Probe::default(), true);
    let rows = include_str!("probes.txt").lines();
    for row in rows.filter(|row| !row.is_empty() && !row.starts_with('#')) {
        match row.split_once(" =") {
            Some(("machines", names)) => applies = names.contains(machine),
            Some(("setup", lines)) => common.setup = lines.trim(),
            Some(("passes", count)) => common.passes = count.trim().parse().unwrap(),
            Some(("keys", keys)) => common.keys = keys.trim().replace("\\n", "\n"),
            _ if applies => {
                let (body, charges) = row.split_once(" => ").unwrap_or((row, ""));
                probes.push(Probe { body, charges, ..common.clone() });
            }
            _ => {}
        }
    }
    probes
}

/// `REM | 2 x CLS` is three lines.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(" | ").filter(|line| !line.is_empty()).flat_map(|line| {
        let repeated = line.split_once(" x ").and_then(|(n, line)| Some((line, n.parse().ok()?)));
        let (line, times) = repeated.unwrap_or((line, 1));
        std::iter::repeat_n(line, times)
    })
}

impl Probe {
    pub fn emptied(&self) -> Probe {
        Probe { setup: self.setup, passes: self.passes, ..Probe::default() }
    }

    pub fn listing(&self) -> String {
        if self.passes == 0 {
            return format!("{LAST_LINE} STOP\n");
        }
        let start = format!("FOR z=1 TO {}", self.passes);
        let numbered = ((1..).zip(lines(self.setup).chain([start.as_str()])))
            .chain((FIRST_BODY_LINE..).zip(lines(self.body)))
            .chain([(NEXT_LINE, "NEXT z"), (LAST_LINE, "STOP")]);
        numbered.map(|(number, line)| format!("{number} {line}\n")).collect()
    }

    /// The jobs that the body adds to one pass.
    pub fn jobs(&self, model: Model) -> Tally {
        let mut jobs = self.fixed_jobs(model);
        jobs.add_share(&self.emptied().fixed_jobs(model), -1.0);
        for charge in self.charges.split(", ").filter(|charge| !charge.is_empty()) {
            let (count, name) = charge.split_once(' ').unwrap();
            let job = Job::ALL.iter().find(|job| format!("{job:?}") == name).expect(name);
            jobs.0[*job as usize] += count.parse::<f64>().unwrap();
        }
        jobs
    }

    fn fixed_jobs(&self, model: Model) -> Tally {
        let (image, tree) = program(model, &self.listing());
        let outline = Outline::new(&image, &tree);
        let (estimator, mut jobs) = (Estimator::new(&outline), Tally::default());
        let mut times = 1.0;
        for step in outline.landing(FIRST_BODY_LINE as u16)..outline.landing(LAST_LINE as u16) {
            jobs.add_share(&estimator.tally(step), times);
            match outline.steps[step].kind {
                start @ Stmt::For { .. } => times = passes(model, start),
                Stmt::Next(_) => times = 1.0,
                _ => {}
            }
        }
        jobs
    }
}
