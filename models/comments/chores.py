"""What a student may want a course to be without, with a pattern for the names of each."""

CHORES = {
    "final exam": r"finals?(?: exam(?:ination)?s?)?(?! (?:paper|project|essay|presentation))",
    "exams": r"(?<!final )(?<!midterm )exam(?:ination)?s?|tests",
    "midterms": r"mid ?terms?(?: exams?)?",
    "quizzes": r"quiz(?:zes)?",
    "problem sets": r"p ?sets|problem sets|homeworks?|hw",
    "papers": r"papers|essays",
    "readings": r"readings?",
    "labs": r"labs?",
    "group work": r"group (?:projects?|work)",
    "attendance": r"attendance(?: requirement| policy)?",
}
