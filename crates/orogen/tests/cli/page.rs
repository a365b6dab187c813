//! The requests that the live view's page sends to a real watcher.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::project::Project;
use crate::watch::Watcher;

pub(crate) struct Page {
    pub(crate) address: String,
    pub(crate) token: String,
}

/// It starts as the page would send it.
#[derive(Clone)]
pub(crate) struct Request {
    address: String,
    first_line: String,
    headers: Vec<(&'static str, String)>,
    body: String,
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: Vec<u8>,
}

impl Page {
    /// Starts a watcher with `--edit` or `--serve`, and takes the token from its address.
    pub(crate) fn open(project: &Project, flag: &str) -> (Watcher, Self) {
        let watcher = Watcher::start(project, &format!("{flag} --port 0"));
        let (address, token) = watcher.address_and_token();
        (watcher, Self { address, token })
    }

    pub(crate) fn get(&self, path: &str) -> Request {
        Request {
            address: self.address.clone(),
            first_line: format!("GET {path}"),
            headers: vec![
                ("Host", self.address.clone()),
                ("X-Orogen-Token", self.token.clone()),
            ],
            body: String::new(),
        }
    }

    pub(crate) fn post(&self, path: &str, body: impl ToString) -> Request {
        let request = Request {
            first_line: format!("POST {path}"),
            body: body.to_string(),
            ..self.get(path)
        };
        request
            .with("Origin", &format!("http://{}", self.address))
            .with("Content-Type", "application/json")
    }

    #[track_caller]
    pub(crate) fn outline(&self, terrain: &str) -> Value {
        let path = format!("/edit/outline?terrain={terrain}");
        self.get(&path).send().json()
    }

    /// The body of an edit to a terrain's recipe as it is now.
    #[track_caller]
    pub(crate) fn edit(&self, terrain: &str, label: &str, changes: &[Value]) -> Value {
        self.action(terrain, label, json!({"change": changes}))
    }

    /// The same for any action.
    #[track_caller]
    pub(crate) fn action(&self, terrain: &str, label: &str, action: Value) -> Value {
        let version = self.outline(terrain)["version"].take();
        let caption = json!({"label": label, "author": "a test"});
        json!({"terrain": terrain, "version": version, "caption": caption, "action": action})
    }

    #[track_caller]
    pub(crate) fn apply(&self, terrain: &str, label: &str, changes: &[Value]) -> Reply {
        let edit = self.edit(terrain, label, changes);
        self.post("/edit/apply", edit).send()
    }

    pub(crate) fn undo(&self, terrain: &str) -> Reply {
        self.post("/edit/undo", json!({"terrain": terrain})).send()
    }

    pub(crate) fn redo(&self, terrain: &str) -> Reply {
        self.post("/edit/redo", json!({"terrain": terrain})).send()
    }
}

/// The change that sets the number at a path such as `layers.0.height`.
pub(crate) fn set(path: &str, number: f64) -> Value {
    json!({"op": "set", "path": steps(path), "value": {"number": number}})
}

pub(crate) fn steps(path: &str) -> Vec<Value> {
    let step = |word: &str| word.parse::<usize>().map_or(word.into(), Value::from);
    path.split('.').map(step).collect()
}

impl Request {
    pub(crate) fn with(self, name: &'static str, value: &str) -> Self {
        let mut request = self.without(name);
        request.headers.push((name, value.into()));
        request
    }

    pub(crate) fn without(mut self, name: &str) -> Self {
        self.headers.retain(|(other, _)| *other != name);
        self
    }

    /// It is HTTP/1.0, so the reply has no chunks and ends with its connection.
    pub(crate) fn send(&self) -> Reply {
        let mut text = format!("{} HTTP/1.0\r\n", self.first_line);
        for (name, value) in &self.headers {
            text += &format!("{name}: {value}\r\n");
        }
        text += &format!("Content-Length: {}\r\n\r\n{}", self.body.len(), self.body);
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        Reply::parse(&bytes)
    }
}

impl Reply {
    fn parse(bytes: &[u8]) -> Self {
        let blank_line = bytes.windows(4).position(|four| four == b"\r\n\r\n");
        let (head, body) = bytes.split_at(blank_line.unwrap() + 4);
        let head = String::from_utf8_lossy(head).to_lowercase();
        Self {
            status: head.split(' ').nth(1).unwrap().parse().unwrap(),
            head,
            body: body.into(),
        }
    }

    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    /// The answer to a request that must have succeeded.
    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text());
        serde_json::from_slice(&self.body).unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_refused(&self, status: u16, words: &str) {
        assert_eq!(self.status, status, "{}", self.text());
        let answer: Value = serde_json::from_slice(&self.body).unwrap();
        let message = answer["message"].as_str().unwrap();
        assert!(message.contains(words), "`{words}` is not in:\n{message}");
    }
}
