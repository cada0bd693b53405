import pygame

from games.kit import keeping


def test_surfaces_used_longest_ago_make_room():
    painted = []

    @keeping.kept_within(megabytes=1)
    def third_of_a_megabyte(name):
        painted.append(name)
        return pygame.Surface((300, 280), 0, 32)

    for name in "abcadab":
        third_of_a_megabyte(name)

    assert "".join(painted) == "abcdb"


def test_one_too_large_is_still_painted_once():
    large = keeping.kept_within(megabytes=0.01)(lambda: pygame.Surface((300, 300)))
    assert large() is large()


def test_pictures_last_until_the_cabinet_turns_to_another_game(cabinet):
    backdrop = keeping.kept()(object)
    cabinet.start("attacks")
    cabinet.picture()
    first = backdrop()

    cabinet.start("attacks")
    cabinet.pause()
    cabinet.picture()
    assert backdrop() is first

    cabinet.start("powerplay")
    cabinet.picture()
    assert backdrop() is not first
