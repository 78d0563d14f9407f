//! `quadrille serve`, up to its first line. The page has tests of its own.

use crate::*;
use std::io::{BufRead, BufReader};
use std::process::Child;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn first_line(output: Option<impl std::io::Read>) -> String {
    BufReader::new(output.unwrap()).lines().next().unwrap().unwrap()
}

#[test]
fn the_first_line_is_the_address_and_a_taken_port_is_named() {
    let args = ["serve", "tests/cases/footer.pgn4", "--port", "0", "--no-open"];
    let mut server = Running(command(&args).spawn().unwrap());
    let address = first_line(server.0.stdout.take());
    let port = address.strip_prefix("http://127.0.0.1:").unwrap().strip_suffix("/#file").unwrap();
    let refusal = run(&["serve", "--port", port, "--no-open"]).refused();
    assert!(refusal.contains(&format!("cannot listen on port {port}")), "{refusal}");
}

#[test]
fn bad_input_is_refused_before_it_listens() {
    assert!(run(&["serve", "missing.pgn4"]).refused().contains("cannot open missing.pgn4"));
    assert!(run(&["serve", "--threads", "0"]).refused().contains("--threads"));
    let endless = run_with(&["serve", "-"], vec![b' '; 33 << 20]);
    assert!(endless.refused().contains("32 MiB at most"));
}

#[cfg(target_os = "linux")]
#[test]
fn it_starts_a_browser_or_says_that_it_cannot() {
    let folder = tempfile::tempdir().unwrap();
    let serve =
        || Running(command(&["serve", "--port", "0"]).env("PATH", folder.path()).spawn().unwrap());
    assert!(first_line(serve().0.stderr.take()).contains("cannot start a browser"));

    let opener = folder.path().join("xdg-open");
    std::os::unix::fs::symlink("/bin/true", opener).unwrap();
    assert!(first_line(serve().0.stderr.take()).contains("Ctrl+C"));
}
