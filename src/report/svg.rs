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

/// How a picture is taken.
#[derive(Clone, Copy)]
pub struct Framing {
    pub shot: Shot,
    /// In pixels. Without it a picture has its own size, as far as that fits in a square of the usual side.
    pub width: Option<u32>,
    /// How many times as fast as usual an animation runs.
    pub speed: f64,
}

impl Framing {
    pub const USUAL_SIDE: u32 = 1600;
}

impl From<Shot> for Framing {
    fn from(shot: Shot) -> Self {
        Self {
            shot,
            width: None,
            speed: 1.0,
        }
    }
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
        Self::scaled(out, width, height, width)
    }

    /// A picture that is drawn in one size, and shown with another width.
    pub fn scaled(
        out: &'a mut dyn Write,
        width: usize,
        height: usize,
        shown_width: usize,
    ) -> io::Result<Self> {
        let shown = format!(
            r#"width="{shown_width}" height="{}""#,
            (height * shown_width).div_ceil(width)
        );
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" {shown} viewBox="0 0 {width} {height}">"#
        )?;
        writeln!(
            out,
            r#"<rect width="{width}" height="{height}" rx="8" fill="{}"/>"#,
            Self::PAPER
        )?;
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

    /// `anchor` is `start`, `middle` or `end`. A rim of paper keeps the text readable over lines.
    pub fn text(&mut self, x: usize, y: usize, anchor: &str, text: &str) -> io::Result<()> {
        let text = printable(text)
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;")
            .replace(char::is_control, " ");
        let style = format!(
            r#"text-anchor="{anchor}" font-family="sans-serif" font-size="16" fill="{}" stroke="{}" stroke-width="3" paint-order="stroke""#,
            Self::INK,
            Self::PAPER
        );
        self.add("text", format_args!(r#"x="{x}" y="{y}" {style}"#), text)
    }

    /// An endless animation that takes `attribute` through values, each at its time in seconds at the usual `speed` of 1.
    pub fn animation(attribute: &str, frames: &[(f64, &str)], period: f64, speed: f64) -> String {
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
        let timing = format!(
            r#"dur="{:.2}s" repeatCount="indefinite" keyTimes="{times}""#,
            period / speed
        );
        format!(r#"<{element} attributeName="{attribute}"{kind} {timing} values="{values}"/>"#)
    }
}
