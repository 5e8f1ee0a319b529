"""A small made-up forum, for the tests of tagging."""

import csv
import random

TOPICS = {
    "optics": "lens prism refraction focal mirror diffraction laser aperture",
    "circuits": "resistor voltage capacitor kirchhoff ammeter diode inductor ohm",
    "orbits": "kepler satellite ellipse perihelion gravity comet eccentricity planet",
}
FRAMES = (
    "how do we work out the {} when the {} is given in problem {n}",
    "for question {n} should the {} depend on the {}",
    "my answer for the {} disagrees with the {} in exercise {n}",
    "is the {} the same thing as the {} on sheet {n}",
    "stuck on part {n}, why does the {} change the {}",
)
OPTICS = "how do we work out the refraction when the lens is given in the problem"
CIRCUITS = "why does the resistor change the voltage in the exercise"
CHATTER = "anyone up for pizza and a movie tonight"


def posts(each=40, topics=TOPICS, seed=0):
    """Pairs of tag and content, topic after topic."""
    rng = random.Random(seed)
    return [
        (tag, rng.choice(FRAMES).format(*rng.sample(words.split(), 2), n=n))
        for tag, words in topics.items()
        for n in range(each)
    ]


def write(path, rows, header=("tag", "content")):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path
