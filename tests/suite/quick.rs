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
const MATRICES: &str = "10 INPUT x: DIM a(11,11): DIM b(11,11): DIM c(11,11)\n\
    20 FOR i=1 TO 11: FOR j=1 TO 11: LET a(i,j)=(i-j)*x: LET b(j,i)=a(i,j)*j+1: NEXT j: NEXT i\n\
    30 FOR i=1 TO 11: FOR j=1 TO 11: LET s=0\n\
    40 FOR k=1 TO 11: LET s=s+a(i,k)*b(k,j): NEXT k\n50 LET c(i,j)=s/(j-x): NEXT j: NEXT i\n\
    60 FOR i=2 TO 11: LET f=c(i,1)/7: FOR j=1 TO 11: LET c(i,j)=c(i,j)-f*c(i-1,j): NEXT j: NEXT i\n\
    70 FOR i=1 TO 11: PRINT c(i,12-i),b(i,11): NEXT i\n";
const PARTICLES: &str = "10 INPUT x: DIM p(21): DIM v(21): LET n=INT (20+SGN x*2)\n20 FOR r=1 TO 9\n\
    30 FOR i=1 TO 21: LET g=i*x-p(i): LET v(i)=v(i)+g*ABS g: LET p(i)=p(i)+v(i)/8: NEXT i\n\
    40 FOR i=1 TO 20: LET v(i)=p(i+1): NEXT i\n50 NEXT r: PRINT p(1)'p(17)'p(21)'v(20)'v(n)\n";
const SLIPS: &str = "10 INPUT x: DIM a(30): DIM b(30): DIM c(30): LET a(30)=x/7\n\
    20 FOR i=1 TO 29: LET a(i)=x-i: NEXT i\n30 FOR i=1 TO 30: LET b(i)=a(i)*2+1: NEXT i\n\
    40 FOR i=1 TO 30: LET c(i)=b(i)-30001: NEXT i\n50 FOR i=1 TO 30: PRINT c(i),: NEXT i\n";
const TOTALS: &str = "10 INPUT x: RANDOMIZE x: LET n=PEEK 23670+256*PEEK 23671: DIM a(300): LET s=0\n\
    20 FOR r=1 TO n: FOR i=1 TO 300: LET a(i)=i*999: LET s=s+i*999: NEXT i: NEXT r: PRINT s,a(300)\n";
// The first store may fail before `t` is made, and the second loop has a quick version.
const LATE_VARIABLES: &str = "10 INPUT k: DIM a(50): DIM b(50): ON ERR GO TO 40\n\
    20 FOR i=1 TO 50: LET x=PEEK (16384+i): LET a(i)=b(k)+x: LET t=x+i: NEXT i\n\
    30 FOR i=1 TO 50: POKE 40000+i+k,PEEK (16384+i): NEXT i\n40 ON ERR RESET : PRINT FREE\n";
// The first test is there only to report a `w` that was never made.
const IDLE_TESTS: &str = "10 LET z=0: ON ERR GO TO 40\n\
    20 IF w>-1 THEN LET z=z+1: IF z<25 THEN GO TO 20\n30 PRINT z: STOP\n\
    40 LET z=z+1: ON ERR RESET : PRINT z\n";
// The ordinary pass that follows the quick ones assigns `d` before anything reads it.
const OVERWRITTEN: &str = "10 INPUT x: RANDOMIZE x: LET n=PEEK 23670: LET p=1: LET c=0: LET d=n: IF n=0 THEN GO TO 30\n\
    20 LET d=c+n: LET p=p*n+1: LET c=c+1: IF c<40 THEN GO TO 20\n30 PRINT d,p\n";
// This has no quick version, but holds its time, its place and its DATA. Making `t` hands them over.
const READS: &str = "10 INPUT x: RANDOMIZE x: LET n=PEEK 23670: DIM a(7): LET b$=\"\"\n\
    20 FOR i=1 TO n: READ a$,k: LET b$=b$+a$: LET a(k)=RND: IF k=5 THEN LET t=i\n\
    30 NEXT i: READ a$: PRINT a$,b$,PEEK 23639: PRINT t\n\
    40 DATA \"a\",1,\"bb\",2.5,\"ccc\"\n50 DATA 5,\"dddd\",4,\"e\",8,\"f\"\n";

/// Each listing, with answers that keep it quick, and that make it give up or fail on the way.
const CASES: [(&str, &[&str]); 13] = [
    (SUMS, &["1", "21", "22", "65535"]),
    (POWERS, &["1", "2", "3", "60000"]),
    (QUOTIENTS, &["1", "2", "3", "65000"]),
    (MEMORY, &["16384", "22900", "40000", "65400", "-1"]),
    (ARRAYS, &["0", "1", ".25", "-3.7", "1E-20", "1E4"]),
    (MATRICES, &["0", "12", "9", ".37", "-1E-25", "1E17", "1E18"]),
    (PARTICLES, &["0", "-1", "-.001", ".01", "-1E-30"]),
    (SLIPS, &["-17760", "-17760.5", "40000"]),
    (TOTALS, &["1", "47", "49", "120"]),
    (LATE_VARIABLES, &["3", "55"]),
    (IDLE_TESTS, &[""]),
    (OVERWRITTEN, &["1", "3"]),
    (READS, &["1", "2", "3", "4", "5"]),
];

#[test]
fn a_quick_version_agrees_with_plain_code() {
    let folder = Folder::new();
    let mut modules = Vec::new();
    for (index, (listing, _)) in CASES.iter().enumerate() {
        let program = folder.write(&format!("{index}.bas"), listing);
        let rust = folder.bas2rs(&["emit", &format!("{index}.bas")]).success().stdout;
        let mark = if *listing == READS { ".hold()" } else { ".ahead" };
        assert!(rust.contains(mark), "no quick version in:\n{rust}");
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
