//! The options that name the players, and set each one's options and limits.

use crate::terminal::note;
use anyhow::{Context, Result, ensure};
use quadrille::arena::Player;

#[derive(clap::Args)]
pub(super) struct PlayerArgs {
    /// A player: the command of a UCI program, or quadrille, greedy or random. Give two or more
    #[arg(long, value_name = "NAME=COMMAND", required = true)]
    engine: Vec<Player>,
    /// Set a UCI option of one engine, or without `NAME:` of every engine that takes options
    #[arg(long, value_name = "[NAME:]OPTION=VALUE")]
    option: Vec<String>,
    /// Give one engine its own limits: nodes=N, depth=N, movetime=MS or tc=10+0.1, with commas between
    #[arg(long, value_name = "NAME:LIMITS")]
    limit: Vec<String>,
    /// Print every line that passes to or from a program, on standard error
    #[arg(long)]
    debug: bool,
}

impl PlayerArgs {
    pub(super) fn players(&self) -> Result<Vec<Player>> {
        let mut players = self.engine.clone();
        ensure!(players.len() > 1, "a match needs two or more engines; add --engine greedy, say");
        // An option for one engine wins over an option for all, in whichever order they were given.
        let mut options = Vec::from_iter(self.option.iter().map(|text| split_option(text)));
        options.sort_by_key(|option| option.0.is_some());
        for (owner, name, value) in options {
            if let Some(owner) = owner {
                named(&mut players, owner).context("--option")?.set_option(name, value)?;
                continue;
            }
            let mut takers = players.iter_mut().filter(|it| it.takes_options()).peekable();
            takers.peek().context("--option: no engine of this match takes options")?;
            takers.try_for_each(|player| player.set_option(name, value))?;
        }
        for text in &self.limit {
            let expected = "--limit: expected NAME:LIMITS, such as old:nodes=1000";
            let (owner, limits) = text.split_once(':').context(expected)?;
            named(&mut players, owner)
                .context("--limit")?
                .set_pace(limits.parse().context("--limit")?);
        }
        players.iter_mut().filter(|_| self.debug).for_each(|it| it.set_trace(|line| note(line)));
        Ok(players)
    }
}

/// The owner, the name and the value of `[NAME:]OPTION[=VALUE]`.
fn split_option(text: &str) -> (Option<&str>, &str, &str) {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    let (owner, name) = name.split_once(':').map_or((None, name), |it| (Some(it.0), it.1));
    (owner, name.trim(), value.trim())
}

fn named<'a>(players: &'a mut [Player], name: &str) -> Result<&'a mut Player> {
    let found = players.iter_mut().find(|player| player.name() == name.trim());
    found.with_context(|| format!("no engine has the name `{name}`"))
}
