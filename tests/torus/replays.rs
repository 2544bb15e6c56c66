//! Logs, and watching them.

use crate::Folder;

const LOG: &str = include_str!("fixtures/log-v1.json");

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
fn a_damaged_log_is_refused_with_the_cause() {
    for (log, expected) in [
        (LOG[..200].to_owned(), "line"),
        (LOG.replace("\"version\": 1", "\"version\": 2"), "format version 2"),
        (LOG.replace("\"seed\": 3", "\"seed\": 4"), "do not lead to its ending"),
        (LOG.replace("\"width\": 15", "\"width\": 0"), "the width must be"),
        (LOG.replace("\"random\",", ""), "do not match its bots"),
        (LOG.replace("ss", "sx"), "not l, s or r"),
        (" ".repeat(5 << 20), "larger than the limit"),
    ] {
        let complaint = Folder::with("log", log).complaint("replay log");
        assert!(complaint.contains(expected), "{expected}: {complaint}");
    }
    assert!(Folder::with("log", LOG).complaint("replay log --turn 999").contains("ended on turn"));
}
