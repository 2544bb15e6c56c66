//! Finds and decodes the text of a mail.

use junkbot_text::{decode, unix_lines};
use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::{Encoding, Message, MessagePart, MimeHeaders, PartType};

use crate::phrases::{STUBS, each};
use crate::{Obstacle, Typed, Unreadable, flowed, html, unquote};

const MOST_ATTACHMENTS: usize = 10;

fn parameter<'a>(part: &'a MessagePart, name: &str) -> Option<&'a str> {
    part.content_type()?.attribute(name)
}

fn says(part: &MessagePart, name: &str, value: &str) -> bool {
    parameter(part, name).is_some_and(|given| given.eq_ignore_ascii_case(value))
}

/// The part's text, as its charset says unless that is missing or plainly wrong.
fn text_of(message: &Message, part: &MessagePart) -> Result<String, Unreadable> {
    let is_base64 =
        part.content_transfer_encoding().is_some_and(|name| name.eq_ignore_ascii_case("base64"));
    if part.is_encoding_problem && is_base64 {
        return Err(Unreadable::Encoding);
    }
    let (PartType::Text(text) | PartType::Html(text)) = &part.body else {
        return Ok(decode(part.contents()).into_owned());
    };
    // mail-parser keeps no bytes of a text that it has garbled, so they are taken out again.
    let is_garbled = text.contains(['\u{fffd}', '\0']) || text.starts_with("ï»¿");
    let raw = message.raw_message().get(part.offset_body as usize..part.offset_end as usize);
    let bytes = raw.filter(|_| is_garbled).and_then(|raw| match part.encoding {
        Encoding::Base64 => base64_decode(raw),
        Encoding::QuotedPrintable => quoted_printable_decode(raw),
        Encoding::None => Some(raw.to_vec()),
    });
    Ok(bytes.map_or_else(|| unix_lines(text), |bytes| decode(&bytes).into_owned()))
}

fn join_parts(message: &Message, ids: &[u32]) -> Result<Typed, Unreadable> {
    let (mut whole, mut is_partial) = (String::new(), false);
    let parts = ids.iter().filter_map(|&id| message.part(id));
    for part in parts.filter(|part| part.is_text() && part.attachment_name().is_none()).take(20) {
        let text = text_of(message, part)?;
        if part.is_text_html() {
            let (text, was_cut) = html::to_text(&text);
            whole += &text;
            is_partial = was_cut;
        } else if says(part, "format", "flowed") {
            whole += &flowed::unwrap(&text, says(part, "delsp", "yes"));
        } else {
            whole += &text;
        }
        if is_partial {
            break;
        }
        whole.push('\n');
    }
    let typed = unquote(&whole);
    if is_partial && typed.cut_at.is_none() {
        return Err(Unreadable::TooMuchHtml);
    }
    Ok(typed)
}

/// What the sender typed: from the plain part, or from the HTML where that tells more.
pub(crate) fn typed(message: &Message) -> Result<Typed, Unreadable> {
    let mut typed = join_parts(message, &message.text_body)?;
    let is_stub = typed.text.len() < 300
        && each(STUBS).any(|phrase| typed.text.to_lowercase().contains(phrase));
    let is_blank = typed.text.trim().is_empty();
    // HTML marks a quote that the plain part may leave unmarked, with the answer under it.
    let is_empty = is_blank && (!typed.has_quote || typed.cut_at.is_some());
    if (is_stub || is_empty) && message.html_body != message.text_body {
        typed = match join_parts(message, &message.html_body) {
            Ok(html) if !html.text.trim().is_empty() => html,
            Err(why) if typed.cut_at.is_none() => return Err(why),
            _ => typed,
        };
    }
    if typed.text.trim().is_empty() && !typed.has_quote && is_cut_short(message) {
        // The parser takes a part with no end for an attachment.
        let last = message.parts.len() as u32 - 1;
        typed = join_parts(message, &[last])?;
    }
    typed.obstacle = obstacle(message);
    Ok(typed)
}

/// Whether the mail ends inside a part, before its closing boundary.
fn is_cut_short(message: &Message) -> bool {
    let Some(boundary) = parameter(message.root_part(), "boundary") else { return false };
    let closing = format!("--{boundary}--");
    !message
        .raw_message()
        .rsplit(|&byte| byte == b'\n')
        .any(|line| line.starts_with(closing.as_bytes()))
}

fn obstacle(message: &Message) -> Option<Obstacle> {
    let has = |kind, subtypes: &[&str]| {
        message
            .parts
            .iter()
            .any(|part| subtypes.iter().any(|subtype| part.is_content_type(kind, subtype)))
    };
    let is_winmail = |part: &MessagePart| {
        part.attachment_name().is_some_and(|name| name.eq_ignore_ascii_case("winmail.dat"))
    };
    let is_armoured = |part: &MessagePart| {
        part.contents().trim_ascii_start().starts_with(b"-----BEGIN PGP MESSAGE")
    };
    if has("application", &["pkcs7-mime", "x-pkcs7-mime", "pgp-encrypted"])
        || message.parts.iter().any(is_armoured)
    {
        Some(Obstacle::Sealed)
    } else if has("application", &["ms-tnef", "vnd.ms-tnef"])
        || message.parts.iter().any(is_winmail)
    {
        Some(Obstacle::Winmail)
    } else {
        (is_cut_short(message) || has("message", &["partial"])).then_some(Obstacle::CutShort)
    }
}

/// What is typed in each attached text file.
pub(crate) fn attachments(message: &Message) -> Vec<Typed> {
    let is_text_file = |part: &&MessagePart| match part.attachment_name() {
        Some(name) => name.to_lowercase().ends_with(".txt"),
        None => {
            part.is_content_type("text", "plain")
                && part.content_disposition().is_some_and(|how| how.is_attachment())
        }
    };
    let files = message.parts.iter().filter(is_text_file).take(MOST_ATTACHMENTS);
    files.filter_map(|part| text_of(message, part).ok()).map(|text| unquote(&text)).collect()
}
