"""The GM's side of the players' page. Nothing here is imported until `phones` is typed."""
