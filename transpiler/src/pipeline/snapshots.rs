//! Each stage's work on a short listing, kept in `transpiler/snapshots` for a reviewer to read.
//!
//! `UPDATE_EXPECT=1 cargo test -p bas2rs snapshots` rewrites them.

use super::compile::{Output, compile, to_ir};
use crate::lower::Settings;
use crate::passes::{self, EARLY_PORT_PASSES, LATE_PORT_PASSES, PASSES};
use crate::{Options, testing};
use bas2rs_runtime::Model;

/// The stage is `plan`, `lower`, `port` or the name of a pass, and names the file with what follows a `-`.
#[track_caller]
fn check(name: &str, listing: &str) {
    let stage = name.split('-').next().unwrap();
    let options = Options { port: stage == "port", ..Options::default() };
    let unit = testing::program(Model::Spectrum, listing);
    let ir_after = |count: usize| {
        let settings = Settings { options: &options, start: None, sequels: Some(&[]) };
        let mut program = to_ir(&unit.0, &unit.1, settings, &mut Output::default());
        passes::run(&mut program, &PASSES[..count]);
        program.to_string()
    };
    let output = compile(std::slice::from_ref(&unit), &options);
    let mut parts = vec![("BASIC", "basic", format!("{listing}\n"))];
    match PASSES.iter().position(|pass| pass.0 == stage) {
        Some(index) => {
            let (before, after) = (ir_after(index), ir_after(index + 1));
            // These decide what only the Rust shows.
            assert!(
                before != after || ["signatures", "decimals"].contains(&stage),
                "{name} shows nothing"
            );
            parts.extend([("IR before", "text", before), ("IR after", "text", after)]);
        }
        None if options.port => {
            let showing = Options { shows_ir: true, ..options.clone() };
            let ir = compile(std::slice::from_ref(&unit), &showing).text;
            parts.extend([
                ("Plan", "text", output.explanation),
                ("IR after the passes", "text", ir),
            ]);
        }
        None => parts.extend([("Plan", "text", output.explanation), ("IR", "text", ir_after(0))]),
    }
    let game = output.text.split("/// What only the machine needs").next().unwrap();
    let rows = game.lines().skip_while(|row| !row.starts_with("pub use")).skip(2);
    parts.push(("Rust", "rust", rows.collect::<Vec<_>>().join("\n")));

    let mut text = format!("# {name}\n");
    for (title, language, body) in parts {
        text += &format!("\n## {title}\n\n```{language}\n{body}```\n");
    }
    let path = format!("{}/snapshots/{name}.md", env!("CARGO_MANIFEST_DIR"));
    expect_test::expect_file![path].assert_eq(&text);
}

macro_rules! snapshots {
    ($($test:ident: $listing:literal,)*) => {
        $(#[test] fn $test() { check(&stringify!($test).replace('_', "-"), $listing); })*

        #[test]
        fn every_pass_has_one() {
            let stages = [$(stringify!($test).split('_').next().unwrap()),*];
            assert!(PASSES.iter().all(|pass| stages.contains(&pass.0)));
            let names = [$(stringify!($test).trim_start_matches("port_")),*];
            for (name, _) in [EARLY_PORT_PASSES, LATE_PORT_PASSES].concat() {
                assert!(stages.contains(&name) || names.contains(&name), "{name} has none");
            }
        }
    };
}

snapshots! {
    plan_parameters_and_results: "10 LET a=PEEK 0: GO SUB 100: PRINT b: LET a=3: GO SUB 100: PRINT b: STOP\n100 LET t=a+1: LET b=t*2: RETURN",
    plan_crossed_loops: "10 FOR i=1 TO 3\n20 FOR j=1 TO 2\n30 PRINT i;j\n40 NEXT i\n50 NEXT j",
    plan_recursion: "10 LET n=3: GO SUB 100: STOP\n100 IF n THEN LET n=n-1: GO SUB 100: PRINT n\n110 RETURN",
    plan_types: "10 LET i=PEEK 0: LET w=1: LET x=RND: LET hit=i>9\n20 LET w=w*i: IF hit THEN GO TO 20\n30 PRINT w;x",
    lower_order_of_evaluation: "10 DIM a(4): PRINT AT RND*9,0;a(PEEK 0);INKEY$: POKE 16384+RND,PEEK 0",
    lower_strings: "10 INPUT LINE a$: LET a$=a$+\"x\": LET a$=a$(2 TO )\n20 DIM b$(3,4): LET b$(1)=b$(2): PRINT a$(1)<b$(3)",
    lower_computed_jump: "10 GO TO 100+100*(INKEY$=\"y\")\n100 PRINT \"no\": STOP\n200 PRINT \"yes\"",
    lower_functions_and_data: "10 DEF FN s(x)=x*x: READ n,n$: PRINT FN s(n);n$\n20 DATA 3,\"three\"",
    charges: "10 LET a=PEEK 0: LET b=a+1: LET c=b*b: PRINT c",
    tidy: "10 IF RND>.5 THEN GO TO 30\n20 PRINT 1\n30 PRINT 2",
    dead: "10 LET a=PEEK 0: LET b=a+1: LET c=RND: PRINT a",
    polls: "10 DIM a(3): FOR i=1 TO 3: LET a(i)=i: NEXT i\n20 PRINT a(2): GO TO 20",
    prune: "10 IF 0 THEN GO SUB 100\n20 DEF FN f(x)=x: STOP\n100 PRINT: RETURN",
    signatures: "10 DIM a(1): GO SUB 100: GO SUB 200: STOP\n100 LET a(1)=7: RETURN\n200 PRINT a(1): RETURN",
    declare: "10 IF PEEK 0 THEN LET a=1: GO TO 30\n20 LET a=2\n30 FOR i=1 TO 3: LET s=i+a: PRINT s: NEXT i",
    naming: "10 FOR i=1 TO 3: BEEP 1,0: NEXT i\n20 FOR j=1 TO 9: IF RND<.5 THEN GO TO 40\n30 NEXT j\n40 PRINT j",
    whiles: "10 LET n=1\n20 IF n>99 THEN GO TO 50\n30 LET n=n*2\n40 GO TO 20\n50 PRINT n",
    bookkeeping: "10 FOR i=1 TO 3: IF PEEK i THEN PRINT i\n20 NEXT i",
    bookkeeping_else_if: "10 LET k=PEEK 0: IF k=1 THEN PRINT 1: GO TO 40\n20 IF k=2 THEN PRINT 2: GO TO 40\n30 IF k=3 THEN CLS\n40 PRINT k",
    comments: "# Two statements.\n10 CLS: IF PEEK 0 THEN BEEP 1,0",
    decimals: "10 PRINT .3*RND",
    polish: "10 LET x=PEEK 0\n20 IF x>=1 AND x<=8 THEN LET x=x+1: GO TO 20\n30 PRINT x",
    quick_memory: "10 FOR a=16384 TO 22527: POKE a,255-PEEK a: NEXT a",
    quick_integers: "10 LET n=PEEK 0\n20 FOR i=1 TO 99: LET n=n*3+i: NEXT i\n30 PRINT n",
    quick_lanes: "10 DIM a(99): FOR i=1 TO 99: LET a(i)=a(i)*.5+1: NEXT i",
    constants: "10 BORDER 1: POKE 23658,8",
    port_numbers: "10 INPUT n: LET f=1: LET s=0\n20 FOR i=1 TO n: LET f=f*i: LET s=s+i: NEXT i\n30 PRINT f;INT (s/2);s/n",
    port_products: "10 LET a=2147483647: PRINT a*-256;PEEK 0*256",
    port_answers: "10 LET y=1: INPUT \"Again? \";a: IF a=y THEN RUN",
    port_strings: "10 DIM m$(8,8): LET k$=INKEY$: LET m$(2,3)=k$\n20 LET t$=\"Got \"+k$: PRINT t$(2 TO );m$(2)",
    port_jumps: "10 INPUT k: GO SUB 100*k: GO TO 10\n100 PRINT 1: RETURN\n210 PRINT 2: RETURN\n300 PRINT 3: RETURN",
    port_choice: "10 GO SUB 1800: INPUT k: GO TO (1800 AND k=1)+(2581 AND k=2)\n1800 CLS: RETURN\n2000 STOP\n2100 STOP\n2200 STOP\n2581 PRINT 2",
    port_table: "10 LET n=6: PRINT n: READ a$,n: GO SUB n: STOP\n20 DATA \"a\",600,\"b\",5600,7\n600 CLS: RETURN\n700 STOP\n800 STOP\n900 STOP\n5600 PRINT 2: RETURN",
    port_waits: "10 LET x=0\n20 PRINT AT 0,x;\"*\": IF INKEY$=\"p\" THEN LET x=x+1\n30 IF x<31 THEN GO TO 20\n40 FOR i=1 TO 500: NEXT i",
    port_brief_loop: "10 LET k=INKEY$=\"o\": FOR n=1 TO k: PRINT AT 0,0;RND;RND;RND: NEXT n: GO TO 10",
    port_states: "10 PRINT \"menu\": GO SUB 100: GO TO 10\n100 IF INKEY$=\"q\" THEN GO TO 10\n110 RETURN\n900 PRINT \"never\": GO TO 110",
    port_ladders: "10 LET k=PEEK 0: IF k>9 THEN LET k=9\n20 IF k=1 THEN PRINT 1\n30 IF k=2 THEN PRINT 2\n40 IF k=3 THEN CLS",
    port_idioms: "10 INPUT \"Level? \";l: IF l<1 THEN GO TO 10\n20 LET x=0: LET wall=100\n30 LET x=x+(INKEY$=\"p\")-l: IF x>9 THEN GO TO 60\n35 IF x<0 THEN GO TO 60\n40 IF x=l THEN CLS\n45 IF x=l THEN GO SUB wall\n50 IF x=2 AND ATTR (x,0)=7 THEN STOP\n55 GO TO 30\n60 STOP\n100 PRINT 1: RETURN",
    port_remarks: "10 GO SUB 101: GO TO 10\n100 REM Jump\n101 POKE USR \"a\"+1,255: RANDOMIZE USR 50000: INPUT \"\": RETURN",
    port_exits: "10 PRINT \"menu\"\n20 IF INKEY$=\"a\" THEN GO TO 50\n30 IF INKEY$=\"b\" THEN GO TO 60\n40 GO TO 20\n50 CLS: GO TO 10\n60 FOR i=INKEY$=\"c\" TO 0: BEEP 1,0: NEXT i: GO TO 10",
    port_addresses: "10 DEF FN a(s$)=USR 50000\n20 DIM a$(2,4): PRINT FN a(a$(2))\n30 LET a$(1,1)=CHR$ PEEK 23629",
    port_recursion: "10 DEF FN f(n)=VAL ((\"1\" AND n<2)+(\"n*FN f(n-1)\" AND n>1))\n20 DEF FN g(n)=FN g(n-1)\n30 PRINT FN f(5);FN g(1)",
    port_ranges: "10 DIM a(80,80): FOR i=1 TO 8: LET a(i,1)=i: NEXT i\n20 FOR i=1 TO 80: FOR j=2 TO 80: LET a(i,j)=a(i,j-1): NEXT j: NEXT i",
    port_values: "10 LET k$=INKEY$: IF k$=\"\" THEN GO TO 10\n20 PRINT k$",
    port_endings: "10 GO SUB 100: PRINT n: STOP\n100 LET n=INT (RND*6): RETURN",
    port_lints: "10 LET x=PEEK 0: PRINT x-x;3.14",
    port_split: "10 FOR a=1 TO 2: FOR b=1 TO 2: FOR c=1 TO 2: FOR d=1 TO 2\n20 REM Draw a cell\n30 FOR e=1 TO 2: FOR f=1 TO 2: PLOT e,f: PLOT f,d: BEEP 1,e: NEXT f: NEXT e\n40 NEXT d: NEXT c: NEXT b: NEXT a",
    port_clear: "10 DIM a$(3): CLEAR: LET a$=\"hello\": PRINT a$",
    port_endless: "10 LET x=0\n20 LET x=x+1: IF x>5 THEN LET x=0\n30 GO TO 20",
    port_polls: "10 LET x=INT (RND*10): IF x<>7 THEN GO TO 10\n20 PRINT x",
}
