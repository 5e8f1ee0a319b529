import asyncio

from bot.studio import Studio
from handlers.charts.specs import Bar, Bars, Chart


def chart(value):
    return Chart("A bar", (Bars("Hours", "hours", (Bar("a", value),)),))


async def test_it_draws_once_and_outlives_a_bad_chart_and_a_killed_helper(caplog):
    studio = Studio()
    first, again = await asyncio.gather(studio.draw(chart(1)), studio.draw(chart(1)))
    assert first.startswith(b"\x89PNG")
    assert again is first

    assert await studio.draw(Chart("No panels", ())) is None
    assert "could not be drawn" in caplog.text

    studio._helper.kill()
    assert await studio.draw(chart(2)) is None
    assert (await studio.draw(chart(2))).startswith(b"\x89PNG")
