//! How the host does the console's work. No choice here changes a cycle, a pixel or a sample.

use std::sync::OnceLock;

/// The most that a console may use of its host. What the host lacks, it does without.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Engine {
    /// Interpret the game's code, and never translate it. Translating needs an x86-64 host that
    /// allows executable memory, and this crate's `jit` feature.
    pub interprets: bool,
    /// The widest vectors to draw, mix and hash with.
    pub vectors: Vectors,
}

static PREFERRED: OnceLock<Engine> = OnceLock::new();

impl Engine {
    /// Gives this engine to each console that the process makes from now on. Only the first call
    /// counts.
    pub fn prefer(self) {
        PREFERRED.get_or_init(|| self);
    }

    pub(crate) fn preferred() -> Self {
        PREFERRED.get().copied().unwrap_or_default()
    }
}

/// A width of vector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Vectors {
    /// SSE2, NEON or WebAssembly's SIMD128.
    Bits128,
    /// AVX2.
    Bits256,
    /// AVX-512, as Ice Lake and Zen 4 have it.
    #[default]
    Bits512,
}

impl Vectors {
    /// Every width, narrowest first.
    pub const ALL: [Self; 3] = [Self::Bits128, Self::Bits256, Self::Bits512];
}

/// Evaluates `work` with the widest vectors that are both allowed and present. It is compiled for
/// each, as far as its calls are inlined. The crate's own `dispatch!` would add a fourth copy, for
/// SSE4.2, and takes no limit.
macro_rules! with_vectors {
    ($vectors:expr, $simd:pat => $work:expr) => {{
        use fearless_simd::{Level, Simd};
        let (vectors, level): ($crate::Vectors, _) = ($vectors, Level::new());
        #[cfg(target_arch = "x86_64")]
        let result = match (level.as_avx512(), level.as_avx2(), level.as_sse2()) {
            (Some(simd), ..) if vectors >= $crate::Vectors::Bits512 => {
                with_vectors!(@on simd, $simd => $work)
            }
            (_, Some(simd), _) if vectors >= $crate::Vectors::Bits256 => {
                with_vectors!(@on simd, $simd => $work)
            }
            (.., simd) => with_vectors!(@on simd.expect("x86-64 has SSE2"), $simd => $work),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let (result, _) = (
            fearless_simd::dispatch!(level, simd => with_vectors!(@on simd, $simd => $work)),
            vectors,
        );
        result
    }};
    (@on $token:expr, $simd:pat => $work:expr) => {{
        let token = $token;
        let $simd = token;
        Simd::vectorize(
            token,
            #[inline(always)]
            || $work,
        )
    }};
}
pub(crate) use with_vectors;
