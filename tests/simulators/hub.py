"""As much of Hugging Face as a download uses, on loopback."""

import hashlib
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Hub(ThreadingHTTPServer):
    """Every repository has the same commits. The last one pushed is the head of main."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.commits = {}
        self.requests = []  # Each one's method, path and headers.
        self.other_hosts = []
        self.in_transit = lambda content: content

    def push(self, files, commit=None):
        commit = commit or f"{len(self.commits) + 1:040x}"
        self.commits[commit] = files
        return commit

    @property
    def downloads(self):
        return [path.rsplit("/", 1)[1] for method, path, _ in self.requests if method == "GET"]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self._headers()

    def do_GET(self):
        self.wfile.write(self.server.in_transit(self._headers()))

    def do_CONNECT(self):
        """As a proxy, it notes the host and lets nothing through."""
        self.server.other_hosts.append(self.path)
        self.send_error(403)

    def _headers(self):
        hub = self.server
        hub.requests.append(
            (self.command, self.path, {k.lower(): v for k, v in self.headers.items()})
        )
        asked = re.fullmatch(r"/[^/]+/[^/]+/resolve/([^/]+)/(.+)", self.path)
        commit = asked and (next(reversed(hub.commits), "") if asked[1] == "main" else asked[1])
        if not asked or (content := hub.commits.get(commit, {}).get(asked[2])) is None:
            self.send_response(404)
            self.end_headers()
            return b""
        self.send_response(200)
        self.send_header("X-Repo-Commit", commit)
        self.send_header("Content-Length", str(len(content)))
        if asked[2].endswith(".json"):  # A small file is in git itself.
            self.send_header(
                "ETag", hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()
            )
        else:  # A large one is offered through Xet as well.
            self.send_header("X-Linked-Etag", digest := hashlib.sha256(content).hexdigest())
            self.send_header("X-Xet-Hash", digest)
            self.send_header("X-Xet-Refresh-Route", f"{hub.url}/xet-read-token")
        self.end_headers()
        return content

    def log_message(self, *_):
        pass
