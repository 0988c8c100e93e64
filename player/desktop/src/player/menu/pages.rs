//! What is on each page of the menu.

use std::path::PathBuf;

use vblank_rom::Rom;

use super::commands::{Command, Setting};
use super::files::Folder;
use super::{Library, Menu};
use crate::Player;
use crate::player::states::Glimpse;
use crate::settings::Section;
use crate::storage::Slot;
use crate::ui::{Row, Scaling};

pub enum Page {
    Main,
    States {
        is_for_saving: bool,
        slots: Vec<(Slot, Glimpse)>,
    },
    Options,
    Controls,
    Bindings(Section),
    Games(Library),
    /// The choice between going on with a game and starting it.
    Start {
        rom: Rom,
        file: Option<PathBuf>,
        left_off: Glimpse,
    },
    Folder(Folder),
}

type Items<'a> = Vec<(Row<'a>, Command)>;

fn row<'a>(label: impl Into<String>, about: impl Into<String>) -> Row<'a> {
    Row {
        label: label.into(),
        about: about.into(),
        ..Row::default()
    }
}

fn glimpse_row(label: String, glimpse: &Glimpse) -> Row<'_> {
    Row {
        value: glimpse.remark.clone(),
        thumbnail: Some(&glimpse.thumbnail),
        picture: Some(&glimpse.picture),
        ..row(label, &glimpse.about)
    }
}

pub fn section_title(section: Section) -> String {
    match section {
        Section::Keyboard(pad) => format!("Keys for pad {}", pad + 1),
        Section::Gamepad => "Gamepad buttons".to_owned(),
        Section::Hotkeys => "Hotkeys".to_owned(),
        Section::GamepadHotkeys => "Gamepad hotkeys".to_owned(),
    }
}

/// The rows that end both the game's menu and, when no game is open, the list of games.
fn general_items<'a>() -> Items<'a> {
    vec![
        (
            row("Options", "The picture and the sound."),
            Command::Options,
        ),
        (
            row(
                "Keys and gamepads",
                "What each key and button does, for all four pads.",
            ),
            Command::Controls,
        ),
        (row("Quit", "Leave the player."), Command::Quit),
    ]
}

impl Player {
    pub(super) fn page_title(&self, page: &Page) -> String {
        match page {
            Page::Main => self.title(),
            Page::States { is_for_saving, .. } => {
                ["Load state", "Save state"][usize::from(*is_for_saving)]
            }
            Page::Options => "Options",
            Page::Controls => "Keys and gamepads",
            Page::Bindings(section) => return section_title(*section),
            Page::Games(_) => "Vblank",
            Page::Start { rom, .. } => &rom.manifest().title,
            Page::Folder(folder) => return folder.name(),
        }
        .to_owned()
    }

    /// A page's rows, of which there is always one, and what each does.
    pub(super) fn items<'a>(&'a self, menu: &'a Menu) -> (Vec<Row<'a>>, Vec<Command>) {
        let items = match &menu.page {
            Page::Main => self.main_items(),
            Page::States {
                is_for_saving,
                slots,
            } => Vec::from_iter(slots.iter().map(|&(slot, ref glimpse)| {
                let (label, command) = match slot {
                    Slot::Number(n) if *is_for_saving => (format!("Slot {n}"), Command::Save(n)),
                    Slot::Number(n) => (format!("Slot {n}"), Command::Load(slot)),
                    _ => ("Where you left off".to_owned(), Command::Load(slot)),
                };
                (glimpse_row(label, glimpse), command)
            })),
            Page::Options => self.option_items(),
            Page::Controls => self.control_items(),
            Page::Bindings(section) => self.binding_items(*section),
            Page::Games(library) => self.game_items(library, menu),
            Page::Start {
                rom,
                file,
                left_off,
            } => {
                let play = |goes_on| Command::Play(rom.clone(), file.clone(), goes_on);
                let about = "Switch the game on. What it has saved is still there.";
                vec![
                    (glimpse_row("Resume".to_owned(), left_off), play(true)),
                    (row("Start from the beginning", about), play(false)),
                ]
            }
            Page::Folder(folder) => Vec::from_iter(folder.entries.iter().map(|entry| {
                let about = format!("{}\n{}", entry.path.display(), folder.remark);
                let row = Row {
                    value: entry.kind.to_owned(),
                    ..row(&entry.name, about)
                };
                (row, Command::Open(entry.path.clone()))
            })),
        };
        items.into_iter().unzip()
    }

    fn main_items(&self) -> Items<'_> {
        let states = |is_for_saving| Command::States { is_for_saving };
        let mut items = vec![
            (row("Resume", "Go back to the game."), Command::Resume),
            (
                row("Save state", "Keep this moment in a slot."),
                states(true),
            ),
            (
                row("Load state", "Go back to a moment that you kept."),
                states(false),
            ),
            (row("Reset", "Switch the game off and on."), Command::Reset),
        ];
        if let Some(place) = &self.offered_place {
            let about = format!("{}, {}.", place.about, place.remark.to_lowercase());
            let row = Row {
                picture: Some(&place.picture),
                ..row("Go on where you left off", about)
            };
            items.insert(1, (row, Command::Load(Slot::LeftOff)));
        }
        if let Some((label, picture)) = self.undo.jump_label() {
            let row = Row {
                picture: Some(picture),
                ..row(label, "Go to this moment.")
            };
            items.push((row, Command::UndoJump));
        }
        let about = "Give that slot the state that it had before.";
        items.extend((self.undo.save_label()).map(|it| (row(it, about), Command::UndoSave)));
        if self.session.as_ref().is_some_and(|it| it.is_playback) {
            let about = "Play on from this frame of the replay.";
            items.push((row("Take over", about), Command::TakeOver));
        }
        if !self.library.is_empty() {
            let about = "A bundled game, or a ROM or a replay from a folder.";
            items.push((row("Another game", about), Command::Games));
        }
        items.extend(general_items());
        self.beside_the_game(items)
    }

    fn beside_the_game<'a>(&'a self, mut items: Items<'a>) -> Items<'a> {
        let picture = self.session.as_ref().map(|session| &session.picture);
        (items.iter_mut()).for_each(|(row, _)| row.picture = row.picture.or(picture));
        items
    }

    fn option_items(&self) -> Items<'_> {
        let settings = &self.settings;
        let switch = |is_on| ["Off", "On"][usize::from(is_on)].to_owned();
        let (scaling, about_scaling) = match settings.scaling {
            Scaling::Whole => (
                "Whole numbers",
                "Every pixel is the same size, between black bars.",
            ),
            Scaling::Fill => ("Sharp fill", "As large as fits, with edges kept sharp."),
            Scaling::Scanlines => (
                "Scanlines",
                "Whole numbers, with a dark gap under each line.",
            ),
        };
        let about_flashes = "Large changes of brightness fade in. It is no medical safeguard.";
        let options = [
            (
                Setting::Fullscreen,
                "Fullscreen",
                switch(self.is_fullscreen),
                "Also Alt+Enter.",
            ),
            (
                Setting::Scaling,
                "Scaling",
                scaling.to_owned(),
                about_scaling,
            ),
            (
                Setting::Flashes,
                "Dampen flashes",
                switch(settings.dampen_flashes),
                about_flashes,
            ),
            (Setting::Volume, "Volume", settings.volume.to_string(), ""),
            (Setting::Sound, "Sound", switch(!settings.mute), ""),
        ];
        let items = options.map(|(setting, label, value, about)| {
            (
                Row {
                    value,
                    ..row(label, about)
                },
                Command::Adjust(setting),
            )
        });
        self.beside_the_game(items.into())
    }

    fn control_items(&self) -> Items<'_> {
        let mut items = Vec::from(Section::ALL.map(|section| {
            let about = match section {
                Section::Keyboard(_) => "Keys go by their places, so they stay put in any layout.",
                Section::Gamepad => "For every gamepad. Buttons are named by their places.",
                Section::Hotkeys => "The keys for the player itself.",
                Section::GamepadHotkeys => "Holding Select and Start opens the menu too.",
            };
            (
                row(section_title(section), about),
                Command::Bindings(section),
            )
        }));
        for (pad, id, gamepad) in self.input.seats.all() {
            let (name, number) = (&gamepad.name, pad + 1);
            let about = format!("{name}\nIf its buttons are mixed up, press each in turn.");
            items.push((
                row(format!("Map gamepad {number}"), about),
                Command::Map(id),
            ));
            if self.settings.mappings.contains_key(&gamepad.model) {
                let row = row(format!("Forget gamepad {number}'s mapping"), name);
                items.push((row, Command::ForgetMapping(gamepad.model.clone())));
            }
        }
        items
    }

    fn binding_items(&self, section: Section) -> Items<'_> {
        let mut items = Vec::from_iter(section.targets().into_iter().map(|(_, target)| {
            let controls = self.settings.controls(section, target);
            let row = Row {
                keys: controls.map(|it| self.input.label(it)).collect(),
                ..row(
                    target.label(),
                    "Choose it, and then press what should do it.",
                )
            };
            (row, Command::Rebind(section, target))
        }));
        let about = "For this page only. The defaults take their keys back from any other.";
        items.push((
            row("Back to the defaults", about),
            Command::Defaults(section),
        ));
        items
    }

    fn game_items<'a>(&'a self, library: &'a Library, menu: &Menu) -> Items<'a> {
        let mut items = Vec::from_iter(library.0.iter().map(|game| {
            let manifest = game.rom.manifest();
            let row = Row {
                value: manifest.id.clone(),
                thumbnail: Some(&game.thumbnail),
                picture: Some(self.as_shown(&game.picture)),
                ..row(&manifest.title, game.facts())
            };
            (row, Command::Choose(game.rom.clone(), game.file.clone()))
        }));
        let here = std::env::current_dir().unwrap_or_else(|_| self.folder.path().into());
        let about = "Look through folders for a ROM or a replay.";
        items.push((row("Open a file", about), Command::Open(here)));
        let about = "Watch what you have recorded.";
        items.push((
            row("Your replays", about),
            Command::Open(self.folder.replays()),
        ));
        if menu.behind.is_empty() {
            items.extend(general_items());
        }
        items
    }
}
