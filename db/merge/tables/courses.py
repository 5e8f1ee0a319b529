"""Courses, their codes, ids and departments."""

from db.merge.tidy import Merged, Tables
from db.schema.campus import Alias, Course, CourseId, Department


def tables(merged: Merged) -> Tables:
    courses = merged.courses
    return {
        Course: courses.by_id.values(),
        Alias: courses.aliases,
        CourseId: courses.ids,
        Department: courses.departments,
    }
