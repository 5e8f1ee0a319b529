"""The gate of a tagger that has keywords alone. Every line here is model-written."""

import pytest

from models.tagger.tagger import Silence, Tagger, judge_all
from models.tagger.weights import Weights

KEYWORDS = {
    "exam": ["midterm", "final", "quiz"],
    "graphs": ["dijkstra", "shortest path", "bfs"],
    "logistics": ["deadline", "office hours", "homework", "lecture"],
    "biology": ["mitosis", "enzyme", "sleep"],
}
TAGGER = Tagger(Weights(), KEYWORDS)

CHATTER = """\
hope you all ace the midterm
the final is finally behind us
my hand still hurts from writing that exam
nobody talk to me until the quiz is over
i am running purely on energy drinks for this midterm
what a way to end the semester, a three hour final
anyone fancy a kebab once the exam ends?
how's everybody feeling after the quiz?
did anyone else have nightmares about the midterm
cheers for the dijkstra tip
dijkstra had great hair apparently
taking the shortest path to my couch
bfs stands for best friends, change my mind
office hours had a line out the door
just bumped into the prof outside office hours
homework on a saturday should be illegal
finished the homework with two minutes to spare
today's lecture flew by
a pigeon got into the lecture this morning
the deadline and i are not friends
another deadline, another sunrise
mitosis but for my pile of laundry
i need an enzyme that digests stress
who's bringing the speaker to the post exam party?
is it bad that i forgot we had a quiz lol
the midterm can't hurt me if i don't look at it
we really are all in this final together
that exam was not it
we're so done with this homework
will be late to lecture
shoutout to whoever sneezed through the entire quiz
i think the midterm went alright
sooo ready for finals to end
y'all were so quiet in lecture
gonna go touch grass after this homework
thanks everyone, see you at the final
treating myself to cake because the exam is done
my laptop died halfway through lecture
why is the exam at 8am, that's just cruel
last lecture of the year, kind of sad
keep calm and do the homework
the champions league final was unreal""".splitlines()

QUESTIONS = """\
Is the midterm open notes?
why does dijkstra fail with negative edges
how long do we get for the final
which lectures does the homework rely on
can we use pencil on the exam
quiz tomorrow or next week?
whats the deadline for part two
are office hours moving to the new building
does bfs give the cheapest route on a weighted map
my dijkstra returns the wrong distance
stuck on the shortest path exercise
i don't understand the phases of mitosis
how does temperature change enzyme activity
what happens to memory during sleep
do chromosomes duplicate before mitosis
hi, will the final have essay questions
is there a seating chart for the midterm
could someone share notes from tuesday's lecture
not sure what the homework means by stable
in bfs should the start node be marked first
where can i see my quiz score
the homework link is broken
how many pages of notes for the exam
wait is the quiz closed book
¿cuándo es el examen final?
请问midterm可以带计算器吗""".splitlines()


def tagged(lines, in_order=False):
    verdicts = judge_all(TAGGER, lines, in_order)
    return [line for line, verdict in zip(lines, verdicts, strict=True) if verdict.applied]


@pytest.mark.parametrize("in_order", [False, True])
def test_chatter_with_a_keyword_is_seldom_tagged(in_order):
    assert len(tagged(CHATTER, in_order)) <= 0.05 * len(CHATTER)


def test_short_questions_with_a_keyword_pass():
    stopped = [line for line in QUESTIONS if TAGGER.judge(line).silence is Silence.OFF_TOPIC]
    assert not stopped
    assert len(tagged(QUESTIONS)) >= 0.9 * len(QUESTIONS)


def test_a_wish_is_off_topic_even_amid_questions_on_its_topic():
    lines = ["Is the midterm open notes?"] * 5 + ["good luck on the exam"]
    *questions, wish = judge_all(TAGGER, lines, in_order=True)
    assert all(question.applied for question in questions)
    assert wish.silence is Silence.OFF_TOPIC


def test_chatter_does_not_steer_the_conversation():
    conversation = TAGGER.conversation()
    TAGGER.judge("good luck on the exam", conversation)
    assert conversation.lift() == pytest.approx(TAGGER.conversation().lift())


def test_the_question_mark_in_a_link_asks_nothing():
    assert not tagged(["me after the midterm https://example.edu/watch?v=1"])
