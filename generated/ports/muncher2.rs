// muncher2, a BASIC program for the ZX81, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit muncher2.bas --port

use bas2rs_runtime::port::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    s: i32,
    t: i32,
    b_text: Text,
    k_text: Text,
    x: i32,
    y: i32,
    count: i32,
    g_text: Text,
    r: i32,
    e: i32,
    a_text: Text,
    d_text: Text,
    u: i32,
    v_: i32,
    u1: i32,
    v1: i32,
    units: i32,
    gx: i32,
    gy: i32,
    gx1: i32,
    gy1: i32,
}

pub fn main() -> std::process::ExitCode {
    bas2rs_runtime::main(&PROGRAM)
}

/// Lines 1 to 9170.
fn play(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // MUNCHER II: A RECONSTRUCTION OF THE 1983 GAME BY JAMES S. BROADDUS, FROM ITS DESCRIPTION
    // Y,X is the muncher's row and column, E,R its heading and A$ its picture.
    // GX,GY and GX1,GY1 are the ghosts' rows and columns, U,V and U1,V1 their headings.
    // C is 1 while they chase and -1 while they flee; A is the chance that one misses a turn.
    // S is the score, and the level is clear when it reaches T.
    let mut high = 0;
    'loop_3: loop {
        let mut a = title_screen(zx)?;
        v.s = 0;
        v.t = 180;
        let mut lives = 3;
        let mut level = 1;
        'loop_8: loop {
            set_up(zx, v)?;
            draw_panel(zx, v, high, level)?;
            'loop_240: loop {
                let mut c = take_places(zx, v, lives)?;
                loop {
                    // K$ is the last key pressed and D$ the last one obeyed, so a turn waits for its opening.
                    zx.wait_ms(1600)?;
                    let key = zx.inkey()?;
                    c = part_260(zx, v, c, key.clone())?;
                    if v.s == v.t {
                        break 'loop_240;
                    }
                    if zx.rnd() >= a {
                        move_first_ghost(zx, v, c)?;
                    }
                    if zx.rnd() >= a {
                        move_second_ghost(zx, v, c)?;
                    }
                    if c != 1 {
                        c = part_500(zx, v, c)?;
                    }
                    zx.println((at(v.gx, v.gy), &v.g_text, at(v.gx1, v.gy1), &v.g_text))?;
                    if (v.gx != v.y || v.gy != v.x) && (v.gx1 != v.y || v.gy1 != v.x) {
                        continue;
                    }
                    // MEET A GHOST
                    if c == 1 {
                        break;
                    }
                    catch_ghosts(zx, v)?;
                }
                for i in 1..=8 {
                    zx.println((at(v.y, v.x), chr(v.a_text.code() + 128 * (i % 2))))?;
                    zx.wait_ms(1610)?;
                }
                zx.println((
                    at(v.gx, v.gy), v.b_text.char_at((v.gx, v.gy)), at(v.gx1, v.gy1),
                    v.b_text.char_at((v.gx1, v.gy1)),
                ))?;
                lives -= 1;
                if lives == 0 {
                    break 'loop_8;
                }
            }
            (a, level) = level_clear(zx, v, a, level)?;
        }
        high = i32::max(high, v.s);
        zx.println((
            at(7, 24), high, at(13, 24), " ", at(9, 3), "                 ", at(10, 3),
            "    [GAME OVER]    ",
        ))?;
        zx.println((
            at(11, 3), "                 ", at(12, 3), "  AGAIN? [Y] OR [N]  ", at(13, 3),
            "                 ",
        ))?;
        loop {
            let key = zx.inkey()?;
            if key == "Y" {
                continue 'loop_3;
            }
            if key == "N" {
                break;
            }
            zx.wait_ms(130)?;
        }
        zx.stop()?;
    }
}

/// TITLE SCREEN.
/// Lines 7000 to 7110.
fn title_screen(zx: &mut Machine) -> Result<f64> {
    zx.cls()?;
    zx.println((
        at(1, 6), "▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄", at(2, 6), "█████[MUNCHER II]█████", at(3, 6),
        "▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀",
    ))?;
    zx.println((at(5, 6), chr(139), " ", chr(139), "   > . . . . . *"))?;
    zx.println((
        at(8, 6), ".  DOT             1", at(9, 6), "*  POWER PELLET   10", at(10, 6),
        "£  BONUS          10", at(11, 6), chr(11), "  FLEEING GHOST  10",
    ))?;
    zx.println((
        at(14, 2), "[5] LEFT  [6] DOWN  [7] UP  [8] RIGHT", at(16, 5), "ANY LETTER STANDS STILL",
    ))?;
    zx.println((at(19, 2), "SKILL? [1] (EASY) TO [5] (HARD)"))?;
    let key = loop {
        let key = zx.inkey()?;
        if ("1"..="5").contains(&key) {
            break key;
        }
        zx.wait_ms(140)?;
    };
    let a = f64::from(35 - key.code()) / 10.0;
    zx.randomize(0)?;
    zx.cls()?;
    Ok(a)
}

/// Lines 8 to 230.
fn set_up(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    v.b_text = Text::array((21, 21));
    v.b_text.set(1, "▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒");
    v.b_text.set(2, "▒.........▒.........▒");
    v.b_text.set(3, "▒*▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒*▒");
    v.b_text.set(4, "▒.▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒.▒");
    v.b_text.set(5, "▒...................▒");
    v.b_text.set(6, "▒.▒▒▒.▒.▒▒▒▒▒.▒.▒▒▒.▒");
    v.b_text.set(7, "▒.▒▒▒.▒.▒▒▒▒▒.▒.▒▒▒.▒");
    v.b_text.set(8, "▒.....▒...▒...▒.....▒");
    v.b_text.set(9, "▒▒▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒▒▒");
    v.b_text.set(10, "▒▒▒▒▒.▒.......▒.▒▒▒▒▒");
    v.b_text.set(11, "▒▒▒▒▒.▒.▒▒▒▒▒.▒.▒▒▒▒▒");
    v.b_text.set(12, "-    .  ▒▒▒▒▒  .    -");
    v.b_text.set(13, "▒▒▒▒▒.▒ ▒▒▒▒▒ ▒.▒▒▒▒▒");
    v.b_text.set(14, "▒...................▒");
    v.b_text.set(15, "▒.▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒.▒");
    v.b_text.set(16, "▒*..▒..... .....▒..*▒");
    v.b_text.set(17, "▒▒▒.▒.▒.▒▒▒▒▒.▒.▒.▒▒▒");
    v.b_text.set(18, "▒.....▒...▒...▒.....▒");
    v.b_text.set(19, "▒.▒▒▒▒▒▒▒.▒.▒▒▒▒▒▒▒.▒");
    v.b_text.set(20, "▒...................▒");
    v.b_text.set(21, "▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒");
    for i in 1..=21 {
        zx.println((at(i, 1), v.b_text.get(i)))?;
        zx.wait_ms(53)?;
    }
    Ok(())
}

/// DRAW PANEL.
/// Lines 6000 to 6040.
fn draw_panel(zx: &mut Machine, v: &mut Variables, high: i32, level: i32) -> Result<()> {
    zx.println((
        at(1, 23), "[MUNCHER]", at(3, 24), "SCORE", at(4, 24), "000000", at(6, 24), "HIGH",
        at(7, 24), high,
    ))?;
    zx.println((at(9, 24), "LEVEL", at(10, 24), level, at(12, 24), "LIVES"))?;
    show_score(zx, v)
}

/// SHOW SCORE.
/// Lines 6100 to 6180.
fn show_score(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    let mut p = f64::from(v.s);
    for j in (24..=29).rev() {
        let q = floor(p / 10.0);
        zx.println((at(4, j), chr(28.0 + p - 10.0 * q)))?;
        p = q;
        if p == 0.0 {
            break;
        }
        zx.wait_ms(160)?;
    }
    v.units = v.s % 10;
    Ok(())
}

/// TAKE PLACES.
/// Lines 6200 to 6300.
fn take_places(zx: &mut Machine, v: &mut Variables, lives: i32) -> Result<i32> {
    v.y = 16;
    v.x = 11;
    v.a_text = Text::from(">");
    v.k_text = Text::from("");
    stand_still(v);
    v.gx = 10;
    v.gy = 10;
    v.u = 0;
    v.v_ = -1;
    v.gx1 = 10;
    v.gy1 = 12;
    v.u1 = 0;
    v.v1 = 1;
    let c = 1;
    v.g_text = chr(139);
    zx.println((
        at(13, 24), Text::from(">>>").slice(..=lives), "  ", at(19, 24), "      ", at(16, 24),
        "[READY]",
    ))?;
    zx.println((at(v.y, v.x), &v.a_text, at(v.gx, v.gy), &v.g_text, at(v.gx1, v.gy1), &v.g_text))?;
    wait_a_moment(zx)?;
    zx.println((at(16, 24), "     "))?;
    Ok(c)
}

/// STAND STILL.
/// Lines 4000 to 4020.
fn stand_still(v: &mut Variables) {
    v.r = 0;
    v.e = 0;
    v.d_text = v.k_text.clone();
}

/// WAIT A MOMENT.
/// Lines 6400 to 6430.
fn wait_a_moment(zx: &mut Machine) -> Result<()> {
    // PAUSE would blink the screen of a real ZX81.
    zx.wait_ms(17000)
}

/// Lines 260 to 400.
fn part_260(zx: &mut Machine, v: &mut Variables, mut c: i32, key: Text) -> Result<i32> {
    if !key.is_empty() {
        v.k_text = key.clone();
    }
    if v.k_text != v.d_text {
        if v.k_text == "8" {
            go_right(zx, v)?;
        }
        if v.k_text == "5" {
            go_left(zx, v)?;
        }
        if v.k_text == "7" {
            subroutine_1700(v);
        }
        if v.k_text == "6" {
            go_down(v);
        }
        if !("5"..="8").contains(&v.k_text) {
            stand_still(v);
        }
    }
    if v.y == 12 {
        if v.x + v.r == 21 {
            go_right(zx, v)?;
        }
        if v.x + v.r == 1 {
            go_left(zx, v)?;
        }
    }
    if zx.rnd() < 0.02 {
        place_bonus(zx, v)?;
    }
    let c_text = v.b_text.char_at((v.y + v.e, v.x + v.r));
    if c_text == "▒" {
        return Ok(c);
    }
    zx.println((at(v.y, v.x), " ", at(v.y + v.e, v.x + v.r), &v.a_text))?;
    v.x += v.r;
    v.y += v.e;
    if c_text != " " {
        if c_text == "*" {
            c = eat_pellet(zx, v)?;
        }
        if c_text == "£" {
            score_ten(zx, v)?;
        }
        if c_text == "." {
            eat_dot(zx, v)?;
        }
        v.b_text.set((v.y, v.x), " ");
    }
    Ok(c)
}

/// GO RIGHT.
/// Lines 1500 to 1550.
fn go_right(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    if v.b_text.char_at((v.y, v.x + 1)) == "▒" {
        return Ok(());
    }
    let check = v.b_text.char_at((v.y, v.x + 1)) != "-";
    if !check {
        zx.println((at(v.y, v.x), " "))?;
        v.x = 2;
    }
    v.r = 1;
    v.e = 0;
    v.a_text = Text::from(">");
    v.d_text = Text::from("8");
    Ok(())
}

/// GO LEFT.
/// Lines 1600 to 1650.
fn go_left(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    if v.b_text.char_at((v.y, v.x - 1)) == "▒" {
        return Ok(());
    }
    let check = v.b_text.char_at((v.y, v.x - 1)) != "-";
    if !check {
        zx.println((at(v.y, v.x), " "))?;
        v.x = 20;
    }
    v.r = -1;
    v.e = 0;
    v.a_text = Text::from("<");
    v.d_text = Text::from("5");
    Ok(())
}

/// Lines 1700 to 1730.
fn subroutine_1700(v: &mut Variables) {
    // GO UP
    if v.b_text.char_at((v.y - 1, v.x)) == "▒" {
        return;
    }
    v.r = 0;
    v.e = -1;
    v.a_text = Text::from("A");
    v.d_text = Text::from("7");
}

/// GO DOWN.
/// Lines 1800 to 1830.
fn go_down(v: &mut Variables) {
    if v.b_text.char_at((v.y + 1, v.x)) == "▒" {
        return;
    }
    v.r = 0;
    v.e = 1;
    v.a_text = Text::from("V");
    v.d_text = Text::from("6");
}

/// PLACE BONUS.
/// Lines 1000 to 1040.
fn place_bonus(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    if v.b_text.char_at((14, 11)) == "£" || v.y == 14 && v.x == 11 {
        return Ok(());
    }
    if v.b_text.char_at((14, 11)) == "." {
        v.t -= 1;
    }
    v.t += 10;
    v.b_text.set((14, 11), "£");
    zx.println((at(14, 11), "£"))
}

/// EAT PELLET.
/// Lines 2000 to 2060.
fn eat_pellet(zx: &mut Machine, v: &mut Variables) -> Result<i32> {
    let c = -1;
    v.count = 0;
    v.u = -v.u;
    v.v_ = -v.v_;
    v.u1 = -v.u1;
    v.v1 = -v.v1;
    zx.println((at(19, 24), "▒▒▒▒▒▒"))?;
    v.t += 10;
    score_ten(zx, v)?;
    Ok(c)
}

/// SCORE TEN.
/// Lines 2100 to 2130.
fn score_ten(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    v.s += 10;
    show_score(zx, v)
}

/// EAT DOT.
/// Lines 2200 to 2250.
fn eat_dot(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // Printing a number takes a ZX81 longer than a whole move, so most dots change one digit.
    v.s += 1;
    v.units += 1;
    if v.units == 10 {
        show_score(zx, v)?;
    }
    zx.println((at(4, 29), chr(28 + v.units)))
}

/// MOVE FIRST GHOST.
/// Lines 3000 to 3042.
fn move_first_ghost(zx: &mut Machine, v: &mut Variables, c: i32) -> Result<()> {
    // A ghost never doubles back. The first closes in by rows, the second by columns.
    if v.gx == v.y && v.gy == v.x {
        return Ok(());
    }
    let mut p = c * sgn(v.y - v.gx);
    let mut q = 0;
    'to_3034: {
        'to_3030: {
            if p != 0 && p + v.u != 0 && v.b_text.char_at((v.gx + p, v.gy)) != "▒" {
                break 'to_3030;
            }
            p = 0;
            q = c * sgn(v.x - v.gy);
            if q != 0 && q + v.v_ != 0 && v.b_text.char_at((v.gx, v.gy + q)) != "▒" {
                break 'to_3030;
            }
            if v.b_text.char_at((v.gx + v.u, v.gy + v.v_)) != "▒" {
                break 'to_3034;
            }
            p = v.v_;
            q = v.u;
            if v.b_text.char_at((v.gx + p, v.gy + q)) == "▒" {
                p = -p;
                q = -q;
            }
        }
        v.u = p;
        v.v_ = q;
    }
    if i32::abs(v.gy + v.v_ - 11) == 10 {
        v.v_ = -v.v_;
    }
    zx.println((
        at(v.gx, v.gy), v.b_text.char_at((v.gx, v.gy)), at(v.gx + v.u, v.gy + v.v_), &v.g_text,
    ))?;
    v.gx += v.u;
    v.gy += v.v_;
    Ok(())
}

/// MOVE SECOND GHOST.
/// Lines 3050 to 3110.
fn move_second_ghost(zx: &mut Machine, v: &mut Variables, c: i32) -> Result<()> {
    if v.gx1 == v.y && v.gy1 == v.x {
        return Ok(());
    }
    let mut p = 0;
    let mut q = c * sgn(v.x - v.gy1);
    'to_3084: {
        'to_3080: {
            if q != 0 && q + v.v1 != 0 && v.b_text.char_at((v.gx1, v.gy1 + q)) != "▒" {
                break 'to_3080;
            }
            p = c * sgn(v.y - v.gx1);
            q = 0;
            if p != 0 && p + v.u1 != 0 && v.b_text.char_at((v.gx1 + p, v.gy1)) != "▒" {
                break 'to_3080;
            }
            if v.b_text.char_at((v.gx1 + v.u1, v.gy1 + v.v1)) != "▒" {
                break 'to_3084;
            }
            p = -v.v1;
            q = -v.u1;
            if v.b_text.char_at((v.gx1 + p, v.gy1 + q)) == "▒" {
                p = -p;
                q = -q;
            }
        }
        v.u1 = p;
        v.v1 = q;
    }
    if i32::abs(v.gy1 + v.v1 - 11) == 10 {
        v.v1 = -v.v1;
    }
    zx.println((
        at(v.gx1, v.gy1), v.b_text.char_at((v.gx1, v.gy1)), at(v.gx1 + v.u1, v.gy1 + v.v1),
        &v.g_text,
    ))?;
    v.gx1 += v.u1;
    v.gy1 += v.v1;
    Ok(())
}

/// Lines 500 to 515.
fn part_500(zx: &mut Machine, v: &mut Variables, mut c: i32) -> Result<i32> {
    v.count += 1;
    if v.count > 30 {
        c = 1;
    }
    v.g_text = chr(75 + 64 * c);
    zx.println((at(19, 24.0 + f64::from(30 - v.count + i32::from(c == 1)) / 6.0), " "))?;
    Ok(c)
}

/// CATCH GHOSTS.
/// Lines 8000 to 8110.
fn catch_ghosts(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // A caught ghost starts again at the end of the maze that is further from the muncher.
    if v.gy == v.x && v.gx == v.y {
        v.gx = 2 + 18 * i32::from(v.y < 11);
        v.gy = 10;
        v.t += 10;
        score_ten(zx, v)?;
    }
    if v.gy1 == v.x && v.gx1 == v.y {
        v.gx1 = 2 + 18 * i32::from(v.y < 11);
        v.gy1 = 12;
        v.t += 10;
        score_ten(zx, v)?;
    }
    zx.println((at(v.y, v.x), &v.a_text, at(v.gx, v.gy), &v.g_text, at(v.gx1, v.gy1), &v.g_text))
}

/// LEVEL CLEAR.
/// Lines 5000 to 5080.
fn level_clear(
    zx: &mut Machine,
    v: &mut Variables,
    mut a: f64,
    mut level: i32,
) -> Result<(f64, i32)> {
    for i in 1..=10 {
        zx.println((at(10, i), " >", at(10, 21 - i), "< "))?;
        zx.wait_ms(810)?;
    }
    zx.println((at(10, 1), "     LEVEL CLEAR     "))?;
    wait_a_moment(zx)?;
    level += 1;
    if a > 0.25 {
        a -= 0.1;
    }
    v.t += 180;
    Ok((a, level))
}

/// Lines 9590 to 9600.
#[allow(dead_code)]
fn save_program(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // GOTO 9590 saves a copy that runs when it is loaded.
    zx.resume_after(9590, 1);
    zx.save(v, "MUNCHER[2]", Content::program())?;
    zx.restart()?;
    play(zx, v)
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| bas2rs_runtime::port::run(
            zx,
            start,
            &[(line(1), ())],
            "",
            |zx, v: &mut Variables, ()| {
                play(zx, v)?;
                zx.end()
            },
        ),
        name: "muncher2",
        model: Model::Zx81,
        speed: 12f64,
        keys: "56781234ny",
        open_variables: true,
        text: b"\0\x01Z\0\xEA2:3(-*7\0..\x0E\0&\x007*(43897:(9.43\x004+\09-*\0\x1D%$\x1F\0,&2*\0\
            '>\0/&2*8\08\x1B\0'74&)):8\x1A\0+742\0.98\0)*8(7.59.43v\0\x02\x0E\0\xF1-.,-\x14\x1C~\0\0\
            \0\0\0v\0\x03\x0C\0\xED#\x1C\x1C\x1C~\x8DZ\xC0\0\0v\0\x04\x0B\0\xF18\x14\x1C~\0\0\0\0\0v\
            \0\x05\r\0\xF19\x14\x1D$\x1C~\x884\0\0\0v\0\x06\x0F\0\xF11.;*8\x14\x1F~\x82@\0\0\0v\0\x07\
            \x0F\0\xF11*;*1\x14\x1D~\x81\0\0\0\0v\0\x08\x17\0\xE9'\r\x10\x1E\x1D~\x85(\0\0\0\x1A\x1E\
            \x1D~\x85(\0\0\0\x11v\0\n%\0\xF1'\r\x10\x1D~\x81\0\0\0\0\x11\x14\x0B\x08\x08\x08\x08\x08\
            \x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x0Bv\0\x14%\0\xF1'\r\x10\
            \x1E~\x82\0\0\0\0\x11\x14\x0B\x08\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x08\x1B\x1B\x1B\x1B\
            \x1B\x1B\x1B\x1B\x1B\x08\x0Bv\0\x1E%\0\xF1'\r\x10\x1F~\x82@\0\0\0\x11\x14\x0B\x08\x17\x08\
            \x08\x08\x1B\x08\x08\x08\x1B\x08\x1B\x08\x08\x08\x1B\x08\x08\x08\x17\x08\x0Bv\0(%\0\xF1'\
            \r\x10 ~\x83\0\0\0\0\x11\x14\x0B\x08\x1B\x08\x08\x08\x1B\x08\x08\x08\x1B\x08\x1B\x08\x08\
            \x08\x1B\x08\x08\x08\x1B\x08\x0Bv\x002%\0\xF1'\r\x10!~\x83 \0\0\0\x11\x14\x0B\x08\x1B\x1B\
            \x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x08\x0Bv\0<%\0\xF1'\
            \r\x10\"~\x83@\0\0\0\x11\x14\x0B\x08\x1B\x08\x08\x08\x1B\x08\x1B\x08\x08\x08\x08\x08\x1B\
            \x08\x1B\x08\x08\x08\x1B\x08\x0Bv\0F%\0\xF1'\r\x10#~\x83`\0\0\0\x11\x14\x0B\x08\x1B\x08\x08\
            \x08\x1B\x08\x1B\x08\x08\x08\x08\x08\x1B\x08\x1B\x08\x08\x08\x1B\x08\x0Bv\0P%\0\xF1'\r\x10\
            $~\x84\0\0\0\0\x11\x14\x0B\x08\x1B\x1B\x1B\x1B\x1B\x08\x1B\x1B\x1B\x08\x1B\x1B\x1B\x08\x1B\
            \x1B\x1B\x1B\x1B\x08\x0Bv\0Z%\0\xF1'\r\x10%~\x84\x10\0\0\0\x11\x14\x0B\x08\x08\x08\x08\x08\
            \x1B\x08\x08\x08\x1B\x08\x1B\x08\x08\x08\x1B\x08\x08\x08\x08\x08\x0Bv\0d&\0\xF1'\r\x10\x1D\
            \x1C~\x84 \0\0\0\x11\x14\x0B\x08\x08\x08\x08\x08\x1B\x08\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x08\
            \x1B\x08\x08\x08\x08\x08\x0Bv\0n&\0\xF1'\r\x10\x1D\x1D~\x840\0\0\0\x11\x14\x0B\x08\x08\x08\
            \x08\x08\x1B\x08\x1B\x08\x08\x08\x08\x08\x1B\x08\x1B\x08\x08\x08\x08\x08\x0Bv\0x&\0\xF1'\
            \r\x10\x1D\x1E~\x84@\0\0\0\x11\x14\x0B\x16\0\0\0\0\x1B\0\0\x08\x08\x08\x08\x08\0\0\x1B\0\
            \0\0\0\x16\x0Bv\0\x82&\0\xF1'\r\x10\x1D\x1F~\x84P\0\0\0\x11\x14\x0B\x08\x08\x08\x08\x08\x1B\
            \x08\0\x08\x08\x08\x08\x08\0\x08\x1B\x08\x08\x08\x08\x08\x0Bv\0\x8C&\0\xF1'\r\x10\x1D \
            ~\x84`\0\0\0\x11\x14\x0B\x08\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\
            \x1B\x1B\x1B\x1B\x08\x0Bv\0\x96&\0\xF1'\r\x10\x1D!~\x84p\0\0\0\x11\x14\x0B\x08\x1B\x08\x08\
            \x08\x1B\x08\x08\x08\x1B\x08\x1B\x08\x08\x08\x1B\x08\x08\x08\x1B\x08\x0Bv\0\xA0&\0\xF1'\r\
            \x10\x1D\"~\x85\0\0\0\0\x11\x14\x0B\x08\x17\x1B\x1B\x08\x1B\x1B\x1B\x1B\x1B\0\x1B\x1B\x1B\
            \x1B\x1B\x08\x1B\x1B\x17\x08\x0Bv\0\xAA&\0\xF1'\r\x10\x1D#~\x85\x08\0\0\0\x11\x14\x0B\x08\
            \x08\x08\x1B\x08\x1B\x08\x1B\x08\x08\x08\x08\x08\x1B\x08\x1B\x08\x1B\x08\x08\x08\x0Bv\0\xB4\
            &\0\xF1'\r\x10\x1D$~\x85\x10\0\0\0\x11\x14\x0B\x08\x1B\x1B\x1B\x1B\x1B\x08\x1B\x1B\x1B\x08\
            \x1B\x1B\x1B\x08\x1B\x1B\x1B\x1B\x1B\x08\x0Bv\0\xBE&\0\xF1'\r\x10\x1D%~\x85\x18\0\0\0\x11\
            \x14\x0B\x08\x1B\x08\x08\x08\x08\x08\x08\x08\x1B\x08\x1B\x08\x08\x08\x08\x08\x08\x08\x1B\
            \x08\x0Bv\0\xC8&\0\xF1'\r\x10\x1E\x1C~\x85 \0\0\0\x11\x14\x0B\x08\x1B\x1B\x1B\x1B\x1B\x1B\
            \x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x08\x0Bv\0\xD2&\0\xF1'\r\x10\x1E\x1D\
            ~\x85(\0\0\0\x11\x14\x0B\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\
            \x08\x08\x08\x08\x08\x0Bv\0\xDC\x14\0\xEB.\x14\x1D~\x81\0\0\0\0\xDF\x1E\x1D~\x85(\0\0\0v\
            \0\xE1\x12\0\xF5\xC1.\x1A\x1D~\x81\0\0\0\0\x19'\r\x10.\x11v\0\xE6\x03\0\xF3.v\0\xEB\x0C\0\
            \xED\"\x1C\x1C\x1C~\x8D;\x80\0\0v\0\xF0\x0C\0\xED\"\x1E\x1C\x1C~\x8DA\xC0\0\0v\0\xFA\x06\
            \0\xF1.\r\x14Av\x01\x04\x0E\0\xFA.\r\xDD\x0B\x0B\xDE\xF10\r\x14.\rv\x01\x0E\x12\0\xFA0\r\
            \x14)\r\xDE\xEC\x1F\x1C\x1C~\x89\x16\0\0\0v\x01\x13\x14\0\xFA0\r\x14\x0B$\x0B\xDE\xED\x1D\
            !\x1C\x1C~\x8B;\x80\0\0v\x01\x18\x14\0\xFA0\r\x14\x0B!\x0B\xDE\xED\x1D\"\x1C\x1C~\x8BH\0\
            \0\0v\x01\x1D\x14\0\xFA0\r\x14\x0B#\x0B\xDE\xED\x1D#\x1C\x1C~\x8BT\x80\0\0v\x01\"\x14\0\xFA\
            0\r\x14\x0B\"\x0B\xDE\xED\x1D$\x1C\x1C~\x8Ba\0\0\0v\x01'\x1B\0\xFA0\r\x13\x0B!\x0B\xD90\r\
            \x12\x0B$\x0B\xDE\xED \x1C\x1C\x1C~\x8Cz\0\0\0v\x01,\x17\0\xFA>\xDD\x1D\x1E~\x84@\0\0\0\xDE\
            \xEC\x1F\x1F\x1C~\x89%\0\0\0v\x016\x1A\0\xFA=\x157\x14\x1E\x1D~\x85(\0\0\0\xDE\xED\x1D!\x1C\
            \x1C~\x8B;\x80\0\0v\x01@\x19\0\xFA=\x157\x14\x1D~\x81\0\0\0\0\xDE\xED\x1D\"\x1C\x1C~\x8B\
            H\0\0\0v\x01J\x19\0\xFA@\x13\x1B\x1C\x1E~{#\xD7\n=\xDE\xED\x1D\x1C\x1C\x1C~\x8Az\0\0\0v\x01T\x10\
            \0\xF1(\r\x14'\r\x10>\x15*\x1A=\x157\x11v\x01^\x13\0\xFA(\r\x14\x0B\x08\x0B\xDE\xEC \
            \x1D!~\x89O\x80\0\0v\x01h\x16\0\xF5\xC1>\x1A=\x19\x0B\0\x0B\x19\xC1>\x15*\x1A=\x157\x19&\
            \rv\x01r\x07\0\xF1=\x14=\x157v\x01s\x07\0\xF1>\x14>\x15*v\x01u\x13\0\xFA(\r\x14\x0B\0\x0B\
            \xDE\xEC \x1D!~\x89O\x80\0\0v\x01w\x14\0\xFA(\r\x14\x0B\x17\x0B\xDE\xED\x1E\x1C\x1C\x1C~\
            \x8Bz\0\0\0v\x01|\x14\0\xFA(\r\x14\x0B\x0C\x0B\xDE\xED\x1E\x1D\x1C\x1C~\x8C\x03@\0\0v\x01\
            \x86\x14\0\xFA(\r\x14\x0B\x1B\x0B\xDE\xED\x1E\x1E\x1C\x1C~\x8C\t\x80\0\0v\x01\x90\r\0\xF1\
            '\r\x10>\x1A=\x11\x14\x0B\0\x0Bv\x01\x9F\x11\0\xFA8\x149\xDE\xEC!\x1C\x1C\x1C~\x8D\x1C@\0\
            \0v\x01\xA9\x11\0\xFA@\xDC&\xDE\xED\x1F\x1C\x1C\x1C~\x8C;\x80\0\0v\x01\xD1\x11\0\xFA@\xDC\
            &\xDE\xED\x1F\x1C!\x1C~\x8C>\xA0\0\0v\x01\xEA\x16\0\xFA(\x14\x1D~\x81\0\0\0\0\xDE\xEC!\x1E\
            \x1C~\x8A\x02\0\0\0v\x01\xF4\x15\0\xF1(4:39\x14(4:39\x15\x1D~\x81\0\0\0\0v\x01\xF9\x1B\0\
            \xFA(4:39\x12\x1F\x1C~\x85p\0\0\0\xDE\xF1(\x14\x1D~\x81\0\0\0\0v\x01\xFE\x1B\0\xF1,\r\x14\
            \xD6\x10#!~\x87\x16\0\0\0\x15\" ~\x87\0\0\0\0\x17(\x11v\x02\x03=\0\xF5\xC1\x1D%~\x85\x18\
            \0\0\0\x1A\x1E ~\x85@\0\0\0\x15\x10\x1F\x1C~\x85p\0\0\0\x16(4:39\x15\x10(\x14\x1D~\x81\0\
            \0\0\0\x11\x11\x18\"~\x83@\0\0\0\x19\x0B\0\x0Bv\x02\x08\x17\0\xF5\xC1,=\x1A,>\x19,\r\x19\
            \xC1,=\x1D\x1A,>\x1D\x19,\rv\x02\x1C\x17\0\xFA,=\x14>\xDA,>\x14=\xDE\xEC%\x1C\x1C\x1C~\x8E\
            \x0C\xA0\0\0v\x02&\x19\0\xFA,=\x1D\x14>\xDA,>\x1D\x14=\xDE\xEC%\x1C\x1C\x1C~\x8E\x0C\xA0\
            \0\0v\x02X\x0B\0\xEC\x1E!\x1C~\x88z\0\0\0v\x03\xE8\r\0\xEA51&(*\0'43:8v\x03\xF23\0\xFA'\r\
            \x10\x1D ~\x84`\0\0\0\x1A\x1D\x1D~\x840\0\0\0\x11\x14\x0B\x0C\x0B\xD9>\x14\x1D ~\x84`\0\0\
            \0\xDA=\x14\x1D\x1D~\x840\0\0\0\xDE\xFEv\x03\xFC(\0\xFA'\r\x10\x1D ~\x84`\0\0\0\x1A\x1D\x1D\
            ~\x840\0\0\0\x11\x14\x0B\x1B\x0B\xDE\xF19\x149\x16\x1D~\x81\0\0\0\0v\x04\x01\x0E\0\xF19\x14\
            9\x15\x1D\x1C~\x84 \0\0\0v\x04\x06\x1B\0\xF1'\r\x10\x1D ~\x84`\0\0\0\x1A\x1D\x1D~\x840\0\
            \0\0\x11\x14\x0B\x0C\x0Bv\x04\x0B\x18\0\xF5\xC1\x1D ~\x84`\0\0\0\x1A\x1D\x1D~\x840\0\0\0\
            \x19\x0B\x0C\x0Bv\x04\x10\x02\0\xFEv\x05\xDC\n\0\xEA,4\x007.,-9v\x05\xE6\x17\0\xFA'\r\x10\
            >\x1A=\x15\x1D~\x81\0\0\0\0\x11\x14\x0B\x08\x0B\xDE\xFEv\x05\xEB\x1B\0\xF1(-*(0\x14'\r\x10\
            >\x1A=\x15\x1D~\x81\0\0\0\0\x11\xDD\x0B\x16\x0Bv\x05\xF0\x19\0\xFA(-*(0\x14\x1C~\0\0\0\0\
            \0\xDE\xF5\xC1>\x1A=\x19\x0B\0\x0Bv\x05\xFA\x1A\0\xFA(-*(0\x14\x1C~\0\0\0\0\0\xDE\xF1=\x14\
            \x1E~\x82\0\0\0\0v\x05\xFF\x0B\0\xF17\x14\x1D~\x81\0\0\0\0v\x06\x02\x0B\0\xF1*\x14\x1C~\0\
            \0\0\0\0v\x06\x04\x08\0\xF1&\r\x14\x0B\x12\x0Bv\x06\t\x08\0\xF1)\r\x14\x0B$\x0Bv\x06\x0E\
            \x02\0\xFEv\x06@\t\0\xEA,4\x001*+9v\x06J\x17\0\xFA'\r\x10>\x1A=\x16\x1D~\x81\0\0\0\0\x11\
            \x14\x0B\x08\x0B\xDE\xFEv\x06O\x1B\0\xF1(-*(0\x14'\r\x10>\x1A=\x16\x1D~\x81\0\0\0\0\x11\xDD\
            \x0B\x16\x0Bv\x06T\x19\0\xFA(-*(0\x14\x1C~\0\0\0\0\0\xDE\xF5\xC1>\x1A=\x19\x0B\0\x0Bv\x06\
            ^\x1B\0\xFA(-*(0\x14\x1C~\0\0\0\0\0\xDE\xF1=\x14\x1E\x1C~\x85 \0\0\0v\x06c\x0C\0\xF17\x14\
            \x16\x1D~\x81\0\0\0\0v\x06f\x0B\0\xF1*\x14\x1C~\0\0\0\0\0v\x06h\x08\0\xF1&\r\x14\x0B\x13\
            \x0Bv\x06m\x08\0\xF1)\r\x14\x0B!\x0Bv\x06r\x02\0\xFEv\x06\xA4\x07\0\xEA,4\0:5v\x06\xAE\x17\
            \0\xFA'\r\x10>\x16\x1D~\x81\0\0\0\0\x1A=\x11\x14\x0B\x08\x0B\xDE\xFEv\x06\xB3\x0B\0\xF17\
            \x14\x1C~\0\0\0\0\0v\x06\xB6\x0C\0\xF1*\x14\x16\x1D~\x81\0\0\0\0v\x06\xB8\x08\0\xF1&\r\x14\
            \x0B&\x0Bv\x06\xBD\x08\0\xF1)\r\x14\x0B#\x0Bv\x06\xC2\x02\0\xFEv\x07\x08\t\0\xEA,4\0)4<3\
            v\x07\x12\x17\0\xFA'\r\x10>\x15\x1D~\x81\0\0\0\0\x1A=\x11\x14\x0B\x08\x0B\xDE\xFEv\x07\x17\
            \x0B\0\xF17\x14\x1C~\0\0\0\0\0v\x07\x1A\x0B\0\xF1*\x14\x1D~\x81\0\0\0\0v\x07\x1C\x08\0\xF1\
            &\r\x14\x0B;\x0Bv\x07!\x08\0\xF1)\r\x14\x0B\"\x0Bv\x07&\x02\0\xFEv\x07\xD0\x0C\0\xEA*&9\x00\
            5*11*9v\x07\xDA\x0C\0\xF1(\x14\x16\x1D~\x81\0\0\0\0v\x07\xDF\x0F\0\xF1(4:39\x14\x1C~\0\0\
            \0\0\0v\x07\xE4\x06\0\xF1:\x14\x16:v\x07\xE9\x06\0\xF1;\x14\x16;v\x07\xEE\x08\0\xF1:\x1D\
            \x14\x16:\x1Dv\x07\xF3\x08\0\xF1;\x1D\x14\x16;\x1Dv\x07\xF8\x1D\0\xF5\xC1\x1D%~\x85\x18\0\
            \0\0\x1A\x1E ~\x85@\0\0\0\x19\x0B\x08\x08\x08\x08\x08\x08\x0Bv\x07\xFD\x0E\0\xF19\x149\x15\
            \x1D\x1C~\x84 \0\0\0v\x08\x02\x0C\0\xED\x1E\x1D\x1C\x1C~\x8C\x03@\0\0v\x08\x0C\x02\0\xFE\
            v\x084\x0B\0\xEA8(47*\09*3v\x08>\x0E\0\xF18\x148\x15\x1D\x1C~\x84 \0\0\0v\x08H\x0C\0\xED\
            \"\x1D\x1C\x1C~\x8D>\xA0\0\0v\x08R\x02\0\xFEv\x08\x98\t\0\xEA*&9\0)49v\x08\xA2\r\0\xF18\x14\
            8\x15\x1D~\x81\0\0\0\0v\x08\xAC\x15\0\xF1:3.98\x14:3.98\x15\x1D~\x81\0\0\0\0v\x08\xB6\x1C\
            \0\xFA:3.98\x14\x1D\x1C~\x84 \0\0\0\xDE\xED\"\x1D\x1C\x1C~\x8D>\xA0\0\0v\x08\xC0%\0\xF5\xC1 \
            ~\x83\0\0\0\0\x1A\x1E%~\x85h\0\0\0\x19\xD6\x10\x1E$~\x85`\0\0\0\x15:3.98\x11v\x08\xCA\x02\
            \0\xFEv\x0B\xB8\x12\0\xEA24;*\0+.789\0,-489v\x0B\xBA\r\0\xFA,=\x14>\xDA,>\x14=\xDE\xFEv\x0B\
            \xBC\r\0\xF15\x14(\x17\xD1\x10>\x16,=\x11v\x0B\xBE\x0B\0\xF16\x14\x1C~\0\0\0\0\0v\x0B\xC0\
            $\0\xFA5\xDA5\x15:\xDE\xFA'\r\x10,=\x155\x1A,>\x11\xDD\x0B\x08\x0B\xDE\xEC\x1F\x1C\x1F\x1C\
            ~\x8C=`\0\0v\x0B\xC2\x0B\0\xF15\x14\x1C~\0\0\0\0\0v\x0B\xC4\r\0\xF16\x14(\x17\xD1\x10=\x16\
            ,>\x11v\x0B\xC6$\0\xFA6\xDA6\x15;\xDE\xFA'\r\x10,=\x1A,>\x156\x11\xDD\x0B\x08\x0B\xDE\xEC\
            \x1F\x1C\x1F\x1C~\x8C=`\0\0v\x0B\xC8\x1F\0\xFA'\r\x10,=\x15:\x1A,>\x15;\x11\xDD\x0B\x08\x0B\
            \xDE\xEC\x1F\x1C\x1F ~\x8C=\xA0\0\0v\x0B\xCA\x05\0\xF15\x14;v\x0B\xCC\x05\0\xF16\x14:v\x0B\
            \xCE\x1F\0\xFA'\r\x10,=\x155\x1A,>\x156\x11\xDD\x0B\x08\x0B\xDE\xEC\x1F\x1C\x1F\x1C~\x8C\
            =`\0\0v\x0B\xD0\x06\0\xF15\x14\x165v\x0B\xD2\x06\0\xF16\x14\x166v\x0B\xD6\x05\0\xF1:\x14\
            5v\x0B\xD8\x05\0\xF1;\x146v\x0B\xDA!\0\xFA\xD2\x10,>\x15;\x16\x1D\x1D~\x840\0\0\0\x11\x14\
            \x1D\x1C~\x84 \0\0\0\xDE\xF1;\x14\x16;v\x0B\xDC \0\xF5\xC1,=\x1A,>\x19'\r\x10,=\x1A,>\x11\
            \x19\xC1,=\x15:\x1A,>\x15;\x19,\rv\x0B\xDE\t\0\xF1,=\x14,=\x15:v\x0B\xE0\t\0\xF1,>\x14,>\
            \x15;v\x0B\xE2\x02\0\xFEv\x0B\xEA\x13\0\xEA24;*\08*(43)\0,-489v\x0B\xEC\x0F\0\xFA,=\x1D\x14\
            >\xDA,>\x1D\x14=\xDE\xFEv\x0B\xEE\x0B\0\xF15\x14\x1C~\0\0\0\0\0v\x0B\xF0\x0E\0\xF16\x14(\
            \x17\xD1\x10=\x16,>\x1D\x11v\x0B\xF2'\0\xFA6\xDA6\x15;\x1D\xDE\xFA'\r\x10,=\x1D\x1A,>\x1D\
            \x156\x11\xDD\x0B\x08\x0B\xDE\xEC\x1F\x1C$\x1C~\x8C@\x80\0\0v\x0B\xF4\x0E\0\xF15\x14(\x17\
            \xD1\x10>\x16,=\x1D\x11v\x0B\xF6\x0B\0\xF16\x14\x1C~\0\0\0\0\0v\x0B\xF8'\0\xFA5\xDA5\x15\
            :\x1D\xDE\xFA'\r\x10,=\x1D\x155\x1A,>\x1D\x11\xDD\x0B\x08\x0B\xDE\xEC\x1F\x1C$\x1C~\x8C@\
            \x80\0\0v\x0B\xFA#\0\xFA'\r\x10,=\x1D\x15:\x1D\x1A,>\x1D\x15;\x1D\x11\xDD\x0B\x08\x0B\xDE\
            \xEC\x1F\x1C$ ~\x8C@\xC0\0\0v\x0B\xFC\x07\0\xF15\x14\x16;\x1Dv\x0B\xFE\x07\0\xF16\x14\x16\
            :\x1Dv\x0C\0!\0\xFA'\r\x10,=\x1D\x155\x1A,>\x1D\x156\x11\xDD\x0B\x08\x0B\xDE\xEC\x1F\x1C\
            $\x1C~\x8C@\x80\0\0v\x0C\x02\x06\0\xF15\x14\x165v\x0C\x04\x06\0\xF16\x14\x166v\x0C\x08\x06\
            \0\xF1:\x1D\x145v\x0C\n\x06\0\xF1;\x1D\x146v\x0C\x0C%\0\xFA\xD2\x10,>\x1D\x15;\x1D\x16\x1D\
            \x1D~\x840\0\0\0\x11\x14\x1D\x1C~\x84 \0\0\0\xDE\xF1;\x1D\x14\x16;\x1Dv\x0C\x0E(\0\xF5\xC1\
            ,=\x1D\x1A,>\x1D\x19'\r\x10,=\x1D\x1A,>\x1D\x11\x19\xC1,=\x1D\x15:\x1D\x1A,>\x1D\x15;\x1D\
            \x19,\rv\x0C\x12\x0C\0\xF1,=\x1D\x14,=\x1D\x15:\x1Dv\x0C\x1C\x0C\0\xF1,>\x1D\x14,>\x1D\x15\
            ;\x1Dv\x0C&\x02\0\xFEv\x0F\xA0\r\0\xEA89&3)\089.11v\x0F\xA5\x0B\0\xF17\x14\x1C~\0\0\0\0\0\
            v\x0F\xAA\x0B\0\xF1*\x14\x1C~\0\0\0\0\0v\x0F\xAF\x07\0\xF1)\r\x140\rv\x0F\xB4\x02\0\xFEv\
            \x13\x88\r\0\xEA1*;*1\0(1*&7v\x13\x92\x14\0\xEB.\x14\x1D~\x81\0\0\0\0\xDF\x1D\x1C~\x84 \
            \0\0\0v\x13\x9C,\0\xF5\xC1\x1D\x1C~\x84 \0\0\0\x1A.\x19\x0B\0\x12\x0B\x19\xC1\x1D\x1C~\x84 \
            \0\0\0\x1A\x1E\x1D~\x85(\0\0\0\x16.\x19\x0B\x13\0\x0Bv\x13\x9E\x14\0\xEB/\x14\x1D~\x81\0\
            \0\0\0\xDF\x1D\x1C~\x84 \0\0\0v\x13\xA0\x03\0\xF3/v\x13\xA6\x03\0\xF3.v\x13\xB0+\0\xF5\xC1\
            \x1D\x1C~\x84 \0\0\0\x1A\x1D~\x81\0\0\0\0\x19\x0B\0\0\0\0\x001*;*1\0(1*&7\0\0\0\0\0\x0Bv\
            \x13\xBA\x0C\0\xED\" \x1C\x1C~\x8DH\0\0\0v\x13\xC4\x15\0\xF11*;*1\x141*;*1\x15\x1D~\x81\0\
            \0\0\0v\x13\xC9\x1B\0\xFA&\x12\x1B\x1E!~~\x7F\xFF\xFF\xFF\xDE\xF1&\x14&\x16\x1B\x1D~}L\xCC\
            \xCC\xCCv\x13\xCE\x0F\0\xF19\x149\x15\x1D$\x1C~\x884\0\0\0v\x13\xD8\t\0\xEC$~\x84\0\0\0\0\
            v\x17p\x0C\0\xEA)7&<\x005&3*1v\x17z\x82\0\xF5\xC1\x1D~\x81\0\0\0\0\x1A\x1E\x1F~\x858\0\0\
            \0\x19\x0B\xB2\xBA\xB3\xA8\xAD\xAA\xB7\x0B\x19\xC1\x1F~\x82@\0\0\0\x1A\x1E ~\x85@\0\0\0\x19\
            \x0B8(47*\x0B\x19\xC1 ~\x83\0\0\0\0\x1A\x1E ~\x85@\0\0\0\x19\x0B\x1C\x1C\x1C\x1C\x1C\x1C\
            \x0B\x19\xC1\"~\x83@\0\0\0\x1A\x1E ~\x85@\0\0\0\x19\x0B-.,-\x0B\x19\xC1#~\x83`\0\0\0\x1A\
            \x1E ~\x85@\0\0\0\x19-.,-v\x17\x84O\0\xF5\xC1%~\x84\x10\0\0\0\x1A\x1E ~\x85@\0\0\0\x19\x0B\
            1*;*1\x0B\x19\xC1\x1D\x1C~\x84 \0\0\0\x1A\x1E ~\x85@\0\0\0\x191*;*1\x19\xC1\x1D\x1E~\x84\
            @\0\0\0\x1A\x1E ~\x85@\0\0\0\x19\x0B1.;*8\x0Bv\x17\x8E\x0C\0\xED\"\x1D\x1C\x1C~\x8D>\xA0\
            \0\0v\x17\x98\x02\0\xFEv\x17\xD4\x0C\0\xEA8-4<\08(47*v\x17\xDE\x05\0\xF15\x148v\x17\xE8\x1E\
            \0\xEB/\x14\x1E%~\x85h\0\0\0\xDF\x1E ~\x85@\0\0\0\xE0\x16\x1D~\x81\0\0\0\0v\x17\xF2\x11\0\
            \xF16\x14\xCF\x105\x18\x1D\x1C~\x84 \0\0\0\x11v\x17\xFC%\0\xF5\xC1 ~\x83\0\0\0\0\x1A/\x19\
            \xD6\x10\x1E$~\x85`\0\0\0\x155\x16\x1D\x1C~\x84 \0\0\0\x176\x11v\x18\x06\x05\0\xF15\x146\
            v\x18\x10\x06\0\xFA5\xDE\xF3/v\x18\x1A \0\xF1:3.98\x148\x16\x1D\x1C~\x84 \0\0\0\x17\xCF\x10\
            8\x18\x1D\x1C~\x84 \0\0\0\x11v\x18$\x02\0\xFEv\x188\r\0\xEA9&0*\x0051&(*8v\x18=\x0C\0\xF1\
            >\x14\x1D\"~\x85\0\0\0\0v\x18B\x0C\0\xF1=\x14\x1D\x1D~\x840\0\0\0v\x18G\x08\0\xF1&\r\x14\
            \x0B\x12\x0Bv\x18L\x07\0\xF10\r\x14\x0B\x0Bv\x18Q\x0C\0\xED \x1C\x1C\x1C~\x8Cz\0\0\0v\x18\
            V\r\0\xF1,=\x14\x1D\x1C~\x84 \0\0\0v\x18[\r\0\xF1,>\x14\x1D\x1C~\x84 \0\0\0v\x18`\x0B\0\xF1\
            :\x14\x1C~\0\0\0\0\0v\x18e\x0C\0\xF1;\x14\x16\x1D~\x81\0\0\0\0v\x18j\x0E\0\xF1,=\x1D\x14\
            \x1D\x1C~\x84 \0\0\0v\x18o\x0E\0\xF1,>\x1D\x14\x1D\x1E~\x84@\0\0\0v\x18t\x0C\0\xF1:\x1D\x14\
            \x1C~\0\0\0\0\0v\x18y\x0C\0\xF1;\x1D\x14\x1D~\x81\0\0\0\0v\x18~\x0B\0\xF1(\x14\x1D~\x81\0\
            \0\0\0v\x18\x83\x0F\0\xF1,\r\x14\xD6\x1D\x1F%~\x88\x0B\0\0\0v\x18\x88^\0\xF5\xC1\x1D\x1F\
            ~\x84P\0\0\0\x1A\x1E ~\x85@\0\0\0\x19\x0B\x12\x12\x12\x0B\x10\xDF1.;*8\x11\x19\x0B\0\0\x0B\
            \x19\xC1\x1D%~\x85\x18\0\0\0\x1A\x1E ~\x85@\0\0\0\x19\x0B\0\0\0\0\0\0\x0B\x19\xC1\x1D\"~\
            \x85\0\0\0\0\x1A\x1E ~\x85@\0\0\0\x19\x0B\xB7\xAA\xA6\xA9\xBE\x0Bv\x18\x8D\x1F\0\xF5\xC1\
            >\x1A=\x19&\r\x19\xC1,=\x1A,>\x19,\r\x19\xC1,=\x1D\x1A,>\x1D\x19,\rv\x18\x92\x0C\0\xED\" \
            \x1C\x1C~\x8DH\0\0\0v\x18\x97\x1C\0\xF5\xC1\x1D\"~\x85\0\0\0\0\x1A\x1E ~\x85@\0\0\0\x19\x0B\
            \0\0\0\0\0\x0Bv\x18\x9C\x02\0\xFEv\x19\0\x0F\0\xEA<&.9\0&\x00242*39v\x19\n\x15\0\xEB.\x14\
            \x1D~\x81\0\0\0\0\xDF\x1E\x1C\x1C~\x88H\0\0\0v\x19\x14\x03\0\xF3.v\x19\x1E\x02\0\xFEv\x1B\
            X\x0E\0\xEA9.91*\08(7**3v\x1Bb\x02\0\xFBv\x1Bly\0\xF5\xC1\x1D~\x81\0\0\0\0\x1A\"~\x83@\0\
            \0\0\x19\x0B\x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\
            \x83\x0B\x19\xC1\x1E~\x82\0\0\0\0\x1A\"~\x83@\0\0\0\x19\x0B\x80\x80\x80\x80\x80\xB2\xBA\xB3\
            \xA8\xAD\xAA\xB7\x80\xAE\xAE\x80\x80\x80\x80\x80\x0B\x19\xC1\x1F~\x82@\0\0\0\x1A\"~\x83@\
            \0\0\0\x19\x0B\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\
            \x03\x0Bv\x1Bv?\0\xF5\xC1!~\x83 \0\0\0\x1A\"~\x83@\0\0\0\x19\xD6\x1D\x1F%~\x88\x0B\0\0\0\
            \x19\x0B\0\x0B\x19\xD6\x1D\x1F%~\x88\x0B\0\0\0\x19\x0B\0\0\0\x12\0\x1B\0\x1B\0\x1B\0\x1B\
            \0\x1B\0\x17\x0Bv\x1B\x80\xAC\0\xF5\xC1$~\x84\0\0\0\0\x1A\"~\x83@\0\0\0\x19\x0B\x1B\0\0)\
            49\0\0\0\0\0\0\0\0\0\0\0\0\0\x1D\x0B\x19\xC1%~\x84\x10\0\0\0\x1A\"~\x83@\0\0\0\x19\x0B\x17\
            \0\x0054<*7\x005*11*9\0\0\0\x1D\x1C\x0B\x19\xC1\x1D\x1C~\x84 \0\0\0\x1A\"~\x83@\0\0\0\x19\
            \x0B\x0C\0\0'43:8\0\0\0\0\0\0\0\0\0\0\x1D\x1C\x0B\x19\xC1\x1D\x1D~\x840\0\0\0\x1A\"~\x83\
            @\0\0\0\x19\xD6\x1D\x1D~\x840\0\0\0\x19\x0B\0\0+1**.3,\0,-489\0\0\x1D\x1C\x0Bv\x1B\x8A_\0\
            \xF5\xC1\x1D ~\x84`\0\0\0\x1A\x1E~\x82\0\0\0\0\x19\x0B\xA1\x001*+9\0\0\xA2\0)4<3\0\0\xA3\
            \0:5\0\0\xA4\x007.,-9\x0B\x19\xC1\x1D\"~\x85\0\0\0\0\x1A!~\x83 \0\0\0\x19\x0B&3>\x001*99\
            *7\089&3)8\089.11\x0Bv\x1B\x941\0\xF5\xC1\x1D%~\x85\x18\0\0\0\x1A\x1E~\x82\0\0\0\0\x19\x0B\
            80.11\x0F\0\x9D\0\x10*&8>\x11\094\0\xA1\0\x10-&7)\x11\x0Bv\x1B\x9E\x06\0\xF1.\r\x14Av\x1B\
            \xA8\x1B\0\xFA.\r\x13\x0B\x1D\x0B\xD9.\r\x12\x0B!\x0B\xDE\xEC#\x1C#\x1C~\x8D\\\xF0\0\0v\x1B\
            \xB2\x1B\0\xF1&\x14\x10\x1F!~\x86\x0C\0\0\0\x16\xC4.\r\x11\x18\x1D\x1C~\x84 \0\0\0v\x1B\xBC\
            \x02\0\xF9v\x1B\xC1\x02\0\xFBv\x1B\xC6\x02\0\xFEv\x1F@\x0E\0\xEA(&9(-\0,-4898v\x1FE\x17\0\
            \xFA,>\xDD=\xD9,=\xDD>\xDE\xEC$\x1C\"\x1C~\x8D{\xE0\0\0v\x1FJ\"\0\xF1,=\x14\x1E~\x82\0\0\0\0\x15\
            \x1D$~\x85\x10\0\0\0\x17\x10>\x13\x1D\x1D~\x840\0\0\0\x11v\x1FT\r\0\xF1,>\x14\x1D\x1C~\x84 \
            \0\0\0v\x1F^\x0E\0\xF19\x149\x15\x1D\x1C~\x84 \0\0\0v\x1Fh\x0C\0\xED\x1E\x1D\x1C\x1C~\x8C\
            \x03@\0\0v\x1F|\x19\0\xFA,>\x1D\xDD=\xD9,=\x1D\xDD>\xDE\xEC$\x1D\x1C\x1C~\x8D} \0\0v\x1F\
            \x86#\0\xF1,=\x1D\x14\x1E~\x82\0\0\0\0\x15\x1D$~\x85\x10\0\0\0\x17\x10>\x13\x1D\x1D~\x84\
            0\0\0\0\x11v\x1F\x8B\x0E\0\xF1,>\x1D\x14\x1D\x1E~\x84@\0\0\0v\x1F\x90\x0E\0\xF19\x149\x15\
            \x1D\x1C~\x84 \0\0\0v\x1F\x9A\x0C\0\xED\x1E\x1D\x1C\x1C~\x8C\x03@\0\0v\x1F\xA4\x1F\0\xF5\
            \xC1>\x1A=\x19&\r\x19\xC1,=\x1A,>\x19,\r\x19\xC1,=\x1D\x1A,>\x1D\x19,\rv\x1F\xAE\x02\0\xFE\
            v#(\x0E\0\xEA2**9\0&\0,-489v#*\x17\0\xFA(\x14\x1D~\x81\0\0\0\0\xDE\xEC%\x1C\x1D\x1C~\x8E\
            \x0C\xC8\0\0v#,\x0C\0\xED$\x1C\x1C\x1C~\x8Dz\0\0\0v#.\x0B\0\xEC\x1E!\x1C~\x88z\0\0\0v#2\x13\
            \0\xEB.\x14\x1D~\x81\0\0\0\0\xDF$~\x84\0\0\0\0v#40\0\xF5\xC1>\x1A=\x19\xD6\x10\xC4&\r\x15\
            \x1D\x1E$~\x88\0\0\0\0\x17\x10.\x16\x1E~\x82\0\0\0\0\x17\xCF\x10.\x18\x1E~\x82\0\0\0\0\x11\
            \x11\x11v#6\x14\0\xEB/\x14\x1D~\x81\0\0\0\0\xDF\x1D!~\x84p\0\0\0v#8\x03\0\xF3/v#;\x03\0\xF3\
            .v#<'\0\xF5\xC1,=\x1A,>\x19'\r\x10,=\x1A,>\x11\x19\xC1,=\x1D\x1A,>\x1D\x19'\r\x10,=\x1D\x1A\
            ,>\x1D\x11v#F\x15\0\xF11.;*8\x141.;*8\x16\x1D~\x81\0\0\0\0v#P\x12\0\xFA1.;*8\xDE\xEC\x1E \
            \x1C~\x88p\0\0\0v#\x8C\x10\0\xFA8\x12-.,-\xDE\xF1-.,-\x148v#\x96z\0\xF5\xC1#~\x83`\0\0\0\
            \x1A\x1E ~\x85@\0\0\0\x19-.,-\x19\xC1\x1D\x1F~\x84P\0\0\0\x1A\x1E ~\x85@\0\0\0\x19\x0B\0\
            \x0B\x19\xC1%~\x84\x10\0\0\0\x1A\x1F~\x82@\0\0\0\x19\x0B\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\
            \0\x0B\x19\xC1\x1D\x1C~\x84 \0\0\0\x1A\x1F~\x82@\0\0\0\x19\x0B\0\0\0\0\xAC\xA6\xB2\xAA\x80\
            \xB4\xBB\xAA\xB7\0\0\0\0\x0Bv#\xA0s\0\xF5\xC1\x1D\x1D~\x840\0\0\0\x1A\x1F~\x82@\0\0\0\x19\
            \x0B\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x0B\x19\xC1\x1D\x1E~\x84@\0\0\0\x1A\x1F~\x82@\0\0\
            \0\x19\x0B\0\0&,&.3\x0F\0\xBE\x0047\0\xB3\0\0\x0B\x19\xC1\x1D\x1F~\x84P\0\0\0\x1A\x1F~\x82\
            @\0\0\0\x19\x0B\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x0Bv#\xAA\x06\0\xF1.\r\x14Av#\xB4\x11\0\
            \xFA.\r\x14\x0B>\x0B\xDE\xEC\x1F~\x82@\0\0\0v#\xBE\x14\0\xFA.\r\xDD\x0B3\x0B\xDE\xEC%\x1D\
            \x1F\x1C~\x8E\x0E\xA8\0\0v#\xC8\x02\0\xE3v#\xD2\t\0\xEC\x1F~\x82@\0\0\0v%v\x0C\0\xF8\x0B\
            2:3(-*7\x9E\x0Bv%\x80\x02\0\xF7v",
        ..Program::EMPTY
    };

    /// The variables that tapes and machine code see, by their names in the BASIC.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("s", &mut self.s);
            see("t", &mut self.t);
            see("b$", self.b_text.stored());
            see("k$", self.k_text.stored());
            see("x", &mut self.x);
            see("y", &mut self.y);
            see("count", &mut self.count);
            see("g$", self.g_text.stored());
            see("r", &mut self.r);
            see("e", &mut self.e);
            see("a$", self.a_text.stored());
            see("d$", self.d_text.stored());
            see("u", &mut self.u);
            see("v", &mut self.v_);
            see("u1", &mut self.u1);
            see("v1", &mut self.v1);
            see("units", &mut self.units);
            see("gx", &mut self.gx);
            see("gy", &mut self.gy);
            see("gx1", &mut self.gx1);
            see("gy1", &mut self.gy1);
        }
    }
}
