"""The reply to a question that only a course's comments can answer."""

from dataclasses import replace
from functools import partial

from db.answers import courses, reviews
from db.answers.holdings import holdings
from db.output import counted
from db.schema.campus import Course
from db.schema.keys import handle
from db.schema.quotes import Sentence
from db.schema.reviews import FromChat
from handlers.commands.students.quotes import BY_MODEL, MODEL_MARK, dated
from handlers.core.context import Context
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import call
from handlers.core.vectors import encoder_of
from handlers.views.phrases import joined
from handlers.views.reviews import report_button
from handlers.views.small_classes import too_few
from models.comments.answers import WordLookup, answer
from models.comments.facets import asked_about
from models.comments.faithful import faithful_part
from models.comments.wording import answer_chat


def from_comments(context: Context, course: Course, question: str) -> Reply:
    """`question` is without the course's name, as in "does it have a curve"."""
    answers, key = context.answers, handle(course.course_id)
    # Reviews' comments are numbered below zero, apart from the official ones.
    sentences = courses.sentences(answers, course.course_id) + [
        replace(each, comment=-1 - each.comment)
        for each in reviews.sentences(answers, course.course_id)
    ]
    vocabulary = WordLookup(partial(courses.idf, answers), partial(courses.word_vectors, answers))
    found = answer(question, sentences, vocabulary, encoder_of(context))
    read = counted(len({sentence.comment for sentence in sentences}), "comment")
    if found.quotes:
        count = f"{found.comments} of {read} speak of it."
        if found.comments == 1:
            count = f"One comment alone speaks of it, of {read}."
        text = joined([*map(dated, found.quotes), count], "\n")
    elif sentences:
        text = f"I found no comment on that, among the {read} that can be quoted."
        text = joined([text, found.closest and f"The closest: {dated(found.closest)}"], "\n")
    elif not holdings(answers).comments and not holdings(answers).review_comments:
        text = "I found no comment on that: this campus's data has no comments."
    else:
        small = too_few(context, courses.small_classes(answers, course.course_id))
        text = joined(["I found no comment on that: there are too few comments to quote.", small])
    is_of_background = any(facet.name == "background" for facet in asked_about(question))
    quotes_a_review = any(isinstance(each, FromChat) for each in [*found.quotes, found.closest])
    reply = Reply(
        f"{course.code}: what comments say",
        text,
        [Field("In the catalog", course.prerequisites)]
        if is_of_background and course.prerequisites
        else [],
        buttons=[
            Button("Card", call("course", course=key)),
            *([report_button(course)] if quotes_a_review else []),
        ],
        share=call("ask", text=question, course=key) if found.quotes else None,
    )
    if not found.quotes or not context.campus.settings.llm_model or context.call.shared:
        return reply
    return replace(reply, sequel=partial(_with_first_line, context, question, found.quotes))


def _with_first_line(
    context: Context, question: str, quotes: list[Sentence], reply: Reply
) -> Reply | None:
    texts = [quote.text for quote in quotes]
    line = faithful_part(context.jobs.write(answer_chat(question, texts)) or "", texts, 1)
    if not line:
        return None
    footer = joined([BY_MODEL, reply.footer])
    return replace(reply, text=f"{line} {MODEL_MARK}\n{reply.text}", footer=footer, sequel=None)
