//! Shows a built site on the loopback address.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, ResponseBox, Server};

pub fn bind(port: u16) -> Result<Server> {
    Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| anyhow!("cannot serve on port {port}: {error}; choose one with --port"))
}

pub fn run(server: &Server, site: &Path) {
    for request in server.incoming_requests() {
        let response = found(site, request.url())
            .unwrap_or_else(|| Response::from_string("Not found").with_status_code(404).boxed());
        // A browser that has gone away is no reason to stop.
        let _ = request.respond(response);
    }
}

fn found(site: &Path, url: &str) -> Option<ResponseBox> {
    let path = site.join(relative_path(url)?);
    let content_type = match path.extension()?.to_str()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css",
        "js" | "cjs" | "mjs" => "text/javascript",
        "json" => "application/json",
        "py" | "txt" => "text/plain; charset=utf-8",
        "zip" => "application/zip",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        _ => return None,
    };
    let header = Header::from_bytes("Content-Type", content_type).ok()?;
    Some(Response::from_file(File::open(path).ok()?).with_header(header).boxed())
}

/// The file that `url` asks for. Only plain names are allowed, so it cannot be outside the site.
fn relative_path(url: &str) -> Option<PathBuf> {
    let path = url.split('?').next()?.strip_prefix('/')?;
    let names = if path.is_empty() { "index.html" } else { path }.split('/');
    let is_plain = |name: &&str| {
        name.starts_with(|first: char| first.is_ascii_alphanumeric())
            && name.chars().all(|next| next.is_ascii_alphanumeric() || "._-".contains(next))
    };
    names.map(|name| Some(name).filter(is_plain)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_stays_inside_the_site() {
        assert_eq!(relative_path("/?a=b"), Some("index.html".into()));
        assert_eq!(relative_path("/js/main.js"), Some(Path::new("js").join("main.js")));
        for url in ["/../a.js", "/js/../../a.js", "//a.js", "/%2e%2e/a.js", "/C:\\a.js", "a.js"] {
            assert_eq!(relative_path(url), None, "{url}");
        }
    }
}
