"""The Contours workspace: a presenter for each of its pages."""

from workbench.ui.contours.workspace import ContoursWorkspace

__all__ = ["ContoursWorkspace"]
