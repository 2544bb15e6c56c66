//! `game.toml`: the moderator's settings.

use std::path::PathBuf;

use chrono::TimeDelta;
use junkbot_mail::{Address, Server};
use junkbot_rules::suggestion;
use junkbot_state::Folder;
use junkbot_text::{excerpt, line_at};
use serde::Deserialize;
use toml::{Table, Value};

use crate::failure::{Failure, Outcome};
use crate::input::{self, MEGABYTE, flawed};
use crate::schedule::{Schedule, Span, parse_zone};

/// The address of a game whose moderator has not given it one.
pub const NO_ADDRESS: &str = "junk@localhost";
pub const DEFAULT_SCHEDULE: &str = "10 days";

/// What proves who wrote a mail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Auth {
    /// A key from one of the game's mails, which Reply carries along
    #[default]
    Key,
    /// The From line alone, which anyone can forge
    From,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SettingsFile {
    address: Address,
    #[serde(default)]
    auth: Auth,
    schedule: Option<String>,
    #[serde(alias = "timezone")]
    time_zone: Option<String>,
    title: Option<String>,
    remind: Option<String>,
    #[serde(default)]
    advance_early: bool,
    #[serde(default)]
    open: bool,
    moderator: Option<Address>,
    public_report: Option<Address>,
    maildir: Option<PathBuf>,
    answers_per_hour: Option<usize>,
    smtp: Option<Server>,
    imap: Option<Server>,
}

pub struct Settings {
    pub address: Address,
    pub auth: Auth,
    pub schedule: Schedule,
    /// The schedule and zone as written, by which a change to them is noticed.
    pub schedule_text: String,
    pub title: String,
    /// How long before the deadline the reminder goes out.
    pub remind: Option<TimeDelta>,
    pub advance_early: bool,
    pub open: bool,
    pub moderator: Option<Address>,
    pub public_report: Option<Address>,
    pub maildir: Option<PathBuf>,
    pub answers_per_hour: usize,
    pub smtp: Option<Server>,
    pub imap: Option<Server>,
}

/// The text of a new game's `game.toml`.
pub fn template(address: &Address, auth: Auth, schedule: &str, time_zone: &str) -> String {
    let auth = if auth == Auth::Key { "key" } else { "from" };
    let values = [
        ("{auth}", auth),
        ("{schedule}", schedule),
        ("{time_zone}", time_zone),
        ("{address}", address.as_str()),
    ];
    let fill = |text: String, (gap, value): (&str, &str)| {
        text.replacen(gap, &Value::from(value).to_string(), 1)
    };
    values.into_iter().fold(include_str!("game.toml.in").into(), fill)
}

fn lower_case_keys(table: Table) -> Table {
    let lower = |(key, value): (String, Value)| match value {
        Value::Table(inner) => (key.to_lowercase(), lower_case_keys(inner).into()),
        _ => (key.to_lowercase(), value),
    };
    table.into_iter().map(lower).collect()
}

/// The way out of a TOML error. The line itself is never shown, as it may hold a password.
fn advice(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted.next().filter(|_| message.starts_with("unknown field")) {
        Some("password") => "passwords stay out of game.toml: use JUNKBOT_SMTP_PASSWORD, JUNKBOT_IMAP_PASSWORD or password_command".into(),
        Some(key) if message.contains("`host`") && include_str!("game.toml.in").split("[smtp]").next().is_some_and(|top| top.contains(&format!("{key} ="))) => {
            format!("move {key} above the [smtp] and [imap] tables")
        }
        Some("host" | "port" | "tls" | "user") => "take the # off the [smtp] or [imap] line above it".into(),
        Some(key) => suggestion(key, quoted).map_or("remove it".into(), |key| format!("did you mean {key}?")),
        None => "write each setting as key = value, with text in straight \"quotes\"".into(),
    }
}

impl Settings {
    pub fn load(folder: &Folder) -> Outcome<Settings> {
        let path = folder.path("game.toml");
        Settings::parse(&input::text(&path, MEGABYTE)?, &path)
    }

    pub fn parse(text: &str, path: &std::path::Path) -> Outcome<Settings> {
        let any_case = || lower_case_keys(text.parse().ok()?).try_into().ok();
        let file: SettingsFile = toml::from_str(text).or_else(|error: toml::de::Error| {
            let line = error.span().map(|span| line_at(text, span.start));
            any_case().ok_or_else(|| {
                flawed(path, line, excerpt(error.message(), 300)).hint(advice(error.message()))
            })
        })?;
        let at = |key: &'static str| {
            let line = text.lines().position(|line| line.trim_start().starts_with(key));
            move |message: String| -> Failure { flawed(path, line.map(|index| index + 1), message) }
        };
        let zone = file.time_zone.as_deref().unwrap_or("UTC");
        let written = file.schedule.as_deref().unwrap_or(DEFAULT_SCHEDULE);
        let schedule = Schedule::parse(written, parse_zone(zone).map_err(at("time"))?)
            .map_err(at("schedule"))?;
        let remind = match file.remind.as_deref() {
            None => Some(schedule.period().length() / 5),
            Some("never") => None,
            Some(span) => Some(span.parse::<Span>().map_err(at("remind"))?.length()),
        };
        Ok(Settings {
            address: file.address,
            auth: file.auth,
            schedule,
            schedule_text: format!("{written} in {zone}"),
            title: excerpt(file.title.as_deref().unwrap_or("Junk"), 40),
            remind,
            advance_early: file.advance_early,
            open: file.open,
            moderator: file.moderator,
            public_report: file.public_report,
            maildir: file.maildir,
            answers_per_hour: file.answers_per_hour.unwrap_or(20),
            smtp: file.smtp,
            imap: file.imap,
        })
    }
}
