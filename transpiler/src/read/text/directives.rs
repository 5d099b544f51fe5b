//! The comments that stand for options, such as `# start: 100`.

use super::start::NO_LINE;
use super::words::machine_named;
use super::written::span_in;
use crate::diagnostic::{Diagnostic, Span};
use crate::image::Stated;
use crate::spelling::is_near;
use crate::{Machine, Options, Syntax};

/// Comments that say how to read the listing.
pub const MACHINE: &str = "# machine:";
pub const SYNTAX: &str = "# syntax:";
pub const AS_STORED: &str = "# lines: as stored";

/// Each word, what other tools call the same, and what its value must be.
const DIRECTIVES: [(&str, &[&str], &str); 6] = [
    ("machine", &["model"], "ts2068, spectrum, spectrum128, zx81, ts1000 or ts1500"),
    ("syntax", &[], "one that `--syntax` takes"),
    ("name", &["program", "title"], "some text"),
    ("start", &["autostart", "auto-start", "autorun", "auto"], "a line number"),
    ("speed", &[], "`max` or a number from 0.001 up"),
    ("lenient", &[], "`yes`"),
];

/// Whether the comments at the top say that every row is exactly one line.
pub fn is_as_stored(text: &str) -> bool {
    text.lines().take_while(|row| row.starts_with('#')).any(|row| row.trim_end() == AS_STORED)
}

#[derive(Default)]
pub struct Directives {
    pub machine: Option<Machine>,
    pub syntax: Option<Syntax>,
    pub stated: Stated,
    /// Where the number of `# start:` is.
    pub start_place: Option<Span>,
}

impl Directives {
    /// Whether the comment, without its `#`, was one of these. The error is for one that seems to be.
    /// `origin` is where it is in the file.
    pub fn take(
        &mut self,
        comment: &str,
        origin: usize,
        is_at_top: bool,
    ) -> Result<bool, Diagnostic> {
        let text = comment.trim();
        let (word, rest) = text.split_at(text.find([':', '=', ' ', '\t']).unwrap_or(text.len()));
        let (word, rest) = (word.to_lowercase(), rest.trim_start());
        let value = rest.strip_prefix([':', '=']).unwrap_or(rest).trim();
        let is_like = |(name, others, _): &(&str, &[&str], &str)| {
            is_near(&word, name) || others.contains(&word.as_str())
        };
        let Some((name, _, wanted)) = DIRECTIVES.into_iter().find(is_like) else {
            return Ok(false);
        };
        let is_exact = word == name && rest.starts_with(':');
        let is_valid = Directives::default().set(name, value);
        // Further down, `# name: fire` is more likely to head a subroutine.
        let is_in_place = is_at_top || matches!(name, "machine" | "syntax");
        let hint = match (is_exact, is_valid) {
            (true, true) if is_in_place => {
                if name == "start" {
                    self.start_place = Some(span_in(comment, origin, value));
                }
                return Ok(self.set(name, value));
            }
            (true, false) if is_in_place => format!("the {name} must be {wanted}"),
            // Any text is a name, so only the shape of the comment can show that one was meant.
            _ if name == "name" && (!is_at_top || comment.starts_with(' ') && word != name) => {
                return Ok(false);
            }
            _ if name == "name" && comment.starts_with(' ') && value.contains(' ') => {
                return Ok(false);
            }
            (true, true) => "it counts only above the first line".to_owned(),
            (false, true) => format!("write `# {name}: {value}` above the first line"),
            (false, false) if word == "autostart" => "write `# start: 10`".to_owned(),
            (_, false) => return Ok(false),
        };
        Err(Diagnostic::warning(format!("this comment does not set the {name}")).with_hint(hint))
    }

    /// Whether the value is a possible one.
    fn set(&mut self, name: &str, value: &str) -> bool {
        fn put<T>(place: &mut Option<T>, value: Option<T>) -> bool {
            value.map(|value| *place = Some(value)).is_some()
        }
        let Stated { name: title, start, speed, is_lenient, .. } = &mut self.stated;
        match name {
            "machine" => put(&mut self.machine, machine_named(value)),
            "syntax" => put(&mut self.syntax, value.parse().ok()),
            "start" => put(start, value.parse().ok().filter(|&line| u32::from(line) < NO_LINE)),
            "speed" => put(speed, Options::speed_named(value)),
            "lenient" => {
                *is_lenient = value == "yes";
                *is_lenient
            }
            _ => {
                let quoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
                !value.is_empty() && put(title, Some(quoted.unwrap_or(value).to_owned()))
            }
        }
    }
}
