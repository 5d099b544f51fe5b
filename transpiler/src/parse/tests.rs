//! The grammar against what the ROMs accept.

use super::wording::LOST_TEXT;
use super::*;
use crate::ast::{Expr, Function, Item};
use crate::testing::reading;
use crate::testing::{image, program};
use bas2rs_runtime::Model::{self, Spectrum, Ts2068, Zx81};

fn stored(model: Model, bytes: &[u8]) -> Image {
    let mut image = image(model, "10 REM");
    image.lines[0] = StoredLine { number: 10, bytes: bytes.to_vec(), ..Default::default() };
    image
}

fn kinds(tree: &Tree) -> Vec<&Stmt> {
    tree.lines.iter().flat_map(|line| &line.statements).map(|statement| &statement.kind).collect()
}

fn printed(tree: &Tree) -> &Expr {
    match kinds(tree)[0] {
        Stmt::Print(items) if matches!(items[..], [Item::Value(_)]) => items[0].operands()[0],
        other => panic!("not a PRINT of one value: {other:?}"),
    }
}

/// The tree of an expression, with a bracket around each operation.
fn shape(text: &str) -> String {
    fn show(expr: &Expr) -> String {
        let head = match expr {
            Expr::Number { digits, .. } => return digits.clone(),
            Expr::Variable(name) => return name.clone(),
            Expr::Binary(operator, ..) => format!("{operator:?}"),
            Expr::Call(function, _) => format!("{function:?}"),
            _ => format!("{expr:?}").chars().take_while(char::is_ascii_alphabetic).collect(),
        };
        let operands: Vec<_> = expr.operands().into_iter().map(show).collect();
        format!("{head}({})", operands.join(","))
    }
    show(printed(&program(Spectrum, &format!("10 PRINT {text}")).1))
}

fn on_a_large_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(256 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn accepts_what_each_rom_accepts() {
    let mut wrong = Vec::new();
    for row in include_str!("accepted.txt").lines().skip(1) {
        let (verdicts, line) = row.split_once(' ').unwrap();
        for (model, verdict) in [Ts2068, Spectrum, Zx81].into_iter().zip(verdicts.chars()) {
            let mut reading = reading(model, &format!("5 CLS\n10 {line}"));
            reading
                .diagnostics
                .extend(reading.image.iter().flat_map(|image| parse(image, false).1));
            let is_refused = reading.diagnostics.iter().any(Diagnostic::is_error);
            if verdict != '.' && is_refused != (verdict == '-') {
                wrong.push(format!("{model:?}: {row}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn operators_bind_as_on_the_rom() {
    assert_eq!(shape("-2^2"), "Negate(Power(2,2))");
    assert_eq!(shape("2^3^2"), "Power(Power(2,3),2)");
    assert_eq!(shape("2^-1*4"), "Multiply(Power(2,Negate(1)),4)");
    assert_eq!(shape("INT 2.5*2"), "Multiply(Int(2.5),2)");
    assert_eq!(shape("SIN -x^2"), "Sin(Negate(Power(x,2)))");
    assert_eq!(shape("1+NOT a=2 AND b"), "And(Add(1,Not(Equal(a,2))),b)");
    assert_eq!(shape("a OR b AND c<1-2-3"), "Or(a,And(b,Less(c,Subtract(Subtract(1,2),3))))");
}

#[test]
fn val_of_a_literal_is_parsed_only_when_it_is_valid() {
    assert_eq!(shape(r#"VAL "2*SQR x""#), "Evaluated(Multiply(2,Sqr(x)))");
    for text in ["", "1+", "1 2", "1E99", "a$", "1:2"] {
        let (_, tree) = program(Spectrum, &format!("10 PRINT VAL \"{text}\""));
        assert!(matches!(printed(&tree), Expr::Call(Function::Val, _)), "{text}");
    }
}

#[test]
fn colour_codes_may_stand_anywhere_and_the_hidden_number_counts() {
    let line = b"\x10\x02\xf5 a\x11\x3a B\x16\x22\x22+1\x12\x012\x0e\0\0\x07\0\0\x14\0";
    let (tree, errors) = parse(&stored(Spectrum, line), false);
    assert_eq!(errors, []);
    let [Expr::Variable(name), Expr::Number { value, digits, offset }] =
        printed(&tree).operands()[..]
    else {
        panic!("{tree:?}")
    };
    assert_eq!(
        (name.as_str(), value.as_i32(), digits.as_str(), *offset),
        ("ab", 7, "12", Some(18))
    );
}

#[test]
fn a_saved_def_fn_slot_may_hold_any_bytes() {
    let (tree, errors) = parse(&stored(Spectrum, b"\xcef(x\x0e$a,)\r,s$\x0e:::::)=x"), false);
    assert_eq!(errors, []);
    let [Stmt::DefFn { parameters, .. }] = kinds(&tree)[..] else { panic!("{tree:?}") };
    assert_eq!(parameters.iter().map(|p| p.is_text).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn statements_are_counted_as_the_rom_counts() {
    let (_, tree) = program(Spectrum, "10 IF a THEN STOP::CLS:");
    assert!(matches!(kinds(&tree)[..], [Stmt::If(_), Stmt::Stop, Stmt::Empty, _, Stmt::Empty]));
    let errors = |count: usize| parse(&stored(Spectrum, &b":".repeat(count - 1)), false).1.len();
    assert_eq!((errors(127), errors(128)), (0, 1));
}

#[test]
fn each_bad_line_gets_a_message_and_a_hint() {
    let cases = [
        (Ts2068, "FOR ab=1 TO 2", "`ab` is too long to be the name of a FOR variable", "letter"),
        (Ts2068, "a=1", "expected a command, found `a`", "LET"),
        (Ts2068, "IF a THEN 10", "expected a command, found a number", "GO TO"),
        (Ts2068, "LET a=\"x\"", "this is a string, but a number is needed", "VAL"),
        (Ts2068, "PRINT (1+2", "expected `)`, found the end of the line", "`(`"),
        (Ts2068, "IF a(s)b OR c THEN STOP", "expected `THEN`, found `b`", LOST_TEXT),
        (Ts2068, "LOAD *\"m\";1;\"a\"", "expected a value, found `*`", "disk"),
        (Ts2068, "LET /d=1", "expected a variable, found `/`", "disk"),
        (Spectrum, r"CLS: \{164}a$", "`PLAY` belongs to the 128K Spectrum's BASIC", "spectrum128"),
        (Zx81, "CLS:CLS", "the ZX81 does not allow `:` between statements", "--machine spectrum"),
    ];
    for (model, line, message, hint) in cases {
        let (_, errors) = parse(&image(model, &format!("10 {line}\n20 CLS\n30 {line}")), false);
        let lines: Vec<_> = errors.iter().map(Diagnostic::basic_line).collect();
        assert_eq!(lines, [Some(10), Some(30)], "{line}");
        assert_eq!(errors[0].message(), message);
        assert!(errors[0].hint().unwrap().contains(hint), "{line}: {:?}", errors[0].hint());
    }
}

#[test]
fn lenient_is_suggested_only_where_it_would_help() {
    let image = crate::testing::image(Model::Ts2068, "10 SAVE /\"x\"");
    let suggests = |lenient| parse(&image, lenient).1[0].hint().unwrap().contains("--lenient");
    assert_eq!([suggests(false), suggests(true)], [true, false]);
}

#[test]
fn lenient_keeps_the_statements_around_the_nonsense() {
    let (tree, warnings) = parse(&image(Spectrum, "10 CLS: SAVE *\"a:b\";1: DATA 1"), true);
    assert!(matches!(kinds(&tree)[..], [Stmt::Command(..), Stmt::Nonsense, Stmt::Data(_)]));
    assert_eq!(warnings.iter().map(Diagnostic::severity).collect::<Vec<_>>(), [Severity::Warning]);
}

#[test]
fn nesting_is_limited_and_length_is_not() {
    on_a_large_stack(|| {
        let errors = |parts: &[(&[u8], usize)]| {
            let body = parts.iter().flat_map(|(bytes, times)| bytes.repeat(*times));
            let line: Vec<u8> = [0xf5].into_iter().chain(body).collect();
            parse(&stored(Spectrum, &line), true).1.iter().filter(|d| d.is_error()).count()
        };
        assert_eq!(errors(&[(b"(", 256), (b"a", 1), (b")", 256)]), 0);
        assert_eq!(errors(&[(b"(", 257), (b"a", 1), (b")", 257)]), 1);
        assert_eq!(errors(&[(b"-", 60_000), (b"a", 1)]), 1);
        assert_eq!(errors(&[(b"a+", 30_000), (b"a", 1)]), 0);
    });
}

#[test]
fn any_bytes_parse_or_are_refused_and_the_later_passes_cope() {
    let mut random = fastrand::Rng::with_seed(1);
    for model in [Ts2068, Spectrum, Zx81] {
        let rows =
            include_str!("accepted.txt").lines().skip(1).map(|row| format!("10 {}", &row[4..]));
        let images = rows.filter_map(|row| reading(model, &row).image);
        let samples: Vec<_> = images.flat_map(|image| image.lines).collect();
        let mut image = stored(model, &[]);
        for _ in 0..3000 {
            image.from_tape = random.bool();
            image.lines = (0..3).map(|_| mutated(&samples, &mut random)).collect();
            let (tree, _) = parse(&image, true);
            assert!(tree.lines.iter().all(|line| !line.statements.is_empty()));
            let costs = crate::cost::statement_costs(&crate::outline::Outline::new(&image, &tree));
            assert_eq!(costs.len(), kinds(&tree).len());
            assert!(
                !crate::pipeline::warnings(&image, &tree, &Default::default())
                    .iter()
                    .any(Diagnostic::is_error)
            );
        }
    }
}

fn mutated(samples: &[StoredLine], random: &mut fastrand::Rng) -> StoredLine {
    let mut line = random.choice(samples).unwrap().clone();
    line.number = random.u16(..30);
    for _ in 0..random.usize(..3) {
        let (at, other) =
            (random.usize(..=line.bytes.len()), &random.choice(samples).unwrap().bytes);
        match random.u8(..3) {
            0 => line.bytes.insert(at, random.u8(..)),
            1 => line.bytes.truncate(at),
            _ => _ = line.bytes.splice(at..at, other[random.usize(..=other.len())..].to_vec()),
        }
    }
    line
}
