//! The public record and its site.

use crate::table::{Table, files, has, run};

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
#[ignore = "needs Chromium"]
fn in_a_browser_names_and_talk_stay_text() {
    let table = published();
    for (page, words) in
        [("index", "&lt;img/src"), ("nweek-1", "&lt;script&gt;"), ("nweek-2", "&lt;h1&gt;prize")]
    {
        let url = format!("file://{}", table.path(&format!("site/{page}.html")).display());
        let flags = "--headless --no-sandbox --disable-background-networking --user-data-dir=profile --dump-dom";
        let dom = run(table.program("chromium", &format!("{flags} {url}")), b"").out;
        has(&dom, words);
        has(&dom, "<title>Junk: Nweek");
        assert_eq!(
            [
                dom.matches("<img").count(),
                dom.matches("<h1").count(),
                dom.matches("<script").count()
            ],
            [1, 1, 0]
        );
    }
}
