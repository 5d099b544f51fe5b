//! One pass of a loop, made so that it either ends or changes nothing.

use super::integers;
use crate::ir::{
    self, Bookkeeping, Effects, Expr, Form, INT, Label, Local, LocalId, Op, QuickLoop, REAL,
    Repeat, Routine, Stmt, Type, Variable, WHOLE,
};
use crate::passes::polish;
use bas2rs_runtime::Model;

/// What a quick version needs of its function and its program.
pub struct Scope<'a> {
    pub model: Model,
    pub variables: &'a [Variable],
    pub locals: &'a mut Vec<Local>,
}

impl Scope<'_> {
    /// Its name is none of the game's, and rustc does not mind if it is unused.
    pub fn new_local(&mut self, ty: Type) -> (LocalId, Expr) {
        let id = self.locals.len();
        self.locals.push(Local {
            name: format!("_q{id}"),
            ty,
            is_mutable: true,
            form_shows: false,
        });
        (id, Expr::new(Op::Local(id), ty))
    }

    fn form_shows(&self, expr: &Expr) -> bool {
        match expr.op {
            Op::Local(id) => self.locals[id].form_shows,
            Op::Field(id) | Op::Element { array: id, .. } => self.variables[id].form_shows,
            _ => false,
        }
    }
}

/// The most cycles that these statements take.
fn most_cycles(body: &[Stmt]) -> i64 {
    let mut cycles = 0;
    ir::each(body, &mut |stmt| {
        if let Stmt::Bookkeeping(book) = stmt {
            cycles += book.cycles.max(0);
        }
    });
    cycles
}

/// `None` if the loop cannot have one, or would gain nothing.
pub fn version(
    mut scope: Scope,
    label: Label,
    repeat: &Repeat,
    body: &[Stmt],
) -> Option<QuickLoop> {
    let mut body = body.to_vec();
    if let Repeat::While(test) = repeat {
        body.insert(0, Stmt::If(test.clone().negated(), vec![Stmt::Break(label)], Vec::new()));
    }
    give_up_at_exits(&mut body, label, &mut Vec::new());
    delay_store(&mut body);
    let (mut uses_memory, mut uses_wholes, mut form_shows) = (false, false, false);
    ir::each_expr(&body, &mut |expr| {
        uses_memory |= matches!(
            expr.routine(),
            Some(Routine::Peek | Routine::PeekAny | Routine::Poke | Routine::PokeAny)
        );
        uses_wholes |= integers::operation(expr).is_some();
        // An integer that comes back from `i32` is small, and a sum of fractions could tell.
        form_shows |= expr.ty != INT && scope.form_shows(expr)
            || expr.ty == REAL && matches!(expr.op, Op::Binary { .. });
    });
    ir::each(&body, &mut |stmt| {
        if let Stmt::Update(place, ..) = stmt {
            form_shows |= place.ty == REAL;
            uses_wholes |= place.ty == WHOLE;
        }
    });
    let narrows = uses_wholes && !form_shows;
    if !narrows && !uses_memory {
        return None;
    }

    let mut copy =
        |place: &Expr| scope.new_local(if narrows && place.ty == WHOLE { INT } else { place.ty });
    let (mut copies, mut variables): (Vec<(Expr, Expr)>, _) = (Vec::new(), Vec::new());
    let mut is_possible = true;
    ir::each(&body, &mut |stmt| {
        let (Stmt::Let(place, _) | Stmt::Assign(place, _) | Stmt::Update(place, ..)) = stmt else {
            return;
        };
        is_possible &= place.ty.is_number() || place.ty == Type::Slot;
        if matches!(place.op, Op::Local(_) | Op::Field(_))
            && copies.iter().all(|known| known.0 != *place)
        {
            let (id, local) = copy(place);
            copies.push((place.clone(), local));
            if !matches!(stmt, Stmt::Let(..)) {
                variables.push((place.clone(), id));
            }
        }
    });
    let mut counter = None;
    if let Repeat::For(own, values) = repeat {
        // The loop itself works its values out again, and must get the same.
        is_possible &= !values.has_effect() && !matches!(values.op, Op::Local(_));
        values.walk(&mut |part| {
            is_possible &= !matches!(part.op, Op::Element { .. })
                && copies.iter().all(|known| known.0 != *part);
        });
        let (id, local) = scope.new_local(own.ty);
        copies.push((own.clone(), local));
        counter = Some((id, Box::new(values.clone())));
    }

    let carried = variables.iter().map(|&(_, id)| Expr::new(Op::Local(id), scope.locals[id].ty));
    let end = Stmt::Return(Expr::tuple(carried.collect()));
    if !ir::diverges(&body) {
        body.push(Stmt::Continue(label));
    }
    let mut pass =
        Pass { model: scope.model, label, narrows, copies, end, has_changed: false, is_possible };
    pass.list(&mut body);
    ir::each_mut(&mut body, &mut |stmt| polish::update(stmt, false));
    if let Some(Stmt::Return(last)) = body.last() {
        *body.last_mut()? = Stmt::Tail(last.clone());
    }
    let cycles = most_cycles(&body);
    pass.is_possible.then_some(QuickLoop { cycles, counter, variables, is_in_lanes: false, body })
}

/// Moves a store to the end of the pass, if all that follows it only assigns numbers without regard to it.
fn delay_store(body: &mut [Stmt]) {
    fn target(stmt: &Stmt) -> Option<&Expr> {
        match stmt {
            Stmt::Assign(place, _) | Stmt::Update(place, ..) => Some(place),
            _ => None,
        }
    }
    let array_of = |stmt: &Stmt| match target(stmt)?.op {
        Op::Element { array, .. } => Some(array),
        _ => None,
    };
    let mut stores = body.iter().enumerate().filter_map(|(at, stmt)| Some((at, array_of(stmt)?)));
    let Some((index, array)) = stores.next_back() else { return };
    let is_in_the_way = |stmt: &Stmt| {
        let mut is_read = false;
        ir::each_expr(&body[index..=index], &mut |part| is_read |= Some(part) == target(stmt));
        let is_simple = matches!(stmt, Stmt::Let(..) | Stmt::If(..))
            || target(stmt).is_some() && array_of(stmt).is_none();
        match stmt {
            // The store may fail, and then no later variable must have been made.
            Stmt::Bookkeeping(book) => !book.new_numbers.is_empty(),
            _ if !stmt.is_code() => false,
            _ => !is_simple || is_read || stmt.exprs().iter().any(|it| it.touches(array)),
        }
    };
    let uses_machine = |stmt: &Stmt| stmt.is_code() && stmt.effects().contains(Effects::MACHINE);
    if !ir::any(&body[index + 1..], &is_in_the_way) && !ir::any(&body[index..], &uses_machine) {
        body[index..].rotate_left(1);
    }
}

/// Replaces each branch that leaves the loop. `blocks` are those within the loop.
fn give_up_at_exits(stmts: &mut Vec<Stmt>, own: Label, blocks: &mut Vec<Label>) {
    let stays = |stmt: &Stmt| match stmt {
        Stmt::Continue(label) => *label == own,
        Stmt::Break(label) => blocks.contains(label),
        _ => false,
    };
    if ir::diverges(stmts) {
        let last_to_stay =
            stmts.iter().rposition(|stmt| ir::any(std::slice::from_ref(stmt), &stays));
        let rest = last_to_stay.map_or(0, |last| last + 1);
        if !ir::diverges(&stmts[..rest]) {
            stmts.truncate(rest);
            stmts.push(Stmt::Return(Expr::call(Routine::GiveUp, [])));
        }
    }
    for stmt in stmts {
        if let Stmt::Block(label, _) = stmt {
            blocks.push(*label);
        }
        stmt.bodies_mut().into_iter().for_each(|body| give_up_at_exits(body, own, blocks));
    }
}

struct Pass {
    model: Model,
    label: Label,
    /// Each `Whole` becomes an `i32`.
    narrows: bool,
    /// Each variable that the pass assigns, and the local that it assigns instead.
    copies: Vec<(Expr, Expr)>,
    end: Stmt,
    /// A statement above may have changed memory or an array, so it is too late to give up.
    has_changed: bool,
    is_possible: bool,
}

impl Pass {
    fn list(&mut self, stmts: &mut [Stmt]) {
        for stmt in stmts {
            if let Stmt::Update(place, op, value) = stmt {
                let updated = place.clone().binary(*op, value.clone(), place.ty);
                *stmt = Stmt::Assign(place.clone(), updated);
            }
            match stmt {
                Stmt::Continue(label) if *label == self.label => *stmt = self.end.clone(),
                Stmt::Bookkeeping(book) => {
                    self.is_possible &= !self.has_changed || book.new_numbers.is_empty();
                    *book = Bookkeeping { polls: false, ..book.clone() };
                }
                _ => self.code(stmt),
            }
            stmt.bodies_mut().into_iter().for_each(|body| self.list(body));
        }
    }

    fn code(&mut self, stmt: &mut Stmt) {
        let mut rolls = false;
        for expr in stmt.exprs_mut() {
            *expr = self.expr(expr.clone());
            expr.walk(&mut |part| {
                rolls |= matches!(part.routine(), Some(Routine::Rnd | Routine::RndBelow))
            });
        }
        if self.narrows {
            integers::narrow_in(stmt);
        }
        // A store is its statement's last step, but RND may be an early one.
        self.has_changed |= rolls;
        self.is_possible &= !self.has_changed || !stmt.effects().contains(Effects::FAILS);
        self.has_changed |= match stmt {
            Stmt::Assign(place, _) => matches!(place.op, Op::Element { .. }),
            Stmt::Do(action) => {
                matches!(action.routine(), Some(Routine::Poke | Routine::PokeScreen | Routine::Set))
            }
            _ => false,
        };
    }

    fn expr(&mut self, mut expr: Expr) -> Expr {
        if let Some((_, copy)) = self.copies.iter().find(|known| known.0 == expr) {
            let copy = Expr { range: expr.range, ..copy.clone() };
            return if copy.ty == expr.ty { copy } else { copy.then(Routine::WholeFrom, []) };
        }
        for operand in expr.op.operands_mut() {
            *operand = self.expr(operand.clone());
        }
        let Op::Runtime { routine, arguments } = &expr.op else {
            self.is_possible &= !matches!(expr.op, Op::Call { .. });
            return expr;
        };
        let is_within = |operand: &Expr, least: u16, most: u16| {
            operand.ty == INT
                && operand
                    .range
                    .is_some_and(|(low, high)| low >= f64::from(least) && high <= f64::from(most))
        };
        let screen = self.model.screen_memory();
        let is_on_screen = |address: &Expr| is_within(address, screen.start, screen.end - 1);
        let quick = match (routine, &arguments[..]) {
            (Routine::Peek, [address]) if is_on_screen(address) => Routine::PeekScreen,
            (Routine::Poke, [address, value])
                if is_on_screen(address) && is_within(value, 0, 255) =>
            {
                Routine::PokeScreen
            }
            (Routine::Poke, [address, value]) if is_on_screen(address) => {
                let value = Expr::call(Routine::QuickByte, [value.clone()]);
                return Expr::call(Routine::PokeScreen, [address.clone(), value]);
            }
            (Routine::Peek | Routine::PeekAny, _) => Routine::Peek,
            (Routine::Poke | Routine::PokeAny, _) => Routine::Poke,
            (Routine::Rnd | Routine::RndBelow | Routine::Set, _) => return expr,
            _ => {
                let is_pure = !expr.own_effects.contains(Effects::WRITES);
                self.is_possible &=
                    is_pure && !matches!(routine.signature().form, Form::Machine | Form::Lending);
                return expr;
            }
        };
        Expr { span: expr.span, range: expr.range, ..Expr::call(quick, arguments.clone()) }
    }
}
