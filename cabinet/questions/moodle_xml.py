"""Parses Moodle XML: a `<quiz>` of `<question>` elements, whose right answers score 100."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, tostring

from cabinet.questions import categories, limits, markup
from cabinet.questions.records import RawQuestion, Record, SkippedQuestion
from cabinet.text import UnreadableFileError

_FORMATS = {"plain_text": "plain", "moodle_auto_format": "moodle", "markdown": "markdown"}


def recognises(text: str) -> bool:
    """Whether the text looks like XML."""
    return bool(re.match(r"\s*<(\?xml|!--|!DOCTYPE quiz|quiz\b)", text))


def parse(text: str) -> Iterator[Record]:
    """Yield a record for each question."""
    quiz, category, number = _parse_xml(text), "", 0
    if quiz.tag != "quiz":
        raise UnreadableFileError("it is XML, but not Moodle's. Export it as Moodle XML or as CSV.")
    for question in quiz.iterfind("question"):
        kind = question.get("type")
        if kind == "category":
            category = categories.if_recognised(question.findtext("category/text", ""))
        elif kind != "description":
            number += 1
            yield _parse_question(f"question {number}", question, category)


def _parse_xml(text: str) -> Element:
    from defusedxml import DefusedXmlException, ElementTree  # only this format needs it

    nodes = text.count("<") - text.count("</") + text.count("=")
    limits.check(nodes, limits.MAX_XML_NODES, "XML elements and attributes")
    try:
        root: Element = ElementTree.fromstring(text.lstrip(), forbid_dtd=True)
    except DefusedXmlException:
        raise UnreadableFileError(
            "its XML has a <!DOCTYPE>, which can declare entities. Moodle writes none: remove it."
        ) from None
    except (ParseError, UnicodeError) as error:
        raise UnreadableFileError(
            f"the XML is invalid or truncated ({error}). Fix it there, or export it again."
        ) from None
    return root


def _parse_question(where: str, question: Element, category: str) -> Record:
    if question.get("type") != "multichoice":
        return SkippedQuestion(where, "it is not multiple choice")
    answers = question.findall("answer")
    try:
        percents = [float(answer.get("fraction", "0").replace(",", ".")) for answer in answers]
    except ValueError:
        return SkippedQuestion(where, "an answer's fraction is not a number")
    # Partial credit counts as wrong, unless several answers share the marks between them.
    correct = [i for i, percent in enumerate(percents) if percent >= 100]
    if not correct and len(shared := [i for i, percent in enumerate(percents) if percent > 0]) > 1:
        correct = shared
    prompt = question.find("questiontext")
    default = "html" if prompt is None else prompt.get("format", "html")
    options = [_text_of(answer, default) for answer in answers]
    return RawQuestion(where, _text_of(prompt, default), options, correct, category)


def _text_of(element: Element | None, default_format: str) -> str:
    if element is None or (text := element.find("text")) is None:
        return ""
    text_format = _FORMATS.get(element.get("format", default_format), "html")
    # Hand-written files put HTML straight into <text>, where Moodle would escape it.
    if len(text):
        try:
            return markup.to_text(tostring(text, "unicode"), "html")
        except RecursionError:
            raise UnreadableFileError(
                "its XML is nested too deeply. Is it the right file?"
            ) from None
    return markup.to_text(text.text or "", text_format)
