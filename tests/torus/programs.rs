//! Bots that are programs: the starter, and each kind that misbehaves.

use std::process::Command;

use serde_json::{Value, json};

use crate::Folder;
use crate::terminal::eventually;

/// So long that a loaded machine makes nobody late.
const UNHURRIED: &str = "--timeout 60000";
/// Room for fourteen turns in which nobody meets anything.
const OPEN_BOARD: &str = "--width 99 --height 99 --blues 0 --reds 0 --turn-limit 14 --seed 1";

/// Notes its process and a child's, and gives the script `answer TURN MOVE`.
const PRELUDE: &str = r#"
sleep 600 <&- >&- 2>&- &
echo $$ $! >> pids
answer() { echo "{\"turn\": $1, \"move\": \"$2\"}"; }
turn=0
next() { read -r request && turn=$((turn + 1)); }
"#;

struct Trial {
    moves: String,
    faults: Value,
    stderr: String,
}

/// Plays `script` in seat 0, and checks that it leaves no process behind.
fn trial(script: &str, options: &str) -> Trial {
    let folder = Folder::with("bot.sh", format!("{PRELUDE}{script}"));
    let [_, stderr] =
        folder.streams(&format!("match sh+bot.sh greedy --log log {OPEN_BOARD} {options}"));
    assert_all_gone(&folder);
    let log: Value = serde_json::from_str(&folder.read("log")).unwrap();
    let brief = |fault: &Value| json!(["kind", "turn", "turns", "stopped"].map(|key| &fault[key]));
    let faults = log["faults"].as_array().unwrap().iter().map(brief).collect();
    Trial { moves: log["moves"][0].as_str().unwrap().into(), faults, stderr }
}

fn assert_all_gone(folder: &Folder) {
    for pid in folder.read("pids").split_whitespace() {
        let probe = || Command::new("sh").args(["-c", "kill -0 $0", pid]).output().unwrap();
        eventually(|| (!probe().status.success()).then_some(()), || format!("{pid} still runs"));
    }
}

#[test]
fn the_python_starter_plays_as_greedy_does() {
    let folder = Folder::new();
    folder.write("bot.py", folder.output("starter"));
    let moves = |bot| {
        folder
            .output(&format!("match {bot} greedy --seed 1 --turn-limit 23 --log log {UNHURRIED}"));
        serde_json::from_str::<Value>(&folder.read("log")).unwrap()["moves"][0].to_string()
    };
    let python = moves("python3+bot.py");
    assert!(python.contains('l') && python.contains('r'), "{python}");
    assert_eq!(python, moves("greedy"));

    let results = folder.json(&format!("tournament python3+bot.py random --games 2 {UNHURRIED}"));
    let standings = results["standings"].as_array().unwrap();
    assert!(standings.iter().all(|bot| bot["games"] == 2 && bot["faults"] == json!([])));
}

#[test]
fn a_program_is_kept_alive_between_turns_and_its_stderr_is_shown_as_text() {
    let script = r"printf 'hello\033[2J\n' >&2
        while next; do [ $((turn % 2)) = 0 ] && answer $turn left || answer $turn right; done";
    let trial = trial(script, UNHURRIED);
    assert_eq!((trial.moves, trial.faults), ("rl".repeat(7), json!([])));
    assert_eq!(trial.stderr, "[sh bot.sh] hello\u{fffd}[2J\n");
}

#[test]
fn a_late_answer_is_never_taken_for_the_next_turn() {
    // It answers turn 1 only on being asked for turn 2, and never answers turn 2.
    let trial = trial("next; next; answer 1 left; sleep 600", "--timeout 50 --startup 0");
    assert_eq!(trial.moves, "s".repeat(14));
    assert_eq!(trial.faults, json!([["late", 1, 14, true]]));
    assert!(trial.stderr.contains("sh bot.sh was late on turn 1"), "{}", trial.stderr);
}

#[test]
fn a_wrong_move_costs_its_turn_and_an_answer_to_another_turn_is_passed_over() {
    let script = "next; answer 1 up; next; answer 1 left; answer 9 left; answer 2 right
        next; answer 3 north; while next; do answer $turn straight; done";
    let trial = trial(script, UNHURRIED);
    assert_eq!(trial.moves, "srssssssssssss");
    assert_eq!(trial.faults, json!([["nonsense", 1, 2, false]]));
    assert!(trial.stderr.contains("talked nonsense on turn 1"), "{}", trial.stderr);
}

#[test]
fn stray_lines_are_shown_and_cost_nothing() {
    let script = r"printf 'hello \377\n'; next; answer 1 left; seq 500
        while next; do echo thinking; answer $turn right; done";
    let trial = trial(script, UNHURRIED);
    assert_eq!((trial.moves, trial.faults), (format!("l{}", "r".repeat(13)), json!([])));
    assert!(trial.stderr.starts_with("[sh bot.sh] hello \u{fffd}\n[sh bot.sh] 1\n"));
}

#[test]
fn a_banner_leaves_the_start_up_time_for_the_first_move() {
    let script = "echo loading; next; sleep 0.2; answer 1 left; sleep 600";
    let trial = trial(script, "--timeout 1 --startup 60000");
    assert_eq!(trial.moves, "lsssssssssssss");
    assert_eq!(trial.faults, json!([["late", 2, 13, true]]));
}

#[test]
fn a_crash_is_reported_with_its_stack_trace_in_a_tournament_and_its_logs() {
    let script = r"seq 100 >&2; printf 'TypeError: oops\n\tat choose\033\n\nNode.js v22\n' >&2";
    let folder = Folder::with("bot.sh", script);
    let tournament = format!("tournament sh+bot.sh greedy --games 1 --logs logs {UNHURRIED}");
    let trace = "    100\n    TypeError: oops\n        at choose\u{fffd}\n    Node.js v22\n";
    for arguments in [&tournament, "replay logs/game-1.json"] {
        let [_, warning] = folder.streams(arguments);
        assert!(warning.contains("saying:\n    74\n") && warning.ends_with(trace), "{warning}");
    }
    let mut replay = folder.terminal("replay logs/game-1.json --turn 1");
    replay.see("(quit");
    replay.press("q");
    replay.see("TypeError: oops");
}

#[test]
fn a_crash_is_reported_with_its_last_words() {
    let trial = trial(
        "sleep 600 >&- & next; answer 1 left; next; echo 'no such key' >&2; exit 3",
        UNHURRIED,
    );
    assert_eq!(trial.moves, "lsssssssssssss");
    assert_eq!(trial.faults, json!([["crashed", 2, 13, true]]));
    assert!(trial.stderr.contains("(exit status: 3)"), "{}", trial.stderr);
    let said = ["[sh bot.sh] no such key", "saying: no such key"];
    assert!(said.iter().all(|words| trial.stderr.contains(words)), "{}", trial.stderr);
}

#[test]
fn a_flood_is_stopped() {
    for script in ["cat /dev/zero", "yes ''", "while :; do answer 0 left; done", "yes"] {
        let trial = trial(script, UNHURRIED);
        assert_eq!(trial.moves, "s".repeat(14));
        assert_eq!(trial.faults, json!([["flooded", 1, 14, true]]));
    }
}

#[test]
fn a_flood_of_stderr_blocks_nothing_and_is_cut_short() {
    let script = "yes chatter | head -n 200000 >&2; while next; do answer $turn straight; done";
    let trial = trial(script, UNHURRIED);
    assert_eq!(trial.faults, json!([]));
    assert!(trial.stderr.len() < 300_000 && trial.stderr.contains("left out"));
}

#[test]
fn a_bot_that_ignores_the_end_of_the_game_is_killed() {
    let script = "trap '' TERM HUP; while next; do answer $turn straight; done; sleep 600";
    assert_eq!(trial(script, UNHURRIED).faults, json!([]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_process_that_leaves_its_group_is_killed_too() {
    let script = "setsid sh -c 'echo $$ >> pids; : > away; exec sleep 600' <&- >&- 2>&- &
        until [ -e away ]; do sleep 0.01; done; while next; do answer $turn straight; done";
    assert_eq!(trial(script, UNHURRIED).faults, json!([]));
}

#[test]
fn ctrl_c_leaves_no_process_behind() {
    let folder = Folder::with("bot.sh", format!("{PRELUDE}sleep 600"));
    let mut torus = folder.terminal(&format!("tournament sh+bot.sh greedy {UNHURRIED}"));
    eventually(|| folder.read("pids").contains('\n').then_some(()), || torus.text());
    torus.press("\x03");
    assert!(!torus.ends_restored());
    assert_all_gone(&folder);
}

#[test]
fn a_tournament_shows_bots_their_records_and_reports_their_faults() {
    let folder = Folder::with("bot.sh", "head -n 1 >> requests");
    let options = format!("--games 6 --threads 1 --seed 1 --logs logs {UNHURRIED}");
    let [_, warnings] = folder.streams(&format!("tournament sh+bot.sh greedy {options}"));
    assert!(warnings.contains("crashed in 6 games, first on turn 1 of game 1"), "{warnings}");

    let deaths = |line: &str| {
        let request: Value = serde_json::from_str(line).unwrap();
        (0..2).map(|seat| request["snakes"][seat]["deaths"].as_u64().unwrap()).sum::<u64>()
    };
    let shown: Vec<_> = folder.read("requests").lines().map(deaths).collect();
    let died_in = |game| {
        let [replay, _] = folder.streams(&format!("replay logs/game-{game}.json"));
        replay.matches(" on turn ").count() as u64
    };
    let first_wave = (1..=4).map(died_in).sum();
    assert!(first_wave > 0);
    assert_eq!(shown, [0, 0, 0, 0, first_wave, first_wave]);
}
