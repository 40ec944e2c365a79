//! Pages as SVG.

use super::page::Page;
use super::size::PageSize;
use crate::write::drawing::{Graphic, Paint, SvgNode};
use crate::write::words::escape_markup;

pub(super) fn document(PageSize { width, height }: PageSize, pages: &[Page]) -> String {
    let whole = height * pages.len() as f32;
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{whole:.2}pt" viewBox="0 0 {width} {whole:.2}" font-family="'Noto Sans', Helvetica, Arial, sans-serif" stroke-linejoin="round">
<rect width="100%" height="100%" fill="white"/>
"#
    );
    for (earlier, page) in pages.iter().enumerate() {
        svg += &format!("<g transform=\"translate(0 {:.2})\">\n", height * earlier as f32);
        svg.extend(page.0.iter().map(element));
        svg += "</g>\n";
    }
    svg + "</svg>\n"
}

fn element(graphic: &Graphic) -> String {
    let SvgNode { name, attributes, style, text } = SvgNode::of(graphic, Paint::hex);
    let pairs = attributes.into_iter().chain(style);
    let attributes = String::from_iter(pairs.map(|(key, value)| format!(" {key}=\"{value}\"")));
    match graphic {
        Graphic::Text(_) => format!("<{name}{attributes}>{}</{name}>\n", escape_markup(&text)),
        _ => format!("<{name}{attributes}/>\n"),
    }
}
