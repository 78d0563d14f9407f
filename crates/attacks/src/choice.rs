//! Choosing a back end at run time.

use crate::{Backend, Portable, with_best_backend};
use core::{fmt, str::FromStr};

/// Work that can run on any back end: a closure with a type parameter.
///
/// ```
/// use quadrille_attacks::geometry::{Square, SquareSet};
/// use quadrille_attacks::{Backend, BackendKind, Job};
///
/// struct Mobility(Square);
///
/// impl Job for Mobility {
///     type Output = usize;
///
///     fn run<B: Backend>(self, backend: B) -> usize {
///         backend.enter(
///             #[inline(always)]
///             || backend.rook_attacks(self.0, SquareSet::EMPTY).len(),
///         )
///     }
/// }
///
/// assert_eq!(BackendKind::best().run(Mobility(Square::G7)), 26);
/// ```
pub trait Job {
    /// What the work gives back.
    type Output;

    /// Does the work. It calls [`Backend::enter`] around its own hot code.
    fn run<B: Backend>(self, backend: B) -> Self::Output;
}

/// The name of a back end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BackendKind {
    /// Ray scans on baseline instructions: [`Portable`].
    Portable,
    /// Ray scans with AVX2 and BMI. Needs the feature `ray`.
    Ray,
    /// PEXT-indexed tables. Needs the feature `pext`.
    Pext,
    /// Lines gathered by vector compares: [`Vector`](crate::Vector).
    Vector,
}

impl BackendKind {
    /// The back ends in this build, whether or not this CPU can run them.
    pub const COMPILED: &[Self] = &[
        Self::Portable,
        #[cfg(feature = "ray")]
        Self::Ray,
        #[cfg(feature = "pext")]
        Self::Pext,
        Self::Vector,
    ];

    /// The back end that is fastest on this CPU, which is the default everywhere.
    pub fn best() -> Self {
        Self::Vector.resolve()
    }

    /// The back end that [`run`](Self::run) really uses: this one, or ray scans where the build or
    /// the CPU lacks it.
    pub fn resolve(self) -> Self {
        self.run(Identify)
    }

    /// Runs `job` on this back end, or on the one that it [resolves](Self::resolve) to.
    pub fn run<J: Job>(self, job: J) -> J::Output {
        if self == Self::Vector {
            return with_best_backend!(|backend| job.run(backend));
        }
        #[cfg(feature = "pext")]
        if self == Self::Pext
            && let Some(pext) = crate::Pext::detect()
        {
            return job.run(pext);
        }
        #[cfg(feature = "ray")]
        if self != Self::Portable
            && let Some(ray) = crate::Ray::detect()
        {
            return job.run(ray);
        }
        job.run(Portable)
    }

    /// `portable`, `ray`, `pext` or `vector`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Ray => "ray",
            Self::Pext => "pext",
            Self::Vector => "vector",
        }
    }

    /// The bytes of tables that the back end reads, the board's geometry included.
    pub const fn table_bytes(self) -> usize {
        let own = match self {
            #[cfg(feature = "pext")]
            Self::Pext => crate::pext::TABLE_BYTES,
            Self::Vector => crate::vector::TABLE_BYTES,
            _ => 0,
        };
        own + quadrille_geometry::internal::TABLE_BYTES
    }
}

struct Identify;

impl Job for Identify {
    type Output = BackendKind;

    fn run<B: Backend>(self, _: B) -> BackendKind {
        B::KIND
    }
}

impl fmt::Display for BackendKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that belongs to no back end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseBackendError;

impl fmt::Display for ParseBackendError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the back ends are portable, ray, pext and vector")
    }
}

impl core::error::Error for ParseBackendError {}

impl FromStr for BackendKind {
    type Err = ParseBackendError;

    fn from_str(name: &str) -> Result<Self, ParseBackendError> {
        [Self::Portable, Self::Ray, Self::Pext, Self::Vector]
            .into_iter()
            .find(|kind| kind.name().eq_ignore_ascii_case(name))
            .ok_or(ParseBackendError)
    }
}
