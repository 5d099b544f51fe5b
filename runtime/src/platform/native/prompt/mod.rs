//! The prompt at which a `--debug` build can be looked into. Its expressions are VAL's.

mod row;
mod stops;
mod typing;

use crate::data::Visible;
use crate::machine::Machine;
use crate::machine::inspection::{Cause, Pause, Prompt};
use crate::platform::files::print;
use crate::spec::{Halt, Place, Report, Result};
use row::History;
use stops::{Probe, Stepping, Stops};
use typing::{command, split_outside_brackets};

const HELP: &str = "\
PRINT a;b$(2 TO )   Show values; ? is short for it
LET a(3)=a(2)+1     Change a variable
POKE ADDRESS,BYTE   Change memory
VARS [NAME]         Show every variable in brief, or one in full
STACK               Show where each RETURN will go
LIST [LINE]         Show the lines around this one, or from LINE on
STEP                Run one statement; an empty row does so again
OVER                The same, but a GO SUB runs until it has returned
CONTINUE            Go on, trying again a statement that failed
GO TO LINE          Go on from there
RUN [LINE]          Start again with no variables
BREAK [LINE]        Stop at this line from now on, or no longer; alone, list those lines
BREAK LINE IF a>9   Stop there only when this holds
WATCH [VALUE]       Stop whenever this changes, or no longer; alone, list what is watched
QUIT                End the game, as Ctrl-D does
S, O, C and Q are short for STEP, OVER, CONTINUE and QUIT. The arrows edit and recall rows.";

const LINES_BEFORE: usize = 4;
const LINES_LISTED: usize = 12;

/// The error is a complaint for the player.
type Answer<T> = std::result::Result<T, String>;

/// What a command leads to.
enum Next {
    Say(String),
    Resume(Place),
    Quit,
}

/// What the prompt keeps from one visit to the next.
#[derive(Default)]
pub(super) struct Debugger {
    history: History,
    stops: Stops,
}

struct Visit<'a> {
    zx: &'a mut Machine,
    v: &'a mut dyn Visible,
    stops: &'a mut Stops,
    pause: Pause,
}

impl Prompt for Debugger {
    fn cause(
        &mut self,
        zx: &mut Machine,
        v: &mut dyn Visible,
        breakpoint: Option<u16>,
    ) -> Option<Cause> {
        self.stops.cause(zx, v, breakpoint)
    }

    fn visit(&mut self, zx: &mut Machine, v: &mut dyn Visible, pause: Pause) -> Option<Place> {
        zx.board.show_at_prompt();
        self.stops.changes(zx, v).iter().for_each(|change| tell(change));
        tell(&zx.pause_text(pause));
        if !std::mem::replace(&mut zx.inspection.has_prompted, true) {
            tell("PRINT, LET, VARS, STEP and CONTINUE work here. HELP has the rest.");
        }
        let again = match self.stops.stepping.take() {
            Some(Stepping::Into) => "STEP",
            Some(Stepping::Over { .. }) => "OVER",
            None => "",
        };
        let mut visit = Visit { zx, v, stops: &mut self.stops, pause };
        let place = visit.converse(&mut self.history, again);
        // What the player has changed is no news.
        self.stops.changes(zx, v);
        place
    }
}

fn tell(text: &str) {
    if !text.is_empty() {
        print(format!("{text}\n")).ok();
    }
}

impl Visit<'_> {
    /// Takes commands until one says where to go on. An empty row stands for `again`.
    fn converse(&mut self, history: &mut History, again: &str) -> Option<Place> {
        loop {
            let row = row::read(self.zx, history)?;
            let row = if row.trim().is_empty() { again } else { &row };
            for statement in split_outside_brackets(row, ":") {
                match self.obey(statement) {
                    Ok(Next::Say(text)) => tell(&text),
                    Ok(Next::Resume(place)) => return Some(place),
                    Ok(Next::Quit) => return None,
                    Err(complaint) => {
                        tell(&complaint);
                        break;
                    }
                }
            }
        }
    }

    fn obey(&mut self, statement: &str) -> Answer<Next> {
        let Some((word, rest)) = command(statement) else {
            return Ok(Next::Say(String::new()));
        };
        Ok(match (word, rest) {
            ("PRINT" | "?", _) => Next::Say(self.print(rest)?),
            ("LET", _) => self.assign(rest).map(|()| Next::Say(String::new()))?,
            ("VARS", "") => Next::Say(self.zx.variables_text(self.v)),
            ("VARS", name) => {
                let shown = self.zx.variable_in_full(self.v, &name.to_lowercase());
                Next::Say(shown.ok_or_else(|| self.complaint(Report::VariableNotFound.into()))?)
            }
            ("STACK", "") => {
                Next::Say(self.zx.describe_returns().unwrap_or("The GO SUB stack is empty.".into()))
            }
            ("LIST", _) => Next::Say(self.line_number(rest).map(|from| self.list(from))?),
            ("POKE", _) => self.poke(rest).map(|()| Next::Say(String::new()))?,
            ("BREAK", _) => Next::Say(self.set_break(rest)?),
            ("WATCH", _) => Next::Say(self.set_watch(rest)?),
            ("CONTINUE" | "CONT" | "C" | "STEP" | "S" | "OVER" | "O", "") => {
                let place = self.zx.place_to_continue(self.pause);
                let place = place.ok_or("The program has ended. RUN or GO TO starts it again.")?;
                self.stops.stepping = match word {
                    "STEP" | "S" => Some(Stepping::Into),
                    "OVER" | "O" => Some(Stepping::Over { depth: stops::depth(self.zx) }),
                    _ => None,
                };
                Next::Resume(place)
            }
            ("GOTO" | "RUN", _) => {
                let line = self.line_number(rest)?.or((word == "RUN").then_some(0));
                let line = line.ok_or("GO TO takes a line number.")?;
                let place = self.zx.find_line(i32::from(line));
                let place = place.map_err(|_| format!("There is no line from {line} on."))?;
                if word == "RUN" {
                    self.attempt(|zx, mut v| zx.restart(&mut v))?;
                }
                Next::Resume(place)
            }
            ("QUIT" | "Q", "") => Next::Quit,
            ("HELP", _) => Next::Say(HELP.into()),
            _ => return Err("That is not one of this prompt's commands. HELP lists them.".into()),
        })
    }

    fn attempt<T>(
        &mut self,
        action: impl FnOnce(&mut Machine, &mut dyn Visible) -> Result<T>,
    ) -> Answer<T> {
        action(self.zx, self.v).map_err(|halt| self.complaint(halt))
    }

    fn complaint(&self, halt: Halt) -> String {
        let Halt::Report(report) = halt else { return String::new() };
        format!("{} {}", report.code(), self.zx.board.model.message(report))
    }

    fn codes(&mut self, text: &str) -> Answer<Vec<u8>> {
        let variables = self.zx.board.memory.existing_variables(self.v);
        let is_variable = |word: &str| variables.iter().any(|variable| variable.name == word);
        typing::codes(self.zx.board.model, text, is_variable)
    }

    fn print(&mut self, items: &str) -> Answer<String> {
        let mut columns = Vec::new();
        for column in split_outside_brackets(items, ",'") {
            let mut shown = String::new();
            for item in split_outside_brackets(column, ";").filter(|item| !item.trim().is_empty()) {
                let codes = self.codes(item)?;
                shown +=
                    &self.attempt(|zx, v| zx.typed_value(v, &codes).map(|x| zx.printed(&x)))?;
            }
            columns.push(shown);
        }
        Ok(columns.join("\t"))
    }

    fn assign(&mut self, text: &str) -> Answer<()> {
        let target = split_outside_brackets(text, "=").next().unwrap_or_default();
        let value = text.get(target.len() + 1..).ok_or("The form is LET a=value.")?;
        let (target, value) = (self.codes(target)?, self.codes(value)?);
        self.attempt(|zx, v| zx.assign_typed(v, &target, &value))
    }

    fn line_number(&mut self, text: &str) -> Answer<Option<u16>> {
        if text.is_empty() {
            return Ok(None);
        }
        let codes = self.codes(text)?;
        self.attempt(|zx, v| zx.typed_value(v, &codes)?.number()?.to_word()).map(Some)
    }

    fn list(&self, from: Option<u16>) -> String {
        let here = self.zx.paused_at(self.pause).line;
        let numbers: Vec<u16> = self.zx.board.memory.lines().map(|line| line.0).collect();
        let first = numbers.iter().take_while(|&&number| number < from.unwrap_or(here)).count();
        let first = first.saturating_sub(if from.is_some() { 0 } else { LINES_BEFORE });
        let row = |&number: &u16| {
            let mark = if number == here { '>' } else { ' ' };
            format!("{number:4}{mark}{}", self.zx.readable_line(number))
        };
        numbers.iter().skip(first).take(LINES_LISTED).map(row).collect::<Vec<_>>().join("\n")
    }

    fn poke(&mut self, text: &str) -> Answer<()> {
        let [address, byte] = split_outside_brackets(text, ",").collect::<Vec<_>>()[..] else {
            return Err("The form is POKE address,byte.".into());
        };
        let (address, byte) = (self.codes(address)?, self.codes(byte)?);
        self.attempt(|zx, v| {
            let address = zx.typed_value(v, &address)?.number()?;
            let byte = zx.typed_value(v, &byte)?.number()?;
            zx.board.poke(Some(v), address, byte)
        })
    }

    /// An expression that can be worked out before every statement.
    fn probe(&mut self, text: &str) -> Answer<Probe> {
        let codes = self.codes(text)?;
        if !self.attempt(|zx, _| zx.is_repeatable(&codes))? {
            return Err(
                "That would change the game: leave out RND, INKEY$, IN, USR, VAL and FN.".into()
            );
        }
        Ok(Probe { text: text.to_owned(), codes })
    }

    fn set_break(&mut self, text: &str) -> Answer<String> {
        let (line, condition) = typing::split_condition(text);
        let condition = condition.map(|condition| self.probe(condition)).transpose()?;
        let line = self.line_number(line)?;
        if line.is_none() && condition.is_some() {
            return Err("The form is BREAK LINE IF condition. WATCH stops at any line.".into());
        }
        let lines = &mut self.zx.inspection.breakpoints;
        if let Some(line) = line {
            self.stops.conditions.remove(&line);
            if condition.is_some() || !lines.remove(&line) {
                lines.insert(line);
            }
            self.stops.conditions.extend(condition.map(|condition| (line, condition)));
        }
        let shown = |line: &u16| match self.stops.conditions.get(line) {
            Some(condition) => format!("{line} if {}", condition.text),
            None => line.to_string(),
        };
        Ok(match lines.iter().map(shown).collect::<Vec<_>>() {
            lines if lines.is_empty() => "It stops at no line.".into(),
            lines => format!("It stops at {}.", lines.join(", ")),
        })
    }

    fn set_watch(&mut self, text: &str) -> Answer<String> {
        if !text.is_empty() {
            let probe = self.probe(text)?;
            self.stops.toggle_watch(self.zx, self.v, probe);
        }
        Ok(match self.stops.watched().collect::<Vec<_>>() {
            texts if texts.is_empty() => "It watches nothing.".into(),
            texts => format!("It watches {}.", texts.join(", ")),
        })
    }
}
