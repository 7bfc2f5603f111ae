"""alice's desktop on the laptop: an X server, a window manager, and our two programs."""

import json
import re
import shlex
from typing import Any

from harness import Laptop, Terminal
from harness.container import TIMEOUT
from pam_support import PASSWORD, install

ENVIRONMENT = "export DISPLAY=:1 GSK_RENDERER=cairo GSETTINGS_BACKEND=memory" \
    " XDG_RUNTIME_DIR=/run/user/$UID DBUS_SESSION_BUS_ADDRESS=unix:path=/run/user/$UID/bus"
GIVE_PASSWORD = ["tab:Account password", f"type:{PASSWORD}", "key:Return"]


def press(name: str) -> list[str]:
    """The steps that Tab to a control and press the space bar."""
    return [f"tab:{name}", "key:space"]


class Program:
    """A program with windows, started from alice's shell."""

    def __init__(self, desktop: "Desktop", command: str, options: str = "", warnings_are_fatal: bool = True) -> None:
        name = command.rpartition("/")[2]
        self.desktop = desktop
        self.name = name
        # GTK's warnings end the program, so that no test passes with one.
        debug = "G_DEBUG=fatal-warnings" if warnings_are_fatal else ""
        output = desktop.shell.run(f"{debug} {command} {options} >>/tmp/{name}.log 2>&1 & echo pid=$!").output
        self.pid = int(output.partition("pid=")[2].split()[0])

    def do(self, *steps: str) -> str:
        """Takes the steps that programs/screen.py describes."""
        command = f"screen {self.name} {shlex.join(steps)} || {{ cat /tmp/{self.name}.log; false; }}"
        return self.desktop.run(command, timeout=TIMEOUT * len(steps))

    def read(self, *steps: str) -> list[dict[str, Any]]:
        nodes: list[dict[str, Any]] = json.loads(self.do(*steps, "read"))
        return nodes

    def kill(self) -> None:
        self.desktop.shell.run(f"kill -KILL {self.pid}; wait {self.pid}")


class Desktop:
    def __init__(self, laptop: Laptop, shell: Terminal) -> None:
        self.laptop = laptop
        self.shell = shell
        install(laptop, "screen")
        x_server = laptop.terminal("exec Xvfb :1 -screen 0 1280x900x24 -displayfd 1 -noreset", "alice")
        x_server.expect(re.compile(r"(?m)^1\s"))
        window_manager = laptop.terminal(f"{ENVIRONMENT}; exec openbox --startup 'echo managing'", "alice")
        window_manager.expect("managing")
        shell.run(ENVIRONMENT)

    def run(self, command: str, timeout: float = TIMEOUT) -> str:
        return self.laptop.run(f"{ENVIRONMENT}; {command}", "alice", timeout=timeout).out

    def open_settings(self) -> Program:
        settings = Program(self, "fingerkey-settings")
        settings.do("see:Recent Activity")
        return settings

    def start_prompt(self) -> Program:
        """Starts fingerkey-prompt, and returns once it is on the system bus."""
        prompt = Program(self, "fingerkey-prompt")
        self.run(f"until busctl list --unique | grep -q ' {prompt.pid} fingerkey'; do"
                 f" kill -0 {prompt.pid} || {{ cat /tmp/{prompt.name}.log; exit 1; }}; done")
        return prompt


def start_polkit_agent(settings: Program) -> Terminal:
    """Starts an agent that asks for the password in alice's shell, and returns that shell."""
    shell = settings.desktop.shell
    shell.start(f"(read < <(exec pkttyagent --process {settings.pid} --notify-fd 3 3>&1 >/dev/tty </dev/tty);"
                " echo ready; sleep infinity)")
    shell.expect("ready\r")
    return shell
