//! Figures with words above and below them, as an SVG picture or a LaTeX document with TikZ.

use std::fmt::Write;

use svg::Document;
use svg::node::element::{Circle, Group, Line, Polygon, Rectangle, Text};

use super::Figure;
use super::ink::{Anchor, FONT_SIZE, Ink, LETTER_WIDTH, Place, Shape, Tone};
use crate::text::{one_line, printable, wrap};

const LEAST_WIDTH: i32 = 560;
const MARGIN: i32 = 20;
const LINE_HEIGHT: i32 = 18;
/// The room for a figure on an A4 page, in points.
const PAPER_ROOM: (f64, f64) = (480.0, 600.0);
const COLOURS: [(&str, &str); 4] =
    [("plain", "222222"), ("faint", "999999"), ("found", "1F5FBF"), ("pruned", "C62828")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    Svg,
    Tikz,
}

impl Paper {
    pub const NAMES: [(&str, Paper); 3] = [("svg", Paper::Svg), ("tikz", Paper::Tikz), ("tex", Paper::Tikz)];

    pub fn named(name: &str) -> Option<Paper> {
        Paper::NAMES.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, paper)| paper)
    }
}

/// Each figure has a paragraph before it and one after.
#[derive(Default)]
pub struct Page(Vec<(String, Ink, String)>);

impl Page {
    pub fn add<M>(&mut self, before: &str, figure: &Figure<M>, after: &str) {
        let plain = |text: &str| one_line(&printable(text)).replace(['\u{fffe}', '\u{ffff}'], "");
        self.0.push((plain(before), figure.ink(), plain(after)));
    }

    pub fn write(&self, paper: Paper) -> String {
        if paper == Paper::Svg { self.svg() } else { self.latex() }
    }

    fn svg(&self) -> String {
        let width = self.0.iter().map(|(_, ink, _)| ink.size.0).fold(LEAST_WIDTH, i32::max);
        let (mut parts, mut y) = (Group::new(), MARGIN);
        let placed = |ink: &Ink, (x, y): Place| {
            ink.shapes.iter().fold(Group::new().set("transform", format!("translate({x},{y})")), svg_shape)
        };
        for (before, figure, after) in &self.0 {
            let [before, after] = [before, after].map(|words| paragraph(words, width));
            for ink in [&before, figure, &after] {
                parts = parts.add(placed(ink, (MARGIN + (width - ink.size.0) / 2, y)));
                y += ink.size.1;
            }
            y += MARGIN;
        }
        let (width, height) = (width + 2 * MARGIN, y);
        let document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "sans-serif")
            .set("font-size", FONT_SIZE)
            .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"))
            .add(parts);
        format!("{document}\n")
    }

    fn latex(&self) -> String {
        let mut text =
            "\\documentclass[a4paper]{article}\n\\usepackage[margin=2cm]{geometry}\n\\usepackage{tikz}\n"
                .to_owned();
        text.extend(COLOURS.map(|(name, colour)| format!("\\definecolor{{{name}}}{{HTML}}{{{colour}}}\n")));
        text += "\\setlength{\\parindent}{0pt}\n\\begin{document}\n";
        for (before, ink, after) in &self.0 {
            // The coordinates are scaled, since TeX knows no length beyond 16,384 points.
            let scale =
                (PAPER_ROOM.0 / f64::from(ink.size.0)).min(PAPER_ROOM.1 / f64::from(ink.size.1)).min(0.9);
            let style = format!("every node/.style={{scale={:.4}, inner sep=0pt}}", 1.2 * scale);
            let _ = writeln!(
                text,
                "\n\\begin{{minipage}}{{\\linewidth}}\n{}\n\\begin{{center}}\n\\begin{{tikzpicture}}[{style}]",
                tex(before)
            );
            text.extend(ink.shapes.iter().map(|shape| tikz_shape(shape, scale)));
            let _ = writeln!(
                text,
                "\\end{{tikzpicture}}\n\\end{{center}}\n{}\n\\end{{minipage}}\n\\par\\vspace{{8mm}}",
                tex(after)
            );
        }
        text + "\n\\end{document}\n"
    }
}

fn paragraph(words: &str, width: i32) -> Ink {
    let rows = wrap(words, (width / LETTER_WIDTH) as usize);
    let mut ink = Ink { size: (width, rows.len() as i32 * LINE_HEIGHT), shapes: Vec::new() };
    (0..).zip(rows).for_each(|(row, text)| {
        ink.write((0, row * LINE_HEIGHT + LINE_HEIGHT / 2), &text, Anchor::Start, Tone::Plain)
    });
    ink
}

fn svg_shape(group: Group, (shape, tone): &(Shape, Tone)) -> Group {
    let colour = format!("#{}", COLOURS[*tone as usize].1);
    match shape {
        Shape::Line { ends: [from, to], is_bold } => {
            let line = Line::new().set("x1", from.0).set("y1", from.1).set("x2", to.0).set("y2", to.1);
            group.add(line.set("stroke", colour).set("stroke-width", 1 + i32::from(*is_bold)))
        }
        Shape::Polygon(corners) => {
            let points: Vec<_> = corners.iter().map(|(x, y)| format!("{x},{y}")).collect();
            group
                .add(Polygon::new().set("points", points.join(" ")).set("fill", "none").set("stroke", colour))
        }
        Shape::Circle((x, y), radius) => group.add(
            Circle::new()
                .set("cx", *x)
                .set("cy", *y)
                .set("r", *radius)
                .set("fill", "none")
                .set("stroke", colour),
        ),
        Shape::Text { at: (x, y), text, anchor, is_fixed_width } => {
            let words = Text::new(text).set("x", *x).set("y", y + FONT_SIZE / 3).set("fill", colour);
            let words = words.set("text-anchor", ["start", "middle", "end"][*anchor as usize]);
            group.add(if *is_fixed_width { words.set("font-family", "monospace") } else { words })
        }
    }
}

fn tikz_shape((shape, tone): &(Shape, Tone), scale: f64) -> String {
    let (colour, point) = (COLOURS[*tone as usize].0, |&(x, y): &Place| {
        format!("({:.1}pt,{:.1}pt)", f64::from(x) * scale, f64::from(-y) * scale)
    });
    match shape {
        Shape::Line { ends: [from, to], is_bold } => {
            format!(
                "\\draw[{colour}{}] {} -- {};\n",
                if *is_bold { ", very thick" } else { "" },
                point(from),
                point(to)
            )
        }
        Shape::Polygon(corners) => {
            format!(
                "\\draw[{colour}] {} -- cycle;\n",
                corners.iter().map(point).collect::<Vec<_>>().join(" -- ")
            )
        }
        Shape::Circle(middle, radius) => {
            format!("\\draw[{colour}] {} circle ({:.1}pt);\n", point(middle), f64::from(*radius) * scale)
        }
        Shape::Text { at, text, anchor, is_fixed_width } => {
            let (anchor, font) = (
                ["west", "center", "east"][*anchor as usize],
                if *is_fixed_width { "\\ttfamily " } else { "" },
            );
            format!("\\node[{colour}, anchor={anchor}] at {} {{{font}{}}};\n", point(at), tex(text))
        }
    }
}

/// Text that plain pdfLaTeX sets as it stands. A letter that it has no glyph for is given by its number.
fn tex(text: &str) -> String {
    const MATHS: [(char, &str); 16] = [
        ('α', "\\alpha"),
        ('β', "\\beta"),
        ('ε', "\\varepsilon"),
        ('∞', "\\infty"),
        ('≥', "\\geq"),
        ('≤', "\\leq"),
        ('≈', "\\approx"),
        ('×', "\\times"),
        ('·', "\\cdot"),
        ('√', "\\surd"),
        ('…', "\\ldots"),
        ('<', "<"),
        ('>', ">"),
        ('|', "|"),
        ('\\', "\\backslash"),
        ('~', "\\sim"),
    ];
    let spell = |(at, sign): (usize, char)| match MATHS.iter().find(|(known, _)| *known == sign) {
        Some((_, maths)) => format!("${{{maths}}}$"),
        None if sign == '-' && !text[..at].ends_with(char::is_alphabetic) => "${-}$".to_owned(),
        None if "#$%&_{}".contains(sign) => format!("\\{sign}"),
        None if sign == '^' => "\\^{}".to_owned(),
        None if sign.is_ascii() || ('À'..='ÿ').contains(&sign) && !"ÐÞðþ".contains(sign) => {
            sign.to_string()
        }
        None => format!("[U+{:04X}]", u32::from(sign)),
    };
    text.char_indices().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::tex;

    #[test]
    fn no_sign_of_a_text_is_a_command_to_tex() {
        assert_eq!(tex(r"\input{a_b}%"), r"${\backslash}$input\{a\_b\}\%");
        assert_eq!(tex("α ≥ -3, cut-off"), r"${\alpha}$ ${\geq}$ ${-}$3, cut-off");
        assert_eq!(tex("é棋^"), r"é[U+68CB]\^{}");
    }
}
