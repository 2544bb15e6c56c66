//! Mail on disk: single files, mboxes and Maildirs.

use std::collections::VecDeque;
use std::fs;
use std::io::{self, BufRead, BufReader, Read};
use std::iter::Peekable;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use mail_parser::mailbox::mbox::MessageIterator;

use crate::MAX_MAIL_BYTES;

/// Reads one mail to its end, keeping no more than shows that it is too large.
pub fn read_mail(mut source: impl Read) -> io::Result<Vec<u8>> {
    let mut mail = Vec::new();
    source.by_ref().take(MAX_MAIL_BYTES as u64 + 1024).read_to_end(&mut mail)?;
    // A mail server takes a closed pipe for a failed delivery.
    io::copy(&mut source.take(1 << 30), &mut io::sink())?;
    Ok(mail)
}

fn is_header(line: &[u8]) -> bool {
    let name = line.iter().position(|&byte| byte == b':').map(|colon| &line[..colon]);
    name.is_some_and(|name| !name.is_empty() && name.iter().all(u8::is_ascii_graphic))
}

/// An mbox's "From ada@example.org Fri Jan  1 09:00:00 2027", and not "From here I dig".
fn is_envelope(line: &[u8]) -> bool {
    line.starts_with(b"From ") && (line.contains(&b':') || line.contains(&b'@') || line.len() < 10)
}

/// An mbox in which a "From " that begins no mail is escaped, as not every program does.
struct Escaped<R: BufRead> {
    lines: Peekable<io::Split<R>>,
    pending: VecDeque<u8>,
}

impl<R: BufRead> Read for Escaped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.pending.is_empty()
            && let Some(line) = self.lines.next().transpose()?
        {
            let has_header_next = matches!(self.lines.peek(), Some(Ok(next)) if is_header(next));
            if line.starts_with(b"From ") && !(is_envelope(&line) && has_header_next) {
                self.pending.push_back(b'>');
            }
            self.pending.extend(line);
            self.pending.push_back(b'\n');
        }
        self.pending.read(buffer)
    }
}

/// The mails in a file: one, or those of an mbox, which is read as it goes.
pub fn read_mails(path: &Path) -> io::Result<impl Iterator<Item = io::Result<Vec<u8>>> + use<>> {
    let mut file = BufReader::new(fs::File::open(path)?);
    let opening = file.fill_buf()?;
    let start = opening.strip_prefix("\u{feff}".as_bytes()).unwrap_or(opening).trim_ascii_start();
    let mut lines = start.split(|&byte| byte == b'\n');
    let is_mbox = lines.next().is_some_and(is_envelope) && lines.next().is_some_and(is_header);
    let padding = opening.len() - start.len();
    let mails: Box<dyn Iterator<Item = _> + Send + Sync> = if is_mbox {
        file.consume(padding);
        let mbox = Escaped { lines: file.split(b'\n').peekable(), pending: VecDeque::new() };
        Box::new(MessageIterator::new(BufReader::new(mbox)).map(|mail| Ok(mail?.unwrap_contents())))
    } else {
        Box::new(std::iter::once(read_mail(file.take(MAX_MAIL_BYTES as u64 + 1024))))
    };
    Ok(mails)
}

/// The files of a Maildir in order of arrival, or those of another folder in order of name.
/// Each comes with the time when it was written.
pub fn mail_files(dir: &Path) -> io::Result<Vec<(PathBuf, SystemTime)>> {
    let mut folders = vec![dir.join("new"), dir.join("cur")];
    folders.retain(|folder| folder.is_dir());
    let is_maildir = !folders.is_empty();
    let mut files = Vec::new();
    for folder in if is_maildir { folders } else { vec![dir.into()] } {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            // A mail program may move a file away at any moment.
            let Ok(facts) = fs::metadata(entry.path()) else { continue };
            if facts.is_file() && !entry.file_name().to_string_lossy().starts_with('.') {
                files.push((entry.path(), facts.modified()?));
            }
        }
    }
    files.sort_by_cached_key(|(path, written)| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        // A Maildir name begins with the second of arrival, which survives copying.
        let digits = name.split(|c: char| !c.is_ascii_digit()).next();
        let number: Option<u64> = digits.and_then(|digits| digits.parse().ok());
        let second = written.duration_since(UNIX_EPOCH).ok().map(|since| since.as_secs());
        (number.or(second.filter(|_| is_maildir)), is_maildir.then_some(*written), name)
    });
    Ok(files)
}
