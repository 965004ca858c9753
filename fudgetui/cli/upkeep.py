"""Looking after campaigns: listing, checking, backing up and restoring them."""
