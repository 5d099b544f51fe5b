//! Functions and their statements.

use super::expressions::{
    Context, block, borrowed, call, ident, integer, method, node, operator, path, place, string,
    tried,
};
use super::layout::{File, Markers};
use crate::ir::{
    self, Access, Bookkeeping, Function, Kind, Label, Op, Pattern, Program, QuickLoop, Repeat,
    Routine, Stmt, Type,
};
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Expr, parse_quote};

pub fn type_name(ty: Type, program: &Program) -> TokenStream {
    match ty {
        Type::Text | Type::Temp if program.is_port() => quote!(Text),
        Type::Place if program.is_port() => quote!(State),
        Type::Number(Kind::Float) => quote!(f64),
        Type::Unit => quote!(()),
        Type::Bool => quote!(bool),
        Type::Number(Kind::Int) => quote!(i32),
        Type::Number(Kind::Whole) => quote!(Whole),
        Type::Number(Kind::Real) | Type::Decimal => quote!(Number),
        Type::Literal | Type::Static | Type::Slice | Type::Text => quote!(&[u8]),
        Type::Temp => quote!(Temp),
        Type::Value => quote!(Value),
        Type::Place => quote!(Place),
        _ => quote!(_),
    }
}

/// `bounds` is empty unless the array always has the same.
pub fn array_type(kind: Kind, bounds: &[u16], program: &Program) -> TokenStream {
    let (name, element) =
        (ident(["Array", "Row", "Grid"][bounds.len()]), type_name(Type::Number(kind), program));
    let bounds = bounds.iter().map(|&bound| integer(bound));
    quote!(#name<#element #(, #bounds)*>)
}

pub fn write(file: &mut File, program: &Program, function: &Function, visibility: &TokenStream) {
    let context = Context { program, function: Some(function), is_hidden: false };
    let mut printer = Printer { context, function, markers: Markers::default() };
    let name = |name: &str, is_ignored| {
        ident(&if is_ignored { format!("_{name}") } else { name.to_owned() })
    };
    let (zx, v) = (name("zx", function.ignores.0), name("v", function.ignores.1));
    let machine = function.takes_machine.then(|| quote!(#zx: &mut Machine));
    let variables = match function.access {
        Access::None => None,
        Access::Read => Some(quote!(#v: &Variables)),
        Access::Write => Some(quote!(#v: &mut Variables)),
    };
    let own = function.parameters.iter().map(|&id| printer.binding(id, true));
    let parameters = machine.into_iter().chain(variables).chain(own);
    let results = function.results.iter().map(|&ty| type_name(ty, program));
    let result =
        if function.results.len() == 1 { quote!(#(#results)*) } else { quote!((#(#results),*)) };
    let result = match function.is_fallible {
        true => quote!(-> Result<#result>),
        false if function.results.is_empty() => quote!(),
        false => quote!(-> #result),
    };
    let name = ident(&function.name);
    let mut item: syn::ItemFn = parse_quote!(#visibility fn #name(#(#parameters),*) #result {});
    *item.block = printer.block(&function.body);
    file.gap();
    function.doc.iter().for_each(|line| file.row(&format!("/// {line}")));
    function.comments.iter().for_each(|line| file.comment(line));
    if function.is_unused {
        file.row("#[allow(dead_code)]");
    }
    for lint in &function.allowed_lints {
        file.row(&format!("#[allow(clippy::{lint})]"));
    }
    file.marked_item(&function.name, item.into(), &printer.markers);
}

struct Printer<'a> {
    context: Context<'a>,
    function: &'a Function,
    markers: Markers,
}

impl Printer<'_> {
    fn binding(&self, id: usize, is_typed: bool) -> TokenStream {
        let local = &self.function.locals[id];
        let (name, mutable, ty) = (
            ident(&local.name),
            local.is_mutable.then(|| quote!(mut)),
            type_name(local.ty, self.context.program),
        );
        if is_typed { quote!(#mutable #name: #ty) } else { quote!(#mutable #name) }
    }

    fn pattern(&self, pattern: &ir::Expr, is_typed: bool) -> TokenStream {
        match &pattern.op {
            Op::Local(id) => self.binding(*id, is_typed),
            Op::Tuple(parts) => {
                let parts = parts.iter().map(|part| self.pattern(part, false));
                quote!((#(#parts),*))
            }
            _ => quote!(_),
        }
    }

    fn block(&mut self, stmts: &[Stmt]) -> syn::Block {
        let mut printed = Vec::new();
        for stmt in stmts {
            if stmt.is_bookkeeping() && self.function.hides_bookkeeping && !self.context.is_hidden {
                self.context.is_hidden = true;
                let hidden = self.stmt(stmt);
                self.context.is_hidden = false;
                printed.push(self.markers.hide(hidden));
            } else {
                printed.extend(self.stmt(stmt));
            }
        }
        block(printed)
    }

    fn lifetime(&self, label: &Label) -> Option<syn::Lifetime> {
        self.function
            .labels
            .get(label)
            .map(|name| syn::Lifetime::new(&format!("'{name}"), Span::call_site()))
    }

    fn stmt(&mut self, stmt: &Stmt) -> Vec<syn::Stmt> {
        let semicolon = Some(Default::default());
        vec![match stmt {
            Stmt::Origin(_) => unreachable!("the passes make comments of them"),
            Stmt::Comment(_) if self.context.is_hidden => return Vec::new(),
            Stmt::Comment(text) => self.markers.comment(text),
            Stmt::Bookkeeping(book) => {
                let calls = bookkeeping(self.context.program, book);
                return calls.into_iter().map(|expr| syn::Stmt::Expr(expr, semicolon)).collect();
            }
            Stmt::Quick(quick) => return self.quick_loop(quick),
            Stmt::SkipQuickPasses => parse_quote!(if _done.is_all {
                break;
            } else if _done.skips() {
                continue;
            }),
            Stmt::Hold => {
                return parse_quote!(let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held;);
            }
            Stmt::Release => return parse_quote!(_held.release(); #[allow(unused)] let zx = _zx;),
            Stmt::Let(pattern, value) => {
                let is_typed =
                    value.as_ref().is_none_or(|value| value.routine() == Some(Routine::Default));
                let pattern = self.pattern(pattern, is_typed);
                declaration(pattern, value.as_ref().map(|value| self.context.expr(value)))
            }
            Stmt::Loop(label, ..) if self.function.loop_values.contains_key(label) => {
                let (local, _) = self.function.loop_values[label];
                declaration(self.binding(local, false), Some(self.expr(stmt)))
            }
            Stmt::Tail(value) => syn::Stmt::Expr(self.result(value), None),
            _ if stmt.bodies().is_empty() => syn::Stmt::Expr(self.expr(stmt), semicolon),
            _ => syn::Stmt::Expr(self.expr(stmt), None),
        }]
    }

    fn quick_loop(&mut self, quick: &QuickLoop) -> Vec<syn::Stmt> {
        let name = |id: usize| ident(&self.function.locals[id].name);
        let (mut places, mut copies, mut before, mut after) = (vec![], vec![], vec![], vec![]);
        let (mut narrowed, mut integers) = (Vec::new(), Vec::new());
        for (place, id) in &quick.variables {
            let is_narrowed = place.ty != self.function.locals[*id].ty;
            let (place, copy) = (self.context.expr(place), name(*id));
            if is_narrowed {
                narrowed.push(quote!(Ok(#copy)));
                integers.push(quote!(quick::integer(#place)));
            }
            before.push(if is_narrowed { quote!(#copy) } else { quote!(#place) });
            after.push(if is_narrowed { quote!(Whole::from(#copy)) } else { quote!(#copy) });
            places.push(place);
            copies.push(copy);
        }
        let (counter, values) = match &quick.counter {
            Some((id, values)) => (name(*id), self.context.expr(values)),
            None => (ident("_"), parse_quote!(std::iter::repeat(()))),
        };
        let tuple = |parts: Vec<TokenStream>| match &parts[..] {
            [only] => only.clone(),
            _ => quote!((#(#parts),*)),
        };
        let [before, after, narrowed, integers] = [before, after, narrowed, integers].map(tuple);
        let parameters = tuple(copies.iter().map(|copy| quote!(mut #copy)).collect());
        let results = tuple(copies.iter().map(|copy| quote!(#copy)).collect());
        let places = tuple(places.iter().map(|place| quote!(#place)).collect());
        let runner = ident(if quick.is_in_lanes { "ahead_in_lanes" } else { "ahead" });
        let (cycles, body) = (integer(quick.cycles), self.block(&quick.body));
        let mut run = quote! {
            zx.#runner(&mut _done, #cycles, #values, #before, #[inline(always)] |zx, #counter, #parameters| #body);
        };
        if quick.is_in_lanes {
            run = quote!(#[cfg(target_arch = "x86_64")] #run);
        }
        if !copies.is_empty() {
            // The loop's next pass may assign a variable again before anything reads it.
            run = quote!(let #results = #run #[allow(unused_assignments)] { #places = #after; });
        }
        if quick.variables.iter().any(|(place, id)| place.ty != self.function.locals[*id].ty) {
            run = quote!(if let #narrowed = #integers { #run });
        }
        parse_quote!(let mut _done = Done::default(); #run)
    }

    fn label(&self, label: &Label) -> Option<syn::Label> {
        self.lifetime(label).map(|name| syn::Label { name, colon_token: Default::default() })
    }

    fn expr(&mut self, stmt: &Stmt) -> Expr {
        let context = self.context;
        let boxed = |expr: &ir::Expr| Box::new(context.expr(expr));
        match stmt {
            // A quick pass may have made an operator of a call that is there only for its report.
            Stmt::Do(expr) => match *boxed(expr) {
                value @ (Expr::Binary(_) | Expr::Unary(_)) => parse_quote!(_ = #value),
                action => action,
            },
            Stmt::Assign(place, value) => {
                node!(ExprAssign { left: boxed(place), right: boxed(value); eq_token })
            }
            Stmt::Update(place, op, value) => {
                node!(ExprBinary {
                    left: boxed(place),
                    op: operator(*op, true),
                    right: Box::new(context.lent(value))
                })
            }
            Stmt::If(condition, then, otherwise) => {
                let otherwise = match &otherwise[..] {
                    [] => None,
                    [chained @ Stmt::If(..)] => Some(self.expr(chained)),
                    _ => Some(node!(ExprBlock { block: self.block(otherwise); label })),
                };
                let else_branch = otherwise.map(|expr| (Default::default(), Box::new(expr)));
                node!(ExprIf { cond: boxed(condition), then_branch: self.block(then), else_branch; if_token })
            }
            Stmt::Match(value, arms) => {
                node!(ExprMatch { expr: boxed(value), arms: arms.iter().map(|arm| self.arm(arm)).collect(); match_token, brace_token })
            }
            Stmt::Loop(label, Repeat::Forever, body) => {
                node!(ExprLoop { label: self.label(label), body: self.block(body); loop_token })
            }
            Stmt::Loop(label, Repeat::While(test), body) => {
                node!(ExprWhile { label: self.label(label), cond: boxed(test), body: self.block(body); while_token })
            }
            Stmt::Loop(label, Repeat::For(counter, values), body) => {
                let counter = self.pattern(counter, false);
                // Values that have a name are asked afterwards for the last of them.
                let is_named = matches!(values.op, Op::Local(_));
                let values =
                    if is_named { Box::new(borrowed(*boxed(values), true)) } else { boxed(values) };
                node!(ExprForLoop { label: self.label(label), pat: parse_quote!(#counter), expr: values, body: self.block(body); for_token, in_token })
            }
            Stmt::Block(label, body) => {
                node!(ExprBlock { label: self.label(label), block: self.block(body) })
            }
            Stmt::Break(label) => {
                let value = self.function.loop_values.get(label);
                let expr =
                    value.map(|&(_, local)| Box::new(path(&self.function.locals[local].name)));
                node!(ExprBreak { label: self.lifetime(label), expr; break_token })
            }
            Stmt::Continue(label) => {
                node!(ExprContinue { label: self.lifetime(label); continue_token })
            }
            Stmt::Return(value) => {
                let gives_nothing = !self.is_fallible() && self.function.results.is_empty();
                let expr = (!gives_nothing).then(|| Box::new(self.result(value)));
                node!(ExprReturn { expr; return_token })
            }
            Stmt::Tail(value) => self.result(value),
            _ => node!(ExprBlock { block: self.block(std::slice::from_ref(stmt)); label }),
        }
    }

    /// Hidden code returns only from a quick pass, which may give up.
    fn is_fallible(&self) -> bool {
        self.function.is_fallible || self.context.is_hidden
    }

    /// `Ok(value)`, or the `Result` itself for `Ok(result?)`.
    fn result(&self, value: &ir::Expr) -> Expr {
        let operation = self.context.operation(value);
        if self.is_fallible() && !value.raises() { call("Ok", [operation]) } else { operation }
    }

    fn arm(&mut self, (pattern, body): &(Pattern, Vec<Stmt>)) -> syn::Arm {
        let pattern = match *pattern {
            Pattern::Between(low, high) if low < high => {
                let (low, high) = (integer(low), integer(high));
                parse_quote!(#low..=#high)
            }
            Pattern::Between(number, _) => integer(number),
            Pattern::Formula(number) => call("Datum::Formula", [integer(number)]),
            Pattern::Rest(name) => path(name.map_or("_", |id| &self.function.locals[id].name)),
        };
        let mut arm: syn::Arm = parse_quote!(#pattern => (),);
        *arm.body = match &body[..] {
            [only] if only.is_code() && only.is_unit() && !matches!(only, Stmt::Let(..)) => {
                self.expr(only)
            }
            _ => node!(ExprBlock { block: self.block(body); label }),
        };
        arm
    }
}

fn declaration(pattern: TokenStream, value: Option<Expr>) -> syn::Stmt {
    let mut declaration = parse_quote!(let #pattern;);
    if let (syn::Stmt::Local(local), Some(value)) = (&mut declaration, value) {
        let expr = Box::new(value);
        local.init = Some(syn::LocalInit { eq_token: Default::default(), expr, diverge: None });
    }
    declaration
}

fn bookkeeping(program: &Program, book: &Bookkeeping) -> Vec<Expr> {
    let mut calls = Vec::new();
    if book.returns {
        calls.push(tried(method(path("zx"), "go_back", [])));
    }
    for ir::NewNumber { variable, place } in &book.new_numbers {
        let (index, name) =
            (integer(*variable as i64), string(&program.variables[*variable].spelling));
        let operands = [index, name, integer(place.line), integer(place.statement)];
        calls.push(tried(method(path("zx"), "creates", operands)));
    }
    let mut machine = path("zx");
    if let Some(place) = book.at {
        machine = method(machine, "at", [integer(place.line), integer(place.statement)]);
    }
    if book.cycles != 0 {
        let name = if book.cycles < 0 { "refund" } else { "spend" };
        machine = method(machine, name, [integer(book.cycles.abs())]);
    }
    if let Some(back) = book.calls {
        calls.push(tried(method(machine, "go_sub", [place(back)])));
        machine = path("zx");
    }
    if book.polls {
        calls.push(tried(method(machine, "poll", [])));
    } else if !matches!(machine, Expr::Path(_)) {
        calls.push(machine);
    }
    calls
}
