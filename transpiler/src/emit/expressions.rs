//! Expressions. Building syn's nodes, and not splicing tokens, leaves brackets to the printer.

use crate::ir::routine::Form;
use crate::ir::{self, Access, BinaryOp, Function, Op, Program};
use bas2rs_runtime::prelude::Place;
use proc_macro2::{Ident, Literal, Span};
use syn::{BinOp, Expr, parse_quote};

/// A node of syn's with no attributes, and the usual tokens for the fields after the `;`.
macro_rules! node {
    ($kind:ident { $($field:ident $(: $value:expr)?),* $(; $($token:ident),*)? }) => {
        syn::Expr::from(syn::$kind { attrs: Vec::new(), $($field $(: $value)?,)* $($($token: Default::default(),)*)? })
    };
}
pub(super) use node;

pub fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// `name`, or `Type::name`.
pub fn path(name: &str) -> Expr {
    let segments = name.split("::").map(|segment| syn::PathSegment::from(ident(segment))).collect();
    node!(ExprPath { path: syn::Path { leading_colon: None, segments }; qself })
}

pub fn integer(value: impl Into<i64>) -> Expr {
    let value: i64 = value.into();
    let mut digits = value.unsigned_abs().to_string();
    if digits.len() > 5 {
        (1..digits.len()).rev().skip(2).step_by(3).for_each(|index| digits.insert(index, '_'));
    }
    let magnitude = node!(ExprLit { lit: syn::LitInt::new(&digits, Span::call_site()).into() });
    if value < 0 { negative(magnitude) } else { magnitude }
}

pub fn string(text: &str) -> Expr {
    node!(ExprLit { lit: syn::Lit::new(Literal::string(text)) })
}

pub fn call(function: &str, arguments: impl IntoIterator<Item = Expr>) -> Expr {
    node!(ExprCall { func: Box::new(path(function)), args: arguments.into_iter().collect(); paren_token })
}

pub fn method(receiver: Expr, name: &str, arguments: impl IntoIterator<Item = Expr>) -> Expr {
    node!(ExprMethodCall { receiver: Box::new(receiver), method: ident(name), args: arguments.into_iter().collect(); dot_token, turbofish, paren_token })
}

pub fn tried(expr: Expr) -> Expr {
    node!(ExprTry { expr: Box::new(expr); question_token })
}

pub fn block(stmts: Vec<syn::Stmt>) -> syn::Block {
    syn::Block { brace_token: Default::default(), stmts }
}

fn negative(expr: Expr) -> Expr {
    node!(ExprUnary { op: syn::UnOp::Neg(Default::default()), expr: Box::new(expr) })
}

/// An operator, or its form that assigns.
pub fn operator(op: BinaryOp, assigns: bool) -> BinOp {
    macro_rules! operators {
        ($($own:ident => $plain:ident $(/ $assigning:ident)?),*) => {
            match op {$(
                $(BinaryOp::$own if assigns => BinOp::$assigning(Default::default()),)?
                BinaryOp::$own => BinOp::$plain(Default::default()),
            )*}
        };
    }
    operators! {
        Add => Add / AddAssign, Subtract => Sub / SubAssign, Multiply => Mul / MulAssign,
        Divide => Div / DivAssign, Remainder => Rem / RemAssign,
        Equal => Eq, NotEqual => Ne, Less => Lt, LessOrEqual => Le, Greater => Gt, GreaterOrEqual => Ge,
        And => And, Or => Or, EagerAnd => BitAnd, EagerOr => BitOr
    }
}

/// Where an expression stands.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub program: &'a Program,
    pub function: Option<&'a Function>,
}

impl Context<'_> {
    pub fn expr(self, expr: &ir::Expr) -> Expr {
        let Context { program, function } = self;
        let mut operands = expr.operands.iter().map(|operand| self.expr(operand));
        let mut next = || {
            Box::new(
                operands.next().unwrap_or_else(|| unreachable!("an operation has its operands")),
            )
        };
        let member = |base, name| node!(ExprField { base, member: syn::Member::Named(ident(name)); dot_token });
        let float = |digits: String| {
            node!(ExprLit { lit: syn::LitFloat::new(&digits, Span::call_site()).into() })
        };
        match &expr.op {
            Op::Integer(value) => integer(*value),
            Op::Decimal { written: Some(written), .. } => float(format!("{written:?}")),
            Op::Decimal { exact, .. } => float(format!("{exact:?}_f64")),
            Op::Bytes(codes) => node!(ExprLit { lit: syn::Lit::new(Literal::byte_string(codes)) }),
            Op::Str(text) => string(text),
            Op::Encoded(name, text) => {
                let name = ident(name);
                parse_quote!(#name!(#text))
            }
            Op::Name(name) if name == ".." => parse_quote!(..),
            Op::Name(name) => path(name),
            Op::Variables => path("v"),
            Op::Local(id) => path(function.map_or("_", |function| &function.locals[*id].name)),
            Op::Field(id) => member(Box::new(path("v")), &program.variables[*id].name),
            Op::Constant(id) => path(&program.variables[*id].name),
            Op::Function(id) => path(&program.functions[*id].name),
            Op::Routine(routine) => match routine.form {
                Form::Machine | Form::Lending => method(path("zx"), &routine.name(), operands),
                Form::Method => method(*next(), &routine.name(), operands),
                Form::Free => call(&routine.name(), operands),
            },
            Op::Call(id, frame) => {
                self.framed(self.call(&program.functions[*id], operands), *frame)
            }
            Op::HandOver(frame) => {
                self.framed(call("support::go_on", [path("zx"), *next()]), *frame)
            }
            Op::Not => node!(ExprUnary { op: syn::UnOp::Not(Default::default()), expr: next() }),
            // rustc warns of `--x`.
            Op::Negate if expr.operands[0].is_negation() => {
                negative(node!(ExprParen { expr: next(); paren_token }))
            }
            Op::Negate => negative(*next()),
            Op::Binary(op) => {
                node!(ExprBinary { left: next(), op: operator(*op, false), right: next() })
            }
            Op::Index => node!(ExprIndex { expr: next(), index: next(); bracket_token }),
            Op::Member(name) => member(next(), name),
            Op::Try => tried(*next()),
            Op::Borrow { is_mutable } => {
                node!(ExprReference { mutability: is_mutable.then(Default::default), expr: next(); and_token })
            }
            Op::Tuple => node!(ExprTuple { elems: operands.collect(); paren_token }),
            Op::Array => node!(ExprArray { elems: operands.collect(); bracket_token }),
            Op::Range { is_inclusive } => {
                let limits = if *is_inclusive { parse_quote!(..=) } else { parse_quote!(..) };
                node!(ExprRange { start: Some(next()), limits, end: Some(next()) })
            }
            Op::Choice => {
                let (condition, yes, no) = (next(), next(), next());
                parse_quote!(if #condition { #yes } else { #no })
            }
        }
    }

    pub fn call(self, callee: &Function, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        let is_afar = callee.is_copy && self.function.is_some_and(|caller| !caller.is_copy);
        let context = [
            callee.takes_machine.then(|| path("zx")),
            (callee.access != Access::None).then(|| path("v")),
        ];
        call(
            &format!("{}{}", if is_afar { "support::" } else { "" }, callee.name),
            context.into_iter().flatten().chain(arguments),
        )
    }

    fn framed(self, call: Expr, frame: Option<Place>) -> Expr {
        let Some(back) = frame.map(|back| self.expr(&ir::Expr::place(back))) else { return call };
        parse_quote!(go_sub!(zx, #back, #call))
    }
}
