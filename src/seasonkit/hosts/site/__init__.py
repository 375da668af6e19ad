"""The static site's host: Python runs in a worker, in the visitor's own browser.

page.js      stands in for a notebook's widget model, and passes taps to the worker
worker.js    starts Pyodide, keeps the work in IndexedDB, and calls session.py
shell.js     is in every page: the language, the offline copy and its updates
offline.js   is the service worker, which holds one whole build of the site
"""
