"""The subcommands that open the app."""


def resume() -> None:
    pass
