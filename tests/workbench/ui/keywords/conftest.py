import pytest

from workbench.jobs.engine_process import EngineProcess
from workbench.operations import projects
from workbench.project.file import Project


@pytest.fixture
def start(user, project_of, tmp_path, monkeypatch):
    """Opens a project of these records, and gives one of the pages.

    Steps run on their job's thread, which saves each test the loading of models in new processes.
    """

    def exchange(_, request, progress, *__):
        step, arguments = request
        return "returned", step(*arguments, progress)

    def open_records(*records, page="Review", **settings):
        project = project_of(*records) if records else Project.create(tmp_path / "empty.lectern")
        projects.remember(project, settings)
        return user.open(project, "Keywords", page)

    monkeypatch.setattr(EngineProcess, "_exchange", exchange)
    return open_records
