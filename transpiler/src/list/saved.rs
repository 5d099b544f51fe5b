//! The comment rows for what a program was saved with: its variables, and a ZX81's state.

use crate::detokenise::exact_character;
use crate::image::Image;
use crate::read::{RAW_BYTES, SAVED, SCREEN, SHORT, SYSTEM, signed_number, variable_bytes};
use crate::zx81_state::{COLUMNS, ROWS, SETTINGS, Zx81State};
use bas2rs_runtime::Model;
use bas2rs_runtime::prelude::{Number, Saved, SavedVariable, saved_variables, variables_area};

/// Other tools read a row into a buffer of fixed size, so a long value goes on in further rows.
const WIDTH: usize = 100;
const CODES_IN_A_PIECE: usize = 64;
/// Enough to tell any two numbers apart.
const MOST_DIGITS: usize = 11;

/// A variable's name and the parts of its value, in groups that each start a row where one will not do.
struct Assignment {
    target: String,
    groups: Vec<Vec<String>>,
}

pub fn variable_rows(image: &Image) -> String {
    let (model, mut rest, mut rows) = (image.model, &image.variables[..], String::new());
    while !rest.is_empty() {
        let (before, mut odd_length) = (rest.len(), rest.len());
        for variable in saved_variables(model, rest) {
            let assignment = assignment(&variable, model);
            let read_back = variable_bytes(&assignment.text(), model).ok();
            let Some(after) = read_back.and_then(|bytes| rest.strip_prefix(&*bytes)) else {
                odd_length = variables_area(model, &[variable]).len().min(rest.len());
                break;
            };
            rows += &assignment.rows();
            rest = after;
        }
        // What is no variable, or not one as the ROM makes it, is kept as bytes.
        if rest.len() == before {
            let (odd, after) = rest.split_at(odd_length);
            let bytes = odd.iter().map(|byte| vec![byte.to_string()]);
            rows += &Assignment::new(RAW_BYTES.into(), bytes, usize::MAX).rows();
            rest = after;
        }
    }
    rows
}

fn assignment(variable: &SavedVariable, model: Model) -> Assignment {
    let name = variable.name.trim_end_matches("()");
    let sized = |bounds: &[u16]| {
        let bounds: Vec<_> = bounds.iter().map(u16::to_string).collect();
        format!("{name}({})", bounds.join(","))
    };
    let width = |bounds: &[u16]| usize::from(bounds[bounds.len() - 1]).max(1);
    let alone = |parts| Assignment::new(name.into(), [parts].into_iter(), 1);
    match &variable.value {
        Saved::Number(value) => alone(vec![number(*value, model)]),
        Saved::Counter { value, limit, step, body } => {
            let [value, limit, step] = [value, limit, step].map(|it| number(*it, model));
            let mut text = format!("{value} TO {limit} STEP {step} LOOP {}", body.line);
            if model.spec().syntax.has_colons {
                text += &format!(":{}", body.statement);
            }
            alone(vec![text])
        }
        Saved::Numbers { bounds, values } => {
            let values = values.iter().map(|&value| vec![number(value, model)]);
            Assignment::new(sized(bounds), values, width(bounds))
        }
        Saved::Text(codes) => alone(pieces(codes, model)),
        Saved::Characters { bounds, bytes } => {
            let rows = bytes.chunks(width(bounds)).map(|row| pieces(trimmed(row, model), model));
            Assignment::new(sized(bounds), rows, usize::MAX)
        }
    }
}

impl Assignment {
    /// Each value is in pieces, which `+` joins.
    fn new(
        target: String,
        values: impl ExactSizeIterator<Item = Vec<String>>,
        group_size: usize,
    ) -> Assignment {
        let (count, mut groups) = (values.len(), Vec::new());
        for (index, mut pieces) in values.enumerate() {
            let last = pieces.len() - 1;
            pieces[..last].iter_mut().for_each(|piece| piece.push_str(" +"));
            if index + 1 < count {
                pieces[last].push(',');
            }
            match groups.last_mut() {
                Some(group) if index % group_size > 0 => Vec::append(group, &mut pieces),
                _ => groups.push(pieces),
            }
        }
        Assignment { target, groups }
    }

    fn text(&self) -> String {
        format!("{} = {}", self.target, self.groups.concat().join(" "))
    }

    fn rows(&self) -> String {
        let whole = format!("# {SAVED} {}\n", self.text());
        if whole.len() <= WIDTH {
            return whole;
        }
        let mut rows = vec![format!("# {SAVED} {} =", self.target)];
        for group in &self.groups {
            let mut row = format!("#   {}", group[0]);
            for part in &group[1..] {
                if row.len() + part.len() >= WIDTH {
                    rows.push(std::mem::replace(&mut row, "#  ".into()));
                }
                row += &format!(" {part}");
            }
            rows.push(row);
        }
        rows.join("\n") + "\n"
    }
}

/// The fewest digits that the ROM reads as this number, or else near ones and its bytes.
fn number(value: Number, model: Model) -> String {
    let (exact, bytes) = (value.to_f64(), model.bytes_of(value));
    let rounded = |count: usize| {
        let near: f64 = format!("{exact:.*e}", count - 1).parse().unwrap_or(exact);
        let is_ordinary = near == 0.0 || (1e-5..1e10).contains(&near.abs());
        if is_ordinary { near.to_string() } else { format!("{near:E}") }
    };
    // A whole number has two forms, and a point gives the other.
    let mut spellings = (1..=MOST_DIGITS).map(rounded).chain([format!("{exact}.0")]);
    let reads_back = |digits: &String| {
        signed_number(digits, model).is_some_and(|it| model.bytes_of(it) == bytes)
    };
    spellings.find(reads_back).unwrap_or_else(|| {
        let hex: String = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
        format!("{} (0x{hex})", rounded(MOST_DIGITS - 1))
    })
}

fn quoted(codes: &[u8], model: Model) -> String {
    let inside: String = codes.iter().map(|&code| exact_character(model, code)).collect();
    format!("\"{inside}\"")
}

fn pieces(codes: &[u8], model: Model) -> Vec<String> {
    if codes.is_empty() {
        return vec![quoted(codes, model)];
    }
    codes.chunks(CODES_IN_A_PIECE).map(|piece| quoted(piece, model)).collect()
}

/// Without the spaces at its end, which reading puts back.
fn trimmed(codes: &[u8], model: Model) -> &[u8] {
    let space = bas2rs_runtime::charset::from_ascii(model, b' ');
    let last = codes.iter().rposition(|&code| Some(code) != space);
    &codes[..last.map_or(0, |last| last + 1)]
}

/// Whatever differs from a ZX81 that has just been switched on.
pub fn state_rows(image: &Image) -> String {
    let (state, fresh) = (Zx81State::of(&image.zx81_state), Zx81State::fresh());
    let mut settings = String::new();
    for (index, (name, ..)) in SETTINGS.iter().enumerate() {
        settings += &match state.settings[index][..] {
            _ if state.settings[index] == fresh.settings[index] => continue,
            [byte] => format!(" {name}={byte}"),
            [low, high] => format!(" {name}={}", u16::from_le_bytes([low, high])),
            ref bytes => format!(" {name}={}", format!("{bytes:?}").replace(' ', "")),
        };
    }
    let mut rows = String::new();
    if !settings.is_empty() {
        rows += &format!("# {SYSTEM}{settings}\n");
    }
    for (number, row) in state.rows.iter().enumerate().take(ROWS) {
        let text = match row.len() {
            _ if *row == fresh.rows[number] => continue,
            ..COLUMNS => format!("{} {SHORT}", quoted(row, Model::Zx81)),
            COLUMNS => quoted(trimmed(row, Model::Zx81), Model::Zx81),
            _ => quoted(row, Model::Zx81),
        };
        rows += &format!("# {SCREEN} {number:2}: {text}\n");
    }
    rows
}
