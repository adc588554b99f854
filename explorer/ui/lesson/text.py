"""A step's words and buttons as HTML.

A button that leads to a step is named "go:<step>:<guess>", so that a late press still means what
the reader saw.
"""

import re
from html import escape, unescape

from explorer.figures.glossary import MARK, explained
from explorer.ui.steps import Lesson, Step
from explorer.ui.widgets.controls import button_html

# The spaces at which a line must not break.
_WITHIN_FORMULA = re.compile(r" (?=[=≈×+−] )|(?<= [=≈×+−]) |(?<=\bln) ")


def prose(text: str) -> str:
    """Paragraphs, with *italics*, **bold** and the glossary's marks. All else stays text."""
    html = escape(text.strip(), quote=False)
    html = re.sub(r"\*\*(.+?)\*\*(?!\*)", r"<b>\1</b>", html)
    html = re.sub(r"\*(.+?)\*", r"<i>\1</i>", html)
    html = _WITHIN_FORMULA.sub("\N{NO-BREAK SPACE}", html)
    html = re.sub("/(?=[√∜])", "/\N{WORD JOINER}", html)
    html = MARK.sub(_with_its_name_restored, html)
    return "".join(f"<p>{explained(paragraph)}</p>" for paragraph in html.split("\n\n"))


def _with_its_name_restored(mark: re.Match[str]) -> str:
    return mark[0].replace(mark[1], unescape(mark[1]).replace("\N{NO-BREAK SPACE}", " "), 1)


def _paragraphs(step: Step, text: str) -> str:
    if step.formatted:
        return prose(text) if text else ""
    paragraphs = filter(None, re.split(r"\n\s*\n", escape(text.strip())))
    return "".join(f'<p class="nb-verbatim">{paragraph}</p>' for paragraph in paragraphs)


def question_html(step: Step) -> str:
    setup = f'<div class="nb-setup">{_paragraphs(step, step.setup)}</div>'
    question = _paragraphs(step, step.question)
    question = question and f'<div class="nb-question">{question}</div>'
    return f'<h2 class="nb-step-title">{escape(step.title)}</h2>{setup}{question}'


def reply_html(step: Step, guess: int, is_live: bool = True) -> str:
    """The options, or else the verdict on the guess and the explanation."""
    if not guess:
        options = enumerate(step.options, start=1)
        buttons = "".join(_go(escape(option), step, number) for number, option in options)
        html = buttons and (
            f'<div class="nb-options" role="group" aria-label="Your prediction">{buttons}</div>'
        )
    else:
        right = escape(step.options[step.answer - 1])
        kind, word = ("nb-right", "Yes") if guess == step.answer else ("nb-wrong", "No")
        html = f'<p class="nb-outcome {kind}">{word}, the answer is “{right}”.</p>'
        invitation = step.invitation
        if invitation and not is_live:
            invitation = f"(In the full app, {invitation[0].lower()}{invitation[1:]})"
        html += _paragraphs(step, f"{step.explanation} {invitation}".strip())
    return f'<div aria-live="polite">{html}</div>'


def afterwards_html(step: Step) -> str:
    """What the reader can do once no question is open."""
    again = _go("Ask again", step) if step.options else ""
    return f'<div class="nb-afterwards">{again}{button_html("controls", "All controls")}</div>'


def bar_html(lesson: Lesson, step: Step, extra: str = "") -> str:
    """The menu of chapters, this chapter's steps, any `extra` button, and the way back and on."""
    order = list(lesson.steps.values())
    place, own = order.index(step), lesson.chapters[step.chapter]
    chapters = "".join(
        f'<option value="{steps[0].name}">{number}. {escape(title)}</option>'
        for number, (title, steps) in enumerate(lesson.chapters.items(), start=1)
    )
    stops = "".join(
        _go(str(number), other, spoken=f"Step {number}: {other.title}", current=other == step)
        for number, other in enumerate(own, start=1)
    )
    back = _go("Previous", order[place - 1]) if place else ""
    if step == order[-1]:
        onward = button_html("close", "Finish")
    else:
        onward = _go("Next" if step != own[-1] else "Next chapter", order[place + 1])
    menu = f'<select data-name="chapter" aria-label="Chapter" value="{own[0].name}">'
    menu += f"{chapters}</select>"
    if len(lesson.chapters) == 1:
        menu = f"<b>{escape(step.chapter)}</b>"
    if len(order) > 1:
        menu += f'<span class="nb-stops">{stops}</span>'
        menu += f'<span class="nb-count">{own.index(step) + 1}/{len(own)}</span>'
    return (
        f'<nav class="nb-lesson-bar" aria-label="Lesson">{menu}'
        f'<span class="nb-return">{extra}</span>'
        f'<span>{back}</span><span class="nb-onward">{onward}</span></nav>'
    )


def _go(label: str, step: Step, guess: int = 0, spoken: str = "", current: bool = False) -> str:
    return button_html(f"go:{step.name}:{guess}", label, spoken, current=current)
