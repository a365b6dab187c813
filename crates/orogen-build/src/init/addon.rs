//! Writes the Godot add-on, and updates it without losing what the user has changed.
//!
//! A record beside it holds the hash of each file as Orogen wrote it. The files of two versions
//! may not work together. So where the user and the new version have both changed a file, nothing
//! is updated until the user has merged them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use orogen_recipe::Diagnostic;
use serde::{Deserialize, Serialize};

use super::write::save;
use crate::error::Error;
use crate::event::{Event, Observer};
use crate::files;

pub(super) const FOLDER: &str = "addons/orogen";
const RECORD: &str = ".orogen-files.json";
/// Ends the name of a file's new version, beside the edited one.
const OFFER_ENDING: &str = ".new";

/// The files of the Godot add-on, by their paths in its folder, with `/` between the names.
pub type Addon<'a> = BTreeMap<String, &'a [u8]>;

#[derive(Default, PartialEq, Clone, Serialize, Deserialize)]
struct Record {
    /// The hash of each file in the version that is installed.
    written: BTreeMap<String, String>,
    /// The hash of each new version that was put beside an edited file.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    offered: BTreeMap<String, String>,
}

/// What is to become of a file of either version.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    None,
    Write,
    Remove,
    /// The user has changed it, and the new version does not, or has been merged into it.
    KeepEdited,
    /// The user has changed it, and the new version has no such file.
    KeepRetired,
    /// Both have changed it.
    Conflict,
}

struct Update<'a> {
    root: &'a Path,
    addon: &'a Addon<'a>,
    record: Record,
    observer: &'a dyn Observer,
}

pub(super) fn install(root: &Path, addon: &Addon, observer: &dyn Observer) -> Result<(), Error> {
    let update = Update {
        root,
        addon,
        record: read_record(&root.join(FOLDER)),
        observer,
    };
    let steps = update.steps()?;
    let conflicts = steps.iter().filter(|(_, step)| *step == Step::Conflict);
    let conflicts: Vec<&str> = conflicts.map(|(name, _)| *name).collect();
    if conflicts.is_empty() {
        update.apply(&steps)
    } else {
        update.offer(&conflicts)
    }
}

impl Update<'_> {
    fn steps(&self) -> Result<Vec<(&str, Step)>, Error> {
        let names: BTreeSet<&String> = self
            .addon
            .keys()
            .chain(self.record.written.keys())
            .collect();
        let with_step = |name| Ok((name, self.step(name)?));
        names
            .into_iter()
            .map(String::as_str)
            .map(with_step)
            .collect()
    }

    fn step(&self, name: &str) -> Result<Step, Error> {
        let found = self.hash_of(name)?;
        let new = self.addon.get(name).map(|bytes| hash(bytes));
        let old = self.record.written.get(name);
        let is_unedited = found.is_none() || found.as_ref() == old;
        let is_merged = self.record.offered.get(name) == new.as_ref()
            && self.hash_of(&offer_of(name))?.is_none();
        Ok(match new {
            _ if found == new => Step::None,
            Some(_) if is_unedited => Step::Write,
            None if is_unedited => Step::Remove,
            None => Step::KeepRetired,
            Some(new) if old == Some(&new) || is_merged => Step::KeepEdited,
            Some(_) => Step::Conflict,
        })
    }

    fn apply(&self, steps: &[(&str, Step)]) -> Result<(), Error> {
        for &(name, step) in steps {
            match step {
                Step::Write => save(self.root, &shown(name), self.addon[name])?,
                Step::Remove => self.remove(name)?,
                Step::KeepEdited => self.warn(
                    format!("kept `{}`, which you have changed", shown(name)),
                    "to go back to Orogen's, delete it and run `orogen init` again".into(),
                ),
                Step::KeepRetired => self.warn(
                    format!("kept `{}`, which you have changed", shown(name)),
                    "the add-on no longer uses it".into(),
                ),
                Step::None | Step::Conflict => {}
            }
        }
        for name in self.record.offered.keys() {
            if self.is_offer_untouched(name)? {
                self.remove(&offer_of(name))?;
            }
        }
        let hashes = (self.addon.iter()).map(|(name, bytes)| (name.clone(), hash(bytes)));
        self.save_record(&Record {
            written: hashes.collect(),
            offered: BTreeMap::new(),
        })?;

        let file = FOLDER.into();
        let changes = |(_, step): &(&str, Step)| matches!(step, Step::Write | Step::Remove);
        self.observer.event(if steps.iter().any(changes) {
            Event::Wrote { file }
        } else {
            Event::Kept { file }
        });
        Ok(())
    }

    fn offer(&self, conflicts: &[&str]) -> Result<(), Error> {
        let mut record = self.record.clone();
        for &name in conflicts {
            let (file, offer) = (shown(name), shown(&offer_of(name)));
            if self.is_offer_untouched(name)? {
                save(self.root, &offer, self.addon[name])?;
                record.offered.insert(name.into(), hash(self.addon[name]));
            }
            self.warn(
                format!("kept the add-on as it was, since you and this Orogen have both changed `{file}`"),
                format!(
                    "bring your changes into `{offer}` and move that over it, or delete it to drop them; \
                     then run `orogen init` again"
                ),
            );
        }
        self.save_record(&record)
    }

    /// Whether nothing of the user's lies where the new version of a file is offered.
    fn is_offer_untouched(&self, name: &str) -> Result<bool, Error> {
        let found = self.hash_of(&offer_of(name))?;
        Ok(found.is_none() || found.as_ref() == self.record.offered.get(name))
    }

    fn save_record(&self, record: &Record) -> Result<(), Error> {
        if *record == self.record {
            return Ok(());
        }
        let text = serde_json::to_string_pretty(record).expect("a map of texts is JSON");
        save(self.root, &shown(RECORD), format!("{text}\n").as_bytes())
    }

    fn hash_of(&self, name: &str) -> Result<Option<String>, Error> {
        match fs::read(self.path(name)) {
            Ok(bytes) => Ok(Some(hash(&bytes))),
            Err(error) if files::is_absence(&error) => Ok(None),
            Err(error) => Err(cannot("read", name, &error)),
        }
    }

    fn remove(&self, name: &str) -> Result<(), Error> {
        files::remove(&self.path(name)).map_err(|error| cannot("remove", name, &error))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.join(shown(name))
    }

    fn warn(&self, message: String, help: String) {
        let warning = Diagnostic::warning(message).with_help(help);
        self.observer.event(Event::Diagnostic(warning));
    }
}

/// Without a record that can be read, every file that differs counts as the user's.
fn read_record(folder: &Path) -> Record {
    let text = fs::read_to_string(folder.join(RECORD)).unwrap_or_default();
    let parsed = serde_json::from_str(text.trim_start_matches('\u{feff}'));
    let mut record: Record = parsed.unwrap_or_default();
    record.written.retain(|name, _| files::is_plain_path(name));
    record.offered.retain(|name, _| files::is_plain_path(name));
    record
}

/// The line endings that Git gives a file are no edit.
fn hash(bytes: &[u8]) -> String {
    let kept: Vec<u8> = bytes
        .iter()
        .copied()
        .filter(|&byte| byte != b'\r')
        .collect();
    blake3::hash(&kept).to_hex()[..32].into()
}

fn offer_of(name: &str) -> String {
    format!("{name}{OFFER_ENDING}")
}

fn shown(name: &str) -> String {
    format!("{FOLDER}/{name}")
}

fn cannot(action: &str, name: &str, error: &io::Error) -> Error {
    Error::failed(format!("cannot {action} `{}`: {error}", shown(name)))
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    const FIRST: &[(&str, &str)] = &[("a.gd", "a\n"), ("deep/b.gd", "b\n"), ("old.gd", "o\n")];
    const SECOND: &[(&str, &str)] = &[("a.gd", "a2\n"), ("deep/b.gd", "b\n"), ("new.gd", "n\n")];

    struct Game(tempfile::TempDir);

    impl Game {
        fn with_first_version() -> Self {
            let game = Self(tempfile::tempdir().unwrap());
            assert_eq!(game.install(FIRST), "");
            game
        }

        /// Returns the warnings.
        fn install(&self, version: &[(&str, &str)]) -> String {
            let files = version
                .iter()
                .map(|(name, text)| (name.to_string(), text.as_bytes()));
            let warnings = Mutex::new(String::new());
            let observer = |event| {
                if let Event::Diagnostic(warning) = event {
                    warnings.lock().unwrap().push_str(&warning.message);
                }
            };
            install(self.0.path(), &files.collect(), &observer).unwrap();
            warnings.into_inner().unwrap()
        }

        fn path(&self, name: &str) -> PathBuf {
            self.0.path().join(shown(name))
        }

        fn write(&self, name: &str, text: &str) {
            fs::write(self.path(name), text).unwrap();
        }

        fn text(&self, name: &str) -> Option<String> {
            fs::read_to_string(self.path(name)).ok()
        }

        fn has(&self, version: &[(&str, &str)]) -> bool {
            (version.iter()).all(|&(name, text)| self.text(name).as_deref() == Some(text))
        }
    }

    #[test]
    fn an_update_replaces_and_removes_what_is_unedited_whatever_its_line_endings() {
        let game = Game::with_first_version();
        game.write("a.gd", "a\r\n");
        game.write("mine.gd", "mine");
        assert_eq!(game.install(SECOND), "");
        assert!(game.has(SECOND) && game.has(&[("mine.gd", "mine")]));
        assert_eq!(game.text("old.gd"), None);
    }

    #[test]
    fn edits_of_files_that_the_update_leaves_or_retires_are_kept_and_named() {
        let game = Game::with_first_version();
        game.write("deep/b.gd", "mine");
        game.write("old.gd", "mine too");
        let warnings = game.install(SECOND);
        assert!(warnings.contains("deep/b.gd") && warnings.contains("old.gd"));
        assert!(game.has(&[
            ("a.gd", "a2\n"),
            ("deep/b.gd", "mine"),
            ("old.gd", "mine too")
        ]));
    }

    #[test]
    fn a_conflict_leaves_the_old_version_whole_until_it_is_merged() {
        let game = Game::with_first_version();
        game.write("a.gd", "mine");
        assert!(game.install(SECOND).contains("a.gd"));
        assert!(game.has(&[("a.gd", "mine"), ("a.gd.new", "a2\n"), ("old.gd", "o\n")]));
        assert_eq!(game.text("new.gd"), None);

        game.write("a.gd.new", "merged");
        assert!(game.install(SECOND).contains("both"));
        fs::rename(game.path("a.gd.new"), game.path("a.gd")).unwrap();
        for _again in 0..2 {
            assert!(!game.install(SECOND).contains("both"));
            assert!(game.has(&[("a.gd", "merged"), ("new.gd", "n\n")]));
        }
    }

    #[test]
    fn deleting_an_edited_file_ends_its_conflict() {
        let game = Game::with_first_version();
        game.write("a.gd", "mine");
        game.install(SECOND);
        fs::remove_file(game.path("a.gd")).unwrap();
        assert_eq!(game.install(SECOND), "");
        assert!(game.has(SECOND));
        assert_eq!(game.text("a.gd.new"), None);
    }

    #[test]
    fn a_damaged_record_loses_nothing() {
        let game = Game::with_first_version();
        game.write(RECORD, "<<<<<<< HEAD");
        assert!(game.install(SECOND).contains("a.gd"));
        assert!(game.has(FIRST));
    }

    #[test]
    fn a_record_removes_nothing_outside_the_folder() {
        let game = Game::with_first_version();
        game.write("../other.gd", "x");
        let record = format!(r#"{{"written": {{"../other.gd": "{}"}}}}"#, hash(b"x"));
        game.write(RECORD, &record);
        game.install(FIRST);
        assert!(game.has(&[("../other.gd", "x")]));
    }
}
