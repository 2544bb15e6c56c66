//! Joins the lines that `format=flowed` (RFC 3676) wrapped.

pub(crate) fn unwrap(text: &str, delete_space: bool) -> String {
    let mut joined = String::with_capacity(text.len());
    // The quote depth of the line before, if it goes on.
    let mut open: Option<usize> = None;
    for line in text.lines() {
        let content = line.trim_start_matches('>');
        let depth = line.len() - content.len();
        let content = content.strip_prefix(' ').unwrap_or(content);
        let is_signature_mark = content == "-- ";
        if open != Some(depth) || is_signature_mark {
            joined.push_str(if open.is_some() { "\n" } else { "" });
            joined.push_str(&line[..depth]);
        }
        open = (content.ends_with(' ') && !is_signature_mark).then_some(depth);
        let kept = content.len() - usize::from(open.is_some() && delete_space);
        joined.push_str(&content[..kept]);
        joined.push_str(if open.is_none() { "\n" } else { "" });
    }
    joined
}
