//! What the Queen does when.

use crate::attacks::{charge, giant, horn, rainbomb, scythes, swing, volley};
use crate::boss::Boss;
use crate::land::is_under_open_sky;
use crate::world::World;
use vblank_kit::prelude::*;

const SECOND: u32 = 60;
/// She does nothing but swing for this long.
const OPENING: u32 = 5 * SECOND;

#[derive(Data, Clone, Copy, Default, PartialEq)]
enum MainAttack {
    #[default]
    Scythes,
    Horn,
}

/// How long it is until each attack. One whose timer is not running never comes.
#[derive(Data, Default)]
struct Agenda {
    main: Timer,
    next_main: MainAttack,
    rainbomb: Timer,
    giant: Timer,
    charge: Timer,
    volley: Timer,
    shriek: Timer,
}

/// A script for each part of her that can be busy.
#[derive(Data, Default)]
pub struct Mind {
    agenda: Agenda,
    wings: Script<Boss, World>,
    /// There is only the one, so main attacks never overlap.
    main: Script<Boss, World>,
    mouth: Script<Boss, World>,
    crown: Script<Boss, World>,
}

/// An attack that falls due in a swing waits for its end, so that it never starts on top of her.
#[cart]
fn is_due_between_swings(timer: &mut Timer, me: &Boss) -> bool {
    !(me.is_wild && timer.left() == 1) && timer.tick()
}

#[cart]
impl Mind {
    pub fn begin_first_phase(&mut self, me: &mut Boss, world: &mut World) {
        *self = Mind::default();
        self.wings = Script::new(swing::attack);
        self.agenda.rainbomb.start(OPENING);
        self.agenda.shriek.start(OPENING + 3 * SECOND);
        self.agenda.main.start(OPENING + 8 * SECOND);
        me.brood.rest(world, false, OPENING);
    }

    pub fn begin_second_phase(&mut self, me: &mut Boss, world: &mut World) {
        *self = Mind::default();
        self.wings = Script::new(swing::attack);
        self.agenda.volley.start(3 * SECOND);
        self.agenda.shriek.start(5 * SECOND);
        self.agenda.charge.start(6 * SECOND);
        self.agenda.main.start(10 * SECOND);
        self.agenda
            .giant
            .start(world.dice.range(16 * SECOND..20 * SECOND));
        me.brood.rest(world, true, 0);
    }

    pub fn update(&mut self, me: &mut Boss, world: &mut World) {
        if self.main.is_running() {
            self.main.resume(me, world);
        } else {
            self.wings.resume(me, world);
            if is_due_between_swings(&mut self.agenda.main, me) {
                self.start_main_attack(world);
            }
        }
        // Going round with the beams is hard enough.
        if !me.horn.is_in_use() {
            self.start_lesser_attacks(world);
            self.start_shriek(me, world);
        }
        self.mouth.resume(me, world);
        self.crown.resume(me, world);
        let is_second_phase = me.by_phase(false, true);
        me.brood.breed(world, me.rig.queen.pos, is_second_phase);
    }

    fn start_main_attack(&mut self, world: &mut World) {
        let agenda = &mut self.agenda;
        // A cave has no room to go round the horn.
        if agenda.next_main == MainAttack::Horn && is_under_open_sky(world.hero.pos()) {
            self.main = Script::new(horn::attack);
            agenda.next_main = MainAttack::Scythes;
        } else {
            self.main = Script::new(scythes::attack);
            if !world.dice.one_in(4) {
                agenda.next_main = MainAttack::Horn;
            }
        }
        agenda
            .main
            .start(world.dice.range(11 * SECOND..16 * SECOND));
        self.wings = Script::new(swing::attack);
    }

    fn start_shriek(&mut self, me: &mut Boss, world: &mut World) {
        let timer = &mut self.agenda.shriek;
        if is_due_between_swings(timer, me) {
            me.shriek.begin();
            timer.start(world.mode.pick(4 * SECOND, 0) + world.dice.range(5 * SECOND..7 * SECOND));
        }
    }

    fn start_lesser_attacks(&mut self, world: &mut World) {
        let (agenda, dice) = (&mut self.agenda, &mut world.dice);
        let mercy = world.mode.pick(SECOND * 3 / 2, 0);
        if agenda.volley.tick() {
            self.crown = Script::new(volley::attack);
            agenda
                .volley
                .start(mercy + dice.range(3 * SECOND..4 * SECOND));
        }
        if self.mouth.is_running() {
            return;
        }
        if agenda.rainbomb.tick() {
            self.mouth = Script::new(rainbomb::attack);
            agenda
                .rainbomb
                .start(mercy + dice.range(2 * SECOND..4 * SECOND));
        } else if agenda.giant.tick() {
            self.mouth = Script::new(giant::attack);
            agenda.giant.start(dice.range(25 * SECOND..35 * SECOND));
        } else if agenda.charge.tick() {
            self.mouth = Script::new(charge::attack);
            agenda
                .charge
                .start(mercy + dice.range(6 * SECOND..9 * SECOND));
        }
    }
}
