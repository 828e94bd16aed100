//! Asks everything of a text, and checks what holds for any answer. The fuzz targets use it too.

use std::{io, sync::Arc};
use topple::report::{Input, Options};
use topple::text::{Span, Text, decode};

pub fn exercise(language: &str, bytes: &[u8]) {
    let (source, encoding, is_faithful) = decode(bytes.into());
    assert!(!is_faithful || encoding.encode(&source) == bytes);
    let is_sound = |span: &Span| source.get(span.clone()).is_some();
    let analyze = topple::languages::by_id(language).unwrap().analyze;
    let (whole, rope) = (Arc::new(Text::new(&*source)), Arc::new(Text::editable(&source)));
    let extracted =
        analyze(Input { text: whole.clone(), options: Options { extract: true, ..Options::default() }, earlier: None });
    assert!(extracted.diagnostics().all(|it| is_sound(&it.span)) && !extracted.summary().headline.is_empty());

    let [plain, analysis] = [&whole, &rope].map(|text| {
        analyze(Input { text: text.clone(), options: Options { unsaved: true, ..Options::default() }, earlier: None })
    });
    assert_eq!(plain.summary().values, analysis.summary().values);
    let diagnostics: Vec<_> = analysis.diagnostics().collect();
    assert!(diagnostics.is_sorted_by_key(|it| it.span.start));
    for diagnostic in &diagnostics {
        assert!(is_sound(&diagnostic.span) && diagnostic.related.iter().all(|(span, _)| is_sound(span)));
        assert!(diagnostic.fixes.iter().flat_map(|fix| &fix.edits).all(|edit| is_sound(&edit.span)));
    }
    if !diagnostics.iter().any(|it| it.rule.unreadable) {
        assert!(analysis.format().iter().all(|edit| is_sound(&edit.span)));
    }
    let tokens = analysis.tokens(rope.all());
    assert!(tokens.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start));
    assert!(tokens.iter().all(|token| !token.span.is_empty() && !source[token.span.clone()].contains(['\r', '\n'])));
    assert!(analysis.hints(rope.all()).iter().all(|hint| source.is_char_boundary(hint.at)));
    assert!(analysis.outline().iter().all(|symbol| is_sound(&symbol.span)));
    analysis.run(Some(1), &mut io::sink()).unwrap();
    let _ = (analysis.lenses(), analysis.timeline(), analysis.render(None, true));

    let places =
        rope.all().chain([rope.end()]).filter(|&at| source.is_char_boundary(at) && !source[..at].ends_with('\r'));
    for at in places.step_by(1 + source.len() / 16) {
        assert!(analysis.hover(at).is_none_or(|hover| is_sound(&hover.span)));
        assert!(
            [analysis.definition(at), analysis.references(at), analysis.highlights(at)].concat().iter().all(is_sound)
        );
        assert!(analysis.completions(at).iter().all(|completion| is_sound(&completion.span)));
        let actions = analysis.actions(at..at).into_iter().chain(analysis.actions(rope.start()..at));
        // A solution is as long as the text asks for, not as the text is.
        let edits = actions
            .filter(|action| !action.title.starts_with("Finish") || action.title.len() < 32)
            .filter_map(|action| action.edits.ok());
        assert!(edits.flat_map(|edits| edits()).all(|edit| is_sound(&edit.span)));
    }
}
