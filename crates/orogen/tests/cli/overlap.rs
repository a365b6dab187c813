//! Under `watch`, a save cancels only the terrains that it affects.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use orogen::{Detection, Event, Observer, Options};

use crate::project::{OUT, Project, hill};
use crate::watch::PATIENCE;

const MOMENT: Duration = Duration::from_millis(2);

/// Records events, and holds the terrain `slow` at its first progress until it is released.
#[derive(Default)]
struct Recorder {
    /// The kind and the terrain of each event.
    events: Mutex<Vec<(String, String)>>,
    has_news: Condvar,
    is_released: AtomicBool,
    is_stopped: AtomicBool,
}

impl Observer for Recorder {
    fn event(&self, event: Event) {
        let json = serde_json::to_value(event).unwrap();
        let field = |name: &str| json[name].as_str().unwrap_or_default().to_owned();
        self.events
            .lock()
            .unwrap()
            .push((field("event"), field("terrain")));
        self.has_news.notify_all();
        let is_held = json["event"] == "progress" && json["terrain"] == "slow";
        while is_held && !self.is_released.load(Ordering::Relaxed) && !self.is_cancelled() {
            std::thread::sleep(MOMENT);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }
}

impl Recorder {
    fn release(&self) {
        self.is_released.store(true, Ordering::Relaxed);
    }

    fn count(&self, kind: &str, terrain: &str) -> usize {
        count(&self.events.lock().unwrap(), kind, terrain)
    }

    /// Waits until there have been so many events of a kind for a terrain.
    #[track_caller]
    fn wait_for(&self, times: usize, kind: &str, terrain: &str) {
        let events = self.events.lock().unwrap();
        let is_missing = |events: &mut Vec<_>| count(events, kind, terrain) < times;
        let waited = self
            .has_news
            .wait_timeout_while(events, PATIENCE, is_missing);
        let wait = waited.unwrap().1;
        assert!(!wait.timed_out(), "no `{kind}` came for `{terrain}`");
    }
}

fn count(events: &[(String, String)], kind: &str, terrain: &str) -> usize {
    let is_wanted = |event: &&(String, String)| event.0 == kind && event.1 == terrain;
    events.iter().filter(is_wanted).count()
}

/// Stops the watcher even if the test fails.
struct StopOnDrop<'a>(&'a Recorder);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.is_stopped.store(true, Ordering::Relaxed);
    }
}

fn while_watching(project: &Project, test: impl FnOnce(&Recorder)) {
    let mut options = Options::default();
    options.folders.pipeline = Some(project.path("pipeline"));
    options.folders.out = Some(project.path(OUT));
    options.folders.cache = Some(project.path("cache"));
    let recorder = Recorder::default();
    std::thread::scope(|scope| {
        scope.spawn(|| orogen::watch(&options, Detection::Notify, &recorder).unwrap());
        let _stop = StopOnDrop(&recorder);
        test(&recorder);
    });
}

fn rough(seed: usize) -> String {
    hill(&format!("seed: {seed}, displace: (amplitude: 1)"))
}

#[test]
fn a_quick_terrains_saves_are_built_while_a_slow_one_carries_on() {
    let project = Project::new(&[("slow", &rough(0))]);
    while_watching(&project, |recorder| {
        recorder.wait_for(1, "progress", "slow");
        for save in 1..=5 {
            project.save("quick", &rough(save));
            recorder.wait_for(save, "built", "quick");
            let quick_alone = Project::new(&[("quick", &rough(save))]).clean_assets();
            assert_eq!(
                project.assets()["quick/quick.glb"],
                quick_alone["quick/quick.glb"]
            );
        }
        assert_eq!(recorder.count("watching", ""), 0);

        recorder.release();
        recorder.wait_for(1, "watching", "");
        assert_eq!(recorder.count("stale", "slow"), 1);
        assert_eq!(recorder.count("built", "slow"), 1);
        assert_eq!(recorder.count("waiting", ""), 0);
    });
    assert_eq!(project.assets(), project.clean_assets());
}

#[test]
fn a_build_that_outlives_a_newer_save_changes_nothing() {
    let project = Project::new(&[("slow", &rough(0))]);
    while_watching(&project, |recorder| {
        recorder.wait_for(1, "progress", "slow");
        project.save("slow", &rough(1));
        recorder.wait_for(2, "progress", "slow");
        recorder.release();
        recorder.wait_for(1, "watching", "");
        assert_eq!(recorder.count("built", "slow"), 1);
    });
    assert_eq!(project.assets(), project.clean_assets());
}

#[test]
fn a_recipe_that_is_saved_without_pause_holds_up_no_other() {
    let project = Project::new(&[("restless", &rough(0))]);
    while_watching(&project, |recorder| {
        recorder.wait_for(1, "watching", "");
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let mut seed = 0;
                while !recorder.is_cancelled() {
                    seed += 1;
                    project.save("restless", &rough(seed));
                    std::thread::sleep(MOMENT);
                }
            });
            let _stop = StopOnDrop(recorder);
            project.save("calm", &rough(0));
            recorder.wait_for(1, "built", "calm");
        });
    });
}
