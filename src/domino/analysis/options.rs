//! What a shell adds to the settings of a file.

use super::parts::Home;

#[derive(Clone, Default)]
pub struct Options {
    /// Inputs that take the place of `@inputs`.
    pub inputs: Option<String>,
    /// A truth table will be asked for.
    pub wants_table: bool,
    /// Only one run is wanted, so no costly proof is waited for.
    pub skips_proof: bool,
    /// Without it, no part can be found.
    pub home: Option<Home>,
}
