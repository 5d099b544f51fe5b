//! Gathers a program's signs of a machine, and weighs them against each other.

use super::basic::Survey;
use super::signs::Kind;
use super::spectrum128::Signs128;
use super::{code, mentions, numbers};
use crate::Machine;
use crate::detokenise::statements;
use crate::image::{Image, StoredLine};
use crate::read::file::stored;
use crate::read::text::{self, Listing, Names, Quoting, Sketch};
use bas2rs_runtime::model::sysvars::zx81::{MARGIN, VERSN};
use bas2rs_runtime::tape::p::margin_at;
use bas2rs_runtime::{Family, Model};

/// How many of the programs after a loader have a say.
const SEQUELS_HEARD: usize = 8;

#[derive(Default)]
pub struct Evidence {
    survey: Survey,
    of_128k: Signs128,
    has_60_hertz_margin: bool,
}

impl Evidence {
    pub fn add_file_name(&mut self, path: &str) {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        mentions::in_file_name(name, &mut self.survey.signs);
    }

    pub fn add_collection(&mut self, machine: Machine) {
        let reason = "most programs in the same file are for it";
        self.survey.signs.add(machine, Kind::Collection, reason);
    }

    pub fn add_listing(&mut self, listing: &Listing, names: &mut Names) {
        let lines: Vec<_> = listing.sketches().collect();
        lines.iter().for_each(|(_, sketch)| names.add(sketch));
        self.survey.add_program(&lines, names, || stored_size(&lines, names));
        lines.iter().for_each(|&(line, sketch)| self.of_128k.add(line, sketch));
        self.survey.add_spelling(&lines);
        mentions::in_heading(listing.heading(), &mut self.survey.signs);
        code::in_written_remarks(&lines, names, &mut self.survey.signs);
    }

    /// A loader says little, and the programs that it loads run on the same machine.
    pub fn add_with_sequels(&mut self, loader: &Image) {
        if !self.add_saved(loader) {
            return;
        }
        for sequel in stored::sequels(loader).take(SEQUELS_HEARD) {
            if !self.add_saved(&sequel) {
                break;
            }
        }
    }

    /// Returns whether the program may load the next one.
    pub fn add_saved(&mut self, image: &Image) -> bool {
        if image.model.family() == Family::Zx81 {
            let margin = image.zx81_state.get(usize::from(MARGIN - VERSN));
            self.has_60_hertz_margin |= margin == Some(&margin_at(60));
            return false;
        }
        let sketches: Vec<_> =
            image.lines.iter().map(|line| sketch_of_basic(Model::Ts2068, line)).collect();
        let lines: Vec<_> = image.lines.iter().map(|line| line.number).zip(&sketches).collect();
        let mut names = Names::default();
        sketches.iter().for_each(|sketch| names.add(sketch));
        self.survey.add_program(&lines, &names, || image.text().len());
        for line in &image.lines {
            self.of_128k.add(line.number, &sketch_of_basic(Model::Spectrum128, line));
        }
        mentions::in_title(&image.name, &mut self.survey.signs);
        numbers::in_saved(image, &mut self.survey.signs);
        code::in_saved(image, &mut self.survey.signs);
        let loads =
            |statement: &str| statement.starts_with("LOAD \"\"") && !statement.contains("CODE");
        sketches.iter().flat_map(Sketch::statements).any(loads)
    }

    /// It has a keyword or punctuation that the ZX81 lacks.
    pub fn needs_colour(&self) -> bool {
        self.survey.colour_only.count > 0
    }

    /// It has a keyword that the Spectrum lacks.
    pub fn needs_ts2068(&self) -> bool {
        self.survey.ts2068_only.count > 0
    }

    /// It has a statement of 128 BASIC.
    pub fn needs_128k(&self) -> bool {
        self.of_128k.statement.is_some()
    }

    /// The machine that saved a ZX81's file, and the reason.
    pub fn zx81_saver(&self) -> (Machine, &'static str) {
        if self.has_60_hertz_margin {
            (Machine::Ts1000, "the file was saved by a ZX81 at 60 frames a second")
        } else {
            (Machine::Zx81, "the file was saved by one")
        }
    }

    /// The ZX81 or the TS1000 and the reason, if a listing is more likely theirs.
    pub fn zx81(&self) -> Option<(Machine, &str)> {
        let Survey { signs, zx81_only, colour_only, .. } = &self.survey;
        let [zx81, ts1000, spectrum, ts2068] =
            [Machine::Zx81, Machine::Ts1000, Machine::Spectrum, Machine::Ts2068]
                .map(|machine| signs.weight(machine));
        let machine = if ts1000 > 0 { Machine::Ts1000 } else { Machine::Zx81 };
        if zx81_only.count > colour_only.count {
            Some((machine, &zx81_only.first))
        } else if !self.needs_colour() && zx81 + ts1000 > spectrum.max(ts2068) + signs.for_colour()
        {
            Some((machine, signs.reason(machine)?))
        } else {
            None
        }
    }

    /// The TS2068 or a Spectrum and the reason, if there is a sign of any.
    pub fn colour_machine(&self) -> Option<(Machine, &str)> {
        let Survey { signs, ts2068_only, .. } = &self.survey;
        if self.needs_ts2068() {
            return Some((Machine::Ts2068, &ts2068_only.first));
        }
        let is_ts2068 = signs.weight(Machine::Ts2068) > signs.weight(Machine::Spectrum);
        let hardware = self.of_128k.hardware().filter(|_| !is_ts2068);
        if let Some(reason) = self.of_128k.statement.as_deref().or(hardware) {
            return Some((Machine::Spectrum128, reason));
        }
        let machine = if is_ts2068 { Machine::Ts2068 } else { Machine::Spectrum };
        Some((machine, signs.reason(machine)?))
    }
}

/// A saved line up to where it stops being BASIC. Machine code spells keywords by chance.
fn sketch_of_basic(model: Model, line: &StoredLine) -> Sketch {
    let mut sketch = Sketch::of(&statements(model, &line.bytes), Quoting::Plain);
    let mut length = 0;
    for statement in sketch.code.split_inclusive([':', '\n']) {
        let words = without_colour_codes(statement);
        let is_empty = words.trim_end_matches(':').trim().is_empty();
        if words.contains('\\') || !is_empty && text::command(words.trim()).is_none() {
            sketch.literals.clear();
            break;
        }
        length += statement.len();
    }
    sketch.code = without_colour_codes(&sketch.code[..length]);
    sketch
}

/// The codes are listed as `\{INK 2}`, and may stand anywhere in a line.
fn without_colour_codes(code: &str) -> String {
    let mut parts = code.split("\\{");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('}') {
            Some((name, rest)) if name.starts_with(char::is_alphabetic) => plain += rest,
            _ => plain.extend(["\\{", part]),
        }
    }
    plain
}

/// Roughly the bytes that a listing takes in memory.
fn stored_size(lines: &[(u16, &Sketch)], names: &Names) -> usize {
    let size = |(_, sketch): &(u16, &Sketch)| {
        let code = sketch.code.replace('\n', " THEN ");
        let bytes = text::bytes_of(&code, Model::Spectrum, crate::Syntax::Plain, names);
        // An escape is one byte, whatever its length.
        let letters = sketch.literals.lines().filter(|text| !text.contains(['\\', '{']));
        StoredLine { bytes, ..StoredLine::default() }.size() + letters.map(str::len).sum::<usize>()
    };
    lines.iter().map(size).sum()
}
