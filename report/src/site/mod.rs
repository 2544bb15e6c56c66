//! The static site of a game: a page for each nweek, and a front page. It has no scripts.

mod plot;

use std::collections::BTreeMap;

use junkbot_engine::PlayerId;
use junkbot_rules::Name;
use junkbot_state::{Change, Moment, State};

use crate::board::Board;
use crate::changes;
use crate::nweek::add_news;
use crate::page::{Page, escape};
use crate::prose::listed;
use crate::results::{News, Results, sources};

/// The players that a page lists, and the squares each way that its picture shows.
const MOST_PLAYERS: usize = 200;
const MOST_SQUARES: u32 = 1200;

/// A file of the site: its path within the site, and its bytes.
pub type SiteFile = (String, Vec<u8>);

/// The paths of an nweek's page and picture.
pub fn nweek_files(nweek: u32) -> [String; 2] {
    page_files(&format!("nweek-{nweek}"))
}

fn page_files(name: &str) -> [String; 2] {
    [format!("{name}.html"), format!("maps/{name}.png")]
}

/// Takes the history one moment at a time, and gives each nweek's page once it is final.
pub struct Site<'a> {
    title: &'a str,
    last_resolved: u32,
    notices: BTreeMap<u32, Vec<String>>,
    refiled: BTreeMap<u32, Vec<String>>,
    log: Vec<String>,
    /// Those whose points are plotted, and their points after each nweek.
    leaders: Vec<(Name, Vec<(u32, u32)>)>,
}

impl<'a> Site<'a> {
    pub fn new(title: &'a str, open: &State) -> Site<'a> {
        let leaders = open.world.standings().into_iter().take(plot::MOST_LINES);
        let leaders = leaders.map(|id| (open.world[id].name.clone(), Vec::new())).collect();
        Site {
            title,
            last_resolved: open.world.nweek - 1,
            notices: BTreeMap::new(),
            refiled: BTreeMap::new(),
            log: Vec::new(),
            leaders,
        }
    }

    pub fn see(&mut self, moment: Moment) -> Vec<SiteFile> {
        let (nweek, change) = (moment.entry.nweek, &moment.entry.change);
        let time = moment.entry.time.format("%Y-%m-%d %H:%M UTC");
        self.log.push(format!("{time}, nweek {nweek}. {}", changes::log_line(change)));
        match change {
            Change::Advance(_) | Change::AdvanceAndVote { .. } => {}
            Change::Undo { why } => {
                self.notices.remove(&nweek);
                self.notices
                    .entry(nweek - 1)
                    .or_default()
                    .push(format!("This nweek was reopened. Reason: \"{why}\""));
            }
            _ => {
                let is_refile = matches!(change, Change::Refile(_));
                let list = if is_refile { &mut self.refiled } else { &mut self.notices };
                let line = changes::announcement(change, moment.before, moment.after);
                list.entry(nweek).or_default().extend(line);
            }
        }
        let Some(advance) = change.advance().filter(|_| moment.is_final) else { return Vec::new() };
        for (name, points) in &mut self.leaders {
            let before = moment.before.world.player(name).filter(|_| points.is_empty());
            points.extend(before.map(|player| (nweek - 1, player.points)));
            points.extend(moment.after.world.player(name).map(|player| (nweek, player.points)));
        }
        let mut changes = self.refiled.remove(&nweek).unwrap_or_default();
        changes.extend(self.notices.remove(&nweek).unwrap_or_default());
        let news = News { remarks: advance.remarks.clone(), changes, ..News::default() };
        let sources = sources(moment.before, change);
        let (board, results) =
            (Board::new(moment.after), Results::new(moment.before, moment.events, &sources, news));
        let mut page = Page::new(format!("Nweek {nweek}"));
        board.verdict().into_iter().for_each(|verdict| page.alert(verdict));
        board.add_wide_map(&mut page, None, MOST_SQUARES);
        page.paragraph(results.totals());
        let players: Vec<PlayerId> =
            moment.after.world.standings().into_iter().take(MOST_PLAYERS).collect();
        add_news(&mut page, &board, &results, &players, None);
        let orders = advance.orders.iter().take(MOST_PLAYERS);
        page.section(
            "The orders",
            orders.map(|filed| format!("{}: {}", filed.player, listed(&filed.steps, 30))).collect(),
        );
        let file = format!(
            "<p><a href=\"state/{:04}.toml\">The state file that this nweek left</a></p>",
            nweek + 1
        );
        self.lay_out(&format!("nweek-{nweek}"), nweek, &page, &file)
    }

    pub fn finish(mut self, open: &State) -> Vec<SiteFile> {
        let board = Board::new(open);
        let mut page =
            Page::new(board.verdict().unwrap_or(format!("Nweek {} is open", open.world.nweek)));
        board.add_wide_map(&mut page, None, MOST_SQUARES);
        board.add_standings(&mut page, None, MOST_PLAYERS);
        page.section(
            "Rulings and changes",
            self.notices.remove(&open.world.nweek).unwrap_or_default(),
        );
        let mut rest = Page::default();
        if self.last_resolved > 0 {
            rest.heading("Points over time");
        }
        let mut html = rest.html("", false) + &plot::svg(&self.leaders, self.last_resolved);
        html += "<h2>Every nweek</h2>\n<p class=nweeks>";
        (1..=self.last_resolved)
            .for_each(|nweek| html += &format!("<a href=\"nweek-{nweek}.html\">{nweek}</a>\n"));
        html += "</p>\n<p>To check the whole game, download this folder and run <code>junkbot verify</code> in it.</p>\n";
        html += "<details><summary>The log</summary><ol>\n";
        self.log.iter().for_each(|line| html += &format!("<li>{}</li>\n", escape(line)));
        self.lay_out("index", self.last_resolved + 1, &page, &(html + "</ol></details>\n"))
    }

    fn lay_out(&self, name: &str, nweek: u32, page: &Page, more: &str) -> Vec<SiteFile> {
        let link = |to: u32, words: &str, key: &str| match to {
            0 => "<span></span>".into(),
            _ if to <= self.last_resolved => {
                format!("<a href=\"nweek-{to}.html\" rel={key}>{words}</a>")
            }
            _ if to == self.last_resolved + 1 => {
                format!("<a href=\"index.html\" rel={key}>{words}</a>")
            }
            _ => "<span></span>".into(),
        };
        let [page_path, picture_path] = page_files(name);
        let (game, title) = (escape(self.title), escape(&page.title));
        let html = format!(
            "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n\
             <meta name=viewport content=\"width=device-width, initial-scale=1\">\n\
             <title>{game}: {title}</title>\n<style>\n{}</style>\n\
             <nav>{}<a href=\"index.html\"><b>{game}</b></a>{}</nav>\n<main>\n<h1>{title}</h1>\n{}{more}</main>\n</html>\n",
            include_str!("style.css"),
            link(nweek - 1, "← Earlier", "prev"),
            link(nweek + 1, "Later →", "next"),
            page.html(&picture_path, false),
        );
        vec![(picture_path, page.picture().unwrap_or_default()), (page_path, html.into_bytes())]
    }
}
