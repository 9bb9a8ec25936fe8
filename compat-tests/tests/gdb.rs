//! `freestd run --gdb`, with this file as the debugger.
#![cfg(unix)]

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::{SocketAddr, TcpStream},
    process::Stdio,
    time::Duration,
};

use freestd_compat_tests::{command, finish};
use object::{Object, ObjectSymbol};

/// Sends a packet of the remote protocol, and returns the reply.
fn ask(stub: &mut BufReader<TcpStream>, packet: &str) -> String {
    let sum = packet.bytes().fold(0, u8::wrapping_add);
    stub.get_mut().write_all(format!("${packet}#{sum:02x}").as_bytes()).unwrap();
    let mut reply = Vec::new();
    stub.skip_until(b'$').unwrap();
    stub.read_until(b'#', &mut reply).unwrap();
    stub.read_exact(&mut [0; 2]).unwrap();
    // After its last reply, the stub has gone.
    _ = stub.get_mut().write_all(b"+");
    String::from_utf8(reply).unwrap().trim_end_matches('#').into()
}

#[test]
fn the_program_waits_for_a_debugger_and_stops_at_its_breakpoint() {
    for board in ["cortex-m3", "pizero"] {
        let mut run = command("run", "fixtures/qemu/breakpoint.rs", board);
        run.arg("--gdb").stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = run.spawn().unwrap();
        let mut messages = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        let advice = messages.find(|line| line.contains("target remote")).expect("it says how");
        let [_, elf, _, connect, _] = advice.split('\'').collect::<Vec<_>>()[..] else {
            panic!("{advice}")
        };
        let address: SocketAddr = connect.trim_start_matches("target remote ").parse().unwrap();
        assert!(address.ip().is_loopback());

        let elf = fs::read(elf).unwrap();
        let elf = <object::File>::parse(&*elf).unwrap();
        let symbol = |name| elf.symbol_by_name(name).unwrap().address();
        let (function, status) = (symbol("stop_here") & !1, symbol("STATUS"));

        let mut stub = BufReader::new(TcpStream::connect(address).unwrap());
        stub.get_ref().set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        assert_eq!(ask(&mut stub, &format!("Z1,{function:x},2")), "OK");
        assert!(ask(&mut stub, "c").starts_with("T05"));
        assert_eq!(ask(&mut stub, &format!("m{status:x},1")), "05");
        assert_eq!(ask(&mut stub, &format!("M{status:x},1:2a")), "OK");
        assert_eq!(ask(&mut stub, &format!("z1,{function:x},2")), "OK");
        assert_eq!(ask(&mut stub, "c"), "W2a");

        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stdout), (Some(42), &b"running\n"[..]));
    }
}

#[test]
fn a_board_that_is_not_on_qemu_refuses() {
    finish(command("run", "fixtures/any/one_integer.rs", "wasm").arg("--gdb"), &[])
        .expect_status(1)
        .expect_stdout("")
        .expect_in_stderr("--gdb needs a board that runs on QEMU, which `wasm` does not");
}
