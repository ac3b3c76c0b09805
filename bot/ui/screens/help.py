"""What /help says."""

from collections.abc import Sequence

from bot.ui.games import GAME_UIS
from bot.ui.kit.menus import MY_TURN
from bot.ui.kit.text import small
from bot.ui.kit.widgets import MENU_OPTIONS, Button, Menu, Option, Panel
from rules.games import DEFAULT_GAME, GAMES
from rules.names import Named, find_word, matches
from rules.text import plain

_SHARED = {
    "Telling the story": """\
`/say` posts as your character, with italics, spoilers and rolls; alone, it opens a big box. Its \
`to` option whispers to someone and the GM. Hold a message and pick **Apps** to edit or delete a \
post, see who wrote it, or add an ordinary message to the story.
`/turn` shows what you missed, `/recap` reads back, and `/log search` finds a clue. \
`/log export form: story` makes it all a book.
Example: `/say text: I floor it! [[1d20+3]]` speaks as your character and rolls.""",
    "Notes and items": """\
`/note add` keeps a name, a clue or a picture, seen by the `party`, only by you (`me`), or by you \
and the `gm`. `/note list` opens them, and the GM's `/note reveal` posts one as a handout.
`/item give` puts any thing at all on your sheet, or in the party's stash. `/item pass` hands it \
over, and `/item drop` uses it up. No rule reads these items.
Example: `/item pass name: Brass key to: stash`""",
    "Playing by post": """\
With the **Pace** setting at `post`, a round takes one visit from each of you. The GM declares for \
the NPCs. You press **My turn**, read what you missed and what is aimed at you, and submit an \
action, which you can change until the GM resolves the round.
Outside a fight, the GM's `/cue` asks what you do, and any post or roll answers it.
`/orders` answers a fight's other questions for you, and plays your turn if you miss the \
**Deadline**. `/me away` and `/character lend` cover a holiday, and `/me timezone` keeps your \
nights quiet. `/turn` in a direct message lists what you owe in all your campaigns.
Example: `/me away until: 2 weeks everywhere: True`""",
    "Maps": """\
`/map show`, or **Map**, shows what the party sees and remembers. Its menu moves you toward someone, \
into cover, through a door or to a place, and the bot finds the way. In a fight that menu is in your \
draft, and the map gives the range and cover.
The GM lays one out with `/map new`, from one of ours, a picture, a Universal VTT file or a typed plan.
Example: `/map measure start: Sniffles end: C5`""",
    "Dice": """\
`/roll` takes plain dice in any channel: `2d6+3`, `4d6k3`, `1d20 adv`, `3d6!`, `5d10>=7`, `d%`, \
`4dF`, or `6x 4d6k3`, with a comment after them if you like. `/odds` takes the same and gives the \
exact chances. `/macro save` keeps a roll under a name.
Example: `/roll what: 1d20+4 perception`""",
    "Undo": """\
`/undo` takes back your own last move, if it rolled no dice and revealed nothing. For the GM it \
steps back through every move made in the channel, one at a time. `/log recent` shows both the \
move and its undo.""",
    "Running the game": """\
**GM tools**, in `/turn`, has buttons for nearly all of this.
`/cue` asks the players what they do, and `/call` asks for a roll. `/say` with `voice` speaks as \
anyone, and `/roll` with `hidden` tells the table nothing. `/npc add` brings in foes; name a group \
to act for all of it at once.
`/combat next` stops waiting and plays the standing order or the default. `/combat add`, \
`remove`, `damage` and `effect` work at any moment.
`/campaign cogm` shares the work. **Players** in **GM tools** marks someone away, lends their \
character, sets its orders or removes them.
`/campaign settings` holds the house rules, and `/campaign link` adds another channel. Threads \
need no linking, and each can hold its own fight.""",
    "Privacy": """\
I store Discord ids, the names of channels that are played in, what you give me in commands and \
forms, pictures included, a log of your moves, and how far I have caught you up. I keep an \
ordinary message only if it is a player's or GM's in a story channel, which is announced there, or \
someone uses **Add to story** on it.
The GM and co-GMs can read every whisper, but not a note that is seen by `me`. Whoever hosts this \
bot holds the data, and is the one to report a problem to.
`/me export` gives you a copy of yours, and `/me forget` deletes it, in every server.""",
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


def page(
    typed: str,
    game: str = DEFAULT_GAME.key,
    offered: Sequence[str] = tuple(GAMES),
    privacy_url: str = "",
) -> Panel:
    game = find_word(game, offered, "game")
    every = topics(game)
    topic = next(iter(relevant(typed, game)), None) or find_word(typed, every, "help topic")
    options = [Option(name, name, chosen=name == topic) for name in every]
    # Those that the menu has no room for.
    rest = [Button(name, ("help-in", game, name)) for name in list(every)[MENU_OPTIONS:]]
    games = [Option(GAMES[key].title, key, f"By {GAMES[key].author}") for key in offered]
    return Panel(
        [
            f"### {topic}\n{every[topic]}",
            Menu("More help", ("help-in", game), options),
            rest,
            Menu("Help with another game", ("help-game",), [o for o in games if o.value != game]),
            [MY_TURN],
            small(f"[This bot's privacy notice](<{privacy_url}>)") if privacy_url else "",
        ]
    )
