//! Reads a list of players from CSV, as spreadsheets save it.

use junkbot_mail::Address;
use junkbot_rules::Name;
use junkbot_state::Flaw;
use junkbot_text::line_at;

const NAME_HEADINGS: [&str; 6] =
    ["name", "player", "playername", "nickname", "displayname", "fullname"];
const ADDRESS_HEADINGS: [&str; 6] =
    ["email", "emailaddress", "mail", "mailaddress", "emails", "address"];
/// How far down the headings may stand.
const MOST_TITLE_LINES: usize = 30;

pub struct Row {
    pub line: usize,
    pub name: Name,
    pub addresses: Vec<Address>,
}

fn records(text: &str, separator: u8) -> csv::StringRecordsIntoIter<&[u8]> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator).trim(csv::Trim::All);
    reader.from_reader(text.as_bytes()).into_records()
}

/// The columns of the name and the address, if this is the row of headings.
fn columns(record: &csv::StringRecord) -> Option<(usize, usize)> {
    let bare = |cell: &str| cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let find =
        |known: &[&str]| known.iter().find_map(|k| record.iter().position(|c| bare(c) == *k));
    find(&NAME_HEADINGS).zip(find(&ADDRESS_HEADINGS))
}

pub fn read(text: &str) -> Result<Vec<Row>, Flaw> {
    let starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1));
    let layout = starts.take(MOST_TITLE_LINES).find_map(|start| {
        let heading = text[start..].lines().next()?;
        let read = |separator| {
            Some((start, separator, columns(&records(heading, separator).next()?.ok()?)?))
        };
        b",;\t|".iter().copied().find_map(read)
    });
    let Some((start, separator, (name_column, address_column))) = layout else {
        return Err(Flaw::new(
            Some(1),
            "there are no name and email columns: begin with a line name,email",
        ));
    };
    let body = &text[start..];
    let (mut rows, mut line, mut counted) = (Vec::new(), line_at(text, start), 0);
    for record in records(body, separator).skip(1) {
        let record = record.map_err(|error| Flaw::new(Some(line), error))?;
        // A record's position is that of the blank lines before it.
        let from = record.position().map_or(counted, |position| position.byte() as usize);
        let from = body.len() - body[from..].trim_start_matches('\n').len();
        line += body[counted..from].matches('\n').count();
        counted = from;
        let is_filler =
            record.iter().all(|cell| cell.chars().all(|c| c == '-' || c.is_whitespace()));
        if is_filler || columns(&record).is_some() {
            continue;
        }
        // After a space, a quote is not CSV's own and is still there.
        let cell = |column| {
            let cell: &str = record.get(column).unwrap_or_default();
            let is_spaced = column > 0 && cell.matches('"').count() == 2;
            cell.strip_prefix('"')
                .and_then(|c| c.strip_suffix('"'))
                .filter(|_| is_spaced)
                .unwrap_or(cell)
        };
        let flaw = |message: &dyn ToString| Flaw::new(Some(line), message.to_string());
        let name = cell(name_column).parse().map_err(|error| flaw(&error))?;
        let addresses = match cell(address_column).parse() {
            Ok(address) => vec![address],
            Err(error) => {
                let several = cell(address_column).split([';', ',', ' ']).filter(|a| !a.is_empty());
                let several: Option<Vec<_>> = several.map(|address| address.parse().ok()).collect();
                several.filter(|list| !list.is_empty()).ok_or_else(|| flaw(&error))?
            }
        };
        rows.push(Row { line, name, addresses });
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_reads_alike() {
        for saved in [
            "name,email\n\"Lee, Jo\",jo@example.org\n",
            "sep=;\nOur \"club\n\n E-Mail ;Notes;NAME\n;;\njo@example.org;x;Lee, Jo;\n",
            "Player\tEmail address\nLee, Jo\tJo <jo@example.org>",
            "| name | email |\n|---|---|\n| Lee, Jo | jo@example.org |\n",
        ] {
            let rows = read(saved).unwrap();
            let found: Vec<_> =
                rows.iter().map(|r| (r.name.as_str(), r.addresses[0].as_str())).collect();
            assert_eq!(found, [("Lee, Jo", "jo@example.org")], "{saved}");
        }
    }

    #[test]
    fn a_bad_row_names_its_line() {
        let flaw = read("Title\nname,email\nJo,jo@example.org\n\n\nBo,nowhere\n").err().unwrap();
        assert_eq!(flaw.line, Some(6), "{flaw}");
    }
}
