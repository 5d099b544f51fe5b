//! What a generated program tells the runtime about itself: its DATA, its text and how it starts.

use super::literals::{self, exact_number};
use super::render::Comments;
use super::syntax::{self, bytes, call, ident, integer};
use super::unit::Unit;
use crate::analyse::graph::{Hub, Nodes, Way};
use crate::analyse::idioms::literal;
use crate::analyse::range::Range;
use crate::ast::{Command, Expr, Function, Stmt, TapeContent};
use crate::plan::kinds::Kind;
use bas2rs_runtime::Model;
use bas2rs_runtime::prelude::Number;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::BTreeSet;
use syn::{Item, parse_quote};

/// POKEs to CHARS and UDG, which choose the shapes of characters.
const FONT_POINTERS: [u16; 4] = [23606, 23607, 23675, 23676];

impl Unit<'_> {
    /// A `const` for each line of DATA, and the entries of the table of them.
    pub fn data(&self, comments: &mut Comments) -> (Vec<Item>, Vec<TokenStream>) {
        let listing = self.listing();
        let (mut items, mut entries, mut formulas) = (Vec::new(), Vec::new(), 0..);
        let mut taken = BTreeSet::new();
        for (index, line) in listing.image.lines.iter().enumerate() {
            let statements = listing.line_statements(index).map(|id| listing.stmt(id));
            let written =
                statements.filter(|stmt| matches!(stmt, Stmt::Data(_))).flat_map(Stmt::operands);
            let data: Vec<_> = written
                .map(|item| {
                    self.datum(item)
                        .unwrap_or_else(|| call("Formula", formulas.next().map(integer::<u32>)))
                })
                .collect();
            if !data.is_empty() {
                let name = super::names::unique(&format!("DATA_{}", line.number), |name| {
                    taken.contains(name)
                });
                let (constant, number, data) =
                    (ident(&name), integer(line.number), syntax::slice(data));
                items.extend([
                    comments.item(format!("// {}", self.show_line(index))),
                    parse_quote!(const #constant: &[Datum] = #data;),
                ]);
                entries.push(quote!((#number, #constant)));
                taken.insert(name);
            }
        }
        (items, entries)
    }

    fn datum(&self, item: &Expr) -> Option<syn::Expr> {
        let number = |value: Number, digits: &str| {
            let range = Range::of(value);
            let is_exact = range.canonical
                || !self.plan.homes.bytes_are_seen && value.to_f64().abs() < 30_000.0;
            match range.constant_i32().filter(|_| is_exact) {
                Some(value) => call("Int", [integer(value)]),
                None => call("Real", [exact_number(value, digits).into_kind(Kind::Real).expr]),
            }
        };
        match item {
            _ if !self.listing().is_plain_datum(item) => None,
            Expr::Text { bytes, .. } => {
                Some(call("Chars", [literals::string(self.listing().model, bytes).expr]))
            }
            Expr::Number { value, digits, .. } => Some(number(*value, digits)),
            Expr::Negate(inner) => {
                if let Expr::Number { value, digits, .. } = &**inner {
                    Some(number(-*value, digits))
                } else {
                    None
                }
            }
            _ => None,
        }
    }

    /// `PROGRAM`. The first of a tape's programs holds the tape and its `sequels`.
    pub fn program(
        &self,
        data: &[TokenStream],
        start: Option<u16>,
        sequels: Option<&[String]>,
    ) -> Item {
        let (listing, settings) = (self.listing(), self.settings);
        let image = listing.image;
        let (name, model) = (syntax::string(&image.name), ident(&format!("{:?}", image.model)));
        let mut fields = vec![quote!(name: #name), quote!(model: Model::#model), quote!(run)];
        let mut add = |name: &str, is_wanted: bool, value: TokenStream| {
            let name = ident(name);
            fields.extend(is_wanted.then(|| quote!(#name: #value)));
        };
        let first = integer(start.unwrap_or(0));
        add("start", start.is_some(), quote!(line(#first)));
        let entrances = self.entrances();
        let lines = entrances.iter().flatten().map(|&line| integer(line));
        add("entrances", entrances.is_some(), quote!(Some(&[#(#lines),*])));
        add("keeps_variables", image.from_tape || start.is_some(), quote!(true));
        add("draws", self.draws(), quote!(true));
        add(
            "zx81_frame_rate",
            image.model == Model::Zx81 && image.zx81_frame_rate == 60,
            quote!(60),
        );
        let speed = settings
            .speed
            .filter(|speed| speed.is_finite())
            .map_or(syntax::path("f64::INFINITY"), syntax::float);
        add("speed", settings.speed.is_some(), quote!(#speed));
        add("open_variables", self.has_open_variables, quote!(true));
        add("open_jumps", self.has_open_jumps, quote!(true));
        add("debug", settings.debug, quote!(true));
        add("data", !data.is_empty(), quote!(&[#(#data),*]));
        let live = listing
            .live_literals
            .iter()
            .map(|&(address, length)| syntax::tuple(vec![integer(address), integer(length)]));
        add("live_literals", !listing.live_literals.is_empty(), quote!(&[#(#live),*]));
        let modules = sequels.into_iter().flatten().map(|module| ident(module));
        add(
            "sequels",
            sequels.is_some_and(|sequels| !sequels.is_empty()),
            quote!(&[#(&#modules::PROGRAM),*]),
        );
        add("text", true, quote!(TEXT));
        for (name, content) in [("variables", &image.variables), ("zx81_state", &image.zx81_state)]
        {
            let literal = bytes(content);
            add(name, !content.is_empty(), quote!(#literal));
        }
        let uses_tape = sequels.is_some()
            && !image.later_blocks.is_empty()
            && listing.statements().any(|stmt| matches!(stmt, Stmt::Tape { .. }));
        let blocks = image.later_blocks.iter().filter(|_| uses_tape).map(|block| bytes(block));
        add("tape", uses_tape, quote!(&[#(#blocks),*]));
        parse_quote!(pub static PROGRAM: Program = Program { #(#fields,)* ..Program::EMPTY };)
    }

    /// `TEXT`, which `PROGRAM` names.
    pub fn text(&self, comments: &mut Comments) -> Vec<Item> {
        let text = bytes(&self.listing().image.text());
        vec![
            comments.item("/// The listing as the machine stores it, for LIST, PEEK and SAVE to see. It is never run."),
            parse_quote!(const TEXT: &[u8] = #text;),
        ]
    }

    /// The lines at which a run may begin: the start, and where a saved game goes on.
    fn entrances(&self) -> Option<BTreeSet<u16>> {
        let analysis = &self.plan.analysis;
        let resumed = analysis
            .reached()
            .flat_map(|node| analysis.edges(node))
            .filter(|edge| edge.way == Way::Unseen);
        let nodes =
            analysis.edges(Nodes::hub(Hub::Start)).chain(resumed).filter_map(|edge| edge.node());
        let nodes = nodes.filter(|&node| node != Nodes::hub(Hub::Trap));
        nodes.map(|node| Some(analysis.listing.entries[Nodes::stmt(node)?].place.line)).collect()
    }

    /// Whether a window would show it better than a terminal.
    fn draws(&self) -> bool {
        let listing = self.listing();
        let is_pictorial = |stmt: &Stmt| match stmt {
            Stmt::Graphic { .. } | Stmt::Tape { content: TapeContent::Screen, .. } => true,
            Stmt::Command(Command::Poke, operands) => literal(&operands[0])
                .and_then(|address| address.to_word().ok())
                .is_some_and(|address| FONT_POINTERS.contains(&address)),
            _ => false,
        };
        let defines_graphics = listing
            .mentions(&|expr| matches!(expr, Expr::Call(Function::Usr, name) if name[0].is_text()));
        listing.model != Model::Zx81 && (defines_graphics || listing.statements().any(is_pictorial))
    }
}
