"""What /help says."""

from bot.ui.games import GAME_UIS
from bot.ui.widgets import Menu, Option, Panel
from rules.games import DEFAULT_GAME, GAMES
from rules.names import Named, find_word, matches
from rules.text import plain

_SHARED = {
    "Undo": """\
`/undo` takes back your own last move, if it rolled no dice and revealed nothing. For the GM it \
steps back through every move made in the channel, one at a time. `/log recent` shows both the \
move and its undo.""",
    "Running the game": """\
`/call` asks players for a roll. `/npc add` brings in foes; name a group to \
act for all of it at once.
`/combat next` stops waiting and plays the standing order or the default. `/combat add`, \
`remove`, `damage` and `effect` work at any moment.
`/campaign settings` holds the house rules, and `/campaign link` adds another channel. Threads \
need no linking, and each can hold its own fight.""",
}


def topics(game: str = DEFAULT_GAME.key) -> dict[str, str]:
    return {**GAME_UIS[game].help_topics, **_SHARED}


def relevant(typed: str, game: str = DEFAULT_GAME.key) -> list[str]:
    """Topics by their titles, then those that use the word, such as bump, most often first."""
    every = topics(game)
    titled = [option.name for option in matches(typed, [Named(name, name) for name in every])]
    word = plain(typed).casefold()
    uses = {name: text.casefold().count(word) if word else 1 for name, text in every.items()}
    mentioning = sorted((name for name in every if uses[name]), key=lambda name: -uses[name])
    return list(dict.fromkeys([*titled, *mentioning]))


def page(typed: str, game: str = DEFAULT_GAME.key) -> Panel:
    game = find_word(game, GAMES, "game")
    every = topics(game)
    topic = next(iter(relevant(typed, game)), None) or find_word(typed, every, "help topic")
    options = [Option(name, name, chosen=name == topic) for name in every]
    games = [Option(each.title, key, f"By {each.author}") for key, each in GAMES.items()]
    return Panel(
        [
            f"### {topic}\n{every[topic]}",
            Menu("More help", ("help-in", game), options),
            Menu("Help with another game", ("help-game",), [o for o in games if o.value != game]),
        ]
    )
