//! What tells this build of Orogen from any other that could write other bytes.

use std::sync::LazyLock;

use orogen_bake::Job;
use orogen_work::Fingerprint;

/// A hash of the code that makes a terrain's files and its manifest.
pub fn identity() -> &'static str {
    static IDENTITY: LazyLock<String> = LazyLock::new(|| {
        let parts = [orogen_bake::identity(), crate::SOURCE_HASH];
        Fingerprint::default().with(&parts).finish()
    });
    &IDENTITY
}

/// A hash of all that a job's files are made from, the code included.
pub(crate) fn fingerprint(job: &Job) -> String {
    let parts = [identity(), &job.fingerprint];
    Fingerprint::default().with(&parts).finish()
}

/// What to call another build of Orogen, whose version may be this one's.
pub(crate) fn describe_other(generator: &str) -> String {
    if generator == orogen_bake::GENERATOR {
        format!("another build of {generator}")
    } else {
        generator.into()
    }
}
