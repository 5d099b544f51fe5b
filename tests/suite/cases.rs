//! The small programs of `tests/cases` show the screens that the ROMs showed.
//!
//! A case is `NAME.json`, which holds keys and screens, and the program that it names.

use crate::harness::{BAS2RS, Batch, Case, Finish, Module, project_path};
use std::fs;
use std::path::Path;
use std::process::Command;

#[track_caller]
fn replay_folder(folder: &str) {
    let files = fs::read_dir(project_path("tests/cases").join(folder)).unwrap();
    let files = files.map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        files.filter(|file| file.extension().is_some_and(|ending| ending == "json")).collect();
    files.sort();
    assert!(!files.is_empty(), "{folder} has no cases");
    replay(folder, &files.iter().map(|file| named(file)).collect::<Vec<_>>(), &[]);
}

fn named(file: &Path) -> (String, Case) {
    let stem = file.file_stem().unwrap().to_str().unwrap();
    (format!("case_{}", stem.replace('-', "_")), Case::load(file))
}

#[track_caller]
fn replay(batch: &str, cases: &[(String, Case)], flags: &[&str]) {
    let modules = cases.iter().map(|(name, case)| case.module(name.clone(), flags));
    let batch = Batch::build(&format!("cases-{batch}"), modules);
    let fault = |(name, case): &(String, Case)| {
        let fault = batch.game(name).and_then(|game| case.replay_in(&game)).err()?;
        Some(format!("{name}: {fault}"))
    };
    let faults: Vec<_> = cases.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{} of {} fail\n{}", faults.len(), cases.len(), faults.join("\n"));
}

#[test]
fn a_program_that_leans_on_the_rom_has_a_plain_port() {
    let names = [
        "control/zx81-for-in-the-last-line",
        "control/zx81-gosub-in-the-last-line",
        "idioms/defadd-copies-a-block-48",
        "idioms/defadd-copies-from-a-page",
        "idioms/dest-gives-an-address-that-lasts",
        "idioms/nxtlin-finds-the-next-line",
        "idioms/poke-usr-in-several-ways",
        "quirks/early-end-loses-a-new-variable",
        "quirks/usr-reads-fn-arguments",
    ];
    let cases = names.map(|name| {
        let (name, case) = named(&project_path(&format!("tests/cases/{name}.json")));
        let Module { program, flags, .. } = case.module(name.clone(), &["--port"]);
        let said = Command::new(BAS2RS).arg("emit").arg(program).args(flags).finish().stderr;
        assert!(!said.contains("is literal"), "{name}: {said}");
        (name, case.for_port())
    });
    replay("ports", &cases, &["--port"]);
}

macro_rules! folders {
    ($($folder:ident),*) => {$(
        #[test]
        fn $folder() {
            replay_folder(stringify!($folder));
        }
    )*};
}

folders!(
    arithmetic,
    control,
    core,
    forms,
    idioms,
    machine,
    quirks,
    reports,
    routines,
    snapshots,
    spectrum,
    spectrum128,
    unforeseen,
    unnamed,
    zx81
);
