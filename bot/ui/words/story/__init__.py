from bot.ui.words.story import cues, items, notes, speech  # noqa: F401
