"""The dialogs that choose, make or repair a campaign."""
