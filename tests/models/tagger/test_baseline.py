import pandas as pd
import pytest

from models.errors import ModelError
from models.tagger.baseline import classify
from tests import forum

POSTS = pd.DataFrame(forum.posts(), columns=["tag", "content"])


@pytest.mark.parametrize("posts", [POSTS, POSTS[POSTS.tag != "orbits"]], ids=["three", "two"])
def test_it_tags_by_the_widest_margin(posts):
    guesses = classify(posts, [forum.OPTICS, forum.CIRCUITS])
    assert guesses.tag.tolist() == ["optics", "circuits"]
    assert (guesses.score > 0).all()


@pytest.mark.parametrize("posts", [POSTS[POSTS.tag == "optics"], POSTS.assign(content="?")])
def test_nothing_to_learn_is_a_plain_error(posts):
    with pytest.raises(ModelError, match="two or more tags"):
        classify(posts, [forum.OPTICS])
