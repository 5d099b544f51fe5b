//! Numeric expressions in `i32` and `f64`.

use crate::analyse::idioms;
use crate::analyse::symbols::Class;
use crate::ast::{self, Function, Operator};
use crate::ir::{BinaryOp, Expr, FLOAT, INT, Kind, Op, Routine, Type};
use crate::lower::builder::{Builder, Expected, Held, exactly};
use crate::lower::condition::compare;
use crate::lower::literals;
use crate::lower::subscripts::subscript_list;

/// The functions of one number that give an `f64`.
fn series(function: Function) -> Option<Routine> {
    Some(match function {
        Function::Acs => Routine::FloatAcs,
        Function::Asn => Routine::FloatAsn,
        Function::Atn => Routine::FloatAtn,
        Function::Cos => Routine::FloatCos,
        Function::Exp => Routine::FloatExp,
        Function::Ln => Routine::FloatLn,
        Function::Sin => Routine::FloatSin,
        Function::Sqr => Routine::FloatSqr,
        Function::Tan => Routine::FloatTan,
        _ => return None,
    })
}

/// Whether its value comes from elsewhere, so that it is the same in any arithmetic.
fn is_fetched(expr: &ast::Expr) -> bool {
    match expr {
        ast::Expr::Variable(_) | ast::Expr::Element(..) | ast::Expr::Fn(..) => true,
        ast::Expr::Call(Function::Int | Function::Abs | Function::Sgn | Function::Pi, _) => false,
        ast::Expr::Call(function, _) => series(*function).is_none(),
        _ => false,
    }
}

/// Both as `i32`s, or else both as `f64`s.
fn alike(left: Expr, right: Expr) -> (Expr, Expr) {
    let kind = left.kind().max(right.kind()).min(Kind::Float);
    (left.into_kind(kind), right.into_kind(kind))
}

impl Builder<'_> {
    /// A port's number. One that has to do with a variable of `--keep numbers` is worked out as the ROM would.
    pub fn port_number(&mut self, expr: &ast::Expr, expected: Expected) -> Expr {
        if is_fetched(expr) {
            let was_exact = std::mem::replace(&mut self.is_exact, false);
            let value = self.native_number(expr);
            self.is_exact = was_exact;
            let needs_exact = was_exact && value.ty == FLOAT;
            return if needs_exact { value.into_kind(Kind::Real) } else { value };
        }
        if self.is_exact || expected.kind == Some(Kind::Real) || self.reads_exact(expr) {
            let expected =
                if expected.kind == Some(Kind::Float) { Expected::ANY } else { expected };
            return self.in_exact_arithmetic(|builder| builder.exact_number(expr, expected));
        }
        self.native_number(expr)
    }

    pub fn in_exact_arithmetic(&mut self, lower: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let was_exact = std::mem::replace(&mut self.is_exact, true);
        let value = lower(self);
        self.is_exact = was_exact;
        value
    }

    pub fn reads_exact(&self, expr: &ast::Expr) -> bool {
        let Some(port) = &self.scope.listing.port else { return true };
        let is_exact = |part: &ast::Expr| {
            !part.is_text() && self.scope.variable_in(part).is_some_and(|symbol| port.exact[symbol])
        };
        port.is_all_exact || !port.exact.is_clear() && expr.any(&is_exact)
    }

    fn native_number(&mut self, expr: &ast::Expr) -> Expr {
        let range = self.scope.range(expr);
        let value = match range.constant_i32() {
            Some(value) if idioms::is_spelling(expr) => Expr::integer(value),
            _ => self.native_operation(expr),
        };
        Expr { range: Some((range.low, range.high)), ..value }
    }

    /// An operand, as an `i32` or an `f64`.
    fn native_operand(&mut self, expr: &ast::Expr) -> Expr {
        let value = self.number(expr, Expected::ANY);
        let kind = value.kind().min(Kind::Float);
        value.into_kind(kind)
    }

    fn native_sides(&mut self, left: &ast::Expr, right: &ast::Expr) -> (Expr, Expr) {
        self.sides(left, right, |builder, side, _| builder.native_operand(side))
    }

    fn native_operation(&mut self, expr: &ast::Expr) -> Expr {
        match expr {
            ast::Expr::Number { value, digits, .. } => match self.scope.listing.poked_literal(expr)
            {
                Some(address) => {
                    Expr::call(Routine::NumberAt, [Expr::integer(address)]).typed(FLOAT)
                }
                None => literals::float(*value, digits),
            },
            ast::Expr::Variable(name) => self.port_variable(Class::Number, name),
            ast::Expr::Element(name, subscripts) => {
                let array = self.scope.listing.symbols.get(Class::Array, name);
                let subscripts = self.port_subscripts(subscripts, Held::Field);
                self.indexed(array, subscripts)
            }
            ast::Expr::Negate(inner) => match self.native_operand(inner) {
                Expr { op: Op::Integer(value), .. } => Expr::integer(-value),
                inner => inner.minus(),
            },
            ast::Expr::Evaluated { inner, .. } => self.number(inner, Expected::ANY),
            ast::Expr::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                self.native_logical(*operator, left, right)
            }
            ast::Expr::Binary(operator, left, right) if operator.opposite().is_none() => {
                self.native_arithmetic(expr, *operator, left, right)
            }
            ast::Expr::Call(function, operands) => self.native_function(expr, *function, operands),
            ast::Expr::Fn(name, arguments) => self.call_formula(*name, arguments),
            _ => self.condition(expr),
        }
    }

    /// A number or a string, wherever it is kept.
    pub fn port_variable(&mut self, class: Class, name: &str) -> Expr {
        if let Some(parameter) = self.parameter(name, class == Class::Text) {
            return parameter;
        }
        let (layout, symbol) =
            (&self.unit.plan.layout, self.scope.listing.symbols.get(class, name));
        let storage = match self.node {
            Some(node) => layout.at_use(node, symbol),
            None => layout.shared(symbol),
        };
        self.stored(symbol, storage)
    }

    fn native_arithmetic(
        &mut self,
        expr: &ast::Expr,
        operator: Operator,
        left: &ast::Expr,
        right: &ast::Expr,
    ) -> Expr {
        if let Some((whole, by)) = idioms::remainder(expr)
            && let Some(value) = self.native_division(whole, by, BinaryOp::Remainder)
        {
            return value;
        }
        let (a, b) = self.native_sides(left, right);
        let op = match operator {
            Operator::Add => BinaryOp::Add,
            Operator::Subtract => BinaryOp::Subtract,
            Operator::Multiply => BinaryOp::Multiply,
            Operator::Power => return Expr::call(Routine::FloatPow, [a, b]),
            _ if self.scope.range(right).contains(0.0) => {
                return Expr::call(Routine::Divide, [a, b]);
            }
            _ => BinaryOp::Divide,
        };
        let stays_integer = op != BinaryOp::Divide
            && (a.ty, b.ty) == (INT, INT)
            && !self.unit.plan.types.is_large(&self.scope, expr);
        let (a, b) = alike(if stays_integer { a } else { a.into_kind(Kind::Float) }, b);
        let ty = a.ty;
        // Rust's lints take `0 - x`, `x + 0` and `x * 1` for slips.
        match (op, a.constant(), b.constant()) {
            (BinaryOp::Subtract, Some(0), None) => b.minus(),
            (BinaryOp::Multiply, Some(-1), None) => b.minus(),
            (BinaryOp::Multiply, None, Some(-1)) => a.minus(),
            (BinaryOp::Add, Some(0), _) | (BinaryOp::Multiply, Some(1), _) => b,
            (BinaryOp::Add | BinaryOp::Subtract, _, Some(0)) | (BinaryOp::Multiply, _, Some(1)) => {
                a
            }
            _ => a.binary(op, b, ty),
        }
    }

    /// `INT (a/b)` or its remainder, if both are `i32`s. Nothing is lowered if they are not.
    fn native_division(&mut self, a: &ast::Expr, b: &ast::Expr, op: BinaryOp) -> Option<Expr> {
        let (dividend, divisor) = (self.scope.range(a), self.scope.range(b));
        let is_large = |side| self.unit.plan.types.is_large(&self.scope, side);
        if !dividend.integer || !divisor.integer || is_large(a) || is_large(b) {
            return None;
        }
        let (a, b) = self.sides(a, b, |builder, side, _| builder.rounded(side));
        // Rust's own division rounds towards zero, and INT rounds down.
        if dividend.low >= 0.0 && divisor.low >= 1.0 {
            return Some(a.binary(op, b, INT));
        }
        let floored =
            if op == BinaryOp::Divide { Routine::IntQuotient } else { Routine::IntModulo };
        Some(Expr::call(floored, [a, b]))
    }

    /// The nearest `i32`, as the ROM takes a subscript or a line number.
    pub fn rounded(&mut self, expr: &ast::Expr) -> Expr {
        let value = self.native_operand(expr);
        if value.ty == INT { value } else { Expr::call(Routine::Round, [value]) }
    }

    /// `a AND b` is `a` or 0, and `a OR b` is `a` or 1.
    fn native_logical(&mut self, operator: Operator, left: &ast::Expr, right: &ast::Expr) -> Expr {
        let value = self.number(left, Expected::ANY);
        let value = if value.ty != Type::Bool && value.has_effect() {
            self.bind("value", value)
        } else {
            value
        };
        let value = self.operand("left", value);
        let condition = self.condition(right);
        let operands = vec![value, self.operand("condition", condition)];
        let [value, condition] = exactly(self.in_order(operands, Held::Nothing));
        if value.ty == Type::Bool {
            return self.connect(operator, value, condition);
        }
        let (value, instead) = alike(value, Expr::integer(operator == Operator::Or));
        match (operator, value.constant()) {
            (Operator::And, Some(1)) => condition.counted(),
            (Operator::And, _) => Expr::choice(condition, value, instead),
            _ => Expr::choice(condition, instead, value),
        }
    }

    pub fn native_comparison(
        &mut self,
        operator: Operator,
        left: &ast::Expr,
        right: &ast::Expr,
    ) -> Expr {
        let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
        if is_equality
            && let Some((a, b)) = idioms::divisibility(left, right)
            && let Some(remainder) = self.native_division(a, b, BinaryOp::Remainder)
        {
            return compare(remainder, operator, Expr::integer(0));
        }
        let (a, b) =
            self.sides(left, right, |builder, side, _| builder.number(side, Expected::ANY));
        if let (true, Type::Bool, Some(truth @ 0..=1)) = (is_equality, a.ty, b.constant()) {
            return if (truth == 1) == (operator == Operator::Equal) { a } else { a.negated() };
        }
        // rustc warns of an `i32` that is compared with the greatest one.
        let is_extreme = [&a, &b].iter().any(|side| side.constant() == Some(i32::MAX.into()));
        let (a, b) = alike(if is_extreme { a.into_kind(Kind::Float) } else { a }, b);
        compare(a, operator, b)
    }

    fn native_function(
        &mut self,
        expr: &ast::Expr,
        function: Function,
        operands: &[ast::Expr],
    ) -> Expr {
        if let Some(routine) = series(function) {
            return Expr::call(routine, [self.native_operand(&operands[0])]);
        }
        match function {
            Function::Pi => Expr::new(Op::Pi, FLOAT),
            Function::Rnd => Expr::call(Routine::Rnd, []).typed(FLOAT),
            Function::Val if self.scope.listing.is_digit_value(expr) => {
                self.ask(Routine::DigitVal, operands)
            }
            Function::Val => self.ask(Routine::FloatVal, operands),
            Function::Code => self.receiver(&operands[0]).then(Routine::Code, []),
            Function::Len => self.receiver(&operands[0]).then(Routine::Length, []),
            Function::Peek => self.port_peek(expr, operands),
            Function::Usr if !operands[0].is_text() => {
                let lends = self.lends_to_code(expr);
                self.ask(if lends { Routine::CallCodeWith } else { Routine::CallCode }, operands)
            }
            Function::Int => self.native_floor(expr, &operands[0]),
            Function::Abs => match self.native_operand(&operands[0]) {
                operand @ Expr { ty: INT, .. } => operand.then(Routine::IntAbs, []),
                operand => operand.then(Routine::FloatAbs, []),
            },
            Function::Sgn => Expr::call(Routine::Sign, [self.native_operand(&operands[0])]),
            _ => self.function(expr, function, operands, Expected::ANY),
        }
    }

    fn native_floor(&mut self, expr: &ast::Expr, operand: &ast::Expr) -> Expr {
        if self.unit.plan.types.is_large(&self.scope, expr) {
            let value = self.native_operand(operand).into_kind(Kind::Float);
            return Expr::call(Routine::FloatFloor, [value]);
        }
        if let Some((a, b)) = idioms::quotient(expr)
            && let Some(value) = self.native_division(a, b, BinaryOp::Divide)
        {
            return value;
        }
        let is_plain_integer = |part: &ast::Expr| {
            let calls = |part: &ast::Expr| matches!(part, ast::Expr::Call(..) | ast::Expr::Fn(..));
            self.scope.range(part).integer && (idioms::is_spelling(part) || !part.any(&calls))
        };
        match idioms::dice(expr) {
            Some((sides, least))
                if is_plain_integer(sides) && least.is_none_or(is_plain_integer) =>
            {
                let roll = Expr::call(Routine::RndBelow, [self.rounded(sides)]);
                match least {
                    Some(least) => roll.binary(BinaryOp::Add, self.rounded(least), INT),
                    None => roll,
                }
            }
            _ => self.native_operand(operand).into_kind(Kind::Int),
        }
    }

    /// What stands between an array's brackets.
    pub fn port_subscripts(&mut self, subscripts: &[ast::Expr], held: Held) -> Expr {
        let operands = self.counts(subscripts);
        subscript_list(self.in_order(operands, held))
    }
}
