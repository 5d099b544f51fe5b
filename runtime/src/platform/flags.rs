//! A built game's flags. Its `--help` and the arguments of `bas2rs run` both come from this table.

/// A flag such as `--start LINE`.
pub struct Flag {
    /// Without its dashes.
    pub name: &'static str,
    /// What its value is called, or nothing for a switch.
    pub value: &'static str,
    /// In rows that fit the game's help.
    pub help: &'static str,
}

const fn flag(name: &'static str, value: &'static str, help: &'static str) -> Flag {
    Flag { name, value, help }
}

/// Each heading of the help, and its flags.
#[rustfmt::skip]
pub static GROUPS: [(&str, &[Flag]); 3] = [
    ("Where it plays", &[
        flag("window", "", "In a window, with the true pixels"),
        flag("terminal", "", "In this terminal"),
        flag("headless", "",
            "With no device and no waiting: keys come from standard input and the last\n\
             screen goes to standard output. The default when that is not a terminal"),
    ]),
    ("Playing", &[
        flag("speed", "N|max", "Multiply the original pace"),
        flag("mute", "", "Make no sound"),
        flag("joystick", "KEYS",
            "The keys that up, down, left, right and fire give, such as QAOPM; _ is SPACE"),
        flag("start", "LINE", "Begin with GO TO LINE, keeping saved variables"),
        flag("tapes", "FOLDER",
            "Where SAVE and LOAD keep their files [default: the current folder]"),
        flag("printer", "FILE",
            "Where LPRINT, LLIST and COPY print [default: a new printout.txt,\n\
             printout-2.txt and so on, beside the tapes]"),
        flag("font", "FILE", "768 bytes of glyphs for codes 32 to 127"),
        flag("rom", "FILE",
            "Your own ROM image, for PEEK, machine code and the font [default: from the\n\
             folder BAS2RS_ROMS]"),
    ]),
    ("Scripts and tests", &[
        flag("keys", "FILE",
            "Take keys from FILE: a newline is ENTER, \\{65} is code 65, \\{0} is no key"),
        flag("seed", "N", "What RANDOMIZE takes in place of the frame count"),
        flag("max-seconds", "N", "End after N seconds of machine time"),
        flag("record", "FILE", "Log what the program reads from the keyboard, joystick and clock"),
        flag("replay", "FILE", "Play such a log back"),
        flag("dump", "FILE", "Write the last screen's bytes"),
        flag("screenshot", "FILE", "Write the last screen as a PNG"),
        flag("fullest", "",
            "Press likely keys for a while, and give --screenshot the fullest screen"),
        flag("wav", "FILE", "Write the sound; implies --headless"),
        flag("sound-log", "FILE", "Log each change to the sound chip as MILLISECONDS REGISTER VALUE"),
        flag("stats", "", "Give the machine time on standard error"),
        flag("profile", "", "End with the lines that took most of that time, in a --debug build"),
        flag("trace", "FILE", "Log each line as it runs, in a --debug build"),
        flag("break", "LINE",
            "Open the prompt at this line, in a --debug build; it may be repeated"),
    ]),
];
