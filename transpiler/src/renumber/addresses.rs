//! Refuses a program that reaches, through memory, something that renumbering changes.

use super::guess::{Guess, Guesses};
use crate::ast::{Command, Expr, Function, Stmt, TapeAction, TapeContent};
use crate::diagnostic::Diagnostic;
use crate::image::{HEADER_LENGTH, Image};
use crate::lint::Proofs;
use crate::outline::{Outline, Step, constant, constant_word};
use crate::read::from_hexadecimal;
use bas2rs_runtime::model::sysvars::{NEWPPC, OLDPPC, PPC, ts2068, zx81};
use bas2rs_runtime::{Model, charset};
use std::ops::Range;

/// A proof that leaves more addresses open than this says little of where a statement aims.
const WIDEST_AIM: f64 = 256.0;
/// An address that comes to less than this without its unknown parts could be any address.
const LOWEST_BASE: f64 = 256.0;
/// What lies straight after the lines, and moves with them: a ZX81's screen, and the first variables.
const TRAILING_BYTES: usize = 1024;

/// Addresses whose content changes, and in words what is there.
struct Change {
    addresses: Range<usize>,
    what: String,
}

/// An operand that is an address, and how many bytes from there are used.
struct Access<'a> {
    address: &'a Expr,
    length: f64,
    word: &'static str,
}

/// An error for each statement that would no longer do what it did.
pub fn refusals(outline: &Outline, proofs: &Proofs, new: &Image) -> Vec<Diagnostic> {
    let old = outline.image;
    if old.text() == new.text() {
        return Vec::new();
    }
    let (changes, mut guesses) = (changes(old, new), Guesses::new(outline));
    let (moved_code, variable_in_code) = (moved_code(outline, new), variable_in_code(outline));
    let mut errors = Vec::new();
    for (index, step) in outline.steps.iter().enumerate() {
        guesses.enter(step.kind);
        let harm = |access: Access| {
            let proved = proofs.bounds(index, access.address);
            let is_in_rom = proved.is_some_and(|(_, high)| high < 16384.0);
            let calls_code = access.word == "USR" && !is_in_rom;
            match (moved_code, variable_in_code) {
                (_, Some(name)) if calls_code => Some(format!(
                    "this USR may reach machine code that uses {name}, which names a line that \
                     renumbering changes"
                )),
                (Some(line), _) if calls_code => Some(format!(
                    "renumbering would move the machine code in line {line}, which this USR may reach"
                )),
                _ => reach(&access, proved, &guesses, &changes),
            }
        };
        let error = if matches!(step.kind, Stmt::Tape { action: TapeAction::Merge, .. }) {
            Diagnostic::error("the lines that this merges would keep their old numbers")
                .with_hint("name both files, so that they are merged first, and take the MERGE out")
        } else if let Some(message) = accesses(outline.image.model, step).into_iter().find_map(harm)
        {
            Diagnostic::error(message).with_hint(
                "take the statement out, renumber, and put it back with the new address or number",
            )
        } else {
            continue;
        };
        errors.push(step.underline(error));
    }
    errors
}

/// In words, the change that an access may meet.
fn reach(
    access: &Access,
    proved: Option<(f64, f64)>,
    guesses: &Guesses,
    changes: &[Change],
) -> Option<String> {
    let met = |low: f64, high: f64| {
        let (low, end) = (low.round(), high.round() + access.length);
        let overlaps =
            |Range { start, end: after }: &Range<usize>| low < *after as f64 && end > *start as f64;
        let change = changes.iter().find(|change| overlaps(&change.addresses))?;
        Some(format!("this {} may reach {}", access.word, change.what))
    };
    if let Some((low, high)) = proved {
        let change = met(low, high)?;
        if high - low < WIDEST_AIM {
            return Some(change);
        }
    }
    let likely = guesses.of(access.address);
    let is_anywhere = |guess: &Guess| guess.is_partial && guess.high < LOWEST_BASE;
    if likely.is_empty() || likely.iter().any(is_anywhere) {
        let word = access.word;
        return Some(format!("this {word} has an unknown address, so renumbering may break it"));
    }
    likely.iter().find_map(|guess| met(guess.low, guess.high))
}

fn accesses<'a>(model: Model, step: &Step<'a>) -> Vec<Access<'a>> {
    let byte = |address, word| Access { address, length: 1.0, word };
    let mut found = Vec::new();
    match step.kind {
        Stmt::Command(Command::Poke, operands) => found.push(byte(&operands[0], "POKE")),
        Stmt::Tape { content: TapeContent::Code { start: Some(address), length }, .. } => {
            let length =
                length.as_ref().and_then(|it| constant(model, it)).map_or(1.0, |it| it.to_f64());
            found.push(Access { address, length, word: "CODE" });
        }
        _ => {}
    }
    for expr in step.expressions() {
        match expr {
            Expr::Call(Function::Peek, operands) => found.push(byte(&operands[0], "PEEK")),
            Expr::Call(Function::Usr, operands) if !operands[0].is_text() => {
                found.push(byte(&operands[0], "USR"));
            }
            _ => {}
        }
    }
    found
}

/// The system variables that name a line.
fn line_variables(model: Model) -> &'static [(&'static str, u16)] {
    match model {
        Model::Spectrum | Model::Spectrum128 => {
            &[("NEWPPC", NEWPPC), ("PPC", PPC), ("OLDPPC", OLDPPC)]
        }
        Model::Ts2068 => &[
            ("NEWPPC", NEWPPC),
            ("PPC", PPC),
            ("OLDPPC", OLDPPC),
            ("ERRLN", ts2068::ERRLN),
            ("ERRC", ts2068::ERRC),
        ],
        Model::Zx81 => &[("PPC", zx81::PPC), ("OLDPPC", zx81::OLDPPC), ("NXTLIN", zx81::NXTLIN)],
    }
}

/// One of those whose address is an instruction's operand in DATA, POKEs, strings, remarks or the tape.
fn variable_in_code(outline: &Outline) -> Option<&'static str> {
    /// The last byte of each LD that takes an address.
    const LOADS: [u8; 11] = [0x01, 0x11, 0x21, 0x22, 0x2A, 0x32, 0x3A, 0x43, 0x4B, 0x53, 0x5B];
    let (mut numbers, mut others) = (Vec::new(), outline.image.later_blocks.concat());
    let byte = |expr: &Expr| u8::try_from(constant_word(outline.image.model, expr)?).ok();
    for step in &outline.steps {
        match step.kind {
            Stmt::Data(items) => numbers.extend(items.iter().filter_map(byte)),
            Stmt::Command(Command::Poke, operands) => others.extend(byte(&operands[1])),
            Stmt::Rem(codes) => others.extend(codes),
            _ => {}
        }
        for expr in step.expressions() {
            if let Expr::Text { bytes, .. } = expr {
                others
                    .extend(from_hexadecimal(&String::from_utf8_lossy(bytes)).unwrap_or_default());
            }
        }
    }
    let is_loaded = |address: u16| {
        let mut windows = numbers.windows(3).chain(others.windows(3));
        windows.any(|code| LOADS.contains(&code[0]) && code[1..] == address.to_le_bytes())
    };
    Some(line_variables(outline.image.model).iter().find(|(_, address)| is_loaded(*address))?.0)
}

fn changes(old: &Image, new: &Image) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut add = |addresses, what| changes.push(Change { addresses, what });
    for &(name, address) in line_variables(old.model) {
        let address = usize::from(address);
        add(address..address + 2, format!("{name}, which names a line that renumbering changes"));
    }
    let (starts, new_starts) = (line_starts(old), line_starts(new));
    for (index, (line, renumbered)) in old.lines.iter().zip(&new.lines).enumerate() {
        let (start, end, number) = (starts[index], starts[index + 1], line.number);
        if start != new_starts[index] {
            add(start..end, format!("line {number}, which renumbering would move"));
            continue;
        }
        if number != renumbered.number {
            add(start..start + 2, format!("the number of line {number}"));
        }
        if line.bytes != renumbered.bytes {
            let same = line.bytes.iter().zip(&renumbered.bytes).take_while(|(a, b)| a == b).count();
            let first = start + HEADER_LENGTH + same;
            add(first..end, format!("line {number}, which renumbering would rewrite"));
        }
    }
    let end = starts[old.lines.len()];
    if end != new_starts[old.lines.len()] {
        let what = "what lies after the last line, which renumbering would move";
        add(end..end + old.variables.len() + TRAILING_BYTES, what.into());
    }
    changes
}

/// The address of each line, and then that of the end.
fn line_starts(image: &Image) -> Vec<usize> {
    let mut starts = vec![usize::from(image.model.program_start())];
    for line in &image.lines {
        starts.push(starts[starts.len() - 1] + line.size());
    }
    starts
}

/// The first line with a remark that holds machine code and would move. Other code may call it, and
/// it may hold its own addresses.
fn moved_code(outline: &Outline, new: &Image) -> Option<u16> {
    const RET: u8 = 0xC9;
    const JP: u8 = 0xC3;
    let (old, model) = (outline.image, outline.image.model);
    let (starts, new_starts) = (line_starts(old), line_starts(new));
    let has_moved = |step: &Step| starts[step.line + 1] != new_starts[step.line + 1];
    let is_code = |codes: &[u8]| {
        let is_text = |code: u8| matches!(charset::to_ascii(model, code), Some(b' '..));
        let others = codes.iter().filter(|&&code| !is_text(code));
        others.count() > 1 && (codes.contains(&RET) || codes.contains(&JP))
    };
    let holds_code = |step: &Step| matches!(step.kind, Stmt::Rem(codes) if is_code(codes));
    let step = outline.steps.iter().find(|step| has_moved(step) && holds_code(step))?;
    Some(step.stored.number)
}
