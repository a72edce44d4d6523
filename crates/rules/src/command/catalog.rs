//! Every command. The doc comments here are also the text of `help` and of the reference page.

use silvercord_dice::RollSpec;

use super::arguments::{Argument, Given, SyntaxError, Visit};
use super::character_line::CharacterLine;
use super::declare::commands;
use super::field::{Section, SheetField};
use super::param::{Layout, Param, Placeholder, Values};
use super::sheet::SheetValues;
use super::spec::{Options, Spec};
use super::value::{
    BEING, Blow, CHECKS, Dreamt, Evening, FORM, FREE_TEXT, INFLUENCE, NamedCheck, NamedForm, PLACE, PLAYER, PlaceField,
    Resistance, SPELL, TEXT, Threat, joined, unlisted,
};
use crate::mechanics::combat::{Axis, Edge};
use crate::mechanics::house::HouseRule;
use crate::mechanics::tactic::Tactic;
use crate::mechanics::upkeep::Check;
use crate::state::{DiceMode, Realm, Side, Spell, Way};
use crate::value::clock::{Clock, Span};
use crate::value::keyword::Switch;
use crate::value::name::{Name, Text};
use crate::value::picture::ChosenPicture;
use crate::value::quantity::{Amount, Copies, Damage, Days, Essence, Fights, Ordinal, PageSize, Size};

/// A command, ready to be carried out. Its `Display` is a line that reads back as the same command.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Command {
    pub action: Action,
    pub options: Options,
}

impl Command {
    /// Its word.
    pub fn verb(&self) -> Verb {
        self.action.verb()
    }

    /// The same command with `--force`.
    #[must_use]
    pub fn forced(self) -> Self {
        Self { options: Options { force: true, ..self.options }, ..self }
    }
}

/// What the referee has one being do, in place of what its tactic would.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Plan {
    Attack(Box<Attack>),
    HoldBack(Name),
}

const NEW_NAME: Placeholder = unlisted("NAME");

commands! {
    "Setting up" {
        /// Adds a character.
        /// Fill in what their own game uses, and leave the rest.
        AddCharacter(name: Name as NEW_NAME) with sheet: |section| Section::OF_CHARACTER.contains(&section) => Spec::anyone("character")
            .example("character Ilse --level 4 --int 15 --wis 11 --cha 9 --spell Sleep:1");

        /// Adds several characters, each from one line.
        /// A line has a name, and then with commas between any of: a class and level, the scores for Int, Wis and
        /// Cha, and spells. A well-known spell needs no level. For spirits it takes `Mana 2, mental 5, knacks Fire`.
        AddParty(lines: Vec<CharacterLine>) => Spec::referee("party")
            .example("party \"Ysolde, Cleric 5, 10 16 12, Light, Bless\" \"Brann, 3, 9 11 14\"");

        /// Adds an inhabitant of the plane.
        /// It needs `--hd`.
        AddMonster(name: Name as NEW_NAME) {
            /// Adds this many, with numbers after the name.
            --count: Option<Copies>,
        } with sheet: |section| Section::OF_MONSTER.contains(&section) => Spec::referee("monster").example("monster Gnat --hd 1/2 --best wis --count 6");

        /// Adds a spirit with no body.
        /// It needs `--rank` and `--essence`.
        AddSpirit(name: Name as NEW_NAME) {
            /// Adds this many, with numbers after the name.
            --count: Option<Copies>,
        } with sheet: |section| Section::OF_SPIRIT.contains(&section) => Spec::referee("spirit")
            .example("spirit Draught --rank 2 --essence 5 --influence Cold");

        /// Corrects a sheet or a running value.
        /// A list that is given replaces the old one. Players can edit their own characters while they are awake.
        Set(being: Name) {
            /// Empties what a flag set, such as silver or spells. It also takes weaknesses, notes, malignant, and
            /// actions for those of this round.
            --clear: Vec<&'static SheetField>,
        } with sheet: |section| !matches!(section, Section::Secrets | Section::ClearOnly) => Spec::anyone("set").example("set Mira --level 6 --clear silver");

        /// Renames a being.
        Rename(name: Name, to: Name as unlisted("NEW")) => Spec::anyone("rename").example("rename Mira Mirabel");

        /// Takes a being out of the game.
        Remove(name: Name) => Spec::referee("remove").example("remove Doubt");

        /// Adds spells to someone awake.
        /// Given none, it brings back their usual list.
        Memorise(name: Name, spells: Vec<Spell>) {
            /// Adds them to the usual ones too.
            --usual: bool,
        } => Spec::anyone("memorise").also(&["memorize"])
            .force("The referee allows it for someone who is not awake.")
            .example("memorise Mira Web:2 \"Magic Missile:1\"");

        /// Withdraws spells or abilities, such as ones cast while awake.
        Unmemorise(name: Name, spells: Vec<Name> as SPELL) {
            /// Takes them from the usual ones too.
            --usual: bool,
        } => Spec::anyone("unmemorise").also(&["unmemorize"]).example("unmemorise Mira Sleep");

        /// Puts a form in a repertoire with no roll.
        Learn(name: Name, form: Name as FORM) => Spec::referee("learn")
            .force("The referee overfills a full repertoire.")
            .example("learn Mira Heron");

        /// Takes a form out of a repertoire.
        Forget(name: Name, form: Name as FORM) => Spec::anyone("forget").example("forget Mira self");

        /// Adds a place, or changes one.
        EditPlace(name: Name as PLACE) {
            /// How it looks from afar.
            --symbol: Option<Text>,
            /// The place that it is part of.
            --within: Option<Name> as PLACE,
            /// What the referee alone is to know of it.
            --note: Option<Text>,
            /// Players learn of it only when they go there, or see someone go.
            --hidden: bool,
            /// Makes it known to all.
            --shown: bool,
            /// Its new name.
            --rename: Option<Name> as unlisted("NEW"),
            /// Empties a field.
            --clear: Vec<PlaceField>,
            /// Removes an empty place. Its parts move out to the place around it.
            --withdraw: bool,
        } => Spec::referee("place").example("place Cellar --symbol \"a trapdoor ajar\" --within Mill");

        /// Chooses another picture for a being as it looks now.
        /// Any word for the picture will do. With none, the picture follows the being's words again.
        ChoosePicture(name: Name, picture: Option<ChosenPicture>) {
            /// Chooses it for one of the being's forms, spells or Influences, or for its binding.
            --of: Option<Name> as unlisted("WORDS"),
            /// The name is a place's. This is for the referee.
            --place: bool,
        } => Spec::anyone("picture").example("picture Mira heron");

        /// Rules that one form, the first, has the better of another.
        Beats(winner: Name as FORM, loser: Name as FORM) {
            /// Forgets that ruling.
            --withdraw: bool,
        } => Spec::referee("beats").example("beats Lantern Fog");

        /// Records a psychological weakness.
        /// It is offered to the referee, never applied unasked.
        RecordWeakness(name: Name, text: Text) {
            /// What a hit on it takes: 2 unless given, or 3.
            --damage: Option<Damage>,
            /// Strikes out the weakness with these words.
            --withdraw: bool,
        } => Spec::referee("weakness").example("weakness Doubt \"plain facts\" --damage 2");

        /// Keeps a note on a being, for the referee alone.
        RecordNote(name: Name, text: Text as FREE_TEXT) {
            /// Strikes out the note with these words.
            --withdraw: bool,
        } => Spec::referee("note").example("note Doubt It was once the abbot's conscience.");

        /// Hides a being from the players, or with flags only those secrets.
        Hide(name: Name) {
            /// Its scores, HP or Essence, and Influences.
            --numbers: bool,
            /// Its recorded weaknesses.
            --weaknesses: bool,
            /// The referee's notes on it.
            --notes: bool,
        } => Spec::referee("hide").example("hide Doubt");

        /// Shows a being to the players who can perceive it, and with flags its secrets too.
        Reveal(name: Name) {
            /// Its scores, HP or Essence, and Influences.
            --numbers: bool,
            /// Its recorded weaknesses.
            --weaknesses: bool,
            /// The referee's notes on it.
            --notes: bool,
        } => Spec::referee("reveal").example("reveal Doubt --numbers");

        /// Says whom a being fights for.
        SetSide(name: Name, side: Side) => Spec::referee("side").example("side Doubt neutral");

        /// Changes a house rule from now on.
        /// `rules house` explains them.
        SetRule(
            rule: HouseRule,
            value: Text as Placeholder::new("VALUE", Values::HouseRuleValues).laid_out(Layout::JoinedWords),
        ) => Spec::referee("rule").example("rule spell-hp linked");

        /// Teaches mind-sense how a piece of table talk is heard.
        TeachPhrase(said: Name as unlisted("SAID"), heard: Option<Text> as unlisted("HEARD")) {
            /// Forgets the phrase.
            --withdraw: bool,
        } => Spec::referee("phrase").example("phrase \"bennies\" \"the favour of the gods\"");

        /// Adds a player's seat.
        /// Joining by invite does this by itself.
        AddSeat(player: Name as unlisted("PLAYER")) => Spec::referee("seat").example("seat Jo");

        /// Removes a player.
        /// Their characters stay.
        RemoveSeat(player: Name as PLAYER) => Spec::referee("unseat").example("unseat Sam");

        /// Gives a player a character, who may be shared with other players.
        Assign(name: Name, player: Name as PLAYER) => Spec::referee("assign").example("assign Mira Sam");

        /// Takes a character who has no player yet.
        /// The house rule claiming can turn this off.
        Claim(name: Name) => Spec::anyone("claim").example("claim Tom");

        /// Takes a character from a player.
        Unassign(name: Name, player: Name as PLAYER) => Spec::referee("unassign").example("unassign Mira Sam");

        /// Chooses how your dice are rolled.
        /// With physical the table asks for the faces, and with off, which is for the referee to choose, it refuses
        /// typed ones.
        SetDice(mode: DiceMode) {
            /// The referee chooses for this player.
            --seat: Option<Name> as PLAYER,
        } => Spec::anyone("dice").example("dice physical");
    }

    "The astral plane" {
        /// Sends characters onto the plane together.
        Project(
            name: Name,
            companions: Vec<Name>,
            /// The way in. It is needed.
            --by: Way,
        ) {
            /// How the first of them pictures themselves. It is their self-image from now on.
            --as_: Option<Name> as FORM,
            /// The same for another of them.
            --and_as: Vec<NamedForm>,
            /// The doctor, or the spell or item.
            --with: Option<Text>,
            /// Results for the spirits' Constitution checks that fall due, in time order. Referee only.
            --gather: Vec<Check> as CHECKS,
        } => Spec::anyone("project").previews()
            .force("The referee waives the price or the training.")
            .example("project Mira --by magic --with \"a silver mirror\"");

        /// Follows an intact cord home.
        Return(name: Name) {
            /// Another who does the same.
            --with: Vec<Name>,
            /// Takes in everyone on that side and in that place who can do the same.
            --all: bool,
        } => Spec::anyone("return")
            .force("The referee sends them home with no cord, or from near death.")
            .example("return Aldous");

        /// Revives a body held near death, which brings its traveller home.
        Revive(name: Name) => Spec::referee("revive")
            .force("The referee brings them home with no cord, however they came.")
            .example("revive Aldous");

        /// Breaks a traveller's cord with no attack, which leaves their body empty.
        CutCord(name: Name) => Spec::referee("cut-cord").example("cut-cord Aldous");

        /// Mends a broken cord with outside help.
        RestoreCord(name: Name) => Spec::referee("restore-cord").example("restore-cord Volg");

        /// Takes a form.
        /// A new one needs a roll under Charisma.
        Shift(name: Name, form: Name as FORM) {
            /// The form that makes room, if the roll succeeds.
            --forget: Option<Name> as FORM,
            /// Wears the new form without keeping it.
            --once: bool,
            /// With a full repertoire, asks what to forget after a success. Players are always asked.
            --ask: bool,
            /// Spends one of the actor's spells, for its level as a bonus.
            --spend: Vec<Name> as SPELL,
        } => Spec::anyone("shift").rolls_dice().previews()
            .force("The referee allows a second shift in a round, or more spells.")
            .example("shift Aldous Lantern --spend Web");

        /// Thinks at a victim.
        /// The axis picks Int, Wis or Cha, for both bonus and AC.
        Attack(name: Name, victim: Name as BEING.labelled("VICTIM"), axis: Axis) {
            /// Attacks the belief that the victim can go home.
            --cord: bool,
            /// Overrides the remembered rulings. From a player, it asks the referee.
            --edge: Option<Edge>,
            /// What a hit on a weakness takes, up to 3. From a player, it asks the referee.
            --damage: Option<Damage>,
            /// Spends one of the actor's spells, for its level as a bonus.
            --spend: Vec<Name> as SPELL,
            /// Spends one of the victim's spells, for the same bonus.
            --feed: Vec<Name> as SPELL,
            /// The thought that is thrown.
            --idea: Option<Text>,
        } => Spec::anyone("attack").rolls_dice().previews()
            .force("The referee allows a second attack in a round, more spells, or a victim elsewhere.")
            .example("attack Aldous Doubt perception --idea \"the fog is lifting\"");

        /// Makes the attacks that these beings' tactics give, one after another, as one move.
        /// With no names it takes every foe who can still attack.
        Act(names: Vec<Name>) {
            /// One being's attack, in the words of `attack`, or its name alone to hold it back. If the victim or the
            /// spell is gone by then, its tactic chooses again.
            --plan: Vec<Plan>,
            /// Each voices its reasoning first.
            --aloud: bool,
            /// Then ends their turn.
            --done: bool,
        } => Spec::referee("act").rolls_dice().previews()
            .force("The referee allows those named a second attack in a round.")
            .example("act --plan \"Doubt Aldous self --feed Web\"");

        /// Takes a traveller or a spirit to any place.
        /// One that is new comes into being.
        Move(name: Name, place: Name as PLACE) {
            /// Another who does the same.
            --with: Vec<Name>,
            /// Takes in everyone on that side and in that place who can do the same.
            --all: bool,
        } => Spec::anyone("move")
            .force("The referee allows a second move in a round.")
            .example("move Aldous \"The Library\"");

        /// Goes where another was seen to go.
        Follow(name: Name, other: Name as BEING.labelled("OTHER")) {
            /// Another who does the same.
            --with: Vec<Name>,
            /// Takes in everyone on that side and in that place who can do the same.
            --all: bool,
        } => Spec::anyone("follow")
            .force("The referee allows a second move in a round, or following with no trail.")
            .example("follow Doubt Volg");

        /// Moves a being with no intact cord into someone's empty body.
        Possess(name: Name, body: Name as BEING.labelled("BODY")) => Spec::anyone("possess").example("possess Doubt Volg");

        /// Throws a body's occupant back onto the plane.
        /// Either the body's owner or its occupant can be named.
        Evict(body: Name as BEING.labelled("BODY")) => Spec::referee("evict").example("evict Volg");

        /// Thinks aloud to the minds in the same place.
        /// Talk of mechanics arrives as fiction, and out-of-game talk not at all. A preview shows how, and who will hear.
        Think(name: Name, text: Text as FREE_TEXT) {
            /// The emotion that comes with it.
            --feeling: Option<Name> as TEXT,
            /// It is all a thought, even if it sounds like out-of-game talk.
            --insist: bool,
            /// The referee lets the projectors hear this thought of a being who is none.
            --shared: bool,
        } => Spec::anyone("think").previews().example("think --feeling dread Aldous I only have 2 HP left");

        /// Begins counting rounds, for all who are on the plane.
        /// Typed dice are the party's and then the foes', or one each in table order, and then those of any tie.
        /// A player can begin one where the foes act by themselves.
        StartEncounter() => Spec::anyone("encounter").rolls_dice().example("encounter --dice 5,2");

        /// Says that a being has finished its turn.
        /// The turn passes once all who share it have.
        Done(name: Name) => Spec::anyone("done").example("done Aldous");

        /// Passes the turn.
        /// After the last, a new round begins.
        NextTurn() {
            /// Results for the spirits' Constitution checks that fall due, in time order.
            --gather: Vec<Check> as CHECKS,
        } => Spec::referee("next").rolls_dice();

        /// Skips to the next round.
        NextRound() {
            /// Results for the spirits' Constitution checks that fall due, in time order.
            --gather: Vec<Check> as CHECKS,
        } => Spec::referee("round").rolls_dice();

        /// Ends the encounter.
        EndEncounter() => Spec::referee("end");
    }

    "Spirits" {
        /// Knocks a character out.
        Knockout(name: Name) => Spec::referee("knockout").example("knockout Mira");

        /// Leaves an unconscious body as a spirit.
        Leave(name: Name) => Spec::anyone("leave").previews().example("leave Tom");

        /// Wakes a body, and its spirit is back at once.
        Wake(name: Name) => Spec::referee("wake")
            .force("The referee wakes a living body whose mind is gone.")
            .example("wake Mara");

        /// Concludes the goal that a dead character's spirit stayed for.
        Conclude(name: Name) => Spec::referee("conclude").example("conclude Mara");

        /// Touches a physical thing through an Influence.
        Touch(
            name: Name,
            thing: Name as unlisted("THING"),
            /// The Influence that the thing relates to. It is needed.
            --influence: Name as INFLUENCE,
        ) {
            /// Acts from Far Away, for 1 more Essence.
            --far: bool,
            /// Goes ahead even if it takes all of the spirit's Essence, which destroys it.
            --last: bool,
        } => Spec::anyone("touch").previews()
            .force("The referee waives rank, Influence and what cannot be paid.")
            .example("touch Mara Brazier --influence Fire");

        /// Turns an Influence into something solid.
        /// Sizes to 5 cost 2 Essence, and every 2 sizes more cost 1.
        Create(
            name: Name,
            thing: Name as unlisted("THING"),
            /// The thing's size. It is needed.
            --size: Size,
            /// The Influence that the thing relates to. It is needed.
            --influence: Name as INFLUENCE,
        ) {
            /// Acts from Far Away, for 1 more Essence.
            --far: bool,
            /// Goes ahead even if it takes all of the spirit's Essence, which destroys it.
            --last: bool,
        } => Spec::anyone("create").previews()
            .force("The referee waives the Influence and what cannot be paid.")
            .example("create Mara Torch --size 1 --influence Fire");

        /// Takes away something that a spirit created.
        Unmake(thing: Name as unlisted("THING"), place: Name as PLACE) => Spec::referee("unmake")
            .example("unmake Torch Threshold");

        /// Binds a spirit to a new object.
        /// The word `body` means its own.
        Bind(name: Name, object: Name as unlisted("OBJECT")) => Spec::anyone("bind").example("bind Mara \"the iron key\"");

        /// Marks a spirit as Far Away from its binding, where it burns 1 Essence an hour.
        Far(name: Name) => Spec::referee("far").example("far Mara");

        /// Marks a spirit as near its binding again.
        Near(name: Name) => Spec::referee("near").example("near Mara");

        /// Says whether a spirit is in our world, where each day costs its rank.
        SetRealm(name: Name, realm: Realm) => Spec::referee("realm").example("realm Mara beyond");

        /// Stops or resumes gathering from the binding.
        Fast(name: Name, fasting: Switch) => Spec::anyone("fast").example("fast Mara on");

        /// Eats the free Essence that a destroyed spirit left.
        Eat(name: Name, food: Name as BEING.labelled("FOOD")) {
            /// Which of the food's Influences to gain, if the meal gives one.
            --influence: Option<Name> as INFLUENCE,
        } => Spec::anyone("eat").previews()
            .force("The referee allows a meal that lies elsewhere.")
            .example("eat Mara Hound");

        /// Declares a spirit a Malignant, and takes it over.
        Malignant(name: Name) => Spec::referee("malignant").example("malignant Mara");

        /// Gives a Malignant back its self, and back to its player.
        Redeem(name: Name) => Spec::referee("redeem").example("redeem Mara");

        /// Records one of the sanity attacks that a character owes.
        Resist(name: Name, result: Resistance) => Spec::anyone("resist").example("resist Mira pass");
    }

    "At the table" {
        /// Passes time, and reports each burn, gathering and destruction.
        /// A preview assumes that unrolled checks fail.
        Wait(duration: Span) {
            /// One spirit's next Constitution check: fail, partial, full, or roll to leave it to the dice.
            --check: Vec<NamedCheck>,
            /// Results for the spirits' Constitution checks that fall due, in time order.
            --gather: Vec<Check> as CHECKS,
        } => Spec::referee("wait").rolls_dice().previews().example("wait 1h 30m");

        /// Corrects the day and the time.
        /// Nothing burns or comes back, as it would with `wait`.
        SetClock(moment: Clock) => Spec::referee("clock").example("clock day 2, 21:30");

        /// Takes Astral HP or Essence.
        /// The amount is a number or any dice.
        Harm(name: Name, amount: Blow) {
            /// Who deals it, such as a spirit or a mage. They need not be at the table.
            --by: Option<Name>,
        } => Spec::referee("harm").rolls_dice().example("harm Mara 1d4 --by Doubt");

        /// Rules that the last hit on a being struck a weakness, and adds the damage.
        WeakHit(name: Name, damage: Damage) => Spec::referee("weak-hit").example("weak-hit Doubt 2");

        /// Turns down what the referee is being offered for a being: more damage, or a change of distance.
        Dismiss(name: Name) => Spec::referee("dismiss").example("dismiss Doubt");

        /// Gives back Astral HP or Essence, up to the maximum.
        Heal(name: Name, amount: Amount) {
            /// Another who does the same.
            --with: Vec<Name>,
            /// Takes in everyone on that side and in that place who can do the same.
            --all: bool,
        } => Spec::referee("heal").example("heal Aldous 1");

        /// Ends a spirit, or a mind on the plane.
        Destroy(name: Name) => Spec::referee("destroy").example("destroy Doubt");

        /// The body dies.
        /// A traveller can never go home, and a spirit stays only for a goal.
        Die(name: Name) {
            /// The goal that the spirit stays for.
            --goal: Option<Text>,
            /// Leaves the goal as an open question. A seated player is always asked.
            --ask: bool,
        } => Spec::referee("die").example("die Mara --goal \"Warn the town\"");

        /// Rolls any dice.
        RollDice(expression: RollSpec) {
            /// Whose roll it is.
            --by: Option<Name>,
            /// Spends one of their spells on the plane, for its level as a bonus.
            --spend: Vec<Name> as SPELL,
            /// Only the roller and the referee see it.
            --secret: bool,
        } => Spec::anyone("roll").rolls_dice()
            .force("The referee allows more spells.")
            .example("roll 1d20+2 --by Aldous --spend Sleep");

        /// Answers an open question.
        /// `questions` shows the answers that each takes.
        Answer(number: u32, words: Text as joined("ANSWER")) {
            /// With yes to an attack: the edge that it gets instead. The answer `plain` grants neither edge nor damage.
            --edge: Option<Edge>,
            /// With yes to an attack: the damage that it gets instead.
            --damage: Option<Damage>,
            /// Takes the words as a goal or a form, even if they read as yes or no.
            --literal: bool,
        } => Spec::anyone("answer").example("answer 1 yes");

        /// Speaks in character, to whoever perceives the speaker.
        Say(name: Name, text: Text as FREE_TEXT) => Spec::anyone("say").example("say Mara Who lit that lamp?");

        /// Talks out of the game, to everyone at the table.
        OutOfGame(text: Text as FREE_TEXT) => Spec::anyone("ooc").example("ooc Back in five minutes.");

        /// Tells everyone what happens.
        Narrate(text: Text as FREE_TEXT) => Spec::referee("narrate").example("narrate The stars lean closer.");

        /// Tells one player something.
        Whisper(player: Name as PLAYER, text: Text as FREE_TEXT) => Spec::referee("whisper")
            .example("whisper Sam You know that voice.");

        /// Points the table screen at one character's group, while the party is split.
        /// Given no name, it shows what all the players know again.
        PointScreen(name: Option<Name>) => Spec::referee("screen").example("screen Mira");

        /// Marks the summary as carried back, so that the next one starts from now.
        Settle(name: Option<Name>) => Spec::referee("settle").example("settle Mira");

        /// Takes back one whole command.
        /// It skips chat, players joining or leaving, and any roll that used no spell.
        Undo() {
            /// Goes ahead only if that log entry is still the one at stake, so that it cannot race a player's move.
            --entry: Option<u64>,
        } => Spec::referee("undo");

        /// Restores what was last taken back.
        Redo() {
            /// Goes ahead only if that log entry is still the one at stake.
            --entry: Option<u64>,
        } => Spec::referee("redo");
    }

    "Adventures" {
        /// Lists the adventure's scenes, or reads one.
        ShowGuide(scene: Option<Ordinal>) => Spec::referee("guide").example("guide 1");

        /// Begins a scene, which brings in its cast and its places.
        BeginScene(number: Ordinal) => Spec::referee("scene").rolls_dice().previews().example("scene 2");

        /// Takes one of the referee's steps, and marks it as done.
        /// It means the adventure's own beings, whatever they are now called, and skips characters that nobody plays.
        TakeStep(number: Ordinal) {
            /// The scene that it is in, if not the one being played. One that has not begun begins.
            --scene: Option<Ordinal>,
            /// Takes a step that is already done.
            --again: bool,
        } => Spec::referee("step").rolls_dice().previews().example("step 1 --scene 1");

        /// Gives the adventure, a scene or a step its title and all of its words.
        /// The number after the last adds a scene or a step, and a table with no adventure gains one.
        WriteSegment(title: Name as unlisted("TITLE")) {
            /// Which scene.
            --scene: Option<Ordinal>,
            /// Which of its steps.
            --step: Option<Ordinal>,
            /// A paragraph to read aloud.
            --aloud: Vec<Text>,
            /// A paragraph for the referee, or of the adventure's blurb.
            --advice: Vec<Text>,
            /// Starts recording in it.
            --record: bool,
        } => Spec::referee("write").example("write \"The Mill\" --scene 1 --aloud \"The wheel turns backwards.\"");

        /// Adds what you do from now on to the adventure's setup, a scene's beginning or a step.
        StartRecording() {
            /// Which scene.
            --scene: Option<Ordinal>,
            /// Which of its steps.
            --step: Option<Ordinal>,
            /// Stops recording.
            --stop: bool,
        } => Spec::referee("record").example("record --scene 1");

        /// Adds the table's beings, places and rulings to the adventure, where it lacks them.
        WriteCast(title: Option<Name> as unlisted("TITLE")) {
            /// The scene that brings them in. Unless given, they are there from the start.
            --scene: Option<Ordinal>,
        } => Spec::referee("write-cast").example("write-cast \"The Mill\"");

        /// Takes a scene, a step or one recorded action out of the adventure.
        StrikeOut() {
            /// Which scene.
            --scene: Option<Ordinal>,
            /// Which of its steps.
            --step: Option<Ordinal>,
            /// Only this action, counting from 1.
            --line: Option<Ordinal>,
        } => Spec::referee("strike-out").example("strike-out --scene 2");

        /// Swaps a scene or a step with the one before it.
        BringForward(scene: Ordinal) {
            /// Which of its steps.
            --step: Option<Ordinal>,
        } => Spec::referee("bring-forward").example("bring-forward 2");

        /// Makes up a native of the plane, a place or a spirit, sized to the party, and adds it.
        Dream(what: Dreamt) {
            /// How great a threat it is: risky unless given.
            --threat: Option<Threat>,
            /// Which one. The next number gives another.
            --seed: Option<u32>,
            /// Where, if not with the party. For a place, the one that it is part of.
            --at: Option<Name> as PLACE,
            /// Unseen by the players.
            --hidden: bool,
            /// Only describes it.
            --describe: bool,
        } => Spec::referee("dream").example("dream native --threat easy");

        /// Suggests a thought to attack with, on each axis.
        SuggestThoughts() {
            /// Which ones. The next number gives others.
            --seed: Option<u32>,
        } => Spec::referee("thoughts");
    }

    "Looking things up" {
        /// Shows a sheet, or the whole table.
        Show(name: Option<Name>) {
            /// The referee looks through this player's eyes.
            --as_: Option<Name> as PLAYER,
        } => Spec::anyone("show").example("show Mira");

        /// Lists what waits for an answer.
        ShowQuestions() => Spec::anyone("questions");

        /// Shows the latest entries of the log.
        ShowLog() {
            /// How many entries: 20 unless given.
            --last: Option<PageSize>,
            /// The referee looks through this player's eyes.
            --as_: Option<Name> as PLAYER,
        } => Spec::anyone("log");

        /// Shows the rules with their marks, and the house rules in force.
        /// Name one, or common, astral, spirits, seeing or house.
        ShowRules(rule: Option<Name> as unlisted("RULE")) => Spec::anyone("rules").example("rules A12");

        /// Lists the commands, or explains one.
        Help(command: Option<Name> as Placeholder::new("COMMAND", Values::Commands)) => Spec::anyone("help")
            .example("help attack");

        /// Gives the chance that the party wins if the two sides fight it out from here.
        ShowOdds() {
            /// How the whole party fights: plain, greedy, beacon, cords or best. Unless given, each by its own tactic.
            --party: Option<Tactic>,
            /// How all the foes fight.
            --foes: Option<Tactic>,
            /// Where the fight is. Unless given, where the latest attack was, or else where most of the party faces foes.
            --at: Option<Name> as PLACE,
            /// If none of the party is at that place, counts them all as if they had gone there.
            --bring: bool,
            /// Counts a character who has not projected yet. With none of the party on the plane, all are counted.
            --with: Vec<Name>,
            /// Simulates this many fights instead of solving.
            --simulate: Option<Fights>,
        } => Spec::anyone("odds").example("odds --foes greedy");

        /// Ranks a being's attacks right now by its side's chance to win.
        Advise(name: Name) {
            /// How the whole of the other side fights. Unless given, each by its own tactic.
            --foes: Option<Tactic>,
        } => Spec::anyone("advise").example("advise Aldous");

        /// Gives a spirit's chance to last each coming day.
        ShowForecast(name: Name) {
            /// How many days: 7 unless given.
            --days: Option<Days>,
            /// Essence that it plans to spend first.
            --spend: Option<Essence>,
        } => Spec::anyone("forecast").example("forecast Mara --days 7");

        /// Gives the exact distribution of any dice.
        ShowChances(expression: RollSpec) => Spec::anyone("chances").also(&["distribution"]).example("chances 4d6dl1");

        /// Says how some words would be drawn.
        ShowSymbol(text: Text as joined("TEXT")) => Spec::anyone("symbol").example("symbol a wolf on fire");

        /// Gives the edge that would be suggested for one form against another, and why.
        ShowMatchup(first: Name as FORM, second: Name as FORM) => Spec::anyone("matchup").example("matchup \"burning wolf\" oak");

        /// Lists what each character carries back to the campaign.
        ShowSummary(name: Option<Name>) => Spec::anyone("summary").example("summary Mira");

        /// Writes the game so far as Markdown.
        ShowRecap() {
            /// The referee looks through this player's eyes.
            --as_: Option<Name> as PLAYER,
            /// Only this evening. A pause of six hours starts a new one.
            --evening: Option<Evening>,
        } => Spec::anyone("recap");

        /// Searches the monsters that all tables share.
        ShowBestiary(search: Option<Text> as joined("WORDS")) => Spec::referee("bestiary").example("bestiary undead");

        /// Brings a monster from the bestiary into the scene.
        Summon(name: Name as joined("MONSTER")) {
            /// How many.
            --count: Option<Copies>,
            /// Where: with the party unless given.
            --at: Option<Name> as PLACE,
            /// Unseen by the players.
            --hidden: bool,
        } => Spec::referee("summon").example("summon Goblin --count 3");

        /// Keeps a being in the bestiary, rested and unhurt.
        Keep(being: Name) {
            /// Its name there.
            --as_: Option<Name> as unlisted("NEW"),
            /// One line about it.
            --about: Option<Text>,
            /// Replaces a different entry of that name.
            --replace: bool,
        } => Spec::referee("keep").example("keep Doubt --about \"It nests in margins.\"");

        /// Changes an entry of the bestiary.
        /// A built-in one is kept underneath.
        Revise(name: Name as unlisted("MONSTER")) {
            /// One line about it.
            --about: Option<Text>,
            /// Empties what a flag set.
            --clear: Vec<&'static SheetField>,
        } with sheet: Section::is_kept => Spec::referee("revise").example("revise Almost --hd 3");

        /// Removes an entry from the bestiary, for good.
        /// A built-in one that was changed goes back to how it was.
        Discard(name: Name as joined("MONSTER")) => Spec::referee("discard").example("discard Goblin");
    }
}
