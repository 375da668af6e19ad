"""A plain web server for a built site, at a path with a space in it, which can be made to fail."""

import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from seasonkit.cli.site import publish
from seasonkit.hosts.site.builder.files import service_worker


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        how = next((how for part, how in self.server.broken.items() if part in self.path), None)
        if how == "missing":
            self.send_error(503)
        elif how == "cut short":
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"the start of")
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """`broken` is {a part of a path: "missing" or "cut short"}."""

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=folder.parents[1]))
        self.folder, self.broken, self.asked = folder, {}, []
        self.url = f"http://127.0.0.1:{self.server_port}/school/our%20games/"

    def handle_error(self, *_):
        """A page that is left drops its downloads."""

    def stop(self):
        self.shutdown()
        self.server_close()


@contextmanager
def hosted(site, scratch):
    """A copy of the site."""
    server = Server(shutil.copytree(site, scratch / "school" / "our games"))
    Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield server
    finally:
        server.stop()


def updated(folder, title):
    """Publish another build, which has a new title and one more file. Gives that file's path."""
    paths = (path for path in folder.rglob("[!.]*") if path.is_file())
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    del files["offline.js"]
    files["index.html"] = files["index.html"].replace(b">Seasonkit</t", f">{title}</t".encode())
    files["files/new.txt"] = b"the start of something"
    publish(files | {"offline.js": service_worker(files)}, folder)
    return "files/new.txt"
