//! From what users and index files say to paths.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use blockyard_mesh::{Fault, ReadError};

/// The absolute paths that `entries` name, with globs expanded, in natural order. A file that
/// exists wins over a glob, since real names hold brackets.
pub fn expand(entries: &[PathBuf]) -> Result<Vec<PathBuf>, ReadError> {
    let mut files = Vec::new();
    for entry in entries {
        let error = |cause: &dyn std::fmt::Display| ReadError::new(entry, cause);
        let matches = match entry.to_str() {
            Some(pattern) if pattern.contains(['*', '?', '[']) && !entry.exists() => {
                let options = glob::MatchOptions { require_literal_leading_dot: true, ..Default::default() };
                let matches = glob::glob_with(pattern, options).map_err(|cause| error(&cause))?;
                matches.collect::<Result<Vec<_>, _>>().map_err(|cause| error(&cause))?
            }
            _ => vec![entry.clone()],
        };
        if matches.is_empty() {
            return Err(error(&"no file matches this pattern").with_fault(Fault::Missing));
        }
        for path in matches {
            files.push(std::path::absolute(path).map_err(|cause| error(&cause))?);
        }
    }
    sort_naturally(&mut files);
    files.dedup();
    Ok(files)
}

/// Sorts numbers by their value. Solvers put times in names, so a number may have a fraction or a
/// signed exponent: 0.25 comes before 0.5. But nobody writes a time as 1.10 beside 1.9, so there
/// the digits after the dot count steps.
fn sort_naturally(files: &mut [PathBuf]) {
    fn last_fraction(path: &Path) -> Option<&[u8]> {
        let name = path.as_os_str().as_encoded_bytes();
        let dots = (1..name.len()).filter(|&at| name[at] == b'.' && name[at - 1].is_ascii_digit());
        dots.map(|dot| &name[dot + 1..digits_end(name, dot + 1)]).rfind(|digits| !digits.is_empty())
    }
    let all = || files.iter().filter_map(|path| last_fraction(path));
    let shortest = all().map(<[u8]>::len).min().unwrap_or(0);
    let has_fractions = !all().any(|digits| digits.len() > shortest && digits.ends_with(b"0"));
    files.sort_by(|a, b| {
        natural_order(a.as_os_str().as_encoded_bytes(), b.as_os_str().as_encoded_bytes(), has_fractions)
    });
}

fn natural_order(a: &[u8], b: &[u8], has_fractions: bool) -> Ordering {
    let (mut left, mut right) = (a, b);
    loop {
        let order = match (left.first(), right.first()) {
            (None, None) => return a.cmp(b),
            (Some(b'0'..=b'9'), Some(b'0'..=b'9')) => {
                take_number(&mut left, has_fractions).total_cmp(&take_number(&mut right, has_fractions))
            }
            _ => left.split_off_first().cmp(&right.split_off_first()),
        };
        if order.is_ne() {
            return order;
        }
    }
}

fn digits_end(text: &[u8], start: usize) -> usize {
    start + text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count()
}

fn take_number(text: &mut &[u8], has_fractions: bool) -> f64 {
    let mut end = digits_end(text, 0);
    if has_fractions && let [b'.', b'0'..=b'9', ..] = text[end..] {
        end = digits_end(text, end + 1);
    }
    if let [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = text[end..] {
        end = digits_end(text, end + 2);
    }
    let (number, rest) = text.split_at(end);
    *text = rest;
    fast_float2::parse(number).expect("these are digits in a number's form")
}

/// Finds the files that one index lists.
///
/// Indices get copied from other machines, with backslashes or absolute paths in them. If the folder
/// that all of those share is not here, the case has moved: the longest ending of that folder which
/// leads to the first file from beside the index takes its place, for every file.
pub struct Folder {
    path: PathBuf,
    /// The start of absolute paths that stands for `path`.
    moved_from: Option<String>,
}

impl Folder {
    pub fn new<'a>(index: &Path, names: impl Iterator<Item = &'a str>) -> Self {
        let path = index.parent().unwrap_or(index).to_path_buf();
        let is_absolute = |name: &&str| matches!(name.as_bytes(), [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..]);
        let mut absolute = names.filter(is_absolute).map(|name| name.replace('\\', "/"));
        let moved_from = absolute.next().and_then(|first| {
            let mut starts: Vec<_> = first.match_indices('/').map(|(slash, _)| &first[..=slash]).collect();
            absolute.for_each(|name| starts.retain(|start| name.starts_with(start)));
            let shared = Path::new(starts.last()?);
            if shared.exists() || shared.starts_with(&path) {
                return None;
            }
            starts.into_iter().find(|start| path.join(&first[start.len()..]).is_file()).map(String::from)
        });
        Self { path, moved_from }
    }

    pub fn find(&self, name: &str) -> PathBuf {
        let name = name.replace('\\', "/");
        self.path.join(self.moved_from.as_ref().and_then(|start| name.strip_prefix(start)).unwrap_or(&name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_sort_by_their_numbers() {
        for sorted in [
            &[
                "a_1e-05.vtu",
                "a_0.25.vtu",
                "a_0.5.vtu",
                "a_1.0.vtu",
                "a_02.vtu",
                "a_2.vtu",
                "a_10.vtu",
                "b9/z",
                "b10/a",
            ][..],
            &["case1.1.vtu", "case1.2.vtu", "case1.10.vtu", "case1.11.vtu"],
        ] {
            let mut files: Vec<_> = sorted.iter().rev().map(PathBuf::from).collect();
            sort_naturally(&mut files);
            assert_eq!(files, Vec::from_iter(sorted.iter().map(Path::new)));
        }
    }

    #[test]
    fn another_machines_paths_are_found_beside_the_index() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("out/a.vtu");
        std::fs::create_dir(folder.path().join("out")).unwrap();
        std::fs::write(&file, "").unwrap();
        std::fs::write(folder.path().join("a.vtu"), "").unwrap();
        for name in ["out/a.vtu", r"out\a.vtu", "/no/such/run/out/a.vtu", r"C:\run\out\a.vtu"] {
            assert_eq!(Folder::new(&folder.path().join("case.pvd"), [name].into_iter()).find(name), file);
        }

        // A file that is missing is never taken for another of the same name.
        let here = folder.path().join("gone/a.vtu");
        for names in [["/no/such/out/a.vtu", "/no/such/gone/a.vtu"], [here.to_str().unwrap(); 2]] {
            assert_eq!(Folder::new(&folder.path().join("case.pvd"), names.into_iter()).find(names[1]), here);
        }
    }
}
