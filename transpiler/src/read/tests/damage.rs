//! What is saved from tapes that the ROM would not load.

use super::cassettes::{colour_pulses, wav, zx81_pulses};
use super::*;
use crate::read::{contents, sequels};
use bas2rs_runtime::tape::p::SYSTEM_LENGTH;

const LINES: [&str; 4] = ["10 PRINT 13", "20 PRINT \"TWO\"", "30 PRINT 3", "40 STOP"];
/// In a `.tap` file, after the header's block, and the length and flag of the next.
const TEXT: usize = 24;

fn program(model: Model) -> Image {
    image(LINES.join("\n"), Some(model))
}

fn tape() -> Vec<u8> {
    let variables = b"a\0\0\x07\0\0b\0\0\x08\0\0".into();
    list::tap_file(&Image { name: "own".into(), variables, ..program(Model::Spectrum) }).unwrap()
}

/// Where a line starts in the program area.
fn start(model: Model, index: usize) -> usize {
    program(model).lines[..index].iter().map(|line| line.size()).sum()
}

/// The lines that are saved from a file, which must be damaged.
#[track_caller]
fn saved(file: impl AsRef<[u8]>, cause: &str) -> String {
    let reading = reading(file, None);
    assert_says(&reading, cause);
    assert_eq!(reading.damage.len(), 1, "{}", messages(&reading));
    shown(&reading.image.unwrap())
}

#[test]
fn a_wrong_byte_costs_at_most_its_line() {
    let (second, end) = (TEXT + start(Model::Spectrum, 1), TEXT + start(Model::Spectrum, 2));
    let changed = |at: usize, byte| {
        let mut tape = tape();
        tape[at] = byte;
        tape
    };
    let all = LINES.join(" | ");
    assert_eq!(saved(changed(second + 6, b'N'), "checksum in the data"), all.replace("TWO", "NWO"));
    for at in [second + 2, second + 3, TEXT + 2, TEXT - 1] {
        assert_eq!(saved(changed(at, 99), "4 lines from 10 to 40 can be saved"), all);
    }
    let others = all.replace("20 PRINT \"TWO\" | ", "");
    assert_eq!(saved(changed(second, 0xEE), "3 lines"), others);
    assert_eq!(saved(changed(end - 1, 0), "lines").split(" | ").last(), Some("40 STOP"));
    // The header's flag, kind, name, lengths and checksum.
    for at in [2, 3, 5, 14, 18, 20] {
        assert_eq!(saved(changed(at, 99), "header of"), all, "{at}");
        assert_eq!(reading(changed(at, 99), None).image.unwrap().variables.len(), 12);
    }
    assert_eq!(saved(&tape()[21..], "has lost the header"), all);
}

#[test]
fn a_tape_that_is_cut_short_keeps_its_whole_lines_and_variables() {
    let (tape, tzx) = (tape(), files::tzx(&tape()));
    let ends: Vec<_> = (1..=4).map(|index| TEXT + start(Model::Spectrum, index)).collect();
    for length in ends[0]..tape.len() {
        let whole = LINES[..ends.iter().filter(|&&end| end <= length).count()].join(" | ");
        assert_eq!(saved(&tape[..length], "test is cut short"), whole);
        assert_eq!(
            saved(&tzx[..tzx.len() - 1 - (tape.len() - length)], "test is cut short"),
            whole
        );
    }
    let cut = reading(&tape[..tape.len() - 3], None);
    assert!(cut.diagnostics.is_empty());
    assert_eq!(cut.image.unwrap().variables, b"a\0\0\x07\0\0");
    assert!(reading(&tape[..ends[0] - 1], None).image.is_none());
}

#[test]
fn so_does_a_zx81_file_in_any_container() {
    let file = list::p_file(&program(Model::Zx81)).unwrap();
    let named = [&[0xA6], &file[..]].concat();
    let t81 =
        [format!("EO81{:\0<32}{:\0<16}", "a", file.len()).into_bytes(), file.clone()].concat();
    let tzx = list::recording::tzx_file(std::slice::from_ref(&named), crate::Machine::Zx81);
    let lost = file.len() - (SYSTEM_LENGTH + start(Model::Zx81, 2) + 5);
    for whole in [&file, &named, &t81, &tzx] {
        assert_eq!(saved(&whole[..whole.len() - lost], "cut short"), LINES[..2].join(" | "));
        assert_eq!(saved(&whole[..whole.len() - 99], "cut short"), LINES.join(" | "));
    }
}

#[test]
fn a_dropout_leaves_the_lines_before_it() {
    let recorded = |pulses: &[u32]| wav(pulses, 22_050, 8, &[1.0], 1.0);
    let with_dropout = |mut pulses: Vec<u32>, at: usize| {
        pulses[at] = 100_000;
        recorded(&pulses)
    };
    let pulses = colour_pulses(&tape());
    let at = pulses.len() - 16 * (tape().len() - TEXT - start(Model::Spectrum, 2) - 2);
    assert_eq!(saved(with_dropout(pulses.clone(), at), "at 0:01"), LINES[..2].join(" | "));
    assert_eq!(saved(with_dropout(pulses, 700), "has lost the header"), LINES.join(" | "));

    let file = list::p_file(&program(Model::Zx81)).unwrap();
    let at = zx81_pulses(&file[..SYSTEM_LENGTH + start(Model::Zx81, 3) + 2]).len();
    let pulses = zx81_pulses(&file[..300]);
    assert_eq!(
        saved(with_dropout(pulses, at), "damaged in the program `A`"),
        LINES[..3].join(" | ")
    );
}

#[test]
fn a_damaged_program_is_no_sequel_and_spoils_no_other() {
    let mut damaged = tape();
    *damaged.last_mut().unwrap() ^= 1;
    let file = [tape(), damaged].concat();
    let first = reading(&file, None);
    assert_says(&first, "wrong checksum in block 4, but this program is whole");
    assert!(first.damage.is_empty() && sequels(&first.image.unwrap()).is_empty());
    assert!(contents("a", &file).unwrap().ends_with("own         damaged, 4 lines, variables\n"));
    assert_eq!(image([&tape()[21..], &tape()].concat(), None).name, "own");
}
