"""The server of `seasonkit class`. routes.py says who may connect, and hub.py who is told what."""
