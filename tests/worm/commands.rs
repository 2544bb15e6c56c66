//! The commands that need no screen.

use std::process::Stdio;

use serde_json::Value;

use crate::Home;

#[test]
fn headless_results_are_the_same_for_the_same_seed() {
    let run = |seed| {
        let options = "--headless --ticks 300 --bots random,greedy,smart --json";
        Home::new().output(&format!("watch {options} --seed {seed}"))
    };
    assert_eq!(run(1), run(1));
    let [one, two] = [1, 2].map(|seed| serde_json::from_str::<Value>(&run(seed)).unwrap());
    assert_ne!(one["worms"], two["worms"]);
    for (place, bot) in ["random", "greedy", "smart"].into_iter().enumerate() {
        let worm = &one["worms"][place];
        assert!(worm["bot"] == bot && worm["score"].is_u64() && worm["deaths"].is_u64());
    }
    assert!(one["worms"][2]["score"].as_u64() > Some(0));
}

#[test]
fn a_printed_level_plays_as_the_built_in_one_even_saved_on_windows() {
    let home = Home::new();
    let text = format!("\u{feff}{}", home.output("levels garden").replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(home.file("mine.txt"), utf16).unwrap();
    let play =
        |level| home.output(&format!("watch --headless --ticks 99 --seed 4 --level {level}"));
    assert_eq!(play("mine.txt"), play("garden"));
}

#[test]
fn mistakes_are_named_with_the_way_out() {
    let home = Home::with_level("... .?. ...");
    std::fs::write(home.file("tiny.txt"), "..").unwrap();
    for (arguments, expected) in [
        ("--level lawn.txt", "lawn.txt: line 2, column 2: '?'"),
        ("--level nowhere", "those are meadow, hedges"),
        ("watch --json --level tiny.txt", "no room for so many worms"),
        ("watch --bots clever", "the bots are random, greedy and smart"),
        ("--seed 1 watch", "worm watch --seed"),
        ("--players 4", "1..=3"),
        ("", "needs a terminal"),
        ("host --listen somewhere", "such as 0.0.0.0:7447"),
        ("join 127.0.0.1:port", "write HOST or HOST:PORT"),
    ] {
        let complaint = home.complaint(arguments);
        assert!(complaint.contains(expected), "worm {arguments}: {complaint}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (_, closed) = std::io::pipe().map(|(reader, writer)| (drop(reader), writer)).unwrap();
    let home = Home::new();
    let output = home.command("levels").stdout(closed).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
