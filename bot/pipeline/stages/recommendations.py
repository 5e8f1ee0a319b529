"""The stages behind /rate and /recommend. Chat ratings reach only the last of them."""

import numpy as np
import pandas as pd

from bot.pipeline.stage import Build, Job, Tables, stage
from db.frames import frame
from db.schema.analytics import CommentScore, Gem
from db.schema.campus import (
    AddedRating,
    ClassComment,
    Course,
    CourseId,
    Department,
    Offering,
    Review,
)
from db.schema.recommender import (
    CatalogText,
    CommentNetwork,
    CommentTerm,
    CommentText,
    CourseSpelling,
    CourseStars,
    CrowdLinks,
    FittedRecommender,
    FittedStars,
    History,
    ReadStars,
    StarContestant,
    TextLinks,
)
from db.schema.state import ChatRating
from db.state import students
from db.state.store import State
from models.arrays import packed, unpacked
from models.recommend.chat import chat_shifts, for_ranking
from models.recommend.comment_training import train
from models.recommend.inputs import Inputs, index_ratings
from models.recommend.ranker_training import fit_ranker
from models.recommend.ratings import histories
from models.recommend.similarity import course_documents, text_links
from models.recommend.star_model import StarModel
from models.recommend.star_training import best_star_model


@stage(
    "Comparing what is written about courses",
    reads=[Course, Department, Offering, ClassComment, Review],
    writes=[TextLinks, CatalogText, CommentText],
)
def compare_texts(job: Job) -> Tables:
    courses, comments = Inputs(job.table).courses_with_subjects(), job.table(ClassComment)
    documents = course_documents(courses, comments, job.table(Review))
    return {
        TextLinks: _by_position(text_links(courses, comments)),
        CatalogText: documents,
        CommentText: documents[documents["comments"] != ""],
    }


@stage(
    "Learning to read stars from comments",
    reads=[AddedRating, ClassComment, CommentScore, Offering],
    writes=[CommentTerm, CommentNetwork, ReadStars],
)
def learn_comment_stars(job: Job) -> Tables:
    ratings = job.table(AddedRating)
    model = train(ratings, Inputs(job.table).class_comments())
    unstarred = ratings.loc[ratings["rating"].isna() & (ratings["comment"] != ""), "comment"]
    weights = (row.tobytes() for row in model.weights)
    return {
        CommentTerm: zip(model.vocabulary, weights, strict=True),
        CommentNetwork: [CommentNetwork(model.source, packed(vars(model.network)))],
        ReadStars: zip(unstarred.index, model.predictor().stars(unstarred.tolist()), strict=True),
    }


@stage(
    "Cross-validating the star models",
    reads=[Course, Offering, AddedRating, ReadStars],
    writes=[FittedStars, StarContestant, History, CourseStars, CourseSpelling],
    key=lambda build: build.settings.min_responses,
)
def fit_stars(job: Job) -> Tables:
    inputs, least = Inputs(job.table), job.build.settings.min_responses
    added = inputs.ratings(least)
    ratings = index_ratings(added, inputs.ids)
    model, contest = best_star_model(ratings, inputs.reported)
    for entry in contest[contest["note"] != ""].itertuples():
        job.notes.append(f"Star model {entry.model}: {entry.note}.")
    names = added["user"][ratings.index].groupby(ratings["user"]).first().to_dict()
    return {
        FittedStars: [FittedStars(packed(vars(model)))],
        StarContestant: contest,
        History: [(names[user], own.tobytes()) for user, own in histories(ratings).items()],
        CourseStars: inputs.course_stars(least),
        CourseSpelling: added[["course", "course_id"]].drop_duplicates(),
    }


def _chat_ratings(build: Build) -> list[ChatRating]:
    state = build.folder.state
    return students.all_ratings(State(state)) if state.exists() else []


@stage(
    "Fitting recommendations",
    reads=[
        Course,
        CourseId,
        Offering,
        Gem,
        AddedRating,
        ReadStars,
        TextLinks,
        FittedStars,
    ],
    writes=[FittedRecommender, CrowdLinks],
    key=lambda build: (_chat_ratings(build), build.settings.min_responses),
)
def fit_recommender(job: Job) -> Tables:
    inputs, least = Inputs(job.table), job.build.settings.min_responses
    added, chat = (
        inputs.ratings(least),
        inputs.from_chat(frame(ChatRating, _chat_ratings(job.build))),
    )
    ratings = index_ratings(pd.concat([added, for_ranking(chat)], ignore_index=True), inputs.ids)
    ranker, links = fit_ranker(ratings, inputs.text_links(), inputs.quality)
    stars = StarModel(**unpacked(job.table(FittedStars)["arrays"].item()))
    fitted = FittedRecommender(
        is_predictable=inputs.is_predictable(added, chat, least).tobytes(),
        ranker=packed({name: value for name, value in vars(ranker).items() if name != "links"}),
        chat_shifts=chat_shifts(index_ratings(chat, inputs.ids), stars).tobytes(),
    )
    return {FittedRecommender: [fitted], CrowdLinks: _by_position(links)}


def _by_position(links: list[np.ndarray]) -> list[tuple[int, bytes]]:
    return [(position, own.tobytes()) for position, own in enumerate(links)]
