//! Constructors for syn's expressions. Building nodes, and not splicing tokens, leaves brackets to the printer.

use proc_macro2::{Ident, Literal, Span};
use std::collections::HashSet;
use syn::visit::Visit;
use syn::{BinOp, Expr, parse_quote};

pub fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// `name`, or `Type::name`.
pub fn path(name: &str) -> Expr {
    let segments = name.split("::").map(|segment| syn::PathSegment::from(ident(segment))).collect();
    syn::ExprPath {
        attrs: Vec::new(),
        qself: None,
        path: syn::Path { leading_colon: None, segments },
    }
    .into()
}

fn literal(lit: syn::Lit) -> Expr {
    syn::ExprLit { attrs: Vec::new(), lit }.into()
}

pub fn integer<T: Into<i64>>(value: T) -> Expr {
    let value: i64 = value.into();
    let mut digits = value.unsigned_abs().to_string();
    if digits.len() > 5 {
        (1..digits.len()).rev().skip(2).step_by(3).for_each(|index| digits.insert(index, '_'));
    }
    let magnitude = literal(syn::LitInt::new(&digits, Span::call_site()).into());
    if value < 0 { negative(magnitude) } else { magnitude }
}

/// The value of an expression that `integer` made.
pub fn as_integer(expr: &Expr) -> Option<i64> {
    match expr {
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(int), .. }) => int.base10_parse().ok(),
        Expr::Unary(syn::ExprUnary { op: syn::UnOp::Neg(_), expr, .. }) => {
            as_integer(expr).map(|value| -value)
        }
        _ => None,
    }
}

pub fn float(value: f64) -> Expr {
    let magnitude =
        literal(syn::LitFloat::new(&format!("{:?}", value.abs()), Span::call_site()).into());
    if value < 0.0 { negative(magnitude) } else { magnitude }
}

pub fn string(text: &str) -> Expr {
    literal(syn::Lit::new(Literal::string(text)))
}

pub fn bytes(bytes: &[u8]) -> Expr {
    literal(syn::Lit::new(Literal::byte_string(bytes)))
}

pub fn call(function: &str, arguments: impl IntoIterator<Item = Expr>) -> Expr {
    let (func, args) = (Box::new(path(function)), arguments.into_iter().collect());
    syn::ExprCall { attrs: Vec::new(), func, paren_token: Default::default(), args }.into()
}

pub fn method(receiver: Expr, name: &str, arguments: impl IntoIterator<Item = Expr>) -> Expr {
    syn::ExprMethodCall {
        attrs: Vec::new(),
        receiver: Box::new(receiver),
        dot_token: Default::default(),
        method: ident(name),
        turbofish: None,
        paren_token: Default::default(),
        args: arguments.into_iter().collect(),
    }
    .into()
}

/// A call on the machine.
pub fn machine(name: &str, arguments: impl IntoIterator<Item = Expr>) -> Expr {
    method(path("zx"), name, arguments)
}

pub fn field(base: Expr, name: &str) -> Expr {
    let member = syn::Member::Named(ident(name));
    syn::ExprField {
        attrs: Vec::new(),
        base: Box::new(base),
        dot_token: Default::default(),
        member,
    }
    .into()
}

pub fn index(base: Expr, index: Expr) -> Expr {
    syn::ExprIndex {
        attrs: Vec::new(),
        expr: Box::new(base),
        bracket_token: Default::default(),
        index: Box::new(index),
    }
    .into()
}

/// `expr?`
pub fn checked(expr: Expr) -> Expr {
    syn::ExprTry { attrs: Vec::new(), expr: Box::new(expr), question_token: Default::default() }
        .into()
}

pub fn binary(left: Expr, op: BinOp, right: Expr) -> Expr {
    syn::ExprBinary { attrs: Vec::new(), left: Box::new(left), op, right: Box::new(right) }.into()
}

pub fn assign(left: Expr, right: Expr) -> Expr {
    syn::ExprAssign {
        attrs: Vec::new(),
        left: Box::new(left),
        eq_token: Default::default(),
        right: Box::new(right),
    }
    .into()
}

/// `_ = expr`
pub fn discard(expr: Expr) -> Expr {
    assign(parse_quote!(_), expr)
}

fn unary(op: syn::UnOp, expr: Expr) -> Expr {
    syn::ExprUnary { attrs: Vec::new(), op, expr: Box::new(expr) }.into()
}

pub fn negative(expr: Expr) -> Expr {
    let is_negated = matches!(expr, Expr::Unary(syn::ExprUnary { op: syn::UnOp::Neg(_), .. }));
    // rustc warns of `--x`.
    let expr = if is_negated {
        syn::ExprParen { attrs: Vec::new(), paren_token: Default::default(), expr: Box::new(expr) }
            .into()
    } else {
        expr
    };
    unary(parse_quote!(-), expr)
}

pub fn not(expr: Expr) -> Expr {
    unary(parse_quote!(!), expr)
}

pub fn reference(expr: Expr, is_mutable: bool) -> Expr {
    let mutability = is_mutable.then(Default::default);
    syn::ExprReference {
        attrs: Vec::new(),
        and_token: Default::default(),
        mutability,
        expr: Box::new(expr),
    }
    .into()
}

/// `&[a, b]`
pub fn slice(items: impl IntoIterator<Item = Expr>) -> Expr {
    reference(
        syn::ExprArray {
            attrs: Vec::new(),
            bracket_token: Default::default(),
            elems: items.into_iter().collect(),
        }
        .into(),
        false,
    )
}

/// `(a, b)`, or a single item by itself.
pub fn tuple(mut items: Vec<Expr>) -> Expr {
    match items.len() {
        1 => items.remove(0),
        _ => syn::ExprTuple {
            attrs: Vec::new(),
            paren_token: Default::default(),
            elems: items.into_iter().collect(),
        }
        .into(),
    }
}

pub fn range(from: Expr, to: Expr, is_inclusive: bool) -> Expr {
    let limits = if is_inclusive { parse_quote!(..=) } else { parse_quote!(..) };
    syn::ExprRange {
        attrs: Vec::new(),
        start: Some(Box::new(from)),
        limits,
        end: Some(Box::new(to)),
    }
    .into()
}

pub fn block(stmts: Vec<syn::Stmt>) -> syn::Block {
    syn::Block { brace_token: Default::default(), stmts }
}

pub fn branch(condition: Expr, then: Vec<syn::Stmt>, otherwise: Option<Expr>) -> Expr {
    let else_branch = otherwise.map(|expr| (Default::default(), Box::new(expr)));
    syn::ExprIf {
        attrs: Vec::new(),
        if_token: Default::default(),
        cond: Box::new(condition),
        then_branch: block(then),
        else_branch,
    }
    .into()
}

pub fn braced(label: Option<syn::Label>, stmts: Vec<syn::Stmt>) -> Expr {
    syn::ExprBlock { attrs: Vec::new(), label, block: block(stmts) }.into()
}

/// `if condition { yes } else { no }`
pub fn choice(condition: Expr, yes: Expr, no: Expr) -> Expr {
    branch(
        condition,
        vec![syn::Stmt::Expr(yes, None)],
        Some(braced(None, vec![syn::Stmt::Expr(no, None)])),
    )
}

/// Its tokens with no spaces, by which two expressions are known to be the same.
pub fn spelling(expr: &Expr) -> String {
    quote::ToTokens::to_token_stream(expr).to_string().replace(' ', "")
}

/// The machine's methods that neither show nor wait.
const COMPUTING: [&str; 7] = ["append", "assign", "keep", "rnd", "rnd_below", "str", "read_number"];

/// What an expression refers to, as far as borrowing and order of evaluation care.
#[derive(Default)]
pub struct Mentions {
    pub names: HashSet<String>,
    pub may_fail: bool,
    /// It hands the whole of `v` to a call.
    pub passes_variables: bool,
    /// It uses the machine for more than computing.
    pub may_be_seen: bool,
}

impl Mentions {
    pub fn of(expr: &Expr) -> Mentions {
        let mut mentions = Mentions::default();
        mentions.visit_expr(expr);
        mentions
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Whether it has an observation point, at which the variables are lent to the machine.
    pub fn may_change_variables(&self) -> bool {
        self.passes_variables && self.has("zx")
    }

    /// Whether evaluating it later, or not at all, could be noticed.
    pub fn has_effect(&self) -> bool {
        self.may_fail || self.has("zx")
    }
}

impl Visit<'_> for Mentions {
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Field(field) if matches!(&*field.base, Expr::Path(base) if base.path.is_ident("v")) =>
            {
                self.names.extend([
                    "v".to_owned(),
                    format!("v.{}", quote::ToTokens::to_token_stream(&field.member)),
                ]);
                return;
            }
            Expr::Path(path) => {
                self.passes_variables |= path.path.is_ident("v");
                self.may_be_seen |= path.path.is_ident("zx");
                self.names.extend(path.path.get_ident().map(Ident::to_string));
            }
            Expr::MethodCall(call) if COMPUTING.iter().any(|name| call.method == name) => {
                self.names.insert("zx".to_owned());
                return call.args.iter().for_each(|argument| self.visit_expr(argument));
            }
            Expr::Try(_) => self.may_fail = true,
            _ => {}
        }
        syn::visit::visit_expr(self, expr);
    }
}
