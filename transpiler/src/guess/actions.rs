//! A tally of what a run of statements does.

use super::phrases::{is_question, opening};
use super::text::{literals, readable};
use crate::analyse::listing::{Listing, StmtId};
use crate::analyse::symbols::Symbol;
use crate::ast::{Command, Expr, Function, Item, Stmt};
use crate::outline::{constant, constant_word};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Assign,
    Read,
    Print,
    Ask,
    Draw,
    Sound,
    Poke,
    /// CLS, or a change of colours.
    Style,
    Pause,
    /// PAUSE 0, or a statement that reads the keyboard.
    Key,
    Call,
    MachineCode,
    Tape,
    Other,
}

/// A string that is shown, and that has words in it.
pub struct Message {
    pub text: String,
    /// How many actions come before it.
    pub position: usize,
    pub is_conditional: bool,
    /// It is no prompt, and follows no value.
    pub can_be_heading: bool,
    /// Its statement also shows a variable, which it may label.
    pub is_label: bool,
}

pub struct Actions<'a> {
    pub listing: &'a Listing<'a>,
    pub ids: &'a [StmtId],
    /// Loops, tests and jumps are no actions.
    pub list: Vec<Action>,
    pub messages: Vec<Message>,
    /// What is assigned, in order and with repeats. Counters of loops are left out.
    pub targets: Vec<Symbol>,
    /// How many actions come before an IF first jumps ahead or returns. The rest may not happen.
    pub certain: usize,
}

impl<'a> Actions<'a> {
    pub fn new(listing: &'a Listing<'a>, ids: &'a [StmtId]) -> Actions<'a> {
        let mut actions = Actions {
            listing,
            ids,
            list: Vec::new(),
            messages: Vec::new(),
            targets: Vec::new(),
            certain: usize::MAX,
        };
        let mut line_of_test = None;
        for &id in ids {
            let (stmt, line) = (listing.stmt(id), listing.entries[id].line);
            match stmt {
                Stmt::If(_) => line_of_test = Some(line),
                Stmt::GoTo(_) | Stmt::Return
                    if line_of_test == Some(line) && !repeats(listing, id, ids) =>
                {
                    actions.certain = actions.certain.min(actions.list.len());
                }
                Stmt::Print(items) | Stmt::LPrint(items) | Stmt::Input(items) => {
                    let position = actions.list.len();
                    let is_conditional = line_of_test == Some(line) || items.iter().any(is_choice);
                    let first = items.iter().find(|item| matches!(item, Item::Value(_)));
                    let can_be_heading = !matches!(stmt, Stmt::Input(_))
                        && matches!(first, Some(Item::Value(Expr::Text { .. })));
                    let is_label = items.iter().any(|item| {
                        matches!(item, Item::Value(value) if listing.symbols.read_by(value).is_some())
                    });
                    for text in literals(listing, items) {
                        if opening(&text).is_some() {
                            actions.messages.push(Message {
                                text,
                                position,
                                is_conditional,
                                can_be_heading,
                                is_label,
                            });
                        }
                    }
                }
                Stmt::Let(..) | Stmt::Read(_) | Stmt::Dim { .. } => {
                    actions.targets.extend(listing.symbols.assigned_by(stmt));
                }
                _ => {}
            }
            actions.list.extend(action(listing, stmt));
        }
        actions
    }

    pub fn statements(&self) -> impl Iterator<Item = &'a Stmt> {
        self.ids.iter().map(|&id| self.listing.stmt(id))
    }

    pub fn count(&self, kinds: &[Action]) -> usize {
        self.list.iter().filter(|action| kinds.contains(action)).count()
    }

    pub fn has(&self, kind: Action) -> bool {
        self.list.contains(&kind)
    }

    pub fn are_only(&self, kinds: &[Action]) -> bool {
        self.count(kinds) == self.list.len()
    }

    /// Whether at least two actions in three are of these kinds.
    pub fn are_mostly(&self, kinds: &[Action]) -> bool {
        self.count(kinds) * 3 >= self.list.len() * 2
    }

    pub fn any(&self, test: impl Fn(&Stmt) -> bool) -> bool {
        self.statements().any(test)
    }

    pub fn mentions(&self, test: impl Fn(&Expr) -> bool) -> bool {
        self.statements().flat_map(Stmt::operands).any(|operand| operand.any(&test))
    }

    pub fn has_computed_jump(&self) -> bool {
        let is_computed = |line: &Expr| constant(self.listing.model, line).is_none();
        self.any(|stmt| matches!(stmt, Stmt::GoTo(line) if is_computed(line)))
    }

    pub fn has_for_loop(&self) -> bool {
        self.any(|stmt| matches!(stmt, Stmt::For { .. }))
            && self.any(|stmt| matches!(stmt, Stmt::Next(_)))
    }

    /// The most statements that a GO TO leads back over, to one of these.
    pub fn longest_loop(&self) -> Option<usize> {
        let mut sorted = self.ids.to_vec();
        sorted.sort_unstable();
        let length = |(index, &id): (usize, &StmtId)| {
            let Stmt::GoTo(line) = self.listing.stmt(id) else { return None };
            index.checked_sub(sorted.binary_search(&self.listing.fixed_target(line)?).ok()?)
        };
        sorted.iter().enumerate().filter_map(length).max()
    }
}

/// Whether this is a GO TO back into the run.
fn repeats(listing: &Listing, id: StmtId, run: &[StmtId]) -> bool {
    let Stmt::GoTo(line) = listing.stmt(id) else { return false };
    let Some(target) = listing.fixed_target(line) else { return false };
    run.iter().take_while(|&&earlier| earlier != id).any(|&earlier| earlier == target)
}

/// `"text" AND condition`
fn is_choice(item: &Item) -> bool {
    matches!(item, Item::Value(value @ Expr::Binary(..)) if value.is_text())
}

pub fn is_inkey(expr: &Expr) -> bool {
    matches!(expr, Expr::Call(Function::Inkey, _))
}

fn action(listing: &Listing, stmt: &Stmt) -> Option<Action> {
    let mentions = |test: fn(&Expr) -> bool| stmt.operands().iter().any(|part| part.any(&test));
    let is_usr = |expr: &Expr| matches!(expr, Expr::Call(Function::Usr, at) if !at[0].is_text());
    Some(match stmt {
        _ if stmt.is_inert() => return None,
        _ if mentions(is_inkey) => Action::Key,
        _ if mentions(is_usr) => Action::MachineCode,
        Stmt::Let(..) | Stmt::Dim { .. } => Action::Assign,
        Stmt::Read(_) => Action::Read,
        Stmt::Input(_) if !stmt.targets().is_empty() => Action::Ask,
        Stmt::Print(_) | Stmt::LPrint(_) => Action::Print,
        Stmt::Graphic { .. } | Stmt::Command(Command::Unplot, _) => Action::Draw,
        Stmt::Command(Command::Beep | Command::Sound | Command::Play, _) => Action::Sound,
        Stmt::Command(Command::Poke, _) => Action::Poke,
        Stmt::Command(Command::Pause, frames) => match constant_word(listing.model, &frames[0]) {
            Some(0 | 32768..) => Action::Key,
            _ => Action::Pause,
        },
        Stmt::Input(_)
        | Stmt::Colour(..)
        | Stmt::Command(Command::Border | Command::Cls | Command::Scroll, _) => Action::Style,
        Stmt::GoSub(_) => Action::Call,
        Stmt::Tape { .. } => Action::Tape,
        Stmt::Command(Command::Fast | Command::Slow | Command::Randomize, _)
        | Stmt::If(_)
        | Stmt::For { .. }
        | Stmt::Next(_)
        | Stmt::GoTo(_)
        | Stmt::Return
        | Stmt::Stop
        | Stmt::Run(_)
        | Stmt::Clear(_)
        | Stmt::Restore(_) => return None,
        _ => Action::Other,
    })
}

/// The prompt of the item at `index` of an INPUT: its own, or a question that was just printed.
pub fn prompt(listing: &Listing, id: StmtId, items: &[Item], index: usize) -> Option<String> {
    let is_ask = |item: &Item| matches!(item, Item::Ask { .. });
    let start = items[..index].iter().rposition(is_ask).map_or(0, |ask| ask + 1);
    let own = wording(listing, &items[start..index]);
    if own.is_some() || start > 0 {
        return own;
    }
    for stmt in (0..id).rev().take(3).map(|above| listing.stmt(above)) {
        match stmt {
            Stmt::Print(items) if items.is_empty() => {}
            Stmt::Command(Command::Scroll | Command::Beep, _) => {}
            Stmt::Print(items) => return wording(listing, items).filter(|text| is_question(text)),
            _ => break,
        }
    }
    None
}

/// The last row of text in these items. A value in it is written as a number.
fn wording(listing: &Listing, items: &[Item]) -> Option<String> {
    let has_letters = |text: &str| text.contains(|c: char| c.is_ascii_alphabetic());
    let mut rows = vec![String::new()];
    for item in items {
        match item {
            Item::Value(Expr::Text { bytes, .. }) => *rows.last_mut()? += &readable(listing, bytes),
            Item::Value(_) => *rows.last_mut()? += " 0 ",
            Item::At(..) | Item::Apostrophe | Item::Comma => rows.push(String::new()),
            _ => {}
        }
    }
    rows.into_iter().rfind(|row| has_letters(row))
}
