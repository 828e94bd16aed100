//! Asks everything of a text, and checks what holds for any answer. The fuzz targets use it too.

use std::io;
use topple::languages::{Analysis, Language, Options};
use topple::report::{Effect, Shot, Version};
use topple::text::{Span, Text, decode};
use topple::{domino, hanoi};

pub fn exercise(language: &str, bytes: &[u8]) {
    let (source, encoding) = decode(bytes.to_vec());
    assert!(
        encoding
            .encode(&source)
            .is_none_or(|encoded| encoded == bytes)
    );
    let language = Language::by_id(language).unwrap();
    let is_sound = |span: &Span| source.get(span.clone()).is_some();
    let hanoi = hanoi::Settings {
        extract: true,
        ..hanoi::Settings::default()
    };
    let extracted = Analysis::new(
        language,
        Version::of(Text::new(&*source)),
        &Options {
            hanoi,
            ..Options::default()
        },
    );
    assert!(
        extracted.diagnostics().all(|found| is_sound(&found.span))
            && !extracted.summary().headline.is_empty()
    );

    let [plain, analysis] = [Text::new(&*source), Text::editable(&source)]
        .map(|text| Analysis::new(language, Version::of(text), &Options::default()));
    assert_eq!(
        plain.summary().figures.get(),
        analysis.summary().figures.get()
    );
    ask_about_whole(&analysis, &source);
    let text = analysis.text();
    let places = text
        .all()
        .chain([text.end()])
        .filter(|&at| source.is_char_boundary(at) && !source[..at].ends_with('\r'));
    for at in places.step_by(1 + source.len() / 16) {
        assert!(analysis.hover(at).is_none_or(|hover| is_sound(&hover.span)));
        assert!(
            [
                analysis.definition(at),
                analysis.references(at),
                analysis.document_highlights(at)
            ]
            .concat()
            .iter()
            .all(is_sound)
        );
        assert!(
            analysis
                .completion(at)
                .iter()
                .all(|completion| is_sound(&completion.edit.span))
        );
        for action in analysis
            .code_actions(at..at)
            .into_iter()
            .chain(analysis.code_actions(text.start()..at))
        {
            // A solution is as long as the text asks for, and not as the text is.
            if let Effect::Rewrite { size: ..4096, make } = action.effect
                && let Ok(rewrite) = make()
            {
                assert!(rewrite.edits.iter().all(|edit| is_sound(&edit.span)));
            }
        }
    }
}

fn ask_about_whole(analysis: &Analysis, source: &str) {
    let all = analysis.text().all();
    let is_sound = |span: &Span| source.get(span.clone()).is_some();
    let diagnostics: Vec<_> = analysis.diagnostics().collect();
    assert!(diagnostics.is_sorted_by_key(|found| found.span.start));
    for found in &diagnostics {
        assert!(is_sound(&found.span) && found.related.iter().all(|(span, _)| is_sound(span)));
        assert!(
            found
                .fixes
                .iter()
                .flat_map(|fix| &fix.rewrite.edits)
                .all(|edit| is_sound(&edit.span))
        );
    }
    if analysis.unreadable().next().is_none() {
        assert!(
            analysis
                .verified_formatting()
                .iter()
                .all(|edit| is_sound(&edit.span))
        );
    }
    let tokens = analysis.semantic_tokens(all.clone());
    assert!(
        tokens
            .windows(2)
            .all(|pair| pair[0].span.end <= pair[1].span.start)
    );
    assert!(
        tokens
            .iter()
            .all(|token| !token.span.is_empty()
                && !source[token.span.clone()].contains(['\r', '\n']))
    );
    assert!(
        analysis
            .inlay_hints(all)
            .iter()
            .all(|hint| source.is_char_boundary(hint.at))
    );
    assert!(
        analysis
            .document_symbols()
            .iter()
            .all(|symbol| is_sound(&symbol.span))
    );
    assert!(
        analysis
            .code_lenses()
            .iter()
            .all(|lens| !lens.title.is_empty())
    );
    analysis.print_result(Some(1), &mut io::sink()).unwrap();
    if let Analysis::Domino(grid) = analysis {
        assert!(
            domino::render::timeline(grid).is_ok()
                && domino::render::svg(grid, Shot::Animation.into(), &mut io::sink()).is_ok()
        );
    } else if let Analysis::Hanoi(script) = analysis {
        assert!(
            hanoi::render::timeline(script).is_ok()
                && hanoi::render::svg(script, Shot::Animation.into(), &mut io::sink()).is_ok()
        );
    }
}
