//! The IR as text, for `emit --ir` and for the tests of the passes. Expressions are in prefix form.

use super::{Expr, Function, Op, Pattern, Program, Repeat, Stmt, Type, spelled};
use std::fmt::{self, Display, Formatter};

impl Display for Program {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        for function in self.order.iter().map(|&id| &self.functions[id]) {
            let printer = Printer { program: self, function };
            let parameters = function.parameters.iter().map(|&id| printer.declared(id));
            let results = function.results.iter().map(|&ty| type_name(ty));
            writeln!(out, "fn {}({}) -> ({})", function.name, spaced(parameters), spaced(results))?;
            printer.list(&function.body, 1, out)?;
        }
        Ok(())
    }
}

fn spaced(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().collect::<Vec<_>>().join(" ")
}

fn type_name(ty: Type) -> String {
    if let Type::Number(kind) = ty { format!("{kind:?}") } else { format!("{ty:?}") }.to_lowercase()
}

struct Printer<'a> {
    program: &'a Program,
    function: &'a Function,
}

impl Printer<'_> {
    fn declared(&self, id: usize) -> String {
        let local = &self.function.locals[id];
        format!(
            "{}{}:{}",
            if local.is_mutable { "mut " } else { "" },
            local.name,
            type_name(local.ty)
        )
    }

    fn list(&self, stmts: &[Stmt], depth: usize, out: &mut Formatter) -> fmt::Result {
        for stmt in stmts {
            writeln!(out, "{:1$}{2}", "", 2 * depth, self.head(stmt))?;
            for (index, body) in stmt.bodies().into_iter().enumerate() {
                match stmt {
                    Stmt::If(..) if index == 1 && !body.is_empty() => {
                        writeln!(out, "{:1$}else", "", 2 * depth)?
                    }
                    Stmt::Match(_, arms) => match arms[index].0 {
                        Pattern::Line(number) | Pattern::Formula(number) => {
                            writeln!(out, "{:1$}case {number}", "", 2 * depth)?
                        }
                        Pattern::Rest(_) => writeln!(out, "{:1$}else", "", 2 * depth)?,
                    },
                    _ => {}
                }
                self.list(body, depth + 1, out)?;
            }
        }
        Ok(())
    }

    fn head(&self, stmt: &Stmt) -> String {
        let mut exprs: Vec<String> = stmt.exprs().into_iter().map(|expr| self.expr(expr)).collect();
        let word = match stmt {
            Stmt::Source(id) => {
                let source = &self.program.sources[*id];
                format!("# {} {}", spelled(source.place), source.text)
            }
            Stmt::Comment(text) => text.clone(),
            Stmt::Bookkeeping(book) => {
                let at = book.at.map(|place| format!("at {}", spelled(place)));
                let cycles = (book.cycles != 0).then(|| format!("spend {}", book.cycles));
                let births = book.births.iter().map(|birth| format!("birth {}", birth.spelling));
                spaced(
                    at.into_iter()
                        .chain(cycles)
                        .chain(births)
                        .chain(book.polls.then(|| "poll".into())),
                )
            }
            Stmt::Let(pattern, _) => {
                exprs[0] = spaced(pattern.locals().into_iter().map(|id| self.declared(id)));
                "let".into()
            }
            Stmt::Do(_) => "do".into(),
            Stmt::Assign(..) => "set".into(),
            Stmt::Update(_) => "update".into(),
            Stmt::If(..) => "if".into(),
            Stmt::Match(..) => "match".into(),
            Stmt::Loop(label, Repeat::Forever, _) => format!("loop '{}", label.line),
            Stmt::Loop(label, Repeat::While(_), _) => format!("while '{}", label.line),
            Stmt::Loop(label, Repeat::For(..), _) => format!("for '{}", label.line),
            Stmt::Block(label, _) => format!("block '{}", label.line),
            Stmt::Break(label) => format!("break '{}", label.line),
            Stmt::Continue(label) => format!("continue '{}", label.line),
            Stmt::Return(_) | Stmt::Tail(_) => "return".into(),
        };
        spaced([word].into_iter().chain(exprs))
    }

    fn expr(&self, expr: &Expr) -> String {
        let operands = expr.operands.iter().map(|operand| self.expr(operand));
        let word = match &expr.op {
            Op::Integer(value) => return value.to_string(),
            Op::Decimal { written, exact } => return format!("{:?}", written.unwrap_or(*exact)),
            Op::Bytes(codes) => return format!("\"{}\"", codes.escape_ascii()),
            Op::Str(text) | Op::Encoded(_, text) => return format!("{text:?}"),
            Op::Name(name) => return name.clone(),
            Op::Local(id) => return self.function.locals[*id].name.clone(),
            Op::Field(id) => return format!("v.{}", self.program.variables[*id].name),
            Op::Constant(id) => return self.program.variables[*id].name.clone(),
            Op::Variables => return "v".into(),
            Op::Try => return spaced(operands) + "?",
            Op::Routine(routine) => routine.name(),
            Op::Call(id, _) | Op::Function(id) => self.program.functions[*id].name.clone(),
            Op::Binary(op) => format!("{op:?}").to_lowercase(),
            op => format!("{op:?}")
                .chars()
                .take_while(char::is_ascii_alphabetic)
                .collect::<String>()
                .to_lowercase(),
        };
        let ty =
            if expr.ty == Type::Other { String::new() } else { format!(":{}", type_name(expr.ty)) };
        format!("({})", spaced([word + &ty].into_iter().chain(operands)))
    }
}
