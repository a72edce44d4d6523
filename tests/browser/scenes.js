// Tables for the tests to start from.

/** Sam's caster and Jo's fighter face a predator, while something hides. */
export const FIGHT = [
  "character Mira --level 5 --int 16 --wis 10 --cha 9 --spell Fireball:3 --spell Web:2 --spell Sleep:1 " +
    "--mana 2 --mental 4 --knack Fire",
  "character Volg --level 3 --int 5 --wis 11 --cha 13 --mana 1 --mental 5 --knack Iron --goal Home",
  "assign Mira Sam",
  "assign Volg Jo",
  "monster Doubt --hd 8 --best int --worst wis --form Fog --ability Dread:1h",
  "project Mira Volg --by magic",
];

/** The same, with a spirit, free Essence and a far place, so that every kind of thing is drawn. */
export const MIXED = [
  ...FIGHT,
  "return Volg",
  "knockout Volg",
  "leave Volg",
  "spirit Hound --rank 3 --essence 4 --influence Hunger",
  "destroy Hound",
  'place Mill --symbol "a wheel that turns backwards"',
  "monster Lurker --hd 2 --hidden",
  "weakness Doubt facts",
  "attack Mira Doubt perception --dice 15",
  "think Mira I keep rolling badly",
  "ooc Who wants tea?",
  "encounter --dice 6,1",
];

/** Five travellers against six foes, in a place with scenery. */
export const CROWD = [
  'place "The Kitchen" --symbol "a crooked house"',
  ...[
    'Volg --level 5 --int 5 --wis 11 --cha 13 --form "a wolf on fire"',
    'Mira --level 5 --int 16 --wis 10 --cha 9 --form "silver axe" --spell Fireball:3 --spell Web:2 --spell Sleep:1',
    "Agnes --level 5 --int 11 --wis 15 --cha 12 --form goose --class cleric --spell Light:1",
    'Quill --level 3 --int 14 --wis 9 --cha 10 --form "winged lantern" --spell "Magic Missile:1"',
    "Orla --level 4 --int 10 --wis 12 --cha 14",
  ].map((sheet) => `character ${sheet} --at "The Kitchen"`),
  ...[
    '"Old Habit" --hd 8 --form "a huge oak"',
    "Pending --hd 5 --form scissors",
    '"Late Fee" --hd 4 --form hourglass --ability Dread',
    'Rumour --hd 3 --form "a swarm of moths"',
    'Regret --hd 6 --form "ice dragon"',
    'Landlord --hd 7 --form "skeleton king"',
  ].map((sheet) => `monster ${sheet} --at "The Kitchen"`),
  "assign Volg Jo",
  "assign Mira Sam",
  "project Volg Mira Agnes Quill Orla --by magic",
  "encounter --dice 6,1",
];
