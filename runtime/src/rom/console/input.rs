//! INPUT: its prompts and its line editor.

use super::Console;
use super::flags;
use super::items::Item;
use super::position::{FIRST_COLUMN, TOP_LINE};
use super::streams::Reader;
use crate::rom::parser::{self, TextKind, Type};
use crate::spec::codes::{
    AT, COLUMN, DELETE, DOWN, EDIT, ENTER, EXTEND, INK, LEFT, OVER, RIGHT, TAB,
};
use crate::spec::sysvars::{CURCHL, DF_SZ, MODE, S_POSN, SCR_CT};
use crate::spec::{Family, Job, Keyword, Model, Report, Result, charset};

const QUOTE_ADVICE: &str = "The machine takes a quote inside an answer only if it is typed twice";
const CAPS_LOCK_KEY: u8 = COLUMN;
/// In MODE. It lasts for one key.
const EXTENDED_MODE: u8 = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Number,
    Text,
    /// Any codes at all, for INPUT LINE.
    Line,
}

/// An answer that is being typed.
#[derive(Default)]
pub(crate) struct Answer {
    pub codes: Vec<u8>,
    pub cursor: usize,
    /// Where the syntax check failed. It is marked until the next key.
    pub error: Option<usize>,
}

impl Answer {
    fn edit(&mut self, model: Model, key: u8) {
        match key {
            EDIT => *self = Answer::default(),
            LEFT => self.cursor = self.cursor.saturating_sub(1),
            RIGHT => self.cursor = self.codes.len().min(self.cursor + 1),
            DELETE if self.cursor > 0 => {
                self.cursor -= 1;
                self.codes.remove(self.cursor);
            }
            EXTEND => self.make_keyword(model),
            ..b' ' => {}
            // Codes past ASCII are keywords and graphics, in the machine's own numbering.
            128.. => self.insert(key),
            _ => charset::from_ascii(model, key).into_iter().for_each(|code| self.insert(code)),
        }
    }

    fn insert(&mut self, code: u8) {
        self.codes.insert(self.cursor, code);
        self.cursor += 1;
    }

    /// Puts the longest keyword that is spelled out before the cursor in the place of its letters.
    fn make_keyword(&mut self, model: Model) {
        let ascii = |&code| charset::to_ascii(model, code).unwrap_or(0).to_ascii_uppercase();
        let typed: Vec<u8> = self.codes[..self.cursor].iter().map(ascii).collect();
        let keywords =
            Keyword::ALL.iter().filter_map(|key| Some((key.spelling(model), key.code(model)?)));
        let spelled = keywords.filter(|(spelling, _)| typed.ends_with(spelling.as_bytes()));
        if let Some((spelling, code)) = spelled.max_by_key(|(spelling, _)| spelling.len()) {
            self.codes.drain(self.cursor - spelling.len()..self.cursor);
            self.cursor -= spelling.len();
            self.insert(code);
        }
    }

    /// The codes in stretches, each with its offset. The cursor and the error start one each.
    pub fn stretches(&self) -> impl Iterator<Item = (usize, &[u8])> {
        let error = self.error.filter(|&error| error <= self.codes.len()).unwrap_or(0);
        let (first, second) = (self.cursor.min(error), self.cursor.max(error));
        let marked = [0..first, first..second].into_iter().filter(|stretch| !stretch.is_empty());
        let last = std::iter::once(second..self.codes.len());
        marked.chain(last).map(|stretch| (stretch.start, &self.codes[stretch]))
    }

    fn is_stop(&self, model: Model) -> bool {
        let space = charset::from_ascii(model, b' ');
        self.codes.iter().copied().find(|&code| Some(code) != space) == Keyword::Stop.code(model)
    }
}

impl Console<'_> {
    /// Starts an INPUT with its first prompts.
    pub(crate) fn input(&mut self, prompts: &[Item]) -> Result<()> {
        self.board.poll()?;
        match self.board.model.family() {
            Family::Colour => self.select_stream(1).and_then(|()| self.clear_lower_screen())?,
            Family::Zx81 => {}
        }
        self.print_more(prompts)
    }

    pub(crate) fn end_input(&mut self) -> Result<()> {
        match self.board.model.family() {
            Family::Colour => self.leave_lower_screen(),
            Family::Zx81 => Ok(()),
        }
    }

    /// What the upper screen holds now may scroll away without `scroll?`.
    fn leave_lower_screen(&mut self) -> Result<()> {
        let [mut column, mut line] = self.board.memory.word(S_POSN).to_le_bytes();
        if line <= self.board.memory[DF_SZ] {
            (line, column) = (self.board.memory[DF_SZ], FIRST_COLUMN);
        }
        self.board.memory[SCR_CT] = (TOP_LINE + 1).wrapping_sub(line);
        self.board.memory.set_flag(flags::TO_LOWER_SCREEN, false);
        self.move_to(line, column);
        self.clear_lower_screen()
    }

    /// Edits an answer until its syntax is right, and leaves it on the screen as the ROM does.
    pub(crate) fn ask(&mut self, wanted: Wanted) -> Result<Vec<u8>> {
        let mut answer = Answer::default();
        if wanted == Wanted::Text {
            [b'"', b'"', LEFT].into_iter().for_each(|key| answer.edit(self.board.model, key));
        }
        match self.board.model.family() {
            Family::Zx81 => {
                self.zx81_while_editing(|console| console.edit_until_right(&mut answer, wanted))?
            }
            Family::Colour => {
                match self.reader(self.board.memory.word(CURCHL))? {
                    Reader::Keyboard => self.edit_until_right(&mut answer, wanted)?,
                    Reader::Routine(routine) => self.read_answer(routine, &mut answer, wanted)?,
                }
                if self.board.memory.flag(flags::KEYBOARD_CHANNEL) {
                    self.echo_finished(&answer)?;
                }
            }
        }
        if wanted != Wanted::Line && answer.is_stop(self.board.model) {
            self.break_in(self.board.model.spec().reports.on_stop_in_input)?;
            return self.ask(wanted);
        }
        Ok(answer.codes)
    }

    /// Takes an answer from a channel's own routine. Only a keyboard channel gets a second try.
    fn read_answer(&mut self, routine: u16, answer: &mut Answer, wanted: Wanted) -> Result<()> {
        let gives = if wanted == Wanted::Text { Type::Text } else { Type::Number };
        loop {
            let code = self.charge(Job::EditorKey).wait_for_code(routine)?;
            let operands = match code {
                ENTER => {
                    let is_taken = wanted == Wanted::Line
                        || !self.board.memory.flag(flags::KEYBOARD_CHANNEL)
                        || answer.is_stop(self.board.model)
                        || parser::whole(self.board.model, TextKind::Typed, &answer.codes, gives)
                            .is_ok();
                    if is_taken {
                        return Ok(());
                    }
                    continue;
                }
                DOWN if wanted == Wanted::Line => return Err(Report::StopInInput.into()),
                EDIT..INK => {
                    answer.edit(self.board.model, code);
                    continue;
                }
                INK..=OVER => 1,
                AT | TAB => 2,
                _ => 0,
            };
            answer.insert(code);
            for _ in 0..operands {
                answer.insert(self.wait_for_code(routine)?);
            }
            // A routine that never gives ENTER fills the memory.
            self.board.memory.room_in_workspace(answer.codes.len())?;
        }
    }

    fn edit_until_right(&mut self, answer: &mut Answer, wanted: Wanted) -> Result<()> {
        let gives = if wanted == Wanted::Text { Type::Text } else { Type::Number };
        loop {
            match self.charge(Job::EditorKey).board.model.family() {
                Family::Colour => self.echo(answer)?,
                Family::Zx81 => self.zx81_echo(answer)?,
            }
            answer.error = None;
            match self.board.typed_key()? {
                ENTER if wanted == Wanted::Line || answer.is_stop(self.board.model) => {
                    return Ok(());
                }
                ENTER => {
                    match parser::whole(self.board.model, TextKind::Typed, &answer.codes, gives) {
                        Ok(_) => {
                            self.board.session.host.withdraw(QUOTE_ADVICE);
                            return Ok(());
                        }
                        Err(flaw) => answer.error = Some(flaw.offset),
                    }
                    let quotes = answer.codes.iter().filter(|&&code| code == b'"').count();
                    if self.board.model.family() == Family::Colour && quotes > 2 {
                        self.board.session.host.warn(QUOTE_ADVICE);
                    }
                }
                DOWN if wanted == Wanted::Line => self.break_in(Report::StopInInput)?,
                key => {
                    match (self.board.model.family(), key) {
                        (Family::Colour, CAPS_LOCK_KEY) => {
                            let locked = self.board.memory.flag(flags::CAPS_LOCK);
                            self.board.memory.set_flag(flags::CAPS_LOCK, !locked);
                        }
                        (Family::Colour, b' '..) => self.board.memory[MODE] &= !EXTENDED_MODE,
                        (Family::Colour | Family::Zx81, _) => {}
                    }
                    answer.edit(self.board.model, key);
                }
            }
        }
    }
}
