//! The calendar and RFC 3339, against jiff.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use fastrand::Rng;
use freestd_time::clock::{DateError, DateTime, Rfc3339, Weekday, parse_rfc3339};
use jiff::{Timestamp, civil, tz::Offset};

const ERA_SECONDS: i64 = 146_097 * 86_400;

fn count(sample: usize) -> usize {
    if std::env::var_os("FREESTD_TEST_FULL").is_some() { sample * 100 } else { sample }
}

fn at(seconds: i64, nanos: u32) -> SystemTime {
    let distance = Duration::from_secs(seconds.unsigned_abs());
    let whole = if seconds < 0 { UNIX_EPOCH - distance } else { UNIX_EPOCH + distance };
    whole + Duration::from_nanos(nanos.into())
}

fn system_time(time: Timestamp) -> SystemTime {
    let nanos = time.as_nanosecond();
    at(nanos.div_euclid(1_000_000_000) as i64, nanos.rem_euclid(1_000_000_000) as u32)
}

/// A time from `first_second` to the end of jiff's range, with any number of decimals.
fn random(rng: &mut Rng, first_second: i64) -> Timestamp {
    let nanos = rng.i32(0..1_000_000_000);
    let nanos = nanos - nanos % 10_i32.pow(rng.u32(0..=9));
    Timestamp::new(rng.i64(first_second..Timestamp::MAX.as_second()), nanos).unwrap()
}

/// A time whose year has four digits at any offset.
fn random_in_rfc(rng: &mut Rng) -> Timestamp {
    random(rng, "0000-01-02T00:00:00Z".parse::<Timestamp>().unwrap().as_second())
}

fn fields(time: Timestamp) -> (DateTime, u8) {
    let date = Offset::UTC.to_datetime(time);
    let fields = DateTime {
        year: date.year().into(),
        month: date.month() as u8,
        day: date.day() as u8,
        hour: date.hour() as u8,
        minute: date.minute() as u8,
        second: date.second() as u8,
        nanosecond: date.subsec_nanosecond() as u32,
    };
    (fields, date.weekday().to_monday_one_offset() as u8)
}

#[track_caller]
fn assert_converts(time: SystemTime, (date, weekday): (DateTime, u8)) {
    assert_eq!((DateTime::from(time), Weekday::from(time) as u8), (date, weekday));
    assert_eq!(SystemTime::try_from(date), Ok(time));
}

#[test]
fn every_day_of_six_centuries_has_jiffs_fields() {
    for day in -36_525_i64..200_000 {
        let time = Timestamp::from_second(day * 86_400 + day.rem_euclid(86_400)).unwrap();
        assert_converts(system_time(time), fields(time));
    }
}

#[test]
fn far_times_repeat_the_calendar_every_400_years() {
    let mut rng = Rng::with_seed(1);
    let ends = [(i64::MIN, 0), (i64::MAX, 999_999_999)];
    let others =
        (0..count(20_000)).map(|_| (rng.i64(..) >> rng.u32(0..40), rng.u32(..999_999_999)));
    for (seconds, nanos) in others.chain(ends) {
        let near = Timestamp::new(seconds.rem_euclid(ERA_SECONDS), nanos as i32).unwrap();
        let (mut date, weekday) = fields(near);
        date.year += 400 * seconds.div_euclid(ERA_SECONDS);
        assert_converts(at(seconds, nanos), (date, weekday));

        let year = match date.year {
            0..=9999 => format!("{:04}", date.year),
            year => format!("{year:+07}"),
        };
        assert_eq!(Rfc3339(at(seconds, nanos)).to_string(), year + &near.to_string()[4..]);
    }
}

#[test]
fn a_date_is_valid_when_jiff_says_so() {
    let epoch = DateTime::from(UNIX_EPOCH);
    for year in [-9999, -400, -100, -4, -1, 0, 1900, 2000, 2023, 2024, 9999] {
        for (month, day) in (0..14).flat_map(|month| (0..33).map(move |day| (month, day))) {
            let ours = SystemTime::try_from(DateTime { year: year.into(), month, day, ..epoch });
            assert_eq!(ours.is_ok(), civil::Date::new(year, month as i8, day as i8).is_ok());
        }
    }
    let last = DateTime::from(at(i64::MAX, 0));
    for (date, error) in [
        (DateTime { second: last.second + 1, ..last }, DateError::Range),
        (DateTime { year: i64::MAX, ..epoch }, DateError::Range),
        (DateTime { year: i64::MIN, ..epoch }, DateError::Range),
        (DateTime { month: 255, ..epoch }, DateError::Month),
        (DateTime { nanosecond: 1_000_000_000, ..epoch }, DateError::Nanosecond),
    ] {
        assert_eq!(SystemTime::try_from(date), Err(error));
    }
}

#[test]
fn text_is_jiffs_at_every_precision() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..count(20_000) {
        let (theirs, precision) = (random(&mut rng, Timestamp::MIN.as_second()), rng.usize(..12));
        let ours = Rfc3339(system_time(theirs));
        assert_eq!(ours.to_string(), theirs.to_string());
        assert_eq!(format!("{ours:.precision$}"), format!("{theirs:.precision$}"));
    }
}

fn random_text(rng: &mut Rng) -> (Timestamp, String) {
    let time = random_in_rfc(rng);
    let offset = Offset::from_seconds(rng.i32(-1439..=1439) * 60).unwrap();
    let text =
        if rng.bool() { time.to_string() } else { time.display_with_offset(offset).to_string() };
    let text = text.replace('T', ["T", "t", " "][rng.usize(..3)]);
    (time, if rng.bool() { text.replace('Z', "z") } else { text })
}

#[test]
fn what_jiff_writes_is_read_back() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..count(20_000) {
        let (time, text) = random_text(&mut rng);
        assert_eq!(parse_rfc3339(&text), Ok(system_time(time)), "{text}");
    }
}

/// jiff reads more of ISO 8601 than RFC 3339 allows, so this checks the grammar first.
fn oracle(text: &str) -> Option<SystemTime> {
    let text = text.to_ascii_uppercase().replace(' ', "T");
    let shape = text.replace(|c: char| c.is_ascii_digit(), "0");
    let rest = shape.strip_prefix("0000-00-00T00:00:00")?;
    let zone = rest.strip_prefix(".0").map_or(rest, |rest| rest.trim_start_matches('0'));
    let (local, offset) = text.split_at(text.len() - zone.len());
    let offset = match zone {
        "Z" => 0,
        "+00:00" | "-00:00" if &offset[1..3] < "24" && &offset[4..] < "60" => {
            let number = |digits| format!("{}{digits}", &offset[..1]).parse::<i64>().unwrap();
            number(&offset[1..3]) * 3600 + number(&offset[4..]) * 60
        }
        _ => return None,
    };
    let local: civil::DateTime = local.get(..29).unwrap_or(local).parse().ok()?;
    let whole = local.with().subsec_nanosecond(0).build().unwrap();
    let seconds = whole.duration_since(civil::date(1970, 1, 1).into()).as_secs();
    Some(at(seconds - offset, local.subsec_nanosecond() as u32))
}

#[test]
fn damaged_text_is_read_only_if_it_is_still_valid() {
    let (mut rng, mut valid) = (Rng::with_seed(4), 0);
    let alphabet: Vec<char> = "00112233456789/:-+.,TtZz \0é".chars().collect();
    let cases = count(50_000);
    for _ in 0..cases {
        let mut text: Vec<char> = random_text(&mut rng).1.chars().collect();
        for _ in 0..rng.u8(1..4) {
            let (at, new) = (rng.usize(..text.len()), *rng.choice(&alphabet).unwrap());
            match rng.u8(..10) {
                0 => text.truncate(at + 1),
                1 if text.len() > 1 => drop(text.remove(at)),
                2 | 3 => text.insert(at + 1, new),
                _ => text[at] = new,
            }
        }
        let text = String::from_iter(text);
        let expected = oracle(&text);
        assert_eq!(parse_rfc3339(&text).ok(), expected, "{text:?}");
        valid += usize::from(expected.is_some());
    }
    assert!((cases / 50..cases / 2).contains(&valid), "{valid} of {cases} were valid");
}

#[test]
fn edges_are_read() {
    for (text, shown) in [
        ("1990-12-31T15:59:60.5-08:00", "1990-12-31T23:59:59.5Z"),
        ("2000-01-01T00:00:00.1234567899999-00:00", "2000-01-01T00:00:00.123456789Z"),
        ("0000-01-01T00:00:00+23:59", "-000001-12-31T00:01:00Z"),
        ("9999-12-31T23:59:59-00:01", "+010000-01-01T00:00:59Z"),
    ] {
        assert_eq!(Rfc3339(parse_rfc3339(text).unwrap()).to_string(), shown);
    }
}

#[test]
fn an_error_names_its_cause() {
    for (text, cause) in [
        ("", "YYYY-MM-DD"),
        ("+010000-01-01T00:00:00Z", "YYYY-MM-DD"),
        ("2027-13-02T10:43:24Z", "month is not"),
        ("2027-02-29T10:43:24Z", "no such day"),
        ("2027-01-02T24:00:00Z", "hour"),
        ("2027-01-02T10:60:24Z", "minute"),
        ("2027-01-02T10:43:61Z", "second"),
        ("2027-01-02T10:43:24.Z", "decimal point"),
        ("2027-01-02T10:43:24", "end with Z"),
        ("2027-01-02T10:43:24Z\n", "end with Z"),
        ("2027-01-02T10:43:24+24:00", "offset"),
    ] {
        let error = parse_rfc3339(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text:?}: {error}");
    }
}
