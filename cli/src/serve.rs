//! `freestd serve`: the wasm build in a browser terminal.

mod disk;

use std::{
    fs,
    net::Ipv4Addr,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, anyhow, ensure};
use tiny_http::{Header, Request, Response, Server};

use crate::{args::Program, board::ImageFormat, cache, compile, disk::Disk, image::Image, tools};

/// The first two make the page cross-origin isolated, which shared memory needs.
const HEADERS: [(&str, &str); 3] = [
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Cross-Origin-Embedder-Policy", "require-corp"),
    ("Cache-Control", "no-store"),
];

/// The folder of the page and of `freestd.mjs`.
pub(crate) fn web_folder(image: &Image) -> Result<PathBuf> {
    let folder = image.board.package.1.join("web");
    let name = &image.board.name;
    ensure!(
        image.board.image == ImageFormat::Wasm && folder.is_dir(),
        "`{name}` does not run in JavaScript; use --board wasm"
    );
    Ok(folder)
}

pub(crate) fn serve(
    program: &Program,
    disk: Option<&Path>,
    port: u16,
    args: &[String],
) -> Result<i32> {
    let image = compile::build(program)?;
    let web = web_folder(&image)?;
    let mut disk = disk::SharedDisk::new(Disk::for_board(disk, &image.board)?);
    let xterm = install_terminal(&web)?.join("node_modules/@xterm");
    let args = serde_json::to_vec(&[&[image.name][..], args].concat())?;

    let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        anyhow!("cannot listen on port {port}: {error}; choose another with --port")
    })?;
    println!("http://{}/", server.server_addr());
    for mut request in server.incoming_requests() {
        let url = request.url().to_owned();
        let name = url.split('?').next().unwrap_or_default().trim_start_matches('/');
        let read = |path: PathBuf| fs::read(path).map_err(|error| (404, error.to_string()));
        let content = match name {
            _ if !names_this_machine(&request) => {
                Err((403, "use the address that was printed".into()))
            }
            "" => read(web.join("index.html")),
            "args.json" => Ok(args.clone()),
            "program.wasm" => {
                compile::build(program).map(|it| it.bytes).map_err(|it| (500, format!("{it:#}")))
            }
            "xterm.css" => read(xterm.join("xterm/css/xterm.css")),
            "xterm.mjs" => read(xterm.join("xterm/lib/xterm.mjs")),
            "addon-fit.mjs" => read(xterm.join("addon-fit/lib/addon-fit.mjs")),
            "channel.mjs" | "disk.mjs" | "freestd.mjs" | "page.mjs" | "worker.mjs" => {
                read(web.join(name))
            }
            _ => disk.serve(name, &mut request).unwrap_or(Err((404, "not found".into()))),
        };
        let (mut response, media_type) = match content {
            Ok(bytes) => (Response::from_data(bytes), media_type(name)),
            Err((status, text)) => {
                (Response::from_data(text).with_status_code(status), "text/plain")
            }
        };
        for (name, value) in HEADERS.into_iter().chain([("Content-Type", media_type)]) {
            response.add_header(Header::from_bytes(name, value).expect("the headers are ASCII"));
        }
        // A browser that has gone away is no reason to stop.
        _ = request.respond(response);
    }
    Ok(0)
}

/// Another site can point its own name at this machine, and so read whatever ignores `Host`.
fn names_this_machine(request: &Request) -> bool {
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    host.is_some_and(|host| {
        matches!(host.value.as_str().split(':').next(), Some("127.0.0.1" | "localhost"))
    })
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css",
        Some("json") => "application/json",
        Some("mjs") => "text/javascript",
        Some("wasm") => "application/wasm",
        _ => "text/html",
    }
}

/// Has npm fetch xterm.js once, at the versions and hashes in the board's lock file.
fn install_terminal(web: &Path) -> Result<PathBuf> {
    let key = cache::key(fs::read(web.join("package-lock.json"))?);
    cache::entry(&format!("xterm/{key}"), |dir| {
        for file in ["package.json", "package-lock.json"] {
            fs::copy(web.join(file), dir.join(file))?;
        }
        let mut npm = Command::new(tools::require("npm")?);
        tools::output(npm.args(["ci", "--ignore-scripts", "--no-audit"]).current_dir(dir)).map(drop)
    })
}
