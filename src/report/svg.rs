//! A picture. A file's text enters it only through [`Svg::label`], which escapes it.

use std::fmt;

pub struct Svg {
    width: usize,
    height: usize,
    body: String,
}

impl Svg {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, body: String::new() }
    }

    /// Adds an element, with `inner` inside it.
    pub fn add(&mut self, name: &str, attributes: &str, inner: &str) {
        self.body += &format!("<{name} {attributes}>{inner}</{name}>\n");
    }

    pub fn label(&mut self, x: usize, y: usize, text: &str) {
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace(char::is_control, " ");
        let style = r##"text-anchor="middle" font-family="sans-serif" font-size="16" fill="#2b3240""##;
        self.add("text", &format!(r#"x="{x}" y="{y}" {style}"#), &text);
    }

    /// An endless animation that takes `attribute` through values, each at its time in seconds.
    pub fn animation(attribute: &str, frames: &[(f64, &str)], period: f64) -> String {
        let (Some(first), Some(last)) = (frames.first(), frames.last()) else { return String::new() };
        let all = [&[(0.0, first.1)], frames, &[(period, last.1)]].concat();
        let times: Vec<_> = all.iter().map(|frame| format!("{:.6}", frame.0 / period)).collect();
        let values: Vec<_> = all.iter().map(|frame| frame.1).collect();
        let (element, kind) = match attribute {
            "transform" => ("animateTransform", r#" type="translate""#),
            _ => ("animate", ""),
        };
        let timing = format!(r#"dur="{period:.2}s" repeatCount="indefinite" keyTimes="{}""#, times.join(";"));
        format!(r#"<{element} attributeName="{attribute}"{kind} {timing} values="{}"/>"#, values.join(";"))
    }
}

impl fmt::Display for Svg {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { width, height, body } = self;
        let size = format!(r#"width="{width}" height="{height}""#);
        writeln!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">"#)?;
        writeln!(f, r##"<rect {size} rx="8" fill="#f7f4ec"/>"##)?;
        writeln!(f, "{body}</svg>")
    }
}
