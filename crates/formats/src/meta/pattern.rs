//! File name patterns, such as `blade/q_{step:4}_{block}.raw`.

use std::str::FromStr;

pub struct Pattern(Vec<Piece>);

enum Piece {
    Text(String),
    /// Padded with zeros to this width.
    Step(usize),
    Block(usize),
    Element,
    Array,
}

pub struct Fields<'a> {
    pub step: u64,
    pub block: u64,
    pub element: &'a str,
    pub array: &'a str,
}

impl Pattern {
    pub fn has_step(&self) -> bool {
        self.0.iter().any(|piece| matches!(piece, Piece::Step(_)))
    }

    pub fn fill(&self, fields: &Fields<'_>) -> String {
        let fill = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Step(width) => format!("{:0width$}", fields.step),
            Piece::Block(width) => format!("{:0width$}", fields.block),
            Piece::Element => fields.element.into(),
            Piece::Array => fields.array.into(),
        };
        self.0.iter().map(fill).collect()
    }
}

impl FromStr for Pattern {
    type Err = String;

    fn from_str(mut text: &str) -> Result<Self, String> {
        let mut pieces = Vec::new();
        while let Some((before, rest)) = text.split_once('{') {
            let (field, after) = rest.split_once('}').ok_or("a { is never closed")?;
            let (name, width) = field.split_once(':').unwrap_or((field, "0"));
            let piece = match (name, width.parse::<u8>()) {
                ("step", Ok(width)) => Piece::Step(width.into()),
                ("block", Ok(width)) => Piece::Block(width.into()),
                ("element", Ok(0)) => Piece::Element,
                ("array", Ok(0)) => Piece::Array,
                _ => {
                    return Err(format!(
                        "{{{field}}} is none of {{step}}, {{step:4}}, {{block}}, {{block:4}}, {{element}} and {{array}}"
                    ));
                }
            };
            pieces.extend([Piece::Text(before.into()), piece]);
            text = after;
        }
        pieces.push(Piece::Text(text.into()));
        Ok(Self(pieces))
    }
}
