"""The rows for a fight on a map: 40 tokens on 100 × 100 hexes, over a picture of 4,000 pixels."""

import random
from functools import partial
from itertools import cycle, islice
from statistics import median

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter
from PySide6.QtTest import QTest

from gurps_desk.core.hexes import Hex
from gurps_desk.document.map_import import picture_of
from gurps_desk.model.battle_map import BattleMap, Ground
from gurps_desk.model.map_pictures import with_picture
from gurps_desk.play.base.lookups import combatant_in
from gurps_desk.play.commands import fight, maps, turns
from gurps_desk.qt.map_view.shapes import centre_of
from gurps_desk.qt.widgets.pictures import image_to_base64
from tests.benchmarks.bench import expect
from tests.benchmarks.rows import Result, longest_autosave_pause
from tests.benchmarks.stopwatch import drain

TOKENS, HEXES, PIXELS = 40, 100, 4000


def battle_map(bench, size):
    _open(bench, size, mapped=False)
    without = median(_attack_steps(bench))
    _open(bench, size, mapped=True)
    yardstick, view = median(bench.repaints()), bench.window.workspace.map.view
    yield Result("A step on a map", _attack_steps(bench), without, 1.5, against="without one")
    _open(bench, size, mapped=True)
    ground, left = view.viewport(), Qt.MouseButton.LeftButton

    def at(place):
        return view.mapFromScene(centre_of(place))

    def hover(point, held=Qt.MouseButton.NoButton):
        buttons = (Qt.MouseButton.NoButton, held, Qt.KeyboardModifier.NoModifier)
        event = QMouseEvent(QEvent.Type.MouseMove, point, ground.mapToGlobal(point), *buttons)
        return bench.time(lambda: bench.app.sendEvent(ground, event)).all_told

    plans = view.tool.plans
    foes = [item.token.hexes[0] for item in view.tokens.values() if item.token.side != view.token(_acting(bench)).side]
    free = sorted(each for each in plans.reachable | plans.further if not view.tokens_in(each))
    yield Result("Hover over a hex", [hover(at(each)) for each in free[: bench.times]], yardstick)
    yield Result("Hover over a foe", [hover(at(each)) for each in foes[: bench.times]], yardstick)
    expect(view.cursor_hex in foes, "the hovers were not seen")

    start, scrolled = QPoint(5, 5), view.verticalScrollBar().value()
    QTest.mousePress(ground, left, pos=start)
    pans = [hover(start + QPoint(12, 12) * (1 + n % 4), left) for n in range(bench.times)]
    QTest.mouseRelease(ground, left, pos=start)
    expect(view.verticalScrollBar().value() != scrolled, "the map did not pan")
    yield Result("Pan the map", pans, yardstick)

    view.frame_tokens()
    moves = []
    for place in islice(cycle(free[:2]), bench.times):
        before = bench.campaign
        QTest.mousePress(ground, left, pos=at(combatant_in(before, _acting(bench)).position.hex))
        hover(at(place), left)
        moves.append(bench.time(lambda place=place: QTest.mouseRelease(ground, left, pos=at(place))).all_told)
        expect(bench.campaign is not before, "the token did not move")
    yield Result("Move a token", moves, yardstick)
    pauses = []
    for facing in range(3):
        bench.time(partial(view.tool.put, view.token(_acting(bench)), free[0], facing))
        pauses.append(longest_autosave_pause(bench))
    yield Result("Autosave with a picture", pauses, yardstick, by_worst=True)


def _acting(bench):
    return bench.campaign.fight.turn


def _attack_steps(bench):
    steps = []
    while len(steps) < bench.times * 2 or bench.campaign.agenda:
        if not bench.campaign.agenda and turns.has_acted(bench.campaign, _acting(bench)):
            steps.append(bench.time_key("F8").all_told)
        else:
            steps.append(bench.time_key("Return").all_told)
    return steps


def _open(bench, size, *, mapped):
    bench.open(size)
    campaign = bench.campaign
    for number, character in enumerate(campaign.characters[len(campaign.fight.combatants) : TOKENS]):
        campaign = fight.join(campaign, character.id, side="Foes" if number % 4 else "Party")
    if mapped:
        picture, dice = picture_of(image_to_base64(_painting())), random.Random(1)
        field = BattleMap(columns=HEXES, rows=HEXES, ground=Ground(picture=picture.id, pixels_per_yard=PIXELS / HEXES))
        for terrain in ("wall", "cover", "bad_footing"):
            field = field.painted([Hex.in_grid(*dice.choices(range(HEXES), k=2)) for _ in range(300)], terrain)
        campaign = maps.use_map(with_picture(campaign, picture), field, 2)
    bench.window.desk.document.replace(campaign)
    drain()
    while bench.campaign.agenda:
        bench.time_key("Return")
    bench.window.workspace.focus_content()


def _painting():
    """Busy enough to compress about as a painted map does."""
    image, dice = QImage(PIXELS, PIXELS, QImage.Format.Format_RGB32), random.Random(1)
    image.fill(QColor("darkolivegreen"))
    with QPainter(image) as painter:
        for _ in range(60_000):
            painter.fillRect(*dice.choices(range(PIXELS), k=2), 14, 14, QColor(dice.randrange(0xFFFFFF)))
    return image
