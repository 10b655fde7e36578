//! What the creation and level wizards explain to someone who has never played the 1974 game.

use crate::core::engine::Guidance;

pub(super) const GUIDANCE: &[Guidance] = &[
    Guidance {
        step: Some("Scores"),
        keys: &["score-str", "score-int", "score-wis", "score-con", "score-dex", "score-cha"],
        text: "Roll three six-sided dice for each ability, in order: Strength, Intelligence, Wisdom, \
               Constitution, Dexterity and Charisma. 9 to 12 is ordinary. Low scores matter less than you \
               would fear.",
    },
    Guidance {
        step: Some("Scores"),
        keys: &["swap-scores"],
        text: "You may swap two scores, once. Each class earns more XP with a high score in one ability: \
               STR for a Fighting-Man, INT for a Magic-User and WIS for a Cleric. CON helps hit points, DEX \
               missiles and CHA henchmen.",
    },
    Guidance {
        step: Some("Race"),
        keys: &["chosen-race"],
        text: "A human can take any class, and never stops rising. Dwarves and halflings only fight, and \
               are hard to kill by poison or magic. An elf is both fighter and Magic-User, one at a time. \
               If in doubt, be a human.",
    },
    Guidance {
        step: Some("Class"),
        keys: &["chosen-class"],
        text: "A Fighting-Man uses any weapon and armour, and is the simplest to play. A Cleric wears \
               armour, drives off the undead and has spells from level 2. A Magic-User is frail, with one \
               spell a day that can end a fight.",
    },
    Guidance {
        step: Some("Alignment"),
        keys: &["chosen-alignment"],
        text: "This is your side in the long war between order and ruin. It gives you a tongue that others \
               of that side know. Most adventurers are of Law or Neutrality.",
    },
    Guidance {
        step: Some("Spells"),
        keys: &["first-spell", "new-spell", "random-spell"],
        text: "Your book gains one spell that you choose and one that the dice choose. You cast a few each \
               day, and a night's rest brings them back. At first level, Sleep and Charm Person win fights.",
    },
    Guidance {
        step: Some("Languages"),
        keys: &["language"],
        text: "Everyone speaks Common. Each point of INT over 10 adds another tongue. A monster that you \
               can talk to may be bargained with, which is safer than fighting it.",
    },
    Guidance {
        step: None,
        keys: &["hit-dice"],
        text: "At each new level you roll all your hit dice again. If the total is lower than your hit \
               points, you keep what you had.",
    },
    Guidance {
        step: None,
        keys: &["raised-stat"],
        text: "Each new level adds 1 to an ability that is under 9. Raising CON to 7 or DEX to 9 takes away \
               a penalty.",
    },
];
