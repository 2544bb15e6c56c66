//! Why a command stopped, and the way out.

use std::fmt;

use junkbot_host::Error;

use crate::hints::hint;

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
}

impl From<&Error> for Failure {
    fn from(error: &Error) -> Failure {
        Failure {
            message: error.to_string(),
            hint: hint(error),
            is_temporary: error.is_temporary(),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::from(&error)
    }
}

impl From<junkbot_state::Error> for Failure {
    fn from(error: junkbot_state::Error) -> Failure {
        Error::from(error).into()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "error: {}", self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "\nhint: {hint}"))
    }
}
