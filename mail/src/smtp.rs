//! Hands mail to an SMTP server, and sorts its refusals by whose fault they are.

use std::path::Path;

use lettre::transport::smtp::Error;
use lettre::transport::smtp::authentication::{Credentials, Mechanism};
use lettre::transport::smtp::client::{Certificate, SmtpConnection, TlsParameters};
use lettre::transport::smtp::extension::ClientId;

use crate::server::without_password;
use crate::{Address, Login, Server, Stage, Tls, Trouble};

/// One connection, good for many mails.
pub struct Courier {
    line: SmtpConnection,
    is_logged_in: bool,
}

/// What became of one mail, when the connection is still good for others.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub enum Delivery {
    Accepted,
    /// Worth another try later.
    Deferred(String),
    /// This recipient will never take it.
    Rejected(String),
}

fn trouble(stage: Stage, error: Error) -> Trouble {
    // lettre reports a failed handshake as any other network error.
    let words = error.to_string();
    if error.is_tls() || words.contains("certificate") || words.contains("corrupt message") {
        Stage::Tls.permanent(words)
    } else if error.is_permanent() || error.is_client() {
        stage.permanent(words)
    } else {
        stage.temporary(words)
    }
}

fn tls_parameters(server: &Server, dir: &Path) -> Result<TlsParameters, Trouble> {
    let mut builder = TlsParameters::builder(server.host.clone());
    for authority in server.authorities(dir)? {
        let certificate = Certificate::from_der(authority.to_vec());
        builder = builder.add_root_certificate(certificate.map_err(|e| Stage::Tls.permanent(e))?);
    }
    builder.build_rustls().map_err(|error| Stage::Tls.permanent(error))
}

impl Courier {
    /// Connects and logs in. Paths and commands in the settings are relative to `dir`.
    pub fn connect(server: &Server, dir: &Path) -> Result<Courier, Trouble> {
        let (port, tls) = server.route(Tls::Starttls, 465, 587);
        let addresses = server.look_up(port)?;
        let checks = (tls != Tls::None).then(|| tls_parameters(server, dir)).transpose()?;
        let hello = ClientId::Ipv4(std::net::Ipv4Addr::LOCALHOST);
        let from_the_start = checks.as_ref().filter(|_| tls == Tls::Tls);
        let timeout = Some(server.timeout());
        let mut line =
            SmtpConnection::connect(&addresses[..], timeout, &hello, from_the_start, None)
                .map_err(|error| trouble(Stage::Connection, error))?;
        if let Some(checks) = checks.filter(|_| tls == Tls::Starttls) {
            line.starttls(&checks, &hello).map_err(|error| trouble(Stage::Tls, error))?;
        }
        if let Some(user) = &server.user {
            let password = server.password("JUNKBOT_SMTP_PASSWORD", dir)?;
            let mechanisms: &[Mechanism] = match server.auth {
                Login::Password => &[Mechanism::Plain, Mechanism::Login],
                Login::Xoauth2 => &[Mechanism::Xoauth2],
            };
            line.auth(mechanisms, &Credentials::new(user.clone(), password.clone())).map_err(
                |e| {
                    let cause = without_password(&e.to_string(), &password);
                    let is_refusal = e.is_permanent() || e.is_client();
                    if is_refusal {
                        Stage::Login.permanent(cause)
                    } else {
                        Stage::Login.temporary(cause)
                    }
                },
            )?;
        }
        Ok(Courier { line, is_logged_in: server.user.is_some() })
    }

    /// Sends one mail. An error means that no other can go over this connection either.
    pub fn deliver(
        &mut self,
        from: &Address,
        to: &Address,
        mail: &[u8],
    ) -> Result<Delivery, Trouble> {
        let is_ascii = from.as_str().is_ascii() && to.as_str().is_ascii();
        let options = if is_ascii { "" } else { " SMTPUTF8" };
        match self.line.command(format_args!("MAIL FROM:<{from}>{options}\r\n")) {
            // Such a refusal may be about the recipient's address, and must not block the rest.
            Err(error) if error.is_permanent() && !to.as_str().is_ascii() => {
                return self.refused(error);
            }
            answer => answer.map_err(|error| trouble(Stage::Mail, error))?,
        };
        // The text and its end go in one write: two would wait 40 ms for an acknowledgement.
        let mut data = String::with_capacity(mail.len() + 64);
        for line in String::from_utf8_lossy(mail).lines() {
            data.extend([if line.starts_with('.') { "." } else { "" }, line, "\r\n"]);
        }
        data.push_str(".\r\n");
        let commands = [format!("RCPT TO:<{to}>\r\n"), "DATA\r\n".into(), data];
        match commands.iter().try_for_each(|command| self.line.command(command).map(drop)) {
            Ok(()) => Ok(Delivery::Accepted),
            Err(error) => self.refused(error),
        }
    }

    fn refused(&mut self, error: Error) -> Result<Delivery, Trouble> {
        let words = error.to_string();
        let code = error.status().map(u16::from);
        let says = |phrases: &[&str]| phrases.iter().any(|p| words.to_lowercase().contains(p));
        let over_quota = says(&["5.4.5", "sending limit", "sending quota", "submissionquota"]);
        let delivery = match code {
            None | Some(421) => return Err(Stage::Mail.temporary(words)),
            Some(_) if over_quota => return Err(Stage::Mail.temporary(words)),
            Some(530 | 534 | 535 | 538) => return Err(Stage::Login.permanent(words)),
            Some(500..) if says(&["sender address", "sendasdenied"]) => {
                return Err(Stage::Mail.permanent(words));
            }
            // Without a login, this is more likely our fault than the recipient's.
            Some(500..)
                if !self.is_logged_in && says(&["relay", "access denied", "authenticat"]) =>
            {
                Delivery::Deferred(words)
            }
            Some(500..) => Delivery::Rejected(words),
            Some(_) => Delivery::Deferred(words),
        };
        // If the line has gone too, the next mail finds out.
        let _ = self.line.command("RSET\r\n");
        Ok(delivery)
    }

    /// Says goodbye. The mails are already safe, so a failure is of no account.
    pub fn close(mut self) {
        let _ = self.line.quit();
    }
}
