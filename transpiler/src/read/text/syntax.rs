//! The conventions for writing what ASCII lacks, and which of them a listing uses.

use super::{Listing, Sketch, escapes};
use crate::diagnostic::Diagnostic;
use bas2rs_runtime::Model;
use std::str::FromStr;

/// A convention for graphics, inverse characters and control codes in a listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    /// Backslash escapes, as zmakebas, listbasic and BASin write them. On the ZX81, small letters
    /// are inverse.
    Zmakebas,
    /// For the ZX81: `%A` is inverse, and small letters are not.
    Zxtext2p,
    /// Escapes in braces, such as `{A}` and `{INK 2}`.
    Bas2tap,
    /// Backslashes and braces are themselves.
    Plain,
}

impl Syntax {
    /// The names that `from_str` takes.
    pub const NAMES: [&str; 6] = ["zmakebas", "listbasic", "basin", "zxtext2p", "bas2tap", "plain"];

    pub(crate) fn of_list(model: Model) -> Syntax {
        if model == Model::Zx81 { Syntax::Zxtext2p } else { Syntax::Zmakebas }
    }
}

impl FromStr for Syntax {
    type Err = String;

    fn from_str(name: &str) -> Result<Syntax, String> {
        match name.to_ascii_lowercase().as_str() {
            "zmakebas" | "listbasic" | "basin" => Ok(Syntax::Zmakebas),
            "zxtext2p" => Ok(Syntax::Zxtext2p),
            "bas2tap" => Ok(Syntax::Bas2tap),
            "plain" => Ok(Syntax::Plain),
            _ => Err(format!("choose one of {}", Syntax::NAMES.join(", "))),
        }
    }
}

pub fn detect(listing: &Listing, model: Model, notes: &mut Vec<Diagnostic>) -> Syntax {
    let (syntax, doubt) =
        if model == Model::Zx81 { for_zx81(listing) } else { for_colour(listing) };
    notes.extend(doubt);
    syntax
}

/// One tool wrote `[UDG-A]`, and Unicode blocks with left and right swapped.
pub fn has_mirrored_blocks(listing: &Listing, notes: &mut Vec<Diagnostic>) -> bool {
    let is_mirrored = listing.sketches.iter().any(|sketch| sketch.literals.contains("[UDG-"));
    let is_lopsided = |sketch: &Sketch| sketch.literals.contains(|c| "▝▘▗▐▚▜▖▞▌▛▟▙".contains(c));
    if is_mirrored {
        let reading = "its blocks were read mirrored, as the tool that writes `[UDG-A]` drew them";
        notes.extend(doubt(
            listing,
            is_lopsided,
            reading,
            "if they are right as they look, write `\\a` for `[UDG-A]`",
        ));
    }
    is_mirrored
}

fn for_colour(listing: &Listing) -> (Syntax, Option<Diagnostic>) {
    let (mut escapes, mut strays, mut sure_braces, mut braces) = (0, 0, 0, 0);
    for text in listing.sketches.iter().flat_map(|sketch| [&sketch.code, &sketch.literals]) {
        let mut rest = text.as_str();
        while let Some(at) = rest.find(['\\', '{']) {
            rest = &rest[at..];
            let found =
                if rest.starts_with('{') { escapes::bas2tap(rest) } else { escapes::colour(rest) };
            match (rest.starts_with('{'), found.as_ref().map(|(_, length)| &rest[..*length])) {
                (true, Some(escape)) if escape.contains([' ', '+', '-', '(']) => sure_braces += 1,
                (true, Some(_)) => braces += 1,
                (true, None) => {}
                (false, Some(_)) => escapes += 1,
                (false, None) => strays += 1,
            }
            rest = &rest[found.map_or(1, |(_, length)| length)..];
        }
    }
    let defines_graphics = || {
        listing
            .sketches
            .iter()
            .any(|sketch| sketch.code.to_ascii_uppercase().replace(' ', "").contains("USR\""))
    };
    if sure_braces > escapes || braces > 0 && escapes == 0 && defines_graphics() {
        (Syntax::Bas2tap, None)
    } else if braces > 0 && escapes == 0 {
        let has_escape = |sketch: &Sketch| {
            sketch
                .literals
                .match_indices('{')
                .any(|(at, _)| escapes::bas2tap(&sketch.literals[at..]).is_some())
        };
        let reading = "its braces were read as bas2tap's escapes";
        (
            Syntax::Bas2tap,
            doubt(listing, has_escape, reading, "if they are braces, add `--syntax plain`"),
        )
    } else if strays > escapes {
        let has_backslash = |sketch: &Sketch| escapes > 0 && sketch.literals.contains('\\');
        let reading = "its backslashes were read as themselves, since most of them start no escape";
        (
            Syntax::Plain,
            doubt(listing, has_backslash, reading, "if they are escapes, add `--syntax zmakebas`"),
        )
    } else {
        (Syntax::Zmakebas, None)
    }
}

/// The two conventions differ only over small letters and `\"`.
fn for_zx81(listing: &Listing) -> (Syntax, Option<Diagnostic>) {
    let any =
        |test: &dyn Fn(&str) -> bool| listing.sketches.iter().any(|sketch| test(&sketch.literals));
    let has_one_of = |marks: &[&str]| any(&|text| marks.iter().any(|mark| text.contains(mark)));
    let has_capitals = any(&|text| text.contains(|c: char| c.is_ascii_uppercase()));
    let has_small_code =
        listing.sketches.iter().any(|sketch| sketch.code.contains(char::is_lowercase));
    let is_zxtext2p = has_one_of(&["%", "[", "▒", r"\##", r"\,,", r"\~~", r"\@@", r"\;;", r"\!!"]);
    let inverts_digit = |text: &str| {
        text.split(r"\\")
            .flat_map(|part| part.split('\\').skip(1))
            .any(|after| after.starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_zmakebas = has_one_of(&["`", r"\!:", r"\!.", r"\!'", r"\|", r"\@"])
        || any(&inverts_digit)
        || listing.sketches.iter().any(saves_with_small_last_letter);
    if is_zxtext2p || !is_zmakebas && has_small_code && !has_capitals && !has_one_of(&["\\\""]) {
        return (Syntax::Zxtext2p, None);
    }
    if is_zmakebas {
        return (Syntax::Zmakebas, None);
    }
    let differs = |sketch: &Sketch| {
        sketch.literals.contains(|c: char| c.is_ascii_lowercase())
            || sketch.literals.contains("\\\"")
    };
    let reading = "small letters and `\\\"` were read as plain, as zxtext2p has them";
    (
        Syntax::Zxtext2p,
        doubt(listing, differs, reading, "if they are inverse, add `--syntax zmakebas`"),
    )
}

/// A ZX81 that has saved a program leaves the last letter of the name inverse.
fn saves_with_small_last_letter(sketch: &Sketch) -> bool {
    let name = sketch.literals.trim_end().as_bytes();
    super::words::after_word(sketch.code.trim_start(), "SAVE").is_some()
        && matches!(name, [.., before, last] if before.is_ascii_uppercase() && last.is_ascii_lowercase())
}

/// A warning at the first line where the reading matters, if there is one.
fn doubt(
    listing: &Listing,
    matters: impl Fn(&Sketch) -> bool,
    reading: &str,
    hint: &str,
) -> Option<Diagnostic> {
    let line = &listing.layout.lines[listing.sketches.iter().position(matters)?];
    let warning = Diagnostic::warning(format!("this listing can be read in two ways: {reading}"));
    Some(warning.with_hint(hint).at(line.span(0..line.text.len())).in_line(line.number()))
}
