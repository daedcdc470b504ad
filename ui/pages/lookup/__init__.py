"""What can be looked up: guilds, quests, cards, rules and the history."""
