"""A campaign's documents on their way out to a file, and in from one."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rules.core import roster
from rules.core.approvals import Request
from rules.core.asking import Asking
from rules.core.character import Character
from rules.core.characters.dormant import FOLLOWS_CHARACTER, MOST_RETIRED
from rules.core.characters.npcs import MOST_TEMPLATES, SavedTemplate
from rules.core.combat import effects, lineup, standing_orders
from rules.core.fight import Fight
from rules.core.game import Game
from rules.core.maps import upkeep
from rules.core.maps.moves import MOST_MAPS
from rules.core.maps.state import Board, Ground
from rules.core.marks import Mark
from rules.core.members import BotGm
from rules.core.model import Document, Numbered
from rules.core.play import Actor
from rules.core.registry import models_of
from rules.core.restore import is_consistent
from rules.core.rolls import macros
from rules.core.rolls.moves import MOST_CALLED, Call
from rules.core.scenes import upkeep as scene_upkeep
from rules.core.scenes.kits import Kit
from rules.core.scenes.library import Cover, PreparedMap, PreparedScene
from rules.core.scenes.running import Running
from rules.core.scenes.script import MOST_SCENE_MAPS, MOST_SCENES, SceneMap
from rules.core.scenes.votes import Vote
from rules.core.story.cues import OpenCue
from rules.core.story.items import Stash, check_items
from rules.core.story.notes import MOST_NOTES_IN_ALL, Note
from rules.core.story.saying import MOST_OPEN_CUES
from rules.core.story.voices import MOST_VOICES, Voice, valid_portrait
from rules.core.table import State, Table
from rules.core.transfer import sheets
from rules.core.transfer.formats import FORMAT, CampaignFile, Filed
from rules.core.transfer.limits import HIGHEST_ID, HIGHEST_NUMBER, HIGHEST_STORED, MOST_DOCUMENTS
from rules.core.transfer.untrusted import BadFile, checking, require, require_bounded, validated
from rules.core.turn_state import TurnFight
from rules.names import valid_name
from rules.refusal import Refusal
from rules.text import quoted, short_text, within

# No channel of Discord's has an id near these. They stand for those of the server left behind.
ELSEWHERE = range(1, 100)


def _is_personal(document: Document) -> bool:
    """Drafts and the like are one person's, and the importer may be someone else."""
    return bool(document.held(Mark.OWNER)) and not isinstance(document, Request)


def export_campaign(state: State, name: str, actor: Actor) -> CampaignFile:
    table: Table[Any] = Table(state)
    models = models_of(state.game)
    in_order = sorted(state.documents, key=lambda at: (at[0], len(at[1]), at[1]))
    documents = (table.get(models[kind], key) for kind, key in in_order)
    seen = (
        each.exported(actor.user, table) for each in documents if each and not _is_personal(each)
    )
    return CampaignFile(
        format=FORMAT,
        game=state.game.key,
        name=name,
        channel=actor.channel,
        last_id=state.last_id,
        documents=[Filed(kind=e.kind, body=e.model_dump(mode="json")) for e in seen if e],
    )


def _retired_ids(file: CampaignFile) -> list[str]:
    people = (each.body for each in file.documents if each.kind == Character.kind)
    return [str(body.get("id")) for body in people if body.get("retired") is True]


def counted_records(file: CampaignFile) -> int:
    """The retired, with their standing orders, have a limit of their own."""
    retired = _retired_ids(file)
    orders = {str(each.body.get("id")) for each in file.documents if each.kind == FOLLOWS_CHARACTER}
    return len(file.documents) - len(retired) - len(orders.intersection(retired))


@dataclass(frozen=True)
class Arrival:
    """A campaign as it will stand in its new home."""

    name: str
    state: State
    # The old channels that have a new id. The others' log is kept, and shown in none.
    channels: dict[int, int]


def _document(model: type[Document], body: dict[str, Any], what: str) -> Document:
    try:
        body = model.upgraded(body)
    except (LookupError, TypeError, ValueError):
        raise BadFile(f"Part of {what} is missing or makes no sense.") from None
    return validated(model, body, what)


def _read(game: Game[Any], filed: Iterable[Filed]) -> list[Document]:
    models, documents = models_of(game), []
    for number, each in enumerate(filed, start=1):
        model = models.get(each.kind)
        document = _document(model, each.body, f"record {number} ({each.kind})") if model else None
        if not (model and document) or document.version > model.model_fields["version"].default:
            raise Refusal(
                f"That file has a {quoted(each.kind)} record from a newer Heropool. "
                "Ask whoever hosts this bot to upgrade it."
            )
        # With the bot as GM, the importer would have no right to the rest.
        if not (_is_personal(document) or isinstance(document, BotGm)):
            documents.append(document)
    return documents


def _busy_channels(documents: list[Document], exported_in: int) -> list[int]:
    """Those with a fight or a map, and one whose scene is to go on here."""
    proper = [each for each in documents if isinstance(each, Fight) and not each.brief]
    boards = [each for each in documents if isinstance(each, Board)]
    require(len(boards) <= MOST_MAPS, f"It has over {MOST_MAPS} maps.")
    busy = [*(each.channel for each in proper), *(each.channel for each in boards)]
    scenes = [each for each in documents if isinstance(each, Running)]
    require(len({e.channel for e in scenes}) == len(scenes), "A channel has two scenes at once.")
    going_on = [e.channel for e in sorted(scenes, key=lambda e: e.id) if e.stage != "over"]
    if exported_in in going_on:
        busy.append(exported_in)
    return list(dict.fromkeys(busy or going_on[-1:] or [exported_in]))


def _new_channels(old: list[int], exported_in: int, here: int) -> dict[int, int]:
    """One of the busy ones goes on here. Each other one waits, with all that it holds."""
    waiting = sorted(old, key=lambda channel: channel != exported_in)[1:]
    require(len(waiting) < len(ELSEWHERE), f"It has over {len(ELSEWHERE)} fights.")
    moved = dict.fromkeys([exported_in, *old], here)
    return moved | dict(zip(waiting, ELSEWHERE, strict=False))


def _rehome(document: Document, importer: Actor, channels: dict[int, int]) -> None:
    for name, channel in document.held(Mark.CHANNEL).items():
        setattr(document, name, channels.get(channel, importer.channel))
    for name in document.held(Mark.USER, Mark.OWNER):
        setattr(document, name, importer.user)
    if isinstance(document, Character) and not document.is_npc:
        document.active = False


def _check_size(document: Document) -> None:
    discords = document.held(Mark.USER, Mark.OWNER, Mark.CHANNEL)
    own = {name: value for name, value in document if name not in discords}
    highest = HIGHEST_ID if isinstance(document, Fight) else HIGHEST_NUMBER
    if isinstance(document, Request):
        # What a change would have said names its user.
        require_bounded(own.pop("says"), "a change that awaits approval", HIGHEST_STORED)
    if isinstance(document, Ground):
        # Its walls are one long text, with a limit of their own.
        own["floor"] = document.floor.model_copy(update={"walls": ""})
    if isinstance(document, PreparedMap):
        # And so is a plan.
        floor = document.map.floor and document.map.floor.model_copy(update={"walls": ""})
        own["map"] = SceneMap(floor=floor, plan=document.map.plan * bool(floor))
    require_bounded(own, f"a {document.kind} record", highest)


def _check_character(table: Table[Any], character: Character[Any]) -> None:
    what = f"the sheet of {quoted(character.name)}"
    with checking(what):
        require(valid_name(character.name) == character.name, f"The name in {what} is untidy.")
        valid_portrait(character.portrait)
        check_items(character.items)
        if character.group:
            valid_name(character.group)
        within(len(character.effects), 0, effects.MOST_EFFECTS, "The number of effects")
        for effect in character.effects:
            within(effect.rounds, 1, effects.MOST_ROUNDS, valid_name(effect.name))
            for amount in (effect.dice, effect.difficulty):
                within(amount, -effects.MOST_MODIFIER, effects.MOST_MODIFIER, effect.name)
    npc_only = character.hidden or character.group or character.channel is not None
    npc_only = npc_only or character.side != "foe"
    fits = not (character.active or character.retired) if character.is_npc else not npc_only
    require(fits, f"{quoted(character.name)} is part NPC and part player's character.")
    sheets.check_sheet(table, character.sheet, character.is_npc, what)


def _check_fight(fight: Fight) -> None:
    prompt, members = fight.prompt, set(fight.members)
    require(len(members) == len(fight.members), "Someone is in a fight twice.")
    require(len(members) <= lineup.MOST_COMBATANTS, "A fight has too many combatants.")
    require(prompt and prompt.id > 0 and fight.round > 0, "A fight is waiting for nothing.")
    require(fight.last_round >= 0, "A fight ends before it begins.")
    named = list(prompt.who if prompt else ())
    if isinstance(fight, TurnFight):
        named += [*fight.order, *fight.begun, *fight.done, *fight.declared]
    require(set(named) <= members, "A fight names someone who is not in it.")


def _check_macros(table: Table[Any]) -> None:
    """As if they were saved again, one by one."""
    saved: list[macros.Macro] = []
    for macro in table.all(macros.CampaignMacro):
        with checking(f"the macro {quoted(macro.name)}"):
            change = macros.saving(table, saved, macro.name, macro.text)
        require(not change.before, f"Two macros are called {quoted(macro.name)}.")
        macro.name, macro.text = change.name, change.after
        saved.append(macro)


def _check_call(call: Call) -> None:
    with checking("a call for a roll"):
        within(len(call.who), 1, MOST_CALLED, "The number of characters")
        for text in (call.request.what, call.request.note, call.request.macro, call.hidden_note):
            short_text(text, "A text")
    require(len(set(call.who)) == len(call.who), "A call for a roll names someone twice.")


def _check_story(table: Table[Any]) -> None:
    for model, most in ((Note, MOST_NOTES_IN_ALL), (Voice, MOST_VOICES), (OpenCue, MOST_OPEN_CUES)):
        require(len(table.all(model)) <= most, f"It has over {most:,} {model.kind} records.")
    with checking("the party's stash"):
        check_items((table.get(Stash, "") or Stash()).items)
    for note in table.all(Note):
        with checking(f"the note {quoted(note.title)}"):
            note.title = valid_name(note.title)
        note.keeper = note.writer if note.seen_by == "me" else None
    for voice in table.all(Voice):
        with checking(f"the voice {quoted(voice.name)}"):
            voice.name, voice.portrait = valid_name(voice.name), valid_portrait(voice.portrait)
    # Cues from several channels have all come to this one, which holds only the newest.
    newest = {each.channel: each for each in table.all(OpenCue)}
    for cue in table.all(OpenCue):
        if cue is not newest[cue.channel]:
            table.drop(cue)


def _check_kits(table: Table[Any]) -> None:
    for stock in (stock for kit in table.all(Kit) for stock in kit.stock):
        with checking("a pile of kit"):
            for number in (stock.count, stock.clips):
                within(number, 0, 99, f"The stock of {valid_name(stock.item)}")


def _check_maps(table: Table[Any]) -> None:
    for board in table.all(Board):
        require(not table.game.maps.refusal, "It has a map, and its game has none.")
        with checking(f"the map {board.id}"):
            upkeep.require_playable(upkeep.floor_under(board, table.get(Ground, board.id)))
    upkeep.set_right(table)


def _check_scenes(table: Table[Any]) -> None:
    for model, most in ((PreparedScene, MOST_SCENES), (PreparedMap, MOST_SCENE_MAPS), (Cover, 1)):
        require(len(table.all(model)) <= most, f"It has over {most} {model.kind} records.")
    require(not (table.all(PreparedMap) and table.game.maps.refusal), "Its game has no maps.")
    for kind in (PreparedScene, PreparedMap, Cover, *scene_upkeep.IN_PLAY):
        for document in table.all(kind):
            with checking(f"the {document.kind} record {document.id}"):
                scene_upkeep.require_sound(document)
    scene_upkeep.set_right(table)
    for vote in table.all(Vote):
        # Or the first character to be given out would be a majority, and have decided it.
        vote.votes = {}
    for fight in table.fights:
        # Those who have left may come back, but an id that is not yet in use must mean nobody.
        fight.timid = [each for each in fight.timid if 0 < each <= table.last_id]
        fight.joined_late = [each for each in fight.joined_late if 0 < each <= table.last_id]


def _keep_playable_orders(table: Table[Any]) -> None:
    """An order that is not among the choices is stale, and its menu shows the default anyway."""
    for standing in table.all(standing_orders.Orders):
        given, kept = standing.answers, {}
        for blank in standing_orders.blanks(table, table.character(standing.id)):
            with suppress(KeyError, Refusal):
                kept[blank.key] = blank.check(given[blank.key])
        standing.answers = kept


def _check(table: Table[Any]) -> None:
    templates = table.all(SavedTemplate)
    require(len(templates) <= MOST_TEMPLATES, f"It has over {MOST_TEMPLATES} NPC templates.")
    for character in table.all(table.game.sheets.character):
        _check_character(table, character)
    for template in templates:
        with checking(what := f"the template {quoted(template.name)}"):
            template.name = valid_name(template.name)
            template.copy_name = template.copy_name and valid_name(template.copy_name)
            sheet = sheets.read_sheet(table, template.sheet, True, what)
            template.sheet = sheet.model_dump(mode="json")
    for fight in table.fights:
        _check_fight(fight)
    asked = [fight.prompt.id for fight in table.fights if fight.prompt]
    require(len(asked) == len(set(asked)), "Two fights share a prompt.")
    require(
        is_consistent(table),
        "Two characters share a name, or its fights and characters don't match.",
    )
    for request in table.all(Request):
        try:
            require_bounded(request.restored(), "a change that awaits approval")
        except (LookupError, ValueError):
            raise BadFile("A change that awaits approval makes no sense.") from None
    with checking("the campaign"):
        table.game.sheets.files.check_table(table)
    for call in table.all(Call):
        _check_call(call)
    _check_macros(table)
    _check_story(table)
    _check_kits(table)
    _check_maps(table)
    _check_scenes(table)


def _last_id(file: CampaignFile, documents: list[Document]) -> int:
    """Never an id that is in use, whatever the file says."""
    ids = [each.id for each in documents if isinstance(each, Numbered)]
    ids += [each.prompt.id for each in documents if isinstance(each, Fight) and each.prompt]
    ids += [each.wait for each in documents if isinstance(each, Asking)]
    require(all(each > 0 for each in ids), "An id is below 1.")
    require((last := max(0, file.last_id, *ids)) <= HIGHEST_ID, f"An id is over {HIGHEST_ID:,}.")
    return last


def read_campaign(file: CampaignFile, game: Game[Any], importer: Actor) -> Arrival:
    """The importer is its GM, and holds every player's character until they are given out."""
    require(counted_records(file) <= MOST_DOCUMENTS, f"It has over {MOST_DOCUMENTS:,} records.")
    retired = len(_retired_ids(file))
    require(retired <= MOST_RETIRED, f"It has over {MOST_RETIRED:,} retired characters.")
    with checking("the campaign's name"):
        name = valid_name(file.name)
    documents = _read(game, file.documents)
    in_play = sum(isinstance(each, Character) and not each.retired for each in documents)
    require(in_play <= roster.MOST_CHARACTERS, f"It has over {roster.MOST_CHARACTERS} characters.")
    busy = _busy_channels(documents, file.channel)
    channels = _new_channels(busy, file.channel, importer.channel)
    # Nothing could bring a scene to a new channel but its fight or its map.
    documents = [
        e for e in documents if not isinstance(e, scene_upkeep.IN_PLAY) or e.channel in busy
    ]
    table: Table[Any] = Table(State(game, importer.user, _last_id(file, documents)))
    for document in documents:
        what = f"the {document.kind} record {document.key}".strip()
        require(not table.get(type(document), document.key), f"It has {what} twice.")
        _rehome(table.put(document), importer, channels)
    # What should never have been in the file, such as a loan, goes no further.
    for document in documents:
        if kept := document.exported(importer.user, table):
            _check_size(table.put(kept))
        else:
            table.drop(document)
    _check(table)
    _keep_playable_orders(table)
    return Arrival(name, table.snapshot(), channels)
