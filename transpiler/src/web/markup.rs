//! What the page and the index share: templates, and text that stays text.

use crate::Machine;
use crate::diagnostic::printable;

/// Replaces each `{{name}}` in one pass, so that no value is taken for a part of the template.
pub fn filled(template: &str, values: &[(&str, String)]) -> String {
    let mut pieces = template.split("{{");
    let mut page = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once("}}").expect("the template closes its braces");
        let (_, value) = values.iter().find(|value| value.0 == name).expect("a known name");
        page.extend([value, rest]);
    }
    page
}

/// For an element's content or a quoted attribute.
pub fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", u32::from(c)),
        _ => c.to_string(),
    };
    printable(text).chars().map(escape).collect()
}

pub fn full_name(machine: Machine) -> &'static str {
    match machine {
        Machine::Ts2068 => "Timex Sinclair 2068",
        Machine::Spectrum => "ZX Spectrum",
        Machine::Spectrum128 => "ZX Spectrum 128K",
        Machine::Zx81 => "ZX81",
        Machine::Ts1000 => "Timex Sinclair 1000",
        Machine::Ts1500 => "Timex Sinclair 1500",
    }
}
