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
    /// As zxtext2p and EightyOne write them: `\C9` is a byte. On the ZX81, `%A` is inverse and small
    /// letters are not.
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

/// A warning at the first text that looks like an escape, and that `syntax` takes as it stands.
/// Where backslashes start escapes, each one that does not has a warning of its own.
pub fn unread_escape(listing: &Listing, syntax: Syntax) -> Option<Diagnostic> {
    let looks_like_escape = |text: &str| match text.as_bytes() {
        [b'\\', ..] if matches!(syntax, Syntax::Zmakebas | Syntax::Zxtext2p) => false,
        [b'\\', b'_', next, ..] => next.is_ascii_uppercase(),
        [b'\\', next, ..] => {
            next.is_ascii_alphanumeric() || *next == b'{' || escapes::colour(text).is_some()
        }
        [b'{', next, rest @ ..] => {
            let inside = rest.iter().take(20).take_while(|&&byte| byte != b'\n');
            next.is_ascii_alphanumeric() && inside.into_iter().any(|&byte| byte == b'}')
                || escapes::bas2tap(text).is_some()
        }
        _ => text.starts_with("[UDG"),
    };
    let has_one = |sketch: &Sketch| {
        let mut rest = sketch.literals.as_str();
        while let Some(at) = rest.find(['\\', '{', '[']) {
            let found = escapes::read(&rest[at..], Model::Spectrum, syntax);
            if found.is_none() && looks_like_escape(&rest[at..]) {
                return true;
            }
            rest = &rest[at + found.map_or(1, |(_, length)| length)..];
        }
        false
    };
    let reading = "signs that look like escapes were read as themselves";
    doubt(
        listing,
        has_one,
        reading,
        "name their convention with `--syntax`, or write each code as `\\{16}`",
    )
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
    let defines_graphics = {
        listing
            .sketches
            .iter()
            .any(|sketch| sketch.code.to_ascii_uppercase().replace(' ', "").contains("USR\""))
    };
    let is_eightyone = |sketch: &Sketch| {
        sketch.literals.as_bytes().windows(4).any(|window| match window {
            [b'\\', b'_', b'A'..=b'U', _] => defines_graphics,
            _ => matches!(window, [b'\\', b'1', b'0'..=b'7', b'\\']),
        })
    };
    if listing.sketches.iter().any(is_eightyone) {
        (Syntax::Zxtext2p, None)
    } else if sure_braces > escapes || braces > 0 && escapes == 0 && defines_graphics {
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
        (Syntax::Plain, None)
    } else {
        (Syntax::Zmakebas, None)
    }
}

/// The two conventions differ only over small letters, `\"` and a digit after a backslash.
fn for_zx81(listing: &Listing) -> (Syntax, Option<Diagnostic>) {
    let any =
        |test: &dyn Fn(&str) -> bool| listing.sketches.iter().any(|sketch| test(&sketch.literals));
    let has_one_of = |marks: &[&str]| any(&|text| marks.iter().any(|mark| text.contains(mark)));
    let has_capitals = any(&|text| text.contains(|c: char| c.is_ascii_uppercase()));
    let has_small_code =
        listing.sketches.iter().any(|sketch| sketch.code.contains(char::is_lowercase));
    let is_zxtext2p = has_one_of(&["%", "[", "▒", r"\##", r"\,,", r"\~~", r"\@@", r"\;;", r"\!!"]);
    let has_escape = |test: &dyn Fn(&[u8]) -> bool| {
        any(&|text| {
            text.split(r"\\")
                .flat_map(|part| part.split('\\').skip(1))
                .any(|it| test(it.as_bytes()))
        })
    };
    let is_hex =
        |after: &[u8]| after.get(..2).is_some_and(|pair| pair.iter().all(u8::is_ascii_hexdigit));
    let inverts_digit =
        has_escape(&|after| after.first().is_some_and(u8::is_ascii_digit) && !is_hex(after));
    let is_zxtext2p =
        is_zxtext2p || !inverts_digit && has_escape(&|after| is_hex(after) && after[0] > b'9');
    let is_zmakebas = has_one_of(&["`", r"\!:", r"\!.", r"\!'", r"\|", r"\@"])
        || inverts_digit
        || listing.sketches.iter().any(saves_with_small_last_letter);
    // The other readings of these are a code in hexadecimal, and an inverse digit.
    for (mark, reading, hint) in [
        (
            '#',
            "`#` was read as `£`, as zxtext2p has it",
            "for a code, write `\\88` in place of `#88`",
        ),
        (
            '\\',
            "two digits after a backslash were read as a code, as EightyOne has them",
            "if the first is inverse, add `--syntax zmakebas`",
        ),
    ] {
        let has_mark = |sketch: &Sketch| {
            sketch.literals.split(mark).skip(1).any(|after| is_hex(after.as_bytes()))
        };
        if let Some(doubt) =
            doubt(listing, has_mark, reading, hint).filter(|_| !is_zxtext2p && !is_zmakebas)
        {
            return (Syntax::Zxtext2p, Some(doubt));
        }
    }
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
