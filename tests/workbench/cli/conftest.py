import json

import pytest

from workbench.cli.app import run

STORY = "The dog barked because the postman came. " * 12


@pytest.fixture
def lectern(capsys):
    """Gives the exit status, the lines of standard output, and the lines of standard error."""

    def command(*arguments):
        status = run([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return status, printed.out.splitlines(), printed.err.splitlines()

    return command


@pytest.fixture
def rows(lectern):
    def command(*arguments):
        status, lines, _ = lectern(*arguments, "--format", "jsonl")
        assert status == 0
        return [json.loads(line) for line in lines]

    return command


@pytest.fixture
def path(project_of):
    return project_of(
        {"id": "long", "title": "Dogs", "text": f"CHAPTER I\n\n{STORY}", "keywords": "dog; post", "year": 1900},
        {"id": "short", "text": "A postman rang twice.", "year": 1934},
    ).path
