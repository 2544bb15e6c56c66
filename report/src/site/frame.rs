//! What every page of the site has around its own words.

use super::SiteFile;
use crate::page::{Links, Medium, Page, anchor, escape, style_sheets};

pub struct Frame<'a> {
    pub game: &'a str,
    pub last_resolved: u32,
}

impl Frame<'_> {
    /// The link to an nweek's page. That of the open nweek is the front page.
    fn step(&self, to: u32, words: &str, relation: &str) -> String {
        let name = match to {
            0 => return String::new(),
            _ if to <= self.last_resolved => format!("nweek-{to}"),
            _ if to == self.last_resolved + 1 => "index".into(),
            _ => return String::new(),
        };
        format!("<a href=\"{name}.html\" rel={relation}>{words}</a>\n")
    }

    pub fn nweek_links(&self) -> String {
        let link = |nweek| format!("<a href=\"nweek-{nweek}.html\">{nweek}</a>\n");
        format!("<p class=chips>{}</p>\n", String::from_iter((1..=self.last_resolved).map(link)))
    }

    /// The page of an nweek has links to its neighbours, and any page to its own headings.
    pub fn page(&self, name: &str, nweek: Option<u32>, page: &Page, links: Links) -> SiteFile {
        let (game, title) = (escape(self.game), escape(&page.title));
        let steps = nweek.map(|nweek| {
            self.step(nweek - 1, "← Earlier", "prev") + &self.step(nweek + 1, "Later →", "next")
        });
        let heading = |text| format!("<a href=\"#{}\">{}</a>\n", anchor(text), escape(text));
        let contents: String = page.headings().map(heading).collect();
        let html = format!(
            "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n\
             <meta name=viewport content=\"width=device-width, initial-scale=1\">\n\
             <meta name=color-scheme content=\"light dark\">\n\
             <title>{game}: {title}</title>\n{}<style>\n{}</style>\n\
             <nav><a href=\"index.html\"><b>{game}</b></a> <a href=\"replay.html\">Replay</a> <a href=\"rules.html\">Rules</a></nav>\n\
             <main class=junk>\n<header><h1>{title}</h1>\n{}</header>\n<p class=contents>{contents}</p>\n{}</main>\n</html>\n",
            style_sheets(),
            include_str!("style.css"),
            steps.unwrap_or_default(),
            page.html(Medium::Site { links, picture: &format!("maps/{name}.png") }),
        );
        (format!("{name}.html"), html.into_bytes())
    }
}
