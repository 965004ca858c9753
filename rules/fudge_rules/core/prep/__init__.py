"""What a GM prepares or keeps track of between fights: scenes, random tables, loot and counters."""
