//! Times the programs of `programs/benchmarks` beside their twins in plain Rust, and then builds.
//!
//! `cargo bench -p bas2rs-tests` runs everything. Words after `--` choose the benchmarks whose
//! name or kind holds one of them; `builds` chooses the builds, `shapes` the growth of `emit`, and
//! `editing` the language server.
//! With `--against=BAS2RS` the words are games, timed beside what that other command makes of them.

mod builds;
mod editing;
mod games;
mod measure;
mod shapes;
mod twins;

use measure::{bas2rs, fastest, project_path};
use std::env::{self, consts::EXE_SUFFIX};
use std::path::Path;
use std::process::Command;
use std::{fs, hint};
use twins::{BENCHMARKS, Benchmark};

/// Makes this program run one twin, so that both sides are timed as processes.
const TWIN_FLAG: &str = "--twin=";
const AGAINST_FLAG: &str = "--against=";

fn main() {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let value_of = |flag| arguments.iter().find_map(|argument| argument.strip_prefix(flag));
    if let Some(name) = value_of(TWIN_FLAG) {
        let benchmark = BENCHMARKS.iter().find(|benchmark| benchmark.name == name).unwrap();
        return println!("{}", (benchmark.twin)(hint::black_box(benchmark.size)));
    }

    let words: Vec<_> = arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    let folder = tempfile::tempdir().unwrap();
    if let Some(other) = value_of(AGAINST_FLAG) {
        return games::report(other, &words, folder.path());
    }

    let wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(*word));
    let chosen: Vec<_> = BENCHMARKS.iter().filter(|b| wanted(b.name) || wanted(b.kind)).collect();
    assert!(
        !chosen.is_empty() || ["builds", "shapes", "editing"].into_iter().any(wanted),
        "no benchmark matches {words:?}"
    );

    if !chosen.is_empty() {
        println!(
            "| Benchmark  | Kind         |  Rust, s |   Exact |    Port | Exact, faster than the real |"
        );
        println!(
            "|------------|--------------|---------:|--------:|--------:|----------------------------:|"
        );
        let rows: Vec<_> = chosen.iter().map(|b| (compare(b, folder.path()), b.name)).collect();
        for (column, output) in ["Exact", "Port"].into_iter().enumerate() {
            let ratios = rows.iter().map(|(ratios, name)| (ratios[column], name));
            let logarithms: f64 = ratios.clone().map(|(ratio, _)| ratio.ln()).sum();
            let mean = (logarithms / rows.len() as f64).exp();
            let (worst, name) = ratios.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
            println!(
                "\n{output}: the geometric mean is {mean:.2}, and the worst is {name} at {worst:.1}."
            );
        }
    }
    if wanted("editing") {
        editing::report();
    }
    if wanted("shapes") {
        shapes::report(folder.path());
    }
    if wanted("builds") {
        builds::report(folder.path());
    }
}

/// Prints a row, and gives the times of the exact build and the port as multiples of the twin's.
fn compare(benchmark: &Benchmark, folder: &Path) -> [f64; 2] {
    let Benchmark { name, kind, size, .. } = benchmark;
    let (binary, keys) = (folder.join(format!("{name}{EXE_SUFFIX}")), folder.join("keys"));
    let listing = project_path(&format!("programs/benchmarks/{name}.bas"));
    fs::write(&keys, format!("{size}\n")).unwrap();

    let twin = fastest(Command::new(env::current_exe().unwrap()).arg(format!("{TWIN_FLAG}{name}")));
    let [exact, port] = [None, Some("--port")].map(|flag| {
        measure::once(bas2rs().arg("build").arg(&listing).args(flag).arg("-o").arg(&binary));
        let basic =
            fastest(Command::new(&binary).args(["--headless", "--stats", "--keys"]).arg(&keys));
        let result = basic.stdout.split_whitespace().next();
        assert_eq!(result, Some(twin.stdout.trim()), "{name} and its twin disagree with {flag:?}");
        basic
    });

    let rust = twin.processor_seconds;
    let ratios = [&exact, &port].map(|ours| ours.processor_seconds / rust);
    let speed = exact.machine_time() / exact.processor_seconds;
    println!(
        "| {name:10} | {kind:12} | {rust:8.3} | {:7.2} | {:7.2} | {speed:27.0} |",
        ratios[0], ratios[1]
    );
    ratios
}
