//! Whole loops against times taken on the ROMs, and the guesses that the costs rest on.

use super::statement_costs;
use crate::testing::program;
use bas2rs_runtime::Model::{self, Spectrum, Ts2068, Zx81};

fn costs(model: Model, listing: &str) -> Vec<u32> {
    let (image, tree) = program(model, &listing.replace(" | ", "\n"));
    statement_costs(&crate::outline::Outline::new(&image, &tree))
}

fn last_cost(listing: &str) -> u32 {
    *costs(Spectrum, listing).last().unwrap()
}

#[test]
fn a_loop_that_is_no_probe_takes_the_time_that_it_took_on_each_rom() {
    let listing = "10 DIM A(50) | 20 LET T=0 | 30 FOR I=1 TO 500 | 40 GOSUB 100 \
        | 50 LET T=T+A(K)/3 | 60 NEXT I | 70 STOP \
        | 100 LET K=I-50*INT ((I-1)/50) | 110 LET A(K)=A(K)+I | 120 RETURN";
    let passes = [1, 1, 1, 500, 500, 500, 1, 500, 500, 500];
    for (model, on_the_rom) in [(Ts2068, 18.692), (Spectrum, 18.427), (Zx81, 16.326)] {
        let cycles: u32 = costs(model, listing).iter().zip(passes).map(|(cost, n)| cost * n).sum();
        let seconds = f64::from(cycles) / model.hertz() as f64;
        assert!((seconds / on_the_rom - 1.0).abs() < 0.06, "{model:?}: {seconds}");
    }
}

#[test]
fn variables_are_ordered_as_a_run_would_make_them() {
    let reading = |name| {
        last_cost(&format!(
            "10 GO SUB 30: LET a=1: GO TO 40 | 30 LET b=1: RETURN | 40 PRINT {name}"
        ))
    };
    assert!(reading("b") < reading("a"));
}

#[test]
fn a_fraction_spreads_through_assignments() {
    let product = |value| last_cost(&format!("10 LET b=a | 20 LET a={value} | 30 PRINT b*b"));
    assert!(product("1/3") > product("INT (1/3)"));
}

#[test]
fn only_a_literal_jump_pays_for_its_search() {
    let far = |line: &str| last_cost(&format!("10 REM | 20 REM | 30 GO TO {line}"));
    assert!(far("30") > far("10"));
    assert_eq!(far("30+a"), far("10+a"));
}

#[test]
fn functions_that_call_each_other_have_a_finite_cost() {
    assert!(last_cost("10 DEF FN f(x)=FN f(x)+FN f(x) | 20 PRINT FN f(1)") < 1_000_000);
}
