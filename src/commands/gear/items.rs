//! Reads `[N] ITEM`, against the price list or a pack.

use crate::{
    content::{Item, Ware, tidy_name},
    language::{Word, joined, prelude::*},
    words::{Miss, Named},
};

pub const ITEM: Param = Param::listed("[N] ITEM", "Which item?");

pub struct Wanted {
    pub count: Option<i64>,
    pub name: String,
    quoted: bool,
}

impl Wanted {
    /// A leading number is a count, unless it begins a known name, as in "10 ft pole".
    pub fn read<T: Named>(words: &[Word], known: &[T]) -> Result<Self, Refusal> {
        let whole = joined(words);
        let numeric = |word: &Word| {
            !word.quoted && word.text.trim_start_matches('-').chars().all(|c| c.is_ascii_digit() || c == ',')
        };
        let measured = words.get(1).is_some_and(|word| word.is("ft") || word.is("foot"));
        let (count, name) = match words {
            [first, name @ ..]
                if numeric(first)
                    && !name.is_empty()
                    && !measured
                    && words::find_exact(&whole, known).is_none() =>
            {
                (Some(first.text.parse::<Bounded<1, 1_000_000_000>>()?.get()), name)
            }
            _ => (None, words),
        };
        Ok(Self { count, name: joined(name), quoted: name.iter().any(|word| word.quoted) })
    }

    /// How many of a stack are meant: one, or all if it is named in the plural.
    pub fn count_of(&self, stack: &Item) -> i64 {
        self.count.unwrap_or(if self.is_plural_of(&stack.name) { stack.count.get() } else { 1 })
    }

    fn is_plural_of(&self, name: &str) -> bool {
        let last = |text: &str| text.rsplit(' ').next().unwrap_or_default().to_owned();
        let typed = words::fold(&self.name);
        typed != words::fold(name)
            && (words::is_plural_of(&typed, name)
                || words::is_plural_of(&words::fold(&last(&self.name)), &last(name)))
    }

    /// "sword +1" and "+1 sword" are a sword with a bonus.
    fn base_and_bonus(&self) -> (&str, Bonus) {
        let signed =
            |word: &str| word.starts_with(['+', '-', '−']).then(|| word.parse::<Bonus>().ok()).flatten();
        let trailing = self.name.rsplit_once(' ').and_then(|(base, word)| Some((base, signed(word)?)));
        let leading = self.name.split_once(' ').and_then(|(word, base)| Some((base, signed(word)?)));
        trailing.or(leading).unwrap_or((&self.name, Bonus::default()))
    }

    /// The listed item, or else a new one of that name.
    fn item(&self, ware: Option<&Ware>) -> Result<Item, Refusal> {
        let (base, bonus) = self.base_and_bonus();
        let plain = match ware {
            Some(ware) => {
                let bundle = Self { name: base.to_owned(), ..*self }.is_plural_of(&ware.name);
                ware.item().times(self.count.unwrap_or(if bundle { ware.bundle.get() } else { 1 }))
            }
            None => {
                let name = if self.count.is_some_and(|count| count > 1) && !self.quoted {
                    words::singular(base)
                } else {
                    base.into()
                };
                Item::named(tidy_name(&name)?).times(self.count.unwrap_or(1))
            }
        };
        Ok(match bonus.get() {
            0 => plain,
            plus => Item {
                name: format!("{} {plus:+}", plain.name),
                base: Some(plain.name.clone()),
                bonus,
                ..plain
            },
        })
    }
}

/// Any item. A prefix finds a listed one, unless it is quoted.
pub fn any<R: Rules>(campaign: &Campaign<R>, words: &[Word]) -> Result<Item, Refusal> {
    let wares = &campaign.library.wares;
    let wanted = Wanted::read(words, wares)?;
    let base = wanted.base_and_bonus().0;
    let ware = match words::find("item", base, wares) {
        _ if wanted.quoted => words::find_exact(base, wares),
        Ok(ware) => Some(ware),
        Err(Miss::Unknown { .. }) => None,
        Err(ambiguous) => refuse!("{ambiguous} For something else of that name, put it in double quotes."),
    };
    wanted.item(ware)
}

/// An item as a sheet or a table lists it: listed only if the whole name matches.
pub fn on_paper<R: Rules>(campaign: &Campaign<R>, words: &[Word]) -> Result<Item, Refusal> {
    let wanted = Wanted::read(words, &campaign.library.wares)?;
    wanted.item(words::find_exact(wanted.base_and_bonus().0, &campaign.library.wares))
}

/// The first stack of that name in a pack.
fn stack<R: Rules>(campaign: &Campaign<R>, id: Id, wanted: &Wanted) -> Result<usize, Refusal> {
    let gear = &campaign.pack(id)?.gear;
    let by_alias = || gear.position(&words::find_exact(&wanted.name, &campaign.library.wares)?.name);
    let exact =
        words::find_exact(&wanted.name, gear.0.iter().zip(0..)).map(|(_, index)| index).or_else(by_alias);
    match exact
        .map_or_else(|| words::find("item", &wanted.name, gear.0.iter().zip(0..)).map(|(_, index)| index), Ok)
    {
        Ok(index) => Ok(index),
        Err(Miss::Unknown { typed, nearest, .. }) => {
            let advice = if nearest.is_empty() {
                "Use buy or give first.".into()
            } else {
                format!("Try {}.", listed(nearest, "or"))
            };
            Err(Refusal::Supplies(format!("{} has no {typed}. {advice}", campaign.name_of(id))))
        }
        Err(ambiguous) => Err(ambiguous.into()),
    }
}

/// Refuses more than the stack holds.
fn how_many<R: Rules>(campaign: &Campaign<R>, id: Id, index: usize, wanted: &Wanted) -> Result<i64, Refusal> {
    let item = &campaign.pack(id)?.gear.0[index];
    let count = wanted.count_of(item);
    if count > item.count.get() {
        refuse!("{} has only {}.", campaign.name_of(id), counted(item.count.get(), &item.name));
    }
    Ok(count)
}

/// Where the item is in a pack, and how many are meant.
pub fn carried<R: Rules>(campaign: &Campaign<R>, id: Id, words: &[Word]) -> Result<(usize, i64), Refusal> {
    let wanted = Wanted::read(words, &campaign.pack(id)?.gear.0)?;
    let index = stack(campaign, id, &wanted)?;
    Ok((index, how_many(campaign, id, index, &wanted)?))
}

pub const WHICH: &str = "which";

/// For an item that is to leave the pack. Where stacks share its name, this asks which.
pub fn singled_out<R: Rules>(play: &mut Play<R>, id: Id, args: &Args, param: Param) -> Played<(usize, i64)> {
    let gear = play.pack(id)?.gear.0.clone();
    let wanted = Wanted::read(args.words(param), &gear)?;
    let name = stack(play, id, &wanted).ok().map(|first| words::fold(&gear[first].name));
    let namesakes: Vec<_> = (0..gear.len()).filter(|at| Some(words::fold(&gear[*at].name)) == name).collect();
    let [first, _, ..] = namesakes[..] else { return carried_or_granted(play, id, args.words(param)) };
    let choice = |(at, number): (&usize, i64)| {
        let item = &gear[*at];
        let marks = [
            (!item.note.is_empty()).then(|| item.note.clone()),
            item.value.map(|value| value.to_string()),
            (item.bonus.get() != 0).then(|| format!("{:+}", item.bonus.get())),
        ];
        let marks: Vec<_> = marks.into_iter().flatten().collect();
        Choice::new(number, if marks.is_empty() { "plain".into() } else { marks.join(", ") })
    };
    let choices: Vec<_> = namesakes.iter().zip(1..).map(choice).collect();
    let how = listed(choices.iter().map(|one| format!("{WHICH}={} ({})", one.value, one.note)), "or");
    let number = match args.field_text(WHICH) {
        Some(number) => number.to_owned(),
        None => play.need(&format!("Which {}?", gear[first].name), &how, choices.clone(), false)?,
    };
    let Some((&index, _)) = namesakes.iter().zip(choices).find(|(_, one)| one.value == number) else {
        refuse!("Use {how}.");
    };
    Ok((index, how_many(play, id, index, &wanted)?))
}

/// As `carried`, but if the referee overrules a lack, the item turns up.
pub fn carried_or_granted<R: Rules>(play: &mut Play<R>, id: Id, words: &[Word]) -> Played<(usize, i64)> {
    match carried(play, id, words) {
        Err(Refusal::Supplies(lack)) => {
            play.refuse_unless_overruled(lack)?;
            let item = any(play, words)?;
            let count = item.count.get();
            Ok((play.pack_mut(id)?.gear.add(item)?, count))
        }
        found => Ok(found?),
    }
}

pub fn price_list<R: Rules>(campaign: &Campaign<R>, buyer: Option<Id>, factor: i64) -> Vec<Choice> {
    let buyer = buyer.and_then(|id| campaign.characters.get(&id));
    let choice = |ware: &Ware| {
        let barred = buyer.is_some_and(|buyer| R::bars(campaign, buyer, &ware.item()).is_some());
        let about = if barred { "not usable".to_owned() } else { ware.described() };
        Choice::new(&ware.name, format!("{}  {about}", Money::cp(ware.price.copper() * factor)).trim_end())
    };
    campaign.library.wares.iter().map(choice).collect()
}

/// The actor's items that `wanted` lets through.
pub fn in_pack<R: Rules>(campaign: &Campaign<R>, args: &Args, wanted: impl Fn(&Item) -> bool) -> Vec<Choice> {
    let items = args.actor().and_then(|id| campaign.pack(id).ok()).into_iter().flat_map(|pack| &pack.gear.0);
    let note = |item: &Item| {
        if item.count.get() > 1 { format!("×{} {}", item.count, item.note) } else { item.note.clone() }
    };
    items.filter(|item| wanted(item)).map(|item| Choice::new(&item.name, note(item))).collect()
}
