//! The intermediate representation: a program as typed Rust-like functions, with every name resolved.
//!
//! `lower` makes it, `passes` improve it and `emit` prints it. It knows nothing of BASIC's grammar or of syn.

mod expr;
mod print;
pub mod routine;
mod stmt;

pub use expr::{BinaryOp, Effects, Expr, INT, Kind, Op, REAL, Type};
pub use stmt::{Birth, Bookkeeping, Label, Pattern, Repeat, Stmt};
pub use stmt::{
    any, breaks_out_of, diverges, each, each_expr, each_mut, effects, last_code, weight,
};

use bas2rs_runtime::prelude::Place;
use std::collections::BTreeMap;

pub type VariableId = usize;
pub type FunctionId = usize;
pub type LocalId = usize;
pub type SourceId = usize;

#[derive(Default)]
pub struct Program {
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    /// The functions that are in use, as they are to be printed.
    pub order: Vec<FunctionId>,
    pub states: Vec<State>,
    pub data: Vec<Data>,
    pub sources: Vec<Source>,
    /// Comments on the lines that have no code.
    pub unreached: Vec<String>,
    /// The fields of the runtime's `Program`.
    pub description: Vec<(&'static str, Expr)>,
    /// The bookkeeping that annotations stand for, by line and statement.
    pub ledger: BTreeMap<(u16, u8), Entry>,
    /// The bits of each decimal as it is written, and the value that the ROM reads it as.
    pub decimals: BTreeMap<u64, f64>,
    /// The whole program again with nothing assumed, for whatever was not foreseen.
    pub fallback: Option<Box<Program>>,
    /// A computed jump may go on in the fallback.
    pub guesses_jumps: bool,
    /// Each statement is a state, so that the runtime may choose the next.
    pub has_open_jumps: bool,
    /// Its Rust is to be edited, so bookkeeping may not rest on what a statement does today.
    pub is_editable: bool,
    /// Machine code may have set up interrupts, which every loop must let in.
    pub has_interrupts: bool,
}

/// One statement of the BASIC.
pub struct Source {
    pub place: Place,
    pub text: String,
    /// What its author wrote about it in the listing.
    pub notes: Vec<String>,
    /// The ROM's time that falls due before it.
    pub cycles: u32,
    /// It does no more than Rust's own control flow shows.
    pub is_jump: bool,
}

impl Source {
    pub fn key(&self) -> (u16, u8) {
        (self.place.line, self.place.statement)
    }
}

pub struct Variable {
    pub name: String,
    /// The name by which the runtime finds it.
    pub spelling: String,
    pub definition: Definition,
    pub is_used: bool,
}

pub enum Definition {
    Constant {
        value: Expr,
        is_observed: bool,
    },
    Number(Kind),
    /// With its bounds, if they are fixed.
    Array(Kind, Vec<u16>),
    Text,
    Loop(Kind),
}

/// An arm of the state machine.
pub struct State {
    pub places: Vec<Place>,
    pub function: FunctionId,
}

/// One line's DATA.
pub struct Data {
    pub name: String,
    pub line: u16,
    pub comments: Vec<String>,
    pub items: Vec<Expr>,
}

impl Data {
    pub fn is_integers(&self) -> bool {
        self.items.iter().all(|item| item.constant().is_some())
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    /// It ends by naming the next state.
    #[default]
    State,
    Subroutine,
    /// A DEF FN.
    Formula,
    /// The runtime calls it: a DEF FN with its arguments in slots, or the READ of DATA with expressions.
    Callback,
}

/// What a function may do with the `Variables`.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd, Eq, Ord)]
pub enum Access {
    #[default]
    None,
    Read,
    Write,
}

impl Access {
    pub fn of(effects: Effects) -> Access {
        match (effects.contains(Effects::WRITES), effects.contains(Effects::READS)) {
            (true, _) => Access::Write,
            (_, true) => Access::Read,
            _ => Access::None,
        }
    }
}

#[derive(Clone, Default)]
pub struct Function {
    pub name: String,
    pub role: Role,
    pub comments: Vec<String>,
    pub takes_machine: bool,
    pub access: Access,
    /// Its signature has the machine, or the variables, only because its callers expect them.
    pub ignores: (bool, bool),
    pub parameters: Vec<LocalId>,
    pub results: Vec<Type>,
    pub is_fallible: bool,
    pub locals: Vec<Local>,
    pub labels: BTreeMap<Label, String>,
    pub body: Vec<Stmt>,
    /// It repeats statements of the game, and is printed with the support.
    pub is_copy: bool,
    /// Nothing calls it.
    pub is_unused: bool,
    /// It is printed under `#[basic]`.
    pub is_annotated: bool,
}

#[derive(Clone)]
pub struct Local {
    pub name: String,
    pub ty: Type,
    pub is_mutable: bool,
}

/// What `#[basic]` puts in place of one statement's annotation.
#[derive(Default, PartialEq)]
pub struct Entry {
    /// Nothing can name the statement in a report.
    pub is_quiet: bool,
    pub before: Bookkeeping,
    /// Paid between a FOR and the `loop` that follows it.
    pub before_loop: i64,
    /// Paid on entering the statement's first block.
    pub inside: i64,
    /// Done on leaving the block that the statement is in.
    pub leaving: Bookkeeping,
    /// Its loop need not let the host catch up.
    pub is_brief: bool,
    pub burst: Option<Burst>,
    /// The return address that its call puts on the machine's stack.
    pub frame: Option<Place>,
}

/// A loop over plain memory, which needs no poll if nothing falls due before it ends.
#[derive(Clone, Copy, PartialEq)]
pub struct Burst {
    /// The most that it takes.
    pub cycles: i64,
    /// The lowest address above the screen that it may use.
    pub high: Option<u16>,
}

/// A place as annotations spell it.
pub fn spelled(place: Place) -> String {
    match place.statement {
        1 => place.line.to_string(),
        statement => format!("{}:{statement}", place.line),
    }
}

/// The stem, or else the stem and the least number that makes it free.
pub fn unique(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    [stem.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}
