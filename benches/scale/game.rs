//! Builds the games that are timed, through the binary.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use junkbot_engine::{Bot, Grid};
use junkbot_rules::Direction;
use junkbot_state::{Folder, State};

use crate::measure::junkbot;

pub struct Game {
    pub home: tempfile::TempDir,
    pub dir: PathBuf,
}

/// Eight steps that tunnel on in one direction, turning at the Grid's edge.
fn eight_steps(grid: &Grid, bot: &Bot, number: usize) -> String {
    let (mut at, mut steps) = (bot.at, Vec::new());
    let mut ways = Direction::ALL.into_iter().cycle().skip(number % 8).peekable();
    while let Some(&way) = ways.peek().filter(|_| steps.len() < 8) {
        let Some(square) = grid.get(at.toward(way)) else {
            ways.next();
            continue;
        };
        steps.extend((!square.is_open()).then(|| format!("dig {}", way.word())));
        steps.push(format!("move {}", way.word()));
        at = at.toward(way);
    }
    steps[..8].join("\n")
}

impl Game {
    /// A game in nweek 1, with Energy enough for eight steps.
    pub fn new(players: usize, side: u32) -> Game {
        let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let rules = "--set start_energy=160 --set max_energy=160";
        junkbot(
            home.path(),
            &format!("new game --size {side}x{side} --seed bench {rules} --address junk@game.test"),
        );
        let game = Game { dir: home.path().join("game"), home };
        let rows = (0..players).map(|number| format!("Player{number},{number}@game.test\n"));
        fs::write(
            game.home.path().join("roster"),
            "name,email\n".to_string() + &String::from_iter(rows),
        )
        .unwrap();
        junkbot(&game.dir, "player import ../roster");
        game
    }

    pub fn state(&self) -> State {
        let folder = Folder::at(&self.dir);
        folder.state(*folder.nweeks().unwrap().last().unwrap()).unwrap()
    }

    /// Writes `../mbox`, with a reply to each mail in the outbox, and empties the outbox.
    pub fn answer_outbox(&self) {
        let (world, mut mbox) = (self.state().world, String::new());
        for (number, file) in Folder::at(&self.dir).list("outbox").unwrap().iter().enumerate() {
            let mail = fs::read_to_string(self.dir.join("outbox").join(file)).unwrap();
            let header = |name| mail.lines().find_map(|line| line.strip_prefix(name)).unwrap();
            let (from, id) = (header("To: "), header("Message-ID: "));
            let player = world
                .player(&format!("Player{}", from.split('@').next().unwrap()).parse().unwrap());
            let orders = player
                .unwrap()
                .bot
                .as_ref()
                .map_or("create".into(), |bot| eight_steps(&world.grid, bot, number));
            let headers = format!("From: {from}\nTo: junk@game.test\nIn-Reply-To: {id}");
            writeln!(
                mbox,
                "From {from} Fri Jan  1 09:00:00 2027\n{headers}\n\nHi all,\n\n{orders}\n"
            )
            .unwrap();
        }
        fs::write(self.home.path().join("mbox"), mbox).unwrap();
        empty_outbox(&self.dir);
    }

    pub fn play_nweek(&self) {
        self.answer_outbox();
        // Long ago, so that the cap on answers in an hour spares the mails that are timed.
        junkbot(&self.dir, "receive ../mbox --now 2000-01-01");
        empty_outbox(&self.dir);
        junkbot(&self.dir, "advance");
    }

    /// A copy to run a command on. Links will do, since junkbot never writes into a file.
    pub fn copy(&self, name: &str) -> PathBuf {
        let copy = self.home.path().join(name);
        assert!(
            std::process::Command::new("cp")
                .arg("-al")
                .args([&self.dir, &copy])
                .status()
                .unwrap()
                .success()
        );
        copy
    }
}

/// Moves the mail aside, as sending would.
pub fn empty_outbox(dir: &Path) {
    let sent = tempfile::Builder::new().prefix("sent").tempdir_in(dir.parent().unwrap()).unwrap();
    fs::rename(dir.join("outbox"), sent.path()).unwrap();
    fs::create_dir(dir.join("outbox")).unwrap();
}
