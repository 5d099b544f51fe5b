//! How long bas2rs takes to build a game, to start it again, to follow an edit, and to build a long program.

use crate::measure::{self, Measurement, bas2rs, project_path};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::time::{Instant, UNIX_EPOCH};

const LINES_IN_A_SECTION: usize = 10;
const EDITS: usize = 5;

pub fn report(folder: &Path) {
    let listing = folder.join("timed.bas");
    let build = |text: &str| {
        // No cache can have seen this listing.
        let novelty = UNIX_EPOCH.elapsed().unwrap().as_nanos();
        fs::write(&listing, format!("{text}9999 REM {novelty}\n")).unwrap();
        measure::once(bas2rs().arg("build").arg(&listing).arg("-o").arg(folder.join("timed")))
    };
    build("10 REM This one puts the runtime in the cache\n");

    println!("| Build                     | Seconds | Processor, s | Peak, MB |");
    println!("|---------------------------|--------:|-------------:|---------:|");
    let snickers = fs::read_to_string(project_path("programs/snickers.bas")).unwrap();
    row("SNICKERS, runtime cached", &build(&snickers));
    row("Running it again", &measure::fastest(bas2rs().arg("run").arg(&listing).arg("--headless")));
    let short = build(&long_program(250));
    row("250 lines", &short);
    let long = build(&long_program(2500));
    row("2,500 lines", &long);
    println!("\n2,500 lines take {:.1} times as long as 250.", long.seconds / short.seconds);

    let (build, edit) = (build(&snickers).seconds, edit_to_screen(&listing, &snickers));
    println!("From saving an edit of SNICKERS under --watch to its screen: {edit:.2} s,");
    println!("which is {:.2} times the {build:.2} s of a build.", edit / build);
}

/// The median time from writing a listing with one line changed to reading that change on its screen.
fn edit_to_screen(listing: &Path, text: &str) -> f64 {
    // With no keys the run ends at the PAUSE, and a headless game then prints its screen.
    let save =
        |edit| fs::write(listing, format!("1 PRINT \"EDIT {edit}\": PAUSE 0\n{text}")).unwrap();
    save(0);
    let mut watch = bas2rs();
    watch.args(["run", "--watch"]).arg(listing).stdin(Stdio::null()).stderr(Stdio::null());
    let mut watch = watch.stdout(Stdio::piped()).spawn().unwrap();
    let mut rows = BufReader::new(watch.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut wait_for = |edit| assert!(rows.any(|row| row.contains(&format!("EDIT {edit}"))));
    wait_for(0);
    let time = |edit| {
        let start = Instant::now();
        save(edit);
        wait_for(edit);
        start.elapsed().as_secs_f64()
    };
    let mut times: Vec<_> = (1..=EDITS).map(time).collect();
    watch.kill().and_then(|()| watch.wait()).unwrap();
    times.sort_by(f64::total_cmp);
    times[EDITS / 2]
}

fn row(name: &str, measurement: &Measurement) {
    let Measurement { seconds, processor_seconds, peak_bytes, .. } = measurement;
    let megabytes = peak_bytes / 1_000_000;
    println!("| {name:25} | {seconds:7.2} | {processor_seconds:12.2} | {megabytes:8} |");
}

/// The rooms of an adventure game, with about three statements on a line. Their constants differ,
/// so that the compiler cannot merge them.
fn long_program(lines: usize) -> String {
    let mut text = "1 DIM a(20): LET gold=0: LET luck=.5: LET b$=\"\"\n".to_owned();
    for room in 1..=lines / LINES_IN_A_SECTION {
        let first = room * LINES_IN_A_SECTION;
        let (fight, next_room) = (first + 7, first + LINES_IN_A_SECTION);
        let (chest, price) = (room % 20 + 1, room % 7 + 2);
        let section = [
            format!("CLS: PRINT AT 1,{chest};\"Room {room}\": PRINT \"Gold \";gold"),
            format!(
                "INPUT \"Now what? \";k$: LET b$=b$+k$: IF LEN b$>{chest} THEN LET b$=b$(2 TO )"
            ),
            format!("IF k$=\"look\" THEN PRINT b$: PAUSE {room}: GO TO {first}"),
            format!("FOR i=1 TO {chest}: LET a(i)=a(i)+i*{price}: NEXT i"),
            format!("IF RND>luck THEN LET foe={room}: GO SUB {fight}"),
            format!("IF gold<{price} THEN PRINT \"The toll is {price}\": GO TO {next_room}"),
            format!("LET gold=gold-{price}: LET luck=luck*.9+a({chest})/1000: GO TO {next_room}"),
            format!("LET hit=INT (RND*{price})+1: LET foe=foe-hit: BEEP .1,hit"),
            format!("PRINT INK 2;\"You hit for \";hit: IF foe>0 THEN GO TO {fight}"),
            format!("LET gold=gold+a({chest}): LET a({chest})=0: RETURN"),
        ];
        text.extend((first..).zip(section).map(|(number, line)| format!("{number} {line}\n")));
    }
    text
}
