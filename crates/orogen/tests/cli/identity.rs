//! Builds of Orogen that may give other bytes share nothing.

use crate::project::{OUT, Project, hill};

const IDENTITY: &str = "\"identity\":";

#[test]
fn another_build_of_this_version_is_not_fresh() {
    let project = Project::new(&[("a", &hill(""))]);
    project.expect("build", 0, "");
    project.forge_manifest("a", &format!("{IDENTITY} \""), &format!("{IDENTITY} \"0"));
    project.expect("build --check", 1, "built by another build of orogen");
    project.expect("build", 0, "1 built");
    assert_eq!(project.assets(), project.clean_assets());
}

#[test]
fn a_shard_of_another_build_of_this_version_is_not_merged() {
    let project = Project::new(&[("a", &hill(""))]);
    project.expect("build --shard 1/1", 0, "");
    let receipt = format!("{OUT}/.orogen-shards/1-of-1/.receipt");
    let text = project.text(&receipt);
    let (_, json) = text.split_once('\n').unwrap();
    let json = json.replace(&format!("{IDENTITY}\""), &format!("{IDENTITY}\"0"));
    project.write(
        &receipt,
        format!("{}\n{json}", blake3::hash(json.as_bytes())),
    );
    project.expect("merge", 1, "shard 1/1 was built by another build of orogen");
}
