//! Turns an HTML mail into the text that its sender saw, with quotes marked by `>`.

use html2text::render::TextDecorator;

/// Parsing time grows with the square of the nesting, so only so many tags are read.
const MOST_TAGS: usize = 6000;
const MOST_BYTES: usize = 1 << 20;
/// Wide enough that no line is wrapped.
const WIDTH: usize = 100_000;
/// What was struck out, and the quote that has no mark but a class.
const HIDDEN: &str = "s, del, strike, .yahoo_quoted { display: none; }";
/// How the tag around a signature is named.
const SIGNATURES: [&str; 4] =
    ["gmail_signature", "moz-signature", "protonmail_signature_block", "id=\"signature\""];

#[derive(Clone)]
struct Bare;

impl TextDecorator for Bare {
    type Annotation = ();

    fn decorate_link_start(&mut self, _: &str) -> (String, ()) {
        Default::default()
    }
    fn decorate_link_end(&mut self) -> String {
        String::new()
    }
    fn decorate_em_start(&self) -> (String, ()) {
        Default::default()
    }
    fn decorate_em_end(&self) -> String {
        String::new()
    }
    fn decorate_strong_start(&self) -> (String, ()) {
        Default::default()
    }
    fn decorate_strong_end(&self) -> String {
        String::new()
    }
    fn decorate_strikeout_start(&self) -> (String, ()) {
        Default::default()
    }
    fn decorate_strikeout_end(&self) -> String {
        String::new()
    }
    fn decorate_code_start(&self) -> (String, ()) {
        Default::default()
    }
    fn decorate_code_end(&self) -> String {
        String::new()
    }
    fn decorate_preformat_first(&self) {}
    fn decorate_preformat_cont(&self) {}
    fn decorate_image(&mut self, _: &str, _: &str) -> (String, ()) {
        Default::default()
    }
    fn header_prefix(&self, _: usize) -> String {
        String::new()
    }
    fn quote_prefix(&self) -> String {
        "> ".into()
    }
    fn unordered_item_prefix(&self) -> String {
        "- ".into()
    }
    fn ordered_item_prefix(&self, number: i64) -> String {
        format!("{number}. ")
    }
    fn make_subblock_decorator(&self) -> Bare {
        Bare
    }
}

/// Rewrites what programs say only through styles and classes into what the converter knows.
fn with_plain_marks(html: &str) -> String {
    let mut out = String::with_capacity(html.len());
    // For each open blockquote, whether it only indents.
    let mut quotes: Vec<bool> = Vec::new();
    let mut rest = html;
    while let Some((start, end)) =
        rest.find('<').and_then(|at| Some((at, at + rest[at..].find('>')? + 1)))
    {
        let (tag, lower) =
            (&rest[start..end], rest[start..end].to_ascii_lowercase().replace(": ", ":"));
        out.push_str(&rest[..start]);
        if lower.starts_with("<blockquote") {
            let indents =
                lower.contains("border:none") && lower.contains("40px") && !lower.contains("cite");
            quotes.push(indents);
            out.push_str(if indents { "<div>" } else { tag });
        } else if lower.starts_with("</blockquote") {
            out.push_str(if quotes.pop() == Some(true) { "</div>" } else { tag });
        } else {
            if SIGNATURES.iter().any(|name| lower.contains(name)) && !lower.contains("-empty") {
                out.push_str("<div>--</div>");
            }
            out.push_str(&tag.replace("line-through", "none;display:none"));
        }
        rest = &rest[end..];
    }
    out + rest
}

/// The text, and whether the mail was too long to read to its end.
pub(crate) fn to_text(html: &str) -> Option<(String, bool)> {
    let last_tag = html.match_indices('<').nth(MOST_TAGS).map_or(html.len(), |(at, _)| at);
    let read = &html[..html.floor_char_boundary(last_tag.min(MOST_BYTES))];
    let config = html2text::config::with_decorator(Bare).add_css(HIDDEN).ok()?;
    let config = config.use_doc_css().raw_mode(true).link_footnotes(false).allow_width_overflow();
    let marked = with_plain_marks(read);
    // One mail that trips the converter must not stop the others.
    let convert =
        std::panic::AssertUnwindSafe(|| config.string_from_read(marked.as_bytes(), WIDTH));
    Some((std::panic::catch_unwind(convert).ok()?.ok()?, read.len() < html.len()))
}
