//! Logs, and watching them.

use crate::{Folder, Terminal};

const LOG: &str = include_str!("fixtures/log-v1.json");
const LOG_V2: &str = include_str!("fixtures/log-v2.json");

#[test]
fn a_replay_ends_as_its_match_did() {
    let folder = Folder::new();
    for rules in ["", "--spawn random --width 7 --grace 0 --death-score -3", "--turn-limit 1"] {
        let result =
            folder.output(&format!("match random greedy random --seed 5 --log log {rules}"));
        assert!(folder.output("replay log").ends_with(&result));
    }
}

#[test]
fn a_version_1_log_still_plays_the_same_game_even_saved_on_windows() {
    let windows = format!("\u{feff}{}", LOG.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [LOG.as_bytes(), &utf16] {
        let replay = Folder::with("log", bytes).output("replay log");
        assert_eq!(replay, include_str!("fixtures/log-v1.txt"));
    }
}

#[test]
fn a_version_1_log_still_tells_its_faults() {
    let folder = Folder::with("log", include_str!("fixtures/log-v1-faults.json"));
    assert_eq!(folder.streams("replay log").concat(), include_str!("fixtures/log-v1-faults.txt"));
}

#[test]
fn a_version_2_log_still_gives_the_same_game_and_lines() {
    let folder = Folder::with("log", LOG_V2);
    let shown =
        ["replay log", "replay log --turn 3 --json"].map(|line| folder.streams(line).concat());
    assert_eq!(shown.concat(), include_str!("fixtures/log-v2.txt"));
}

#[test]
fn a_replay_gives_back_the_very_lines_that_a_bot_was_sent() {
    let script = r#"turn=0; while read -r line; do echo "$line" >> sent; turn=$((turn + 1))
        echo "{\"turn\": $turn, \"move\": \"left\"}"; done"#;
    let folder = Folder::with("bot.sh", script);
    let options = "--games 6 --seats 3 --threads 1 --width 5 --height 5 --turn-limit 4 --seed 1";
    folder
        .output(&format!("tournament greedy random sh+bot.sh {options} --timeout 61234 --logs ."));
    let mut given_back = String::new();
    for game in 1..=6 {
        for turn in 1..=4 {
            let output = folder.run(&format!("replay game-{game}.json --turn {turn} --json"));
            given_back += std::str::from_utf8(&output.stdout).unwrap();
        }
    }
    assert_eq!(given_back, folder.read("sent"));
    assert!(given_back.lines().last().unwrap().contains(r#""deaths":2"#), "{given_back}");
}

#[test]
fn the_line_is_for_a_bot_and_a_turn_that_it_played() {
    let folder = Folder::with("log", LOG);
    let line = folder.json("replay log --turn 40 --bot greedy+#2");
    assert!(line["turn"] == 40 && line["you"] == 2 && line["snakes"][2]["alive"] == true);
    let [_, note] = folder.streams("replay log --turn 1 --json");
    assert!(note.contains("for `greedy`; choose another with --bot"), "{note}");
    for (options, expected) in [
        ("--turn 41 --json", "`greedy` played turns 1 to 40"),
        ("--turn 0 --json --bot random", "`random` played turns 1 to 45"),
        ("--turn 1 --json --bot me", "the bots are `greedy`, `random`, `greedy #2`"),
        ("--turn 1 --bot random", "--json"),
        ("--json --bot random", "--turn"),
    ] {
        let complaint = folder.complaint(&format!("replay log {options}"));
        assert!(complaint.contains(expected), "{options}: {complaint}");
    }
}

#[test]
fn a_replay_plays_pauses_and_steps() {
    let folder = Folder::with("log", LOG);
    let mut replay = folder.terminal("replay log --turn 0 --speed 256");
    replay.see("│. oooo@1. ");
    for (key, turn) in [("\x1b[C", 1), ("\x1b[6~", 11), ("\x1b[D", 10)] {
        replay.press(key);
        replay.see(&format!("Turn {turn} of"));
    }
    replay.press(" ");
    replay.see("the end");
    replay.see("wins after");
    replay.press("-------- ");
    replay.see("1 turn a second");
    replay.press(" ");
    replay.see("paused");
    replay.resize(50, 10);
    replay.see("Terminal too small");
    replay.press("q");
    assert!(replay.ends_restored());
}

#[test]
fn a_replay_suspends_redraws_and_numbers_its_heads_when_narrow() {
    let folder = Folder::with("log", LOG);
    let mut replay = Terminal::run_as_job(folder.terminal_command("replay log --turn 0"));
    replay.see("End jump");
    replay.suspend_and_resume();
    replay.see("End jump");
    replay.spoil_and_redraw("Turn 0 of");
    replay.resize(45, 24);
    replay.see("│.oo1.");
    replay.press("q");
    assert!(replay.ends_restored());
}

#[test]
fn a_damaged_log_is_refused_with_the_cause() {
    for (log, expected) in [
        (LOG[..200].to_owned(), "line"),
        (LOG.replace("\"version\": 1", "\"version\": 3"), "format version 3"),
        (LOG.replace("\"seed\": 3", "\"seed\": 4"), "do not lead to its ending"),
        (LOG.replace("\"width\": 15", "\"width\": 0"), "the width must be"),
        (LOG.replace("\"random\",", ""), "do not match its bots"),
        (LOG.replace("ss", "sx"), "not l, s or r"),
        (LOG_V2.replace("timeout_ms", "time"), "missing field `timeout_ms`"),
        (" ".repeat(5 << 20), "larger than the limit"),
    ] {
        let complaint = Folder::with("log", log).complaint("replay log");
        assert!(complaint.contains(expected), "{expected}: {complaint}");
    }
    assert!(Folder::with("log", LOG).complaint("replay log --turn 999").contains("ended on turn"));
}
