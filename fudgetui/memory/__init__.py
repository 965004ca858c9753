"""The story so far, worked out from the log: dossiers, `previously` and the wiki."""
