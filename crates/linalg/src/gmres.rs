//! Flexible GMRES, which allows a preconditioner that rounds.

use crate::vector::{add_multiple, dot};

/// Finds `d` with `A d` near `r`, to `tolerance` of its length or for as long as `steps_left` lasts.
/// Gives it with the share of `r` that is left.
pub fn gmres(
    r: &[f64],
    tolerance: f64,
    steps_left: &mut usize,
    precondition: impl Fn(&[f64]) -> Vec<f64>,
    multiply: impl Fn(&[f64]) -> Vec<f64>,
) -> (Vec<f64>, f64) {
    let scaled = |x: &[f64], divisor: f64| Vec::from_iter(x.iter().map(|number| number / divisor));
    let largest = crate::vector::largest(r.iter().copied());
    let r = scaled(r, largest);
    let length = dot(&r, &r).sqrt();
    let (mut basis, mut directions) = (vec![scaled(&r, length)], Vec::new());
    // The Hessenberg matrix by columns, made triangular by rotations, and the right side that they have turned.
    let (mut triangle, mut rotations, mut side) = (Vec::<Vec<f64>>::new(), Vec::new(), vec![1.0f64]);
    while *steps_left > 0 && side[triangle.len()].abs() > tolerance {
        *steps_left -= 1;
        let step = triangle.len();
        directions.push(precondition(&basis[step]));
        let mut image = multiply(&directions[step]);
        let take_off = |earlier: &Vec<f64>| {
            let share = dot(earlier, &image);
            add_multiple(&mut image, -share, earlier);
            share
        };
        let mut column = Vec::from_iter(basis.iter().map(take_off));
        let rest = dot(&image, &image).sqrt();
        basis.push(scaled(&image, rest));
        for (row, &(cosine, sine)) in rotations.iter().enumerate() {
            let (a, b): (f64, f64) = (column[row], column[row + 1]);
            (column[row], column[row + 1]) = (cosine * a + sine * b, cosine * b - sine * a);
        }
        let diagonal = column[step].hypot(rest);
        let (cosine, sine) = (column[step] / diagonal, rest / diagonal);
        column[step] = diagonal;
        side.push(-sine * side[step]);
        side[step] *= cosine;
        rotations.push((cosine, sine));
        triangle.push(column);
    }
    let mut d = vec![0.0; r.len()];
    for (step, column) in triangle.iter().enumerate().rev() {
        let weight = side[step] / column[step];
        add_multiple(&mut side[..step], -weight, column);
        add_multiple(&mut d, weight * length * largest, &directions[step]);
    }
    (d, side[triangle.len()].abs())
}
