//! Matrices, global or local to a procedure.

use gpss_bytecode::Entity;

use crate::fault::{Failure, Fault, Outcome};
use crate::registry::Handle;
use crate::simulation::Simulation;
use crate::value::{Value, whole};

#[derive(Default)]
pub struct Matrix {
    pub shape: Vec<u32>,
    /// The last index runs fastest.
    pub elements: Vec<Value>,
}

/// It saturates, so that a limit can refuse a shape that is too large.
pub fn element_count(shape: &[u32]) -> usize {
    shape.iter().fold(1, |count, &size| count.saturating_mul(size as usize))
}

/// Where the element stands. Indices count from 1, and those that are not given are 1.
#[inline(always)]
pub fn element_index(shape: &[u32], indices: &[Value]) -> Option<usize> {
    shape.iter().enumerate().try_fold(0, |place, (dimension, &size)| {
        let index = indices.get(dimension).map_or(1.0, |index| whole(index.number));
        (1.0..=f64::from(size)).contains(&index).then(|| place * size as usize + index as u32 as usize - 1)
    })
}

/// The indices, from 0, of the element at this place.
pub fn indices_of(shape: &[u32], mut place: usize) -> Vec<u32> {
    let mut indices = vec![0; shape.len()];
    for (index, &size) in indices.iter_mut().zip(shape).rev() {
        (*index, place) = ((place % size as usize) as u32, place / size as usize);
    }
    indices
}

impl Matrix {
    #[cold]
    pub fn bad_index(name: String, shape: &[u32], indices: &[Value]) -> Failure {
        let list = |items: Vec<String>| items.join(",");
        let shape = list(shape.iter().map(u32::to_string).collect());
        let indices = list(indices.iter().map(|index| whole(index.number).to_string()).collect());
        Fault::BadIndex { matrix: name, indices, shape }.into()
    }
}

impl Simulation {
    /// The element that blocks and `MX` reach, by row and column.
    #[inline]
    pub(crate) fn cell(&mut self, matrix: Handle, indices: [Value; 2]) -> Outcome<&mut Value> {
        let shape = &self.matrices[matrix].state.shape;
        match element_index(shape, &indices) {
            Some(place) => Ok(&mut self.matrices[matrix].state.elements[place]),
            None => Err(Matrix::bad_index(self.spell(Entity::Matrix, matrix), shape, &indices)),
        }
    }
}
