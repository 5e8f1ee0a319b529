import asyncio

from bot.runtime.chart_worker import ChartWorker
from handlers.views.charts.specs import Bar, Bars, Chart


def chart(value):
    return Chart("A bar", (Bars("Hours", "hours", (Bar("a", value),)),))


async def test_it_draws_once_and_outlives_a_bad_chart_and_a_killed_helper(caplog):
    charts = ChartWorker()
    first, again = await asyncio.gather(charts.draw(chart(1)), charts.draw(chart(1)))
    assert first.startswith(b"\x89PNG")
    assert again is first

    assert await charts.draw(Chart("No panels", ())) is None
    assert "could not be drawn" in caplog.text

    charts.worker.process.kill()
    assert await charts.draw(chart(2)) is None
    assert (await charts.draw(chart(2))).startswith(b"\x89PNG")
