//! A loop's quick version changes no screen, report or machine time, wherever it gives up.

use crate::harness::{Batch, Folder, Module};

// SEED makes of the answer an integer that is proved to be no fraction.
const SUMS: &str = "10 INPUT x: RANDOMIZE x: LET n=PEEK 23670+256*PEEK 23671: LET s=0\n\
    20 FOR i=1 TO 3000: LET s=s+i*n*n: IF s<9 THEN LET s=s+7\n30 NEXT i: PRINT s,i\n";
const POWERS: &str = "10 INPUT x: RANDOMIZE x: LET n=PEEK 23670+256*PEEK 23671: LET p=1: LET c=0\n\
    20 LET p=p*n+1: LET c=c+1: IF c<40 THEN GO TO 20\n30 PRINT c,p\n";
const QUOTIENTS: &str = "10 INPUT x: RANDOMIZE x: LET d=PEEK 23670+256*PEEK 23671: LET s=1\n\
    20 FOR i=1 TO 500: LET s=s*3+i: LET s=INT (s/d): NEXT i: PRINT s\n";
const MEMORY: &str = "10 INPUT a: LET a=INT a: LET t=0\n\
    20 FOR i=0 TO 299: LET t=t+PEEK (a+i): POKE a+i,i: NEXT i: PRINT t\n";
const ARRAYS: &str = "10 INPUT x: DIM a(103): DIM b(103)\n\
    20 FOR i=1 TO 103: LET a(i)=(i-50)*x/7: NEXT i\n30 FOR r=1 TO 20\n\
    40 FOR i=2 TO 102: LET b(i)=(a(i-1)+a(i+1))*x-a(i): NEXT i\n\
    50 FOR i=2 TO 102: LET a(i)=b(i)*.3+1: NEXT i\n60 NEXT r: PRINT a(2)'a(50)'a(99)'b(102)\n";

/// Each listing, with answers that keep it quick, and that make it give up or fail on the way.
const CASES: [(&str, &[&str]); 5] = [
    (SUMS, &["1", "21", "22", "65535"]),
    (POWERS, &["1", "2", "3", "60000"]),
    (QUOTIENTS, &["1", "2", "3", "65000"]),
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
        assert!(rust.contains(".ahead"), "no quick version in:\n{rust}");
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
