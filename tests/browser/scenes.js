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
