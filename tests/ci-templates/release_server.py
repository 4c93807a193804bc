"""Serves one private release as GitHub's REST API does. Usage: release_server.py PACKAGE NAME; prints its port."""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

RELEASES = "/repos/team/dart-ci/releases"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        assets = [
            {"url": f"http://127.0.0.1{RELEASES}/assets/{index}", "id": index, "name": name, "uploader": {"url": "-"}}
            for index, name in enumerate(["SHA256SUMS", sys.argv[2]], 1)
        ]
        bodies = {f"{RELEASES}/tags/v9.9.9": json.dumps({"name": "v9.9.9", "assets": assets}).encode()}
        if self.headers["Accept"] == "application/octet-stream":
            bodies[f"{RELEASES}/assets/2"] = Path(sys.argv[1]).read_bytes()
        if self.headers["Authorization"] != "Bearer right" or self.path not in bodies:
            self.send_error(404)
            return
        self.send_response(200)
        self.end_headers()
        self.wfile.write(bodies[self.path])


server = HTTPServer(("127.0.0.1", 0), Handler)
print(server.server_port, flush=True)
server.serve_forever()
