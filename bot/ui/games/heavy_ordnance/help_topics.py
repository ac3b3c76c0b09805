"""Each rule in a few lines, with an example."""

from bot.ui.games.heavy_ordnance.setting import PREMISE
from bot.ui.games.heavy_ordnance.stat_help import ATTRIBUTES_HELP, SKILLS_HELP


def _topic(rule: str, example: str) -> str:
    return f"{rule}\n> **Example:** {example}"


TOPICS = {
    "Getting started": """\
1. The GM types `/campaign start` in the channel.
2. Each player types `/character create`.
3. `/roll` rolls from your sheet: `rifle`, or `dex+drive vs 7`.
4. For a fight, the GM uses `/npc add` and `/combat start`. From there it is all buttons.
5. `/adventure scene:start` begins a ready-made story, with private notes for the GM.

Lost? `/turn` shows what you owe, with the buttons to do it.""",
    "The premise": PREMISE,
    "Characters": _topic(
        "Attributes and skills are counted in pips: 10, 30, 60, 100 and 150 pips give 1 to 5 "
        "dice. Six attributes are rolled, and the other three are averages that follow them. You "
        "get 200 skill pips, at most 100 in one skill, and 1d3 Hero Points.",
        "Agility 69 and IQ 66 make Dexterity 68, which is 3 dice.",
    ),
    "Attributes": ATTRIBUTES_HELP,
    "Skills": SKILLS_HELP,
    "Rolling": _topic(
        "Add an attribute's dice to a skill's and roll that many d10s. Each die at or above the "
        "difficulty (2 to 10, usually 6) is a success: 1 is marginal, 2 average, 3 good. Three or "
        "more in a public roll earn a pip of experience in the skill. A skill alone uses its "
        "usual attribute.",
        "`/roll dex+drive vs 7` with 4 dice shows 2, 7, 3, 8: two successes. `/odds` "
        "gives the chances, of a contest too: `5d against 4d vs 7`.",
    ),
    "The Fortune Die": _topic(
        "The first die of a pool is the Fortune Die. On a 10 it rolls again, adding a success and "
        "getting one step harder each time, until it misses. On a 1 it rolls again, costing a "
        "success and getting one step easier each time, until it hits. Below zero is a disaster, "
        "and if it was a shot the GM may jam the gun.",
        "At 7, a Fortune 1 rolls a 3 (lose one), then a 6, which hits the new difficulty and "
        "stops.",
    ),
    "Sub-skills and abilities": _topic(
        "Starred skills can share their pips among sub-skills; each full 10 lowers the difficulty "
        "by 1. An ability adds its dice, or takes them away, when you name it in a roll.",
        "With French 30, `/roll french vs 9` is rolled at 6. `/roll chemistry+alchemy` adds 2 "
        "dice.",
    ),
    "Split pools": _topic(
        "Several actions at once share the smallest of their pools, with one Fortune Die between "
        "them. You choose which action its chain goes to. Successes with the same skill add up "
        "toward a pip. In a fight, use the draft's split menu, or declare with `more` and then "
        "declare again.",
        "Drive 4d and Pistol 5d: `/roll drive & pistol` with `split` 3 1 shares out 4 dice.",
    ),
    "Tasks": _topic(
        "An extended task adds up successes, from one character or a team, to a goal; a negative "
        "roll loses ground. In an opposed task everyone rolls once a round, and a side wins by "
        "leading by the goal. With no goal, more successes wins and a tie rolls again.",
        "A fence needs 8. Rolls of 1, 3, 1, 0, 1 and 2 get you over on the sixth.",
    ),
    "A round": _topic(
        "**Declare** what you will do, which fixes your pool. **Bid** dice from it to go earlier. "
        "**Act:** highest bid first, then the larger pool, then a d10. At the end, grenades go "
        "off and wounds bleed. Anyone surprised neither bids, acts nor blocks that round.",
        "Nobody bids, so a demon's 7 dice go before your 5.",
    ),
    "Bidding": _topic(
        "A bid is a total that can only rise, and you lose those dice whether you win or not. If "
        "someone overtakes you, you are asked again; if you pass, you aren't. **Rush** buys dice "
        "to bid: +2 difficulty buys 1, +3 buys 2, up to +6 for 5. You must keep a die to roll. "
        "**Up to** is a private limit: the bot raises for you by the least that keeps your place.",
        "With 3d vs 6, rush +3 and bid 3. That leaves 2d vs 9.",
    ),
    "Hero Points": _topic(
        "All bid dice go into the hero pool. The first to spend a Hero Point takes the lot: add "
        "them to your roll, block with them, or dodge a shot that is already rolled. You can claim "
        "at any time in the round, and an early claim is played when bidding closes. "
        "The dice vanish with the round. `/hero improve` turns a point into 1d6 pips. The GM "
        "awards points for playing to your nature, finishing the mission, beating the villain and "
        "fine roleplaying.",
        "Bids of 3 and 2 make a hero pool of 5 dice.",
    ),
    "Shooting": _topic(
        "Roll Dexterity and the gun's skill. A d10 says where it lands; 3, 4 or 5 successes let "
        "you **bump** it 1, 2 or 3 places, for 2 damage each. Damage is the gun's die plus "
        "successes, doubled at point blank (no more yards than your pool), less armour and cover, "
        "doubled on the head. Past close range is +2 difficulty; past long range there is no "
        "shot.",
        "4 successes and a 5 on the d8 make 9. Demon skin stops 2, so 7 gets through.",
    ),
    "Bursts and sprays": _topic(
        "In a **burst** the first bullet is a normal shot. Each other is one d10 at the same "
        "difficulty, or +2 if the first missed, with no bump or bonus. A **spray** rolls a die a "
        "bullet, less one for each 10° of arc, at +2, and shares the hits evenly among its "
        "targets.",
        "10 rounds across 30° is 7 dice vs 8. Four successes put two bullets in each of two "
        "demons.",
    ),
    "Ammunition and reloading": _topic(
        "Every round fired is counted. Reloading is an action that takes the gun's load time, and "
        "also clears a jam. A rate of 2 allows two aimed shots from a split pool. `/gear ammo` "
        "adds clips, and `/gear pass` hands things to a friend.",
        "A revolver takes three rounds to reload, or one with a speed loader.",
    ),
    "Grenades and explosives": _topic(
        "A blast hits the torso, and loses a die for each radius past the first. A hit lands on "
        "its target, a radius and a half from those nearby. A grenade that misses lands two radii "
        "further off, and a rocket flies on. Armour counts and successes don't. An M67 waits for "
        "the end of the round. An M202 simply destroys an area 20 yards across.",
        "An M67 does 4d6 at 2 yards, 1d6 at 8, and nothing past that.",
    ),
    "Throwing things": _topic(
        "There is always a book or a chair at hand: pick **Throw** in your draft. Roll Dexterity "
        "and the better of Melee and Throw, at +2 past 10 yards and up to 20. It hurts like a "
        "blow, but is dodged like a shot. A dagger can be thrown too, once. A bow shoots like a "
        "gun, with Throw.",
        "A book with 3 successes does 3 + 1. Demon skin stops 2, so 2 get through.",
    ),
    "Heavy guns and special rounds": _topic(
        "An M203 fires only if you also carry an M16, L85 or AK-47. An M60's bipod and an ASP's "
        "tripod take an action to **Set up**, and again after you move; Strength 4d needs no "
        "bipod. Tear gas, rubber rounds and stun grenades do no damage, and leave whoever they "
        "catch able only to defend. **Reload** picks a launcher's round.",
        "Tear gas dazes for 3 rounds within 2 yards, for 2 within 4, and for 1 within 6.",
    ),
    "Dodging": _topic(
        "A dodge is your action: Agility and the best of Dodge/Dive, Gymnastics and Running. It "
        "beats each later shot that has no more successes, and each success stops one bullet of a "
        "spray. It is no help against someone who acts first, but hero dice are.",
        "A dodge with 2 successes beats a shot with 2, but not one with 3.",
    ),
    "Close combat and blocks": _topic(
        "Fists and claws roll Strength and Hand to Hand; weapons roll Dexterity and Melee. Damage "
        "is successes plus the weapon's bonus, less armour, and the head is not doubled. The "
        "target can spend dice they haven't rolled to **block**: each adds 1 to that blow's "
        "difficulty.",
        "Blocking with 3 dice turns a punch at 6 into one at 9.",
    ),
    "Zones, cover and armour": _topic(
        "The GM may name zones at distances along a line. Close combat needs the same zone, and "
        "moving or fleeing takes your action. Armour and cover each stop points of damage at the "
        "locations they protect. Cover works against shots and blasts; `/gear cover` takes some.",
        "A 5-point vest turns 7 damage to the torso into 2, and does nothing for a leg.",
    ),
    "On a map": _topic(
        "The book has no movement rate, so these are Heropool's. **Moving** as your action covers "
        "4 yards, plus 2 for each die of Agility and Running. A **strike** closes half of that "
        "first, and any other action allows one square. Pick where in the draft's **Move** menu. "
        "A shot needs a clear line to someone whom the party can see. Cover on the shooter's side "
        "stops 10 points, walls stop blasts, and a spray hits everyone in its arc.",
        "With Agility 3d you move 10 yards, which is 5 squares, or close 2 squares and strike.",
    ),
    "Wounds": _topic(
        "Each of seven locations has hit points equal to your Well Being dice. Any damage is a "
        "Scratch; then ×1 is a Flesh wound, ×2 Injured, ×4 Serious, ×7 Critical and ×10 "
        "Destroyed. A hit leaves you able only to defend for 1, 2 or 3 rounds. A Flesh wound "
        "costs a die when that part is used, Injured halves those pools, and Serious halves them "
        "all. A demon is usually down once its head or body is Injured.",
        "With 2 hit points, the levels start at 2, 4, 8, 14 and 20 damage.",
    ),
    "Bleeding and dying": _topic(
        "A Flesh wound to the head needs Well Being vs 5 to stay awake, and a Serious or Critical "
        "wound needs it vs 6. Serious bleeds a point every 20 rounds and Critical every 10. Fail "
        "on reaching Critical and a limb bleeds every 5, while head or body kills in 20 rounds. A "
        "Destroyed limb kills in 20 rounds; a Destroyed head or body, at once.",
        "Each point bled calls for another Well Being roll to stay awake.",
    ),
    "First aid and healing": _topic(
        "With 1d of First Aid, roll IQ and First Aid against the worst untreated wound: Injured "
        "6, Serious 7, Critical 8, Destroyed 9. Success stops all bleeding and clocks. As the GM "
        "passes days, a point heals in 1 day (Scratch), 3½ (Flesh wound), 7 (Injured), 15 "
        "(Serious) or 30 (Critical). A day's rest, once treated, wakes you. "
        "Anyone can tend their own Scratch, even while reeling from it. "
        "If nobody has the skill, the GM can **Call a doctor**, from **Wounds**.",
        "`/heal treat` on a friend with a Serious leg is rolled vs 7.",
    ),
    "Gear and money": """\
`/gear give` takes a weapon or armour, `/gear buy` pays for it, and `/gear pass` hands it to a \
friend. `/gear money` and `/gear pay` count the dollars. With the **Strict** setting, new gear \
and changes to a sheet wait in `/campaign approvals` for the GM.""",
    "The GM's hand": """\
`/overrule`, `/combat effect` and `/combat zone` change the round, on the record. `/adventure` \
sets up a scene of the sample adventure, and `/homebrew` adds your own gear. Your own NPCs' \
stats are in dice: `/npc create name: Mrs Watkins stats: well 4, str 3, skin 2 gear: claws`""",
}
