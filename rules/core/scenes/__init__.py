"""Adventures as data: their scenes, playing one out, and the bot as its GM."""
