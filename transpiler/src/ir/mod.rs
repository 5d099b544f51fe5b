//! The intermediate representation: a program as typed functions, with every name resolved.
//!
//! `lower` makes it, `passes` improve it and `emit` prints it. An operation says what it does, and
//! not how Rust spells that. `PRINT a$;b(i)` is
//!
//! ```text
//! do (println (tuple v.a_text (get:int v.b i)))
//! ```
//!
//! The printer adds each `&` from the routine's signature, and each `?` from the operation's effects.

mod convert;
mod expr;
mod print;
mod routine;
mod stmt;
mod types;
mod verify;

pub use expr::{BinaryOp, Expr, Op};
pub use routine::{Form, Routine, Takes};
pub use stmt::{Bookkeeping, Label, NewNumber, Pattern, QuickLoop, Repeat, Stmt};
pub use stmt::{
    add_to_each_pass, any, breaks_out_of, diverges, each, each_expr, each_mut, effects, last_code,
    skips_end, weight,
};
pub use types::{
    Effects, FLOAT, FunctionId, INT, Kind, LocalId, OriginId, REAL, Type, VariableId, WHOLE,
};
pub use verify::verify;

use bas2rs_runtime::Model;
use bas2rs_runtime::prelude::Place;
use bas2rs_runtime::prelude::Price;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Program {
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    /// The functions that are in use, as they are to be printed.
    pub order: Vec<FunctionId>,
    pub states: Vec<State>,
    pub data: Vec<Data>,
    pub origins: Vec<Origin>,
    /// Comments on the lines that have no code.
    pub unreached: Vec<String>,
    pub description: Description,
    /// The bits of each decimal as it is written, and the value that the ROM reads it as.
    pub decimals: BTreeMap<u64, f64>,
    /// The whole program again with nothing assumed, for whatever was not foreseen.
    pub fallback: Option<Box<Program>>,
    pub dialect: Dialect,
}

/// Which Rust a program is to become.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Dialect {
    /// The ROM's ways, with the bookkeeping in the ledger.
    #[default]
    Exact,
    /// A port that has been denied every liberty: the ROM's ways, with the bookkeeping in sight.
    Literal,
    /// A port, over the runtime's `port` module. It may keep each statement's time.
    Port { keeps_time: bool },
}

impl Program {
    pub fn is_port(&self) -> bool {
        matches!(self.dialect, Dialect::Port { .. })
    }

    /// Visits every expression of the functions that are in use.
    pub fn each_expr<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        self.order.iter().for_each(|&id| each_expr(&self.functions[id].body, visit));
    }

    /// The state that starts at a place.
    pub fn state_at(&self, place: Place) -> Option<&State> {
        self.states.iter().find(|state| state.places.contains(&place))
    }
}

/// What the runtime is told of a program. Its `Program` explains the fields.
#[derive(Default)]
pub struct Description {
    pub name: String,
    pub model: Model,
    pub start: Option<u16>,
    pub entrances: Option<Vec<u16>>,
    pub keeps_variables: bool,
    pub draws: bool,
    pub zx81_frame_rate: u8,
    pub speed: Option<f64>,
    pub joystick: Option<String>,
    pub is_joystick_guessed: bool,
    pub keys: String,
    pub takes_letters: bool,
    pub open_variables: bool,
    pub calls_machine_code: bool,
    pub takes_any_variables: bool,
    pub open_jumps: bool,
    pub debug: bool,
    pub prices: Vec<Price>,
    /// In a port, the numbers that an answer to INPUT could have named, and now cannot.
    pub hidden_numbers: Vec<String>,
    pub live_literals: Vec<(u16, u16)>,
    /// The modules of the programs that it can load.
    pub sequels: Vec<String>,
    pub text: Vec<u8>,
    pub variables: Vec<u8>,
    pub zx81_state: Vec<u8>,
    pub snapshot: Vec<u8>,
    pub cartridge: Vec<u8>,
    pub tape: Vec<Vec<u8>>,
}

/// One statement of the BASIC.
pub struct Origin {
    pub place: Place,
    pub text: String,
    /// What its author wrote about it in the listing.
    pub notes: Vec<String>,
    /// The ROM's time that falls due before it.
    pub cycles: u32,
    /// What a REM says, unless it is machine code or a rule.
    pub remark: Option<String>,
    /// It does no more than Rust's own control flow shows.
    pub is_jump: bool,
}

impl Origin {
    /// Whether its author wrote anything of it.
    pub fn has_words(&self) -> bool {
        self.remark.is_some() || !self.notes.is_empty()
    }
}

pub struct Variable {
    pub name: String,
    /// The name by which the runtime finds it.
    pub spelling: String,
    pub definition: Definition,
    pub is_used: bool,
    /// Something may give it a value.
    pub may_exist: bool,
    /// Small or floating form may change a result.
    pub form_shows: bool,
    /// In a port, the value that it was saved with.
    pub start: Option<Expr>,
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
    /// A run may begin here: at the start, or with a saved game.
    pub is_entrance: bool,
}

/// One line's DATA.
pub struct Data {
    pub name: String,
    pub line: u16,
    pub comments: Vec<String>,
    pub items: Vec<Expr>,
    /// Its numbers are rows of pixels.
    pub is_graphics: bool,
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
    /// What its reader is told about it.
    pub doc: Vec<String>,
    /// The BASIC that stands above it.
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
    /// The loops that have a value: the local that is declared with it, and the one that `break` gives.
    pub loop_values: BTreeMap<Label, (LocalId, LocalId)>,
    pub body: Vec<Stmt>,
    /// It repeats statements of the game, and is printed with the support.
    pub is_copy: bool,
    /// Nothing calls it.
    pub is_unused: bool,
    /// The lints that it would trip by saying what the BASIC says.
    pub allowed_lints: Vec<&'static str>,
    /// Its bookkeeping goes to the ledger, and is not shown.
    pub hides_bookkeeping: bool,
}

#[derive(Clone)]
pub struct Local {
    pub name: String,
    pub ty: Type,
    pub is_mutable: bool,
    /// Small or floating form may change a result.
    pub form_shows: bool,
}

/// `630`, or `630:2` for a later statement of that line.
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
