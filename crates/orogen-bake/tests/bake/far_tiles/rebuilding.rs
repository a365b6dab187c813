//! What an edit computes again, and that the bytes do not depend on what was computed before.

use std::fs;

use orogen_bake::{Cancel, Evaluation, Job, Plan};
use orogen_work::{CacheAccess, DiskCache, Store};

use crate::support::{bake, load, prepare, run};

/// 8 by 8 tiles with all that far tiles show, and more `layers`.
fn valley(layers: &str, color: &str) -> String {
    format!(
        r#"Grid(
            size: (1024, 1024), levels: 7, control: Heights([[40, 20, 50], [30, 5, 40], [9, -9, 20]]),
            displace: (amplitude: 6), water: (sea_level: 0),
            layers: [Road(width: 6, surface: Asphalt, points: [(90, 100), (900, 300)]), {layers}],
            materials: [(name: "turf", surface: Grass), (name: "rock", color: (99, 99, 99),
                mask: Slope(above: 9))],
            scatter: [(name: "fir", model: Conifer, density: 30, scale: (0.5, 1.5))],
            output: (tile: 32, lods: [MaxError(0.5), MaxError(3)], color: {color}),
        )"#
    )
}

fn is_far(job: &Job) -> bool {
    job.files[0].starts_with("t_far")
}

#[test]
fn far_tiles_are_the_same_without_the_jobs_of_their_tiles_and_on_one_thread() {
    let boat = r#"Prop(name: "hut", model: House, at: (200, 700))"#;
    for color in ["Baked", "Splat", "Vertices"] {
        let text = valley(boat, color);
        let (whole, (recipe, inputs)) = (bake(&text), load(&text));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        let alone = pool.unwrap().install(|| {
            let prepared = prepare(&recipe, &inputs).unwrap();
            let jobs = prepared.jobs();
            // As a merge does, and with a gap between the levels.
            let is_run = |&it: &usize| is_far(&jobs[it]) && !jobs[it].files[0].contains("far2");
            run(&prepared, &Vec::from_iter((0..jobs.len()).filter(is_run))).unwrap()
        });
        assert_eq!(alone.files.len(), 4 * (16 + 1));
        for (name, bytes) in &alone.files {
            assert!(*bytes == whole.files[name], "{name} with {color}");
        }
    }
}

#[test]
fn an_edit_computes_only_its_tile_and_the_ancestors_of_that() {
    let cache = tempfile::tempdir().unwrap();
    // The far jobs that differ from `old`, which are run, and the entries that they add to the cache.
    let rebuild = |layers: &str, old: &[Job]| {
        let disk = DiskCache::new(cache.path(), "test", u64::MAX, CacheAccess::ReadWrite);
        let evaluation = Evaluation::new(&Store::default().over(disk), Cancel::NEVER);
        let (recipe, inputs) = load(&valley(layers, "Splat"));
        let plan = Plan::new("t", &recipe, &inputs).unwrap();
        let prepared = plan.prepare(&evaluation).unwrap();
        let jobs = prepared.jobs().to_vec();
        let is_stale = |&it: &usize| {
            old.iter()
                .all(|old| old.fingerprint != jobs[it].fingerprint)
        };
        let stale: Vec<usize> = (0..jobs.len()).filter(is_stale).collect();
        let entries = || fs::read_dir(cache.path()).unwrap().count();
        let before = entries();
        run(&prepared, &stale).unwrap();
        let stale = stale.iter().map(|&it| &jobs[it]).filter(|job| is_far(job));
        let far: Vec<String> = stale.map(|job| job.files[0].clone()).collect();
        (jobs, far, entries() - before)
    };
    let (first, far, _) = rebuild("", &[]);
    assert_eq!(far.len(), 16 + 4 + 1);

    let mound = "Raise(height: 3, mask: Circle(center: (704, 832), radius: 4))";
    let hut = r#"Prop(name: "hut", model: House, at: (704, 832))"#;
    for edit in [mound, hut] {
        let (_, far, entries) = rebuild(edit, &first);
        assert_eq!(
            far,
            ["t_far1_x2_z3.glb", "t_far2_x1_z1.glb", "t_far3_x0_z0.glb"]
        );
        assert_eq!(entries, 3, "{edit}");
    }
}

#[test]
fn in_a_world_of_very_many_tiles_a_shard_makes_the_lowest_far_tiles_over_its_own() {
    let (recipe, inputs) = load(
        "Grid(size: (512, 512), control: Heights([[0, 9], [0, 9]]), levels: 9, output: (tile: 7))",
    );
    let prepared = prepare(&recipe, &inputs).unwrap();
    let job = |file: &str| {
        prepared
            .jobs()
            .iter()
            .find(|it| it.files[0] == file)
            .unwrap()
    };
    let far = job("t_far1_x3_z5.glb");

    assert!(!far.is_whole && job("t_far2_x1_z2.glb").is_whole);
    assert_eq!(job("t_x6_z10.glb").group, far.group);
    assert_eq!(job("t_x7_z11.glb").group, far.group);
    assert_ne!(job("t_x8_z11.glb").group, far.group);
}
