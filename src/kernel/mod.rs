//! Bits in, counts out. The kernel knows no text formats, files or threads.
//!
//! ```text
//!            add                 unpack
//! 1000 ────────────► ones  0100 ────────► "*10\n"
//! marks              twos  0000
//!                    fours …
//! ```
//!
//! Rows are one flat bit string with a bit for each byte of their answer, so the row above is the
//! same string shifted by the pitch. Adding and unpacking have no loop over rows.
//!
//! In the order to read them:
//!
//! 1. [`add`] has the adders, and [`window`] lines up each cell's neighbours for them.
//! 2. [`codes`] paints marks and line ends over the counts, and [`unpack`] turns them into bytes.
//! 3. [`count`] has the loops that join those stages.
//! 4. [`narrow`] takes the window's place where there are many small fields.
//!
//! [`bits`], [`buffer`] and [`cycle`] are containers, and [`isa`] chooses the instruction set.
//! `stages` is only for benchmarks.
//!
//! Each stage is written once, over [`fearless_simd::Simd`]. Everything that runs under
//! [`with_simd`] must be `#[inline(always)]`, or it is compiled without the instruction set.

/// Marks a closure `#[inline(always)]`, which stable Rust allows only on a call's argument.
macro_rules! inlined {
    ($closure:expr) => {
        std::convert::identity(
            #[inline(always)]
            $closure,
        )
    };
}
pub(crate) use inlined;

mod add;
pub mod bits;
pub mod buffer;
mod codes;
pub mod count;
pub mod cycle;
mod isa;
pub mod narrow;
#[cfg(feature = "unstable-internals")]
pub mod stages;
mod unpack;
mod window;

pub use add::Neighbours;
pub use isa::Kernel;
pub(crate) use isa::{Isa, out_of_line, with_simd};

#[cfg(target_endian = "big")]
compile_error!("the kernel reads words at byte offsets, which needs a little-endian target");

/// Cells in a word.
pub const WORD: usize = 64;

/// A word with 1 in each byte. Multiplying by it copies a byte to all eight.
pub const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

/// A register that holds one bit for each of 128, 256 or 512 cells. Each of its **lanes** is a word.
type Plane<S> = <S as fearless_simd::Simd>::u64s;

/// Cells in the widest plane.
const WIDEST: usize = 512;
