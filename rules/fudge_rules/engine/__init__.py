"""What a command, event, system and refusal are, and the loop that decides a command."""
