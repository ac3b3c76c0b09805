"""One Bullet. O1, O2 and so on are the rulings in docs/games/one-bullet.md."""
