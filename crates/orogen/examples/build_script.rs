//! A game's whole `build.rs`, with `orogen` among its build dependencies and no default features.

fn main() {
    orogen::build_script(&orogen::Options::default());
}
