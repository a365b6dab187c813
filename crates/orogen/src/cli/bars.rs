//! A progress bar for each terrain that is being built. Without a terminal they draw nothing.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

use crate::Event;

#[derive(Default)]
pub(super) struct Bars {
    display: MultiProgress,
    bars: Mutex<HashMap<String, ProgressBar>>,
}

impl Bars {
    pub(super) fn update(&self, event: &Event) {
        if self.display.is_hidden() {
            return;
        }
        let mut bars = self.bars.lock().unwrap_or_else(PoisonError::into_inner);
        match event {
            Event::Progress {
                terrain,
                done,
                total,
                ..
            } => {
                let bar = bars
                    .entry(terrain.clone())
                    .or_insert_with(|| self.add(terrain));
                bar.set_length(*total as u64);
                bar.set_position(*done as u64);
            }
            Event::Built { terrain, .. }
            | Event::Prepared { terrain, .. }
            | Event::Sharded { terrain, .. }
            | Event::Failed { terrain, .. } => drop(bars.remove(terrain)),
            // A cancelled build leaves its bars unfinished.
            Event::Finished(_) | Event::Watching => bars.clear(),
            _ => {}
        }
    }

    /// Runs `print` with the bars off the screen.
    pub(super) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.display.suspend(print)
    }

    fn add(&self, terrain: &str) -> ProgressBar {
        let style = ProgressStyle::with_template(
            "{prefix:>10.cyan.bold} [{bar:30}] {pos}/{len} {elapsed} {wide_msg}",
        );
        let bar = self
            .display
            .add(ProgressBar::new(1).with_finish(ProgressFinish::AndClear));
        bar.set_style(style.expect("the template is valid").progress_chars("=> "));
        bar.set_prefix("Building");
        bar.set_message(terrain.to_owned());
        bar.enable_steady_tick(Duration::from_millis(100));
        bar
    }
}
