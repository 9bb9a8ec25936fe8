//! Every row of the table, by topic.

mod floats;
mod formatting;
mod maps;
mod memory;
mod routines;
mod runtime;

use crate::row::Row;

pub(crate) fn all() -> Vec<Row> {
    [
        formatting::rows(),
        floats::rows(),
        runtime::rows(),
        memory::rows(),
        maps::rows(),
        routines::rows(),
    ]
    .into_iter()
    .flatten()
    .collect()
}
