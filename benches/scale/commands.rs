//! Whole commands, from start to exit.

use std::fs;
use std::path::Path;

use crate::engine;
use crate::game::{Game, empty_outbox};
use crate::measure::{Run, junkbot, median, seconds, settle};

const REPEATS: usize = 3;

fn sizes(dir: &Path) -> Vec<usize> {
    fs::read_dir(dir)
        .unwrap()
        .map(|entry| entry.unwrap().metadata().unwrap().len() as usize)
        .collect()
}

/// The time just to write as many files of the same sizes as an advance did, with one sync.
fn floor(dir: &Path) -> f64 {
    let mut written = sizes(&dir.join("outbox"));
    let others = [
        "state/0003.toml",
        "history/000003-advance.json",
        "private/ledger.json",
        "private/orders/0003.json",
    ];
    written.extend(others.map(|name| dir.join(name).metadata().unwrap().len() as usize));
    let bytes = vec![b'x'; *written.iter().max().unwrap()];
    fs::create_dir(dir.join("floor")).unwrap();
    settle(dir);
    seconds(|| {
        for (number, &size) in written.iter().enumerate() {
            fs::write(dir.join(format!("floor/{number:08}.eml")), &bytes[..size]).unwrap();
        }
        settle(dir);
    })
}

pub fn at_scale(players: usize, side: u32) {
    let game = Game::new(players, side);
    let newcomers = game.state();
    game.play_nweek();
    game.answer_outbox();
    let commands = ["receive ../mbox", "advance", "diff 2 3", "verify"];
    let (mut runs, mut floors): (Vec<[Run; 4]>, Vec<f64>) = Default::default();
    for repeat in 0..REPEATS {
        let dir = game.copy("copy");
        runs.push(commands.map(|command| {
            if command == "advance" {
                empty_outbox(&dir);
            }
            settle(&dir);
            junkbot(&dir, command)
        }));
        floors.push(floor(&dir));
        if repeat == 0 {
            println!(
                "  {:<10} {:>9.1} kB",
                "a report",
                sizes(&dir.join("outbox")).iter().sum::<usize>() as f64 / players as f64 / 1e3
            );
            engine::at_scale(&newcomers, &dir);
        }
        fs::remove_dir_all(dir).unwrap();
    }
    let figure = |command: usize, name| median(runs.iter().map(|run| run[command].figure(name)));
    for (index, command) in ["receive", "advance", "diff", "verify"].iter().enumerate() {
        println!(
            "  {command:<10} {:>9.3} s {:>7.0} MB",
            figure(index, "seconds"),
            figure(index, "MB")
        );
    }
    for stage in ["Loading", "Resolving", "Writing mail", "Saving"] {
        println!("    {stage:<12} {:>7.3} s of advance", figure(1, stage));
    }
    let spread: Vec<String> = floors.iter().map(|floor| format!("{floor:.3}")).collect();
    let floor = median(floors.into_iter());
    println!(
        "  {:<10} {floor:>9.3} s (of {}); advance is {:.1} times that",
        "floor",
        spread.join(", "),
        figure(1, "seconds") / floor
    );
}

/// The median time of a command, in milliseconds, each time on a fresh copy.
fn milliseconds(game: &Game, command: &str) -> f64 {
    let once = |_| {
        let dir = game.copy("copy");
        settle(&dir);
        let run = junkbot(&dir, command);
        fs::remove_dir_all(dir).unwrap();
        run.figure("seconds") * 1e3
    };
    median((0..11).map(once))
}

/// Writes one player's reply as `../mail`, and takes in the others'.
fn hold_one_mail_back(game: &Game) {
    game.answer_outbox();
    let mbox = fs::read_to_string(game.home.path().join("mbox")).unwrap();
    let (others, last) = mbox.split_at(mbox.rfind("\nFrom ").unwrap() + 1);
    fs::write(game.home.path().join("mbox"), others).unwrap();
    fs::write(game.home.path().join("mail"), last).unwrap();
    junkbot(&game.dir, "receive ../mbox");
    empty_outbox(&game.dir);
}

/// The median time to take in one more mail like `../mail`, in milliseconds.
fn one_mail(game: &Game) -> f64 {
    let mail = fs::read_to_string(game.home.path().join("mail")).unwrap();
    let once = |number| {
        fs::write(game.home.path().join("again"), format!("{mail}Postscript {number}\n")).unwrap();
        settle(&game.dir);
        junkbot(&game.dir, "receive ../again").figure("seconds") * 1e3
    };
    let time = median((0..11).map(once));
    empty_outbox(&game.dir);
    time
}

pub fn small_game() {
    let game = Game::new(20, 20);
    fs::write(game.home.path().join("orders"), "go to (9,9), then dig north").unwrap();
    hold_one_mail_back(&game);
    let first = one_mail(&game);
    junkbot(&game.dir, "advance");
    (2..10).for_each(|_| game.play_nweek());
    hold_one_mail_back(&game);
    for command in [
        "new ../copy/other",
        "player add Ada ada@game.test",
        "check ../orders --as Player1",
        "submit Player1 ../orders",
        "receive ../mail",
        "orders",
        "status",
        "run",
        "advance",
        "show",
        "diff 9 10",
        "edit player Player1 points=5 --why test",
        "amend move_cost=5 --why test",
        "undo --why test",
        "log",
        "verify",
        "publish site",
    ] {
        println!("  {:>6.1} ms  {command}, in nweek 10", milliseconds(&game, command));
    }
    junkbot(&game.dir, "advance");
    (11..500).for_each(|_| game.play_nweek());
    hold_one_mail_back(&game);
    println!("  {first:>6.1} ms  receive, in nweek 1");
    println!("  {:>6.1} ms  receive, in nweek 500", one_mail(&game));
    println!("  {:>6.1} ms  verify, in nweek 500", milliseconds(&game, "verify"));
}
