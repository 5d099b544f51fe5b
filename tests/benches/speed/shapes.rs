//! How the time of `emit` grows with the shapes of program that are hardest to analyse.

use crate::measure::{bas2rs, fastest};
use std::fs;
use std::path::Path;

struct Shape {
    name: &'static str,
    size: usize,
    /// The lines of a program of that size, which are numbered from 1.
    lines: fn(usize) -> Vec<String>,
}

const SHAPES: [Shape; 7] = [
    Shape { name: "Lines of computed GO SUBs", size: 160, lines: computed_calls },
    Shape { name: "Nested `INT (…/2)`", size: 26, lines: nested_halves },
    Shape { name: "Entries that fall through", size: 700, lines: falling_entries },
    Shape { name: "Terms of one sum", size: 1200, lines: long_sum },
    Shape { name: "Chained GO SUBs", size: 999, lines: chained_calls },
    Shape { name: "Expressions in DATA", size: 999, lines: data_expressions },
    Shape { name: "Variables", size: 600, lines: many_variables },
];

pub fn report(folder: &Path) {
    println!("| Shape                     | Size | Seconds | At ten times | Ratio | Peak, MB |");
    println!("|---------------------------|-----:|--------:|-------------:|------:|---------:|");
    for Shape { name, size, lines } in SHAPES {
        let [usual, tenfold] = [size, 10 * size].map(|size| {
            let (listing, numbered) = (folder.join("shape.bas"), (1..).zip(lines(size)));
            let text: String =
                numbered.map(|(number, line)| format!("{number} {line}\n")).collect();
            fs::write(&listing, text).unwrap();
            fastest(bas2rs().arg("emit").arg(listing))
        });
        let (short, long) = (usual.processor_seconds, tenfold.processor_seconds);
        let (ratio, megabytes) = (long / short, tenfold.peak_bytes / 1_000_000);
        println!(
            "| {name:25} | {size:4} | {short:7.3} | {long:12.3} | {ratio:5.1} | {megabytes:8} |"
        );
    }
    println!();
}

fn computed_calls(count: usize) -> Vec<String> {
    let start =
        ["INPUT j: LET t=0: GO SUB 3: PRINT t: STOP", "LET t=t+1: RETURN"].map(String::from);
    start.into_iter().chain(vec!["LET u=t: GO SUB j: ".repeat(5) + "RETURN"; count]).collect()
}

/// The parser refuses an expression of more than 127 such levels, so a deeper one goes on in another line.
fn nested_halves(depth: usize) -> Vec<String> {
    let depths = (1..=depth).rev().step_by(120).map(|left| left.min(120));
    depths.map(|n| format!("INPUT a: PRINT {}a{}", "INT (".repeat(n), "/2)".repeat(n))).collect()
}

fn falling_entries(count: usize) -> Vec<String> {
    let first = count / 4 + 3;
    let calls = (first..first + count)
        .step_by(4)
        .map(|entry| [0, 1, 2, 3].map(|offset| format!("GO SUB {}", entry + offset)).join(": "));
    let start = ["LET a=0".into()].into_iter().chain(calls).chain(["PRINT a: STOP".into()]);
    start.chain(vec!["LET a=a+1".into(); count]).chain(["RETURN".into()]).collect()
}

fn long_sum(terms: usize) -> Vec<String> {
    vec![format!("INPUT a: PRINT {}", vec!["a"; terms].join("+"))]
}

fn chained_calls(count: usize) -> Vec<String> {
    let calls = (2..count).map(|line| format!("LET a=a+1: GO SUB {}: RETURN", line + 1));
    let start = ["LET a=0: GO SUB 2: PRINT a: STOP".into()].into_iter();
    start.chain(calls).chain(["RETURN".into()]).collect()
}

fn data_expressions(count: usize) -> Vec<String> {
    let lines = (1..count).map(|index| format!("READ b: LET a=a+b: DATA a+{index}"));
    ["INPUT a".into()].into_iter().chain(lines).collect()
}

fn many_variables(count: usize) -> Vec<String> {
    let lines = (1..count).map(|index| format!("LET v{index}=v{}+1: PRINT v{index}", index - 1));
    ["INPUT v0".into()].into_iter().chain(lines).collect()
}
