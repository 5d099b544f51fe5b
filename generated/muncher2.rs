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
    key: Text,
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
        (1, 1) => start,
        _ => return None,
    };
    Some(state)
}

#[basic]
fn start(zx: &mut Machine, v: &mut Variables) -> Result<Place> {
    // 1 REM MUNCHER II: A RECONSTRUCTION OF THE 1983 GAME BY JAMES S. BROADDUS, FROM ITS DESCRIPTION
    // Y,X is the muncher's row and column, E,R its heading and A$ its picture.
    // GX,GY and GX1,GY1 are the ghosts' rows and columns, U,V and U1,V1 their headings.
    // C is 1 while they chase and -1 while they flee; A is the chance that one misses a turn.
    // S is the score, and the level is clear when it reaches T.
    // 2 LET HIGH=0
    let mut high = Whole::from(0);
    'loop_3: loop {
        // 3 GOSUB 7000
        let mut a = title_screen(zx, v)?;
        // 4 LET S=0
        v.s = Whole::from(0);
        // 5 LET T=180
        v.t = Whole::from(180);
        // 6 LET LIVES=3
        let mut lives = 3;
        // 7 LET LEVEL=1
        let mut level = Whole::from(1);
        'loop_8: loop {
            // 8 DIM B$(21,21)
            zx.dim(&mut v.b_text, (21, 21))?;
            // 10 LET B$(1)="▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒"
            v.b_text
                .overwrite(
                    v.b_text.locate_row(1)?,
                    zx81!(
                        "▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒"
                    ),
                );
            // 20 LET B$(2)="▒.........▒.........▒"
            v.b_text.overwrite(v.b_text.locate_row(2)?, zx81!("▒.........▒.........▒"));
            // 30 LET B$(3)="▒*▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒*▒"
            v.b_text.overwrite(v.b_text.locate_row(3)?, zx81!("▒*▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒*▒"));
            // 40 LET B$(4)="▒.▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒.▒"
            v.b_text.overwrite(v.b_text.locate_row(4)?, zx81!("▒.▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒.▒"));
            // 50 LET B$(5)="▒...................▒"
            v.b_text.overwrite(v.b_text.locate_row(5)?, zx81!("▒...................▒"));
            // 60 LET B$(6)="▒.▒▒▒.▒.▒▒▒▒▒.▒.▒▒▒.▒"
            v.b_text.overwrite(v.b_text.locate_row(6)?, zx81!("▒.▒▒▒.▒.▒▒▒▒▒.▒.▒▒▒.▒"));
            // 70 LET B$(7)="▒.▒▒▒.▒.▒▒▒▒▒.▒.▒▒▒.▒"
            v.b_text.overwrite(v.b_text.locate_row(7)?, zx81!("▒.▒▒▒.▒.▒▒▒▒▒.▒.▒▒▒.▒"));
            // 80 LET B$(8)="▒.....▒...▒...▒.....▒"
            v.b_text.overwrite(v.b_text.locate_row(8)?, zx81!("▒.....▒...▒...▒.....▒"));
            // 90 LET B$(9)="▒▒▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒▒▒"
            v.b_text.overwrite(v.b_text.locate_row(9)?, zx81!("▒▒▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒▒▒"));
            // 100 LET B$(10)="▒▒▒▒▒.▒.......▒.▒▒▒▒▒"
            v.b_text.overwrite(v.b_text.locate_row(10)?, zx81!("▒▒▒▒▒.▒.......▒.▒▒▒▒▒"));
            // 110 LET B$(11)="▒▒▒▒▒.▒.▒▒▒▒▒.▒.▒▒▒▒▒"
            v.b_text.overwrite(v.b_text.locate_row(11)?, zx81!("▒▒▒▒▒.▒.▒▒▒▒▒.▒.▒▒▒▒▒"));
            // 120 LET B$(12)="-    .  ▒▒▒▒▒  .    -"
            v.b_text.overwrite(v.b_text.locate_row(12)?, zx81!("-    .  ▒▒▒▒▒  .    -"));
            // 130 LET B$(13)="▒▒▒▒▒.▒ ▒▒▒▒▒ ▒.▒▒▒▒▒"
            v.b_text.overwrite(v.b_text.locate_row(13)?, zx81!("▒▒▒▒▒.▒ ▒▒▒▒▒ ▒.▒▒▒▒▒"));
            // 140 LET B$(14)="▒...................▒"
            v.b_text.overwrite(v.b_text.locate_row(14)?, zx81!("▒...................▒"));
            // 150 LET B$(15)="▒.▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒.▒"
            v.b_text.overwrite(v.b_text.locate_row(15)?, zx81!("▒.▒▒▒.▒▒▒.▒.▒▒▒.▒▒▒.▒"));
            // 160 LET B$(16)="▒*..▒..... .....▒..*▒"
            v.b_text.overwrite(v.b_text.locate_row(16)?, zx81!("▒*..▒..... .....▒..*▒"));
            // 170 LET B$(17)="▒▒▒.▒.▒.▒▒▒▒▒.▒.▒.▒▒▒"
            v.b_text.overwrite(v.b_text.locate_row(17)?, zx81!("▒▒▒.▒.▒.▒▒▒▒▒.▒.▒.▒▒▒"));
            // 180 LET B$(18)="▒.....▒...▒...▒.....▒"
            v.b_text.overwrite(v.b_text.locate_row(18)?, zx81!("▒.....▒...▒...▒.....▒"));
            // 190 LET B$(19)="▒.▒▒▒▒▒▒▒.▒.▒▒▒▒▒▒▒.▒"
            v.b_text.overwrite(v.b_text.locate_row(19)?, zx81!("▒.▒▒▒▒▒▒▒.▒.▒▒▒▒▒▒▒.▒"));
            // 200 LET B$(20)="▒...................▒"
            v.b_text.overwrite(v.b_text.locate_row(20)?, zx81!("▒...................▒"));
            // 210 LET B$(21)="▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒"
            v.b_text
                .overwrite(
                    v.b_text.locate_row(21)?,
                    zx81!(
                        "▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒"
                    ),
                );
            // 220 FOR I=1 TO 21
            for i in 1..=21 {
                // 225 PRINT AT I,1;B$(I)
                zx.println((at(i, 1), v.b_text.row(i)))?;
                // 230 NEXT I
            }
            // 235 GOSUB 6000
            draw_panel(zx, v, high, level)?;
            'loop_240: loop {
                // 240 GOSUB 6200
                let mut c = take_places(zx, v, lives)?;
                loop {
                    // K$ is the last key pressed and D$ the last one obeyed, so a turn waits for its opening.
                    // 250 LET I$=INKEY$
                    let value = zx.inkey()?;
                    zx.assign(&mut v.key, value)?;
                    // 260 IF I$<>"" THEN LET K$=I$
                    if !v.key.is_empty() {
                        zx.assign(&mut v.k_text, &v.key)?;
                    }
                    // 270 IF K$=D$ THEN GOTO 300
                    if v.k_text != v.d_text {
                        // 275 IF K$="8" THEN GOSUB 1500
                        if v.k_text == zx81!("8") {
                            go_right(zx, v)?;
                        }
                        // 280 IF K$="5" THEN GOSUB 1600
                        if v.k_text == zx81!("5") {
                            go_left(zx, v)?;
                        }
                        // 285 IF K$="7" THEN GOSUB 1700
                        if v.k_text == zx81!("7") {
                            subroutine_1700(zx, v)?;
                        }
                        // 290 IF K$="6" THEN GOSUB 1800
                        if v.k_text == zx81!("6") {
                            go_down(zx, v)?;
                        }
                        // 295 IF K$<"5" OR K$>"8" THEN GOSUB 4000
                        if v.k_text < zx81!("5") || v.k_text > zx81!("8") {
                            stand_still(zx, v)?;
                        }
                    }
                    // 300 IF Y<>12 THEN GOTO 330
                    if v.y == 12 {
                        // 310 IF X+R=21 THEN GOSUB 1500
                        if v.x + v.r == 21 {
                            go_right(zx, v)?;
                        }
                        // 320 IF X+R=1 THEN GOSUB 1600
                        if v.x + v.r == 1 {
                            go_left(zx, v)?;
                        }
                    }
                    // 330 IF RND<.02 THEN GOSUB 1000
                    if zx.rnd() < 0.02 {
                        place_bonus(zx, v)?;
                    }
                    // 340 LET C$=B$(Y+E,X+R)
                    zx.assign(&mut v.c_text, v.b_text.element((v.y + v.e, v.x + v.r))?)?;
                    // 350 IF C$="▒" THEN GOTO 415
                    if v.c_text != zx81!("▒") {
                        // 360 PRINT AT Y,X;" ";AT Y+E,X+R;A$
                        zx.println((at(v.y, v.x), " ", at(v.y + v.e, v.x + v.r), &v.a_text))?;
                        // 370 LET X=X+R
                        v.x += v.r;
                        // 371 LET Y=Y+E
                        v.y += v.e;
                        // 373 IF C$=" " THEN GOTO 415
                        if v.c_text != zx81!(" ") {
                            // 375 IF C$="*" THEN GOSUB 2000
                            if v.c_text == zx81!("*") {
                                c = eat_pellet(zx, v)?;
                            }
                            // 380 IF C$="£" THEN GOSUB 2100
                            if v.c_text == zx81!("£") {
                                score_ten(zx, v)?;
                            }
                            // 390 IF C$="." THEN GOSUB 2200
                            if v.c_text == zx81!(".") {
                                eat_dot(zx, v)?;
                            }
                            // 400 LET B$(Y,X)=" "
                            v.b_text.overwrite(v.b_text.locate((v.y, v.x))?, zx81!(" "));
                        }
                    }
                    // 415 IF S=T THEN GOTO 5000
                    if v.s == v.t {
                        break 'loop_240;
                    }
                    // 425 IF RND>=A THEN GOSUB 3000
                    if zx.rnd() >= a {
                        move_first_ghost(zx, v, c)?;
                    }
                    // 465 IF RND>=A THEN GOSUB 3050
                    if zx.rnd() >= a {
                        move_second_ghost(zx, v, c)?;
                    }
                    // 490 IF C=1 THEN GOTO 520
                    if c != 1 {
                        // 500 LET COUNT=COUNT+1
                        v.count = (v.count + 1).ok()?;
                        // 505 IF COUNT>30 THEN LET C=1
                        if v.count > 30 {
                            c = 1;
                        }
                        // 510 LET G$=CHR$ (75+64*C)
                        zx.assign(&mut v.g_text, chr(75 + 64 * c)?)?;
                        // 515 PRINT AT 19,24+(30-COUNT+(C=1))/6;" "
                        zx.println((at(19, 24 + (30 - v.count + i32::from(c == 1)) / 6), " "))?;
                    }
                    // 520 PRINT AT GX,GY;G$;AT GX1,GY1;G$
                    zx.println((at(v.gx, v.gy), &v.g_text, at(v.gx1, v.gy1), &v.g_text))?;
                    // 540 IF GX=Y AND GY=X THEN GOTO 9000
                    if v.gx != v.y || v.gy != v.x {
                        // 550 IF GX1=Y AND GY1=X THEN GOTO 9000
                        if v.gx1 != v.y || v.gy1 != v.x {
                            // 600 GOTO 250
                            continue;
                        }
                    }
                    // 9000 REM MEET A GHOST
                    // 9002 IF C=1 THEN GOTO 9010
                    if c == 1 {
                        break;
                    }
                    // 9004 GOSUB 8000
                    catch_ghosts(zx, v)?;
                    // 9006 GOTO 250
                }
                // 9010 FOR I=1 TO 8
                for i in 1..=8 {
                    // 9012 PRINT AT Y,X;CHR$ (CODE A$+128*(I-2*INT (I/2)))
                    zx.println((at(v.y, v.x), chr(v.a_text.code() + 128 * (i % 2))))?;
                    // 9014 FOR J=1 TO 15
                    for _ in 1..16 {
                        // 9016 NEXT J
                    }
                    // 9019 NEXT I
                }
                // 9020 PRINT AT GX,GY;B$(GX,GY);AT GX1,GY1;B$(GX1,GY1)
                zx.println((
                    at(v.gx, v.gy), v.b_text.element((v.gx, v.gy)), at(v.gx1, v.gy1),
                    v.b_text.element((v.gx1, v.gy1)),
                ))?;
                // 9030 LET LIVES=LIVES-1
                lives -= 1;
                // 9040 IF LIVES THEN GOTO 240
                if lives == 0 {
                    break 'loop_8;
                }
            }
            // 5000 REM LEVEL CLEAR
            // 5010 FOR I=1 TO 10
            for i in 1..=10 {
                // 5020 PRINT AT 10,I;" >";AT 10,21-I;"< "
                zx.println((at(10, i), " >", at(10, 21 - i), "< "))?;
                // 5022 FOR J=1 TO 10
                for _ in 1..11 {
                    // 5024 NEXT J
                }
                // 5030 NEXT I
            }
            // 5040 PRINT AT 10,1;"     LEVEL CLEAR     "
            zx.println((at(10, 1), "     LEVEL CLEAR     "))?;
            // 5050 GOSUB 6400
            wait_a_moment(zx)?;
            // 5060 LET LEVEL=LEVEL+1
            level += 1;
            // 5065 IF A>.25 THEN LET A=A-.1
            if a > 0.25 {
                a -= 0.1;
            }
            // 5070 LET T=T+180
            v.t += 180;
            // 5080 GOTO 8
        }
        // 9100 IF S>HIGH THEN LET HIGH=S
        if v.s > high {
            high = v.s;
        }
        // 9110 PRINT AT 7,24;HIGH;AT 13,24;" ";AT 9,3;"                 ";AT 10,3;"    %G%A%M%E█%O%V%E%R
        //      "
        zx.println((
            at(7, 24), high, at(13, 24), " ", at(9, 3), "                 ", at(10, 3),
            "    [GAME OVER]    ",
        ))?;
        // 9120 PRINT AT 11,3;"                 ";AT 12,3;"  AGAIN? %Y OR %N  ";AT 13,3;"                 "
        zx.println((
            at(11, 3), "                 ", at(12, 3), "  AGAIN? [Y] OR [N]  ", at(13, 3),
            "                 ",
        ))?;
        loop {
            // 9130 LET I$=INKEY$
            let value = zx.inkey()?;
            zx.assign(&mut v.key, value)?;
            // 9140 IF I$="Y" THEN GOTO 3
            if v.key == zx81!("Y") {
                continue 'loop_3;
            }
            // 9150 IF I$<>"N" THEN GOTO 9130
            if v.key == zx81!("N") {
                break;
            }
        }
        // 9160 STOP
        zx.stop()?;
        // 9170 GOTO 3
    }
}

/// GO SUB 7000.
#[basic]
fn title_screen(zx: &mut Machine, v: &mut Variables) -> Result<Number> {
    // 7000 REM TITLE SCREEN
    // 7010 CLS
    zx.cls()?;
    // 7020 PRINT AT 1,6;"▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄";AT 2,6;"█████%M%U%N%C%H%E%R█%I%I█████";AT 3,6;
    //     "▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀"
    zx.println((
        at(1, 6), "▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄", at(2, 6), "█████[MUNCHER II]█████", at(3, 6),
        "▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀",
    ))?;
    // 7030 PRINT AT 5,6;CHR$ 139;" ";CHR$ 139;"   > . . . . . *"
    zx.println((at(5, 6), chr(139), " ", chr(139), "   > . . . . . *"))?;
    // 7040 PRINT AT 8,6;".  DOT             1";AT 9,6;"*  POWER PELLET   10";AT 10,6;"£  BONUS
    //      10";AT 11,6;CHR$ 11;"  FLEEING GHOST  10"
    zx.println((
        at(8, 6), ".  DOT             1", at(9, 6), "*  POWER PELLET   10", at(10, 6),
        "£  BONUS          10", at(11, 6), chr(11), "  FLEEING GHOST  10",
    ))?;
    // 7050 PRINT AT 14,2;"%5 LEFT  %6 DOWN  %7 UP  %8 RIGHT";AT 16,5;"ANY LETTER STANDS STILL"
    zx.println((
        at(14, 2), "[5] LEFT  [6] DOWN  [7] UP  [8] RIGHT", at(16, 5), "ANY LETTER STANDS STILL",
    ))?;
    // 7060 PRINT AT 19,2;"SKILL? %1 (EASY) TO %5 (HARD)"
    zx.println((at(19, 2), "SKILL? [1] (EASY) TO [5] (HARD)"))?;
    loop {
        // 7070 LET I$=INKEY$
        let value = zx.inkey()?;
        zx.assign(&mut v.key, value)?;
        // 7080 IF I$<"1" OR I$>"5" THEN GOTO 7070
        if v.key >= zx81!("1") && v.key <= zx81!("5") {
            break;
        }
    }
    // 7090 LET A=(35-CODE I$)/10
    let a = Number::from(35 - v.key.code()) / 10;
    // 7100 RAND
    zx.randomize(0)?;
    // 7105 CLS
    zx.cls()?;
    // 7110 RETURN
    Ok(a)
}

/// GO SUB 6000.
#[basic]
fn draw_panel(zx: &mut Machine, v: &mut Variables, high: Whole, level: Whole) -> Result<()> {
    // 6000 REM DRAW PANEL
    // 6010 PRINT AT 1,23;"%M%U%N%C%H%E%R";AT 3,24;"SCORE";AT 4,24;"000000";AT 6,24;"HIGH";AT 7,24;HIGH
    zx.println((
        at(1, 23), "[MUNCHER]", at(3, 24), "SCORE", at(4, 24), "000000", at(6, 24), "HIGH",
        at(7, 24), high,
    ))?;
    // 6020 PRINT AT 9,24;"LEVEL";AT 10,24;LEVEL;AT 12,24;"LIVES"
    zx.println((at(9, 24), "LEVEL", at(10, 24), level, at(12, 24), "LIVES"))?;
    // 6030 GOSUB 6100
    show_score(zx, v)?;
    // 6040 RETURN
    Ok(())
}

/// GO SUB 6100.
#[basic]
fn show_score(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // 6100 REM SHOW SCORE
    // 6110 LET P=S
    let mut p = v.s;
    // 6120 FOR J=29 TO 24 STEP -1
    for j in (24..=29).rev() {
        // 6130 LET Q=INT (P/10)
        let q = p.quotient(10);
        // 6140 PRINT AT 4,J;CHR$ (28+P-10*Q)
        zx.println((at(4, j), chr(28 + p - 10 * q)))?;
        // 6150 LET P=Q
        p = q;
        // 6160 IF P THEN NEXT J
        if !p.is_true() {
            break;
        }
    }
    // 6170 LET UNITS=S-10*INT (S/10)
    v.units = v.s.modulo(10);
    // 6180 RETURN
    Ok(())
}

/// GO SUB 6200.
#[basic]
fn take_places(zx: &mut Machine, v: &mut Variables, lives: i32) -> Result<i32> {
    // 6200 REM TAKE PLACES
    // 6205 LET Y=16
    v.y = 16;
    // 6210 LET X=11
    v.x = 11;
    // 6215 LET A$=">"
    zx.assign(&mut v.a_text, zx81!(">"))?;
    // 6220 LET K$=""
    zx.assign(&mut v.k_text, b"")?;
    // 6225 GOSUB 4000
    stand_still(zx, v)?;
    // 6230 LET GX=10
    v.gx = 10;
    // 6235 LET GY=10
    v.gy = 10;
    // 6240 LET U=0
    v.u = 0;
    // 6245 LET V=-1
    v.v_ = -1;
    // 6250 LET GX1=10
    v.gx1 = 10;
    // 6255 LET GY1=12
    v.gy1 = 12;
    // 6260 LET U1=0
    v.u1 = 0;
    // 6265 LET V1=1
    v.v1 = 1;
    // 6270 LET C=1
    let c = 1;
    // 6275 LET G$=CHR$ 139
    zx.assign(&mut v.g_text, chr(139)?)?;
    // 6280 PRINT AT 13,24;">>>"( TO LIVES);"  ";AT 19,24;"      ";AT 16,24;"%R%E%A%D%Y"
    zx.println((
        at(13, 24), zx81!(">>>").slice(.., lives), "  ", at(19, 24), "      ", at(16, 24),
        "[READY]",
    ))?;
    // 6285 PRINT AT Y,X;A$;AT GX,GY;G$;AT GX1,GY1;G$
    zx.println((at(v.y, v.x), &v.a_text, at(v.gx, v.gy), &v.g_text, at(v.gx1, v.gy1), &v.g_text))?;
    // 6290 GOSUB 6400
    wait_a_moment(zx)?;
    // 6295 PRINT AT 16,24;"     "
    zx.println((at(16, 24), "     "))?;
    // 6300 RETURN
    Ok(c)
}

/// GO SUB 4000.
#[basic]
fn stand_still(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // 4000 REM STAND STILL
    // 4005 LET R=0
    v.r = 0;
    // 4010 LET E=0
    v.e = 0;
    // 4015 LET D$=K$
    zx.assign(&mut v.d_text, &v.k_text)?;
    // 4020 RETURN
    Ok(())
}

/// GO SUB 6400.
#[basic]
fn wait_a_moment(zx: &mut Machine) -> Result<()> {
    // PAUSE would blink the screen of a real ZX81.
    // 6400 REM WAIT A MOMENT
    // 6410 FOR I=1 TO 200
    for _ in 1..201 {
        // 6420 NEXT I
    }
    // 6430 RETURN
    Ok(())
}

/// GO SUB 1500.
#[basic]
fn go_right(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // 1500 REM GO RIGHT
    // 1510 IF B$(Y,X+1)="▒" THEN RETURN
    if v.b_text.element((v.y, v.x + 1))? == zx81!("▒") {
        return Ok(());
    }
    // 1515 LET CHECK=B$(Y,X+1)<>"-"
    let check = v.b_text.element((v.y, v.x + 1))? != zx81!("-");
    // 1520 IF CHECK=0 THEN PRINT AT Y,X;" "
    if !check {
        zx.println((at(v.y, v.x), " "))?;
    }
    // 1530 IF CHECK=0 THEN LET X=2
    if !check {
        v.x = 2;
    }
    // 1535 LET R=1
    v.r = 1;
    // 1538 LET E=0
    v.e = 0;
    // 1540 LET A$=">"
    zx.assign(&mut v.a_text, zx81!(">"))?;
    // 1545 LET D$="8"
    zx.assign(&mut v.d_text, zx81!("8"))?;
    // 1550 RETURN
    Ok(())
}

/// GO SUB 1600.
#[basic]
fn go_left(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // 1600 REM GO LEFT
    // 1610 IF B$(Y,X-1)="▒" THEN RETURN
    if v.b_text.element((v.y, v.x - 1))? == zx81!("▒") {
        return Ok(());
    }
    // 1615 LET CHECK=B$(Y,X-1)<>"-"
    let check = v.b_text.element((v.y, v.x - 1))? != zx81!("-");
    // 1620 IF CHECK=0 THEN PRINT AT Y,X;" "
    if !check {
        zx.println((at(v.y, v.x), " "))?;
    }
    // 1630 IF CHECK=0 THEN LET X=20
    if !check {
        v.x = 20;
    }
    // 1635 LET R=-1
    v.r = -1;
    // 1638 LET E=0
    v.e = 0;
    // 1640 LET A$="<"
    zx.assign(&mut v.a_text, zx81!("<"))?;
    // 1645 LET D$="5"
    zx.assign(&mut v.d_text, zx81!("5"))?;
    // 1650 RETURN
    Ok(())
}

/// GO SUB 1700.
#[basic]
fn subroutine_1700(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // 1700 REM GO UP
    // 1710 IF B$(Y-1,X)="▒" THEN RETURN
    if v.b_text.element((v.y - 1, v.x))? == zx81!("▒") {
        return Ok(());
    }
    // 1715 LET R=0
    v.r = 0;
    // 1718 LET E=-1
    v.e = -1;
    // 1720 LET A$="A"
    zx.assign(&mut v.a_text, zx81!("A"))?;
    // 1725 LET D$="7"
    zx.assign(&mut v.d_text, zx81!("7"))?;
    // 1730 RETURN
    Ok(())
}

/// GO SUB 1800.
#[basic]
fn go_down(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // 1800 REM GO DOWN
    // 1810 IF B$(Y+1,X)="▒" THEN RETURN
    if v.b_text.element((v.y + 1, v.x))? == zx81!("▒") {
        return Ok(());
    }
    // 1815 LET R=0
    v.r = 0;
    // 1818 LET E=1
    v.e = 1;
    // 1820 LET A$="V"
    zx.assign(&mut v.a_text, zx81!("V"))?;
    // 1825 LET D$="6"
    zx.assign(&mut v.d_text, zx81!("6"))?;
    // 1830 RETURN
    Ok(())
}

/// GO SUB 1000.
#[basic]
fn place_bonus(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // 1000 REM PLACE BONUS
    // 1010 IF B$(14,11)="£" OR Y=14 AND X=11 THEN RETURN
    if v.b_text.element((14, 11))? == zx81!("£") || v.y == 14 && v.x == 11 {
        return Ok(());
    }
    // 1020 IF B$(14,11)="." THEN LET T=T-1
    if v.b_text.element((14, 11))? == zx81!(".") {
        v.t -= 1;
    }
    // 1025 LET T=T+10
    v.t += 10;
    // 1030 LET B$(14,11)="£"
    v.b_text.overwrite(v.b_text.locate((14, 11))?, zx81!("£"));
    // 1035 PRINT AT 14,11;"£"
    zx.println((at(14, 11), "£"))?;
    // 1040 RETURN
    Ok(())
}

/// GO SUB 2000.
#[basic]
fn eat_pellet(zx: &mut Machine, v: &mut Variables) -> Result<i32> {
    // 2000 REM EAT PELLET
    // 2010 LET C=-1
    let c = -1;
    // 2015 LET COUNT=0
    v.count = Whole::from(0);
    // 2020 LET U=-U
    v.u = -v.u;
    // 2025 LET V=-V
    v.v_ = -v.v_;
    // 2030 LET U1=-U1
    v.u1 = -v.u1;
    // 2035 LET V1=-V1
    v.v1 = -v.v1;
    // 2040 PRINT AT 19,24;"▒▒▒▒▒▒"
    zx.println((at(19, 24), "▒▒▒▒▒▒"))?;
    // 2045 LET T=T+10
    v.t += 10;
    // 2050 GOSUB 2100
    score_ten(zx, v)?;
    // 2060 RETURN
    Ok(c)
}

/// GO SUB 2100.
#[basic]
fn score_ten(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // 2100 REM SCORE TEN
    // 2110 LET S=S+10
    v.s += 10;
    // 2120 GOSUB 6100
    show_score(zx, v)?;
    // 2130 RETURN
    Ok(())
}

/// GO SUB 2200.
#[basic]
fn eat_dot(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // Printing a number takes a ZX81 longer than a whole move, so most dots change one digit.
    // 2200 REM EAT DOT
    // 2210 LET S=S+1
    v.s += 1;
    // 2220 LET UNITS=UNITS+1
    v.units += 1;
    // 2230 IF UNITS=10 THEN GOSUB 6100
    if v.units == 10 {
        show_score(zx, v)?;
    }
    // 2240 PRINT AT 4,29;CHR$ (28+UNITS)
    zx.println((at(4, 29), chr(28 + v.units)))?;
    // 2250 RETURN
    Ok(())
}

/// GO SUB 3000.
#[basic]
fn move_first_ghost(zx: &mut Machine, v: &mut Variables, c: i32) -> Result<()> {
    // A ghost never doubles back. The first closes in by rows, the second by columns.
    // 3000 REM MOVE FIRST GHOST
    // 3002 IF GX=Y AND GY=X THEN RETURN
    if v.gx == v.y && v.gy == v.x {
        return Ok(());
    }
    // 3004 LET P=C*SGN (Y-GX)
    let mut p = c * i32::signum(v.y - v.gx);
    // 3006 LET Q=0
    let mut q = 0;
    'to_3034: {
        'to_3030: {
            // 3008 IF P AND P+U THEN IF B$(GX+P,GY)<>"▒" THEN GOTO 3030
            if p != 0 && p + v.u != 0 {
                if v.b_text.element((v.gx + p, v.gy))? != zx81!("▒") {
                    break 'to_3030;
                }
            }
            // 3010 LET P=0
            p = 0;
            // 3012 LET Q=C*SGN (X-GY)
            q = c * i32::signum(v.x - v.gy);
            // 3014 IF Q AND Q+V THEN IF B$(GX,GY+Q)<>"▒" THEN GOTO 3030
            if q != 0 && q + v.v_ != 0 {
                if v.b_text.element((v.gx, v.gy + q))? != zx81!("▒") {
                    break 'to_3030;
                }
            }
            // 3016 IF B$(GX+U,GY+V)<>"▒" THEN GOTO 3034
            if v.b_text.element((v.gx + v.u, v.gy + v.v_))? != zx81!("▒") {
                break 'to_3034;
            }
            // 3018 LET P=V
            p = v.v_;
            // 3020 LET Q=U
            q = v.u;
            // 3022 IF B$(GX+P,GY+Q)<>"▒" THEN GOTO 3030
            if v.b_text.element((v.gx + p, v.gy + q))? == zx81!("▒") {
                // 3024 LET P=-P
                p = -p;
                // 3026 LET Q=-Q
                q = -q;
            }
        }
        // 3030 LET U=P
        v.u = p;
        // 3032 LET V=Q
        v.v_ = q;
    }
    // 3034 IF ABS (GY+V-11)=10 THEN LET V=-V
    if i32::abs(v.gy + v.v_ - 11) == 10 {
        v.v_ = -v.v_;
    }
    // 3036 PRINT AT GX,GY;B$(GX,GY);AT GX+U,GY+V;G$
    zx.println((
        at(v.gx, v.gy), v.b_text.element((v.gx, v.gy)), at(v.gx + v.u, v.gy + v.v_), &v.g_text,
    ))?;
    // 3038 LET GX=GX+U
    v.gx += v.u;
    // 3040 LET GY=GY+V
    v.gy += v.v_;
    // 3042 RETURN
    Ok(())
}

/// GO SUB 3050.
#[basic]
fn move_second_ghost(zx: &mut Machine, v: &mut Variables, c: i32) -> Result<()> {
    // 3050 REM MOVE SECOND GHOST
    // 3052 IF GX1=Y AND GY1=X THEN RETURN
    if v.gx1 == v.y && v.gy1 == v.x {
        return Ok(());
    }
    // 3054 LET P=0
    let mut p = 0;
    // 3056 LET Q=C*SGN (X-GY1)
    let mut q = c * i32::signum(v.x - v.gy1);
    'to_3084: {
        'to_3080: {
            // 3058 IF Q AND Q+V1 THEN IF B$(GX1,GY1+Q)<>"▒" THEN GOTO 3080
            if q != 0 && q + v.v1 != 0 {
                if v.b_text.element((v.gx1, v.gy1 + q))? != zx81!("▒") {
                    break 'to_3080;
                }
            }
            // 3060 LET P=C*SGN (Y-GX1)
            p = c * i32::signum(v.y - v.gx1);
            // 3062 LET Q=0
            q = 0;
            // 3064 IF P AND P+U1 THEN IF B$(GX1+P,GY1)<>"▒" THEN GOTO 3080
            if p != 0 && p + v.u1 != 0 {
                if v.b_text.element((v.gx1 + p, v.gy1))? != zx81!("▒") {
                    break 'to_3080;
                }
            }
            // 3066 IF B$(GX1+U1,GY1+V1)<>"▒" THEN GOTO 3084
            if v.b_text.element((v.gx1 + v.u1, v.gy1 + v.v1))? != zx81!("▒") {
                break 'to_3084;
            }
            // 3068 LET P=-V1
            p = -v.v1;
            // 3070 LET Q=-U1
            q = -v.u1;
            // 3072 IF B$(GX1+P,GY1+Q)<>"▒" THEN GOTO 3080
            if v.b_text.element((v.gx1 + p, v.gy1 + q))? == zx81!("▒") {
                // 3074 LET P=-P
                p = -p;
                // 3076 LET Q=-Q
                q = -q;
            }
        }
        // 3080 LET U1=P
        v.u1 = p;
        // 3082 LET V1=Q
        v.v1 = q;
    }
    // 3084 IF ABS (GY1+V1-11)=10 THEN LET V1=-V1
    if i32::abs(v.gy1 + v.v1 - 11) == 10 {
        v.v1 = -v.v1;
    }
    // 3086 PRINT AT GX1,GY1;B$(GX1,GY1);AT GX1+U1,GY1+V1;G$
    zx.println((
        at(v.gx1, v.gy1), v.b_text.element((v.gx1, v.gy1)), at(v.gx1 + v.u1, v.gy1 + v.v1),
        &v.g_text,
    ))?;
    // 3090 LET GX1=GX1+U1
    v.gx1 += v.u1;
    // 3100 LET GY1=GY1+V1
    v.gy1 += v.v1;
    // 3110 RETURN
    Ok(())
}

/// GO SUB 8000.
#[basic]
fn catch_ghosts(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // A caught ghost starts again at the end of the maze that is further from the muncher.
    // 8000 REM CATCH GHOSTS
    // 8005 IF GY<>X OR GX<>Y THEN GOTO 8060
    if v.gy == v.x && v.gx == v.y {
        // 8010 LET GX=2+18*(Y<11)
        v.gx = 2 + 18 * i32::from(v.y < 11);
        // 8020 LET GY=10
        v.gy = 10;
        // 8030 LET T=T+10
        v.t += 10;
        // 8040 GOSUB 2100
        score_ten(zx, v)?;
    }
    // 8060 IF GY1<>X OR GX1<>Y THEN GOTO 8100
    if v.gy1 == v.x && v.gx1 == v.y {
        // 8070 LET GX1=2+18*(Y<11)
        v.gx1 = 2 + 18 * i32::from(v.y < 11);
        // 8075 LET GY1=12
        v.gy1 = 12;
        // 8080 LET T=T+10
        v.t += 10;
        // 8090 GOSUB 2100
        score_ten(zx, v)?;
    }
    // 8100 PRINT AT Y,X;A$;AT GX,GY;G$;AT GX1,GY1;G$
    zx.println((at(v.y, v.x), &v.a_text, at(v.gx, v.gy), &v.g_text, at(v.gx1, v.gy1), &v.g_text))?;
    // 8110 RETURN
    Ok(())
}

// Lines that never run:
// GOTO 9590 saves a copy that runs when it is loaded.
// 9590 SAVE "MUNCHER%2"
// 9600 RUN

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "muncher2",
        model: Model::Zx81,
        entrances: Some(&[1]),
        speed: 12f64,
        keys: "56781234ny",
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

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 159 { 1 { zx.spend(6620); } 3 { zx.at(3, 1).spend(61607).poll()?; }
        4 { zx.spend(25162); } 9 { zx.at(8, 1).spend(367_296).poll()?; } 10 { zx.at(10, 1); }
        11 { zx.at(20, 1); } 12 { zx.at(30, 1); } 13 { zx.at(40, 1); } 14 { zx.at(50, 1); }
        15 { zx.at(60, 1); } 16 { zx.at(70, 1); } 17 { zx.at(80, 1); } 18 { zx.at(90, 1); }
        19 { zx.at(100, 1); } 20 { zx.at(110, 1); } 21 { zx.at(120, 1); } 22 { zx.at(130, 1); }
        23 { zx.at(140, 1); } 24 { zx.at(150, 1); } 25 { zx.at(160, 1); } 26 { zx.at(170, 1); }
        27 { zx.at(180, 1); } 28 { zx.at(190, 1); } 29 { zx.at(200, 1); } 30 { zx.at(210, 1); }
        32 { zx.at(225, 1).spend(42774).poll()?; } 34 { zx.spend(59393); }
        36 { zx.at(240, 1).spend(63083).poll()?; } 38 { zx.at(250, 1).spend(19096).poll()?; }
        40 { zx.spend(59983); } 41 { zx.at(260, 2).spend(28488); } 44 { zx.spend(23640); }
        45 { zx.spend(31603); } 48 { zx.spend(34309); } 50 { zx.spend(36940); }
        51 { zx.spend(37015); } 54 { zx.spend(38983); } 56 { zx.spend(35473); }
        57 { zx.spend(56449); } 60 { zx.spend(26300); } 61 { zx.spend(27494); }
        62 { zx.spend(33079); } 65 { zx.spend(35785); } 68 { zx.spend(46031); }
        69 { zx.spend(31849); } 71 { zx.at(340, 1).spend(131_917); } 73 { zx.at(360, 1); }
        74 { zx.spend(76325); } 78 { zx.spend(43657); } 80 { zx.spend(33758); }
        81 { zx.spend(46609); } 84 { zx.spend(47839); } 86 { zx.at(400, 1).spend(83313); }
        87 { zx.refund(57160); } 88 { zx.spend(44309); } 89 { zx.spend(12851); }
        93 { zx.spend(50053); } 95 { zx.spend(46724); } 96 { zx.spend(55465); }
        98 { zx.spend(34298); } 99 { zx.at(500, 1).spend(119_232); } 101 { zx.spend(10776); }
        103 { zx.at(510, 1); } 104 { zx.at(515, 1); } 106 { zx.at(520, 1).spend(62728); }
        107 { zx.spend(84650); } 111 { zx.spend(37731); } 112 { zx.spend(125_617); }
        115 { zx.spend(46299); } 118 { zx.at(9012, 1).spend(146_673).poll()?; }
        119 { zx.spend(27396); } 120 { zx.spend(75551); } 122 { zx.at(9020, 1).spend(89488); }
        123 { zx.spend(30912); } 128 { zx.spend(27968); }
        129 { zx.at(5020, 1).spend(81548).poll()?; } 130 { zx.spend(27396); }
        131 { zx.spend(55578); } 133 { zx.at(5040, 1).spend(11304); } 134 { zx.spend(105_395); }
        135 { zx.spend(39636); } 0.25 { 0.24999999994179234 } 137 { zx.spend(9112); }
        0.1 { 0.09999999997671694 } 141 { zx.spend(37593); } 142 { zx.spend(5692); }
        144 { zx.at(9110, 1); } 145 { zx.at(9120, 1).spend(30544); }
        147 { zx.at(9130, 1).spend(19096).poll()?; } 149 { zx.spend(21658); }
        152 { zx.spend(17012); } 155 { zx.spend(67548); } 156 { zx.at(9160, 1); }
        157 { zx.spend(4164); } }
        title_screen 18 { 1 { zx.at(7010, 1).spend(2914); } 2 { zx.at(7020, 1).spend(31162); }
        3 { zx.at(7030, 1).spend(25135); } 4 { zx.at(7040, 1).spend(47610); }
        5 { zx.at(7050, 1).spend(34736); } 6 { zx.at(7060, 1); }
        8 { zx.at(7070, 1).spend(19096).poll()?; } 10 { zx.spend(70785); } 13 { zx.spend(25602); }
        15 { zx.at(7100, 1); } 16 { zx.at(7105, 1); } }
        draw_panel 5 { 1 { zx.at(6010, 1).spend(45789); } 2 { zx.at(6020, 1).spend(29524); }
        3 { zx.spend(99983); } }
        show_score 12 { 1 { zx.spend(40227); } 3 { zx.at(6120, 1).spend(133_839).poll()?; }
        4 { zx.at(6140, 1); } 10 { zx.spend(35335); } }
        take_places 21 { 1 { zx.spend(155_914); } 3 { zx.at(6215, 1); } 4 { zx.at(6220, 1); }
        6 { zx.spend(158_681); } 15 { zx.at(6275, 1); } 16 { zx.at(6280, 1); }
        17 { zx.at(6285, 1).spend(89312); } 18 { zx.spend(124_113); } 19 { zx.at(6295, 1); } }
        stand_still 5 { 1 { zx.spend(48567); } 3 { zx.at(4015, 1); } }
        wait_a_moment 4 { 1 { zx.spend(28182); } 2 { zx.spend(70633); } }
        go_right 16 { 1 { zx.at(1510, 1).spend(32239); } 4 { zx.at(1515, 1).spend(59138); }
        6 { zx.at(1520, 2).spend(16751); } 8 { zx.spend(74752); } 9 { zx.spend(7583); }
        13 { zx.at(1540, 1); } 14 { zx.at(1545, 1); } }
        go_left 16 { 1 { zx.at(1610, 1).spend(32643); } 4 { zx.at(1615, 1).spend(59542); }
        6 { zx.at(1620, 2).spend(16751); } 8 { zx.spend(76322); } 9 { zx.spend(7719); }
        13 { zx.at(1640, 1); } 14 { zx.at(1645, 1); } }
        subroutine_1700 9 { 1 { zx.at(1710, 1).spend(32643); } 4 { zx.spend(58703); }
        6 { zx.at(1720, 1); } 7 { zx.at(1725, 1); } }
        go_down 9 { 1 { zx.at(1810, 1).spend(32239); } 4 { zx.spend(57133); } 6 { zx.at(1820, 1); }
        7 { zx.at(1825, 1); } }
        place_bonus 11 { 1 { zx.at(1010, 1).spend(42044); } 4 { zx.at(1020, 1).spend(56239); }
        5 { zx.spend(9917); } 8 { zx.at(1030, 1); } 9 { zx.at(1035, 1); } }
        eat_pellet 11 { 1 { zx.spend(115_110); } 7 { zx.at(2040, 1); } 8 { zx.spend(74200); } }
        score_ten 4 { 1 { zx.spend(94038); } }
        eat_dot 8 { 1 { zx.spend(64097); } 4 { zx.spend(83017); } 6 { zx.at(2240, 1); } }
        move_first_ghost 40 { 1 { zx.spend(35795); } 4 { zx.spend(251_492); }
        9 { zx.at(3008, 2).spend(35889); } 13 { zx.spend(67636); }
        16 { zx.at(3014, 2).spend(36423); } 20 { zx.at(3016, 1).spend(23026); }
        23 { zx.spend(83328); } 25 { zx.at(3022, 1); } 28 { zx.refund(13948); }
        29 { zx.spend(13948); } 34 { zx.spend(17038); } 36 { zx.at(3036, 1); }
        37 { zx.spend(50271); } }
        move_second_ghost 40 { 1 { zx.spend(38915); } 4 { zx.spend(47085); }
        8 { zx.spend(233_762); } 9 { zx.at(3058, 2).spend(39543); } 13 { zx.spend(68887); }
        16 { zx.at(3064, 2).spend(39009); } 20 { zx.at(3066, 1).spend(26146); }
        23 { zx.spend(90918); } 25 { zx.at(3072, 1); } 28 { zx.refund(19114); }
        29 { zx.spend(19114); } 34 { zx.spend(20318); } 36 { zx.at(3086, 1); }
        37 { zx.spend(59759); } }
        catch_ghosts 15 { 1 { zx.spend(99661); } 2 { zx.spend(81187); } 7 { zx.spend(102_827); }
        8 { zx.spend(84307); } 13 { zx.at(8100, 1).spend(89312); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("s", &mut self.s);
            see("t", &mut self.t);
            see("b$", &mut self.b_text);
            see("i$", &mut self.key);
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
