//! Playing at the keyboard.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::terminal::eventually;
use crate::{DOWN, Home, RIGHT, Terminal, UP};

#[test]
fn playable_binary() {
    let home = Home::with_level("@....... ........ ........ ........ ........ ........");
    let mut worm = home.terminal("--level lawn.txt --speed 2 --seed 1");
    worm.see("│@1. . ");
    worm.see("Press an arrow key");
    // Sent together, so that the second has to wait in the queue.
    worm.press(&format!("{RIGHT}{DOWN}"));
    worm.see("Game over");
    worm.press("r");
    worm.see("│@1. . ");
    worm.press("q");
    assert!(worm.ends_restored());
}

#[test]
fn the_worm_crashes_where_its_turns_took_it() {
    let home = Home::new();
    let mut worm = home.terminal("--speed 30 --seed 1");
    worm.see("Press an arrow key");
    worm.press(&format!("{UP}a"));
    let screen = worm.see("r play again");
    // The heading and the frame come first; the worm started in the Lawn's row 4.
    assert!(screen.lines().nth(2 + 3).unwrap().contains("│X1xxxxxx"), "{screen}");
}

#[test]
fn the_game_pauses_and_follows_the_size_of_the_terminal() {
    let home = Home::new();
    let mut worm = home.terminal("watch --seed 1");
    worm.see(". . . . . ");
    worm.press("p");
    worm.see("Paused");
    worm.press("p");
    worm.see("p pause");
    worm.resize(30, 10);
    worm.see("40x23");
    worm.resize(50, 24);
    worm.see("..........");
    worm.see("Paused");
    worm.press("\x03");
    assert!(worm.ends_restored());
}

#[test]
fn ctrl_z_suspends_and_the_game_comes_back_paused() {
    let home = Home::new();
    let mut worm = Terminal::run_as_job(home.terminal_command("watch --seed 1"));
    worm.see("p pause");
    worm.suspend_and_resume();
    worm.see("Paused");
    worm.see("Speed");
    worm.press("q");
    assert!(worm.ends_restored());
}

#[test]
fn ctrl_l_redraws_and_no_control_key_steers() {
    let home = Home::new();
    let mut worm = home.terminal("--seed 1");
    worm.see("q quit");
    worm.spoil_and_redraw("q quit");
    worm.press("\x01\x04\x0b\x17m");
    assert!(worm.see("m unmute").contains("Press an arrow key"));
}

#[test]
fn without_colour_a_body_bears_its_number() {
    let home = Home::new();
    let mut command = home.terminal_command("--speed 30 --seed 1");
    command.env("NO_COLOR", "1");
    let mut worm = Terminal::run(command);
    worm.see("Press an arrow key");
    worm.press("a");
    worm.see("│X1x1x1x1");
}

#[test]
fn a_signal_restores_the_terminal_too() {
    for signal in ["TERM", "INT", "HUP"] {
        let home = Home::new();
        let mut worm = home.terminal("watch --speed 60");
        worm.see("q quit");
        let kill = format!("kill -{signal} {}", worm.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert!(!worm.ends_restored());
    }
}

/// One step claims the only Prize there can be, and the next crashes.
pub fn play_a_short_round(home: &Home, options: &str) -> Terminal {
    let mut worm = home.terminal(&format!("--level lawn.txt --speed 20 {options}"));
    worm.see("Press an arrow key");
    worm.press(RIGHT);
    worm.see("Game over");
    worm
}

/// A home whose only audio player runs `script`.
fn home_with_player(script: &str) -> Home {
    let home = Home::with_level("@.");
    // Written by another process: a file that this one had open could be "busy" to run.
    let write = Command::new("sh")
        .args(["-c", r#"printf '#!/bin/sh\n%s\n' "$0" > aplay"#, script])
        .current_dir(&home.0)
        .status();
    assert!(write.unwrap().success());
    fs::set_permissions(home.file("aplay"), fs::Permissions::from_mode(0o755)).unwrap();
    home
}

const RECORDER: &str = r#"/bin/cp "$2" "heard-$$"; echo "heard-$$" >> played"#;

#[test]
fn the_ui_sounds() {
    let home = home_with_player(RECORDER);
    let _playing = play_a_short_round(&home, "");
    let played = || fs::read_to_string(home.file("played")).unwrap_or_default();
    eventually(|| (played().lines().count() == 3).then_some(()), played);
    let sounds: HashSet<_> = played().lines().map(|f| fs::read(home.file(f)).unwrap()).collect();
    assert_eq!(sounds.len(), 3, "a Prize, a crash and the end all differ");
    assert!(sounds.iter().all(|wav| wav.starts_with(b"RIFF") && wav.len() > 4000));
}

#[test]
fn mute_and_a_missing_device_are_both_silent() {
    let failing = "echo 'no sound card' >&2; exit 1";
    for (player, options) in [(RECORDER, "--mute"), (failing, "")] {
        let home = home_with_player(player);
        let mut worm = play_a_short_round(&home, options);
        assert!(!worm.see("High scores").contains("sound card"));
        worm.press("q");
        assert!(worm.ends_restored());
        assert_eq!(worm.text().trim(), "");
        assert!(!home.file("played").exists());
    }
}
