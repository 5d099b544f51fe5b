//! The IR as text, for `emit --ir` and for the snapshots of the passes. Expressions are in prefix form.

use super::{Bookkeeping, Expr, Function, Op, Pattern, Program, Repeat, Stmt, Type, spelled};
use std::fmt::{self, Display, Formatter};

impl Display for Program {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        // Until the functions have been put in order, all of them are shown.
        let all: Vec<usize> = (0..self.functions.len()).collect();
        for &id in if self.order.is_empty() { &all } else { &self.order } {
            let function = &self.functions[id];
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
                        Pattern::Between(low, high) if low < high => {
                            writeln!(out, "{:1$}case {low} to {high}", "", 2 * depth)?
                        }
                        Pattern::Between(number, _) => {
                            writeln!(out, "{:1$}case {number}", "", 2 * depth)?
                        }
                        Pattern::Formula(number) => {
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
            Stmt::Origin(id) => {
                let origin = &self.program.origins[*id];
                format!("# {} {}", spelled(origin.place), origin.text)
            }
            Stmt::Comment(text) => format!("# {text}"),
            Stmt::Bookkeeping(book) => self.bookkeeping(book),
            Stmt::Quick(quick) => format!("quick {}", quick.cycles),
            Stmt::SkipQuickPasses => "skip quick passes".into(),
            Stmt::Hold => "hold".into(),
            Stmt::Release => "release".into(),
            Stmt::Let(pattern, _) => {
                exprs[0] = spaced(pattern.locals().into_iter().map(|id| self.declared(id)));
                "let".into()
            }
            Stmt::Do(_) => "do".into(),
            Stmt::Assign(..) => "set".into(),
            Stmt::Update(_, op, _) => format!("update {op:?}").to_lowercase(),
            Stmt::If(..) => "if".into(),
            Stmt::Match(..) => "match".into(),
            Stmt::Loop(label, Repeat::Forever, _) => format!("loop '{}", label.line),
            Stmt::Loop(label, Repeat::While(_), _) => format!("while '{}", label.line),
            Stmt::Loop(label, Repeat::For(..), _) => format!("for '{}", label.line),
            Stmt::Block(label, _) => format!("block '{}", label.line),
            Stmt::Break(label) => format!("break '{}", label.line),
            Stmt::Continue(label) => format!("continue '{}", label.line),
            Stmt::Return(_) => "return".into(),
            Stmt::Tail(_) => "give".into(),
        };
        spaced([word].into_iter().chain(exprs))
    }

    fn bookkeeping(&self, book: &Bookkeeping) -> String {
        let mut words = Vec::from_iter(book.returns.then(|| "pop".to_owned()));
        for new in &book.new_numbers {
            words.push(format!("new {}", self.program.variables[new.variable].spelling));
        }
        words.extend(book.at.map(|place| format!("at {}", spelled(place))));
        words.extend((book.cycles != 0).then(|| format!("spend {}", book.cycles)));
        words.extend(book.calls.map(|back| format!("push {}", spelled(back))));
        words.extend(book.polls.then(|| "poll".to_owned()));
        format!("[{}]", words.join(", "))
    }

    fn expr(&self, expr: &Expr) -> String {
        let variable = |id: &usize| &self.program.variables[*id].name;
        let word = match &expr.op {
            Op::Bool(value) => return value.to_string(),
            Op::Integer(value) => return value.to_string(),
            Op::Decimal { written, exact } => return format!("{:?}", written.unwrap_or(*exact)),
            Op::Float(value) => return format!("{value:?}"),
            Op::Named(name) => return (*name).to_owned(),
            Op::Bytes(codes) => return format!("\"{}\"", codes.escape_ascii()),
            Op::Str(text) | Op::Encoded { text, .. } => return format!("{text:?}"),
            Op::Place(place) => return format!("@{}", spelled(*place)),
            Op::Local(id) => return self.function.locals[*id].name.clone(),
            Op::Field(id) => return format!("v.{}", variable(id)),
            Op::Constant(id) => return variable(id).clone(),
            Op::Function(id) => return self.program.functions[*id].name.clone(),
            Op::Ignored => return "_".into(),
            Op::Packed(_) | Op::Pi | Op::Report(_) | Op::Comma | Op::Newline | Op::Omitted => {
                return format!("{:?}", expr.op).to_lowercase();
            }
            Op::Runtime { routine, .. } => routine.signature().name.to_owned(),
            Op::Call { function, .. } => self.program.functions[*function].name.clone(),
            Op::Binary { op, .. } => format!("{op:?}").to_lowercase(),
            Op::Element { array, .. } => format!("v.{}[]", variable(array)),
            Op::Not(_) => "not".into(),
            Op::Negate(_) => "negate".into(),
            Op::Range { is_inclusive: true, .. } => "through".into(),
            Op::Range { .. } => "until".into(),
            Op::Choice { .. } => "choose".into(),
            Op::Tuple(_) => "tuple".into(),
            Op::List(_) => "list".into(),
        };
        let is_scalar = expr.ty.is_number() || expr.ty.is_string();
        let head = if is_scalar { format!("{word}:{}", type_name(expr.ty)) } else { word };
        let operands = expr.op.operands().into_iter().map(|operand| self.expr(operand));
        format!("({})", spaced([head].into_iter().chain(operands)))
    }
}
