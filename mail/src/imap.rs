//! Fetches mail over IMAP, by UID, changing no flag until asked to.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use async_imap::error::Error;
use async_imap::imap_proto::{AttributeValue, MailboxDatum, Response, ResponseCode, Status};
use async_imap::{Authenticator, Client, Session};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::runtime::Runtime;

use crate::server::without_password;
use crate::{Login, MAX_MAIL_BYTES, Server, Stage, Tls, Trouble};

/// A download may be this slow, in bytes a second, before it counts as stalled.
const SLOWEST: u64 = 20_000;

trait Line: AsyncRead + AsyncWrite + Unpin + Send + fmt::Debug {}
impl<T: AsyncRead + AsyncWrite + Unpin + Send + fmt::Debug> Line for T {}

/// How far a mailbox has been read. It means nothing for another, or for a rebuilt one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cursor {
    mailbox: String,
    uid_validity: u32,
    last_uid: u32,
}

/// A mail on the server.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Waiting {
    pub arrived: Option<DateTime<Utc>>,
    /// The cursor to keep once this mail is safe.
    pub cursor: Cursor,
    size: u32,
}

/// An open mailbox.
pub struct Inbox {
    session: Session<Box<dyn Line>>,
    runtime: Runtime,
    timeout: Duration,
    start: Cursor,
    is_empty: bool,
}

struct Bearer(String);

impl Authenticator for Bearer {
    type Response = String;

    /// A second challenge is the server's complaint, which takes an empty answer.
    fn process(&mut self, _: &[u8]) -> String {
        std::mem::take(&mut self.0)
    }
}

async fn within<T>(
    limit: Duration,
    stage: Stage,
    call: impl Future<Output = T>,
) -> Result<T, Trouble> {
    tokio::time::timeout(limit, call).await.map_err(|_| stage.temporary("no answer in time"))
}

async fn start_tls(
    server: &Server,
    dir: &Path,
    line: Box<dyn Line>,
) -> Result<Box<dyn Line>, Trouble> {
    let mut roots = rustls::RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    roots.add_parsable_certificates(server.authorities(dir)?);
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds anywhere")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = rustls::ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(|error| Stage::Tls.permanent(error))?
        .with_root_certificates(roots)
        .with_no_client_auth();
    let name = server.host.clone().try_into().map_err(|error| Stage::Name.permanent(error))?;
    let handshake = tokio_rustls::TlsConnector::from(Arc::new(config)).connect(name, line);
    match within(server.timeout(), Stage::Tls, handshake).await? {
        Ok(line) => Ok(Box::new(line)),
        Err(e) if e.kind() == std::io::ErrorKind::InvalidData => Err(Stage::Tls.permanent(e)),
        Err(error) => Err(Stage::Tls.temporary(error)),
    }
}

async fn connect(server: &Server, dir: &Path) -> Result<Client<Box<dyn Line>>, Trouble> {
    let (port, tls) = server.route(Tls::Tls, 993, 143);
    let (addresses, timeout) = (server.look_up(port)?, server.timeout());
    let socket = within(timeout, Stage::Connection, TcpStream::connect(&addresses[..])).await?;
    let socket = socket.and_then(|socket| socket.set_nodelay(true).map(|()| socket));
    let line: Box<dyn Line> = Box::new(socket.map_err(|error| Stage::Connection.temporary(error))?);
    let mut client =
        Client::new(if tls == Tls::Tls { start_tls(server, dir, line).await? } else { line });
    if !matches!(within(timeout, Stage::Connection, client.read_response()).await?, Ok(Some(_))) {
        return Err(Stage::Connection.temporary("the server sent no IMAP greeting"));
    }
    if tls == Tls::Starttls {
        let asked = client.run_command_and_check_ok("STARTTLS", None);
        within(timeout, Stage::Tls, asked).await?.map_err(|error| Stage::Tls.permanent(error))?;
        client = Client::new(start_tls(server, dir, client.into_inner()).await?);
    }
    Ok(client)
}

async fn log_in(server: &Server, dir: &Path) -> Result<Session<Box<dyn Line>>, Trouble> {
    let client = connect(server, dir).await?;
    let user = server.user.as_ref().ok_or_else(|| Stage::Login.permanent("there is no user"))?;
    let password = server.password("JUNKBOT_IMAP_PASSWORD", dir)?;
    let login = async {
        match server.auth {
            Login::Password => client.login(user, &password).await,
            Login::Xoauth2 => {
                let bearer = Bearer(format!("user={user}\x01auth=Bearer {password}\x01\x01"));
                client.authenticate("XOAUTH2", bearer).await
            }
        }
    };
    within(server.timeout(), Stage::Login, login).await?.map_err(|(error, _)| match error {
        Error::No(answer) | Error::Bad(answer) => {
            let words = answer.split('"').nth(1).unwrap_or(&answer);
            let refusal = Stage::Login.permanent(without_password(words, &password));
            Trouble { is_temporary: answer.contains("UNAVAILABLE"), ..refusal }
        }
        _ => Stage::Login.temporary(without_password(&error.to_string(), &password)),
    })
}

impl Inbox {
    /// Connects, logs in and opens the folder. Paths and commands are relative to `dir`.
    pub fn open(server: &Server, dir: &Path) -> Result<Inbox, Trouble> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|error| Stage::Connection.temporary(error))?;
        let session = runtime.block_on(log_in(server, dir))?;
        let folder = server.folder.as_deref().unwrap_or("INBOX").replace(char::is_control, "");
        let mailbox = format!("{}/{}/{folder}", server.host, server.user.as_deref().unwrap_or(""));
        let (mut start, mut is_empty) = (Cursor { mailbox, ..Cursor::default() }, false);
        let timeout = server.timeout();
        let mut inbox = Inbox { session, runtime, timeout, start: start.clone(), is_empty };
        let quoted = folder.replace('\\', "\\\\").replace('"', "\\\"");
        inbox.ask(&format!("SELECT \"{quoted}\""), timeout, |response| match response {
            Response::MailboxData(MailboxDatum::Exists(count)) => is_empty = *count == 0,
            Response::Data { outcome, .. } => {
                if let Some(ResponseCode::UidValidity(validity)) = outcome.code {
                    start.uid_validity = validity;
                }
            }
            _ => {}
        })?;
        Ok(Inbox { start, is_empty, ..inbox })
    }

    /// Runs a command to its tagged OK. The crate's own streams end quietly when the line drops,
    /// which would pass half a listing off as the whole.
    fn ask(
        &mut self,
        command: &str,
        limit: Duration,
        mut hear: impl FnMut(&Response),
    ) -> Result<(), Trouble> {
        let session = &mut self.session;
        self.runtime.block_on(async {
            let sent = within(limit, Stage::Mail, session.run_command(command)).await?;
            let asked = sent.map_err(|error| Stage::Mail.temporary(error))?;
            loop {
                let Ok(Some(answer)) = within(limit, Stage::Mail, session.read_response()).await?
                else {
                    return Err(Stage::Mail.temporary("the line dropped"));
                };
                match answer.parsed() {
                    Response::Done { tag, status: Status::Ok, .. } if *tag == asked => {
                        return Ok(());
                    }
                    Response::Done { tag, outcome, .. } if *tag == asked => {
                        return Err(Stage::Mail
                            .temporary(outcome.information.as_deref().unwrap_or("refused")));
                    }
                    other => hear(other),
                }
            }
        })
    }

    /// The mails after a cursor, in order of arrival: all of them if the cursor is stale.
    pub fn waiting(&mut self, after: &Cursor) -> Result<Vec<Waiting>, Trouble> {
        let start = self.start.clone();
        let is_current = Cursor { last_uid: 0, ..after.clone() } == start;
        let last = if is_current { after.last_uid } else { 0 };
        let mut found = Vec::new();
        if self.is_empty {
            // Some servers refuse any range in an empty mailbox.
            let mut has_mail = false;
            self.ask("NOOP", self.timeout, |response| {
                has_mail |= matches!(response, Response::MailboxData(MailboxDatum::Exists(1..)));
            })?;
            self.is_empty = !has_mail;
            return if has_mail { self.waiting(after) } else { Ok(found) };
        }
        let command =
            format!("UID FETCH {}:* (UID INTERNALDATE RFC822.SIZE)", last.saturating_add(1));
        self.ask(&command, self.timeout, |response| {
            let Response::Fetch(_, attributes) = response else { return };
            let (mut cursor, mut arrived, mut size) = (start.clone(), None, None);
            for attribute in attributes {
                match attribute {
                    AttributeValue::Uid(uid) => cursor.last_uid = *uid,
                    AttributeValue::Rfc822Size(bytes) => size = Some(*bytes),
                    AttributeValue::InternalDate(date) => {
                        let date = DateTime::parse_from_str(date.trim(), "%d-%b-%Y %H:%M:%S %z");
                        arrived = date.ok().map(|date| date.to_utc());
                    }
                    _ => {}
                }
            }
            // The range n:* always includes the last mail, even one below n.
            let size = size.filter(|_| cursor.last_uid > last);
            found.extend(size.map(|size| Waiting { arrived, cursor, size }));
        })?;
        found.sort_by_key(|mail| mail.cursor.last_uid);
        Ok(found)
    }

    /// The mail's bytes, unless it has been deleted meanwhile. Of one that is too large, just
    /// enough to show it.
    pub fn download(&mut self, mail: &Waiting) -> Result<Option<Vec<u8>>, Trouble> {
        let most = MAX_MAIL_BYTES + 1024;
        let range = if mail.size as usize > most { format!("<0.{most}>") } else { String::new() };
        let command = format!("UID FETCH {} (BODY.PEEK[]{range})", mail.cursor.last_uid);
        let limit = self.timeout + Duration::from_secs(u64::from(mail.size) / SLOWEST);
        let mut bytes = None;
        self.ask(&command, limit, |response| {
            let Response::Fetch(_, attributes) = response else { return };
            for attribute in attributes {
                if let AttributeValue::BodySection { data: Some(data), .. } = attribute {
                    bytes = Some(data.to_vec());
                }
            }
        })?;
        Ok(bytes)
    }

    pub fn mark_seen(&mut self, mail: &Waiting) -> Result<(), Trouble> {
        let command = format!("UID STORE {} +FLAGS.SILENT (\\Seen)", mail.cursor.last_uid);
        self.ask(&command, self.timeout, |_| {})
    }

    /// Says goodbye. Nothing depends on it, so a failure is of no account.
    pub fn close(mut self) {
        let _ = self.ask("LOGOUT", self.timeout, |_| {});
    }
}
