"""Supergroups: their screen and their votes."""

from bot.app.scene import Scene
from bot.ui.games.hero_world.shop import meant
from bot.ui.games.hero_world.words.groups import vote_buttons
from bot.ui.kit.autocomplete import Filled, words
from bot.ui.kit.menus import GM_TOOLS, MY_TURN
from bot.ui.kit.text import bold, escape, fit_lines, small
from bot.ui.kit.widgets import Block, Button, Field, Form, Menu, Option, Panel
from rules.core import roster
from rules.hero_world import group_moves, supergroups
from rules.hero_world.book import STARTER_GROUPS
from rules.hero_world.supergroups import Member, Supergroup, leader_of, members_of
from rules.text import listed

_APPLICANTS_SHOWN = 2


def _application(scene: Scene, group: Supergroup, applicant: Member, voter: int) -> list[Block]:
    yes, no, members = supergroups.tally(scene.table, group, applicant.id)
    count = small(f"{yes} for and {no} against, needing {supergroups.majority(members)}.")
    return [
        f"🗳️ {bold(applicant.name)} asks to join {escape(group.name)}.\n{count}",
        vote_buttons(group.id, applicant.id, voter),
    ]


def _leader_menu(scene: Scene, group: Supergroup, voter: int) -> Menu:
    members = members_of(scene.table, group)
    options = [Option(each.name, str(each.id)) for each in members] * (len(members) > 1)
    return Menu("Vote for a leader", ("hw-lead", group.id, voter), options)


def votes_owed(scene: Scene) -> list[Block]:
    """The first vote that the user has yet to cast."""
    table = scene.table
    for group in table.all(Supergroup):
        own = {e.id for e in members_of(table, group) if table.controller(e) == scene.user}
        for applicant in supergroups.applicants_to(table, group):
            if own - set(group.applications[applicant.id]):
                return _application(scene, group, applicant, 0)
        if own - set(group.ballots) and not leader_of(table, group):
            return [f"🗳️ {bold(group.name)} needs a leader.", _leader_menu(scene, group, 0)]
    return []


def _listing(scene: Scene) -> list[str]:
    rows = {
        name: f"{bold(name)}: open to all\n" + small(f"The book's members: {listed(members)}")
        for name, members in STARTER_GROUPS.items()
    }
    founded = {}
    for group in scene.table.all(Supergroup):
        leader, members = leader_of(scene.table, group), members_of(scene.table, group)
        led = f"led by {escape(leader.name)}" if leader else "in need of a leader"
        who = escape(listed(each.name for each in members)) or "Nobody"
        founded[group.name] = f"{bold(group.name)}, {led}\n{small(who)}"
    return [*founded.values(), *(row for name, row in rows.items() if name not in founded)]


def _controls(scene: Scene, person: Member) -> list[Block]:
    group, name = supergroups.group_of(scene.table, person), bold(person.name)
    if group is None:
        ids = {each.name: str(each.id) for each in scene.table.all(Supergroup)}
        options = [Option(n, ids.get(n, n)) for n in group_moves.group_names(scene.table)]
        return [
            f"{name} is in no supergroup.",
            Menu("Ask to join", ("hw-join", person.id), options),
            [Button("Found a group…", ("hw-found-form", person.id))],
        ]
    if person.id not in group.members:
        waiting = f"{name} awaits the vote of {escape(group.name)}."
        return [waiting, [Button("Withdraw", ("hw-leave", person.id))]]
    applicants = supergroups.applicants_to(scene.table, group)
    applicants.sort(key=lambda each: person.id in group.applications[each.id])
    return [
        f"{name} is in {escape(group.name)}.",
        *(
            block
            for applicant in applicants[:_APPLICANTS_SHOWN]
            for block in _application(scene, group, applicant, person.id)
        ),
        _leader_menu(scene, group, person.id),
        [Button("Leave the group", ("hw-leave", person.id), "danger")],
    ]


def groups_panel(named: str | int, scene: Scene) -> Panel:
    person = meant(scene, named) if named else roster.active(scene.table, scene.user)
    controls = _controls(scene, person) if person else votes_owed(scene)
    home = GM_TOOLS if scene.is_gm else MY_TURN
    return Panel(["### Supergroups", fit_lines(_listing(scene), 2600), *controls, [home]])


def found_form(character: int, scene: Scene) -> Form:
    name = Field("name", "Its name", example="Justice Squad")
    return Form("Found a supergroup", ("hw-found", meant(scene, character).id), [name])


def group_name(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return words(typed, group_moves.group_names(scene.table))
