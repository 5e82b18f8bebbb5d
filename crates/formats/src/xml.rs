//! An XML file as a tree of tags. Text stays in the file, since it can be gigabytes of numbers: a
//! node keeps only where its text is, and how many words it has.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read};

use blockyard_mesh::ReadError;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::input::OpenFile;
use crate::text::{Parse, RunCutter, TextRun, parse_word};

const MAX_DEPTH: usize = 128;

/// Parsing ends at this tag of VTK's, since what follows it need not be XML.
pub const APPENDED_DATA: &str = "AppendedData";

#[derive(Default)]
pub struct Node {
    pub name: String,
    /// Keys and values in turn, each ended by a zero byte, which XML cannot hold.
    attributes: String,
    pub children: Vec<Node>,
    pub text: Vec<TextRun>,
    /// The file offset just past the opening tag.
    pub offset: u64,
}

impl Node {
    fn new(tag: &BytesStart<'_>, offset: u64) -> Result<Self, quick_xml::Error> {
        let mut attributes = String::with_capacity(tag.attributes_raw().len());
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            attributes.extend([
                attribute.key.as_ref(),
                "\0",
                &attribute.normalized_value(XmlVersion::Implicit1_0)?,
                "\0",
            ]);
        }
        Ok(Self { name: tag.name().as_ref().into(), attributes, offset, ..Self::default() })
    }

    /// An attribute's value, unless it is missing or blank.
    pub fn attribute(&self, key: &str) -> Option<&str> {
        let mut fields = self.attributes.split('\0');
        let mut pairs = std::iter::from_fn(|| fields.next().zip(fields.next()));
        pairs.find(|(found, _)| *found == key).map(|(_, value)| value).filter(|value| !value.trim().is_empty())
    }

    pub fn has_attributes(&self) -> bool {
        !self.attributes.is_empty()
    }

    pub fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Node> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Node> {
        self.all(name).next()
    }

    /// The tag as an error shows it.
    fn label(&self) -> String {
        match self.attribute("Name") {
            Some(name) => format!("<{} Name={name:?}>", self.name),
            None => format!("<{}>", self.name),
        }
    }
}

/// Counts what it reads. It starts with short reads, so that little more than the header of a
/// large file comes off the disk.
struct Input<F> {
    read_at: F,
    offset: u64,
}

impl<F: FnMut(u64, &mut [u8]) -> io::Result<usize>> Read for Input<F> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let limit = out.len().min((self.offset as usize).max(4096));
        let count = (self.read_at)(self.offset, &mut out[..limit])?;
        self.offset += count as u64;
        Ok(count)
    }
}

fn position<F>(input: &BufReader<Input<F>>) -> u64 {
    input.get_ref().offset - input.buffer().len() as u64
}

/// Passes over the text before the next tag, noting it in `runs`.
fn skip_text<F>(input: &mut BufReader<Input<F>>, runs: &mut Vec<TextRun>) -> io::Result<()>
where
    Input<F>: Read,
{
    let mut cutter = RunCutter::default();
    loop {
        let offset = position(input);
        let buffer = input.fill_buf()?;
        let length = memchr::memchr(b'<', buffer).unwrap_or(buffer.len());
        if length == 0 {
            cutter.finish(runs);
            return Ok(());
        }
        cutter.feed(offset, &buffer[..length], runs);
        input.consume(length);
    }
}

/// Parses up to the end of the root. The error is an offset and a cause.
fn parse_tree(read_at: impl FnMut(u64, &mut [u8]) -> io::Result<usize>) -> Result<Node, (u64, String)> {
    let mut input = BufReader::with_capacity(64 << 10, Input { read_at, offset: 0 });
    let start = input.fill_buf().map_err(|error| (0, error.to_string()))?;
    match start.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(start).trim_ascii_start() {
        [] => return Err((0, "the file is empty".into())),
        [b'<', ..] => {}
        _ => return Err((0, format!("this is not XML in UTF-8; {}", crate::FORMATS))),
    }
    let mut reader = Reader::from_reader(input);
    let (mut open, mut markup, mut prologue) = (Vec::<Node>::new(), Vec::new(), Vec::new());
    let mut at_appended_data = false;
    loop {
        let mut closed = None;
        if !at_appended_data {
            let text = open.last_mut().map_or(&mut prologue, |node| &mut node.text);
            skip_text(reader.get_mut(), text).map_err(|error| (position(reader.get_ref()), error.to_string()))?;
            let start = position(reader.get_ref());
            markup.clear();
            let event = reader.read_event_into(&mut markup);
            let end = position(reader.get_ref());
            let malformed = |error: quick_xml::Error| (start, format!("the XML is malformed or cut off: {error}"));
            match event.map_err(malformed)? {
                Event::Start(_) if open.len() == MAX_DEPTH => {
                    return Err((start, format!("tags nest over {MAX_DEPTH} deep")));
                }
                Event::Start(tag) => {
                    at_appended_data = tag.name().as_ref() == APPENDED_DATA;
                    open.push(Node::new(&tag, end).map_err(malformed)?);
                    continue;
                }
                Event::Empty(tag) => closed = Some(Node::new(&tag, end).map_err(malformed)?),
                Event::End(_) => {}
                Event::Eof => {
                    let place =
                        open.last().map_or("before its first tag".into(), |node| format!("inside {}", node.label()));
                    return Err((start, format!("the file is cut off: it ends {place}")));
                }
                _ => continue,
            }
        }
        let node = closed.or_else(|| open.pop()).expect("the reader refuses an end without a start");
        match open.last_mut() {
            Some(parent) => parent.children.push(node),
            None => return Ok(node),
        }
    }
}

/// Parses XML that is in memory.
pub fn parse_bytes(bytes: &[u8]) -> Result<Node, String> {
    parse_tree(|offset, out| (&bytes[offset as usize..]).read(out)).map_err(|(_, cause)| cause)
}

/// `line N`, for the byte at `offset`. Only errors need lines, so they are counted only then.
pub fn line_at(file: &OpenFile, offset: u64) -> String {
    let pieces = (0..offset).step_by(1 << 20).map_while(|start| file.read(start..offset.min(start + (1 << 20))).ok());
    format!("line {}", 1 + pieces.map(|piece| memchr::memchr_iter(b'\n', &piece).count()).sum::<usize>())
}

/// The one of `choices` that `text` names, in any letter case.
pub fn choose<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    choice.map(|&(_, choice)| choice).ok_or_else(|| {
        format!("{text:?} is none of {}", choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", "))
    })
}

pub struct Document {
    pub file: OpenFile,
    pub root: Node,
}

impl Document {
    pub fn parse(file: OpenFile) -> Result<Self, ReadError> {
        match parse_tree(|offset, out| file.read_some(offset, out)) {
            Ok(root) => Ok(Self { file, root }),
            Err((0, cause)) => Err(file.input.error(cause)),
            Err((offset, cause)) => Err(file.input.error(cause).at(line_at(&file, offset))),
        }
    }

    pub fn error(&self, node: &Node, cause: impl Display) -> ReadError {
        self.file.input.error(cause).at(format_args!("{}, {}", line_at(&self.file, node.offset), node.label()))
    }

    /// The child that `node` must have.
    pub fn required<'a>(&self, node: &'a Node, name: &str) -> Result<&'a Node, ReadError> {
        node.child(name).ok_or_else(|| self.error(node, format_args!("<{name}> is missing")))
    }

    /// The text of a node that holds little of it, trimmed.
    pub fn text(&self, node: &Node) -> Result<String, ReadError> {
        let read = |run: &TextRun| -> Result<String, String> {
            let text = String::from_utf8(self.file.read(run.bytes.clone())?).map_err(|error| error.to_string())?;
            Ok(quick_xml::escape::unescape(&text).map_err(|error| error.to_string())?.into_owned())
        };
        let runs: Result<Vec<_>, _> = node.text.iter().map(read).collect();
        runs.map(|runs| runs.join(" ")).map_err(|cause| self.error(node, cause))
    }

    /// The one of `choices` that an attribute names, if it is there.
    pub fn choice<T: Copy>(&self, node: &Node, key: &str, choices: &[(&str, T)]) -> Result<Option<T>, ReadError> {
        let choice = node.attribute(key).map(|text| choose(text, choices)).transpose();
        choice.map_err(|cause| self.error(node, format_args!("the {key} {cause}")))
    }

    /// The numbers in an attribute, if it is there.
    pub fn number_list<T: Parse>(&self, node: &Node, key: &str) -> Result<Option<Vec<T>>, ReadError> {
        let parse = |word: &str| {
            parse_word(word.as_bytes()).ok_or_else(|| {
                self.error(node, format_args!("{key} has {word:?}, which is not a number of type {}", T::TYPE))
            })
        };
        node.attribute(key).map(|text| text.split_whitespace().map(parse).collect()).transpose()
    }

    /// The `N` numbers in an attribute, if it is there.
    pub fn numbers<T: Parse, const N: usize>(&self, node: &Node, key: &str) -> Result<Option<[T; N]>, ReadError> {
        let wrong_count =
            |found: Vec<T>| self.error(node, format_args!("{key} has {} numbers, and needs {N}", found.len()));
        self.number_list(node, key)?.map(|numbers| numbers.try_into().map_err(wrong_count)).transpose()
    }

    /// The one number in an attribute, if it is there.
    pub fn number<T: Parse>(&self, node: &Node, key: &str) -> Result<Option<T>, ReadError> {
        Ok(self.numbers(node, key)?.map(|[number]| number))
    }
}
