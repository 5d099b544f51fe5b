//! Whose a shelf of tapes is, as the browser's storage holds it.

use super::storage;

#[derive(Clone, Default)]
pub(super) struct Label {
    /// The shelf's own key. Each of its tapes is under `KEY/NAME`.
    pub key: String,
    /// Where its page was opened, as `plain_address` gives it. Only version 2 has several.
    pub addresses: Vec<String>,
    /// The checksum of the whole build.
    pub build: u32,
    /// The sample of its signature.
    pub sample: Vec<u32>,
    /// Of a name's shelves, that which was opened last has the greatest.
    pub turn: u32,
    /// The key of the shelf of version 2 that it reads through to.
    pub base: Option<String>,
    /// The tapes of earlier versions of the storage that it no longer wants.
    pub deleted: Vec<String>,
}

impl Label {
    /// A row is a word, a space and a value.
    pub fn read(key: &str) -> Option<Label> {
        let text = String::from_utf8(storage::read(key)?).ok()?;
        let mut label = Label { key: key.to_owned(), ..Label::default() };
        for row in text.lines() {
            match row.split_once(' ')? {
                ("address", address) => label.addresses.push(address.to_owned()),
                ("build", sum) => label.build = sum.parse().ok()?,
                ("sample", sums) => label.sample = sums.split(' ').flat_map(str::parse).collect(),
                ("turn", turn) => label.turn = turn.parse().ok()?,
                ("base", base) => label.base = Some(base.to_owned()),
                ("deleted", name) => label.deleted.push(name.to_owned()),
                _ => {}
            }
        }
        Some(label)
    }

    /// Its sample is of the listing's text.
    pub fn read_version_2(key: &str) -> Label {
        let array = |field| storage::json_array(key, field);
        Label {
            key: key.to_owned(),
            addresses: array("paths").iter().map(|path| plain_address(path)).collect(),
            sample: array("sample").iter().flat_map(|sum| sum.parse()).collect(),
            deleted: array("deleted"),
            ..Label::default()
        }
    }

    pub fn write(&self) {
        let sample: Vec<_> = self.sample.iter().map(u32::to_string).collect();
        let mut rows = vec![
            format!("build {}", self.build),
            format!("sample {}", sample.join(" ")),
            format!("turn {}", self.turn),
        ];
        rows.extend(self.addresses.iter().map(|address| format!("address {address}")));
        rows.extend(self.base.iter().map(|base| format!("base {base}")));
        rows.extend(self.deleted.iter().map(|name| format!("deleted {name}")));
        storage::store(&self.key, rows.join("\n").as_bytes());
    }
}

/// Hosts serve `X/index.html` at `X/` too, and many serve `game.html` at `game`.
pub(super) fn plain_address(path: &str) -> String {
    let path = path.strip_suffix(".html").or(path.strip_suffix(".htm")).unwrap_or(path);
    match path.strip_suffix("/index") {
        Some(folder) => format!("{folder}/"),
        None => path.to_owned(),
    }
}
