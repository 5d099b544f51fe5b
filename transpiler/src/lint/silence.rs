//! The comments that silence warnings: `# allow: CODE` above a line, and `# allow everywhere: CODE`.

use crate::diagnostic::Diagnostic;
use crate::image::Image;
use std::collections::HashSet;

pub const ALLOW: &str = "allow";

/// Each code with its line, or with `None` for the whole program.
#[derive(Default)]
pub struct Silence(HashSet<(Option<u16>, String)>);

impl Silence {
    pub fn of(image: &Image) -> Silence {
        let mut silence = Silence::default();
        for line in &image.lines {
            for comment in line.comments.iter().map(|comment| comment.to_lowercase()) {
                let Some((words, codes)) = comment.split_once(':') else { continue };
                let scope = match words.split_whitespace().collect::<Vec<_>>()[..] {
                    [ALLOW] => Some(line.number),
                    [ALLOW, "everywhere"] => None,
                    _ => continue,
                };
                silence
                    .0
                    .extend(codes.split([',', ' ', '\t']).map(|code| (scope, code.to_owned())));
            }
        }
        silence
    }

    /// An error is never silenced.
    pub fn covers(&self, diagnostic: &Diagnostic) -> bool {
        let is_allowed = |scope: Option<u16>| self.0.contains(&(scope, diagnostic.code.to_owned()));
        !diagnostic.is_error() && (is_allowed(diagnostic.line) || is_allowed(None))
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::diagnostics;

    fn lines(listing: &str) -> Vec<u16> {
        diagnostics(listing).iter().filter_map(|found| found.line).collect()
    }

    #[test]
    fn a_comment_silences_a_warning_of_its_line_or_of_all() {
        let jumps = "10 IF RND THEN GO TO 15\n20 GO TO 99";
        assert_eq!(lines(jumps), [10, 20]);
        assert_eq!(lines(&format!("# allow: dead-line, missing-line\n{jumps}")), [20]);
        assert_eq!(lines(&format!("# allow: dead-line\n{jumps}")), [10, 20]);
        assert_eq!(lines(&format!("#Allow everywhere: missing-line\n{jumps}")), [0; 0]);
        assert_eq!(lines("# allow: syntax\n10 PRINT ("), [10]);
    }
}
