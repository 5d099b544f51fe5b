// snickers, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit snickers.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

const HUMAN: i32 = 72;
const COMPUTER: i32 = 67;
const EMPTY: i32 = 46;

#[derive(Default)]
struct Variables {
    moves: i32,
    m: Row<Whole, 16>,
    jumps: Whole,
    contacts: i32,
    p: Row<i32, 8>,
    a: Row<i32, 110>,
    b: Row<Whole, 16>,
    winner: i32,
    digits: Whole,
    entry: Whole,
    answer: Text,
    e_text: Text,
    yours: Whole,
    mine: Whole,
    f: Row<i32, 8>,
    t_text: Text,
}

pub fn main() -> std::process::ExitCode {
    bas2rs_runtime::main(&PROGRAM)
}

/// The state machine. Each state runs until it can name the next.
fn state_at(place: Place) -> Option<State<Variables>> {
    let state: State<Variables> = match (place.line, place.statement) {
        (10, 1) => start,
        _ => return None,
    };
    Some(state)
}

#[basic]
fn start(zx: &mut Machine, v: &mut Variables) -> Result<Place> {
    // 10 REM SNICKERS: a race to five points on a draughts board
    // 20 REM After the TS2068 game of that name, author unknown
    // The ROM searches for lines and DEF FNs from the top, so the busiest come first.
    // 30 GO TO 4200
    // 4200 REM Play games
    // 4210 GO SUB 4000
    set_up(zx, v)?;
    // 4220 GO SUB 3800
    show_rules(zx)?;
    'loop_4230: loop {
        // 4230 GO SUB 3200
        new_game(zx, v)?;
        loop {
            // 4240 GO SUB 1600
            computer_turn(zx, v)?;
            // 4250 IF winner=0 THEN GO SUB 1800
            if v.winner == 0 {
                human_turn(zx, v)?;
            }
            // 4260 IF winner=0 THEN GO TO 4240
            if v.winner != 0 {
                break;
            }
        }
        // 4270 GO SUB 3000
        announce_winner(zx, v)?;
        loop {
            // 4280 INPUT "Another game (y/n)? "; LINE k$
            let value = zx.input_line("Another game (y/n)? ")?;
            zx.assign(&mut v.answer, &value)?;
            // 4290 IF k$="y" OR k$="Y" THEN GO TO 4230
            if v.answer == b"y" || v.answer == b"Y" {
                break;
            }
            // 4300 IF k$<>"n" AND k$<>"N" THEN GO TO 4280
            if v.answer == b"n" || v.answer == b"N" {
                break 'loop_4230;
            }
        }
    }
    // 4310 STOP
    zx.report(Report::Stop)
}

/// GO SUB 4000.
#[basic]
fn set_up(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // Square 10*row+column of a() holds a character code; the zeros around it are off the board.
    // f() has each row's first dark square, and t$() what the computer says of each tier.
    // 4000 REM Set up
    // 4010 BORDER 1: PAPER 1: INK 7: BRIGHT 0: FLASH 0
    zx.border(BLUE)?;
    zx.paper(BLUE)?;
    zx.ink(WHITE)?;
    zx.bright(0)?;
    zx.flash(0)?;
    // 4020 LET human=CODE "H": LET computer=CODE "C": LET empty=CODE "."
    // 4030 DIM a(110): DIM m(16): DIM b(16): DIM p(8): DIM f(8): DIM t$(7,22)
    zx.dim(&mut v.a, 110)?;
    zx.dim(&mut v.m, 16)?;
    zx.dim(&mut v.b, 16)?;
    zx.dim(&mut v.p, 8)?;
    zx.dim(&mut v.f, 8)?;
    zx.dim(&mut v.t_text, (7, 22))?;
    // 4040 RESTORE 4110
    zx.restore(4110)?;
    // 4050 FOR i=1 TO 7: READ t$(i): NEXT i
    for i in 1..8 {
        v.t_text.overwrite(v.t_text.locate_row(i)?, zx.read_text()?);
    }
    // 4060 FOR r=1 TO 8: READ f(r): NEXT r
    for r in 1..9 {
        v.f[r] = zx.read_integer()?;
    }
    // 4070 FOR r=10 TO 80 STEP 10
    for r in counting(10, 80, 10) {
        // 4080 FOR q=r+1 TO r+8: LET a(q)=CODE " ": NEXT q
        for q in r + 1..r + 9 {
            v.a[q] = 32;
        }
        // 4090 NEXT r
    }
    // 4100 RETURN
    Ok(())
}

/// GO SUB 3800.
#[basic]
fn show_rules(zx: &mut Machine) -> Result<()> {
    // 3800 REM Show rules
    // 3810 GO SUB 3600
    draw_heading(zx)?;
    // 3820 PRINT '"You are "; INK 6;"H"; INK 7;" and play up the board."'"I am "; INK 5;"C"; INK 7;",
    //     and I go first."
    zx.println((
        NEWLINE, "You are ", ink(YELLOW), "H", ink(WHITE), " and play up the board.", NEWLINE,
        "I am ", ink(CYAN), "C", ink(WHITE), ", and I go first.",
    ))?;
    // 3830 PRINT '"Move one square diagonally"'"forward, or jump over one enemy"'"piece to capture it."
    zx.println((
        NEWLINE, "Move one square diagonally", NEWLINE, "forward, or jump over one enemy", NEWLINE,
        "piece to capture it.",
    ))?;
    // 3840 PRINT ' INK 5;"A capture";TAB 24;"1 point"'"Reaching the far row";TAB 24;"1 point"
    zx.println((
        NEWLINE, ink(CYAN), "A capture", tab(24), "1 point", NEWLINE, "Reaching the far row",
        tab(24), "1 point",
    ))?;
    // 3850 PRINT '"A piece that reaches the far row";"leaves the board. Five points"'"win; a side with
    //     no move loses."
    zx.println((
        NEWLINE, "A piece that reaches the far row", "leaves the board. Five points", NEWLINE,
        "win; a side with no move loses.",
    ))?;
    // 3860 PRINT '"A square is its row, then its"'"column. Type "; INK 6;"22 33"; INK 7;" and
    //     ENTER"'"to move from 22 to 33."
    zx.println((
        NEWLINE, "A square is its row, then its", NEWLINE, "column. Type ", ink(YELLOW), "22 33",
        ink(WHITE), " and ENTER", NEWLINE, "to move from 22 to 33.",
    ))?;
    // 3870 PRINT AT 21,5; INK 6;"Press any key to play"
    zx.println((at(21, 5), ink(YELLOW), "Press any key to play"))?;
    // 3880 PAUSE 0: RANDOMIZE
    zx.pause(0)?;
    zx.randomize(0)?;
    // 3890 RETURN
    Ok(())
}

/// GO SUB 3600.
#[basic]
fn draw_heading(zx: &mut Machine) -> Result<()> {
    // 3600 REM Draw heading
    // 3610 CLS
    zx.cls()?;
    // 3620 PRINT PAPER 2; BRIGHT 1;TAB 8;"S N I C K E R S";TAB 0
    zx.println((paper(RED), bright(1), tab(8), "S N I C K E R S", tab(0)))?;
    // 3630 RETURN
    Ok(())
}

/// GO SUB 3200.
#[basic]
fn new_game(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // 3200 REM New game
    // 3210 LET mine=0: LET yours=0: LET winner=0
    v.mine = Whole::from(0);
    v.yours = Whole::from(0);
    v.winner = 0;
    // 3220 GO SUB 3600
    draw_heading(zx)?;
    // 3230 FOR r=1 TO 8
    for r in 1..=8 {
        // 3240 PRINT AT 18-2*r,0;r;AT 18,3*r-1;r
        zx.println((at(18 - 2 * r, 0), r, at(18, 3 * r - 1), r))?;
        // 3250 PRINT PAPER 7;AT 18-2*r,1;TAB 25;AT 19-2*r,1;TAB 25
        zx.println((paper(WHITE), at(18 - 2 * r, 1), tab(25), at(19 - 2 * r, 1), tab(25)))?;
        // 3260 LET piece=empty
        let mut piece = EMPTY;
        // 3270 IF r<3 THEN LET piece=human
        if r < 3 {
            piece = HUMAN;
        }
        // 3280 IF r>6 THEN LET piece=computer
        if r > 6 {
            piece = COMPUTER;
        }
        // 3290 FOR q=f(r) TO f(r)+6 STEP 2
        for q in counting(v.f[r], v.f[r] + 6, 2) {
            // 3300 LET square=q: LET a(q)=piece: GO SUB 1400
            let square = Whole::from(q);
            v.a.set(q, piece)?;
            draw_square(zx, v, square)?;
            // 3310 NEXT q
        }
        // 3320 NEXT r
    }
    // 3330 PRINT AT 2,26; INK 5;"ME";AT 14,26; INK 6;"YOU";AT 9,26; INK 7;"First";AT 10,26;"to 5"
    zx.println((
        at(2, 26), ink(CYAN), "ME", at(14, 26), ink(YELLOW), "YOU", at(9, 26), ink(WHITE), "First",
        at(10, 26), "to 5",
    ))?;
    // 3340 PRINT AT 21,0; INK 6;"Move like 22 33, or Q to resign"
    zx.println((at(21, 0), ink(YELLOW), "Move like 22 33, or Q to resign"))?;
    // 3350 GO SUB 3400
    show_scores(zx, v)?;
    // 3360 RETURN
    Ok(())
}

/// GO SUB 1400.
#[basic]
fn draw_square(zx: &mut Machine, v: &Variables, square: Whole) -> Result<()> {
    // 1400 REM Draw square
    // 1410 LET row=INT (square/10): LET x=3*(square-10*row)-2: LET y=18-2*row
    let row = square.quotient(10).to_i32();
    let column = 3 * (square.to_i32() - 10 * row) - 2;
    let y = 18 - 2 * row;
    // 1420 IF a(square)=empty THEN PRINT PAPER 0; INK 4;AT y,x;" ";square;AT y+1,x;"   ": RETURN
    if v.a.get(square)? == EMPTY {
        zx.println((
            paper(BLACK), ink(GREEN), at(y, column), " ", square, at(y + 1, column), "   ",
        ))?;
        return Ok(());
    }
    // 1430 PRINT PAPER 0; INK 5+(a(square)=human); BRIGHT 1;AT y,x;" ";CHR$ a(square);" ";AT y+1,x;
    //     "▟█▙"
    zx.println((
        paper(BLACK), ink(5 + i32::from(v.a[square] == HUMAN)), bright(1), at(y, column), " ",
        chr(v.a[square]), " ", at(y + 1, column), "▟█▙",
    ))?;
    // 1440 RETURN
    Ok(())
}

/// GO SUB 3400.
#[basic]
fn show_scores(zx: &mut Machine, v: &Variables) -> Result<()> {
    // 3400 REM Show scores
    // 3410 PRINT AT 2,30;mine;AT 14,30;yours
    zx.println((at(2, 30), v.mine, at(14, 30), v.yours))?;
    // 3420 FOR i=1 TO 5
    for i in 1..=5 {
        // 3430 PRINT AT 4,25+i; INK 5;".*"(1+(i<=mine));AT 16,25+i; INK 6;".*"(1+(i<=yours))
        zx.println((
            at(4, 25 + i), ink(CYAN), b".*".character(1 + i32::from(i <= v.mine)), at(16, 25 + i),
            ink(YELLOW), b".*".character(1 + i32::from(i <= v.yours)),
        ))?;
        // 3440 NEXT i
    }
    // 3450 RETURN
    Ok(())
}

/// GO SUB 1600.
#[basic]
fn computer_turn(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // 1600 REM Computer turn
    // 1610 PRINT AT 20,0; INK 5;"Thinking...";TAB 31
    zx.println((at(20, 0), ink(CYAN), "Thinking...", tab(31)))?;
    // 1620 LET side=computer: GO SUB 400
    let side = COMPUTER;
    let (ahead, _) = list_moves(zx, v, side)?;
    // 1630 IF moves=0 THEN PRINT AT 20,0; INK 5;"I cannot move, so I concede.": LET winner=human:
    //     RETURN
    if v.moves == 0 {
        zx.println((at(20, 0), ink(CYAN), "I cannot move, so I concede."))?;
        v.winner = HUMAN;
        return Ok(());
    }
    // 1640 GO SUB 1200
    let (best, origin, target) = choose_move(zx, v)?;
    // 1650 PRINT AT 20,0; INK 5;origin;" to ";target;": ";t$(best)
    zx.println((at(20, 0), ink(CYAN), origin, " to ", target, ": ", v.t_text.row(best)))?;
    // 1660 GO SUB 2600
    make_move(zx, v, ahead, origin, target, side)?;
    // 1670 RETURN
    Ok(())
}

/// GO SUB 400.
#[basic]
fn list_moves(zx: &mut Machine, v: &mut Variables, side: i32) -> Result<(i32, i32)> {
    // A move is stored in m() as 100*origin+target. Of the human's, it is enough to find one.
    // 400 REM List moves
    // 410 LET moves=0: LET jumps=0: LET contacts=0
    v.moves = 0;
    v.jumps = Whole::from(0);
    v.contacts = 0;
    // 420 LET ahead=(side=human)-(side=computer)
    let ahead = i32::from(side == HUMAN) - i32::from(side == COMPUTER);
    // 430 LET enemy=human+computer-side
    let enemy = HUMAN + COMPUTER - side;
    // 440 FOR r=1 TO 8
    for r in 1..=8 {
        // 450 FOR q=f(r) TO f(r)+6 STEP 2
        for q in counting(v.f[r], v.f[r] + 6, 2) {
            // 460 IF a(q)=side THEN GO SUB 200
            if v.a.get(q)? == side {
                list_piece_moves(zx, v, ahead, enemy, q)?;
            }
            // 470 NEXT q
        }
        // 480 IF moves AND side=human THEN RETURN
        if v.moves != 0 && side == HUMAN {
            return Ok((ahead, enemy));
        }
        // 490 NEXT r
    }
    // 500 RETURN
    Ok((ahead, enemy))
}

/// GO SUB 200.
#[basic]
fn list_piece_moves(
    zx: &mut Machine,
    v: &mut Variables,
    ahead: i32,
    enemy: i32,
    q: i32,
) -> Result<()> {
    // 200 REM List piece moves
    // 210 LET contact=0
    let mut contact = false;
    // 220 FOR d=9*ahead TO 11*ahead STEP 2*ahead
    for d in Whole::steps(9 * ahead, 11 * ahead, 2 * ahead) {
        // 230 LET near=q+d
        let near = q + d;
        // 240 IF a(near)=empty THEN LET moves=moves+1: LET m(moves)=100*q+near
        if v.a.get(near)? == EMPTY {
            v.moves += 1;
            v.m.set(v.moves, 100 * q + near)?;
        }
        // 250 IF a(near)<>enemy THEN GO TO 280
        if v.a[near] == enemy {
            // 260 LET contact=1: LET far=near+d
            contact = true;
            let far = near + d;
            // 270 IF far>10 THEN IF a(far)=empty THEN LET moves=moves+1: LET m(moves)=100*q+far: LET
            //     jumps=jumps+1
            if far > 10 {
                if v.a.get(far)? == EMPTY {
                    v.moves += 1;
                    v.m.set(v.moves, 100 * q + far)?;
                    v.jumps += 1;
                }
            }
        }
        // 280 NEXT d
    }
    // 290 IF contact THEN LET contacts=contacts+1: LET p(contacts)=q
    if contact {
        v.contacts += 1;
        v.p.set(v.contacts, q)?;
    }
    // 300 RETURN
    Ok(())
}

/// GO SUB 1200.
#[basic]
fn choose_move(zx: &mut Machine, v: &mut Variables) -> Result<(i32, Whole, Whole)> {
    // 1200 REM Choose move
    // 1210 GO SUB 600: LET before=threats
    let threats = count_threats(zx, v)?;
    let before = threats;
    // 1220 LET best=8: LET ties=0
    let mut best = 8;
    let mut ties = 0;
    // 1230 FOR n=1 TO moves
    for n in 1..=v.moves {
        // 1240 LET origin=INT (m(n)/100): LET target=m(n)-100*origin
        let origin = v.m[n].to_i32() / 100;
        let target = v.m[n] - 100 * origin;
        // 1250 LET tier=8
        let mut tier = 8;
        // 1260 IF origin-target>11 THEN GO SUB 1000
        if origin - target > 11 {
            tier = rate_capture(zx, v, origin, target)?;
        }
        // 1270 IF jumps=0 THEN GO SUB 800
        if v.jumps == 0 {
            tier = rate_step(zx, v, before, origin, target)?;
        }
        // 1280 IF tier<best THEN LET best=tier: LET ties=0
        if tier < best {
            best = tier;
            ties = 0;
        }
        // 1290 IF tier=best THEN LET ties=ties+1: LET b(ties)=m(n)
        if tier == best {
            ties += 1;
            v.b.set(ties, v.m[n])?;
        }
        // 1300 NEXT n
    }
    // 1310 LET choice=b(1+INT (RND*ties))
    let choice = v.b[1 + (zx.rnd() * ties).int().to_i32()];
    // 1320 LET origin=INT (choice/100): LET target=choice-100*origin
    let origin = Whole::from(choice.to_i32() / 100);
    let target = choice - 100 * origin;
    // 1330 RETURN
    Ok((best, origin, target))
}

/// GO SUB 600.
#[basic]
fn count_threats(zx: &mut Machine, v: &Variables) -> Result<Whole> {
    // Only pieces in contact with the enemy, listed in p(), can be under threat.
    // 600 REM Count threats
    // 610 LET threats=0
    let mut threats = Whole::from(0);
    // 620 FOR i=1 TO contacts
    for i in 1..v.contacts + 1 {
        // 630 IF a(p(i))=computer THEN LET threats=threats+FN t(p(i))
        if v.a.get(v.p[i])? == COMPUTER {
            threats += i32::from(fn_t(v, Whole::from(v.p[i]))?);
        }
        // 640 NEXT i
    }
    // 650 RETURN
    Ok(threats)
}

// 100 DEF FN t(q)=a(q-9)=human AND a(q+9)=empty OR a(q-11)=human AND a(q+11)=empty
fn fn_t(v: &Variables, q: Whole) -> Result<bool> {
    Ok(
        (v.a.get(q - 9)? == HUMAN) & (v.a.get(q + 9)? == EMPTY)
            | (v.a.get(q - 11)? == HUMAN) & (v.a.get(q + 11)? == EMPTY),
    )
}

/// GO SUB 1000.
#[basic]
fn rate_capture(zx: &mut Machine, v: &mut Variables, origin: i32, target: Whole) -> Result<i32> {
    // Tier 1 is safe and threatens another piece, 2 is safe, 3 can be taken back.
    // 1000 REM Rate capture
    // 1010 LET tier=2
    let mut tier = 2;
    // 1020 IF target<20 THEN RETURN
    if target < 20 {
        return Ok(tier);
    }
    // 1030 LET taken=INT ((origin+target)/2): LET a(taken)=empty
    let taken = (origin + target.to_i32()) / 2;
    v.a.set(taken, EMPTY)?;
    // 1040 IF target>30 THEN IF FN c(target,-9) OR FN c(target,-11) THEN LET tier=1
    if target > 30 {
        if fn_c(v, target, -9)? | fn_c(v, target, -11)? {
            tier = 1;
        }
    }
    // 1050 IF FN t(target) THEN LET tier=3
    if fn_t(v, target)? {
        tier = 3;
    }
    // 1060 LET a(taken)=human
    v.a[taken] = HUMAN;
    // 1070 RETURN
    Ok(tier)
}

// 110 DEF FN c(q,d)=a(q+d)=human AND a(q+2*d)=empty
fn fn_c(v: &Variables, q: Whole, d: i32) -> Result<bool> {
    Ok((v.a.get(q + d)? == HUMAN) & (v.a.get(q + 2 * d)? == EMPTY))
}

/// GO SUB 800.
#[basic]
fn rate_step(
    zx: &mut Machine,
    v: &mut Variables,
    before: Whole,
    origin: i32,
    target: Whole,
) -> Result<i32> {
    // Tier 4 protects a piece, 5 reaches the back row, 6 is safe, 7 is merely legal.
    // 800 REM Rate step
    // 810 LET a(origin)=empty
    v.a.set(origin, EMPTY)?;
    // 820 IF target>20 THEN LET a(target)=computer
    if target > 20 {
        v.a.set(target, COMPUTER)?;
    }
    // 830 GO SUB 600
    let mut threats = count_threats(zx, v)?;
    // 840 LET tier=7
    let mut tier = 7;
    // 850 IF target>20 THEN LET threats=threats+FN t(target)
    if target > 20 {
        threats += i32::from(fn_t(v, target)?);
    }
    // 860 IF threats=before THEN LET tier=6
    if threats == before {
        tier = 6;
    }
    // 870 IF target<20 THEN LET tier=5
    if target < 20 {
        tier = 5;
    }
    // 880 IF threats<before THEN LET tier=4
    if threats < before {
        tier = 4;
    }
    // 890 LET a(target)=empty: LET a(origin)=computer
    v.a.set(target, EMPTY)?;
    v.a[origin] = COMPUTER;
    // 900 RETURN
    Ok(tier)
}

/// GO SUB 2600.
#[basic]
fn make_move(
    zx: &mut Machine,
    v: &mut Variables,
    ahead: i32,
    origin: Whole,
    target: Whole,
    side: i32,
) -> Result<()> {
    // 2600 REM Make move
    // 2610 LET points=0
    let mut points = Whole::from(0);
    // 2620 LET square=origin: LET a(square)=empty: GO SUB 1400
    let mut square = origin;
    v.a.set(square, EMPTY)?;
    draw_square(zx, v, square)?;
    // 2630 LET square=target: LET a(square)=side: FLASH 1: GO SUB 1400: FLASH 0
    square = target;
    v.a.set(square, side)?;
    zx.flash(1)?;
    draw_square(zx, v, square)?;
    zx.flash(0)?;
    // 2640 BEEP .05,12+7*ahead: PAUSE 25: GO SUB 1400
    zx.beep(0.05, 12 + 7 * ahead)?;
    zx.pause(25)?;
    draw_square(zx, v, square)?;
    // 2650 IF ABS (target-origin)>11 THEN LET square=INT ((origin+target)/2): GO SUB 2800
    if (target - origin).abs().is_above(11)? {
        square = (origin + target).quotient(2).ok()?;
        points = score_piece(zx, v, ahead, points, square)?;
    }
    // 2660 IF target<20 OR target>80 THEN LET square=target: GO SUB 2800
    if !(20..=80).contains(&target) {
        square = target;
        points = score_piece(zx, v, ahead, points, square)?;
    }
    // 2670 IF points=0 THEN RETURN
    if points == 0 {
        return Ok(());
    }
    // 2680 IF side=human THEN LET yours=yours+points
    if side == HUMAN {
        v.yours += points;
    }
    // 2690 IF side=computer THEN LET mine=mine+points
    if side == COMPUTER {
        v.mine += points;
    }
    // 2700 GO SUB 3400
    show_scores(zx, v)?;
    // 2710 IF mine>=5 OR yours>=5 THEN LET winner=side
    if v.mine >= 5 || v.yours >= 5 {
        v.winner = side;
    }
    // 2720 RETURN
    Ok(())
}

/// GO SUB 2800.
#[basic]
fn score_piece(
    zx: &mut Machine,
    v: &mut Variables,
    ahead: i32,
    mut points: Whole,
    square: Whole,
) -> Result<Whole> {
    // 2800 REM Score piece
    // 2810 LET points=points+1
    points += 1;
    // 2820 FOR i=0 TO 3: BEEP .04,12+4*i*ahead: NEXT i
    for i in 0..=3 {
        zx.beep(0.04, 12 + 4 * i * ahead)?;
    }
    // 2830 LET a(square)=empty: GO SUB 1400
    v.a.set(square, EMPTY)?;
    draw_square(zx, v, square)?;
    // 2840 RETURN
    Ok(points)
}

/// GO SUB 1800.
#[basic]
fn human_turn(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // 1800 REM Human turn
    // 1810 LET side=human: GO SUB 400
    let side = HUMAN;
    let (ahead, enemy) = list_moves(zx, v, side)?;
    // 1820 IF moves=0 THEN PRINT AT 21,0;"You have no move left.";TAB 31: LET winner=computer: RETURN
    if v.moves == 0 {
        zx.println((at(21, 0), "You have no move left.", tab(31)))?;
        v.winner = COMPUTER;
        return Ok(());
    }
    let mut origin: Whole;
    let mut target: Whole;
    loop {
        // 1830 GO SUB 2000
        ask_for_move(zx, v)?;
        // 1840 IF winner THEN RETURN
        if v.winner != 0 {
            return Ok(());
        }
        // 1850 GO SUB 2400
        (origin, target) = check_move(zx, v, ahead, enemy)?;
        // 1860 IF e$<>"" THEN
        if v.e_text.is_empty() {
            break;
        }
        // 1860:2 PRINT AT 21,0; INK 6;e$;TAB 31: BEEP .1,-12: GO TO 1830
        zx.println((at(21, 0), ink(YELLOW), &v.e_text, tab(31)))?;
        zx.beep(0.1, -12)?;
    }
    // 1870 PRINT AT 21,0;TAB 31
    zx.println((at(21, 0), tab(31)))?;
    // 1880 GO SUB 2600
    make_move(zx, v, ahead, origin, target, side)?;
    // 1890 RETURN
    Ok(())
}

/// GO SUB 2000.
#[basic]
fn ask_for_move(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // 2000 REM Ask for move
    // 2010 LET digits=0: LET entry=0
    v.digits = Whole::from(0);
    v.entry = Whole::from(0);
    // 2020 INPUT "Your move: "; LINE k$
    let value = zx.input_line("Your move: ")?;
    zx.assign(&mut v.answer, &value)?;
    // 2030 IF k$="q" OR k$="Q" THEN PRINT AT 21,0;"You resign.";TAB 31: LET winner=computer: RETURN
    if v.answer == b"q" || v.answer == b"Q" {
        zx.println((at(21, 0), "You resign.", tab(31)))?;
        v.winner = COMPUTER;
        return Ok(());
    }
    // 2040 GO SUB 2200
    collect_digits(zx, v)?;
    // 2050 IF digits=2 THEN INPUT "From ";(entry);" to: "; LINE k$: GO SUB 2200
    if v.digits == 2 {
        let value = zx.input_line(("From ", v.entry, " to: "))?;
        zx.assign(&mut v.answer, &value)?;
        collect_digits(zx, v)?;
    }
    // 2060 RETURN
    Ok(())
}

/// GO SUB 2200.
#[basic]
fn collect_digits(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // 2200 REM Collect digits
    // 2210 FOR i=1 TO LEN k$
    for i in 1..v.answer.length() + 1 {
        // 2220 LET digit=CODE k$(i)-48
        let digit = v.answer.character(i)?.code() - 48;
        // 2230 IF digit<0 OR digit>9 THEN GO TO 2260
        if (0..=9).contains(&digit) {
            // 2240 LET digits=digits+1
            v.digits += 1;
            // 2250 IF digits<5 THEN LET entry=10*entry+digit
            if v.digits < 5 {
                v.entry = (10 * v.entry + digit).ok()?;
            }
        }
        // 2260 NEXT i
    }
    // 2270 RETURN
    Ok(())
}

/// GO SUB 2400.
#[basic]
fn check_move(
    zx: &mut Machine,
    v: &mut Variables,
    ahead: i32,
    enemy: i32,
) -> Result<(Whole, Whole)> {
    // 2400 REM Check move
    // 2410 LET e$="Type two squares, like 22 33."
    zx.assign(&mut v.e_text, b"Type two squares, like 22 33.")?;
    // 2420 LET origin=INT (entry/100): LET target=entry-100*origin
    let origin = v.entry.quotient(100);
    let target = (v.entry - 100 * origin).ok()?;
    // 2430 IF digits<>4 OR origin<11 OR target<11 THEN RETURN
    if v.digits != 4 || origin < 11 || target < 11 {
        return Ok((origin, target));
    }
    // 2440 LET e$="Go one square diagonally up."
    zx.assign(&mut v.e_text, b"Go one square diagonally up.")?;
    // 2450 IF target-origin>11 THEN LET e$="You can only jump over me."
    if (target - origin).is_above(11)? {
        zx.assign(&mut v.e_text, b"You can only jump over me.")?;
    }
    // 2460 IF a(target)<>empty THEN LET e$=STR$ target+" is not a free dark square."
    if v.a.get(target)? != EMPTY {
        let value = join(&[&zx.str(target)?, b" is not a free dark square."]);
        zx.assign(&mut v.e_text, &value)?;
    }
    // 2470 IF a(origin)<>human THEN LET e$="You have no piece on "+STR$ origin+".": RETURN
    if v.a.get(origin)? != HUMAN {
        let value = join(&[b"You have no piece on ", &zx.str(origin)?, b"."]);
        zx.assign(&mut v.e_text, &value)?;
        return Ok((origin, target));
    }
    // 2480 LET moves=0: LET contacts=0: LET q=origin: GO SUB 200
    v.moves = 0;
    v.contacts = 0;
    let q = origin.to_i32();
    list_piece_moves(zx, v, ahead, enemy, q)?;
    // 2490 FOR n=1 TO moves
    for n in 1..v.moves + 1 {
        // 2500 IF m(n)=entry THEN LET e$=""
        if v.m[n] == v.entry {
            zx.assign(&mut v.e_text, b"")?;
        }
        // 2510 NEXT n
    }
    // 2520 RETURN
    Ok((origin, target))
}

/// GO SUB 3000.
#[basic]
fn announce_winner(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // 3000 REM Announce winner
    // 3010 LET e$="I WIN!": RESTORE 3070
    zx.assign(&mut v.e_text, b"I WIN!")?;
    zx.restore(3070)?;
    // 3020 IF winner=human THEN LET e$="YOU WIN!": RESTORE 3080
    if v.winner == HUMAN {
        zx.assign(&mut v.e_text, b"YOU WIN!")?;
        zx.restore(3080)?;
    }
    // 3030 FOR y=8 TO 11: PRINT PAPER 2;AT y,7;TAB 19: NEXT y
    for y in 8..=11 {
        zx.println((paper(RED), at(y, 7), tab(19)))?;
    }
    // 3040 PRINT PAPER 2;AT 9,8;"GAME  OVER";AT 10,13-LEN e$/2; INK 6; FLASH 1;e$
    zx.println((
        paper(RED), at(9, 8), "GAME  OVER", at(10, 13 - Number::from(v.e_text.length()) / 2),
        ink(YELLOW), flash(1), &v.e_text,
    ))?;
    // 3050 FOR i=1 TO 6: READ length,pitch: BEEP length/10,pitch: NEXT i
    for _ in 1..=6 {
        let length = zx.read_integer()?;
        let pitch = zx.read_integer()?;
        zx.beep(Number::from(length) / 10, pitch)?;
    }
    // 3060 RETURN
    Ok(())
}

// 3070 DATA
const DATA_3070: [i32; 12] = [2, 7, 2, 6, 2, 5, 2, 4, 2, 3, 6, -5];
// 3080 DATA
const DATA_3080: [i32; 12] = [1, 0, 1, 4, 1, 7, 2, 12, 1, 7, 5, 12];
// 4110 DATA
const DATA_4110: &[Datum] = data![
    "and you are next!", "a safe capture.", "a piece for a piece.", "guarding my piece.",
];
// 4120 DATA
const DATA_4120: &[Datum] = data!["home for a point.", "a quiet move.", "it will have to do."];
// 4130 DATA
const DATA_4130: [i32; 8] = [11, 22, 31, 42, 51, 62, 71, 82];

// Lines that never run:
// FN t: could the human jump a piece on q?  FN c: could the computer jump from q along d?
// 100 DEF FN t(q)=a(q-9)=human AND a(q+9)=empty OR a(q-11)=human AND a(q+11)=empty
// 110 DEF FN c(q,d)=a(q+d)=human AND a(q+2*d)=empty

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "snickers",
        model: Model::Ts2068,
        entrances: Some(&[10]),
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

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 27 { 1 { zx.spend(161_498); } 2 { zx.spend(100_812); }
        4 { zx.at(4230, 1).spend(94338).poll()?; } 6 { zx.at(4240, 1).spend(93800).poll()?; }
        8 { zx.spend(80143); } 10 { zx.spend(72337); } 14 { zx.spend(38146); }
        16 { zx.at(4280, 1).spend(36190).poll()?; } 18 { zx.spend(110_512); } 21 { zx.spend(4954); }
        24 { zx.spend(52105); } 26 { zx.at(4310, 1); } }
        set_up 25 { 1 { zx.at(4010, 1).spend(7153); } 2 { zx.at(4010, 2).spend(247_535); }
        3 { zx.at(4010, 3); } 4 { zx.at(4010, 4); } 5 { zx.at(4010, 5); }
        6 { zx.creates(50, "human", 4020, 1)?; zx.creates(51, "computer", 4020, 2)?; zx.creates(52, "emp\
            ty", 4020, 3)?; zx.at(4030, 1); }
        7 { zx.at(4030, 2); } 8 { zx.at(4030, 3); } 9 { zx.at(4030, 4); } 10 { zx.at(4030, 5); }
        11 { zx.at(4030, 6); } 12 { zx.at(4040, 1); }
        13 { zx.creates(18, "i", 4050, 1)?; zx.creates(19, "for i", 4050, 1)?; }
        13 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        14 { zx.at(4050, 2).spend(78933); } 16 { _held.release(); #[allow(unused)] let zx = _zx; }
        16 { zx.creates(13, "r", 4060, 1)?; zx.creates(14, "for r", 4060, 1)?; zx.spend(29647); }
        16 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        17 { zx.at(4060, 2).spend(75874); } 19 { _held.release(); #[allow(unused)] let zx = _zx; }
        19 { zx.spend(31651); }
        19 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        20 { zx.creates(15, "q", 4080, 1)?; zx.creates(16, "for q", 4080, 1)?; zx.at(4070, 1).spend(102_080).poll()?; }
        21 { zx.spend(80022); } 24 { _held.release(); #[allow(unused)] let zx = _zx; } }
        show_rules 11 { 1 { zx.spend(94947); } 2 { zx.at(3820, 1).spend(97986); }
        3 { zx.at(3830, 1); } 4 { zx.at(3840, 1); } 5 { zx.at(3850, 1).spend(85393); }
        6 { zx.at(3860, 1); } 7 { zx.at(3870, 1); } 8 { zx.at(3880, 1); }
        9 { zx.at(3880, 2).spend(3412); } }
        draw_heading 4 { 1 { zx.at(3610, 1).spend(29825); } 2 { zx.at(3620, 1); } }
        new_game 25 { 1 { zx.creates(45, "mine", 3210, 1)?; zx.spend(155_330); }
        2 { zx.creates(44, "yours", 3210, 2)?; } 3 { zx.creates(36, "winner", 3210, 3)?; }
        6 { zx.at(3240, 1).spend(164_061).poll()?; } 7 { zx.at(3250, 1); }
        8 { zx.creates(49, "piece", 3260, 1)?; zx.spend(107_832); } 10 { zx.spend(15590); }
        13 { zx.spend(17264); }
        16 { zx.creates(43, "square", 3300, 1)?; zx.at(3290, 1).spend(163_546).poll()?; }
        17 { zx.at(3300, 2); } 21 { zx.at(3330, 1).spend(88943); } 22 { zx.at(3340, 1); }
        23 { zx.spend(88860); } }
        draw_square 10 { 1 { zx.creates(32, "row", 1410, 1)?; zx.spend(223_843); }
        2 { zx.creates(33, "x", 1410, 2)?; } 3 { zx.creates(34, "y", 1410, 3)?; }
        4 { zx.at(1420, 1); } 5 { zx.at(1420, 2); } 8 { zx.at(1430, 1).spend(54502); } }
        show_scores 6 { 1 { zx.at(3410, 1).spend(68360); }
        3 { zx.at(3430, 1).spend(148_484).poll()?; } }
        computer_turn 13 { 1 { zx.at(1610, 1).spend(25763); }
        2 { zx.creates(35, "side", 1620, 1)?; zx.spend(109_088); } 5 { zx.at(1630, 2); }
        9 { zx.spend(3205); } 10 { zx.at(1650, 1).spend(138_076); } }
        list_moves 17 { 1 { zx.creates(5, "moves", 410, 1)?; zx.spend(176_656); }
        2 { zx.creates(8, "jumps", 410, 2)?; } 3 { zx.creates(9, "contacts", 410, 3)?; }
        4 { zx.creates(11, "ahead", 420, 1)?; } 5 { zx.creates(12, "enemy", 430, 1)?; }
        7 { zx.at(440, 1).spend(83369).poll()?; } 8 { zx.at(460, 1).spend(53899).poll()?; }
        9 { zx.spend(17263); } 12 { zx.spend(34405); } }
        list_piece_moves 25 { 1 { zx.creates(1, "contact", 210, 1)?; zx.spend(113_383); }
        2 { zx.creates(2, "d", 220, 1)?; zx.creates(3, "for d", 220, 1)?; }
        2 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        3 { zx.creates(4, "near", 230, 1)?; zx.at(220, 1).spend(170_327).poll()?; }
        4 { zx.at(240, 1); } 5 { zx.spend(80940); } 6 { zx.at(240, 3); } 9 { zx.spend(98339); }
        10 { zx.creates(7, "far", 260, 2)?; } 12 { zx.at(270, 2).spend(38251); }
        13 { zx.spend(109_656); } 14 { zx.at(270, 4); }
        20 { _held.release(); #[allow(unused)] let zx = _zx; } 20 { zx.spend(22310); }
        21 { zx.spend(63189); } 22 { zx.at(290, 3); } }
        choose_move 28 { 1 { zx.spend(30324); }
        2 { zx.creates(23, "before", 1210, 2)?; zx.spend(113_296); }
        3 { zx.creates(24, "best", 1220, 1)?; } 4 { zx.creates(25, "ties", 1220, 2)?; }
        5 { zx.creates(26, "n", 1230, 1)?; zx.creates(27, "for n", 1230, 1)?; }
        6 { zx.creates(28, "origin", 1240, 1)?; zx.at(1230, 1).spend(238_413).poll()?; }
        7 { zx.creates(29, "target", 1240, 2)?; } 8 { zx.creates(21, "tier", 1250, 1)?; }
        10 { zx.spend(37006); } 13 { zx.spend(33331); } 15 { zx.spend(71744); }
        16 { zx.spend(49555); } 20 { zx.spend(81533); } 21 { zx.at(1290, 3); }
        24 { zx.creates(31, "choice", 1310, 1)?; zx.spend(217_272); } }
        count_threats 8 { 1 { zx.creates(17, "threats", 610, 1)?; zx.spend(60835); }
        2 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        3 { zx.at(630, 1).spend(59193); } 4 { zx.at(630, 2).spend(162_857); }
        7 { _held.release(); #[allow(unused)] let zx = _zx; } }
        rate_capture 17 { 1 { zx.spend(45526); }
        5 { zx.creates(22, "taken", 1030, 1)?; zx.spend(303_667); } 6 { zx.at(1030, 2); }
        8 { zx.at(1040, 2).spend(209_119); } 9 { zx.spend(19489); } 12 { zx.at(1050, 1); }
        13 { zx.spend(19489); } }
        rate_step 22 { 1 { zx.at(810, 1).spend(82349); } 3 { zx.at(820, 2).spend(32802); }
        6 { zx.spend(202_956); } 8 { zx.at(850, 2).spend(163_813); } 11 { zx.spend(19489); }
        14 { zx.spend(19489); } 17 { zx.spend(19489); } 19 { zx.at(890, 1); } }
        make_move 35 { 1 { zx.creates(42, "points", 2610, 1)?; zx.spend(136_706); }
        2 { zx.creates(43, "square", 2620, 1)?; } 3 { zx.at(2620, 2); } 5 { zx.spend(127_513); }
        6 { zx.at(2630, 2); } 7 { zx.at(2630, 3); } 9 { zx.at(2630, 5).spend(84111); }
        10 { zx.at(2640, 1); } 0.05 { 0.0500000000174623 } 11 { zx.at(2640, 2); }
        12 { zx.spend(59153); } 13 { zx.at(2650, 1).spend(93032); }
        14 { zx.at(2650, 2).spend(142_683); } 18 { zx.spend(105_579); } 21 { zx.spend(25447); }
        24 { zx.spend(155_850); } 25 { zx.spend(37766); } 28 { zx.spend(36182); }
        32 { zx.spend(21853); } }
        score_piece 8 { 1 { zx.spend(71110); } 3 { zx.at(2820, 2).spend(118_991).poll()?; }
        0.04 { 0.04000000000814907 } 5 { zx.at(2830, 1).spend(87196); } }
        human_turn 25 { 1 { zx.spend(72564); } 4 { zx.at(1820, 2).spend(37673); }
        11 { zx.at(1830, 1).spend(64350).poll()?; } 15 { zx.spend(55992); } 16 { zx.spend(70219); }
        19 { zx.at(1860, 2); } 20 { zx.at(1860, 3).spend(81132); }
        22 { zx.at(1870, 1).spend(33691); } }
        ask_for_move 17 { 1 { zx.creates(37, "digits", 2010, 1)?; zx.spend(85300); }
        2 { zx.creates(38, "entry", 2010, 2)?; } 3 { zx.at(2020, 1); } 5 { zx.spend(92211); }
        6 { zx.at(2030, 2); } 10 { zx.spend(48351); } 12 { zx.at(2050, 2).spend(59827); }
        14 { zx.spend(61889); } }
        collect_digits 11 { 1 { zx.spend(52339); }
        1 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        2 { zx.creates(40, "digit", 2220, 1)?; zx.at(2220, 1).spend(184_575); }
        4 { zx.spend(44221); } 6 { zx.at(2250, 2).spend(69630); }
        10 { _held.release(); #[allow(unused)] let zx = _zx; } }
        check_move 30 { 1 { zx.at(2410, 1).spend(90406); } 2 { zx.creates(28, "origin", 2420, 1)?; }
        3 { zx.creates(29, "target", 2420, 2)?; zx.at(2420, 2).spend(134_569); }
        7 { zx.at(2440, 1).spend(211_651); } 8 { zx.at(2450, 1); }
        9 { zx.at(2450, 2).spend(32662); } 11 { zx.at(2460, 1); }
        12 { zx.at(2460, 2).spend(59407); } 15 { zx.at(2470, 1); } 16 { zx.at(2470, 2); }
        20 { zx.spend(81703); }
        24 { zx.creates(26, "n", 2490, 1)?; zx.creates(27, "for n", 2490, 1)?; }
        24 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        25 { zx.spend(98265); } 26 { zx.at(2500, 2).spend(29646); }
        29 { _held.release(); #[allow(unused)] let zx = _zx; } }
        announce_winner 17 { 1 { zx.at(3010, 1).spend(125_647); } 2 { zx.at(3010, 2); }
        4 { zx.at(3020, 2).spend(71597); } 5 { zx.at(3020, 3); }
        7 { zx.creates(34, "y", 3030, 1)?; zx.creates(46, "for y", 3030, 1)?; }
        8 { zx.at(3030, 2).spend(70894).poll()?; } 10 { zx.at(3040, 1).spend(135_042); }
        12 { zx.creates(47, "length", 3050, 2)?; zx.creates(48, "pitch", 3050, 2)?; zx.at(3050, 2).spend(182_056).poll()?; }
        14 { zx.at(3050, 3); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("moves", &mut self.moves);
            see("m()", &mut self.m);
            see("jumps", &mut self.jumps);
            see("contacts", &mut self.contacts);
            see("p()", &mut self.p);
            see("a()", &mut self.a);
            see("b()", &mut self.b);
            see("winner", &mut self.winner);
            see("digits", &mut self.digits);
            see("entry", &mut self.entry);
            see("k$", &mut self.answer);
            see("e$", &mut self.e_text);
            see("yours", &mut self.yours);
            see("mine", &mut self.mine);
            see("f()", &mut self.f);
            see("t$", &mut self.t_text);
        }
    }
}
