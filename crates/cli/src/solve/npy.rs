//! NumPy's .npy files.

use std::io::{self, BufRead, Write};

use anyhow::{Context, Result, bail};
use npyz::{DType, NpyFile, Order, TypeChar, WriterBuilder};

use super::{Dense, Read, check_memory};

pub fn read(input: impl BufRead) -> Result<Read> {
    let file = NpyFile::new(input).context("its header is damaged")?;
    let DType::Plain(kind) = file.dtype() else { bail!("it holds records, not plain numbers") };
    macro_rules! widened {
        ($number:ty) => {
            Read::Double(dense(file, |number: $number| number as f64)?)
        };
    }
    Ok(match (kind.type_char(), kind.size_field()) {
        (TypeChar::Float, 8) => Read::Double(dense(file, |number: f64| number)?),
        (TypeChar::Float, 4) => Read::Single(dense(file, |number: f32| number)?),
        (TypeChar::Bool, _) => Read::Double(dense(file, |is_set: bool| f64::from(is_set))?),
        (TypeChar::Int, 1) => widened!(i8),
        (TypeChar::Int, 2) => widened!(i16),
        (TypeChar::Int, 4) => widened!(i32),
        (TypeChar::Int, 8) => widened!(i64),
        (TypeChar::Uint, 1) => widened!(u8),
        (TypeChar::Uint, 2) => widened!(u16),
        (TypeChar::Uint, 4) => widened!(u32),
        (TypeChar::Uint, 8) => widened!(u64),
        (TypeChar::Complex, _) => bail!("it holds complex numbers, and only real systems are solved"),
        _ => bail!("it holds {kind}; only float64, float32 and integers are read"),
    })
}

fn dense<S: npyz::Deserialize, T>(file: NpyFile<impl BufRead>, convert: impl Fn(S) -> T) -> Result<Dense<T>> {
    let (rows, columns) = match *file.shape() {
        [rows] => (rows, None),
        [rows, columns] => (rows, Some(columns)),
        ref shape => bail!("it has {} axes, and a matrix or vector has one or two", shape.len()),
    };
    let count = check_memory(rows, columns.unwrap_or(1), size_of::<T>() as u64)?;
    let (mut numbers, is_by_columns) = (Vec::with_capacity(count), file.order() == Order::Fortran);
    for number in file.data()? {
        numbers
            .push(convert(number.with_context(|| format!("it ends after {} of its {count} numbers", numbers.len()))?));
    }
    Ok(Dense { numbers, rows: rows as usize, columns: columns.map(|columns| columns as usize), is_by_columns })
}

/// `x` is by rows.
pub fn write<T: npyz::AutoSerialize>(out: &mut dyn Write, x: &Dense<T>) -> io::Result<()> {
    let shape = Vec::from_iter([x.rows].into_iter().chain(x.columns).map(|length| length as u64));
    let mut writer = npyz::WriteOptions::new().default_dtype().shape(&shape).writer(out).begin_nd()?;
    x.numbers.iter().try_for_each(|number| writer.push(number))?;
    writer.finish()
}
