from gurps_desk.core.memo import cache_by_owner
from gurps_desk.core.working import Secret, Worked


def test_each_owner_keeps_its_result_until_an_argument_is_another_object():
    joined = cache_by_owner(lambda first, second: [*first, *second])
    one, two, equal = [1], [2], [2]
    anns, bos = joined("ann", one, two), joined("bo", two, one)
    assert joined("ann", one, two) is anns
    assert joined("bo", two, one) is bos
    assert joined("ann", one, equal) is not anns
    assert joined("ann", two, two) == [2, 2]


def test_a_summary_is_as_secret_as_its_label():
    skill = Worked.of(12, "Spear")
    assert [type(skill.summary(label).inline()) for label in ("Parry", Secret("Parry"))] == [str, Secret]
