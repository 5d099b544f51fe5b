// snickers, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit snickers.bas --port

use bas2rs_runtime::port::*;
pub use support::PROGRAM;

const HUMAN: i32 = 72;
const COMPUTER: i32 = 67;
const EMPTY: i32 = 46;

#[derive(Default)]
struct Variables {
    moves: i32,
    m: Row<i32, 16>,
    jumps: i32,
    contacts: i32,
    p: Row<i32, 8>,
    a: Row<i32, 110>,
    b: Row<i32, 16>,
    winner: i32,
    digits_: i32,
    entry: f64,
    answer: Text,
    e_text: Text,
    yours: i32,
    mine: i32,
    f: Row<i32, 8>,
    t_text: Text,
}

pub fn main() -> std::process::ExitCode {
    bas2rs_runtime::main(&PROGRAM)
}

/// Lines 10 to 4310.
fn play(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // SNICKERS: a race to five points on a draughts board
    // After the TS2068 game of that name, author unknown
    // The ROM searches for lines and DEF FNs from the top, so the busiest come first.
    // Play games
    set_up(zx, v)?;
    show_rules(zx)?;
    'loop_4230: loop {
        new_game(zx, v)?;
        loop {
            computer_turn(zx, v)?;
            if v.winner == 0 {
                human_turn(zx, v)?;
            }
            if v.winner != 0 {
                break;
            }
            zx.poll()?;
        }
        announce_winner(zx, v)?;
        loop {
            let answer = zx.input_line("Another game (y/n)? ")?;
            if answer == "y" || answer == "Y" {
                break;
            }
            if answer == "n" || answer == "N" {
                break 'loop_4230;
            }
        }
    }
    zx.report(Report::Stop)
}

/// Set up.
/// Lines 4000 to 4100.
fn set_up(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // Square 10*row+column of a() holds a character code; the zeros around it are off the board.
    // f() has each row's first dark square, and t$() what the computer says of each tier.
    zx.border(BLUE)?;
    zx.paper(BLUE)?;
    zx.ink(WHITE)?;
    zx.bright(0)?;
    zx.flash(0)?;
    v.a = Row::new(110);
    v.m = Row::new(16);
    v.b = Row::new(16);
    v.p = Row::new(8);
    v.f = Row::new(8);
    v.t_text = Text::array((7, 22));
    zx.restore(4110)?;
    for i in 1..=7 {
        v.t_text.set(i, zx.read_text()?);
    }
    for r in 1..=8 {
        v.f[r] = zx.read_integer()?;
    }
    for r in (10..=80).step_by(10) {
        for q in r + 1..r + 9 {
            v.a[q] = 32;
        }
    }
    Ok(())
}

/// Show rules.
/// Lines 3800 to 3890.
fn show_rules(zx: &mut Machine) -> Result<()> {
    draw_heading(zx)?;
    zx.println((
        NEWLINE, "You are ", ink(YELLOW), "H", ink(WHITE), " and play up the board.", NEWLINE,
        "I am ", ink(CYAN), "C", ink(WHITE), ", and I go first.",
    ))?;
    zx.println((
        NEWLINE, "Move one square diagonally", NEWLINE, "forward, or jump over one enemy", NEWLINE,
        "piece to capture it.",
    ))?;
    zx.println((
        NEWLINE, ink(CYAN), "A capture", tab(24), "1 point", NEWLINE, "Reaching the far row",
        tab(24), "1 point",
    ))?;
    zx.println((
        NEWLINE, "A piece that reaches the far row", "leaves the board. Five points", NEWLINE,
        "win; a side with no move loses.",
    ))?;
    zx.println((
        NEWLINE, "A square is its row, then its", NEWLINE, "column. Type ", ink(YELLOW), "22 33",
        ink(WHITE), " and ENTER", NEWLINE, "to move from 22 to 33.",
    ))?;
    zx.println((at(21, 5), ink(YELLOW), "Press any key to play"))?;
    zx.pause(0)?;
    zx.randomize(0)
}

/// Draw heading.
/// Lines 3600 to 3630.
fn draw_heading(zx: &mut Machine) -> Result<()> {
    zx.cls()?;
    zx.println((paper(RED), bright(1), tab(8), "S N I C K E R S", tab(0)))
}

/// New game.
/// Lines 3200 to 3360.
fn new_game(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    v.mine = 0;
    v.yours = 0;
    v.winner = 0;
    draw_heading(zx)?;
    for r in 1..=8 {
        zx.println((at(18 - 2 * r, 0), r, at(18, 3 * r - 1), r))?;
        zx.println((paper(WHITE), at(18 - 2 * r, 1), tab(25), at(19 - 2 * r, 1), tab(25)))?;
        let mut piece = EMPTY;
        if r < 3 {
            piece = HUMAN;
        }
        if r > 6 {
            piece = COMPUTER;
        }
        for q in (v.f[r]..=v.f[r] + 6).step_by(2) {
            let square = f64::from(q);
            v.a[q] = piece;
            draw_square(zx, v, square)?;
            zx.wait_ms(120)?;
        }
        zx.wait_ms(80)?;
    }
    zx.println((
        at(2, 26), ink(CYAN), "ME", at(14, 26), ink(YELLOW), "YOU", at(9, 26), ink(WHITE), "First",
        at(10, 26), "to 5",
    ))?;
    zx.println((at(21, 0), ink(YELLOW), "Move like 22 33, or Q to resign"))?;
    show_scores(zx, v)
}

/// Draw square.
/// Lines 1400 to 1440.
fn draw_square(zx: &mut Machine, v: &Variables, square: f64) -> Result<()> {
    let row = quotient(round(square), 10);
    let column = int(3.0 * (square - f64::from(10 * row)) - 2.0);
    let y = 18 - 2 * row;
    if v.a[square] == EMPTY {
        zx.println((
            paper(BLACK), ink(GREEN), at(y, column), " ", square, at(y + 1, column), "   ",
        ))?;
        return Ok(());
    }
    zx.println((
        paper(BLACK), ink(5 + i32::from(v.a[square] == HUMAN)), bright(1), at(y, column), " ",
        chr(v.a[square]), " ", at(y + 1, column), "▟█▙",
    ))
}

/// Show scores.
/// Lines 3400 to 3450.
fn show_scores(zx: &mut Machine, v: &Variables) -> Result<()> {
    zx.println((at(2, 30), v.mine, at(14, 30), v.yours))?;
    for i in 1..=5 {
        zx.println((
            at(4, 25 + i), ink(CYAN), Text::from(".*").char_at(1 + i32::from(i <= v.mine)),
            at(16, 25 + i), ink(YELLOW), Text::from(".*").char_at(1 + i32::from(i <= v.yours)),
        ))?;
        zx.wait_ms(42)?;
    }
    Ok(())
}

/// Computer turn.
/// Lines 1600 to 1670.
fn computer_turn(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    zx.println((at(20, 0), ink(CYAN), "Thinking...", tab(31)))?;
    let side = COMPUTER;
    let (ahead, _) = list_moves(v, side);
    if v.moves == 0 {
        zx.println((at(20, 0), ink(CYAN), "I cannot move, so I concede."))?;
        v.winner = HUMAN;
        return Ok(());
    }
    let (best, origin, target) = choose_move(zx, v);
    zx.println((at(20, 0), ink(CYAN), origin, " to ", target, ": ", v.t_text.get(best)))?;
    make_move(zx, v, ahead, origin, target, side)
}

/// List moves.
/// Lines 400 to 500.
fn list_moves(v: &mut Variables, side: i32) -> (i32, i32) {
    // A move is stored in m() as 100*origin+target. Of the human's, it is enough to find one.
    v.moves = 0;
    v.jumps = 0;
    v.contacts = 0;
    let ahead = i32::from(side == HUMAN) - i32::from(side == COMPUTER);
    let enemy = HUMAN + COMPUTER - side;
    for r in 1..=8 {
        for q in (v.f[r]..=v.f[r] + 6).step_by(2) {
            if v.a[q] == side {
                list_piece_moves(v, ahead, enemy, q);
            }
        }
        if v.moves != 0 && side == HUMAN {
            return (ahead, enemy);
        }
    }
    (ahead, enemy)
}

/// List piece moves.
/// Lines 200 to 300.
fn list_piece_moves(v: &mut Variables, ahead: i32, enemy: i32, q: i32) {
    // FN t: could the human jump a piece on q?  FN c: could the computer jump from q along d?
    let mut contact = false;
    for d in counting(9 * ahead, 11 * ahead, 2 * ahead) {
        let near = q + d;
        if v.a[near] == EMPTY {
            v.moves += 1;
            v.m[v.moves] = 100 * q + near;
        }
        if v.a[near] == enemy {
            contact = true;
            let far = near + d;
            if far > 10 && v.a[far] == EMPTY {
                v.moves += 1;
                v.m[v.moves] = 100 * q + far;
                v.jumps += 1;
            }
        }
    }
    if contact {
        v.contacts += 1;
        v.p[v.contacts] = q;
    }
}

/// Choose move.
/// Lines 1200 to 1330.
fn choose_move(zx: &mut Machine, v: &mut Variables) -> (i32, f64, f64) {
    let threats = count_threats(v);
    let before = threats;
    let mut best = 8;
    let mut ties = 0;
    for n in 1..=v.moves {
        let origin = v.m[n] / 100;
        let target = v.m[n] - 100 * origin;
        let mut tier = 8;
        if origin - target > 11 {
            tier = rate_capture(v, origin, target);
        }
        if v.jumps == 0 {
            tier = rate_step(v, before, origin, target);
        }
        if tier < best {
            best = tier;
            ties = 0;
        }
        if tier == best {
            ties += 1;
            v.b[ties] = v.m[n];
        }
    }
    let choice = v.b[1 + zx.rnd_below(ties)];
    let origin = f64::from(choice / 100);
    let target = f64::from(choice) - 100.0 * origin;
    (best, origin, target)
}

/// Count threats.
/// Lines 600 to 650.
fn count_threats(v: &Variables) -> i32 {
    // Only pieces in contact with the enemy, listed in p(), can be under threat.
    let mut threats = 0;
    for i in 1..=v.contacts {
        if v.a[v.p[i]] == COMPUTER {
            threats += i32::from(fn_t(v, v.p[i]));
        }
    }
    threats
}

/// Line 100.
fn fn_t(v: &Variables, q: i32) -> bool {
    v.a[q - 9] == HUMAN && v.a[q + 9] == EMPTY || v.a[q - 11] == HUMAN && v.a[q + 11] == EMPTY
}

/// Rate capture.
/// Lines 1000 to 1070.
fn rate_capture(v: &mut Variables, origin: i32, target: i32) -> i32 {
    // Tier 1 is safe and threatens another piece, 2 is safe, 3 can be taken back.
    let mut tier = 2;
    if target < 20 {
        return tier;
    }
    let taken = (origin + target) / 2;
    v.a[taken] = EMPTY;
    if target > 30 && (fn_c(v, target, -9) || fn_c(v, target, -11)) {
        tier = 1;
    }
    if fn_t(v, target) {
        tier = 3;
    }
    v.a[taken] = HUMAN;
    tier
}

/// Line 110.
fn fn_c(v: &Variables, q: i32, d: i32) -> bool {
    v.a[q + d] == HUMAN && v.a[q + 2 * d] == EMPTY
}

/// Rate step.
/// Lines 800 to 900.
fn rate_step(v: &mut Variables, before: i32, origin: i32, target: i32) -> i32 {
    // Tier 4 protects a piece, 5 reaches the back row, 6 is safe, 7 is merely legal.
    v.a[origin] = EMPTY;
    if target > 20 {
        v.a[target] = COMPUTER;
    }
    let mut threats = count_threats(v);
    let mut tier = 7;
    if target > 20 {
        threats += i32::from(fn_t(v, target));
    }
    if threats == before {
        tier = 6;
    }
    if target < 20 {
        tier = 5;
    }
    if threats < before {
        tier = 4;
    }
    v.a[target] = EMPTY;
    v.a[origin] = COMPUTER;
    tier
}

/// Make move.
/// Lines 2600 to 2720.
fn make_move(
    zx: &mut Machine,
    v: &mut Variables,
    ahead: i32,
    origin: f64,
    target: f64,
    side: i32,
) -> Result<()> {
    let mut points = 0;
    let mut square = origin;
    v.a[square] = EMPTY;
    draw_square(zx, v, square)?;
    square = target;
    v.a[square] = side;
    zx.flash(1)?;
    draw_square(zx, v, square)?;
    zx.flash(0)?;
    zx.beep(0.05, 12 + 7 * ahead)?;
    zx.pause(25)?;
    draw_square(zx, v, square)?;
    if f64::abs(target - origin) > 11.0 {
        square = floor((origin + target) / 2.0);
        points = score_piece(zx, v, ahead, points, square)?;
    }
    if !(20.0..=80.0).contains(&target) {
        square = target;
        points = score_piece(zx, v, ahead, points, square)?;
    }
    if points == 0 {
        return Ok(());
    }
    if side == HUMAN {
        v.yours += points;
    }
    if side == COMPUTER {
        v.mine += points;
    }
    show_scores(zx, v)?;
    if v.mine >= 5 || v.yours >= 5 {
        v.winner = side;
    }
    Ok(())
}

/// Score piece.
/// Lines 2800 to 2840.
fn score_piece(
    zx: &mut Machine,
    v: &mut Variables,
    ahead: i32,
    mut points: i32,
    square: f64,
) -> Result<i32> {
    points += 1;
    for i in 0..=3 {
        zx.beep(0.04, 12 + 4 * i * ahead)?;
        zx.wait_ms(34)?;
    }
    v.a[square] = EMPTY;
    draw_square(zx, v, square)?;
    Ok(points)
}

/// Human turn.
/// Lines 1800 to 1890.
fn human_turn(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    let side = HUMAN;
    let (ahead, enemy) = list_moves(v, side);
    if v.moves == 0 {
        zx.println((at(21, 0), "You have no move left.", tab(31)))?;
        v.winner = COMPUTER;
        return Ok(());
    }
    let mut origin: f64;
    let mut target: f64;
    loop {
        ask_for_move(zx, v)?;
        if v.winner != 0 {
            return Ok(());
        }
        (origin, target) = check_move(v, ahead, enemy);
        if v.e_text.is_empty() {
            break;
        }
        zx.println((at(21, 0), ink(YELLOW), &v.e_text, tab(31)))?;
        zx.beep(0.1, -12)?;
    }
    zx.println((at(21, 0), tab(31)))?;
    make_move(zx, v, ahead, origin, target, side)
}

/// Ask for move.
/// Lines 2000 to 2060.
fn ask_for_move(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    v.digits_ = 0;
    v.entry = 0.0;
    v.answer = zx.input_line("Your move: ")?;
    if v.answer == "q" || v.answer == "Q" {
        zx.println((at(21, 0), "You resign.", tab(31)))?;
        v.winner = COMPUTER;
        return Ok(());
    }
    collect_digits(v);
    if v.digits_ == 2 {
        v.answer = zx.input_line(("From ", v.entry, " to: "))?;
        collect_digits(v);
    }
    Ok(())
}

/// Collect digits.
/// Lines 2200 to 2270.
fn collect_digits(v: &mut Variables) {
    for i in 1..v.answer.length() + 1 {
        let digit = v.answer.char_at(i).code() - 48;
        if (0..=9).contains(&digit) {
            v.digits_ += 1;
            if v.digits_ < 5 {
                v.entry = 10.0 * v.entry + f64::from(digit);
            }
        }
    }
}

/// Check move.
/// Lines 2400 to 2520.
fn check_move(v: &mut Variables, ahead: i32, enemy: i32) -> (f64, f64) {
    v.e_text = Text::from("Type two squares, like 22 33.");
    let origin = floor(v.entry / 100.0);
    let target = v.entry - 100.0 * origin;
    if v.digits_ != 4 || origin < 11.0 || target < 11.0 {
        return (origin, target);
    }
    v.e_text = Text::from("Go one square diagonally up.");
    if target - origin > 11.0 {
        v.e_text = Text::from("You can only jump over me.");
    }
    if v.a[target] != EMPTY {
        v.e_text = digits(target) + " is not a free dark square.";
    }
    if v.a[origin] != HUMAN {
        v.e_text = "You have no piece on " + digits(origin) + ".";
        return (origin, target);
    }
    v.moves = 0;
    v.contacts = 0;
    let q = int(origin);
    list_piece_moves(v, ahead, enemy, q);
    for n in 1..=v.moves {
        if f64::from(v.m[n]) == v.entry {
            v.e_text = Text::from("");
        }
    }
    (origin, target)
}

/// Announce winner.
/// Lines 3000 to 3060.
fn announce_winner(zx: &mut Machine, v: &Variables) -> Result<()> {
    let mut e_text = Text::from("I WIN!");
    zx.restore(3070)?;
    if v.winner == HUMAN {
        e_text = Text::from("YOU WIN!");
        zx.restore(3080)?;
    }
    for y in 8..=11 {
        zx.println((paper(RED), at(y, 7), tab(19)))?;
        zx.wait_ms(20)?;
    }
    zx.println((
        paper(RED), at(9, 8), "GAME  OVER", at(10, 13.0 - f64::from(e_text.length()) / 2.0),
        ink(YELLOW), flash(1), &e_text,
    ))?;
    for _ in 1..=6 {
        let length = zx.read_integer()?;
        let pitch = zx.read_integer()?;
        zx.beep(f64::from(length) / 10.0, pitch)?;
        zx.wait_ms(52)?;
    }
    Ok(())
}

const DATA_3070: [i32; 12] = [2, 7, 2, 6, 2, 5, 2, 4, 2, 3, 6, -5];
const DATA_3080: [i32; 12] = [1, 0, 1, 4, 1, 7, 2, 12, 1, 7, 5, 12];
const DATA_4110: &[Datum] = data![
    "and you are next!", "a safe capture.", "a piece for a piece.", "guarding my piece.",
];
const DATA_4120: &[Datum] = data!["home for a point.", "a quiet move.", "it will have to do."];
const DATA_4130: [i32; 8] = [11, 22, 31, 42, 51, 62, 71, 82];

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| bas2rs_runtime::port::run(
            zx,
            start,
            &[(line(10), ())],
            "contact d near moves far jumps contacts ahead enemy r q threats i tier taken before \
                best ties n origin target choice row x y side winner digits entry digit points square \
                yours mine length pitch piece human computer empty",
            |zx, v: &mut Variables, ()| {
                play(zx, v)?;
                zx.end()
            },
        ),
        name: "snickers",
        model: Model::Ts2068,
        open_variables: true,
        data: &[
            (3070, &Datum::integers(DATA_3070)), (3080, &Datum::integers(DATA_3080)), (4110, DATA_4110),
            (4120, DATA_4120), (4130, &Datum::integers(DATA_4130)),
        ],
        text: b"\0\n5\0\xEASNICKERS: a race to five points on a draughts board\r\0\x144\0\xEAAft\
            er the TS2068 game of that name, author unknown\r\0\x1E\x0C\0\xEC4200\x0E\0\0h\x10\0\r\0\
            dZ\0\xCEt(q\x0E=a(qq)=a(q-9\x0E\0\0\t\0\0)=human\xC6a(q+9\x0E\0\0\t\0\0)=empty\xC5a(q-11\
            \x0E\0\0\x0B\0\0)=human\xC6a(q+11\x0E\0\0\x0B\0\0)=empty\r\0n6\0\xCEc(q\x0Ed)=aq,d\x0E=a\
            (qd)=a(q+d)=human\xC6a(q+2\x0E\0\0\x02\0\0*d)=empty\r\0\xC8\x12\0\xEAList piece \
            moves\r\0\xD2\x11\0\xF1contact=0\x0E\0\0\0\0\0\r\0\xDC.\0\xEBd=9\x0E\0\0\t\0\0*ahead\xCC\
            11\x0E\0\0\x0B\0\0*ahead\xCD2\x0E\0\0\x02\0\0*ahead\r\0\xE6\n\0\xF1near=q+d\r\0\xF0?\0\xFA\
            a(near)=empty\xCB\xF1moves=moves+1\x0E\0\0\x01\0\0:\xF1m(moves)=100\x0E\0\0d\0\0*q+near\r\
            \0\xFA\x1A\0\xFAa(near)\xC9enemy\xCB\xEC280\x0E\0\0\x18\x01\0\r\x01\x04\x1D\0\xF1contact\
            =1\x0E\0\0\x01\0\0:\xF1far=near+d\r\x01\x0E`\0\xFAfar>10\x0E\0\0\n\0\0\xCB\xFAa(far)=emp\
            ty\xCB\xF1moves=moves+1\x0E\0\0\x01\0\0:\xF1m(moves)=100\x0E\0\0d\0\0*q+far:\xF1jumps=ju\
            mps+1\x0E\0\0\x01\0\0\r\x01\x18\x03\0\xF3d\r\x01\"3\0\xFAcontact\xCB\xF1contacts=contact\
            s+1\x0E\0\0\x01\0\0:\xF1p(contacts)=q\r\x01,\x02\0\xFE\r\x01\x90\x0C\0\xEAList moves\r\x01\
            \x9A0\0\xF1moves=0\x0E\0\0\0\0\0:\xF1jumps=0\x0E\0\0\0\0\0:\xF1contacts=0\x0E\0\0\0\0\0\r\
            \x01\xA4$\0\xF1ahead=(side=human)-(side=computer)\r\x01\xAE\x1B\0\xF1enemy=human+compute\
            r-side\r\x01\xB8\x13\0\xEBr=1\x0E\0\0\x01\0\0\xCC8\x0E\0\0\x08\0\0\r\x01\xC2\x1D\0\xEBq=\
            f(r)\xCCf(r)+6\x0E\0\0\x06\0\0\xCD2\x0E\0\0\x02\0\0\r\x01\xCC\x16\0\xFAa(q)=side\xCB\xED\
            200\x0E\0\0\xC8\0\0\r\x01\xD6\x03\0\xF3q\r\x01\xE0\x14\0\xFAmoves\xC6side=human\xCB\xFE\r\
            \x01\xEA\x03\0\xF3r\r\x01\xF4\x02\0\xFE\r\x02X\x0F\0\xEACount threats\r\x02b\x11\0\xF1th\
            reats=0\x0E\0\0\0\0\0\r\x02l\x14\0\xEBi=1\x0E\0\0\x01\0\0\xCCcontacts\r\x02v,\0\xFAa(p(i\
            ))=computer\xCB\xF1threats=threats+\xA8t(p(i))\r\x02\x80\x03\0\xF3i\r\x02\x8A\x02\0\xFE\r\
            \x03 \x0B\0\xEARate step\r\x03*\x11\0\xF1a(origin)=empty\r\x034%\0\xFAtarget>20\x0E\0\0\x14\
            \0\0\xCB\xF1a(target)=computer\r\x03>\x0B\0\xED600\x0E\0\0X\x02\0\r\x03H\x0E\0\xF1tier=7\
            \x0E\0\0\x07\0\0\r\x03R-\0\xFAtarget>20\x0E\0\0\x14\0\0\xCB\xF1threats=threats+\xA8t(tar\
            get)\r\x03\\\x1E\0\xFAthreats=before\xCB\xF1tier=6\x0E\0\0\x06\0\0\r\x03f\x1F\0\xFAtarge\
            t<20\x0E\0\0\x14\0\0\xCB\xF1tier=5\x0E\0\0\x05\0\0\r\x03p\x1E\0\xFAthreats<before\xCB\xF1\
            tier=4\x0E\0\0\x04\0\0\r\x03z%\0\xF1a(target)=empty:\xF1a(origin)=computer\r\x03\x84\x02\
            \0\xFE\r\x03\xE8\x0E\0\xEARate capture\r\x03\xF2\x0E\0\xF1tier=2\x0E\0\0\x02\0\0\r\x03\xFC\
            \x13\0\xFAtarget<20\x0E\0\0\x14\0\0\xCB\xFE\r\x04\x062\0\xF1taken=\xBA((origin+target)/2\
            \x0E\0\0\x02\0\0):\xF1a(taken)=empty\r\x04\x10I\0\xFAtarget>30\x0E\0\0\x1E\0\0\xCB\xFA\xA8\
            c(target,-9\x0E\0\0\t\0\0)\xC5\xA8c(target,-11\x0E\0\0\x0B\0\0)\xCB\xF1tier=1\x0E\0\0\x01\
            \0\0\r\x04\x1A\x1A\0\xFA\xA8t(target)\xCB\xF1tier=3\x0E\0\0\x03\0\0\r\x04$\x10\0\xF1a(ta\
            ken)=human\r\x04.\x02\0\xFE\r\x04\xB0\r\0\xEAChoose move\r\x04\xBA\x1B\0\xED600\x0E\0\0X\
            \x02\0:\xF1before=threats\r\x04\xC4\x1C\0\xF1best=8\x0E\0\0\x08\0\0:\xF1ties=0\x0E\0\0\0\
            \0\0\r\x04\xCE\x11\0\xEBn=1\x0E\0\0\x01\0\0\xCCmoves\r\x04\xD88\0\xF1origin=\xBA(m(n)/10\
            0\x0E\0\0d\0\0):\xF1target=m(n)-100\x0E\0\0d\0\0*origin\r\x04\xE2\x0E\0\xF1tier=8\x0E\0\0\
            \x08\0\0\r\x04\xEC$\0\xFAorigin-target>11\x0E\0\0\x0B\0\0\xCB\xED1000\x0E\0\0\xE8\x03\0\r\
            \x04\xF6\x1A\0\xFAjumps=0\x0E\0\0\0\0\0\xCB\xED800\x0E\0\0 \x03\0\r\x05\0$\0\xFAtier<bes\
            t\xCB\xF1best=tier:\xF1ties=0\x0E\0\0\0\0\0\r\x05\n,\0\xFAtier=best\xCB\xF1ties=ties+1\x0E\
            \0\0\x01\0\0:\xF1b(ties)=m(n)\r\x05\x14\x03\0\xF3n\r\x05\x1E\x1D\0\xF1choice=b(1\x0E\0\0\
            \x01\0\0+\xBA(\xA5*ties))\r\x05(<\0\xF1origin=\xBA(choice/100\x0E\0\0d\0\0):\xF1target=c\
            hoice-100\x0E\0\0d\0\0*origin\r\x052\x02\0\xFE\r\x05x\r\0\xEADraw square\r\x05\x82Y\0\xF1\
            row=\xBA(square/10\x0E\0\0\n\0\0):\xF1x=3\x0E\0\0\x03\0\0*(square-10\x0E\0\0\n\0\0*row)-\
            2\x0E\0\0\x02\0\0:\xF1y=18\x0E\0\0\x12\0\0-2\x0E\0\0\x02\0\0*row\r\x05\x8CI\0\xFAa(squar\
            e)=empty\xCB\xF5\xDA0\x0E\0\0\0\0\0;\xD94\x0E\0\0\x04\0\0;\xACy,x;\" \";square;\xACy+1\x0E\
            \0\0\x01\0\0,x;\"   \":\xFE\r\x05\x96Y\0\xF5\xDA0\x0E\0\0\0\0\0;\xD95\x0E\0\0\x05\0\0+(a\
            (square)=human);\xDC1\x0E\0\0\x01\0\0;\xACy,x;\" \";\xC2a(square);\" \";\xACy+1\x0E\0\0\x01\
            \0\0,x;\"\x8D\x8F\x8E\"\r\x05\xA0\x02\0\xFE\r\x06@\x0F\0\xEAComputer turn\r\x06J4\0\xF5\xAC\
            20\x0E\0\0\x14\0\0,0\x0E\0\0\0\0\0;\xD95\x0E\0\0\x05\0\0;\"Thinking...\";\xAD31\x0E\0\0\x1F\
            \0\0\r\x06T\x1A\0\xF1side=computer:\xED400\x0E\0\0\x90\x01\0\r\x06^Z\0\xFAmoves=0\x0E\0\0\
            \0\0\0\xCB\xF5\xAC20\x0E\0\0\x14\0\0,0\x0E\0\0\0\0\0;\xD95\x0E\0\0\x05\0\0;\"I cannot \
            move, so I concede.\":\xF1winner=human:\xFE\r\x06h\x0C\0\xED1200\x0E\0\0\xB0\x04\0\r\x06\
            r?\0\xF5\xAC20\x0E\0\0\x14\0\0,0\x0E\0\0\0\0\0;\xD95\x0E\0\0\x05\0\0;origin;\" to \
            \";target;\": \";t$(best)\r\x06|\x0C\0\xED2600\x0E\0\0(\n\0\r\x06\x86\x02\0\xFE\r\x07\x08\
            \x0C\0\xEAHuman turn\r\x07\x12\x17\0\xF1side=human:\xED400\x0E\0\0\x90\x01\0\r\x07\x1CX\0\
            \xFAmoves=0\x0E\0\0\0\0\0\xCB\xF5\xAC21\x0E\0\0\x15\0\0,0\x0E\0\0\0\0\0;\"You have \
            no move left.\";\xAD31\x0E\0\0\x1F\0\0:\xF1winner=computer:\xFE\r\x07&\x0C\0\xED2000\x0E\
            \0\0\xD0\x07\0\r\x070\n\0\xFAwinner\xCB\xFE\r\x07:\x0C\0\xED2400\x0E\0\0`\t\0\r\x07DP\0\xFA\
            e$\xC9\"\"\xCB\xF5\xAC21\x0E\0\0\x15\0\0,0\x0E\0\0\0\0\0;\xD96\x0E\0\0\x06\0\0;e$;\xAD31\
            \x0E\0\0\x1F\0\0:\xD7.1\x0E}L\xCC\xCC\xCD,-12\x0E\0\0\x0C\0\0:\xEC1830\x0E\0\0&\x07\0\r\x07\
            N\x1D\0\xF5\xAC21\x0E\0\0\x15\0\0,0\x0E\0\0\0\0\0;\xAD31\x0E\0\0\x1F\0\0\r\x07X\x0C\0\xED\
            2600\x0E\0\0(\n\0\r\x07b\x02\0\xFE\r\x07\xD0\x0E\0\xEAAsk for move\r\x07\xDA\x1F\0\xF1di\
            gits=0\x0E\0\0\0\0\0:\xF1entry=0\x0E\0\0\0\0\0\r\x07\xE4\x13\0\xEE\"Your move: \";\xCAk$\
            \r\x07\xEEM\0\xFAk$=\"q\"\xC5k$=\"Q\"\xCB\xF5\xAC21\x0E\0\0\x15\0\0,0\x0E\0\0\0\0\0;\"Yo\
            u resign.\";\xAD31\x0E\0\0\x1F\0\0:\xF1winner=computer:\xFE\r\x07\xF8\x0C\0\xED2200\x0E\0\
            \0\x98\x08\0\r\x08\x029\0\xFAdigits=2\x0E\0\0\x02\0\0\xCB\xEE\"From \";(entry);\" \
            to: \";\xCAk$:\xED2200\x0E\0\0\x98\x08\0\r\x08\x0C\x02\0\xFE\r\x08\x98\x10\0\xEACollect \
            digits\r\x08\xA2\x0F\0\xEBi=1\x0E\0\0\x01\0\0\xCC\xB1k$\r\x08\xAC\x17\0\xF1digit=\xAFk$(\
            i)-48\x0E\0\x000\0\0\r\x08\xB6)\0\xFAdigit<0\x0E\0\0\0\0\0\xC5digit>9\x0E\0\0\t\0\0\xCB\xEC\
            2260\x0E\0\0\xD4\x08\0\r\x08\xC0\x17\0\xF1digits=digits+1\x0E\0\0\x01\0\0\r\x08\xCA,\0\xFA\
            digits<5\x0E\0\0\x05\0\0\xCB\xF1entry=10\x0E\0\0\n\0\0*entry+digit\r\x08\xD4\x03\0\xF3i\r\
            \x08\xDE\x02\0\xFE\r\t`\x0C\0\xEACheck move\r\tj$\0\xF1e$=\"Type two squares, like \
            22 33.\"\r\tt:\0\xF1origin=\xBA(entry/100\x0E\0\0d\0\0):\xF1target=entry-100\x0E\0\0d\0\0\
            *origin\r\t~2\0\xFAdigits\xC94\x0E\0\0\x04\0\0\xC5origin<11\x0E\0\0\x0B\0\0\xC5target<11\
            \x0E\0\0\x0B\0\0\xCB\xFE\r\t\x88#\0\xF1e$=\"Go one square diagonally up.\"\r\t\x929\0\xFA\
            target-origin>11\x0E\0\0\x0B\0\0\xCB\xF1e$=\"You can only jump over me.\"\r\t\x9C;\0\xFA\
            a(target)\xC9empty\xCB\xF1e$=\xC1target+\" is not a free dark square.\"\r\t\xA6;\0\xFAa(\
            origin)\xC9human\xCB\xF1e$=\"You have no piece on \"+\xC1origin+\".\":\xFE\r\t\xB06\0\xF1\
            moves=0\x0E\0\0\0\0\0:\xF1contacts=0\x0E\0\0\0\0\0:\xF1q=origin:\xED200\x0E\0\0\xC8\0\0\r\
            \t\xBA\x11\0\xEBn=1\x0E\0\0\x01\0\0\xCCmoves\r\t\xC4\x13\0\xFAm(n)=entry\xCB\xF1e$=\"\"\r\
            \t\xCE\x03\0\xF3n\r\t\xD8\x02\0\xFE\r\n(\x0B\0\xEAMake move\r\n2\x10\0\xF1points=0\x0E\0\
            \0\0\0\0\r\n<,\0\xF1square=origin:\xF1a(square)=empty:\xED1400\x0E\0\0x\x05\0\r\nF=\0\xF1\
            square=target:\xF1a(square)=side:\xDB1\x0E\0\0\x01\0\0:\xED1400\x0E\0\0x\x05\0:\xDB0\x0E\
            \0\0\0\0\0\r\nP8\0\xD7.05\x0E|L\xCC\xCC\xCE,12\x0E\0\0\x0C\0\0+7\x0E\0\0\x07\0\0*ahead:\xF2\
            25\x0E\0\0\x19\0\0:\xED1400\x0E\0\0x\x05\0\r\nZJ\0\xFA\xBD(target-origin)>11\x0E\0\0\x0B\
            \0\0\xCB\xF1square=\xBA((origin+target)/2\x0E\0\0\x02\0\0):\xED2800\x0E\0\0\xF0\n\0\r\nd\
            <\0\xFAtarget<20\x0E\0\0\x14\0\0\xC5target>80\x0E\0\0P\0\0\xCB\xF1square=target:\xED2800\
            \x0E\0\0\xF0\n\0\r\nn\x12\0\xFApoints=0\x0E\0\0\0\0\0\xCB\xFE\r\nx \0\xFAside=human\xCB\xF1\
            yours=yours+points\r\n\x82!\0\xFAside=computer\xCB\xF1mine=mine+points\r\n\x8C\x0C\0\xED\
            3400\x0E\0\0H\r\0\r\n\x96)\0\xFAmine\xC85\x0E\0\0\x05\0\0\xC5yours\xC85\x0E\0\0\x05\0\0\xCB\
            \xF1winner=side\r\n\xA0\x02\0\xFE\r\n\xF0\r\0\xEAScore piece\r\n\xFA\x17\0\xF1points=poi\
            nts+1\x0E\0\0\x01\0\0\r\x0B\x04:\0\xEBi=0\x0E\0\0\0\0\0\xCC3\x0E\0\0\x03\0\0:\xD7.04\x0E\
            |#\xD7\n>,12\x0E\0\0\x0C\0\0+4\x0E\0\0\x04\0\0*i*ahead:\xF3i\r\x0B\x0E\x1D\0\xF1a(square\
            )=empty:\xED1400\x0E\0\0x\x05\0\r\x0B\x18\x02\0\xFE\r\x0B\xB8\x11\0\xEAAnnounce \
            winner\r\x0B\xC2\x19\0\xF1e$=\"I WIN!\":\xE53070\x0E\0\0\xFE\x0B\0\r\x0B\xCC)\0\xFAwinne\
            r=human\xCB\xF1e$=\"YOU WIN!\":\xE53080\x0E\0\0\x08\x0C\0\r\x0B\xD66\0\xEBy=8\x0E\0\0\x08\
            \0\0\xCC11\x0E\0\0\x0B\0\0:\xF5\xDA2\x0E\0\0\x02\0\0;\xACy,7\x0E\0\0\x07\0\0;\xAD19\x0E\0\
            \0\x13\0\0:\xF3y\r\x0B\xE0\\\0\xF5\xDA2\x0E\0\0\x02\0\0;\xAC9\x0E\0\0\t\0\0,8\x0E\0\0\x08\
            \0\0;\"GAME  OVER\";\xAC10\x0E\0\0\n\0\0,13\x0E\0\0\r\0\0-\xB1e$/2\x0E\0\0\x02\0\0;\xD96\
            \x0E\0\0\x06\0\0;\xDB1\x0E\0\0\x01\0\0;e$\r\x0B\xEA;\0\xEBi=1\x0E\0\0\x01\0\0\xCC6\x0E\0\
            \0\x06\0\0:\xE3length,pitch:\xD7length/10\x0E\0\0\n\0\0,pitch:\xF3i\r\x0B\xF4\x02\0\xFE\r\
            \x0B\xFEb\0\xE42\x0E\0\0\x02\0\0,7\x0E\0\0\x07\0\0,2\x0E\0\0\x02\0\0,6\x0E\0\0\x06\0\0,2\
            \x0E\0\0\x02\0\0,5\x0E\0\0\x05\0\0,2\x0E\0\0\x02\0\0,4\x0E\0\0\x04\0\0,2\x0E\0\0\x02\0\0\
            ,3\x0E\0\0\x03\0\0,6\x0E\0\0\x06\0\0,-5\x0E\0\0\x05\0\0\r\x0C\x08c\0\xE41\x0E\0\0\x01\0\0\
            ,0\x0E\0\0\0\0\0,1\x0E\0\0\x01\0\0,4\x0E\0\0\x04\0\0,1\x0E\0\0\x01\0\0,7\x0E\0\0\x07\0\0\
            ,2\x0E\0\0\x02\0\0,12\x0E\0\0\x0C\0\0,1\x0E\0\0\x01\0\0,7\x0E\0\0\x07\0\0,5\x0E\0\0\x05\0\
            \0,12\x0E\0\0\x0C\0\0\r\x0C\x80\n\0\xEANew game\r\x0C\x8A-\0\xF1mine=0\x0E\0\0\0\0\0:\xF1\
            yours=0\x0E\0\0\0\0\0:\xF1winner=0\x0E\0\0\0\0\0\r\x0C\x94\x0C\0\xED3600\x0E\0\0\x10\x0E\
            \0\r\x0C\x9E\x13\0\xEBr=1\x0E\0\0\x01\0\0\xCC8\x0E\0\0\x08\0\0\r\x0C\xA8=\0\xF5\xAC18\x0E\
            \0\0\x12\0\0-2\x0E\0\0\x02\0\0*r,0\x0E\0\0\0\0\0;r;\xAC18\x0E\0\0\x12\0\0,3\x0E\0\0\x03\0\
            \0*r-1\x0E\0\0\x01\0\0;r\r\x0C\xB2V\0\xF5\xDA7\x0E\0\0\x07\0\0;\xAC18\x0E\0\0\x12\0\0-2\x0E\
            \0\0\x02\0\0*r,1\x0E\0\0\x01\0\0;\xAD25\x0E\0\0\x19\0\0;\xAC19\x0E\0\0\x13\0\0-2\x0E\0\0\
            \x02\0\0*r,1\x0E\0\0\x01\0\0;\xAD25\x0E\0\0\x19\0\0\r\x0C\xBC\r\0\xF1piece=empty\r\x0C\xC6\
            \x18\0\xFAr<3\x0E\0\0\x03\0\0\xCB\xF1piece=human\r\x0C\xD0\x1B\0\xFAr>6\x0E\0\0\x06\0\0\xCB\
            \xF1piece=computer\r\x0C\xDA\x1D\0\xEBq=f(r)\xCCf(r)+6\x0E\0\0\x06\0\0\xCD2\x0E\0\0\x02\0\
            \0\r\x0C\xE4\"\0\xF1square=q:\xF1a(q)=piece:\xED1400\x0E\0\0x\x05\0\r\x0C\xEE\x03\0\xF3q\
            \r\x0C\xF8\x03\0\xF3r\r\r\x02\x80\0\xF5\xAC2\x0E\0\0\x02\0\0,26\x0E\0\0\x1A\0\0;\xD95\x0E\
            \0\0\x05\0\0;\"ME\";\xAC14\x0E\0\0\x0E\0\0,26\x0E\0\0\x1A\0\0;\xD96\x0E\0\0\x06\0\0;\"YO\
            U\";\xAC9\x0E\0\0\t\0\0,26\x0E\0\0\x1A\0\0;\xD97\x0E\0\0\x07\0\0;\"First\";\xAC10\x0E\0\0\
            \n\0\0,26\x0E\0\0\x1A\0\0;\"to 5\"\r\r\x0C>\0\xF5\xAC21\x0E\0\0\x15\0\0,0\x0E\0\0\0\0\0;\
            \xD96\x0E\0\0\x06\0\0;\"Move like 22 33, or Q to resign\"\r\r\x16\x0C\0\xED3400\x0E\0\0H\
            \r\0\r\r \x02\0\xFE\r\rH\r\0\xEAShow scores\r\rR1\0\xF5\xAC2\x0E\0\0\x02\0\0,30\x0E\0\0\x1E\
            \0\0;mine;\xAC14\x0E\0\0\x0E\0\0,30\x0E\0\0\x1E\0\0;yours\r\r\\\x13\0\xEBi=1\x0E\0\0\x01\
            \0\0\xCC5\x0E\0\0\x05\0\0\r\rfk\0\xF5\xAC4\x0E\0\0\x04\0\0,25\x0E\0\0\x19\0\0+i;\xD95\x0E\
            \0\0\x05\0\0;\".*\"(1\x0E\0\0\x01\0\0+(i\xC7mine));\xAC16\x0E\0\0\x10\0\0,25\x0E\0\0\x19\
            \0\0+i;\xD96\x0E\0\0\x06\0\0;\".*\"(1\x0E\0\0\x01\0\0+(i\xC7yours))\r\rp\x03\0\xF3i\r\rz\
            \x02\0\xFE\r\x0E\x10\x0E\0\xEADraw heading\r\x0E\x1A\x02\0\xFB\r\x0E$7\0\xF5\xDA2\x0E\0\0\
            \x02\0\0;\xDC1\x0E\0\0\x01\0\0;\xAD8\x0E\0\0\x08\0\0;\"S N I C K E R S\";\xAD0\x0E\0\0\0\
            \0\0\r\x0E.\x02\0\xFE\r\x0E\xD8\x0C\0\xEAShow rules\r\x0E\xE2\x0C\0\xED3600\x0E\0\0\x10\x0E\
            \0\r\x0E\xECo\0\xF5'\"You are \";\xD96\x0E\0\0\x06\0\0;\"H\";\xD97\x0E\0\0\x07\0\0;\" \
            and play up the board.\"'\"I am \";\xD95\x0E\0\0\x05\0\0;\"C\";\xD97\x0E\0\0\x07\0\0;\", \
            and I go first.\"\r\x0E\xF6X\0\xF5'\"Move one square diagonally\"'\"forward, or \
            jump over one enemy\"'\"piece to capture it.\"\r\x0F\0V\0\xF5'\xD95\x0E\0\0\x05\0\0;\"A \
            capture\";\xAD24\x0E\0\0\x18\0\0;\"1 point\"'\"Reaching the far row\";\xAD24\x0E\0\0\x18\
            \0\0;\"1 point\"\r\x0F\ng\0\xF5'\"A piece that reaches the far row\";\"leaves the \
            board. Five points\"'\"win; a side with no move loses.\"\r\x0F\x14r\0\xF5'\"A square \
            is its row, then its\"'\"column. Type \";\xD96\x0E\0\0\x06\0\0;\"22 33\";\xD97\x0E\0\0\x07\
            \0\0;\" and ENTER\"'\"to move from 22 to 33.\"\r\x0F\x1E4\0\xF5\xAC21\x0E\0\0\x15\0\0,5\x0E\
            \0\0\x05\0\0;\xD96\x0E\0\0\x06\0\0;\"Press any key to play\"\r\x0F(\x0B\0\xF20\x0E\0\0\0\
            \0\0:\xF9\r\x0F2\x02\0\xFE\r\x0F\xA0\x08\0\xEASet up\r\x0F\xAA-\0\xE71\x0E\0\0\x01\0\0:\xDA\
            1\x0E\0\0\x01\0\0:\xD97\x0E\0\0\x07\0\0:\xDC0\x0E\0\0\0\0\0:\xDB0\x0E\0\0\0\0\0\r\x0F\xB4\
            '\0\xF1human=\xAF\"H\":\xF1computer=\xAF\"C\":\xF1empty=\xAF\".\"\r\x0F\xBEV\0\xE9a(110\x0E\
            \0\0n\0\0):\xE9m(16\x0E\0\0\x10\0\0):\xE9b(16\x0E\0\0\x10\0\0):\xE9p(8\x0E\0\0\x08\0\0):\
            \xE9f(8\x0E\0\0\x08\0\0):\xE9t$(7\x0E\0\0\x07\0\0,22\x0E\0\0\x16\0\0)\r\x0F\xC8\x0C\0\xE5\
            4110\x0E\0\0\x0E\x10\0\r\x0F\xD2\x1D\0\xEBi=1\x0E\0\0\x01\0\0\xCC7\x0E\0\0\x07\0\0:\xE3t\
            $(i):\xF3i\r\x0F\xDC\x1C\0\xEBr=1\x0E\0\0\x01\0\0\xCC8\x0E\0\0\x08\0\0:\xE3f(r):\xF3r\r\x0F\
            \xE6\x1E\0\xEBr=10\x0E\0\0\n\0\0\xCC80\x0E\0\0P\0\0\xCD10\x0E\0\0\n\0\0\r\x0F\xF0%\0\xEB\
            q=r+1\x0E\0\0\x01\0\0\xCCr+8\x0E\0\0\x08\0\0:\xF1a(q)=\xAF\" \":\xF3q\r\x0F\xFA\x03\0\xF3\
            r\r\x10\x04\x02\0\xFE\r\x10\x0ES\0\xE4\"and you are next!\",\"a safe capture.\",\"a \
            piece for a piece.\",\"guarding my piece.\"\r\x10\x18;\0\xE4\"home for a point.\",\"a \
            quiet move.\",\"it will have to do.\"\r\x10\"I\0\xE411\x0E\0\0\x0B\0\0,22\x0E\0\0\x16\0\0\
            ,31\x0E\0\0\x1F\0\0,42\x0E\0\0*\0\0,51\x0E\0\x003\0\0,62\x0E\0\0>\0\0,71\x0E\0\0G\0\0,82\
            \x0E\0\0R\0\0\r\x10h\x0C\0\xEAPlay games\r\x10r\x0C\0\xED4000\x0E\0\0\xA0\x0F\0\r\x10|\x0C\
            \0\xED3800\x0E\0\0\xD8\x0E\0\r\x10\x86\x0C\0\xED3200\x0E\0\0\x80\x0C\0\r\x10\x90\x0C\0\xED\
            1600\x0E\0\0@\x06\0\r\x10\x9A\x1C\0\xFAwinner=0\x0E\0\0\0\0\0\xCB\xED1800\x0E\0\0\x08\x07\
            \0\r\x10\xA4\x1C\0\xFAwinner=0\x0E\0\0\0\0\0\xCB\xEC4240\x0E\0\0\x90\x10\0\r\x10\xAE\x0C\
            \0\xED3000\x0E\0\0\xB8\x0B\0\r\x10\xB8\x1C\0\xEE\"Another game (y/n)? \";\xCAk$\r\x10\xC2\
            \x1B\0\xFAk$=\"y\"\xC5k$=\"Y\"\xCB\xEC4230\x0E\0\0\x86\x10\0\r\x10\xCC\x1B\0\xFAk$\xC9\"\
            n\"\xC6k$\xC9\"N\"\xCB\xEC4280\x0E\0\0\xB8\x10\0\r\x10\xD6\x02\0\xE2\r",
        ..Program::EMPTY
    };

    /// The variables that tapes and machine code see, by their names in the BASIC.
    impl Visible for Variables {
        fn each(&mut self, _: &mut dyn FnMut(&str, &mut dyn Stored)) {}
    }
}
