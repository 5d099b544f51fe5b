//! Expressions, each with its type and its effects, and the conversions between types.

use super::routine::{self as rt, Form, Routine};
use super::{FunctionId, LocalId, VariableId};
use bas2rs_runtime::prelude::Place;

/// The Rust type of a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Int,
    Whole,
    Real,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Unit,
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
    /// A number or a string.
    Value,
    Place,
    /// Anything that is only handed on.
    Other,
}

pub const INT: Type = Type::Number(Kind::Int);
pub const WHOLE: Type = Type::Number(Kind::Whole);
pub const REAL: Type = Type::Number(Kind::Real);

bitflags::bitflags! {
    /// What evaluating an expression does, as far as order and borrowing care.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Effects: u8 {
        /// It may leave the function.
        const FAILS = 1;
        /// It may give a report that names its own statement.
        const REPORTS = 1 << 1;
        const MACHINE = 1 << 2;
        /// It uses the machine for more than computing.
        const SHOWS = 1 << 3;
        const READS = 1 << 4;
        const WRITES = 1 << 5;
        /// It hands all the variables to a call.
        const LENDS = 1 << 6;
        /// That call may change them.
        const CHANGES = 1 << 7;
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
    /// These two evaluate both sides.
    EagerAnd,
    EagerOr,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Integer(i64),
    /// The ROM reads many decimals a last place away from what is written.
    Decimal {
        written: Option<f64>,
        exact: f64,
    },
    Bytes(Vec<u8>),
    Str(String),
    /// A macro that turns this text into the machine's codes.
    Encoded(&'static str, String),
    /// An item or a token that needs no resolving, such as `Number::PI`, `true`, `..` or `_`.
    Name(String),
    Variables,
    Local(LocalId),
    Field(VariableId),
    Constant(VariableId),
    Function(FunctionId),
    Routine(Routine),
    /// With the return address that it keeps on the machine's stack meanwhile.
    Call(FunctionId, Option<Place>),
    /// Hands the run over to the fallback, as a GO TO or with a return address.
    HandOver(Option<Place>),
    Not,
    Negate,
    Binary(BinaryOp),
    Index,
    Member(&'static str),
    Try,
    Borrow {
        is_mutable: bool,
    },
    Tuple,
    Array,
    Range {
        is_inclusive: bool,
    },
    /// `if a { b } else { c }`
    Choice,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub op: Op,
    pub operands: Vec<Expr>,
    pub ty: Type,
    /// Its own and its operands'.
    pub effects: Effects,
    /// The value may be a fault that has yet to be raised.
    pub may_fault: bool,
    /// The least and the greatest that a number, or each value of an iterator, can be.
    pub range: Option<(f64, f64)>,
    pub depth: usize,
}

/// Two expressions are equal if they are written alike.
impl PartialEq for Expr {
    fn eq(&self, other: &Expr) -> bool {
        self.op == other.op && self.operands == other.operands
    }
}

impl Expr {
    pub fn new(op: Op, operands: impl IntoIterator<Item = Expr>, ty: Type) -> Expr {
        let operands: Vec<Expr> = operands.into_iter().collect();
        let is_on = |test: fn(&Op) -> bool| operands.first().is_some_and(|first| test(&first.op));
        let lent = Effects::READS | Effects::WRITES | Effects::LENDS | Effects::CHANGES;
        let own = match op {
            Op::Routine(routine) => routine.effects,
            Op::Field(_) => Effects::READS,
            Op::Variables => lent,
            Op::Call(_, Some(_)) | Op::HandOver(_) => Effects::MACHINE | Effects::SHOWS,
            Op::Borrow { is_mutable: true } if is_on(|op| matches!(op, Op::Field(_))) => {
                Effects::WRITES
            }
            Op::Try => Effects::FAILS | Effects::REPORTS,
            _ => Effects::empty(),
        };
        let effects = operands.iter().fold(own, |effects, operand| effects | operand.effects);
        let depth = operands.iter().map(|operand| operand.depth + 1).max().unwrap_or(0);
        Expr { op, operands, ty, effects, may_fault: false, range: None, depth }
    }

    pub fn integer(value: impl Into<i64>) -> Expr {
        Expr::new(Op::Integer(value.into()), [], INT)
    }

    pub fn name(name: impl Into<String>, ty: Type) -> Expr {
        Expr::new(Op::Name(name.into()), [], ty)
    }

    pub fn str(text: impl Into<String>) -> Expr {
        Expr::new(Op::Str(text.into()), [], Type::Other)
    }

    pub fn bytes(codes: &[u8]) -> Expr {
        Expr::new(Op::Bytes(codes.to_vec()), [], Type::Literal)
    }

    pub fn ignored() -> Expr {
        Expr::name("_", Type::Other)
    }

    pub fn variables() -> Expr {
        Expr::new(Op::Variables, [], Type::Other)
    }

    /// `(a, b)`, or a single item by itself.
    pub fn tuple(mut items: Vec<Expr>) -> Expr {
        if items.len() == 1 { items.remove(0) } else { Expr::new(Op::Tuple, items, Type::Other) }
    }

    /// `&[a, b]`
    pub fn slice(items: impl IntoIterator<Item = Expr>) -> Expr {
        Expr::new(Op::Array, items, Type::Other).borrowed(false)
    }

    pub fn place(place: Place) -> Expr {
        let plain = match place.statement {
            1 => Expr::call(rt::LINE, [Expr::integer(place.line)]),
            number => Expr::call(rt::STATEMENT, [Expr::integer(place.line), Expr::integer(number)]),
        };
        if place.is_original { plain.then(rt::ORIGINAL, []) } else { plain }
    }

    /// A call of the runtime, with its `?` if it has one.
    pub fn call(routine: Routine, operands: impl IntoIterator<Item = Expr>) -> Expr {
        let lent = (routine.form == Form::Lending).then(Expr::variables);
        let operands: Vec<Expr> = lent.into_iter().chain(operands).collect();
        let ty = routine.ty.unwrap_or_else(|| operands[0].ty);
        let call = Expr::new(Op::Routine(routine), operands, ty);
        if routine.is_fallible { call.tried() } else { call }
    }

    /// A call of the runtime on this value, through which any fault passes.
    pub fn then(self, routine: Routine, more: impl IntoIterator<Item = Expr>) -> Expr {
        let may_fault = self.may_fault && !routine.is_fallible;
        Expr::call(routine, [self].into_iter().chain(more)).faulting(may_fault)
    }

    pub fn binary(self, op: BinaryOp, right: Expr, ty: Type) -> Expr {
        Expr::new(Op::Binary(op), [self, right], ty)
    }

    pub fn wrapped(self, op: Op, ty: Type) -> Expr {
        let may_fault = self.may_fault;
        Expr::new(op, [self], ty).faulting(may_fault)
    }

    pub fn tried(self) -> Expr {
        let ty = self.ty;
        Expr::new(Op::Try, [self], ty)
    }

    /// With a `?` for reports that name some other statement, or for a jump.
    pub fn passed_on(self) -> Expr {
        let effects = self.effects | Effects::FAILS;
        Expr { effects, ..self.tried() }
    }

    pub fn borrowed(self, is_mutable: bool) -> Expr {
        self.wrapped(Op::Borrow { is_mutable }, Type::Other)
    }

    pub fn faulting(self, may_fault: bool) -> Expr {
        Expr { may_fault: self.may_fault || may_fault, ..self }
    }

    pub fn typed(self, ty: Type) -> Expr {
        Expr { ty, ..self }
    }

    pub fn has(&self, effects: Effects) -> bool {
        self.effects.intersects(effects)
    }

    /// Whether evaluating it later, or not at all, could be noticed.
    pub fn has_effect(&self) -> bool {
        self.has(Effects::FAILS | Effects::MACHINE)
    }

    /// Whether it may read or change this field.
    pub fn touches(&self, field: VariableId) -> bool {
        self.has(Effects::LENDS)
            || self.op == Op::Field(field)
            || self.has(Effects::READS) && self.operands.iter().any(|part| part.touches(field))
    }

    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        self.operands.iter().for_each(|operand| operand.walk(visit));
    }

    pub fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Expr)) {
        visit(self);
        self.operands.iter_mut().for_each(|operand| operand.walk_mut(visit));
    }

    pub fn locals(&self) -> Vec<LocalId> {
        let mut found = Vec::new();
        self.walk(&mut |part| {
            found.extend(if let Op::Local(id) = part.op { Some(id) } else { None })
        });
        found
    }

    pub fn has_misread_decimal(&self) -> bool {
        matches!(self.op, Op::Decimal { written: Some(written), exact } if written != exact)
            || self.operands.iter().any(Expr::has_misread_decimal)
    }

    /// Whether it is written with a minus sign in front.
    pub fn is_negation(&self) -> bool {
        matches!(self.op, Op::Negate | Op::Integer(..0))
    }

    pub fn constant(&self) -> Option<i64> {
        if let Op::Integer(value) = self.op { Some(value) } else { None }
    }

    pub fn kind(&self) -> Kind {
        match self.ty {
            Type::Number(kind) => kind,
            Type::Bool => Kind::Int,
            _ => Kind::Real,
        }
    }

    /// Raises any fault that it carries.
    pub fn sound(self) -> Expr {
        if self.may_fault { self.then(rt::OK, []) } else { self }
    }

    /// As a number of this kind. For `Int` the caller has proved that it fits.
    pub fn into_kind(self, kind: Kind) -> Expr {
        match (self.ty, kind) {
            (Type::Number(own), _) if own == kind => self,
            (Type::Bool, Kind::Int) => self.then(rt::INT_FROM, []),
            (Type::Float, Kind::Real) => self.then(rt::NUM, []),
            (Type::Float, Kind::Int) => self.into_kind(Kind::Real).into_kind(kind),
            (_, Kind::Int) => self.sound().then(rt::TO_I32, []),
            (_, Kind::Whole) => self.then(rt::WHOLE_FROM, []),
            (_, Kind::Real) => self.then(rt::NUMBER_FROM, []),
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

    /// Without an outermost conversion, for a callee that does its own.
    pub fn unconverted(mut self) -> Expr {
        match self.op {
            Op::Routine(rt::WHOLE_FROM | rt::NUMBER_FROM | rt::NUM | rt::TO_I32) => {
                self.operands.remove(0)
            }
            _ => self,
        }
    }

    /// The same, for a callee that takes whatever has `Into` for its own type.
    pub fn for_into(self) -> Expr {
        if self.ty == INT { self } else { self.unconverted() }
    }

    /// A condition as 0 or 1.
    pub fn counted(self) -> Expr {
        if self.ty == Type::Bool { self.into_number() } else { self }
    }

    /// Whether it is one of Rust's own numbers, whose operators are not the ROM's.
    pub fn is_primitive(&self) -> bool {
        matches!(self.ty, INT | Type::Float)
    }

    /// As an argument: a string is passed by reference.
    pub fn argument(self) -> Expr {
        if matches!(self.ty, Type::Variable | Type::Temp) { self.borrowed(false) } else { self }
    }

    /// A string as a copy that borrows nothing.
    pub fn into_temp(self) -> Expr {
        if self.ty == Type::Temp { self } else { self.then(rt::TO_TEMP, []) }
    }

    pub fn into_value(self) -> Expr {
        if self.ty == Type::Variable { self.into_temp() } else { self.sound() }
            .then(rt::VALUE_FROM, [])
    }

    /// The number or string in a `Value`, or report C.
    pub fn out_of_value(self, is_text: bool) -> Expr {
        self.then(if is_text { rt::TEXT } else { rt::NUMBER }, [])
    }

    /// Whether it is `result?` and nothing else in it can fail, so that a callee may raise it in its turn.
    pub fn is_deferrable(&self) -> bool {
        self.op == Op::Try && !self.operands[0].has_effect()
    }

    pub fn deferred(mut self) -> Expr {
        if self.is_deferrable() { self.operands.remove(0).typed(self.ty) } else { self }
    }

    /// What IF makes of a number.
    pub fn truth(self) -> Expr {
        match (self.ty, self.constant()) {
            (Type::Bool, _) => self,
            (_, Some(value)) => Expr::name((value != 0).to_string(), Type::Bool),
            (INT, _) => self.binary(BinaryOp::NotEqual, Expr::integer(0), Type::Bool),
            _ => self.into_number().sound().then(rt::IS_TRUE, []),
        }
    }

    /// The condition that holds when this one does not.
    pub fn negated(mut self) -> Expr {
        match self.op {
            Op::Not => return self.operands.remove(0),
            Op::Binary(op) => {
                let sides = self.operands.into_iter();
                let sides = sides.map(|side| if op.is_logical() { side.negated() } else { side });
                return Expr::new(Op::Binary(op.opposite()), sides, Type::Bool);
            }
            Op::Try => {
                let call = &mut self.operands[0].op;
                if let Some((op, _)) =
                    rt::COMPARISONS.iter().find(|known| *call == Op::Routine(known.1))
                {
                    *call = Op::Routine(rt::comparison(op.opposite()));
                    return self;
                }
            }
            _ => {}
        }
        self.wrapped(Op::Not, Type::Bool)
    }
}

impl BinaryOp {
    pub fn is_logical(self) -> bool {
        matches!(self, BinaryOp::And | BinaryOp::Or | BinaryOp::EagerAnd | BinaryOp::EagerOr)
    }

    /// The opposite comparison, or the dual of a connective.
    pub fn opposite(self) -> BinaryOp {
        use BinaryOp::*;
        let pairs = [
            (Equal, NotEqual),
            (Less, GreaterOrEqual),
            (Greater, LessOrEqual),
            (And, Or),
            (EagerAnd, EagerOr),
        ];
        let mut both_ways = pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        both_ways.find(|pair| pair.0 == self).map_or(self, |pair| pair.1)
    }
}
