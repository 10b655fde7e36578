//! The same duel, on the same dice, at the table and in the forecast. They must end alike.

use tenfoot::{
    dice::{Rng, Stream},
    engine::Asking,
    forecast::{MOST_ROUNDS, Query},
    game::Game,
    language::Request,
    model::{Status, Viewer},
};

use crate::support::game;

const SEEDS: u64 = 12;

/// Whether Ada won, in how many rounds, and the HP that she lost.
type Ending = (bool, i64, i64);

/// A table that follows the forecast's tactics, on the forecast's dice.
struct Table {
    game: Box<dyn Game>,
    dice: Rng,
}

impl Table {
    fn tries(&mut self, line: &str) -> bool {
        let request = Request { dice: Some(self.dice.stream()), ..Request::new(line, Asking::Never) };
        let Ok((game, outcome)) = self.game.apply(&request) else { return false };
        for thrown in outcome.throws {
            thrown.throw.dice.iter().for_each(|_| _ = self.dice.face(thrown.pool.sides));
        }
        self.game = game;
        true
    }

    fn offers(&self, text: &str) -> bool {
        self.game.view(Viewer::Referee).overview().offers.iter().any(|offer| offer.text.contains(text))
    }

    /// Whether they can act, their HP and their status.
    fn state(&self, name: &str) -> (bool, i64, Status) {
        let order = self.game.view(Viewer::Referee).overview().fight.unwrap().order;
        let (_, one) = order.iter().find(|(_, one)| one.name == name).unwrap();
        (one.able, one.vitals.unwrap().hp, one.vitals.unwrap().status)
    }

    fn foe_strikes(&mut self, foe: &str, anyway: &str) {
        // The forecast spends a die on choosing the victim.
        self.dice.face(1);
        assert!(
            self.tries(&format!("breathe {foe} Ada")) || self.tries(&format!("attack {foe} Ada {anyway}"))
        );
        self.tries("fate Ada save");
    }

    /// On her go Ada does the first of `tactics` that is allowed.
    fn fight(&mut self, foe: &str, tactics: &[&str]) -> Ending {
        let start = self.state("Ada").1;
        loop {
            let fight = self.game.view(Viewer::Referee).overview().fight.unwrap();
            let (ada, hp, _) = self.state("Ada");
            if !ada || !self.state(foe).0 || fight.round > MOST_ROUNDS {
                let won = ada && fight.round <= MOST_ROUNDS;
                return (won, fight.round.min(MOST_ROUNDS), start - if ada { hp } else { 0 });
            }
            if fight.order.iter().any(|(_, one)| Some(one.id) == fight.up && one.name == foe) {
                self.foe_strikes(foe, "");
            } else {
                assert!(tactics.iter().any(|line| self.tries(line)), "{tactics:?}");
                if self.offers("Gruesome Chop") {
                    assert!(self.tries(&format!("chop Ada {foe} eye")));
                }
                if self.offers("strikes as it falls") {
                    self.foe_strikes(foe, "anyway");
                }
            }
            if self.state("Ada").0 && self.state(foe).0 {
                assert!(self.tries("next"));
            }
        }
    }
}

#[track_caller]
fn agree(rules: &str, setup: &[&str], foe: &str, tactics: &[&str]) {
    for seed in 0..SEEDS {
        let game = game(rules, seed, setup);
        let forecast = game.forecast(&[], &Query { fights: Some(1), seed }).unwrap();
        let foreseen = (forecast.win == 1.0, forecast.mean_rounds as i64, forecast.mean_hp_lost() as i64);
        // A forecast rolls up its foes from the first seed that it draws, and fights on the second.
        let mut seeds = Rng::new(Stream::new(seed));
        seeds.seed();
        let played = Table { game, dice: Rng::new(Stream::new(seeds.seed())) }.fight(foe, tactics);
        assert_eq!(played, foreseen, "{rules}, seed {seed}: {setup:?}");
    }
}

fn ada(class: &str, fields: &str) -> String {
    format!("add Ada human {class} str=14 dex=12 hp=30 gold=0 {fields}")
}

#[test]
fn blows_agree() {
    for rules in ["m74", "1974"] {
        for (gear, foe) in [
            ("sword, chainmail", "Ogre"),
            ("long bow", "Gnoll"),
            ("sword +1", "Gargoyle"),
            ("mace +2", "Werewolf"),
            ("sword +1", "Mummy"),
            ("mace +2", "Wight"),
        ] {
            let setup = [&ada("fighter", &format!("level=4 items={gear}")), &*format!("fight {foe}")];
            agree(rules, &setup, foe, &[&format!("attack Ada {foe}")]);
        }
    }
}

#[test]
fn regeneration_and_effects_that_run_out_agree() {
    for rules in ["m74", "1974"] {
        let fighter = ada("fighter", "level=8 items=sword +3, plate");
        let setup = [&fighter, "fight troll hp=14", "effect Ada warded 2 rounds ac=5 attack=3"];
        agree(rules, &setup, "Troll", &["attack Ada Troll"]);
    }
}

#[test]
fn effects_agree_when_the_sides_change_places() {
    let fighter = ada("fighter", "level=8 items=sword");
    for effect in [
        "effect Ogre clumsy 1 round attack=-20",
        "effect Ada clumsy 2 rounds attack=-20",
        "effect Ogre slowed 2 rounds",
    ] {
        agree("1974", &[&fighter, "fight ogre hp=20", effect], "Ogre", &["attack Ada Ogre"]);
    }
}

#[test]
fn spells_agree() {
    let wizard = ada("magic-user", "level=5 spells=fire ball items=dagger");
    agree("1974", &[&wizard, "fight ogre hp=24"], "Ogre", &["cast Ada fire ball on Ogre", "attack Ada Ogre"]);
    let wizard = ada("magic-user", "spells=sleep");
    agree("m74", &[&wizard, "fight gnoll"], "Gnoll", &["cast Ada sleep"]);
}

#[test]
fn turning_agrees() {
    let cleric = [&*ada("cleric", "mind=18 items=mace"), "fight ghoul hp=12"];
    let priest = [&*ada("cleric", "level=5 alignment=law"), "fight ghoul"];
    agree("1974", &priest, "Ghoul", &["turn-undead Ada Ghoul"]);
    agree("m74", &cleric, "Ghoul", &["turn-undead Ada Ghoul", "attack Ada Ghoul"]);
}

#[test]
fn a_magic_arrow_passes_protection_from_normal_missiles_and_a_plain_one_does_not() {
    for rules in ["m74", "1974"] {
        let foe = "fight Warlock hd=2 ac=12 spells=\"protection from normal missiles\" hp=20";
        let warded = [foe, "cast Warlock protection from normal missiles"];
        let archer = ada("fighter", "items=long bow, 200 arrows +1");
        agree(rules, &[&[&*archer], &warded[..]].concat(), "Warlock", &["attack Ada Warlock with arrow +1"]);
        let archer = ada("fighter", "items=long bow");
        agree(rules, &[&[&*archer], &warded[..]].concat(), "Warlock", &["attack Ada Warlock"]);
    }
}

#[test]
fn plain_steel_against_a_werewolf_agrees() {
    agree("m74", &[&ada("fighter", "items=sword"), "fight werewolf"], "Werewolf", &["attack Ada Werewolf"]);
}

#[test]
fn monsters_powers_and_magic_gear_agree() {
    for rules in ["m74", "1974"] {
        for foe in ["Ghoul", "Wyvern", "Cockatrice", "Werebear"] {
            let fighter = ada(
                "fighter",
                "level=6 items=sword +1, +2 vs lycanthropes, plate, gauntlets of ogre strength",
            );
            agree(
                rules,
                &[&fighter, "equip Ada gauntlets", &format!("fight {foe}")],
                foe,
                &[&format!("attack Ada {foe}")],
            );
        }
        let wizard = ada("magic-user", "spells=light items=dagger, wand of cold");
        agree(
            rules,
            &[&wizard, "fight Post hd=1 ac=10 hp=900 fearless=yes", "item Ada wand charges=2"],
            "Post",
            &["use Ada wand on Post", "attack Ada Post"],
        );
    }
}
