//! Builds the mails that the game sends.

use chrono::{DateTime, Utc};
use junkbot_text::excerpt;
use lettre::message::header::{ContentTransferEncoding, ContentType, HeaderName, HeaderValue};
use lettre::message::{Attachment, Body, Mailbox, MultiPart, SinglePart};
use mail_parser::MessageParser;

use crate::{Address, Secret, Token};

/// How the HTML part refers to the attached picture.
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
    Mailbox::new(name, address.as_str().parse().expect("an Address has been checked"))
}

/// Text that SMTP can carry as it is stays as it is, which is quicker and leaves it readable.
fn body(text: String) -> Body {
    if text.is_ascii()
        && !text.contains('\r')
        && text.split('\n').all(|line| line.len() < LONGEST_LINE)
    {
        Body::dangerous_pre_encoded(
            text.replace('\n', "\r\n").into(),
            ContentTransferEncoding::SevenBit,
        )
    } else {
        Body::new(text)
    }
}

impl Draft<'_> {
    /// The mail as it goes over the wire.
    pub fn build(self) -> Vec<u8> {
        let domain = Some(self.from.domain()).filter(|d| d.is_ascii()).unwrap_or("junkbot.invalid");
        let tokens: String = self.tokens.iter().map(|token| format!("{token}.")).collect();
        let unique = Secret::random();
        let answered = self.answers.map(|id| format!("<{id}>"));
        let references = format!("<{tokens}thread@{domain}> {}", answered.as_deref().unwrap_or(""));
        let name: String = excerpt(self.sender_name, 60);
        let name = name.replace(|c: char| !c.is_alphanumeric() && !" -'".contains(c), "");
        let header = |name, value: &str| {
            HeaderValue::new(HeaderName::new_from_ascii_str(name), value.into())
        };
        let mut head = lettre::Message::builder()
            .from(mailbox(Some(name).filter(|name| !name.trim().is_empty()), self.from))
            .to(mailbox(None, self.to))
            .subject(excerpt(self.subject, 150))
            .date(self.date.max(DateTime::UNIX_EPOCH).into())
            .message_id(Some(format!("<{tokens}{}@{domain}>", &unique.expose()[..12])))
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
        let html = SinglePart::html(body(self.html));
        let parts = match self.picture {
            None => parts.singlepart(html),
            Some(png) => {
                let kind = ContentType::parse("image/png").expect("this is a content type");
                let id = PICTURE_URL.trim_start_matches("cid:").into();
                let picture =
                    Attachment::new_inline_with_name(id, "map.png".into()).body(png, kind);
                parts.multipart(MultiPart::related().singlepart(html).singlepart(picture))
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
