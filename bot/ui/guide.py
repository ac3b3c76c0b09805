"""What /help says."""

from bot.ui.games import GAME_UIS
from bot.ui.widgets import Menu, Option, Panel
from rules.games import DEFAULT_GAME
from rules.names import Named, find_word, matches
from rules.text import plain

_SHARED = {
    "Getting started": """\
1. The GM types `/campaign start` in the channel.
2. Each player types `/character create`.
3. `/roll` rolls from your sheet: `rifle`, or `dex+drive vs 7`.
4. For a fight, the GM uses `/npc add` and `/combat start`. From there it is all buttons.
5. `/adventure` sets up a ready-made story, a scene at a time.

Lost? `/turn` shows what you owe, with the buttons to do it.""",
    "Undo": """\
`/undo` takes back your own last move, if it rolled no dice and revealed nothing. For the GM it \
steps back through every move made in the channel, one at a time. `/log recent` shows both the \
move and its undo.""",
    "Gear and money": """\
`/gear give` takes a weapon or armour, `/gear buy` pays for it, and `/gear pass` hands it to a \
friend. `/gear money` and `/gear pay` count the dollars. With the **Strict** setting, new gear \
and changes to a sheet wait in `/campaign approvals` for the GM.""",
    "Running the game": """\
`/call` asks players for a roll. `/npc add` brings in foes; name a group, such as `demons`, to \
act for all of it at once.
`/combat next` stops waiting and gives the default answer. `/combat add`, `remove` and `damage` \
work at any moment.
`/overrule`, `/combat effect` and `/combat zone` change the round, on the record. \
`/adventure` sets up a scene of the sample adventure, and `/homebrew` adds your own gear.
`/campaign settings` holds the house rules, and `/campaign link` adds another channel. Threads \
need no linking, and each can hold its own fight.""",
}


def topics(game: str = DEFAULT_GAME.key) -> dict[str, str]:
    first, *rest = _SHARED.items()
    return dict([first, *GAME_UIS[game].help_topics.items(), *rest])


def relevant(typed: str, game: str = DEFAULT_GAME.key) -> list[str]:
    """Topics by their titles, then those that use the word, such as bump, most often first."""
    every = topics(game)
    titled = [option.name for option in matches(typed, [Named(name, name) for name in every])]
    word = plain(typed).casefold()
    uses = {name: text.casefold().count(word) if word else 1 for name, text in every.items()}
    mentioning = sorted((name for name in every if uses[name]), key=lambda name: -uses[name])
    return list(dict.fromkeys([*titled, *mentioning]))


def page(typed: str, game: str = DEFAULT_GAME.key) -> Panel:
    every = topics(game)
    topic = next(iter(relevant(typed, game)), None) or find_word(typed, every, "help topic")
    options = [Option(name, name, chosen=name == topic) for name in every]
    return Panel([f"### {topic}\n{every[topic]}", Menu("More help", ("help",), options)])
