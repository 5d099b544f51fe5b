//! How each keyword is written, and what it does.

use bas2rs_runtime::keyword::Keyword::{self, *};
use bas2rs_runtime::{Family, Model};

/// A form, in which `{}` stands for the machine's own spelling, and a meaning in Markdown.
type Entry = (&'static str, &'static str);

pub fn describe(keyword: Keyword, model: Model) -> (String, &'static str) {
    let (form, meaning) = match model.family() {
        Family::Colour if model.spec().is_128k => on_128k(keyword),
        Family::Colour => usual(keyword),
        Family::Zx81 => on_zx81(keyword),
    };
    (form.replace("{}", keyword.spelling(model)), meaning)
}

#[rustfmt::skip]
fn on_zx81(keyword: Keyword) -> Entry {
    match keyword {
        Input => ("INPUT variable", "Waits for a value to be typed."),
        Load => ("LOAD name", "Loads a program and its variables. \"\" is any name."),
        Save => ("SAVE name", "Saves the program and its variables. Once loaded, it goes on from here."),
        Plot => ("PLOT x,y", "Inks a quarter of a character. x is from 0 to 63, and y from 0 to 43 upwards."),
        Print => ("PRINT items", "`;` joins items, and `,` moves to the next half row."),
        Pause => ("PAUSE frames", "Waits for that long, or for a key. From 32768 it waits for a key alone."),
        Clear => ("CLEAR", "Wipes the variables."),
        Usr => ("USR address", "Calls machine code, and gives BC."),
        Code => ("CODE text", "The code of the first character, or 0."),
        _ => usual(keyword),
    }
}

#[rustfmt::skip]
fn on_128k(keyword: Keyword) -> Entry {
    match keyword {
        Cat => ("CAT !", "Lists the files of the RAM disk."),
        Erase => ("ERASE !name", "Removes a file from the RAM disk."),
        Format => ("FORMAT \"p\";speed", "Sets the printer's speed, in bits a second."),
        Load | Merge | Save | Verify => (usual(keyword).0, "With `!` before the name it uses the RAM disk, and otherwise the tape."),
        _ => usual(keyword),
    }
}

#[rustfmt::skip]
fn usual(keyword: Keyword) -> Entry {
    match keyword {
        Rnd => ("RND", "A random number from 0 to just under 1."),
        Inkey => ("INKEY$", "The key that is down, or \"\"."),
        Pi => ("PI", "3.1415927."),
        Fn => ("FN f(arguments)", "Calls a DEF FN."),
        Point => ("POINT (x,y)", "1 if the pixel is ink, and 0 if it is paper."),
        Screen => ("SCREEN$ (row,column)", "The character there, or \"\". After SAVE or LOAD, the whole picture."),
        Attr => ("ATTR (row,column)", "Ink, plus 8 for each step of paper, 64 if bright and 128 if flashing."),
        At => ("AT row,column;", "In PRINT, moves to a row from 0 to 21 and a column from 0 to 31."),
        Tab => ("TAB column;", "In PRINT, prints spaces as far as that column."),
        ValText => ("VAL$ text", "Works out the text as a string expression."),
        Code => ("CODE text", "The code of the first character, or 0. After SAVE or LOAD, bytes of memory."),
        Val => ("VAL text", "Works out the text as a numeric expression."),
        Len => ("LEN text", "The number of characters."),
        Sin => ("SIN radians", "The sine."),
        Cos => ("COS radians", "The cosine."),
        Tan => ("TAN radians", "The tangent."),
        Asn => ("ASN number", "The arcsine, in radians."),
        Acs => ("ACS number", "The arccosine, in radians."),
        Atn => ("ATN number", "The arctangent, in radians."),
        Ln => ("LN number", "The natural logarithm."),
        Exp => ("EXP number", "e to that power."),
        Int => ("INT number", "Rounds down."),
        Sqr => ("SQR number", "The square root."),
        Sgn => ("SGN number", "-1, 0 or 1."),
        Abs => ("ABS number", "The number without its sign."),
        Peek => ("PEEK address", "The byte in memory there."),
        In => ("IN port", "Reads a byte from a port."),
        Usr => ("USR address", "Calls machine code, and gives BC. Of a letter in quotes, the address of that graphic."),
        Str => ("STR$ number", "The number as PRINT shows it."),
        Chr => ("CHR$ code", "The character with that code, from 0 to 255."),
        Not => ("NOT number", "1 if the number is 0, and otherwise 0."),
        Bin => ("BIN digits", "A number in binary, of up to 16 digits."),
        Or => ("a OR b", "1 if b is not 0, and otherwise a."),
        And => ("a AND b", "a if b is not 0, and otherwise 0, or \"\" if a is a string."),
        LessOrEqual => ("a<=b", "1 if a is no greater than b, and otherwise 0."),
        GreaterOrEqual => ("a>=b", "1 if a is no less than b, and otherwise 0."),
        NotEqual => ("a<>b", "1 if they differ, and otherwise 0."),
        Line => ("LINE", "In INPUT, takes a string with no quotes. After SAVE, names the line to start at."),
        Then | If => ("IF condition THEN statement", "Goes on to the next line if the condition is 0."),
        To => ("first TO last", "The range of a FOR, or a slice of a string, as in `a$(2 TO 4)`."),
        Step | For => ("FOR i=first TO last [STEP step]", "Repeats as far as NEXT. The counter's name is one letter."),
        DefFn => ("DEF FN f(x,y)=value", "Defines a function. Each name is one letter, with `$` for a string."),
        Cat | Format | Move | Erase => ("{}", "For a disk or a Microdrive, of which there is none here."),
        Open => ("OPEN #stream,channel", "Ties a stream to \"K\", \"S\" or \"P\"."),
        Close => ("CLOSE #stream", "Frees a stream."),
        Merge => ("MERGE name", "Adds a saved program's lines and variables to these."),
        Verify => ("VERIFY name", "Compares the tape with memory."),
        Beep => ("BEEP seconds,pitch", "Sounds a note, in semitones above middle C."),
        Circle => ("CIRCLE x,y,radius", "Draws a circle."),
        Ink => ("INK colour", "0 to 7; 8 keeps what is there, and 9 contrasts."),
        Paper => ("PAPER colour", "0 to 7; 8 keeps what is there, and 9 contrasts."),
        Flash | Bright => ("{} setting", "0 is off and 1 is on; 8 keeps what is there."),
        Inverse => ("INVERSE setting", "1 exchanges ink and paper, and 0 does not."),
        Over => ("OVER setting", "1 inverts the pixels that are drawn on, and 0 replaces them."),
        Out => ("OUT port,byte", "Writes a byte to a port."),
        LPrint => ("LPRINT items", "PRINT, on the printer."),
        LList => ("LLIST [line]", "LIST, on the printer."),
        Stop => ("STOP", "Ends the run with report 9."),
        Read => ("READ variable, ...", "Takes the next items of DATA."),
        Data => ("DATA value, ...", "Items for READ. After SAVE or LOAD, an array."),
        Restore => ("RESTORE [line]", "READ goes on from the DATA at or after that line."),
        New => ("NEW", "Wipes the program and its variables."),
        Border => ("BORDER colour", "Colours the border and the bottom rows, from 0 to 7."),
        Continue => ("{}", "Goes on from the last report."),
        Dim => ("DIM a(size, ...)", "Makes an array, with subscripts from 1. The last size of `a$` is each string's length."),
        Rem => ("REM text", "A remark, to the end of the line."),
        GoTo => ("{} line", "Jumps to that line, or to the next one that there is."),
        GoSub => ("{} line", "Calls a subroutine, which RETURN ends."),
        Input => ("INPUT [\"prompt\";] variable", "Waits for a value to be typed."),
        Load => ("LOAD name [CODE [address] | SCREEN$ | DATA a()]", "Loads from tape. \"\" is any name."),
        List => ("LIST [line]", "Shows the program."),
        Let => ("LET variable=value", "Gives a variable a value."),
        Pause => ("PAUSE frames", "Waits for that long, or for a key. 0 waits for a key alone."),
        Next => ("NEXT i", "Ends a pass of the FOR with that counter."),
        Poke => ("POKE address,byte", "Writes a byte to memory."),
        Print => ("PRINT items", "`;` joins items, `,` moves to the next half row, and `'` to the next row."),
        Plot => ("PLOT x,y", "Inks a pixel. x is from 0 to 255, and y from 0 to 175 upwards."),
        Run => ("RUN [line]", "Starts again with no variables."),
        Save => ("SAVE name [LINE n | CODE address,length | SCREEN$ | DATA a()]", "Saves to tape."),
        Randomize => ("{} [seed]", "Seeds RND. With 0 or nothing it takes the count of frames."),
        Cls => ("CLS", "Clears the screen."),
        Draw => ("DRAW x,y[,angle]", "Draws a line or an arc from the last point, by x and y."),
        Clear => ("CLEAR [address]", "Wipes the variables, the screen and the GO SUB stack, and may move RAMTOP."),
        Return => ("RETURN", "Goes back to just after the last GO SUB."),
        Copy => ("COPY", "Prints the screen."),
        Delete => ("DELETE [first],[last]", "Removes those lines."),
        OnErr => ("ON ERR GO TO line | CONTINUE | RESET", "Traps reports, tries the statement again, or ends trapping."),
        Stick => ("STICK (part,player)", "Reads a joystick: part 1 is its directions, and part 2 its button."),
        Sound => ("SOUND register,value[;register,value ...]", "Sets the sound chip's registers."),
        Free => ("FREE", "The bytes of memory that are free."),
        Reset => ("RESET [#stream]", "Resets a device or a stream."),
        Play => ("PLAY voice, ...", "Plays up to three strings of notes at once: `a` to `g`, `A` to `G` an octave up, `#`, `$`, `&` for a rest, lengths 1 to 12, and O, T, V, M, U, W and X."),
        To48k => ("SPECTRUM", "Ends the program, and goes to 48 BASIC."),
        Power => ("a**b", "a to the power b. a may not be negative."),
        Slow => ("SLOW", "Computes while it shows the screen."),
        Fast => ("FAST", "Computes several times as fast, and shows the screen only while it waits."),
        Scroll => ("SCROLL", "Moves the screen up by a row."),
        Unplot => ("UNPLOT x,y", "Blanks a quarter of a character."),
    }
}
