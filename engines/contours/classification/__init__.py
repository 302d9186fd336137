"""Telling classes of texts apart by their complexity contours."""
