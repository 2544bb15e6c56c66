//! A page of the game's words, which can be laid out as a mail, as HTML or for a terminal.

mod html;
mod text;

pub(crate) use html::escape;

use crate::map::View;

/// What the mail layer needs in a page, to know it again and to show its picture.
pub struct MailFrame<'a> {
    pub opening_mark: &'a str,
    pub closing_mark: &'a str,
    pub picture_url: &'a str,
}

#[derive(Clone)]
pub(crate) enum Block {
    Heading(String),
    Paragraph(String),
    /// Something that the reader must not miss.
    Alert(String),
    Small(String),
    List(Vec<String>),
    /// Orders, and people's own words. In a mail each line is marked as a quote, so that it is
    /// never taken for an order should it come back.
    Quote(Vec<String>),
    Table(Table),
    Map(View),
}

/// One column of words, which wraps, and any number of short ones. Marked like a quote.
#[derive(Clone)]
pub(crate) struct Table {
    pub headings: Vec<String>,
    pub words_column: usize,
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Default)]
pub struct Page {
    pub title: String,
    pub(crate) blocks: Vec<Block>,
}

impl Page {
    pub fn new(title: impl Into<String>) -> Page {
        Page { title: title.into(), blocks: Vec::new() }
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    pub fn alert(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Alert(text.into()));
    }

    pub fn small(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Small(text.into()));
    }

    pub fn quote(&mut self, lines: impl IntoIterator<Item = impl ToString>) {
        self.blocks.push(Block::Quote(lines.into_iter().map(|line| line.to_string()).collect()));
    }

    /// A heading and its list, unless the list is empty.
    pub fn section(&mut self, heading: &str, items: Vec<String>) {
        if !items.is_empty() {
            self.heading(heading);
            self.blocks.push(Block::List(items));
        }
    }

    pub fn table(&mut self, headings: &[&str], words_column: usize, rows: Vec<Vec<String>>) {
        if !rows.is_empty() {
            self.blocks.push(Block::Table(Table {
                headings: headings.iter().map(|&heading| heading.into()).collect(),
                words_column,
                rows,
            }));
        }
    }

    pub fn append(&mut self, other: Page) {
        self.blocks.extend(other.blocks);
    }

    /// The PNG of the page's map, if it has one.
    pub fn picture(&self) -> Option<Vec<u8>> {
        self.blocks.iter().find_map(|block| match block {
            Block::Map(view) => Some(view.picture()),
            _ => None,
        })
    }
}
