//! The liberties that a port takes with the ROM's ways, each of which `--keep` can deny.

use std::fmt;
use std::str::FromStr;

/// A way in which a port may differ from the ROM.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Liberty {
    /// Numbers are Rust's. With a name, such as `x` or `a()`, only that variable is meant.
    Numbers(Option<String>),
    /// INPUT and VAL see only the variables that are evidently meant. With a name, only that one is meant.
    Variables(Option<String>),
    /// An INPUT that evidently wants a count or a choice asks again when it is given a fraction.
    Answers,
    /// Time passes in one wait for each loop that a player would notice.
    Time,
    /// The ROM's memory, lines and accidents are left out. Every other liberty rests on this one.
    Machine,
}

impl Liberty {
    /// Each of them, as a whole.
    pub const ALL: [Liberty; 5] = [
        Liberty::Numbers(None),
        Liberty::Variables(None),
        Liberty::Answers,
        Liberty::Time,
        Liberty::Machine,
    ];

    /// Whether denying these denies this one.
    pub(crate) fn is_denied_by(&self, kept: &[Liberty]) -> bool {
        let whole = match self {
            Liberty::Numbers(_) => &Liberty::Numbers(None),
            Liberty::Variables(_) => &Liberty::Variables(None),
            other => other,
        };
        [self, whole, &Liberty::Machine].into_iter().any(|denial| kept.contains(denial))
    }

    /// The variable that it is limited to.
    pub(crate) fn variable(&self) -> Option<&str> {
        match self {
            Liberty::Numbers(name) | Liberty::Variables(name) => name.as_deref(),
            Liberty::Answers | Liberty::Time | Liberty::Machine => None,
        }
    }
}

/// As `--keep` takes it: `numbers`, or `numbers:x`.
impl FromStr for Liberty {
    type Err = String;

    fn from_str(text: &str) -> Result<Liberty, String> {
        let text = text.to_ascii_lowercase().replace(' ', "").replace("$()", "$");
        let (word, variable) = match text.split_once(':') {
            Some((word, variable)) => (word, Some(variable.to_owned())),
            None => (text.as_str(), None),
        };
        match (word, variable) {
            ("numbers", variable) => Ok(Liberty::Numbers(variable)),
            ("variables", variable) => Ok(Liberty::Variables(variable)),
            ("answers", None) => Ok(Liberty::Answers),
            ("time", None) => Ok(Liberty::Time),
            ("machine" | "all", None) => Ok(Liberty::Machine),
            _ => Err("choose numbers, variables, answers, time or machine; \
                      the first two can name a variable, as in numbers:x"
                .into()),
        }
    }
}

impl fmt::Display for Liberty {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Liberty::Numbers(_) => "numbers",
            Liberty::Variables(_) => "variables",
            Liberty::Answers => "answers",
            Liberty::Time => "time",
            Liberty::Machine => "machine",
        })?;
        match self.variable() {
            Some(name) => write!(formatter, ":{name}"),
            None => Ok(()),
        }
    }
}
