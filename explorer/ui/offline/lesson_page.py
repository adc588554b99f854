"""The lesson's words around its reels, as one page. assets/offline/homework.js runs it."""

import hashlib
import json
from collections.abc import Mapping
from html import escape
from typing import Any

from explorer.figures.player.page import offline_page
from explorer.figures.player.reel import compressed
from explorer.spreadsheet import spreadsheet_cell
from explorer.ui.lesson.text import bar_html, question_html, reply_html
from explorer.ui.steps import Lesson, Scene, Step
from explorer.ui.widgets.controls import button_html

# The classes that start with st-key are the app's, so that both have one layout.
_BODY = """<main class="nb-homework" hidden>
<header><h1>{title}</h1>{sheet_button}</header>
<div class="nb nb-markup" data-key="bar"></div>
<div class="st-key-stage">
  <div class="st-key-lesson-question"><div class="nb nb-markup" data-key="question"></div></div>
  <div><div class="st-key-scene nb-player"></div></div>
  <div class="st-key-lesson-reply" tabindex="-1">
    <div class="nb nb-markup" data-key="reply"></div>
  </div>
  <div class="st-key-lesson-afterwards"><div class="nb nb-markup" data-key="afterwards"></div></div>
</div>
<section class="nb-sheet">
  <h2 tabindex="-1">Your answer sheet</h2>
  <p class="nb-notice nb-warning" id="forgetful" hidden>This browser lets the page keep nothing, so
  a reload loses your predictions. Download the sheet before you leave.</p>
  <p><b id="tally"></b> The sheet holds your first prediction for each question. It stays in this
  browser until you download it and hand it in.</p>
  <form>
    <label>Your name <input name="student" maxlength="100" autocomplete="name" required></label>
    <button class="nb-button">Download the sheet</button>
    <button class="nb-button" type="button" id="forget">Start again</button>
  </form>
  <table class="nb-table">
    <thead><tr><th>Step</th><th>Your prediction</th><th>Right?</th></tr></thead><tbody></tbody>
  </table>
</section>
<footer>The sliders of this file move in steps, as its pictures were computed beforehand. The full
app, the Naive Bayes Explorer, computes live. It adds every control and typed values, clicks on the
charts, your own data, polynomials and trees, and exports.</footer>
</main>"""


def lesson_page(lesson: Lesson, reels: Mapping[tuple[str, Scene], bytes]) -> str:
    """`reels` has one for each page and scene of the lesson."""
    scenes = ((step.page, scene) for step in lesson.steps.values() for scene in step.scenes)
    names = {key: f"reel-{number}" for number, key in enumerate(dict.fromkeys(scenes))}
    steps = [
        _words(lesson, step) | {"reels": [names[step.page, scene] for scene in step.scenes]}
        for step in lesson.steps.values()
    ]
    script = {"key": _digest(lesson.title), "title": spreadsheet_cell(lesson.title), "steps": steps}
    # Compressed, the answers do not show in the page's source either.
    contents = {"lesson": compressed(json.dumps(script).encode())}
    contents |= {name: reels[key] for key, name in names.items()}
    sheet_button = '<a class="nb-button" href="#answer_sheet">Answer sheet</a>'
    body = _BODY.format(title=escape(lesson.title), sheet_button=sheet_button)
    return offline_page(lesson.title, body, "homework.js", contents)


def _words(lesson: Lesson, step: Step) -> dict[str, Any]:
    chapter, place = list(lesson.chapters).index(step.chapter), lesson.chapters[step.chapter]
    number = f"{chapter + 1}." * (len(lesson.chapters) > 1) + str(place.index(step) + 1)
    guesses = range(len(step.options) + 1)
    # A letter before each option keeps a spreadsheet from reading 1/2 as a date.
    chosen = [f"({letter}) {option}" for letter, option in zip("abcdefghi", step.options)]
    return {
        "name": step.name,
        # A prediction is kept under this, and so goes when its question changes.
        "key": _digest(step.name, step.question, *step.options),
        "title": f"{number} {step.title}",
        "options": step.options,
        "answer": step.answer,
        "bar": bar_html(lesson, step),
        "question": question_html(step),
        "replies": [reply_html(step, guess, is_live=False) for guess in guesses],
        "afterwards": f'<div class="nb-afterwards">{button_html("again", "Ask again")}</div>',
        "cells": list(map(spreadsheet_cell, [f"{number} {step.title}", *chosen])),
    }


def _digest(*texts: str) -> str:
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:12]
