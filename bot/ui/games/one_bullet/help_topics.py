TOPICS = {
    "Getting started": """\
One Bullet is a modern military game by an unnamed forum author. One hit can end you.
1. Each player types `/character create`, and takes a ready soldier or builds one.
2. `/roll stealth` rolls from your sheet, and `/odds` gives the chances.
3. For a fight, the GM uses `/npc add` and `/combat start`. From there it is all buttons.
For a ready mission, the GM types `/adventure scene:start`. With no GM, use \
`/campaign start run_by:bot`.
Lost? `/turn` shows what you owe, with the buttons to do it.""",
    "Star dice and Power": """\
Roll a die for each point of Might (anything physical), Agility (shooting only) or Wisdom \
(anything mental, and stealth), and one more for each trait that applies. A die shows ⭐ one time \
in three, and one star does most jobs. The first die can also show 🌙, a star with a good twist, \
or 💀, a blank with a bad one. Each point of **Power** buys a star, and comes back next session.
Example: `/roll lock picking+power vs 2` adds your lock gun, spends 1 Power and needs 2 stars.""",
    "Shooting": """\
Difficulty up to 1 needs one star, 2 or 3 needs two, and 4 or more needs three. It starts at 0, \
with +1 each for a head or limb, cover, a moving target, moving yourself, a crouched or prone \
target, very long range and being lower. Being higher is −1. Your own wounds add 1, or 2 below \
half Life. Armour, and cover that you shoot through, take dice away before you roll.
**Act** shows the chance for each body part, and warns you of a shot that cannot hit.
Example: Agility 3 at a vest leaves 1 die, a 33% chance. At the head it is 3 dice, and 70%.""",
    "Wounds and first aid": """\
The torso costs 3 Life. An arm costs 1 and the weapon, and a leg costs 1 and drops you prone. The \
head kills an NPC, and takes a player to 0 Life, where only a hospital can help. A knife does 1 \
damage a star. A vest takes 2 dice off it, and you can spend 1 Power to defend.
The fallen lie where they fell, and a blast or gas can kill them. **Carry** them to the grid's \
edge, 3 squares a turn.
A first aid kit costs 1 Power and heals a comrade 1 Life a star, up to 1 short of full.
Example: `/onebullet aid target: Vega` rolls 2 stars, and Vega goes from 1 Life to 3.""",
    "Cover and the map": """\
A turn is a move of up to 5 squares, then one deed. **Map** shows who is where. Low cover hides \
your torso and legs, or all of you if you crouch. High cover hides every part, and full cover has \
to be shot through. Up to 2 squares is close range, 7 medium and 14 long.
The GM can set one range for all shots, put anyone anywhere, and build with `/onebullet cover`.
Example: `/onebullet cover square: E5 name: Jeep cover: high dice: 3`""",
    "Walls, dark and rescue": """\
On a map from `/map new`, a move is 10 yards and the bot finds the path. Walls and shut doors stop \
shots and blasts, and you must see your target. **Keep watch** moves, then fires at any foe there.
Our rulings: smoke blocks sight. In the dark you see 4 yards, or 20 with a light. Night vision \
beats the dark, and thermal goggles beat both. A blast kills the fallen, so get to them and \
**Carry** them, 6 yards a turn. They are safe once no foe can see them, or at the map's edge.
Example: Moth falls in the open. You throw smoke, run up, and carry Moth behind it.""",
    "Suppression and area fire": """\
**Suppress** pins everyone behind one piece of cover, or three with an LMG, until your next turn. \
Only range, height and your wounds count. The pinned can't shoot or throw, and anyone who leaves \
takes a hit to the torso.
**Area fire** is one roll at the torso of your target and of one more foe for each star, nearest \
first. Each has their own difficulty and armour.
Example: 2 stars reach three foes. At difficulties 1, 2 and 4, the first two are hit.""",
    "Grenades and explosives": """\
You get two a session, thrown like a shot. A miss lands one square off, and blasts catch friends \
too. Frags do 3 damage unless a reaction roll shows 2 stars. Flash bangs cost a turn. Fire kills \
after two turns unless put out. Gas knocks out on a failed stamina roll, and kills a turn later.
Our ruling: a blast hits the whole body, so a vest is no help against one.
C4 and mines are planted where you stand, with a Wisdom roll. Walk away before you press \
**Set off my C4**.
Example: `/onebullet act action: Throw target: D8`""",
    "Loadout and supplies": """\
You carry a main weapon with an attachment, armour, one kind of grenade and two items, as well as \
a pistol and a knife. A rocket launcher or riot shield counts as both items. Between fights, \
`/onebullet loadout` offers only what fits. The GM's `/onebullet refresh` starts a new session, \
with full Power and supplies.
Example: `/onebullet loadout weapon: SMG attachments: grip items: taser, handcuffs`""",
    "Your own foes": """\
`/npc add` has ready foes. One of your own starts with 2 in each score, Life 3 and no Power, so \
give only what differs. `gear` is the loadout, and everyone has a pistol and a knife.
Example: `/npc create name: Sentry stats: agility 3, life 6, traits: Alert (perception), Sneaky \
gear: SMG, Kevlar vest`""",
    "The briefing": """\
It is the near future. Vicktor Orloff's Russia is broke, and sells its old weapons to \
Kim-Yong-Wook's North Korea and to The After Heavens, a cult that worships Gregory West. The \
nuclear stock may be next. Nobody can act in the open, so the US, England, France, Norway, \
Germany and Australia denounce you in public and pay you in secret. You are the Outlaws.
Example: `/npc add template: cultist count: 4` fills a compound.""",
}
