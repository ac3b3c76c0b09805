"""What /help says."""

from collections.abc import Iterable, Mapping, Sequence

from bot.app.scene import Reader
from bot.ui.games import GAME_UIS
from bot.ui.kit.menus import MY_TURN
from bot.ui.kit.text import small
from bot.ui.kit.widgets import MENU_OPTIONS, Button, Menu, Option, Panel
from rules.games import DEFAULT_GAME, GAMES
from rules.names import Named, exact_matches, find_word, matches
from rules.refusal import Refusal
from rules.text import plain

_NO_GM = "Playing with no GM"
_SHARED = {
    _NO_GM: """\
With `/campaign start run_by: bot`, I am the GM. If you are ever lost, open `/turn` and press its \
first coloured button.
**Choices** go to a vote. **In a fight**, **Declare** or **Act** opens your turn, with an action \
picked for you. Its **Action** menu has the rest, such as a grenade, first aid or running away. If \
your character dies, **New character** brings in another at once.
I follow a script and the rules. `/say` is for you and your friends to tell the story: I keep it \
for the book, but I can't answer it, or judge a stunt.
Example: `/help topic: bid` explains any word that you meet.""",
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
`/map show`, or **Map**, shows what the party sees and remembers. Its menu moves you toward \
someone, into cover, through a door or to a place, and the bot finds the way. In a fight that menu \
is in your draft, and the map gives the range and cover.
The GM lays one out with `/map new`: one of ours, a picture, a Universal VTT file or a typed plan.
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
    "Preparing scenes": """\
For the GM. `/scene save` writes a scene in private, and **Scenes** in **GM tools** lists them. A \
scene's card adds handouts, a map, NPCs, a fight, kit, rolls, awards, choices and what comes next.
**Look** shows you what the players would get, and **Start** posts it. The bot then calls its \
rolls, begins its fight and takes the vote. You play the NPCs, give the awards and press **Next \
scene**. `/scene edit` with `file` gives a scene an uploaded map.
Example: `/scene save name: cellar text: The stairs creak, and something below creaks back.`""",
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
    """Those that anyone may read."""
    return {**GAME_UIS[game].help_topics, **_SHARED}


def _gm_topics(game: str, reader: Reader) -> Mapping[str, str]:
    """The GM of one game may well be a player of another."""
    return GAME_UIS[game].gm_help_topics if reader.sees_prep and reader.game == game else {}


def _named(titles: Iterable[str]) -> list[Named[str]]:
    return [Named(title, title) for title in titles]


def relevant(typed: str, reader: Reader, game: str = "") -> list[str]:
    """Topics by their titles, then those that use the word, such as bump, most often first."""
    game = game or reader.game
    every = {**topics(game), **_gm_topics(game, reader)}
    titled = [option.name for option in matches(typed, _named(every))]
    word = plain(typed).casefold()
    uses = {name: text.casefold().count(word) if word else 1 for name, text in every.items()}
    mentioning = sorted((name for name in every if uses[name]), key=lambda name: -uses[name])
    return list(dict.fromkeys([*titled, *mentioning]))


def _topic(typed: str, reader: Reader, game: str) -> str:
    """Only the title of a GM's topic leads to its refusal, or searching would tell what it says."""
    if reader.is_bot_run and game == reader.game and not typed:
        return _NO_GM
    found = relevant(typed, reader, game)
    barred = [] if _gm_topics(game, reader) else _named(GAME_UIS[game].gm_help_topics)
    if (exact_matches if found else matches)(typed, barred):
        raise Refusal(
            f"That topic is for the GM of a {GAMES[game].title} campaign, in its channel. "
            "/help lists the rest."
        )
    return found[0] if found else find_word(typed, topics(game), "help topic")


def page(
    typed: str,
    reader: Reader,
    game: str = "",
    offered: Sequence[str] = tuple(GAMES),
    privacy_url: str = "",
) -> Panel:
    """With no game named, the reader's."""
    game = find_word(game or reader.game, offered, "game")
    public, secret, topic = topics(game), _gm_topics(game, reader), _topic(typed, reader, game)
    options = [Option(name, name, chosen=name == topic) for name in public]
    games = [Option(GAMES[key].title, key, f"By {GAMES[key].author}") for key in offered]
    return Panel(
        [
            f"### {topic}\n{secret.get(topic) or public[topic]}",
            small("🔒 Only a GM can read this.") if topic in secret else "",
            Menu("More help", ("help-in", game), options[:MENU_OPTIONS]),
            Menu("Still more help", ("help-more", game), options[MENU_OPTIONS:]),
            [Button(f"GM: {name}", ("help-in", game, name)) for name in secret],
            Menu("Help with another game", ("help-game",), [o for o in games if o.value != game]),
            [MY_TURN],
            small(f"[This bot's privacy notice](<{privacy_url}>)") if privacy_url else "",
        ]
    )
