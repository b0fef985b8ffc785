//! Links the unwinder into the command on GNU/Linux. Loading it as a shared library would add a
//! twentieth to the time that a small test takes. The library is not affected.

use std::error::Error;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("TARGET")?.ends_with("-linux-gnu") {
        // Rust asks the linker for `gcc_s`. It finds this script first, which names the static copy.
        let folder = env::var("OUT_DIR")?;
        fs::write(format!("{folder}/libgcc_s.so"), "GROUP(-lgcc_eh -lgcc)")?;
        println!("cargo::rustc-link-arg-bins=-L{folder}");
    }
    Ok(())
}
