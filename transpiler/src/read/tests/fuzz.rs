//! Mutates good files, and reads, parses, lints and lists what comes of it. Each test makes a
//! few hundred tries, or goes on for `BAS2RS_FUZZ_SECONDS`. `BAS2RS_FUZZ_SEED` moves the seeds.

use super::*;
use crate::diagnostic::{Diagnostic, locate};
use crate::parse::parse;
use crate::read::read_each;
use bas2rs_runtime::tape::tap;
use fastrand::Rng;
use std::time::{Duration, Instant};

const QUICK_TRIES: u64 = 200;
/// In a long run, one small file that takes this long counts as a hang.
const PATIENCE: Duration = Duration::from_secs(20);

const FRAGMENTS: &str = "\n|\n\n|\"|\\|\\{|}|%|[|]|{|@|@a:|:| |<|>|<pre>|</|&#|&lt;|```|---|#|£|“|▛|\u{200B}|\u{A0}|\u{202E}|\
    REM |THEN|VAL \"|BIN |DEF FN a(|LET |(|)|,|$|.|1E|9999|99999999999| 10 CLS|\n> 20>CLS|\n1 2 CLS|’|\\{14}|\\{16}|\\{234}";
const SAMPLES: [&str; 7] = [
    "@top: LET len=1: DEF FN f(a$,b)=VAL \"LEN a$\"+b\n100+5\nGO TO @top",
    "Check 1A\nAuto 10\nVar a: NumArray(2) = 1, -2\nVar i: NumFOR = 1, 2, 1, 10, 2\nVar s$: Str = \"x\"\n10 PRINT \"\\{i2}\\a\"",
    "10 PRINT \"{A}{+8}{AT 1,2}\";VAL a$\n20 LET a$=\"SIN 1\"",
    "10 FAST\n20 PRINT \"%A\\##\\:.[B]\\\"\";2**3\n30 SAVE \"Ab\"",
    "--- title: \"T\" model: - name: \"ZX81\" download_url: \"u\" --- # Source Code ``` 10 REM A 20 IF A(1)B THEN STOP ```",
    "10 ON ERR GO TO 5: SOUND 1,2;3,4: INPUT #0;(a);LINE a$(1 TO ): SAVE \"a\" DATA b$(): CIRCLE INK 1;1,2,FN f(1)",
    "10 PLAY \"T90O4(3_5c#d$e)11&UW3X99!a!H\",a$: SAVE !\"a\" CODE 1,2: CAT !: ERASE !\"a\": SPECTRUM",
];

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().expect("a whole number"))
}

fn fuzz(make: impl Fn(&mut Rng) -> Vec<u8>) {
    let (start, seconds) = (Instant::now(), setting("BAS2RS_FUZZ_SECONDS"));
    let goes_on = |tries: &u64| {
        seconds.map_or(*tries < QUICK_TRIES, |seconds| start.elapsed().as_secs() < seconds)
    };
    let mut done = 0;
    for tries in (0..).take_while(goes_on) {
        let seed = setting("BAS2RS_FUZZ_SEED").unwrap_or(0) + tries;
        let (file, began) = (make(&mut Rng::with_seed(seed)), Instant::now());
        let survived = std::panic::catch_unwind(|| exercise(&file)).is_ok();
        let is_slow = seconds.is_some() && began.elapsed() > PATIENCE;
        assert!(survived && !is_slow, "seed {seed}: b\"{}\"", file.escape_ascii());
        done += 1;
    }
    println!("{done} files in {:.0?}", start.elapsed());
}

fn exercise(file: &[u8]) {
    for Reading { image, sources, mut diagnostics, .. } in
        read_each("fuzz", file, &Options::default())
    {
        if let Some(image) = image.filter(|image| !image.lines.is_empty()) {
            assert!(image.lines.iter().all(|line| line.spans.len() == line.bytes.len()));
            let (tree, problems) = parse(&image, false);
            if !problems.iter().any(Diagnostic::is_error) {
                diagnostics.extend(crate::pipeline::warnings(&image, &tree, &Default::default()));
                crate::cost::statement_costs(&crate::outline::Outline::new(&image, &tree));
            }
            diagnostics.extend(problems);
            assert_lists_back(&image);
        }
        for span in diagnostics.iter().filter_map(|note| note.span) {
            assert!(
                sources[span.file as usize]
                    .text
                    .get(span.start as usize..span.end as usize)
                    .is_some()
            );
        }
        locate(
            &mut diagnostics,
            sources.iter().map(|source| (source.name.as_str(), source.text.as_str())),
        );
        for shown in diagnostics.iter().map(ToString::to_string) {
            assert!(
                !shown.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202E}'),
                "{shown:?}"
            );
        }
    }
}

fn mutated(random: &mut Rng, mut bytes: Vec<u8>) -> Vec<u8> {
    let fragments: Vec<_> = FRAGMENTS.split('|').collect();
    for _ in 0..random.usize(1..8) {
        let from = random.usize(..=bytes.len());
        let to = bytes.len().min(from + random.usize(..12));
        let (replaced, new) = match random.u8(..16) {
            0 => (from..bytes.len(), Vec::new()),
            1 | 2 => (from..to, Vec::new()),
            3 | 4 => (from..from, bytes[from..to].repeat(random.usize(1..40))),
            5..10 => (
                from..to.min(from + 1),
                vec![[0, 255, random.u8(..), random.u8(..)][random.usize(..4)]],
            ),
            _ => (from..from, fragments[random.usize(..fragments.len())].into()),
        };
        bytes.splice(replaced, new);
    }
    bytes
}

fn sample(random: &mut Rng) -> &'static str {
    SAMPLES[random.usize(..SAMPLES.len())]
}

fn short_program(random: &mut Rng) -> String {
    properties::program(random).split_inclusive('\n').take(5).collect()
}

#[test]
fn text() {
    fuzz(|random| {
        let text = sample(random).into();
        mutated(random, text)
    });
}

#[test]
fn pages_and_encodings() {
    fuzz(|random| {
        let mut forms = properties::forms(&short_program(random));
        let (_, form) = forms.swap_remove(random.usize(..forms.len()));
        mutated(random, form)
    });
}

/// Most damage to a block only spoils its checksum, so this mends that half of the time.
#[test]
fn tap() {
    fuzz(|random| {
        let file = mutated(random, files::tape());
        let mend = |block: &[u8]| {
            let parity = block[..block.len() - 1].iter().fold(0, |parity, byte| parity ^ byte);
            [&block[..block.len() - 1], &[parity]].concat()
        };
        if random.bool() { tap::join(tap::split(&file).0.into_iter().map(mend)) } else { file }
    });
}

#[test]
fn tzx() {
    fuzz(|random| mutated(random, files::tzx(&files::tape())));
}

#[test]
fn p() {
    fuzz(|random| {
        let (mut file, name) = (files::p_file(), &[38 + 128][..random.usize(..2)]);
        let head = mutated(random, file[..160].into());
        file.splice(..head.len().min(file.len()), head);
        [name, &file].concat()
    });
}

#[test]
fn zip() {
    fuzz(|random| mutated(random, files::zip(&[("a.tap", &files::tape()), ("b.bas", b"10 CLS")])));
}

/// Half of the time the machine's state is changed, and not the file around it.
#[test]
fn snapshots() {
    let (memory, files) = (snapshots::memory(), snapshots::forms(&snapshots::memory()));
    fuzz(|random| {
        let mut file = files[random.usize(..files.len())].clone();
        if random.bool() {
            return mutated(random, file);
        }
        file = [&files[6][..30], &memory[16384..]].concat();
        for _ in 0..random.usize(1..6) {
            let places = [6..13, 7256..7400, 7280..7310, 48990..49040];
            let place = places[random.usize(..places.len())].clone();
            file[random.usize(place)] = [0, 255, random.u8(..), random.u8(..)][random.usize(..4)];
        }
        file
    });
}

#[test]
fn recordings() {
    let tape = list::tap_file(&image("1 CLS", None)).unwrap();
    let sources =
        [cassettes::colour_pulses(&tape), cassettes::zx81_pulses(&cassettes::short_p_file())];
    let sources =
        sources.map(|pulses| pulses.into_iter().map(|it| it.min(20_000)).collect::<Vec<_>>());
    let wav = cassettes::wav(&sources[0], 8_000, 8, &[1.0], 1.0);
    fuzz(|random| {
        if random.u8(..4) == 0 {
            let head = mutated(random, wav[..48].into());
            return [&head, &wav[48..]].concat();
        }
        let mut pulses = sources[usize::from(random.u8(..8) == 0)].clone();
        for _ in 0..random.usize(..4) {
            let at = random.usize(..pulses.len());
            pulses[at] = random.u32(..6000);
        }
        let file = cassettes::sampled_tzx(&pulses)[random.usize(..3)].clone();
        if random.bool() { mutated(random, file) } else { file }
    });
}

/// A `.t81`, and a `.tzx` with jumps, loops, calls and an early ZX81 block.
#[test]
fn other_containers() {
    let (file, tape) = (cassettes::short_p_file(), files::tzx(&files::tape()));
    let t81 =
        [format!("EO81{:\0<32}{:\0<16}", "a", file.len()).into_bytes(), file.clone()].concat();
    let body = [&b"\x01\0\0\0\0\0\x01\x02\0\0\0\0\x08\0\0\xA6"[..], &file].concat();
    let early = [&tape[..10], &[0x19], &(body.len() as u32).to_le_bytes(), &body].concat();
    let steered =
        [&tape[..10], b"\x24\x02\0\x26\x01\0\x03\0\x25\x23\x02\0\x27", &tape[10..]].concat();
    fuzz(|random| {
        let file = [&t81, &early, &steered][random.usize(..3)];
        [mutated(random, file[..60].into()), file[60..].into()].concat()
    });
}

#[test]
fn csw() {
    let files = packings::csw(&cassettes::colour_pulses(&files::tape()));
    fuzz(|random| {
        let file = &files[random.usize(..files.len())];
        let end = if random.bool() { 60 } else { file.len() };
        [mutated(random, file[..end].into()), file[end..].into()].concat()
    });
}

#[test]
fn pzx() {
    let file = packings::pzx(&files::tape());
    fuzz(|random| mutated(random, file.clone()));
}

/// The headers or the lines are changed, and the length is kept, or it would be no cartridge.
#[test]
fn dck() {
    fuzz(|random| {
        let mut file = packings::cartridge(SAMPLES[5]);
        let (start, length) = if random.u8(..8) == 0 { (0, 12) } else { (file.len() - 256, 256) };
        let mut part = mutated(random, file[start..][..length].into());
        part.resize(length, 0xFF);
        file[start..][..length].copy_from_slice(&part);
        file
    });
}

#[test]
fn gzip() {
    fuzz(|random| {
        let inner = mutated(random, files::tape());
        let file = packings::gzip(&inner);
        if random.bool() { mutated(random, file) } else { file }
    });
}

/// Lines that no editor would have taken, on a sound tape.
#[test]
fn parser() {
    fuzz(|random| {
        let text = if random.bool() { short_program(random) } else { sample(random).into() };
        let mut image = reading(text, None).image.unwrap();
        for line in &mut image.lines {
            line.bytes = mutated(random, std::mem::take(&mut line.bytes));
        }
        list::tap_file(&image).or_else(|_| list::p_file(&image)).unwrap()
    });
}
