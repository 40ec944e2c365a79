//! The files of the page, which are built into the program.

macro_rules! files {
    (own: $($own:literal)+; shared: $($shared:literal)+) => {
        &[
            $(($own, include_str!(concat!("page/", $own))),)+
            $((
                concat!("explanation/", $shared),
                include_str!(concat!("../write/explanation/html/", $shared)),
            ),)+
        ]
    };
}

const FILES: &[(&str, &str)] = files! {
    own: "index.html" "workbench.css" "icon.svg" "main.js" "host.js" "library.js"
        "shared.js" "elements.js" "tasks.js" "work.js" "saves.js" "links.js"
        "board.js" "selection.js" "keys.js" "entry.js" "help.js" "practice.js"
        "steps.js" "draft.js" "palette.js" "analysis.js" "opening.js" "sharing.js";
    shared: "parts.css" "data.js" "dom.js" "layout.js" "signs.js" "sets.js"
        "arrows.js" "grid.js" "colours.js" "panel.js"
};

/// The media type and the text of the file at `path`.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let path = if path.is_empty() { "index.html" } else { path };
    let &(_, text) = FILES.iter().find(|&&(own, _)| own == path)?;
    let media_type = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((media_type, text))
}
