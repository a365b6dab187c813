//! A running `orogen watch`, and its events.

use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::measure::Cost;
use crate::project::Project;

pub(crate) struct Watcher<'a> {
    project: &'a Project<'a>,
    child: Child,
    events: Lines<BufReader<ChildStdout>>,
}

impl<'a> Watcher<'a> {
    pub(crate) fn start(project: &'a Project, flags: &[&str]) -> Result<Self> {
        let mut command = project.command(&["watch", "--message-format=json"]);
        let mut child = command.args(flags).stdout(Stdio::piped()).spawn()?;
        let output = child.stdout.take().context("no output")?;
        Ok(Self {
            project,
            child,
            events: BufReader::new(output).lines(),
        })
    }

    pub(crate) fn process_id(&self) -> u32 {
        self.child.id()
    }

    /// Waits for the next event of a kind.
    pub(crate) fn next(&mut self, kind: &str) -> Result<Value> {
        for line in &mut self.events {
            let event: Value = serde_json::from_str(&line?)?;
            if event["event"] == kind {
                return Ok(event);
            }
            ensure!(event["event"] != "failed", "{event}");
        }
        bail!("the watcher stopped")
    }

    /// Waits until it is idle, then times one save of `t`.
    pub(crate) fn save(&mut self, recipe: &str) -> Result<Cost> {
        self.next("watching")?;
        let start = Instant::now();
        self.project.save("t", recipe)?;
        self.next("built")?;
        Ok(Cost::since(start))
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
