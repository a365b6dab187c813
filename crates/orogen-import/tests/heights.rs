//! Height files read to the values that were written, however they were saved.

use std::collections::BTreeSet;
use std::io::Cursor;

use glam::UVec2;
use orogen_core::{Heights, Window};
use orogen_import::Fault;
use orogen_import::heights::{HeightFile, read};
use proptest::prelude::*;
use ron::extensions::Extensions;
use tiff::encoder::{Compression, TiffEncoder, colortype};

const COLUMNS: usize = 33;
const ROWS: usize = 17;
const FULL: &str = "range: (0, 65535)";
const SMALL: [[f32; 3]; 3] = [[5.5, 1.0, 7.0], [2.0, 1234.25, 3.0], [8.0, -4.0, 6.0]];

fn file(extension: &str, options: &str) -> HeightFile {
    let ron = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    ron.from_str(&format!("(path: \"t.{extension}\", {options})"))
        .unwrap()
}

fn heights(extension: &str, options: &str, bytes: impl AsRef<[u8]>) -> Result<Heights, Fault> {
    read(&file(extension, options), bytes.as_ref()).map(|(heights, _)| heights)
}

#[track_caller]
fn assert_refused(extension: &str, options: &str, bytes: impl AsRef<[u8]>, words: &str) {
    let fault = heights(extension, options, bytes).unwrap_err();
    assert!(format!("{fault:?}").contains(words), "{fault:?}");
}

/// An L-shaped ridge, beside sixteen neighbouring 16-bit values.
fn ridge() -> Vec<u16> {
    let height = |x, z| {
        if x == 2 || (z == 14 && x < 20) {
            60000
        } else {
            32768 + (x * 7 + z * z) % 16
        }
    };
    (0..ROWS as u16)
        .flat_map(|z| (0..COLUMNS as u16).map(move |x| height(x, z)))
        .collect()
}

fn png(size: [usize; 2], color: png::ColorType, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0] as u32, size[1] as u32);
    encoder.set_color(color);
    let samples = size[0] * size[1] * color.samples();
    let bits = 8 * pixels.len() / samples;
    encoder.set_depth(png::BitDepth::from_u8(bits as u8).unwrap());
    encoder.set_source_gamma(png::ScaledFloat::new(0.35));
    encoder
        .write_header()
        .unwrap()
        .write_image_data(pixels)
        .unwrap();
    bytes
}

fn tiff<C: colortype::ColorType>(values: &[C::Inner], compression: Compression) -> Vec<u8>
where
    [C::Inner]: tiff::encoder::TiffValue,
{
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes)
        .unwrap()
        .with_compression(compression);
    encoder
        .write_image::<C>(COLUMNS as u32, ROWS as u32, values)
        .unwrap();
    bytes.into_inner()
}

fn exr<S: exr::block::samples::IntoNativeSample + exr::image::IntoSample>(
    name: &str,
    sample: impl Fn(usize) -> S + Sync,
) -> Vec<u8> {
    use exr::prelude::*;
    let channels = SpecificChannels::build()
        .with_channel(name)
        .with_pixel_fn(|at| (sample(at.y() * COLUMNS + at.x()),));
    let mut bytes = Cursor::new(Vec::new());
    Image::from_channels((COLUMNS, ROWS), channels)
        .write()
        .to_buffered(&mut bytes)
        .unwrap();
    bytes.into_inner()
}

/// The ridge in every format, with the options that it needs.
fn ridges() -> Vec<(&'static str, String, Vec<u8>)> {
    let ridge = ridge();
    let size = format!("samples: ({COLUMNS}, {ROWS})");
    let floats: Vec<f32> = ridge.iter().map(|&value| value.into()).collect();
    let words =
        |bytes: fn(u16) -> [u8; 2]| ridge.iter().copied().flat_map(bytes).collect::<Vec<_>>();
    let table = |separator: &str| {
        let mut text = String::new();
        for row in ridge.chunks(COLUMNS) {
            let cells: Vec<String> = row.iter().map(u16::to_string).collect();
            text += &cells.join(separator);
            text += "\n";
        }
        text
    };
    vec![
        (
            "PNG",
            FULL.into(),
            png(
                [COLUMNS, ROWS],
                png::ColorType::Grayscale,
                &words(u16::to_be_bytes),
            ),
        ),
        (
            "tif",
            String::new(),
            tiff::<colortype::Gray16>(&ridge, Compression::Lzw),
        ),
        (
            "TIFF",
            String::new(),
            tiff::<colortype::Gray32Float>(&floats, Compression::Packbits),
        ),
        ("exr", String::new(), exr("Y", |at| floats[at])),
        ("exr", String::new(), exr("R", |at| floats[at])),
        ("raw", format!("{FULL}, {size}"), words(u16::to_le_bytes)),
        (
            "r16",
            format!("{FULL}, {size}, byte_order: Big"),
            words(u16::to_be_bytes),
        ),
        (
            "R32",
            size,
            floats
                .iter()
                .flat_map(|value| value.to_le_bytes())
                .collect(),
        ),
        (
            "asc",
            String::new(),
            format!("ncols {COLUMNS}\nnrows {ROWS}\ncellsize 1\n{}", table(" ")).into(),
        ),
        ("csv", String::new(), table(",").into()),
        ("tsv", String::new(), table("\t").into()),
    ]
}

#[test]
fn no_format_is_mirrored_transposed_or_rounded_and_each_can_be_cropped() {
    let expected = Heights::new(
        Window::new(0..COLUMNS as u32, 0..ROWS as u32),
        ridge().into_iter().map(f32::from).collect(),
    );
    for (extension, options, bytes) in ridges() {
        assert_eq!(
            heights(extension, &options, &bytes).as_ref(),
            Ok(&expected),
            "{extension}"
        );
        let cropped = heights(
            extension,
            &format!("crop: (from: (1, 12), size: (5, 4)), {options}"),
            &bytes,
        );
        assert_eq!(
            cropped,
            Ok(expected.crop(Window::new(1..6, 12..16)).rebased())
        );
        assert_refused(
            extension,
            &format!("crop: (from: (30, 0), size: (5, 4)), {options}"),
            &bytes,
            "`crop`",
        );
    }
}

#[test]
fn a_truncated_file_or_a_pointer_is_refused() {
    for (extension, options, bytes) in ridges() {
        assert!(
            heights(extension, &options, &bytes[..bytes.len() * 3 / 5]).is_err(),
            "{extension}"
        );
        assert_refused(
            extension,
            &options,
            "version https://git-lfs.github.com/spec/v1\n",
            "git lfs pull",
        );
    }
    assert_refused("asc", "", "ncols 99999999\nnrows 99999999\n1 2", "limit");
    assert_refused("asc", "", "ncols 16000\nnrows 16000\n1 2", "in only");
    assert_refused("raw", FULL, [0; 14], "`samples: (columns, rows)`");
    assert_refused("raw", "", [0; 8], "`range`");
}

#[test]
fn half_floats_srtm_and_colour_are_decoded() {
    let halves = heights(
        "exr",
        "range: (0, 8)",
        exr("Y", |at| exr::prelude::f16::from_f32(at as f32 / 1024.0)),
    )
    .unwrap();
    assert_eq!(halves.values()[512], 4.0);
    let srtm = [-5i16, 8848, -32768, 0].map(i16::to_be_bytes).concat();
    assert_eq!(
        heights("hgt", "nodata: Value(7)", srtm).unwrap().values(),
        [-5.0, 8848.0, 7.0, 0.0]
    );
    let colour = png(
        [2, 2],
        png::ColorType::Rgb,
        &[1, 134, 160, 1, 134, 161, 1, 135, 160, 0, 0, 0],
    );
    assert_eq!(
        heights("png", "channel: TerrainRgb", &colour)
            .unwrap()
            .values(),
        [0.0, 0.1, 25.6, -10000.0]
    );
    assert_eq!(
        heights("png", "channel: Blue, range: (0, 255)", &colour)
            .unwrap()
            .values(),
        [160.0, 161.0, 160.0, 0.0]
    );
    assert_refused("png", FULL, &colour, "`channel: Red`");
}

#[test]
fn eight_bits_draw_a_warning_unless_they_are_averaged() {
    let ramp = png(
        [32, 32],
        png::ColorType::Grayscale,
        &(0..1024).map(|at| (at % 32 / 3) as u8).collect::<Vec<_>>(),
    );
    let warns = |options: &str| {
        let file = file("png", &format!("{FULL}, {options}"));
        let (_, doubts) = read(&file, &ramp).unwrap();
        !doubts.is_empty()
    };
    assert!(warns(""));
    assert!(!warns("resample: (9, 9)"));
}

#[test]
fn tables_and_esri_grids_read_the_same_however_they_are_saved() {
    let saved = [
        (
            "csv",
            "\u{feff}5.5,1,7\r\n\r\n2,1234.25,3\r\n8,-4,6\r\n,,\r\n",
        ),
        (
            "csv",
            "Survey, 2024\n\nA,B,C\n5.5, 1, 7\n2, 1234.25, 3\n8, -4, 6",
        ),
        ("csv", "sep=;\n5,5;1;7\n2;1.234,25;3\n8;-4;6\n"),
        ("csv", ",0,1,2\n0,5.5,1,7\n1,2,\"1,234.25\",3\n2,8,-4,6\n"),
        (
            "csv",
            "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",5.5,1,7\n\"2\",2,1234.25,3\n\"3\",8,-4,6\n",
        ),
        ("csv", "north,5.5,1,7,\rmid,2,1234.25,3,\rsouth,8,-4,6,\r"),
        ("csv", ";;;\n;5,5;1;7\n;2;1 234,25;3\n;8;−4;6\n"),
        ("csv", "  5.5  1  7\n  2  1234.25  3\n  8  -4  6\n"),
        (
            "TSV",
            "z\\x\t0\t10\t20\n0\t5,5\t1\t7\n10\t2\t1234,25\t3\n20\t8\t-4\t6\n",
        ),
        (
            "asc",
            "\u{feff}2024 site survey\r\nNCOLS 3\r\nNROWS 3\r\n\r\nCellSize 0,5\r\n\
             5,5 1 7 2\r\n1234,25 3\r\n\r\n8 -4 6\r\n",
        ),
    ];
    for (extension, text) in saved {
        assert_eq!(
            heights(extension, "", text).as_ref().map(Heights::values),
            Ok(SMALL.as_flattened()),
            "{text}"
        );
    }
}

#[test]
fn a_table_that_could_be_read_two_ways_names_the_option_that_settles_it() {
    let cases = [
        ("0,1,2\n5,9,4\n7,1,3\n", "header_row: true", [3, 2]),
        ("0,1,2\n5,9,4\n7,1,3\n", "header_row: false", [3, 3]),
        ("1,5,2\n2,9,4\n3,1,3\n", "index_column: true", [2, 3]),
        ("1.234;5\n7;1\n", "decimal: Comma", [2, 2]),
    ];
    for (text, option, size) in cases {
        assert_refused("csv", "", text, option);
        assert_eq!(
            heights("csv", option, text).unwrap().window().size(),
            UVec2::from(size)
        );
    }
    assert_eq!(
        heights("csv", "", "0,1,2\n1,2,3\n2,3,4\n")
            .unwrap()
            .values()
            .len(),
        9
    );
    assert_refused("csv", "", "5,1,7\n\n2,x,3\n", "`x` on line 3");
    assert_refused("csv", "", "X,Y,Z\n0,0,7\n1,0,3\n", "lists points");
}

#[test]
fn missing_data_is_counted_and_never_read_as_a_height() {
    assert_refused("csv", "", "1,,7\nNA,-9999,2\n4,9,3", "3 of its 9 cells");
    assert_refused(
        "asc",
        "",
        "ncols 2\nnrows 2\nnodata_value -1\n1 -1 2 3",
        "`nodata: Nearest`",
    );
    assert_refused(
        "r32",
        "",
        [1.0, f32::NAN, f32::MIN, 2.0]
            .map(f32::to_le_bytes)
            .concat(),
        "2 of its 4",
    );
    assert_eq!(
        heights("csv", "nodata_value: 0, nodata: Value(5)", "0,1\n2,0")
            .unwrap()
            .values(),
        [5.0, 1.0, 2.0, 5.0]
    );
}

/// The side of the square in which gaps are filled.
const SIDE: i32 = 12;

/// A file of floats in which each known sample holds its own number, and the others are missing.
fn with_gaps(known: &BTreeSet<i32>) -> Vec<u8> {
    let value = |at| {
        if known.contains(&at) {
            at as f32
        } else {
            f32::NAN
        }
    };
    (0..SIDE * SIDE)
        .map(value)
        .flat_map(f32::to_le_bytes)
        .collect()
}

fn squared_distance(a: i32, b: i32) -> i32 {
    (a % SIDE - b % SIDE).pow(2) + (a / SIDE - b / SIDE).pow(2)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_gap_takes_the_height_of_a_nearest_sample(
        known in prop::collection::btree_set(0..SIDE * SIDE, 1..20),
    ) {
        let filled = heights("r32", "nodata: Nearest", with_gaps(&known)).unwrap();
        for (at, &source) in (0..).zip(filled.values()) {
            let nearest = known.iter().map(|&other| squared_distance(at, other)).min();
            prop_assert_eq!(Some(squared_distance(at, source as i32)), nearest);
        }
    }
}
