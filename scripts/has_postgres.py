"""Exits with 1 if PostgreSQL should be installed, looking where `tapete serve` will look."""

import os
import sys

from app.database.private.account import Account
from app.database.private.binaries import CHOSEN_PLACE, find_binaries
from app.runtime.settings import StartupError

# Installing cannot mend a wrong choice of place. `tapete serve` explains that one.
if not os.environ.get(CHOSEN_PLACE):
    try:
        find_binaries(Account.owning())
    except StartupError:
        sys.exit(1)
