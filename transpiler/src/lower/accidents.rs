//! What the programs that `analyse::accidents` picks out need besides their statements.

use super::builder::Builder;
use crate::analyse::listing::StmtId;
use crate::ast::{self, Function, Target};
use crate::ir::{Expr, Routine, Stmt};

impl Builder<'_> {
    /// Comes before each statement.
    pub fn review_variables(&mut self, id: StmtId) {
        let listing = self.scope.listing;
        let assigns = |before| listing.symbols.assigned_by(listing.stmt(before)).next().is_some();
        if listing.accidents.loses_new_variables && id.checked_sub(1).is_some_and(assigns) {
            self.run(Routine::LoseNewVariables, []);
        }
        if let Some(&lost) = self.node.and_then(|node| self.unit.losses.get(&node)) {
            let advice =
                "The tape is damaged, so the ROM stops here. Delete this call to mend that.";
            self.stmts.push(Stmt::Comment(advice.into()));
            self.run(Routine::LostVariable, [Expr::str(listing.symbols.spelling(lost))]);
        }
        if self.measures_workspace(id) {
            self.run(Routine::StopForWorkspace, []);
        }
        if listing.hidden_variables.is_empty() {
            return;
        }
        let mut unsafe_uses: Vec<_> = listing.symbols.assigned_by(listing.stmt(id)).collect();
        for operand in listing.evaluated(id) {
            operand.walk(&mut |part| {
                if part.is_text() {
                    unsafe_uses.extend(listing.symbols.read_by(part));
                }
            });
        }
        for &hidden in &listing.hidden_variables {
            if unsafe_uses.iter().any(|&symbol| listing.symbols.variable(symbol) == hidden) {
                self.run(Routine::StopIfHidden, [Expr::str(hidden.to_string())]);
            }
        }
    }

    /// Whether a statement reads FREE or STKEND once it has put a string in the ROM's workspace.
    fn measures_workspace(&self, id: StmtId) -> bool {
        use ast::Expr::{Binary, Call, Evaluated, Number};
        let end = f64::from(self.scope.listing.model.spec().sysvars.stkend);
        let (mut makers, mut measures) = (Vec::<&ast::Expr>::new(), false);
        for operand in self.scope.listing.evaluated(id) {
            operand.walk(&mut |part| {
                let is_measure = match part {
                    Call(Function::Peek, address) => {
                        let range = self.scope.range(&address[0]);
                        range.low >= end && range.high <= end + 1.0
                    }
                    _ => matches!(part, Call(Function::Free, _)),
                };
                let is_finished = |it: &&ast::Expr| !it.any(&|inner| std::ptr::eq(inner, part));
                measures |= is_measure && makers.iter().any(is_finished);
                match part {
                    Binary(ast::Operator::Add, ..) if part.is_text() => makers.push(part),
                    // `VAL "10"` is too common a way to write a number for the run to stop.
                    Evaluated { inner, .. } if matches!(**inner, Number { .. }) => {}
                    Call(Function::Chr | Function::Str | Function::Val | Function::ValText, _)
                    | Evaluated { .. } => makers.push(part),
                    _ => {}
                }
            });
        }
        measures
    }

    /// LET, unless DEFADD has been POKEd and the runtime does it instead.
    pub fn let_unless_redirected(&mut self, target: &Target, value: &ast::Expr) {
        let mark = self.stmts.len();
        self.let_statement(target, value);
        if self.scope.listing.accidents.makes_its_own_arguments && value.is_text() {
            let usual = self.stmts.split_off(mark);
            self.stmts.push(Stmt::If(
                Expr::call(Routine::AssignThroughArguments, []).negated(),
                usual,
                Vec::new(),
            ));
        }
    }

    /// The ROM passes a string variable, or a slice of one, by its address.
    pub fn locate_argument(&mut self, function: Expr, index: usize, argument: &ast::Expr) {
        let ast::Expr::TextVariable(name, brackets) = argument else { return };
        let has_effect = |part: &ast::Expr| {
            matches!(part, ast::Expr::Fn(..) | ast::Expr::Call(Function::Rnd | Function::Usr, _))
        };
        let offset = match (brackets, self.scope.variable_in(argument)) {
            (None, _) => Expr::integer(0),
            _ if argument.any(&has_effect) => return,
            (Some(brackets), _) if self.unit.is_port() => {
                let offset = self.offset(name, brackets);
                self.bind("offset", offset)
            }
            (Some(brackets), Some(symbol)) => {
                let part = self.locate(symbol, brackets);
                self.bind("offset", part.then(Routine::StartOf, []))
            }
            _ => return,
        };
        let routine =
            if self.unit.is_port() { Routine::LocateText } else { Routine::LocateArgument };
        self.run(
            routine,
            [function, Expr::integer(index as u32), Expr::str(format!("{name}$")), offset],
        );
    }
}
