//! What a move would bring about, found without making it.

use crate::{Game, Illegal, Outcome, Step};
use arrayvec::ArrayVec;
use quadrille_geometry::{ByColor, Square};
use quadrille_position::{Change, Move};

/// All that a move would bring about, from [`Game::preview`].
#[derive(Clone, Debug)]
pub struct Preview {
    step: Step,
    points: ByColor<u32>,
    changes: ArrayVec<Change, { Square::COUNT }>,
    outcome: Option<Outcome>,
}

impl Game {
    /// What `mv` would check, mate, score and change. This does not allocate.
    ///
    /// ```
    /// use quadrille_game::Game;
    /// use quadrille_game::position::{Position, Rules, Start};
    ///
    /// let mut game = Game::new(Position::start(Start::Modern, Rules::FREE_FOR_ALL));
    /// for mv in ["h2h3", "b7c7", "g13g12", "m8l8"] {
    ///     game.play(mv.parse()?)?;
    /// }
    /// let capture = game.preview("g1m7".parse()?)?;
    /// assert_eq!(capture.points().into_array(), [1, 0, 0, 0]);
    /// assert_eq!(capture.changes().len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If [`play`](Self::play) would refuse the move.
    pub fn preview(&self, mv: Move) -> Result<Preview, Illegal> {
        self.check_move(mv)?;
        self.state.after(mv, self.draws, |step, after| {
            let (now, later) = (self.position(), after.position());
            let points = ByColor::from_fn(|color| later.points()[color] - now.points()[color]);
            let mut preview =
                Preview { step, points, changes: ArrayVec::new(), outcome: after.outcome() };
            now.changes_to(later).for_each(|change| preview.changes.push(change));
            Ok(preview)
        })
    }
}

impl Preview {
    /// Who would be checked, mated and stalemated.
    ///
    /// ```
    /// let preview = quadrille_game::Game::default().preview("h2h3".parse()?)?;
    /// assert!(preview.step().checked().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step(&self) -> Step {
        self.step
    }

    /// What each player would gain. A stalemate or the end of the game pays others than the mover.
    ///
    /// ```
    /// let preview = quadrille_game::Game::default().preview("h2h3".parse()?)?;
    /// assert_eq!(preview.points().into_array(), [0; 4]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn points(&self) -> ByColor<u32> {
        self.points
    }

    /// Each square that would change, lowest first, those of every army that turns grey included.
    ///
    /// ```
    /// let preview = quadrille_game::Game::default().preview("h2h3".parse()?)?;
    /// assert!(preview.changes().iter().map(|it| it.square.to_string()).eq(["h2", "h3"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The result, if the move would end the game.
    ///
    /// ```
    /// let preview = quadrille_game::Game::default().preview("h2h3".parse()?)?;
    /// assert_eq!(preview.outcome(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }
}
