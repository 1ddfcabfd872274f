#!/usr/bin/env python
"""Django's own commands. `runserver` serves the whole game on Daphne."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ono_site.manage_settings")
    execute_from_command_line(sys.argv)
