"""Screens in any number of browsers, from one Tornado process with no kernels."""
