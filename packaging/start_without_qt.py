"""The bundle's first script. PyInstaller's own follow, and take longer to load Qt than a hook may take."""

import sys

from dsh_memory_app.__main__ import main

command = "".join(sys.argv[1:2])
if command.isalpha() and command != "doctor":  # Only that command and the window use Qt.
    main()
    sys.exit()
