//! Pages as SVG.

use super::PageSize;
use super::font::Weight;
use super::layout::{Anchor, Label, Page, Stroke};
use crate::write::words::escape_markup;

pub(super) fn document(PageSize(width, height): PageSize, pages: &[Page]) -> String {
    let whole = height * pages.len() as f32;
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{whole:.2}pt" viewBox="0 0 {width} {whole:.2}" font-family="'Noto Sans', Helvetica, Arial, sans-serif">
<rect width="100%" height="100%" fill="white"/>
"#
    );
    for (earlier, page) in pages.iter().enumerate() {
        svg += &format!("<g transform=\"translate(0 {:.2})\">\n", height * earlier as f32);
        svg += "<g stroke-linecap=\"square\">\n";
        svg.extend(page.strokes.iter().map(line));
        svg += "</g>\n";
        svg.extend(page.labels.iter().map(text));
        svg += "</g>\n";
    }
    svg + "</svg>\n"
}

fn line(Stroke { from, to, width, grey }: &Stroke) -> String {
    let path = format!("M{:.2} {:.2}L{:.2} {:.2}", from.x, from.y, to.x, to.y);
    let colour = format!("{:02x}", (grey * 255.0) as u8).repeat(3);
    format!("<path d=\"{path}\" stroke=\"#{colour}\" stroke-width=\"{width:.2}\"/>\n")
}

fn text(Label { text, at, anchor, size, weight }: &Label) -> String {
    let anchor = match anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let weight = if *weight == Weight::Bold { " font-weight=\"bold\"" } else { "" };
    let (x, y, text) = (at.x, at.y, escape_markup(text));
    format!(
        "<text x=\"{x:.2}\" y=\"{y:.2}\" font-size=\"{size:.2}\" text-anchor=\"{anchor}\"{weight}>{text}</text>\n"
    )
}
