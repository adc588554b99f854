import ast
import tomllib
from typing import get_args, get_type_hints

import pytest

from explorer.figures.glossary import MARK, entries, explained, glossary_html, terms_of_labels, tips
from explorer.figures.notation import SCORE_NAMES
from explorer.figures.tables import notice_html, tag
from explorer.paths import ASSETS, PACKAGE


def test_a_mark_shows_the_symbol_or_its_own_words():
    assert explained("[[d]] is [[λ|<b>small</b>]]") == (
        '<span class="nb-term" data-term="d" tabindex="-1"><i>d</i></span> is '
        '<span class="nb-term" data-term="λ" tabindex="-1"><b>small</b></span>'
    )


def test_an_unknown_term_is_named():
    with pytest.raises(KeyError, match="no term 'lamda'"):
        explained("[[lamda]]")


def test_a_notice_leaves_marks_in_users_text_alone():
    assert "[[BIC]] &lt;b&gt;" in notice_html("[[BIC]] <b>")


def test_every_mark_in_the_pages_and_lessons_has_an_entry():
    texts = [path.read_text(encoding="utf-8") for path in (ASSETS / "lessons").glob("*.toml")]
    texts = [str(step) for text in texts for step in tomllib.loads(text)["step"]]
    for path in [*(PACKAGE / "ui").rglob("*.py"), *(PACKAGE / "figures").rglob("*.py")]:
        if path.name not in ("glossary.py", "lesson_file.py"):  # the latter's brackets are TOML
            nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            texts += [str(node.value) for node in nodes if isinstance(node, ast.Constant)]
    marked = {mark[1] for text in texts for mark in MARK.finditer(text)}
    assert "BIC" in marked and marked <= set(entries())


def test_every_tag_is_a_term():
    for kind in get_args(get_type_hints(tag)["kind"]):
        assert f'data-term="{kind}"' in tag(kind)


def test_a_chart_s_labels_find_their_terms():
    labels = [*SCORE_NAMES.values(), "excess: ln I − N·f", "a₃ = 0.51"]
    found = terms_of_labels(labels)
    assert list(found.values()) == ["BIC", "singularity-adjusted", "constant", "excess"]


def test_no_name_has_two_entries():
    sections = tomllib.loads((ASSETS / "glossary.toml").read_text(encoding="utf-8"))
    assert sum(map(len, sections.values())) == len(entries())


def test_the_menu_and_the_tips_say_the_same():
    menu = glossary_html()
    for name, entry in entries().items():
        assert entry.meaning in menu and entry.meaning in tips()[name]
    assert "learning coefficient" in tips()["λ"] and "RLCT" in tips()["λ"]
