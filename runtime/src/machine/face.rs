//! The statements and functions that generated code calls, each handed to the part that does it.
//!
//! Operands become `Number`s here, so that the parts are compiled once and not in every game.

use super::Machine;
use crate::data::{
    Bound, Dimensioned, Number, Operand, Subscripts, Temp, Text, Value, Visible, Whole,
    value::Outcome,
};
use crate::hardware::{Screen, memory::Datum};
use crate::rom::console::items;
use crate::rom::console::printable::Items;
use crate::rom::parser::Step;
use crate::rom::tape::{Content, RamDisk, Tape};
use crate::rom::z80;
use crate::spec::{Family, Place, Report, Result, statement};
use std::ops::Range;

const LAST_TYPED_LINE: usize = 9999;

/// A generated function, which gives an item of DATA or the result of a FN.
type Compiled<V, T> = fn(&mut Machine, &mut V) -> Result<T>;

macro_rules! forward {
    ($zx:ident => $part:expr; $($(#[$doc:meta])* $name:ident($($operand:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        impl Machine {$(
            $(#[$doc])*
            #[inline]
            pub fn $name(&mut self, $($operand: $type),*) $(-> $result)? {
                let $zx = self;
                $part.$name($($operand.into()),*)
            }
        )*}
    };
}

forward! { zx => zx.board;
    /// INKEY$.
    #[doc(alias("INKEY$"))]
    inkey() -> Result<&'static [u8]>;
    /// IN.
    #[doc(alias("IN"))]
    port_in(port: impl Into<Number>) -> Result<i32>;
    /// `USR "a"`.
    #[doc(alias("USR", "UDG"))]
    graphic_address(name: &[u8]) -> Result<i32>;
    /// Ends a statement that may have changed the variables through their addresses.
    follow_pokes() -> Result<()>;
    /// BEEP. The pitch is in semitones above middle C.
    beep(seconds: impl Into<Number>, pitch: impl Into<Number>) -> Result<()>;
    /// OUT.
    out(port: impl Into<Number>, value: impl Into<Number>) -> Result<()>;
    /// PAUSE, for a number of frames or until a key is pressed.
    pause(frames: impl Into<Number>) -> Result<()>;
    /// RANDOMIZE. With 0 it takes the frame count.
    #[doc(alias("RAND"))]
    randomize(seed: impl Into<Number>) -> Result<()>;
    /// One `register,value` pair of SOUND.
    sound(register: impl Into<Number>, value: impl Into<Number>) -> Result<()>;
    /// STICK. Device 1 is the stick and 2 its button.
    stick(device: impl Into<Number>, player: impl Into<Number>) -> Result<i32>;
}

forward! { zx => zx.console();
    /// Ends an INPUT of several parts.
    end_input() -> Result<()>;
    /// CLS.
    cls() -> Result<()>;
    /// COPY.
    copy() -> Result<()>;
    /// The ZX81's SCROLL.
    scroll() -> Result<()>;
    /// The ZX81's FAST.
    fast() -> Result<()>;
    /// The ZX81's SLOW.
    slow() -> Result<()>;
    /// RESET.
    reset() -> Result<()>;
    /// CAT, ERASE, FORMAT and MOVE, with no drive attached.
    #[doc(alias("CAT", "ERASE", "FORMAT", "MOVE"))]
    disk() -> Result<()>;
    /// STOP. It succeeds if the player chooses to continue.
    #[doc(alias("CONTINUE"))]
    stop() -> Result<()>;
    /// BORDER.
    border(colour: impl Into<Number>) -> Result<()>;
    /// LIST, of the original BASIC.
    list(from: impl Into<Number>) -> Result<()>;
    /// LLIST.
    llist(from: impl Into<Number>) -> Result<()>;
    /// CLOSE #.
    #[doc(alias("CLOSE #"))]
    close(stream: impl Into<Number>) -> Result<()>;
    /// RESET #.
    reset_stream(stream: impl Into<Number>) -> Result<()>;
    /// LIST #.
    list_to(stream: impl Into<Number>, from: impl Into<Number>) -> Result<()>;
    /// The 128K's `FORMAT "p";speed`.
    #[doc(alias("FORMAT"))]
    format_port(device: &[u8], speed: impl Into<Number>) -> Result<()>;
    /// OPEN #.
    #[doc(alias("OPEN #"))]
    open(stream: impl Into<Number>, channel: &[u8]) -> Result<()>;
    /// INKEY$ #.
    inkey_from(stream: impl Into<Number>) -> Result<&'static [u8]>;
    /// PLOT, from the bottom left.
    plot(x: impl Into<Number>, y: impl Into<Number>) -> Result<()>;
    /// The ZX81's UNPLOT.
    unplot(x: impl Into<Number>, y: impl Into<Number>) -> Result<()>;
    /// DRAW, by a distance from the last point.
    draw(x: impl Into<Number>, y: impl Into<Number>) -> Result<()>;
    /// DRAW, turning through an angle in radians.
    draw_arc(x: impl Into<Number>, y: impl Into<Number>, angle: impl Into<Number>) -> Result<()>;
    /// CIRCLE.
    circle(x: impl Into<Number>, y: impl Into<Number>, radius: impl Into<Number>) -> Result<()>;
    /// POINT: 1 for ink and 0 for paper.
    point(x: impl Into<Number>, y: impl Into<Number>) -> Result<i32>;
    /// ATTR.
    attr(row: impl Into<Number>, column: impl Into<Number>) -> Result<i32>;
}

forward! { zx => zx.board.memory;
    /// RND.
    rnd() -> Number;
    /// `INT (RND*count)`, for a count that was proved to be from 1 to 65535.
    #[doc(alias("RND"))]
    rnd_below(count: i32) -> i32;
    /// The next item of DATA, or report E.
    next_datum() -> Result<Datum>;
    /// READ of a number.
    #[doc(alias("READ"))]
    read_number() -> Result<Number>;
    /// READ, where every number in DATA is an integer.
    #[doc(alias("READ"))]
    read_integer() -> Result<i32>;
    /// READ of a string.
    #[doc(alias("READ"))]
    read_text() -> Result<&'static [u8]>;
    #[doc(hidden)]
    pass(name: &str, index: usize, value: impl Into<Value>);
    #[doc(hidden)]
    argument(name: &str, index: usize) -> Value;
    #[doc(hidden)]
    push_operand(value: Value) -> Result<()>;
    #[doc(hidden)]
    pop_number() -> Number;
    #[doc(hidden)]
    pop_text() -> Temp;
    #[doc(hidden)]
    unless_hidden(name: &str, own: Number) -> Number;
    #[doc(hidden)]
    stop_if_hidden(name: &str) -> Result<()>;
    #[doc(hidden)]
    stop_for_workspace() -> Result<()>;
    #[doc(hidden)]
    lose_new_variables(v: &mut dyn Visible);
    /// The TS2068's FREE.
    free() -> i32;
    /// Whether DELETE has removed this line.
    is_deleted(line: u16) -> bool;
    /// A number in the listing, which the program may have POKEd.
    number_at(address: u16) -> Number;
    /// A string in the listing, which the program may have POKEd.
    text_at(address: u16, length: u16) -> Temp;
}

forward! { zx => zx.evaluator();
    /// VAL.
    val(v: &mut dyn Visible, codes: &[u8]) -> Result<Number>;
    /// VAL$.
    #[doc(alias("VAL$"))]
    val_text(v: &mut dyn Visible, codes: &[u8]) -> Result<Temp>;
    /// Asks for a number, within an INPUT.
    ask_number(v: &mut dyn Visible) -> Result<Number>;
    /// Asks for a string in quotes, within an INPUT.
    ask_text(v: &mut dyn Visible) -> Result<Temp>;
    /// Asks for a LINE, within an INPUT.
    ask_line() -> Result<Temp>;
    #[doc(hidden)]
    locate_argument(v: &mut dyn Visible, function: &str, index: usize, name: &str, offset: usize);
    #[doc(hidden)]
    assign_through_arguments(v: &mut dyn Visible) -> Result<bool>;
}

forward! { zx => Tape { state: &mut zx.tape, board: &mut zx.board };
    /// SAVE.
    save(v: &mut dyn Visible, name: &[u8], content: Content) -> Result<()>;
    /// LOAD.
    load(v: &mut dyn Visible, name: &[u8], content: Content) -> Result<()>;
    /// VERIFY.
    verify(v: &mut dyn Visible, name: &[u8], content: Content) -> Result<()>;
    /// MERGE.
    merge(v: &mut dyn Visible, name: &[u8], content: Content) -> Result<()>;
}

/// The statements that move a string's bytes, which takes time.
macro_rules! string_statements {
    ($($(#[$doc:meta])* $name:ident($type:ty)),*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(&mut self, text: &mut Text, value: $type) -> Result<()> {
            self.board.memory.$name(&mut self.board.clock, text, value)
        }
    )*};
}

/// The statements that take PRINT's items.
macro_rules! item_statements {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(&mut self, items: impl Items) -> Result<()> {
            self.console().$name(items.list().as_ref())
        }
    )*};
}

macro_rules! colour_statements {
    ($($name:ident),*) => {$(
        /// The statement of this name, which lasts. For one PRINT, use the function of this name.
        #[inline]
        pub fn $name(&mut self, value: impl Into<Number>) -> Result<()> {
            self.console().set_permanent_colour(items::$name(value))
        }
    )*};
}

impl Machine {
    string_statements! {
        /// `LET a$=value`.
        #[doc(alias = "LET")]
        assign(&[u8]),
        /// `LET a$=a$+value`.
        append(&[u8]),
        /// The same, given the joined string.
        assign_joined(&[u8]),
        /// `LET a$=a$(…)`, given where that slice is.
        keep(Range<usize>)
    }
    colour_statements!(ink, paper, flash, bright, inverse, over);
    item_statements! {
        /// A PRINT that ends with a separator: `zx.print((at(0, 5), "SCORE ", score))?`.
        print,
        /// A PRINT that ends its row: `zx.println("HELLO")?`.
        #[doc(alias("PRINT"))]
        println,
        /// An LPRINT that ends with a separator. End it with `NEWLINE` otherwise.
        lprint,
        /// Goes on with the PRINT, LPRINT or INPUT in hand.
        print_more,
        /// Starts an INPUT of several parts. `ask_number` and the like follow, then `end_input`.
        input,
        /// Gives the next PLOT, DRAW or CIRCLE its colours: `zx.pen((ink(2), over(1)))?`.
        pen
    }

    /// PLAY, of one string or several: `zx.play(("cde", "efg"))?`.
    pub fn play(&mut self, strings: impl Items) -> Result<()> {
        items::play(&mut self.board, strings.list().as_ref())
    }

    /// `CAT !`.
    #[doc(alias("CAT"))]
    pub fn catalogue(&mut self) -> Result<()> {
        RamDisk::open(&mut self.board).catalogue()
    }

    /// `ERASE !`.
    pub fn erase(&mut self, name: &[u8]) -> Result<()> {
        RamDisk::open(&mut self.board).erase(name)
    }

    /// SPECTRUM, which ends the program on its way to 48 BASIC.
    pub fn spectrum(&mut self) -> Result<()> {
        Err(Report::Ok.into())
    }

    /// The display as it is now.
    pub fn view(&self) -> Screen<'_> {
        self.board.view()
    }

    /// Lets the host catch up if it is due. BREAK and the end of the run arrive here.
    #[inline(always)]
    pub fn poll(&mut self) -> Result<()> {
        self.board.poll()
    }

    /// PEEK of an address that is known to be outside the variables.
    #[inline(always)]
    pub fn peek(&mut self, address: impl Operand) -> Result<i32> {
        self.board.peek(None, address)
    }

    /// PEEK of any address.
    #[doc(alias("PEEK"))]
    #[inline(always)]
    pub fn peek_any(&mut self, v: &mut impl Visible, address: impl Operand) -> Result<i32> {
        self.board.peek(Some(v), address)
    }

    /// POKE to an address that is known to be outside the variables.
    #[inline(always)]
    pub fn poke(&mut self, address: impl Operand, value: impl Operand) -> Result<()> {
        self.board.poke(None, address, value)
    }

    /// POKE to any address.
    #[doc(alias("POKE"))]
    #[inline(always)]
    pub fn poke_any(
        &mut self,
        v: &mut impl Visible,
        address: impl Operand,
        value: impl Operand,
    ) -> Result<()> {
        self.board.poke(Some(v), address, value)
    }

    /// Charges time, and lets the host catch up if it is due.
    #[inline(always)]
    pub fn tick(&mut self, cycles: u32) -> Result<()> {
        self.board.clock.spend(cycles);
        self.poll()
    }

    /// A whole INPUT of one number.
    #[doc(alias("INPUT"))]
    pub fn input_number(&mut self, v: &mut dyn Visible, prompts: impl Items) -> Result<Number> {
        self.evaluator().input_number(v, prompts.list().as_ref())
    }

    /// [`input_number`](Self::input_number) for a variable that is a [`Whole`]. A fraction is kept.
    pub fn input_whole(&mut self, v: &mut dyn Visible, prompts: impl Items) -> Result<Whole> {
        self.input_number(v, prompts).map(Whole::from)
    }

    /// [`ask_number`](Self::ask_number) for a variable that is a [`Whole`].
    pub fn ask_whole(&mut self, v: &mut dyn Visible) -> Result<Whole> {
        self.ask_number(v).map(Whole::from)
    }

    /// A whole INPUT of one string.
    #[doc(alias("INPUT"))]
    pub fn input_text(&mut self, v: &mut dyn Visible, prompts: impl Items) -> Result<Temp> {
        self.evaluator().input_text(v, prompts.list().as_ref())
    }

    /// A whole INPUT LINE.
    #[doc(alias("INPUT", "LINE"))]
    pub fn input_line(&mut self, prompts: impl Items) -> Result<Temp> {
        self.input(prompts)?;
        let answer = self.ask_line()?;
        self.end_input().map(|()| answer)
    }

    /// SCREEN$. `zx.view()` has the whole screen.
    #[doc(alias("SCREEN$"))]
    #[inline]
    pub fn screen(&mut self, row: impl Into<Number>, column: impl Into<Number>) -> Result<Temp> {
        let found = self.console().screen(row.into(), column.into())?;
        Ok(Temp::start_of([found.unwrap_or(0)], found.is_some().into()))
    }

    /// STR$.
    #[doc(alias("STR$"))]
    #[inline]
    pub fn str(&mut self, number: impl Into<Number>) -> Result<Temp> {
        self.board.memory.str(&mut self.board.clock, number.into()).map(Temp::from)
    }

    /// DIM: `zx.dim(&mut v.board, (8, 8))?`.
    pub fn dim(&mut self, array: &mut impl Dimensioned, bounds: impl Subscripts) -> Result<()> {
        self.board.memory.dim(&mut self.board.clock, array, bounds)
    }

    /// Deletes an array or a string, as DIM does before it evaluates the bounds.
    pub fn forget(&mut self, array: &mut impl Dimensioned) {
        self.board.memory.forget(array);
    }

    #[doc(hidden)]
    #[inline]
    pub fn creates(&mut self, index: usize, name: &str, line: u16, number: u8) -> Result<()> {
        if self.board.memory.number_exists(index) {
            return Ok(());
        }
        self.make_number(index, name, statement(line, number))
    }

    #[cold]
    fn make_number(&mut self, index: usize, name: &str, place: Place) -> Result<()> {
        let made = self.board.memory.make_number(index, name);
        if made.is_err() {
            self.board.place = place;
        }
        made
    }

    /// USR of a number: runs machine code, and gives BC.
    #[inline]
    pub fn usr(&mut self, v: &mut impl Visible, address: impl Into<Number>) -> Result<i32> {
        z80::usr(&mut self.board, v, address.into())
    }

    /// DELETE. A bound that is left out is `..`.
    pub fn delete(&mut self, from: impl Bound, to: impl Bound) -> Result<()> {
        self.board.memory.delete(self.board.place, from.word_or(1)?, to.word_or(LAST_TYPED_LINE)?)
    }

    /// RESTORE.
    #[inline]
    pub fn restore(&mut self, line: impl Into<Number>) -> Result<()> {
        line.into().to_word().map(|line| self.board.memory.restore_to(line))
    }

    /// READ through the function that evaluates a program's formulas. An item that fails stays.
    #[inline]
    pub fn read_number_with<V>(&mut self, v: &mut V, read: Compiled<V, Value>) -> Result<Number> {
        let before = self.board.memory.data;
        read(self, v).and_then(Value::number).inspect_err(|_| self.board.memory.data = before)
    }

    /// The same for a string.
    #[inline]
    pub fn read_text_with<V>(&mut self, v: &mut V, read: Compiled<V, Value>) -> Result<Temp> {
        let before = self.board.memory.data;
        read(self, v).and_then(Value::text).inspect_err(|_| self.board.memory.data = before)
    }

    /// Evaluates a compiled function whose arguments are in its slots.
    pub fn within_fn<V: Visible, T: Outcome>(
        &mut self,
        v: &mut V,
        name: &str,
        body: Compiled<V, T>,
    ) -> Result<T> {
        if let Some(arguments) = self.board.memory.replacement_arity(name)? {
            let call = Step::Call { function: name.into(), arguments };
            return T::OF(self.evaluator().result_of(v, &[call])?);
        }
        let outer = self.board.memory.nest()?;
        let result = self.board.memory.show_parameters(name).and_then(|()| body(self, v));
        self.board.memory.unnest(outer, result.is_err() && self.board.trap.is_some());
        result
    }

    /// CLEAR.
    pub fn clear(&mut self, v: &mut impl Visible) -> Result<()> {
        self.clear_to(v, 0)
    }

    /// CLEAR with a new RAMTOP.
    pub fn clear_to(&mut self, v: &mut impl Visible, ramtop: impl Into<Number>) -> Result<()> {
        let ramtop = ramtop.into().to_word()?;
        self.board.memory.unset_variables(v);
        match self.board.model.family() {
            Family::Colour => {
                self.board.error_return.pointer = None;
                self.cls().and_then(|()| self.board.memory.clear_below(ramtop))
            }
            Family::Zx81 => Ok(()),
        }
    }
}
