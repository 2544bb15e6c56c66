//! Logs on disk: restarts, accidents and deletion.

use std::fs;

use junkbot_pacman::server::{Config, Server, StartError};
use serde_json::json;

use crate::host::{BOARD, Host, Table};

#[test]
fn a_game_goes_on_after_a_restart_even_from_a_torn_log() {
    let host = Host::new();
    let (table, pacman, blinky) = host.started();
    table.walk(&pacman, 2);
    let (mut before, file) = (table.view(&table.onlooker), table.log_file());
    let Table { id, organiser, onlooker, .. } = table;

    let tear = |_: &_| fs::write(&file, fs::read_to_string(&file).unwrap() + "{\"at\":17").unwrap();
    let host = host.restart(tear);
    let table = Table { host: &host, id, organiser, onlooker };
    let after = table.view(&table.onlooker);
    before["now"] = after["now"].clone();
    assert_eq!(after, before);
    assert_eq!(table.act(&blinky, "tagged").status, 204);

    let path = table.path("/view");
    let host = host.restart(|_| {});
    assert_eq!(host.get(&path, &pacman).json()["view"]["progress"]["score"], 270);
}

#[test]
fn a_version_1_log_is_served_and_a_damaged_one_is_left_alone() {
    let log = include_str!("../fixtures/log-v1.jsonl");
    let damaged = log.replace("\"leave\"", "leave");
    let host = Host::new().restart(|folder| {
        fs::write(folder.join("old.jsonl"), log).unwrap();
        fs::write(folder.join("damaged.jsonl"), &damaged).unwrap();
    });
    let organiser = "0123456789abcdef0123456789abcdef";
    let keys = host.get("/api/games/old/keys", organiser).json();
    for key in ["red", keys["onlooker_key"].as_str().unwrap()] {
        let replay = host.get("/api/games/old/replay", key).json();
        assert_eq!(replay["frames"].as_array().unwrap().len(), 31);
        assert_eq!(replay["frames"][30]["standings"]["score"], 300);
    }
    host.get("/api/games/old/view", "cyan").assert_refused(401, "not one of this game's");
    host.get("/api/games/damaged", "").assert_refused(404, "no such game");
    assert_eq!(fs::read_to_string(host.folder().join("damaged.jsonl")).unwrap(), damaged);
}

#[test]
fn the_saved_log_of_a_game_that_ran_out_of_time_replays_to_its_leader_board() {
    let long_ago = include_str!("../fixtures/log-v1.jsonl").replace(":179000", ":100000");
    let (undecided, _) = long_ago.trim_end().rsplit_once('\n').unwrap();
    let replay = Host::new().ask("POST", "/api/replay", "", undecided).json();
    let end = &replay["frames"].as_array().unwrap().last().unwrap()["standings"];
    assert_eq!((&end["outcome"], &end["seconds"]), (&json!("time_up"), &json!(3600.0)));
}

#[test]
fn a_log_holds_no_key_and_not_the_way_to_the_game() {
    let host = Host::new();
    let table = host.create(BOARD);
    let pacman = table.join("pacman", "Yellow");
    table.post("/fixes", &pacman, json!({"fixes": [{"lat": 12.3456, "lon": 0, "accuracy": 5}]}));
    assert_eq!(table.view(&pacman)["players"][0]["place"]["lat"], 12.3456);
    table.walk(&pacman, 0);
    table.act(&pacman, "start");
    let log = fs::read_to_string(table.log_file()).unwrap();
    for secret in ["12.3456", &pacman, &table.organiser, &table.onlooker] {
        assert!(!log.contains(secret), "{secret} in {log}");
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(fs::metadata(table.log_file()).unwrap().permissions().mode() & 0o077, 0);
    }
}

#[test]
fn deleting_a_game_removes_its_log_and_ends_its_streams() {
    let host = Host::new();
    let (table, pacman, _) = host.started();
    let live = table.listen(&table.onlooker);
    assert_eq!(host.ask("DELETE", &table.path(""), &table.organiser, "").status, 204);
    assert!(live.count() >= 1);
    table.act(&pacman, "tagged").assert_refused(404, "deleted");
    let files: Vec<_> =
        fs::read_dir(host.folder()).unwrap().map(|f| f.unwrap().file_name()).collect();
    assert_eq!(files, ["server.lock"]);
}

#[test]
fn what_cannot_be_logged_does_not_happen() {
    let host = Host::new();
    let table = host.create(BOARD);
    let aside = host.folder().join("aside");
    fs::rename(table.log_file(), &aside).unwrap();
    table.try_to_join("inky", "Cyan").assert_refused(500, "nothing has changed");
    fs::rename(&aside, table.log_file()).unwrap();
    assert_eq!(table.try_to_join("inky", "Cyan").status, 201);
}

#[test]
fn two_servers_cannot_share_a_folder() {
    let host = Host::new();
    let second = Server::bind(Config::new(host.folder().into()));
    assert!(matches!(second, Err(StartError::FolderInUse(_))));
}
