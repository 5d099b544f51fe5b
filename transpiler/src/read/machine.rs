//! Which machine a program is for, when the caller does not say.

use super::file::stored;
use super::text::{self, Listing, Names, Quoting, Sketch, keywords_in};
use super::{Content, Entry};
use crate::detokenise::{drawings, statements};
use crate::image::{Image, StoredLine};
use crate::{Diagnostic, Machine, Options};
use bas2rs_runtime::keyword::{Keyword, number_mark};
use bas2rs_runtime::prelude::{Number, rom_call_is_supplied};
use bas2rs_runtime::{Family, Model};
use std::fmt;
use std::ops::Range;

/// A Spectrum's program starts here, where a TS2068 keeps its system.
const SPECTRUM_PROGRAM: Range<u16> = Model::Spectrum.program_start()..Model::Ts2068.program_start();
/// Just inside a ZX81's first line, and in the picture on the others.
const ZX81_FIRST_REM: u16 = 16514;
/// D_FILE, DF_CC and VARS.
const ZX81_POINTERS: Range<u16> = 16396..16402;
/// How many of the programs after a loader have a say.
const SEQUELS_HEARD: usize = 8;

/// The machine that was chosen. `Display` gives it and its reason in one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub machine: Machine,
    pub reason: String,
    /// The caller named the machine.
    pub was_given: bool,
}

impl fmt::Display for Choice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "machine: {} ({})", self.machine.name(), self.reason)
    }
}

/// Archives name a file as in `Game (1984)(Author)(TS2068).tzx`.
pub fn in_file_name(name: &str) -> Option<Machine> {
    let tags = name.split(['(', '[']).skip(1).filter_map(|rest| rest.split_once([')', ']']));
    let machines = tags.filter_map(|(tag, _)| match tag.to_ascii_uppercase().as_str() {
        "16K" | "48K" | "16K-48K" | "48K-128K" => Some(Machine::Spectrum),
        // A bare number is more likely to be a year or a count.
        tag => text::machine_named(tag).filter(|_| tag.starts_with(['T', 'Z', 'S'])),
    });
    // A size stands beside the name of any machine.
    machines.min_by_key(|&machine| machine == Machine::Spectrum)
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

    fn over(&self, others: usize) -> Option<&str> {
        (self.count > others).then_some(&self.first)
    }
}

#[derive(Default)]
struct Evidence {
    colour: Signs,
    ts2068: Signs,
    spectrum: Signs,
    zx81: Signs,
    /// Signs that count only where nothing speaks for a colour machine.
    perhaps_zx81: Signs,
    ts2068_numbers: Signs,
    spectrum_numbers: Signs,
    tool_numbers: Signs,
}

/// Also gathers the names that the listings assign.
pub fn choose<'a>(
    entries: impl Iterator<Item = &'a Entry>,
    names: &mut Names,
    options: &Options,
) -> Result<Choice, Diagnostic> {
    let (mut signs, mut saver, mut stated, mut labels) =
        (Evidence::default(), None, vec![], vec![]);
    for entry in entries {
        labels.extend(&entry.labels);
        match &entry.content {
            Content::Damaged(error) => return Err(error.clone()),
            Content::Saved(image) => {
                saver.get_or_insert(image.model.family());
                // A snapshot leaves no doubt, whatever keywords its graphics look like.
                stated.extend(entry.labels.first().filter(|_| image.snapshot.is_some()));
                signs.add_tape(image);
            }
            Content::Text(listing) => {
                stated.extend(listing.stated_machines());
                signs.add_listing(listing, names);
            }
        }
    }
    let zx81_reason = match saver {
        Some(Family::Zx81) => Some("the file was saved by one"),
        Some(Family::Colour) => None,
        None if signs.colour.count > 0 => signs.zx81.over(signs.colour.count),
        None => signs.zx81.over(0).or(signs.perhaps_zx81.over(0)),
    };
    let family = zx81_reason.map_or(Family::Colour, |_| Family::Zx81);
    let could_run = |&(machine, _): &(Machine, &str)| match machine.model() {
        Model::Ts2068 => zx81_reason.is_none(),
        Model::Spectrum => zx81_reason.is_none() && signs.ts2068.count == 0,
        Model::Zx81 => zx81_reason.is_some() || saver.is_none() && signs.colour.count == 0,
    };
    let usual = options.usual_machine.map(|it| (it, "from BAS2RS_MACHINE")).filter(could_run);
    let by_signs = [
        (usual.map_or(Machine::Zx81, |(machine, _)| machine), zx81_reason),
        (Machine::Ts2068, signs.ts2068.over(0)),
        (Machine::Ts2068, signs.ts2068_numbers.over(signs.spectrum_numbers.count)),
        (Machine::Spectrum, signs.spectrum_numbers.over(signs.tool_numbers.count)),
        (Machine::Spectrum, signs.spectrum.over(0)),
    ];
    let (machine, reason) = (options.machine.map(|machine| (machine, "from --machine")))
        .or(stated.iter().copied().find(|(machine, _)| machine.model().family() == family))
        .or(stated.first().copied().filter(|_| saver.is_none()))
        .or(labels.into_iter().find(could_run))
        .or(by_signs.into_iter().find_map(|(machine, reason)| Some((machine, reason?))))
        .or(usual)
        .unwrap_or((Machine::Ts2068, "a guess; for a ZX Spectrum program, add --machine spectrum"));
    // A TS1500 goes by the name of the TS1000.
    let machine = Machine::of(machine.model(), machine.zx81_frame_rate());
    Ok(Choice { machine, reason: reason.into(), was_given: options.machine.is_some() })
}

impl Evidence {
    fn add_tape(&mut self, loader: &Image) {
        let is_in_doubt = match loader.model.family() {
            Family::Colour => self.add_stored_lines(loader),
            Family::Zx81 => false,
        };
        if is_in_doubt {
            stored::sequels(loader).take(SEQUELS_HEARD).all(|next| self.add_stored_lines(&next));
        }
    }

    /// Returns whether the program may load the next one.
    fn add_stored_lines(&mut self, image: &Image) -> bool {
        let texts = image.lines.iter().map(|line| statements(Model::Ts2068, &line.bytes));
        let sketches: Vec<_> = texts.map(|text| Sketch::of(&text, Quoting::Plain)).collect();
        let mut names = Names::default();
        sketches.iter().for_each(|sketch| names.add(sketch));
        for (line, sketch) in image.lines.iter().zip(&sketches) {
            self.add_code(line.number, sketch, &names);
            self.add_hidden_numbers(line);
        }
        let loads =
            |statement: &str| statement.starts_with("LOAD \"\"") && !statement.contains("CODE");
        sketches.iter().flat_map(Sketch::statements).any(loads)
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
            let made_by = |model| text::decimal(digits, model) == Some(hidden);
            let signs = match (made_by(Model::Ts2068), made_by(Model::Spectrum)) {
                (false, true) => &mut self.spectrum_numbers,
                (_, false) if -1.0 < error && error <= 0.5 => &mut self.tool_numbers,
                (true, false) => &mut self.ts2068_numbers,
                _ => continue,
            };
            signs.add(line.number, format_args!("{digits} as only that ROM stores it"));
        }
    }

    fn add_listing(&mut self, listing: &Listing, names: &mut Names) {
        listing.sketches().for_each(|(_, sketch)| names.add(sketch));
        for (line, sketch) in listing.sketches() {
            self.add_code(line, sketch, names);
            if let Some(sign) = sketch.marks().find_map(|mark| zx81_mark(mark, sketch.quoting)) {
                self.perhaps_zx81.add(line, format_args!("a ZX81's {sign}"));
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
        let commands = sketch.statements().filter_map(text::command);
        let others =
            keywords_in(code).filter(|it| !it.keyword.is_command() && !names.has(it.written));
        commands.chain(others).for_each(|word| self.add_keyword(line, word));
    }

    fn add_keyword(&mut self, line: u16, text::Word { keyword, written, rest }: text::Word) {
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
        // The operand may be written as `VAL "…"`.
        let operand = rest.trim_start_matches(|c| " (\"VALval".contains(c));
        let digits = operand.split(|c: char| !c.is_ascii_digit()).next();
        let Some(Ok(address)) = digits.map(str::parse) else { return };
        let (sign, is_in) =
            (format!("{spelling} {address}"), |it| rom_call_is_supplied(it, address));
        match keyword {
            Keyword::Usr if address == ZX81_FIRST_REM => self.perhaps_zx81.add(line, sign),
            Keyword::Peek if ZX81_POINTERS.contains(&address) => self.perhaps_zx81.add(line, sign),
            Keyword::Poke | Keyword::Usr | Keyword::Clear
                if SPECTRUM_PROGRAM.contains(&address) =>
            {
                self.spectrum.add(line, sign + ", in a Spectrum's program area");
            }
            Keyword::Usr if is_in(Model::Spectrum) && !is_in(Model::Ts2068) => {
                self.spectrum.add(line, sign + ", a routine of the Spectrum's ROM");
            }
            _ => {}
        }
    }
}

/// What of a ZX81's a part of a string or a remark starts with.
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
