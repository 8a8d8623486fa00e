use fearless_simd::Level;

/// Which form of each kernel runs.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cpu {
    /// The scalar twins: for tests, and for processors that cannot shuffle bytes.
    Scalar,
    /// The vector kernels, compiled for this level.
    Vector(Level),
}

impl Cpu {
    /// The best that this processor has.
    pub(super) fn detect() -> Self {
        let level = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let shuffles = level.as_sse4_2().is_some();
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let shuffles = !level.is_fallback();
        if shuffles { Self::Vector(level) } else { Self::Scalar }
    }

    /// The bytes in a vector, by which the methods' costs are estimated.
    pub(super) fn lanes(self) -> usize {
        fn lanes_of<S: fearless_simd::Simd>(_: S) -> usize {
            <S::u8s as fearless_simd::SimdBase<S>>::LEN
        }
        match self {
            Self::Scalar => 1,
            Self::Vector(level) => fearless_simd::dispatch!(level, simd => lanes_of(simd)),
        }
    }

    /// Runs plain code that the compiler can vectorize, with this level's instructions. `work`
    /// and what it calls must be `#[inline(always)]`.
    #[inline(always)]
    pub(super) fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            Self::Scalar => work(),
            Self::Vector(level) => fearless_simd::dispatch!(level, _ => work()),
        }
    }

    /// Every form that this processor can run, the scalar one first.
    #[cfg(test)]
    pub(super) fn all() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
            best.as_avx512().map(Level::Avx512),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [Some(best)];
        std::iter::once(Self::Scalar)
            .chain(levels.into_iter().flatten().map(Self::Vector))
            .collect()
    }
}
