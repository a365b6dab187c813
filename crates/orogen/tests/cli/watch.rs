//! The watcher, followed through its JSON messages.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::Value;

use crate::project::{Project, hill, png};

/// Only a hang takes this long.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Watcher {
    pub(crate) child: Child,
    events: Receiver<Value>,
}

impl Watcher {
    pub(crate) fn start(project: &Project, flags: &str) -> Self {
        let mut child = project
            .command(&format!("watch --message-format json {flags}"))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, events) = channel();
        let mut lines = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .map_while(Result::ok);
        std::thread::spawn(move || {
            lines.try_for_each(|line| sender.send(serde_json::from_str(&line).unwrap()))
        });
        Self { child, events }
    }

    /// The next event of a kind.
    #[track_caller]
    pub(crate) fn next(&self, kind: &str) -> Value {
        let mut events = std::iter::from_fn(|| self.events.recv_timeout(PATIENCE).ok());
        events
            .find(|event| event["event"] == kind)
            .unwrap_or_else(|| panic!("no `{kind}` event came"))
    }

    /// The host and port that it serves, once it says so.
    pub(crate) fn address(&self) -> String {
        self.address_and_token().0
    }

    /// The token is empty without `--edit`.
    pub(crate) fn address_and_token(&self) -> (String, String) {
        let serving = self.next("serving");
        let url = serving["url"].as_str().unwrap();
        let (address, query) = url.trim_start_matches("http://").split_once('/').unwrap();
        (address.into(), query.trim_start_matches("?token=").into())
    }

    /// The terrain in the next event of a kind, once that build is over.
    #[track_caller]
    pub(crate) fn sees(&self, kind: &str) -> Value {
        let terrain = self.next(kind)["terrain"].take();
        self.next("watching");
        terrain
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn it_follows_recipes_inputs_and_settings_by_notification_and_by_polling() {
    for flags in ["", "--poll"] {
        let project = Project::new(&[("a", &hill(""))]);
        let watcher = Watcher::start(&project, flags);
        assert_eq!(watcher.sees("built"), "a");
        let file = r#"File(path: "../../far/b.png", range: (0, 9))"#;
        project.save(
            "new/b",
            &format!("Grid(size: (9, 9), control: {file}, levels: 2)"),
        );
        assert_eq!(watcher.sees("failed"), "new/b");
        for value in [1, 2] {
            project.write("far/draft", png(value));
            fs::rename(project.path("far/draft"), project.path("far/b.png")).unwrap();
            assert_eq!(watcher.sees("built"), "new/b");
        }
        fs::rename(
            project.path("pipeline/a.ron"),
            project.path("pipeline/c.ron"),
        )
        .unwrap();
        assert_eq!(watcher.sees("removed"), "a");
        assert_eq!(project.assets(), project.clean_assets());
        project.save("orogen", r#"(out: "../moved")"#);
        watcher.sees("built");
        assert!(project.path("moved/c/c.glb").exists());
    }
}

#[test]
fn a_recipe_that_is_truncated_or_broken_keeps_its_assets_until_it_is_mended() {
    let project = Project::new(&[("a", &hill(""))]);
    let watcher = Watcher::start(&project, "");
    watcher.sees("built");
    let times = project.times();
    for (text, outcome) in [
        (String::new(), "failed"),
        (hill(""), "fresh"),
        (hill("levels"), "failed"),
    ] {
        project.save("a", &text);
        watcher.sees(outcome);
        assert_eq!(project.times(), times);
    }
    project.save("a", &hill("displace: (amplitude: 1)"));
    watcher.sees("built");
    assert_eq!(project.assets(), project.clean_assets());
}

#[test]
fn a_newer_save_drops_the_work_for_an_older_one() {
    let slow = "displace: (amplitude: 1, offset: Procedural(Perlin(wavelength: 9, octaves: 16)))";
    let project = Project::new(&[("a", &hill(slow).replace("levels: 4", "levels: 11"))]);
    let watcher = Watcher::start(&project, "");
    watcher.next("progress");
    project.save("a", &hill(""));
    assert_eq!(watcher.next("built")["triangles"], 2 * 32 * 32);
}

#[test]
fn its_own_writes_do_not_start_a_build() {
    let project = Project::new(&[("a", &hill(""))]);
    let watcher = Watcher::start(&project, "--out pipeline/out --cache pipeline/cache");
    watcher.sees("built");
    assert!(
        watcher
            .events
            .recv_timeout(Duration::from_millis(1200))
            .is_err()
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_it_cleanly() {
    let project = Project::new(&[("a", &hill(""))]);
    let mut watcher = Watcher::start(&project, "");
    watcher.sees("built");
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", watcher.child.id())])
        .status()
        .unwrap();
    assert!(watcher.child.wait().unwrap().success());
    assert_eq!(project.names(), ["a/a.glb", "a/a.json", "a/a_stream.json"]);
}

#[cfg(unix)]
#[test]
fn a_terrain_that_could_not_be_written_is_tried_again_without_a_save() {
    let project = Project::new(&[("a", &hill(""))]);
    project.write("assets/terrain/notes", "");
    let link = project.path("assets/terrain/a");
    std::os::unix::fs::symlink(project.path("elsewhere"), &link).unwrap();
    let watcher = Watcher::start(&project, "");
    assert_eq!(watcher.sees("failed"), "a");
    fs::remove_file(link).unwrap();
    assert_eq!(watcher.sees("built"), "a");
}
