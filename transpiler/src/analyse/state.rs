//! What is known of every variable at one point of the program.

use super::listing::StmtId;
use super::range::Range;
use super::symbols::Symbol;
use std::rc::Rc;

/// The FOR statements that may have set a loop's limit and step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fors {
    Few([StmtId; 3]),
    Any,
}

impl Fors {
    pub fn one(stmt: StmtId) -> Fors {
        Fors::Few([stmt; 3])
    }

    /// `None` stands for every FOR of the variable.
    pub fn list(self) -> Option<Vec<StmtId>> {
        let Fors::Few(few) = self else { return None };
        let mut list = few.to_vec();
        list.dedup();
        Some(list)
    }

    fn join(self, other: Fors) -> Fors {
        let (Some(mut list), Some(more)) = (self.list(), other.list()) else { return Fors::Any };
        list.extend(more);
        list.sort_unstable();
        list.dedup();
        match list[..] {
            [a] => Fors::one(a),
            [a, b] => Fors::Few([a, b, b]),
            [a, b, c] => Fors::Few([a, b, c]),
            _ => Fors::Any,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    Nothing,
    Number(Range),
    Loop(Fors),
    /// An array, a string, or an armed ON ERR.
    Something,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fact {
    pub may_be_unset: bool,
    pub content: Content,
}

impl Fact {
    pub const UNSET: Fact = Fact { may_be_unset: true, content: Content::Nothing };

    pub fn set(content: Content) -> Fact {
        Fact { may_be_unset: false, content }
    }

    pub fn range(self) -> Option<Range> {
        if let Content::Number(range) = self.content { Some(range) } else { None }
    }

    pub fn join(self, other: Fact) -> Fact {
        let content = match (self.content, other.content) {
            (Content::Number(a), Content::Number(b)) => Content::Number(a.join(b)),
            (Content::Loop(a), Content::Loop(b)) => Content::Loop(a.join(b)),
            (Content::Nothing, content) | (content, _) => content,
        };
        Fact { may_be_unset: self.may_be_unset || other.may_be_unset, content }
    }
}

const CHUNK: usize = 16;

/// Neighbouring statements share all but a few facts, so states share their chunks.
#[derive(Clone)]
pub struct State(Vec<Rc<[Fact; CHUNK]>>);

impl State {
    pub fn all_unset(symbols: usize) -> State {
        let shared = Rc::new([Fact::UNSET; CHUNK]);
        State(vec![shared; symbols.div_ceil(CHUNK)])
    }

    pub fn get(&self, symbol: Symbol) -> Fact {
        self.0[symbol / CHUNK][symbol % CHUNK]
    }

    pub fn put(&mut self, symbol: Symbol, fact: Fact) {
        if self.get(symbol) != fact {
            Rc::make_mut(&mut self.0[symbol / CHUNK])[symbol % CHUNK] = fact;
        }
    }

    pub fn put_number(&mut self, symbol: Symbol, range: Range) {
        self.put(symbol, Fact::set(Content::Number(range)));
    }

    pub fn join(&mut self, other: &State) -> bool {
        self.join_with(other, |_, _, grown| grown)
    }

    /// Joins `other` in, passing each range that grows through `widen`. Says whether anything changed.
    pub fn join_with(
        &mut self,
        other: &State,
        mut widen: impl FnMut(Symbol, Range, Range) -> Range,
    ) -> bool {
        let mut changed = false;
        for (index, (mine, theirs)) in self.0.iter_mut().zip(&other.0).enumerate() {
            if Rc::ptr_eq(mine, theirs) {
                continue;
            }
            for (offset, &incoming) in theirs.iter().enumerate() {
                let old = mine[offset];
                let mut new = if old == incoming { old } else { old.join(incoming) };
                if new == old {
                    continue;
                }
                if let (Some(old), Some(grown)) = (old.range(), new.range()) {
                    new.content = Content::Number(widen(index * CHUNK + offset, old, grown));
                }
                Rc::make_mut(mine)[offset] = new;
                changed = true;
            }
            if mine == theirs {
                *mine = Rc::clone(theirs);
            }
        }
        changed
    }
}
