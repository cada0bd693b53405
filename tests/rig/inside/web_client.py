"""Makes one request of the web service, as a browser would: web_client.py METHOD PATH [FILE]

The request's body is FILE. It prints the status, and leaves the answer's body in /run/answer.
"""

import sys
from http.client import HTTPConnection
from pathlib import Path

HOST = "127.0.0.1:8080"
COOKIE, ANSWER = Path("/run/cookie"), Path("/run/answer")

method, path, *file = sys.argv[1:]
headers = {"Origin": f"http://{HOST}", "Cookie": COOKIE.read_text() if COOKIE.exists() else ""}
connection = HTTPConnection(HOST)
connection.request(method, path, Path(*file).read_bytes() if file else None, headers)
response = connection.getresponse()
if cookie := response.getheader("Set-Cookie"):
    COOKIE.write_text(cookie.partition(";")[0])
ANSWER.write_bytes(response.read())
print(response.status)
