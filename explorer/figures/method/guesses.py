"""The three tempting guesses for the coefficient of ln N, against the theorem's."""

from explorer.figures.chart import Chart, Columns, Trace
from explorer.figures.given import truth_given
from explorer.figures.notation import ratio
from explorer.figures.palette import GREY, LINES, translucent
from explorer.figures.space import line_at
from explorer.naive_bayes.guesses import Guesses


def guesses_chart(found: Guesses) -> Chart:
    theorem, guesses = found.theorem, found.guesses
    values = [float(guess.coefficient) for guess in guesses]
    verdicts = [f"{ratio(g.coefficient)}, {'right' if g.right else 'wrong'}" for g in guesses]
    places, ends = list(range(1, len(guesses) + 1)), [0.5, len(guesses) + 0.5]
    bars: Trace = {"type": "bar", "x": places, "y": values, "text": verdicts, "hoverinfo": "skip"}
    bars |= {"name": "Guess", "marker": {"color": translucent(GREY, 0.35)}, "showlegend": False}
    bars |= {"textposition": "inside", "insidetextanchor": "start", "width": 0.7}
    lines = [
        line_at([ends, [float(value)] * 2], f"{name} = {ratio(value)}", **LINES[style])
        for name, value, style in (
            ("d/2", theorem.bic_coefficient, "bic"),
            ("λ", theorem.coefficient, "adjusted"),
        )
    ]
    layout = {
        "xaxis": {"range": ends, "tickvals": places, "ticktext": [f"Guess {k}" for k in places]}
        | {"showgrid": False},
        "yaxis": {
            "title": {"text": "coefficient of −ln N"},
            "range": [0, 1.1 * float(theorem.bic_coefficient)],
        },
        "showlegend": True,
    }
    columns: Columns = {
        "guess": [guess.name for guess in guesses],
        "coefficient": values,
        "λ": [float(theorem.coefficient)] * len(guesses),
    }
    alt = f"λ is {ratio(theorem.coefficient)}. The guesses are {'; '.join(verdicts)}."
    return Chart(
        "guesses",
        "The guesses at your parameters",
        alt,
        [bars, *lines],
        layout,
        columns,
        full_title=f"Three guesses for the penalty λ, at a {theorem.singularity} point",
        given=[truth_given(found.truth)],
        notes=[
            "Each guess is half a count.",
            *(f"{k}: {guess.name}." for k, guess in zip(places, guesses)),
        ],
    )
