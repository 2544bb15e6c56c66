//! One end of a connection: lines in and out, in bounded time and memory.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// An end with nothing to say sends an empty line this often.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// An end that is silent for this long is taken to be gone.
pub const SILENCE: Duration = Duration::from_secs(20);

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("closed the connection")]
    Closed,
    #[error("was silent for {} seconds", SILENCE.as_secs())]
    Silent,
    #[error("does not speak Worm's protocol")]
    Nonsense,
}

pub struct Link {
    stream: TcpStream,
    /// The longest line accepted, and about the most that one `receive` reads.
    limit: usize,
    inbox: Vec<u8>,
    outbox: Vec<u8>,
    heard: Instant,
    spoke: Instant,
}

impl Link {
    pub fn new(stream: TcpStream, limit: usize, now: Instant) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        Ok(Self { stream, limit, inbox: Vec::new(), outbox: Vec::new(), heard: now, spoke: now })
    }

    /// The messages that have arrived whole.
    pub fn receive<T: DeserializeOwned>(&mut self, now: Instant) -> Result<Vec<T>, LinkError> {
        let before = self.inbox.len();
        let open = match (&self.stream).take(self.limit as u64).read_to_end(&mut self.inbox) {
            Ok(count) => count == self.limit,
            Err(error) => error.kind() == ErrorKind::WouldBlock,
        };
        if self.inbox.len() > before {
            self.heard = now;
        }
        let whole = self.inbox.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let lines: Vec<u8> = self.inbox.drain(..whole).collect();
        let messages = serde_json::Deserializer::from_slice(&lines).into_iter();
        match messages.collect::<Result<Vec<T>, _>>() {
            Err(_) => Err(LinkError::Nonsense),
            Ok(_) if self.inbox.len() > self.limit => Err(LinkError::Nonsense),
            // Last words are delivered; the next call finds the connection closed.
            Ok(messages) if !open && messages.is_empty() => Err(LinkError::Closed),
            Ok(_) if now.duration_since(self.heard) > SILENCE => Err(LinkError::Silent),
            Ok(messages) => Ok(messages),
        }
    }

    /// Whether the other end has yet to take what was sent before.
    pub fn is_behind(&self) -> bool {
        !self.outbox.is_empty()
    }

    /// Queues a message for the next `flush`.
    pub fn send(&mut self, message: &impl Serialize) {
        if let Ok(line) = serde_json::to_vec(message) {
            self.outbox.extend(line);
            self.outbox.push(b'\n');
        }
    }

    /// Writes as much as the socket takes now. If it is broken, `receive` will say so.
    pub fn flush(&mut self, now: Instant) {
        if self.outbox.is_empty() && now.duration_since(self.spoke) >= HEARTBEAT {
            self.outbox.push(b'\n');
        }
        if self.is_behind()
            && let Ok(count) = self.stream.write(&self.outbox)
        {
            self.outbox.drain(..count);
            self.spoke = now;
        }
    }
}
