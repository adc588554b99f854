"""The maps T1, T2 and T3 and the principal parts, as text with LaTeX."""

from collections.abc import Iterable
from dataclasses import dataclass

import sympy

from explorer.figures.chart import Chart
from explorer.figures.glossary import explained
from explorer.figures.method.jacobian import jacobian_chart, plain_names
from explorer.figures.notation import decimal
from explorer.figures.tables import markdown_table, tag, value_list
from explorer.naive_bayes.moments import point_symbols
from explorer.naive_bayes.principal_part import PrincipalPart, V
from explorer.naive_bayes.symbolic import (
    MAX_FORMULA_FEATURES,
    Equations,
    MapFormulas,
    Transformation,
)

_MOST_TERMS = 6  # rows of a principal part's table


@dataclass(frozen=True)
class MapDisplay:
    """`tables` has Markdown for the map, its Jacobian and any inverse.

    `rank` is HTML, and so is `all_outputs`, which is empty if the tables hold every value.
    """

    rank: str
    tables: dict[str, str]
    all_outputs: str
    jacobian: Chart


def map_display(whole: Transformation, shown: Transformation) -> MapDisplay:
    """`shown` is the same map of the first few features, or `whole` if it has no more."""
    tables = {
        "map": _equations(shown.formulas.forward, shown.outputs),
        "jacobian": _differentials(shown.formulas, with_determinant=shown is whole),
    }
    # Only T3 has too many inverse formulas to show them for all features.
    inverted = shown if whole.name == "T3" else whole
    if inverted.recovered is not None:
        values = [*inverted.midway, *inverted.recovered]
        tables["inverse"] = _equations(inverted.formulas.inverse, values)
    grid = jacobian_chart(shown)
    return MapDisplay(_rank(whole), tables, "" if shown is whole else _all_outputs(whole), grid)


def principal_squares(part: PrincipalPart) -> list[sympy.Expr]:
    """Its terms in the order x, u, s, v. SymPy's own order is alphabetical."""
    order = [*point_symbols(len(part.point.x)), V]
    terms = sympy.Add.make_args(part.expression)
    return sorted(terms, key=lambda term: sorted(map(order.index, term.free_symbols)))


def principal_table(part: PrincipalPart) -> str:
    """Each z_I − z′_I beside what it acts as. The means are left out, so it may be empty."""
    terms = part.generators[len(part.point.x) :]
    rows = [
        [
            f"${sympy.latex(g.moment)} - {sympy.latex(g.moment)}' = {_breakable(g.centred)}$",
            f"${sympy.latex(V if g.monomial is None else g.monomial)}$",
        ]
        for g in terms[:_MOST_TERMS]
    ]
    if len(terms) > _MOST_TERMS:
        rows.append([f"and {len(terms) - _MOST_TERMS} more of this kind", ""])
    return markdown_table(["Term", "Acts as"], rows) if rows else ""


def _rank(found: Transformation) -> str:
    rows, columns = found.jacobian.shape
    text = f"The [[Jacobian]] is {rows} × {columns}, of rank {found.rank}"
    if found.determinant is not None:
        text += f", with determinant {decimal(found.determinant)}"
    hidden = columns - found.rank
    lost = f" To first order, z does not see {hidden} of the {columns} directions." * (hidden > 0)
    return explained(f"{text}.{lost} {tag('exact')}")


def _all_outputs(found: Transformation) -> str:
    cells = [
        f"{name} = {decimal(z)}" for name, z in zip(plain_names(found.output_names), found.outputs)
    ]
    return (
        f"<p>The map’s formulas and the grid cover the first {MAX_FORMULA_FEATURES} features.</p>"
        f"<details><summary>All {len(cells):,} values</summary>"
        f"{value_list(cells, 'All values')}</details>"
    )


def _equations(equations: Equations, values: Iterable[float]) -> str:
    rows = (
        [rf"$\displaystyle {sympy.latex(left)} = {_breakable(right)}$", decimal(value)]
        for (left, right), value in zip(equations, values)
    )
    return markdown_table(["Formula", f"Value {tag('exact')}"], rows)


def _differentials(formulas: MapFormulas, with_determinant: bool) -> str:
    """The Jacobian row by row, which leaves out its zeros and fits a page."""

    def term(entry: sympy.Expr, symbol: sympy.Symbol) -> str:
        factor = f"({_breakable(entry)})" if entry.is_Add else _breakable(entry)
        return {"1": "", "-1": "-"}.get(factor, factor + r"\,") + f"d{sympy.latex(symbol)}"

    rows = []
    for (left, _), row in zip(formulas.forward, formulas.jacobian.tolist()):
        terms = (term(entry, symbol) for entry, symbol in zip(row, formulas.inputs) if entry != 0)
        rows.append([f"$d{sympy.latex(left)} = {' + '.join(terms)}$".replace("+ -", "-")])
    if with_determinant and formulas.determinant is not None:
        rows.append([rf"$\det = {sympy.latex(formulas.determinant)}$"])
    return markdown_table(["The Jacobian, row by row"], rows)


def _breakable(formula: sympy.Expr) -> str:
    """LaTeX with plain brackets: a line cannot break inside those that stretch."""
    return str(sympy.latex(formula)).replace(r"\left(", "(").replace(r"\right)", ")")
