//! The choice of SIMD instructions: at run time on x86, and at compile time elsewhere.

use fearless_simd::{Level, Simd};

/// Evaluates an expression that is generic over `Simd`, compiled for the instructions of a
/// [`Level`].
///
/// On x86-64 it is compiled twice: for AVX2, and for the SSE2 that every such processor has. The
/// engines' vectors have 256 bits, so each further level would add another copy's build time and
/// code for little gain. Tests also get the portable version.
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

/// Evaluates an expression, in a function of its own if this is a debug build for WebAssembly.
///
/// Unoptimised, each inlined vector operation adds up to a few thousand locals to its caller, and
/// V8 refuses a module in which a function has more than 50,000. With this macro round the largest
/// expressions, no function has more than 29,000 (Rust 1.89, the `dev` profile, without `simd128`).
/// Most of the inlining is forced by `fearless_simd`, so dropping our own `#[inline(always)]`
/// leaves too little to spare.
///
/// WebAssembly chooses its instructions at compile time, so the function needs no inlining to use
/// them. An optimised build with debug assertions may still inline it. The expression must not hold
/// `return` or `?`, which would leave only the closure.
macro_rules! outlined {
    ($work:expr) => {{
        #[cfg(all(target_family = "wasm", debug_assertions))]
        let outcome = (|| $work)();
        #[cfg(not(all(target_family = "wasm", debug_assertions)))]
        let outcome = $work;
        outcome
    }};
}
pub(crate) use outlined;

/// Whether this is the copy for x86-64 without AVX2. It must spell out many vector operations, so
/// it leaves out some shortcuts that would take much code.
#[inline(always)]
pub(crate) fn is_sse2(simd: impl Simd) -> bool {
    #[cfg(target_arch = "x86_64")]
    return simd.level().as_avx2().is_none();
    #[cfg(not(target_arch = "x86_64"))]
    {
        _ = simd;
        false
    }
}

/// The best instructions of this processor; without `std`, the best that the build assumes.
#[inline]
pub(crate) fn best_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}
