//! Expressions: operations with named operands, a type, effects and a span.

use super::routine::{Form, Routine, Takes};
use super::types::{Effects, FunctionId, INT, LocalId, OriginId, Type, VariableId};
use bas2rs_runtime::Family;
use bas2rs_runtime::prelude::{Place, Report};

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
    Bool(bool),
    Integer(i64),
    /// The ROM reads many decimals a last place away from what is written.
    Decimal {
        written: Option<f64>,
        exact: f64,
    },
    Float(f64),
    /// A colour or an address, by the runtime's name for it.
    Named(&'static str),
    /// A number that only its five bytes can give.
    Packed([u8; 5]),
    Pi,
    Bytes(Vec<u8>),
    /// A string in our notation, to be turned into this family's codes.
    Encoded {
        family: Family,
        text: String,
    },
    Str(String),
    Place(Place),
    Report(Report),
    Comma,
    Newline,
    Omitted,
    /// The target of a value that nothing reads.
    Ignored,
    Local(LocalId),
    Field(VariableId),
    Constant(VariableId),
    /// A function as a value, for the runtime to call.
    Function(FunctionId),
    /// The routine's signature names the arguments.
    Runtime {
        routine: Routine,
        arguments: Vec<Expr>,
    },
    Call {
        function: FunctionId,
        arguments: Vec<Expr>,
    },
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Binary {
        op: BinaryOp,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// An element whose subscripts are known to be in range.
    Element {
        array: VariableId,
        subscripts: Box<Expr>,
    },
    Range {
        low: Box<Expr>,
        high: Box<Expr>,
        is_inclusive: bool,
    },
    Choice {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub op: Op,
    pub ty: Type,
    /// The BASIC statement that it comes from.
    pub span: Option<OriginId>,
    /// Those of the operation itself.
    pub own_effects: Effects,
    /// Its own and its operands'.
    pub effects: Effects,
    /// The value may be a fault that has yet to be raised.
    pub may_fault: bool,
    /// The least and the greatest that a number, or each value of a counter, can be.
    pub range: Option<(f64, f64)>,
    pub depth: usize,
}

/// Two expressions are equal if they are written alike.
impl PartialEq for Expr {
    fn eq(&self, other: &Expr) -> bool {
        self.op == other.op
    }
}

/// Gives an operation's operands in the order of evaluation, by shared or by mutable reference.
macro_rules! operands {
    ($name:ident $(, $mutable:tt)?) => {
        pub fn $name(&$($mutable)? self) -> Vec<&$($mutable)? Expr> {
            match self {
                Op::Runtime { arguments: list, .. }
                | Op::Call { arguments: list, .. }
                | Op::Tuple(list)
                | Op::List(list) => list.into_iter().collect(),
                Op::Not(only) | Op::Negate(only) | Op::Element { subscripts: only, .. } => vec![only],
                Op::Binary { left, right, .. } => vec![left, right],
                Op::Range { low, high, .. } => vec![low, high],
                Op::Choice { condition, then, otherwise } => vec![condition, then, otherwise],
                _ => Vec::new(),
            }
        }
    };
}

impl Op {
    operands!(operands);
    operands!(operands_mut, mut);
}

impl Expr {
    pub fn new(op: Op, ty: Type) -> Expr {
        let own_effects = match &op {
            Op::Runtime { routine, arguments } => effects_of(*routine, arguments),
            Op::Field(_) | Op::Element { .. } => Effects::READS,
            _ => Effects::empty(),
        };
        let depth = op.operands().iter().map(|operand| operand.depth + 1).max().unwrap_or(0);
        let (span, range, effects) = (None, None, own_effects);
        Expr { op, ty, span, own_effects, effects, may_fault: false, range, depth }
            .doing(own_effects)
    }

    /// With these as the effects of the operation itself.
    pub fn doing(self, own_effects: Effects) -> Expr {
        let effects = self.op.operands().iter().fold(own_effects, |all, part| all | part.effects);
        Expr { own_effects, effects, ..self }
    }

    pub fn integer(value: impl Into<i64>) -> Expr {
        Expr::new(Op::Integer(value.into()), INT)
    }

    pub fn str(text: impl Into<String>) -> Expr {
        Expr::new(Op::Str(text.into()), Type::Str)
    }

    pub fn bytes(codes: &[u8]) -> Expr {
        Expr::new(Op::Bytes(codes.to_vec()), Type::Literal)
    }

    pub fn place(place: Place) -> Expr {
        Expr::new(Op::Place(place), Type::Place)
    }

    pub fn report(report: Report) -> Expr {
        Expr::new(Op::Report(report), Type::Report)
    }

    pub fn ignored() -> Expr {
        Expr::new(Op::Ignored, Type::Omitted)
    }

    /// Several items, or a single one by itself.
    pub fn tuple(mut items: Vec<Expr>) -> Expr {
        if items.len() == 1 { items.remove(0) } else { Expr::new(Op::Tuple(items), Type::Tuple) }
    }

    pub fn list(items: impl IntoIterator<Item = Expr>) -> Expr {
        Expr::new(Op::List(items.into_iter().collect()), Type::List)
    }

    pub fn range(low: Expr, high: Expr, is_inclusive: bool) -> Expr {
        Expr::new(Op::Range { low: low.into(), high: high.into(), is_inclusive }, Type::Steps)
    }

    pub fn choice(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
        let ty = then.ty;
        let (condition, then, otherwise) = (condition.into(), then.into(), otherwise.into());
        Expr::new(Op::Choice { condition, then, otherwise }, ty)
    }

    /// A call of the runtime.
    pub fn call(routine: Routine, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        let arguments: Vec<Expr> = arguments.into_iter().collect();
        let ty = routine.signature().result.unwrap_or_else(|| arguments[0].ty);
        Expr::new(Op::Runtime { routine, arguments }, ty)
    }

    /// A call of the runtime on this value, through which any fault passes.
    pub fn then(self, routine: Routine, more: impl IntoIterator<Item = Expr>) -> Expr {
        let may_fault = self.may_fault && !routine.signature().is_fallible;
        Expr::call(routine, [self].into_iter().chain(more)).faulting(may_fault)
    }

    pub fn binary(self, op: BinaryOp, right: Expr, ty: Type) -> Expr {
        Expr::new(Op::Binary { op, left: self.into(), right: right.into() }, ty)
    }

    /// `self + 1`, for an `i32`.
    pub fn plus_one(self) -> Expr {
        let offset = |op| {
            let (base, offset) = self.sides(op)?;
            Some((base.clone(), offset.constant().filter(|offset| (1..1000).contains(offset))?))
        };
        match (self.constant(), offset(BinaryOp::Subtract), offset(BinaryOp::Add)) {
            (Some(last), ..) => Expr::integer(last + 1),
            (_, Some((base, 1)), _) => base,
            (_, Some((base, less)), _) => {
                base.binary(BinaryOp::Subtract, Expr::integer(less - 1), INT)
            }
            (.., Some((base, more))) => base.binary(BinaryOp::Add, Expr::integer(more + 1), INT),
            _ => self.binary(BinaryOp::Add, Expr::integer(1), INT),
        }
    }

    pub fn minus(self) -> Expr {
        let (ty, may_fault) = (self.ty, self.may_fault);
        Expr::new(Op::Negate(self.into()), ty).faulting(may_fault)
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
        self.has(Effects::NOTICED)
    }

    /// Whether the operation itself may fail, and then leaves the function.
    pub fn raises(&self) -> bool {
        self.own_effects.contains(Effects::FAILS)
    }

    /// Whether its one effect is that it may fail, so that a callee can raise that in its turn.
    pub fn is_deferrable(&self) -> bool {
        self.raises()
            && !self.own_effects.contains(Effects::MACHINE)
            && !self.op.operands().into_iter().any(Expr::has_effect)
    }

    /// Hands its failure on as a value, if it is deferrable.
    pub fn deferred(self) -> Expr {
        let rest = self.own_effects - Effects::FAILS - Effects::REPORTS;
        if self.is_deferrable() { Expr { may_fault: false, ..self.doing(rest) } } else { self }
    }

    /// Whether it may read or change this field.
    pub fn touches(&self, field: VariableId) -> bool {
        self.has(Effects::LENDS)
            || matches!(self.op, Op::Field(own) | Op::Element { array: own, .. } if own == field)
            || self.has(Effects::READS) && self.op.operands().iter().any(|part| part.touches(field))
    }

    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        for operand in self.op.operands() {
            operand.walk(visit);
        }
    }

    pub fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Expr)) {
        visit(self);
        for operand in self.op.operands_mut() {
            operand.walk_mut(visit);
        }
    }

    pub fn locals(&self) -> Vec<LocalId> {
        let mut found = Vec::new();
        self.walk(&mut |part| {
            if let Op::Local(id) = part.op {
                found.push(id);
            }
        });
        found
    }

    pub fn constant(&self) -> Option<i64> {
        if let Op::Integer(value) = self.op { Some(value) } else { None }
    }

    /// Whether it has an `f64` such as 3.14, which Clippy would have by its name.
    pub fn is_near_std_constant(&self) -> bool {
        use std::f64::consts::*;
        let constants = [
            PI,
            TAU,
            E,
            SQRT_2,
            FRAC_1_SQRT_2,
            FRAC_PI_2,
            FRAC_PI_3,
            FRAC_PI_4,
            FRAC_PI_6,
            LN_2,
            LN_10,
            LOG10_E,
        ];
        match self.op {
            Op::Float(value) => {
                constants.iter().any(|number| (number - value).abs() < 0.002 * number)
            }
            _ => self.op.operands().into_iter().any(Expr::is_near_std_constant),
        }
    }

    pub fn routine(&self) -> Option<Routine> {
        if let Op::Runtime { routine, .. } = self.op { Some(routine) } else { None }
    }

    /// The two sides, if it is this operator.
    pub fn sides(&self, wanted: BinaryOp) -> Option<(&Expr, &Expr)> {
        match &self.op {
            Op::Binary { op, left, right } if *op == wanted => Some((left, right)),
            _ => None,
        }
    }
}

fn effects_of(routine: Routine, arguments: &[Expr]) -> Effects {
    let signature = routine.signature();
    let mut effects = signature.effects;
    if signature.is_fallible {
        effects |= Effects::FAILS | Effects::REPORTS;
    }
    if signature.form == Form::Lending {
        effects |= Effects::READS | Effects::WRITES | Effects::LENDS | Effects::CHANGES;
    }
    for ((_, takes), argument) in signature.parameters.iter().zip(arguments) {
        if *takes == Takes::Changed && matches!(argument.op, Op::Field(_)) {
            effects |= Effects::WRITES;
        }
    }
    effects
}

impl BinaryOp {
    pub fn is_logical(self) -> bool {
        matches!(self, BinaryOp::And | BinaryOp::Or | BinaryOp::EagerAnd | BinaryOp::EagerOr)
    }

    pub fn is_arithmetic(self) -> bool {
        self.opposite() == self
    }

    /// The opposite comparison, or the dual of a connective.
    pub fn opposite(self) -> BinaryOp {
        match self {
            BinaryOp::Equal => BinaryOp::NotEqual,
            BinaryOp::NotEqual => BinaryOp::Equal,
            BinaryOp::Less => BinaryOp::GreaterOrEqual,
            BinaryOp::GreaterOrEqual => BinaryOp::Less,
            BinaryOp::Greater => BinaryOp::LessOrEqual,
            BinaryOp::LessOrEqual => BinaryOp::Greater,
            BinaryOp::And => BinaryOp::Or,
            BinaryOp::Or => BinaryOp::And,
            BinaryOp::EagerAnd => BinaryOp::EagerOr,
            BinaryOp::EagerOr => BinaryOp::EagerAnd,
            arithmetic => arithmetic,
        }
    }
}

/// Each comparison, and the method that makes it with a report on overflow.
const COMPARISONS: [(BinaryOp, Routine); 6] = [
    (BinaryOp::Equal, Routine::Equals),
    (BinaryOp::NotEqual, Routine::DiffersFrom),
    (BinaryOp::Less, Routine::IsBelow),
    (BinaryOp::LessOrEqual, Routine::IsAtMost),
    (BinaryOp::Greater, Routine::IsAbove),
    (BinaryOp::GreaterOrEqual, Routine::IsAtLeast),
];

impl Routine {
    pub fn comparison(op: BinaryOp) -> Routine {
        COMPARISONS.into_iter().find(|known| known.0 == op).map_or(Routine::Equals, |known| known.1)
    }

    /// The comparison that it makes, if it is one.
    pub fn relation(self) -> Option<BinaryOp> {
        COMPARISONS.into_iter().find(|known| known.1 == self).map(|known| known.0)
    }
}
