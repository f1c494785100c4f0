//! Rebuilds when a built-in scenario changes, which the embedding macro cannot tell Cargo by itself.

fn main() {
    println!("cargo::rerun-if-changed=scenarios");
}
