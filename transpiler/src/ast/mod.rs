//! The tree of a program. It is well typed, and the same for all the machines.

mod flow;
mod variable;

pub use flow::Leads;
pub use variable::Variable;

use bas2rs_runtime::prelude::Number;
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// One for each line of the image, in the same order.
    pub lines: Vec<Line>,
}

impl Tree {
    pub fn statements(&self) -> impl Iterator<Item = &Stmt> {
        self.lines.iter().flat_map(|line| &line.statements).map(|statement| &statement.kind)
    }
}

#[derive(Clone, Debug)]
pub struct Line {
    /// Never empty. What follows THEN is the next statement, as the ROM counts.
    pub statements: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: Stmt,
    /// Its place in the line's stored bytes.
    pub bytes: Range<usize>,
    /// Junk follows it, which gives report C once the statement has run.
    pub ends_in_nonsense: bool,
}

/// A variable's name in lower-case ASCII, without spaces or `$`.
pub type Name = String;

#[derive(Clone, Debug, PartialEq)]
pub enum Stmt {
    /// Nothing between two colons.
    Empty,
    /// The rest of the line does not parse: report C when it is reached.
    Nonsense,
    Rem(Vec<u8>),
    Let(Target, Expr),
    Dim {
        name: Name,
        is_text: bool,
        bounds: Vec<Expr>,
    },
    If(Expr),
    For {
        counter: Name,
        from: Expr,
        to: Expr,
        step: Option<Expr>,
    },
    Next(Name),
    GoTo(Expr),
    GoSub(Expr),
    Return,
    Stop,
    Run(Option<Expr>),
    Clear(Option<Expr>),
    Continue,
    New,
    Data(Vec<Expr>),
    Read(Vec<Target>),
    Restore(Option<Expr>),
    DefFn {
        name: Signature,
        parameters: Vec<Signature>,
        body: Expr,
    },
    Print(Vec<Item>),
    LPrint(Vec<Item>),
    Input(Vec<Item>),
    /// PLOT, DRAW or CIRCLE after its colour items.
    Graphic {
        shape: Shape,
        colours: Vec<(Colour, Expr)>,
        operands: Vec<Expr>,
    },
    Colour(Colour, Expr),
    Command(Command, Vec<Expr>),
    /// LIST or LLIST.
    List {
        printer: bool,
        stream: Option<Expr>,
        from: Option<Expr>,
    },
    Delete {
        from: Option<Expr>,
        to: Option<Expr>,
    },
    OnErrGoTo(Expr),
    OnErrContinue,
    OnErrReset,
    Tape {
        action: TapeAction,
        name: Expr,
        content: TapeContent,
        /// A `!` follows the keyword.
        is_on_ram_disk: bool,
    },
}

/// A statement that is only a keyword and a list of operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Beep,
    Border,
    /// `CAT !`.
    Catalogue,
    Close,
    Cls,
    Copy,
    /// CAT, ERASE, FORMAT or MOVE, for a device that is not there.
    Disk,
    /// `ERASE !`.
    Erase,
    Fast,
    /// The 128K's FORMAT, of a device and its speed.
    FormatPort,
    Open,
    Out,
    Pause,
    /// One to eight strings.
    Play,
    Poke,
    /// With no operand or one.
    Randomize,
    /// The TS2068's RESET, with a stream or none.
    Reset,
    Scroll,
    Slow,
    /// Register, value, register, value and so on.
    Sound,
    Spectrum,
    Unplot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Plot,
    Draw,
    Circle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Ink,
    Paper,
    Flash,
    Bright,
    Inverse,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TapeAction {
    Save,
    Load,
    Verify,
    Merge,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TapeContent {
    Program { line: Option<Expr> },
    Code { start: Option<Expr>, length: Option<Expr> },
    Screen,
    Data { name: Name, is_text: bool },
}

/// A part of PRINT, LPRINT or INPUT.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Value(Expr),
    At(Expr, Expr),
    Tab(Expr),
    Colour(Colour, Expr),
    Stream(Expr),
    Semicolon,
    Comma,
    Apostrophe,
    /// INPUT only. A bracketed prompt is flattened into the items around it.
    Ask {
        target: Target,
        whole_line: bool,
    },
}

/// The one-letter name of a DEF FN or of its parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Signature {
    pub letter: char,
    pub is_text: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Number(Name),
    Element(Name, Vec<Expr>),
    /// `a$` and each pair of brackets after it.
    Text(Name, Vec<Brackets>),
}

/// `(1,2,3 TO 4)` after a string. Both parts are empty for `()`.
#[derive(Clone, Debug, PartialEq)]
pub struct Brackets {
    pub subscripts: Vec<Expr>,
    pub slice: Option<(Option<Expr>, Option<Expr>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// The hidden number, which is the one that counts, and its digits as written (`.5`, `BIN 101`).
    /// `offset` is the place of its five bytes in the stored line; `None` inside a VAL string.
    Number {
        value: Number,
        digits: String,
        offset: Option<usize>,
    },
    /// In the machine's codes, with doubled quotes made single. `offset` is that of the first.
    Text {
        bytes: Vec<u8>,
        offset: Option<usize>,
    },
    /// A numeric variable, or a parameter of the DEF FN around it.
    Variable(Name),
    Element(Name, Vec<Expr>),
    /// `a$` and its first pair of brackets, which may hold an array's subscripts.
    TextVariable(Name, Option<Box<Brackets>>),
    /// Brackets after any other string: at most one subscript, or a slice.
    Slice(Box<Expr>, Box<Brackets>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Call(Function, Vec<Expr>),
    /// VAL or VAL$ of a literal that parses: its expression, and the literal's length.
    Evaluated {
        inner: Box<Expr>,
        length: usize,
    },
    Fn(Signature, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    And,
    Or,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Abs,
    Acs,
    Asn,
    Atn,
    Attr,
    Chr,
    Code,
    Cos,
    Exp,
    Free,
    In,
    /// With a stream or none.
    Inkey,
    Int,
    Len,
    Ln,
    Peek,
    Pi,
    Point,
    Rnd,
    Screen,
    Sgn,
    Sin,
    Sqr,
    Stick,
    Str,
    Tan,
    /// Of a number it calls machine code; of a string it is the address of a graphic.
    Usr,
    Val,
    ValText,
}

impl Expr {
    pub fn is_text(&self) -> bool {
        use Function::{Chr, Inkey, Screen, Str, ValText};
        match self {
            Expr::Text { .. } | Expr::TextVariable(..) | Expr::Slice(..) => true,
            // A long sum leans left, so its right operand is the quicker to ask.
            Expr::Binary(Operator::Add, _, side) | Expr::Binary(Operator::And, side, _) => {
                side.is_text()
            }
            Expr::Call(function, _) => matches!(function, Chr | Inkey | Screen | Str | ValText),
            Expr::Evaluated { inner, .. } => inner.is_text(),
            Expr::Fn(name, _) => name.is_text,
            _ => false,
        }
    }

    /// The expressions directly inside this one, in the order of evaluation.
    pub fn operands(&self) -> Vec<&Expr> {
        match self {
            Expr::Number { .. } | Expr::Text { .. } | Expr::Variable(_) => Vec::new(),
            Expr::Element(_, list) | Expr::Call(_, list) | Expr::Fn(_, list) => {
                list.iter().collect()
            }
            Expr::TextVariable(_, brackets) => brackets.iter().flat_map(|b| b.operands()).collect(),
            Expr::Slice(text, brackets) => {
                [&**text].into_iter().chain(brackets.operands()).collect()
            }
            Expr::Negate(inner) | Expr::Not(inner) | Expr::Evaluated { inner, .. } => vec![inner],
            Expr::Binary(_, left, right) => vec![left, right],
        }
    }

    /// Visits this expression and all inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        for operand in self.operands() {
            operand.walk(visit);
        }
    }

    pub fn any(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        test(self) || self.operands().into_iter().any(|operand| operand.any(test))
    }
}

impl Brackets {
    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        let bounds = self.slice.iter().flat_map(|(from, to)| from.iter().chain(to));
        self.subscripts.iter().chain(bounds)
    }
}

impl Target {
    pub fn operands(&self) -> Vec<&Expr> {
        match self {
            Target::Number(_) => Vec::new(),
            Target::Element(_, subscripts) => subscripts.iter().collect(),
            Target::Text(_, brackets) => brackets.iter().flat_map(Brackets::operands).collect(),
        }
    }
}

impl Item {
    pub fn operands(&self) -> Vec<&Expr> {
        match self {
            Item::Value(e) | Item::Tab(e) | Item::Colour(_, e) | Item::Stream(e) => vec![e],
            Item::At(row, column) => vec![row, column],
            Item::Ask { target, .. } => target.operands(),
            Item::Semicolon | Item::Comma | Item::Apostrophe => Vec::new(),
        }
    }
}

impl Stmt {
    /// The expressions written in this statement, in order. Those of DATA and DEF FN are included.
    pub fn operands(&self) -> Vec<&Expr> {
        match self {
            Stmt::Let(target, value) => target.operands().into_iter().chain([value]).collect(),
            Stmt::Dim { bounds: list, .. } | Stmt::Data(list) | Stmt::Command(_, list) => {
                list.iter().collect()
            }
            Stmt::If(e)
            | Stmt::GoTo(e)
            | Stmt::GoSub(e)
            | Stmt::Colour(_, e)
            | Stmt::OnErrGoTo(e) => vec![e],
            Stmt::DefFn { body, .. } => vec![body],
            Stmt::For { from, to, step, .. } => [from, to].into_iter().chain(step).collect(),
            Stmt::Run(e) | Stmt::Clear(e) | Stmt::Restore(e) => e.iter().collect(),
            Stmt::Read(targets) => targets.iter().flat_map(Target::operands).collect(),
            Stmt::Print(items) | Stmt::LPrint(items) | Stmt::Input(items) => {
                items.iter().flat_map(Item::operands).collect()
            }
            Stmt::Graphic { colours, operands, .. } => {
                colours.iter().map(|(_, e)| e).chain(operands).collect()
            }
            Stmt::List { stream: first, from: second, .. }
            | Stmt::Delete { from: first, to: second } => first.iter().chain(second).collect(),
            Stmt::Tape { name, content, .. } => match content {
                TapeContent::Program { line } => [name].into_iter().chain(line).collect(),
                TapeContent::Code { start, length } => {
                    [name].into_iter().chain(start).chain(length).collect()
                }
                TapeContent::Screen | TapeContent::Data { .. } => vec![name],
            },
            Stmt::Empty
            | Stmt::Nonsense
            | Stmt::Rem(_)
            | Stmt::Next(_)
            | Stmt::Return
            | Stmt::Stop
            | Stmt::Continue
            | Stmt::New
            | Stmt::OnErrContinue
            | Stmt::OnErrReset => Vec::new(),
        }
    }

    /// Whether running it does nothing but take time.
    pub fn is_inert(&self) -> bool {
        matches!(self, Stmt::Rem(_) | Stmt::Empty | Stmt::Data(_) | Stmt::DefFn { .. })
    }

    /// The places that this statement assigns by LET, READ or INPUT.
    pub fn targets(&self) -> Vec<&Target> {
        match self {
            Stmt::Let(target, _) => vec![target],
            Stmt::Read(targets) => targets.iter().collect(),
            Stmt::Input(items) => items
                .iter()
                .filter_map(
                    |item| if let Item::Ask { target, .. } = item { Some(target) } else { None },
                )
                .collect(),
            _ => Vec::new(),
        }
    }
}

impl Operator {
    /// The comparison that holds when this one does not; `None` if this is no comparison.
    pub fn opposite(self) -> Option<Operator> {
        match self {
            Operator::Equal => Some(Operator::NotEqual),
            Operator::NotEqual => Some(Operator::Equal),
            Operator::Less => Some(Operator::GreaterOrEqual),
            Operator::GreaterOrEqual => Some(Operator::Less),
            Operator::Greater => Some(Operator::LessOrEqual),
            Operator::LessOrEqual => Some(Operator::Greater),
            _ => None,
        }
    }

    /// The same comparison with its sides exchanged.
    pub fn mirrored(self) -> Operator {
        match self {
            Operator::Less => Operator::Greater,
            Operator::Greater => Operator::Less,
            Operator::LessOrEqual => Operator::GreaterOrEqual,
            Operator::GreaterOrEqual => Operator::LessOrEqual,
            other => other,
        }
    }
}
