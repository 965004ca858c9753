"""What a spell, power or gift does, as data: the kinds of outcome, how they are typed, and applying them."""
