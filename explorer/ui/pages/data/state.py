"""The Data page's state. It says where the table comes from, but never holds a user's data."""

from dataclasses import dataclass, replace
from typing import Self

from explorer.data.examples import examples
from explorer.data.fitting.search import MAX_CLASSES
from explorer.ui.links import one_of, setting, whole
from explorer.ui.widgets.truth import LINKS, TruthState, truth_code

SOURCES = {"example": "Example", "upload": "Upload", "paste": "Paste", "sample": "Sample"}
TABS = {
    "classes": "How many classes",
    "fit": "Fit",
    "two": "One class or two",
    "links": "Which singularity",
    "table": "Rows and codes",
    "repeated": "Repeated samples",
}
EXAMPLES = {example.name: example for example in examples()}
CLASS_COUNTS = range(1, MAX_CLASSES + 1)
MAX_SEED = 10**9
MAX_REPEATS = 1000

# The code for each tab that shows a table. The state's fields fill the braces.
_CODE = {
    "classes": """choice = ex.choose_classes(table, up_to={up_to}, seed={seed})
print(choice.frame().T, choice.verdict, sep="\\n")
# On request: *_, test = ex.bootstrap_test(table, classes=2, seed={seed})
ex.plot(choice).show()""",
    "fit": """fit = ex.fit(table, classes={classes})
intervals = ex.profile_intervals(table, fit, seed={seed})
print(fit.log_likelihood, fit.shares, fit.profiles, fit.flags, sep="\\n")
ex.plot(fit, table, intervals=intervals).show()
ex.plot(fit, table, view="counts").show()
if table.n > 1:
    ex.plot(ex.pair_residuals(table, fit), table).show()""",
    "two": """scores = ex.compare_classes(table, seed={seed})
for score in scores:
    print(score.name, score.difference, score.standard_error)
ex.plot(scores).show()""",
    "links": """*_, ranking = ex.rank_structures(table, seed={seed})
print(ranking.by_evidence, *ranking.leaders, sep="\\n")
ex.plot(ranking).show()
ex.plot(ranking, view="links").show()""",
    "table": """print(table.size, table.labels, table.report)
print(*map(table.answers, range(max(table.levels))), sep="\\n")""",
}
_BINARY_TABS = ("two", "links")


@dataclass(frozen=True)
class State(TruthState):
    """The truth serves the sampled table, which has `size` rows, and the repeated samples."""

    source: str = setting("example", one_of(SOURCES))
    example: str = setting("alzheimer", one_of(EXAMPLES))
    seed: int = setting(0, whole(0, MAX_SEED))
    tab: str = setting("classes", one_of(TABS))
    up_to: int = setting(5, whole(2, MAX_CLASSES))  # the most classes that are compared
    classes: int = setting(2, whole(1, MAX_CLASSES))  # those of the Fit tab
    m1: tuple[int, ...] | None = setting(None, LINKS)
    m2: tuple[int, ...] = setting((), LINKS)
    repeats: int = setting(30, whole(1, MAX_REPEATS))

    @property
    def is_private(self) -> bool:
        return self.source in ("upload", "paste")

    @property
    def models(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        return tuple(range(len(self.a))) if self.m1 is None else self.m1, self.m2

    def reconciled(self) -> tuple[Self, list[str]]:
        state, problems = super().reconciled()
        state, more = state.within_n("m1", "m2")
        if state.size % 1:
            state = replace(state, size=float(round(state.size)))
            more.append(f"A sample has a whole number of rows, so size became {state.size:.0f}.")
        if len(state.models[0]) == len(state.a):
            state = replace(state, m1=None)
        return state, problems + more

    def python(
        self, reading: str = 'table = ex.read_table("answers.csv")', is_binary: bool = True
    ) -> str:
        """The arguments describe an upload or a paste, of which the state knows nothing."""
        if self.tab == "repeated":
            first, second = map(list, self.models)
            return (
                "import explorer as ex\n\n"
                f"{truth_code(self.entered)}\n*_, study = ex.repeated_samples(truth, {first}, "
                f"{second}, repeats={self.repeats}, seed={self.seed})\n"
                "print(study.sizes, *study.scores.items(), sep='\\n')\nex.plot(study).show()"
            )
        if self.source == "example":
            example = EXAMPLES[self.example]
            given = [list(example.counts), list(example.features), example.levels]
            arguments = ", ".join(str(own) for own in given if own)
            reading = f"table = ex.Table.from_counts({arguments})  # {example.credit}"
            is_binary = example.table.is_binary
        elif self.source == "sample":
            reading = f"{truth_code(self.entered)}\n"
            reading += f"table = ex.sample_table(truth, {self.size:.0f}, seed={self.seed})"
        tab = "table" if self.tab in _BINARY_TABS and not is_binary else self.tab
        return f"import explorer as ex\n\n{reading}\n{_CODE[tab].format_map(vars(self))}"
