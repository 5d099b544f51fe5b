//! The functions of a generated program: one for each region and each DEF FN, and `read`.

use super::body::Body;
use super::code::{Code, Type};
use super::jumps::succeed;
use super::lines::{self, Line};
use super::numbers::Purpose;
use super::render::{Comments, Renderer, type_of};
use super::syntax::{self, ident, integer};
use super::unit::Unit;
use crate::analyse::graph::Nodes;
use crate::analyse::listing::FormulaId;
use crate::plan::regions::RegionId;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::HashMap;
use syn::{Item, ItemFn, parse_quote};

/// A parameter's name, marked if the body never uses it.
fn parameter(name: &str, is_used: bool) -> proc_macro2::Ident {
    ident(&if is_used { name.to_owned() } else { format!("_{name}") })
}

fn uses(body: &[Line], name: &str) -> bool {
    lines::mention(body, |mentions| mentions.has(name))
}

fn with_body(mut function: ItemFn, body: syn::Block) -> Item {
    *function.block = body;
    function.into()
}

impl<'a> Unit<'a> {
    pub fn region_function(&'a self, region: RegionId, comments: &mut Comments) -> Vec<Item> {
        let mut body = Body::new(self, region);
        let lines = body.write();
        let name = ident(&self.names.regions[region]);
        let (zx, v) =
            (parameter("zx", lines::use_machine(&lines)), parameter("v", uses(&lines, "v")));
        let result = if self.plan.links.is_function[region] { quote!(()) } else { quote!(Place) };
        let function =
            parse_quote!(fn #name(#zx: &mut Machine, #v: &mut Variables) -> Result<#result> {});
        let head = self.plan.regions.list[region].head;
        let note = Nodes::is_spare(head).then(|| comments.item("/// A second copy of these lines, for jumps into the middle of their loop or subroutine."));
        note.into_iter()
            .chain([with_body(function, Renderer::new(comments, &body.label_lines).body(lines))])
            .collect()
    }

    pub fn formula_function(&'a self, id: FormulaId, comments: &mut Comments) -> Item {
        let (formula, definition) = (&self.listing().formulas[id], self.definition(id));
        let Code { expr, of, .. } = definition.result.clone();
        let comment = Line::Comment(self.show_line(self.listing().entries[formula.stmt].line));
        let value = if definition.may_fail { succeed(expr) } else { expr };
        let lines = [vec![comment], definition.lines.clone(), vec![Line::Return(value)]].concat();
        let mut parameters: Vec<TokenStream> = Vec::new();
        let (zx, v) = (parameter("zx", uses(&lines, "zx")), parameter("v", uses(&lines, "v")));
        parameters.extend(definition.needs_machine.then(|| quote!(#zx: &mut Machine)));
        let access = definition.needs_machine.then(|| quote!(mut));
        parameters.extend(definition.needs_variables.then(|| quote!(#v: &#access Variables)));
        for (index, signature) in
            formula.parameters.iter().enumerate().filter(|_| !self.is_slotted[id])
        {
            let name = self.names.parameter(*signature);
            let is_first = !formula.parameters[..index].contains(signature);
            let name = if is_first { parameter(&name, uses(&lines, &name)) } else { ident("_") };
            let kind = type_of(self.parameter_kind(id, index));
            parameters.push(if signature.is_text {
                quote!(#name: &[u8])
            } else {
                quote!(#name: #kind)
            });
        }
        let result = if let Type::Number(kind) = of { type_of(kind) } else { ident("Temp") };
        let result = if definition.may_fail { quote!(Result<#result>) } else { quote!(#result) };
        let name = ident(&formula.name.map(|name| self.names.formula(name)).unwrap_or_default());
        with_body(
            parse_quote!(fn #name(#(#parameters),*) -> #result {}),
            Renderer::new(comments, &HashMap::new()).body(lines),
        )
    }

    /// READ, for a program whose DATA has expressions.
    pub fn read_function(&'a self, comments: &mut Comments) -> Item {
        let (mut arms, mut uses_variables) = (Vec::<syn::Arm>::new(), false);
        for (number, id) in self.listing().data_formulas().enumerate() {
            let (item, mut writer) = (self.listing().formulas[id].body, self.formula_writer(id));
            let value = if item.is_text() {
                writer.string(item)
            } else {
                writer.number(item, Purpose::EXACT)
            };
            writer.lines.push(Line::Return(value.into_value()));
            uses_variables |= uses(&writer.lines, "v");
            let number = integer(number as u32);
            let mut arm: syn::Arm = parse_quote!(Datum::Formula(#number) => (),);
            *arm.body = match &mut writer.lines[..] {
                [Line::Return(value)] => value.clone(),
                _ => syntax::braced(
                    None,
                    Renderer::new(comments, &HashMap::new()).body(writer.lines).stmts,
                ),
            };
            arms.push(arm);
        }
        arms.push(parse_quote!(datum => datum.value(),));
        let mut choice: syn::ExprMatch = parse_quote!(match zx.next_datum()? {});
        choice.arms = arms;
        let v = parameter("v", uses_variables);
        let body = syntax::block(vec![syn::Stmt::Expr(syntax::call("Ok", [choice.into()]), None)]);
        with_body(
            parse_quote!(fn read(zx: &mut Machine, #v: &mut Variables) -> Result<Value> {}),
            body,
        )
    }
}
