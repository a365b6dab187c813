//! EXR layers, packed colours and the images of masks, as OpenEXR and Pillow save them.

use orogen_core::{Channel, Heights, ImageName};
use orogen_import::Fault;
use orogen_import::heights::{HeightFile, choices, decode, read, read_image};
use ron::extensions::Extensions;

fn bytes(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/faults");
    std::fs::read(format!("{folder}/{name}")).unwrap()
}

fn file(name: &str, options: &str) -> HeightFile {
    let ron = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    ron.from_str(&format!("(path: {name:?}, {options})"))
        .unwrap()
}

fn heights(name: &str, options: &str) -> Result<(Heights, Vec<Fault>), Fault> {
    read(&file(name, options), &bytes(name))
}

fn image(name: &str, channel: Option<Channel>) -> Result<(Heights, Option<Fault>), Fault> {
    read_image(
        &ImageName {
            channel,
            ..name.into()
        },
        &bytes(name),
    )
}

fn hill() -> Heights {
    heights("hill.csv", "").unwrap().0
}

#[track_caller]
fn assert_hill(name: &str, options: &str) {
    let (found, doubts) = heights(name, options).unwrap();
    let hill = hill();
    assert_eq!(found.window(), hill.window());
    for (found, expected) in found.values().iter().zip(hill.values()) {
        assert!((found - expected).abs() < 0.01, "{found} for {expected}");
    }
    assert!(!format!("{doubts:?}").contains("add `"), "{doubts:?}");
}

#[track_caller]
fn assert_says(said: impl std::fmt::Debug, words: &str) {
    let said = format!("{said:?}").replace('\\', "");
    assert!(said.contains(words), "{said}");
}

#[test]
fn several_passes_are_listed_and_one_is_chosen_by_name() {
    let names = r#""ViewLayer.Combined", "ViewLayer.Height""#;
    assert_says(heights("passes.exr", "").unwrap_err(), names);
    assert_says(heights("passes.exr", r#"layer: "Sky""#).unwrap_err(), names);
    assert_hill("passes.exr", r#"layer: "ViewLayer.Height""#);
    assert_hill("passes.exr", r#"layer: "ViewLayer.Height.R""#);
    assert_hill("passes.exr", r#"layer: "ViewLayer.Height", channel: Red"#);
}

#[test]
fn parts_are_layers_and_a_vector_needs_its_component() {
    assert_says(
        heights("parts.exr", "").unwrap_err(),
        r#""beauty", "height""#,
    );
    assert_hill("parts.exr", r#"layer: "height""#);
    let vector = heights("parts.exr", r#"layer: "View.Normal""#);
    assert_says(vector.unwrap_err(), "View.Normal.X");
    let (up, _) = heights("parts.exr", r#"layer: "View.Normal.Y""#).unwrap();
    assert_eq!(up.values(), [1.0; 33 * 17]);
}

#[test]
fn depth_beside_a_picture_draws_a_warning_until_one_is_chosen() {
    assert_says(heights("depth.exr", "").unwrap().1, r#"`layer: "Z"`"#);
    assert_hill("depth.exr", r#"layer: "Z""#);
}

#[test]
fn a_lone_channel_is_cut_to_a_display_window_that_lies_anywhere() {
    assert_hill("overscan.exr", "");
}

#[test]
fn the_rim_around_a_small_data_window_has_no_data() {
    let found = decode(&file("window.exr", ""), &bytes("window.exr"))
        .unwrap()
        .values;
    let hill = hill();
    assert_eq!(found.window(), hill.window());
    for at in hill.window().samples() {
        if (3..=29).contains(&at.x) && (2..=14).contains(&at.y) {
            assert!((found.at(at) - hill.at(at)).abs() < 0.01, "{at}");
        } else {
            assert!(found.at(at).is_nan(), "{at}");
        }
    }
}

#[test]
fn fractions_draw_a_warning_until_they_have_a_range() {
    assert_says(heights("unit.exr", "").unwrap().1, "`range");
    assert_eq!(heights("unit.exr", "range: (0, 1)").unwrap().1, []);
}

#[test]
fn terrarium_colours_are_metres_but_not_in_a_jpeg_or_a_mask() {
    assert_hill("terrarium.png", "channel: Terrarium");
    assert_says(
        heights("brush.jpg", "channel: Terrarium").unwrap_err(),
        "PNG",
    );
    let mask = image("terrarium.png", Some(Channel::Terrarium));
    assert_says(mask.unwrap_err(), "gives metres");
}

#[test]
fn the_likeliest_choice_comes_first() {
    for (name, field) in [
        ("terrarium.png", "channel: Terrarium"),
        ("brush.png", "channel: Alpha"),
        ("passes.exr", r#"layer: "ViewLayer.Height""#),
        ("parts.exr", r#"layer: "height""#),
        ("depth.exr", r#"layer: "Z""#),
    ] {
        assert_eq!(choices(&file(name, ""), &bytes(name))[0].field(), field);
    }
}

#[test]
fn brushes_cover_the_eastern_half() {
    for (name, channel) in [
        ("brush.png", Some(Channel::Alpha)),
        ("brush.jpg", None),
        ("brush.jpg", Some(Channel::Green)),
        ("brush_progressive.jpg", None),
    ] {
        let (image, doubt) = image(name, channel).unwrap();
        assert_eq!(doubt, None);
        for row in image.values().chunks(33) {
            assert!(row[..15].iter().all(|&value| value < 0.05), "{name}");
            assert!(row[18..].iter().all(|&value| value > 0.95), "{name}");
        }
    }
}

#[test]
fn a_picture_that_is_only_in_alpha_draws_a_warning() {
    assert_says(image("brush.png", None).unwrap().1, "`channel: Alpha`");
    assert_eq!(image("brush.png", Some(Channel::Red)).unwrap().1, None);
}

#[test]
fn a_jpeg_is_turned_as_its_exif_says() {
    let mut jpeg = bytes("turned.jpg");
    let entry = [1, 18, 0, 3, 0, 0, 0, 1, 0, 6];
    let place = jpeg.windows(10).position(|found| found == entry).unwrap() + 9;
    // Where the first stored pixel is shown, for the orientations 1 to 8.
    let corners = [
        [0, 0],
        [23, 0],
        [23, 15],
        [0, 15],
        [0, 0],
        [15, 0],
        [15, 23],
        [0, 23],
    ];
    for (orientation, corner) in (1..).zip(corners) {
        jpeg[place] = orientation;
        let (image, _) = read_image(&"a.jpg".into(), &jpeg).unwrap();
        assert!(image.at(corner.into()) > 0.95, "{orientation}");
        assert_eq!(image.window().size().x == 16, orientation >= 5);
    }
}

#[test]
fn a_jpeg_that_cannot_be_read_says_why() {
    assert_says(image("brush_cmyk.jpg", None).unwrap_err(), "CMYK");
    let mut jpeg = bytes("brush.jpg");
    let frame = jpeg
        .windows(2)
        .position(|mark| mark == [0xFF, 0xC0])
        .unwrap();
    jpeg[frame + 5..][..4].fill(0xF0);
    assert_says(
        read_image(&"a.jpeg".into(), &jpeg).unwrap_err(),
        "the limit",
    );
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for name in [
        "brush.jpg",
        "brush_progressive.jpg",
        "overscan.exr",
        "window.exr",
    ] {
        let whole = bytes(name);
        for length in 0..whole.len() {
            assert!(
                decode(&file(name, ""), &whole[..length]).is_err(),
                "{name}, {length}"
            );
        }
    }
}
