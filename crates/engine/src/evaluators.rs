//! Which evaluator an engine uses in each mode.

use crate::{Classical, Evaluator, Network};
use quadrille_position::Mode;
use std::sync::{Arc, Mutex, PoisonError};

/// Makes clones of the caller's evaluator.
type Factory = dyn Fn() -> Box<dyn Evaluator> + Send;

/// The order of preference is: the caller's own evaluator, a loaded network, the built-in network, and
/// [`Classical`].
#[derive(Clone)]
pub(crate) struct Evaluators {
    own: Option<Arc<Mutex<Factory>>>,
    /// The modes in which no network has replaced the caller's evaluator.
    own_modes: Vec<Mode>,
    pub(crate) use_networks: bool,
    /// The loaded networks, at most one for each mode.
    pub(crate) networks: Vec<Network>,
    /// Gives the built-in networks. It is a function pointer, so that a program which never uses them is
    /// linked without them.
    built_in: fn(Mode) -> Option<Network>,
}

impl Evaluators {
    pub(crate) fn new(built_in: fn(Mode) -> Option<Network>) -> Self {
        let (own_modes, networks) = (Vec::new(), Vec::new());
        Self { own: None, own_modes, use_networks: true, networks, built_in }
    }

    pub(crate) fn set_own(&mut self, evaluator: impl Evaluator + Clone + 'static) {
        self.own = Some(Arc::new(Mutex::new(move || Box::new(evaluator.clone()) as Box<_>)));
        self.own_modes = vec![Mode::Teams, Mode::FreeForAll];
    }

    pub(crate) fn set_network(&mut self, network: &Network) {
        self.networks.retain(|other| other.mode() != network.mode());
        self.networks.push(network.clone());
        self.own_modes.retain(|&mode| mode != network.mode());
    }

    pub(crate) fn for_mode(&self, mode: Mode) -> Box<dyn Evaluator> {
        if let Some(make) = self.own.as_ref().filter(|_| self.own_modes.contains(&mode)) {
            return make.lock().unwrap_or_else(PoisonError::into_inner)();
        }
        let loaded = || self.networks.iter().find(|network| network.mode() == mode).cloned();
        match self.use_networks.then(|| loaded().or_else(|| (self.built_in)(mode))).flatten() {
            Some(network) => Box::new(network.nnue()),
            None => Box::new(Classical::new()),
        }
    }
}
