//! What the live view's server gives out.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::net::TcpStream;

use crate::project::{Project, hill};
use crate::watch::Watcher;

const SERVED: [&str; 4] = [
    "/",
    "/page/main.js",
    "/terrains/a/a.json",
    "/terrains/a/a.glb",
];

const WITHHELD: [&str; 4] = [
    "/terrains/a/a_notes.txt",
    "/terrains/a/../../../pipeline/a.ron",
    "/terrains/..%2F..%2Fpipeline/a.ron",
    "/page/../Cargo.toml",
];

#[test]
fn it_serves_the_page_and_listed_files_to_its_own_host_alone() {
    let project = Project::new(&[("a", &hill(""))]);
    project.write("assets/terrain/a/a_notes.txt", "mine");
    let watcher = Watcher::start(&project, "--serve --port 0");
    let address = &watcher.address();
    watcher.sees("built");

    for path in SERVED {
        assert_eq!(status(address, path, address), "200", "{path}");
        assert_eq!(status(address, path, "localhost"), "200", "{path}");
        assert_eq!(status(address, path, "localhost.example"), "403", "{path}");
    }
    for path in WITHHELD {
        assert_eq!(status(address, path, address), "404", "{path}");
    }

    let (_, port) = address.rsplit_once(':').unwrap();
    let second_server = format!("watch --serve --port {port}");
    project.expect(&second_server, 1, "another program is using it");
}

#[test]
fn a_file_is_read_only_as_fast_as_its_client_takes_it() {
    // Far more than the system's buffers for a connection hold.
    const LENGTH: u64 = 96 << 20;
    let project = Project::new(&[("a", &hill(""))]);
    let watcher = Watcher::start(&project, "--serve --port 0");
    let address = &watcher.address();
    watcher.sees("built");
    let mut file = File::create(project.path("assets/terrain/a/a.glb")).unwrap();
    file.set_len(LENGTH).unwrap();

    let mut stream = request(address, "/terrains/a/a.glb", address);
    stream.read_exact(&mut [0; 1024]).unwrap();
    file.seek(SeekFrom::End(-4)).unwrap();
    file.write_all(b"late").unwrap();
    let mut rest = Vec::new();
    stream.read_to_end(&mut rest).unwrap();
    assert!(rest.ends_with(b"late"));
}

/// The status code of a request to the server at `address`, with this `Host` header.
fn status(address: &str, path: &str, host: &str) -> String {
    let mut stream = request(address, path, host);
    let mut reply = Vec::new();
    stream.read_to_end(&mut reply).unwrap();
    let code = &reply["HTTP/1.1 ".len()..][..3];
    String::from_utf8_lossy(code).into_owned()
}

fn request(address: &str, path: &str, host: &str) -> TcpStream {
    let request = format!("GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n");
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    stream
}
