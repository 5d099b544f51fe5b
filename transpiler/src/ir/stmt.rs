//! A function's body: structured statements, with their jumps still open to rearrangement.

use super::{BinaryOp, Effects, Expr, LocalId, Op, OriginId, Routine, Type, VariableId};
use bas2rs_runtime::prelude::Place;

/// A loop or a block, and the BASIC line that it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label {
    pub id: usize,
    pub line: u16,
}

/// What the machine must be told, which is no part of the game. It is done in the order of the fields.
#[derive(Clone, Default, PartialEq)]
pub struct Bookkeeping {
    /// A call has come back, so its return address leaves the machine's stack.
    pub returns: bool,
    pub new_numbers: Vec<NewNumber>,
    /// The statement that a report would name.
    pub at: Option<Place>,
    pub cycles: i64,
    /// The return address of the call that follows.
    pub calls: Option<Place>,
    /// It lets the host catch up, and BREAK in.
    pub polls: bool,
}

/// A number, or a loop's limit and step, that a statement may be the first to assign.
#[derive(Clone, PartialEq)]
pub struct NewNumber {
    pub variable: VariableId,
    /// The statement, which report 4 names if there is no room.
    pub place: Place,
}

impl Bookkeeping {
    pub fn is_empty(&self) -> bool {
        *self == Bookkeeping::default()
    }

    /// Takes on what comes straight after it.
    pub fn absorb(&mut self, later: Bookkeeping) {
        self.returns |= later.returns;
        self.new_numbers.extend(later.new_numbers);
        self.at = later.at.or(self.at);
        self.cycles += later.cycles;
        self.calls = later.calls.or(self.calls);
        self.polls |= later.polls;
    }
}

#[derive(Clone, PartialEq)]
pub enum Repeat {
    Forever,
    While(Expr),
    /// The counter, and its values.
    For(Expr, Expr),
}

#[derive(Clone, PartialEq)]
pub enum Pattern {
    /// From the first to the last.
    Between(i64, i64),
    Formula(u16),
    /// Any other value, perhaps with a name.
    Rest(Option<LocalId>),
}

/// The quick version of a loop.
#[derive(Clone, PartialEq)]
pub struct QuickLoop {
    /// The most that its body takes.
    pub cycles: i64,
    /// The counter of a `for`, and its values.
    pub counter: Option<(LocalId, Box<Expr>)>,
    /// Each variable that the loop assigns, and the local that stands for it in the body.
    pub variables: Vec<(Expr, LocalId)>,
    /// The body makes several passes at once.
    pub is_in_lanes: bool,
    /// It returns the locals of `variables`, or fails in order to give up.
    pub body: Vec<Stmt>,
}

#[derive(Clone, PartialEq)]
pub enum Stmt {
    /// Where a statement of the BASIC begins.
    Origin(OriginId),
    Comment(String),
    Bookkeeping(Bookkeeping),
    Do(Expr),
    /// To a local, a field, an element, `_`, or a tuple of them.
    Assign(Expr, Expr),
    /// `place += value`, or the same with another operator.
    Update(Expr, BinaryOp, Expr),
    Let(Expr, Option<Expr>),
    If(Expr, Vec<Stmt>, Vec<Stmt>),
    Match(Expr, Vec<(Pattern, Vec<Stmt>)>),
    Loop(Label, Repeat, Vec<Stmt>),
    Block(Label, Vec<Stmt>),
    /// Bookkeeping: makes what passes it can of the loop that follows.
    Quick(QuickLoop),
    /// Bookkeeping: skips the passes of a `for` that its `Quick` has made.
    SkipQuickPasses,
    /// Bookkeeping: keeps the time, the position and the place in DATA in registers, from here to
    /// `Release` or to the end of its list.
    Hold,
    Release,
    Break(Label),
    Continue(Label),
    /// The value is that of success: a fallible function wraps it in `Ok`.
    Return(Expr),
    /// A `Return` that needs no keyword.
    Tail(Expr),
}

/// Gives `bodies` and `exprs` once for shared references and once for mutable ones.
macro_rules! parts {
    ($bodies:ident, $exprs:ident, $($mutable:tt)?) => {
        pub fn $bodies(&$($mutable)? self) -> Vec<&$($mutable)? Vec<Stmt>> {
            match self {
                Stmt::If(_, then, otherwise) => vec![then, otherwise],
                Stmt::Match(_, arms) => arms.into_iter().map(|(_, arm)| arm).collect(),
                Stmt::Loop(_, _, body) | Stmt::Block(_, body) | Stmt::Quick(QuickLoop { body, .. }) => vec![body],
                _ => Vec::new(),
            }
        }

        /// The expressions of the statement itself, apart from its bodies.
        pub fn $exprs(&$($mutable)? self) -> Vec<&$($mutable)? Expr> {
            match self {
                Stmt::Do(expr) | Stmt::If(expr, ..) | Stmt::Match(expr, _) | Stmt::Let(expr, None)
                | Stmt::Return(expr) | Stmt::Tail(expr) | Stmt::Loop(_, Repeat::While(expr), _) => vec![expr],
                Stmt::Assign(target, value) | Stmt::Update(target, _, value) | Stmt::Let(target, Some(value))
                | Stmt::Loop(_, Repeat::For(target, value), _) => vec![target, value],
                _ => Vec::new(),
            }
        }
    };
}

impl Stmt {
    parts!(bodies, exprs,);
    parts!(bodies_mut, exprs_mut, mut);

    pub fn spend(cycles: u32) -> Option<Stmt> {
        (cycles > 0).then(|| Stmt::charge(cycles.into()))
    }

    pub fn charge(cycles: i64) -> Stmt {
        Stmt::Bookkeeping(Bookkeeping { cycles, ..Default::default() })
    }

    pub fn at(place: Place) -> Stmt {
        Stmt::Bookkeeping(Bookkeeping { at: Some(place), ..Default::default() })
    }

    /// Evaluates something for its reports and its effects alone, if it has any.
    pub fn discard(value: Expr) -> Option<Stmt> {
        match value.sound() {
            Expr { op: Op::Not(test), .. } => Stmt::discard(*test),
            value if value.routine() == Some(Routine::IsDeleted) => None,
            value if value.raises() => Some(Stmt::Do(value)),
            value if value.has_effect() => Some(Stmt::Assign(Expr::ignored(), value)),
            _ => None,
        }
    }

    pub fn is_comment(&self) -> bool {
        matches!(self, Stmt::Origin(_) | Stmt::Comment(_))
    }

    pub fn is_code(&self) -> bool {
        !self.is_comment() && !self.is_bookkeeping()
    }

    pub fn is_bookkeeping(&self) -> bool {
        matches!(
            self,
            Stmt::Bookkeeping(_)
                | Stmt::Quick(_)
                | Stmt::SkipQuickPasses
                | Stmt::Hold
                | Stmt::Release
        )
    }

    /// Whether it has no value to throw away, so that it needs no semicolon.
    pub fn is_unit(&self) -> bool {
        !matches!(self, Stmt::Do(expr) if expr.ty != Type::Unit)
    }

    /// Those of the statement itself, apart from its bodies.
    pub fn effects(&self) -> Effects {
        let own = match self {
            Stmt::Assign(target, _) if target.has(Effects::READS) => Effects::WRITES,
            Stmt::Bookkeeping(_) => Effects::MACHINE,
            _ => Effects::empty(),
        };
        self.exprs().into_iter().fold(own, |effects, expr| effects | expr.effects)
    }

    /// The locals that it gives a new value.
    pub fn assigned(&self) -> Vec<LocalId> {
        match self {
            Stmt::Assign(target, _) | Stmt::Let(target, Some(_)) if !is_element(target) => {
                target.locals()
            }
            _ => Vec::new(),
        }
    }

    /// The locals that a loop or the arms of a `match` bind.
    pub fn bound(&self) -> Vec<LocalId> {
        match self {
            Stmt::Loop(_, Repeat::For(counter, _), _) => counter.locals(),
            Stmt::Match(_, arms) => arms
                .iter()
                .filter_map(|arm| if let Pattern::Rest(name) = arm.0 { name } else { None })
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The locals whose values it reads.
    pub fn read(&self) -> Vec<LocalId> {
        let binds =
            matches!(self, Stmt::Assign(..) | Stmt::Let(..) | Stmt::Loop(_, Repeat::For(..), _));
        let exprs = self.exprs();
        let skipped = usize::from(binds && !is_element(exprs[0]));
        exprs[skipped..].iter().flat_map(|expr| expr.locals()).collect()
    }
}

fn is_element(target: &Expr) -> bool {
    matches!(target.op, Op::Element { .. })
}

/// Whether any statement, at any depth, passes the test.
pub fn any(stmts: &[Stmt], test: &impl Fn(&Stmt) -> bool) -> bool {
    stmts.iter().any(|stmt| test(stmt) || stmt.bodies().into_iter().any(|body| any(body, test)))
}

/// Visits every statement, at any depth, in the order of the text.
pub fn each<'a>(stmts: &'a [Stmt], visit: &mut impl FnMut(&'a Stmt)) {
    for stmt in stmts {
        visit(stmt);
        stmt.bodies().into_iter().for_each(|body| each(body, visit));
    }
}

/// Visits every expression, and every part of one.
pub fn each_expr<'a>(stmts: &'a [Stmt], visit: &mut impl FnMut(&'a Expr)) {
    each(stmts, &mut |stmt| stmt.exprs().into_iter().for_each(|expr| expr.walk(visit)));
}

pub fn each_mut(stmts: &mut [Stmt], visit: &mut impl FnMut(&mut Stmt)) {
    for stmt in stmts {
        visit(stmt);
        stmt.bodies_mut().into_iter().for_each(|body| each_mut(body, visit));
    }
}

/// Those of the code at all depths, bookkeeping aside.
pub fn effects(stmts: &[Stmt]) -> Effects {
    let mut all = Effects::empty();
    each(stmts, &mut |stmt| all |= if stmt.is_code() { stmt.effects() } else { Effects::empty() });
    all
}

pub fn breaks_out_of(stmts: &[Stmt], label: Label) -> bool {
    any(stmts, &|stmt| *stmt == Stmt::Break(label))
}

/// The number of statements of code, at all depths.
pub fn weight(stmts: &[Stmt]) -> usize {
    let mut count = 0;
    each(stmts, &mut |stmt| count += usize::from(stmt.is_code()));
    count
}

pub fn last_code(stmts: &[Stmt]) -> Option<usize> {
    stmts.iter().rposition(Stmt::is_code)
}

/// Whether control never runs off the end.
pub fn diverges(stmts: &[Stmt]) -> bool {
    match last_code(stmts).map(|index| &stmts[index]) {
        Some(Stmt::Break(_) | Stmt::Continue(_) | Stmt::Return(_) | Stmt::Tail(_)) => true,
        Some(stmt @ (Stmt::If(..) | Stmt::Match(..))) => {
            stmt.bodies().into_iter().all(|body| diverges(body))
        }
        Some(Stmt::Loop(label, Repeat::Forever, body)) => !breaks_out_of(body, *label),
        Some(Stmt::Block(label, body)) => diverges(body) && !breaks_out_of(body, *label),
        _ => false,
    }
}

/// Whether a pass of this loop may go round without coming to the end of its body.
pub fn skips_end(body: &[Stmt], label: Label) -> bool {
    diverges(body) || any(body, &|stmt| *stmt == Stmt::Continue(label))
}

/// Adds a statement that every pass of a loop will run. It goes last where it can, so that the loop
/// can still become a `while`.
pub fn add_to_each_pass(body: &mut Vec<Stmt>, label: Label, stmt: Stmt) {
    if skips_end(body, label) {
        body.insert(body.iter().position(Stmt::is_code).unwrap_or(0), stmt);
    } else {
        body.push(stmt);
    }
}
