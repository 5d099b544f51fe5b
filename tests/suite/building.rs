//! `build` and `run`: their outputs, their cache, and surroundings that must not disturb them.

use crate::harness::{BAS2RS, Finish, Folder, Game};
use std::fs;

const HELLO: &str = "10 PRINT \"HELLO\"\n";

fn with_hello() -> Folder {
    let folder = Folder::new();
    folder.write("hello.bas", HELLO);
    folder
}

/// A listing that no earlier run of the tests has left in the cache.
fn fresh_listing(folder: &Folder) -> String {
    format!("{HELLO}20 REM {}\n", folder.root().file_name().unwrap().display())
}

#[test]
fn a_built_game_stands_alone_and_is_small() {
    let game = Game::from_listing(HELLO, &[]);
    let played = game.command().env_clear().finish().success();
    assert_eq!(played.rows(), ["HELLO", "0 OK, 10:1"]);
    // A development build compiles the runtime in many units, which adds about 200 kB.
    assert!(fs::metadata(&game.binary).unwrap().len() <= 1_800_000);
}

#[test]
#[cfg(all(target_os = "linux", target_endian = "little"))]
fn a_built_game_is_position_independent() {
    const ET_DYN: [u8; 2] = [3, 0];
    let elf = fs::read(&Game::from_listing(HELLO, &[]).binary).unwrap();
    assert_eq!(elf[16..18], ET_DYN);
}

#[test]
#[cfg(unix)]
fn a_name_that_we_chose_replaces_only_a_game() {
    let folder = with_hello();
    let build = || folder.bas2rs(&["build", "hello.bas"]);
    build().success();
    folder.write("hello.bas", "10 PRINT \"AGAIN\"\n");
    build().success();
    assert_eq!(folder.command(folder.path("hello")).finish().success().rows()[0], "AGAIN");

    let notes = b"hello, compiled by bas2rs.\n\n".to_vec();
    for mine in [notes, Vec::new(), fs::read("/bin/sh").unwrap(), fs::read(BAS2RS).unwrap()] {
        folder.write("hello", &mine);
        build().failure(1, "hello is here already");
        assert!(folder.read("hello") == mine);
    }
    folder.bas2rs(&["build", "hello.bas", "-o", "hello"]).success();

    fs::remove_file(folder.path("hello")).unwrap();
    std::os::unix::fs::symlink("elsewhere", folder.path("hello")).unwrap();
    build().failure(1, "hello is here already");
    assert!(!folder.path("elsewhere").exists());
}

#[test]
fn a_name_that_we_chose_does_not_replace_a_saved_page() {
    let folder = with_hello();
    folder.bas2rs(&["emit", "hello.bas", "--crate", "port"]).success();
    folder.write("hello.html", "<!doctype html>\n<pre>10 REM saved</pre>");
    for program in ["hello.bas", "port"] {
        folder.bas2rs(&["build", program, "--web"]).failure(1, "hello.html is here already");
    }
    assert!(folder.text("hello.html").contains("saved"));
}

#[test]
fn the_binary_is_named_after_the_listing() {
    let folder = with_hello();
    folder.bas2rs(&["build", "hello.bas"]).success();
    assert_eq!(folder.command(folder.path("hello")).finish().success().rows()[0], "HELLO");
}

#[test]
fn run_passes_the_games_flags_on_wherever_they_stand() {
    let folder = Folder::new();
    folder.write("double.bas", "10 INPUT a: PRINT a*2\n");
    folder.write("keys", "21\n");
    for arguments in [
        &["run", "double.bas", "--headless", "--keys", "keys", "--speed", "max"][..],
        &["run", "--keys=keys", "--headless", "double.bas"],
        &["run", "double.bas", "--", "--keys", "keys"],
    ] {
        assert_eq!(folder.bas2rs(arguments).success().rows()[0], "42");
    }
    folder.bas2rs(&["run", "double.bas", "--kyes", "keys"]).failure(2, "--keys");
}

#[test]
fn run_ends_with_the_games_status() {
    let folder = Folder::new();
    let mut run = folder.command(BAS2RS);
    run.args(["run", "-"]).finish_with(b"10 PRINT x\n").failure(1, "2 Variable not found");
}

#[test]
fn several_files_merge_and_start_chooses_the_line() {
    let folder = with_hello();
    folder.write("more.bas", "20 PRINT \"AGAIN\"\n");
    let played = folder.bas2rs(&["run", "hello.bas", "more.bas", "--start", "20"]).success();
    assert_eq!(played.rows(), ["AGAIN", "0 OK, 20:1"]);
}

#[test]
fn a_bad_listing_gets_every_error_and_leaves_the_output_alone() {
    let folder = Folder::new();
    folder.write("bad.bas", "10 PRINT (1\n20 PRINT 2\n30 LET =3\n");
    folder.write("out", "precious");
    for command in ["build", "emit"] {
        let refused = folder.bas2rs(&[command, "bad.bas", "-o", "out"]).failure(1, "bad.bas:1:");
        assert!(refused.stderr.contains("line 30"), "{}", refused.stderr);
        assert_eq!(folder.text("out"), "precious");
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = with_hello();
    fs::hard_link(folder.path("hello.bas"), folder.path("alias")).unwrap();
    for command in ["build", "emit", "list"] {
        for output in ["./hello.bas", "alias"] {
            folder.bas2rs(&[command, "hello.bas", "-o", output]).failure(1, "is an input");
        }
    }
    assert_eq!(folder.text("hello.bas"), HELLO);
}

#[test]
fn a_games_outputs_keep_off_its_inputs_and_each_other() {
    let folder = with_hello();
    folder.write("keys", "1\n");
    let run = |flags: &[&str]| folder.bas2rs(&[&["run", "hello.bas"], flags].concat());
    for flag in ["--printer", "--dump", "--screenshot", "--record", "--wav"] {
        run(&[flag, "./hello.bas"]).failure(2, "is an input");
        run(&["--keys", "keys", "--", flag, "keys"]).failure(2, "is an input");
        run(&[flag, "hi.tap"]).failure(2, "SAVE and LOAD");
    }
    run(&["--tapes", "nowhere/..", "--dump", "hi.tap"]).failure(2, "SAVE and LOAD");
    run(&["--printer", "out", "--dump", "./out"]).failure(2, "it is the file for --printer");
    assert_eq!((folder.text("hello.bas"), folder.text("keys")), (HELLO.into(), "1\n".into()));
    assert!(!folder.path("out").exists());
}

#[test]
#[cfg(unix)]
fn links_and_redirections_do_not_hide_a_clash() {
    let game = Game::from_listing(HELLO, &[]);
    game.folder.write("keys", "1\n");
    std::os::unix::fs::symlink("out", game.folder.path("link")).unwrap();
    let shell = |line| game.folder.command("sh").args(["-c", line]).finish();
    shell("./game --dump out --record link").failure(2, "it is the file for --record");
    shell("./game --record keys < keys").failure(2, "is an input");
    shell("./game --dump game").failure(2, "is an input");
    shell("./game --dump log > log").failure(2, "it is the file for standard output");
    shell("./game --dump /dev/null --printer /dev/null --record /dev/stdout").success();
    assert_eq!(game.folder.text("keys"), "1\n");
}

#[test]
#[cfg(target_os = "linux")]
fn cargos_linker_links_the_game() {
    use std::os::unix::fs::PermissionsExt;
    // Cargo would build the runtime's dependencies again for another linker.
    Game::from_listing(HELLO, &[]);
    let folder = with_hello();
    let linker = folder.write("linker", "#!/bin/sh\necho it was asked >&2; exit 1\n");
    fs::set_permissions(&linker, fs::Permissions::from_mode(0o755)).unwrap();
    let host = folder.command("rustc").arg("--print=host-tuple").finish().success().stdout;
    let variable = format!("CARGO_TARGET_{}_LINKER", host.trim().to_uppercase().replace('-', "_"));
    let mut build = folder.command(BAS2RS);
    build.args(["build", "hello.bas"]).env(variable, linker).finish().failure(1, "it was asked");
}

#[test]
#[cfg(unix)]
#[ignore = "needs rustup"]
fn a_toolchain_file_serves_where_rustup_has_no_default() {
    let folder = with_hello();
    let sysroot = folder.command("rustc").arg("--print=sysroot").finish().success().stdout;
    folder.write("rust-toolchain.toml", format!("toolchain.path = {:?}\n", sysroot.trim()));
    // This asks rustc, without compiling the runtime again for another home.
    let mut check = folder.command(BAS2RS);
    check.args(["build", "hello.bas", "--target", "z80-sinclair-none"]);
    check.env("RUSTUP_HOME", folder.path("rustup")).env_remove("RUSTUP_TOOLCHAIN");
    // Cargo puts the toolchain's own folder first for the tests that it runs.
    let path = std::env::var_os("PATH").unwrap();
    let proxies = std::env::split_paths(&path).filter(|f| !f.starts_with(sysroot.trim()));
    check.env("PATH", std::env::join_paths(proxies).unwrap());
    check.finish().failure(1, "rustc knows no target");
}

#[test]
fn a_missing_toolchain_says_what_to_install() {
    let folder = with_hello();
    let without_rust =
        |command| folder.command(BAS2RS).args([command, "hello.bas"]).env("PATH", "").finish();
    without_rust("build").failure(1, "https://rustup.rs");
    without_rust("emit").success();
}

#[test]
fn a_target_that_is_unknown_or_absent_says_what_to_do() {
    let folder = with_hello();
    let build_for = |target| folder.bas2rs(&["build", "hello.bas", "--target", target]);
    build_for("z80-sinclair-none").failure(1, "rustc --print target-list");
    build_for("sparcv9-sun-solaris").failure(1, "rustup target add sparcv9-sun-solaris");
}

#[test]
fn eight_builds_may_run_at_once() {
    let folder = Folder::new();
    folder.write("same.bas", fresh_listing(&folder));
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                assert_eq!(folder.bas2rs(&["run", "same.bas"]).success().rows()[0], "HELLO")
            });
        }
    });
}

/// One test for all that needs an empty cache, since each would compile the runtime again.
#[test]
#[cfg(unix)]
#[ignore = "compiles the runtime and its dependencies from nothing"]
fn a_first_build_survives_hostile_settings_and_being_killed() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    // The cache is inside the project, so that Cargo finds both the workspace and its settings.
    let folder = with_hello();
    folder.write("Cargo.toml", "[workspace]\nmembers = [\"absent\"]\n");
    folder.write(
        ".cargo/config.toml",
        r#"
        build = { target = "absent", rustflags = ["--absent"], rustc-wrapper = "absent", target-dir = "stray" }
        profile.release = { lto = "fat", panic = "unwind", debug-assertions = true }
        "#,
    );
    let bas2rs = |arguments: &[&str]| -> Command {
        let mut command = folder.command(BAS2RS);
        command.args(arguments).env("BAS2RS_CACHE", "cache").env("RUSTFLAGS", "--absent");
        command.env("CARGO_TARGET_DIR", "stray").env("CARGO_TERM_QUIET", "false");
        command
    };

    let mut doomed = bas2rs(&["build", "hello.bas"]);
    let mut doomed = doomed.stderr(Stdio::piped()).process_group(0).spawn().unwrap();
    let progress = BufReader::new(doomed.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(progress.filter(|line| line.contains("Compiling")).take(4).count(), 4);
    let kill = format!("kill -KILL -{}", doomed.id());
    Command::new("sh").args(["-c", &kill]).finish().success();
    doomed.wait().unwrap();
    assert!(!folder.path("hello").exists());

    std::thread::scope(|scope| {
        let runs =
            [(); 8].map(|()| scope.spawn(|| bas2rs(&["run", "hello.bas"]).finish().success()));
        let runs = runs.map(|run| run.join().unwrap());
        assert!(runs.iter().all(|run| run.rows()[0] == "HELLO"));
        assert_eq!(
            runs.iter().filter(|run| run.stderr.contains("Compiling the runtime")).count(),
            1
        );
    });
    assert!(!folder.path("stray").exists());

    let shown = bas2rs(&["cache"]).finish().success();
    assert!(shown.stdout.contains("games        1 in"), "{}", shown.stdout);
    bas2rs(&["cache", "clear"]).finish().success();
    assert_eq!(bas2rs(&["cache"]).finish().stdout.matches(" 0 in 0 MiB").count(), 3);
}
