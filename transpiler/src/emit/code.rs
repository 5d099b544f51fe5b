//! A Rust expression together with its type, and the conversions between types.

use super::syntax::{self, Mentions, as_integer, call, checked, method, reference};
use crate::plan::kinds::Kind;
use syn::Expr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Bool,
    Number(Kind),
    /// An `f64` literal, which operators take for a `Number`.
    Float,
    /// A byte-string literal: a reference to an array.
    Literal,
    /// A `&'static [u8]`.
    Lasting,
    /// A `&[u8]` that borrows from a variable or a temporary.
    Slice,
    /// A `Text` field.
    Variable,
    Temp,
}

pub const INT: Type = Type::Number(Kind::Int);
pub const WHOLE: Type = Type::Number(Kind::Whole);
pub const REAL: Type = Type::Number(Kind::Real);

#[derive(Clone)]
pub struct Code {
    pub expr: Expr,
    pub of: Type,
    /// The value may be a fault that has yet to be raised.
    pub may_fault: bool,
}

impl Code {
    pub fn new(expr: Expr, of: Type) -> Code {
        Code { expr, of, may_fault: false }
    }

    pub fn integer(value: i32) -> Code {
        Code::new(syntax::integer(value), INT)
    }

    pub fn faulting(self, may_fault: bool) -> Code {
        Code { may_fault: self.may_fault || may_fault, ..self }
    }

    pub fn map(self, of: Type, change: impl FnOnce(Expr) -> Expr) -> Code {
        Code { expr: change(self.expr), of, ..self }
    }

    pub fn mentions(&self) -> Mentions {
        Mentions::of(&self.expr)
    }

    pub fn has_effect(&self) -> bool {
        self.mentions().has_effect()
    }

    pub fn constant(&self) -> Option<i64> {
        as_integer(&self.expr)
    }

    pub fn kind(&self) -> Kind {
        match self.of {
            Type::Number(kind) => kind,
            Type::Bool => Kind::Int,
            _ => Kind::Real,
        }
    }

    /// Raises any fault that it carries.
    pub fn sound(self) -> Code {
        if self.may_fault { Code::new(checked(method(self.expr, "ok", [])), self.of) } else { self }
    }

    /// As a number of this kind. For `Int` the caller has proved that it fits.
    pub fn into_kind(self, kind: Kind) -> Code {
        match (self.of, kind) {
            (Type::Number(own), _) if own == kind => self,
            (Type::Bool, Kind::Int) => self.map(INT, |truth| call("i32::from", [truth])),
            (Type::Float, Kind::Real) => self.map(REAL, |literal| call("num", [literal])),
            (Type::Float, Kind::Int) => self.into_kind(Kind::Real).into_kind(kind),
            (_, Kind::Int) => self.sound().map(INT, |number| method(number, "to_i32", [])),
            (_, Kind::Whole) => self.map(WHOLE, |number| call("Whole::from", [number])),
            (_, Kind::Real) => self.map(REAL, |number| call("Number::from", [number])),
        }
    }

    /// As an `i32`, a `Whole` or a `Number`, whichever is nearest.
    pub fn into_number(self) -> Code {
        let kind = self.kind();
        self.into_kind(kind)
    }

    /// As a `Whole` or a `Number`, whose methods are the ROM's.
    pub fn into_exact(self, at_least: Kind) -> Code {
        let kind = self.kind().max(at_least).max(Kind::Whole);
        self.into_kind(kind)
    }

    /// As what a variable of this kind can hold.
    pub fn stored_as(self, kind: Kind) -> Expr {
        self.sound().into_kind(kind).expr
    }

    /// Without an outermost conversion, for a callee that does its own.
    pub fn unconverted(self) -> Expr {
        match self.expr {
            Expr::Call(mut conversion) if is_conversion(&conversion.func) => {
                conversion.args.pop().map_or(Expr::Call(conversion), |pair| pair.into_value())
            }
            expr => expr,
        }
    }

    /// As an argument: a string is passed by reference.
    pub fn argument(self) -> Expr {
        match self.of {
            Type::Variable | Type::Temp => reference(self.expr, false),
            _ => self.expr,
        }
    }

    /// A string as a copy that borrows nothing.
    pub fn into_temp(self) -> Code {
        let slice = match self.of {
            Type::Temp => return self,
            Type::Variable => method(self.expr, "as_ref", []),
            _ => self.expr,
        };
        Code::new(call("Temp::from", [slice]), Type::Temp)
    }

    /// As the runtime's `Value`, which is a number or a string.
    pub fn into_value(self) -> Expr {
        let code = if self.of == Type::Variable { self.into_temp() } else { self.sound() };
        call("Value::from", [code.expr])
    }

    /// The number or string in a `Value`, or report C.
    pub fn from_value(value: Expr, is_text: bool) -> Code {
        let (part, of) = if is_text { ("text", Type::Temp) } else { ("number", REAL) };
        Code::new(checked(method(value, part, [])), of)
    }

    /// The `Result` of `result?`, if nothing else in it can fail, for a callee that raises it in its turn.
    pub fn deferred(&self) -> Option<Expr> {
        let Expr::Try(tried) = &self.expr else { return None };
        (!Mentions::of(&tried.expr).has_effect()).then(|| (*tried.expr).clone())
    }
}

fn is_conversion(function: &Expr) -> bool {
    ["Whole::from", "Number::from", "num"].contains(&syntax::spelling(function).as_str())
}
