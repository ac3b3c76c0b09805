"""What lies one tap behind My turn and GM tools, and has no command of its own."""
