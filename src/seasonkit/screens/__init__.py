"""Draw one viewer's page as HTML, and turn a tap into a request. Nothing here knows its host."""
