//! INPUT: its prompts, its line editor and the evaluation of the answer.

use super::codes::{COLUMN, DELETE, DOWN, EDIT, ENTER, EXTEND, LEFT, RIGHT};
use super::flags;
use super::items::Item;
use super::position::{FIRST_COLUMN, TOP_LINE};
use crate::charset;
use crate::keyword::Keyword;
use crate::machine::Machine;
use crate::machine::sysvars::{CURCHL, DF_SZ, MODE, S_POSN, SCR_CT};
use crate::model::Model;
use crate::number::Number;
use crate::pace::Job;
use crate::report::{Report, Result};
use crate::text::Temp;
use crate::variables::Visible;

const CAPS_LOCK_KEY: u8 = COLUMN;
/// In MODE. It lasts for one key.
const EXTENDED_MODE: u8 = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Number,
    Text,
    /// Any codes at all, for INPUT LINE.
    Line,
}

/// An answer that is being typed.
#[derive(Default)]
pub(super) struct Answer {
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

    fn is_stop(&self, model: Model) -> bool {
        let space = charset::from_ascii(model, b' ');
        self.codes.iter().copied().find(|&code| Some(code) != space) == Keyword::Stop.code(model)
    }
}

impl Machine {
    /// Starts an INPUT with its first prompts.
    pub fn input(&mut self, prompts: &[Item]) -> Result<()> {
        self.poll()?;
        if self.model != Model::Zx81 {
            self.select_stream(1)?;
            self.clear_lower_screen()?;
        }
        self.print_more(prompts)
    }

    /// Ends an INPUT. What the upper screen holds now may scroll away without `scroll?`.
    pub fn end_input(&mut self) -> Result<()> {
        if self.model == Model::Zx81 {
            return Ok(());
        }
        let [mut column, mut line] = self.memory.word(S_POSN).to_le_bytes();
        if line <= self.memory[DF_SZ] {
            (line, column) = (self.memory[DF_SZ], FIRST_COLUMN);
        }
        self.memory[SCR_CT] = (TOP_LINE + 1).wrapping_sub(line);
        self.memory.set_flag(flags::TO_LOWER_SCREEN, false);
        self.move_to(line, column);
        self.clear_lower_screen()
    }

    pub fn ask_number(&mut self, variables: &mut dyn Visible) -> Result<Number> {
        let answer = self.ask(Wanted::Number)?;
        self.val(variables, &answer)
    }

    pub fn ask_text(&mut self, variables: &mut dyn Visible) -> Result<Temp> {
        let answer = self.ask(Wanted::Text)?;
        self.val_text(variables, &answer)
    }

    pub fn ask_line(&mut self) -> Result<Temp> {
        Ok(Temp::from(&self.ask(Wanted::Line)?[..]))
    }

    /// A whole INPUT of one number.
    pub fn input_number(
        &mut self,
        variables: &mut dyn Visible,
        prompts: &[Item],
    ) -> Result<Number> {
        self.input(prompts)?;
        let answer = self.ask_number(variables)?;
        self.end_input().map(|()| answer)
    }

    /// A whole INPUT of one string.
    pub fn input_text(&mut self, variables: &mut dyn Visible, prompts: &[Item]) -> Result<Temp> {
        self.input(prompts)?;
        let answer = self.ask_text(variables)?;
        self.end_input().map(|()| answer)
    }

    /// Edits an answer until its syntax is right, and leaves it on the screen as the ROM does.
    fn ask(&mut self, wanted: Wanted) -> Result<Vec<u8>> {
        let mut answer = Answer::default();
        if wanted == Wanted::Text {
            [b'"', b'"', LEFT].into_iter().for_each(|key| answer.edit(self.model, key));
        }
        let stopped = if self.model == Model::Zx81 {
            self.zx81_while_editing(|zx| zx.edit_until_right(&mut answer, wanted))?;
            Report::BreakContRepeats
        } else {
            self.require_keyboard(self.memory.word(CURCHL))?;
            self.edit_until_right(&mut answer, wanted)?;
            self.echo_finished(&answer)?;
            Report::StopInInput
        };
        if wanted != Wanted::Line && answer.is_stop(self.model) {
            self.break_in(stopped)?;
            return self.ask(wanted);
        }
        Ok(answer.codes)
    }

    fn edit_until_right(&mut self, answer: &mut Answer, wanted: Wanted) -> Result<()> {
        loop {
            if self.model == Model::Zx81 {
                self.charge(Job::EditorKey).zx81_echo(answer)?;
            } else {
                self.charge(Job::EditorKey).echo(answer)?;
            }
            answer.error = None;
            match self.typed_key()? {
                ENTER if wanted == Wanted::Line || answer.is_stop(self.model) => return Ok(()),
                ENTER => match self.check_syntax(&answer.codes, wanted == Wanted::Text) {
                    Ok(()) => return Ok(()),
                    Err(offset) => answer.error = Some(offset),
                },
                DOWN if wanted == Wanted::Line => self.break_in(Report::StopInInput)?,
                CAPS_LOCK_KEY if self.model != Model::Zx81 => {
                    let locked = self.memory.flag(flags::CAPS_LOCK);
                    self.memory.set_flag(flags::CAPS_LOCK, !locked);
                }
                key => {
                    if self.model != Model::Zx81 && key >= b' ' {
                        self.memory[MODE] &= !EXTENDED_MODE;
                    }
                    answer.edit(self.model, key);
                }
            }
        }
    }
}
