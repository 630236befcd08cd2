"""A small editor that speaks to `gradus lsp`, for its tests and its benchmark."""
import json
import os
import queue
import re
import subprocess
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

Json = Any
PATIENCE_SECONDS = 120
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def framed(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Editor:
    def __init__(self, command: Sequence[str | Path], folder: Path, environment: Mapping[str, str]) -> None:
        self.folder = folder
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder,
                                        env={**os.environ, **environment})
        self.encoding = "utf-16"
        self.texts: dict[str, str] = {}
        self.versions: dict[str, int] = {}
        self.unread: list[Json] = []
        self.requests = 0
        self.inbox: queue.Queue[Json] = queue.Queue()
        self.listener = threading.Thread(target=self.listen, daemon=True)
        self.listener.start()

    def listen(self) -> None:
        """Anything but the protocol ends the conversation."""
        assert self.process.stdout
        with self.process.stdout as output:
            while header := re.fullmatch(rb"Content-Length: (\d+)\r\n\r\n", output.readline() + output.readline()):
                self.inbox.put(json.loads(output.read(int(header[1]))))
        self.inbox.put(None)

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, **message: Json) -> None:
        self.write(framed(json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()))

    def notify(self, method: str, **parameters: Json) -> None:
        self.send(method=method, params=parameters)

    def ask(self, method: str, **parameters: Json) -> int:
        self.requests += 1
        self.send(id=self.requests, method=method, params=parameters)
        return self.requests

    def wait_for(self, is_wanted: Callable[[Json], bool]) -> Json:
        for index, message in enumerate(self.unread):
            if is_wanted(message):
                return self.unread.pop(index)
        while (message := self.inbox.get(timeout=PATIENCE_SECONDS)) is not None:
            if is_wanted(message):
                return message
            self.unread.append(message)
        raise EOFError("the server has ended")

    def response(self, number: Json) -> Json:
        return self.wait_for(lambda message: "method" not in message and message["id"] == number)

    def received(self, method: str) -> Json:
        return self.wait_for(lambda message: message.get("method") == method).get("params")

    def request(self, method: str, **parameters: Json) -> Json:
        response = self.response(self.ask(method, **parameters))
        assert "result" in response, response
        return response["result"]

    def initialize(self, capabilities: Json = None, options: Json = None) -> Json:
        result = self.request("initialize", processId=None, rootUri=None, capabilities=capabilities or {},
                              initializationOptions=options)
        self.encoding = result["capabilities"]["positionEncoding"]
        self.notify("initialized")
        return result

    def quit(self) -> int:
        assert self.process.stdin
        self.process.stdin.close()
        self.listener.join(PATIENCE_SECONDS)
        return self.process.wait(PATIENCE_SECONDS)

    def uri(self, name: str) -> str:
        return name if ":" in name else (self.folder / name).as_uri()

    def identify(self, name: str) -> Json:
        return {"uri": self.uri(name)}

    def position(self, name: str, offset: int) -> Json:
        lines = re.split(r"\r\n|\r|\n", self.texts[name][:offset])
        codec, size = CODECS[self.encoding]
        return {"line": len(lines) - 1, "character": len(lines[-1].encode(codec)) // size}

    def offset(self, name: str, position: Json) -> int:
        text = self.texts[name]
        start = [0, *(each.end() for each in re.finditer(r"\r\n|\r|\n", text))][position["line"]]
        codec, size = CODECS[self.encoding]
        return start + len(text[start:].encode(codec)[:position["character"] * size].decode(codec))

    def range_of(self, name: str, part: str) -> Json:
        start = self.texts[name].index(part)
        return {"start": self.position(name, start), "end": self.position(name, start + len(part))}

    def text_in(self, name: str, span: Json) -> str:
        return self.texts[name][self.offset(name, span["start"]):self.offset(name, span["end"])]

    def open(self, name: str, text: str) -> None:
        self.texts[name] = text
        self.versions[name] = self.versions.get(name, 0) + 1
        self.notify("textDocument/didOpen", textDocument={
            **self.identify(name), "languageId": "c", "version": self.versions[name], "text": text})

    def close(self, name: str) -> None:
        del self.texts[name]
        self.notify("textDocument/didClose", textDocument=self.identify(name))

    def splice(self, name: str, start: int, end: int, text: str) -> None:
        change = {"range": {"start": self.position(name, start), "end": self.position(name, end)}, "text": text}
        self.texts[name] = self.texts[name][:start] + text + self.texts[name][end:]
        self.versions[name] += 1
        self.notify("textDocument/didChange", textDocument={**self.identify(name), "version": self.versions[name]},
                    contentChanges=[change])

    def replace(self, name: str, old: str, new: str) -> None:
        start = self.texts[name].index(old)
        self.splice(name, start, start + len(old), new)

    def apply(self, edit: Json) -> None:
        changes = edit.get("changes") or {each["textDocument"]["uri"]: each["edits"]
                                          for each in edit.get("documentChanges", [])}
        for uri, edits in changes.items():
            name = next(name for name in self.texts if self.uri(name) == uri)
            spans = [(self.offset(name, each["range"]["start"]), order, self.offset(name, each["range"]["end"]),
                      each["newText"]) for order, each in enumerate(edits)]
            for start, _, end, text in sorted(spans, reverse=True):
                self.splice(name, start, end, text)

    def diagnostics(self, name: str, is_final: bool = True) -> list[Json]:
        """The next that are for the present text."""
        def is_for_it(message: Json) -> bool:
            return message.get("method") == "textDocument/publishDiagnostics" \
                and message["params"]["uri"] == self.uri(name)

        while True:
            published = self.wait_for(is_for_it)["params"]
            is_present = published.get("version") == (self.versions[name] if name in self.texts else None)
            if is_present and not (is_final and any(each["code"] == "pending" for each in published["diagnostics"])):
                return published["diagnostics"]

    def ask_hover(self, name: str, part: str) -> int:
        return self.ask("textDocument/hover", textDocument=self.identify(name),
                        position=self.range_of(name, part)["start"])

    def hover(self, name: str, part: str) -> str | None:
        result = self.response(self.ask_hover(name, part))["result"]
        return result and result["contents"]["value"]

    def actions(self, name: str, part: str) -> list[Json]:
        start = self.range_of(name, part)["start"]
        return self.request("textDocument/codeAction", textDocument=self.identify(name),
                            range={"start": start, "end": start}, context={"diagnostics": []})
