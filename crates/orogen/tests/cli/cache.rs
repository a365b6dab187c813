//! The cache folder stays within its size, and keeps nothing that is dead.

use std::fs;

use crate::project::{Project, hill};

fn cached(project: &Project, word: &str) -> Vec<String> {
    let entries = fs::read_dir(project.path(".orogen-cache")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.contains(word)).collect()
}

#[test]
fn the_settings_give_the_caches_size() {
    let project = Project::new(&[("a", &hill(""))]);
    for digit in ["0", "1", "2"] {
        let name = format!(".orogen-cache/{}.cached", digit.repeat(32));
        project.write(&name, vec![0; 900 << 10]);
    }
    project.expect("build", 0, "");
    let large = |project| cached(project, ".cached").len();
    let before = large(&project);
    assert!(before >= 3);

    project.write("pipeline/orogen.ron", "(cache_mib: 1)");
    project.save("a", &hill("seed: 1, displace: (amplitude: 1)"));
    project.expect("build", 0, "1 built");
    assert_eq!(large(&project), before - 2);

    project.write("pipeline/orogen.ron", "(cache_mib: -1)");
    project.expect("build", 1, "orogen.ron:1:");
}

#[test]
fn dead_locks_and_the_stat_caches_of_folders_that_are_gone_are_pruned() {
    let project = Project::new(&[("a", &hill(""))]);
    for out in ["kept", "gone"] {
        project.expect(&format!("build --out {out}"), 0, "");
    }
    project.remove("gone");
    project.write(&format!(".orogen-cache/{}.lock", "0".repeat(32)), "");
    project.write(".orogen-cache/ledger-0123456789abcdef.json", "{}");
    project.write(".orogen-cache/ledger-mine.json", "{}");
    project.expect("build", 0, "");
    assert!(cached(&project, ".lock").is_empty());
    assert_eq!(cached(&project, "mine").len(), 1);
    assert_eq!(cached(&project, "ledger-").len(), 3);
}
