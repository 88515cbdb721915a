"""Every form. A new one is a file in this folder and a line here."""

from showtable.tools.vector.chart.forms import bars, cards, dots, grids, lines, parts, rings, stacks

FORMS = {
    form.name: form
    for form in (
        bars.BARS,
        bars.COLUMNS,
        bars.GROUPED_BARS,
        bars.GROUPED_COLUMNS,
        bars.MULTIPLES,
        stacks.STACKED_BARS,
        stacks.STACKED_COLUMNS,
        stacks.RATING_BARS,
        dots.LOLLIPOPS,
        dots.DUMBBELL,
        dots.SLOPE,
        lines.LINES,
        lines.AREA,
        rings.DONUT,
        rings.RINGS,
        parts.WAFFLE,
        parts.TREEMAP,
        grids.HEAT,
        cards.FIGURES,
        cards.CARDS,
        cards.TIMELINE,
        grids.TABLE,
    )
}
