//! The prompt at which a `--debug` build can be looked into. Its expressions are VAL's.

mod typing;

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::data::Visible;
use crate::machine::Machine;
use crate::machine::inspection::Pause;
use crate::platform::files::print;
use crate::spec::{Halt, Place, Report, Result};
use typing::{command, split_outside_brackets};

const HELP: &str = "\
PRINT a;b$(2 TO )   Show values; ? is short for it
LET a(3)=a(2)+1     Change a variable
VARS [NAME]         Show every variable in brief, or one in full
STACK               Show where each RETURN will go
LIST [LINE]         Show the lines around this one, or from LINE on
STEP                Run one statement; an empty row does so again
CONTINUE            Go on, trying again a statement that failed
GO TO LINE          Go on from there
RUN [LINE]          Start again with no variables
BREAK [LINE]        Stop at this line from now on, or no longer; alone, list those lines
QUIT                End the game, as Ctrl-D does
S, C and Q are short for STEP, CONTINUE and QUIT.";

/// How often a window is attended to while the player types.
const GLANCE: Duration = Duration::from_millis(25);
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

struct Visit<'a> {
    zx: &'a mut Machine,
    v: &'a mut dyn Visible,
    pause: Pause,
}

/// Takes commands until one says where to go on. `None` ends the run.
pub(super) fn visit(zx: &mut Machine, v: &mut dyn Visible, pause: Pause) -> Option<Place> {
    zx.board.show_at_prompt();
    tell(&zx.pause_text(pause));
    if !std::mem::replace(&mut zx.inspection.has_prompted, true) {
        tell("PRINT, LET, VARS, STEP and CONTINUE work here. HELP has the rest.");
    }
    let was_stepping = std::mem::take(&mut zx.inspection.is_stepping);
    let mut visit = Visit { zx, v, pause };
    loop {
        let row = read_row(visit.zx)?;
        let row = if was_stepping && row.trim().is_empty() { "STEP" } else { &row };
        for statement in split_outside_brackets(row, ":") {
            match visit.obey(statement) {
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

fn tell(text: &str) {
    if !text.is_empty() {
        print(format!("{text}\n")).ok();
    }
}

/// `None` at the end of the input, or once the game has been told to quit.
fn read_row(zx: &mut Machine) -> Option<String> {
    print("> ").ok()?;
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(io::stdin().lines().next()));
    while !zx.board.is_quitting() {
        match receiver.recv_timeout(GLANCE) {
            Ok(Some(Ok(row))) => return Some(row),
            Ok(Some(Err(error))) if error.kind() == io::ErrorKind::InvalidData => {
                tell("That is not UTF-8 text.");
                return read_row(zx);
            }
            Err(RecvTimeoutError::Timeout) => zx.board.show_at_prompt(),
            _ => break,
        }
    }
    print("\n").ok();
    None
}

impl Visit<'_> {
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
            ("BREAK", _) => Next::Say(self.line_number(rest).map(|line| self.toggle_break(line))?),
            ("CONTINUE" | "CONT" | "C" | "STEP" | "S", "") => {
                let place = self.zx.place_to_continue(self.pause);
                let place = place.ok_or("The program has ended. RUN or GO TO starts it again.")?;
                self.zx.inspection.is_stepping = word.starts_with('S');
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

    fn toggle_break(&mut self, line: Option<u16>) -> String {
        let lines = &mut self.zx.inspection.breakpoints;
        if let Some(line) = line
            && !lines.remove(&line)
        {
            lines.insert(line);
        }
        match lines.iter().map(u16::to_string).collect::<Vec<_>>() {
            lines if lines.is_empty() => "It stops at no line.".into(),
            lines => format!("It stops at {}.", lines.join(", ")),
        }
    }
}
