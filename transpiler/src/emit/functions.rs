//! Functions and their statements.

use super::expressions::{
    Context, block, call, ident, integer, method, node, operator, path, string, tried,
};
use super::text::Rows;
use crate::ir::{
    self, Access, Bookkeeping, Function, Kind, Label, Op, Pattern, Program, Repeat, Stmt, Type,
};
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Expr, Item, parse_quote};

pub fn type_name(ty: Type) -> TokenStream {
    match ty {
        Type::Unit => quote!(()),
        Type::Bool => quote!(bool),
        Type::Number(Kind::Int) => quote!(i32),
        Type::Number(Kind::Whole) => quote!(Whole),
        Type::Number(Kind::Real) | Type::Float => quote!(Number),
        Type::Literal | Type::Lasting | Type::Slice | Type::Variable => quote!(&[u8]),
        Type::Temp => quote!(Temp),
        Type::Value => quote!(Value),
        Type::Place => quote!(Place),
        Type::Other => quote!(_),
    }
}

pub fn function(
    program: &Program,
    function: &Function,
    visibility: &TokenStream,
    rows: &Rows,
) -> Vec<Item> {
    let printer =
        Printer { context: Context { program, function: Some(function) }, function, rows };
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
    let results = function.results.iter().map(|&ty| type_name(ty));
    let result =
        if function.results.len() == 1 { quote!(#(#results)*) } else { quote!((#(#results),*)) };
    let result = if function.is_fallible { quote!(Result<#result>) } else { result };
    let attributes = [
        function.is_unused.then(|| quote!(#[allow(dead_code)])),
        function.is_annotated.then(|| quote!(#[basic])),
    ];
    let name = ident(&function.name);
    let mut item: syn::ItemFn =
        parse_quote!(#(#attributes)* #visibility fn #name(#(#parameters),*) -> #result {});
    *item.block = printer.block(&function.body);
    function.comments.iter().map(|comment| rows.item(comment)).chain([item.into()]).collect()
}

struct Printer<'a> {
    context: Context<'a>,
    function: &'a Function,
    rows: &'a Rows,
}

impl Printer<'_> {
    fn binding(&self, id: usize, is_typed: bool) -> TokenStream {
        let local = &self.function.locals[id];
        let (name, mutable, ty) =
            (ident(&local.name), local.is_mutable.then(|| quote!(mut)), type_name(local.ty));
        if is_typed { quote!(#mutable #name: #ty) } else { quote!(#mutable #name) }
    }

    fn pattern(&self, pattern: &ir::Expr, is_typed: bool) -> TokenStream {
        let parts = pattern.operands.iter().map(|part| self.pattern(part, false));
        match pattern.op {
            Op::Local(id) => self.binding(id, is_typed),
            Op::Tuple => quote!((#(#parts),*)),
            _ => quote!(_),
        }
    }

    fn block(&self, stmts: &[Stmt]) -> syn::Block {
        block(stmts.iter().flat_map(|stmt| self.stmt(stmt)).collect())
    }

    fn lifetime(&self, label: &Label) -> Option<syn::Lifetime> {
        self.function
            .labels
            .get(label)
            .map(|name| syn::Lifetime::new(&format!("'{name}"), Span::call_site()))
    }

    fn stmt(&self, stmt: &Stmt) -> Vec<syn::Stmt> {
        let semicolon = Some(Default::default());
        vec![match stmt {
            Stmt::Source(_) => unreachable!("the passes make comments of them"),
            Stmt::Comment(text) => syn::Stmt::Macro(syn::StmtMacro {
                attrs: Vec::new(),
                mac: self.rows.marker(text),
                semi_token: semicolon,
            }),
            Stmt::Bookkeeping(book) => {
                return bookkeeping(book).map(|expr| syn::Stmt::Expr(expr, semicolon)).collect();
            }
            Stmt::Let(pattern, value) => {
                let pattern = self.pattern(
                    pattern,
                    value
                        .as_ref()
                        .is_none_or(|value| value.op == Op::Routine(ir::routine::DEFAULT)),
                );
                let mut declaration = parse_quote!(let #pattern;);
                if let (syn::Stmt::Local(local), Some(value)) = (&mut declaration, value) {
                    local.init = Some(syn::LocalInit {
                        eq_token: Default::default(),
                        expr: Box::new(self.context.expr(value)),
                        diverge: None,
                    });
                }
                declaration
            }
            _ => syn::Stmt::Expr(
                self.expr(stmt),
                semicolon.filter(|_| stmt.bodies().is_empty() && !matches!(stmt, Stmt::Tail(_))),
            ),
        }]
    }

    fn expr(&self, stmt: &Stmt) -> Expr {
        let boxed = |expr: &ir::Expr| Box::new(self.context.expr(expr));
        let named = |label| {
            self.lifetime(label).map(|name| syn::Label { name, colon_token: Default::default() })
        };
        match stmt {
            Stmt::Do(expr) => *boxed(expr),
            Stmt::Assign(place, value) => {
                node!(ExprAssign { left: boxed(place), right: boxed(value); eq_token })
            }
            Stmt::Update(ir::Expr { op: Op::Binary(op), operands, .. }) => {
                node!(ExprBinary {
                    left: boxed(&operands[0]),
                    op: operator(*op, true),
                    right: boxed(&operands[1])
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
                node!(ExprLoop { label: named(label), body: self.block(body); loop_token })
            }
            Stmt::Loop(label, Repeat::While(test), body) => {
                node!(ExprWhile { label: named(label), cond: boxed(test), body: self.block(body); while_token })
            }
            Stmt::Loop(label, Repeat::For(counter, values), body) => {
                let counter = self.pattern(counter, false);
                node!(ExprForLoop { label: named(label), pat: parse_quote!(#counter), expr: boxed(values), body: self.block(body); for_token, in_token })
            }
            Stmt::Block(label, body) => {
                node!(ExprBlock { label: named(label), block: self.block(body) })
            }
            Stmt::Break(label) => {
                node!(ExprBreak { label: self.lifetime(label); break_token, expr })
            }
            Stmt::Continue(label) => {
                node!(ExprContinue { label: self.lifetime(label); continue_token })
            }
            Stmt::Return(value) => {
                node!(ExprReturn { expr: Some(Box::new(self.result(value))); return_token })
            }
            Stmt::Tail(value) => self.result(value),
            _ => node!(ExprBlock { block: self.block(std::slice::from_ref(stmt)); label }),
        }
    }

    /// `Ok(value)`, or the `Result` itself for `Ok(result?)`.
    fn result(&self, value: &ir::Expr) -> Expr {
        match value.op {
            Op::Try => self.context.expr(&value.operands[0]),
            _ if self.function.is_fallible => call("Ok", [self.context.expr(value)]),
            _ => self.context.expr(value),
        }
    }

    fn arm(&self, (pattern, body): &(Pattern, Vec<Stmt>)) -> syn::Arm {
        let pattern = match *pattern {
            Pattern::Line(number) => integer(number),
            Pattern::Formula(number) => call("Datum::Formula", [integer(number)]),
            Pattern::Rest(name) => path(name.map_or("_", |id| &self.function.locals[id].name)),
        };
        let mut arm: syn::Arm = parse_quote!(#pattern => (),);
        *arm.body = match &body[..] {
            [only] if only.is_code() && only.is_unit() => self.expr(only),
            _ => node!(ExprBlock { block: self.block(body); label }),
        };
        arm
    }
}

fn bookkeeping(book: &Bookkeeping) -> impl Iterator<Item = Expr> {
    let mut machine = path("zx");
    if let Some(place) = book.at {
        machine = method(machine, "at", [integer(place.line), integer(place.statement)]);
    }
    if book.cycles != 0 {
        machine = method(
            machine,
            if book.cycles < 0 { "refund" } else { "spend" },
            [integer(book.cycles.abs())],
        );
    }
    let clock = if book.polls {
        Some(tried(method(machine, "poll", [])))
    } else {
        Some(machine).filter(|_| book.at.is_some() || book.cycles != 0)
    };
    let births = book.births.iter().map(|ir::Birth { variable, spelling, place }| {
        let index = integer(*variable as i64);
        let operands = [index, string(spelling), integer(place.line), integer(place.statement)];
        tried(method(path("zx"), "creates", operands))
    });
    clock.into_iter().chain(births)
}
