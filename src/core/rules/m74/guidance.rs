//! What the creation and level wizards explain to someone who has never played Microlite74.

use crate::core::engine::Guidance;

pub(super) const GUIDANCE: &[Guidance] = &[
    Guidance {
        step: Some("Scores"),
        keys: &["score-str", "score-dex", "score-mind"],
        text: "Roll three six-sided dice and add them up, three times. You will then place the totals on \
               STR, DEX and MIND. 10 is ordinary, and every 2 points over that give +1.",
    },
    Guidance {
        step: Some("Scores"),
        keys: &["hit-die"],
        text: "Hit points (HP) are how much harm you can take. You have your STR, and one six-sided die for \
               each level. Spells are paid for in HP too.",
    },
    Guidance {
        step: Some("Scores"),
        keys: &["place-scores"],
        text: "STR gives hit points and helps in melee. DEX helps armour class (AC) and missiles. MIND \
               powers spells. A fighter wants the best total in STR, and a spell-caster wants it in MIND.",
    },
    Guidance {
        step: Some("Race"),
        keys: &["chosen-race"],
        text: "A human can take any class and rises furthest. Each other race gains more in one score, but \
               has fewer classes and stops at a lower level. If in doubt, be a human.",
    },
    Guidance {
        step: Some("Class"),
        keys: &["chosen-class"],
        text: "A fighter wears any armour and hits hardest, and is the simplest to play. A cleric fights \
               well, heals and drives off the undead. A magic-user is frail, but one spell can end a fight.",
    },
    Guidance {
        step: Some("Spells"),
        keys: &["first-spell", "new-spell"],
        text: "You can cast any spell in your book as often as you can pay for it: 3 HP for a spell of \
               level 1, and 2 more for each level above. Only rest brings those HP back. Sleep and Charm \
               Person win fights.",
    },
    Guidance {
        step: Some("Spells"),
        keys: &["first-signature", "new-signature"],
        text: "A signature spell costs 1 HP less. You have one for each level of spell, and cannot change \
               it, so take the one that you expect to cast most.",
    },
    Guidance {
        step: None,
        keys: &["raised-stat"],
        text: "Every fourth level adds 1 to a score. A bonus rises at each even number, so raising an odd \
               score pays at once. STR also adds a hit point.",
    },
];
