//! Handles to things that a board never has. They let programs compile, and cost no flash.

/// The field that keeps a handle from ever existing.
#[derive(Debug)]
pub(crate) enum Absent {}

/// Methods for a type whose first field is [`Absent`].
macro_rules! absent_methods {
    ($(
        $(#[$attribute:meta])*
        fn $name:ident$(<$parameter:ident: $bound:ident>)?($receiver:ty $(, $type:ty)*) -> $result:ty;
    )*) => {$(
        /// As in std. It can never be called, because the handle cannot be had.
        $(#[$attribute])*
        pub fn $name$(<$parameter: $bound>)?(self: $receiver $(, _: $type)*) -> $result {
            match self.0 {}
        }
    )*};
}

/// `Read` or `Write` for types whose first field is [`Absent`].
macro_rules! absent_streams {
    (Read for $($handle:ty),*) => {$(
        impl freestd_io::Read for $handle {
            fn read(&mut self, _: &mut [u8]) -> freestd_io::Result<usize> {
                match self.0 {}
            }
        }
    )*};
    (Write for $($handle:ty),*) => {$(
        impl freestd_io::Write for $handle {
            fn write(&mut self, _: &[u8]) -> freestd_io::Result<usize> {
                match self.0 {}
            }

            fn flush(&mut self) -> freestd_io::Result<()> {
                match self.0 {}
            }
        }
    )*};
}
