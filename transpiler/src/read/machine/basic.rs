//! The signs of a machine in a program's statements and strings.

use super::signs::{Kind, Signs};
use super::{code, mentions};
use crate::Machine::{Spectrum, Ts2068, Zx81};
use crate::detokenise::drawings;
use crate::read::text::{self, Names, Quoting, Sketch, Word, constant, keywords_in};
use bas2rs_runtime::Model;
use bas2rs_runtime::keyword::Keyword;
use std::collections::HashSet;
use std::fmt::Display;
use std::ops::Range;

const SPECTRUM_START: u16 = Model::Spectrum.program_start();
const TS2068_START: u16 = Model::Ts2068.program_start();
/// From a program's start to the text of a REM in its first line.
const TO_FIRST_REM: u16 = 5;
const COLOUR_SYSTEM_VARIABLES: Range<u16> = 23552..23734;
const ATTRIBUTES: Range<u16> = 22528..23296;
/// A ZX81's first line and the REM in it. On the others these addresses are in the picture.
const ZX81_FIRST_LINE: [u16; 4] = [16509, 16513, 16514, 16515];
/// RAMTOP, D_FILE, DF_CC, VARS, DF_SZ, FRAMES and S_POSN.
const ZX81_SYSTEM_VARIABLES: [u16; 13] =
    [16388, 16389, 16396, 16397, 16398, 16399, 16400, 16401, 16418, 16436, 16437, 16441, 16442];
const FRAMES: &str = "23672";
/// The ways into the Larken disk system of the TS2068, and into TR-DOS on the Spectrum.
const LARKEN: u16 = 100;
const TR_DOS: [u16; 2] = [15616, 15619];
/// A shorter listing may look like a ZX81's by chance.
const FEWEST_FOR_STYLE: usize = 10;

/// The uses of what only some machines have: how many, and the first in words.
#[derive(Default)]
pub struct Uses {
    pub count: usize,
    pub first: String,
}

impl Uses {
    fn add(&mut self, line: u16, what: impl Display) {
        if self.count == 0 {
            self.first = format!("line {line} has {what}");
        }
        self.count += 1;
    }
}

#[derive(Default)]
pub struct Survey {
    pub colour_only: Uses,
    pub ts2068_only: Uses,
    pub zx81_only: Uses,
    pub signs: Signs,
}

impl Survey {
    /// `size` gives the bytes that the lines take in memory.
    pub fn add_program(
        &mut self,
        lines: &[(u16, &Sketch)],
        names: &Names,
        size: impl Fn() -> usize,
    ) {
        let mut lowest_clear = None;
        for &(line, sketch) in lines {
            self.add_punctuation(line, &sketch.code);
            self.add_strings(line, sketch);
            let commands = sketch.statements().filter_map(text::command);
            let others = keywords_in(&sketch.code)
                .filter(|word| !word.keyword.is_command() && !names.has(word.written));
            for word in commands.chain(others) {
                self.add_keyword(line, word);
                if word.keyword == Keyword::Clear
                    && let Some(top) = constant(word.rest)
                    && top > SPECTRUM_START
                    && lowest_clear.is_none_or(|(lowest, _)| top < lowest)
                {
                    lowest_clear = Some((top, line));
                }
            }
        }
        if let Some((top, line)) = lowest_clear {
            self.add_clear(line, top, size());
        }
        self.add_addresses(lines);
        self.add_frame_rate(lines);
        mentions::in_lines(lines, &mut self.signs);
        code::in_data(lines, &mut self.signs);
    }

    /// The signs in how a listing is written, which a tape does not keep.
    pub fn add_spelling(&mut self, lines: &[(u16, &Sketch)]) {
        let (mut joined, mut is_in_style) = (None, lines.len() >= FEWEST_FOR_STYLE);
        for &(line, sketch) in lines {
            if let Some(sign) = sketch.marks().find_map(|mark| zx81_mark(mark, sketch.quoting)) {
                self.signs.add_in(line, Zx81, Kind::Zx81Notation, format_args!("a ZX81's {sign}"));
            }
            is_in_style &= !sketch.code.contains(char::is_lowercase);
            for Word { keyword, written, .. } in sketch.statements().filter_map(text::command) {
                let is_as_on_zx81 = written.eq_ignore_ascii_case(keyword.spelling(Model::Zx81));
                match keyword {
                    Keyword::Randomize | Keyword::Continue if is_as_on_zx81 => {
                        let spelling = keyword.spelling(Model::Zx81);
                        self.signs.add_in(line, Zx81, Kind::Zx81Notation, spelling);
                    }
                    Keyword::GoTo | Keyword::GoSub if is_as_on_zx81 => {
                        joined.get_or_insert(written);
                    }
                    Keyword::GoTo | Keyword::GoSub | Keyword::Randomize => is_in_style = false,
                    _ => {}
                }
            }
        }
        if is_in_style && let Some(jump) = joined {
            let reason =
                format_args!("it is in capitals, with {jump} and nothing that a ZX81 lacks");
            self.signs.add(Zx81, Kind::Zx81Style, reason);
        }
    }

    fn add_punctuation(&mut self, line: u16, code: &str) {
        // Markdown's bold has two stars too, but not between two operands.
        let is_power = |(at, _): (usize, &str)| {
            let (before, after) = (code[..at].trim_end(), code[at + 2..].trim_start());
            !before.is_empty() && !after.is_empty() && text::command(after).is_none()
        };
        if code.match_indices("**").any(is_power) {
            self.zx81_only.add(line, "`**`");
        }
        if code.contains([':', '^', '↑', '\'']) {
            self.colour_only.add(line, "punctuation that the ZX81 lacks");
        }
    }

    fn add_strings(&mut self, line: u16, sketch: &Sketch) {
        for string in sketch.strings() {
            // Some escapes for a ZX81's graphics have these characters.
            if !string.contains('\\') {
                if let Some(bar) = string.chars().find(|&c| c == '|' || c == '~') {
                    let what = format_args!("`{bar}` in a string");
                    self.signs.add_in(line, Spectrum, Kind::Character, what);
                }
                if string.contains(|c: char| c.is_ascii_lowercase()) {
                    self.signs.has_small_letters = true;
                    self.signs.has_mixed_case |= string.contains(|c: char| c.is_ascii_uppercase());
                }
            }
            if string.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("tpi:")) {
                self.signs.add_in(line, Ts2068, Kind::DiskCommand, "a command of the TS-Pico");
            }
        }
    }

    /// Addresses are often put in a variable or a sum, so this follows them back from their use.
    fn add_addresses(&mut self, lines: &[(u16, &Sketch)]) {
        let mut pointers = HashSet::new();
        for &(line, sketch) in lines.iter().rev().chain(lines) {
            for statement in sketch.statements() {
                let statement = statement.to_ascii_lowercase();
                let (target, value) = assignment(&statement);
                let is_used = ["peek", "poke", "usr"].iter().any(|word| value.contains(word))
                    || target.is_some_and(|name| pointers.contains(name));
                if is_used {
                    let words = value.split(|c: char| !c.is_ascii_alphanumeric());
                    pointers.extend(words.map(str::to_owned));
                }
                self.add_numbers(line, value, is_used);
            }
        }
    }

    fn add_numbers(&mut self, line: u16, code: &str, is_used: bool) {
        for number in code.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u16>) {
            let is_first_line = |start| number == start || number == start + TO_FIRST_REM;
            let is_on_screen = number == code::SCREEN || ATTRIBUTES.contains(&number);
            self.signs.has_colour_address |= is_used && is_on_screen;
            let (machine, kind) = if is_used && ZX81_FIRST_LINE.contains(&number) {
                (Zx81, Kind::Zx81Address)
            } else if is_first_line(SPECTRUM_START) {
                (Spectrum, Kind::Address)
            } else if is_first_line(TS2068_START) {
                (Ts2068, Kind::Address)
            } else {
                continue;
            };
            let what = format_args!("{number}, an address in its first line");
            self.signs.add_in(line, machine, kind, what);
        }
    }

    fn add_keyword(&mut self, line: u16, Word { keyword, rest, .. }: Word) {
        // A Spectrum's line of credits starts with ©, which has the code of RESET.
        if keyword == Keyword::Reset && rest.trim_start().starts_with(char::is_alphanumeric) {
            return;
        }
        let spelling = keyword.spelling(Model::Ts2068);
        if keyword.code(Model::Zx81).is_none() {
            self.colour_only.add(line, spelling);
            if keyword.code(Model::Spectrum128).is_none() {
                self.ts2068_only.add(line, spelling);
            }
        } else if keyword.code(Model::Ts2068).is_none() {
            self.zx81_only.add(line, spelling);
        }
        match (keyword, rest.trim_start().chars().next()) {
            (Keyword::Load | Keyword::Save | Keyword::Merge | Keyword::Verify, Some('/')) => {
                let what = format_args!("{spelling} /, of the Oliger disk system");
                self.signs.add_in(line, Ts2068, Kind::DiskCommand, what);
            }
            (Keyword::Usr, Some('"')) => self.signs.has_colour_address = true,
            _ => {}
        }
        if let Some(operand) = constant(rest) {
            self.add_operand(line, keyword, operand);
        }
    }

    fn add_operand(&mut self, line: u16, keyword: Keyword, operand: u16) {
        use Keyword::{In, Out, Peek, Poke, Usr};
        let (machine, kind, place) = match keyword {
            Peek | Poke if COLOUR_SYSTEM_VARIABLES.contains(&operand) => {
                self.signs.has_colour_address = true;
                return;
            }
            Peek | Poke if ZX81_SYSTEM_VARIABLES.contains(&operand) => {
                (Zx81, Kind::Zx81Address, "one of its system variables")
            }
            Poke | Usr if code::SPECTRUM_PROGRAM.contains(&operand) => {
                (Spectrum, Kind::Address, "in its program area")
            }
            Usr if operand == LARKEN => (Ts2068, Kind::DiskCommand, "of the Larken disk system"),
            Usr if TR_DOS.contains(&operand) => (Spectrum, Kind::DiskCommand, "of TR-DOS"),
            Usr => match code::rom_with_routine(operand) {
                Some(machine) => (machine, Kind::RomCall, "a routine of its ROM"),
                None => return,
            },
            In | Out => match code::machine_with_port(operand, keyword == Out) {
                Some(machine) => (machine, Kind::Port, "one of its ports"),
                None => return,
            },
            _ => return,
        };
        let spelling = keyword.spelling(Model::Ts2068);
        self.signs.add_in(line, machine, kind, format_args!("{spelling} {operand}, {place}"));
    }

    /// A TS2068's program starts higher, so there is no CLEAR that fits it alone.
    fn add_clear(&mut self, line: u16, top: u16, size: usize) {
        if usize::from(top) < usize::from(TS2068_START) + size {
            let what = format_args!("CLEAR {top}, which leaves a TS2068 no room");
            self.signs.add_in(line, Spectrum, Kind::Clear, what);
        }
    }

    /// Follows FRAMES through the variables that hold it, to its first division by 50 or 60.
    fn add_frame_rate(&mut self, lines: &[(u16, &Sketch)]) {
        if !lines.iter().any(|(_, sketch)| sketch.code.contains(FRAMES)) {
            return;
        }
        let mut counts = HashSet::from([FRAMES.to_owned()]);
        // A subroutine at the end may read it for a line near the start.
        for &(line, sketch) in lines.iter().chain(lines) {
            for statement in sketch.statements() {
                let statement = statement.to_ascii_lowercase().replace("val", "").replace('"', "");
                let (target, value) = assignment(&statement);
                let mut words = value.split(|c: char| !c.is_ascii_alphanumeric());
                if !words.any(|word| counts.contains(word)) {
                    continue;
                }
                let mut divisors = value.split('/').skip(1).filter_map(constant);
                let (machine, rate) = match divisors.find(|&by| by == 50 || by == 60) {
                    Some(50) => (Spectrum, 50),
                    Some(_) => (Ts2068, 60),
                    None if value.contains('/') => continue,
                    None => {
                        counts.extend(target.map(str::to_owned));
                        continue;
                    }
                };
                let what = format_args!("FRAMES divided by {rate}");
                return self.signs.add_in(line, machine, Kind::Frames, what);
            }
        }
    }
}

/// The variable or function that a statement in small letters defines, if any, and the rest of it.
fn assignment(statement: &str) -> (Option<&str>, &str) {
    let defined = ["let", "for", "def fn"].iter().find_map(|word| statement.strip_prefix(word));
    match defined.and_then(|rest| rest.split_once('=')) {
        Some((target, value)) => (target.split('(').next().map(str::trim), value),
        None => (None, statement),
    }
}

/// The name of the notation that `mark` starts with, if only a ZX81's listing would have it.
fn zx81_mark(mark: &str, quoting: Quoting) -> Option<&'static str> {
    let is_drawn = |drawing| mark.strip_prefix('\\').is_some_and(|rest| rest.starts_with(drawing));
    let mut greys = drawings().skip_while(|&(shape, _)| shape != '▒');
    match *mark.as_bytes() {
        [b'%' | b'\\', b'"', ..] if quoting == Quoting::Zx81 => Some("escaped quote"),
        [b'%', b'A'..=b'Z', ..] | [b'[', b'A'..=b'Z', b']', b'[', ..] => Some("inverse characters"),
        [b'%', one, b'%', other, ..] if one != b'%' && other != b'%' => Some("inverse characters"),
        _ => {
            greys.any(|(shape, it)| mark.starts_with(shape) || is_drawn(it)).then_some("grey block")
        }
    }
}
