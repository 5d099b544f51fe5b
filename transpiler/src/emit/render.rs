//! Lines to syn's statements, and a file of them to text.
//!
//! syn has no comments, so each is a numbered marker until prettyplease has printed the file.

use super::lines::{Clock, Line, Repeat, any, last_code};
use super::reflow::{Row, reflow};
use super::syntax::{self, Mentions, ident, integer, method, path, spelling};
use crate::plan::kinds::Kind;
use crate::plan::structure::Label;
use proc_macro2::Span;
use std::collections::HashMap;
use syn::{BinOp, Expr, Stmt, parse_quote};

const MARKER: &str = "comment_number!(";

#[derive(Default)]
pub struct Comments(Vec<String>);

impl Comments {
    /// `text` has its own slashes; an empty one is a blank line.
    pub fn marker(&mut self, text: String) -> syn::Macro {
        let number = proc_macro2::Literal::usize_unsuffixed(self.0.len());
        self.0.push(text);
        parse_quote!(comment_number!(#number))
    }

    pub fn item(&mut self, text: impl Into<String>) -> syn::Item {
        let marker = self.marker(text.into());
        parse_quote!(#marker;)
    }

    pub fn print(&self, items: Vec<syn::Item>) -> String {
        let printed = prettyplease::unparse(&syn::File { shebang: None, attrs: Vec::new(), items });
        let mut text = String::with_capacity(printed.len());
        for Row { indent, code } in reflow(&printed) {
            let number = code
                .strip_prefix(MARKER)
                .and_then(|rest| rest.strip_suffix(");")?.parse::<usize>().ok());
            let margin = std::iter::repeat_n(' ', indent);
            match number.and_then(|number| self.0.get(number)) {
                Some(comment) if comment.is_empty() => {}
                Some(comment) => text.extend(margin.chain(harmless(comment.trim_end()))),
                None => text.extend(margin.chain(code.chars())),
            }
            text.push('\n');
        }
        text
    }
}

/// Escapes what could end a comment, or turn it round on the screen.
fn harmless(comment: &str) -> impl Iterator<Item = char> {
    comment.chars().flat_map(|c| {
        let is_direction = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || is_direction { c.escape_unicode().collect() } else { vec![c] }
    })
}

pub fn type_of(kind: Kind) -> proc_macro2::Ident {
    ident(match kind {
        Kind::Int => "i32",
        Kind::Whole => "Whole",
        Kind::Real => "Number",
    })
}

pub struct Renderer<'a> {
    pub comments: &'a mut Comments,
    /// The BASIC line that each label stands for.
    pub label_lines: &'a HashMap<Label, u16>,
    /// The loops and blocks around the line in hand, with their names once they need them.
    around: Vec<(Label, bool, Option<syn::Lifetime>)>,
    labels_made: Vec<String>,
}

impl<'a> Renderer<'a> {
    pub fn new(comments: &'a mut Comments, label_lines: &'a HashMap<Label, u16>) -> Renderer<'a> {
        Renderer { comments, label_lines, around: Vec::new(), labels_made: Vec::new() }
    }

    /// A function's body, whose last `return` is only its value.
    pub fn body(&mut self, mut lines: Vec<Line>) -> syn::Block {
        if let Some(last) = last_code(&lines) {
            lines[last..].rotate_left(1);
        }
        let mut stmts = self.list(lines);
        drop_last_return(&mut stmts);
        syntax::block(stmts)
    }

    fn list(&mut self, lines: Vec<Line>) -> Vec<Stmt> {
        let mut stmts = Vec::new();
        let mut lines = lines.into_iter().peekable();
        while let Some(line) = lines.next() {
            if let (
                Line::Clock(clock @ Clock { at: Some(_), cycles: 0, polls: false }),
                Some(Line::Do(next) | Line::Return(next)),
            ) = (&line, lines.peek_mut())
                && call_after(*clock, next)
            {
                continue;
            }
            stmts.push(self.line(line));
        }
        stmts
    }

    fn line(&mut self, line: Line) -> Stmt {
        let statement = |expr: Expr| Stmt::Expr(expr, Some(Default::default()));
        let compound = match line {
            Line::Comment(text) => {
                let marker = self.comments.marker(format!("// {text}"));
                return parse_quote!(#marker;);
            }
            Line::Clock(clock) => return statement(bookkeeping(clock)),
            Line::Do(Expr::Assign(assignment)) => {
                return statement(update(*assignment.left, *assignment.right));
            }
            Line::Do(expr) => return statement(expr),
            Line::Assign(name, _, value) => return statement(update(path(&name), value)),
            Line::Let { name, is_mutable, kind, value } => {
                return declaration(&name, is_mutable, kind, value);
            }
            Line::Break(label) => return statement(self.jump(label, parse_quote!(break))),
            Line::Continue(label) => return statement(self.jump(label, parse_quote!(continue))),
            Line::Return(value) => {
                let expr = Some(Box::new(value));
                return statement(
                    syn::ExprReturn { attrs: Vec::new(), return_token: Default::default(), expr }
                        .into(),
                );
            }
            Line::If(condition, then, otherwise) => self.branch(condition, then, otherwise),
            Line::Match(value, arms) => self.cases(value, arms),
            Line::Block(label, body) => {
                let (label, body) = self.labelled(label, false, body);
                syntax::braced(label, body)
            }
            Line::Loop(label, repeat, body) => {
                let (label, body) = self.labelled(label, true, body);
                looped(label, repeat, syntax::block(body))
            }
        };
        Stmt::Expr(compound, None)
    }

    fn branch(&mut self, condition: Expr, then: Vec<Line>, otherwise: Vec<Line>) -> Expr {
        let then = self.list(then);
        let is_chain = matches!(otherwise[..], [Line::If(..)]);
        let mut otherwise = self.list(otherwise);
        let otherwise = match otherwise.pop() {
            Some(Stmt::Expr(inner, _)) if is_chain => Some(inner),
            last => {
                last.map(|last| syntax::braced(None, otherwise.into_iter().chain([last]).collect()))
            }
        };
        syntax::branch(condition, then, otherwise)
    }

    fn cases(&mut self, value: Expr, arms: Vec<(u16, Vec<Line>)>) -> Expr {
        let count = arms.len();
        let arms = arms.into_iter().enumerate().map(|(index, (number, body))| {
            let number = integer(number);
            let mut arm: syn::Arm = if index + 1 == count {
                parse_quote!(_ => {})
            } else {
                parse_quote!(#number => {})
            };
            *arm.body = syntax::braced(None, self.list(body));
            arm
        });
        let (expr, arms) = (Box::new(value), arms.collect());
        syn::ExprMatch {
            attrs: Vec::new(),
            match_token: Default::default(),
            expr,
            brace_token: Default::default(),
            arms,
        }
        .into()
    }

    fn labelled(
        &mut self,
        label: Label,
        is_loop: bool,
        body: Vec<Line>,
    ) -> (Option<syn::Label>, Vec<Stmt>) {
        debug_assert!(
            is_loop || any(&body, &|line| matches!(line, Line::Break(to) if *to == label))
        );
        self.around.push((label, is_loop, None));
        let body = self.list(body);
        let name = self.around.pop().and_then(|around| around.2);
        (name.map(|name| syn::Label { name, colon_token: Default::default() }), body)
    }

    fn jump(&mut self, label: Label, mut jump: Expr) -> Expr {
        let depth = self.around.len();
        let Some(index) = self.around.iter().rposition(|around| around.0 == label) else {
            return jump;
        };
        let (_, is_loop, name) = &mut self.around[index];
        if *is_loop && index + 1 == depth {
            return jump;
        }
        let name = name.get_or_insert_with(|| {
            let stem = format!(
                "'{}_{}",
                if *is_loop { "loop" } else { "to" },
                self.label_lines.get(&label).unwrap_or(&0)
            );
            let name = super::names::unique(&stem, |name| {
                self.labels_made.iter().any(|made| made == name)
            });
            self.labels_made.push(name.clone());
            syn::Lifetime::new(&name, Span::call_site())
        });
        if let Expr::Break(syn::ExprBreak { label, .. })
        | Expr::Continue(syn::ExprContinue { label, .. }) = &mut jump
        {
            *label = Some(name.clone());
        }
        jump
    }
}

fn drop_last_return(stmts: &mut [Stmt]) {
    let Some(Stmt::Expr(last, semicolon)) = stmts.last_mut() else { return };
    match last {
        Expr::Return(syn::ExprReturn { expr: Some(value), .. }) => {
            (*last, *semicolon) = ((**value).clone(), None)
        }
        Expr::Match(choice) => {
            for arm in &mut choice.arms {
                if let Expr::Block(body) = &mut *arm.body {
                    drop_last_return(&mut body.block.stmts);
                }
            }
        }
        _ => {}
    }
}

fn bookkeeping(clock: Clock) -> Expr {
    let machine = clock.at.map_or(path("zx"), |place| {
        syntax::machine("at", [integer(place.line), integer(place.statement)])
    });
    match clock {
        Clock { polls: true, cycles: 0, .. } => syntax::checked(method(machine, "poll", [])),
        Clock { polls: true, cycles, .. } => {
            syntax::checked(method(machine, "tick", [integer(cycles)]))
        }
        Clock { cycles: 0, .. } => machine,
        Clock { cycles, .. } => method(machine, "spend", [integer(cycles)]),
    }
}

/// Puts `zx.at(…)` in place of the `zx` that a call is made on, if the whole fits on a line.
fn call_after(clock: Clock, expr: &mut Expr) -> bool {
    const WIDTH: usize = 68;
    let is_short = spelling(expr).len() <= WIDTH;
    let call = if let Expr::Try(tried) = expr { &mut *tried.expr } else { expr };
    let Expr::MethodCall(call) = call else { return false };
    let is_on_machine =
        matches!(&*call.receiver, Expr::Path(receiver) if receiver.path.is_ident("zx"));
    let fits = is_on_machine
        && is_short
        && !call.args.iter().any(|argument| Mentions::of(argument).has("zx"));
    if fits {
        *call.receiver = bookkeeping(clock);
    }
    fits
}

/// `x += 1` for `x = x + 1`.
fn update(place: Expr, value: Expr) -> Expr {
    let Expr::Binary(sum) = &value else { return syntax::assign(place, value) };
    let (op, commutes): (BinOp, bool) = match sum.op {
        BinOp::Add(_) => (parse_quote!(+=), true),
        BinOp::Sub(_) => (parse_quote!(-=), false),
        BinOp::Mul(_) => (parse_quote!(*=), true),
        BinOp::Div(_) => (parse_quote!(/=), false),
        BinOp::Rem(_) => (parse_quote!(%=), false),
        _ => return syntax::assign(place, value),
    };
    let other = match (
        spelling(&sum.left) == spelling(&place),
        commutes && spelling(&sum.right) == spelling(&place),
    ) {
        (true, _) => &sum.right,
        (_, true) => &sum.left,
        _ => return syntax::assign(place, value),
    };
    let mentions = Mentions::of(other);
    // An element cannot be read while it is borrowed to be changed.
    let is_borrowed = matches!(&place, Expr::Index(element) if mentions.passes_variables || mentions.has(&spelling(&element.expr)));
    if is_borrowed {
        syntax::assign(place, value)
    } else {
        syntax::binary(place, op, (**other).clone())
    }
}

fn declaration(name: &str, is_mutable: bool, kind: Option<Kind>, value: Option<Expr>) -> Stmt {
    let (name, mutability) = (ident(name), is_mutable.then(<syn::Token![mut]>::default));
    let annotation = kind.map(type_of).map(|kind| quote::quote!(: #kind));
    let mut stmt: Stmt = parse_quote!(let #mutability #name #annotation;);
    if let Stmt::Local(local) = &mut stmt {
        local.init = value.map(|expr| syn::LocalInit {
            eq_token: Default::default(),
            expr: Box::new(expr),
            diverge: None,
        });
    }
    stmt
}

fn looped(label: Option<syn::Label>, repeat: Repeat, body: syn::Block) -> Expr {
    let attrs = Vec::new();
    match repeat {
        Repeat::Forever => {
            syn::ExprLoop { attrs, label, loop_token: Default::default(), body }.into()
        }
        Repeat::While(condition) => syn::ExprWhile {
            attrs,
            label,
            while_token: Default::default(),
            cond: Box::new(condition),
            body,
        }
        .into(),
        Repeat::For(counter, values) => {
            let counter = ident(&counter);
            let (pat, expr) = (Box::new(parse_quote!(#counter)), Box::new(values));
            syn::ExprForLoop {
                attrs,
                label,
                for_token: Default::default(),
                pat,
                in_token: Default::default(),
                expr,
                body,
            }
            .into()
        }
    }
}
