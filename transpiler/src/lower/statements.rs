//! The statements that only do something, and go on to the next.

use super::builder::{Builder, Held, Operand};
use super::printing::colour_routines;
use super::subscripts::bounds_or_dots;
use crate::analyse::access::may_reach_variables;
use crate::analyse::symbols::Class;
use crate::ast::{self, Command, TapeAction, TapeContent, Variable};
use crate::ir::routine::{self as rt, Routine};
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
            Print(items) => return self.print(rt::PRINT, items),
            LPrint(items) => return self.print(rt::LPRINT, items),
            Input(items) => return self.input(items),
            Graphic { shape, colours, operands } => return self.graphic(*shape, colours, operands),
            Command(command, operands) => return self.command(*command, operands),
            Colour(colour, value) => {
                self.ask(colour_routines(*colour).1, from_ref(value), &["colour"])
            }
            Restore(line) => self.ask_or_zero(rt::RESTORE, line.as_ref()),
            Clear(None) => Expr::call(rt::CLEAR, []),
            Clear(Some(ramtop)) => self.ask(rt::CLEAR_TO, from_ref(ramtop), &["ramtop"]),
            List { printer, stream: None, from } => {
                self.ask_or_zero(if *printer { rt::LLIST } else { rt::LIST }, from.as_ref())
            }
            List { stream: Some(stream), from, .. } => {
                let operands =
                    vec![self.lowered("channel", stream), self.or_zero("first", from.as_ref())];
                self.ask_with(rt::LIST_TO, operands)
            }
            Delete { from, to } => {
                Expr::call(rt::DELETE, self.optional_pair([from, to], Held::Machine))
            }
            OnErrGoTo(line) => Expr::call(rt::ON_ERR_GO_TO, [self.line_number(line)]),
            OnErrReset => Expr::call(rt::ON_ERR_RESET, []),
            Tape { action, name, content } => self.tape(*action, name, content),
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

    fn or_zero(&mut self, stem: &'static str, expr: Option<&ast::Expr>) -> Operand {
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
                    let setting = self.ask(rt::SOUND, pair, &["register"]);
                    self.stmts.push(Stmt::Do(setting));
                }
                return;
            }
            Command::Disk => {
                for operand in operands {
                    let value = self.value(operand);
                    self.discard(value);
                }
                Expr::call(rt::DISK, [])
            }
            Command::Poke
                if may_reach_variables(
                    self.scope.listing,
                    self.scope.poked_addresses(operands),
                ) =>
            {
                self.ask(rt::POKE_ANY, operands, &["address"])
            }
            Command::Poke => self.ask(rt::POKE, operands, &["address"]),
            Command::Out => self.ask(rt::OUT, operands, &["port"]),
            Command::Beep => self.ask(rt::BEEP, operands, &["seconds", "pitch"]),
            Command::Randomize => self.ask_or_zero(rt::RANDOMIZE, operands.first()),
            Command::Reset => self.ask(
                if operands.is_empty() { rt::RESET } else { rt::RESET_STREAM },
                operands,
                &[],
            ),
            Command::Border => self.ask(rt::BORDER, operands, &["colour"]),
            Command::Close => self.ask(rt::CLOSE, operands, &["channel"]),
            Command::Open => self.ask(rt::OPEN, operands, &["channel"]),
            Command::Pause => self.ask(rt::PAUSE, operands, &["frames"]),
            Command::Unplot => self.ask(rt::UNPLOT, operands, &["across", "up"]),
            Command::Cls => Expr::call(rt::CLS, []),
            Command::Copy => Expr::call(rt::COPY, []),
            Command::Fast => Expr::call(rt::FAST, []),
            Command::Scroll => Expr::call(rt::SCROLL, []),
            Command::Slow => Expr::call(rt::SLOW, []),
        };
        self.stmts.push(Stmt::Do(action));
    }

    fn tape(&mut self, action: TapeAction, name: &ast::Expr, content: &TapeContent) -> Expr {
        let name = self.lowered("name", name);
        let content = match content {
            TapeContent::Program { line: None } => Expr::call(rt::PROGRAM, []),
            TapeContent::Program { line: Some(line) } => {
                Expr::call(rt::PROGRAM_FROM, [self.value(line)])
            }
            TapeContent::Screen => Expr::call(rt::SCREEN_CONTENT, []),
            TapeContent::Data { name, is_text } => {
                Expr::call(rt::ARRAY, [Expr::str(Variable::array(name, *is_text).to_string())])
            }
            TapeContent::Code { start, length } => {
                Expr::call(rt::CODE_CONTENT, self.optional_pair([start, length], Held::Nothing))
            }
        };
        let routine = match action {
            TapeAction::Save => rt::SAVE,
            TapeAction::Load => rt::LOAD,
            TapeAction::Verify => rt::VERIFY,
            TapeAction::Merge => rt::MERGE,
        };
        self.ask_with(routine, vec![name, self.operand("content", content)])
    }
}
