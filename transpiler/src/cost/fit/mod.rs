//! Times the probes on the real ROMs, and rewrites the runtime's tables of prices to fit them.

#![allow(clippy::wildcard_enum_match_arm)]

mod probes;
mod solve;

use bas2rs_runtime::Model;
use bas2rs_runtime::pace::Job;
use probes::Probe;
use solve::Equation;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const MACHINES: [(Model, &str); 4] = [
    (Model::Ts2068, "ts2068"),
    (Model::Spectrum, "spectrum"),
    (Model::Spectrum128, "spectrum128"),
    (Model::Zx81, "zx81"),
];
/// A probe that the fitted prices miss by more than this is shown.
const WORTH_SHOWING: f64 = 0.1;

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

#[test]
#[ignore = "needs ROM_RUN and the ROMs, and rewrites runtime/src/spec/model/prices"]
fn refit() {
    let rom_run = PathBuf::from(env::var_os("ROM_RUN").expect("ROM_RUN names the rom-run program"));
    let is_wanted = |machine| env::var("MACHINE").ok().is_none_or(|only| only == machine);
    assert!(MACHINES.iter().any(|(_, name)| is_wanted(*name)), "MACHINE is none of {MACHINES:?}");
    let mut changed = Vec::new();
    for (model, machine) in MACHINES.into_iter().filter(|(_, name)| is_wanted(*name)) {
        let path = workspace().join(format!("runtime/src/spec/model/prices/{machine}.in"));
        let table = table(fit(&rom_run, model, machine));
        if fs::read_to_string(&path).ok().as_ref() != Some(&table) {
            fs::write(&path, table).unwrap();
            changed.push(machine);
        }
    }
    assert!(changed.is_empty(), "the prices of {changed:?} have changed: review and commit them");
}

fn table(prices: Vec<f64>) -> String {
    let row = |(job, price): (&Job, f64)| format!("    (Job::{job:?}, {}),\n", price.round());
    let rows: String = Job::ALL.iter().zip(prices).map(row).collect();
    format!("// Written by the fit: see docs/pace.md.\n[\n{rows}]\n")
}

fn fit(rom_run: &Path, model: Model, machine: &str) -> Vec<f64> {
    let probes = probes::for_machine(machine);
    let measure = |probe: &Probe| {
        let time = |probe: &Probe| seconds(rom_run, machine, probe) * model.hertz() as f64;
        let cycles = match probe.passes {
            0 => time(probe),
            passes => (time(probe) - time(&probe.emptied())) / passes as f64,
        };
        Equation { counts: probe.jobs(model).0.to_vec(), total: cycles }
    };
    let equations: Vec<Equation> = probes.iter().map(measure).collect();
    let prices = solve::non_negative_fit(&equations);

    let mut misses = Vec::new();
    for (probe, equation) in probes.iter().zip(&equations) {
        let miss = equation.predict(&prices) / equation.total - 1.0;
        if miss.abs() > WORTH_SHOWING {
            println!("  {:+4.0}% of {:8.0}: {}", miss * 100.0, equation.total, probe.body);
        }
        misses.push(miss.abs() * 100.0);
    }
    misses.sort_by(f64::total_cmp);
    let [median, most] = [50, 95].map(|percent| misses[misses.len() * percent / 100]);
    println!("{machine}: {} probes, median miss {median:.1}%, 95% within {most:.1}%", misses.len());
    prices
}

/// The machine time of a probe. The answers are kept in `target/pace`, as each takes a moment.
fn seconds(rom_run: &Path, machine: &str, probe: &Probe) -> f64 {
    let (listing, keys) = (probe.listing(), probe.keys.repeat(probe.passes));
    let mut hasher = DefaultHasher::new();
    (machine, &listing, &keys).hash(&mut hasher);
    let stem = workspace().join(format!("target/pace/{:016x}", hasher.finish()));
    let [program, key_file, answer] = ["bas", "keys", "txt"].map(|kind| stem.with_extension(kind));
    let output = fs::read_to_string(&answer).unwrap_or_else(|_| {
        fs::create_dir_all(stem.parent().unwrap()).unwrap();
        fs::write(&program, &listing).unwrap();
        fs::write(&key_file, keys).unwrap();
        let mut command = Command::new(rom_run);
        let ran =
            command.arg(&program).args(["--machine", machine, "--keys"]).arg(key_file).output();
        let ran = ran.expect("ROM_RUN can be run");
        assert!(ran.status.success(), "{listing}{}", String::from_utf8_lossy(&ran.stderr));
        fs::write(&answer, &ran.stdout).unwrap();
        String::from_utf8_lossy(&ran.stdout).into_owned()
    });
    assert!(
        output.contains(&probes::LAST_LINE.to_string()),
        "it stopped early:\n{listing}{output}"
    );
    let figure = output.split("machine time: ").nth(1).and_then(|rest| rest.split(' ').next());
    figure.and_then(|figure| figure.parse().ok()).expect("rom-run tells the machine time")
}
