//! Turns an HTML mail into the text that its sender saw, with quotes marked by `>`.

use html2text::render::TextDecorator;

/// Parsing time grows with the square of the nesting, so only so many tags are read.
const MOST_TAGS: usize = 6000;
const MOST_BYTES: usize = 1 << 20;
/// Wide enough that no line is wrapped.
const WIDTH: usize = 100_000;
/// What was struck out, and the quotes and signatures that have no mark but a class.
const HIDDEN: &str = "s, del, strike, .yahoo_quoted, .gmail_attr, .moz-cite-prefix, \
    .gmail_signature, .moz-signature, #Signature, .protonmail_signature_block, \
    .moz-forward-container { display: none; }";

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

/// The text, and whether the mail was too long to read to its end.
pub(crate) fn to_text(html: &str) -> Option<(String, bool)> {
    let last_tag = html.match_indices('<').nth(MOST_TAGS).map_or(html.len(), |(at, _)| at);
    let read = &html[..html.floor_char_boundary(last_tag.min(MOST_BYTES))];
    let config = html2text::config::with_decorator(Bare).add_css(HIDDEN).ok()?;
    let config = config.raw_mode(true).link_footnotes(false).allow_width_overflow();
    // One mail that trips the converter must not stop the others.
    let convert = std::panic::AssertUnwindSafe(|| config.string_from_read(read.as_bytes(), WIDTH));
    Some((std::panic::catch_unwind(convert).ok()?.ok()?, read.len() < html.len()))
}
