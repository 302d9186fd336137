"""Where `lectern` starts. Every engine process imports this module again, so it imports nothing of the application."""

import multiprocessing


def main() -> None:
    multiprocessing.freeze_support()
    from workbench.cli import start

    start.main()


if __name__ == "__main__":
    main()
