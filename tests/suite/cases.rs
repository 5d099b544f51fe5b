//! The small programs of `tests/cases` show the screens that the ROMs showed.
//!
//! A case is `NAME.json`, which holds keys and screens, and the program that it names.

use crate::harness::{Batch, Case, project_path};
use std::fs;

#[track_caller]
fn replay_folder(folder: &str) {
    let files = fs::read_dir(project_path("tests/cases").join(folder)).unwrap();
    let mut cases: Vec<_> = files
        .map(|entry| entry.unwrap().path())
        .filter(|file| file.extension().is_some_and(|ending| ending == "json"))
        .map(|file| {
            let stem = file.file_stem().unwrap().to_str().unwrap();
            (format!("case_{}", stem.replace('-', "_")), Case::load(&file))
        })
        .collect();
    cases.sort_by(|one, other| one.0.cmp(&other.0));
    assert!(!cases.is_empty(), "{folder} has no cases");

    let modules = cases.iter().map(|(name, case)| case.module(name.clone(), &[]));
    let batch = Batch::build(&format!("cases-{folder}"), modules);
    let fault = |(name, case): &(String, Case)| {
        let fault = batch.game(name).and_then(|game| case.replay_in(&game)).err()?;
        Some(format!("{name}: {fault}"))
    };
    let faults: Vec<_> = cases.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{} of {} fail\n{}", faults.len(), cases.len(), faults.join("\n"));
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
