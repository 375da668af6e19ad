import pytest

from seasonkit.hosts.server.classroom import hub, limits, routes


@pytest.fixture
def hurried(monkeypatch):
    """No pause for computers, and no limit on devices that play faster than any child."""
    monkeypatch.setattr(hub, "pause", lambda table: 0)
    monkeypatch.setattr(hub, "PROJECTING", 0.05)
    monkeypatch.setattr(routes, "TICK", 0.2)
    monkeypatch.setattr(limits, "REST", 0)
    monkeypatch.setattr(limits, "MESSAGES", limits.Limit(10**6, 10**6))
