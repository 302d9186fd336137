"""Where `lectern` starts. Every engine process imports this module again, so it imports nothing of the application."""

import signal


def main() -> None:
    # While modules load there is nothing to tidy up, so Ctrl+C ends the program at once, with no traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    import multiprocessing

    multiprocessing.freeze_support()
    from workbench.cli import start

    start.main()


if __name__ == "__main__":
    main()
