//! What a sentence of the rule language says. This serves the engine, and is not yet stable.

use strum::EnumString;

use crate::{Name, Part, Pos};

#[derive(Debug)]
pub enum Sentence {
    Set {
        key: String,
        value: String,
    },
    Repeal(u32),
    Once(Clause),
    When(Trigger, Clause),
    /// The new cost is the usual one plus or minus the amount, or with no sign the amount itself.
    Cost {
        deed: Deed,
        amount: Amount,
        sign: Option<Sign>,
        condition: Condition,
    },
    Ban(Deed, Condition),
    /// Says that players or squares have something.
    Declaration,
    Part(Name, Part),
    Order(NewOrder),
    Prose,
}

impl Sentence {
    pub fn lasts(&self) -> bool {
        !matches!(self, Sentence::Set { .. } | Sentence::Repeal(_) | Sentence::Once(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Trigger {
    #[strum(serialize = "a bot digs")]
    Digs,
    #[strum(serialize = "a bot moves")]
    Moves,
    #[strum(serialize = "a bot waits")]
    Waits,
    #[strum(serialize = "a bot hits")]
    Hits,
    #[strum(serialize = "a bot is hit")]
    IsHit,
    #[strum(serialize = "a bot is created")]
    IsCreated,
    #[strum(serialize = "a bot is scrapped")]
    IsScrapped,
    #[strum(serialize = "a bot is destroyed")]
    IsDestroyed,
    #[strum(serialize = "a bot finds a Shiny Thing")]
    FindsShiny,
    #[strum(serialize = "a bot finds a Part")]
    FindsPart,
    #[strum(serialize = "a bot gives a Part")]
    GivesPart,
    #[strum(serialize = "a Mound collapses")]
    MoundCollapses,
    /// Once for each square of the Mound.
    #[strum(serialize = "a square collapses")]
    SquareCollapses,
    #[strum(serialize = "a proposal passes")]
    ProposalPasses,
    #[strum(serialize = "a proposal fails")]
    ProposalFails,
    /// Once for each ballot that counts, at the tally.
    #[strum(serialize = "a player votes")]
    Votes,
    /// At the end of each nweek whose number this divides.
    #[strum(disabled)]
    Every(u32),
    #[strum(disabled)]
    EndOf(u32),
}

/// What can be banned, or made to cost more or less.
#[derive(Clone, Debug, PartialEq, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Deed {
    #[strum(serialize = "move", serialize = "moves")]
    Move,
    #[strum(serialize = "dig", serialize = "digs")]
    Dig,
    #[strum(serialize = "hit", serialize = "hits")]
    Hit,
    Create,
    Scrap,
    Wait,
    Attach,
    Detach,
    Drop,
    #[strum(serialize = "pick up")]
    PickUp,
    Give,
    Vote,
    Propose,
    #[strum(disabled)]
    Use(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Sign {
    More,
    Less,
}

#[derive(Debug)]
pub struct NewOrder {
    pub word: Name,
    pub blanks: Vec<Blank>,
    pub price: Option<(u32, Stock)>,
    pub clause: Clause,
}

impl NewOrder {
    /// Such as "tip PLAYER NUMBER".
    pub fn signature(&self) -> String {
        self.blanks.iter().fold(self.word.to_string(), |text, blank| format!("{text} {blank}"))
    }
}

/// What a player fills in after the word of a new order.
#[derive(Clone, Copy, Debug, PartialEq, EnumString, strum::Display)]
#[strum(ascii_case_insensitive, serialize_all = "UPPERCASE")]
pub enum Blank {
    Square,
    Player,
    Number,
}

#[derive(Debug, Default)]
pub struct Clause {
    /// Whether it is run with each player in turn as "the player".
    pub is_for_each: bool,
    pub condition: Condition,
    pub one_time_in: Option<u32>,
    pub effects: Vec<Effect>,
}

/// Alternatives, in one of which every test must hold. With none, it always holds.
pub type Condition = Vec<Vec<Test>>;

#[derive(Debug)]
pub enum Test {
    /// The two are the same player, or with `false` are not.
    Same(Who, bool, Who),
    Is(Who, Trait),
    /// Some other player than "the player" has these traits, or with `false` none has.
    Another(bool, Vec<Trait>),
    Compare(Amount, Comparison, Amount),
    Square(bool, Look),
}

#[derive(Clone, Copy, Debug, PartialEq, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Comparison {
    #[strum(serialize = "at least")]
    AtLeast,
    #[strum(serialize = "at most")]
    AtMost,
    #[strum(serialize = "more than")]
    MoreThan,
    #[strum(serialize = "less than")]
    LessThan,
    Exactly,
    Not,
}

impl Comparison {
    pub fn holds(self, left: u32, right: u32) -> bool {
        match self {
            Comparison::AtLeast => left >= right,
            Comparison::AtMost => left <= right,
            Comparison::MoreThan => left > right,
            Comparison::LessThan => left < right,
            Comparison::Exactly => left == right,
            Comparison::Not => left != right,
        }
    }
}

/// What a square can be.
#[derive(Clone, Copy, Debug, PartialEq, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Look {
    Filled,
    Open,
    Empty,
    #[strum(serialize = "a tunnel", serialize = "tunnel")]
    Tunnel,
    #[strum(serialize = "on the edge")]
    OnEdge,
    /// Of the player's bot.
    #[strum(disabled)]
    Within(u32),
}

#[derive(Debug)]
pub enum Who {
    Role(Role),
    /// The player with whom the square is marked.
    Mark(Name),
    Named(Name),
    Group {
        is_random: bool,
        is_others: bool,
        traits: Vec<Trait>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Role {
    #[strum(serialize = "the player")]
    Player,
    #[strum(serialize = "the culprit")]
    Culprit,
    #[strum(serialize = "the target")]
    Target,
    #[strum(serialize = "the author")]
    Author,
    #[strum(serialize = "the leader")]
    Leader,
    #[strum(serialize = "the loser")]
    Loser,
    Nobody,
}

#[derive(Debug)]
pub struct Trait {
    pub is_wanted: bool,
    pub kind: TraitKind,
}

#[derive(Debug)]
pub enum TraitKind {
    Is(Situation),
    Within(u32),
    HasBot,
    HasPart(Name),
    Has(Comparison, u32, Stock),
    HasMost(Stock),
    HasLeast(Stock),
}

#[derive(Clone, Copy, Debug, PartialEq, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Situation {
    #[strum(serialize = "in a tunnel")]
    InTunnel,
    #[strum(serialize = "in the sun")]
    InSun,
    /// As the player's bot.
    #[strum(serialize = "in the same tunnel")]
    InSameTunnel,
    /// By the Collapse that is spoken of.
    Crushed,
    #[strum(serialize = "in favour")]
    InFavour,
    Opposed,
    /// Has taken no step in this nweek.
    Idle,
}

/// Something that each player has a number of.
#[derive(Clone, Debug, PartialEq, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Stock {
    #[strum(serialize = "points", serialize = "point")]
    Points,
    Energy,
    Bandwidth,
    #[strum(serialize = "Shiny Things", serialize = "Shiny Thing")]
    Shiny,
    /// These three can only be read. Digs and moves are those of this nweek.
    #[strum(serialize = "digs", serialize = "dig")]
    Digs,
    #[strum(serialize = "moves", serialize = "move")]
    Moves,
    #[strum(serialize = "parts", serialize = "part")]
    Parts,
    #[strum(disabled)]
    Counter(Name),
}

impl Stock {
    /// Its name, after a number.
    pub fn words(&self, number: u64) -> &str {
        let [one, many] = match self {
            Stock::Points => ["point", "points"],
            Stock::Energy => ["Energy"; 2],
            Stock::Bandwidth => ["bandwidth"; 2],
            Stock::Shiny => ["Shiny Thing", "Shiny Things"],
            Stock::Digs => ["dig", "digs"],
            Stock::Moves => ["move", "moves"],
            Stock::Parts => ["Part", "Parts"],
            Stock::Counter(name) => [name.as_str(); 2],
        };
        if number == 1 { one } else { many }
    }
}

impl serde::Serialize for Stock {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.words(2))
    }
}

/// `times` of a quantity, or of one, divided by `per` and rounded down.
#[derive(Debug)]
pub struct Amount {
    pub times: u32,
    pub of: Option<Quantity>,
    pub per: u32,
}

#[derive(Debug)]
pub enum Quantity {
    Figure(Figure),
    /// The number with which the square is marked.
    Mark(Name),
    Of(Who, Stock),
    /// Of the player whom the effect befalls.
    Their(Stock),
    /// From 1 to this.
    Roll(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Figure {
    Height,
    Size,
    Ayes,
    Noes,
    Number,
    Nweek,
    #[strum(serialize = "usual cost")]
    UsualCost,
}

#[derive(Debug)]
pub enum Place {
    /// The square that the sentence speaks of.
    Here,
    At(Pos),
    Under(Who),
    Random(Option<Look>),
    Each(Option<Look>),
}

#[derive(Clone, Copy, Debug, PartialEq, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum WhichMound {
    #[strum(serialize = "the")]
    Here,
    #[strum(serialize = "a random")]
    Random,
    #[strum(serialize = "the largest")]
    Largest,
}

#[derive(Debug)]
pub enum Effect {
    Player(Who, Fate),
    Square(Place, Reshaping),
    Collapse(WhichMound),
    MarkPlayer(Name, Who),
    MarkNumber(Name, Amount),
}

/// What befalls a player.
#[derive(Debug)]
pub enum Fate {
    Gains(Amount, Stock),
    Loses(Amount, Stock),
    Pays(Amount, Stock, Who),
    IsSet(Stock, Amount),
    /// With no name, a random one.
    GainsPart(Option<Name>),
    LosesPart(Option<Name>),
    LosesBot,
    IsMoved(Place),
    Swaps(Who),
    Wins,
}

#[derive(Debug)]
pub enum Reshaping {
    Rises(Amount),
    Sinks(Amount),
    Fills,
    Opens,
}
