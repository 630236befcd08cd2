"""The manual's set-up and example, in a real editor."""
import json
import os
import re
import subprocess

from fixture import GRADUS, ROOT, ServerTest


class Neovim(ServerTest):
    def test_a_session(self) -> None:
        page = (ROOT / "docs/editors.md").read_text()
        for name, text in re.findall(r"(?ms)^```\w+ file=(\S+)\n(.*?)^```", page):
            self.write(name, text)
        environment = {"PATH": f"{GRADUS.parent}:{os.environ['PATH']}", "HOME": str(self.folder), "LANG": "C.UTF-8"}
        subprocess.run(["nvim", "--headless", "-n", "-i", "NONE", "-u", os.environ.get("NEOVIM_SETUP", "init.lua"),
                        "-S", ROOT / "tests/lsp/session.lua"],
                       cwd=self.folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=600,
                       check=True)
        seen = json.loads((self.folder / "seen.json").read_text())
        self.assertIsNone(seen.get("failure"))
        self.assertIn("checked at run time: 1 ownership", seen["marks"])
        for shown, printed in zip(seen["hovers"], re.findall(r"(?ms)^```text\n(.*?)^```", page), strict=True):
            self.assertRegex("\n".join(shown) + "\n", "(?s)" + re.escape(printed).replace(re.escape("  ...\n"), ".*"))
        self.assertEqual(seen["slip"], ["unknown clause 'require'; did you mean 'requires'?"])
        self.assertIn("/* é😀 */ /*@ requires n > 0 && readable(a[n - 1]); @*/", seen["text"][0])
        self.assertRegex(seen["text"][1], r"requires .*\(\*p\)")
