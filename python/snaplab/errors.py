class SnaplabError(RuntimeError):
    """snaplab cannot be found, refused a request, or has stopped."""


class SnaplabWarning(UserWarning):
    """What the command would print as a warning."""
