use glam::Vec2;
use orogen_mask::{Scene, Segment};
use orogen_stage::FitError;
use orogen_work::{Cancel, Evaluation, Store};

use super::fairing::radius;
use crate::roadway::Roadway;
use crate::testing::{LATTICE, hillside};

/// The last of some roads, on a hillside that rises along X.
fn fitted(rise: f32, layers: &str) -> Result<(Roadway, Scene), FitError> {
    let (stack, scene) = hillside(rise, layers, &Evaluation::default())?;
    let road = Roadway::all(&stack).last().unwrap();
    Ok((road.clone(), scene))
}

fn refusal(rise: f32, layers: &str) -> String {
    match fitted(rise, layers) {
        Err(FitError::Refused(problem)) => format!("{problem:?}"),
        other => panic!("{:?}", other.map(|(road, _)| road)),
    }
}

fn tightest(points: &[Vec2]) -> f32 {
    points.windows(3).map(radius).fold(f32::INFINITY, f32::min)
}

const CLIMB: &str = "Road(points: [(60, 256), (400, 256)], route: true, width: 5, max_slope: 7,
    min_radius: 12)";

#[test]
fn a_climb_keeps_its_limits_stays_near_the_ground_and_never_meets_itself() {
    let (road, _) = fitted(0.3, CLIMB).unwrap();
    let points = road.centreline.points();
    assert!(tightest(points) >= 12.0);
    for (index, &at) in points.iter().enumerate() {
        assert!((road.levels[index] - 0.3 * at.x).abs() < 6.0, "{at}");
        let mut later = points.iter().skip(index + 10);
        assert!(later.all(|other| other.distance(at) > 10.0), "{at}");
    }
    for (ends, levels) in points.windows(2).zip(road.levels.windows(2)) {
        let grade = (levels[1] - levels[0]).abs() / ends[0].distance(ends[1]);
        assert!(grade.atan().to_degrees() < 7.01);
    }
    assert!((road.levels[0] - 18.0).abs() < 0.01);
    assert!((road.levels[points.len() - 1] - 120.0).abs() < 0.01);
}

#[test]
fn masks_are_given_the_routed_line() {
    let (road, scene) = fitted(0.3, CLIMB).unwrap();
    let centrelines: Vec<_> = scene
        .centrelines
        .near(LATTICE.rect(LATTICE.whole()))
        .collect();
    assert_eq!(centrelines.len(), 1);
    assert_eq!(centrelines[0].points(), road.centreline.points());
}

#[test]
fn on_level_ground_it_is_straight() {
    let layer = "Road(points: [(30, 40), (470, 333)], route: true, width: 5)";
    let (road, _) = fitted(0.0, layer).unwrap();
    let line = Segment([Vec2::new(30.0, 40.0), Vec2::new(470.0, 333.0)]);
    let points = road.centreline.points();
    assert!(points.iter().all(|&at| line.distance(at) < 0.01));
}

#[test]
fn a_closed_route_passes_its_points_and_has_no_kink_where_it_closes() {
    let layer = "Road(points: [(100, 100), (400, 120), (250, 400)], route: true, closed: true,
        width: 6, max_slope: 6, min_radius: 25)";
    let (road, _) = fitted(0.08, layer).unwrap();
    let points = road.centreline.points();
    for waypoint in [[100.0, 100.0], [400.0, 120.0], [250.0, 400.0]] {
        assert!(points.contains(&waypoint.into()));
    }
    assert_eq!(points.first(), points.last());
    assert!(tightest(&[points, &points[1..3]].concat()) >= 25.0);
}

#[test]
fn a_turn_with_no_room_is_blamed_on_the_radius() {
    let layer = "Road(points: [(100, 200), (400, 256), (100, 300)], route: true, width: 8,
        min_radius: 400)";
    assert!(refusal(0.0, layer).contains("tighter than `min_radius`"));
}

#[test]
fn a_route_is_searched_again_only_after_an_edit_under_it() {
    let store = Store::default();
    let searches_with_mound_at = |x: u32, z: u32| {
        let layers = format!(
            "Road(points: [({x}, {z}), ({x}.5, {z})], width: 8, pins: [(at: ({x}, {z}), height: 9)]),
            Road(points: [(30, 40), (130, 40)], route: true, width: 4)"
        );
        hillside(0.0, &layers, &Evaluation::new(&store, Cancel::NEVER)).unwrap();
        store.count::<super::Found>()
    };
    assert_eq!(searches_with_mound_at(480, 480), 1);
    assert_eq!(searches_with_mound_at(460, 470), 1);
    assert_eq!(searches_with_mound_at(80, 40), 2);
}
