import pytest

from tests.released.exchanges import losses


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ({"seats": [{"seat": 0}]}, {"seats": [{"seat": 0, "team": None}]}, []),
        ({"detail": "No."}, {"detail": "Not now."}, []),
        ({"code": None}, {}, [".code is gone"]),
        ({"you": 0}, {"you": 1}, [".you: 0 became 1"]),
        ({"you": 0}, {"you": False}, [".you: 0 became False"]),
        ({"next": "abc"}, {"next": None}, [".next: 'abc' became None"]),
        ({"items": [1]}, {"items": [1, 2]}, [".items: 1 items became 2"]),
        ({"checks": [{"name": "b"}]}, {"checks": [{"name": "a"}, {"name": "b"}]}, []),
        ({"checks": [{"name": "b"}]}, {"checks": [{"name": "a"}]}, [".checks: 1 items became 0"]),
        (
            {"checks": [{"name": "b", "ok": True}]},
            {"checks": [{"name": "a", "ok": True}, {"name": "b", "ok": None}]},
            [".checks[0].ok: True became None"],
        ),
        (
            {"entry": {"events": [{}]}},
            {"entry": {"events": [{"a": 1}]}},
            [".entry.events[0].a is new"],
        ),
    ],
)
def test_an_answer_may_only_gain_fields_and_only_outside_its_entries(old, new, expected):
    assert list(losses(old, new)) == expected
