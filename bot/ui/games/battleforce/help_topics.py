TOPICS = {
    "Getting started": """\
Battleforce Chronicles is a rules preview by Battleworlds Gaming Studio.
1. Each player types `/character create`, and takes John or types their own scores.
2. `/roll agility vs 12` rolls from your sheet, and `/odds` gives the chances.
3. For a fight, the GM uses `/npc add` and `/combat start`. From there it is all buttons.
Lost? `/turn` shows what you owe, with the buttons to do it.""",
    "Attacks": """\
**Attack Value** is an attribute + the weapon's bonus + its skill. **Defence Value** is Agility + \
Dodging + Armour Rating. As we read the book, you hit if d20 + AV is higher than their d20 + DV, \
and a tie misses. The **Defence** setting makes the DV a fixed number instead.
The book has no damage or initiative, so the GM enters damage, and the order is our own: \
d20 + Agility + Karma, once a fight. A map shows positions alone: move from **Map** at any time.
Example: John's AV is 6 and a raider's DV is 6. John rolls 13 and the raider 10: 19 beats 16.""",
    "Checks": """\
The book has no general check. Ours is d20 + attribute + skill + Karma, which must beat the GM's \
number. A 1 or a 20 is nothing special.
Example: `/roll agility+acrobatics vs 15`. For an attack's chances, `/odds eagle vs dv 8`.""",
    "Epic Story Points": """\
You start with one. Spend it before or after the roll, to succeed at anything \
(`/battleforce epic`), to hit with a stage 4 critical, or to escape a hit, even an epic one. A \
month's rest or the adventure's end restores them, and the GM raises the maximum as you level up.
Example: John misses, presses **Epic hit**, and has 0 left until `/battleforce rest`.""",
    "Karma": """\
Karma starts at 0 and is added to every d20, defence too. The GM counts deeds with \
`/battleforce deed`. An evil one costs a point and a good one earns a point, but below 0 a point \
takes two.
Example: at −1, three good deeds lead to −1, 0 and then +1.""",
    "The Meditation Retreat": """\
At an adventure's end, `/battleforce retreat` spends a month to clear all negative Karma. Roll at \
least your Psyche + the Karma you owe + the months you have failed, or a 20. Yes, a high Psyche \
makes it harder: the book says to roll over it. Failed months still count if you leave and \
return, until good deeds have won back a point of Karma.
Example: Psyche 8 with Karma −1 needs a 9, and next month a 10.""",
    "Your sheet": """\
`/character edit` changes it. **Skills**: `Pistols 2, Dodging 1`, or `+Climbing 2` to add one. \
**Weapons**: the book's by name, or your own as `Axe +1 (Muscle Axes)`. **Armour**: \
`Scrap plate 5`. If your table has a number for **Health**, that much damage takes you out.
Example: `/npc create name: Boss stats: muscle 6, agility 2, armour 5 gear: Uzi`""",
}
