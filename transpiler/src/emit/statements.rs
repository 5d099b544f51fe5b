//! The statements that only do something, and go on to the next.

use super::code::{Code, Type};
use super::printing::colour_name;
use super::subscripts::bounds_or_dots;
use super::syntax::{self, call, checked, integer, machine, path};
use super::writer::{Held, Writer};
use crate::analyse::symbols::Class;
use crate::ast::{Command, Expr, Stmt, TapeAction, TapeContent};
use std::slice::from_ref;

impl Writer<'_> {
    pub fn perform(&mut self, stmt: &Stmt) {
        let action = match stmt {
            Stmt::Let(target, value) => return self.let_unless_redirected(target, value),
            Stmt::Dim { name, is_text, bounds } => {
                return self
                    .dim(self.scope.listing.symbols.get(Class::of_array(*is_text), name), bounds);
            }
            Stmt::Read(targets) => return targets.iter().for_each(|target| self.read(target)),
            Stmt::Print(items) => return self.print("print", items),
            Stmt::LPrint(items) => return self.print("lprint", items),
            Stmt::Input(items) => return self.input(items),
            Stmt::Graphic { shape, colours, operands } => {
                return self.graphic(*shape, colours, operands);
            }
            Stmt::Command(command, operands) => return self.command(*command, operands),
            Stmt::Colour(colour, value) => {
                self.ask_machine(&colour_name(*colour), from_ref(value), &["colour"])
            }
            Stmt::Restore(line) => self.ask_or_zero("restore", line.as_slice()),
            Stmt::Clear(None) => self.show_machine("clear", &[], &[]),
            Stmt::Clear(Some(ramtop)) => {
                self.show_machine("clear_to", from_ref(ramtop), &["ramtop"])
            }
            Stmt::List { printer, stream: None, from } => {
                self.ask_or_zero(if *printer { "llist" } else { "list" }, from.as_slice())
            }
            Stmt::List { stream: Some(stream), from, .. } => {
                let mut operands = vec![self.written("channel", stream)];
                operands.push(
                    from.as_ref().map_or(self.operand("first", Code::integer(0)), |from| {
                        self.written("first", from)
                    }),
                );
                checked(machine(
                    "list_to",
                    self.in_order(operands, Held::MACHINE).into_iter().map(Code::argument),
                ))
            }
            Stmt::Delete { from, to } => {
                let operands = self.counts(from.iter().chain(to));
                checked(machine(
                    "delete",
                    bounds_or_dots(
                        [from.is_some(), to.is_some()],
                        self.in_order(operands, Held::MACHINE),
                    ),
                ))
            }
            Stmt::OnErrGoTo(line) => checked(machine("on_err_go_to", [self.line_number(line)])),
            Stmt::OnErrReset => machine("on_err_reset", []),
            Stmt::Tape { action, name, content } => self.tape(*action, name, content),
            _ => return,
        };
        self.run(action);
    }

    pub fn line_number(&mut self, line: &Expr) -> syn::Expr {
        let code = self.value(line).into_number();
        self.last_operand("target", code, Held::MACHINE).expr
    }

    fn ask_or_zero(&mut self, name: &str, operands: &[Expr]) -> syn::Expr {
        if operands.is_empty() {
            checked(machine(name, [integer(0)]))
        } else {
            self.ask_machine(name, operands, &[])
        }
    }

    fn command(&mut self, command: Command, operands: &[Expr]) {
        let name = format!("{command:?}").to_lowercase();
        let action = match command {
            Command::Sound => {
                for pair in operands.chunks(2) {
                    let setting = self.ask_machine("sound", pair, &["register"]);
                    self.run(setting);
                }
                return;
            }
            Command::Disk => {
                for operand in operands {
                    let code = self.value(operand);
                    self.discard(code);
                }
                self.ask_machine(&name, &[], &[])
            }
            Command::Poke if self.scope.may_reach_variables(&operands[0]) => {
                self.show_machine("poke_any", operands, &["address"])
            }
            Command::Poke | Command::Out => self.ask_machine(&name, operands, &["address"]),
            Command::Beep => self.ask_machine(&name, operands, &["seconds", "pitch"]),
            Command::Randomize => self.ask_or_zero(&name, operands),
            Command::Reset if !operands.is_empty() => {
                self.ask_machine("reset_stream", operands, &[])
            }
            _ => self.ask_machine(&name, operands, &[]),
        };
        self.run(action);
    }

    fn tape(&mut self, action: TapeAction, name: &Expr, content: &TapeContent) -> syn::Expr {
        let name = self.written("name", name);
        let content = match content {
            TapeContent::Program { line: None } => call("Content::program", []),
            TapeContent::Program { line: Some(line) } => {
                call("Content::program_from", [self.value(line).expr])
            }
            TapeContent::Screen => call("Content::screen", []),
            TapeContent::Data { name, is_text } => call(
                "Content::array",
                [syntax::string(&format!("{name}{}", if *is_text { "$" } else { "()" }))],
            ),
            TapeContent::Code { start, length } => {
                let operands = self.counts(start.iter().chain(length));
                call(
                    "Content::code",
                    bounds_or_dots(
                        [start.is_some(), length.is_some()],
                        self.in_order(operands, Held::NOTHING),
                    ),
                )
            }
        };
        let content = self.operand("content", Code::new(content, Type::Bool));
        let arguments =
            self.in_order(vec![name, content], Held::EVERYTHING).into_iter().map(Code::argument);
        checked(machine(
            &format!("{action:?}").to_lowercase(),
            [path("v")].into_iter().chain(arguments),
        ))
    }
}
