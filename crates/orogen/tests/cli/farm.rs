//! Shards and their merge.

use std::process::Stdio;

use crate::project::{OUT, Project, hill};

const WORLD: &str = "displace: (amplitude: 1), erosion: (level: 4), \
    output: (tile: 8, collider: MaxError(1), heightmaps: [R16])";

fn farm() -> Project {
    Project::new(&[
        ("a", &hill(WORLD)),
        ("b", &hill("")),
        (
            "c/d",
            "Profile(curve: Points(points: [(0, 0), (9, 9)]), chunk: 100)",
        ),
    ])
}

#[test]
fn shards_that_run_together_and_twice_merge_into_a_single_builds_bytes() {
    let project = farm();
    let shards = [1, 2, 3, 2].map(|index| {
        project
            .command(&format!("build --shard {index}/3"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    });
    assert!(
        shards
            .map(|mut shard| shard.wait().unwrap())
            .iter()
            .all(|status| status.success())
    );
    let share = |index| {
        project
            .names()
            .iter()
            .filter(|name| name.starts_with(&format!(".orogen-shards/{index}-of-3/a/")))
            .count()
    };
    assert_eq!([1, 2, 3].map(share), [12, 10, 10]);
    let computed: u64 = project
        .events("merge", "built")
        .iter()
        .map(|built| built["computed"].as_u64().unwrap())
        .sum();
    assert_eq!((computed, project.assets()), (1, project.clean_assets()));
    project.expect("merge", 0, "3 up to date");

    project.save(
        "a",
        &hill(&format!(
            "{WORLD}, layers: [Flatten(area: Circle(center: (8, 8), radius: 2))]"
        )),
    );
    project.expect("farm prepare", 0, "Prepared a");
    let made: u64 = (1..=2)
        .map(|index| {
            project.events(&format!("build --shard {index}/2"), "sharded")[0]["files"]
                .as_u64()
                .unwrap()
        })
        .sum();
    project.expect("merge", 0, "1 built");
    assert_eq!((made, project.assets()), (2, project.clean_assets()));
}

#[test]
fn a_shard_that_is_missing_damaged_or_out_of_date_is_named_and_nothing_is_merged() {
    let project = farm();
    project.expect("build --shard 0/2", 2, "from 1 to N");
    project.expect("merge", 1, "there are none");
    project.expect("build --shard 1/2", 0, "");
    project.expect("merge", 1, "shard 2/2 is missing");
    project.save("b", &hill("seed: 1"));
    project.expect("build --shard 2/2", 0, "");
    project.expect(
        "merge",
        1,
        "shard 1/2 was built from another recipe or input of `b`",
    );
    project.expect("build --shard 1/2", 0, "");
    project.write(&format!("{OUT}/.orogen-shards/2-of-2/b/b.glb"), "");
    project.expect("merge", 1, "shard 2/2 has lost or damaged `b.glb`");
    project.expect("build --shard 1/3", 0, "");
    project.expect("merge", 1, "[2, 3]");
    assert!(
        project
            .names()
            .iter()
            .all(|name| name.starts_with(".orogen-shards/"))
    );
}

#[test]
fn errors_can_be_github_annotations_and_completions_know_the_flags() {
    let project = Project::new(&[("a,b", &hill("\nsede: 1")), ("c", &hill(""))]);
    let said = project.expect(
        "build --check --message-format github",
        1,
        "::error::terrain `c` is stale",
    );
    assert!(said.contains(
        "::error file=pipeline/a%2Cb.ron,line=2,col=1::unknown field `sede`%0Ahelp: write `seed`\n"
    ));
    project.expect("completions bash", 0, "--shard");
}

#[test]
fn shards_preparations_and_merges_of_one_terrain_spare_the_shards_of_others() {
    let project = farm();
    for shard in ["1/2 a", "2/2 a", "1/2 b", "2/2 b", "1/1 c/d"] {
        project.expect(&format!("build --shard {shard}"), 0, "");
    }
    project.expect("merge a", 0, "1 built");
    project.expect("farm prepare a", 0, "");
    assert_eq!(project.events("merge b", "built")[0]["computed"], 0);
    project.expect("merge", 0, "1 built, 2 up to date");
    assert_eq!(project.assets(), project.clean_assets());
}
