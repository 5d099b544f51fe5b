//! The jobs of working out an expression, and of assigning its value.

use super::order::Order;
use super::tally::Tally;
use crate::ast::{Brackets, Expr, Function, Operator, Signature, Stmt, Target, Variable};
use crate::fractions::Fractions;
use bas2rs_runtime::pace::Job;
use std::collections::HashMap;

/// Counts for one statement.
pub struct Counter<'a> {
    pub order: &'a Order,
    pub fractions: &'a Fractions<'a>,
    /// A call of each function, but for its arguments.
    pub functions: &'a HashMap<Signature, Tally>,
    pub statement: &'a Stmt,
    pub tally: Tally,
}

impl Counter<'_> {
    /// Counts an expression, and guesses whether its value is a fraction.
    pub fn value(&mut self, expr: &Expr) -> bool {
        use Operator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        let operands = expr.operands().into_iter();
        let fractions = operands.filter(|operand| self.value(operand)).count();
        let of = |whole, fraction| if fractions > 0 { fraction } else { whole };
        let job = match expr {
            Expr::Number { offset: None, digits, .. } => self.conversion(digits),
            Expr::Number { .. } => Job::Literal,
            Expr::Text { .. } => Job::TextLiteral,
            Expr::Variable(name) => self.variable(Variable::number(name), Job::Variable),
            Expr::Element(name, subscripts) => {
                self.subscripts(subscripts.len(), fractions);
                self.variable(Variable::array(name, false), Job::Element)
            }
            Expr::TextVariable(name, brackets) => {
                brackets.iter().for_each(|brackets| self.brackets(brackets, fractions));
                self.variable(Variable::array(name, true), Job::TextVariable)
            }
            Expr::Slice(_, brackets) => {
                self.brackets(brackets, fractions);
                return false;
            }
            Expr::Negate(_) | Expr::Not(_) => Job::Sign,
            // The right operand tells the type as well as the left, and without a long walk.
            Expr::Binary(Operator::Add, _, right) if right.is_text() => Job::Join,
            Expr::Binary(operator, _, right) => match operator {
                Operator::Add => of(Job::AddWhole, Job::AddFraction),
                Operator::Subtract => of(Job::SubtractWhole, Job::SubtractFraction),
                Operator::Multiply => of(Job::MultiplyWhole, Job::MultiplyFraction),
                Operator::Divide => of(Job::DivideWhole, Job::DivideFraction),
                Operator::Power => Job::Power,
                Operator::And | Operator::Or => Job::Logic,
                Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual => {
                    match right.is_text() {
                        true => Job::CompareText,
                        false => of(Job::CompareWhole, Job::CompareFraction),
                    }
                }
            },
            Expr::Call(function, _) => self.function(*function, fractions),
            Expr::Evaluated { inner, length } => {
                self.tally.add_times(Job::ValCharacter, *length);
                // VAL reads its string once for the syntax, and again for the value.
                inner.walk(&mut |_| self.tally.add(Job::CheckSyntax));
                Job::Val
            }
            Expr::Fn(name, arguments) => {
                self.tally.add_times(Job::Argument, arguments.len());
                self.functions.get(name).iter().for_each(|call| self.tally.add_share(call, 1.0));
                Job::Fn
            }
        };
        self.tally.add(job);
        self.fractions.given(expr, || fractions > 0)
    }

    /// Counts an operand that is rounded to an integer.
    pub fn integer(&mut self, expr: &Expr) {
        if self.value(expr) {
            self.tally.add(Job::Round);
        }
    }

    pub fn assignment(&mut self, target: &Target) {
        target.operands().into_iter().for_each(|operand| self.integer(operand));
        let job = match target {
            Target::Number(_) => Job::Assign,
            Target::Element(_, subscripts) => {
                self.subscripts(subscripts.len(), 0);
                Job::AssignElement
            }
            Target::Text(_, brackets) if brackets.is_empty() => Job::AssignText,
            Target::Text(_, brackets) => {
                brackets.iter().for_each(|brackets| self.brackets(brackets, 0));
                Job::AssignSlice
            }
        };
        self.order.search(Variable::of_target(target), &mut self.tally);
        self.tally.add(job);
    }

    fn variable(&mut self, variable: Variable, job: Job) -> Job {
        if variable.is_parameter_of(self.statement) {
            return Job::Parameter;
        }
        self.order.search(variable, &mut self.tally);
        job
    }

    fn subscripts(&mut self, count: usize, fractions: usize) {
        self.tally.add_times(Job::Subscript, count);
        self.tally.add_times(Job::Round, fractions);
    }

    fn brackets(&mut self, brackets: &Brackets, fractions: usize) {
        let count = brackets.operands().count();
        let rows = brackets.subscripts.len().saturating_sub(usize::from(brackets.slice.is_none()));
        self.subscripts(rows, fractions);
        self.tally.add_times(Job::SliceBound, count - rows);
    }

    /// Digits inside VAL have no hidden number, and go through the calculator one by one.
    fn conversion(&mut self, digits: &str) -> Job {
        let (mantissa, exponent) = digits.split_once('E').unwrap_or((digits, ""));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        self.tally.add_times(Job::ConvertDigit, whole.len());
        self.tally.add_times(Job::ConvertDecimal, fraction.len());
        self.tally.add_times(Job::ConvertExponent, usize::from(!exponent.is_empty()));
        Job::Convert
    }

    fn function(&mut self, function: Function, fractions: usize) -> Job {
        use Function::{Attr, Chr, In, Peek, Point, Screen, Stick, Usr};
        if matches!(function, Attr | Chr | In | Peek | Point | Screen | Stick | Usr) {
            self.tally.add_times(Job::Round, fractions);
        }
        match function {
            Function::Abs | Function::Sgn => Job::Sign,
            Function::Acs | Function::Asn => Job::Asn,
            Function::Atn => Job::Atn,
            Function::Attr | Function::Point | Function::Stick => Job::Attr,
            Function::Chr => Job::Chr,
            Function::Code | Function::Len => Job::Code,
            Function::Cos | Function::Sin => Job::Sin,
            Function::Exp => Job::Exp,
            Function::Free | Function::In | Function::Peek | Function::Usr => Job::Peek,
            Function::Inkey => Job::Inkey,
            Function::Int if fractions == 0 => Job::IntOfWhole,
            Function::Int => Job::IntOfFraction,
            Function::Ln => Job::Ln,
            Function::Pi => Job::Pi,
            Function::Rnd => Job::Rnd,
            Function::Screen => Job::Screen,
            Function::Sqr => Job::Sqr,
            Function::Str => Job::Str,
            Function::Tan => Job::Tan,
            Function::Val | Function::ValText => Job::Val,
        }
    }
}
