//! How to reach a mail server, and what can go wrong on the way.

use std::fmt;
use std::io::Read;
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use junkbot_text::excerpt;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde::Deserialize;

/// An `[smtp]` or `[imap]` table.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Server {
    pub host: String,
    pub port: Option<u16>,
    pub tls: Option<Tls>,
    pub user: Option<String>,
    #[serde(default)]
    pub auth: Login,
    #[serde(alias = "token_command")]
    pub password_command: Option<String>,
    pub ca_file: Option<PathBuf>,
    /// Seconds that any one network call may take.
    pub timeout: Option<u16>,
    /// IMAP only: the folder to read.
    pub folder: Option<String>,
    /// SMTP only: the most mails in a minute.
    pub per_minute: Option<std::num::NonZeroU32>,
    /// SMTP only: the most mails in 24 hours.
    pub per_day: Option<std::num::NonZeroU32>,
}

/// How the line is protected.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tls {
    #[serde(alias = "STARTTLS")]
    Starttls,
    #[serde(alias = "TLS", alias = "ssl", alias = "SSL")]
    Tls,
    None,
}

/// What the password is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Login {
    #[default]
    Password,
    #[serde(alias = "XOAUTH2", alias = "oauth2")]
    Xoauth2,
}

/// The steps of using a server, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stage {
    Name,
    Connection,
    Tls,
    Login,
    Mail,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["name", "connection", "TLS", "login", "mail"][*self as usize])
    }
}

/// The step that failed, and why. It never holds a password.
#[derive(Debug, thiserror::Error)]
#[error("{stage} failed: {cause}")]
#[non_exhaustive]
pub struct Trouble {
    pub stage: Stage,
    pub cause: String,
    /// Whether waiting may help, rather than a change of settings.
    pub is_temporary: bool,
}

impl Stage {
    pub(crate) fn temporary(self, cause: impl ToString) -> Trouble {
        Trouble { stage: self, cause: excerpt(&cause.to_string(), 300), is_temporary: true }
    }

    pub(crate) fn permanent(self, cause: impl ToString) -> Trouble {
        Trouble { is_temporary: false, ..self.temporary(cause) }
    }
}

/// A server's answer to a login, which may echo what it was sent, in the clear or in base64.
pub(crate) fn without_password(answer: &str, password: &str) -> String {
    let is_blob = |word: &str| {
        word.len() >= 16 && word.bytes().all(|b| b.is_ascii_alphanumeric() || b"+/=".contains(&b))
    };
    let answer = answer.replace(password, "***");
    let shown =
        |word| if is_blob(str::trim_matches(word, ['"', '\'', ',', '.'])) { "***" } else { word };
    answer.split(' ').map(shown).collect::<Vec<_>>().join(" ")
}

fn exit_within(child: &mut Child, timeout: Duration) -> Option<ExitStatus> {
    let started = Instant::now();
    loop {
        match child.try_wait().ok()? {
            None if started.elapsed() < timeout => std::thread::sleep(Duration::from_millis(5)),
            status => return status,
        }
    }
}

impl Server {
    pub(crate) fn timeout(&self) -> Duration {
        Duration::from_secs(self.timeout.unwrap_or(30).max(1).into())
    }

    /// The port and the protection. Either follows from the other, given the protocol's ports.
    pub(crate) fn route(&self, usual: Tls, tls_port: u16, starttls_port: u16) -> (u16, Tls) {
        let tls = self.tls.unwrap_or(match self.port {
            Some(port) if port == tls_port => Tls::Tls,
            Some(port) if port == starttls_port => Tls::Starttls,
            _ => usual,
        });
        (self.port.unwrap_or(if tls == Tls::Tls { tls_port } else { starttls_port }), tls)
    }

    pub(crate) fn look_up(&self, port: u16) -> Result<Vec<SocketAddr>, Trouble> {
        // The system's resolver has no timeout of its own.
        let (answer, answered) = mpsc::channel();
        let host = self.host.clone();
        std::thread::spawn(move || answer.send((host, port).to_socket_addrs()));
        match answered.recv_timeout(self.timeout()) {
            Ok(Ok(addresses)) => Ok(addresses.collect()),
            Ok(Err(cause)) => Err(Stage::Name.temporary(format!("{}: {cause}", self.host))),
            Err(_) => Err(Stage::Name.temporary(format!("{}: no answer in time", self.host))),
        }
    }

    /// The private authorities of `ca_file`, which is relative to `dir`.
    pub(crate) fn authorities(&self, dir: &Path) -> Result<Vec<CertificateDer<'static>>, Trouble> {
        let Some(file) = &self.ca_file else { return Ok(Vec::new()) };
        let read = CertificateDer::pem_file_iter(dir.join(file)).and_then(Iterator::collect);
        let fault = |cause: String| Stage::Tls.permanent(format!("{}: {cause}", file.display()));
        let found: Vec<_> = read.map_err(|cause| fault(cause.to_string()))?;
        if found.is_empty() { Err(fault("it holds no PEM certificate".into())) } else { Ok(found) }
    }

    /// The password or token: from the environment variable, or else from the command.
    pub(crate) fn password(&self, variable: &str, dir: &Path) -> Result<String, Trouble> {
        if let Some(password) = std::env::var(variable).ok().filter(|value| !value.is_empty()) {
            return Ok(password);
        }
        let Some(command) = &self.password_command else {
            let advice = format!("there is no password: set {variable} or password_command");
            return Err(Stage::Login.permanent(advice));
        };
        // The command line and its output may hold the password, so neither is shown.
        let fault =
            |what: &dyn fmt::Display| Stage::Login.permanent(format!("password_command {what}"));
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(command).current_dir(dir);
        shell.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = shell.spawn().map_err(|cause| fault(&cause))?;
        let Some(status) = exit_within(&mut child, self.timeout()) else {
            let _ = child.kill().and_then(|()| child.wait());
            return Err(Stage::Login.temporary("password_command gave no answer in time"));
        };
        if !status.success() {
            return Err(fault(&format!("ended with {status}")));
        }
        let output = child.stdout.take().map(|pipe| std::io::BufReader::new(pipe.take(1 << 16)));
        let first_line = output.and_then(|output| std::io::BufRead::lines(output).next()?.ok());
        first_line.filter(|line| !line.is_empty()).ok_or_else(|| fault(&"printed nothing"))
    }
}
