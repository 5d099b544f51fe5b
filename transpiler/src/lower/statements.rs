//! The statements that only do something, and go on to the next.

use super::builder::{Builder, Held, Operand};
use super::printing::colour_routines;
use super::subscripts::bounds_or_dots;
use crate::analyse::access::may_reach_variables;
use crate::analyse::symbols::Class;
use crate::ast::{self, Command, TapeAction, TapeContent, Variable};
use crate::ir::Routine;
use crate::ir::{Expr, Stmt};
use std::slice::from_ref;

impl Builder<'_> {
    pub fn perform(&mut self, stmt: &ast::Stmt) {
        use ast::Stmt::*;
        let action = match stmt {
            Let(target, value) => return self.let_unless_redirected(target, value),
            Dim { name, is_text, bounds } => {
                return self
                    .dim(self.scope.listing.symbols.get(Class::of_array(*is_text), name), bounds);
            }
            Read(targets) => return targets.iter().for_each(|target| self.read(target)),
            Print(items) => return self.print(Routine::Print, items),
            LPrint(items) => return self.print(Routine::Lprint, items),
            Input(items) => return self.input(items),
            Graphic { shape, colours, operands } => return self.graphic(*shape, colours, operands),
            Command(command, operands) => return self.command(*command, operands),
            Colour(colour, value) => self.ask(colour_routines(*colour).1, from_ref(value)),
            Restore(line) => self.ask_or_zero(Routine::Restore, line.as_ref()),
            Clear(None) => Expr::call(Routine::Clear, []),
            Clear(Some(ramtop)) => self.ask(Routine::ClearTo, from_ref(ramtop)),
            List { printer, stream: None, from } => self
                .ask_or_zero(if *printer { Routine::Llist } else { Routine::List }, from.as_ref()),
            List { stream: Some(stream), from, .. } => {
                let operands =
                    vec![self.lowered("channel", stream), self.or_zero("first", from.as_ref())];
                self.ask_with(Routine::ListTo, operands)
            }
            Delete { from, to } => {
                Expr::call(Routine::Delete, self.optional_pair([from, to], Held::Machine))
            }
            OnErrGoTo(line) => Expr::call(Routine::OnErrGoTo, [self.line_number(line)]),
            OnErrReset => Expr::call(Routine::OnErrReset, []),
            Tape { action, name, content, is_on_ram_disk } => {
                let routine = match action {
                    TapeAction::Save => Routine::Save,
                    TapeAction::Load => Routine::Load,
                    TapeAction::Verify => Routine::Verify,
                    TapeAction::Merge => Routine::Merge,
                };
                self.tape(routine, name, content, *is_on_ram_disk)
            }
            Empty | Rem(_) | Data(_) | DefFn { .. } => return,
            If(_)
            | For { .. }
            | Next(_)
            | GoTo(_)
            | GoSub(_)
            | Return
            | Stop
            | Run(_)
            | Continue
            | New
            | Nonsense
            | OnErrContinue => {
                unreachable!("`step` lowers the statements that choose what comes next")
            }
        };
        self.stmts.push(Stmt::Do(action));
    }

    pub fn line_number(&mut self, line: &ast::Expr) -> Expr {
        let number = self.value(line).into_number();
        self.last_operand("target", number, Held::Machine)
    }

    pub fn or_zero(&mut self, stem: &'static str, expr: Option<&ast::Expr>) -> Operand {
        let value = expr.map_or(Expr::integer(0), |expr| self.value(expr));
        self.operand(stem, value)
    }

    fn ask_or_zero(&mut self, routine: Routine, expr: Option<&ast::Expr>) -> Expr {
        let operand = self.or_zero("value", expr);
        self.ask_with(routine, vec![operand])
    }

    /// Two counts, with `..` for one that is left out.
    fn optional_pair(&mut self, pair: [&Option<ast::Expr>; 2], held: Held) -> [Expr; 2] {
        let operands = self.counts(pair.into_iter().flatten());
        bounds_or_dots(pair.map(Option::is_some), self.in_order(operands, held))
    }

    fn command(&mut self, command: Command, operands: &[ast::Expr]) {
        let action = match command {
            Command::Sound => {
                for pair in operands.chunks(2) {
                    let setting = self.ask(Routine::Sound, pair);
                    self.stmts.push(Stmt::Do(setting));
                }
                return;
            }
            Command::Disk => {
                for operand in operands {
                    let value = self.value(operand);
                    self.discard(value);
                }
                Expr::call(Routine::Disk, [])
            }
            Command::Poke
                if may_reach_variables(
                    self.scope.listing,
                    self.scope.poked_addresses(operands),
                ) =>
            {
                self.ask(Routine::PokeAny, operands)
            }
            Command::Play => {
                let strings: Vec<&ast::Expr> = operands.iter().collect();
                let voices = self.operand_list(&strings, std::iter::repeat("voice"));
                Expr::call(Routine::Play, [Expr::tuple(self.in_order(voices, Held::Machine))])
            }
            Command::Catalogue => Expr::call(Routine::Catalogue, []),
            Command::Erase => self.ask(Routine::Erase, operands),
            Command::FormatPort => self.ask(Routine::FormatPort, operands),
            Command::Spectrum => Expr::call(Routine::Spectrum, []),
            Command::Poke => self.ask(Routine::Poke, operands),
            Command::Out => self.ask(Routine::Out, operands),
            Command::Beep => self.ask(Routine::Beep, operands),
            Command::Randomize => self.ask_or_zero(Routine::Randomize, operands.first()),
            Command::Reset => self.ask(
                if operands.is_empty() { Routine::Reset } else { Routine::ResetStream },
                operands,
            ),
            Command::Border => self.ask(Routine::Border, operands),
            Command::Close => self.ask(Routine::Close, operands),
            Command::Open => self.ask(Routine::Open, operands),
            Command::Pause => self.ask(Routine::Pause, operands),
            Command::Unplot => self.ask(Routine::Unplot, operands),
            Command::Cls => Expr::call(Routine::Cls, []),
            Command::Copy => Expr::call(Routine::Copy, []),
            Command::Fast => Expr::call(Routine::Fast, []),
            Command::Scroll => Expr::call(Routine::Scroll, []),
            Command::Slow => Expr::call(Routine::Slow, []),
        };
        self.stmts.push(Stmt::Do(action));
    }

    pub fn tape(
        &mut self,
        routine: Routine,
        name: &ast::Expr,
        content: &TapeContent,
        is_on_ram_disk: bool,
    ) -> Expr {
        let name = self.lowered("name", name);
        let content = match content {
            TapeContent::Program { line: None } => Expr::call(Routine::Program, []),
            TapeContent::Program { line: Some(line) } => {
                Expr::call(Routine::ProgramFrom, [self.value(line)])
            }
            TapeContent::Screen => Expr::call(Routine::ScreenContent, []),
            TapeContent::Data { name, is_text } => Expr::call(
                Routine::ArrayContent,
                [Expr::str(Variable::array(name, *is_text).to_string())],
            ),
            TapeContent::Code { start, length } => {
                Expr::call(Routine::CodeContent, self.optional_pair([start, length], Held::Nothing))
            }
        };
        let content = if is_on_ram_disk { content.then(Routine::OnRamDisk, []) } else { content };
        self.ask_with(routine, vec![name, self.operand("content", content)])
    }
}
