"""The fewest terms, against a search of every choice of courses in every term."""

import random
from itertools import combinations

from models.catalog.routes import Doubt, Network, Offer
from models.catalog.rules import AtLeast, Take, all_of, any_of, at_least

SIZE, TARGET = 6, 0


def take(course, concurrent=False):
    return Take(course, str(course), concurrent)


def random_rule(rng, course, depth=2):
    if not depth or rng.random() < 0.35:
        later = range(course + 1, SIZE)
        others = later if later and rng.random() < 0.85 else {*range(SIZE)} - {course}
        return take(rng.choice(sorted(others)), rng.random() < 0.25)
    parts = [random_rule(rng, course, depth - 1) for _ in range(rng.randint(2, 3))]
    return at_least(rng.randint(1, len(parts)), parts)


def random_network(rng):
    year = rng.randint(1, 4)
    rules = {c: random_rule(rng, c) if rng.random() > c / 5 else None for c in range(SIZE)}
    offers = {
        course: Offer(frozenset([0]), year)
        if rng.random() < 0.1
        else Offer(frozenset(rng.sample(range(year), rng.randint(1, year))))
        for course in rules
    }
    pairs = {pair for pair in combinations(range(1, SIZE), 2) if rng.random() < 0.1}
    return Network(rules, offers, year, pairs)


def is_met(rule, done, begun):
    if isinstance(rule, AtLeast):
        return sum(is_met(part, done, begun) for part in rule.parts) >= rule.count
    return rule is None or rule.course in (begun if rule.concurrent else done)


def brute_force(network, first, exclusive):
    """A state is each begun course with the terms that it still lasts."""
    states, seen = {frozenset()}, set()
    for term in range(1000):
        place, following = (first + term) % network.terms_a_year, set()
        for state in states:
            begun, done = dict(state).keys(), {course for course, left in state if not left}
            offered = [
                c for c in range(SIZE) if c not in begun and place in network.offers[c].starts
            ]
            for size in range(len(offered) + 1):
                for chosen in combinations(offered, size):
                    every = {*begun, *chosen}
                    if any(every >= set(pair) for pair in exclusive):
                        continue
                    if all(is_met(network.rules[course], done, every) for course in chosen):
                        if TARGET in chosen:
                            return term + network.offers[TARGET].length
                        lasting = [*state, *((c, network.offers[c].length) for c in chosen)]
                        following.add(frozenset((c, max(left - 1, 0)) for c, left in lasting))
        states = {state for state in following if (place, state) not in seen}
        seen |= {(place, state) for state in states}
        if not states:
            return None
    raise AssertionError("the search did not end")


def test_the_fewest_terms_are_those_of_brute_force():
    lengths = set()
    for seed in range(1500):
        rng = random.Random(seed)
        network = random_network(rng)
        first = rng.randrange(network.terms_a_year)
        route, apart = network.route(TARGET, first), brute_force(network, first, network.exclusive)
        assert (route and route.length) == (apart or brute_force(network, first, ())), seed
        lengths.add(route and route.length)
        if not route:
            assert network.obstacle(TARGET), seed
            continue
        assert not (apart and any(route.starts.keys() >= set(pair) for pair in network.exclusive))
        for course, term in route.starts.items():
            begun = {each for each, start in route.starts.items() if start <= term}
            done = {c for c in begun if route.starts[c] + network.offers[c].length <= term}
            assert is_met(network.rules[course], done, begun), seed
            assert (first + term) % network.terms_a_year in network.offers[course].starts, seed
    assert lengths >= {None, *range(1, 9)}


def test_a_doubtful_course_is_no_short_cut():
    any_term = Offer(frozenset([0]))
    rules = {0: all_of([any_of([take(1), take(3), take(4)]), take(5)]), 1: take(2)}
    rules |= dict.fromkeys([2, 3, 4, 5])
    offers = dict.fromkeys([0, 1, 2], any_term) | {3: any_term._replace(doubt=Doubt.UNSURE)}
    network = Network(rules, offers, 1)
    route = network.route(0, 0)
    assert route.starts == {2: 0, 1: 1, 0: 2}
    assert network.missing(route, 0) == [take(5)]
    assert network.route(0, 0, without={2}).starts == {3: 0, 0: 1}
