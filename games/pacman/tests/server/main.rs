//! The server, over real connections on the loopback address.

mod access;
mod host;
mod https;
mod keeping;
mod playing;
mod requests;
