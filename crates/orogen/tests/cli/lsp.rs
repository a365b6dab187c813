//! `orogen lsp`, as a text editor talks to it.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use lsp_types::Uri;
use serde_json::{Value, json};

use crate::project::Project;

const GROUND: &str = "size: (9, 9), control: Heights([[0, 0], [0, 0]])";

struct Client {
    project: Project,
    server: Child,
    output: BufReader<ChildStdout>,
}

impl Client {
    fn start() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_orogen"));
        command
            .args(["lsp", "--stdio"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let mut client = Self {
            project: Project::new(&[("part", r#"Part(masks: {"wet": Value(1)})"#)]),
            output: BufReader::new(server.stdout.take().unwrap()),
            server,
        };
        client.ask("initialize", json!({"capabilities": {}}));
        client.tell("initialized", json!({}));
        client
    }

    fn send(&mut self, message: impl Into<Message>) {
        message
            .into()
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
    }

    fn receive(&mut self) -> Value {
        serde_json::to_value(Message::read(&mut self.output).unwrap().unwrap()).unwrap()
    }

    fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), params));
        let mut messages = std::iter::repeat_with(|| self.receive());
        messages.find(|it| it["id"] == 1).unwrap()["result"].take()
    }

    fn uri(&self, name: &str) -> Uri {
        Uri::from_file_path(self.project.path(&format!("pipeline/{name}.ron"))).unwrap()
    }

    fn open(&mut self, name: &str, text: &str) {
        let file = json!({"uri": self.uri(name), "languageId": "ron", "version": 1, "text": text});
        self.tell("textDocument/didOpen", json!({"textDocument": file}));
    }

    fn next_diagnostics(&mut self, name: &str) -> Value {
        let uri = json!(self.uri(name));
        let mut messages = std::iter::repeat_with(|| self.receive());
        messages.find(|it| it["params"]["uri"] == uri).unwrap()["params"]["diagnostics"].take()
    }

    /// The cursor is at the `|` in a text of one line.
    fn ask_at(&mut self, method: &str, text: &str) -> Value {
        self.open("a", &text.replace('|', ""));
        let character = text[..text.find('|').unwrap()].encode_utf16().count();
        let position = json!({"line": 0, "character": character});
        self.ask(
            method,
            json!({"textDocument": {"uri": self.uri("a")}, "position": position}),
        )
    }

    fn labels(&mut self, text: &str) -> Vec<String> {
        let items = self.ask_at("textDocument/completion", text);
        let items = items.as_array().into_iter().flatten();
        items
            .map(|it| it["label"].as_str().unwrap().into())
            .collect()
    }

    fn stop(mut self) {
        self.ask("shutdown", Value::Null);
        self.tell("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
    }
}

#[test]
fn an_error_is_underlined_in_utf_16_until_it_is_mended() {
    let mut client = Client::start();
    let text = format!("Grid({GROUND},\r\n/* 🏔 */ wind: 999)");
    client.open("a", &text);
    let error = client.next_diagnostics("a")[0].take();
    let [start, end] = [15, 18].map(|character| json!({"line": 1, "character": character}));
    assert_eq!(error["range"], json!({"start": start, "end": end}));
    let message = "999 is out of range for `wind`\nhelp: write a number from -360 to 360";
    assert_eq!(error["message"], message);

    let file = json!({"uri": client.uri("a"), "version": 2});
    let changes = [json!({"text": text.replace("999", "90")})];
    client.tell(
        "textDocument/didChange",
        json!({"textDocument": file, "contentChanges": changes}),
    );
    assert_eq!(client.next_diagnostics("a"), json!([]));
    client.stop();
}

#[test]
fn a_recipe_follows_the_unsaved_text_of_a_part() {
    let mut client = Client::start();
    client.open("a", &format!(r#"Grid(extends: ["part.ron"], {GROUND})"#));
    assert_eq!(client.next_diagnostics("a"), json!([]));
    client.open("part", "Part(layers: [Raise(hieght: 1)])");
    for name in ["a", "part"] {
        let message = client.next_diagnostics(name)[0]["message"].to_string();
        assert!(
            message.contains("`hieght`") && message.contains("`height`"),
            "{message}"
        );
    }
    client.stop();
}

#[test]
fn unfinished_text_is_completed_with_what_can_stand_there() {
    let mut client = Client::start();
    for (text, expected) in [
        ("Gr|", &["Grid", "Mesh", "Profile", "Part"][..]),
        ("Grid(layers: [Raise(height: 1, |", &["name", "mask"]),
        ("Grid(layers: [Raise(|)])", &["name", "height", "mask"]),
        (
            "Grid(layers: [Flatten(area: Ci|)])",
            &["Circle", "Rectangle", "Polygon"],
        ),
        ("Grid(output: (scene: |", &["true", "false"]),
        (
            "Grid(output: (lods: [Step(1), |]))",
            &["Step", "MaxError", "Triangles"],
        ),
        (
            r#"Grid(extends: ["part.ron"], masks: {"dry": Not(Named("|")"#,
            &[r#""dry""#, r#""wet""#],
        ),
        (
            r#"Grid(layers: [Road(name: "lane"), Row(along: |"#,
            &[r#""lane""#],
        ),
        ("Grid(// |", &[]),
        ("Grid(unknown: (|))", &[]),
    ] {
        assert_eq!(client.labels(text), expected, "{text}");
    }
    client.stop();
}

#[test]
fn a_field_tells_its_meaning_unit_range_and_default() {
    let mut client = Client::start();
    let mut hover = |text| client.ask_at("textDocument/hover", text)["contents"]["value"].take();
    let facts = "Its steepest grade.\n\nTakes degrees from 0 to 80. Default: `10`.";
    assert_eq!(hover("Grid(layers: [Road(max_s|lope: 4)])"), facts);
    assert_eq!(
        hover("Grid(layers: [Ro|ad(max_slope: 4)])"),
        "Cuts and fills a road."
    );
    client.stop();
}

#[test]
fn no_place_in_any_beginning_of_a_recipe_stops_the_server() {
    let mut client = Client::start();
    let text = "\u{feff}Grid(masks: {\"é\": Any([Named(\"🏔\"), ]), }, /* c */ size: (1, 2)) ) ";
    let cuts = || text.char_indices().map(|(offset, _)| offset);
    for end in cuts() {
        for cursor in cuts()
            .take_while(|&cursor| cursor <= end)
            .filter(|it| (end - it) % 3 == 0)
        {
            let text = format!("{}|{}", &text[..cursor], &text[cursor..end]);
            client.labels(&text);
            client.ask_at("textDocument/hover", &text);
        }
    }
    client.stop();
}
