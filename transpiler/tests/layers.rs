//! Holds the sources to the layers of `docs/architecture.md`: what each folder may import, and that
//! no files import each other in a cycle.
//!
//! A file imports another if one of its paths leads there. Re-exports are followed, and one is an
//! import only if the file also uses the name. Tests may import anything.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use syn::{Item, UseTree, Visibility};

const COMPILER: &str = "src";
const RUNTIME: &str = "../runtime/src";

/// Each of the runtime's layers may import only from those before it, and so may each of these parts.
const RUNTIME_ORDERS: [(&[&str], &str); 3] = [
    (&[], "spec data hardware rom machine platform"),
    (&["hardware"], "screen host clock memory board"),
    (&["rom"], "parser console z80 evaluator tape"),
];

/// The runtime's types whose methods are spread over the files of their folders, which therefore name them.
const SPREAD_TYPES: [&str; 4] = ["Number", "Memory", "Board", "Machine"];

/// Each of the compiler's folders or loose files, and those that it may import.
const IMPORTS: &[(&str, &str)] = &[
    ("ast", ""),
    ("diagnostic", ""),
    ("digraph", ""),
    ("liberty", ""),
    ("spelling", ""),
    ("zx81_state", ""),
    ("ir", ""),
    ("options", "diagnostic liberty"),
    ("image", "diagnostic"),
    ("detokenise", "diagnostic image"),
    ("outline", "ast diagnostic image"),
    ("fractions", "ast outline"),
    ("read", "detokenise diagnostic image spelling options zx81_state"),
    ("list", "detokenise diagnostic image options read zx81_state"),
    ("parse", "ast diagnostic image"),
    ("cost", "ast fractions image outline"),
    ("analyse", "ast digraph image liberty outline"),
    ("lint", "analyse ast detokenise diagnostic digraph image spelling outline parse read"),
    ("renumber", "ast diagnostic image lint options outline read"),
    ("guess", "analyse ast outline"),
    ("plan", "analyse ast digraph fractions ir"),
    ("lower", "analyse ast detokenise diagnostic guess ir liberty options plan"),
    ("passes", "digraph ir"),
    ("emit", "ir"),
    (
        "pipeline",
        "analyse ast cost detokenise diagnostic emit guess image ir spelling lint list lower options outline parse \
        passes plan read renumber",
    ),
    (
        "editor",
        "analyse ast cost detokenise diagnostic image lint options outline parse pipeline read renumber",
    ),
    ("files", "diagnostic options pipeline read"),
    ("lsp", "diagnostic editor files options"),
    ("build", ""),
    ("web", "diagnostic options pipeline"),
    ("export", "build diagnostic files liberty options pipeline"),
    ("site", "build detokenise files image list options parse pipeline read web"),
    (
        "cli",
        "build diagnostic export files image liberty list lsp options pipeline read renumber site web zx81_state",
    ),
];

/// The crates that only some folders may use.
const CRATES: &[(&str, &str)] = &[
    ("nom", "parse"),
    ("syn", "emit export lower"),
    ("quote", "build emit"),
    ("proc_macro2", "build emit"),
    ("prettyplease", "emit"),
    ("bas2rs_ledger", "emit"),
    ("annotate_snippets", "diagnostic"),
    ("lsp_server", "lsp"),
    ("lsp_types", "lsp"),
    ("anstream", "cli"),
    ("indicatif", "cli"),
    ("clap", "cli options"),
];

/// A path from the crate's root, such as `read::text::Listing`.
type Name = Vec<String>;

#[derive(Default)]
struct File {
    /// The names that its `use` items bind, and the path of each.
    bindings: BTreeMap<String, Name>,
    /// The paths that it uses, as they are written.
    paths: Vec<Name>,
}

struct Sources(BTreeMap<Name, File>);

impl Sources {
    fn read(folder: &str) -> Sources {
        let mut sources = Sources(BTreeMap::new());
        sources.add(Vec::new(), &Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
        sources
    }

    /// Reads a module and those that it declares. `stem` is its folder, or its file without `.rs`.
    fn add(&mut self, module: Name, stem: &Path) {
        let candidates = [stem.join("lib.rs"), stem.join("mod.rs"), stem.with_extension("rs")];
        let text = candidates.iter().find_map(|path| fs::read_to_string(path).ok()).unwrap();
        let (mut file, mut exported) = (File::default(), Vec::new());
        for item in syn::parse_file(&text).unwrap().items {
            let tokens = item.to_token_stream();
            match item {
                _ if tokens.to_string().starts_with("# [cfg (test)]") => {}
                Item::Mod(child) if child.content.is_none() => {
                    let name = child.ident.to_string();
                    self.add([&module[..], std::slice::from_ref(&name)].concat(), &stem.join(name));
                }
                Item::Use(item) => {
                    for (name, path) in bound_by(&item.tree, Vec::new()) {
                        match item.vis {
                            Visibility::Inherited => file.paths.push(path.clone()),
                            _ => exported.push(name.clone()),
                        }
                        file.bindings.insert(name, path);
                    }
                }
                // A variant's own name is no path.
                Item::Enum(item) => {
                    let fields = item.variants.iter().map(|it| it.fields.to_token_stream());
                    paths_in(fields.collect(), &mut file.paths)
                }
                _ => paths_in(tokens, &mut file.paths),
            }
        }
        file.paths.retain(|path| path.len() > 1 || exported.contains(&path[0]));
        self.0.insert(module, file);
    }

    /// The file that a path leads to from `module`; `None` for another crate's.
    fn resolve(&self, module: &[String], path: &[String]) -> Option<Name> {
        let mut here = module.to_vec();
        for (index, part) in path.iter().enumerate() {
            let child = [&here[..], std::slice::from_ref(part)].concat();
            match part.as_str() {
                "crate" => here.clear(),
                "super" => _ = here.pop(),
                "self" => {}
                _ if self.0.contains_key(&child) && index + 1 < path.len() => here = child,
                _ => {
                    return match self.0[&here].bindings.get(part) {
                        Some(bound) if bound[0] != *part || self.0.contains_key(&child) => {
                            self.resolve(&here, &[bound, &path[index + 1..]].concat())
                        }
                        _ if self.0.contains_key(&child) => None,
                        _ if index == 0 => None,
                        _ => Some(here),
                    };
                }
            }
        }
        Some(here)
    }

    /// Each file with each other that it imports.
    fn imports(&self) -> BTreeSet<(Name, Name)> {
        let mut imports = BTreeSet::new();
        for (module, file) in &self.0 {
            let targets = file.paths.iter().filter_map(|path| self.resolve(module, path));
            imports.extend(targets.filter(|it| it != module).map(|it| (module.clone(), it)));
        }
        imports
    }
}

fn bound_by(tree: &UseTree, mut path: Name) -> Vec<(String, Name)> {
    let (name, last) = match tree {
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            return bound_by(&step.tree, path);
        }
        UseTree::Group(group) => {
            return group.items.iter().flat_map(|tree| bound_by(tree, path.clone())).collect();
        }
        UseTree::Name(it) if it.ident == "self" => {
            return vec![(path[path.len() - 1].clone(), path)];
        }
        UseTree::Name(it) => (it.ident.to_string(), it.ident.to_string()),
        UseTree::Rename(it) => (it.rename.to_string(), it.ident.to_string()),
        UseTree::Glob(_) => ("*".to_owned(), "*".to_owned()),
    };
    path.push(last);
    vec![(name, path)]
}

/// Collects each run of names that `::` joins. A field or a method is no path.
fn paths_in(tokens: TokenStream, paths: &mut Vec<Name>) {
    let (mut signs, mut follows_name) = (String::new(), false);
    for token in tokens {
        match token {
            TokenTree::Punct(sign) => {
                signs.push(sign.as_char());
                continue;
            }
            TokenTree::Ident(name) => {
                match paths.last_mut() {
                    Some(path) if follows_name && signs == "::" => path.push(name.to_string()),
                    _ if signs == "." || signs.ends_with("::") => paths.push(vec![String::new()]),
                    _ => paths.push(vec![name.to_string()]),
                }
                follows_name = true;
            }
            TokenTree::Group(group) => {
                paths_in(group.stream(), paths);
                follows_name = false;
            }
            TokenTree::Literal(_) => follows_name = false,
        }
        signs.clear();
    }
}

fn lists(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

#[test]
fn a_folder_imports_only_what_its_row_allows() {
    let mut faults = BTreeSet::new();
    let mut used = BTreeSet::new();
    for (from, to) in Sources::read(COMPILER).imports() {
        let (Some(folder), Some(target)) = (from.first(), to.first()) else { continue };
        let row = IMPORTS.iter().find(|row| row.0 == folder).map_or("", |row| row.1);
        if folder != target && !lists(row, target) {
            faults.insert(format!("{} imports {}", from.join("/"), to.join("/")));
        }
        used.insert((folder.clone(), target.clone()));
    }
    for (index, &(folder, row)) in IMPORTS.iter().enumerate() {
        for target in row.split_whitespace() {
            if !IMPORTS[..index].iter().any(|above| above.0 == target) {
                faults.insert(format!("the row of {folder} names {target}, which is not above it"));
            } else if !used.contains(&(folder.to_owned(), target.to_owned())) {
                faults.insert(format!("{folder} no longer imports {target}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_crate_is_used_only_where_it_belongs() {
    let mut faults = BTreeSet::new();
    for (module, file) in &Sources::read(COMPILER).0 {
        for path in file.paths.iter().chain(file.bindings.values()).filter(|path| path.len() > 1) {
            let row = CRATES.iter().find(|row| row.0 == path[0]);
            if row.is_some_and(|row| !module.first().is_some_and(|folder| lists(row.1, folder))) {
                faults.insert(format!("{} uses {}", module.join("/"), path[0]));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_layer_or_part_of_the_runtime_imports_only_from_those_before_it() {
    for (from, to) in Sources::read(RUNTIME).imports() {
        for (layer, order) in RUNTIME_ORDERS {
            let rank = |file: &Name| {
                let is_inside = file.iter().take(layer.len()).eq(layer);
                let part = file.get(layer.len()).filter(|_| is_inside)?;
                order.split(' ').position(|known| known == part)
            };
            if let (Some(own), Some(other)) = (rank(&from), rank(&to)) {
                assert!(other <= own, "{} imports {}", from.join("/"), to.join("/"));
            }
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_cycle() {
    assert_has_no_cycle(&Sources::read(COMPILER));
    let mut runtime = Sources::read(RUNTIME);
    for file in runtime.0.values_mut() {
        let is_own_type = |path: &[String]| matches!(path, [up, name] if up == "super" && SPREAD_TYPES.contains(&&**name));
        file.bindings.retain(|_, path| !is_own_type(path));
        file.paths.retain(|path| !is_own_type(path));
    }
    assert_has_no_cycle(&runtime);
}

fn assert_has_no_cycle(sources: &Sources) {
    let (files, imports): (Vec<_>, _) = (sources.0.keys().collect(), sources.imports());
    let index = |file: &Name| files.binary_search(&file).unwrap() as u32;
    let graph =
        DiGraph::<(), ()>::from_edges(imports.iter().map(|it| (index(&it.0), index(&it.1))));
    let mut cycles = Vec::new();
    for nodes in tarjan_scc(&graph).into_iter().filter(|nodes| nodes.len() > 1) {
        let is_inside = |file: &Name| nodes.contains(&index(file).into());
        let links = imports.iter().filter(|(from, to)| is_inside(from) && is_inside(to));
        let links = links.map(|(from, to)| format!("{} -> {}", from.join("/"), to.join("/")));
        cycles.push(links.collect::<Vec<_>>());
    }
    assert!(cycles.is_empty(), "{cycles:#?}");
}
