//! Matches and tournaments between the built-in bots.

use crate::Folder;

#[test]
fn a_seed_repeats_a_match_and_twins_are_told_apart() {
    let play = |seed| Folder::new().json(&format!("match random greedy random --seed {seed}"));
    assert_eq!(play(1), play(1));
    assert_ne!(play(1)["standings"], play(2)["standings"]);
    assert!(play(1).to_string().contains(r#""bot":"random #2""#));
}

#[test]
fn names_go_to_every_program_or_to_every_bot() {
    let names = |arguments: &str| {
        let folder = Folder::new();
        folder.streams(&format!("{arguments} --turn-limit 1"));
        let log = folder.read("game-1.json");
        serde_json::from_str::<serde_json::Value>(&log).unwrap()["bots"].to_string()
    };
    for (bots, expected) in [
        ("greedy true --name Åsa", r#"["greedy","Åsa"]"#),
        ("true --name A random A=1+true --name B", r#"["A","random","B"]"#),
        ("smart smart smart --name X --name X+#2 --name X", r#"["X","X #2","X #3"]"#),
    ] {
        assert_eq!(names(&format!("match {bots} --log game-1.json")), expected);
    }
    assert_eq!(names("tournament true greedy --name A --games 1 --logs ."), r#"["A","greedy"]"#);
}

#[test]
fn standings_come_best_first_and_add_up_on_any_number_of_threads() {
    let options = "random greedy smart --games 4 --width 8 --height 8 --seed 1";
    let run = |threads| Folder::new().json(&format!("tournament {options} --threads {threads}"));
    let results = run(1);
    assert_eq!(results, run(5));
    let standings = results["standings"].as_array().unwrap();
    assert!(standings[0]["bot"] == "smart" && results["games"] == 12);
    assert!(standings.is_sorted_by_key(|standing| -standing["score"].as_i64().unwrap()));
    for standing in standings {
        let [score, wins, kills, deaths, games, uncertainty] =
            ["score", "wins", "kills", "deaths", "games", "uncertainty"]
                .map(|key| standing[key].as_i64().unwrap());
        assert_eq!((score, games), (100 * wins + 10 * kills - 10 * deaths, 8));
        assert!((100..700).contains(&uncertainty));
    }
}

#[test]
fn a_tournament_shows_its_progress_and_ends_in_a_table() {
    let folder = Folder::new();
    folder.terminal("tournament random greedy --games 9000000").see("/9000000 games");
    let screen = folder.terminal("tournament random greedy --games 2 --seed 1").see("(seed 1)");
    assert!(screen.contains("Score  Games  Wins  Kills  Deaths") && screen.contains(" ± "));
    assert!(!screen.contains("/2 games"), "{screen}");
}

#[test]
fn mistakes_are_named_with_the_way_out() {
    let folder = Folder::with("bot.py", "precious");
    for (arguments, expected) in [
        ("match smart", "add a rival"),
        ("match smart smart smart smart smart", "use `torus tournament`"),
        ("match smrt greedy", "(random, greedy, smart)"),
        ("match bot.py greedy", "such as \"python3 bot.py\""),
        ("match 'oops greedy", "quote is not closed"),
        ("match random greedy --width 300", "the width must be from 5 to 100, not 300"),
        ("match random greedy --log bot.py", "is not overwritten"),
        ("match random greedy --log no/such.json", "no/such.json: cannot write the log"),
        ("match random greedy --name Ada", "one --name for each program or one for each bot"),
        ("match true greedy --name +", "a name has 1 to 32 characters"),
        ("tournament random", "the number of bots must be from 2 to 64"),
        ("tournament random greedy --seats 3", "seats must be from 2 to 2"),
        ("tournament random greedy --games 0", "from 1 to 10000000"),
        ("tournament random greedy smart --games 18446744073709551615", "from 1 to 10000000"),
        ("tournament random greedy --logs bot.py", "cannot make the folder"),
    ] {
        let complaint = folder.complaint(arguments);
        assert!(complaint.contains(expected), "torus {arguments}: {complaint}");
    }
    assert_eq!(folder.read("bot.py"), "precious");
}
