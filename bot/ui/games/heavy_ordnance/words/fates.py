"""What a round did to each character, for the end of its report."""

from bot.ui.kit.text import escape
from bot.ui.kit.wording import Fate, fates
from rules.heavy_ordnance.attacks import blasts
from rules.heavy_ordnance.attacks.bullets import Hit
from rules.heavy_ordnance.attacks.volleys import Volley
from rules.heavy_ordnance.harm import bleeding, wounds
from rules.heavy_ordnance.rolling import experience
from rules.heavy_ordnance.round import phases
from rules.heavy_ordnance.state.body import Level
from rules.text import counted

WOUND_NAMES: dict[Level | None, str] = {
    "Scratch": "a scratch",
    "Flesh wound": "a flesh wound",
    "Injured": "an injury",
    "Serious": "a serious wound",
    "Critical": "a critical wound",
    "Destroyed": "a crushing wound",
    None: "no mark",
}


def wound_in_prose(wound: wounds.Wound) -> str:
    return f"{WOUND_NAMES[wound.level]} to the {wound.location}"


def _wounded(wound: wounds.Wound, damage: int) -> list[Fate]:
    """Only a player's wound has its total."""
    is_player, state = wound.damage is not None, f"has {wound_in_prose(wound)}"
    return [Fate(wound.name, is_player, damage, state=state, topic=wound.location)] * (damage > 0)


@fates.register
def _shot(event: Hit) -> list[Fate]:
    return _wounded(event.wound, event.blow.total)


@fates.register
def _shot_up(event: Volley) -> list[Fate]:
    return [fate for each in event.hits for fate in _shot(each)]


@fates.register
def _caught(event: blasts.Exploded) -> list[Fate]:
    caught = (each for blast in event.blasts for each in blast)
    return [fate for each in caught for fate in _wounded(each.wound, each.blow.total)]


@fates.register
def _worsened(event: bleeding.Bled) -> list[Fate]:
    return _wounded(event.wound, 1)


@fates.register
def _reels(event: wounds.Reeling) -> list[Fate]:
    state = f"can only defend for {counted(event.rounds, 'round')}"
    return [Fate(event.name, state=state, topic="senses")]


@fates.register
def _out_cold(event: wounds.WellBeingRolled) -> list[Fate]:
    return [Fate(event.name, state="is **out cold**", topic="senses")] * (event.roll.successes < 1)


@fates.register
def _in_danger(event: phases.RoundBegan) -> list[Fate]:
    state = "**will die without first aid**"
    return [Fate(name, True, state=state, topic="danger") for name in event.in_danger]


@fates.register
def _dead(event: wounds.Died) -> list[Fate]:
    return [Fate(event.name, state="is **dead**", is_out=True)]


@fates.register
def _pip(event: experience.PipEarned) -> list[Fate]:
    return [Fate(event.name, True, gain=f"earned a pip in {escape(event.pip.stat)}")]
