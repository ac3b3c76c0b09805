"""The setting, for /help: what everyone is told, and what only the GM is (I.II, III)."""

PREMISE = """\
It was an ordinary school day until some plutonium got into the cafeteria meat loaf. \
One mushroom cloud later, parts of your home town seem to have slid into Hell, and everyone \
over 13 has been taken over by a demon with a taste for brains. That includes your teacher.
You are the kids of its elementary school. The demons can't possess you, and nobody knows why. No \
help is coming, but the National Guard base next door is deserted, and it is full of hardware \
that you are far too young for.
First get out of class, with whatever the classroom offers. Then arm yourselves, take back the \
school, and start on the rest of the town.
The setting is a satire, played like a cartoon. Swap in a school that you all remember if you \
like, or make the kids older."""

FOR_THE_GM = {
    "The secret": """\
Let the players go on believing in Hell. The explosion really tore a rift in **time**.
Far in the future, a nuclear and biological war leaves the Earth to a new kind of life. These \
"demons" have no bodies. Each borrows a host, reshapes it with the genes that it has collected, \
and moves to another when that one dies. In the end they used up every living thing, and drifted \
for centuries until the rift opened.
So far it leads only to this one town. They are clever, and their brightest are learning to \
steer it to any time and place while the others feed.
They can't possess anyone who has not reached puberty. They don't know why either, and it worries \
them.
**Guns only buy time.** Beat a demon's host and the demon finds a new one, so a favourite villain \
can always come back with another face.""",
    "Ending the invasion": """\
When blasting teachers wears thin, a campaign has two goals to work toward.
1. **Close the rift.** That stops more demons coming, but strands here those who have come.
2. **Learn why children are immune.** The demons mean to find that out too.
Neither is sure to win the war, and the book leaves the how to you and your players. Make each \
one hard: closing the rift is a finale for a whole campaign.
The usual road there: the kids beat their own teacher with what is in the classroom, arm \
themselves at the base, and clear the school. With that for a headquarters they face the town, \
which has many more grown-ups in it.""",
    "Plot ideas": """\
- **A possessed machine.** A demon moves into a computer, and starts to run every gadget in town \
from afar. Next it wants to plug in people.
- **Visitors.** The demons' experiments with the rift fetch dinosaurs, pirates or a robot from the \
future. This is a good first clue that the trouble is time and not Hell.
- **The rescue.** The army arrives with tanks and helicopters, and is possessed on the spot. Now \
the foes shoot back, and there are splendid things to steal.
- **Who put the base there?** Somebody had it built beside a school. Perhaps one of the kids has \
yet to go back and arrange that.
- **Stop the meat loaf.** The kids travel back to prevent the explosion, and find a demon from the \
future causing it. A little paradox goes a long way.
Whatever you run, aim the satire at an institution that has earned it.""",
}
