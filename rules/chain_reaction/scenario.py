"""Setting the table (section 11), winning, and the GM's hand on the map."""

from itertools import count
from typing import ClassVar, cast

from rules.chain_reaction import ground
from rules.chain_reaction.combat import pefs
from rules.chain_reaction.combat.battlefield import Battlefield, side_of
from rules.chain_reaction.fight import Colour, Side, Skirmish, Stance
from rules.chain_reaction.ground import SECTIONS, Terrain
from rules.chain_reaction.sheet import TEMPLATES, Sheet
from rules.core import roster
from rules.core.characters import npcs
from rules.core.combat import lineup
from rules.core.combat.moves import StartFight
from rules.core.marks import CharacterName, UserId
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.sides import opposes_party
from rules.core.table import Table
from rules.text import within


class TableSet(Event, stored="chain_reaction.TableSet"):
    faces: tuple[int, ...]
    terrain: tuple[Terrain, ...]
    stand_in: bool
    # Each one's colour, section and Rep.
    pefs: tuple[tuple[Colour, int, int], ...]


class Placed(Event, stored="chain_reaction.Placed"):
    names: tuple[CharacterName, ...]
    section: int


class TerrainChanged(Event, stored="chain_reaction.TerrainChanged"):
    section: int
    before: Terrain
    after: Terrain


class Mustered(Event, stored="chain_reaction.Mustered"):
    names: tuple[CharacterName, ...]
    owner: UserId


class PatchedUp(Event, stored="chain_reaction.PatchedUp"):
    names: tuple[CharacterName, ...]


class Won(Event, stored="chain_reaction.Won"):
    side: Side


def skirmish_here(table: Table[Sheet], channel: int) -> Skirmish:
    return cast(Skirmish, lineup.require_fight(table, channel))


def set_up(play: Play[Sheet], fight: Skirmish) -> None:
    table, field = play.table, Battlefield(play.table, fight)
    for npc in npcs.npcs(table):
        if npc.sheet.from_pef and opposes_party(npc) and not lineup.fight_of(table, npc):
            table.drop(npc)
    for figure in lineup.members(table, fight):
        if figure.sheet.state == "stunned":
            figure.sheet.state = "unhurt"
    generator = field.chart("Terrain")
    faces = tuple(play.dice.roll(6) for _ in SECTIONS)
    fight.terrain = [cast(Terrain, generator[face]) for face in faces]
    if fight.is_scenario or not field.side("enemy"):
        fight.pefs = pefs.roll_pefs(play.dice)
    # The surprised don't see the company coming.
    fight.looked = list(fight.done)
    play.tell(
        TableSet(
            faces=faces,
            terrain=tuple(fight.terrain),
            stand_in=generator.is_stand_in(*faces),
            pefs=tuple((each.colour, each.section, each.rep) for each in fight.pefs),
        )
    )


def _place_newcomers(play: Play[Sheet], fight: Skirmish) -> None:
    """The company's figures wait to enter. Each other kind is placed as a PEF would be."""
    kinds: dict[str | int, list[int]] = {}
    for figure in lineup.members(play.table, fight):
        stance = fight.stances.setdefault(figure.id, Stance())
        if stance.side != side_of(figure):
            stance.side = side_of(figure)
            fight.disengage(figure.id)
        if stance.side != "company" and not stance.section:
            kinds.setdefault(figure.group or figure.id, []).append(figure.id)
    for ids in kinds.values():
        section = play.dice.roll(6)
        for stance in map(fight.stance, ids):
            stance.section, stance.facing = section, "south"
        names = tuple(play.table.character(each).name for each in ids)
        play.tell(Placed(names=names, section=section))


def _sides_left(field: Battlefield) -> list[Side]:
    sides: dict[Side, object] = {
        "company": field.side("company"),
        "enemy": field.side("enemy") or field.fight.pefs,
    }
    return [side for side, anyone in sides.items() if anyone]


def has_two_sides(table: Table[Sheet], fight: Skirmish) -> bool:
    return len(_sides_left(Battlefield(table, fight))) == 2


def keep_up(play: Play[Sheet], fight: Skirmish) -> None:
    """After any change: newcomers, those who fled, PEFs now in sight, and the result (R2)."""
    field = Battlefield(play.table, fight)
    stances = fight.stances.items()
    turned = any(stance.side != side_of(play.table.character(each)) for each, stance in stances)
    _place_newcomers(play, fight)
    fight.lettered = fight.roll_call
    for figure in lineup.members(play.table, fight):
        if field.stance(figure).posture == "fled" and not figure.sheet.is_down:
            lineup.withdraw(play.table, fight, figure)
            figure.channel = None
    if not fight.steps:
        pefs.resolve_those_seen(play, field)
    told = len(play.events)
    lineup.drop_the_fallen(play, fight)
    # Their wounds have been told, and "out of the fight" would misname the dead.
    del play.events[told:]
    left = _sides_left(field)
    if len(left) == 2:
        fight.winner = None
    elif turned and left:
        # The GM may be part of the way through changing sides, and so is asked.
        fight.winner = left[0]
    elif fight.contested and fight.winner is None:
        play.events += [Won(side=side) for side in left]
        lineup.finish(play, fight)


class Muster(Move, stored="chain_reaction.Muster"):
    """Gives the actor the stand-in company (R2)."""

    joins: ClassVar[bool] = True

    def apply(self, play: Play[Sheet]) -> None:
        table, company = play.table, []
        for template in TEMPLATES.heroes.values():
            names = (f"{template.title} {n}" if n > 1 else template.title for n in count(1))
            name = next(each for each in names if not roster.is_taken(table, each))
            company.append(roster.enrol(table, name, template.sheet))
            company[-1].owner = play.actor.user
        roster.activate(table, company[0])
        play.tell(Mustered(names=tuple(each.name for each in company), owner=play.actor.user))


class StartScenario(Move, stored="chain_reaction.StartScenario"):
    """Those out of the fight are fit again. With no company at all, the GM is given one."""

    gm_only: ClassVar[str] = "start the scenario"

    def apply(self, play: Play[Sheet]) -> None:
        party = roster.party(play.table)
        if hurt := [each for each in party if each.sheet.state == "out of the fight"]:
            for figure in hurt:
                figure.sheet.state = "unhurt"
            play.tell(PatchedUp(names=tuple(each.name for each in hurt)))
        if all(each.sheet.is_down for each in party):
            Muster().apply(play)
        StartFight().apply(play)
        skirmish_here(play.table, play.actor.channel).is_scenario = True


class SetTerrain(Move, stored="chain_reaction.SetTerrain"):
    gm_only: ClassVar[str] = "change the terrain"

    section: int
    terrain: Terrain

    def apply(self, play: Play[Sheet]) -> None:
        fight = skirmish_here(play.table, play.actor.channel)
        index = within(self.section, SECTIONS[0], SECTIONS[-1], "A section") - 1
        before, fight.terrain[index] = fight.terrain[index], self.terrain
        play.tell(TerrainChanged(section=self.section, before=before, after=self.terrain))


class PlaceFigures(Move, stored="chain_reaction.PlaceFigures"):
    """Nobody reacts, but a PEF that comes into sight is resolved."""

    gm_only: ClassVar[str] = "place figures"

    who: CharacterName
    section: int
    facing: ground.Facing | None = None

    def apply(self, play: Play[Sheet]) -> None:
        fight = skirmish_here(play.table, play.actor.channel)
        within(self.section, SECTIONS[0], SECTIONS[-1], "A section")
        figures = lineup.acting_for(play, fight, self.who)
        for figure in figures:
            fight.unlock(figure.id)
            stance = fight.stance(figure.id)
            stance.section, stance.facing = self.section, self.facing or stance.facing
        play.tell(Placed(names=tuple(each.name for each in figures), section=self.section))
