//! Lays a page out as HTML. Styles are inline, since mail programs drop all others.

use std::borrow::Cow;

use html_escape::encode_double_quoted_attribute;
use junkbot_text::printable;

use super::{Block, MailFrame, Page, Table};

const BODY: &str = "max-width:620px;margin:auto;padding:12px;background:#fffdf8;color:#2b2118;\
    font:16px/1.45 system-ui,sans-serif;overflow-wrap:anywhere";
const FAINT: &str = "color:#6f6253;font-size:13px";
/// A bar that survives copying, so that a pasted line is still a quote.
const BAR: &str = "<span style=\"color:#c9b99f\">|</span>";

/// Makes text safe anywhere in HTML.
pub fn escape(text: &str) -> Cow<'_, str> {
    match printable(text) {
        Cow::Borrowed(text) => encode_double_quoted_attribute(text),
        Cow::Owned(text) => encode_double_quoted_attribute(&text).into_owned().into(),
    }
}

fn element(out: &mut String, tag: &str, style: &str, text: &str) {
    let style = if style.is_empty() { String::new() } else { format!(" style=\"{style}\"") };
    out.extend(["<", tag, &style, ">", &escape(text).replace('\n', "<br>"), "</", tag, ">\n"]);
}

fn table(out: &mut String, table: &Table, bar: &str) {
    out.push_str(
        "<table cellpadding=4 style=\"border-collapse:collapse;width:100%;text-align:right\">\n",
    );
    for (number, row) in std::iter::once(&table.headings).chain(&table.rows).enumerate() {
        out.push_str(if number % 2 == 1 { "<tr bgcolor=\"#f5eedf\">" } else { "<tr>" });
        out.extend((!bar.is_empty()).then_some(["<td>", bar]).into_iter().flatten());
        let tag = if number == 0 { "<th" } else { "<td" };
        for (column, cell) in row.iter().enumerate() {
            let words = " align=left width=99%>";
            out.extend([
                tag,
                if column == table.words_column { words } else { " nowrap>" },
                &escape(cell),
            ]);
        }
        out.push('\n');
    }
    out.push_str("</table>\n");
}

impl Page {
    /// The blocks, with the map shown from a URL.
    pub fn html(&self, picture_url: &str, in_mail: bool) -> String {
        let mut out = String::new();
        let bar = if in_mail { BAR } else { "" };
        for block in &self.blocks {
            match block {
                Block::Heading(text) => {
                    let style = "font-size:18px;margin:22px 0 8px;border-bottom:2px solid #d9822b";
                    element(&mut out, "h2", style, text);
                }
                Block::Paragraph(text) => element(&mut out, "p", "", text),
                Block::Alert(text) => {
                    let style = "background:#fde9c8;border-left:5px solid #b4500f;padding:8px 12px";
                    element(&mut out, "p", style, text);
                }
                Block::Small(text) => element(&mut out, "p", FAINT, text),
                Block::List(items) => {
                    out.push_str("<ul style=\"padding-left:22px\">\n");
                    items.iter().for_each(|item| element(&mut out, "li", "", item));
                    out.push_str("</ul>\n");
                }
                Block::Quote(lines) => {
                    out.push_str(
                        "<div style=\"background:#f5eedf;padding:8px;font:14px/1.5 monospace\">\n",
                    );
                    for line in lines {
                        out.extend([
                            "<div style=\"white-space:pre-wrap\">",
                            bar,
                            " ",
                            &escape(line),
                            "</div>\n",
                        ]);
                    }
                    out.push_str("</div>\n");
                }
                Block::Table(rows) => table(&mut out, rows, bar),
                Block::Map(view) => {
                    let (url, alt) = (escape(picture_url), view.caption());
                    out += &format!(
                        "<p><img src=\"{url}\" alt=\"{alt}\" style=\"max-width:100%\"></p>\n"
                    );
                    element(&mut out, "p", FAINT, &view.key(true));
                }
            }
        }
        out
    }

    pub fn mail_html(&self, frame: &MailFrame) -> String {
        let mut out = String::from("<!doctype html>\n<html lang=en><meta charset=utf-8>\n");
        out += "<meta name=viewport content=\"width=device-width\">\n";
        out += &format!("<body><div style=\"{BODY}\">\n");
        element(&mut out, "div", FAINT, frame.opening_mark);
        element(&mut out, "h1", "font-size:22px;margin:0 0 12px", &self.title);
        out += &self.html(frame.picture_url, true);
        element(&mut out, "div", FAINT, frame.closing_mark);
        out + "</div></body></html>\n"
    }
}
