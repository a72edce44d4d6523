//! Lets `step N` mean a step of the scene that is on the screen.

use silvercord_rules::command::{Action, BeginScene, ShowGuide, TakeStep};
use silvercord_rules::quantity::Ordinal;
use silvercord_rules::{Code, Command, Hint, Refusal};

/// Remembers which scene was read or begun last.
#[derive(Default)]
pub struct Bookmark {
    scene: Option<Ordinal>,
}

impl Bookmark {
    /// Takes note of a line that was accepted.
    pub fn follow(&mut self, line: &str) {
        if let Ok(
            Action::ShowGuide(ShowGuide { scene: Some(scene) }) | Action::BeginScene(BeginScene { number: scene }),
        ) = line.parse().map(|command: Command| command.action)
        {
            self.scene = Some(scene);
        }
    }

    /// The line, with the scene added if it is a step that names none.
    pub fn complete(&self, line: &str) -> Result<String, Refusal> {
        let Ok(Action::TakeStep(TakeStep { scene: None, .. })) = line.parse().map(|command: Command| command.action)
        else {
            return Ok(line.to_owned());
        };
        let scene = self.scene.ok_or_else(|| {
            Refusal::new(Code::WrongState, "A step belongs to a scene.")
                .hint(Hint::typing("Open one first: `guide` lists them."))
        })?;
        Ok(format!("{} {} {scene}", line.trim_end(), TakeStep::scene))
    }
}
