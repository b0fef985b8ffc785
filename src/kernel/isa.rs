//! Which instruction set runs the kernel, chosen at run time.

use std::fmt;
use std::str::FromStr;

use fearless_simd::Level;

use crate::error::Error;

/// A way to count that this CPU can run. Every kernel gives the same answers.
///
/// The default is the fastest. Others come from [`Kernel::available`] or by name:
///
/// ```
/// let reference: nearcount::Kernel = "scalar".parse()?;
/// assert!(nearcount::Kernel::available().contains(&reference));
/// # Ok::<(), nearcount::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Kernel(pub(crate) Isa);

/// An instruction set. The token in a variant is the proof that the CPU has those instructions.
#[derive(Clone, Copy)]
pub(crate) enum Isa {
    Scalar,
    Portable,
    #[cfg(target_arch = "x86_64")]
    Sse4_2(fearless_simd::Sse4_2),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
}

/// Compiles an expression once for each instruction set, and runs the kernel's copy.
///
/// The scalar kernel runs the portable copy. Reading and printing text test for it first, and take
/// the careful reader and the reference instead.
macro_rules! with_simd {
    ($kernel:expr, $simd:ident => $work:expr) => {{
        use $crate::kernel::Isa;
        match $kernel.0 {
            Isa::Scalar | Isa::Portable => {
                $crate::kernel::out_of_line(|| with_simd!(@run fearless_simd::Fallback::new(), $simd => $work))
            }
            #[cfg(target_arch = "x86_64")]
            Isa::Sse4_2(token) => with_simd!(@run token, $simd => $work),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(token) => with_simd!(@run token, $simd => $work),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(token) => with_simd!(@run token, $simd => $work),
            #[cfg(target_arch = "aarch64")]
            Isa::Neon(token) => with_simd!(@run token, $simd => $work),
        }
    }};
    (@run $token:expr, $simd:ident => $work:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work)
    }};
}
pub(crate) use with_simd;

/// Keeps the portable copy in a function of its own. The other copies cannot be inlined into a caller
/// that lacks their instruction set, but this one would be, and would crowd that caller.
#[inline(never)]
pub fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Kernel {
    /// The name of every kernel, whether or not this CPU has it.
    pub const NAMES: &'static [&'static str] =
        &["scalar", "portable", "sse4.2", "avx2", "avx512", "neon"];

    /// The reference: a careful reader and a plain loop over neighbours.
    pub const SCALAR: Self = Self(Isa::Scalar);

    /// The kernels that this CPU can run, slowest first.
    pub fn available() -> Vec<Self> {
        Self::each().collect()
    }

    /// Lists what [`Self::available`] does. It allocates nothing, since each new board asks for the default.
    fn each() -> impl Iterator<Item = Self> {
        let vectors: [Option<Isa>; _] = [
            #[cfg(target_arch = "x86_64")]
            Level::new().as_sse4_2().map(Isa::Sse4_2),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx2().map(Isa::Avx2),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx512().map(Isa::Avx512),
            #[cfg(target_arch = "aarch64")]
            Level::new().as_neon().map(Isa::Neon),
        ];
        [Isa::Scalar, Isa::Portable]
            .into_iter()
            .chain(vectors.into_iter().flatten())
            .map(Self)
    }

    /// The name that [`str::parse`] takes.
    pub const fn name(self) -> &'static str {
        match self.0 {
            Isa::Scalar => "scalar",
            Isa::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Isa::Sse4_2(_) => "sse4.2",
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Isa::Neon(_) => "neon",
        }
    }
}

impl Default for Kernel {
    fn default() -> Self {
        Self::each().last().unwrap_or(Self(Isa::Portable))
    }
}

impl FromStr for Kernel {
    type Err = Error;

    /// Takes `auto` or the name of a kernel that this CPU has.
    fn from_str(name: &str) -> Result<Self, Error> {
        if name == "auto" {
            return Ok(Self::default());
        }
        let available = Self::available();
        if let Some(&kernel) = available.iter().find(|kernel| kernel.name() == name) {
            return Ok(kernel);
        }
        let problem = if Self::NAMES.contains(&name) {
            "this CPU lacks the kernel"
        } else {
            "no kernel is called"
        };
        let names: Vec<_> = available.iter().map(|kernel| kernel.name()).collect();
        let names = names.join(", ");
        Err(Error::options(format!(
            "{problem} {name:?}; this CPU has {names}"
        )))
    }
}

impl PartialEq for Kernel {
    fn eq(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.0) == std::mem::discriminant(&other.0)
    }
}

impl Eq for Kernel {}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
