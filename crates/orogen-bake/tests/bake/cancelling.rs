//! Work that is told to stop ends as cancelled, wherever it is.

use std::io::{self, Cursor};
use std::sync::atomic::{AtomicUsize, Ordering};

use orogen_bake::{Cancel, Evaluation, Failure, Plan, Sink, WriteSeek};
use orogen_work::Store;

use crate::support::{fixtures, load};

struct Discard;

impl Sink for Discard {
    fn file(
        &self,
        _name: &str,
        content: &mut dyn FnMut(&mut dyn WriteSeek) -> io::Result<()>,
    ) -> io::Result<()> {
        content(&mut Cursor::new(Vec::new()))
    }
}

/// Builds a recipe, which is cancelled once it has asked `patience` times. Also counts the
/// questions.
fn build(text: &str, patience: usize) -> (Result<(), Failure>, usize) {
    let (recipe, inputs) = load(text);
    let asked = AtomicUsize::new(0);
    let is_cancelled = || asked.fetch_add(1, Ordering::Relaxed) >= patience;
    let evaluation = Evaluation::new(&Store::default(), Cancel::when(&is_cancelled));
    let outcome = Plan::new("t", &recipe, &inputs)
        .unwrap()
        .prepare(&evaluation)
        .and_then(|prepared| {
            let jobs: Vec<usize> = (0..prepared.jobs().len()).collect();
            prepared.run(&jobs, &Discard, &|_, _| {})
        });
    (outcome, asked.load(Ordering::Relaxed))
}

#[test]
fn a_cancellation_at_any_moment_is_neither_a_panic_nor_another_error() {
    let mut recipes = fixtures();
    for format in ["Exr", "Png16", "Unreal", "Terrain3D"] {
        let output = format!("output: (lods: [], heightmaps: [{format}])");
        let grid = "size: (512, 512), control: Heights([[0, 9], [4, 0]]), levels: 9";
        recipes.insert(format.into(), format!("Grid({grid}, {output})"));
    }
    for (name, text) in recipes {
        let (finished, questions) = build(&text, usize::MAX);
        assert!(finished.is_ok(), "{name}");
        for eighths in 0..8 {
            let patience = questions * eighths / 8;
            let (outcome, asked) = build(&text, patience);
            // A job that finds another's meshes ready asks less, and may end before it is told to.
            let is_right = match outcome {
                Ok(()) => asked <= patience,
                Err(Failure::Cancelled) => asked > patience,
                Err(_) => false,
            };
            assert!(is_right, "{name}: {outcome:?}");
        }
    }
}
