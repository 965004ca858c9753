import pytest

from tests.recap.support import EVENING


@pytest.fixture
def evening(gm):
    gm(*EVENING)
    return gm
