//! Cells in, digits out. The kernel knows no files, threads or judges.
//!
//! ```text
//!          pack               add                 unpack
//! "*..\n" ──────► 1000 ────────────► ones  0100 ────────► "*10\n"
//!                 marks              twos  0000
//!                                    fours …
//! ```
//!
//! A field's body is one flat bit string with a bit for each byte of its answer. The bit of a
//! line end is 0, so it keeps the rows apart, and the row above is the same string shifted by the
//! pitch. Adding and unpacking have no loop over rows.
//!
//! Read [`add`] first, then [`window`], [`unpack`] and `pack`. [`narrow`] is for many small fields.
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

pub mod add;
pub mod bits;
pub mod cycle;
mod isa;
pub mod narrow;
pub mod portable;
pub mod unpack;
pub mod window;

pub use isa::Kernel;
pub(crate) use isa::{Isa, with_simd};

#[cfg(target_endian = "big")]
compile_error!("the kernel reads words at byte offsets, which needs a little-endian target");

/// Cells in a word.
pub const WORD: usize = 64;
/// Words that add and unpack take at a time.
pub const LANES: usize = 4;
/// Cells that add and unpack take at a time.
pub const GROUP: usize = WORD * LANES;

/// One bit for each cell of a group.
pub type Plane<S> = fearless_simd::u64x4<S>;
