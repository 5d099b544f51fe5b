//! The statements and functions that use the machine and no variable.

use super::computer::Machine;
use super::text::{AsText, Text};
use crate::data::{Bound, Number, Operand};
use crate::hardware::memory::Datum;
use crate::rom::{console::printable::Items, tape::Content};
use crate::spec::{Family, Report, Result, statement};

/// Each notes its caller, and is then the exact machine's method of the same name.
macro_rules! statements {
    ($($(#[$doc:meta])* $name:ident($($operand:ident: $type:ty),*) -> $result:ty;)*) => {$(
        $(#[$doc])*
        #[inline]
        #[track_caller]
        pub fn $name(&mut self, $($operand: $type),*) -> Result<$result> {
            self.enter()?.$name($($operand),*)
        }
    )*};
}

impl Machine<'_> {
    statements! {
        /// A PRINT that ends with a separator: `zx.print((at(0, 5), "SCORE ", score))?`.
        print(items: impl Items) -> ();
        /// A PRINT that ends its row.
        println(items: impl Items) -> ();
        /// An LPRINT that ends with a separator. End it with `NEWLINE` otherwise.
        lprint(items: impl Items) -> ();
        /// Goes on with the PRINT, LPRINT or INPUT in hand.
        print_more(items: impl Items) -> ();
        /// Starts an INPUT of several parts. `ask_number` and the like follow, then `end_input`.
        input(items: impl Items) -> ();
        /// Ends an INPUT of several parts.
        end_input() -> ();
        /// Gives the next PLOT, DRAW or CIRCLE its colours: `zx.pen((ink(RED), over(1)))?`.
        pen(items: impl Items) -> ();
        /// CLS.
        cls() -> ();
        /// COPY.
        copy() -> ();
        /// The ZX81's SCROLL.
        scroll() -> ();
        /// The ZX81's FAST.
        fast() -> ();
        /// The ZX81's SLOW.
        slow() -> ();
        /// RESET.
        reset() -> ();
        /// RESET #.
        reset_stream(stream: impl Into<Number>) -> ();
        /// CLOSE #.
        close(stream: impl Into<Number>) -> ();
        /// CAT, ERASE, FORMAT and MOVE, with no drive attached.
        disk() -> ();
        /// STOP. It succeeds if the player chooses to continue.
        stop() -> ();
        /// LIST, of the original BASIC.
        list(from: impl Into<Number>) -> ();
        /// LLIST.
        llist(from: impl Into<Number>) -> ();
        /// LIST #.
        list_to(stream: impl Into<Number>, from: impl Into<Number>) -> ();
        /// DELETE. A bound that is left out is `..`.
        delete(from: impl Bound, to: impl Bound) -> ();
        /// BORDER.
        border(colour: impl Into<Number>) -> ();
        /// INK, which lasts. For one PRINT, use the function of this name.
        ink(colour: impl Into<Number>) -> ();
        /// PAPER.
        paper(colour: impl Into<Number>) -> ();
        /// FLASH.
        flash(setting: impl Into<Number>) -> ();
        /// BRIGHT.
        bright(setting: impl Into<Number>) -> ();
        /// INVERSE.
        inverse(setting: impl Into<Number>) -> ();
        /// OVER.
        over(setting: impl Into<Number>) -> ();
        /// PLOT, from the bottom left.
        plot(x: impl Into<Number>, y: impl Into<Number>) -> ();
        /// The ZX81's UNPLOT.
        unplot(x: impl Into<Number>, y: impl Into<Number>) -> ();
        /// DRAW, by a distance from the last point.
        draw(x: impl Into<Number>, y: impl Into<Number>) -> ();
        /// DRAW, turning through an angle in radians.
        draw_arc(x: impl Into<Number>, y: impl Into<Number>, angle: impl Into<Number>) -> ();
        /// CIRCLE.
        circle(x: impl Into<Number>, y: impl Into<Number>, radius: impl Into<Number>) -> ();
        /// POINT: 1 for ink and 0 for paper.
        point(x: impl Into<Number>, y: impl Into<Number>) -> i32;
        /// ATTR.
        attr(row: impl Into<Number>, column: impl Into<Number>) -> i32;
        /// BEEP. The pitch is in semitones above middle C.
        beep(seconds: impl Into<Number>, pitch: impl Into<Number>) -> ();
        /// PLAY, of one string or several: `zx.play(("cde", "efg"))?`.
        play(strings: impl Items) -> ();
        /// `CAT !`.
        catalogue() -> ();
        /// SPECTRUM, which ends the program.
        spectrum() -> ();
        /// One `register,value` pair of SOUND.
        sound(register: impl Into<Number>, value: impl Into<Number>) -> ();
        /// PAUSE, for a number of frames or until a key is pressed.
        pause(frames: impl Into<Number>) -> ();
        /// RANDOMIZE. With 0 it takes the frame count.
        randomize(seed: impl Into<Number>) -> ();
        /// STICK. Device 1 is the stick and 2 its button.
        stick(device: impl Into<Number>, player: impl Into<Number>) -> i32;
        /// IN.
        port_in(port: impl Into<Number>) -> i32;
        /// OUT.
        out(port: impl Into<Number>, value: impl Into<Number>) -> ();
        /// RESTORE.
        restore(line: impl Into<Number>) -> ();
        /// The next item of DATA.
        next_datum() -> Datum;
    }

    /// PEEK. The port's variables are not in the machine's memory.
    #[inline(always)]
    #[track_caller]
    pub fn peek(&mut self, address: impl Operand) -> Result<i32> {
        self.poll()?;
        match self.exact.board.on_screen(address) {
            Some(address) => Ok(self.exact.board.memory[address].into()),
            None => self.peek_anywhere(address.into()),
        }
    }

    #[inline(never)]
    #[track_caller]
    fn peek_anywhere(&mut self, address: Number) -> Result<i32> {
        self.enter()?.peek(address)
    }

    /// POKE.
    #[inline(always)]
    #[track_caller]
    pub fn poke(&mut self, address: impl Operand, value: impl Operand) -> Result<()> {
        self.poll()?;
        match (self.exact.board.on_screen(address), value.exact_integer()) {
            (Some(address), Some(value @ 0..256)) => self.exact.board.memory[address] = value as u8,
            _ => self.poke_anywhere(address.into(), value.into())?,
        }
        Ok(())
    }

    #[inline(never)]
    #[track_caller]
    fn poke_anywhere(&mut self, address: Number, value: Number) -> Result<()> {
        self.enter()?.poke(address, value)
    }

    /// PEEK of NXTLIN, or of another system variable that follows the program, from this statement of the BASIC.
    #[track_caller]
    pub fn peek_from(&mut self, address: impl Operand, line: u16, number: u8) -> Result<i32> {
        let exact = self.enter()?;
        exact.board.place = statement(line, number);
        exact.peek(address)
    }

    /// `POKE USR "a"+offset,value`: one row of a user-defined graphic, or past 7, of a later one.
    #[track_caller]
    pub fn poke_graphic(
        &mut self,
        letter: impl AsText,
        offset: impl Into<Number>,
        value: impl Operand,
    ) -> Result<()> {
        let address = offset.into() + self.graphic_address(letter)?;
        self.poke(address, value)
    }

    /// `INPUT ""`, which clears the bottom of the screen.
    #[track_caller]
    pub fn clear_prompt(&mut self) -> Result<()> {
        self.input(())?;
        self.end_input()
    }

    /// READ, where every number in DATA is an integer.
    #[inline]
    #[track_caller]
    pub fn read_integer(&mut self) -> Result<i32> {
        self.briefly(|exact| exact.read_integer())
    }

    /// READ of a number.
    #[inline]
    #[track_caller]
    pub fn read_number(&mut self) -> Result<f64> {
        self.briefly(|exact| exact.read_number()).map(f64::from)
    }

    /// READ of a string.
    #[inline]
    #[track_caller]
    pub fn read_text(&mut self) -> Result<Text> {
        self.briefly(|exact| exact.read_text()).map(Text::from_codes)
    }

    /// INKEY$.
    #[inline]
    #[track_caller]
    pub fn inkey(&mut self) -> Result<Text> {
        self.enter()?.inkey().map(Text::from_codes)
    }

    /// INKEY$ #.
    #[track_caller]
    pub fn inkey_from(&mut self, stream: impl Into<Number>) -> Result<Text> {
        self.enter()?.inkey_from(stream).map(Text::from_codes)
    }

    /// SCREEN$. [`view`](Self::view) has the whole screen.
    #[track_caller]
    pub fn screen(&mut self, row: impl Into<Number>, column: impl Into<Number>) -> Result<Text> {
        let found = self.enter()?.screen(row, column)?;
        // The Spectrum's ROM leaves a second copy on its calculator stack.
        self.exact.board.memory.operands.clear();
        Ok(Text::from_codes(&found))
    }

    /// OPEN #.
    #[track_caller]
    pub fn open(&mut self, stream: impl Into<Number>, channel: impl AsText) -> Result<()> {
        let exact = self.enter()?;
        channel.with_codes(|channel| exact.open(stream, channel))
    }

    /// `ERASE !`.
    #[track_caller]
    pub fn erase(&mut self, name: impl AsText) -> Result<()> {
        let exact = self.enter()?;
        name.with_codes(|name| exact.erase(name))
    }

    /// The 128K's `FORMAT "p";speed`.
    #[track_caller]
    pub fn format_port(&mut self, device: impl AsText, speed: impl Into<Number>) -> Result<()> {
        let exact = self.enter()?;
        device.with_codes(|device| exact.format_port(device, speed))
    }

    /// `USR "a"`: the address of a user-defined graphic.
    #[track_caller]
    pub fn graphic_address(&mut self, letter: impl AsText) -> Result<i32> {
        let exact = self.enter()?;
        letter.with_codes(|letter| exact.graphic_address(letter))
    }

    /// USR of a number: runs machine code, and gives BC.
    #[track_caller]
    pub fn usr(&mut self, address: impl Into<Number>) -> Result<i32> {
        self.enter()?.usr(&mut (), address)
    }

    /// RANDOMIZE USR: runs machine code, and seeds RND with BC.
    #[track_caller]
    pub fn randomize_usr(&mut self, address: impl Into<Number>) -> Result<()> {
        let seed = self.usr(address)?;
        self.randomize(seed)
    }

    /// RND, in the ROM's sequence.
    #[inline]
    pub fn rnd(&mut self) -> f64 {
        f64::from(self.exact.board.memory.next_seed()) / 65536.0
    }

    /// `INT (RND*count)`.
    #[inline]
    pub fn rnd_below(&mut self, count: i32) -> i32 {
        let sixteen_bits = i64::from(self.exact.board.memory.next_seed());
        ((sixteen_bits * i64::from(count)) >> 16) as i32
    }

    /// One of these, by one RND. It panics if there are none.
    #[track_caller]
    pub fn choose<'c, T>(&mut self, choices: &'c [T]) -> &'c T {
        &choices[(self.rnd() * choices.len() as f64) as usize]
    }

    /// The TS2068's FREE, to which the port's variables make no difference.
    pub fn free(&mut self) -> i32 {
        self.exact.free()
    }

    /// Whether DELETE has removed this line.
    pub fn is_deleted(&mut self, line: u16) -> bool {
        self.exact.is_deleted(line)
    }

    /// A number in the listing, which the program may have POKEd.
    pub fn number_at(&mut self, address: u16) -> f64 {
        self.exact.number_at(address).to_f64()
    }

    /// A string in the listing, which the program may have POKEd.
    pub fn text_at(&mut self, address: u16, length: u16) -> Text {
        Text::from_codes(&self.exact.text_at(address, length))
    }

    /// Stands for a FN that cannot be called.
    #[track_caller]
    pub fn failed_text(&mut self, report: Report) -> Result<Text> {
        self.report(report)
    }

    /// CLEAR. The port's own variables keep their values.
    #[track_caller]
    pub fn clear(&mut self) -> Result<()> {
        self.clear_to(0)
    }

    /// CLEAR with a new RAMTOP.
    #[track_caller]
    pub fn clear_to(&mut self, ramtop: impl Into<Number>) -> Result<()> {
        if self.exact.program().model.family() == Family::Colour {
            self.returns.clear();
        }
        self.enter()?.clear_to(&mut (), ramtop)
    }

    /// What RUN does before it jumps: RESTORE and CLEAR.
    #[track_caller]
    pub fn restart(&mut self) -> Result<()> {
        self.restore(0)?;
        self.clear()
    }

    /// SAVE of CODE or SCREEN$.
    #[track_caller]
    pub fn save_bytes(&mut self, name: impl AsText, content: Content) -> Result<()> {
        self.save(&mut (), name, content)
    }

    /// LOAD of CODE or SCREEN$.
    #[track_caller]
    pub fn load_bytes(&mut self, name: impl AsText, content: Content) -> Result<()> {
        self.load(&mut (), name, content)
    }

    /// VERIFY of CODE or SCREEN$.
    #[track_caller]
    pub fn verify_bytes(&mut self, name: impl AsText, content: Content) -> Result<()> {
        self.verify(&mut (), name, content)
    }
}
