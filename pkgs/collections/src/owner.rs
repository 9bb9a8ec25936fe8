//! Lets a map outlive what its entries borrow, as a `Vec` may.

cfg_select! {
    freestd_in_sysroot => {
        use core::{marker::PhantomData, mem::ManuallyDrop};

        /// Holds `Table`, whose destructor does nothing with `Entry` values but drop them.
        #[derive(Clone)]
        pub(crate) struct Owner<Table, Entry>(ManuallyDrop<Table>, PhantomData<Entry>);

        impl<Table, Entry> Owner<Table, Entry> {
            pub(crate) const fn new(table: Table) -> Self {
                Self(ManuallyDrop::new(table), PhantomData)
            }
        }

        // SAFETY: the table only drops its entries, and the `PhantomData` says that it does.
        unsafe impl<#[may_dangle] Table, #[may_dangle] Entry> Drop for Owner<Table, Entry> {
            fn drop(&mut self) {
                // SAFETY: the table is not used again.
                unsafe { ManuallyDrop::drop(&mut self.0) }
            }
        }
    }
    _ => {
        use core::marker::PhantomData;

        /// Stable Rust cannot say that, so here this only holds `Table`.
        #[derive(Clone)]
        pub(crate) struct Owner<Table, Entry>(Table, PhantomData<Entry>);

        impl<Table, Entry> Owner<Table, Entry> {
            pub(crate) const fn new(table: Table) -> Self {
                Self(table, PhantomData)
            }
        }
    }
}

impl<Table: Default, Entry> Default for Owner<Table, Entry> {
    fn default() -> Self {
        Self::new(Table::default())
    }
}

impl<Table, Entry> core::ops::Deref for Owner<Table, Entry> {
    type Target = Table;

    #[inline]
    fn deref(&self) -> &Table {
        &self.0
    }
}

impl<Table, Entry> core::ops::DerefMut for Owner<Table, Entry> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Table {
        &mut self.0
    }
}
