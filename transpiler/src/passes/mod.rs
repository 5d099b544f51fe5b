//! Improves the IR, one concern to a pass, until `emit` has only to spell it.
//!
//! `snapshots` has a short listing for each of `PASSES`, with its IR before and after, and its Rust.
//! Those of a port's own passes show the plan, the finished IR and the Rust.

mod bookkeeping;
mod clock;
mod comments;
mod constants;
mod dead;
mod decimals;
mod declare;
mod naming;
mod polish;
mod port;
mod prune;
mod quick;
mod signatures;
mod tidy;
mod whiles;

use crate::ir::{self, Program};

pub type Pass = fn(&mut Program);

/// In the order in which they run.
pub const PASSES: &[(&str, Pass)] = &[
    ("charges", clock::place_charges),
    ("tidy", tidy::tidy),
    ("dead", dead::remove_dead_assignments),
    ("polls", clock::place_polls),
    ("prune", prune::prune),
    ("signatures", signatures::settle),
    ("declare", declare::declare_locals),
    ("naming", naming::name_locals),
    ("whiles", whiles::recover_whiles),
    ("bookkeeping", bookkeeping::gather),
    ("comments", comments::write),
    ("decimals", decimals::register),
    ("polish", polish::polish),
    ("quick", quick::add_quick_versions),
    ("constants", constants::name_constants),
];

/// A port's long functions are split after these.
pub const EARLY_PORT_PASSES: &[(&str, Pass)] = &[
    ("charges", clock::place_charges),
    ("tidy", tidy::tidy),
    ("dead", dead::remove_dead_assignments),
    ("waits", port::waits::place_waits),
    ("states", port::states::settle_states),
    ("tidy", tidy::tidy),
    ("exits", port::exits::leave_early),
    ("ranges", port::ranges::open_busy_ranges),
];

pub const LATE_PORT_PASSES: &[(&str, Pass)] = &[
    ("remarks", port::remarks::write_remarks),
    ("tidy", tidy::tidy),
    ("dead", dead::remove_dead_assignments),
    ("idioms", port::idioms::recover_idioms),
    ("ladders", port::ladders::recover_matches),
    ("exits", port::exits::leave_early),
    ("polls", port::polls::place_polls),
    ("prune", prune::prune),
    ("signatures", signatures::settle),
    ("declare", declare::declare_locals),
    ("naming", naming::name_locals),
    ("whiles", whiles::recover_whiles),
    ("bookkeeping", bookkeeping::gather),
    ("decimals", decimals::register),
    ("values", port::loop_values::give_loops_values),
    ("polish", polish::polish),
    ("endings", port::idioms::shorten_endings),
    ("constants", constants::name_constants),
    ("lints", port::lints::allow_lints),
];

/// Runs a port's passes. `namer` names the parts of its long functions.
pub fn run_for_port(program: &mut Program, namer: port::split::Namer) {
    run(program, EARLY_PORT_PASSES);
    port::split::split_long_functions(program, namer);
    run(program, LATE_PORT_PASSES);
}

/// Runs these passes on a program and on its fallback.
pub fn run(program: &mut Program, passes: &[(&str, Pass)]) {
    check(program, "lowering or splitting");
    for (name, pass) in passes {
        pass(program);
        check(program, name);
    }
    if let Some(fallback) = &mut program.fallback {
        run(fallback, passes);
    }
}

fn check(program: &Program, stage: &str) {
    debug_assert_eq!(ir::verify(program), Ok(()), "after {stage}");
}
