import functools

import pytest

from debugging.gdb import APP

# The shadow lies below the stacks in one plan and above them in the other, which GDB minds.
BANKS = {"gcc": "split", "clang": "main"}


@pytest.fixture(scope="session")
def build(new_project):
    """app.c's image, by compiler, level and whether it is protected."""

    @functools.cache
    def project(compiler):
        created = new_project(APP)
        created.enable(banks=BANKS[compiler])
        return created

    @functools.cache
    def image(compiler, level, protected=True):
        return project(compiler).build(protected, compiler, level)

    return image
