//! The wasm build in Node and in a browser.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
};

use freestd_compat_tests::{Finished, command, finish};

fn in_node(program: &str, input: &[u8]) -> Finished {
    let dir = tempfile::tempdir().unwrap();
    let mut build = command("build", format!("fixtures/any/{program}.rs"), "wasm");
    finish(build.arg("--js").arg("--out").arg(dir.path().join("it.wasm")), &[]).expect_status(0);
    finish(Command::new("node").args(["freestd.mjs", "it.wasm"]).current_dir(&dir), input)
}

#[test]
fn node_gives_input_clocks_sleep_entropy_and_the_exit_status() {
    let expected = "slept true dated true random true\n<b>HELLO</b>\n";
    in_node("chat", b"hello\n").expect_status(3).expect_stdout(expected);
}

#[test]
fn node_reports_what_the_built_in_runner_does() {
    in_node("recursion", &[]).expect_status(134).expect_in_stderr("stack overflow");
    in_node("wild_write", &[]).expect_status(139).expect_in_stderr("CPU fault: ");
    in_node("out_of_memory", &[]).expect_status(134).expect_in_stderr("memory allocation of");
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn the_page_is_a_working_terminal_and_serves_nothing_else() {
    let mut serve = command("serve", "fixtures/any/chat.rs", "wasm");
    let mut server = Server(serve.arg("--port=0").stdout(Stdio::piped()).spawn().unwrap());
    let url = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address = url.strip_prefix("http://").unwrap().trim_end_matches('/');
    assert!(address.starts_with("127.0.0.1:"));

    let status = |path: &str, host: &str| {
        let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply.split(' ').nth(1).unwrap().to_owned()
    };
    assert_eq!(status("/", address), "200");
    assert_eq!(status("/../Cargo.toml", address), "404");
    assert_eq!(status("/args.json", "other.example"), "403");

    let script = r#"node browser.mjs "$(command -v chromium)" "$0""#;
    finish(Command::new("sh").args(["-c", script, &url]), &[]).expect_status(0);
}
