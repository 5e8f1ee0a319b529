"""What the bot says. A request goes in and a platform-neutral reply comes out."""
