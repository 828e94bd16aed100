//! Searches on boards. Knows nothing of text, spans, messages or JSON.

pub mod mend;
