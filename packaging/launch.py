"""The frozen application's first script."""

from workbench.__main__ import main

main()
