"""One student's way to one course, with each step's rules and a verdict in words."""

from collections.abc import Iterator

from db.errors import UserError
from db.output import counted
from db.schema.campus import Course
from db.schema.keys import handle
from db.schema.terms import season_name, season_of
from handlers.choosing.default_term import coming_terms
from handlers.core.request import Call, call
from handlers.views.phrases import joined, listed
from handlers.views.requirements import Requirements, absence, codes_at
from models.catalog.paths import Path, Way
from models.catalog.rules import Take, all_of, takes

MOST_COURSES = 200  # That a course may rest on. The search takes the cube of this in time.


class Journey:
    """The way to a course, with each step's rules."""

    def __init__(self, target: Requirements, start: str, without: list[Course]) -> None:
        self.target, self.context, self.progress = target, target.context, target.progress
        self.catalog, self.path = self.progress.catalog, Path(self.progress, target.position)
        if len(self.path.rules) > MOST_COURSES:
            raise UserError(
                f"{target.course.code} rests on more than {MOST_COURSES} courses, which is too "
                f"many to lay out. The catalog says: {target.course.prerequisites}"
            )
        if start and start not in self.path.year({start}):
            raise UserError(f"The data does not show enough of the year to count from {start}.")
        coming = [season_of(term) for term in coming_terms(self.context)]
        year = self.path.year()
        self.first = start or next((season for season in coming if season in year), year[0])
        self.without = [Requirements.of(self.context, each, self.progress) for each in without]
        self.is_taken = target.position in self.progress.transcript.taken
        self.way = None if self.is_taken else self.way_from(self.first)
        starts = self.way.route.starts if self.way else {target.position: 0}
        self.terms = {course: starts[course] for course in sorted(starts, key=starts.__getitem__)}
        self.steps = [
            target if each == target.position else Requirements(self.context, self.progress, each)
            for each in self.terms
        ]
        self.earlier = [step for step in self.steps if step is not target]
        self.opened = self.catalog.opened_by(target.position)

    def way_from(self, first: str, *avoided: int) -> Way | None:
        return self.path.way(first, {*avoided, *(each.position for each in self.without)})

    def again(self, *avoided: Course, start: str = "", view: str = "") -> Call:
        without = [*(each.course for each in self.without), *avoided]
        return call(
            "path",
            course=handle(self.target.course.course_id),
            start=start or self.first,
            without=",".join(handle(each.course_id) for each in without),
            view=view,
        )

    def steps_in(self, term: int) -> list[Requirements]:
        return [step for step in self.steps if self.terms[step.position] == term]

    def going_on(self, term: int) -> list[Requirements]:
        """The year-long courses that were begun before this term."""
        lengths = (
            {at: offer.length for at, offer in self.way.network.offers.items()} if self.way else {}
        )
        return [s for s in self.earlier if 0 < term - self.terms[s.position] < lengths[s.position]]

    def before(self, step: Requirements) -> list[int]:
        """The courses that it names which are taken, or which this way has in time for it."""
        term = self.terms[step.position]
        begun = dict.fromkeys(self.taken(), -1) | self.terms
        return [
            take.course
            for take in takes(step.rule)
            if take.course is not None and take.course in begun
            if begun[take.course] < term or (begun[take.course] == term and take.concurrent)
        ]

    def term_name(self, term: int) -> str:
        season = self.way.seasons[term] if self.way else ""
        return f"{term + 1}. {season.title()}" if season else f"Term {term + 1}"

    def verdict(self) -> str:
        length = not self.is_taken and self._length()
        return joined([length, self.target.closed(), *self._cautions()])

    def _length(self) -> str:
        code, way = self.target.course.code, self.way
        avoided = listed([each.course.code for each in self.without])
        if not way and self.without and self.path.way(self.first):
            return f"There is no way to {code} without {avoided}."
        if not way:
            circle = codes_at(self.context, self.path.obstacle())
            chain = ", which needs ".join([*circle[1:], circle[0]])
            return (
                f"No order of courses reaches {code}: by the catalog, {circle[0]} needs {chain}. "
                "Ask the department."
            )
        if not (self.target.rule or self.target.course.description or self.catalog.needs.size):
            return f"I don't know what {code} needs: this campus's data gives no prerequisites."
        if self.catalog.lacks_entry[self.target.position]:
            return f"I don't have a catalog entry for {code}, so its prerequisites are not known."
        if not self.earlier and self.target.unread:
            return f"I can't count the terms to {code}, as I can't follow the catalog's words."
        if not self.earlier and not takes(all_of(self.target.left)):
            wait = way.route.starts[self.target.position]
            later = wait and f"It next runs in {season_name(way.seasons[wait])}."
            if not self.target.left:
                met, free = (
                    f"{code} needs no more courses.",
                    f"The catalog lists no prerequisites for {code}.",
                )
                return joined([met if self.target.rule else free, later])
            return joined(
                [f"I see no course to take before {code}, but read its words below.", later]
            )
        parts = [
            f"{counted(way.route.length, 'term')} at the fewest, counting {code} itself",
            self.first and f"if you start in {season_name(self.first)}",
            avoided and f"without {avoided}",
        ]
        return f"{joined(parts, ', ')}."

    def _cautions(self) -> Iterator[str]:
        if not self.target.course.running:
            yield f"{self.target.course.code} has not been listed lately."
        if not self.way:
            return
        route, network = self.way.route, self.way.network
        missing = {take.code: take for each in self.terms for take in network.missing(route, each)}
        for code, take in missing.items():
            is_listed = take.course is not None and self.catalog.running[take.course]
            why = "gives no credit after what you took" if is_listed else f"is {absence(take)}"
            yield f"That leaves out {code}, which {why}."
        if missing:
            yield "Ask the department what stands in."
        if unknown := [s.course.code for s in self.steps if self.path.lacks_seasons(s.position)]:
            yield f"I don't know when {listed(unknown)} will run, so I allowed any term."
        if blank := [s.course.code for s in self.earlier if self.catalog.lacks_entry[s.position]]:
            yield f"I don't have the prerequisites of {listed(blank)}."
        if unread := [step.course.code for step in self.steps if step.unread and self.earlier]:
            yield f"It may take longer, as I can't follow all that {listed(unread)} asks for."
        if any(step.has_other_way for step in self.steps):
            yield "Something besides a course may do for a step, and shorten it: see Rules."
        for pair in sorted(network.exclusive):
            if pair[0] < pair[1] and self.terms.keys() >= set(pair):
                yield f"{listed(codes_at(self.context, pair))} bar each other, yet both are needed."

    def taken(self) -> dict[int, Take]:
        """The student's courses that some step names."""
        named = [take for step in self.steps for take in takes(step.rule)]
        met = [take for take in named if self.progress.transcript.remaining(take) is None]
        return {take.course: take for take in met if take.course is not None}
