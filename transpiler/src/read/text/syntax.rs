//! Which convention a listing uses for what ASCII lacks.

use super::escapes::{self, hex_byte};
use super::layout::Layout;
use super::words::after_word;
use super::written::Written;
use crate::{Diagnostic, Syntax};
use bas2rs_runtime::{Family, Model};

const ZXTEXT2P_MARKS: [&str; 9] = ["%", "[", "▒", r"\##", r"\,,", r"\~~", r"\@@", r"\;;", r"\!!"];
const ZMAKEBAS_MARKS: [&str; 6] = ["`", r"\!:", r"\!.", r"\!'", r"\|", r"\@"];

struct Marks<'a> {
    lines: &'a [Written],
    /// Each place where an escape could start, and its line.
    marks: Vec<(&'a str, &'a Written)>,
    notes: &'a mut Vec<Diagnostic>,
}

/// The convention, and whether Unicode blocks are mirrored.
pub fn detect(
    layout: &Layout,
    model: Model,
    stated: Option<Syntax>,
    notes: &mut Vec<Diagnostic>,
) -> (Syntax, bool) {
    let lines = &layout.lines;
    let marks = lines.iter().flat_map(|line| line.sketch.marks().map(move |mark| (mark, line)));
    let mut marks = Marks { lines, marks: marks.collect(), notes };
    let syntax = match model.family() {
        Family::Zx81 => match stated {
            Some(syntax) => syntax,
            None if marks.has_codes_in_brackets(layout.has_bastop_header) => Syntax::Bastop,
            None => marks.for_zx81(),
        },
        Family::Colour => {
            let syntax = stated.unwrap_or_else(|| marks.for_colour());
            let may_be_wrong = stated.is_none() || syntax == Syntax::Bas2tap;
            let hint = "name their convention with `--syntax`, or write each code as `\\{16}`";
            let line = marks.line_with(|mark| may_be_wrong && is_unread_escape(mark, syntax));
            marks.doubt(line, "signs that look like escapes were read as themselves", hint);
            syntax
        }
    };
    // One tool wrote `[UDG-A]`, and Unicode blocks with left and right swapped.
    let is_mirrored = marks.count(|mark| mark.starts_with("[UDG-")) > 0;
    let line =
        marks.line_with(|mark| is_mirrored && mark.starts_with(|c| "▝▘▗▐▚▜▖▞▌▛▟▙".contains(c)));
    let reading = "its blocks were read mirrored, as the tool that writes `[UDG-A]` drew them";
    marks.doubt(line, reading, "if they are right as they look, write `\\a` for `[UDG-A]`");
    (syntax, is_mirrored)
}

/// Where backslashes start escapes, each one that does not has a warning of its own.
fn is_unread_escape(mark: &str, syntax: Syntax) -> bool {
    let is_read = |syntax| escapes::read(mark, Model::Spectrum, syntax).is_some();
    let is_closed = || mark.bytes().take(22).take_while(|&it| it != b'\n').any(|it| it == b'}');
    let looks_like_one = match *mark.as_bytes() {
        [b'\\', ..] if matches!(syntax, Syntax::Zmakebas | Syntax::Zxtext2p) => false,
        [b'\\', next, ..] => {
            next.is_ascii_alphanumeric() || next == b'{' || is_read(Syntax::Zxtext2p)
        }
        [b'{', next, ..] => next.is_ascii_alphanumeric() && is_closed() || is_read(Syntax::Bas2tap),
        _ => mark.starts_with("[UDG"),
    };
    looks_like_one && !is_read(syntax)
}

impl<'a> Marks<'a> {
    fn count(&self, test: impl Fn(&str) -> bool) -> usize {
        self.marks.iter().filter(|(mark, _)| test(mark)).count()
    }

    fn line_with(&self, test: impl Fn(&str) -> bool) -> Option<&'a Written> {
        Some(self.marks.iter().find(|(mark, _)| test(mark))?.1)
    }

    /// Warns at the first line where the reading matters, if there is one.
    fn doubt(&mut self, line: Option<&Written>, reading: &str, hint: &str) {
        self.notes.extend(line.map(|line| {
            let warning =
                Diagnostic::warning(format!("this listing can be read in two ways: {reading}"));
            warning.with_hint(hint).at(line.span(0..line.text.len())).in_line(line.number())
        }));
    }

    fn for_colour(&mut self) -> Syntax {
        let in_braces =
            |mark: &str| escapes::bas2tap(mark).map(|(_, length)| mark[..length].to_owned());
        let escapes = self.count(|mark| mark.starts_with('\\') && escapes::colour(mark).is_some());
        let sure_braces =
            self.count(|mark| in_braces(mark).is_some_and(|it| it.contains([' ', '+', '-', '('])));
        let braces = self.line_with(|mark| escapes == 0 && in_braces(mark).is_some());
        let mut code = self.lines.iter().map(|line| line.sketch.code.to_ascii_uppercase());
        let defines_graphics = code.any(|code| code.replace(' ', "").contains("USR\""));
        let is_eightyone = |mark: &str| match mark.as_bytes() {
            [b'\\', b'_', b'A'..=b'U', ..] => defines_graphics,
            mark => matches!(mark, [b'\\', b'1', b'0'..=b'7', b'\\', ..]),
        };
        if self.count(is_eightyone) > 0 {
            Syntax::Zxtext2p
        } else if sure_braces > escapes || braces.is_some() {
            let line = if sure_braces == 0 && !defines_graphics { braces } else { None };
            let hint = "if they are braces, add `--syntax plain`";
            self.doubt(line, "its braces were read as bas2tap's escapes", hint);
            Syntax::Bas2tap
        } else if self.count(|mark| mark.starts_with('\\')) > escapes * 2 {
            Syntax::Plain
        } else {
            Syntax::Zmakebas
        }
    }

    /// zx81-bastop's `[62]` is a code, where a forum's is two inverse digits.
    fn has_codes_in_brackets(&mut self, has_header: bool) -> bool {
        let in_brackets = |mark: &'a str| mark.strip_prefix('[')?.split_once(']');
        let is_code = |mark: &str| mark.starts_with('[') && escapes::bastop(mark).is_some();
        let marks =
            || self.marks.iter().map(|&(mark, _)| mark).filter(|mark| mark.starts_with('['));
        let is_inverse = |mark| escapes::read(mark, Model::Zx81, Syntax::Zxtext2p).is_some();
        let Some(line) = self.line_with(is_code) else { return false };
        if !has_header && marks().any(|mark| !is_code(mark) && is_inverse(mark)) {
            return false;
        }
        // Inverse characters stand one to a bracket, or all in one.
        let is_in_run =
            |(inside, rest): (&str, &str)| inside.len() > 1 && rest.starts_with(['[', '\\']);
        let is_sure = has_header
            || self.count(|mark| mark.starts_with('%') || mark.starts_with("[!block")) > 0
            || marks().filter_map(in_brackets).any(is_in_run);
        if is_sure {
            return true;
        }
        // These are no characters, so bastop has no other way to write them.
        let is_unprintable = |(inside, _): (&str, &str)| matches!(inside.parse(), Ok(67..=127u8));
        let are_codes = marks().filter_map(in_brackets).any(is_unprintable);
        let (reading, hint) = if are_codes {
            ("its brackets were read as codes", "if they are inverse, add `--syntax zxtext2p`")
        } else {
            ("its brackets were read as inverse", "if they are codes, add `--syntax bastop`")
        };
        self.doubt(Some(line), reading, hint);
        are_codes
    }

    /// The two conventions differ only over small letters, `\"` and a digit after a backslash.
    fn for_zx81(&mut self) -> Syntax {
        let has =
            |marks: &[&str]| self.count(|mark| marks.iter().any(|it| mark.starts_with(it))) > 0;
        let is_code = |mark: &str, sign| mark.starts_with(sign) && hex_byte(mark).is_some();
        let has_digit = |mark: &str| matches!(mark.as_bytes(), [b'\\', b'0'..=b'9', ..]);
        let inverts_digit = self.count(|mark| has_digit(mark) && !is_code(mark, '\\')) > 0;
        let has_code = self.count(|mark| !has_digit(mark) && is_code(mark, '\\')) > 0;
        if has(&ZXTEXT2P_MARKS) || has_code && !inverts_digit {
            return Syntax::Zxtext2p;
        } else if has(&ZMAKEBAS_MARKS)
            || inverts_digit
            || self.lines.iter().any(saves_with_small_letter)
        {
            return Syntax::Zmakebas;
        }
        let with_text =
            |test: fn(char) -> bool| self.lines.iter().find(|it| it.sketch.literals.contains(test));
        let is_all_small = with_text(char::is_uppercase).is_none()
            && self.lines.iter().any(|line| line.sketch.code.contains(char::is_lowercase));
        let small = if is_all_small { None } else { with_text(char::is_lowercase) };
        let plain = small.or(self.line_with(|mark| mark.starts_with("\\\"")));
        let [pound, code] = ['#', '\\'].map(|sign| self.line_with(|mark| is_code(mark, sign)));
        let if_inverse = "if they are inverse, add `--syntax zmakebas`";
        self.doubt(
            pound,
            "`#` was read as `£`, as zxtext2p has it",
            "for a code, write `\\88` for `#88`",
        );
        self.doubt(
            code,
            "digits after a backslash were read as a code, as EightyOne has them",
            if_inverse,
        );
        self.doubt(
            plain,
            "small letters and `\\\"` were read as plain, as zxtext2p has them",
            if_inverse,
        );
        Syntax::Zxtext2p
    }
}

/// A ZX81 that has saved a program leaves the last letter of the name inverse.
fn saves_with_small_letter(line: &Written) -> bool {
    after_word(line.sketch.code.trim_start(), "SAVE").is_some()
        && matches!(line.sketch.literals.trim_end().as_bytes(), [.., b'A'..=b'Z', b'a'..=b'z'])
}
