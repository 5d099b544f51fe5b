//! Checks that a program is well formed. Debug builds, and so all tests, do this after each pass.

use super::{
    BinaryOp, Effects, Expr, Function, Label, Op, Program, Repeat, Stmt, Takes, Type, spelled,
};

/// The first fault, with the function and the BASIC statement that it is in.
pub fn verify(program: &Program) -> Result<(), String> {
    for function in &program.functions {
        let mut verifier = Verifier { program, function, labels: Vec::new(), is_quick: false };
        verifier.list(&function.body).map_err(|fault| format!("{}: {fault}", function.name))?;
    }
    Ok(())
}

struct Verifier<'a> {
    program: &'a Program,
    function: &'a Function,
    /// The loops and blocks around the statement in hand.
    labels: Vec<Label>,
    /// That statement is in a quick version, which gives no report.
    is_quick: bool,
}

fn require(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

impl Verifier<'_> {
    fn list(&mut self, stmts: &[Stmt]) -> Result<(), String> {
        for stmt in stmts {
            let was_quick = self.is_quick;
            self.is_quick |= matches!(stmt, Stmt::Quick(_));
            self.stmt(stmt)?;
            stmt.exprs().into_iter().try_for_each(|expr| self.expr(expr))?;
            let depth = self.labels.len();
            if let Stmt::Loop(label, ..) | Stmt::Block(label, _) = stmt {
                self.labels.push(*label);
            }
            stmt.bodies().into_iter().try_for_each(|body| self.list(body))?;
            self.labels.truncate(depth);
            self.is_quick = was_quick;
        }
        Ok(())
    }

    fn stmt(&self, stmt: &Stmt) -> Result<(), String> {
        match stmt {
            Stmt::Break(label) | Stmt::Continue(label) => {
                require(self.labels.contains(label), "a jump has no loop or block around it")
            }
            Stmt::If(test, ..) | Stmt::Loop(_, Repeat::While(test), _) => {
                require(test.ty == Type::Bool, "a condition is no `bool`")
            }
            Stmt::Loop(_, Repeat::For(_, values), _) => {
                require(values.ty == Type::Steps, "a `for` has no values to count")
            }
            Stmt::Assign(place, value) => {
                require(is_place(place), "an assignment has no place to go")?;
                let is_simple = !matches!(place.op, Op::Ignored | Op::Tuple(_));
                let fits = place.ty == value.ty || (place.ty, value.ty) == (Type::Text, Type::Temp);
                require(!is_simple || fits, "a value has not its place's type")
            }
            _ => Ok(()),
        }
    }

    fn expr(&self, expr: &Expr) -> Result<(), String> {
        expr.op.operands().into_iter().try_for_each(|operand| self.expr(operand))?;
        self.operation(expr).map_err(|fault| match expr.span {
            Some(id) => format!("{}: {fault}", spelled(self.program.origins[id].place)),
            None => fault,
        })
    }

    fn operation(&self, expr: &Expr) -> Result<(), String> {
        let of_operands = expr.op.operands().into_iter().map(|operand| operand.effects).collect();
        require(expr.effects.contains(of_operands), "an operation forgets its operands' effects")?;
        let may_fail = self.function.is_fallible || self.is_quick;
        require(!expr.raises() || may_fail, "its function may not fail")?;
        let may_report = expr.own_effects.contains(Effects::REPORTS) && !self.is_quick;
        require(!may_report || expr.span.is_some(), "an operation that may report has no span")?;
        match &expr.op {
            Op::Local(id) => {
                require(self.function.locals[*id].ty == expr.ty, "a local changes type")
            }
            Op::Runtime { routine, arguments } => {
                let parameters = routine.signature().parameters;
                let count = format!("{routine:?} has {} arguments", arguments.len());
                require(parameters.len() == arguments.len(), &count)?;
                parameters.iter().zip(arguments).try_for_each(|((name, takes), argument)| {
                    let fault = format!("{routine:?} is given {:?} for `{name}`", argument.ty);
                    require(takes.accepts(argument.ty), &fault)
                })
            }
            Op::Call { function, arguments } => {
                let wanted = self.program.functions[*function].parameters.len();
                require(wanted == arguments.len(), "a call has the wrong number of arguments")
            }
            Op::Not(inner) => require(inner.ty == Type::Bool, "NOT is given no `bool`"),
            Op::Negate(inner) => require(inner.ty.is_number(), "a minus is given no number"),
            Op::Binary { op, left, right } => {
                let are_both = |test: fn(Type) -> bool| test(left.ty) && test(right.ty);
                let agree = if op.is_logical() {
                    are_both(|ty| ty == Type::Bool)
                } else if op.is_arithmetic() {
                    are_both(Type::is_number) || *op == BinaryOp::Add && are_both(Type::is_string)
                } else {
                    are_both(Type::is_number) || are_both(Type::is_string) || left.ty == right.ty
                };
                require(agree, &format!("{op:?} is given {:?} and {:?}", left.ty, right.ty))
            }
            Op::Element { subscripts, .. } => {
                require(Takes::Subscripts.accepts(subscripts.ty), "an element has no subscripts")
            }
            _ => Ok(()),
        }
    }
}

fn is_place(expr: &Expr) -> bool {
    match &expr.op {
        Op::Tuple(parts) => parts.iter().all(is_place),
        op => matches!(op, Op::Local(_) | Op::Field(_) | Op::Element { .. } | Op::Ignored),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{INT, Routine};

    fn fault(stmt: Stmt) -> String {
        let function = Function { name: "f".into(), body: vec![stmt], ..Function::default() };
        verify(&Program { functions: vec![function], ..Program::default() }).unwrap_err()
    }

    #[test]
    fn it_names_what_is_wrong() {
        let (one, text) = (Expr::integer(1), Expr::bytes(b"a"));
        assert_eq!(
            fault(Stmt::Do(Expr::call(Routine::Rnd, [one.clone()]))),
            "f: Rnd has 1 arguments"
        );
        assert_eq!(
            fault(Stmt::Do(Expr::call(Routine::Sin, [text.clone()]))),
            "f: Sin is given Literal for `x`"
        );
        assert_eq!(fault(Stmt::Do(Expr::call(Routine::Cls, []))), "f: its function may not fail");
        assert_eq!(fault(Stmt::If(one.clone(), vec![], vec![])), "f: a condition is no `bool`");
        assert_eq!(
            fault(Stmt::Assign(one.clone(), one.clone())),
            "f: an assignment has no place to go"
        );
        assert_eq!(
            fault(Stmt::Break(Label { id: 0, line: 10 })),
            "f: a jump has no loop or block around it"
        );
        assert_eq!(
            fault(Stmt::Do(one.binary(BinaryOp::Add, text, INT))),
            "f: Add is given Number(Int) and Literal"
        );
    }
}
