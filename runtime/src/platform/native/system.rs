//! What Windows must be asked. The other systems need neither question.

#[cfg(windows)]
#[link(name = "kernel32")]
unsafe extern "system" {
    fn GetConsoleProcessList(processes: *mut u32, room: u32) -> u32;
}

#[cfg(windows)]
#[link(name = "user32")]
unsafe extern "system" {
    safe fn SetProcessDPIAware() -> i32;
    safe fn GetDpiForSystem() -> u32;
}

/// Whether the game was double-clicked, so that its console closes with it.
pub(super) fn has_console_alone() -> bool {
    #[cfg(windows)]
    {
        let mut processes = [0; 2];
        // SAFETY: it writes no more than the room that it is told of.
        unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 }
    }
    #[cfg(not(windows))]
    false
}

/// Asks for the display's own pixels, which Windows would otherwise stretch and blur. Gives how many
/// of them stand for one of the usual size.
pub(super) fn claim_true_pixels() -> f64 {
    #[cfg(windows)]
    {
        const USUAL_DPI: f64 = 96.0;
        SetProcessDPIAware();
        f64::from(GetDpiForSystem()) / USUAL_DPI
    }
    #[cfg(not(windows))]
    1.0
}
