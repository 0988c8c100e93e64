//! The sheets of everyone who is built on the rig.

use super::armour::{Armour, Rank};
use super::colors::*;
use super::gi::{Gi, Head};
use super::rig::*;
use vblank_kit::prelude::*;

const HERO_GI: Gi = Gi {
    scale: 1.0,
    bulk: 1.0,
    cloth: AZURE,
    belt: RED,
    head: Head::Hero,
};

asset!(pub HERO: Sheet = hero());
asset!(pub HERO_LARGE: Sheet = {
    let gi = Gi { scale: 2.0, ..HERO_GI };
    let idle = poses(6, |phase| gi.draw(GUARD.breathing(phase)));
    Frames::new().animation("idle", 130, idle).pivot_at_feet()
});
asset!(pub STUDENT: Sheet = unarmed(&Gi {
    scale: 0.52,
    bulk: 1.35,
    cloth: LINEN,
    belt: JADE,
    head: Head::Bare,
}));
asset!(pub SENSEI: Sheet = unarmed(&Gi {
    scale: 1.0,
    bulk: 1.1,
    cloth: RAVEN,
    belt: GOLD,
    head: Head::Elder,
}));
asset!(pub SAMURAI: Sheet = armed(&Armour {
    scale: 0.96,
    rank: Rank::Samurai,
    plates: RED,
    cloth: RAVEN,
    cloak: None,
}));
asset!(pub LORD: Sheet = lord(PLUM, LINEN));
asset!(pub BOW_LORD: Sheet = lord(JADE, JADE));
asset!(pub WIND_LORD: Sheet = lord(AZURE, AZURE));
asset!(pub IRON_LORD: Sheet = lord(STEEL, RAVEN));
asset!(pub SHOGUN: Sheet = armed(&Armour {
    scale: 2.34,
    rank: Rank::Shogun,
    plates: GOLD,
    cloth: PLUM,
    cloak: Some(RED),
}));

/// Each school of lords wears a colour of its own.
fn lord(cloth: Ramp, cloak: Ramp) -> Frames {
    armed(&Armour {
        scale: 1.21,
        rank: Rank::Lord,
        plates: RED,
        cloth,
        cloak: Some(cloak),
    })
}

/// What everyone does.
fn basics(draw: impl Fn(Pose) -> Picture, stance: Pose, run: fn(f64) -> Pose) -> Frames {
    Frames::new()
        .animation("idle", 150, poses(4, |phase| draw(stance.breathing(phase))))
        .animation("run", 75, poses(6, |phase| draw(run(phase))))
        .still("rise", draw(RISE))
        .still("reel", draw(REEL))
        .animation("spent", 200, poses(2, |phase| draw(SPENT.breathing(phase))))
        .still("guard", draw(BLOCK))
        .still("low guard", draw(LOW_BLOCK))
        .animation("down", 130, [REEL, DOWN].map(&draw))
        .once()
        .pivot_at_feet()
}

fn unarmed(gi: &Gi) -> Frames {
    let draw = |pose| gi.draw(pose);
    let punch = PUNCH.smeared((13.0, -21.0), 11.0, (-80.0, 40.0));
    let kick = KICK.smeared((7.0, -17.0), 19.0, (-25.0, 60.0));
    let sweep = SWEEP.smeared((12.0, -7.0), 13.0, (-70.0, 25.0));
    basics(draw, GUARD, Pose::running)
        .still("wind up", draw(WIND_UP))
        .animation("strike", 100, [WIND_UP, punch, PUNCH, GUARD].map(draw))
        .timed(&[35, 60, 130, 100])
        .once()
        .animation("kick", 100, [CHAMBER, kick, KICK, CHAMBER].map(draw))
        .timed(&[35, 60, 130, 100])
        .once()
        .still("low wind up", draw(CROUCH))
        .animation("low strike", 90, [sweep, SWEEP].map(draw))
        .once()
        .animation("bow", 100, [UPRIGHT, BOW, UPRIGHT].map(draw))
        .timed(&[400, 1100, 100])
        .once()
}

fn hero() -> Frames {
    let draw = |pose| HERO_GI.draw(pose);
    let sweep = SWEEP.smeared((12.0, -7.0), 13.0, (-70.0, 25.0));
    let flying = FLYING_KICK.smeared((14.0, -11.0), 11.0, (-70.0, 70.0));
    unarmed(&HERO_GI)
        .still("fall", draw(FALL))
        .still("crouch", draw(CROUCH))
        .animation("sweep", 70, [sweep, BACK_SWEEP, SWEEP, CROUCH].map(draw))
        .once()
        .animation("flying kick", 100, [CHAMBER, flying, FLYING_KICK].map(draw))
        .timed(&[30, 90, 100])
        .once()
}

fn armed(armour: &Armour) -> Frames {
    let draw = |pose| armour.draw(pose);
    let cut = CUT.smeared((8.0, -19.0), 25.0, (-95.0, 20.0));
    let low_cut = LOW_CUT.smeared((22.0, -4.0), 12.0, (-100.0, 20.0));
    let frames = basics(draw, ON_GUARD, Pose::charging)
        .still("wind up", draw(RAISE))
        .animation("strike", 110, [cut, CUT].map(draw))
        .once()
        .still("low wind up", draw(DRAW_BACK))
        .animation("low strike", 110, [low_cut, LOW_CUT].map(draw))
        .once();
    if armour.rank == Rank::Shogun {
        frames
    } else {
        frames.still("aim", draw(AIM)).still("loose", draw(LOOSE))
    }
}
