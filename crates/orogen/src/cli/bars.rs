//! A progress bar for each terrain that is being built. Without a terminal they draw nothing.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use orogen_build::Event;

const TEMPLATE: &str = "{prefix:>10.cyan.bold} [{bar:30}] {pos}/{len} {elapsed} {wide_msg}";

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
        let mut show = |terrain: &String, message: String, done: usize, total: usize| {
            let bar = bars.entry(terrain.clone()).or_insert_with(|| self.add());
            bar.set_message(message);
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        };
        match event {
            Event::Progress {
                terrain,
                done,
                total,
                ..
            } => show(terrain, terrain.clone(), *done, *total),
            Event::Task {
                terrain,
                task,
                done,
                total,
                ..
            } => show(terrain, format!("{terrain}: {task}"), *done, *total),
            Event::Built { terrain, .. }
            | Event::Fresh { terrain, .. }
            | Event::Prepared { terrain, .. }
            | Event::Sharded { terrain, .. }
            | Event::Removed { terrain, .. }
            | Event::Failed { terrain, .. } => {
                bars.remove(terrain);
            }
            // A cancelled build, a picture and an inspection do not end their bars.
            Event::Watching | Event::Wrote { .. } | Event::Inspected(_) => bars.clear(),
            _ => {}
        }
    }

    /// Runs `print` with the bars off the screen.
    pub(super) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.display.suspend(print)
    }

    fn add(&self) -> ProgressBar {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        let bar = ProgressBar::new(1).with_finish(ProgressFinish::AndClear);
        let bar = self.display.add(bar);
        bar.set_style(style.progress_chars("=> "));
        bar.set_prefix("Building");
        bar.enable_steady_tick(Duration::from_millis(100));
        bar
    }
}
