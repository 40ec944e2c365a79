//! A graphic as an element of SVG, for a file or for the web page's script.

use serde::Serialize;

use super::graphic::{Graphic, Paint, Weight};
use super::plane::{Path, Point, Segment};

#[derive(Serialize)]
pub(crate) struct SvgNode {
    pub name: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    /// The attributes that are also properties of CSS.
    pub style: Vec<(&'static str, String)>,
    /// Not escaped.
    pub text: String,
}

impl SvgNode {
    pub fn of(graphic: &Graphic, colour: fn(Paint) -> String) -> Self {
        let path_node = |path, style| Self {
            name: "path",
            attributes: vec![("d", data(path))],
            style,
            text: String::new(),
        };
        match graphic {
            Graphic::Fill(path, paint) => path_node(path, vec![("fill", colour(*paint))]),
            Graphic::Stroke(path, pen) => {
                let mut style = vec![
                    ("fill", "none".to_owned()),
                    ("stroke", colour(pen.paint)),
                    ("stroke-width", number(pen.width)),
                    ("stroke-linecap", pen.cap.to_string()),
                ];
                if !pen.dashes.is_empty() {
                    let lengths = Vec::from_iter(pen.dashes.iter().copied().map(number));
                    style.push(("stroke-dasharray", lengths.join(" ")));
                }
                path_node(path, style)
            }
            Graphic::Text(label) => {
                let anchor = label.anchor.to_string();
                let mut style = vec![("fill", colour(label.paint)), ("text-anchor", anchor)];
                if label.weight == Weight::Bold {
                    style.push(("font-weight", "bold".to_owned()));
                }
                let measures = [("x", label.at.x), ("y", label.at.y), ("font-size", label.size)];
                let attributes = measures.map(|(name, value)| (name, number(value))).to_vec();
                Self { name: "text", attributes, style, text: label.text.clone() }
            }
        }
    }
}

fn number(value: f32) -> String {
    ((value * 100.0).round() / 100.0).to_string()
}

fn data(path: &Path) -> String {
    let pair = |point: Point| format!("{} {}", number(point.x), number(point.y));
    let command = |segment: &Segment| match *segment {
        Segment::Move(to) => format!("M{}", pair(to)),
        Segment::Line(to) => format!("L{}", pair(to)),
        Segment::Curve(points) => format!("C{}", points.map(pair).join(" ")),
        Segment::Close => "Z".to_owned(),
    };
    path.0.iter().map(command).collect()
}
