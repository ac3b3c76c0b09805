"""What each game supplies for its screens. The kit draws the rest."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.app.scene import Scene
from bot.ui.kit.demo_table import Demo
from bot.ui.kit.widgets import Block, Button, Control, Field, Option, Panel
from rules.core.character import Character
from rules.core.choices import Blank
from rules.core.fight import Prompt
from rules.core.hooks.sheet_rules import Page
from rules.core.table import Table

# What a prompt is about, and the controls that answer it.
Asked = tuple[str, list[Control]]


@dataclass(frozen=True)
class BuilderUi:
    # Markdown above a page's menus. The `Any` is the game's sheet in the making.
    paragraphs: Callable[[Scene, Any, Page], Sequence[str]] = lambda *_: ()
    # By a blank's key and a choice's value, for a choice that the rules give no hint.
    choice_hint: Callable[[str, str], str] = lambda *_: ""


@dataclass(frozen=True)
class DraftView:
    """What a draft says and offers."""

    # Markdown for each character: what they will do.
    rows: Sequence[str]
    # Each value is an offer's key. The last is to wait.
    actions: Sequence[Option]
    dials: Sequence[Blank] = ()
    note: str = ""
    # By character, for the Target menu: on a map, the distance, any cover and the chance.
    target_hints: Mapping[int, str] = field(default_factory=dict)
    # Whether it is played as soon as it is submitted.
    plays_now: bool = False
    # False for those who only have answers to seal.
    has_choice: bool = True
    offers_repeat: bool = False
    # Whether the game offers no action, and they have yet to describe one.
    wants_words: bool = False
    # For what its menus leave out.
    buttons: Sequence[Button] = ()


@dataclass(frozen=True)
class Progress:
    """How far a combatant has got this round."""

    # They have declared, or have had their turn.
    ready: bool
    acting: bool = False
    # Markdown beside their name, such as a bid.
    note: str = ""


@dataclass(frozen=True)
class FightUi:
    """Each `Any` is the game's own fight, or its `Drafting`. The card shows nothing sealed."""

    heading: Callable[[Any], str]
    # In order of acting, as far as that is known: "1st".
    places: Callable[[Any], Mapping[int, str]]
    progress: Callable[[Any, int], Progress]
    # Small print under a combatant.
    details: Callable[[Scene, Any, Character[Any]], str]

    draft: Callable[[Scene, Any], DraftView]
    # What a combatant has declared: each action's targets, and its Markdown.
    declared: Callable[[Scene, Any, Character[Any]], Sequence[tuple[Collection[int], str]]]
    # The boxes of "Something else…": `what`, and perhaps `roll`.
    other_boxes: Sequence[Field]

    # For the game's own kinds of prompt, or to replace the kit's.
    questions: Mapping[str, Callable[[Scene, Any, Prompt], Asked]] = field(default_factory=dict)
    # By kind of prompt, a private screen that whoever is awaited goes straight to.
    screens: Mapping[str, Callable[[Scene, Prompt], Panel]] = field(default_factory=dict)
    # Buttons that are on the card whoever is awaited.
    standing_buttons: Callable[[Any], list[Button]] = lambda fight: []


@dataclass(frozen=True)
class GameUi:
    sheet: Callable[[Scene, Character[Any]], Panel]
    # A character's state in a line, fit for anyone to read.
    condition: Callable[[Table[Any], Character[Any]], str]
    fights: FightUi
    # Titles and Markdown. The first says how to get started.
    help_topics: Mapping[str, str]
    demo: Demo

    # Those that only the GM of a campaign of this game may read.
    gm_help_topics: Mapping[str, str] = field(default_factory=dict)
    builder: BuilderUi = field(default_factory=BuilderUi)
    # Where the GM has something to do before anyone makes a character: why, and its button.
    first_step: tuple[str, Button] | None = None
    # Extra controls for the GM tools screen, and for My turn.
    gm_tools: Callable[[Scene], list[Block]] = lambda scene: []
    owed: Callable[[Scene], list[Block]] = lambda scene: []
    # A line about one of the game's own gear, by its name, or nothing.
    gear_summary: Callable[[Scene, str], str] = lambda *_: ""
    # For the More screen of whoever has a character. The first is also offered beside kit.
    own_tools: Sequence[Button] = ()
    # The GM's, under the end of a fight and on Wounds: rest and awards, and what stands in for
    # first aid when nobody can give it.
    after_fight: Sequence[Button] = ()
    send_help: Button | None = None
    # What /map show gives, in a game that is played on a table of its own.
    own_map: Callable[[Scene], Panel] | None = None
