//! Network addresses, and sockets that a board cannot open.

mod resolve;
mod sockets;

pub use core::net::{
    AddrParseError, IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6,
};

pub use resolve::ToSocketAddrs;
pub use sockets::{Incoming, Shutdown, TcpListener, TcpStream, UdpSocket};
