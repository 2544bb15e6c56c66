//! The static site of a game: a page for each nweek, and a front page. It has no scripts.

mod plot;

use std::collections::BTreeMap;
use std::path::Path;

use junkbot_engine::PlayerId;
use junkbot_rules::Name;
use junkbot_state::{Change, Error, Moment, State, differences};

use crate::game::Book;
use crate::page::{Page, escape};
use crate::view::Window;
use crate::words::{self, Board, Chronicle};

/// The players that a page lists, and the squares each way that its picture shows.
const MOST_PLAYERS: usize = 200;
const MOST_SQUARES: u32 = 1200;

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    made.and_then(|()| std::fs::write(path, bytes))
        .map_err(|cause| Error::Write { path: path.into(), cause })
}

/// Takes the history one moment at a time, and writes each nweek's page once it is final.
pub struct Site<'a> {
    pub dir: &'a Path,
    pub title: &'a str,
    pub last_resolved: u32,
    notices: BTreeMap<u32, Vec<String>>,
    refiled: BTreeMap<u32, Vec<String>>,
    log: Vec<String>,
    /// Those whose points are plotted, and their points after each nweek.
    leaders: Vec<(Name, Vec<(u32, u32)>)>,
}

fn add_whole_map(page: &mut Page, board: &Board) {
    let window = Window::around(&board.state.world.grid, None, MOST_SQUARES);
    board.add_map(page, board.atlas().look(window, None, 26));
}

impl<'a> Site<'a> {
    pub fn new(dir: &'a Path, title: &'a str, open: &State) -> Site<'a> {
        let leaders = open.world.standings().into_iter().take(plot::MOST_LINES);
        let leaders = leaders.map(|id| (open.world[id].name.clone(), Vec::new())).collect();
        Site {
            dir,
            title,
            last_resolved: open.world.nweek - 1,
            notices: BTreeMap::new(),
            refiled: BTreeMap::new(),
            log: Vec::new(),
            leaders,
        }
    }

    pub fn see(&mut self, moment: Moment) -> Result<(), Error> {
        let (nweek, change) = (moment.entry.nweek, &moment.entry.change);
        let time = moment.entry.time.format("%Y-%m-%d %H:%M UTC");
        self.log.push(format!("{time}, nweek {nweek}. {}", words::change(change)));
        match change {
            Change::Advance(_) => {}
            Change::Undo { why } => {
                self.notices.remove(&nweek);
                self.notices
                    .entry(nweek - 1)
                    .or_default()
                    .push(format!("This nweek was reopened. Reason: \"{why}\""));
            }
            Change::Join { .. } if nweek == 1 => {}
            Change::Refile(_) => self.refiled.entry(nweek).or_default().push(words::change(change)),
            _ => {
                let effects: Vec<String> = differences(moment.before, moment.after)
                    .iter()
                    .map(ToString::to_string)
                    .collect();
                self.notices.entry(nweek).or_default().push(words::notice(change, &effects));
            }
        }
        let (Change::Advance(advance), true) = (change, moment.is_final) else { return Ok(()) };
        for (name, points) in &mut self.leaders {
            let before = moment.before.world.player(name).filter(|_| points.is_empty());
            points.extend(before.map(|player| (nweek - 1, player.points)));
            points.extend(moment.after.world.player(name).map(|player| (nweek, player.points)));
        }
        let mut book = Book::default();
        (book.notices, book.remarks) =
            (self.notices.remove(&nweek).unwrap_or_default(), advance.remarks.clone());
        book.refiled = self.refiled.remove(&nweek).unwrap_or_default();
        let sources = words::sources(moment.before, advance);
        let (board, chronicle) = (
            Board::new(moment.after),
            Chronicle::new(moment.before, moment.events, &sources, &book),
        );
        let mut page = Page::new(format!("Nweek {nweek}"));
        board.verdict().into_iter().for_each(|verdict| page.alert(verdict));
        add_whole_map(&mut page, &board);
        page.paragraph(chronicle.totals());
        let players: Vec<PlayerId> =
            moment.after.world.standings().into_iter().take(MOST_PLAYERS).collect();
        words::add_news(&mut page, &board, &chronicle, &players, None);
        let orders = advance.orders.iter().take(MOST_PLAYERS);
        page.section(
            "The orders",
            orders
                .map(|filed| format!("{}: {}", filed.player, words::listed(&filed.steps, 30)))
                .collect(),
        );
        let file = format!(
            "<p><a href=\"state/{:04}.toml\">The state file that this nweek left</a></p>",
            nweek + 1
        );
        self.write_page(&format!("nweek-{nweek}"), nweek, &page, &file)
    }

    pub fn finish(mut self, open: &State) -> Result<(), Error> {
        let board = Board::new(open);
        let mut page =
            Page::new(board.verdict().unwrap_or(format!("Nweek {} is open", open.world.nweek)));
        add_whole_map(&mut page, &board);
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
        self.write_page("index", self.last_resolved + 1, &page, &(html + "</ol></details>\n"))
    }

    fn write_page(&self, name: &str, nweek: u32, page: &Page, more: &str) -> Result<(), Error> {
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
        let (game, title) = (escape(self.title), escape(&page.title));
        let html = format!(
            "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n\
             <meta name=viewport content=\"width=device-width, initial-scale=1\">\n\
             <title>{game}: {title}</title>\n<style>\n{}</style>\n\
             <nav>{}<a href=\"index.html\"><b>{game}</b></a>{}</nav>\n<main>\n<h1>{title}</h1>\n{}{more}</main>\n</html>\n",
            include_str!("style.css"),
            link(nweek - 1, "← Earlier", "prev"),
            link(nweek + 1, "Later →", "next"),
            page.html(&format!("maps/{name}.png"), false),
        );
        write_file(
            &self.dir.join(format!("maps/{name}.png")),
            &page.picture().unwrap_or_default(),
        )?;
        write_file(&self.dir.join(format!("{name}.html")), html.as_bytes())
    }
}
