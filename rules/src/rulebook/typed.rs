//! Tidies a rule as it was typed, and cuts it into sentences.

use junkbot_text::{is_invisible, printable};

/// One line, with plain quotes and single spaces.
pub fn plain(text: &str) -> String {
    let text = text.replace(['“', '”', '„', '«', '»'], "\"").replace(['‘', '’'], "'");
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")).replace(is_invisible, "")
}

/// Splits at full stops outside quotes, and at each line that is an item of a list.
pub fn sentences(text: &str) -> Vec<String> {
    let mut all = Vec::new();
    let (mut current, mut is_quoted) = (String::new(), false);
    for line in text.lines().map(plain) {
        let item = line
            .trim_start_matches(|c: char| c.is_ascii_digit())
            .strip_prefix(['-', '*', '•', '.', ')']);
        let item = item.filter(|rest| rest.starts_with(' ') && !line.starts_with('.'));
        let opens = ["Set ", "Repeal ", "When ", "Once", "Every ", "New ", "Nobody "]
            .iter()
            .any(|word| line.starts_with(word));
        if (item.is_some() && !current.ends_with(": ")) || opens || line.is_empty() {
            all.push(std::mem::take(&mut current));
        }
        for word in item.unwrap_or(&line).split(' ').filter(|word| !word.is_empty()) {
            is_quoted ^= word.matches('"').count() % 2 == 1;
            current.extend([word, " "]);
            if !is_quoted
                && word.ends_with(['.', '!', '?', ';'])
                && !["Dr.", "Mr.", "e.g.", "i.e."].contains(&word)
            {
                all.push(std::mem::take(&mut current));
            }
        }
    }
    all.push(current);
    all.iter()
        .map(|sentence| sentence.trim().to_string())
        .filter(|s| s.contains(char::is_alphanumeric))
        .collect()
}

/// "1,000" as "1000". A square, such as (1,100), keeps its comma.
pub fn without_thousands_marks(sentence: &str) -> String {
    let is_grouped = |word: &str| {
        let mut groups = word.trim_end_matches(['.', ',', '!', '?', ';', ':']).split(',');
        let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
        groups.next().is_some_and(is_digits) && groups.all(|own| own.len() == 3 && is_digits(own))
    };
    let plain = |word: &str| match word.trim_end_matches(',') {
        number if is_grouped(word) => number.replace(',', "") + &word[number.len()..],
        _ => word.into(),
    };
    sentence.split(' ').map(plain).collect::<Vec<_>>().join(" ")
}
