//! The parts of a self-contained HTML report.

use base64::{Engine, engine::general_purpose::STANDARD};
use vblank_rom::printable;

use crate::Picture;

const STYLE: &str = "\
body { font: 15px/1.5 system-ui, sans-serif; max-width: 1100px; margin: 2em auto; padding: 0 1em;
  background: #14141c; color: #e4e4ee }
h2 { font-size: 1.15em; margin-top: 2em; padding-top: 1em; border-top: 1px solid #3a3a4c; white-space: pre-wrap }
.row { display: flex; flex-wrap: wrap; gap: 1.5em; align-items: flex-start; margin: 1em 0 }
figure { margin: 0 } figcaption, th { color: #9c9cb4; font-weight: normal; text-align: left }
img { image-rendering: pixelated; outline: 1px solid #3a3a4c; max-width: 100% }
table { border-collapse: collapse } td, th { padding: 1px 1.2em 1px .4em; vertical-align: top }
td { font-family: ui-monospace, monospace; overflow-wrap: anywhere } .marked { background: #5a2038 }";

/// Text made safe for an element or an attribute.
fn escape(text: &str) -> String {
    let lines = Vec::from_iter(text.lines().map(printable));
    quick_xml::escape::escape(lines.join("\n")).into_owned()
}

/// A whole page. `body` is HTML.
pub(crate) fn page(title: &str, body: &str) -> String {
    let title = escape(title);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n\
         <style>\n{STYLE}\n</style>\n<h1>{title}</h1>\n{body}</html>\n"
    )
}

pub(crate) fn heading(text: &str) -> String {
    format!("<h2>{}</h2>\n", escape(text))
}

/// Parts side by side.
pub(crate) fn row(parts: &[String]) -> String {
    format!("<div class=\"row\">\n{}</div>\n", parts.concat())
}

/// A captioned picture, enlarged by the largest whole number that keeps it within `room` pixels.
pub(crate) fn figure(caption: &str, picture: &Picture, room: usize) -> String {
    let (caption, png) = (escape(caption), STANDARD.encode(picture.png()));
    let width = picture.size().0 * (room / picture.size().0).max(1);
    format!(
        "<figure><img alt=\"{caption}\" width=\"{width}\" src=\"data:image/png;base64,{png}\">\
         <figcaption>{caption}</figcaption></figure>\n"
    )
}

/// A table whose rows are each marked or not.
pub(crate) fn table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = ([String; N], bool)>,
) -> String {
    let mut html = format!(
        "<table>\n<tr>{}</tr>\n",
        headings.map(|text| format!("<th>{text}</th>")).concat()
    );
    for (cells, marked) in rows {
        let class = if marked { " class=\"marked\"" } else { "" };
        let cells = cells
            .map(|text| format!("<td>{}</td>", escape(&text)))
            .concat();
        html += &format!("<tr{class}>{cells}</tr>\n");
    }
    html + "</table>\n"
}
