//! Whether creatures that the text names are really there.

use crate::adventure::reader::scanning::{Gap, Plain, Word, WordSet, is_number_word, is_plural};

/// "A statue of orcs", and "an orc statue".
static THINGS: WordSet = WordSet::new(
    "corpse body bodies remain carcass cadaver bone skull head skeleton statue statuette figurine figure idol \
     effigy effigies bust carving relief bas-relief engraving painting portrait picture image drawing mural \
     fresco mosaic tapestry tapestries illusion rumour rumor tale story stories legend sign track footprint \
     trail spoor dropping smell stench sound shape form likeness visage face mask costume hide pelt skin fur \
     rug tooth teeth tusk claw horn egg blood ear hand scalp trophy trophies doll toy puppet emblem symbol \
     motif banner tomb grave fear size strength language script rune slayer hole chance",
);
static LIFELESS: WordSet = WordSet::new(
    "dead slain killed murdered butchered decapitated beheaded headless stuffed petrified painted carved \
     sculpted engraved embroidered etched wooden marble bronze brass ivory jade plaster wax toy illusory \
     illusionary fake no not",
);
/// What follows one of these, in the same clause, is told of and not met.
static TELLING: WordSet = WordSet::new(
    "depict depicts depicting depicted shows showing portrays portraying representing resembles resembling like \
     shaped rumoured rumored killed slew once formerly disguised",
);
static GONE: WordSet = WordSet::new("dead slain killed died beheaded murdered left fled lived");
static AT_REST: WordSet = WordSet::new(
    "of lie lies lying lay slumped sprawled chained hang hangs hanging sits rests clutching clutches holding still",
);
/// "Orc guards" are orcs, but "wolf spiders" are not wolves.
pub static ROLES: WordSet = WordSet::new(
    "guard guardian sentry sentries sentinel warrior soldier archer scout raider hunter patrol chief chieftain \
     leader boss captain sergeant king queen lord shaman priest cook servant slave prisoner captive worker miner \
     bodyguard thug male female men women children cub pup whelp band pack party",
);
static STATES: WordSet = WordSet::new("asleep awake alone ready busy");
static ELSEWHERE: WordSet = WordSet::new("room area hex");

/// `first..=last` are its words, with their count. `name` is where the name proper starts.
pub fn is_present(plain: &Plain, words: &[Word], first: usize, name: usize, last: usize) -> bool {
    let lead = (first.saturating_sub(8)..first).rev().take_while(|&at| words[at + 1].gap <= Gap::Comma);
    let is_told = lead.into_iter().any(|at| {
        let is_near = first - at <= 5 && words[at + 1..=first].iter().all(|word| word.gap == Gap::Space);
        // "The bodies of two men and three orcs" goes on over its "and".
        let is_joined = first > 0 && words[first - 1].text == "and";
        let is_thing = words[at].text == "of" && at > 0 && THINGS.has_noun(words[at - 1].text);
        let is_broken = words[at + 1..first].iter().any(|word| is_verb(word.text));
        !is_broken
            && ((is_thing && (first - at <= 3 && is_near || is_joined))
                || (TELLING.has(words[at].text) && (is_near || is_joined)))
    });
    let before = first.checked_sub(1).filter(|_| words[first].gap == Gap::Space).unwrap_or(first);
    let is_lifeless = words[before..name].iter().any(|word| LIFELESS.has(word.text));
    let after: Vec<_> = words[last + 1..].iter().take(4).take_while(|word| word.gap <= Gap::Comma).collect();
    let next = |by: usize| after.get(by).map_or("", |word| word.text);
    let is_tight = after.first().is_some_and(|word| word.gap == Gap::Space);
    let is_many = is_plural(words[last].text);
    let is_one = first == name
        || matches!(words[first].text, "a" | "an" | "one" | "1")
        || plain.stress(words[first].start).is_some() && words[first].is_plain();
    // "Two orcs and a wolf sleep" has a verb for both.
    let is_joined = first > 0
        && words[first - 1].text == "and"
        && words[first].gap == Gap::Space
        && words[last].text != "giant";
    let is_doing = is_joined
        || STATES.has(next(0))
        || ["ed", "ing", "ly"].iter().any(|end| next(0).ends_with(end))
        || (is_one && next(0).ends_with('s'));
    let ends_stress = plain.stress(words[last].start).is_some_and(|stress| stress.end <= words[last].end);
    // "**Goblin Barracks**" is a room.
    let is_title = plain.stress(words[last].start).is_some() && !ends_stress && first == name;
    let is_doing = is_doing && !is_title;
    let qualifies = is_tight && !is_many && after[0].is_plain() && !ROLES.has_noun(next(0));
    let is_thing = qualifies
        && if THINGS.has_noun(next(0)) {
            !(is_one && matches!(next(0), "hides" | "faces" | "remains" | "smells"))
        } else {
            !is_doing && !ends_stress
        };
    let is_gone = GONE.has(next(0))
        || (matches!(next(0), "lie" | "lies" | "are" | "is" | "all" | "long" | "now" | "were" | "was")
            && (GONE.has(next(1)) || next(1) == "carved" || next(1) == "painted"));
    // Most skeletons are only bones.
    let is_bones = words[last].text.starts_with("skeleton")
        && AT_REST.has(next(0))
        && plain.stress(words[last].start).is_none();
    let is_elsewhere = (0..2).any(|by| {
        let is_number = |word: &&Word| {
            plain.before(word.start) == b'#'
                || (ELSEWHERE.has(word.text) && after.get(by + 2).is_some_and(|word| word.is_numeric()))
        };
        matches!(next(by), "in" | "from") && after.get(by + 1).is_some_and(is_number)
    });
    !(is_told
        || is_lifeless
        || is_thing
        || is_gone
        || is_bones
        || is_elsewhere
        || plain.byte(words[last].end) == b'\'' && is_many && is_tight)
}

/// Whether it could stand between a count and a name, as "depicting" and "three" could not.
pub fn is_adjective(word: &str) -> bool {
    !TELLING.has(word) && !is_plural(word) && word != "of" && !is_number_word(word)
}

/// In "a statue of a king hides two ghouls", the ghouls are real.
fn is_verb(word: &str) -> bool {
    matches!(
        word,
        "are"
            | "is"
            | "hides"
            | "conceals"
            | "stand"
            | "stands"
            | "lurk"
            | "lurks"
            | "wait"
            | "waits"
            | "by"
            | "now"
            | "but"
    )
}
