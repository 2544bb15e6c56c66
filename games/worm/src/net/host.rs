//! The host's side: seating guests, taking their keys, and showing them the game.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::time::{Duration, Instant};

use junkbot_snake::text::excerpt;

use super::link::Link;
use super::{ToGuest, ToHost, VERSION};
use crate::view::{NAME_LENGTH, Records, View};
use crate::{Game, Phase, Seat, WormId};

const MAX_PLAYERS: usize = 8;
/// Connections that have not said hello. A new one pushes the oldest out.
const MAX_STRANGERS: usize = 32;
const HELLO_WITHIN: Duration = Duration::from_secs(10);
const MAX_LINE_BYTES: usize = 1024;

pub struct Host {
    listener: TcpListener,
    address: SocketAddr,
    connections: Vec<Connection>,
    news: Vec<String>,
}

struct Connection {
    link: Link,
    opened: Instant,
    seat: Option<(WormId, String)>,
    shown: Option<View>,
}

impl Host {
    pub fn listen(address: SocketAddr) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        Ok(Self { listener, address, connections: Vec::new(), news: Vec::new() })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Who came and went in the last `serve`.
    pub fn news(&self) -> &[String] {
        &self.news
    }

    /// Deals with every connection once, waiting for none. Gives the seats of those who left.
    pub fn serve(&mut self, game: &mut Game, records: &Records, now: Instant) -> Vec<Seat> {
        let mut leavers = Vec::new();
        self.news.clear();
        self.connections.retain_mut(|connection| {
            let heard = connection.listen(game, now, &mut self.news);
            match &heard {
                Ok(()) => connection.show(game, records),
                Err(reason) => leavers.extend(connection.dismiss(game, reason, &mut self.news)),
            }
            connection.link.flush(now);
            heard.is_ok()
        });
        self.accept(now);
        leavers
    }

    fn accept(&mut self, now: Instant) {
        for stream in self.listener.incoming().map_while(Result::ok).take(MAX_STRANGERS / 4) {
            let Ok(link) = Link::new(stream, MAX_LINE_BYTES, now) else { continue };
            let is_stranger = |connection: &Connection| connection.seat.is_none();
            if self.connections.iter().filter(|c| is_stranger(c)).count() >= MAX_STRANGERS
                && let Some(oldest) = self.connections.iter().position(is_stranger)
            {
                self.connections.remove(oldest);
            }
            self.connections.push(Connection { link, opened: now, seat: None, shown: None });
        }
    }
}

impl Connection {
    /// An error is the reason for parting, in words for the guest.
    fn listen(
        &mut self,
        game: &mut Game,
        now: Instant,
        news: &mut Vec<String>,
    ) -> Result<(), String> {
        for message in self.link.receive(now).map_err(|error| format!("the guest {error}"))? {
            match (message, &self.seat) {
                (ToHost::Hello { version, name }, None) => {
                    let (id, name) = admit(game, version, &name)?;
                    news.push(format!("{name} joined"));
                    self.seat = Some((id, name));
                }
                (ToHost::Steer(direction), Some((id, _))) => game.steer(*id, direction),
                (ToHost::Restart, Some(_)) if game.phase() == Phase::Over => game.restart(),
                (ToHost::Restart, Some(_)) => {}
                _ => return Err("a guest says hello first, and once".into()),
            }
        }
        if self.seat.is_none() && now.duration_since(self.opened) > HELLO_WITHIN {
            return Err("no hello came".into());
        }
        Ok(())
    }

    /// A guest who is behind skips views, and gets the newest on catching up.
    fn show(&mut self, game: &Game, records: &Records) {
        let Some((id, _)) = self.seat else { return };
        if !self.link.is_behind() {
            let view = View::new(game, records, &[id]);
            if self.shown.as_ref() != Some(&view) {
                self.link.send(&ToGuest::View(view.clone()));
                self.shown = Some(view);
            }
        }
    }

    fn dismiss(&mut self, game: &mut Game, reason: &str, news: &mut Vec<String>) -> Option<Seat> {
        self.link.send(&ToGuest::Bye(reason.to_owned()));
        let (id, name) = self.seat.take()?;
        news.push(format!("{name} left: {reason}"));
        let seat = game.seats().find(|&(seated, _)| seated == id).map(|(_, seat)| seat.clone());
        game.leave(id);
        seat
    }
}

fn admit(game: &mut Game, version: u32, name: &str) -> Result<(WormId, String), String> {
    if version != VERSION {
        return Err(format!("it speaks protocol {VERSION}, not {version}; use the same release"));
    }
    if game.seats().filter(|(_, seat)| seat.bot.is_none()).count() >= MAX_PLAYERS {
        return Err(format!("the game is full, with {MAX_PLAYERS} players"));
    }
    let name = excerpt(name.trim(), NAME_LENGTH);
    let id = game.join(&name, None).ok_or("the Lawn has no room for another worm")?;
    Ok((id, name))
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::net::TcpStream;

    use super::super::link::SILENCE;
    use super::*;
    use crate::Level;
    use crate::scores::HighScore;

    /// A host with one seated guest, who never reads.
    fn hosting(level: Level, now: Instant) -> (Host, Game, TcpStream) {
        let mut host = Host::listen(([127, 0, 0, 1], 0).into()).unwrap();
        let mut game = Game::new(level, 7, 1);
        let mut guest = TcpStream::connect(host.address()).unwrap();
        writeln!(guest, r#"{{"hello":{{"version":1,"name":"a\u001b"}}}}"#).unwrap();
        while game.seats().count() == 0 {
            host.serve(&mut game, &Records::default(), now);
        }
        assert_eq!(host.news(), ["a\u{fffd} joined"]);
        (host, game, guest)
    }

    #[test]
    fn a_silent_guest_loses_its_seat() {
        let now = Instant::now();
        let (mut host, mut game, _guest) = hosting(Level::load("meadow").unwrap(), now);
        host.serve(&mut game, &Records::default(), now + SILENCE / 2);
        assert_eq!(game.seats().count(), 1);
        host.serve(&mut game, &Records::default(), now + SILENCE * 2);
        assert_eq!((game.seats().count(), game.world().worms().count()), (0, 0));
    }

    #[test]
    fn a_guest_who_never_reads_misses_views_and_blocks_nothing() {
        let now = Instant::now();
        let (mut host, mut game, _guest) = hosting(Level::load("meadow").unwrap(), now);
        // Large views fill the socket's buffers soon.
        let best = vec![HighScore { name: "x".repeat(200_000), score: 0 }];
        let mut records = Records { best, ..Records::default() };
        while !host.connections[0].link.is_behind() {
            records.best[0].score += 1;
            host.serve(&mut game, &records, now);
        }
        for _ in 0..500 {
            records.best[0].score += 1;
            host.serve(&mut game, &records, now);
        }
        let last_sent = host.connections[0].shown.as_ref().unwrap().records.best[0].score;
        assert!(last_sent + 400 < records.best[0].score);
        assert_eq!(game.seats().count(), 1);
    }
}
