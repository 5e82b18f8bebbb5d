//! From what users and index files say to paths.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use blockyard_mesh::ReadError;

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
            return Err(error(&"no file matches this pattern"));
        }
        for path in matches {
            files.push(std::path::absolute(path).map_err(|cause| error(&cause))?);
        }
    }
    files.sort_by(|a, b| natural_order(a.as_os_str().as_encoded_bytes(), b.as_os_str().as_encoded_bytes()));
    files.dedup();
    Ok(files)
}

/// Compares numbers by their value. Solvers put times in names, so a number may have a fraction or
/// a signed exponent: 0.25 comes before 0.5.
fn natural_order(a: &[u8], b: &[u8]) -> Ordering {
    let (mut left, mut right) = (a, b);
    loop {
        let order = match (left.first(), right.first()) {
            (None, None) => return a.cmp(b),
            (Some(b'0'..=b'9'), Some(b'0'..=b'9')) => take_number(&mut left).total_cmp(&take_number(&mut right)),
            _ => left.split_off_first().cmp(&right.split_off_first()),
        };
        if order.is_ne() {
            return order;
        }
    }
}

fn take_number(text: &mut &[u8]) -> f64 {
    let digits_from = |start: usize| start + text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = digits_from(0);
    if let [b'.', b'0'..=b'9', ..] = text[end..] {
        end = digits_from(end + 1);
    }
    if let [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = text[end..] {
        end = digits_from(end + 2);
    }
    let (number, rest) = text.split_at(end);
    *text = rest;
    fast_float2::parse(number).expect("these are digits in a number's form")
}

/// The file that `index` refers to as `name`.
///
/// Indices get copied from other machines, with backslashes or absolute paths in them. Where the
/// folder of an absolute path is not here, its longest ending that exists beside the index is meant.
pub fn referred_to(index: &Path, name: &str) -> PathBuf {
    let folder = index.parent().unwrap_or(index);
    let name = name.replace('\\', "/");
    let given = folder.join(&name);
    let is_absolute = matches!(name.as_bytes(), [b'/', ..] | [_, b':', b'/', ..]);
    if !is_absolute || given.parent().is_some_and(Path::exists) {
        return given;
    }
    let mut endings = name.match_indices('/').map(|(slash, _)| folder.join(name[slash..].trim_start_matches('/')));
    endings.find(|path| path.is_file()).unwrap_or(given)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_sort_by_their_numbers() {
        let sorted = ["a_1e-05.vtu", "a_0.25.vtu", "a_0.5.vtu", "a_02.vtu", "a_2.vtu", "a_10.vtu", "b9/z", "b10/a"];
        let mut names = sorted;
        names.reverse();
        names.sort_by(|a, b| natural_order(a.as_bytes(), b.as_bytes()));
        assert_eq!(names, sorted);
    }

    #[test]
    fn another_machines_paths_are_found_beside_the_index() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("out/a.vtu");
        std::fs::create_dir(folder.path().join("out")).unwrap();
        std::fs::write(&file, "").unwrap();
        std::fs::write(folder.path().join("a.vtu"), "").unwrap();
        for name in ["out/a.vtu", r"out\a.vtu", "/no/such/run/out/a.vtu", r"C:\run\out\a.vtu"] {
            assert_eq!(referred_to(&folder.path().join("case.pvd"), name), file);
        }
    }
}
