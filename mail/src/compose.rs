//! Builds the mails that the game sends.

use chrono::{DateTime, Utc};
use junkbot_text::excerpt;
use lettre::message::header::{ContentTransferEncoding, ContentType, HeaderName, HeaderValue};
use lettre::message::{Attachment, Body, Mailbox, MultiPart, SinglePart};
use mail_parser::MessageParser;

use crate::{Address, Secret, Token};

/// How the HTML of a draft refers to its picture.
pub const PICTURE_URL: &str = "cid:picture@junkbot";

/// What RFC 5322 allows.
const LONGEST_LINE: usize = 998;

/// A mail to be built.
pub struct Draft<'a> {
    pub sender_name: &'a str,
    pub from: &'a Address,
    pub to: &'a Address,
    pub date: DateTime<Utc>,
    pub subject: &'a str,
    /// Put in `Message-ID` and in `References`, so that a reply carries them.
    pub tokens: &'a [Token],
    /// The `Message-ID` of the mail that this one answers.
    pub answers: Option<&'a str>,
    pub is_answer: bool,
    pub text: String,
    pub html: String,
    /// A PNG, which the HTML shows as [`PICTURE_URL`].
    pub picture: Option<Vec<u8>>,
}

fn mailbox(name: Option<String>, address: &Address) -> Mailbox {
    let parsed = address.on_the_wire().parse().or_else(|_| address.as_str().parse());
    Mailbox::new(name, parsed.expect("an Address has been checked"))
}

/// Text that SMTP can carry as it is stays as it is, which is quicker and leaves it readable.
fn body(text: String) -> Body {
    if !text.is_ascii() || text.contains('\r') {
        return Body::new(text);
    }
    let mut wire = String::with_capacity(text.len() + text.len() / 8);
    for line in text.lines() {
        if line.len() >= LONGEST_LINE {
            return Body::new(text);
        }
        wire.extend([line, "\r\n"]);
    }
    Body::dangerous_pre_encoded(wire.into(), ContentTransferEncoding::SevenBit)
}

impl<'a> Draft<'a> {
    /// A test mail from an address to itself, which a game passes over as automatic.
    pub fn note_to_self(
        address: &'a Address,
        date: DateTime<Utc>,
        subject: &'a str,
        text: &str,
    ) -> Draft<'a> {
        Draft {
            sender_name: "",
            from: address,
            to: address,
            date,
            subject,
            tokens: &[],
            answers: None,
            is_answer: false,
            text: text.into(),
            html: text.into(),
            picture: None,
        }
    }

    /// The mail as it goes over the wire.
    pub fn build(self) -> Vec<u8> {
        let from = self.from.on_the_wire();
        let domain = from.rsplit('@').next().unwrap_or_default();
        let tokens: String = self.tokens.iter().map(|token| format!("{token}.")).collect();
        let unique = Secret::random();
        let unique = &unique.expose()[..12];
        let answered = self.answers.map(|id| format!("<{id}>"));
        let references = format!("<{tokens}thread@{domain}> {}", answered.as_deref().unwrap_or(""));
        let name: String = excerpt(self.sender_name, 60);
        let name = name.replace(|c: char| !c.is_alphanumeric() && !" -'".contains(c), "");
        let header = |name, value: &str| {
            HeaderValue::new(HeaderName::new_from_ascii_str(name), value.into())
        };
        let sender = mailbox((!name.trim().is_empty()).then_some(name), self.from);
        let mut head = lettre::Message::builder()
            .from(sender.clone())
            // Gmail rewrites From to the account's own address.
            .reply_to(sender)
            .to(mailbox(None, self.to))
            .subject(excerpt(self.subject, 150))
            .date(self.date.max(DateTime::UNIX_EPOCH).into())
            .message_id(Some(format!("<{tokens}{unique}@{domain}>")))
            .references(references.trim_end().into())
            .raw_header(header(
                "Auto-Submitted",
                if self.is_answer { "auto-replied" } else { "auto-generated" },
            ))
            // Exchange knows only this way of being told not to answer.
            .raw_header(header("X-Auto-Response-Suppress", "OOF, AutoReply"));
        if let Some(answered) = answered {
            head = head.in_reply_to(answered);
        }
        let parts = MultiPart::alternative().singlepart(SinglePart::plain(body(self.text)));
        let parts = match self.picture {
            None => parts.singlepart(SinglePart::html(body(self.html))),
            Some(png) => {
                // Some programs keep pictures by this name, and would show an old map.
                let id = format!("map.{unique}@{domain}");
                let html =
                    SinglePart::html(body(self.html.replace(PICTURE_URL, &format!("cid:{id}"))));
                let kind = |text: &str| ContentType::parse(text).expect("this is a content type");
                let picture = Attachment::new_inline_with_name(id, "map.png".into())
                    .body(png, kind("image/png"));
                let related =
                    format!("multipart/related; type=\"text/html\"; boundary=\"related.{unique}\"");
                let related = MultiPart::builder().header(kind(&related));
                parts.multipart(related.singlepart(html).singlepart(picture))
            }
        };
        head.multipart(parts).expect("a draft has a sender and a recipient").formatted()
    }
}

/// The plain text of a built mail.
pub fn text_of(mail: &[u8]) -> Option<String> {
    Some(junkbot_text::unix_lines(&MessageParser::default().parse(mail)?.body_text(0)?))
}

/// Whom a built mail is for.
pub fn recipient_of(mail: &[u8]) -> Option<Address> {
    MessageParser::default().parse_headers(mail)?.to()?.first()?.address()?.parse().ok()
}

/// When a built mail was written.
pub fn date_of(mail: &[u8]) -> Option<DateTime<Utc>> {
    DateTime::from_timestamp(
        MessageParser::default().parse_headers(mail)?.date()?.to_timestamp(),
        0,
    )
}
