//! What a `--debug` build knows of each statement's time, for `--profile`.

use crate::spec::{Place, statement};

/// All are in cycles, and leave out what the runtime charges as the statement runs.
#[derive(Clone, Copy, Default)]
pub struct Price {
    pub place: Place,
    /// Charged before the statement, for it and for those that are sure to follow.
    pub paid: u32,
    /// Charged by a FOR or a NEXT that starts a pass, for the NEXT to come.
    pub pass: u32,
    /// What the statement itself takes, of which the last two are parts.
    pub cycles: u32,
    pub finding_lines: u32,
    pub finding_variables: u32,
}

impl Price {
    /// The figures are in the order of the fields.
    pub const fn new(line: u16, number: u8, figures: [u32; 5]) -> Price {
        let [paid, pass, cycles, finding_lines, finding_variables] = figures;
        Price {
            place: statement(line, number),
            paid,
            pass,
            cycles,
            finding_lines,
            finding_variables,
        }
    }
}
