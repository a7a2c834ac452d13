"""Running the manual's commands as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.tools import environment, require


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE)


def section(page, heading):
    """Up to the next heading of any level."""
    return re.split(r"^#+ ", page.split(f"# {heading}\n")[1], flags=re.MULTILINE)[0]


def run_shell(script, folder, **variables):
    require("curl")
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    env = environment(PATH=path, no_proxy="127.0.0.1", **variables)
    command = ["sh", "-ec", script]
    return subprocess.run(command, cwd=folder, env=env, text=True, capture_output=True, timeout=240)


def is_printed(line, printed):
    """In the manual, … stands for any text."""
    pattern = ".+".join(map(re.escape, line.split("…")))
    return re.search(f"^{pattern}$", printed, re.MULTILINE)
