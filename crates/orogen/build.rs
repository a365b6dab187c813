//! The Godot add-on is embedded as a folder, and Cargo does not see such a folder change by itself.

fn main() {
    println!("cargo::rerun-if-changed=godot");
}
