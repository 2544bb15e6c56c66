//! When nweeks end.

use std::str::FromStr;

use chrono::{
    DateTime, Datelike, Days, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, TimeZone, Timelike,
    Utc, Weekday,
};
use chrono_tz::Tz;
use junkbot_report::game_info::LocalTime;

/// An RFC 3339 time, or a date for its midnight in UTC.
pub fn parse_time(text: &str) -> Result<DateTime<Utc>, &'static str> {
    let date = || Some(text.parse::<NaiveDate>().ok()?.and_time(NaiveTime::MIN).and_utc());
    let time = DateTime::parse_from_rfc3339(text).ok().map(|time| time.to_utc()).or_else(date);
    time.filter(|time| (1970..9000).contains(&time.year()))
        .ok_or("write a time such as 2027-01-31T20:00:00Z, or with +01:00 in place of the Z")
}

/// A length of time. Days are those of the calendar, so they keep the time of day.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    days: u32,
    minutes: u32,
}

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Span, String> {
        let wrong = || {
            format!(
                "\"{text}\" is no length of time from a minute to a year, such as \"3 days\" or \"12 hours\""
            )
        };
        let mut span = Span::default();
        let lower = text.to_lowercase();
        let mut rest = lower.trim();
        while !rest.is_empty() {
            let (count, after) =
                rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).ok_or_else(wrong)?);
            let after = after.trim_start();
            let (unit, after) =
                after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
            let count = if count.is_empty() {
                1
            } else {
                count.parse::<u16>().map_err(|_| wrong())?.into()
            };
            match unit.strip_suffix('s').unwrap_or(unit) {
                "w" | "week" => span.days += 7 * count,
                "d" | "day" => span.days += count,
                "h" | "hr" | "hour" => span.minutes += 60 * count,
                "m" | "min" | "minute" => span.minutes += count,
                _ => return Err(wrong()),
            }
            if span.length() > TimeDelta::days(366) {
                return Err(wrong());
            }
            rest = after.trim_start_matches([' ', ',']);
        }
        Some(span).filter(|span| *span != Span::default()).ok_or_else(wrong)
    }
}

/// A time that the clocks skip is taken an hour on, and one that they repeat is taken late.
fn instant(local: NaiveDateTime, zone: Tz) -> DateTime<Utc> {
    let later = (0..48).map(|hours| local + TimeDelta::hours(hours));
    let mut real = later.filter_map(|local| zone.from_local_datetime(&local).latest());
    real.next().map_or(local.and_utc(), |time| time.to_utc())
}

impl Span {
    pub fn length(self) -> TimeDelta {
        TimeDelta::days(self.days.into()) + TimeDelta::minutes(self.minutes.into())
    }

    pub fn after(self, time: DateTime<Utc>, zone: Tz) -> DateTime<Utc> {
        let day = match self.days {
            0 => time,
            days => instant(time.with_timezone(&zone).naive_local() + Days::new(days.into()), zone),
        };
        day + TimeDelta::minutes(self.minutes.into())
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Rhythm {
    Every(Span),
    Weekly(Vec<Weekday>, NaiveTime),
}

/// How long an nweek lasts, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Schedule {
    rhythm: Rhythm,
    pub zone: Tz,
}

pub fn parse_zone(name: &str) -> Result<Tz, String> {
    let known = chrono_tz::TZ_VARIANTS.iter().find(|zone| zone.name().eq_ignore_ascii_case(name));
    known.copied().ok_or(format!("\"{name}\" is no time zone: write one such as Europe/Berlin"))
}

fn time_of_day(word: &str) -> Option<NaiveTime> {
    let half = [("am", 0), ("pm", 12)].into_iter().find(|(half, _)| word.ends_with(half));
    let digits = word.trim_end_matches(['a', 'p', 'm']);
    let (hour, minute) = digits.split_once([':', '.']).or(half.map(|_| (digits, "0")))?;
    let hour: u32 = hour.parse().ok().filter(|hour| half.is_none() || *hour <= 12)?;
    NaiveTime::from_hms_opt(half.map_or(hour, |(_, add)| hour % 12 + add), minute.parse().ok()?, 0)
}

impl Schedule {
    /// Reads "3 days", "every Sunday 20:00" or "every Monday and Thursday at 8pm Europe/Paris".
    pub fn parse(text: &str, mut zone: Tz) -> Result<Schedule, String> {
        let lower = text.to_lowercase().replace(" pm", "pm").replace(" am ", "am ");
        let lower = lower.strip_suffix(" am").map_or(lower.clone(), |rest| format!("{rest}am"));
        let (mut days, mut time, mut others) = (Vec::new(), None, Vec::new());
        for word in lower.split([' ', ',']) {
            if let Ok(day) = word.trim_end_matches('s').parse::<Weekday>() {
                days.push(day);
            } else if let Some(at) = time_of_day(word) {
                time = Some(at);
            } else if word.contains('/') || word == "utc" {
                zone = parse_zone(word)?;
            } else if !["", "every", "at", "and", "in", "on"].contains(&word) {
                others.push(word);
            }
        }
        let rhythm = match (days.is_empty(), time, &others[..]) {
            (false, Some(time), []) => Some(Rhythm::Weekly(days, time)),
            (true, Some(time), ["day" | "daily"]) => Some(Rhythm::Weekly(
                (0..7).filter_map(|day: u8| day.try_into().ok()).collect(),
                time,
            )),
            (true, None, _) => others.join(" ").parse().ok().map(Rhythm::Every),
            _ => None,
        };
        let advice =
            || format!("\"{text}\" is no schedule: write \"3 days\" or \"every Sunday 20:00\"");
        Ok(Schedule { rhythm: rhythm.ok_or_else(advice)?, zone })
    }

    /// The length of the shortest nweek.
    pub fn period(&self) -> Span {
        match &self.rhythm {
            Rhythm::Every(span) => *span,
            Rhythm::Weekly(days, _) => {
                let gaps = days.iter().flat_map(|a| days.iter().map(|b| a.days_since(*b)));
                Span { days: gaps.filter(|&gap| gap > 0).min().unwrap_or(7), minutes: 0 }
            }
        }
    }

    /// The least time that players need to hear of a deadline and answer.
    pub fn least_notice(&self) -> TimeDelta {
        self.period().length() / 5
    }

    /// The first deadline that leaves at least `least`, where the schedule gives a choice.
    fn ending(&self, from: DateTime<Utc>, least: Span) -> DateTime<Utc> {
        // A cron job that starts a second later than last time must still find the nweek due.
        let from = from.with_second(0).unwrap_or(from);
        match &self.rhythm {
            Rhythm::Every(span) => span.after(from, self.zone),
            Rhythm::Weekly(days, time) => {
                let earliest = least.after(from, self.zone);
                let dates = earliest.with_timezone(&self.zone).date_naive().iter_days();
                let mut times = dates
                    .filter(|date| days.contains(&date.weekday()))
                    .map(|date| instant(date.and_time(*time), self.zone));
                times.find(|time| *time >= earliest).unwrap_or(earliest)
            }
        }
    }

    /// The deadline of an nweek that opens at a time.
    pub fn first_deadline(&self, opened: DateTime<Utc>) -> DateTime<Utc> {
        self.ending(opened, Span { days: 0, minutes: 12 * 60 })
    }

    /// The deadline after one. An nweek resolved early or late is followed by a full period.
    pub fn next_deadline(&self, last: DateTime<Utc>, now: DateTime<Utc>) -> DateTime<Utc> {
        let grace = match self.rhythm {
            Rhythm::Every(span) => (span.length() / 10).min(TimeDelta::hours(1)),
            Rhythm::Weekly(..) => self.period().length() / 7,
        };
        if (last..=last + grace).contains(&now) {
            self.first_deadline(last)
        } else {
            self.ending(now, self.period())
        }
    }

    /// A time as the players read it.
    pub fn show(&self, time: DateTime<Utc>) -> LocalTime {
        let local = time.with_timezone(&self.zone);
        LocalTime { time: local.naive_local(), zone: local.format("%Z").to_string() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next(schedule: &str, last: &str, now: &str) -> String {
        let schedule = Schedule::parse(schedule, chrono_tz::Europe::Berlin).unwrap();
        let [last, now] = [last, now].map(|time| parse_time(&format!("2027-{time}:00Z")).unwrap());
        schedule.next_deadline(last, now).format("%m-%dT%H:%M").to_string()
    }

    #[test]
    fn deadlines_keep_their_local_time_across_both_clock_changes() {
        for schedule in ["every Sunday 20:00", "7 days", "Sundays at 8 pm", "1 week"] {
            assert_eq!(next(schedule, "03-21T19:00", "03-21T19:05"), "03-28T18:00");
            assert_eq!(next(schedule, "10-24T18:00", "10-24T18:05"), "10-31T19:00");
        }
        assert_eq!(next("168 hours", "03-21T19:00", "03-21T19:00"), "03-28T19:00");
    }

    #[test]
    fn a_skipped_or_repeated_hour_gives_one_deadline_and_never_an_early_one() {
        assert_eq!(next("every Sunday 2:30", "03-21T01:30", "03-21T01:30"), "03-28T01:30");
        assert_eq!(next("every Sunday 2:30", "03-28T01:30", "03-28T01:30"), "04-04T00:30");
        assert_eq!(next("every day 2:30", "10-30T00:30", "10-30T00:30"), "10-31T01:30");
        assert_eq!(next("every day 2:30", "10-31T01:30", "10-31T01:30"), "11-01T01:30");
    }

    #[test]
    fn after_downtime_the_next_nweek_is_a_full_one() {
        assert_eq!(next("3 days", "01-04T12:00", "02-01T09:30"), "02-04T09:30");
        assert_eq!(next("every Sunday 20:00", "01-03T19:00", "01-09T12:00"), "01-17T19:00");
        assert_eq!(next("every Mon, Thu 9:00 UTC", "01-04T09:00", "01-04T09:10"), "01-07T09:00");
    }

    #[test]
    fn nonsense_is_refused() {
        for text in
            ["", "0 days", "3", "soon", "every Sunday", "Sunday 25:00", "9999 weeks", "-1 day"]
        {
            assert!(Schedule::parse(text, Tz::UTC).is_err(), "{text}");
        }
    }
}
