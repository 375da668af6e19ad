"""The build's one step of its own: make the course's steps, for a wheel or an editable install."""

import sys
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CourseSteps(BuildHookInterface):
    def initialize(self, version, build_data):
        sys.path.insert(0, str(Path(self.root, "src")))
        from seasonkit.lessons.builder import course

        if version == "editable":  # a lesson may be half edited, and that must not stop an install
            course.keep_steps_current()
        elif problems := course.make_steps(Path(self.root, "notebooks")):
            raise RuntimeError("\n".join(problems))
