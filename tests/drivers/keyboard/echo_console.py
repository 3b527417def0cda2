"""A stand-in for a match: shows one snapshot and prints the inputs that come back."""

import os
import sys

from coach.model.inputs import Quit
from drivers.settings_file import load_settings
from drivers.views.console import Console, ConsoleOptions, View
from tests.drivers.views.snapshots import snapshot_of

if __name__ == "__main__":
    snapshot = snapshot_of(load_settings("2v2"))
    with Console(ConsoleOptions(View(sys.argv[1]))) as console:
        print(f"processes {os.getpid()} {console._child.process.pid}.", flush=True)
        while console.alive:
            console.show(snapshot)
            for asked in console.inputs(0.05):
                print("heard", getattr(asked, "call", asked), flush=True)
                if isinstance(asked, Quit):
                    sys.exit()
