//! Numeric expressions: native integers where the ranges prove it, and the ROM's arithmetic elsewhere.

use super::code::{Code, INT, REAL, Type, WHOLE};
use super::syntax::{binary, call, checked, machine, method, negative, path};
use super::writer::{Held, Writer};
use crate::analyse::idioms;
use crate::analyse::range::Range;
use crate::analyse::symbols::Class;
use crate::ast::{Expr, Function, Operator};
use crate::plan::homes::Home;
use crate::plan::kinds::Kind;
use syn::{BinOp, parse_quote};

/// What will become of a number.
#[derive(Clone, Copy, Default)]
pub struct Purpose {
    /// The type that it would best have.
    pub kind: Option<Kind>,
    /// Whether an integer is in the small or the floating form may show in a result.
    pub form_shows: bool,
}

impl Purpose {
    pub const ANY: Purpose = Purpose { kind: None, form_shows: false };
    pub const INTEGER: Purpose = Purpose { kind: Some(Kind::Int), form_shows: false };
    pub const EXACT: Purpose = Purpose { kind: None, form_shows: true };

    pub fn allows_i32(self, range: Range) -> bool {
        range.fits_i32() && (range.canonical || !self.form_shows)
    }
}

impl Writer<'_> {
    pub fn value(&mut self, expr: &Expr) -> Code {
        if expr.is_text() { self.string(expr) } else { self.number(expr, Purpose::ANY) }
    }

    /// An expression that is proved to fit `i32`.
    pub fn integer(&mut self, expr: &Expr) -> Code {
        self.number(expr, Purpose::INTEGER).into_kind(Kind::Int)
    }

    pub fn number(&mut self, expr: &Expr, purpose: Purpose) -> Code {
        if let Some(value) = self.spelled_integer(expr, purpose) {
            return Code::integer(value);
        }
        match expr {
            Expr::Number { value, digits, .. } => match self.scope.listing.poked_literal(expr) {
                Some(address) => {
                    Code::new(machine("number_at", [super::syntax::integer(address)]), REAL)
                }
                None => self.unit.literals.number(*value, digits),
            },
            Expr::Variable(name) => self.variable(name),
            Expr::Element(name, subscripts) => self.element(name, subscripts),
            Expr::Negate(inner) => {
                let inner = self.number(inner, purpose);
                let inner = if inner.of == Type::Bool { inner.into_number() } else { inner };
                Code { expr: negative(inner.expr), ..inner }
            }
            Expr::Evaluated { inner, .. } => self.number(inner, purpose),
            Expr::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                self.logical(*operator, left, right, purpose)
            }
            Expr::Binary(operator, left, right) if operator.opposite().is_none() => {
                self.arithmetic(expr, *operator, [left, right], purpose)
            }
            Expr::Call(function, operands) => self.function(expr, *function, operands, purpose),
            Expr::Fn(name, arguments) => self.call_formula(*name, arguments),
            _ => Code::new(self.condition(expr), Type::Bool),
        }
    }

    /// An integer written out, or spelled as `NOT PI` or `CODE "a"` to save memory.
    fn spelled_integer(&self, expr: &Expr, purpose: Purpose) -> Option<i32> {
        fn is_spelling(expr: &Expr) -> bool {
            match expr {
                Expr::Number { .. } | Expr::Text { .. } | Expr::Call(Function::Pi, _) => true,
                Expr::Not(inner) | Expr::Evaluated { inner, .. } => is_spelling(inner),
                Expr::Call(
                    Function::Code | Function::Len | Function::Sgn | Function::Int,
                    inner,
                ) => inner.iter().all(is_spelling),
                _ => false,
            }
        }
        let range = is_spelling(expr).then(|| self.scope.range(expr))?;
        range.constant_i32().filter(|_| purpose.allows_i32(range))
    }

    fn variable(&mut self, name: &str) -> Code {
        if let Some(parameter) = self.parameter(name, false) {
            return parameter;
        }
        let symbol = self.scope.listing.symbols.get(Class::Number, name);
        let (home, names) = (self.home(symbol), &self.unit.names);
        let of = Type::Number(self.unit.plan.kinds.of(symbol, home));
        match home {
            Home::Constant => {
                Code::new(path(&names.constant(symbol)), self.unit.constant(symbol).of)
            }
            Home::Counter(_) | Home::Local(_) => Code::new(path(names.variable(symbol)), of),
            Home::Field => {
                let code =
                    Code::new(self.field(symbol), of).faulting(self.scope.may_be_unset(symbol));
                // An `i32` has no fault to carry through an operator.
                if of == INT { code.sound() } else { code }
            }
        }
    }

    /// The operands of an operator. On the Spectrum the right one may take the left one's place.
    pub fn sides(
        &mut self,
        left: &Expr,
        right: &Expr,
        mut write: impl FnMut(&mut Self, &Expr, bool) -> Code,
    ) -> (Code, Code) {
        let first = write(self, left, true);
        if !self.scope.leaves_stray(right) {
            let first = self.operand("left", first);
            let second = write(self, right, false);
            let second = self.operand("right", second);
            return self.both_in_order(first, second);
        }
        let first = self.bind("left", first.into_value());
        self.run(machine("forget_strays", []));
        let second = write(self, right, false);
        let mut second = self.operand("right", second);
        self.hoist(&mut second);
        (Code::from_value(checked(machine("displaced", [first])), left.is_text()), second.code)
    }

    fn arithmetic(
        &mut self,
        expr: &Expr,
        operator: Operator,
        [left, right]: [&Expr; 2],
        purpose: Purpose,
    ) -> Code {
        let outcome = self.scope.outcome(expr);
        if let Some(code) = idioms::remainder(expr)
            .and_then(|parts| self.whole_division(expr, parts, "modulo", purpose))
        {
            return code;
        }
        let (op, inner): (BinOp, _) = match operator {
            Operator::Add => (
                parse_quote!(+),
                Purpose { form_shows: purpose.form_shows || outcome.range.slip, ..purpose },
            ),
            Operator::Subtract => (
                parse_quote!(-),
                Purpose { form_shows: purpose.form_shows || outcome.range.slip, ..purpose },
            ),
            Operator::Multiply => (parse_quote!(*), purpose),
            _ => (parse_quote!(/), Purpose::ANY),
        };
        let stays_whole = !matches!(op, BinOp::Div(_));
        let fits = |side: &Expr| inner.allows_i32(self.scope.range(side));
        let may_be_native = stays_whole
            && purpose.allows_i32(outcome.range)
            && fits(left)
            && fits(right)
            && !self.scope.leaves_stray(right);
        let inner = Purpose {
            kind: inner.kind.filter(|&kind| kind != Kind::Int || may_be_native),
            ..inner
        };
        let (a, b) = self.sides(left, right, |writer, side, _| {
            let code = writer.number(side, inner);
            if code.of == Type::Bool || inner.kind == Some(Kind::Int) {
                code.into_kind(Kind::Int)
            } else {
                code
            }
        });
        let may_fault = a.may_fault || b.may_fault || outcome.faults;
        if operator == Operator::Power {
            return Code::new(method(a.into_exact(Kind::Real).expr, "pow", [b.expr]), REAL)
                .faulting(may_fault);
        }
        let is_even = operator == Operator::Divide
            && purpose.kind != Some(Kind::Real)
            && self.unit.plan.kinds.divides_evenly(left, right)
            && a.kind().max(b.kind()) < Kind::Real;
        if is_even {
            let quotient = method(a.into_kind(Kind::Whole).expr, "over", [b.expr]);
            return Code::new(quotient, WHOLE).faulting(may_fault);
        }
        let is_plain = |code: &Code| matches!(code.of, INT | Type::Float);
        let a = match (a.of, b.of) {
            (INT, INT) if may_be_native => return Code::new(binary(a.expr, op, b.expr), INT),
            (INT, INT) if stays_whole && purpose.kind != Some(Kind::Real) => {
                a.into_kind(Kind::Whole)
            }
            _ if is_plain(&a) && is_plain(&b) => a.into_kind(Kind::Real),
            _ => a,
        };
        let kind = if stays_whole { a.kind().max(b.kind()) } else { Kind::Real };
        Code::new(binary(a.expr, op, b.expr), Type::Number(kind)).faulting(may_fault)
    }

    /// `INT (a/b)` as `quotient`, or `a-INT (a/b)*b` as `modulo`, where `a` and `b` are likely to be integers.
    fn whole_division(
        &mut self,
        expr: &Expr,
        (a, b): (&Expr, &Expr),
        name: &str,
        purpose: Purpose,
    ) -> Option<Code> {
        if !self.are_likely_whole(a, b) {
            return None;
        }
        if self.scope.whole_division(a, b).is_some() && purpose.allows_i32(self.scope.range(expr)) {
            let (a, b) = self.sides(a, b, |writer, side, _| writer.integer(side));
            let op = if name == "modulo" { parse_quote!(%) } else { parse_quote!(/) };
            return Some(Code::new(binary(a.expr, op, b.expr), INT));
        }
        let mut faults = false;
        expr.walk(&mut |part| faults |= self.scope.outcome(part).faults);
        let inner = Purpose { kind: Some(Kind::Whole), form_shows: purpose.form_shows };
        let (a, b) = self.sides(a, b, |writer, side, _| writer.number(side, inner));
        let may_fault = faults || a.may_fault || b.may_fault;
        Some(
            Code::new(method(a.into_kind(Kind::Whole).expr, name, [b.expr]), WHOLE)
                .faulting(may_fault),
        )
    }

    pub fn are_likely_whole(&self, a: &Expr, b: &Expr) -> bool {
        let kinds = &self.unit.plan.kinds;
        !self.scope.blind
            && !kinds.is_fractional(self.scope, a)
            && !kinds.is_fractional(self.scope, b)
            && !self.scope.leaves_stray(b)
    }

    fn logical(&mut self, operator: Operator, left: &Expr, right: &Expr, purpose: Purpose) -> Code {
        let (a, b) = self.sides(left, right, |writer, side, is_left| {
            if is_left {
                writer.number(side, purpose)
            } else {
                Code::new(writer.condition(side), Type::Bool)
            }
        });
        if a.of == Type::Bool {
            return Code::new(super::condition::connect(operator, a.expr, b.expr), Type::Bool);
        }
        let a = a.into_number();
        let name = if operator == Operator::And { "and" } else { "or" };
        Code { expr: method(a.expr, name, [b.expr]), ..a }
    }

    fn function(
        &mut self,
        expr: &Expr,
        function: Function,
        operands: &[Expr],
        purpose: Purpose,
    ) -> Code {
        let place = &["row", "column"];
        let integer = match function {
            Function::Pi => return Code::new(path("Number::PI"), REAL),
            Function::Rnd => return Code::new(machine("rnd", []), REAL),
            Function::Val => {
                return Code::new(self.show_machine("val", operands, &["source"]), REAL);
            }
            Function::Code => method(self.string(&operands[0]).expr, "code", []),
            Function::Len => method(self.string(&operands[0]).expr, "length", []),
            Function::Attr => self.ask_machine("attr", operands, place),
            Function::Point => self.ask_machine("point", operands, place),
            Function::In => self.ask_machine("port_in", operands, &["port"]),
            Function::Stick => self.ask_machine("stick", operands, &["device", "player"]),
            Function::Free => machine("free", [path("v")]),
            Function::Peek if self.scope.may_reach_variables(&operands[0]) => {
                self.show_machine("peek_any", operands, &["address"])
            }
            Function::Peek => self.ask_machine("peek", operands, &["address"]),
            Function::Usr if operands[0].is_text() => {
                self.ask_machine("graphic_address", operands, &["letter"])
            }
            Function::Usr => self.show_machine("usr", operands, &["address"]),
            Function::Int => return self.floor(expr, &operands[0], purpose),
            Function::Abs | Function::Sgn => {
                return self.sign_function(function, &operands[0], purpose);
            }
            _ => {
                let name = format!("{function:?}").to_lowercase();
                let operand = self
                    .number(&operands[0], Purpose { kind: Some(Kind::Real), form_shows: false });
                let code =
                    operand.into_exact(Kind::Real).map(REAL, |number| method(number, &name, []));
                return code.faulting(self.scope.outcome(expr).faults);
            }
        };
        Code::new(integer, INT)
    }

    fn sign_function(&mut self, function: Function, operand: &Expr, purpose: Purpose) -> Code {
        let is_abs = function == Function::Abs;
        let operand =
            self.number(operand, if is_abs { purpose } else { Purpose::ANY }).into_number();
        match operand.of {
            INT => operand.map(INT, |integer| {
                call(if is_abs { "i32::abs" } else { "i32::signum" }, [integer])
            }),
            of if is_abs => operand.map(of, |number| method(number, "abs", [])),
            of => operand.map(of, |number| method(number, "sgn", [])).into_kind(Kind::Int),
        }
    }

    fn floor(&mut self, expr: &Expr, operand: &Expr, purpose: Purpose) -> Code {
        let range = self.scope.range(expr);
        let idiom = idioms::quotient(expr)
            .and_then(|parts| self.whole_division(expr, parts, "quotient", purpose));
        let code = idiom.or_else(|| self.dice(expr)).unwrap_or_else(|| {
            match self.number(operand, Purpose::ANY).into_number() {
                code if code.of == INT && range.fits_i32() => code,
                code => {
                    let code = code.into_exact(Kind::Whole);
                    Code { expr: method(code.expr, "int", []), ..code }
                }
            }
        });
        match purpose.kind {
            Some(Kind::Real) => code,
            _ if range.fits_i32() => code.into_kind(Kind::Int),
            _ => code.into_kind(Kind::Whole),
        }
    }

    fn dice(&mut self, expr: &Expr) -> Option<Code> {
        let (sides, least) = idioms::dice(expr)?;
        let is_within = |expr: &Expr, low, high| {
            let range = self.scope.range(expr);
            range.fits_i32() && range.is_within(low, high) && self.is_inert(expr)
        };
        let fits = least.map_or_else(
            || is_within(sides, 1.0, 65535.0),
            |least| is_within(sides, 1.0, 30_000.0) && is_within(least, 0.0, 30_000.0),
        );
        if !fits || self.scope.blind {
            return None;
        }
        let sides = self.integer(sides);
        let roll = machine("rnd_below", [self.last_operand("sides", sides, Held::MACHINE).expr]);
        let roll = least
            .into_iter()
            .fold(roll, |roll, least| binary(roll, parse_quote!(+), self.integer(least).expr));
        Some(Code::new(roll, INT))
    }

    /// Whether it is only arithmetic on variables that are surely assigned, and cannot fail.
    pub fn is_inert(&self, expr: &Expr) -> bool {
        !expr.any(&|part| match part {
            Expr::Number { .. } | Expr::Evaluated { .. } | Expr::Negate(_) => false,
            Expr::Variable(_) => {
                self.scope.variable_in(part).is_some_and(|symbol| self.scope.may_be_unset(symbol))
            }
            Expr::Binary(..) => self.scope.outcome(part).faults,
            _ => true,
        })
    }
}
