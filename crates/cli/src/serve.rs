//! `quadrille serve`.

use crate::input::Input;
use crate::note;
use crate::options::EngineArgs;
use anyhow::{Context, Result, ensure};
use quadrille_web::{Backend, MAX_FILE_BYTES, Server};
use std::io::{Read, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Open this file of games or positions, or this game file; - is standard input
    file: Option<PathBuf>,
    /// Listen on this port; 0 picks a free one. The browser keeps your work by port
    #[arg(long, value_name = "N", default_value_t = 14140)]
    port: u16,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let (settings, port) = (args.engine, args.port);
    // A bad setting shows now, and not at the first search.
    settings.engine()?;
    let mut backend =
        Backend::new(move |_| settings.engine().map_err(|error| format!("{error:#}")));
    if let Some(path) = &args.file {
        let (Input { bytes, name }, mut contents) = (Input::open(path)?, Vec::new());
        let read = bytes.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut contents);
        let length = read.with_context(|| format!("cannot read {name}"))?;
        ensure!(length <= MAX_FILE_BYTES, "{name} may be {} MiB at most", MAX_FILE_BYTES >> 20);
        let name =
            path.file_name().filter(|&it| it != "-").map_or(name, |it| it.display().to_string());
        backend = backend.with_file(name, contents);
    }
    let server = Server::bind(port, backend)
        .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
    writeln!(out, "{}", server.address())?;
    out.flush()?;
    if !args.no_open
        && let Err(error) = open::that_detached(server.address())
    {
        note(format_args!(
            "warning: cannot start a browser, so open the address yourself: {error}"
        ));
    }
    note(format_args!("Press Ctrl+C to stop."));
    Ok(server.run()?)
}
