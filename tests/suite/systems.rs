//! Games that are built for another kind of computer show the ROM's screens there.
//!
//! `.ci/systems` installs what these need, and names in `OTHER_RUST` the `bin` folder of a Rust that
//! has both targets.

use crate::harness::{BAS2RS, Case, Finish, Folder, Game, project_path};
use std::os::unix::fs::PermissionsExt;
use std::{env, fs};

/// Each case, after its program.
const CASES: [(&str, &str); 4] = [
    ("programs/snickers.bas", "tests/recordings/snickers-win.json"),
    ("tests/cases/arithmetic/add-and-subtract.bas", "tests/cases/arithmetic/add-and-subtract.json"),
    ("tests/cases/arithmetic/divide.bas", "tests/cases/arithmetic/divide.json"),
    ("tests/cases/arithmetic/exponential.bas", "tests/cases/arithmetic/exponential.json"),
];

fn play_all(target: &str, runner: &str) {
    let path = format!("{}:{}", env::var("OTHER_RUST").unwrap(), env::var("PATH").unwrap());
    for (program, case) in CASES {
        let (folder, case) = (Folder::new(), Case::load(&project_path(case)));
        let mut build = folder.command(BAS2RS);
        build.env("PATH", &path).arg("build").arg(project_path(program));
        build.args(case.with_machine(&["--target", target, "-o", "game.exe"])).finish().success();
        let binary = folder.write("play", format!("#!/bin/sh\nexec {runner} ./game.exe \"$@\"\n"));
        fs::set_permissions(&binary, fs::Permissions::from_mode(0o755)).unwrap();
        if let Err(fault) = case.replay_in(&Game { folder, binary }) {
            panic!("{program}: {fault}");
        }
    }
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn windows() {
    play_all("x86_64-pc-windows-gnu", "wine");
}

#[test]
#[ignore = "needs QEMU and a cross compiler"]
fn aarch64() {
    play_all("aarch64-unknown-linux-gnu", "qemu-aarch64 -L /usr/aarch64-linux-gnu");
}
