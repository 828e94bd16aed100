//! The exit code.

/// How a command has ended. Of several, the worst counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Clean,
    /// There are errors in the input.
    Faulty,
    /// The command could not do its job.
    Failed,
}

impl Status {
    pub fn faulty_if(condition: bool) -> Self {
        if condition { Self::Faulty } else { Self::Clean }
    }
}
