import pytest

from tests.web_service import Site


@pytest.fixture(scope="module")
def site():
    with Site() as site:
        yield site


@pytest.fixture
def owner(site):
    return site.owner()
