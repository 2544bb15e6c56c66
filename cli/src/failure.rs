//! Why a command stopped, and the way out.

use std::fmt;

use junkbot_mail::{Stage, Trouble};
use junkbot_state::Error;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    pub message: String,
    hint: Option<String>,
    is_temporary: bool,
}

impl Failure {
    pub fn new(message: impl ToString) -> Failure {
        Failure { message: message.to_string(), hint: None, is_temporary: false }
    }

    pub fn hint(self, hint: impl ToString) -> Failure {
        Failure { hint: Some(hint.to_string()), ..self }
    }

    /// Marks it as worth trying again, which mail servers then do.
    pub fn temporary(self) -> Failure {
        Failure { is_temporary: true, ..self }
    }

    pub fn exit_code(&self) -> u8 {
        if self.is_temporary { 75 } else { 1 }
    }

    /// Trouble with the server of the `smtp` or `imap` table.
    pub fn of_server(table: &str, trouble: Trouble) -> Failure {
        let protocol = table.to_uppercase();
        let hint = match trouble.stage {
            Stage::Name => format!("check host under [{table}] in game.toml, and the network"),
            Stage::Connection => {
                format!("check that the server is up, and port and tls under [{table}]")
            }
            Stage::Tls => format!(
                "check host, port and tls under [{table}]; a private authority needs ca_file"
            ),
            Stage::Login => format!(
                "check user under [{table}], and JUNKBOT_{protocol}_PASSWORD or password_command; \
                 many providers want an app password"
            ),
            _ => "nothing is lost: try again, or run `junkbot doctor`".into(),
        };
        let message = format!("{protocol} {trouble}");
        Failure { message, hint: Some(hint), is_temporary: trouble.is_temporary }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let failure = Failure::new(&error);
        match &error {
            Error::Locked => failure.hint("try again when it has finished").temporary(),
            Error::Write { .. } => failure
                .hint("the game is whole: make room or fix permissions, then run the command again")
                .temporary(),
            Error::Newer { .. } => failure.hint("install a newer junkbot"),
            Error::Mismatch { .. } => failure.hint(
                "`junkbot restore` writes the state files again from the history; \
                 files under history/ must come from git or a backup",
            ),
            Error::Flawed { path, .. }
                if path.parent().is_some_and(|dir| dir.ends_with("state")) =>
            {
                failure
                    .hint("mend the file, or let `junkbot restore` write it again from the history")
            }
            Error::Flawed { .. } => failure.hint("mend the file, or take it from a backup"),
            _ => failure,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "error: {}", self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "\nhint: {hint}"))
    }
}
