//! Plays the exact build and the port side by side, and takes back the liberties that show.
//!
//! Every run is a recording: the user's, or one that the exact build makes of invented keys. Both
//! builds replay it up to several stops, and their screens are compared at each.

mod game;
mod keys;
mod recording;
mod screen;
mod search;
mod stops;

pub use recording::Recording;
pub use stops::Stop;

use crate::pipeline::Vocabulary;
use crate::{Liberty, Options, Translation, build};
use anyhow::{Context, Result, bail};
use game::Game;
use keys::SECONDS;

const INVENTED_RUNS: u64 = 3;
/// A game that polls a port or the clock would otherwise leave a long recording in its crate.
const MOST_INVENTED_READINGS: u64 = 4000;
/// The machine time that the user's recording may take.
const RECORDED_SECONDS: u64 = 4 * 3600;
/// A port is given this many times as long as the exact build.
const LEEWAY: u64 = 2;

/// Compiles the program in hand.
pub type Translate<'a> = &'a dyn Fn(&Options) -> Result<Translation>;

/// The user's recording.
pub struct Recorded {
    pub name: String,
    pub text: Vec<u8>,
    /// It was named on the command line, and not merely left by an earlier export.
    pub is_required: bool,
}

#[derive(Default)]
pub struct Proof {
    pub taken_back: Vec<Liberty>,
    /// Where the port agrees with the exact build.
    pub agreed: Vec<Stop>,
    /// What was found, in sentences.
    pub findings: Vec<String>,
}

impl Proof {
    /// The machine time within which the port reaches any of the stops.
    pub fn seconds(&self) -> u64 {
        LEEWAY * self.agreed.iter().map(|stop| stop.seconds).max().unwrap_or(SECONDS)
    }
}

/// `options` are those of the port.
pub fn prove(
    translate: Translate,
    options: &Options,
    vocabulary: &Vocabulary,
    recorded: Option<&Recorded>,
) -> Result<Proof> {
    let mut proof = Proof::default();
    if !build::has_rust() {
        if let Some(Recorded { name, text, is_required: true }) = recorded {
            parsed(text).with_context(|| format!("cannot replay {name}"))?;
        }
        let finding = "The port is unchecked: there was no working Rust to build it with.";
        proof.findings.push(finding.to_owned());
        return Ok(proof);
    }
    let exact = Options { port: false, keep: Vec::new(), is_for_crate: false, ..options.clone() };
    let exact = Game::build(&translate(&exact)?.rust)?;
    if let Some(recorded) = recorded
        && let Err(error) = add_recorded(&mut proof, &exact, recorded)
    {
        if recorded.is_required {
            return Err(error.context(format!("cannot replay {}", recorded.name)));
        }
        proof.findings.push(format!("tests/recording is kept, but cannot be replayed: {error}."));
    }
    for seed in 1..=INVENTED_RUNS {
        if let Err(error) = add_invented(&mut proof.agreed, &exact, vocabulary, seed) {
            proof.findings.push(format!("The exact build did not finish a run: {error}."));
            break;
        }
    }
    let ports = Ports { translate, options };
    if let Ok(port) = ports.build(&[]) {
        drop_unfair_stops(&mut proof, &port);
    }
    if proof.agreed.is_empty() {
        let finding = "The port is unchecked: the program came to no stop to compare it at.";
        proof.findings.push(finding.to_owned());
        return Ok(proof);
    }
    reconcile(&mut proof, &ports, vocabulary);
    proof.findings.push(summary(&proof.agreed));
    Ok(proof)
}

fn parsed(text: &[u8]) -> Result<Recording> {
    Recording::parse(&String::from_utf8_lossy(text))
}

fn add_recorded(proof: &mut Proof, exact: &Game, recorded: &Recorded) -> Result<()> {
    let recording = parsed(&recorded.text)?;
    let (length, whole) = (recording.length(), recording.first(u64::MAX));
    let mut seconds = SECONDS;
    let mut ending = exact.replay(&whole, seconds)?;
    if ending.is_out_of_time && ending.recording.length() < length {
        seconds = RECORDED_SECONDS;
        ending = exact.replay(&whole, seconds)?;
    }
    if ending.has_failed && ending.recording.length() < length {
        bail!("{}", ending.complaint);
    }
    stops::add(&mut proof.agreed, ("recorded", &recording), exact, seconds, length)?;
    if recording.is_cut_at_break {
        proof.findings.push(
            "The recording is replayed only up to its first BREAK, which is placed by the ROM's \
             time, and a port's time is its own."
                .to_owned(),
        );
    }
    let compared = proof.agreed.last().map_or(0, |stop| stop.length);
    if compared < length {
        proof.findings.push(format!(
            "The recording is compared only up to input {compared} of {length}. After that the \
             program waits for no key, so there is no point at which both builds stop."
        ));
    }
    Ok(())
}

fn add_invented(stops: &mut Vec<Stop>, exact: &Game, words: &Vocabulary, seed: u64) -> Result<()> {
    let recording = keys::Player::new(words, seed).play(exact)?;
    let run = format!("invented-{seed}");
    stops::add(stops, (&run, &recording), exact, SECONDS, MOST_INVENTED_READINGS)
}

/// The ports of one program, with more or fewer liberties.
struct Ports<'a> {
    translate: Translate<'a>,
    options: &'a Options,
}

impl Ports<'_> {
    fn build(&self, denied: &[Liberty]) -> Result<Game> {
        let keep = [&self.options.keep, denied].concat();
        let options = Options { keep, is_for_crate: false, ..self.options.clone() };
        Game::build(&(self.translate)(&options)?.rust)
    }

    /// The first that there is.
    fn difference(&self, denied: &[Liberty], stops: &[Stop]) -> Option<String> {
        match self.build(denied) {
            Ok(port) => stops.iter().find_map(|stop| difference(&port, stop)),
            Err(error) => Some(not_built(&error)),
        }
    }
}

fn not_built(error: &anyhow::Error) -> String {
    let message = error.to_string();
    let cause = message.lines().find(|row| row.starts_with("error")).unwrap_or(&message);
    format!("the port did not build, which is a bug in bas2rs: {cause}")
}

fn difference(port: &Game, stop: &Stop) -> Option<String> {
    let difference = match port.replay(&stop.log, stop.seconds * LEEWAY) {
        Ok(ending) => stop.exact.difference(&ending)?,
        Err(error) => error.to_string(),
    };
    Some(format!("in {}, {difference}", stop.place()))
}

/// Those at which only a literal port could agree, and would be none the better for it.
fn drop_unfair_stops(proof: &mut Proof, port: &Game) {
    // Where the clock ended the exact run, it may have been thinking, which a port does at once.
    let is_endless = |stop: &Stop| {
        port.replay(&stop.log, stop.seconds * LEEWAY).is_ok_and(|ending| ending.is_out_of_time)
    };
    proof.agreed.retain(|stop| !stop.exact.is_out_of_time || is_endless(stop));

    let lacks_variable =
        |stop: &mut Stop| stop.exact.has_report('2') && difference(port, stop).is_some();
    let failures: Vec<_> = proof.agreed.extract_if(.., lacks_variable).collect();
    if let Some(stop) = failures.first() {
        proof.findings.push(format!(
            "In {}, the BASIC itself stops with \"{}\". A port's variables always have a value, \
             so that is not compared.",
            stop.place(),
            stop.exact.text.lines().last().unwrap_or_default().trim()
        ));
    }
}

/// Takes back what it must. A stop at which nothing helps is reported, and dropped.
fn reconcile(proof: &mut Proof, ports: &Ports, vocabulary: &Vocabulary) {
    let Some(cause) = ports.difference(&[], &proof.agreed) else { return };
    let agrees = |denied: &[Liberty]| ports.difference(denied, &proof.agreed).is_none();
    if agrees(&search::LESSER) {
        proof.taken_back = search::fewest(&vocabulary.variables, agrees);
    } else {
        let literal = ports.build(&[Liberty::Machine]);
        let mut differences = Vec::new();
        proof.agreed.retain(|stop| {
            let found = match &literal {
                Ok(literal) => difference(literal, stop),
                Err(error) => Some(not_built(error)),
            };
            differences.extend(found.clone());
            found.is_none()
        });
        if let Some(first) = differences.first() {
            let count = differences.len();
            proof.findings.push(format!(
                "Even with no liberty, the port differs at {count} of the stops: {first}."
            ));
            if !proof.agreed.is_empty() {
                reconcile(proof, ports, vocabulary);
            }
            return;
        }
        proof.taken_back = vec![Liberty::Machine];
    }
    let names: Vec<_> = proof.taken_back.iter().map(Liberty::to_string).collect();
    proof.findings.push(format!("Took back {}. Without that, {cause}.", names.join(", ")));
}

fn summary(agreed: &[Stop]) -> String {
    let mut runs: Vec<_> = agreed.iter().map(|stop| &stop.run).collect();
    runs.dedup();
    let count = |number, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
    let (screens, runs) = (count(agreed.len(), "screen"), count(runs.len(), "run"));
    format!("The port agrees with the exact build on {screens} of {runs}.")
}
