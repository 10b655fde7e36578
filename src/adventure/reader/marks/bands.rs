//! The creatures in a stretch of text: its stat lines, and names that the file or the lists know.

use fnv::{FnvHashMap, FnvHashSet};

use super::presence::{ROLES, is_adjective, is_present};
use crate::{
    adventure::reader::{
        count,
        document::PrintedGroup,
        known::Known,
        scanning::{Gap, Plain, Scan, Span, Word, is_plural, phrase, words},
        stats::{Stats, points_beside},
    },
    text::fold,
    values::dice::Expr,
};

const MOST_ADJECTIVES: usize = 3;
const LONGEST_NAME: usize = 4;

pub struct Found {
    pub band: PrintedGroup,
    pub span: Span,
    pub counted: Option<Span>,
}

pub struct Bestiary<'a> {
    plain: &'a Plain<'a>,
    stats: &'a Stats,
    known: &'a dyn Known,
    /// The stat lines of each name, in order.
    named: FnvHashMap<String, Vec<usize>>,
    /// How each word of those names starts, which rules most prose out at once.
    openings: FnvHashSet<[u8; 2]>,
}

fn opening(word: &str) -> Option<[u8; 2]> {
    word.as_bytes().first_chunk().copied().filter(|pair: &[u8; 2]| pair.iter().all(u8::is_ascii_lowercase))
}

/// The same for the singular and the plural: "wolves" and "wolf", or "zombies" and "zombie".
fn stem(name: &str) -> String {
    let (noun, tail) =
        name.split_at(name.as_bytes().windows(4).position(|four| four == b" of ").unwrap_or(name.len()));
    let mut stem = fold(noun);
    stem.truncate(stem.trim_end_matches(['s', 'e']).len());
    if let Some((many, one)) =
        [("men", "man"), ("v", "f"), ("i", "y")].into_iter().find(|(many, _)| stem.ends_with(many))
    {
        stem.replace_range(stem.len() - many.len().., one);
    }
    stem + &fold(tail)
}

/// "Rat, Giant" as "giant rat", and "Orc 2" as "orc".
fn natural(name: &str) -> String {
    let name =
        name.trim_end_matches(|letter: char| letter.is_ascii_digit() || " #".contains(letter)).to_lowercase();
    match name.split_once(", ") {
        Some((noun, kind)) if !kind.contains(' ') => format!("{kind} {noun}"),
        _ => name,
    }
}

/// The noun that prose would call it by.
fn head(name: &str) -> String {
    let name = natural(name);
    stem(name.split(" of ").next().and_then(|name| name.rsplit(' ').next()).unwrap_or_default())
}

/// The stat lines inside one place or row, which prose there may call by one word of their name.
type Local = FnvHashMap<String, usize>;

impl<'a> Bestiary<'a> {
    pub fn new(plain: &'a Plain, stats: &'a Stats, known: &'a dyn Known) -> Self {
        let mut named = FnvHashMap::<_, Vec<_>>::default();
        for (index, line) in stats.lines.iter().enumerate().filter(|(_, line)| line.name != "Creature") {
            named.entry(stem(&natural(&line.name))).or_default().push(index);
        }
        let words = stats.lines.iter().flat_map(|line| line.name.split(' '));
        let openings = words.filter_map(|word| opening(&fold(word))).collect();
        Self { plain, stats, known, named, openings }
    }

    /// The stat lines whose figures start in this span.
    pub fn lines_in(&self, span: &Span) -> Span {
        let before = |at: usize| self.stats.extents.partition_point(|extent| extent.figures.start < at);
        before(span.start)..before(span.end)
    }

    pub fn figures(&self, line: usize) -> Span {
        self.stats.extents[line].span.clone()
    }

    /// A row may name its creatures with no count, if `leads` says that it can start with them.
    pub fn in_row(&self, cell: Span, leads: bool) -> Vec<Found> {
        let lines: Vec<_> = self.lines_in(&cell).collect();
        let mut words = words(self.plain, cell.clone());
        let taken: Vec<_> = lines.iter().map(|&line| self.figures(line)).collect();
        leave_out(&mut words, &taken);
        let mut found = self.bands(&words, &lines, leads && lines.is_empty(), cell.end);
        // "Orc foragers 2-8".
        if let ([one], Some(last)) = (&mut found[..], words.last().filter(|_| words.len() < 5)) {
            let count = count::alone(Scan::new(self.plain, last.start..cell.end))
                .filter(|count| count.constant().is_none());
            if one.band.count.is_none() && count.is_some() {
                (one.band.count, one.counted) = (count, Some(last.start..last.end));
            }
        }
        for one in &mut found {
            one.band.count =
                one.band.count.take().or_else(|| self.stats.lines[one.band.stat_line?].appearing.clone());
        }
        found
    }

    /// `words` are the prose around the stat lines `lines`, up to `end`. Each kind of creature is one
    /// band, however often the prose names it.
    pub fn bands(&self, words: &[Word], lines: &[usize], leads: bool, end: usize) -> Vec<Found> {
        let mut found: Vec<_> = lines.iter().map(|&line| self.of_line(line)).collect();
        let (mut local, mut parts) = (Local::default(), FnvHashSet::default());
        for (index, one) in found.iter().enumerate() {
            // Several stat lines of one kind share out the prose's count between them.
            local.entry(head(&one.band.name)).and_modify(|index| *index = usize::MAX).or_insert(index);
            parts.extend(one.band.name.split([' ', ',']).map(stem));
        }
        let (mut at, mut kinds) = (0, FnvHashMap::default());
        while at < words.len() {
            let (word, leads) = (&words[at], leads && at == 0);
            let is_cue = leads
                || word.may_count()
                || word.is_stressed
                || word.text == "an"
                || words[at + 1..].iter().take(3).any(Word::is_numeric);
            let Some((mention, kind, next)) =
                is_cue.then(|| self.mention(words, at, &local, leads, end)).flatten()
            else {
                at += 1;
                continue;
            };
            at = next;
            let Some(mention) = mention else { continue };
            let is_one = mention.band.count.as_ref().is_none_or(|count| *count == Expr::ONE);
            match local.get(&head(&kind)).or(kinds.get(&stem(&kind))).copied() {
                Some(index) => {
                    let own = found.get_mut(index).filter(|own| own.band.count.is_none() && !is_one);
                    if let Some(own) = own {
                        (own.band.count, own.counted) = (mention.band.count, mention.counted);
                    }
                }
                None if is_one && parts.contains(&head(&kind)) => {}
                None if mention.band.stat_line.is_none() && mention.band.listed.is_none() => {}
                None => {
                    kinds.insert(stem(&kind), found.len());
                    found.push(mention);
                }
            }
        }
        found.sort_by_key(|one| one.span.start);
        found
    }

    fn of_line(&self, index: usize) -> Found {
        let (line, extent) = (&self.stats.lines[index], &self.stats.extents[index]);
        let listed = self.known.monster(&natural(&line.name));
        let band = PrintedGroup {
            name: line.name.clone(),
            count: line.how_many(),
            hp: line.hp.clone(),
            stat_line: Some(index),
            listed,
        };
        Found { band, span: extent.span.clone(), counted: extent.count.clone() }
    }

    /// The file's figures for a name, as last given before `at`, and the list's name for it.
    fn look_up(&self, name: &str, at: usize, local: &Local) -> Option<(Option<usize>, Option<String>)> {
        let may_be_own = opening(name).is_none_or(|opening| self.openings.contains(&opening));
        let stem = may_be_own.then(|| stem(name)).filter(|stem| !stem.is_empty());
        let line = stem.as_ref().and_then(|stem| self.named.get(stem)).map(|lines| {
            lines[lines.partition_point(|&line| self.stats.extents[line].span.start < at).saturating_sub(1)]
        });
        let listed = self.known.monster(name);
        (line.is_some() || listed.is_some() || stem.is_some_and(|stem| local.contains_key(&stem)))
            .then_some((line, listed))
    }

    /// A known name that starts or is counted at this word: its band if it is really there, the name, and
    /// the word after it.
    fn mention(
        &self,
        words: &[Word],
        first: usize,
        local: &Local,
        leads: bool,
        end: usize,
    ) -> Option<(Option<Found>, String, usize)> {
        let (plain, opening) = (self.plain, words[first]);
        let mut scan = Scan::new(plain, opening.start..end);
        let mut count = opening
            .may_count()
            .then(|| count::before_name(&mut scan))
            .flatten()
            .map(|count| (count, opening.start..scan.at));
        let is_article = matches!(opening.text, "a" | "an") && count.is_none();
        let stress =
            plain.stress(opening.start).filter(|stress| first == 0 || words[first - 1].start < stress.start);
        let is_count = |word: &Word| {
            word.is_numeric() && (plain.before(word.start) == b'(' || word.text.starts_with('x'))
        };
        let is_counted_after = count.is_none()
            && !is_article
            && stress.is_none()
            && !leads
            && words[first + 1..].iter().take(3).any(is_count);
        let start = match &count {
            Some(_) => first + words[first..].iter().take_while(|word| word.start < scan.at).count(),
            None if is_article || (opening.text == "the" && stress.is_some()) => first + 1,
            None if stress.is_some() || leads || is_counted_after => first,
            None => return None,
        };
        let is_part = |(index, word): &(usize, &Word)| {
            let gap = if *index == 0 && start == first { Gap::Space } else { word.gap };
            let is_aside = *index == 0
                && gap == Gap::Bracket
                && b")]".contains(&plain.before(plain.back(word.start, b"")));
            let is_stressed = start > first
                || leads
                || is_counted_after
                || stress.as_ref().is_some_and(|stress| word.start < stress.end);
            (word.is_plain() || (*index > 0 && word.text == "of"))
                && (gap <= Gap::Comma || is_aside)
                && is_stressed
        };
        let run = &words[start
            ..start
                + words[start..].iter().enumerate().take(MOST_ADJECTIVES + 2).take_while(is_part).count()];
        let (from, to, kind, (stat_line, listed)) =
            self.name_in(run, local, (leads || is_counted_after) && start == first)?;
        let mut last = start + to - 1;
        if is_article && is_plural(words[last].text) {
            return None;
        }
        if !is_present(plain, words, first, start + from, last) {
            return Some((None, kind, last + 1));
        }
        let is_role =
            |word: &&Word| word.gap == Gap::Space && ROLES.has_noun(word.text) && is_plural(word.text);
        last += usize::from(
            words.get(last + 1).filter(is_role).is_some() && count.is_some() && !is_plural(words[last].text),
        );
        let mut after = Scan::new(plain, words[last].end..end);
        if count.is_none() && !is_article {
            count = count_after(&mut after, leads);
        }
        if is_counted_after && count.is_none() {
            return None;
        }
        let number = count.as_ref().and_then(|count| count.0.constant());
        let own = if after.next_mark() == b'(' { points_beside(&mut after, number) } else { Vec::new() };
        let shared = stat_line
            .map(|line| &self.stats.lines[line].hp)
            .filter(|hp| hp.len() == 1 || number == Some(hp.len() as i64));
        let (count, counted) = count.unzip();
        let count = count
            .or(is_article.then_some(Expr::ONE))
            .or((own.len() > 1).then(|| Expr::number(own.len() as i64)));
        let hp = if own.is_empty() { shared.cloned().unwrap_or_default() } else { own };
        let band =
            PrintedGroup { name: plain.shown(run[0].start..words[last].end), count, hp, stat_line, listed };
        Some((Some(Found { band, span: opening.start..words[last].end, counted }), kind, last + 1))
    }

    /// The first and longest known name among these words, which may open with adjectives.
    fn name_in(
        &self,
        run: &[Word],
        local: &Local,
        is_strict: bool,
    ) -> Option<(usize, usize, String, Figures)> {
        if let [noun, kind, ..] = run
            && kind.gap == Gap::Comma
            && self.plain.byte(noun.start).is_ascii_uppercase()
        {
            let name = [kind.text, noun.text].join(" ");
            if let Some(figures) = self.look_up(&name, noun.start, local) {
                return Some((0, 2, name, figures));
            }
            // "Beetles, Fire" are not the beetles that the list would take them for.
            let is_other = |listed: String| stem(&listed) != stem(noun.text);
            let is_qualified = run.len() == 2 && self.plain.byte(kind.start).is_ascii_uppercase();
            if is_qualified && self.known.monster(noun.text).is_some_and(is_other) {
                return None;
            }
        }
        for from in 0..run.len().min(if is_strict { 2 } else { MOST_ADJECTIVES + 1 }) {
            // The phrase has ended in "3 barrels of troll sweat".
            if from > 0 && !is_adjective(run[from - 1].text) {
                return None;
            } else if from > 0 && run[from].gap != Gap::Space {
                continue;
            }
            let most = 1 + run[from + 1..]
                .iter()
                .take(LONGEST_NAME - 1)
                .take_while(|word| word.gap == Gap::Space)
                .count();
            for to in (from + 1..=from + most).rev().filter(|&to| run[to - 1].text != "of") {
                let name = phrase(self.plain, &run[from..to]);
                if let Some(figures) = self.look_up(&name, run[0].start, local) {
                    // "Two goblin skeletons" are skeletons.
                    let next =
                        run.get(to).filter(|word| word.gap == Gap::Space && !is_plural(run[to - 1].text));
                    let later = next.and_then(|word| {
                        Some((to, to + 1, word.text.to_owned(), self.look_up(word.text, word.start, local)?))
                    });
                    return later.or(Some((from, to, name.into_owned(), figures)));
                }
            }
        }
        None
    }
}

type Figures = (Option<usize>, Option<String>);

/// `Goblins (2d4)` or `Orcs x3`, and in a row `Giant ants 2-8`.
fn count_after(scan: &mut Scan, in_row: bool) -> Option<(Expr, Span)> {
    let bracketed = scan.attempt(|scan| {
        let inside = scan.aside()?;
        Some((count::alone(Scan::new(scan.plain, inside.clone()))?, inside))
    });
    bracketed.or_else(|| {
        scan.attempt(|scan| {
            let is_times = scan.take(|byte| b" \t:,".contains(&byte)).len() < 9 && scan.eat("x");
            let start = scan.spaces().at;
            let count = count::figure(scan).filter(|count| count.constant() != Some(0))?;
            (is_times || (in_row && scan.skip(b".").is_done())).then_some((count, start..scan.at))
        })
    })
}

/// Takes out the words inside these spans, which are in order. No phrase runs over where they were.
pub fn leave_out(words: &mut Vec<Word>, spans: &[Span]) {
    let (mut spans, mut was_inside) = (spans.iter().peekable(), false);
    words.retain_mut(|word| {
        while spans.next_if(|span| span.end <= word.start).is_some() {}
        let is_inside = spans.peek().is_some_and(|span| span.start <= word.start);
        if std::mem::replace(&mut was_inside, is_inside) {
            word.gap = Gap::Sentence;
        }
        !is_inside
    });
}
