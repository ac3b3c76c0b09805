"""The bot's NPCs take cover, bid, block and run. A human GM's do only the last, in a scene."""

import pytest

from bot.ui import words as _  # noqa: F401
from bot.ui.kit.wording import in_short, words
from rules.core import prompts
from rules.core.campaign.settings import ChangeSetting
from rules.core.characters.npcs import AddNpcs
from rules.core.combat.drafts import SubmitDraft
from rules.core.combat.moves import Answer, Damage, StartFight
from rules.core.combat.standing_orders import GiveOrder
from rules.core.members import BotGm
from rules.core.tactics import RanAway
from rules.games import GAMES
from rules.heavy_ordnance.attacks.defence import Blocked
from rules.heavy_ordnance.bidding.initiative import OrderSet
from rules.heavy_ordnance.gear.moves import GiveGear
from rules.heavy_ordnance.round.bid_move import Bid
from rules.heavy_ordnance.round.declaring import Declare
from rules.heavy_ordnance.state.fight import Sealed, Step
from rules.one_bullet.fight import Hit
from tests.support.adventuring import Adventure
from tests.support.arranging import Arrange
from tests.support.maps import field, lay, square_of
from tests.support.tabletop import ANN, BEN, GM, Tabletop

pytestmark = pytest.mark.parametrize("pace", ["live", "post"])

# From A2, the low cover at H1 shelters itself and the square behind it.
YARD = """
.......%..
@.........
.........!
"""
CAST = {
    "heavy-ordnance": ("sniffles", "average-demon"),
    "one-bullet": ("breacher", "veteran"),
    "hero-world": ("boulder", "henchman"),
}


class Skirmish(Tabletop):
    """Ann's hero against Foe 1, Foe 2 and so on, who play themselves."""

    def __init__(self, key, pace, foes=1):
        super().__init__(GAMES[key])
        self.dice.seed(1)
        self.events = []
        for setting, value in {"pace": pace, "npcs": "on", "resolver": "last to declare"}.items():
            self.play(GM, ChangeSetting(setting=setting, value=value))
        self.create(ANN, "Ann", CAST[key][0])
        self.play(GM, AddNpcs(template=CAST[key][1], name="Foe", count=foes))
        self.foe = next(each.name for each in self.table.characters if each.is_npc)

    def accept(self, outcome):
        self.events += outcome.events
        return super().accept(outcome)

    def seen(self, kind):
        return [each for each in self.events if isinstance(each, kind)]

    def start(self, by_bot=True, timid=False, reeling=False, surprised=""):
        def how(play):
            StartFight(surprised=surprised).apply(play)
            fight, foes = play.table.fights[0], [e.id for e in play.table.characters if e.is_npc]
            fight.timid = foes * timid
            if reeling:
                fight.now(foes[0]).can_only_defend = True
            if by_bot:
                play.table.put(BotGm())

        self.play(GM, Arrange(how=how))

    def edit(self, name, **fields):
        def how(play):
            sheet = play.table.character(self.character(name).id).sheet
            for key, value in fields.items():
                setattr(sheet, key, value)

        self.play(GM, Arrange(how=how))

    def finish_the_round(self):
        """Gives the kinds of question that the players were asked."""
        asked = []
        while self.table.fights and (prompt := self.table.fights[0].prompt).round == 1:
            if prompt.kind == "lull":
                break
            move = SubmitDraft(prompt=prompt.id)
            if prompt.choices:
                move = Answer(prompt=prompt.id, choice=prompt.choices[0])
            elif prompt.kind == "bid":
                move = Bid(dice=0, prompt=prompt.id)
            asked.append(prompt.kind)
            self.play(prompts.awaited_users(self.table, prompt)[0], move)
        return asked

    def declare(self, kind, **sealed):
        self.play(ANN, Declare(step=Step(kind=kind), target=self.foe, answers=Sealed(**sealed)))

    def sit_out_a_round(self, **how):
        self.start(surprised="Ann", **how)
        self.finish_the_round()


def gunman(key, pace):
    top = Skirmish(key, pace)
    if key == "heavy-ordnance":
        top.play(GM, GiveGear(item="M16", character=top.foe))
    lay(top, YARD, Ann="A2", **{top.foe: "J2"})
    return top


def is_in_cover(top):
    here = field(top)
    return bool(here.cover(*(here.at(top.character(each).id) for each in ("Ann", top.foe))))


@pytest.mark.parametrize("key", CAST)
def test_a_shooter_gets_into_cover_and_still_shoots(key, pace):
    top = gunman(key, pace)
    assert not is_in_cover(top)
    top.sit_out_a_round()
    assert is_in_cover(top)
    kinds = {type(each).__name__ for each in top.events}
    assert not kinds & {"CouldNotAct", "Held"}


@pytest.mark.parametrize("key", CAST)
def test_a_human_gms_shooter_stays_put(key, pace):
    top = gunman(key, pace)
    top.sit_out_a_round(by_bot=False)
    assert square_of(top, top.foe) == "J2"


def test_an_order_that_the_gm_left_behind_holds(pace):
    top = gunman("heavy-ordnance", pace)
    top.play(GM, GiveOrder(character=top.character(top.foe).id, key="action", value="attack"))
    top.sit_out_a_round()
    assert square_of(top, top.foe) == "J2"


@pytest.mark.parametrize("why", ["reloading", "reeling"])
def test_so_does_one_who_cannot_shoot(why, pace):
    top = gunman("heavy-ordnance", pace)
    gear = top.sheet(top.foe).gear
    top.edit(top.foe, gear=[e.model_copy(update={"ready": 0, "clips": 1}) for e in gear])
    top.sit_out_a_round(reeling=why == "reeling")
    assert is_in_cover(top)


def test_far_cover_is_not_worth_the_walk(pace):
    top = gunman("heavy-ordnance", pace)
    lay(top, YARD.replace(".......%", "...%...."), Ann="A2", **{top.foe: "J2"})
    top.sit_out_a_round()
    assert square_of(top, top.foe) == "J2"


def bids_of(top):
    return {each.name: each.bid for each in top.seen(OrderSet)[0].places}


@pytest.mark.parametrize(("by_bot", "bid"), [(True, 2), (False, 0)])
def test_an_attacker_who_is_aimed_at_bids_half_its_spare_dice(by_bot, bid, pace):
    """Claws are Strength 4 + Hand to Hand 3. Of those 7 dice, 3 are to spare."""
    top = Skirmish("heavy-ordnance", pace)
    top.edit("Ann", skills={"Rifle": 150})
    top.start(by_bot)
    top.declare("shoot")
    top.finish_the_round()
    assert bids_of(top) == {top.foe: bid, "Ann": 0}


@pytest.mark.parametrize(("kind", "rifle"), [("dodge", 150), ("shoot", 0)])
def test_it_keeps_them_if_nobody_would_get_at_it_first(kind, rifle, pace):
    top = Skirmish("heavy-ordnance", pace)
    top.edit("Ann", skills={"Rifle": rifle, "Dodge/Dive": 150})
    top.start()
    top.declare(kind)
    top.finish_the_round()
    assert bids_of(top)[top.foe] == 0


def test_it_never_raises(pace):
    top = Skirmish("heavy-ordnance", pace)
    top.edit("Ann", skills={"Rifle": 150})
    top.start()
    top.declare("shoot", bid=3)
    assert "bid" not in top.finish_the_round()
    assert bids_of(top) == {"Ann": 3, top.foe: 2}


@pytest.mark.parametrize(("by_bot", "dice"), [(True, 3), (False, 0)])
def test_an_attacker_blocks_with_what_it_can_spare(by_bot, dice, pace):
    """Of its 7 dice it keeps 4."""
    top = Skirmish("heavy-ordnance", pace)
    top.edit("Ann", skills={"Hand to Hand": 150})
    top.start(by_bot)
    top.declare("strike", bid=3)
    top.finish_the_round()
    assert [each.dice for each in top.seen(Blocked) if each.name == top.foe][:1] == [dice]


def test_one_who_is_reeling_blocks_with_all_it_can(pace):
    top = Skirmish("heavy-ordnance", pace)
    top.start(reeling=True)
    top.declare("strike")
    top.finish_the_round()
    blow = next(e.roll.pool for e in top.events if getattr(e, "action", None) and e.name == "Ann")
    assert top.seen(Blocked)[0].dice > 0
    assert blow.difficulty == 10


@pytest.mark.parametrize(("by_bot", "power"), [(True, 0), (False, 1)])
def test_in_one_bullet_it_spends_its_power_to_defend(by_bot, power, pace):
    top = Skirmish("one-bullet", pace)
    top.start(by_bot)
    hit = Hit(target=top.character(top.foe).id, damage=1)
    top.play(ANN, Arrange(how=lambda play: play.table.fights[0].hits.append(hit)))
    assert top.sheet(top.foe).power == power


# A limb at four times its 4 hit points, 4 of 6 Life, and 3 of 6 Hit Points.
BAD_WOUNDS = {"heavy-ordnance": (16, "left arm"), "one-bullet": (4, ""), "hero-world": (3, "")}


def wounded(key, pace, less=0):
    top, (amount, location) = gunman(key, pace), BAD_WOUNDS[key]
    if key == "heavy-ordnance":
        top.edit(top.foe, skin=0)
    else:
        top.edit("Ann", **({"most_life": 30, "life": 30} if key == "one-bullet" else {}))
    top.play(GM, Damage(who=top.foe, amount=amount - less, location=location))
    return top


@pytest.mark.parametrize("key", CAST)
@pytest.mark.parametrize("by_bot", [True, False])
def test_the_timid_run_when_badly_hurt(key, by_bot, pace):
    top = wounded(key, pace)
    top.sit_out_a_round(by_bot=by_bot, timid=True)
    (ran,), foe = top.seen(RanAway), top.character(top.foe).id
    assert words(ran) == f"🏃 **{top.foe}** has had enough, and runs away."
    assert in_short(ran) == f"🏃 **{top.foe}** runs away."
    assert foe not in top.table.fights[0].members
    assert field(top).square_of(foe) is None
    assert top.table.fights[0].prompt.kind == "lull"


@pytest.mark.parametrize("key", CAST)
@pytest.mark.parametrize("why", ["less hurt", "not timid", "played by the GM"])
def test_others_stay(key, why, pace):
    top = wounded(key, pace, less=int(why == "less hurt"))
    if why == "played by the GM":
        top.play(GM, ChangeSetting(setting="npcs", value="off"))
    top.sit_out_a_round(by_bot=why != "played by the GM", timid=why != "not timid")
    assert not top.seen(RanAway)
    assert top.character(top.foe).id in top.table.fights[0].members


@pytest.mark.parametrize(("heroes", "down", "ran"), [(2, 1, 1), (1, 1, 0), (2, 0, 0)])
def test_the_timid_run_when_half_are_down_and_they_are_outnumbered(heroes, down, ran, pace):
    top = Skirmish("hero-world", pace, foes=1 + down)
    if heroes == 2:
        top.create(BEN, "Ben", "boulder")

    def how(play):
        StartFight(surprised="Ann, Ben" if heroes == 2 else "Ann").apply(play)
        play.table.fights[0].timid = [each.id for each in play.table.characters if each.is_npc]
        if down:
            Damage(who="Foe 2", amount=6).apply(play)

    top.play(GM, Arrange(how=how))
    top.finish_the_round()
    assert len(top.seen(RanAway)) == ran


@pytest.mark.parametrize("key", CAST)
def test_a_fight_under_the_bot_ends(key, pace):
    top = Adventure(GAMES[key], players=3, seed=2, pace=pace)

    def how(play):
        AddNpcs(template=CAST[key][1], count=3).apply(play)
        StartFight().apply(play)
        play.table.fights[0].timid = [each.id for each in play.table.characters if each.is_npc]

    top.play(top.table.gm, Arrange(how=how))
    while top.table.fights and top.table.fights[0].round < 40:
        top.play(*top.simple_move())
    assert not top.table.fights
