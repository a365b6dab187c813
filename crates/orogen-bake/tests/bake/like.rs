//! The style `Like`, on land that other styles grow.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::{UVec2, Vec2};
use orogen_bake::{Cancel, Evaluation, Failure, Inputs, Terrain, inspect};
use orogen_core::{Heights, Window};
use orogen_recipe::{Recipe, SourceFile};

use crate::support::{heights, window_of};

const LIKE: &str = r#"Like(path: "site.csv", spacing: 30)"#;

/// 65 × 65 samples, 30 m apart.
fn recipe(landscape: &str) -> String {
    let control = "Random(points: (5, 5), range: (0, 200))";
    format!("Grid(size: (1920, 1920), control: {control}, levels: 4, landscape: {landscape})")
}

fn table(heights: &Heights) -> String {
    let mut text = String::new();
    for row in heights.window().rows() {
        let known = |height: &f32| if height.is_nan() { -9999.0 } else { *height };
        let cells: Vec<String> = heights
            .row(row)
            .iter()
            .map(|at| known(at).to_string())
            .collect();
        text += &(cells.join(",") + "\n");
    }
    text
}

fn site() -> Heights {
    heights(&recipe("Mountains()"))
}

fn load(landscape: &str, site: &Heights) -> (Recipe, Inputs) {
    let (recipe, _) = SourceFile::new("t", recipe(landscape).as_bytes())
        .recipe()
        .unwrap();
    let inputs = Inputs::gather(&recipe, |_| Ok(table(site).into_bytes())).unwrap();
    (recipe, inputs)
}

fn grown(landscape: &str, site: &Heights) -> Heights {
    let (recipe, inputs) = load(landscape, site);
    let field = Terrain::new(&recipe, &inputs, &Evaluation::default()).unwrap();
    window_of(&field, field.lattice().whole())
}

fn styles(
    landscape: &str,
    site: &Heights,
    evaluation: &Evaluation,
) -> Result<Vec<String>, Failure> {
    let (recipe, inputs) = load(landscape, site);
    inspect::recipe_styles(&recipe, &inputs, evaluation)
}

fn fitted(landscape: &str, site: &Heights) -> String {
    styles(landscape, site, &Evaluation::default())
        .unwrap()
        .remove(0)
}

fn mean_grade(heights: &Heights) -> f32 {
    let grade = |at| heights.gradient(at, Vec2::splat(30.0)).length();
    heights.window().samples().map(grade).sum::<f32>() / heights.window().area() as f32
}

#[test]
fn it_takes_the_slopes_of_gentle_and_of_steep_land() {
    let sloping = |style: &str| recipe(style).replace("(0, 200)", "(0, 80)");
    let styles = [
        "Hills(steepness: 8)",
        "Mountains(steepness: 45, hillslope: 60)",
    ];
    let sites = styles.map(|style| heights(&sloping(style)));
    assert!(mean_grade(&sites[1]) > 1.5 * mean_grade(&sites[0]));
    for site in sites {
        let regrown = heights(&sloping(&fitted(LIKE, &site)));
        let ratio = mean_grade(&regrown) / mean_grade(&site);
        assert!((0.8..1.25).contains(&ratio), "{ratio}");
    }
}

#[test]
fn the_printed_style_gives_the_same_heights_with_overrides_and_in_a_mix() {
    let site = site();
    let like =
        r#"Like(path: "site.csv", spacing: 90, soil: 7, mask: Height(above: 80, blend: 30))"#;
    let mix = format!("Mix([Hills(), {like}])");
    let style = fitted(&mix, &site);
    assert!(style.contains("soil: 7,"), "{style}");
    assert!(grown(&mix, &site) == heights(&recipe(&mix.replace(like, &style))));
}

#[test]
fn the_fit_is_the_same_on_any_number_of_threads() {
    let site = site();
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| fitted(LIKE, &site))
    });
    assert_eq!(one, three);
}

#[test]
fn the_fit_fills_small_gaps_and_leaves_out_what_lies_outside_the_crop() {
    let site = site();
    let wide = Heights::from_fn(Window::whole(UVec2::new(76, 65)), |at| match at.x {
        ..11 => f32::NAN,
        column => site.at(at.with_x(column - 11)),
    });
    let cropped = LIKE.replace("30)", "30, crop: (from: (11, 0), size: (65, 65)))");
    let expected = fitted(LIKE, &site);
    assert_eq!(fitted(&cropped, &wide), expected);

    let mut holed = site;
    holed.values_mut()[2000..2010].fill(f32::NAN);
    assert!(
        grown(LIKE, &holed)
            .values()
            .iter()
            .all(|height| height.is_finite())
    );
}

#[test]
fn a_file_without_a_character_is_refused_with_advice() {
    let square = |side| Window::whole(UVec2::splat(side));
    let ramp = |side| Heights::from_fn(square(side), |at| at.x as f32 * 1.5);
    let mut void = ramp(65);
    void.values_mut()[..3000].fill(f32::NAN);
    let cases = [
        (r#"Like(path: "site.csv")"#, ramp(65), "add `spacing: 30`"),
        (LIKE, ramp(20), "at least 49×49"),
        (LIKE, Heights::filled(square(65), 7.0), "it is flat"),
        (LIKE, void, "3000 of its 4225 cells have no data"),
    ];
    for (landscape, site, words) in cases {
        let failure = format!(
            "{:?}",
            styles(landscape, &site, &Evaluation::default()).unwrap_err()
        );
        assert!(failure.contains(words), "{failure}");
    }
}

#[test]
fn the_fit_shows_progress_and_is_kept_whatever_the_path_and_the_overrides() {
    let progress = Mutex::new(Vec::new());
    let note = |_: &str, done, total| progress.lock().unwrap().push((done, total));
    let evaluation = Evaluation::default().with_progress(note);
    let other = r#"Like(path: "other.csv", spacing: 30, steepness: 9, mask: Height(above: 80))"#;
    styles(&format!("Mix([{LIKE}, {other}])"), &site(), &evaluation).unwrap();
    let progress = progress.lock().unwrap();
    let total = progress[0].1;
    assert!(progress.len() > 8 && progress.ends_with(&[(total, total)]));
    assert!(progress.is_sorted(), "it is fitted once");
}

#[test]
fn the_fit_can_be_cancelled() {
    let asked = AtomicUsize::new(0);
    let is_cancelled = || asked.fetch_add(1, Ordering::Relaxed) >= 50;
    let outcome = styles(
        LIKE,
        &site(),
        &Evaluation::uncached(Cancel::when(&is_cancelled)),
    );
    assert!(matches!(outcome, Err(Failure::Cancelled)));
}
