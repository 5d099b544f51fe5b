//! Conversions of an expression from one type to another.

use super::expr::{BinaryOp, Expr, Op};
use super::routine::Routine;
use super::types::{FLOAT, INT, Kind, Type};

impl Expr {
    pub fn kind(&self) -> Kind {
        match self.ty {
            Type::Number(kind) => kind,
            Type::Bool => Kind::Int,
            _ => Kind::Real,
        }
    }

    /// Whether it is one of Rust's own numbers, whose operators are not the ROM's.
    pub fn is_primitive(&self) -> bool {
        matches!(self.ty, INT | Type::Decimal)
    }

    /// Raises any fault that it carries.
    pub fn sound(self) -> Expr {
        if self.may_fault { self.then(Routine::Ok, []) } else { self }
    }

    /// As a number of this kind. For `Int` the caller has proved that it fits.
    pub fn into_kind(self, kind: Kind) -> Expr {
        match (self.ty, kind) {
            (Type::Number(own), _) if own == kind => self,
            (Type::Bool, Kind::Int) => self.then(Routine::IntFrom, []),
            (FLOAT, Kind::Int) => self.then(Routine::FloorToInt, []),
            (_, Kind::Float) => self.into_float(),
            (Type::Decimal, Kind::Real) => self.then(Routine::Num, []),
            (Type::Decimal, Kind::Int) => self.into_kind(Kind::Real).into_kind(kind),
            (_, Kind::Int) => self.sound().then(Routine::ToI32, []),
            (_, Kind::Whole) => self.then(Routine::WholeFrom, []),
            (_, Kind::Real) => self.then(Routine::NumberFrom, []),
        }
    }

    fn into_float(self) -> Expr {
        match self.op {
            Op::Integer(value) if value < 0 => Expr::integer(-value).into_float().minus(),
            Op::Integer(value) => Expr::new(Op::Float(value as f64), FLOAT),
            Op::Choice { condition, then, otherwise } if then.constant().is_some() => {
                Expr::choice(*condition, then.into_float(), otherwise.into_float())
            }
            _ => self.sound().then(Routine::FloatFrom, []),
        }
    }

    /// As an `i32`, a `Whole` or a `Number`, whichever is nearest.
    pub fn into_number(self) -> Expr {
        let kind = self.kind();
        self.into_kind(kind)
    }

    /// As a `Whole` or a `Number`, whose methods are the ROM's.
    pub fn into_exact(self, at_least: Kind) -> Expr {
        let kind = self.kind().max(at_least).max(Kind::Whole);
        self.into_kind(kind)
    }

    /// As what a variable of this type can hold.
    pub fn stored_as(self, ty: Type) -> Expr {
        match ty {
            Type::Number(kind) => self.sound().into_kind(kind),
            _ => self.truth(),
        }
    }

    /// The first argument, if it is a call of one of these routines. Otherwise itself.
    pub fn unwrapped(self, routines: &[Routine]) -> Expr {
        match self.op {
            Op::Runtime { routine, mut arguments } if routines.contains(&routine) => {
                arguments.remove(0)
            }
            _ => self,
        }
    }

    /// Without an outermost conversion, for a callee that does its own.
    pub fn unconverted(self) -> Expr {
        self.unwrapped(&[Routine::WholeFrom, Routine::NumberFrom, Routine::Num, Routine::ToI32])
    }

    /// The same, for a callee that takes whatever has `Into` for its own type.
    pub fn for_into(self) -> Expr {
        if self.ty == INT { self } else { self.unconverted() }
    }

    /// A condition as 0 or 1.
    pub fn counted(self) -> Expr {
        if self.ty == Type::Bool { self.into_number() } else { self }
    }

    /// A string as a copy that borrows nothing.
    pub fn into_temp(self) -> Expr {
        if self.ty == Type::Temp { self } else { self.then(Routine::ToTemp, []) }
    }

    pub fn into_value(self) -> Expr {
        let owned = if self.ty == Type::Text { self.into_temp() } else { self.sound() };
        owned.then(Routine::ValueFrom, [])
    }

    /// The number or string in a `Value`, or report C.
    pub fn out_of_value(self, is_text: bool) -> Expr {
        self.then(if is_text { Routine::Text } else { Routine::Number }, [])
    }

    /// What IF makes of a number.
    pub fn truth(self) -> Expr {
        match (self.ty, self.constant()) {
            (Type::Bool, _) => self,
            (_, Some(value)) => Expr::new(Op::Bool(value != 0), Type::Bool),
            (INT, _) => self.binary(BinaryOp::NotEqual, Expr::integer(0), Type::Bool),
            (FLOAT, _) => {
                self.binary(BinaryOp::NotEqual, Expr::integer(0).into_float(), Type::Bool)
            }
            _ => self.into_number().sound().then(Routine::IsTrue, []),
        }
    }

    /// The condition that holds when this one does not.
    pub fn negated(mut self) -> Expr {
        let compared = self.routine().and_then(Routine::relation);
        match (self.op, compared) {
            (Op::Not(inner), _) => return *inner,
            (Op::Binary { op, left, right }, _) if op.is_logical() => {
                return left.negated().binary(op.opposite(), right.negated(), Type::Bool);
            }
            (Op::Binary { op, left, right }, _) => {
                return left.binary(op.opposite(), *right, Type::Bool);
            }
            (Op::Runtime { arguments, .. }, Some(op)) => {
                self.op = Op::Runtime { routine: Routine::comparison(op.opposite()), arguments };
                return self;
            }
            (op, _) => self.op = op,
        }
        Expr::new(Op::Not(self.into()), Type::Bool)
    }
}
