//! Expressions. Building syn's nodes, and not splicing tokens, leaves brackets to the printer.

use crate::ir::{self, Access, BinaryOp, Form, Function, Op, Program, Routine, Takes, Type};
use bas2rs_runtime::Family;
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

pub fn place(place: Place) -> Expr {
    let plain = match place.statement {
        1 => call("line", [integer(place.line)]),
        number => call("statement", [integer(place.line), integer(number)]),
    };
    if place.is_original { method(plain, "original", []) } else { plain }
}

/// A port's name for a state: `GameOver` for the function `game_over`.
pub fn variant(program: &Program, state: &ir::State) -> String {
    let mut name = String::new();
    for word in program.functions[state.function].name.split('_') {
        let follows_number = name.ends_with(|c: char| c.is_ascii_digit());
        if follows_number && word.starts_with(|c: char| c.is_ascii_digit()) {
            name += "Part";
        }
        let mut letters = word.chars();
        name.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        name.extend(letters);
    }
    name
}

pub fn borrowed(expr: Expr, is_mutable: bool) -> Expr {
    node!(ExprReference { mutability: is_mutable.then(Default::default), expr: Box::new(expr); and_token })
}

fn member(base: Expr, name: &str) -> Expr {
    node!(ExprField { base: Box::new(base), member: syn::Member::Named(ident(name)); dot_token })
}

fn float(digits: String) -> Expr {
    node!(ExprLit { lit: syn::LitFloat::new(&digits, Span::call_site()).into() })
}

/// Where an expression stands.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub program: &'a Program,
    pub function: Option<&'a Function>,
    /// It goes to the ledger, where no decimal is replaced.
    pub is_hidden: bool,
}

impl Context<'_> {
    pub fn outside(program: &Program) -> Context<'_> {
        Context { program, function: None, is_hidden: false }
    }

    pub fn expr(self, expr: &ir::Expr) -> Expr {
        let operation = self.operation(expr);
        if expr.raises() { tried(operation) } else { operation }
    }

    /// The expression without a `?` of its own.
    pub fn operation(self, expr: &ir::Expr) -> Expr {
        let Context { program, function, .. } = self;
        let boxed = |operand: &ir::Expr| Box::new(self.expr(operand));
        let field = |id: usize| member(path("v"), &program.variables[id].name);
        match &expr.op {
            Op::Bool(value) => parse_quote!(#value),
            Op::Integer(value) => integer(*value),
            Op::Decimal { written: Some(written), .. } if !self.is_hidden => {
                float(format!("{written:?}"))
            }
            Op::Decimal { exact, .. } => float(format!("{exact:?}_f64")),
            Op::Packed(bytes) => {
                let bytes = bytes.map(integer);
                parse_quote!(Number::from_bytes([#(#bytes),*]))
            }
            Op::Float(value) => float(format!("{value:?}")),
            Op::Named(name) => path(name),
            Op::Pi if expr.ty == ir::FLOAT => path("PI"),
            Op::Pi => path("Number::PI"),
            Op::Bytes(codes) => node!(ExprLit { lit: syn::Lit::new(Literal::byte_string(codes)) }),
            Op::Encoded { family: Family::Colour, text } => parse_quote!(codes!(#text)),
            Op::Encoded { family: Family::Zx81, text } => parse_quote!(zx81!(#text)),
            Op::Str(text) => string(text),
            Op::Place(at) => match program.state_at(*at).filter(|_| program.is_port()) {
                Some(state) => path(&format!("State::{}", variant(program, state))),
                None => place(*at),
            },
            Op::Report(report) => path(&format!("Report::{report:?}")),
            Op::Comma => path("COMMA"),
            Op::Newline => path("NEWLINE"),
            Op::Omitted => parse_quote!(..),
            Op::Ignored => path("_"),
            Op::Local(id) => path(function.map_or("_", |function| &function.locals[*id].name)),
            Op::Field(id) => field(*id),
            Op::Constant(id) => path(&program.variables[*id].name),
            Op::Function(id) => path(&program.functions[*id].name),
            Op::Runtime { routine, arguments } => self.runtime_call(*routine, arguments),
            Op::Call { function, arguments } => {
                let arguments = arguments.iter().map(|argument| self.lent(argument));
                self.call(&program.functions[*function], arguments)
            }
            Op::Not(inner) => {
                node!(ExprUnary { op: syn::UnOp::Not(Default::default()), expr: boxed(inner) })
            }
            // rustc warns of `--x`.
            Op::Negate(inner) if matches!(inner.op, Op::Negate(_) | Op::Integer(..0)) => {
                negative(node!(ExprParen { expr: boxed(inner); paren_token }))
            }
            Op::Negate(inner) => negative(self.expr(inner)),
            Op::Binary { op: BinaryOp::Add, left, right } if expr.ty == Type::Temp => {
                let (left, right) = (Box::new(self.lent(left)), Box::new(self.lent(right)));
                node!(ExprBinary { left, op: operator(BinaryOp::Add, false), right })
            }
            Op::Binary { op, left, right } => {
                node!(ExprBinary {
                    left: boxed(left),
                    op: operator(*op, false),
                    right: boxed(right)
                })
            }
            Op::Element { array, subscripts } => {
                node!(ExprIndex { expr: Box::new(field(*array)), index: boxed(subscripts); bracket_token })
            }
            Op::Range { low, high, is_inclusive } => {
                let limits = if *is_inclusive { parse_quote!(..=) } else { parse_quote!(..) };
                let end = |end: &ir::Expr| (end.op != Op::Omitted).then(|| boxed(end));
                node!(ExprRange { start: end(low), limits, end: end(high) })
            }
            Op::Choice { condition, then, otherwise } => {
                let (condition, then, otherwise) =
                    (boxed(condition), boxed(then), boxed(otherwise));
                parse_quote!(if #condition { #then } else { #otherwise })
            }
            Op::Tuple(items) => {
                node!(ExprTuple { elems: items.iter().map(|item| self.item(item)).collect(); paren_token })
            }
            Op::List(items) => {
                let elems = items.iter().map(|item| self.lent(item)).collect();
                borrowed(node!(ExprArray { elems; bracket_token }), false)
            }
        }
    }

    /// An argument that the callee only reads.
    pub fn lent(self, argument: &ir::Expr) -> Expr {
        // A port's functions take a string that was made for them by value.
        let is_owned = matches!(argument.ty, Type::Text | Type::Array)
            || argument.ty == Type::Temp && !self.program.is_port();
        if is_owned { borrowed(self.expr(argument), false) } else { self.expr(argument) }
    }

    /// An item of PRINT, which may keep a string that was made for it.
    fn item(self, item: &ir::Expr) -> Expr {
        if matches!(item.op, Op::Field(_) | Op::Local(_)) {
            self.lent(item)
        } else {
            self.expr(item)
        }
    }

    fn runtime_call(self, routine: Routine, arguments: &[ir::Expr]) -> Expr {
        let signature = routine.signature();
        let receivers = usize::from(signature.form == Form::Method);
        let passed = signature.parameters.iter().zip(arguments).skip(receivers).map(
            |((_, takes), argument)| match takes {
                Takes::String | Takes::Anything => self.lent(argument),
                Takes::Items => self.item(argument),
                Takes::Changed => borrowed(self.expr(argument), true),
                Takes::Compared => borrowed(self.expr(argument), false),
                _ => self.expr(argument),
            },
        );
        match signature.form {
            Form::Machine => method(path("zx"), signature.name, passed),
            Form::Lending => {
                method(path("zx"), signature.name, [path("v")].into_iter().chain(passed))
            }
            Form::Method => method(self.expr(&arguments[0]), signature.name, passed),
            Form::Member => member(self.expr(&arguments[0]), signature.name),
            Form::Free => call(signature.name, passed),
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
}
