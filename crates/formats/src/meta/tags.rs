//! Reads the tags of a manifest strictly, since a misspelt tag would quietly become a default.

use std::fmt::Display;

use blockyard_mesh::ReadError;

use crate::text::{Parse, parse_word};
use crate::xml::{Document, Node};

#[derive(Clone, Copy)]
pub struct Tag<'a> {
    pub document: &'a Document,
    pub node: &'a Node,
}

impl<'a> Tag<'a> {
    pub fn error(self, cause: impl Display) -> ReadError {
        self.document.error(self.node, cause)
    }

    /// Checks that the tag has no attributes, and no children but `names`, each at most once.
    pub fn expect(self, names: &[&str]) -> Result<Self, ReadError> {
        for (index, node) in self.node.children.iter().enumerate() {
            self.check_child(node, names)?;
            if self.node.children[..index].iter().any(|earlier| earlier.name == node.name) {
                return Err(self.document.error(node, format_args!("<{}> has this tag twice", self.node.name)));
            }
        }
        Ok(self)
    }

    fn check_child(self, node: &'a Node, names: &[&str]) -> Result<Self, ReadError> {
        let child = Self { node, ..self };
        if !names.contains(&&*node.name) {
            return Err(child.error(format_args!(
                "<{}> has no such tag; it takes {}",
                self.node.name,
                names.join(", ")
            )));
        }
        if node.has_attributes() {
            return Err(child.error("a manifest has tags, not attributes"));
        }
        Ok(child)
    }

    /// The children, which must all be called `name`.
    pub fn list(self, name: &str) -> Result<Vec<Self>, ReadError> {
        self.node.children.iter().map(|node| self.check_child(node, &[name])).collect()
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.node.child(name).map(|node| Self { node, ..self })
    }

    pub fn required(self, name: &str) -> Result<Self, ReadError> {
        self.document.required(self.node, name).map(|node| Self { node, ..self })
    }

    /// Reads the child `name`, if it is there.
    pub fn optional<T>(
        self,
        name: &str,
        read: impl FnOnce(Self) -> Result<T, ReadError>,
    ) -> Result<Option<T>, ReadError> {
        self.child(name).map(read).transpose()
    }

    pub fn text(self) -> Result<String, ReadError> {
        Some(self.document.text(self.node)?).filter(|text| !text.is_empty()).ok_or_else(|| self.error("it is empty"))
    }

    /// Numbers with commas or white space between them.
    pub fn numbers<T: Parse>(self) -> Result<Vec<T>, ReadError> {
        let text = self.document.text(self.node)?;
        let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
        let parse = |word: &str| {
            parse_word(word.as_bytes())
                .ok_or_else(|| self.error(format_args!("{word:?} is not a number of type {}", T::TYPE)))
        };
        words.map(parse).collect()
    }

    pub fn number<T: Parse>(self) -> Result<T, ReadError> {
        match self.numbers()?[..] {
            [number] => Ok(number),
            ref numbers => Err(self.error(format_args!("it has {} numbers, and needs one", numbers.len()))),
        }
    }

    /// One of `choices`, by its name in any letter case.
    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T, ReadError> {
        crate::xml::choose(&self.text()?, choices).map_err(|cause| self.error(cause))
    }
}
