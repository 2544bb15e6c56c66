//! The public record and its site.

use crate::table::{Table, files, has};

const NAME: &str = "<img/src=x/onerror=document.title='bad'>";

fn published() -> Table {
    let table = Table::new("", &["Ada"]);
    table.ok(&format!("player add {NAME} bo@game.test"));
    table.say("Ada", "create\nsay <script>document.title='bad'</script>");
    table.ok("advance");
    table.ok("edit player Ada points=50 --why </li><h1>prize");
    table.ok("advance");
    table.say("Ada", "go to (9,9)");
    table.ok("publish site");
    table
}

#[test]
fn the_published_folder_verifies_alone_and_holds_nothing_private() {
    let table = published();
    let seed = Table::copy_of(&table.path(""));
    seed.ok("advance");
    let seed = seed.json("show")["previous_seed"].as_str().unwrap().to_string();
    for (name, bytes) in files(&table.path("site")) {
        let text = String::from_utf8_lossy(&bytes);
        assert_eq!(junkbot_mail::without_tokens(&text), text);
        assert!(
            ["@game.test", "example", "(9,9)", &seed].iter().all(|secret| !text.contains(secret)),
            "{name:?}"
        );
    }
    has(&Table::copy_of(&table.path("site")).ok("verify"), "2 resolved nweeks");

    table.ok("undo --why Again");
    table.ok("publish site");
    assert!(!table.path("site/nweek-2.html").exists());
    table.ok("verify site");
    table.refuses("publish .", "has private files");
    table.write("other/index.html", "mine");
    table.refuses("publish other", "holds another site");
}

#[test]
fn the_site_tells_of_failures_and_shoves_and_gives_the_rules_and_votes() {
    let table = Table::new("--rules salvage --set voting=true", &["Ada", "Bo"]);
    table.ok("edit player Ada at=9,4 attached=Big~Stick --why start");
    table.ok("edit player Bo at=10,4 attached=Drill --why start");
    table.feed("submit Ada", "hit Bo, move northeast\n\npropose: Set move_cost to 10.");
    table.ok("advance");
    table.feed("submit Ada", "vote for 1");
    table.feed("submit Bo", "vote against 1");
    table.ok("advance");
    table.ok("publish site");
    let site = files(&table.path("site"));
    let (_, own) =
        site.iter().find(|(name, _)| name.to_string_lossy().starts_with("player-bo-")).unwrap();
    for page in [table.read("site/nweek-1.html"), String::from_utf8_lossy(own).into()] {
        has(&page, "Ada hit your bot and shoved it to (11,4).");
        has(&page, "Bo lost the Drill and was shoved to (11,4) by Ada.");
    }
    has(&table.read("site/nweek-1.html"), "FAILED &quot;move northeast&quot;");
    let rules = table.read("site/rules.html");
    for words in ["Pit Prop:", "failed, 1 to 1. For: Ada. Against: Bo.", "Set move_cost to 10."] {
        has(&rules, words);
    }
}
