//! Every row of the table, by topic.

mod floats;
mod formatting;
mod memory;

use crate::row::Row;

pub(crate) fn all() -> Vec<Row> {
    [formatting::rows(), floats::rows(), memory::rows()].into_iter().flatten().collect()
}
