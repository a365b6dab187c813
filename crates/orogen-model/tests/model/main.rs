//! Built-in models, and glTF files that the tests write.

mod built_in;
mod document;
mod files;
mod levels;
mod stances;
