TOPICS = {
    "Rolling": """\
Add an attribute's dice to a skill's and roll that many d10s. Each die at or above the difficulty \
(usually 6) is a success: 1 is marginal, 2 average, 3 good. Three or more earn a pip in the skill.
`/roll rifle` uses the skill's usual attribute, and `/roll dex+drive vs 7` names both. Add a \
sub-skill or an ability by name. `/roll drive & pistol` splits one pool between two actions.""",
    "The Fortune Die": """\
The first die of a pool is the Fortune Die. On a 10 it rolls again, adding a success and getting \
one step harder each time, until it misses. On a 1 it rolls again, costing a success and getting \
one step easier each time, until it hits. Below zero is a disaster.""",
    "A round": """\
**Declare:** everyone says what they will do, which fixes their pool.
**Bid:** offer dice from that pool to go earlier.
**Act:** highest bid first, then the larger pool, then a d10.
The card shows who is awaited, and its buttons are all you need.""",
    "Bidding": """\
A bid is a total that can only rise, and you lose those dice whether you win or not. If someone \
overtakes you, you are asked again; if you pass, you aren't.
**Rush** to buy dice to bid: +2 difficulty buys 1, +3 buys 2, and so on. You must keep a die to \
roll. **Up to** is a private limit: the bot raises for you, by the least that keeps your place.""",
    "Hero Points": """\
All bid dice go into the hero pool. Once bidding closes, the first to spend a Hero Point takes \
the lot: add them to your roll, block with them, or dodge a shot that has already been rolled. \
They vanish when the round ends.
`/hero improve` turns a point into 1d6 pips for any skills and attributes.""",
    "Attacks": """\
A hit lands where a d10 says. With 3, 4 or 5 successes you can **bump** it 1, 2 or 3 places, for \
2 damage each. A shot does its damage die plus your successes, less armour, doubled on the head. \
A blow does your successes plus the weapon's bonus, less armour.
**Block** a blow with dice you haven't rolled: each adds 1 to its difficulty. **Dodge** is an \
action, and beats later shots that have no more successes than it.""",
    "Wounds": """\
Damage adds up in each of seven locations, and each has hit points equal to your Well Being \
dice. Any damage is a Scratch. Then, by multiples of hit points: ×1 Flesh wound, ×2 Injured, ×4 \
Serious, ×7 Critical, ×10 Destroyed. A demon is usually down once its head or body is Injured.""",
}
