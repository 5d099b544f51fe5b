//! Which machine a program is for, when the caller does not say.

use super::Options;
use super::file::stored;
use super::text::words::{after_word, is_whole_word, spellings};
use super::text::{Listing, Names, Quoting, Sketch, numbers};
use crate::image::{Image, StoredLine};
use crate::list;
use bas2rs_runtime::Model;
use bas2rs_runtime::keyword::{Keyword, number_mark};
use bas2rs_runtime::machine::rom_call_is_supplied;
use bas2rs_runtime::prelude::Number;
use std::fmt;
use std::ops::Range;

/// A Spectrum's program starts here, where a TS2068 keeps its system.
const SPECTRUM_PROGRAM_AREA: Range<u32> = 23755..26710;
/// Just inside a ZX81's first line, and in the picture on the others.
const ZX81_FIRST_REM: Range<u32> = 16514..16515;
/// D_FILE, DF_CC and VARS.
const ZX81_POINTERS: Range<u32> = 16396..16402;
/// How many of the programs after a loader have a say.
const SEQUELS_HEARD: usize = 8;

/// The machine that was chosen. `Display` gives it and its reason in one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub model: Model,
    pub zx81_frame_rate: u8,
    pub reason: String,
    /// The caller named the machine.
    pub was_given: bool,
}

impl fmt::Display for Choice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let is_timex = self.model == Model::Zx81 && self.zx81_frame_rate == 60;
        let name = if is_timex { "TS1000" } else { self.model.name() };
        write!(formatter, "machine: {name} ({})", self.reason)
    }
}

/// The machine and ZX81 frame rate that a name such as `Timex/Sinclair 1000` means.
pub fn named(name: &str) -> Option<(Model, u8)> {
    let name = name.to_ascii_lowercase().replace([' ', '-'], "");
    let known = [
        ("2068", Model::Ts2068, 50),
        ("spectrum", Model::Spectrum, 50),
        ("1000", Model::Zx81, 60),
        ("1500", Model::Zx81, 60),
        ("zx81", Model::Zx81, 50),
    ];
    known.into_iter().find(|(part, ..)| name.contains(part)).map(|(_, model, rate)| (model, rate))
}

/// A machine, a ZX81's frame rate, and who says so.
pub type Claim = (Model, u8, &'static str);

/// Archives name a file as in `Game (1984)(Author)(TS2068).tzx`.
pub fn in_file_name(name: &str) -> Option<Claim> {
    let tags = name.split(['(', '[']).skip(1).filter_map(|rest| rest.split_once([')', ']']));
    let machines = tags.filter_map(|(tag, _)| match tag.to_ascii_uppercase().as_str() {
        "16K" | "48K" | "16K-48K" | "48K-128K" => Some((Model::Spectrum, 50)),
        // A bare number is more likely to be a year or a count.
        tag => named(tag).filter(|_| tag.starts_with(['T', 'Z', 'S'])),
    });
    // A size stands beside the name of any machine.
    let (model, rate) = machines.min_by_key(|&(model, _)| model == Model::Spectrum)?;
    Some((model, rate, "the file's name says so"))
}

/// The signs of one kind: how many, and the first in words.
#[derive(Default)]
struct Signs {
    count: usize,
    first: String,
}

impl Signs {
    fn add(&mut self, line: u16, what: impl fmt::Display) {
        if self.count == 0 {
            self.first = format!("line {line} has {what}");
        }
        self.count += 1;
    }
}

#[derive(Default)]
pub struct Evidence {
    /// A tape settles whether it is a ZX81.
    is_zx81_tape: Option<bool>,
    stated: Vec<Claim>,
    /// What a file says of itself, which the program's own keywords overrule.
    labelled: Vec<Claim>,
    ts2068_numbers: Signs,
    spectrum_numbers: Signs,
    tool_numbers: Signs,
    colour: Signs,
    ts2068: Signs,
    spectrum: Signs,
    zx81: Signs,
    /// Signs that count only where nothing speaks for a colour machine.
    perhaps_zx81: Signs,
}

impl Evidence {
    pub fn add_tape(&mut self, image: &Image, claims: &[Claim]) {
        self.labelled.extend(claims);
        self.is_zx81_tape.get_or_insert(image.model == Model::Zx81);
        if image.model == Model::Zx81 || !self.add_stored_lines(image) {
            return;
        }
        for sequel in stored::programs(&image.later_blocks, false).take(SEQUELS_HEARD) {
            if !sequel.image.is_ok_and(|image| self.add_stored_lines(&image)) {
                break;
            }
        }
    }

    /// Returns whether the program may load the next one.
    fn add_stored_lines(&mut self, image: &Image) -> bool {
        let texts = image.lines.iter().map(|line| list::statements(Model::Ts2068, &line.bytes));
        let sketches: Vec<_> = texts.map(|text| Sketch::of(&text, Quoting::Plain)).collect();
        let mut names = Names::default();
        names.add(&sketches);
        for (line, sketch) in image.lines.iter().zip(&sketches) {
            self.add_code(line.number, sketch, &names);
            self.add_hidden_numbers(line);
        }
        let statements = || sketches.iter().flat_map(Sketch::statements);
        statements()
            .any(|statement| statement.starts_with("LOAD \"\"") && !statement.contains("CODE"))
    }

    /// The ROMs round some literals differently. So do tools, which give the nearest value or the one below.
    fn add_hidden_numbers(&mut self, line: &StoredLine) {
        let mut rest = &line.bytes[..];
        while let Some(mark) = rest.iter().position(|&code| code == number_mark(Model::Spectrum))
            && let Some((&hidden, after)) = rest[mark + 1..].split_first_chunk()
        {
            let digits = rest[..mark].rsplit(|code| !b"0123456789.Ee".contains(code)).next();
            let digits = str::from_utf8(digits.unwrap_or_default()).unwrap_or_default();
            rest = after;
            let Ok(exact) = digits.parse::<f64>() else { continue };
            let unit = 2f64.powi(i32::from(hidden[0]) - 128 - 32);
            let error = (Number::from_bytes(hidden).to_f64() - exact) / unit;
            let made_by = |model| numbers::decimal(digits, model) == Some(hidden);
            let signs = match (made_by(Model::Ts2068), made_by(Model::Spectrum)) {
                (false, true) => &mut self.spectrum_numbers,
                (_, false) if -1.0 < error && error <= 0.5 => &mut self.tool_numbers,
                (true, false) => &mut self.ts2068_numbers,
                _ => continue,
            };
            signs.add(line.number, format_args!("{digits} as only that ROM stores it"));
        }
    }

    pub fn add_listing(&mut self, listing: &Listing, names: &Names) {
        self.stated.extend(listing.stated_machines());
        self.labelled.extend(listing.claim);
        for (number, sketch) in listing.numbers().zip(listing.sketches()) {
            self.add_code(number, sketch, names);
            self.add_literals(number, &sketch.literals);
            let has_escaped_quote = ["\\\"", "%\""].iter().any(|it| sketch.literals.contains(it));
            if listing.has_zx81_quotes() && has_escaped_quote {
                self.perhaps_zx81.add(number, "a ZX81's escaped quote");
            }
        }
    }

    fn add_code(&mut self, line: u16, sketch: &Sketch, names: &Names) {
        let code = &sketch.code;
        if code.contains("**") {
            self.zx81.add(line, "`**`");
        }
        if code.contains([':', '^', '↑', '\'']) {
            self.colour.add(line, "punctuation that the ZX81 lacks");
        }
        for statement in sketch.statements() {
            if let Some((keyword, length)) = spellings(statement).find(|found| found.0.is_command())
            {
                self.add_keyword(line, keyword, &statement[..length], &statement[length..]);
            }
        }
        for (at, _) in code.char_indices().skip(1) {
            let (before, rest) = code.split_at(at);
            if before.ends_with(|c: char| c.is_ascii_alphabetic()) {
                continue;
            }
            let found = spellings(rest).find(|&(_, length)| is_whole_word(rest, length));
            if let Some((keyword, length)) = found
                && !keyword.is_command()
                && !names.has(&rest[..length])
            {
                self.add_keyword(line, keyword, &rest[..length], &rest[length..]);
            }
        }
    }

    fn add_keyword(&mut self, line: u16, keyword: Keyword, written: &str, rest: &str) {
        let spelling = keyword.spelling(Model::Ts2068);
        if keyword.code(Model::Zx81).is_none() {
            self.colour.add(line, spelling);
            if keyword.code(Model::Spectrum).is_none() {
                self.ts2068.add(line, spelling);
            }
        } else if keyword.code(Model::Ts2068).is_none() {
            self.zx81.add(line, spelling);
        } else if written.len() == 4 && matches!(keyword, Keyword::Randomize | Keyword::Continue) {
            self.perhaps_zx81.add(line, keyword.spelling(Model::Zx81));
        }
        let Some(address) = leading_number(rest) else { return };
        let sign = format!("{spelling} {address}");
        match keyword {
            Keyword::Usr if ZX81_FIRST_REM.contains(&address) => self.perhaps_zx81.add(line, sign),
            Keyword::Peek if ZX81_POINTERS.contains(&address) => self.perhaps_zx81.add(line, sign),
            Keyword::Poke | Keyword::Usr | Keyword::Clear
                if SPECTRUM_PROGRAM_AREA.contains(&address) =>
            {
                self.spectrum.add(line, sign + ", in a Spectrum's program area");
            }
            Keyword::Usr if is_only_in_spectrum_rom(address) => {
                self.spectrum.add(line, sign + ", a routine of the Spectrum's ROM");
            }
            _ => {}
        }
    }

    fn add_literals(&mut self, line: u16, literals: &str) {
        const GREYS: [&str; 12] = [
            r"\##", r"\,,", r"\~~", r"\@@", r"\;;", r"\!!", r"\!:", r"\!.", r"\!'", r"\|:", r"\|.",
            r"\|'",
        ];
        let has_grey_escape =
            literals.contains('\\') && GREYS.iter().any(|grey| literals.contains(grey));
        if has_grey_escape || literals.contains(['▒', '🮏', '🮎', '🮐', '🮑', '🮒']) {
            self.perhaps_zx81.add(line, "a ZX81's grey block");
        }
        let is_inverse = |window: &[u8]| match *window {
            [b'%', letter, ..] if letter.is_ascii_uppercase() => true,
            [b'%', first, b'%', second] => first != b'%' && second != b'%',
            [b'[', letter, b']', b'['] => letter.is_ascii_uppercase(),
            _ => false,
        };
        if format!("{literals}%%").as_bytes().windows(4).any(is_inverse) {
            self.perhaps_zx81.add(line, "a ZX81's inverse characters");
        }
    }

    pub fn choose(self, options: &Options) -> Choice {
        let choice = |model, rate, reason: &str| Choice {
            model,
            zx81_frame_rate: options.zx81_frame_rate.unwrap_or(rate),
            reason: reason.into(),
            was_given: options.model.is_some(),
        };
        if let Some(model) = options.model {
            return choice(model, 50, "from --machine");
        }
        let zx81_reason = match self.is_zx81_tape {
            Some(is_zx81) => is_zx81.then_some("the file was saved by one"),
            None if self.zx81.count > self.colour.count => Some(self.zx81.first.as_str()),
            None if self.colour.count > 0 || self.perhaps_zx81.count == 0 => None,
            None => Some(self.perhaps_zx81.first.as_str()),
        };
        let agrees = |model| (model == Model::Zx81) == zx81_reason.is_some();
        let is_open = self.is_zx81_tape.is_none();
        let stated = self.stated.iter().find(|(model, ..)| agrees(*model));
        let is_possible = |model| match model {
            Model::Zx81 => zx81_reason.is_some() || is_open && self.colour.count == 0,
            _ => zx81_reason.is_none() && (model == Model::Ts2068 || self.ts2068.count == 0),
        };
        let labelled = self.labelled.iter().find(|(model, ..)| is_possible(*model));
        let stated = stated.or(self.stated.first().filter(|_| is_open));
        if let Some(&(model, rate, reason)) = stated.or(labelled) {
            choice(model, rate, reason)
        } else if let Some(reason) = zx81_reason {
            let usual = options.usual_machine.filter(|&(model, _)| model == Model::Zx81);
            choice(Model::Zx81, usual.map_or(50, |(_, rate)| rate), reason)
        } else if self.ts2068.count > 0 {
            choice(Model::Ts2068, 50, &self.ts2068.first)
        } else if self.ts2068_numbers.count > self.spectrum_numbers.count {
            choice(Model::Ts2068, 50, &self.ts2068_numbers.first)
        } else if self.spectrum_numbers.count > self.tool_numbers.count {
            choice(Model::Spectrum, 50, &self.spectrum_numbers.first)
        } else if self.spectrum.count > 0 {
            choice(Model::Spectrum, 50, &self.spectrum.first)
        } else if let Some((model, rate)) = options.usual_machine.filter(|it| is_possible(it.0)) {
            choice(model, rate, "from BAS2RS_MACHINE")
        } else {
            choice(Model::Ts2068, 50, "a guess; for a ZX Spectrum program, add --machine spectrum")
        }
    }
}

fn is_only_in_spectrum_rom(address: u32) -> bool {
    let is_in = |model| address.try_into().is_ok_and(|entry| rom_call_is_supplied(model, entry));
    is_in(Model::Spectrum) && !is_in(Model::Ts2068)
}

/// The number that `code` starts with, bare or as `VAL "…"`.
fn leading_number(code: &str) -> Option<u32> {
    let code = code.trim_start_matches([' ', '(']);
    let digits = after_word(code, "VAL").map_or(code, |rest| rest.trim_start_matches([' ', '"']));
    digits[..digits.bytes().take_while(u8::is_ascii_digit).count()].parse().ok()
}
