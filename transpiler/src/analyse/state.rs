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

const FAN: usize = 16;

/// Neighbouring statements share all but a few facts, so states are trees that share their branches.
#[derive(Clone)]
pub enum State {
    Leaf(Rc<[Fact; FAN]>),
    /// With the number of symbols under each branch.
    Branches(usize, Rc<[State; FAN]>),
}

impl State {
    pub fn all_unset(symbols: usize) -> State {
        let (mut state, mut span) = (State::Leaf(Rc::new([Fact::UNSET; FAN])), FAN);
        while span < symbols {
            state = State::Branches(span, Rc::new(std::array::from_fn(|_| state.clone())));
            span *= FAN;
        }
        state
    }

    pub fn get(&self, symbol: Symbol) -> Fact {
        match self {
            State::Leaf(facts) => facts[symbol % FAN],
            State::Branches(span, branches) => branches[symbol / span % FAN].get(symbol),
        }
    }

    pub fn put(&mut self, symbol: Symbol, fact: Fact) {
        if self.get(symbol) != fact {
            match self {
                State::Leaf(facts) => Rc::make_mut(facts)[symbol % FAN] = fact,
                State::Branches(span, branches) => {
                    Rc::make_mut(branches)[symbol / *span % FAN].put(symbol, fact)
                }
            }
        }
    }

    pub fn put_number(&mut self, symbol: Symbol, range: Range) {
        self.put(symbol, Fact::set(Content::Number(range)));
    }

    pub fn join(&mut self, other: &State) -> bool {
        self.join_with(other, |_, _, grown| grown)
    }

    pub fn join_into(known: &mut Option<State>, other: &State) -> bool {
        match known {
            Some(known) => known.join(other),
            None => known.replace(other.clone()).is_none(),
        }
    }

    /// Joins `other` in, passing each range that grows through `widen`. Says whether anything changed.
    pub fn join_with(
        &mut self,
        other: &State,
        mut widen: impl FnMut(Symbol, Range, Range) -> Range,
    ) -> bool {
        self.join_from(0, other, &mut widen)
    }

    fn shares(&self, other: &State) -> bool {
        match (self, other) {
            (State::Leaf(mine), State::Leaf(theirs)) => Rc::ptr_eq(mine, theirs),
            (State::Branches(_, mine), State::Branches(_, theirs)) => Rc::ptr_eq(mine, theirs),
            _ => false,
        }
    }

    fn join_from(
        &mut self,
        first: Symbol,
        other: &State,
        widen: &mut impl FnMut(Symbol, Range, Range) -> Range,
    ) -> bool {
        let mut changed = false;
        let is_same = self.shares(other)
            || match (&mut *self, other) {
                (State::Leaf(mine), State::Leaf(theirs)) => {
                    for (offset, &incoming) in theirs.iter().enumerate() {
                        let old = mine[offset];
                        let mut new = if old == incoming { old } else { old.join(incoming) };
                        if new != old {
                            if let (Some(old), Some(grown)) = (old.range(), new.range()) {
                                new.content = Content::Number(widen(first + offset, old, grown));
                            }
                            Rc::make_mut(mine)[offset] = new;
                            changed = true;
                        }
                    }
                    mine == theirs
                }
                (State::Branches(span, mine), State::Branches(_, theirs)) => {
                    for (index, (branch, incoming)) in
                        Rc::make_mut(mine).iter_mut().zip(theirs.iter()).enumerate()
                    {
                        changed |= branch.join_from(first + index * *span, incoming, widen);
                    }
                    mine.iter().zip(theirs.iter()).all(|(mine, theirs)| mine.shares(theirs))
                }
                _ => unreachable!("a program's states have one shape"),
            };
        // An unchanged branch stays, since the states after this one share it.
        if is_same && changed {
            self.clone_from(other);
        }
        changed
    }
}
