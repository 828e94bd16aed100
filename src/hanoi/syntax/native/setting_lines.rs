//! The settings on the lines above a script's moves.

use super::values::{Numbering, RuleSet, Stacks};
use crate::hanoi::syntax::script::Piece;
use crate::hanoi::syntax::settings::{Origin, Setting, Settings};
use crate::hanoi::syntax::shape::{PieceKind, SettingLine};
use crate::report::words::nearest;
use crate::text::{Span, Text};

/// What the setting lines hold besides values.
#[derive(Default)]
pub struct SettingLines {
    /// The values of `allow`.
    pub allowed: Vec<Span>,
    pub faults: Vec<FaultyLine>,
}

pub struct FaultyLine {
    pub setting: Setting,
    /// Where the value is, or the whole line if it has none.
    pub span: Span,
    pub fault: LineFault,
}

pub enum LineFault {
    /// The value is not what the setting takes.
    Malformed { written: String },
    /// An earlier line gave another value.
    Repeated { first: Span },
}

impl SettingLines {
    /// Adds the lines among the pieces `above` the moves to `settings`. A flag wins over a line.
    pub fn read<'a>(
        text: &Text,
        above: impl Iterator<Item = Piece<'a>>,
        settings: &mut Settings,
    ) -> Self {
        let mut lines = Self::default();
        for piece in above {
            let PieceKind::Setting(line) = &piece.shape.kind else {
                continue;
            };
            if is_pasted_text(text, &piece, line) {
                continue;
            }
            let setting = line.setting;
            let value = piece.absolute(&line.value);
            let written = text.slice(value.clone());
            let span = if value.is_empty() {
                piece.content()
            } else {
                value
            };
            match add(settings, setting, written.trim(), &span) {
                Ok(()) if setting == Setting::Allow => lines.allowed.push(span),
                Ok(()) => {}
                Err(fault) => lines.faults.push(FaultyLine {
                    setting,
                    span,
                    fault,
                }),
            }
        }
        lines
    }
}

fn add(
    settings: &mut Settings,
    setting: Setting,
    written: &str,
    span: &Span,
) -> Result<(), LineFault> {
    let earlier_line = settings.origins.of(setting).span();
    let is_flag = settings.has(setting) && earlier_line.is_none();
    if is_flag {
        return Ok(());
    }
    let mut changed = settings.clone();
    if written.is_empty() || changed.set(setting, written).is_err() {
        return Err(LineFault::Malformed {
            written: written.into(),
        });
    }
    match earlier_line {
        Some(first) if changed != *settings => return Err(LineFault::Repeated { first }),
        Some(_) => {}
        None => {
            *settings = changed;
            settings.origins.record(setting, Origin::Line(span.clone()));
        }
    }
    Ok(())
}

/// Whether a line such as `Rules: standard` or `Start: 12/25/2026` is only pasted text.
///
/// These words often head a line of a program's output. So with a capital and a colon, they are a
/// setting only if a good value follows, or a slip such as `cyclc`.
pub fn is_pasted_text(text: &Text, piece: &Piece, line: &SettingLine) -> bool {
    let value = text.slice(piece.absolute(&line.value));
    let is_good = match line.setting {
        Setting::Start | Setting::Goal => value
            .parse::<Stacks>()
            .is_ok_and(|stacks| stacks.is_plain_position()),
        Setting::Rules => {
            value.parse::<RuleSet>().is_ok() || nearest(value.trim(), RuleSet::NAMES).is_some()
        }
        Setting::Numbering => value.parse::<Numbering>().is_ok(),
        _ => true,
    };
    let keyword = text.slice(piece.absolute(&line.keyword));
    !is_good && line.is_field && keyword.starts_with(char::is_uppercase)
}
