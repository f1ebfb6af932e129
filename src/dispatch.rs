//! The choice of SIMD instructions, at run time.

use fearless_simd::Level;

/// Evaluates an expression that is generic over `Simd`, compiled for the instructions of a [`Level`].
///
/// On x86-64 it is compiled twice: for AVX2, and for the SSE2 that every such processor has. The engines' vectors have
/// 256 bits, so each further level would add as much build time and code again for little gain. Tests also get the
/// portable version.
macro_rules! vectorize {
    ($level:expr, $simd:ident => $work:expr) => {{
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        let outcome = match ($level.as_avx2(), $level.as_sse2()) {
            (Some($simd), _) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work),
            (None, Some($simd)) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work),
            #[cfg(test)]
            (None, None) => {
                let $simd = fearless_simd::Fallback::new();
                fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work)
            }
            #[cfg(not(test))]
            (None, None) => unreachable!("the build assumes SSE2"),
        };
        // A target such as a kernel's may not touch vector registers at all.
        #[cfg(all(target_arch = "x86_64", not(target_feature = "sse2")))]
        let outcome = {
            let (_, $simd) = ($level, fearless_simd::Fallback::new());
            $work
        };
        #[cfg(not(target_arch = "x86_64"))]
        let outcome = fearless_simd::dispatch!($level, $simd => $work);
        outcome
    }};
}
pub(crate) use vectorize;

/// The best instructions of this processor; without `std`, the best that the build assumes.
#[inline]
pub(crate) fn best_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}
