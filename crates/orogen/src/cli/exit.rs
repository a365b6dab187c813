//! How the command ends: its exit code, and Ctrl-C.

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static MAY_EXIT_AT_ONCE: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, Debug)]
pub(super) enum Exit {
    Success = 0,
    Failure = 1,
    Usage = 2,
    /// What shells report for a command that Ctrl-C ended.
    Interrupted = 130,
}

impl Exit {
    pub(super) fn success_if(is_success: bool) -> Self {
        if is_success {
            Self::Success
        } else {
            Self::Failure
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// What the first Ctrl-C does. A second always exits at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum OnCtrlC {
    /// Cancels the command, which then clears up.
    Cancel,
    /// Exits at once, since the command changes no asset.
    Exit,
}

/// While this lives, Ctrl-C does what was asked for.
pub(super) struct CtrlC;

impl Drop for CtrlC {
    fn drop(&mut self) {
        MAY_EXIT_AT_ONCE.store(false, Ordering::Relaxed);
    }
}

pub(super) fn handle_ctrl_c(action: OnCtrlC) -> CtrlC {
    MAY_EXIT_AT_ONCE.store(action == OnCtrlC::Exit, Ordering::Relaxed);
    // If the handler cannot be set, Ctrl-C kills the process, which the next build recovers from.
    let _ = ctrlc::set_handler(|| {
        let is_second = IS_INTERRUPTED.swap(true, Ordering::Relaxed);
        if is_second || MAY_EXIT_AT_ONCE.load(Ordering::Relaxed) {
            std::process::exit(Exit::Interrupted as i32);
        }
    });
    CtrlC
}

pub(super) fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}
