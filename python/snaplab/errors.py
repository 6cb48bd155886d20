class SnaplabError(RuntimeError):
    """snaplab cannot be found, refused a request, or has stopped."""
