//! What every command gives.

use crate::domino::analysis::Analysis;
use crate::report::{Rewrite, verify};

/// Edits that have passed `verify`, with the analysis of the text that they lead to.
pub struct Rewritten {
    pub rewrite: Rewrite,
    pub grid: Analysis,
}

impl Rewritten {
    pub fn check(analysis: &Analysis, rewrite: Rewrite) -> Result<Self, String> {
        let grid = verify(analysis, &rewrite)?;
        Ok(Self { rewrite, grid })
    }
}
