//! The files that a game writes: an old one is replaced only by a whole new one.

use crate::harness::{Finish, Game};

const FLAGS: [&str; 6] = ["--wav", "--record", "--trace", "--printer", "--dump", "--screenshot"];
const LISTING: &str = "10 FOR i=1 TO 400\n20 LPRINT i;INKEY$: PLOT RND*255,RND*175\n30 NEXT i\n";

fn names(game: &Game) -> Vec<String> {
    let entries = game.folder.root().read_dir().unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn an_output_is_whole_or_as_it_was() {
    let game = Game::from_listing(LISTING, &["--debug"]);
    let keys = "ab".repeat(200);
    // All of them at once, on old files in one folder.
    let all: Vec<_> = FLAGS.iter().flat_map(|flag| [flag, &flag[2..]]).collect();
    FLAGS.iter().for_each(|flag| _ = game.folder.write(&flag[2..], "old"));
    let before = names(&game);
    game.play_with(&keys, &all).success();
    for flag in FLAGS {
        assert!(game.folder.read(&flag[2..]).len() > 1024, "{flag}");
    }
    assert_eq!(names(&game), before);

    // A limit on the size of a file stands for a full disk.
    #[cfg(unix)]
    for flag in FLAGS {
        game.folder.write("old", "old");
        let before = names(&game);
        for name in ["old", "new"] {
            let mut limited = game.folder.command("sh");
            limited.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$@\" >/dev/null", "sh"]);
            limited.arg(&game.binary).args([flag, name]);
            if flag != "--printer" {
                limited.args(["--printer", "/dev/null"]);
            }
            limited.finish_with(keys.as_bytes()).failure(1, &format!("cannot write {name}"));
            assert_eq!((game.folder.text("old"), &names(&game)), ("old".into(), &before), "{flag}");
        }
    }
}
