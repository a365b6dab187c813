//! What the page's edits do to the files.

use std::fs;
use std::path::Path;
use std::thread;

use serde_json::{Value, json};

use crate::page::{Page, set};
use crate::project::{Project, hill};

const OWN: &str = "pipeline/a.ron";
const PART: &str = "pipeline/parts/farm.ron";

const VALLEY: &str = "\u{feff}// A valley, größer than it looks.\r
Grid(\r
\tsize: (64.0, 64.0),   levels: 3,\r
\tcontrol: Heights([[0, 1, 0], [2, 9.50, 1], [0, 3, 0]]),\r
\r
\tlayers: [\r
\t\t// The farm.\r
\t\tFlatten(area: Circle(center: (20, /* south */ 30), radius: 8)), // 20\r
\t],\r
)\r
\r
";

/// The terrain `a`, whose first layer comes from a part.
fn family() -> Project {
    let own = hill(r#"extends: ["parts/farm.ron"], seed: 1"#);
    let part = "Part(layers: [Raise(height: 5)]) // shared\n";
    Project::new(&[("a", &own), ("parts/farm", part)])
}

fn paths(names: &Value) -> Vec<&Path> {
    let names = names.as_array().unwrap().iter();
    names.map(path).collect()
}

fn path(name: &Value) -> &Path {
    Path::new(name.as_str().unwrap())
}

#[test]
fn an_edit_changes_its_own_span_and_is_built() {
    let project = Project::new(&[("a", VALLEY)]);
    let (watcher, page) = Page::open(&project, "--edit");
    watcher.sees("built");
    let before = project.assets();

    let raise = json!({"name": "Raise", "fields": {"height": {"number": 0.1 + 0.2}}});
    let changes = [
        set("layers.0.area.center.0", 24.123_456),
        set("control.0.1.1", 9.5),
        json!({"op": "insert", "path": ["layers"], "value": raise}),
    ];
    let saved = page.apply("a", "Move", &changes).json();
    let expected = VALLEY
        .replace("(20,", "(24.123456,")
        .replace("\t],", "\t\tRaise(height: 0.3),\r\n\t],");
    assert_eq!(project.text(OWN), expected);
    assert_eq!(saved["version"], page.outline("a")["version"]);

    watcher.sees("built");
    assert_ne!(project.assets(), before);
    assert_eq!(project.assets(), project.clean_assets());
}

#[test]
fn an_inherited_item_changes_in_the_file_that_the_outline_names() {
    let project = family();
    let own = project.text(OWN);
    let (_watcher, page) = Page::open(&project, "--edit");
    let layers = &page.outline("a")["root"]["fields"]["layers"];
    assert_eq!(path(&layers["file"]), Path::new(PART));
    assert_eq!(layers["writable"], true);

    let saved = page.apply("a", "Raise", &[set("layers.0.height", 7.0)]);
    assert_eq!(paths(&saved.json()["files"]), [Path::new(PART)]);
    let expected = "Part(layers: [Raise(height: 7)]) // shared\n";
    assert_eq!(project.text(PART), expected);
    assert_eq!(project.text(OWN), own);
}

#[test]
fn undo_and_redo_give_back_the_same_bytes_in_every_file() {
    let project = family();
    let (_watcher, page) = Page::open(&project, "--edit");
    let texts = || [OWN, PART].map(|name| project.text(name));
    let first = texts();
    let both = [set("seed", 2.0), set("layers.0.height", 7.0)];
    page.apply("a", "Both", &both).json();
    let second = texts();
    assert!(first[0] != second[0] && first[1] != second[1]);
    let removal = json!({"op": "remove", "path": ["layers", 0]});
    page.apply("a", "Delete", &[removal]).json();
    let third = texts();

    let undone = page.undo("a").json();
    assert_eq!(
        ["undo", "redo"].map(|step| &undone[step]["label"]),
        ["Both", "Delete"]
    );
    assert_eq!(texts(), second);
    page.undo("a").json();
    assert_eq!(texts(), first);
    page.undo("a").assert_refused(409, "nothing to undo");
    page.redo("a").json();
    assert_eq!(texts(), second);
    page.redo("a").json();
    assert_eq!(texts(), third);

    page.undo("a").json();
    page.apply("a", "Seed", &[set("seed", 3.0)]).json();
    page.redo("a").assert_refused(409, "nothing to redo");
}

#[test]
fn an_edit_that_changes_nothing_is_not_written_or_remembered() {
    let project = family();
    let (_watcher, page) = Page::open(&project, "--edit");
    let saved = page.apply("a", "Seed", &[set("seed", 1.0)]).json();
    assert_eq!(saved["files"], json!([]));
    assert!(saved["undo"].is_null());
}

#[test]
fn a_save_in_a_text_editor_is_kept_and_the_pages_edit_can_be_made_again() {
    for saved_file in [OWN, PART] {
        let project = family();
        let (_watcher, page) = Page::open(&project, "--edit");
        let changes = [set("seed", 2.0)];
        let edit = page.edit("a", "Seed", &changes);
        project.write(saved_file, project.text(saved_file) + "// typed");
        let [own, part] = [OWN, PART].map(|name| project.text(name));

        let reply = page.post("/edit/apply", edit).send();
        reply.assert_refused(409, "was changed elsewhere, so this edit was not made");
        assert_eq!(project.text(OWN), own);

        page.apply("a", "Seed", &changes).json();
        assert_eq!(project.text(OWN), own.replace("seed: 1", "seed: 2"));
        assert_eq!(project.text(PART), part);
    }
}

#[test]
fn undo_and_redo_never_take_back_what_was_typed() {
    let project = family();
    let (_watcher, page) = Page::open(&project, "--edit");
    page.apply("a", "Seed", &[set("seed", 2.0)]).json();
    for step in [Page::undo, Page::redo] {
        let untouched = project.text(OWN);
        let typed = format!("{untouched}// typed");
        project.write(OWN, &typed);
        step(&page, "a").assert_refused(409, "saved again meanwhile");
        assert_eq!(project.text(OWN), typed);

        project.write(OWN, untouched);
        step(&page, "a").json();
    }
}

#[test]
fn of_several_edits_to_one_version_exactly_one_is_made() {
    let project = family();
    let (_watcher, page) = Page::open(&project, "--edit");
    let seeds = [2.0, 3.0, 4.0, 5.0];
    let edits = seeds.map(|seed| page.edit("a", "Seed", &[set("seed", seed)]));
    let requests = edits.map(|edit| page.post("/edit/apply", edit));
    let threads = requests.map(|request| thread::spawn(move || request.send().status));
    let mut statuses = threads.map(|thread| thread.join().unwrap());

    let winner = seeds[statuses.iter().position(|&status| status == 200).unwrap()];
    assert!(project.text(OWN).contains(&format!("seed: {winner}")));
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409]);
}

#[test]
fn an_edit_with_a_faulty_change_writes_none_of_its_changes() {
    let project = family();
    let (_watcher, page) = Page::open(&project, "--edit");
    let before = [OWN, PART].map(|name| project.text(name));
    for (faulty, words) in [
        (set("levels", 99.0), "levels: 99"),
        (set("layers.5.height", 1.0), "no `layers[5]`"),
    ] {
        let reply = page.apply("a", "Both", &[set("layers.0.height", 7.0), faulty]);
        reply.assert_refused(422, words);
        assert_eq!([OWN, PART].map(|name| project.text(name)), before);
    }
}

#[test]
fn an_edit_to_two_files_writes_neither_if_one_is_read_only() {
    let project = family();
    let (_watcher, page) = Page::open(&project, "--edit");
    let before = [OWN, PART].map(|name| project.text(name));
    let writable = fs::metadata(project.path(PART)).unwrap().permissions();
    let mut locked = writable.clone();
    locked.set_readonly(true);
    fs::set_permissions(project.path(PART), locked).unwrap();

    let both = [set("seed", 2.0), set("layers.0.height", 7.0)];
    let reply = page.apply("a", "Both", &both);
    fs::set_permissions(project.path(PART), writable).unwrap();
    reply.assert_refused(403, "it is read-only");
    assert_eq!([OWN, PART].map(|name| project.text(name)), before);
    assert_eq!(fs::read_dir(project.path("pipeline")).unwrap().count(), 2);
    assert!(page.outline("a")["undo"].is_null());
}

#[test]
#[cfg(unix)]
fn a_file_is_replaced_in_one_step_and_keeps_its_mode_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let project = family();
    let old = project.text(OWN);
    symlink("a.ron", project.path("pipeline/link.ron")).unwrap();
    fs::set_permissions(project.path(OWN), PermissionsExt::from_mode(0o640)).unwrap();
    let (_watcher, page) = Page::open(&project, "--edit");
    let reader = fs::File::open(project.path(OWN)).unwrap();

    page.apply("link", "Seed", &[set("seed", 2.0)]).json();
    assert_eq!(std::io::read_to_string(reader).unwrap(), old);
    assert_eq!(project.text(OWN), old.replace("seed: 1", "seed: 2"));
    assert!(project.path("pipeline/link.ron").is_symlink());
    let permissions = fs::metadata(project.path(OWN)).unwrap().permissions();
    assert_eq!(permissions.mode() & 0o777, 0o640);
}

#[test]
fn an_invalid_recipe_can_be_mended_unless_its_syntax_is_broken() {
    let project = Project::new(&[("a", &hill("seed: -1")), ("b", "Grid(seed: ")]);
    let (_watcher, page) = Page::open(&project, "--edit");
    page.apply("a", "Seed", &[set("seed", 1.0)]).json();
    assert_eq!(project.text(OWN), hill("seed: 1"));
    let reply = page.get("/edit/outline?terrain=b").send();
    reply.assert_refused(422, "b.ron:1");
}
