"""Around the turns: the draft, set-up, quests, coins and upgrades."""
