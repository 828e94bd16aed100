//! A picture, written as it is drawn. A user's text enters it only through [`Svg::label`].

use crate::text::printable;
use itertools::Itertools;
use std::fmt::Display;
use std::io::{self, Write};

/// What a picture shows of a run.
#[derive(Clone, Copy, PartialEq)]
pub enum Shot {
    /// One tick of a grid, or the pegs after so many moves.
    Tick(usize),
    End,
    /// The whole run, again and again.
    Animation,
}

impl Shot {
    pub fn tick(self) -> Option<usize> {
        match self {
            Self::Tick(tick) => Some(tick),
            Self::End | Self::Animation => None,
        }
    }
}

pub struct Svg<'a> {
    out: &'a mut dyn Write,
}

impl<'a> Svg<'a> {
    pub const PAPER: &'static str = "#f7f4ec";
    pub const INK: &'static str = "#2b3240";

    pub fn open(out: &'a mut dyn Write, width: usize, height: usize) -> io::Result<Self> {
        let size = format!(r#"width="{width}" height="{height}""#);
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">"#
        )?;
        writeln!(out, r#"<rect {size} rx="8" fill="{}"/>"#, Self::PAPER)?;
        Ok(Self { out })
    }

    pub fn close(self) -> io::Result<()> {
        writeln!(self.out, "</svg>")
    }

    /// Adds an element, with `inner` inside it.
    pub fn add(
        &mut self,
        name: &str,
        attributes: impl Display,
        inner: impl Display,
    ) -> io::Result<()> {
        writeln!(self.out, "<{name} {attributes}>{inner}</{name}>")
    }

    /// Text that is centred on `x`.
    pub fn label(&mut self, x: usize, y: usize, text: &str) -> io::Result<()> {
        self.text(x, y, "middle", text)
    }

    /// `anchor` is `start`, `middle` or `end`.
    pub fn text(&mut self, x: usize, y: usize, anchor: &str, text: &str) -> io::Result<()> {
        let text = printable(text)
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;")
            .replace(char::is_control, " ");
        let style = format!(
            r#"text-anchor="{anchor}" font-family="sans-serif" font-size="16" fill="{}""#,
            Self::INK
        );
        self.add("text", format_args!(r#"x="{x}" y="{y}" {style}"#), text)
    }

    /// An endless animation that takes `attribute` through values, each at its time in seconds.
    pub fn animation(attribute: &str, frames: &[(f64, &str)], period: f64) -> String {
        let (Some(first), Some(last)) = (frames.first(), frames.last()) else {
            return String::new();
        };
        let all = [&[(0.0, first.1)], frames, &[(period, last.1)]].concat();
        let times = all
            .iter()
            .map(|(time, _)| format!("{:.6}", time / period))
            .join(";");
        let values = all.iter().map(|(_, value)| value).join(";");
        let (element, kind) = match attribute {
            "transform" => ("animateTransform", r#" type="translate""#),
            _ => ("animate", ""),
        };
        let timing = format!(r#"dur="{period:.2}s" repeatCount="indefinite" keyTimes="{times}""#);
        format!(r#"<{element} attributeName="{attribute}"{kind} {timing} values="{values}"/>"#)
    }
}
