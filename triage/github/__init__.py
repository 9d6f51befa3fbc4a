"""What the bot reads from GitHub and its runners, and what it writes there."""
