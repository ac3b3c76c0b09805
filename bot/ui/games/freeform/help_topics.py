TOPICS = {
    "Getting started": """\
Freeform plays whatever rules your GM gives it.
1. The GM types `/freeform rules`, and takes a preset or adds fields to the sheet.
2. Each player types `/character create`, and takes a ready hero or fills in the sheet.
3. `/roll 2d6+cool` rolls with a field of yours, and `/odds` gives the chances.
4. For a fight, the GM uses `/npc add` and `/combat start`. From there it is all buttons.
Lost? `/turn` shows what you owe, with the buttons to do it.""",
    "Rolling with fields": """\
A field goes wherever a number does: `2d6+cool`, `1d100<=stealth`, or `(body+1)d6>=5` for a number \
of dice. That works in `/roll`, `/odds`, `/call`, macros, and `[[ ]]` in a post.
If the rules have a usual roll, a field alone is enough. A named roll takes one after a `+`.
Example: `/roll cool+1`, `/roll might vs 12` or `/roll defy+cool`. `/freeform rules` lists them.""",
    "Your sheet": """\
`/character edit` changes it. `3` or `=-1` sets a number, `+1` adds, and `-=5` takes \
5 away. On a track, such as hit points, `-3` takes 3 and `8/12` sets \
both ends. A value from a formula follows the others by itself.
Example: `/character edit field: Stress value: +1`""",
    "Making fields": """\
The GM adds them in `/freeform rules`, or with `/freeform field`. The start says what kind it is: \
`3` a number, `d8` dice, `10/10` a track that runs down, `0/5` one that fills, and `text`.
A formula takes other fields, `+ - * /`, `min`, `max`, `floor`, `ceil` and `round`. Start it \
`full` or `empty` to make it a track's maximum. Changing a field never takes a value off a sheet.
Example: `/freeform field name: Defence formula: 10 + max(Agility, Armour)`""",
    "Named rolls": """\
The GM adds them in `/freeform rules`. A `?` stands for whatever the roller adds, and a field \
alone goes into the one that is marked as usual. Bands name the results, and the lowest fails.
Example: `2d6 + ?`, with `6 or less: Trouble`, `7 to 9: At a cost` and `10 or more: Yes`.""",
    "Fights and actions": """\
The GM gives an initiative roll, the track that damage comes off, and actions. An action has a \
roll, a number from the target's sheet to reach, and damage, which can use `margin` and \
`their Armour`, or start with `heal`. Whoever's track runs out is down.
With no actions, press **Something else…** to say what you do, and the GM rules on it.
Example: roll `1d20 + Might`, against `Defence`, damage `Weapon + Might`.""",
    "Foes": """\
`/npc add` has the `blank` template, and those of a preset or a file. `/npc create` takes any of \
the sheet's fields, even one with a formula, and `/npc save` keeps that foe for next time.
Example, with the d20 preset: `/npc create name: Troll stats: might 4, hp 30 gear: a big club`""",
}
