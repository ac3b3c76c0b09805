"""What the `heropool` command does for whoever hosts the bot."""
