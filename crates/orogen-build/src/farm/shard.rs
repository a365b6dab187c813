//! Which jobs a shard owns, and where it leaves their files.

use std::fmt;
use std::fs::DirEntry;
use std::path::PathBuf;
use std::str::FromStr;

use orogen_bake::Job;

use crate::files;
use crate::project::Project;

/// What stands between the two numbers in the name of a shard's folder.
const FOLDER_SEPARATOR: &str = "-of-";

/// One of so many shards, counted from 1. It is written `2/8`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shard {
    pub(super) index: u16,
    pub(super) count: u16,
}

impl Shard {
    /// A job that spans all tiles is left to the merge.
    pub(super) fn owns(self, terrain_index: usize, job: &Job) -> bool {
        !job.is_whole && self.owns_group(terrain_index, job.group)
    }

    /// Groups of jobs are dealt out in turn, and each terrain starts one shard further on.
    pub(super) fn owns_group(self, terrain_index: usize, group: usize) -> bool {
        let owner = (terrain_index + group) % usize::from(self.count) + 1;
        owner == usize::from(self.index)
    }

    pub(super) fn folder(self, project: &Project) -> PathBuf {
        let name = format!("{}{FOLDER_SEPARATOR}{}", self.index, self.count);
        shards_folder(project).join(name)
    }

    fn parse(text: &str, separator: &str) -> Option<Self> {
        let (index, count) = text.split_once(separator)?;
        let index = index.parse().ok()?;
        let count = count.parse().ok()?;
        (1..=count)
            .contains(&index)
            .then_some(Self { index, count })
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text, "/").ok_or("write I/N, with I from 1 to N, such as `2/8`")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

/// The shards that have a folder.
pub(super) fn present_shards(project: &Project) -> Vec<Shard> {
    let parse = |entry: DirEntry| Shard::parse(entry.file_name().to_str()?, FOLDER_SEPARATOR);
    files::entries(&shards_folder(project))
        .filter_map(parse)
        .collect()
}

pub(super) fn shards_folder(project: &Project) -> PathBuf {
    project.out.join(".orogen-shards")
}
