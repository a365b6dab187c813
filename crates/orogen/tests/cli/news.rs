//! What the live view's server tells its pages.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::net::TcpStream;

use serde_json::Value;

use crate::project::{Project, hill};
use crate::watch::{PATIENCE, Watcher};

struct News {
    _watcher: Watcher,
    lines: Lines<BufReader<TcpStream>>,
}

impl News {
    fn follow(project: &Project, names: &str) -> Self {
        let watcher = Watcher::start(project, &format!("--serve --port 0 {names}"));
        let address = &watcher.address();
        let mut stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        // HTTP/1.0 has no chunks to split a line.
        write!(stream, "GET /events HTTP/1.0\r\nHost: {address}\r\n\r\n").unwrap();
        Self {
            _watcher: watcher,
            lines: BufReader::new(stream).lines(),
        }
    }

    /// The terrains in the next news of an idle watcher in which they are as wanted.
    #[track_caller]
    fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        for line in self.lines.by_ref().map_while(Result::ok) {
            let Some(data) = line.strip_prefix("data: ") else {
                continue;
            };
            let mut board: Value = serde_json::from_str(data).unwrap();
            if board["idle"] == true && is_wanted(&board["terrains"]) {
                return board["terrains"].take();
            }
        }
        panic!("no such news came");
    }
}

fn names(terrains: &Value) -> Vec<&str> {
    let terrains = terrains.as_object().unwrap();
    terrains.keys().map(String::as_str).collect()
}

#[test]
fn a_manifest_is_news_whoever_writes_or_removes_it() {
    let project = Project::new(&[("a", &hill(""))]);
    let mut news = News::follow(&project, "");
    let built = news.until(|_| true);
    assert!(built["a"]["manifest"].is_string());

    project.expect("clean", 0, "");
    news.until(|terrains| terrains["a"]["manifest"].is_null());
    project.expect("build", 0, "1 built");
    let rebuilt = news.until(|terrains| terrains["a"]["manifest"].is_string());
    assert_eq!(rebuilt["a"]["revision"], built["a"]["revision"]);
}

#[test]
fn the_list_follows_recipes_that_never_built() {
    let project = Project::new(&[("a", "Grid("), ("b", "Profile(")]);
    let mut news = News::follow(&project, "");
    let first = news.until(|_| true);
    assert_eq!(names(&first), ["a", "b"]);
    assert!(first["a"]["manifest"].is_null() && first["a"]["progress"].is_null());
    assert_eq!(first["a"]["messages"].as_array().unwrap().len(), 1);
    assert_ne!(first["a"]["recipe"], first["b"]["recipe"]);

    project.remove("pipeline/b.ron");
    let (old, new) = ("pipeline/a.ron", "pipeline/c.ron");
    fs::rename(project.path(old), project.path(new)).unwrap();
    let last = news.until(|terrains| names(terrains) == ["c"]);
    assert_eq!(last["c"]["recipe"], first["a"]["recipe"]);
}

#[test]
fn only_the_terrains_that_the_command_selects_are_listed() {
    let project = Project::new(&[("a", &hill("")), ("north/b", &hill(""))]);
    let mut news = News::follow(&project, "north");
    assert_eq!(names(&news.until(|_| true)), ["north/b"]);
}
