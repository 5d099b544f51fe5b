//! The signs of 128 BASIC. More 48K programs break on a 128K than need one, so few things count.

use crate::read::text::{self, Sketch, constant, keywords_in};
use bas2rs_runtime::keyword::Keyword;
use bas2rs_runtime::model::sysvars::spectrum128::{BANK_M, PAGING_CODE, SFSPACE};

const PAGING_PORT: u16 = 32765;
const CHIP_PORT: u16 = 65533;
/// In what is written to the paging port: the 48K's ROM, and the lock.
const ROM_AND_LOCK: u16 = 0x30;
const BASIC_ROM: u16 = 0x10;

#[derive(Default)]
pub struct Signs128 {
    /// Each is a reason, for the first of its kind.
    pub statement: Option<String>,
    hardware: Option<String>,
    /// It does what crashes a 128K, or what only takes one to 48 BASIC.
    is_for_48k: bool,
}

impl Signs128 {
    pub fn add(&mut self, line: u16, sketch: &Sketch) {
        use Keyword::*;
        for word in sketch.statements().filter_map(text::command) {
            let rest = word.rest.trim();
            let what = match word.keyword {
                Play if rest.contains(['"', '$']) && !has_lost_its_let(rest) => "PLAY".to_owned(),
                To48k if rest.is_empty() => "SPECTRUM".to_owned(),
                Save | Load | Verify | Merge | Erase | Cat if rest.starts_with('!') => {
                    format!("{} !", word.written.to_uppercase())
                }
                _ => continue,
            };
            self.statement.get_or_insert(format!("line {line} has {what}"));
        }
        self.is_for_48k |= uses_what_a_128k_took(sketch);
        for word in keywords_in(&sketch.code) {
            let Some(operand) = constant(word.rest) else { continue };
            let value =
                word.rest.split([':', '\n']).next().and_then(|it| constant(it.split_once(',')?.1));
            let crashes = value.is_some_and(|value| value & ROM_AND_LOCK != BASIC_ROM);
            let what = match (word.keyword, operand) {
                (Out, PAGING_PORT) | (Poke, BANK_M) if crashes => None,
                // A 48K program does this so as to load on either machine.
                (Out, PAGING_PORT) if value == Some(BASIC_ROM) => continue,
                (Out, PAGING_PORT) | (In, CHIP_PORT) => Some("one of its ports"),
                (Peek | Poke, BANK_M) | (Peek, SFSPACE) => Some("one of its system variables"),
                _ => continue,
            };
            self.is_for_48k |= what.is_none();
            if let Some(what) = what {
                let spelling = word.written.to_uppercase();
                self.hardware
                    .get_or_insert(format!("line {line} has {spelling} {operand}, {what}"));
            }
        }
    }

    pub fn hardware(&self) -> Option<&str> {
        self.hardware.as_deref().filter(|_| !self.is_for_48k)
    }
}

/// Whether what follows PLAY is the end of a name and then `=`, as in `PLAYER$="x"`.
fn has_lost_its_let(rest: &str) -> bool {
    let after = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    after.trim_start_matches(['$', ' ']).starts_with('=')
}

/// The printer buffer, or the graphics T and U.
fn uses_what_a_128k_took(sketch: &Sketch) -> bool {
    let mut numbers = sketch.code.split(|c: char| !c.is_ascii_digit());
    let has_usr = keywords_in(&sketch.code).any(|word| word.keyword == Keyword::Usr);
    let is_taken = |text: &str| ["t", "u", "\\t", "\\u"].contains(&text.to_lowercase().as_str());
    numbers.any(|digits| digits.parse().is_ok_and(|number| PAGING_CODE.contains(&number)))
        || has_usr && sketch.literals.lines().any(is_taken)
}
