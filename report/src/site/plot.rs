//! The plot of points over time, as inline SVG.

use junkbot_rules::Name;

use crate::page::escape;

/// Each line has a dash of its own as well as a colour.
const PENS: [(&str, &str); 8] = [
    ("#3277cc", "none"),
    ("#c4500f", "8 4"),
    ("#1d946f", "2 3"),
    ("#a559ba", "10 3 2 3"),
    ("currentColor", "4 4"),
    ("#a07800", "14 4"),
    ("#d63a72", "2 7"),
    ("#4d7f8c", "8 3 2 3 2 3"),
];
pub const MOST_LINES: usize = PENS.len();

const LEFT: f64 = 48.0;
const WIDTH: f64 = 360.0;
const BOTTOM: f64 = 212.0;
const HEIGHT: f64 = 200.0;

/// A round step that parts a range into five or fewer.
fn tick_step(range: u32) -> u64 {
    let steps = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps.into_iter().find(|step| step * 5 >= range.into()).unwrap_or(1)
}

/// Each line is a player's points after each nweek.
pub fn svg(lines: &[(&Name, &[(u32, u32)])], last_nweek: u32) -> String {
    if last_nweek == 0 {
        return String::new();
    }
    let most =
        lines.iter().flat_map(|(_, points)| *points).map(|&(_, p)| p).max().unwrap_or(1).max(1);
    let top = u64::from(most).next_multiple_of(tick_step(most));
    let x = |nweek: u32| LEFT + WIDTH * f64::from(nweek) / f64::from(last_nweek);
    let y = |points: u64| BOTTOM - HEIGHT * points as f64 / top as f64;
    let mut svg = String::from(
        "<svg class=plot viewBox=\"0 0 420 250\" role=img aria-label=\"Points after each nweek\" font-size=12>\n",
    );
    for points in (0..=top).step_by(tick_step(most) as usize) {
        let y = y(points);
        svg += &format!("<path d=\"M{LEFT} {y:.1}h{WIDTH}\" stroke=\"#8884\"/>");
        svg += &format!("<text x=42 y={:.1} text-anchor=end>{points}</text>\n", y + 4.0);
    }
    for nweek in (0..=last_nweek).step_by(tick_step(last_nweek) as usize) {
        svg += &format!("<text x={:.1} y=229 text-anchor=middle>{nweek}</text>\n", x(nweek));
    }
    svg += "<text x=228 y=246 text-anchor=middle>nweek</text>\n";
    let mut legend = String::from("<ul class=legend>\n");
    for ((name, points), (colour, dash)) in lines.iter().zip(PENS) {
        let pen =
            format!("fill=none stroke=\"{colour}\" stroke-width=2 stroke-dasharray=\"{dash}\"");
        let path: Vec<String> =
            points.iter().map(|&(n, p)| format!("{:.1},{:.1}", x(n), y(p.into()))).collect();
        svg += &format!("<polyline points=\"{}\" {pen}/>\n", path.join(" "));
        let name = escape(name.as_str());
        legend +=
            &format!("<li><svg width=34 height=10><path d=\"M0 5h30\" {pen}/></svg>{name}</li>\n");
    }
    svg + "</svg>\n" + &legend + "</ul>\n"
}
