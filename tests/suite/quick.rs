//! A loop's quick version changes no screen, report or machine time, wherever it gives up.

use crate::harness::{Batch, Folder, Module};

const SUMS: &str = "10 INPUT n: LET n=INT n: LET s=0\n\
    20 FOR i=1 TO 3000: LET s=s+i*n: IF s<0 THEN LET s=s+7\n30 NEXT i: PRINT s,i\n";
const HAILSTONES: &str = "10 INPUT n: LET n=INT n: LET c=0\n\
    20 LET h=INT (n/2): IF n<>2*h THEN LET h=3*n+1\n\
    30 LET n=h: LET c=c+1: IF n>1 THEN GO TO 20\n40 PRINT c,n\n";
const REMAINDERS: &str = "10 INPUT d: LET d=INT d: LET s=1\n\
    20 FOR i=1 TO 500: LET d=d-1: LET s=s*5+i: LET s=s-d*INT (s/d): NEXT i: PRINT s\n";
const MEMORY: &str = "10 INPUT a: LET a=INT a: LET t=0\n\
    20 FOR i=0 TO 299: LET t=t+PEEK (a+i): POKE a+i,i: NEXT i: PRINT t\n";
const ARRAYS: &str = "10 INPUT x: DIM a(103): DIM b(103)\n\
    20 FOR i=1 TO 103: LET a(i)=(i-50)*x/7: NEXT i\n30 FOR r=1 TO 20\n\
    40 FOR i=2 TO 102: LET b(i)=(a(i-1)+a(i+1))*x-a(i): NEXT i\n\
    50 FOR i=2 TO 102: LET a(i)=b(i)*.3+1: NEXT i\n60 NEXT r: PRINT a(2)'a(50)'a(99)'b(102)\n";

/// Each listing, with answers that keep it quick, and that make it give up or fail on the way.
const CASES: [(&str, &[&str]); 5] = [
    (SUMS, &["0", "1", "-1", "477", "-30000", "1E9", "1E35"]),
    (HAILSTONES, &["27", "77671", "159487", "0", "-5"]),
    (REMAINDERS, &["1000", "65000", "250", "-3", "3E9"]),
    (MEMORY, &["16384", "22900", "40000", "65400", "-1"]),
    (ARRAYS, &["0", "1", ".25", "-3.7", "1E-20", "1E4"]),
];

#[test]
fn a_quick_version_agrees_with_plain_code() {
    let folder = Folder::new();
    let mut modules = Vec::new();
    for (index, (listing, _)) in CASES.iter().enumerate() {
        let program = folder.write(&format!("{index}.bas"), listing);
        let rust = folder.bas2rs(&["emit", &format!("{index}.bas")]).success().stdout;
        assert!(rust.contains("zx.ahead"), "no quick version in:\n{rust}");
        for (build, flags) in [("quick", vec![]), ("plain", vec!["--plain".to_owned()])] {
            modules.push(Module {
                name: format!("{build}_{index}"),
                program: program.clone(),
                flags,
            });
        }
    }
    let batch = Batch::build("quick", modules);
    for (index, (listing, answers)) in CASES.iter().enumerate() {
        for answer in *answers {
            let [quick, plain] = ["quick", "plain"].map(|build| {
                let game = batch.game(&format!("{build}_{index}")).unwrap();
                let played = game.play_with(&format!("{answer}\n"), &["--stats", "--dump", "dump"]);
                (played.stdout, played.stderr, game.folder.read("dump"))
            });
            assert!(
                quick == plain,
                "{listing}with {answer}:\n{}{}\n{}{}",
                quick.0,
                quick.1,
                plain.0,
                plain.1
            );
        }
    }
}
