TOPICS = {
    "Getting started": """\
Dawgie's scenario for Chain Reaction 3.0, by Two Hour Wargames. A company enters a table of nine \
sections to find three possible enemy forces (PEFs), which the bot plays.
**Alone:** type `/skirmish start`. It gives you a company and sets the table.
**With friends:** each makes figures with `/character create`, or takes four with \
`/skirmish company`. Then the GM types `/skirmish start`.
Each round, press **Act** and then **Go**: the draft suggests an order for all your figures. \
**Map** draws the table, and `/turn` shows what you owe.""",
    "Rep and activation": """\
A figure's one score is **Rep**. A test rolls 2d6, and each die at or under Rep passes.
By our stand-in, each round both sides roll a d6, and the higher goes first. The figures in a \
section act only if the best Rep among them is at least their side's die, so keep near your leader.
Example: on company 5, enemy 3, your Rep 4 Hunter can't act, unless the Rep 5 Captain is in the \
same section. `/roll rep` takes a test.""",
    "The table": """\
This is our model. Sections run from 1 in the north-west to 9 in the south-east, and you enter by \
7, 8 or 9. A walk is one section, not diagonally; a run may be two.
The range is 6" within a section, 12" to the next, 17" diagonally, then 24", 27" and 34".
Sections that touch see each other. Farther off, a hill or woods between blocks the view, and so \
do woods at either end. Woods and hills are cover. A figure faces the way it last moved or shot.
Example: from 8 you see 2 at 24" if 5 is clear and neither end is wooded.""",
    "PEFs and the enemy": """\
A PEF starts in sections 1 to 6, and its Rep is the lower of 2d6. When active it may creep towards \
you. Once seen, it becomes the force that the GM prepared with `/skirmish force`, or a rolled one.
By stand-in tables, each active group advances, takes cover or hangs back. Set **Enemy** to GM in \
`/campaign settings` to play them by hand. Resolve every PEF and clear the table to win.
The GM's own foes: `/npc create name: Sniper stats: rep 5, armour: mail gear: Bow, Knife`, then \
`/npc save` to hide copies under a PEF.
Example: a Rep 4 PEF rolls 3 and 2, passes both, and moves a section towards you.""",
    "Shooting": """\
By our stand-in table, roll a d6 for each of the weapon's Targets and add Rep. You need 8; or 9 if \
either of you ran, or they are prone, charging or your second target; or 10 for snap fire, cover \
or a third target. Shot rolls six dice and keeps three. Two 1s empty a gun.
Each hit rolls a d6: 1 is obviously dead, up to the Impact is out of the fight, and more is \
knocked down, with a test to be merely stunned.
Example: Rep 4 needs a 4 in the open and a 6 against cover. Try `/odds bow+cover`.""",
    "Reactions": """\
The bot plays these for both sides, by stand-in tables. Move into a foe's view and they test \
**In Sight**, and may shoot first. Whoever is missed tests **Received Fire**: they shoot back, \
duck if outgunned, hunker down or flee. That goes on until someone is hit or stops shooting. \
**Every die** shows the tests behind each line.
Example: you miss a Rep 4 Bandit, who rolls 3 and 5. That is pass 1, so he snap fires back.""",
    "Melee": """\
**Charge** a foe in your section or the next. By our stand-in, each rolls Rep dice, and 1 to 3 \
succeed. A shield adds a die. You lose one for the lower Impact, and one if the foe has armour or \
a shield. The winner rolls damage, with the margin as Impact. A tie locks you together.
Example: at Rep 4, a knife against an axe and shield is 2 dice against 5.""",
    "Reloading": """\
Bows, slings, crossbows, the blunderbuss and spare thrown weapons test after each shot. Pass 2 is \
ready at once, though a crossbow or blunderbuss waits until next active, as all do on pass 1. \
Pass 0 tries again then. An empty gun or a misfire takes the **Reload** order. A thrown weapon \
lies where it fell until you pick it up.
Example: a Rep 4 archer rolls 2 and 5, so the bow can't answer any fire until next active.""",
    "Armour and shields": """\
Modern armour and shields count as cover against every ranged attack, and metal plates against a \
blunderbuss. Primitive armour and shields weaken missiles, which we take as 1 less Impact, and do \
nothing against modern guns; such a shield weakens a blunderbuss too. A shield guards only the \
front and takes up a hand, so revolvers snap fire, and bows and rifles can't be used.
Example: a Rep 4 rifleman needs a 6 against a modern shield's front, and a 4 from behind.""",
    "Stand-in tables": """\
The scenario leans on the base game's tables, which it does not print. Ours are marked as \
stand-ins, and what they decide with a °. `/skirmish tables` shows them all, and lets the GM \
replace any row.
Example: for false alarms, pick **PEF resolution**, then **pass 0**, then **false alarm**.""",
}
