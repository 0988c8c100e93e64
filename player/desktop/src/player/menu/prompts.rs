//! The menu's two questions: what should do this, and which of a gamepad's buttons is which.

use minifb::Key;
use vblank_rom::cycles::FRAMES_PER_SECOND;

use super::pages::section_title;
use crate::Player;
use crate::input::GamepadControl::{self, *};
use crate::input::{Action, Control, Input, Mapping, Source, Target};
use crate::settings::Section;
use crate::ui::{self, Canvas};

/// A prompt takes every press for an answer, so someone with only a gamepad leaves it by waiting.
const PATIENCE_TICKS: u32 = 10 * FRAMES_PER_SECOND;

/// What a mapping asks for. Those that most gamepads have come first.
const STEPS: [(GamepadControl, &str); 19] = [
    (DpadUp, "up on the D-pad"),
    (DpadDown, "down on the D-pad"),
    (DpadLeft, "left on the D-pad"),
    (DpadRight, "right on the D-pad"),
    (South, "the lowest of the four buttons"),
    (East, "the rightmost of the four buttons"),
    (West, "the leftmost of the four buttons"),
    (North, "the top one of the four buttons"),
    (L1, "the left shoulder button"),
    (R1, "the right shoulder button"),
    (Select, "Select"),
    (Start, "Start"),
    (Home, "Home"),
    (L2, "the left trigger"),
    (R2, "the right trigger"),
    (StickUp, "the left stick up"),
    (StickDown, "the left stick down"),
    (StickLeft, "the left stick left"),
    (StickRight, "the left stick right"),
];

pub struct Prompt {
    question: Question,
    ticks_left: u32,
}

enum Question {
    Binding {
        section: Section,
        target: Target,
        /// An answer that something else has, which must be given twice.
        clash: Option<Control>,
    },
    Mapping(Mapper),
}

#[derive(Default)]
struct Mapper {
    id: usize,
    step: usize,
    mapping: Mapping,
    /// One press can move a button and an axis, so the next counts only once all are let go.
    held: Vec<Source>,
    /// The ends of axes that are down when left alone, as a trigger's is.
    resting: Vec<Source>,
}

impl Mapper {
    /// A source that has been used already skips a step.
    fn hear(&mut self, source: Source, down: bool) {
        if self.resting.contains(&source) {
            return;
        }
        if down && self.held.is_empty() {
            if self.mapping.controls(source).next().is_none() {
                self.mapping.0.push((source, STEPS[self.step].0));
            }
            self.step += 1;
        }
        let is_axis = matches!(source, Source::Low(_) | Source::High(_));
        // What is let go before the first answer was held as the prompt opened: a stick, not a trigger.
        if !down && is_axis && self.step > 0 && !self.held.contains(&source) {
            self.resting.push(source);
        }
        self.held.retain(|&it| it != source);
        self.held.extend(down.then_some(source));
    }
}

/// What a gamepad with this mapping would need to open the menu and drive it, and so to undo it.
fn lack(mapping: &Mapping, input: &Input) -> Option<&'static str> {
    let controls = || mapping.0.iter().map(|&(_, control)| control);
    let has = |control| controls().any(|it| it == control);
    let opens = |it| input.target_of(Control::Gamepad(it)) == Some(Target::Action(Action::Menu));
    let needs = [
        (has(DpadUp) || has(StickUp), "up"),
        (has(DpadDown) || has(StickDown), "down"),
        (has(South), "the lowest of the four buttons"),
        (has(East), "the rightmost of the four buttons"),
        (
            controls().any(opens) || has(Select) && has(Start),
            "Select and Start, or a button that opens it",
        ),
    ];
    Some(needs.into_iter().find(|&(is_met, _)| !is_met)?.1)
}

impl Prompt {
    fn new(question: Question) -> Self {
        Self {
            question,
            ticks_left: PATIENCE_TICKS,
        }
    }

    pub fn binding(section: Section, target: Target) -> Self {
        Self::new(Question::Binding {
            section,
            target,
            clash: None,
        })
    }

    pub fn mapping(id: usize) -> Self {
        Self::new(Question::Mapping(Mapper {
            id,
            ..Mapper::default()
        }))
    }

    pub fn draw(&self, canvas: &mut Canvas, input: &Input) {
        let seconds = self.ticks_left.div_ceil(FRAMES_PER_SECOND);
        let way_out = format!("To change nothing, click or wait {seconds} s.");
        let (title, text, is_warning) = match self.question {
            Question::Binding {
                clash: Some(control),
                target,
                ..
            } => {
                let owner = input.target_of(control).map(|it| describe(control, it));
                let text = format!(
                    "It is for {}. Press it again to take it for {}, or press another.",
                    owner.unwrap_or_default(),
                    describe(control, target),
                );
                (format!("{} is taken", input.label(control)), text, true)
            }
            Question::Binding {
                section, target, ..
            } => {
                let kind = ["key", "button"][usize::from(section.is_for_gamepads())];
                let text = format!("{}: press the {kind} for this.", section_title(section));
                (target.label(), text, false)
            }
            Question::Mapping(ref mapper) => {
                let text = format!(
                    "Press {}. If there is none, press something that you have mapped, or Enter.",
                    STEPS[mapper.step].1
                );
                (
                    format!("Step {} of {}", mapper.step + 1, STEPS.len()),
                    text,
                    false,
                )
            }
        };
        ui::draw_prompt(canvas, &title, [text, way_out], is_warning);
    }
}

fn describe(control: Control, target: Target) -> String {
    match target {
        Target::Button(pad, _) if !control.is_on_gamepad() => {
            format!("{} on pad {}", target.label(), pad + 1)
        }
        _ => format!("\"{}\"", target.label()),
    }
}

impl Player {
    fn prompt(&mut self) -> Option<&mut Option<Prompt>> {
        Some(&mut self.menu_mut()?.prompt)
    }

    pub(super) fn ask(&mut self, question: Prompt) {
        if let Some(prompt) = self.prompt() {
            *prompt = Some(question);
        }
    }

    pub(super) fn tick_prompt(&mut self) {
        if let Some(prompt) = self.prompt() {
            prompt.take_if(|it| {
                it.ticks_left -= 1;
                it.ticks_left == 0
            });
        }
    }

    /// Takes a press. Escape, or the wrong kind of control, ends the question.
    pub(super) fn answer_prompt(&mut self, control: Control) {
        let Some(mut prompt) = self.prompt().and_then(Option::take) else {
            return;
        };
        let is_escape = control == Control::Key(Key::Escape);
        match prompt.question {
            Question::Binding {
                section,
                target,
                clash,
            } => {
                if !section.takes(control) || is_escape && target != Target::Action(Action::Menu) {
                    return;
                }
                let is_taken = self.input.target_of(control).is_some_and(|it| it != target);
                if is_taken && clash != Some(control) {
                    let clash = Some(control);
                    self.ask(Prompt::new(Question::Binding {
                        section,
                        target,
                        clash,
                    }));
                } else {
                    self.change(move |it| it.bind(section, target, &[control]));
                }
            }
            Question::Mapping(_) if is_escape => {}
            Question::Mapping(ref mut mapper) => {
                mapper.step += usize::from(control == Control::Key(Key::Enter));
                self.go_on_mapping(prompt);
            }
        }
    }

    /// Offers a gamepad's own report to a mapping that is being made, and says whether it took it.
    pub(in crate::player) fn map_source(&mut self, id: usize, source: Source, down: bool) -> bool {
        let is_asked =
            |it: &mut Prompt| matches!(&it.question, Question::Mapping(it) if it.id == id);
        let Some(mut prompt) = self.prompt().and_then(|it| it.take_if(is_asked)) else {
            return false;
        };
        if let Question::Mapping(mapper) = &mut prompt.question {
            mapper.hear(source, down);
        }
        self.input.release(Some(id));
        self.go_on_mapping(prompt);
        true
    }

    fn go_on_mapping(&mut self, prompt: Prompt) {
        match prompt.question {
            Question::Mapping(Mapper {
                id, step, mapping, ..
            }) if step == STEPS.len() => {
                let Some((_, gamepad)) = self.input.seats.find(id) else {
                    return;
                };
                let (model, name) = (gamepad.model.clone(), gamepad.name.clone());
                if let Some(lack) = lack(&mapping, &self.input) {
                    let problem = format!("{name} stays as it was, since the menu needs {lack}");
                    return self.notices.problem(problem);
                }
                self.change(move |it| _ = it.mappings.insert(model.clone(), mapping.clone()));
                self.notices.status(format!("{name} is mapped"));
            }
            question => self.ask(Prompt::new(question)),
        }
    }

    pub(super) fn unbind(&mut self, section: Section, target: Target) {
        if (section, target) == (Section::Hotkeys, Target::Action(Action::Menu)) {
            return self.notices.status("The menu needs a key");
        }
        self.change(move |it| it.bind(section, target, &[]));
    }
}
