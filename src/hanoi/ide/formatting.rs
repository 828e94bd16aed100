use super::convert::{is_native, native_pegs};
use crate::hanoi::analysis::Analysis;
use crate::hanoi::syntax::native::setting_lines::is_pasted_text;
use crate::hanoi::syntax::{Piece, PieceKind, Setting, SettingLine};
use crate::text::{Edit, Line};
use itertools::Itertools;

/// Pasted moves are left as they are.
pub fn formatting(analysis: &Analysis) -> Vec<Edit> {
    if !is_native(analysis) {
        return Vec::new();
    }
    let mut pieces = analysis.script.pieces().peekable();
    analysis.text.tidy_lines(|line| {
        let on_line = pieces
            .peeking_take_while(|piece| piece.start < line.next)
            .collect_vec();
        let whole = on_line
            .first()
            .filter(|piece| piece.span() == (line.start..line.next));
        whole
            .and_then(|piece| tidy(analysis, piece, line))
            .unwrap_or_else(|| line.text.trim_end().into())
    })
}

fn tidy(analysis: &Analysis, piece: &Piece, line: &Line) -> Option<String> {
    // Below the moves, `Disks: 3` is a line of a report, and without its colon it would be an error.
    let is_above = analysis
        .first_move
        .as_ref()
        .is_none_or(|first| piece.start < first.start);
    let content = match &piece.shape.kind {
        PieceKind::Setting(setting)
            if is_above && !is_pasted_text(&analysis.text, piece, setting) =>
        {
            tidy_setting(setting, line)
        }
        _ => native_pegs(&analysis.text, piece).map(|(from, to)| format!("{from} -> {to}"))?,
    };
    let rest = line.text[piece.shape.content.end..].trim_end();
    Some(format!(
        "{}{}{rest}",
        content.trim_end(),
        if rest.starts_with('#') { " " } else { "" }
    ))
}

fn tidy_setting(written: &SettingLine, line: &Line) -> String {
    let is_position = matches!(written.setting, Setting::Start | Setting::Goal);
    let separators: &[char] = if is_position {
        &[' ', '\t']
    } else {
        &[' ', '\t', ',']
    };
    let mut values = line.text[written.value.clone()]
        .split(separators)
        .filter(|value| !value.is_empty());
    format!("{} {}", written.setting.key(), values.join(" "))
}
