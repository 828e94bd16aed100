//! What holds for every language.

mod any_text;
mod grammars;
mod rewrites;
mod rules;
