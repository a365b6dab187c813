//! What a validator reports, and where.

use orogen_validate::{Place, Problem, Severity, Validator, closest};

fn size() -> Place {
    Place::root().field("size")
}

fn problems(check: impl FnOnce(&mut Validator, &Place)) -> Vec<Problem> {
    let mut validator = Validator::default();
    check(&mut validator, &size());
    validator.into_problems()
}

#[test]
fn numbers_that_are_not_finite_are_out_of_range() {
    for value in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let found = problems(|validator, at| validator.within(at, value, -1.0..=1.0));
        assert_eq!(found.len(), 1, "{value}");
    }
}

#[test]
fn an_item_at_fault_is_placed_by_its_index_and_named_by_its_field() {
    let found = problems(|validator, at| validator.within(&at.item(1), 0, 1..=9));
    assert_eq!(found.len(), 1);
    assert_eq!(found[0].place, size().item(1));
    assert_eq!(found[0].message, "0 is out of range for `size`");
}

#[test]
fn zero_and_negative_zero_are_the_same_x() {
    let points = [(0.0, 1.0), (5.0, 1.0), (-0.0, 2.0)];
    let found = problems(|validator, at| validator.curve_points(at, &points));
    assert_eq!(found.len(), 1);
    assert_eq!(found[0].place, size().item(2));
}

#[test]
fn a_flood_of_warnings_is_cut_short_but_does_not_hide_an_error() {
    let found = problems(|validator, at| {
        for _ in 0..100 {
            validator.report(at.warning("doubtful", "look again"));
        }
        validator.report(at.error("wrong", "put it right"));
    });
    assert_eq!(found.len(), 13);
    assert_eq!(found[12].severity, Severity::Error);
}

#[test]
fn only_a_likely_slip_gets_a_suggestion() {
    let names = ["layers", "levels", "seed"];
    assert_eq!(closest("Levles", names), Some("levels"));
    assert_eq!(closest("erosion", names), None);
}
