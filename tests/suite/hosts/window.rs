//! A real window, on an X server that the test starts for itself.

use std::io::{BufRead, BufReader, Cursor};
use std::process::{Command, Stdio};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, ImageFormat,
    KEY_PRESS_EVENT, KEY_RELEASE_EVENT, MapState, PropMode, Window,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::waiting::{HESITATION, Running, eventually};
use crate::harness::{BAS2RS, Game};

const ENTER: char = '\u{ff0d}';
const ESCAPE: char = '\u{ff1b}';
const LEFT: char = '\u{ff51}';

struct Desktop {
    game: Running,
    window: Window,
    x: RustConnection,
    _server: Running,
}

fn shown_window(x: &RustConnection) -> Window {
    eventually(|| {
        let windows = x.query_tree(x.setup().roots[0].root).unwrap().reply().unwrap().children;
        let state = |window| x.get_window_attributes(window).unwrap().reply().map(|a| a.map_state);
        let is_shown = |&window: &Window| matches!(state(window), Ok(MapState::VIEWABLE));
        windows.into_iter().find(is_shown).ok_or_else(|| "no window opens".to_owned())
    })
}

impl Desktop {
    fn play(game: &Game, flags: &[&str]) -> Desktop {
        Desktop::start(game.command().args(flags))
    }

    fn start(command: &mut Command) -> Desktop {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -nolisten tcp -noreset -screen 0 1400x1000x24".split(' '));
        let started = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(started.expect("Xvfb is installed"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let (x, _) = x11rb::connect(Some(&display)).unwrap();
        command.args(["--window", "--mute"]).env("DISPLAY", display).stdout(Stdio::null());
        let game = Running(command.spawn().unwrap());
        let window = shown_window(&x);
        Desktop { game, window, x, _server: server }
    }

    /// Presses or releases the key with this symbol.
    fn key(&self, event: u8, symbol: char) {
        let (first, last) = (self.x.setup().min_keycode, self.x.setup().max_keycode);
        let map = self.x.get_keyboard_mapping(first, last - first).unwrap().reply().unwrap();
        let mut keys = map.keysyms.chunks(map.keysyms_per_keycode.into());
        let code = first + keys.position(|symbols| symbols[0] == u32::from(symbol)).unwrap() as u8;
        self.x.xtest_fake_input(event, code, 0, 0, 0, 0, 0).unwrap().check().unwrap();
    }

    fn choose(&self, symbol: char) {
        std::thread::sleep(HESITATION);
        self.type_keys(&[symbol]);
    }

    fn type_keys(&self, symbols: &[char]) {
        for &symbol in symbols {
            self.key(KEY_PRESS_EVENT, symbol);
            self.key(KEY_RELEASE_EVENT, symbol);
        }
    }

    /// Waits for the window to show what a headless run of `game` with these keys ends on.
    #[track_caller]
    fn wait_for_screen_of(&self, game: &Game, keys: &str, scale: usize) {
        game.play_with(keys, &["--screenshot", "wanted.png"]);
        let mut png =
            png::Decoder::new(Cursor::new(game.folder.read("wanted.png"))).read_info().unwrap();
        let mut wanted = vec![0; 320 * 240 * 3];
        png.next_frame(&mut wanted).unwrap();
        let (width, height) = (320 * scale, 240 * scale);
        eventually(|| {
            let image = self.x.get_image(
                ImageFormat::Z_PIXMAP,
                self.window,
                0,
                0,
                width as u16,
                height as u16,
                !0,
            );
            let shown = image.unwrap().reply().unwrap().data;
            let differs = |&at: &usize| {
                let rgb = &wanted[(at / width / scale * 320 + at % width / scale) * 3..][..3];
                !shown[at * 4..][..3].iter().rev().eq(rgb)
            };
            match (0..width * height).find(differs) {
                Some(at) => Err(format!("the window differs at {},{}", at % width, at / width)),
                None => Ok(()),
            }
        });
    }

    fn resize(&self, width: u32, height: u32) {
        let size = ConfigureWindowAux::new().width(width).height(height);
        self.x.configure_window(self.window, &size).unwrap().check().unwrap();
    }

    /// Does what the close button does, and gives the exit status.
    fn close(mut self) -> Option<i32> {
        let atom =
            |name: &str| self.x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let request = [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let event = ClientMessageEvent::new(32, self.window, atom("WM_PROTOCOLS"), request);
        self.x.send_event(false, self.window, EventMask::NO_EVENT, event).unwrap().check().unwrap();
        self.game.status().code()
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_has_the_pixels_of_the_headless_screenshot_at_any_size() {
    let listing = "10 BORDER 2: INPUT r: CIRCLE INK 1;128,88,r: PRINT PAPER 6; BRIGHT 1;r: PAUSE 0";
    let game = Game::from_listing(listing, &[]);
    let desktop = Desktop::play(&game, &[]);
    desktop.type_keys(&['5', '5', ENTER]);
    desktop.wait_for_screen_of(&game, "55\n", 2);
    desktop.resize(960, 720);
    desktop.wait_for_screen_of(&game, "55\n", 3);
    assert_eq!(desktop.close(), Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn several_keys_are_down_at_once_and_come_up() {
    let listing = "\
10 IF IN 64510<>78 OR IN 57342<>94 OR STICK (1,1)<>4 OR IN 31<>2 THEN GO TO 10
20 PRINT \"down\"
30 IF IN 254<>95 THEN GO TO 30
40 PRINT \"up\"
50 PAUSE 0: GO TO 50";
    let game = Game::from_listing(listing, &[]);
    let desktop = Desktop::play(&game, &[]);
    let expected = Game::from_listing("10 PRINT \"down\": PAUSE 0: PRINT \"up\": PAUSE 0", &[]);
    let keys = ['q', 't', 'p', LEFT];
    keys.iter().for_each(|&key| desktop.key(KEY_PRESS_EVENT, key));
    desktop.wait_for_screen_of(&expected, "", 2);
    keys.iter().for_each(|&key| desktop.key(KEY_RELEASE_EVENT, key));
    desktop.wait_for_screen_of(&expected, "a", 2);
    assert_eq!(desktop.close(), Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_stays_to_offer_continue_and_run() {
    let game = Game::from_listing("10 PRINT \"one\": STOP: PRINT \"two\"", &[]);
    let desktop = Desktop::play(&game, &["--record", "log"]);
    let continued = Game::from_listing("10 PRINT \"one\": LET a=0: PRINT \"two\"", &[]);
    for _ in 0..2 {
        desktop.wait_for_screen_of(&game, "", 2);
        desktop.choose('c');
        desktop.wait_for_screen_of(&continued, "", 2);
        desktop.choose('r');
    }
    desktop.wait_for_screen_of(&game, "", 2);
    desktop.choose('c');
    desktop.wait_for_screen_of(&continued, "", 2);
    assert_eq!(desktop.close(), Some(0));
    assert_eq!(
        game.play_with("", &["--replay", "log"]).success().rows(),
        ["one", "two", "0 OK, 10:3"]
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_goes_on_after_break() {
    let game = Game::from_listing("10 PRINT \"one\": INPUT a$: PRINT a$", &[]);
    let desktop = Desktop::play(&game, &[]);
    desktop.type_keys(&['x']);
    desktop.wait_for_screen_of(&game, "x", 2);
    desktop.type_keys(&[ESCAPE]);
    desktop.wait_for_screen_of(&game, "\\{12}\\{226}\n", 2);
    desktop.choose('c');
    desktop.wait_for_screen_of(&game, "x", 2);
    desktop.type_keys(&['y', ENTER]);
    desktop.wait_for_screen_of(&game, "xy\n", 2);
    assert_eq!(desktop.close(), Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_watched_program_comes_back_in_the_same_place() {
    let edited = Game::from_listing("10 PRINT \"NEW\": PAUSE 0", &[]);
    let folder = &edited.folder;
    folder.write("game.bas", "10 PRINT \"OLD\": PAUSE 0");
    let mut desktop = Desktop::start(folder.command(BAS2RS).args(["run", "--watch", "game.bas"]));
    let place = ConfigureWindowAux::new().x(101).y(57).width(960).height(720);
    desktop.x.configure_window(desktop.window, &place).unwrap().check().unwrap();
    let mark = |x: &RustConnection, window| {
        x.get_property(false, window, AtomEnum::CUT_BUFFE_R0, AtomEnum::ANY, 0, 1).unwrap().reply()
    };
    // The server may give the next window the same number.
    let (name, kind) = (AtomEnum::CUT_BUFFE_R0, AtomEnum::STRING);
    let marked = desktop.x.change_property8(PropMode::REPLACE, desktop.window, name, kind, b"old");
    marked.unwrap().check().unwrap();

    folder.write("game.bas", "10 PRINT \"NEW\": PAUSE 0");
    desktop.window = eventually(|| {
        let window = shown_window(&desktop.x);
        let is_new = mark(&desktop.x, window).is_ok_and(|mark| mark.value.is_empty());
        is_new.then_some(window).ok_or("the old window stays".to_owned())
    });
    desktop.wait_for_screen_of(&edited, "", 3);
    let found = desktop.x.get_geometry(desktop.window).unwrap().reply().unwrap();
    assert_eq!((found.x, found.y, found.width, found.height), (101, 57, 960, 720));
    assert_eq!(desktop.close(), Some(0));
}
