//! The one shape of all the iterators over a table.

/// Declares an iterator that passes each entry of a hashbrown iterator through `yields`.
///
/// `shows` gives `Debug` the same view of the entries that are left, which `from` borrows.
macro_rules! table_iterator {
    (
        $(#[$doc:meta])*
        $name:ident<$($life:lifetime,)? $($param:ident),*>($inner:ty): $($extra:ident),*;
        yields $item:ty = $yields:expr;
        shows $($shown:ident),* = $shows:expr, from $remaining:ident;
    ) => {
        $(#[$doc])*
        pub struct $name<$($life,)? $($param),*>(pub(crate) $inner);

        impl<$($life,)? $($param),*> Iterator for $name<$($life,)? $($param),*> {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.0.next().map($yields)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }
        }

        impl<$($life,)? $($param),*> ExactSizeIterator for $name<$($life,)? $($param),*> {}

        impl<$($life,)? $($param),*> core::iter::FusedIterator for $name<$($life,)? $($param),*> {}

        impl<$($life,)? $($param),*> core::fmt::Debug for $name<$($life,)? $($param),*>
        where
            $($shown: core::fmt::Debug),*
        {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_list().entries(self.0.$remaining().map($shows)).finish()
            }
        }

        table_iterator!(@extras $name [$($life,)? $($param),*] $($extra)*);
    };
    (@extras $name:ident $generics:tt $($extra:ident)*) => {
        $(table_iterator!(@$extra $name $generics);)*
    };
    (@Clone $name:ident [$($generics:tt)*]) => {
        impl<$($generics)*> Clone for $name<$($generics)*> {
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }
        }
    };
    (@Default $name:ident [$($generics:tt)*]) => {
        impl<$($generics)*> Default for $name<$($generics)*> {
            fn default() -> Self {
                Self(Default::default())
            }
        }
    };
}
