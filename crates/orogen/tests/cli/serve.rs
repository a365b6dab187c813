//! What the live view's server gives out.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::project::{Project, hill};
use crate::watch::Watcher;

#[test]
fn it_serves_the_page_and_listed_files_to_its_own_host_alone() {
    let project = Project::new(&[("a", &hill(""))]);
    project.write("assets/terrain/a/a_notes.txt", "mine");
    let watcher = Watcher::start(&project, "--serve --port 0");
    let address = watcher.next("serving")["url"]
        .as_str()
        .unwrap()
        .trim_start_matches("http://")
        .replace('/', "");
    watcher.sees("built");
    let status = |path: &str, host: &str| {
        let (mut stream, mut reply) = (TcpStream::connect(&address).unwrap(), Vec::new());
        write!(
            stream,
            "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n"
        )
        .unwrap();
        stream.read_to_end(&mut reply).unwrap();
        String::from_utf8_lossy(&reply[9..12]).into_owned()
    };
    for path in [
        "/",
        "/page/main.js",
        "/terrains/a/a.json",
        "/terrains/a/a.glb",
    ] {
        assert_eq!(
            [&address, "localhost", "localhost.example"].map(|host| status(path, host)),
            ["200", "200", "403"],
            "{path}"
        );
    }
    for path in [
        "/terrains/a/a_notes.txt",
        "/terrains/a/../../../pipeline/a.ron",
        "/terrains/..%2F..%2Fpipeline/a.ron",
        "/page/../Cargo.toml",
    ] {
        assert_eq!(status(path, &address), "404", "{path}");
    }
    let port = address.rsplit(':').next().unwrap();
    project.expect(
        &format!("watch --serve --port {port}"),
        1,
        "another program is using it",
    );
}
