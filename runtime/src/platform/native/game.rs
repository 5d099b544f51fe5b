//! One run of a built game: setting it up from the options, and writing its results.

use crate::data::{line_number, whole_lines};
use std::cell::RefCell;
use std::io::{self, BufReader, BufWriter, IsTerminal, LineWriter, Write};
use std::process::ExitCode;
use std::rc::Rc;

use super::desktop::Desktop;
use super::explorer::{self, Explorer};
use super::live::Live;
use super::options::{Mode, Options};
use super::output::Output;
use super::picture::Picture;
use super::printer::Printer;
use super::savers::SaverRecord;
use super::signal::{InputUntil, Signal};
use super::tapes::is_tape;
use super::terminal::Terminal;
use super::wav::Wav;
use super::window::Window;
use super::{files, picture};
use crate::hardware::board::outside::Player;
use crate::hardware::host::pacer::Pacer;
use crate::hardware::host::recording::{RecordedMachine, Recorder, Replay};
use crate::hardware::host::script::Script;
use crate::hardware::host::{Absent, Host};
use crate::machine::Machine;
use crate::machine::Program;
use crate::machine::inspection::{Profiler, Prompt};
use crate::platform::files::watch::PLAYER_QUIT;
use crate::platform::files::{Claims, eventual_path, folder_of, print, say};
use crate::platform::rom_files::{FOLDER_VARIABLE, find_rom, read_font, read_rom};
use crate::spec::{Place, Report, line};

pub(super) type DebuggingTools = (Box<dyn Prompt>, Box<dyn Profiler>);

pub(super) struct Game {
    zx: Machine,
    start: Place,
    is_headless: bool,
    /// What `--fullest` has found.
    fullest: Rc<RefCell<Option<Picture>>>,
    printer: Rc<RefCell<Printer>>,
    /// The files of `--wav`, `--record`, `--trace` and `--sound-log`.
    outputs: Vec<Output>,
    options: Options,
    signal: Signal,
}

impl Game {
    /// Does all that can fail through a wrong call, reading before it writes.
    pub(super) fn prepare(
        program: &'static Program,
        options: Options,
        tools: Option<DebuggingTools>,
    ) -> io::Result<Game> {
        let machine = RecordedMachine::new(program.model, program.zx81_frame_rate);
        let stand_in = match (&options.replay, &options.keys) {
            (Some(path), _) => {
                Some(Player::Replay(files::parse(path, |text| Replay::parse(text, machine))?))
            }
            (_, Some(path)) => Some(Player::Script(files::parse(path, Script::parse)?)),
            _ => None,
        };
        let start_line = match &stand_in {
            Some(Player::Replay(replay)) => options.start.or(replay.start),
            _ => options.start,
        };
        let keeps_variables = program.keeps_variables || start_line.is_some();
        let font = options.font.as_deref().map(read_font).transpose()?;
        let font = font.map(|font| &*Box::leak(Box::new(font))).or(program.font);
        let rom = choose_rom(program, &options)?;
        let mut zx =
            Machine::new(Box::leak(Box::new(Program { keeps_variables, rom, font, ..*program })));
        check_debugging(program, &options)?;
        check_outputs(&options)?;

        let signal = Signal::default();
        if let Some(watcher) = &options.watcher {
            watcher.heed(&signal)?;
        }
        let display = open_display(program, &options, &signal)?;
        let is_headless = display.is_none();
        // A file that is written as the game goes needs its end. Signals are noticed at a frame.
        let streams =
            [&options.wav, &options.record, &options.trace, &options.printer, &options.sound_log];
        let streams = streams.iter().any(|path| path.is_some());
        if is_headless && streams {
            signal.catch()?;
        }
        let fullest = Rc::default();
        let explorer = options
            .fullest
            .then(|| Box::new(Explorer::new(Rc::clone(&fullest), program.keys)) as _);
        let player = display.or(explorer);
        let is_played = player.is_some();
        let wav = options.wav.as_deref().map(Output::create).transpose()?;
        let record = options.record.as_deref().map(Output::create).transpose()?;
        let trace = options.trace.as_deref().map(Output::create).transpose()?;
        let sound_log = options.sound_log.as_deref().map(Output::create).transpose()?;
        let printer = Rc::new(RefCell::new(Printer::new(&options, is_headless)?));
        let viewer = match &wav {
            Some(output) => Some(Box::new(Wav::new(output.clone())?) as _),
            None => player,
        };
        zx.board.attach(Box::new(Desktop::new(viewer, Rc::clone(&printer), &options, &signal)));
        zx.board.clock.is_watched = is_played || streams || options.watcher.is_some();
        if let Some(keys) = options.joystick {
            zx.board.session.controls.joystick.choose(keys);
        }
        if !options.fullest {
            zx.board.session.savers =
                Some(Box::new(SaverRecord::new(options.tape_folder(), program)));
        }
        if let Some(seconds) = options.max_seconds {
            zx.board.clock.limit = (seconds * program.model.hertz() as f64) as u64;
        }
        zx.board.session.player = match stand_in {
            Some(player) => player,
            None if !is_played => {
                Player::Script(Script::reading(BufReader::new(InputUntil(signal.clone()))))
            }
            None => Player::Live,
        };
        zx.board.session.seed = options.seed;
        if let Some(output) = &record {
            let recorder =
                Recorder::new(log(output, is_headless), (program.name, machine), start_line);
            zx.board.session.recorder = Some(recorder.map_err(|why| output.cannot_write(why))?);
        }
        zx.board.session.sound_log = sound_log.as_ref().map(|output| log(output, is_headless));
        zx.trace_file = trace.as_ref().map(|output| log(output, is_headless));
        // A script, or a run that is to end in a profile, wants a prompt only if --break says so.
        let is_attended = !is_headless && !options.profile || !options.breakpoints.is_empty();
        let (prompt, profiler) = tools.unzip();
        zx.inspection.profiler = profiler.filter(|_| options.profile);
        if let Some(prompt) = prompt
            && is_attended
            && io::stdin().is_terminal()
            && io::stdout().is_terminal()
        {
            zx.open_prompt_with(prompt);
        }
        zx.inspection.breakpoints.extend(&options.breakpoints);
        zx.board.rearm();
        Ok(Game {
            zx,
            start: start_line.map_or(program.start, line),
            is_headless,
            fullest,
            printer,
            outputs: [wav, record, trace, sound_log].into_iter().flatten().collect(),
            options,
            signal,
        })
    }

    pub(super) fn play(mut self) -> ExitCode {
        let report = self.zx.play_from(self.start);
        let player_quit =
            !self.is_headless && self.zx.board.is_quitting() && self.signal.caught().is_none();
        // This gives the terminal back, so that what follows can be read.
        self.zx.board.session.host = Box::new(Absent);
        let mut status = ExitCode::SUCCESS;
        match report {
            // A report is the likely end of a run with guessed keys.
            _ if self.options.fullest => {}
            None | Some(Report::Ok) => {}
            // The prompt has shown it.
            Some(report) if self.zx.inspection.has_prompted => {
                status = u8::from(report != Report::Stop).into();
            }
            Some(Report::Stop) if !self.zx.program().debug => {}
            Some(Report::Stop) => say(&self.zx.report_text(Report::Stop)),
            Some(report) => {
                status = ExitCode::FAILURE;
                say(&self.zx.report_text(report));
            }
        }
        if !self.options.profile {
            self.zx.inspection.last_words.iter().for_each(|words| say(words));
        }
        if player_quit && self.options.watcher.is_some() {
            status = PLAYER_QUIT.into();
        }
        self.zx.board.session.notes().for_each(|note| say(&format!("warning: {note}")));
        let failure = self.zx.board.failure().map(|cause| cause.to_string());
        let mut errors = self.write_results();
        // The file that stopped the run cannot be finished either, for the same cause.
        errors.retain(|error| Some(error.to_string()) != failure);
        for error in failure.map(io::Error::other).into_iter().chain(errors) {
            status = complain(&error, ExitCode::FAILURE);
        }
        if let Some(mut profiler) = self.zx.inspection.profiler.take() {
            say(&profiler.report(&self.zx));
        }
        if self.options.stats {
            say(&format!("machine time: {:.3} s", self.zx.board.clock.seconds()));
            if let Some(seconds) = self.zx.board.clock.seconds_as_played() {
                say(&format!("as played: {seconds:.3} s"));
            }
        }
        self.signal.obey();
        status
    }

    /// Writes everything that was asked for, and gives the errors.
    fn write_results(&mut self) -> Vec<io::Error> {
        let Game { zx, options, fullest, printer, outputs, .. } = self;
        // An output remembers a failure, and gives it when it is finished.
        _ = zx.board.session.recorder.as_mut().map(Recorder::flush);
        _ = zx.trace_file.as_mut().map(Write::flush);
        _ = zx.board.session.sound_log.as_mut().map(Write::flush);
        let mut results: Vec<_> = outputs.iter().map(Output::finish).collect();
        results.push(printer.borrow_mut().finish());
        let screen = zx.view();
        let dumped = options.dump.as_deref().map(|path| files::write(path, &screen.dump()));
        let chosen =
            fullest.take().or_else(|| options.fullest.then(|| explorer::listing(zx.program()))?);
        let shot = || picture::png(&chosen.unwrap_or_else(|| Picture::of(&screen)));
        let pictured = options.screenshot.as_deref().map(|path| files::write(path, &shot()?));
        let printed = self.is_headless.then(|| print(screen.text()));
        results.extend([dumped, pictured, printed].into_iter().flatten());
        results.into_iter().filter_map(Result::err).collect()
    }
}

/// The ROM that is named goes before the one that is carried, and that before one from the folder.
fn choose_rom(program: &Program, options: &Options) -> io::Result<Option<&'static [u8]>> {
    let folder = std::env::var_os(FOLDER_VARIABLE).filter(|name| !name.is_empty());
    let read = match (&options.rom, program.rom, folder) {
        (Some(path), ..) => Some(read_rom(path, program.model)?),
        (None, None, Some(folder)) => find_rom(folder.as_ref(), program.model)
            .map_err(|error| io::Error::other(format!("{FOLDER_VARIABLE}: {error}")))?,
        _ => None,
    };
    Ok(read.map(|image| &*image.leak()).or(program.rom))
}

/// A game that someone is playing is logged line by line, so that even a crash loses little.
fn log(output: &Output, is_headless: bool) -> Box<dyn Write> {
    let file = output.clone();
    if is_headless { Box::new(BufWriter::new(file)) } else { Box::new(LineWriter::new(file)) }
}

fn check_debugging(program: &Program, options: &Options) -> io::Result<()> {
    let debugs = options.trace.is_some() || options.profile || !options.breakpoints.is_empty();
    if debugs && !program.debug {
        return Err(io::Error::other(
            "--profile, --trace and --break need a game that was built with --debug",
        ));
    }
    let last = program.texts().flat_map(whole_lines).map(line_number).max();
    match options.breakpoints.iter().find(|&&line| Some(line) > last) {
        Some(line) => Err(io::Error::other(format!("--break {line} is past the last line"))),
        None => Ok(()),
    }
}

fn check_outputs(options: &Options) -> io::Result<()> {
    if let Some(tapes) = options.tapes.as_deref().filter(|tapes| tapes.is_file()) {
        return Err(files::cannot("keep tapes in", tapes, "it is not a folder"));
    }
    let mut claims = Claims::default();
    let inputs = [
        &options.keys,
        &options.replay,
        &options.font,
        &options.rom,
        &std::env::current_exe().ok(),
    ];
    inputs.into_iter().flatten().chain(&options.sources).for_each(|path| claims.input(path));
    claims.standard_input();
    // Whoever names `/dev/stdout` means to share it.
    if !options.outputs().any(|(_, path)| path.starts_with("/dev")) {
        claims
            .standard_output()
            .map_err(|why| files::cannot("print", "the screen".as_ref(), why))?;
    }
    let tapes = eventual_path(options.tape_folder()).ok();
    options.outputs().try_for_each(|(flag, path)| {
        claims.output(path, flag).map_err(|why| files::cannot("write", path, why))?;
        if is_tape(path) && folder_of(path).canonicalize().ok() == tapes {
            return Err(files::cannot("write", path, "SAVE and LOAD use files of that name"));
        }
        Ok(())
    })
}

/// The window or the terminal, or `None` to run headless.
fn open_display(
    program: &Program,
    options: &Options,
    signal: &Signal,
) -> io::Result<Option<Box<dyn Host>>> {
    let (pacer, mute) =
        (Pacer::new(options.speed.unwrap_or(program.speed), program.speed), options.mute);
    let has_terminal = io::stdout().is_terminal();
    let plain = if has_terminal { Mode::Terminal } else { Mode::Headless };
    let mut mode =
        options.mode.unwrap_or(if has_terminal && program.draws { Mode::Window } else { plain });
    if mode == Mode::Window {
        match Window::open(program.name, options.watcher.clone()) {
            Ok(window) => return Ok(Some(Box::new(Live::new(window, pacer, mute, signal)?))),
            Err(why) => {
                let instead = if has_terminal { "plays in the terminal" } else { "runs headless" };
                say(&format!("There is no display, so this {instead}. ({why})"));
                mode = plain;
            }
        }
    }
    Ok(match mode {
        Mode::Terminal => Some(Box::new(Live::new(Terminal::open()?, pacer, mute, signal)?)),
        _ => None,
    })
}

pub(super) fn complain(error: &io::Error, status: ExitCode) -> ExitCode {
    say(&format!("error: {error}"));
    status
}
