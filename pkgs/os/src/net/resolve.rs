//! From what a program calls an address to socket addresses.

use alloc::{string::String, vec};
use core::{
    iter::Cloned,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6},
    option, slice,
};

use freestd_io::{Result, static_error};

/// Something that stands for socket addresses. A host must be given by number.
pub trait ToSocketAddrs {
    /// The addresses.
    type Iter: Iterator<Item = SocketAddr>;

    /// Finds the addresses.
    fn to_socket_addrs(&self) -> Result<Self::Iter>;
}

macro_rules! numeric {
    ($($type:ty),*) => {$(
        impl ToSocketAddrs for $type {
            type Iter = option::IntoIter<SocketAddr>;

            fn to_socket_addrs(&self) -> Result<Self::Iter> {
                Ok(Some(SocketAddr::from(*self)).into_iter())
            }
        }
    )*};
}
numeric!(SocketAddr, SocketAddrV4, SocketAddrV6, (IpAddr, u16), (Ipv4Addr, u16), (Ipv6Addr, u16));

macro_rules! textual {
    ($($type:ty => |$text:ident| $parse:expr;)*) => {$(
        impl ToSocketAddrs for $type {
            type Iter = vec::IntoIter<SocketAddr>;

            fn to_socket_addrs(&self) -> Result<Self::Iter> {
                let $text = self;
                Ok(vec![$parse?].into_iter())
            }
        }
    )*};
}

textual! {
    str => |text| parse(text);
    String => |text| parse(text);
    (&str, u16) => |pair| with_port(pair.0, pair.1);
    (String, u16) => |pair| with_port(&pair.0, pair.1);
}

fn parse(text: &str) -> Result<SocketAddr> {
    text.parse().or_else(|_| {
        let (host, port) =
            text.rsplit_once(':').ok_or(static_error!(InvalidInput, "invalid socket address"))?;
        with_port(host, port.parse().or(Err(static_error!(InvalidInput, "invalid port value")))?)
    })
}

fn with_port(host: &str, port: u16) -> Result<SocketAddr> {
    match host.parse() {
        Ok(ip) => Ok(SocketAddr::new(ip, port)),
        Err(_) => Err(static_error!(Unsupported, "this board cannot look up host names")),
    }
}

impl<'a> ToSocketAddrs for &'a [SocketAddr] {
    type Iter = Cloned<slice::Iter<'a, SocketAddr>>;

    fn to_socket_addrs(&self) -> Result<Self::Iter> {
        Ok(self.iter().cloned())
    }
}

impl<T: ToSocketAddrs + ?Sized> ToSocketAddrs for &T {
    type Iter = T::Iter;

    fn to_socket_addrs(&self) -> Result<T::Iter> {
        T::to_socket_addrs(self)
    }
}
