"""The GM's screens for the people at the table."""

from bot.app.scene import Scene
from bot.ui.kit.menus import GM_TOOLS, PLAYERS, require_gm
from bot.ui.kit.text import bold, dotted, fit_lines, lines, mention, small
from bot.ui.kit.widgets import Block, Button, Menu, Option, Panel
from rules.core import roster
from rules.core.time_off import Absence, Loan
from rules.refusal import Refusal
from rules.text import listed

_SPANS = ("3 days", "1 week", "2 weeks", "1 month", "3 months")
# How long a loan from this screen lasts.
LENT_FOR = "2 weeks"


def _names(scene: Scene, user: int) -> str:
    return listed((e.name for e in scene.table.characters if e.owner == user), most=3)


def _row(scene: Scene, user: int) -> str:
    table, absence = scene.table, scene.table.get(Absence, user)
    names, away = _names(scene, user), f"away until <t:{absence.until}:f>" if absence else ""
    return dotted([mention(user), names and bold(names), "co-GM" * table.is_gm(user), away])


def _option(scene: Scene, user: int) -> Option:
    return Option(_names(scene, user) or f"Someone with no character ({user})", str(user))


def _others(scene: Scene) -> list[int]:
    return [user for user in roster.members(scene.table) if not scene.table.is_head_gm(user)]


def players(scene: Scene) -> Panel:
    require_gm(scene)
    joining = "open" if scene.table.house_rules.joining == "open" else "by your approval"
    return Panel(
        [
            "### Players",
            fit_lines([_row(scene, user) for user in _others(scene)], 3000) or "Nobody yet.",
            small(f"Joining is {joining}; Settings changes that."),
            Menu(
                "Look after the player of…",
                ("player",),
                [_option(scene, u) for u in _others(scene)],
            ),
            [GM_TOOLS],
        ]
    )


def _for_their_character(scene: Scene, user: int) -> list[Block]:
    if (character := roster.active(scene.table, user)) is None:
        return []
    loan = scene.table.get(Loan, character.id)
    borrowers = [_option(scene, each) for each in _others(scene) if each != user]
    options = [Option("The GM", str(scene.table.gm)), *borrowers]
    return [
        f"Lent to {mention(loan.user)} until <t:{loan.until}:f>." if loan else "",
        Menu(
            f"Lend {character.name} for {LENT_FOR} to the player of…",
            ("player-lend", user, character.id),
            [*[Option("Nobody: end the loan", str(user))] * bool(loan), *options],
        ),
        [Button("Set standing orders", ("orders", character.id))],
    ]


def player(user: int, scene: Scene) -> Panel:
    require_gm(scene)
    table = scene.table
    if user not in _others(scene):
        raise Refusal("They are not playing here. /campaign status shows who is.")
    spans = [Option(f"Away for {span}", span) for span in _SPANS]
    back = [Option("Back now", "back")] * table.is_away(user)
    is_gm = table.is_gm(user)
    co_gm = Button(
        "No longer a co-GM" if is_gm else "Make co-GM", ("player-cogm", user, int(is_gm))
    )
    remove = Button("Remove…", ("player-remove-ask", user), "danger")
    return Panel(
        [
            lines([_row(scene, user), small("Nobody waits for a player who is away.")]),
            Menu("Mark them away", ("player-away", user), [*back, *spans]),
            *_for_their_character(scene, user),
            [PLAYERS, *[co_gm] * table.is_head_gm(scene.user), *[remove] * (not is_gm)],
        ]
    )


def confirm_removal(user: int, scene: Scene) -> Panel:
    require_gm(scene)
    return Panel(
        [
            f"Remove {mention(user)} from the table? Their characters retire, and their sheets "
            "and posts are kept. `/undo` takes it back.",
            [Button("Remove them", ("player-remove", user), "danger"), PLAYERS],
        ]
    )
