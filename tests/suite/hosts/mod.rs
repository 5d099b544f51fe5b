//! A built game in each of its hosts.

#[cfg(unix)]
mod prompt;
mod recordings;
mod scripts;
mod sound;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod waiting;
#[cfg(unix)]
mod watching;
#[cfg(target_os = "linux")]
mod window;
