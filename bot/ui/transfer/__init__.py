"""Import and export. Importing this registers the words for their events."""

from bot.ui.transfer import event_words  # noqa: F401
