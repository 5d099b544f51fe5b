//! Words that belong to another machine or to another BASIC, and what to say about them.

use super::words::{command, is_in_capitals, leading_word, listed};
use crate::diagnostic::{Diagnostic, OUR_BASICS};
use bas2rs_runtime::keyword::Keyword;
use bas2rs_runtime::{Family, Model};

const OF_NEXT_OR_OTHER: &str = "the Spectrum Next's BASIC or another";
const OF_OTHER: &str = "another BASIC";

const STATEMENTS: [(&str, &str); 3] = [
    ("the Spectrum Next's BASIC", "BANK DEFPROC DPOKE DRIVER LAYER PALETTE REG SPRITE TILE"),
    (OF_NEXT_OR_OTHER, "ELSE ENDIF ENDPROC LOCAL PROC REPEAT UNTIL WHILE"),
    (
        OF_OTHER,
        "CALL CASE COLOR COLOUR CONST DECLARE DEFDBL DEFINT DEFSNG DEFSTR DO END FUNCTION GET \
         GRAPHICS HOME HTAB KEY LOCATE LOOP MODE ON OPTION PSET RESUME SCREEN SELECT SUB SWAP SYS \
         TEXT VDU VTAB WAIT WEND WIDTH",
    ),
];
const OPERATORS: &str = "AS DIV ELSE EOR MOD XOR";
const FUNCTIONS: &str = "ASC CHR INSTR LEFT LOG MID RIGHT SPACE SPC STRING";

/// Rows that end a block, in the BASICs that have no line numbers.
const BLOCK_ENDS: [&str; 7] =
    ["END ASM", "END FUNCTION", "END IF", "END SUB", "ENDIF", "ENDPROC", "WEND"];

/// Whether a text with no numbered rows is a program in another BASIC: it has that BASIC's blocks,
/// or most of its rows are statements and some of those are not ours.
pub fn is_unnumbered_program(text: &str) -> bool {
    let rows: Vec<_> = text.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
    let is_ours = |row: &str| command(row).is_some_and(|word| word.is_whole());
    let is_theirs = |row: &str| {
        is_bare_assignment(row) || statement(row).is_some() && is_in_capitals(leading_word(row))
    };
    let statements = rows.iter().filter(|row| is_ours(row) || is_theirs(row)).count();
    has_blocks(text)
        || statements * 2 > rows.len().max(2)
            && rows.iter().any(|row| is_theirs(row))
            && rows.iter().any(|row| is_ours(row))
}

/// `w = 300` or `h(k) = 20`, with no LET.
fn is_bare_assignment(row: &str) -> bool {
    let Some((target, _)) = row.split_once('=') else { return false };
    let name = target.split('(').next().unwrap_or_default().trim().trim_end_matches(['$', '%']);
    name.starts_with(char::is_alphabetic) && leading_word(name) == name && command(name).is_none()
}

fn has_blocks(text: &str) -> bool {
    text.lines().any(|row| row.trim().eq_ignore_ascii_case("LOOP") || unnumbered(row).is_some())
}

/// The error for a row that ends a block, or declares a type as `DIM n AS UBYTE` does.
pub fn unnumbered(row: &str) -> Option<Diagnostic> {
    let words = row.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_uppercase();
    let is_foreign =
        BLOCK_ENDS.contains(&&*words) || words.starts_with("DIM ") && words.contains(" AS ");
    is_foreign.then(|| belongs_to("this row", OF_OTHER))
}

fn belongs_to(what: &str, basic: &str) -> Diagnostic {
    Diagnostic::error(format!("{what} belongs to {basic}")).with_hint(OUR_BASICS)
}

/// The error for text that starts a statement with another BASIC's word.
pub fn statement(text: &str) -> Option<Diagnostic> {
    let word = leading_word(text);
    if command(text).is_some() || text[word.len()..].trim_start().starts_with('=') {
        return None;
    }
    let (word, basic) =
        STATEMENTS.iter().find_map(|&(basic, list)| Some((listed(word, list)?, basic)))?;
    Some(belongs_to(&format!("`{word}`"), basic))
}

pub fn operator(text: &str) -> Option<Diagnostic> {
    Some(belongs_to(&format!("`{}`", listed(leading_word(text), OPERATORS)?), OF_NEXT_OR_OTHER))
}

pub fn function(text: &str) -> Option<Diagnostic> {
    let word = listed(leading_word(text), FUNCTIONS)?;
    let call = ["$(", "("].into_iter().find(|call| text[word.len()..].starts_with(call))?;
    Some(belongs_to(&format!("`{word}{}`", call.trim_end_matches('(')), OF_OTHER))
}

pub fn sign(sign: char, model: Model) -> Option<Diagnostic> {
    match (sign, model.family()) {
        ('^' | '↑', Family::Zx81) => Some(
            Diagnostic::error("`^` is the TS2068's and the Spectrum's")
                .with_hint("the ZX81 writes `**`"),
        ),
        ('%', Family::Colour) => Some(belongs_to("`%`", OF_NEXT_OR_OTHER)),
        _ => None,
    }
}

/// The error for a keyword that `model` lacks.
pub fn keyword(keyword: Keyword, model: Model) -> Diagnostic {
    let (owner, option) =
        match [Model::Spectrum, Model::Ts2068].map(|model| keyword.code(model).is_some()) {
            [true, _] => ("the TS2068 and the ZX Spectrum have", "ts2068"),
            [_, true] => ("the TS2068 has", "ts2068"),
            _ if keyword.code(Model::Spectrum128).is_some() => ("the 128K has", "spectrum128"),
            _ => ("the ZX81 has", "zx81"),
        };
    let spelling = keyword.spelling(Model::Ts2068);
    Diagnostic::error(format!("the {} has no `{spelling}`; {owner} it", model.name()))
        .with_hint(format!("if the program is for that machine, use `--machine {option}`"))
}
