//! Placement files, in JSON and in the binary form of docs/spec/runtime.md.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use bevy::prelude::*;
use serde::Deserialize;

use crate::content::{Item, PlacementList, Placements};
use crate::error::Error;

const MAGIC: &[u8] = b"OPLC";
const VERSION: u32 = 1;
const HAS_ORIENTATIONS: u32 = 1;
/// The angle of one unit of a rotation.
const TURN_STEP: f32 = TAU / 65536.0;

pub(super) fn parse(bytes: &[u8]) -> Result<Placements, Error> {
    match bytes.strip_prefix(MAGIC) {
        Some(rest) => Columns(rest).placements(),
        None => from_json(bytes),
    }
}

#[derive(Deserialize)]
struct Listed {
    position: [f32; 3],
    /// Degrees about +Y.
    rotation: f32,
    scale: f32,
    /// The rotation and then the lean, as a quaternion.
    orientation: Option<[f32; 4]>,
    #[serde(default)]
    variation: u8,
    #[serde(default)]
    heights: Vec<f32>,
}

fn from_json(json: &[u8]) -> Result<Placements, Error> {
    let lists: BTreeMap<String, Vec<Listed>> = serde_json::from_slice(json)?;
    let item = |listed: &Listed| Item {
        position: listed.position.into(),
        rotation: listed
            .orientation
            .unwrap_or_else(|| upright(listed.rotation.to_radians())),
        scale: listed.scale,
        variation: listed.variation,
    };
    let list = |(name, all): (String, Vec<Listed>)| {
        let rises = all
            .iter()
            .flat_map(|it| it.heights.iter().map(|y| y - it.position[1]));
        PlacementList::new(name, all.iter().map(item).collect(), rises.collect())
    };
    Ok(Placements::from_world(
        lists.into_iter().map(list).collect(),
    ))
}

fn upright(radians: f32) -> [f32; 4] {
    Quat::from_rotation_y(radians).to_array()
}

/// What is left of a binary file.
struct Columns<'a>(&'a [u8]);

impl<'a> Columns<'a> {
    fn placements(mut self) -> Result<Placements, Error> {
        let [version, lists, levels] = self.words()?.map(u32::from_le_bytes);
        if version > VERSION {
            return Err(Error::Format(version));
        }
        let origin = self.words()?.map(f32::from_le_bytes).into();
        let lists = (0..lists).map(|_| self.list(levels as usize));
        Ok(Placements::new(origin, lists.collect::<Result<_, _>>()?))
    }

    fn list(&mut self, levels: usize) -> Result<PlacementList, Error> {
        let [length] = self.words()?.map(u32::from_le_bytes);
        let name = self.column::<1>(length as usize)?.as_flattened();
        let [count, flags] = self.words()?.map(u32::from_le_bytes);
        let [scale_step, height_step] = self.words()?.map(f32::from_le_bytes);
        let count = count as usize;

        let positions = self
            .column::<4>(count.saturating_mul(3))?
            .as_chunks::<3>()
            .0;
        let scales = self.column(count)?;
        let rotations = self.rotations(count, flags)?;
        let rises = self.column(count.saturating_mul(levels))?;
        let variations = self.column::<1>(count)?;

        let item = |index: usize| Item {
            position: positions[index].map(f32::from_le_bytes).into(),
            rotation: rotations[index],
            scale: f32::from(u16::from_le_bytes(scales[index])) * scale_step,
            variation: variations[index][0],
        };
        let rise = |&bytes| f32::from(i16::from_le_bytes(bytes)) * height_step;
        Ok(PlacementList::new(
            String::from_utf8_lossy(name).into_owned(),
            (0..count).map(item).collect(),
            rises.iter().map(rise).collect(),
        ))
    }

    fn rotations(&mut self, count: usize, flags: u32) -> Result<Vec<[f32; 4]>, Error> {
        if flags & HAS_ORIENTATIONS == 0 {
            let turn = |&bytes| upright(f32::from(u16::from_le_bytes(bytes)) * TURN_STEP);
            return Ok(self.column(count)?.iter().map(turn).collect());
        }
        let quaternion = |parts: &[[u8; 2]; 4]| {
            let parts = Vec4::from(parts.map(|part| f32::from(i16::from_le_bytes(part))));
            parts.normalize_or(Vec4::W).to_array()
        };
        let parts = self.column(count.saturating_mul(4))?;
        Ok(parts.as_chunks().0.iter().map(quaternion).collect())
    }

    fn words<const N: usize>(&mut self) -> Result<[[u8; 4]; N], Error> {
        let words = self.column(N)?;
        Ok(std::array::from_fn(|index| words[index]))
    }

    /// So many numbers of `SIZE` bytes. It skips the padding after them.
    fn column<const SIZE: usize>(&mut self, count: usize) -> Result<&'a [[u8; SIZE]], Error> {
        let column = self.0.as_chunks().0.get(..count);
        let column = column.ok_or(Error::Incomplete("placements that it counts"))?;
        let padded = size_of_val(column).next_multiple_of(4);
        self.0 = self.0.get(padded..).unwrap_or_default();
        Ok(column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One elm, a quarter turn round, which LOD 1 lowers by half a metre.
    fn file() -> Vec<u8> {
        let words = |values: &[u32]| values.iter().flat_map(|it| it.to_le_bytes()).collect();
        let floats = |values: &[f32]| values.iter().flat_map(|it| it.to_le_bytes()).collect();
        let parts: [Vec<u8>; 9] = [
            MAGIC.to_vec(),
            words(&[1, 1, 2]),
            floats(&[64.0, 0.0, 128.0]),
            words(&[3]),
            b"elm\0".to_vec(),
            words(&[1, 0]),
            floats(&[0.25, 0.125, 1.0, 2.0, 3.0]),
            words(&[6, 16384, 0xfffc_0000]),
            words(&[2]),
        ];
        parts.concat()
    }

    #[test]
    fn a_binary_file_is_read_as_the_manual_lays_it_out() {
        let placements = parse(&file()).unwrap();
        assert_eq!(placements.origin, Vec3::new(64.0, 0.0, 128.0));
        let list = &placements.lists[0];
        assert_eq!((list.name.as_str(), list.items[0].variation), ("elm", 2));
        let transform = list.transform(0, Some(1));
        assert_eq!(transform.translation, Vec3::new(1.0, 1.5, 3.0));
        assert_eq!(transform.scale, Vec3::splat(1.5));
        assert!((transform.rotation * Vec3::Z).abs_diff_eq(Vec3::X, 1e-6));
    }

    #[test]
    fn a_binary_file_that_is_cut_short_is_an_error() {
        let file = file();
        for length in 0..file.len() - 3 {
            assert!(parse(&file[..length]).is_err(), "{length}");
        }
    }
}
