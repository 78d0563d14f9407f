//! `quadrille serve`.

use crate::input::Input;
use crate::options::EngineArgs;
use crate::terminal::note;
use anyhow::{Context, Result, ensure};
use quadrille::arena::Player;
use quadrille_web::{Address, Backend, DataFolder, MAX_FILE_BYTES, Server};
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

const DEFAULT_PORT: u16 = 14140;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file to open: PGN4 games, FEN4 positions, or a variant's TOML file; - is standard input
    file: Option<PathBuf>,
    /// Listen on this port; 0 picks a free one [default: 14140, if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Keep your work in this folder [default: quadrille, in your data folder]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Print the address, but do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Offer a bot as an opponent: the command of a UCI program, or greedy or random
    #[arg(long = "engine", value_name = "NAME=COMMAND")]
    bots: Vec<Player>,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let settings = args.engine;
    // A bad setting is reported now, and not at the first search.
    settings.engine()?;
    Player::check_names(&args.bots)?;
    let file = args.file.as_deref().map(read).transpose()?;
    let path = match &args.data {
        Some(path) => path.clone(),
        None => DataFolder::usual_path().context("name a folder for your work with --data")?,
    };
    let unusable = || format!("cannot keep your work in {}", path.display());
    let mut folder = DataFolder::open(&path).with_context(unusable)?;
    if let Some((name, bytes)) = file {
        folder.add_file_to_open(&name, &bytes).with_context(unusable)?;
    }
    let port = args.port.filter(|&port| port != 0);
    if let Some(address) = folder.running(port).with_context(unusable)? {
        drop(folder);
        ensure!(
            args.bots.is_empty(),
            "Quadrille is running already, and cannot be given a bot; stop it, or name another --data"
        );
        announce(&address, args, out)?;
        note("Quadrille is running there already, with its own --threads and --hash.");
        return Ok(());
    }
    let backend = Backend::new(move |_| settings.engine().map_err(|error| format!("{error:#}")));
    let backend = backend.with_bots(args.bots.clone());
    let server = Server::new(listen(args.port)?, backend, folder).with_context(unusable)?;
    announce(server.address(), args, out)?;
    note(format_args!("Your work is kept in {}. Press Ctrl+C to stop.", path.display()));
    Ok(server.run()?)
}

/// The file's name without its folder, and its bytes.
fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    let (Input { bytes, name }, mut contents) = (Input::open(path)?, Vec::new());
    let read = bytes.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut contents);
    let length = read.with_context(|| format!("cannot read {name}"))?;
    ensure!(length <= MAX_FILE_BYTES, "{name} may be {} MiB at most", MAX_FILE_BYTES >> 20);
    let name = path.file_name().filter(|&it| it != "-").map_or(name, |it| it.display().to_string());
    Ok((name, contents))
}

fn listen(chosen: Option<u16>) -> Result<TcpListener> {
    let port = chosen.unwrap_or(DEFAULT_PORT);
    match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
        Err(error) if chosen.is_none() && error.kind() == io::ErrorKind::AddrInUse => {
            note(format_args!("Port {port} is taken, so another is used. Your saved work is the same."));
            listen(Some(0))
        }
        bound => bound.with_context(|| {
            format!("cannot listen on port {port}; choose another with --port, and your saved work will be the same")
        }),
    }
}

/// Prints the address, and opens it in a browser.
fn announce(address: &Address, args: &Args, out: &mut impl Write) -> Result<()> {
    writeln!(out, "{address}")?;
    out.flush()?;
    if !args.no_open
        && let Err(error) = address.write_page().and_then(open::that_detached)
    {
        note(format!("warning: cannot start a browser, so open the address yourself: {error}"));
    }
    Ok(())
}
