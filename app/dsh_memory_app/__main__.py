"""The `dsh-memory` command."""

import gc
import sys

lazy from dsh_memory_app.cli.main import run
lazy from dsh_memory_app.cli.preparing import main as prepare
lazy from dsh_memory_app.hook.main import main as run_hook


def main() -> None:
    gc.disable()  # Loading makes no garbage. What runs for longer turns it on again.
    # The hook runs on every prompt, so it does not wait for the command line to load.
    if sys.argv[1:2] == ["hook"]:
        run_hook(sys.argv[2:])
    elif sys.argv[1:] == ["prepare"]:  # the helper process of an import or a backfill
        prepare()
    else:
        code = run(sys.argv[1:])
        gc.freeze()  # Spares a last collection of everything on the way out.
        sys.exit(code)


if __name__ == "__main__":
    main()
