//! A job that keeps its fingerprint through an edit keeps its bytes and its manifest entry.
//!
//! All recipes share one store, and each must give from it what it gives from an empty one.
//!
//! Random recipes are drawn from [`grammar`] until each of its lines, and each choice in each line,
//! has been the one difference between two recipes.

mod draft;
mod grammar;

use std::collections::BTreeMap;
use std::io;

use glam::{UVec2, Vec2};
use orogen_bake::{Evaluation, Inputs, Job, Plan, Prepared, Terrain};
use orogen_core::{Heights, Lattice};
use orogen_recipe::{Recipe, SourceFile};
use orogen_sculpt::kept::Kept;

use self::draft::{Choice, Draft, draft};
use crate::support::{self, Outputs, prepare, run, window_of};

/// How often each part of the grammar is edited, at least.
const EDITS_EACH: u32 = 2;
const MOST_SEEDS: u32 = 20_000;

#[test]
fn equal_fingerprints_give_equal_bytes_and_entries() {
    let mut tally = Tally::new();
    let shared = Evaluation::default();
    for seed in 0..MOST_SEEDS {
        try_edits(seed, &mut tally, &shared);
        if tally.untested().next().is_none() {
            break;
        }
    }
    let untested: Vec<&String> = tally.untested().collect();
    assert!(untested.is_empty(), "no valid recipes edit {untested:#?}");

    let Tally {
        kept,
        changed,
        local_edits,
        ..
    } = tally;
    println!("{kept} jobs kept their fingerprint and {changed} did not; {local_edits} local edits");
    assert!(kept >= 1000, "only {kept} jobs kept their fingerprint");
    assert!(changed >= 1000, "only {changed} jobs changed theirs");
    assert!(local_edits >= 100, "only {local_edits} edits were local");
}

/// Makes each edit to the recipe of this seed that is still wanted.
fn try_edits(seed: u32, tally: &mut Tally, shared: &Evaluation) {
    let (original, choices) = draft(seed, None);
    tally.notice(&choices);
    if !choices.iter().any(|choice| tally.wants(choice)) {
        return;
    }
    let Some(before) = Original::bake(original, shared) else {
        return;
    };
    for choice in &choices {
        if !tally.wants(choice) {
            continue;
        }
        let (edited, _) = draft(seed, Some(&choice.address));
        if edited == before.draft {
            continue;
        }
        if let Some(outcome) = before.compare(&edited, shared) {
            tally.record(choice, outcome);
        }
    }
}

/// A terrain before an edit.
struct Original {
    draft: Draft,
    jobs: Vec<Job>,
    outputs: Outputs,
}

/// What one edit did to the fingerprints, in jobs.
struct Outcome {
    kept: usize,
    changed: usize,
}

impl Original {
    /// `None` if the recipe is refused.
    fn bake(draft: Draft, shared: &Evaluation) -> Option<Self> {
        let (recipe, inputs) = load(&draft)?;
        let prepared = Plan::new("t", &recipe, &inputs)
            .ok()?
            .prepare(shared)
            .ok()?;
        let jobs = prepared.jobs().to_vec();
        let all: Vec<usize> = (0..jobs.len()).collect();
        let outputs = run(&prepared, &all).ok()?;
        Some(Self {
            draft,
            jobs,
            outputs,
        })
    }

    /// Runs the jobs that a rebuild would skip, and holds them to what they made before.
    /// `None` if the edited recipe is refused.
    fn compare(&self, edited: &Draft, shared: &Evaluation) -> Option<Outcome> {
        let (recipe, inputs) = load(edited)?;
        let prepared = prepare(&recipe, &inputs).ok()?;
        let jobs = prepared.jobs();
        let is_kept = |&index: &usize| self.twin_of(&jobs[index]).is_some();
        let kept: Vec<usize> = (0..jobs.len()).filter(is_kept).collect();

        let edit = self.describe_edit(edited);
        assert_shared_store_agrees(&recipe, &inputs, &prepared, shared, &edit);
        let outputs = run(&prepared, &kept).unwrap_or_else(|error| panic!("{error:?}: {edit}"));
        for (&index, entry) in &outputs.entries {
            let job = &jobs[index];
            let twin = self.twin_of(job).unwrap();
            assert_eq!(job.files, self.jobs[twin].files, "{edit}");
            assert_eq!(entry, &self.outputs.entries[&twin], "{edit}");
            for name in &job.files {
                let is_same = outputs.files[name] == self.outputs.files[name];
                assert!(is_same, "{name} would be stale: {edit}");
            }
        }
        Some(Outcome {
            kept: kept.len(),
            changed: jobs.len() - kept.len(),
        })
    }

    /// The index of the job that made one of the same files with the same fingerprint.
    fn twin_of(&self, job: &Job) -> Option<usize> {
        self.jobs.iter().position(|old| {
            old.fingerprint == job.fingerprint && old.files.iter().any(|f| job.files.contains(f))
        })
    }

    fn describe_edit(&self, edited: &Draft) -> String {
        let show = |draft: &Draft| format!("{}\n{:?}", draft.recipe, draft.files);
        format!("\n{}\nbecame\n{}", show(&self.draft), show(edited))
    }
}

/// Holds what a recipe gives from the `shared` store to what it gave when it was prepared `alone`.
fn assert_shared_store_agrees(
    recipe: &Recipe,
    inputs: &Inputs,
    alone: &Prepared,
    shared: &Evaluation,
    edit: &str,
) {
    let plan = Plan::new("t", recipe, inputs).unwrap();
    let sharing = plan.prepare(shared).unwrap();
    let results = |prepared: &Prepared| {
        let jobs = prepared.jobs().iter();
        let fingerprints: Vec<String> = jobs.map(|job| job.fingerprint.clone()).collect();
        (fingerprints, prepared.describe(Vec::new(), &|_| 0).unwrap())
    };
    assert!(results(&sharing) == results(alone), "{edit}");
    let heights = |evaluation: &Evaluation| {
        let terrain = Terrain::new(recipe, inputs, evaluation).ok()?;
        Some(window_of(&terrain, terrain.lattice().whole()))
    };
    assert!(heights(shared) == heights(&Evaluation::default()), "{edit}");
}

#[test]
fn a_shape_that_touches_nothing_does_not_take_the_landscape_of_the_recipe_without_it() {
    let basin = |shape: &str| {
        format!(
            "Grid(
                size: (4000, 4000), levels: 6, landscape: Mountains(), shape: [{shape}],
                control: Heights([
                    [400, 420, 400, 410, 400], [410, 200, 150, 380, 400], [400, 150, 100, 380, 390],
                    [400, 380, 380, 380, 380], [390, 380, 370, 360, 300],
                ]),
            )"
        )
    };
    let far_away = "Raise(height: 1, mask: Circle(center: (-9000, -9000), radius: 1))";
    let shared = Evaluation::default();
    for text in [basin(""), basin(far_away), basin("")] {
        let (recipe, inputs) = support::load(&text);
        let terrain = Terrain::new(&recipe, &inputs, &shared).unwrap();
        assert!(window_of(&terrain, terrain.window()) == support::heights(&text));
    }
}

fn load(draft: &Draft) -> Option<(Recipe, Inputs)> {
    let source = SourceFile::new("t.ron", draft.recipe.as_bytes());
    let (recipe, _) = source.recipe().ok()?;
    let read = |name: &str| {
        let file = draft.files.get(name).ok_or(io::ErrorKind::NotFound)?;
        io::Result::Ok(file_bytes(name, file))
    };
    let inputs = Inputs::gather(&recipe, read).unwrap();
    Some((recipe, inputs))
}

fn scaled_model(scale: f32) -> Vec<u8> {
    let text = include_str!("../../../../../fixtures/recipes/signpost.gltf");
    let mut model: serde_json::Value = serde_json::from_str(text).unwrap();
    model["nodes"][0]["scale"] = serde_json::json!([scale, scale, scale]);
    model.to_string().into()
}

fn file_bytes(name: &str, contents: &str) -> Vec<u8> {
    if name.ends_with(".keep") {
        return kept_bytes(contents);
    }
    if name.ends_with(".gltf") {
        return scaled_model(contents.parse().unwrap());
    }
    if !name.ends_with(".png") {
        return contents.into();
    }
    let words = contents.split_whitespace();
    let greys: Vec<u8> = words.map(|grey| grey.parse().unwrap()).collect();
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, 3, 3).write_header().unwrap();
    writer.write_image_data(&greys).unwrap();
    writer.finish().unwrap();
    bytes
}

fn kept_bytes(contents: &str) -> Vec<u8> {
    let lattice = Lattice {
        size: Vec2::new(128.0, 96.0),
        samples: UVec2::splat(3),
    };
    let words = contents.split_whitespace();
    let values = words.map(|height| height.parse().unwrap()).collect();
    let heights = Heights::new(lattice.whole(), values);
    Kept { lattice, heights }.encode()
}

/// What the edits so far have put to the test.
#[derive(Default)]
struct Tally {
    /// The count of edits to each part of the grammar.
    edits: BTreeMap<String, u32>,
    kept: usize,
    changed: usize,
    /// Edits that changed some fingerprints and kept others.
    local_edits: usize,
}

impl Tally {
    fn new() -> Self {
        let mut tally = Self::default();
        // The one line of a list is in every recipe that names the list, and is no choice.
        for (_, lines) in grammar::LISTS.iter().filter(|(_, lines)| lines.len() > 1) {
            for line in *lines {
                tally.edits.insert(line.to_string(), 0);
            }
        }
        tally
    }

    fn notice(&mut self, choices: &[Choice]) {
        for subject in choices.iter().flat_map(|choice| &choice.subjects) {
            self.edits.entry(subject.clone()).or_default();
        }
    }

    fn wants(&self, choice: &Choice) -> bool {
        let is_untested = |subject: &String| self.edits[subject] < EDITS_EACH;
        choice.subjects.iter().any(is_untested)
    }

    fn record(&mut self, choice: &Choice, outcome: Outcome) {
        for subject in &choice.subjects {
            *self.edits.get_mut(subject).unwrap() += 1;
        }
        self.kept += outcome.kept;
        self.changed += outcome.changed;
        if outcome.kept > 0 && outcome.changed > 0 {
            self.local_edits += 1;
        }
    }

    fn untested(&self) -> impl Iterator<Item = &String> {
        let untested = self.edits.iter().filter(|(_, count)| **count < EDITS_EACH);
        untested.map(|(subject, _)| subject)
    }
}
