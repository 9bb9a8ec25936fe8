//! Sockets. Opening one fails, so none can exist.

use core::{
    iter::FusedIterator,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    time::Duration,
};

use freestd_io::{Error, Result, static_error};

use super::ToSocketAddrs;
use crate::absent::Absent;

const NO_NETWORK: Error = static_error!(Unsupported, "this board has no sockets");

/// Which directions of a connection to close.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shutdown {
    /// Receiving.
    Read,
    /// Sending.
    Write,
    /// Both.
    Both,
}

/// A TCP connection.
#[derive(Debug)]
pub struct TcpStream(Absent);

/// A socket that waits for TCP connections.
#[derive(Debug)]
pub struct TcpListener(Absent);

/// A UDP socket.
#[derive(Debug)]
pub struct UdpSocket(Absent);

/// The connections that come to a [`TcpListener`].
#[derive(Debug)]
#[must_use]
pub struct Incoming<'a>(&'a TcpListener);

macro_rules! any_socket {
    ($open:ident) => {
        /// Fails with `Unsupported`.
        pub fn $open<A: ToSocketAddrs>(_addr: A) -> Result<Self> {
            Err(NO_NETWORK)
        }

        absent_methods! {
            fn local_addr(&Self) -> Result<SocketAddr>;
            fn try_clone(&Self) -> Result<Self>;
            fn set_ttl(&Self, u32) -> Result<()>;
            fn ttl(&Self) -> Result<u32>;
            fn take_error(&Self) -> Result<Option<Error>>;
            fn set_nonblocking(&Self, bool) -> Result<()>;
        }
    };
}

macro_rules! data_socket {
    () => {
        absent_methods! {
            fn peer_addr(&Self) -> Result<SocketAddr>;
            fn peek(&Self, &mut [u8]) -> Result<usize>;
            fn set_read_timeout(&Self, Option<Duration>) -> Result<()>;
            fn set_write_timeout(&Self, Option<Duration>) -> Result<()>;
            fn read_timeout(&Self) -> Result<Option<Duration>>;
            fn write_timeout(&Self) -> Result<Option<Duration>>;
        }
    };
}

impl TcpStream {
    any_socket!(connect);
    data_socket!();

    /// Fails with `Unsupported`.
    pub fn connect_timeout(addr: &SocketAddr, _timeout: Duration) -> Result<Self> {
        Self::connect(addr)
    }

    absent_methods! {
        fn shutdown(&Self, Shutdown) -> Result<()>;
        fn set_nodelay(&Self, bool) -> Result<()>;
        fn nodelay(&Self) -> Result<bool>;
    }
}

absent_streams!(Read for TcpStream, &TcpStream);
absent_streams!(Write for TcpStream, &TcpStream);

impl TcpListener {
    any_socket!(bind);

    absent_methods! {
        fn accept(&Self) -> Result<(TcpStream, SocketAddr)>;
        fn incoming(&Self) -> Incoming<'_>;
        #[deprecated = "std has deprecated it"]
        fn set_only_v6(&Self, bool) -> Result<()>;
        #[deprecated = "std has deprecated it"]
        fn only_v6(&Self) -> Result<bool>;
    }
}

impl Iterator for Incoming<'_> {
    type Item = Result<TcpStream>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.0.0 {}
    }
}

impl FusedIterator for Incoming<'_> {}

impl UdpSocket {
    any_socket!(bind);
    data_socket!();

    absent_methods! {
        fn connect<A: ToSocketAddrs>(&Self, A) -> Result<()>;
        fn send(&Self, &[u8]) -> Result<usize>;
        fn send_to<A: ToSocketAddrs>(&Self, &[u8], A) -> Result<usize>;
        fn recv(&Self, &mut [u8]) -> Result<usize>;
        fn recv_from(&Self, &mut [u8]) -> Result<(usize, SocketAddr)>;
        fn peek_from(&Self, &mut [u8]) -> Result<(usize, SocketAddr)>;
        fn set_broadcast(&Self, bool) -> Result<()>;
        fn broadcast(&Self) -> Result<bool>;
        fn set_multicast_loop_v4(&Self, bool) -> Result<()>;
        fn multicast_loop_v4(&Self) -> Result<bool>;
        fn set_multicast_ttl_v4(&Self, u32) -> Result<()>;
        fn multicast_ttl_v4(&Self) -> Result<u32>;
        fn set_multicast_loop_v6(&Self, bool) -> Result<()>;
        fn multicast_loop_v6(&Self) -> Result<bool>;
        fn join_multicast_v4(&Self, &Ipv4Addr, &Ipv4Addr) -> Result<()>;
        fn join_multicast_v6(&Self, &Ipv6Addr, u32) -> Result<()>;
        fn leave_multicast_v4(&Self, &Ipv4Addr, &Ipv4Addr) -> Result<()>;
        fn leave_multicast_v6(&Self, &Ipv6Addr, u32) -> Result<()>;
    }
}
