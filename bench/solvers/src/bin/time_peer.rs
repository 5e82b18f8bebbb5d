//! Times a peer on a random system. It works in place, in memory that is allocated and filled beforehand.
//!
//! `time_peer N SECONDS faer`, or `time_peer N SECONDS LIBRARY SYMBOL` for a LAPACK's `dgesv` or `dsgesv`.

use blockyard_bench_solvers::{Result, print_best, random_system};
use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::lu::partial_pivoting::{factor, solve};
use faer::{Mat, MatRef};

type Size = *const i32;
type Dgesv = unsafe extern "C" fn(Size, Size, *mut f64, Size, *mut i32, *mut f64, Size, *mut i32);
#[rustfmt::skip]
type Dsgesv = unsafe extern "C" fn(
    Size, Size, *mut f64, Size, *mut i32, *mut f64, Size, *mut f64, Size, *mut f64, *mut f32, *mut i32, *mut i32,
);

fn time_faer(n: usize, seconds: f64, system: &[f64]) {
    let threads =
        if std::env::var("RAYON_NUM_THREADS").is_ok_and(|it| it == "1") { faer::Par::Seq } else { faer::Par::rayon(0) };
    let (b, a) =
        (MatRef::from_column_major_slice(&system[..n], n, 1), MatRef::from_column_major_slice(&system[n..], n, n));
    let scratch = factor::lu_in_place_scratch::<usize, f64>(n, n, threads, Default::default());
    let scratch = MemBuffer::new(scratch.or(solve::solve_in_place_scratch::<usize, f64>(n, 1, threads)));
    let mut state: (Mat<f64>, Mat<f64>, _, _, _) = (a.to_owned(), b.to_owned(), vec![0usize; n], vec![0; n], scratch);
    print_best(
        seconds,
        &mut state,
        |(lu, x, ..)| (_, _) = (lu.copy_from(a), x.copy_from(b)),
        |(lu, x, forwards, backwards, scratch)| {
            let stack = MemStack::new(scratch);
            let (_, order) = factor::lu_in_place(lu.as_mut(), forwards, backwards, threads, stack, Default::default());
            solve::solve_in_place(lu.as_ref(), lu.as_ref(), order, x.as_mut(), threads, stack);
        },
    );
}

fn time_lapack(n: usize, seconds: f64, system: &[f64], library: &str, symbol: &str) -> Result<()> {
    // A column that is a power of two long would be a poor choice of the caller's.
    let stride = (n.div_ceil(8) | 1) * 8;
    let (size, leading, one) = (&i32::try_from(n)?, &i32::try_from(stride)?, &1);
    let mut state = (vec![0.0; stride * n + 8], vec![0.0; 3 * n], vec![0; n], vec![0.0f32; n * (n + 1)]);
    let first = state.0.as_ptr().align_offset(64);
    // SAFETY: the user names a LAPACK with 32-bit integers, and the arrays have the sizes that these routines ask for.
    unsafe {
        let library = libloading::Library::new(library)?;
        let (dgesv, dsgesv) = (*library.get::<Dgesv>(symbol)?, *library.get::<Dsgesv>(symbol)?);
        print_best(
            seconds,
            &mut state,
            |(a, b, ..)| {
                a[first..]
                    .chunks_mut(stride)
                    .zip(system[n..].chunks(n))
                    .for_each(|(to, from)| to[..n].copy_from_slice(from));
                b[..n].copy_from_slice(&system[..n]);
            },
            |(a, b, pivots, single)| {
                let (a, b, pivots, mut steps, mut failure) =
                    (a[first..].as_mut_ptr(), b.as_mut_ptr(), pivots.as_mut_ptr(), 0, 0);
                if symbol.contains("dsgesv") {
                    let (x, work, single) = (b.add(n), b.add(2 * n), single.as_mut_ptr());
                    dsgesv(
                        size,
                        one,
                        a,
                        leading,
                        pivots,
                        b,
                        size,
                        x,
                        size,
                        work,
                        single,
                        &raw mut steps,
                        &raw mut failure,
                    );
                } else {
                    dgesv(size, one, a, leading, pivots, b, size, &raw mut failure);
                }
                assert!(failure == 0 && steps >= 0, "it failed, or fell back to f64");
            },
        );
        // Its threads are still running.
        std::mem::forget(library);
    }
    Ok(())
}

fn main() -> Result<()> {
    let words = Vec::from_iter(std::env::args().skip(1));
    let [n, seconds, peer @ ..] = &words[..] else {
        return Err("usage: time_peer N SECONDS (faer | LIBRARY SYMBOL)".into());
    };
    let (n, seconds) = (n.parse()?, seconds.parse()?);
    match peer {
        [library, symbol] => time_lapack(n, seconds, &random_system(n), library, symbol)?,
        _ => time_faer(n, seconds, &random_system(n)),
    }
    Ok(())
}
