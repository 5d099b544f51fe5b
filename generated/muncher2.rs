// muncher2, a BASIC program for the ZX81, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit muncher2.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    s: Whole,
    t: Whole,
    b_text: Text,
    i_text: Text,
    k_text: Text,
    c_text: Text,
    x: i32,
    y: i32,
    count: Whole,
    g_text: Text,
    r: i32,
    e: i32,
    a_text: Text,
    d_text: Text,
    u: i32,
    v_: i32,
    u1: i32,
    v1: i32,
    units: Whole,
    gx: i32,
    gy: i32,
    gx1: i32,
    gy1: i32,
}

pub fn main() -> std::process::ExitCode {
    bas2rs_runtime::main(&PROGRAM)
}

/// The state machine. Each state runs until it can name the next.
fn state_at(place: Place) -> Option<State<Variables>> {
    let state: State<Variables> = match (place.line, place.statement) {
        (1, 1) => muncher_ii,
        _ => return None,
    };
    Some(state)
}

#[basic]
fn muncher_ii(zx: &mut Machine, v: &mut Variables) -> Result<Place> {
    /// 1 REM MUNCHER II: A RECONSTRUCTION OF THE 1983 GAME BY JAMES S. BROADDUS, FROM ITS DESCRIPTION
    // Y,X is the muncher's row and column, E,R its heading and A$ its picture.
    // GX,GY and GX1,GY1 are the ghosts' rows and columns, U,V and U1,V1 their headings.
    // C is 1 while they chase and -1 while they flee; A is the chance that one misses a turn.
    // S is the score, and the level is clear when it reaches T.
    /// 2 LET HIGH=0
    let mut high = Whole::from(0);
    'loop_3: loop {
        /// 3 GOSUB 7000
        let mut a = title_screen(zx, v)?;
        /// 4 LET S=0
        v.s = Whole::from(0);
        /// 5 LET T=180
        v.t = Whole::from(180);
        /// 6 LET LIVES=3
        let mut lives = 3;
        /// 7 LET LEVEL=1
        let mut level = Whole::from(1);
        'loop_8: loop {
            /// 8 DIM B$(21,21)
            zx.dim(&mut v.b_text, (21, 21))?;
            /// 10 LET B$(1)="▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒"
            v.b_text
                .overwrite(
                    v.b_text.locate_row(1)?,
                    zx81!(
                        "▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒"
                    ),
                );
            /// 20 LET B$(2)="▒.........▒.........▒"
            v.b_text.overwrite(v.b_text.locate_row(2)?, zx81!("▒.........▒.........▒"));
            /// 30 LET B$(3)="▒*▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒*▒"
            v.b_text.overwrite(v.b_text.locate_row(3)?, zx81!("▒*▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒*▒"));
            /// 40 LET B$(4)="▒.▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒.▒"
            v.b_text.overwrite(v.b_text.locate_row(4)?, zx81!("▒.▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒.▒"));
            /// 50 LET B$(5)="▒...................▒"
            v.b_text.overwrite(v.b_text.locate_row(5)?, zx81!("▒...................▒"));
            /// 60 LET B$(6)="▒.▒▒▒.▒.▒▒▒▒▒.▒.▒▒▒.▒"
            v.b_text.overwrite(v.b_text.locate_row(6)?, zx81!("▒.▒▒▒.▒.▒▒▒▒▒.▒.▒▒▒.▒"));
            /// 70 LET B$(7)="▒.▒▒▒.▒.▒▒▒▒▒.▒.▒▒▒.▒"
            v.b_text.overwrite(v.b_text.locate_row(7)?, zx81!("▒.▒▒▒.▒.▒▒▒▒▒.▒.▒▒▒.▒"));
            /// 80 LET B$(8)="▒.....▒...▒...▒.....▒"
            v.b_text.overwrite(v.b_text.locate_row(8)?, zx81!("▒.....▒...▒...▒.....▒"));
            /// 90 LET B$(9)="▒▒▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒▒▒"
            v.b_text.overwrite(v.b_text.locate_row(9)?, zx81!("▒▒▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒▒▒"));
            /// 100 LET B$(10)="▒▒▒▒▒.▒.......▒.▒▒▒▒▒"
            v.b_text.overwrite(v.b_text.locate_row(10)?, zx81!("▒▒▒▒▒.▒.......▒.▒▒▒▒▒"));
            /// 110 LET B$(11)="▒▒▒▒▒.▒.▒▒▒▒▒.▒.▒▒▒▒▒"
            v.b_text.overwrite(v.b_text.locate_row(11)?, zx81!("▒▒▒▒▒.▒.▒▒▒▒▒.▒.▒▒▒▒▒"));
            /// 120 LET B$(12)="-    .  ▒▒▒▒▒  .    -"
            v.b_text.overwrite(v.b_text.locate_row(12)?, zx81!("-    .  ▒▒▒▒▒  .    -"));
            /// 130 LET B$(13)="▒▒▒▒▒.▒ ▒▒▒▒▒ ▒.▒▒▒▒▒"
            v.b_text.overwrite(v.b_text.locate_row(13)?, zx81!("▒▒▒▒▒.▒ ▒▒▒▒▒ ▒.▒▒▒▒▒"));
            /// 140 LET B$(14)="▒...................▒"
            v.b_text.overwrite(v.b_text.locate_row(14)?, zx81!("▒...................▒"));
            /// 150 LET B$(15)="▒.▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒.▒"
            v.b_text.overwrite(v.b_text.locate_row(15)?, zx81!("▒.▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒.▒"));
            /// 160 LET B$(16)="▒*..▒..... .....▒..*▒"
            v.b_text.overwrite(v.b_text.locate_row(16)?, zx81!("▒*..▒..... .....▒..*▒"));
            /// 170 LET B$(17)="▒▒▒.▒.▒.▒▒▒▒▒.▒.▒.▒▒▒"
            v.b_text.overwrite(v.b_text.locate_row(17)?, zx81!("▒▒▒.▒.▒.▒▒▒▒▒.▒.▒.▒▒▒"));
            /// 180 LET B$(18)="▒.....▒...▒...▒.....▒"
            v.b_text.overwrite(v.b_text.locate_row(18)?, zx81!("▒.....▒...▒...▒.....▒"));
            /// 190 LET B$(19)="▒.▒▒▒▒▒▒▒.▒.▒▒▒▒▒▒▒.▒"
            v.b_text.overwrite(v.b_text.locate_row(19)?, zx81!("▒.▒▒▒▒▒▒▒.▒.▒▒▒▒▒▒▒.▒"));
            /// 200 LET B$(20)="▒...................▒"
            v.b_text.overwrite(v.b_text.locate_row(20)?, zx81!("▒...................▒"));
            /// 210 LET B$(21)="▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒"
            v.b_text
                .overwrite(
                    v.b_text.locate_row(21)?,
                    zx81!(
                        "▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒"
                    ),
                );
            /// 220 FOR I=1 TO 21
            for i in 1..=21 {
                /// 225 PRINT AT I,1;B$(I)
                zx.println((at(i, 1), v.b_text.row(i)))?;
                // 230 NEXT I
            }
            /// 235 GOSUB 6000
            draw_panel(zx, v, high, level)?;
            'loop_240: loop {
                /// 240 GOSUB 6200
                let mut c = take_places(zx, v, lives)?;
                loop {
                    // K$ is the last key pressed and D$ the last one obeyed, so a turn waits for its opening.
                    /// 250 LET I$=INKEY$
                    let value = zx.inkey()?;
                    zx.assign(&mut v.i_text, value)?;
                    /// 260 IF I$<>"" THEN
                    if !v.i_text.is_empty() {
                        /// 260:2 LET K$=I$
                        zx.assign(&mut v.k_text, &v.i_text)?;
                    }
                    /// 270 IF K$=D$ THEN GOTO 300
                    if v.k_text != v.d_text {
                        /// 275 IF K$="8" THEN
                        if v.k_text == zx81!("8") {
                            /// 275:2 GOSUB 1500
                            go_right(zx, v)?;
                        }
                        /// 280 IF K$="5" THEN
                        if v.k_text == zx81!("5") {
                            /// 280:2 GOSUB 1600
                            go_left(zx, v)?;
                        }
                        /// 285 IF K$="7" THEN
                        if v.k_text == zx81!("7") {
                            /// 285:2 GOSUB 1700
                            go_up(zx, v)?;
                        }
                        /// 290 IF K$="6" THEN
                        if v.k_text == zx81!("6") {
                            /// 290:2 GOSUB 1800
                            go_down(zx, v)?;
                        }
                        /// 295 IF K$<"5" OR K$>"8" THEN
                        if v.k_text < zx81!("5") || v.k_text > zx81!("8") {
                            /// 295:2 GOSUB 4000
                            stand_still(zx, v)?;
                        }
                    }
                    /// 300 IF Y<>12 THEN GOTO 330
                    if v.y == 12 {
                        /// 310 IF X+R=21 THEN
                        if v.x + v.r == 21 {
                            /// 310:2 GOSUB 1500
                            go_right(zx, v)?;
                        }
                        /// 320 IF X+R=1 THEN
                        if v.x + v.r == 1 {
                            /// 320:2 GOSUB 1600
                            go_left(zx, v)?;
                        }
                    }
                    /// 330 IF RND<.02 THEN
                    if zx.rnd() < 0.02 {
                        /// 330:2 GOSUB 1000
                        place_bonus(zx, v)?;
                    }
                    /// 340 LET C$=B$(Y+E,X+R)
                    zx.assign(&mut v.c_text, v.b_text.element((v.y + v.e, v.x + v.r))?)?;
                    /// 350 IF C$="▒" THEN GOTO 415
                    if v.c_text != zx81!("▒") {
                        /// 360 PRINT AT Y,X;" ";AT Y+E,X+R;A$
                        zx.println((at(v.y, v.x), " ", at(v.y + v.e, v.x + v.r), &v.a_text))?;
                        /// 370 LET X=X+R
                        v.x += v.r;
                        /// 371 LET Y=Y+E
                        v.y += v.e;
                        /// 373 IF C$=" " THEN GOTO 415
                        if v.c_text != zx81!(" ") {
                            /// 375 IF C$="*" THEN
                            if v.c_text == zx81!("*") {
                                /// 375:2 GOSUB 2000
                                c = eat_pellet(zx, v)?;
                            }
                            /// 380 IF C$="£" THEN
                            if v.c_text == zx81!("£") {
                                /// 380:2 GOSUB 2100
                                score_ten(zx, v)?;
                            }
                            /// 390 IF C$="." THEN
                            if v.c_text == zx81!(".") {
                                /// 390:2 GOSUB 2200
                                eat_dot(zx, v)?;
                            }
                            /// 400 LET B$(Y,X)=" "
                            v.b_text.overwrite(v.b_text.locate((v.y, v.x))?, zx81!(" "));
                        }
                    }
                    /// 415 IF S=T THEN GOTO 5000
                    if v.s == v.t {
                        break 'loop_240;
                    }
                    /// 425 IF RND>=A THEN
                    if zx.rnd() >= a {
                        /// 425:2 GOSUB 3000
                        move_first_ghost(zx, v, c)?;
                    }
                    /// 465 IF RND>=A THEN
                    if zx.rnd() >= a {
                        /// 465:2 GOSUB 3050
                        move_second_ghost(zx, v, c)?;
                    }
                    /// 490 IF C=1 THEN GOTO 520
                    if c != 1 {
                        /// 500 LET COUNT=COUNT+1
                        v.count = (v.count + 1).ok()?;
                        /// 505 IF COUNT>30 THEN
                        if v.count > 30 {
                            /// 505:2 LET C=1
                            c = 1;
                        }
                        /// 510 LET G$=CHR$ (75+64*C)
                        zx.assign(&mut v.g_text, chr(75 + 64 * c)?)?;
                        /// 515 PRINT AT 19,24+(30-COUNT+(C=1))/6;" "
                        zx.println((at(19, 24 + (30 - v.count + i32::from(c == 1)) / 6), " "))?;
                    }
                    /// 520 PRINT AT GX,GY;G$;AT GX1,GY1;G$
                    zx.println((at(v.gx, v.gy), &v.g_text, at(v.gx1, v.gy1), &v.g_text))?;
                    /// 540 IF GX=Y AND GY=X THEN GOTO 9000
                    if v.gx != v.y || v.gy != v.x {
                        /// 550 IF GX1=Y AND GY1=X THEN GOTO 9000
                        if v.gx1 != v.y || v.gy1 != v.x {
                            /// 600 GOTO 250
                            continue;
                        }
                    }
                    /// 9000 REM MEET A GHOST
                    /// 9002 IF C=1 THEN GOTO 9010
                    if c == 1 {
                        break;
                    }
                    /// 9004 GOSUB 8000
                    catch_ghosts(zx, v)?;
                    // 9006 GOTO 250
                }
                /// 9010 FOR I=1 TO 8
                for i in 1..=8 {
                    /// 9012 PRINT AT Y,X;CHR$ (CODE A$+128*(I-2*INT (I/2)))
                    zx.println((at(v.y, v.x), chr(v.a_text.code() + 128 * (i % 2))))?;
                    /// 9014 FOR J=1 TO 15
                    for _ in 1..16 {
                        // 9016 NEXT J
                    }
                    // 9019 NEXT I
                }
                /// 9020 PRINT AT GX,GY;B$(GX,GY);AT GX1,GY1;B$(GX1,GY1)
                zx.println((
                    at(v.gx, v.gy), v.b_text.element((v.gx, v.gy)), at(v.gx1, v.gy1),
                    v.b_text.element((v.gx1, v.gy1)),
                ))?;
                /// 9030 LET LIVES=LIVES-1
                lives -= 1;
                /// 9040 IF LIVES THEN GOTO 240
                if lives == 0 {
                    break 'loop_8;
                }
            }
            /// 5000 REM LEVEL CLEAR
            /// 5010 FOR I=1 TO 10
            for i in 1..=10 {
                /// 5020 PRINT AT 10,I;" >";AT 10,21-I;"< "
                zx.println((at(10, i), " >", at(10, 21 - i), "< "))?;
                /// 5022 FOR J=1 TO 10
                for _ in 1..11 {
                    // 5024 NEXT J
                }
                // 5030 NEXT I
            }
            /// 5040 PRINT AT 10,1;"     LEVEL CLEAR     "
            zx.println((at(10, 1), "     LEVEL CLEAR     "))?;
            /// 5050 GOSUB 6400
            wait_a_moment(zx)?;
            /// 5060 LET LEVEL=LEVEL+1
            level += 1;
            /// 5065 IF A>.25 THEN
            if a > 0.25 {
                /// 5065:2 LET A=A-.1
                a -= 0.1;
            }
            /// 5070 LET T=T+180
            v.t += 180;
            // 5080 GOTO 8
        }
        /// 9100 IF S>HIGH THEN
        if v.s > high {
            /// 9100:2 LET HIGH=S
            high = v.s;
        }
        /// 9110 PRINT AT 7,24;HIGH;AT 13,24;" ";AT 9,3;"                 ";AT 10,3;"    %G%A%M%E█%O%V%E%R
        ///       "
        zx.println((
            at(7, 24), high, at(13, 24), " ", at(9, 3), "                 ", at(10, 3),
            "    [GAME OVER]    ",
        ))?;
        /// 9120 PRINT AT 11,3;"                 ";AT 12,3;"  AGAIN? %Y OR %N  ";AT 13,3;"                 "
        zx.println((
            at(11, 3), "                 ", at(12, 3), "  AGAIN? [Y] OR [N]  ", at(13, 3),
            "                 ",
        ))?;
        loop {
            /// 9130 LET I$=INKEY$
            let value = zx.inkey()?;
            zx.assign(&mut v.i_text, value)?;
            /// 9140 IF I$="Y" THEN GOTO 3
            if v.i_text == zx81!("Y") {
                continue 'loop_3;
            }
            /// 9150 IF I$<>"N" THEN GOTO 9130
            if v.i_text == zx81!("N") {
                break;
            }
        }
        /// 9160 STOP
        zx.stop()?;
        // 9170 GOTO 3
    }
}

/// GO SUB 7000.
#[basic]
fn title_screen(zx: &mut Machine, v: &mut Variables) -> Result<Number> {
    /// 7000 REM TITLE SCREEN
    /// 7010 CLS
    zx.cls()?;
    /// 7020 PRINT AT 1,6;"▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄";AT 2,6;"█████%M%U%N%C%H%E%R█%I%I█████";AT 3,6;
    ///     "▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀"
    zx.println((
        at(1, 6), "▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄", at(2, 6), "█████[MUNCHER II]█████", at(3, 6),
        "▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀",
    ))?;
    /// 7030 PRINT AT 5,6;CHR$ 139;" ";CHR$ 139;"   > . . . . . *"
    zx.println((at(5, 6), chr(139), " ", chr(139), "   > . . . . . *"))?;
    /// 7040 PRINT AT 8,6;".  DOT             1";AT 9,6;"*  POWER PELLET   10";AT 10,6;"£  BONUS
    ///       10";AT 11,6;CHR$ 11;"  FLEEING GHOST  10"
    zx.println((
        at(8, 6), ".  DOT             1", at(9, 6), "*  POWER PELLET   10", at(10, 6),
        "£  BONUS          10", at(11, 6), chr(11), "  FLEEING GHOST  10",
    ))?;
    /// 7050 PRINT AT 14,2;"%5 LEFT  %6 DOWN  %7 UP  %8 RIGHT";AT 16,5;"ANY LETTER STANDS STILL"
    zx.println((
        at(14, 2), "[5] LEFT  [6] DOWN  [7] UP  [8] RIGHT", at(16, 5), "ANY LETTER STANDS STILL",
    ))?;
    /// 7060 PRINT AT 19,2;"SKILL? %1 (EASY) TO %5 (HARD)"
    zx.println((at(19, 2), "SKILL? [1] (EASY) TO [5] (HARD)"))?;
    loop {
        /// 7070 LET I$=INKEY$
        let value = zx.inkey()?;
        zx.assign(&mut v.i_text, value)?;
        /// 7080 IF I$<"1" OR I$>"5" THEN GOTO 7070
        if v.i_text >= zx81!("1") && v.i_text <= zx81!("5") {
            break;
        }
    }
    /// 7090 LET A=(35-CODE I$)/10
    let a = Number::from(35 - v.i_text.code()) / 10;
    /// 7100 RAND
    zx.randomize(0)?;
    /// 7105 CLS
    zx.cls()?;
    /// 7110 RETURN
    Ok(a)
}

/// GO SUB 6000.
#[basic]
fn draw_panel(zx: &mut Machine, v: &mut Variables, high: Whole, level: Whole) -> Result<()> {
    /// 6000 REM DRAW PANEL
    /// 6010 PRINT AT 1,23;"%M%U%N%C%H%E%R";AT 3,24;"SCORE";AT 4,24;"000000";AT 6,24;"HIGH";AT 7,24;HIGH
    zx.println((
        at(1, 23), "[MUNCHER]", at(3, 24), "SCORE", at(4, 24), "000000", at(6, 24), "HIGH",
        at(7, 24), high,
    ))?;
    /// 6020 PRINT AT 9,24;"LEVEL";AT 10,24;LEVEL;AT 12,24;"LIVES"
    zx.println((at(9, 24), "LEVEL", at(10, 24), level, at(12, 24), "LIVES"))?;
    /// 6030 GOSUB 6100
    show_score(zx, v)?;
    /// 6040 RETURN
    Ok(())
}

/// GO SUB 6100.
#[basic]
fn show_score(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    /// 6100 REM SHOW SCORE
    /// 6110 LET P=S
    let mut p = v.s;
    /// 6120 FOR J=29 TO 24 STEP -1
    for j in (24..=29).rev() {
        /// 6130 LET Q=INT (P/10)
        let q = p.quotient(10);
        /// 6140 PRINT AT 4,J;CHR$ (28+P-10*Q)
        zx.println((at(4, j), chr(28 + p - 10 * q)))?;
        /// 6150 LET P=Q
        p = q;
        /// 6160 IF P THEN NEXT J
        if !p.is_true() {
            break;
        }
    }
    /// 6170 LET UNITS=S-10*INT (S/10)
    v.units = v.s.modulo(10);
    /// 6180 RETURN
    Ok(())
}

/// GO SUB 6200.
#[basic]
fn take_places(zx: &mut Machine, v: &mut Variables, lives: i32) -> Result<i32> {
    /// 6200 REM TAKE PLACES
    /// 6205 LET Y=16
    v.y = 16;
    /// 6210 LET X=11
    v.x = 11;
    /// 6215 LET A$=">"
    zx.assign(&mut v.a_text, zx81!(">"))?;
    /// 6220 LET K$=""
    zx.assign(&mut v.k_text, b"")?;
    /// 6225 GOSUB 4000
    stand_still(zx, v)?;
    /// 6230 LET GX=10
    v.gx = 10;
    /// 6235 LET GY=10
    v.gy = 10;
    /// 6240 LET U=0
    v.u = 0;
    /// 6245 LET V=-1
    v.v_ = -1;
    /// 6250 LET GX1=10
    v.gx1 = 10;
    /// 6255 LET GY1=12
    v.gy1 = 12;
    /// 6260 LET U1=0
    v.u1 = 0;
    /// 6265 LET V1=1
    v.v1 = 1;
    /// 6270 LET C=1
    let c = 1;
    /// 6275 LET G$=CHR$ 139
    zx.assign(&mut v.g_text, chr(139)?)?;
    /// 6280 PRINT AT 13,24;">>>"( TO LIVES);"  ";AT 19,24;"      ";AT 16,24;"%R%E%A%D%Y"
    zx.println((
        at(13, 24), zx81!(">>>").slice(.., lives), "  ", at(19, 24), "      ", at(16, 24),
        "[READY]",
    ))?;
    /// 6285 PRINT AT Y,X;A$;AT GX,GY;G$;AT GX1,GY1;G$
    zx.println((at(v.y, v.x), &v.a_text, at(v.gx, v.gy), &v.g_text, at(v.gx1, v.gy1), &v.g_text))?;
    /// 6290 GOSUB 6400
    wait_a_moment(zx)?;
    /// 6295 PRINT AT 16,24;"     "
    zx.println((at(16, 24), "     "))?;
    /// 6300 RETURN
    Ok(c)
}

/// GO SUB 4000.
#[basic]
fn stand_still(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    /// 4000 REM STAND STILL
    /// 4005 LET R=0
    v.r = 0;
    /// 4010 LET E=0
    v.e = 0;
    /// 4015 LET D$=K$
    zx.assign(&mut v.d_text, &v.k_text)?;
    /// 4020 RETURN
    Ok(())
}

/// GO SUB 6400.
#[basic]
fn wait_a_moment(zx: &mut Machine) -> Result<()> {
    // PAUSE would blink the screen of a real ZX81.
    /// 6400 REM WAIT A MOMENT
    /// 6410 FOR I=1 TO 200
    for _ in 1..201 {
        // 6420 NEXT I
    }
    /// 6430 RETURN
    Ok(())
}

/// GO SUB 1500.
#[basic]
fn go_right(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    /// 1500 REM GO RIGHT
    /// 1510 IF B$(Y,X+1)="▒" THEN RETURN
    if v.b_text.element((v.y, v.x + 1))? == zx81!("▒") {
        return Ok(());
    }
    /// 1515 LET CHECK=B$(Y,X+1)<>"-"
    let check = v.b_text.element((v.y, v.x + 1))? != zx81!("-");
    /// 1520 IF CHECK=0 THEN
    if !check {
        /// 1520:2 PRINT AT Y,X;" "
        zx.println((at(v.y, v.x), " "))?;
    }
    /// 1530 IF CHECK=0 THEN
    if !check {
        /// 1530:2 LET X=2
        v.x = 2;
    }
    /// 1535 LET R=1
    v.r = 1;
    /// 1538 LET E=0
    v.e = 0;
    /// 1540 LET A$=">"
    zx.assign(&mut v.a_text, zx81!(">"))?;
    /// 1545 LET D$="8"
    zx.assign(&mut v.d_text, zx81!("8"))?;
    /// 1550 RETURN
    Ok(())
}

/// GO SUB 1600.
#[basic]
fn go_left(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    /// 1600 REM GO LEFT
    /// 1610 IF B$(Y,X-1)="▒" THEN RETURN
    if v.b_text.element((v.y, v.x - 1))? == zx81!("▒") {
        return Ok(());
    }
    /// 1615 LET CHECK=B$(Y,X-1)<>"-"
    let check = v.b_text.element((v.y, v.x - 1))? != zx81!("-");
    /// 1620 IF CHECK=0 THEN
    if !check {
        /// 1620:2 PRINT AT Y,X;" "
        zx.println((at(v.y, v.x), " "))?;
    }
    /// 1630 IF CHECK=0 THEN
    if !check {
        /// 1630:2 LET X=20
        v.x = 20;
    }
    /// 1635 LET R=-1
    v.r = -1;
    /// 1638 LET E=0
    v.e = 0;
    /// 1640 LET A$="<"
    zx.assign(&mut v.a_text, zx81!("<"))?;
    /// 1645 LET D$="5"
    zx.assign(&mut v.d_text, zx81!("5"))?;
    /// 1650 RETURN
    Ok(())
}

/// GO SUB 1700.
#[basic]
fn go_up(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    /// 1700 REM GO UP
    /// 1710 IF B$(Y-1,X)="▒" THEN RETURN
    if v.b_text.element((v.y - 1, v.x))? == zx81!("▒") {
        return Ok(());
    }
    /// 1715 LET R=0
    v.r = 0;
    /// 1718 LET E=-1
    v.e = -1;
    /// 1720 LET A$="A"
    zx.assign(&mut v.a_text, zx81!("A"))?;
    /// 1725 LET D$="7"
    zx.assign(&mut v.d_text, zx81!("7"))?;
    /// 1730 RETURN
    Ok(())
}

/// GO SUB 1800.
#[basic]
fn go_down(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    /// 1800 REM GO DOWN
    /// 1810 IF B$(Y+1,X)="▒" THEN RETURN
    if v.b_text.element((v.y + 1, v.x))? == zx81!("▒") {
        return Ok(());
    }
    /// 1815 LET R=0
    v.r = 0;
    /// 1818 LET E=1
    v.e = 1;
    /// 1820 LET A$="V"
    zx.assign(&mut v.a_text, zx81!("V"))?;
    /// 1825 LET D$="6"
    zx.assign(&mut v.d_text, zx81!("6"))?;
    /// 1830 RETURN
    Ok(())
}

/// GO SUB 1000.
#[basic]
fn place_bonus(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    /// 1000 REM PLACE BONUS
    /// 1010 IF B$(14,11)="£" OR Y=14 AND X=11 THEN RETURN
    if v.b_text.element((14, 11))? == zx81!("£") || v.y == 14 && v.x == 11 {
        return Ok(());
    }
    /// 1020 IF B$(14,11)="." THEN
    if v.b_text.element((14, 11))? == zx81!(".") {
        /// 1020:2 LET T=T-1
        v.t -= 1;
    }
    /// 1025 LET T=T+10
    v.t += 10;
    /// 1030 LET B$(14,11)="£"
    v.b_text.overwrite(v.b_text.locate((14, 11))?, zx81!("£"));
    /// 1035 PRINT AT 14,11;"£"
    zx.println((at(14, 11), "£"))?;
    /// 1040 RETURN
    Ok(())
}

/// GO SUB 2000.
#[basic]
fn eat_pellet(zx: &mut Machine, v: &mut Variables) -> Result<i32> {
    /// 2000 REM EAT PELLET
    /// 2010 LET C=-1
    let c = -1;
    /// 2015 LET COUNT=0
    v.count = Whole::from(0);
    /// 2020 LET U=-U
    v.u = -v.u;
    /// 2025 LET V=-V
    v.v_ = -v.v_;
    /// 2030 LET U1=-U1
    v.u1 = -v.u1;
    /// 2035 LET V1=-V1
    v.v1 = -v.v1;
    /// 2040 PRINT AT 19,24;"▒▒▒▒▒▒"
    zx.println((at(19, 24), "▒▒▒▒▒▒"))?;
    /// 2045 LET T=T+10
    v.t += 10;
    /// 2050 GOSUB 2100
    score_ten(zx, v)?;
    /// 2060 RETURN
    Ok(c)
}

/// GO SUB 2100.
#[basic]
fn score_ten(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    /// 2100 REM SCORE TEN
    /// 2110 LET S=S+10
    v.s += 10;
    /// 2120 GOSUB 6100
    show_score(zx, v)?;
    /// 2130 RETURN
    Ok(())
}

/// GO SUB 2200.
#[basic]
fn eat_dot(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // Printing a number takes a ZX81 longer than a whole move, so most dots change one digit.
    /// 2200 REM EAT DOT
    /// 2210 LET S=S+1
    v.s += 1;
    /// 2220 LET UNITS=UNITS+1
    v.units += 1;
    /// 2230 IF UNITS=10 THEN
    if v.units == 10 {
        /// 2230:2 GOSUB 6100
        show_score(zx, v)?;
    }
    /// 2240 PRINT AT 4,29;CHR$ (28+UNITS)
    zx.println((at(4, 29), chr(28 + v.units)))?;
    /// 2250 RETURN
    Ok(())
}

/// GO SUB 3000.
#[basic]
fn move_first_ghost(zx: &mut Machine, v: &mut Variables, c: i32) -> Result<()> {
    // A ghost never doubles back. The first closes in by rows, the second by columns.
    /// 3000 REM MOVE FIRST GHOST
    /// 3002 IF GX=Y AND GY=X THEN RETURN
    if v.gx == v.y && v.gy == v.x {
        return Ok(());
    }
    /// 3004 LET P=C*SGN (Y-GX)
    let mut p = c * i32::signum(v.y - v.gx);
    /// 3006 LET Q=0
    let mut q = 0;
    'to_3034: {
        'to_3030: {
            /// 3008 IF P AND P+U THEN
            if p != 0 && p + v.u != 0 {
                /// 3008:2 IF B$(GX+P,GY)<>"▒" THEN GOTO 3030
                if v.b_text.element((v.gx + p, v.gy))? != zx81!("▒") {
                    break 'to_3030;
                }
            }
            /// 3010 LET P=0
            p = 0;
            /// 3012 LET Q=C*SGN (X-GY)
            q = c * i32::signum(v.x - v.gy);
            /// 3014 IF Q AND Q+V THEN
            if q != 0 && q + v.v_ != 0 {
                /// 3014:2 IF B$(GX,GY+Q)<>"▒" THEN GOTO 3030
                if v.b_text.element((v.gx, v.gy + q))? != zx81!("▒") {
                    break 'to_3030;
                }
            }
            /// 3016 IF B$(GX+U,GY+V)<>"▒" THEN GOTO 3034
            if v.b_text.element((v.gx + v.u, v.gy + v.v_))? != zx81!("▒") {
                break 'to_3034;
            }
            /// 3018 LET P=V
            p = v.v_;
            /// 3020 LET Q=U
            q = v.u;
            /// 3022 IF B$(GX+P,GY+Q)<>"▒" THEN GOTO 3030
            if v.b_text.element((v.gx + p, v.gy + q))? == zx81!("▒") {
                /// 3024 LET P=-P
                p = -p;
                /// 3026 LET Q=-Q
                q = -q;
            }
        }
        /// 3030 LET U=P
        v.u = p;
        /// 3032 LET V=Q
        v.v_ = q;
    }
    /// 3034 IF ABS (GY+V-11)=10 THEN
    if i32::abs(v.gy + v.v_ - 11) == 10 {
        /// 3034:2 LET V=-V
        v.v_ = -v.v_;
    }
    /// 3036 PRINT AT GX,GY;B$(GX,GY);AT GX+U,GY+V;G$
    zx.println((
        at(v.gx, v.gy), v.b_text.element((v.gx, v.gy)), at(v.gx + v.u, v.gy + v.v_), &v.g_text,
    ))?;
    /// 3038 LET GX=GX+U
    v.gx += v.u;
    /// 3040 LET GY=GY+V
    v.gy += v.v_;
    /// 3042 RETURN
    Ok(())
}

/// GO SUB 3050.
#[basic]
fn move_second_ghost(zx: &mut Machine, v: &mut Variables, c: i32) -> Result<()> {
    /// 3050 REM MOVE SECOND GHOST
    /// 3052 IF GX1=Y AND GY1=X THEN RETURN
    if v.gx1 == v.y && v.gy1 == v.x {
        return Ok(());
    }
    /// 3054 LET P=0
    let mut p = 0;
    /// 3056 LET Q=C*SGN (X-GY1)
    let mut q = c * i32::signum(v.x - v.gy1);
    'to_3084: {
        'to_3080: {
            /// 3058 IF Q AND Q+V1 THEN
            if q != 0 && q + v.v1 != 0 {
                /// 3058:2 IF B$(GX1,GY1+Q)<>"▒" THEN GOTO 3080
                if v.b_text.element((v.gx1, v.gy1 + q))? != zx81!("▒") {
                    break 'to_3080;
                }
            }
            /// 3060 LET P=C*SGN (Y-GX1)
            p = c * i32::signum(v.y - v.gx1);
            /// 3062 LET Q=0
            q = 0;
            /// 3064 IF P AND P+U1 THEN
            if p != 0 && p + v.u1 != 0 {
                /// 3064:2 IF B$(GX1+P,GY1)<>"▒" THEN GOTO 3080
                if v.b_text.element((v.gx1 + p, v.gy1))? != zx81!("▒") {
                    break 'to_3080;
                }
            }
            /// 3066 IF B$(GX1+U1,GY1+V1)<>"▒" THEN GOTO 3084
            if v.b_text.element((v.gx1 + v.u1, v.gy1 + v.v1))? != zx81!("▒") {
                break 'to_3084;
            }
            /// 3068 LET P=-V1
            p = -v.v1;
            /// 3070 LET Q=-U1
            q = -v.u1;
            /// 3072 IF B$(GX1+P,GY1+Q)<>"▒" THEN GOTO 3080
            if v.b_text.element((v.gx1 + p, v.gy1 + q))? == zx81!("▒") {
                /// 3074 LET P=-P
                p = -p;
                /// 3076 LET Q=-Q
                q = -q;
            }
        }
        /// 3080 LET U1=P
        v.u1 = p;
        /// 3082 LET V1=Q
        v.v1 = q;
    }
    /// 3084 IF ABS (GY1+V1-11)=10 THEN
    if i32::abs(v.gy1 + v.v1 - 11) == 10 {
        /// 3084:2 LET V1=-V1
        v.v1 = -v.v1;
    }
    /// 3086 PRINT AT GX1,GY1;B$(GX1,GY1);AT GX1+U1,GY1+V1;G$
    zx.println((
        at(v.gx1, v.gy1), v.b_text.element((v.gx1, v.gy1)), at(v.gx1 + v.u1, v.gy1 + v.v1),
        &v.g_text,
    ))?;
    /// 3090 LET GX1=GX1+U1
    v.gx1 += v.u1;
    /// 3100 LET GY1=GY1+V1
    v.gy1 += v.v1;
    /// 3110 RETURN
    Ok(())
}

/// GO SUB 8000.
#[basic]
fn catch_ghosts(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // A caught ghost starts again at the end of the maze that is further from the muncher.
    /// 8000 REM CATCH GHOSTS
    /// 8005 IF GY<>X OR GX<>Y THEN GOTO 8060
    if v.gy == v.x && v.gx == v.y {
        /// 8010 LET GX=2+18*(Y<11)
        v.gx = 2 + 18 * i32::from(v.y < 11);
        /// 8020 LET GY=10
        v.gy = 10;
        /// 8030 LET T=T+10
        v.t += 10;
        /// 8040 GOSUB 2100
        score_ten(zx, v)?;
    }
    /// 8060 IF GY1<>X OR GX1<>Y THEN GOTO 8100
    if v.gy1 == v.x && v.gx1 == v.y {
        /// 8070 LET GX1=2+18*(Y<11)
        v.gx1 = 2 + 18 * i32::from(v.y < 11);
        /// 8075 LET GY1=12
        v.gy1 = 12;
        /// 8080 LET T=T+10
        v.t += 10;
        /// 8090 GOSUB 2100
        score_ten(zx, v)?;
    }
    /// 8100 PRINT AT Y,X;A$;AT GX,GY;G$;AT GX1,GY1;G$
    zx.println((at(v.y, v.x), &v.a_text, at(v.gx, v.gy), &v.g_text, at(v.gx1, v.gy1), &v.g_text))?;
    /// 8110 RETURN
    Ok(())
}

// Lines that never run:
// GOTO 9590 saves a copy that runs when it is loaded.
// 9590 SAVE "MUNCHER%2"
// 9600 RUN

/// What only the machine needs.
mod support {
    use super::*;

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "muncher2",
        model: Model::Zx81,
        entrances: Some(&[1]),
        speed: 12.0_f64,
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
            \x08\0\x08\x08\x08\x08\x08\0\x08\x1B\x08\x08\x08\x08\x08\x0Bv\0\x8C&\0\xF1'\r\x10\x1D ~\x84\
            `\0\0\0\x11\x14\x0B\x08\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\
            \x1B\x1B\x08\x0Bv\0\x96&\0\xF1'\r\x10\x1D!~\x84p\0\0\0\x11\x14\x0B\x08\x1B\x08\x08\x08\x1B\
            \x08\x08\x08\x1B\x08\x1B\x08\x08\x08\x1B\x08\x08\x08\x1B\x08\x0Bv\0\xA0&\0\xF1'\r\x10\x1D\
            \"~\x85\0\0\0\0\x11\x14\x0B\x08\x17\x1B\x1B\x08\x1B\x1B\x1B\x1B\x1B\0\x1B\x1B\x1B\x1B\x1B\
            \x08\x1B\x1B\x17\x08\x0Bv\0\xAA&\0\xF1'\r\x10\x1D#~\x85\x08\0\0\0\x11\x14\x0B\x08\x08\x08\
            \x1B\x08\x1B\x08\x1B\x08\x08\x08\x08\x08\x1B\x08\x1B\x08\x1B\x08\x08\x08\x0Bv\0\xB4&\0\xF1\
            '\r\x10\x1D$~\x85\x10\0\0\0\x11\x14\x0B\x08\x1B\x1B\x1B\x1B\x1B\x08\x1B\x1B\x1B\x08\x1B\x1B\
            \x1B\x08\x1B\x1B\x1B\x1B\x1B\x08\x0Bv\0\xBE&\0\xF1'\r\x10\x1D%~\x85\x18\0\0\0\x11\x14\x0B\
            \x08\x1B\x08\x08\x08\x08\x08\x08\x08\x1B\x08\x1B\x08\x08\x08\x08\x08\x08\x08\x1B\x08\x0B\
            v\0\xC8&\0\xF1'\r\x10\x1E\x1C~\x85 \0\0\0\x11\x14\x0B\x08\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\
            \x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x1B\x08\x0Bv\0\xD2&\0\xF1'\r\x10\x1E\x1D~\x85(\0\
            \0\0\x11\x14\x0B\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\x08\
            \x08\x08\x08\x0Bv\0\xDC\x14\0\xEB.\x14\x1D~\x81\0\0\0\0\xDF\x1E\x1D~\x85(\0\0\0v\0\xE1\x12\
            \0\xF5\xC1.\x1A\x1D~\x81\0\0\0\0\x19'\r\x10.\x11v\0\xE6\x03\0\xF3.v\0\xEB\x0C\0\xED\"\x1C\
            \x1C\x1C~\x8D;\x80\0\0v\0\xF0\x0C\0\xED\"\x1E\x1C\x1C~\x8DA\xC0\0\0v\0\xFA\x06\0\xF1.\r\x14\
            Av\x01\x04\x0E\0\xFA.\r\xDD\x0B\x0B\xDE\xF10\r\x14.\rv\x01\x0E\x12\0\xFA0\r\x14)\r\xDE\xEC\
            \x1F\x1C\x1C~\x89\x16\0\0\0v\x01\x13\x14\0\xFA0\r\x14\x0B$\x0B\xDE\xED\x1D!\x1C\x1C~\x8B\
            ;\x80\0\0v\x01\x18\x14\0\xFA0\r\x14\x0B!\x0B\xDE\xED\x1D\"\x1C\x1C~\x8BH\0\0\0v\x01\x1D\x14\
            \0\xFA0\r\x14\x0B#\x0B\xDE\xED\x1D#\x1C\x1C~\x8BT\x80\0\0v\x01\"\x14\0\xFA0\r\x14\x0B\"\x0B\
            \xDE\xED\x1D$\x1C\x1C~\x8Ba\0\0\0v\x01'\x1B\0\xFA0\r\x13\x0B!\x0B\xD90\r\x12\x0B$\x0B\xDE\
            \xED \x1C\x1C\x1C~\x8Cz\0\0\0v\x01,\x17\0\xFA>\xDD\x1D\x1E~\x84@\0\0\0\xDE\xEC\x1F\x1F\x1C\
            ~\x89%\0\0\0v\x016\x1A\0\xFA=\x157\x14\x1E\x1D~\x85(\0\0\0\xDE\xED\x1D!\x1C\x1C~\x8B;\x80\
            \0\0v\x01@\x19\0\xFA=\x157\x14\x1D~\x81\0\0\0\0\xDE\xED\x1D\"\x1C\x1C~\x8BH\0\0\0v\x01J\x19\
            \0\xFA@\x13\x1B\x1C\x1E~{#\xD7\n=\xDE\xED\x1D\x1C\x1C\x1C~\x8Az\0\0\0v\x01T\x10\0\xF1(\r\
            \x14'\r\x10>\x15*\x1A=\x157\x11v\x01^\x13\0\xFA(\r\x14\x0B\x08\x0B\xDE\xEC \x1D!~\x89O\x80\
            \0\0v\x01h\x16\0\xF5\xC1>\x1A=\x19\x0B\0\x0B\x19\xC1>\x15*\x1A=\x157\x19&\rv\x01r\x07\0\xF1\
            =\x14=\x157v\x01s\x07\0\xF1>\x14>\x15*v\x01u\x13\0\xFA(\r\x14\x0B\0\x0B\xDE\xEC \x1D!~\x89\
            O\x80\0\0v\x01w\x14\0\xFA(\r\x14\x0B\x17\x0B\xDE\xED\x1E\x1C\x1C\x1C~\x8Bz\0\0\0v\x01|\x14\
            \0\xFA(\r\x14\x0B\x0C\x0B\xDE\xED\x1E\x1D\x1C\x1C~\x8C\x03@\0\0v\x01\x86\x14\0\xFA(\r\x14\
            \x0B\x1B\x0B\xDE\xED\x1E\x1E\x1C\x1C~\x8C\t\x80\0\0v\x01\x90\r\0\xF1'\r\x10>\x1A=\x11\x14\
            \x0B\0\x0Bv\x01\x9F\x11\0\xFA8\x149\xDE\xEC!\x1C\x1C\x1C~\x8D\x1C@\0\0v\x01\xA9\x11\0\xFA\
            @\xDC&\xDE\xED\x1F\x1C\x1C\x1C~\x8C;\x80\0\0v\x01\xD1\x11\0\xFA@\xDC&\xDE\xED\x1F\x1C!\x1C\
            ~\x8C>\xA0\0\0v\x01\xEA\x16\0\xFA(\x14\x1D~\x81\0\0\0\0\xDE\xEC!\x1E\x1C~\x8A\x02\0\0\0v\
            \x01\xF4\x15\0\xF1(4:39\x14(4:39\x15\x1D~\x81\0\0\0\0v\x01\xF9\x1B\0\xFA(4:39\x12\x1F\x1C\
            ~\x85p\0\0\0\xDE\xF1(\x14\x1D~\x81\0\0\0\0v\x01\xFE\x1B\0\xF1,\r\x14\xD6\x10#!~\x87\x16\0\
            \0\0\x15\" ~\x87\0\0\0\0\x17(\x11v\x02\x03=\0\xF5\xC1\x1D%~\x85\x18\0\0\0\x1A\x1E ~\x85@\
            \0\0\0\x15\x10\x1F\x1C~\x85p\0\0\0\x16(4:39\x15\x10(\x14\x1D~\x81\0\0\0\0\x11\x11\x18\"~\
            \x83@\0\0\0\x19\x0B\0\x0Bv\x02\x08\x17\0\xF5\xC1,=\x1A,>\x19,\r\x19\xC1,=\x1D\x1A,>\x1D\x19\
            ,\rv\x02\x1C\x17\0\xFA,=\x14>\xDA,>\x14=\xDE\xEC%\x1C\x1C\x1C~\x8E\x0C\xA0\0\0v\x02&\x19\
            \0\xFA,=\x1D\x14>\xDA,>\x1D\x14=\xDE\xEC%\x1C\x1C\x1C~\x8E\x0C\xA0\0\0v\x02X\x0B\0\xEC\x1E\
            !\x1C~\x88z\0\0\0v\x03\xE8\r\0\xEA51&(*\0'43:8v\x03\xF23\0\xFA'\r\x10\x1D ~\x84`\0\0\0\x1A\
            \x1D\x1D~\x840\0\0\0\x11\x14\x0B\x0C\x0B\xD9>\x14\x1D ~\x84`\0\0\0\xDA=\x14\x1D\x1D~\x84\
            0\0\0\0\xDE\xFEv\x03\xFC(\0\xFA'\r\x10\x1D ~\x84`\0\0\0\x1A\x1D\x1D~\x840\0\0\0\x11\x14\x0B\
            \x1B\x0B\xDE\xF19\x149\x16\x1D~\x81\0\0\0\0v\x04\x01\x0E\0\xF19\x149\x15\x1D\x1C~\x84 \0\
            \0\0v\x04\x06\x1B\0\xF1'\r\x10\x1D ~\x84`\0\0\0\x1A\x1D\x1D~\x840\0\0\0\x11\x14\x0B\x0C\x0B\
            v\x04\x0B\x18\0\xF5\xC1\x1D ~\x84`\0\0\0\x1A\x1D\x1D~\x840\0\0\0\x19\x0B\x0C\x0Bv\x04\x10\
            \x02\0\xFEv\x05\xDC\n\0\xEA,4\x007.,-9v\x05\xE6\x17\0\xFA'\r\x10>\x1A=\x15\x1D~\x81\0\0\0\
            \0\x11\x14\x0B\x08\x0B\xDE\xFEv\x05\xEB\x1B\0\xF1(-*(0\x14'\r\x10>\x1A=\x15\x1D~\x81\0\0\
            \0\0\x11\xDD\x0B\x16\x0Bv\x05\xF0\x19\0\xFA(-*(0\x14\x1C~\0\0\0\0\0\xDE\xF5\xC1>\x1A=\x19\
            \x0B\0\x0Bv\x05\xFA\x1A\0\xFA(-*(0\x14\x1C~\0\0\0\0\0\xDE\xF1=\x14\x1E~\x82\0\0\0\0v\x05\
            \xFF\x0B\0\xF17\x14\x1D~\x81\0\0\0\0v\x06\x02\x0B\0\xF1*\x14\x1C~\0\0\0\0\0v\x06\x04\x08\
            \0\xF1&\r\x14\x0B\x12\x0Bv\x06\t\x08\0\xF1)\r\x14\x0B$\x0Bv\x06\x0E\x02\0\xFEv\x06@\t\0\xEA\
            ,4\x001*+9v\x06J\x17\0\xFA'\r\x10>\x1A=\x16\x1D~\x81\0\0\0\0\x11\x14\x0B\x08\x0B\xDE\xFE\
            v\x06O\x1B\0\xF1(-*(0\x14'\r\x10>\x1A=\x16\x1D~\x81\0\0\0\0\x11\xDD\x0B\x16\x0Bv\x06T\x19\
            \0\xFA(-*(0\x14\x1C~\0\0\0\0\0\xDE\xF5\xC1>\x1A=\x19\x0B\0\x0Bv\x06^\x1B\0\xFA(-*(0\x14\x1C\
            ~\0\0\0\0\0\xDE\xF1=\x14\x1E\x1C~\x85 \0\0\0v\x06c\x0C\0\xF17\x14\x16\x1D~\x81\0\0\0\0v\x06\
            f\x0B\0\xF1*\x14\x1C~\0\0\0\0\0v\x06h\x08\0\xF1&\r\x14\x0B\x13\x0Bv\x06m\x08\0\xF1)\r\x14\
            \x0B!\x0Bv\x06r\x02\0\xFEv\x06\xA4\x07\0\xEA,4\0:5v\x06\xAE\x17\0\xFA'\r\x10>\x16\x1D~\x81\
            \0\0\0\0\x1A=\x11\x14\x0B\x08\x0B\xDE\xFEv\x06\xB3\x0B\0\xF17\x14\x1C~\0\0\0\0\0v\x06\xB6\
            \x0C\0\xF1*\x14\x16\x1D~\x81\0\0\0\0v\x06\xB8\x08\0\xF1&\r\x14\x0B&\x0Bv\x06\xBD\x08\0\xF1\
            )\r\x14\x0B#\x0Bv\x06\xC2\x02\0\xFEv\x07\x08\t\0\xEA,4\0)4<3v\x07\x12\x17\0\xFA'\r\x10>\x15\
            \x1D~\x81\0\0\0\0\x1A=\x11\x14\x0B\x08\x0B\xDE\xFEv\x07\x17\x0B\0\xF17\x14\x1C~\0\0\0\0\0\
            v\x07\x1A\x0B\0\xF1*\x14\x1D~\x81\0\0\0\0v\x07\x1C\x08\0\xF1&\r\x14\x0B;\x0Bv\x07!\x08\0\
            \xF1)\r\x14\x0B\"\x0Bv\x07&\x02\0\xFEv\x07\xD0\x0C\0\xEA*&9\x005*11*9v\x07\xDA\x0C\0\xF1\
            (\x14\x16\x1D~\x81\0\0\0\0v\x07\xDF\x0F\0\xF1(4:39\x14\x1C~\0\0\0\0\0v\x07\xE4\x06\0\xF1\
            :\x14\x16:v\x07\xE9\x06\0\xF1;\x14\x16;v\x07\xEE\x08\0\xF1:\x1D\x14\x16:\x1Dv\x07\xF3\x08\
            \0\xF1;\x1D\x14\x16;\x1Dv\x07\xF8\x1D\0\xF5\xC1\x1D%~\x85\x18\0\0\0\x1A\x1E ~\x85@\0\0\0\
            \x19\x0B\x08\x08\x08\x08\x08\x08\x0Bv\x07\xFD\x0E\0\xF19\x149\x15\x1D\x1C~\x84 \0\0\0v\x08\
            \x02\x0C\0\xED\x1E\x1D\x1C\x1C~\x8C\x03@\0\0v\x08\x0C\x02\0\xFEv\x084\x0B\0\xEA8(47*\09*\
            3v\x08>\x0E\0\xF18\x148\x15\x1D\x1C~\x84 \0\0\0v\x08H\x0C\0\xED\"\x1D\x1C\x1C~\x8D>\xA0\0\
            \0v\x08R\x02\0\xFEv\x08\x98\t\0\xEA*&9\0)49v\x08\xA2\r\0\xF18\x148\x15\x1D~\x81\0\0\0\0v\
            \x08\xAC\x15\0\xF1:3.98\x14:3.98\x15\x1D~\x81\0\0\0\0v\x08\xB6\x1C\0\xFA:3.98\x14\x1D\x1C\
            ~\x84 \0\0\0\xDE\xED\"\x1D\x1C\x1C~\x8D>\xA0\0\0v\x08\xC0%\0\xF5\xC1 ~\x83\0\0\0\0\x1A\x1E\
            %~\x85h\0\0\0\x19\xD6\x10\x1E$~\x85`\0\0\0\x15:3.98\x11v\x08\xCA\x02\0\xFEv\x0B\xB8\x12\0\
            \xEA24;*\0+.789\0,-489v\x0B\xBA\r\0\xFA,=\x14>\xDA,>\x14=\xDE\xFEv\x0B\xBC\r\0\xF15\x14(\
            \x17\xD1\x10>\x16,=\x11v\x0B\xBE\x0B\0\xF16\x14\x1C~\0\0\0\0\0v\x0B\xC0$\0\xFA5\xDA5\x15\
            :\xDE\xFA'\r\x10,=\x155\x1A,>\x11\xDD\x0B\x08\x0B\xDE\xEC\x1F\x1C\x1F\x1C~\x8C=`\0\0v\x0B\
            \xC2\x0B\0\xF15\x14\x1C~\0\0\0\0\0v\x0B\xC4\r\0\xF16\x14(\x17\xD1\x10=\x16,>\x11v\x0B\xC6\
            $\0\xFA6\xDA6\x15;\xDE\xFA'\r\x10,=\x1A,>\x156\x11\xDD\x0B\x08\x0B\xDE\xEC\x1F\x1C\x1F\x1C\
            ~\x8C=`\0\0v\x0B\xC8\x1F\0\xFA'\r\x10,=\x15:\x1A,>\x15;\x11\xDD\x0B\x08\x0B\xDE\xEC\x1F\x1C\
            \x1F ~\x8C=\xA0\0\0v\x0B\xCA\x05\0\xF15\x14;v\x0B\xCC\x05\0\xF16\x14:v\x0B\xCE\x1F\0\xFA\
            '\r\x10,=\x155\x1A,>\x156\x11\xDD\x0B\x08\x0B\xDE\xEC\x1F\x1C\x1F\x1C~\x8C=`\0\0v\x0B\xD0\
            \x06\0\xF15\x14\x165v\x0B\xD2\x06\0\xF16\x14\x166v\x0B\xD6\x05\0\xF1:\x145v\x0B\xD8\x05\0\
            \xF1;\x146v\x0B\xDA!\0\xFA\xD2\x10,>\x15;\x16\x1D\x1D~\x840\0\0\0\x11\x14\x1D\x1C~\x84 \0\
            \0\0\xDE\xF1;\x14\x16;v\x0B\xDC \0\xF5\xC1,=\x1A,>\x19'\r\x10,=\x1A,>\x11\x19\xC1,=\x15:\
            \x1A,>\x15;\x19,\rv\x0B\xDE\t\0\xF1,=\x14,=\x15:v\x0B\xE0\t\0\xF1,>\x14,>\x15;v\x0B\xE2\x02\
            \0\xFEv\x0B\xEA\x13\0\xEA24;*\08*(43)\0,-489v\x0B\xEC\x0F\0\xFA,=\x1D\x14>\xDA,>\x1D\x14\
            =\xDE\xFEv\x0B\xEE\x0B\0\xF15\x14\x1C~\0\0\0\0\0v\x0B\xF0\x0E\0\xF16\x14(\x17\xD1\x10=\x16\
            ,>\x1D\x11v\x0B\xF2'\0\xFA6\xDA6\x15;\x1D\xDE\xFA'\r\x10,=\x1D\x1A,>\x1D\x156\x11\xDD\x0B\
            \x08\x0B\xDE\xEC\x1F\x1C$\x1C~\x8C@\x80\0\0v\x0B\xF4\x0E\0\xF15\x14(\x17\xD1\x10>\x16,=\x1D\
            \x11v\x0B\xF6\x0B\0\xF16\x14\x1C~\0\0\0\0\0v\x0B\xF8'\0\xFA5\xDA5\x15:\x1D\xDE\xFA'\r\x10\
            ,=\x1D\x155\x1A,>\x1D\x11\xDD\x0B\x08\x0B\xDE\xEC\x1F\x1C$\x1C~\x8C@\x80\0\0v\x0B\xFA#\0\
            \xFA'\r\x10,=\x1D\x15:\x1D\x1A,>\x1D\x15;\x1D\x11\xDD\x0B\x08\x0B\xDE\xEC\x1F\x1C$ ~\x8C\
            @\xC0\0\0v\x0B\xFC\x07\0\xF15\x14\x16;\x1Dv\x0B\xFE\x07\0\xF16\x14\x16:\x1Dv\x0C\0!\0\xFA\
            '\r\x10,=\x1D\x155\x1A,>\x1D\x156\x11\xDD\x0B\x08\x0B\xDE\xEC\x1F\x1C$\x1C~\x8C@\x80\0\0\
            v\x0C\x02\x06\0\xF15\x14\x165v\x0C\x04\x06\0\xF16\x14\x166v\x0C\x08\x06\0\xF1:\x1D\x145v\
            \x0C\n\x06\0\xF1;\x1D\x146v\x0C\x0C%\0\xFA\xD2\x10,>\x1D\x15;\x1D\x16\x1D\x1D~\x840\0\0\0\
            \x11\x14\x1D\x1C~\x84 \0\0\0\xDE\xF1;\x1D\x14\x16;\x1Dv\x0C\x0E(\0\xF5\xC1,=\x1D\x1A,>\x1D\
            \x19'\r\x10,=\x1D\x1A,>\x1D\x11\x19\xC1,=\x1D\x15:\x1D\x1A,>\x1D\x15;\x1D\x19,\rv\x0C\x12\
            \x0C\0\xF1,=\x1D\x14,=\x1D\x15:\x1Dv\x0C\x1C\x0C\0\xF1,>\x1D\x14,>\x1D\x15;\x1Dv\x0C&\x02\
            \0\xFEv\x0F\xA0\r\0\xEA89&3)\089.11v\x0F\xA5\x0B\0\xF17\x14\x1C~\0\0\0\0\0v\x0F\xAA\x0B\0\
            \xF1*\x14\x1C~\0\0\0\0\0v\x0F\xAF\x07\0\xF1)\r\x140\rv\x0F\xB4\x02\0\xFEv\x13\x88\r\0\xEA\
            1*;*1\0(1*&7v\x13\x92\x14\0\xEB.\x14\x1D~\x81\0\0\0\0\xDF\x1D\x1C~\x84 \0\0\0v\x13\x9C,\0\
            \xF5\xC1\x1D\x1C~\x84 \0\0\0\x1A.\x19\x0B\0\x12\x0B\x19\xC1\x1D\x1C~\x84 \0\0\0\x1A\x1E\x1D\
            ~\x85(\0\0\0\x16.\x19\x0B\x13\0\x0Bv\x13\x9E\x14\0\xEB/\x14\x1D~\x81\0\0\0\0\xDF\x1D\x1C\
            ~\x84 \0\0\0v\x13\xA0\x03\0\xF3/v\x13\xA6\x03\0\xF3.v\x13\xB0+\0\xF5\xC1\x1D\x1C~\x84 \0\
            \0\0\x1A\x1D~\x81\0\0\0\0\x19\x0B\0\0\0\0\x001*;*1\0(1*&7\0\0\0\0\0\x0Bv\x13\xBA\x0C\0\xED\
            \" \x1C\x1C~\x8DH\0\0\0v\x13\xC4\x15\0\xF11*;*1\x141*;*1\x15\x1D~\x81\0\0\0\0v\x13\xC9\x1B\
            \0\xFA&\x12\x1B\x1E!~~\x7F\xFF\xFF\xFF\xDE\xF1&\x14&\x16\x1B\x1D~}L\xCC\xCC\xCCv\x13\xCE\
            \x0F\0\xF19\x149\x15\x1D$\x1C~\x884\0\0\0v\x13\xD8\t\0\xEC$~\x84\0\0\0\0v\x17p\x0C\0\xEA\
            )7&<\x005&3*1v\x17z\x82\0\xF5\xC1\x1D~\x81\0\0\0\0\x1A\x1E\x1F~\x858\0\0\0\x19\x0B\xB2\xBA\
            \xB3\xA8\xAD\xAA\xB7\x0B\x19\xC1\x1F~\x82@\0\0\0\x1A\x1E ~\x85@\0\0\0\x19\x0B8(47*\x0B\x19\
            \xC1 ~\x83\0\0\0\0\x1A\x1E ~\x85@\0\0\0\x19\x0B\x1C\x1C\x1C\x1C\x1C\x1C\x0B\x19\xC1\"~\x83\
            @\0\0\0\x1A\x1E ~\x85@\0\0\0\x19\x0B-.,-\x0B\x19\xC1#~\x83`\0\0\0\x1A\x1E ~\x85@\0\0\0\x19\
            -.,-v\x17\x84O\0\xF5\xC1%~\x84\x10\0\0\0\x1A\x1E ~\x85@\0\0\0\x19\x0B1*;*1\x0B\x19\xC1\x1D\
            \x1C~\x84 \0\0\0\x1A\x1E ~\x85@\0\0\0\x191*;*1\x19\xC1\x1D\x1E~\x84@\0\0\0\x1A\x1E ~\x85\
            @\0\0\0\x19\x0B1.;*8\x0Bv\x17\x8E\x0C\0\xED\"\x1D\x1C\x1C~\x8D>\xA0\0\0v\x17\x98\x02\0\xFE\
            v\x17\xD4\x0C\0\xEA8-4<\08(47*v\x17\xDE\x05\0\xF15\x148v\x17\xE8\x1E\0\xEB/\x14\x1E%~\x85\
            h\0\0\0\xDF\x1E ~\x85@\0\0\0\xE0\x16\x1D~\x81\0\0\0\0v\x17\xF2\x11\0\xF16\x14\xCF\x105\x18\
            \x1D\x1C~\x84 \0\0\0\x11v\x17\xFC%\0\xF5\xC1 ~\x83\0\0\0\0\x1A/\x19\xD6\x10\x1E$~\x85`\0\
            \0\0\x155\x16\x1D\x1C~\x84 \0\0\0\x176\x11v\x18\x06\x05\0\xF15\x146v\x18\x10\x06\0\xFA5\xDE\
            \xF3/v\x18\x1A \0\xF1:3.98\x148\x16\x1D\x1C~\x84 \0\0\0\x17\xCF\x108\x18\x1D\x1C~\x84 \0\
            \0\0\x11v\x18$\x02\0\xFEv\x188\r\0\xEA9&0*\x0051&(*8v\x18=\x0C\0\xF1>\x14\x1D\"~\x85\0\0\
            \0\0v\x18B\x0C\0\xF1=\x14\x1D\x1D~\x840\0\0\0v\x18G\x08\0\xF1&\r\x14\x0B\x12\x0Bv\x18L\x07\
            \0\xF10\r\x14\x0B\x0Bv\x18Q\x0C\0\xED \x1C\x1C\x1C~\x8Cz\0\0\0v\x18V\r\0\xF1,=\x14\x1D\x1C\
            ~\x84 \0\0\0v\x18[\r\0\xF1,>\x14\x1D\x1C~\x84 \0\0\0v\x18`\x0B\0\xF1:\x14\x1C~\0\0\0\0\0\
            v\x18e\x0C\0\xF1;\x14\x16\x1D~\x81\0\0\0\0v\x18j\x0E\0\xF1,=\x1D\x14\x1D\x1C~\x84 \0\0\0\
            v\x18o\x0E\0\xF1,>\x1D\x14\x1D\x1E~\x84@\0\0\0v\x18t\x0C\0\xF1:\x1D\x14\x1C~\0\0\0\0\0v\x18\
            y\x0C\0\xF1;\x1D\x14\x1D~\x81\0\0\0\0v\x18~\x0B\0\xF1(\x14\x1D~\x81\0\0\0\0v\x18\x83\x0F\
            \0\xF1,\r\x14\xD6\x1D\x1F%~\x88\x0B\0\0\0v\x18\x88^\0\xF5\xC1\x1D\x1F~\x84P\0\0\0\x1A\x1E \
            ~\x85@\0\0\0\x19\x0B\x12\x12\x12\x0B\x10\xDF1.;*8\x11\x19\x0B\0\0\x0B\x19\xC1\x1D%~\x85\x18\
            \0\0\0\x1A\x1E ~\x85@\0\0\0\x19\x0B\0\0\0\0\0\0\x0B\x19\xC1\x1D\"~\x85\0\0\0\0\x1A\x1E ~\
            \x85@\0\0\0\x19\x0B\xB7\xAA\xA6\xA9\xBE\x0Bv\x18\x8D\x1F\0\xF5\xC1>\x1A=\x19&\r\x19\xC1,\
            =\x1A,>\x19,\r\x19\xC1,=\x1D\x1A,>\x1D\x19,\rv\x18\x92\x0C\0\xED\" \x1C\x1C~\x8DH\0\0\0v\
            \x18\x97\x1C\0\xF5\xC1\x1D\"~\x85\0\0\0\0\x1A\x1E ~\x85@\0\0\0\x19\x0B\0\0\0\0\0\x0Bv\x18\
            \x9C\x02\0\xFEv\x19\0\x0F\0\xEA<&.9\0&\x00242*39v\x19\n\x15\0\xEB.\x14\x1D~\x81\0\0\0\0\xDF\
            \x1E\x1C\x1C~\x88H\0\0\0v\x19\x14\x03\0\xF3.v\x19\x1E\x02\0\xFEv\x1BX\x0E\0\xEA9.91*\08(\
            7**3v\x1Bb\x02\0\xFBv\x1Bly\0\xF5\xC1\x1D~\x81\0\0\0\0\x1A\"~\x83@\0\0\0\x19\x0B\x83\x83\
            \x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\x83\x0B\x19\xC1\x1E\
            ~\x82\0\0\0\0\x1A\"~\x83@\0\0\0\x19\x0B\x80\x80\x80\x80\x80\xB2\xBA\xB3\xA8\xAD\xAA\xB7\x80\
            \xAE\xAE\x80\x80\x80\x80\x80\x0B\x19\xC1\x1F~\x82@\0\0\0\x1A\"~\x83@\0\0\0\x19\x0B\x03\x03\
            \x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x0Bv\x1Bv?\0\xF5\
            \xC1!~\x83 \0\0\0\x1A\"~\x83@\0\0\0\x19\xD6\x1D\x1F%~\x88\x0B\0\0\0\x19\x0B\0\x0B\x19\xD6\
            \x1D\x1F%~\x88\x0B\0\0\0\x19\x0B\0\0\0\x12\0\x1B\0\x1B\0\x1B\0\x1B\0\x1B\0\x17\x0Bv\x1B\x80\
            \xAC\0\xF5\xC1$~\x84\0\0\0\0\x1A\"~\x83@\0\0\0\x19\x0B\x1B\0\0)49\0\0\0\0\0\0\0\0\0\0\0\0\
            \0\x1D\x0B\x19\xC1%~\x84\x10\0\0\0\x1A\"~\x83@\0\0\0\x19\x0B\x17\0\x0054<*7\x005*11*9\0\0\
            \0\x1D\x1C\x0B\x19\xC1\x1D\x1C~\x84 \0\0\0\x1A\"~\x83@\0\0\0\x19\x0B\x0C\0\0'43:8\0\0\0\0\
            \0\0\0\0\0\0\x1D\x1C\x0B\x19\xC1\x1D\x1D~\x840\0\0\0\x1A\"~\x83@\0\0\0\x19\xD6\x1D\x1D~\x84\
            0\0\0\0\x19\x0B\0\0+1**.3,\0,-489\0\0\x1D\x1C\x0Bv\x1B\x8A_\0\xF5\xC1\x1D ~\x84`\0\0\0\x1A\
            \x1E~\x82\0\0\0\0\x19\x0B\xA1\x001*+9\0\0\xA2\0)4<3\0\0\xA3\0:5\0\0\xA4\x007.,-9\x0B\x19\
            \xC1\x1D\"~\x85\0\0\0\0\x1A!~\x83 \0\0\0\x19\x0B&3>\x001*99*7\089&3)8\089.11\x0Bv\x1B\x94\
            1\0\xF5\xC1\x1D%~\x85\x18\0\0\0\x1A\x1E~\x82\0\0\0\0\x19\x0B80.11\x0F\0\x9D\0\x10*&8>\x11\
            \094\0\xA1\0\x10-&7)\x11\x0Bv\x1B\x9E\x06\0\xF1.\r\x14Av\x1B\xA8\x1B\0\xFA.\r\x13\x0B\x1D\
            \x0B\xD9.\r\x12\x0B!\x0B\xDE\xEC#\x1C#\x1C~\x8D\\\xF0\0\0v\x1B\xB2\x1B\0\xF1&\x14\x10\x1F\
            !~\x86\x0C\0\0\0\x16\xC4.\r\x11\x18\x1D\x1C~\x84 \0\0\0v\x1B\xBC\x02\0\xF9v\x1B\xC1\x02\0\
            \xFBv\x1B\xC6\x02\0\xFEv\x1F@\x0E\0\xEA(&9(-\0,-4898v\x1FE\x17\0\xFA,>\xDD=\xD9,=\xDD>\xDE\
            \xEC$\x1C\"\x1C~\x8D{\xE0\0\0v\x1FJ\"\0\xF1,=\x14\x1E~\x82\0\0\0\0\x15\x1D$~\x85\x10\0\0\
            \0\x17\x10>\x13\x1D\x1D~\x840\0\0\0\x11v\x1FT\r\0\xF1,>\x14\x1D\x1C~\x84 \0\0\0v\x1F^\x0E\
            \0\xF19\x149\x15\x1D\x1C~\x84 \0\0\0v\x1Fh\x0C\0\xED\x1E\x1D\x1C\x1C~\x8C\x03@\0\0v\x1F|\
            \x19\0\xFA,>\x1D\xDD=\xD9,=\x1D\xDD>\xDE\xEC$\x1D\x1C\x1C~\x8D} \0\0v\x1F\x86#\0\xF1,=\x1D\
            \x14\x1E~\x82\0\0\0\0\x15\x1D$~\x85\x10\0\0\0\x17\x10>\x13\x1D\x1D~\x840\0\0\0\x11v\x1F\x8B\
            \x0E\0\xF1,>\x1D\x14\x1D\x1E~\x84@\0\0\0v\x1F\x90\x0E\0\xF19\x149\x15\x1D\x1C~\x84 \0\0\0\
            v\x1F\x9A\x0C\0\xED\x1E\x1D\x1C\x1C~\x8C\x03@\0\0v\x1F\xA4\x1F\0\xF5\xC1>\x1A=\x19&\r\x19\
            \xC1,=\x1A,>\x19,\r\x19\xC1,=\x1D\x1A,>\x1D\x19,\rv\x1F\xAE\x02\0\xFEv#(\x0E\0\xEA2**9\0\
            &\0,-489v#*\x17\0\xFA(\x14\x1D~\x81\0\0\0\0\xDE\xEC%\x1C\x1D\x1C~\x8E\x0C\xC8\0\0v#,\x0C\
            \0\xED$\x1C\x1C\x1C~\x8Dz\0\0\0v#.\x0B\0\xEC\x1E!\x1C~\x88z\0\0\0v#2\x13\0\xEB.\x14\x1D~\
            \x81\0\0\0\0\xDF$~\x84\0\0\0\0v#40\0\xF5\xC1>\x1A=\x19\xD6\x10\xC4&\r\x15\x1D\x1E$~\x88\0\
            \0\0\0\x17\x10.\x16\x1E~\x82\0\0\0\0\x17\xCF\x10.\x18\x1E~\x82\0\0\0\0\x11\x11\x11v#6\x14\
            \0\xEB/\x14\x1D~\x81\0\0\0\0\xDF\x1D!~\x84p\0\0\0v#8\x03\0\xF3/v#;\x03\0\xF3.v#<'\0\xF5\xC1\
            ,=\x1A,>\x19'\r\x10,=\x1A,>\x11\x19\xC1,=\x1D\x1A,>\x1D\x19'\r\x10,=\x1D\x1A,>\x1D\x11v#\
            F\x15\0\xF11.;*8\x141.;*8\x16\x1D~\x81\0\0\0\0v#P\x12\0\xFA1.;*8\xDE\xEC\x1E \x1C~\x88p\0\
            \0\0v#\x8C\x10\0\xFA8\x12-.,-\xDE\xF1-.,-\x148v#\x96z\0\xF5\xC1#~\x83`\0\0\0\x1A\x1E ~\x85\
            @\0\0\0\x19-.,-\x19\xC1\x1D\x1F~\x84P\0\0\0\x1A\x1E ~\x85@\0\0\0\x19\x0B\0\x0B\x19\xC1%~\
            \x84\x10\0\0\0\x1A\x1F~\x82@\0\0\0\x19\x0B\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x0B\x19\xC1\
            \x1D\x1C~\x84 \0\0\0\x1A\x1F~\x82@\0\0\0\x19\x0B\0\0\0\0\xAC\xA6\xB2\xAA\x80\xB4\xBB\xAA\
            \xB7\0\0\0\0\x0Bv#\xA0s\0\xF5\xC1\x1D\x1D~\x840\0\0\0\x1A\x1F~\x82@\0\0\0\x19\x0B\0\0\0\0\
            \0\0\0\0\0\0\0\0\0\0\0\0\0\x0B\x19\xC1\x1D\x1E~\x84@\0\0\0\x1A\x1F~\x82@\0\0\0\x19\x0B\0\
            \0&,&.3\x0F\0\xBE\x0047\0\xB3\0\0\x0B\x19\xC1\x1D\x1F~\x84P\0\0\0\x1A\x1F~\x82@\0\0\0\x19\
            \x0B\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x0Bv#\xAA\x06\0\xF1.\r\x14Av#\xB4\x11\0\xFA.\r\x14\
            \x0B>\x0B\xDE\xEC\x1F~\x82@\0\0\0v#\xBE\x14\0\xFA.\r\xDD\x0B3\x0B\xDE\xEC%\x1D\x1F\x1C~\x8E\
            \x0E\xA8\0\0v#\xC8\x02\0\xE3v#\xD2\t\0\xEC\x1F~\x82@\0\0\0v%v\x0C\0\xF8\x0B2:3(-*7\x9E\x0B\
            v%\x80\x02\0\xF7v",
        ..Program::EMPTY
    };

    // Each statement's time and position, then the ROM's reading of decimals: see `basic`.
    bas2rs_runtime::ledger! {
        [
            "1~0 2~6620 3=61607 4~25162 5~0 6~0 7~0 8=367296 220~0,in=22189 225=20585 235~59393"
            "240=63083 250=19096 260~59983 260:2=28488 270~0 275~23640 275:2~31603 280~0"
            "280:2~34309 285~36940 285:2~37015 290~0 290:2~38983 295~35473 295:2~56449 300~26300"
            "310~27494 310:2~33079 320~0 320:2~35785 330~46031 330:2~31849 340=131917 350~0"
            "370~76325 371~0 373~0,out=44309 375~0 375:2~43657 380~33758 380:2~46609 390~0"
            "390:2~47839 400=83313,out=-57160 415~12851 425~0 425:2~50053 465~46724 465:2~55465"
            "490~34298 500=119232 505~0 505:2~10776 520=62728 540~84650 550~0,out=37731 600~0"
            "1000~0 1010=42044 1020=56239 1020:2~9917 1025~0 1040~0 1500~0 1510=32239 1515=59138"
            "1520~0 1520:2=16751 1530~74752 1530:2~7583 1535~0 1538~0 1550~0 1600~0 1610=32643"
            "1615=59542 1620~0 1620:2=16751 1630~76322 1630:2~7719 1635~0 1638~0 1650~0 1700~0"
            "1710=32643 1715~58703 1718~0 1730~0 1800~0 1810=32239 1815~57133 1818~0 1830~0 2000~0"
            "2010~115110 2015~0 2020~0 2025~0 2030~0 2035~0 2045~74200 2050~0 2060~0 2100~0"
            "2110~94038 2120~0 2130~0 2200~0 2210~64097 2220~0 2230~0 2230:2~83017 2250~0 3000~0"
            "3002~35795 3004~251492 3006~0 3008~0 3008:2=35889 3010~67636 3012~0 3014~0"
            "3014:2=36423 3016=23026 3018~83328 3020~0 3022=0,out=13948 3024~0 3026~0,out=-13948"
            "3030~0 3032~0 3034~0 3034:2~17038 3038~50271 3040~0 3042~0 3050~0 3052~38915"
            "3054~47085 3056~0 3058~233762 3058:2=39543 3060~68887 3062~0 3064~0 3064:2=39009"
            "3066=26146 3068~90918 3070~0 3072=0,out=19114 3074~0 3076~0,out=-19114 3080~0 3082~0"
            "3084~0 3084:2~20318 3090~59759 3100~0 3110~0 4000~0 4005~48567 4010~0 4020~0 5000~0"
            "5010~27968,in=54601 5020=26947 5022~27396,in=55578,brief 5040=11304 5050~105395"
            "5060~39636 5065~0 5065:2~9112 5070~0 6000~0 6010=45789 6020=29524 6030~99983 6040~0"
            "6100~0 6110~40227 6120~0,in=54672 6130~79167 6150~0 6160~0 6170~35335 6180~0 6200~0"
            "6205~155914 6210~0 6225~0 6230~158681 6235~0 6240~0 6245~0 6250~0 6255~0 6260~0 6265~0"
            "6270~0 6285=89312 6290~124113 6300~0 6400~0 6410~28182,in=70633,brief 6430~0 7000~0"
            "7010=2914 7020=31162 7030=25135 7040=47610 7050=34736 7070=19096 7080~70785,out=25602"
            "7090~0 7110~0 8000~0 8005~99661 8010~81187 8020~0 8030~0 8040~0 8060~102827 8070~84307"
            "8075~0 8080~0 8090~0 8100=89312 8110~0 9000~0 9002~125617 9004~46299 9010~0,in=70630"
            "9012=76043 9014~27396,in=75551,brief 9020=89488 9030~30912 9040~0 9100~37593"
            "9100:2~5692 9120=30544 9130=19096 9140~21658 9150~17012,out=67548 9160=0,out=4164"
        ]
        [
            "0.1=0.09999999997671694 0.25=0.24999999994179234"
        ]
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("s", &mut self.s);
            see("t", &mut self.t);
            see("b$", &mut self.b_text);
            see("i$", &mut self.i_text);
            see("k$", &mut self.k_text);
            see("c$", &mut self.c_text);
            see("x", &mut self.x);
            see("y", &mut self.y);
            see("count", &mut self.count);
            see("g$", &mut self.g_text);
            see("r", &mut self.r);
            see("e", &mut self.e);
            see("a$", &mut self.a_text);
            see("d$", &mut self.d_text);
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
