//! Statements that give a report whenever they run, because an operand is out of range.

use super::context::Context;
use super::proofs::Proofs;
use crate::ast::{
    Colour, Command, Expr, Function, Item, Leads, Operator, Shape, Stmt, Target, Variable,
};
use crate::diagnostic::Diagnostic;
use crate::outline::{Outline, Step};
use bas2rs_runtime::Family;
use bas2rs_runtime::prelude::saved_variables;
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// An operand, what to call it, and the least and the greatest whole number that it may round to.
type Limit<'a> = (&'a Expr, &'static str, i32, i32);

/// The greatest size that any DIM gives each dimension; `None` if the DIMs do not tell.
type Sizes<'a> = HashMap<Variable<'a>, Option<Vec<f64>>>;

const WORD: i32 = 65535;
/// In statements. It keeps the time in step with the program's length.
const LONGEST_LOOP: usize = 100;

pub fn warnings(Context { outline, proofs, bad_lines, is_whole, .. }: &Context) -> Vec<Diagnostic> {
    let mut sizes = sizes(outline, proofs);
    sizes.retain(|array, _| *is_whole && !bad_lines.may_mention(array.name));
    // A stream of the program's own may take any AT.
    let opens = outline.kinds().any(|kind| matches!(kind, Stmt::Command(Command::Open, _)))
        || bad_lines.may_mention("#");
    let family = outline.image.model.family();
    let failure = |(index, step): (usize, &Step)| {
        let bounds = |expr: &Expr| proofs.bounds(index, expr);
        let (message, hint) = (limits(step, family, opens).into_iter())
            .find_map(|limit| beyond(limit, bounds(limit.0)?))
            .or_else(|| step.expressions().into_iter().find_map(|expr| undefined(expr, bounds)))
            .or_else(|| {
                elements(step).find_map(|(array, at)| outside(array, at, &sizes, bounds))
            })?;
        Some(step.warn("sure-to-fail", format!("this is sure to fail: {message}"), hint))
    };
    // One with junk after it has a warning already, and may belong to an extension of the BASIC.
    let whole =
        outline.steps.iter().enumerate().filter(|(_, step)| !step.statement.ends_in_nonsense);
    whole.filter_map(failure).collect()
}

/// A FOR that is sure to make all its passes, and in its first or its last to go past an array's end.
pub fn loops_past_arrays(context: &Context) -> Vec<Diagnostic> {
    let Context { outline, proofs, bad_lines, .. } = context;
    if bad_lines.exist || context.traps_errors() {
        return Vec::new();
    }
    let sizes = sizes(outline, proofs);
    let warning = |start: usize| {
        let Stmt::For { counter, .. } = outline.steps[start].kind else { return None };
        let (first, stride, passes @ 1..) = proofs.passes(start)? else { return None };
        let end = outline.partner(start).filter(|end| end - start <= LONGEST_LOOP)?;
        let goes_on = |index: usize| {
            let step = &outline.steps[index];
            match step.kind.leads() {
                Leads::Call(line) => proofs.value(index, line).is_some_and(|line| {
                    is_sure_to_return(outline, outline.landing(line as u16), counter)
                }),
                Leads::RoundLoop(_)
                    if step.is_conditional && !outline.steps[start].is_conditional =>
                {
                    false
                }
                _ => stays_within(outline, index, start..=end, counter),
            }
        };
        if !(start + 1..=end).all(goes_on) {
            return None;
        }
        // An IF that stands before the FOR decides for the whole loop.
        let is_sure = |index: &usize| {
            let line_start = outline.start_of(outline.steps[*index].line).max(start);
            let may_skip = |inner: usize| {
                may_make_no_pass(outline, proofs, inner) && outline.partner(inner) > Some(*index)
            };
            !outline.steps[*index].kind.is_inert()
                && !outline.steps[line_start..*index]
                    .iter()
                    .any(|step| matches!(step.kind, Stmt::If(_)))
                && !(start + 1..*index).any(may_skip)
        };
        let last = first + stride * f64::from(passes - 1);
        (start + 1..end).filter(is_sure).find_map(|index| {
            let step = &outline.steps[index];
            let (value, (message, hint)) = [last, first].into_iter().find_map(|value| {
                let bounds = |expr: &Expr| {
                    let is_counter =
                        |it: &Expr| matches!(it, Expr::Variable(name) if name == counter);
                    let known = |it: &Expr| {
                        if is_counter(it) { Some(value) } else { proofs.value(index, it) }
                    };
                    let subscript = expr.any(&is_counter).then(|| worked_out(expr, &known))??;
                    Some((subscript, subscript))
                };
                let counted =
                    |(_, at): &(Variable, &[Expr])| at.iter().any(|it| bounds(it).is_some());
                let mut elements = elements(step).filter(counted);
                Some((value, elements.find_map(|(array, at)| outside(array, at, &sizes, bounds))?))
            })?;
            let line = step.stored.number;
            let message = format!("when {counter} is {value}, line {line} fails: {message}");
            Some(outline.steps[start].warn("loop-past-dim", message, hint))
        })
    };
    (0..outline.steps.len()).filter(|&start| proofs.can_run(start)).filter_map(warning).collect()
}

/// Whether a step leaves the counter alone, and leads nowhere but onward or among these steps.
fn stays_within(
    outline: &Outline,
    index: usize,
    steps: RangeInclusive<usize>,
    counter: &str,
) -> bool {
    let kind = outline.steps[index].kind;
    let stays = match kind.leads() {
        Leads::Onward | Leads::Branch(_) => true,
        Leads::IntoLoop(_) | Leads::RoundLoop(_) => {
            outline.partner(index).is_some_and(|partner| steps.contains(&partner))
        }
        _ => false,
    };
    stays && !Variable::made_by(kind).contains(&Variable::number(counter))
}

/// Whether a subroutine runs straight to a RETURN, and leaves the counter alone.
fn is_sure_to_return(outline: &Outline, start: usize, counter: &str) -> bool {
    let returns = |index: usize| *outline.steps[index].kind == Stmt::Return;
    let mut near = (start..outline.steps.len()).take(LONGEST_LOOP);
    let end = near.find(|&index| returns(index) && !outline.steps[index].is_conditional);
    end.is_some_and(|end| {
        (start..end)
            .all(|index| returns(index) || stays_within(outline, index, start..=end, counter))
    })
}

/// Whether the step is a FOR that is not proved to enter its loop.
fn may_make_no_pass(outline: &Outline, proofs: &Proofs, index: usize) -> bool {
    let Stmt::For { from, to, step, .. } = outline.steps[index].kind else { return false };
    let stride = step.as_ref().map_or(Some(1.0), |step| proofs.value(index, step));
    match (proofs.bounds(index, from), proofs.bounds(index, to), stride) {
        (Some(from), Some(to), Some(0.0..)) => from.1 > to.0,
        (Some(from), Some(to), Some(_)) => from.0 < to.1,
        _ => true,
    }
}

/// The value of sums and products, such as `2*i+1`, of terms that are `known`.
fn worked_out(expr: &Expr, known: &impl Fn(&Expr) -> Option<f64>) -> Option<f64> {
    let value = |operand| worked_out(operand, known);
    match expr {
        Expr::Binary(Operator::Add, left, right) => Some(value(left)? + value(right)?),
        Expr::Binary(Operator::Subtract, left, right) => Some(value(left)? - value(right)?),
        Expr::Binary(Operator::Multiply, left, right) => Some(value(left)? * value(right)?),
        _ => known(expr),
    }
}

fn beyond((_, what, least, most): Limit, (low, high): (f64, f64)) -> Option<(String, String)> {
    is_beyond((low, high), least.into(), most.into()).then(|| {
        // Most statements drop the sign of a coordinate, which nobody counts on.
        let is_signed = least != -most || what.contains("DRAW");
        let least = if is_signed { least } else { 0 };
        (format!("{what} is {}", shown((low, high))), format!("it must be from {least} to {most}"))
    })
}

fn is_beyond((low, high): (f64, f64), least: f64, most: f64) -> bool {
    high < least - 0.5 || low > most + 0.5
}

fn shown((low, high): (f64, f64)) -> String {
    match (low as f32, high as f32) {
        (low, high) if low == high => low.to_string(),
        (low, _) if low > 0.0 => format!("at least {low}"),
        (_, high) => format!("at most {high}"),
    }
}

fn limits<'a>(step: &Step<'a>, family: Family, opens_streams: bool) -> Vec<Limit<'a>> {
    // Row 22, and on a ZX81 row 23, can be had by a POKE that shrinks the lower screen.
    let (right, top, last_row) = match family {
        Family::Colour => (255, 175, 22),
        Family::Zx81 => (63, 43, 23),
    };
    let point = |at: &'a [Expr]| vec![(&at[0], "x", -right, right), (&at[1], "y", -top, top)];
    let mut limits = match step.kind {
        Stmt::Colour(colour, value) => vec![colour_limit(*colour, value)],
        Stmt::Graphic { shape, colours, operands } => {
            let mut limits: Vec<_> =
                colours.iter().map(|(c, value)| colour_limit(*c, value)).collect();
            limits.extend(match (shape, &operands[..]) {
                (Shape::Plot, at) => point(at),
                (Shape::Draw, [x, y]) => {
                    vec![(x, "DRAW's x", -right, right), (y, "DRAW's y", -top, top)]
                }
                (Shape::Draw | Shape::Circle, _) => Vec::new(),
            });
            limits
        }
        Stmt::Command(command, operands) => match (command, &operands[..]) {
            (Command::Unplot, at) => point(at),
            (Command::Border, [colour]) => vec![(colour, "BORDER's colour", 0, 7)],
            (Command::Poke, [address, value]) => {
                vec![(address, "the address", 0, WORD), (value, "the byte", -255, 255)]
            }
            (Command::Beep, [seconds, pitch]) => {
                vec![(seconds, "BEEP's length", 0, 11), (pitch, "BEEP's pitch", -60, 70)]
            }
            (Command::Pause | Command::Randomize, [number]) => {
                vec![(number, "the number", 0, WORD)]
            }
            _ => Vec::new(),
        },
        Stmt::Dim { bounds, .. } => bounds.iter().map(|size| (size, "the size", 1, WORD)).collect(),
        Stmt::Print(items) | Stmt::LPrint(items) | Stmt::Input(items) => {
            let is_on_screen = matches!(step.kind, Stmt::Print(_))
                && !opens_streams
                && !items.iter().any(|item| matches!(item, Item::Stream(_)));
            let limits = |item: &'a Item| match item {
                Item::At(row, column) if is_on_screen => {
                    vec![(row, "AT's row", -last_row, last_row), (column, "AT's column", -31, 31)]
                }
                Item::Colour(colour, value) if is_on_screen => vec![colour_limit(*colour, value)],
                _ => Vec::new(),
            };
            items.iter().flat_map(limits).collect()
        }
        _ => Vec::new(),
    };
    for expr in step.expressions() {
        let Expr::Call(function, operands) = expr else { continue };
        match (function, &operands[..]) {
            (Function::Chr, [code]) => limits.push((code, "CHR$'s code", 0, 255)),
            (Function::Peek, [address]) => limits.push((address, "the address", 0, WORD)),
            (Function::Point, at) => limits.extend(point(at)),
            _ => {}
        }
    }
    limits
}

fn colour_limit(colour: Colour, value: &Expr) -> Limit<'_> {
    let (what, most) = match colour {
        Colour::Ink => ("INK", 9),
        Colour::Paper => ("PAPER", 9),
        Colour::Flash => ("FLASH", 8),
        Colour::Bright => ("BRIGHT", 8),
        Colour::Inverse => ("INVERSE", 1),
        Colour::Over => ("OVER", 1),
    };
    (value, what, 0, most)
}

/// Arithmetic that has no answer.
fn undefined(
    expr: &Expr,
    bounds: impl Fn(&Expr) -> Option<(f64, f64)>,
) -> Option<(String, String)> {
    let (message, hint) = match expr {
        Expr::Binary(Operator::Divide, _, divisor) if bounds(divisor)? == (0.0, 0.0) => {
            ("it divides by 0", "that is report 6")
        }
        Expr::Call(Function::Sqr, operands) if bounds(&operands[0])?.1 < 0.0 => {
            ("it takes SQR of a negative number", "that is report A")
        }
        Expr::Call(Function::Ln, operands) if bounds(&operands[0])?.1 <= 0.0 => {
            ("it takes LN of a number that is not positive", "that is report A")
        }
        _ => return None,
    };
    Some((message.into(), hint.into()))
}

fn sizes<'a>(outline: &Outline<'a>, proofs: &Proofs) -> Sizes<'a> {
    let saved = saved_variables(outline.image.model, &outline.image.variables);
    let mut sizes = Sizes::new();
    for (index, step) in outline.steps.iter().enumerate() {
        for array in Variable::made_by(step.kind).into_iter().filter(|v| !v.suffix.is_empty()) {
            let is_saved = || saved.iter().any(|old| Variable::spelled(&old.name) == array);
            let these: Option<Vec<f64>> = match step.kind {
                Stmt::Dim { bounds, .. } if !is_saved() => {
                    bounds.iter().map(|size| Some(proofs.bounds(index, size)?.1.round())).collect()
                }
                // LOAD may bring any size, and LET may make a plain string.
                _ => None,
            };
            let all = sizes.entry(array).or_insert(these.clone());
            let alike = all.take().zip(these).filter(|(all, these)| all.len() == these.len());
            *all = alike.map(|(all, these)| all.iter().zip(these).map(|(a, b)| a.max(b)).collect());
        }
    }
    sizes
}

/// Each array or string that the step gives subscripts to, and those.
fn elements<'a>(step: &Step<'a>) -> impl Iterator<Item = (Variable<'a>, &'a [Expr])> {
    let read = step.expressions().into_iter().filter_map(|expr| match expr {
        Expr::Element(name, subscripts) => Some((Variable::array(name, false), &subscripts[..])),
        Expr::TextVariable(name, Some(b)) => Some((Variable::array(name, true), &b.subscripts[..])),
        _ => None,
    });
    let assigned = step.kind.targets().into_iter().filter_map(|target| match target {
        Target::Element(_, subscripts) => Some((Variable::of_target(target), &subscripts[..])),
        Target::Text(_, all) => Some((Variable::of_target(target), &all.first()?.subscripts[..])),
        Target::Number(_) => None,
    });
    assigned.chain(read).filter(|(array, _)| !array.is_parameter_of(step.kind))
}

fn outside(
    array: Variable,
    subscripts: &[Expr],
    sizes: &Sizes,
    bounds: impl Fn(&Expr) -> Option<(f64, f64)>,
) -> Option<(String, String)> {
    let sizes = sizes.get(&array).and_then(Option::as_ref);
    let hint = || match sizes.filter(|sizes| sizes.iter().all(|&size| size <= f64::from(WORD))) {
        Some(sizes) => {
            let sizes: Vec<_> = sizes.iter().map(f64::to_string).collect();
            let name = array.to_string().replace("()", "");
            format!("its DIM is at most {name}({}), and subscripts start at 1", sizes.join(","))
        }
        None => "subscripts start at 1".to_owned(),
    };
    // A string's last subscript may be left out.
    let fewest = |count: usize| count - usize::from(array.suffix == "$");
    if sizes.is_some_and(|sizes| !(fewest(sizes.len())..=sizes.len()).contains(&subscripts.len())) {
        return Some((format!("{array} has another number of dimensions"), hint()));
    }
    subscripts.iter().enumerate().find_map(|(dimension, subscript)| {
        let size = sizes.map_or(WORD.into(), |sizes| sizes[dimension]);
        let value = bounds(subscript).filter(|&value| is_beyond(value, 1.0, size))?;
        Some((format!("a subscript of {array} is {}", shown(value)), hint()))
    })
}

#[cfg(test)]
mod tests {
    use crate::lint::testing::{check, found_after};
    use bas2rs_runtime::Model;

    /// The ROM gives a report for the first of each pair, and none for the second.
    const LIMITS: [(&str, &str); 16] = [
        ("INK 12", "INK 9"),
        ("PRINT PAPER 10;1", "PRINT PAPER 9.4;1"),
        ("BORDER 8", "BORDER 7"),
        ("PLOT 300,10", "PLOT -255,10"),
        ("PLOT OVER 2;0,0", "PLOT BRIGHT 8;0,175"),
        ("DRAW 0,176", "DRAW 255,175"),
        ("PRINT AT 25,5;1", "PRINT AT 21,31;1"),
        ("PRINT AT 5,32;1", "LPRINT AT 25,5;1"),
        ("POKE 40000,256", "POKE 40000,-255"),
        ("BEEP 1,75", "BEEP .01,69"),
        ("PRINT CHR$ 256", "PRINT CHR$ 255"),
        ("LET n=0: PRINT 1/n", "LET n=1: PRINT 1/n"),
        ("DIM a(10): PRINT a(11)", "DIM a(10): DIM a(11): PRINT a(11)"),
        ("DIM a(2,2): LET a(1)=0", "DIM a$(2,2): LET a$(1)=\"\""),
        (
            "DIM a(3): FOR i=1 TO 3: NEXT i: PRINT a(i)",
            "DIM a(3): FOR i=1 TO 3: PRINT a(i): NEXT i",
        ),
        ("LET a$=\"x\": PRINT a$(0)", "LET a$=\"xyz\": PRINT a$(3): DIM a$(1)"),
    ];

    #[test]
    fn loops_that_pass_an_end_of_their_array() {
        let past = ["20 loop-past-dim: when i is 11, line 30 fails: a subscript of a() is 11"];
        check("10 DIM a(10) | 20 FOR i=1 TO 11 | 30 LET a(i)=1 | 40 NEXT i", &past);
        check(
            "10 DIM a$(5,2): FOR i=1 TO 5: PRINT a$(i-1): NEXT i",
            &["10 loop-past-dim: when i is 1,"],
        );
        check("10 DIM a(10): FOR i=1 TO 11 STEP 3: PRINT a(i): NEXT i", &[]);
        check("10 DIM a(10): FOR i=1 TO 11: IF i<11 THEN PRINT a(i) | 20 NEXT i", &[]);
        check("10 DIM a(10): FOR i=1 TO 99: INPUT a(i): IF a(i)=0 THEN STOP | 20 NEXT i", &[]);
        check(
            "10 DIM a(5): FOR i=1 TO 3: LET a(2*i)=1: NEXT i",
            &["10 loop-past-dim: when i is 3,"],
        );
    }

    #[test]
    fn a_subscript_counts_only_if_its_pass_is_sure_to_come_to_it() {
        let nested = "10 DIM a(5): FOR i=1 TO 5 | 20 FOR j=i+1 TO 5 | 25 LET a(i+1)=a(j) | 30 NEXT j: NEXT i";
        check(nested, &[]);
        check(&nested.replace("j=i+1", "j=1"), &["10 loop-past-dim"]);
        let calling = "10 DIM a(5): FOR i=1 TO 6: GO SUB 100: LET a(i)=1: NEXT i: STOP | 100 IF i=5 THEN CLS | 110 RETURN";
        check(calling, &["10 loop-past-dim"]);
        check(&calling.replace("CLS", "STOP"), &[]);
        check(&calling.replace("i=5 THEN CLS", "i=6 THEN LET i=5"), &[]);
        check("10 DIM a(5): FOR i=1 TO 6: DATA a(i): NEXT i", &[]);
    }

    #[test]
    fn statements_that_are_sure_to_fail() {
        for (fails, works) in LIMITS {
            check(&format!("10 {fails}"), &["10 sure-to-fail: this is sure to fail"]);
            check(&format!("10 {works}"), &[]);
        }
        let on_zx81 = |listing| found_after(Model::Zx81, listing, |_| {});
        assert_eq!(
            on_zx81("10 PLOT 64,0 | 20 PLOT 63,43"),
            ["10 sure-to-fail: this is sure to fail: x is 64"]
        );
    }
}
