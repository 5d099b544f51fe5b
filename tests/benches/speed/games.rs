//! Plays games headless as this bas2rs builds them, and as another does.

use crate::measure::{self, bas2rs, fastest};
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::Command;

const MACHINE_SECONDS: &str = "20000";
const KEYS: &[u8] = b"1234567890qaopzxmyn \n\n\n";

pub fn report(other: &str, games: &[&String], folder: &Path) {
    let mut random = fastrand::Rng::with_seed(1);
    let random_keys = folder.join("keys");
    let keys: Vec<_> = (0..400_000).map(|_| KEYS[random.usize(..KEYS.len())]).collect();
    fs::write(&random_keys, keys).unwrap();

    println!("| Game                 | Machine time, s | The other, s | This, s | Times as fast |");
    println!("|----------------------|----------------:|-------------:|--------:|--------------:|");
    for game in games.iter().map(Path::new) {
        let own_keys = game.with_extension("keys");
        let keys = if own_keys.exists() { &own_keys } else { &random_keys };
        let binary = folder.join(format!("game{EXE_SUFFIX}"));
        let [theirs, ours] = [Command::new(other), bas2rs()].map(|mut compiler| {
            measure::once(compiler.arg("build").arg(game).arg("-o").arg(&binary));
            let mut play = Command::new(&binary);
            play.args(["--headless", "--stats", "--seed", "1", "--max-seconds", MACHINE_SECONDS]);
            fastest(play.arg("--keys").arg(keys).current_dir(folder))
        });
        let name = game.file_name().unwrap().to_string_lossy();
        let (before, now) = (theirs.processor_seconds, ours.processor_seconds);
        // Each stops at its first poll after the limit.
        let is_alike = theirs.stdout == ours.stdout
            && (theirs.machine_time() - ours.machine_time()).abs() < 1.0;
        println!(
            "| {name:20} | {:15.0} | {before:12.3} | {now:7.3} | {:13.2} |{}",
            ours.machine_time(),
            before / now,
            if is_alike { "" } else { " The two ended differently." }
        );
    }
}
