//! What an expression gives while one key is down, as far as that can be told.

use crate::ast::{Expr, Function, Operator, Target};
use crate::outline::constant_word;
use bas2rs_runtime::{Family, Key, Matrix, Model, charset};
use std::collections::HashMap;

const KSTATE: u16 = 23556;
const LAST_K: u16 = 23560;
const ZX81_LAST_K: u16 = 16421;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Text(Vec<u8>),
    Unknown,
}

/// A value, and whether it is the key itself, however it has been converted.
#[derive(Clone)]
pub struct Known {
    pub value: Value,
    pub is_key: bool,
}

pub const UNKNOWN: Known = Known { value: Value::Unknown, is_key: false };

pub type Variables = HashMap<String, Known>;

/// The name of a variable, or of an element with whatever subscripts are constant.
fn name(model: Model, name: &str, subscripts: &[Expr]) -> String {
    let subscripts: Vec<_> = subscripts.iter().map(|index| constant_word(model, index)).collect();
    format!("{name}{subscripts:?}")
}

pub fn name_of_expr(model: Model, expr: &Expr) -> Option<String> {
    match expr {
        Expr::Variable(variable) => Some(variable.clone()),
        Expr::Element(array, subscripts) => Some(name(model, array, subscripts)),
        _ => None,
    }
}

pub fn name_of_target(model: Model, target: &Target) -> String {
    match target {
        Target::Number(variable) => variable.clone(),
        Target::Element(array, subscripts) => name(model, array, subscripts),
        Target::Text(text, _) => format!("{text}$"),
    }
}

/// Stands for all the keys that a game does not test.
pub const OTHER_KEY: char = ';';

fn matrix(model: Model, key: char) -> Matrix {
    Matrix::of(model, [if key == '\r' { Key::Enter } else { Key::Char(key) }].into_iter())
}

/// What PEEK gives, if the address is one that follows the keyboard.
pub fn peek(model: Model, address: u16, key: char) -> Option<u8> {
    match (model.family(), address) {
        (Family::Colour, KSTATE) => Some(key.to_ascii_uppercase() as u8),
        (Family::Colour, LAST_K) => Some(key as u8),
        (Family::Zx81, _) => matrix(model, key)
            .zx81_last_key()
            .get(usize::from(address.checked_sub(ZX81_LAST_K)?))
            .copied(),
        _ => None,
    }
}

pub struct Evaluator<'a> {
    pub model: Model,
    pub key: char,
    /// Those that the program gives only one value.
    pub constants: &'a Variables,
    pub variables: Variables,
    /// The key has been compared with something since this was last cleared.
    pub has_tested: bool,
    /// The key has served as a subscript, or has been joined to something unknown.
    pub has_used: bool,
}

impl Evaluator<'_> {
    pub fn evaluate(&mut self, expr: &Expr) -> Known {
        let plain = |value| Known { value, is_key: false };
        match expr {
            Expr::Number { value, .. } => plain(Value::Number(value.to_f64())),
            Expr::Text { bytes, .. } => plain(Value::Text(bytes.clone())),
            Expr::Evaluated { inner, .. } => self.evaluate(inner),
            Expr::Negate(inner) => self.of_number(inner, |number| -number),
            Expr::Not(inner) => plain(self.of_number(inner, |n| f64::from(n == 0.0)).value),
            Expr::Binary(operator, left, right) => {
                let (left, right) = (self.evaluate(left), self.evaluate(right));
                self.binary(*operator, left, right)
            }
            Expr::Call(function, operands) => self.call(*function, operands),
            Expr::TextVariable(name, None) => self.variable(&format!("{name}$")),
            Expr::TextVariable(name, Some(brackets)) => {
                let whole = self.variable(&format!("{name}$"));
                let subscripts = self.subscripts(brackets.operands());
                match (&whole.value, &subscripts[..], &brackets.slice) {
                    (Value::Text(text), [Value::Number(at)], None) if *at >= 1.0 => {
                        let code = text.get(*at as usize - 1);
                        code.map_or(UNKNOWN, |&code| Known {
                            value: Value::Text(vec![code]),
                            ..whole
                        })
                    }
                    _ => UNKNOWN,
                }
            }
            Expr::Variable(_) | Expr::Element(..) | Expr::Slice(..) | Expr::Fn(..) => {
                self.subscripts(expr.operands().into_iter());
                name_of_expr(self.model, expr).map_or(UNKNOWN, |name| self.variable(&name))
            }
        }
    }

    /// Operands that a key must be a proper letter or number for.
    pub fn subscripts<'e>(&mut self, operands: impl Iterator<Item = &'e Expr>) -> Vec<Value> {
        let mut values = Vec::new();
        for operand in operands {
            let known = self.evaluate(operand);
            self.has_used |= known.is_key;
            values.push(known.value);
        }
        values
    }

    fn variable(&self, name: &str) -> Known {
        self.variables.get(name).or(self.constants.get(name)).cloned().unwrap_or(UNKNOWN)
    }

    fn of_number(&mut self, operand: &Expr, function: fn(f64) -> f64) -> Known {
        match self.evaluate(operand) {
            Known { value: Value::Number(number), is_key } => {
                Known { value: Value::Number(function(number)), is_key }
            }
            _ => UNKNOWN,
        }
    }

    fn call(&mut self, function: Function, operands: &[Expr]) -> Known {
        let (model, key) = (self.model, self.key);
        let of_key = |code: u8| Known { value: Value::Number(code.into()), is_key: true };
        match (function, operands) {
            (Function::Inkey, _) => {
                let code = charset::from_ascii(model, key as u8);
                return Known { value: Value::Text(Vec::from_iter(code)), is_key: true };
            }
            (Function::Pi, _) => {
                return Known { value: Value::Number(std::f64::consts::PI), is_key: false };
            }
            (Function::Int, [operand]) => return self.of_number(operand, f64::floor),
            (Function::Abs, [operand]) => return self.of_number(operand, f64::abs),
            (Function::Sgn, [operand]) => {
                return self.of_number(operand, |n| if n == 0.0 { 0.0 } else { n.signum() });
            }
            _ => {}
        }
        let Some(Known { value, is_key }) = operands.first().map(|first| self.evaluate(first))
        else {
            return UNKNOWN;
        };
        let value = match (function, value) {
            (Function::Peek, Value::Number(address)) => {
                return peek(model, address as u16, key).map_or(UNKNOWN, of_key);
            }
            (Function::In, Value::Number(port)) => {
                let [low, half_rows] = (port as u16).to_le_bytes();
                // Any symbol would hold down a letter that the game may test.
                let pressed = if key == OTHER_KEY { Matrix::default() } else { matrix(model, key) };
                let keys = pressed.read(half_rows) | model.spec().idle_keyboard_bits;
                self.has_tested = true;
                // Any other port is a joystick that is at rest.
                return Known { is_key: false, ..of_key(if low & 1 == 0 { keys } else { 0 }) };
            }
            (Function::Code, Value::Text(text)) => {
                Value::Number(text.first().map_or(0.0, |&c| c.into()))
            }
            (Function::Chr, Value::Number(code)) => Value::Text(vec![code as u8]),
            (Function::Len, Value::Text(text)) => {
                return Known { value: Value::Number(text.len() as f64), is_key: false };
            }
            (Function::Val, Value::Text(text)) => {
                match text.first().and_then(|&code| charset::to_ascii(model, code)) {
                    Some(digit @ b'0'..=b'9') if text.len() == 1 => {
                        Value::Number((digit - b'0').into())
                    }
                    _ => {
                        self.has_used |= is_key;
                        Value::Unknown
                    }
                }
            }
            _ => return UNKNOWN,
        };
        Known { value, is_key }
    }

    /// An unknown condition is taken to let a known one have its way.
    fn binary(&mut self, operator: Operator, left: Known, right: Known) -> Known {
        use Value::{Number, Text, Unknown};
        let is_key = left.is_key || right.is_key;
        if operator.opposite().is_some() {
            self.has_tested |= is_key;
            let order = match (&left.value, &right.value) {
                (Number(a), Number(b)) => a.total_cmp(b),
                (Text(a), Text(b)) => a.cmp(b),
                _ => return UNKNOWN,
            };
            let holds = match operator {
                Operator::Equal => order.is_eq(),
                Operator::NotEqual => order.is_ne(),
                Operator::Less => order.is_lt(),
                Operator::LessOrEqual => order.is_le(),
                Operator::Greater => order.is_gt(),
                _ => order.is_ge(),
            };
            return Known { value: Number(holds.into()), is_key: false };
        }
        let value = match (operator, left.value, right.value) {
            (Operator::And, Text(_), Number(0.0)) => Text(Vec::new()),
            (Operator::And, _, Number(0.0)) => Number(0.0),
            (Operator::And, Unknown, Number(_)) => Number(1.0),
            (Operator::Or, Unknown, Number(0.0)) => Number(0.0),
            (Operator::And, value, _) | (Operator::Or, value, Number(0.0) | Unknown) => value,
            (Operator::Or, ..) => Number(1.0),
            (Operator::Multiply, Number(0.0), _) | (Operator::Multiply, _, Number(0.0)) => {
                Number(0.0)
            }
            (Operator::Multiply, Unknown, Number(n)) | (Operator::Multiply, Number(n), Unknown)
                if self.has_tested && !is_key =>
            {
                Number(n)
            }
            (Operator::Add, Number(a), Number(b)) => Number(a + b),
            (Operator::Add, Text(a), Text(b)) if a.len() + b.len() < 256 => Text([a, b].concat()),
            (Operator::Subtract, Number(a), Number(b)) => Number(a - b),
            (Operator::Multiply, Number(a), Number(b)) => Number(a * b),
            (Operator::Divide, Number(a), Number(b)) if b != 0.0 => Number(a / b),
            _ => {
                self.has_used |= is_key;
                return UNKNOWN;
            }
        };
        Known { value, is_key }
    }
}
