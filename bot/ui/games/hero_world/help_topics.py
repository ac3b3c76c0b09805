TOPICS = {
    "Getting started": """\
Hero World is a superhero game by Teknolog 2.
1. Each player types `/character create`, and rolls up a hero or takes a ready one.
2. `/roll speed` makes a check from your sheet, and `/odds` gives the chances.
3. For a fight, the GM uses `/npc add` and `/combat start`. From there it is all buttons.
4. Your sheet has the **Shop**, **Supergroups** and the **World**.
For a ready mission, the GM types `/adventure scene:start`. With no GM, use \
`/campaign start run_by:bot`.
Lost? `/turn` shows what you owe, with the buttons to do it.""",
    "Making a hero": """\
Pick a race, roll 3d6 for each score, take your powers, then roll for Karate and money. Galaga \
(30%) and Karate (40%) get one try each. The builder keeps every roll, even if you close it.
Our rulings: you take 3 powers besides your race's (the **Powers** setting), and may reroll or \
play a trainee if no ability reaches 16.
Example: a Giant rolls 5, 5 and 5 for Strength, and has 16.""",
    "Checks and high scores": """\
Roll a d20 **under** the score; equal fails. A modifier is added to the score.
Speed 18 can travel back in time. We take 18 as the mark for the others too: Agility goes first, \
Perception always hits, and with Strength a natural 20 that hits in melee knocks out.
Example: with Speed 16, `/roll speed` passes on 1 to 15, and `/roll speed-2` on 1 to 13.""",
    "Fights": """\
Everyone rolls a d6 for initiative, once a fight. To attack, both sides roll a d20 and add 1 for \
each point of Agility over 15; armour adds 2 to the dodge. The attacker must roll higher.
Karate does 1d8. Street fighting does 1d4−1, or 1d6 at Strength 16. At long range, which the GM \
sets in **GM tools**, fists and melee weapons can't reach.
Our ruling: 0 Hit Points is a knockout, and `/heroworld rest` restores them all.
Example: Agility 17 rolls 10, for 12, and hits a dodge of 11. `/odds attack vs 16 with armour` \
gives the chances against such a foe.""",
    "Range on a map": """\
Our rulings: on a map from `/map new`, short range is the next square, and long range is anything \
further that you can see. You can move your Speed in yards before you act, or twice that if you \
only move. Pick where in the **Move** menu, or leave it and you go just as far as the attack needs.
Example: with Speed 10, you can punch a foe who is 12 yards off. At 14, it takes a beam.""",
    "Powers and bombs": """\
A power or bomb used on someone takes the same roll as an attack. One used on yourself takes the \
turn, and no roll. Your sheet and the Action menu say what each does.
Our rulings: most leave a condition for a few turns. Sleeping gas costs 3 turns, unless they are \
hurt. Poison gas does 2 damage a round, and tear gas is −3 to attack and dodge. Impervious stops \
fire, Energy Resistance halves energy, and Invulnerability halves all but poison. The GM can give \
or end a condition by name with `/combat effect`. A dormant Sigmus can't act, and a Homo Sigmus at \
0 loses only its body.
Example: an Energy Beam rolls 7 against Energy Resistance, and does 3.""",
    "The shop": """\
`/heroworld buy` opens the shop: weapons, gear, cybernetics, vehicles and their modifications. \
`/heroworld drop` uses up or discards a thing. Rare things wait for the GM's approval, and the GM \
grants money with `/heroworld award`.
Example: `/heroworld buy item: Pontoons vehicle: Jeep` costs $200.""",
    "Experience": """\
The GM awards Experience Points with `/heroworld award`: a crime is worth 100 or 150, a mystery \
175 or 200, a villain 300 or 350, a supervillain 500 and a hostile alien 750. Each 500 raises a \
score of your choice by 1, from your sheet or with `/heroworld improve`.
Example: a small crime and a strong villain make 450 EP. An easy mystery makes 625: a point.""",
    "Supergroups": """\
`/heroworld groups` lets you found, join or leave one, and vote. More than half of the members \
must vote for a newcomer or a new leader. The X-Men and the Justice League take anyone at once. \
If the leader leaves or is retired, the members choose another.
Example: in a group of four, 2 votes for and 2 against turn you down, and 3 for let you in.""",
    "Worlds": """\
`/heroworld generate` rolls a population of 1d10 billion, and a type and scenario unless the GM \
picks them. **Describe it** adds a map, a briefing and the area. `/heroworld world` shows it all.
Example: 7, 2 and 4 make a desert world of 7 billion, with a war to stop.""",
    "Villains": """\
A villain's sheet is like a hero's, and any score left out is 10. Only villains can use the \
Meteorite Ray and the Anti-Hero Ray.
Example: `/npc create name: Frostbite stats: agility 16, hp 14, powers: Shape Ice, Flight \
gear: Anti-Hero Ray, Armour`""",
}
