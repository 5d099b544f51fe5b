//! Turns a port's panic into the report that the ROM would have given.
//!
//! `a[i]` and `x + 1` have no `Result` to fail with, so they panic. The state machine catches that, and
//! the run then ends as any other does: with its report on the screen, and its files finished.

use crate::spec::{Halt, Report, Result};
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;

/// What a panic said, and where.
pub(super) struct Failure {
    /// `None` if it was none of the ROM's reports.
    pub report: Option<Report>,
    pub message: String,
    pub file: String,
    pub line: u32,
}

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    /// The report of the panic that is about to begin.
    static REPORT: Cell<Option<Report>> = const { Cell::new(None) };
    static CAUGHT: RefCell<Option<Failure>> = const { RefCell::new(None) };
}

#[cold]
#[track_caller]
pub(super) fn fail(report: Report, message: &str) -> ! {
    REPORT.set(Some(report));
    panic!("{message}")
}

/// The value, or else a panic with its report.
#[inline]
#[track_caller]
pub(super) fn or_fail<T>(result: Result<T>, message: &str) -> T {
    match result {
        Ok(value) => value,
        Err(Halt::Report(report)) => fail(report, message),
        Err(halt) => panic!("{halt}"),
    }
}

fn note(panic: &PanicHookInfo) {
    let message =
        match (panic.payload().downcast_ref::<&str>(), panic.payload().downcast_ref::<String>()) {
            (Some(message), _) => (*message).to_owned(),
            (_, Some(message)) => message.clone(),
            _ => "a panic".to_owned(),
        };
    // Rust's own words for an overflow and for a division by zero.
    let is_arithmetic = message.starts_with("attempt to ");
    let report = REPORT.take().or(is_arithmetic.then_some(Report::NumberTooBig));
    let (file, line) = panic.location().map_or(("", 0), |place| (place.file(), place.line()));
    CAUGHT.set(Some(Failure { report, message, file: file.to_owned(), line }));
}

/// Runs `work`, and gives any panic of its own as a value.
pub(super) fn catching<T>(work: impl FnOnce() -> T) -> Result<T, Failure> {
    static HOOK: Once = Once::new();
    if cfg!(panic = "abort") {
        return Ok(work());
    }
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(
            move |panic| if IS_CATCHING.get() { note(panic) } else { usual(panic) },
        ));
    });
    IS_CATCHING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(false);
    outcome.map_err(|payload| CAUGHT.take().unwrap_or_else(|| panic::resume_unwind(payload)))
}
