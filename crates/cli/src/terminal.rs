//! Text for people: safe names, numbers, tables and a progress bar.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use blockyard::Progress;
use indicatif::{ProgressBar, ProgressStyle};
use unicode_width::UnicodeWidthStr;

/// `text` with control characters spelt out, so that a name from a file cannot drive the terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        let is_bidirectional = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || is_bidirectional {
            safe.extend(character.escape_default())
        } else {
            safe.push(character)
        }
    }
    safe
}

/// Six significant digits. Whole numbers, such as IDs and counts, keep all of theirs.
pub fn number(number: f64) -> String {
    if !number.is_finite() || number.fract() == 0.0 && number.abs() < 1e12 {
        return (number + 0.0).to_string();
    }
    let rounded: f64 = format!("{number:.5e}").parse().unwrap_or(number);
    if (1e-4..1e6).contains(&rounded.abs()) { rounded.to_string() } else { format!("{rounded:e}") }
}

/// `1 block`, `2,000 blocks`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}

/// Writes `rows` under `headings`, indented. A heading that starts with `>` aligns to the right.
pub fn table<const N: usize>(
    out: &mut impl Write,
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> io::Result<()> {
    let head = headings.map(|heading| heading.trim_start_matches('>').to_string());
    aligned(out, |column| headings[column].starts_with('>'), [head].into_iter().chain(rows).map(Vec::from))
}

/// Like [`table`], for rows of which the first has the headings.
pub fn aligned(
    out: &mut impl Write,
    is_right: impl Fn(usize) -> bool,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> io::Result<()> {
    let rows: Vec<Vec<_>> = rows.into_iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let [head, _, ..] = &rows[..] else { return Ok(()) };
    let widths: Vec<_> =
        (0..head.len()).map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0)).collect();
    for row in &rows {
        let mut line = String::new();
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let padding = " ".repeat(width - cell.width());
            line.extend(if is_right(column) { ["  ", &padding, cell] } else { ["  ", cell, &padding] });
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// Shows the first few warnings, and counts the rest.
pub fn warn(warnings: &[impl ToString]) {
    let (shown, rest) = warnings.split_at(warnings.len().min(3));
    shown.iter().for_each(|warning| eprintln!("warning: {}", printable(&warning.to_string())));
    if !rest.is_empty() {
        eprintln!("warning: and {} more", rest.len());
    }
}

/// Writes `value` as one line of JSON.
pub fn json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Runs `work`, and shows its progress if standard error is a terminal and it takes a while.
pub fn with_progress<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    std::thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}, {bytes_per_sec}");
            let bar = ProgressBar::new(0).with_style(style.expect("the template is valid"));
            while ended.recv_timeout(Duration::from_millis(150)) == Err(RecvTimeoutError::Timeout) {
                bar.update(|state| {
                    state.set_len(progress.total_bytes().max(1));
                    state.set_pos(progress.done_bytes());
                });
                bar.set_message(if progress.total_bytes() == 0 { "scanning" } else { "loading" });
            }
            bar.finish_and_clear();
        });
        work(progress)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short_and_whole_ones_exact() {
        let printed = [0.1 + 0.2, -0.0, 1234567.0, 1234567.5, 1.25e-7, f64::NEG_INFINITY].map(number);
        assert_eq!(printed, ["0.3", "0", "1234567", "1.23457e6", "1.25e-7", "-inf"]);
    }
}
