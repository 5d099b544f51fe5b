//! The statements and functions that generated code calls, each handed to the part that does it.
//!
//! Operands become `Number`s here, so that the parts are compiled once and not in every game. The
//! board's own public methods, such as `poll`, `inkey` and `peek`, are reached by `Deref`.

use super::Machine;
use crate::array::{Dimensioned, Subscripts};
use crate::deck::{Cassette, Content};
use crate::display::Display;
use crate::display::items;
use crate::display::printable::Items;
use crate::evaluate::Evaluator;
use crate::expression::Step;
use crate::model::Family;
use crate::number::Number;
use crate::report::Result;
use crate::store::Datum;
use crate::text::{Bound, Temp, Text};
use crate::value::{Outcome, Value};
use crate::variables::Visible;
use crate::z80;
use std::ops::Range;

const LAST_TYPED_LINE: usize = 9999;

/// A generated function, which gives an item of DATA or the result of a FN.
type Compiled<V, T> = fn(&mut Machine, &mut V) -> Result<T>;

macro_rules! forward {
    ($zx:ident => $part:expr; $($name:ident($($operand:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        impl Machine {$(
            #[inline]
            pub fn $name(&mut self, $($operand: $type),*) $(-> $result)? {
                let $zx = self;
                $part.$name($($operand.into()),*)
            }
        )*}
    };
}

forward! { zx => zx.board;
    beep(seconds: impl Into<Number>, pitch: impl Into<Number>) -> Result<()>;
    out(port: impl Into<Number>, value: impl Into<Number>) -> Result<()>;
    pause(frames: impl Into<Number>) -> Result<()>;
    randomize(seed: impl Into<Number>) -> Result<()>;
    sound(register: impl Into<Number>, value: impl Into<Number>) -> Result<()>;
    stick(device: impl Into<Number>, player: impl Into<Number>) -> Result<i32>;
}

forward! { zx => Display::on(zx);
    end_input() -> Result<()>;
    cls() -> Result<()>;
    copy() -> Result<()>;
    scroll() -> Result<()>;
    fast() -> Result<()>;
    slow() -> Result<()>;
    reset() -> Result<()>;
    disk() -> Result<()>;
    stop() -> Result<()>;
    border(colour: impl Into<Number>) -> Result<()>;
    list(from: impl Into<Number>) -> Result<()>;
    llist(from: impl Into<Number>) -> Result<()>;
    close(stream: impl Into<Number>) -> Result<()>;
    reset_stream(stream: impl Into<Number>) -> Result<()>;
    list_to(stream: impl Into<Number>, from: impl Into<Number>) -> Result<()>;
    open(stream: impl Into<Number>, channel: &[u8]) -> Result<()>;
    inkey_from(stream: impl Into<Number>) -> Result<&'static [u8]>;
    plot(x: impl Into<Number>, y: impl Into<Number>) -> Result<()>;
    unplot(x: impl Into<Number>, y: impl Into<Number>) -> Result<()>;
    draw(x: impl Into<Number>, y: impl Into<Number>) -> Result<()>;
    draw_arc(x: impl Into<Number>, y: impl Into<Number>, angle: impl Into<Number>) -> Result<()>;
    circle(x: impl Into<Number>, y: impl Into<Number>, radius: impl Into<Number>) -> Result<()>;
    point(x: impl Into<Number>, y: impl Into<Number>) -> Result<i32>;
    attr(row: impl Into<Number>, column: impl Into<Number>) -> Result<i32>;
    screen(row: impl Into<Number>, column: impl Into<Number>) -> Result<Temp>;
}

forward! { zx => zx.memory;
    rnd() -> Number;
    rnd_below(count: i32) -> i32;
    next_datum() -> Result<Datum>;
    read_number() -> Result<Number>;
    read_integer() -> Result<i32>;
    read_text() -> Result<&'static [u8]>;
    pass(name: &str, index: usize, value: impl Into<Value>);
    argument(name: &str, index: usize) -> Value;
    displaced(left: Value) -> Result<Value>;
    created(name: &str);
    count_variables(v: &mut dyn Visible);
    lose_new_variables(v: &mut dyn Visible);
    free(v: &mut dyn Visible) -> i32;
    is_deleted(line: u16) -> bool;
    number_at(address: u16) -> Number;
    text_at(address: u16, length: u16) -> Temp;
}

forward! { zx => Evaluator::on(zx);
    val(v: &mut dyn Visible, codes: &[u8]) -> Result<Number>;
    val_text(v: &mut dyn Visible, codes: &[u8]) -> Result<Temp>;
    ask_number(v: &mut dyn Visible) -> Result<Number>;
    ask_text(v: &mut dyn Visible) -> Result<Temp>;
    ask_line() -> Result<Temp>;
    locate_argument(v: &mut dyn Visible, function: &str, index: usize, name: &str, offset: usize);
    assign_through_arguments(v: &mut dyn Visible) -> Result<bool>;
}

forward! { zx => Cassette { deck: &mut zx.deck, board: &mut zx.board };
    save(v: &mut dyn Visible, name: &[u8], content: Content) -> Result<()>;
    load(v: &mut dyn Visible, name: &[u8], content: Content) -> Result<()>;
    verify(v: &mut dyn Visible, name: &[u8], content: Content) -> Result<()>;
    merge(v: &mut dyn Visible, name: &[u8], content: Content) -> Result<()>;
}

/// The statements that move a string's bytes, which takes time.
macro_rules! string_statements {
    ($($name:ident($type:ty)),*) => {$(
        #[inline]
        pub fn $name(&mut self, text: &mut Text, value: $type) -> Result<()> {
            self.board.memory.$name(&mut self.board.clock, text, value)
        }
    )*};
}

/// The statements that take PRINT's items.
macro_rules! item_statements {
    ($($name:ident),*) => {$(
        #[inline]
        pub fn $name(&mut self, items: impl Items) -> Result<()> {
            Display::on(self).$name(items.list().as_ref())
        }
    )*};
}

macro_rules! colour_statements {
    ($($name:ident),*) => {$(
        #[inline]
        pub fn $name(&mut self, value: impl Into<Number>) -> Result<()> {
            Display::on(self).set_permanent_colour(items::$name(value))
        }
    )*};
}

impl Machine {
    string_statements!(assign(&[u8]), append(&[u8]), assign_joined(&[u8]), keep(Range<usize>));
    colour_statements!(ink, paper, flash, bright, inverse, over);
    item_statements!(print, println, lprint, print_more, input, pen);

    /// A whole INPUT of one number.
    pub fn input_number(&mut self, v: &mut dyn Visible, prompts: impl Items) -> Result<Number> {
        Evaluator::on(self).input_number(v, prompts.list().as_ref())
    }

    /// A whole INPUT of one string.
    pub fn input_text(&mut self, v: &mut dyn Visible, prompts: impl Items) -> Result<Temp> {
        Evaluator::on(self).input_text(v, prompts.list().as_ref())
    }

    /// A whole INPUT LINE.
    pub fn input_line(&mut self, prompts: impl Items) -> Result<Temp> {
        self.input(prompts)?;
        let answer = self.ask_line()?;
        self.end_input().map(|()| answer)
    }

    #[inline]
    pub fn str(&mut self, number: impl Into<Number>) -> Result<Temp> {
        self.board.memory.str(&mut self.board.clock, number.into())
    }

    pub fn dim(&mut self, array: &mut impl Dimensioned, bounds: impl Subscripts) -> Result<()> {
        self.board.memory.dim(&mut self.board.clock, array, bounds)
    }

    pub fn forget(&mut self, array: &mut impl Dimensioned) {
        self.memory.forget(array);
    }

    #[inline]
    pub fn forget_strays(&mut self) {
        self.memory.strays.clear();
    }

    #[inline]
    pub fn usr(&mut self, v: &mut impl Visible, address: impl Into<Number>) -> Result<i32> {
        z80::usr(self, v, address.into())
    }

    pub fn delete(&mut self, from: impl Bound, to: impl Bound) -> Result<()> {
        self.board.memory.delete(self.board.place, from.word_or(1)?, to.word_or(LAST_TYPED_LINE)?)
    }

    #[inline]
    pub fn restore(&mut self, line: impl Into<Number>) -> Result<()> {
        line.into().to_word().map(|line| self.memory.restore_to(line))
    }

    /// READ through the function that evaluates a program's formulas. An item that fails stays.
    #[inline]
    pub fn read_number_with<V>(&mut self, v: &mut V, read: Compiled<V, Value>) -> Result<Number> {
        let before = self.memory.data;
        read(self, v).and_then(Value::number).inspect_err(|_| self.memory.data = before)
    }

    #[inline]
    pub fn read_text_with<V>(&mut self, v: &mut V, read: Compiled<V, Value>) -> Result<Temp> {
        let before = self.memory.data;
        read(self, v).and_then(Value::text).inspect_err(|_| self.memory.data = before)
    }

    /// Evaluates a compiled function whose arguments are in its slots.
    pub fn within_fn<V: Visible, T: Outcome>(
        &mut self,
        name: &str,
        v: &mut V,
        body: Compiled<V, T>,
    ) -> Result<T> {
        if let Some(arguments) = self.memory.replacement_arity(name)? {
            let call = Step::Call { function: name.into(), arguments };
            return T::OF(Evaluator::on(self).result_of(v, &[call])?);
        }
        let outer = self.memory.nest()?;
        let result = self.memory.show_parameters(name).and_then(|()| body(self, v));
        self.memory.functions.frame = outer;
        result
    }

    pub fn clear(&mut self, v: &mut impl Visible) -> Result<()> {
        self.clear_to(v, 0)
    }

    /// CLEAR with a new RAMTOP.
    pub fn clear_to(&mut self, v: &mut impl Visible, ramtop: impl Into<Number>) -> Result<()> {
        let ramtop = ramtop.into().to_word()?;
        self.memory.unset_variables(v);
        match self.model.family() {
            Family::Colour => self.cls().and_then(|()| self.memory.clear_below(ramtop)),
            Family::Zx81 => Ok(()),
        }
    }
}
