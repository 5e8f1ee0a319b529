"""Tags from five examples, and hints: python -m benchmarks.few_examples

Both need the encoder, which is downloaded if need be.
"""

import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

from benchmarks.tagger import read
from benchmarks.timing import duration, seconds
from bot.pipeline.hub import fetch_encoder
from bot.runtime.service import Service
from db.folder import Folder
from db.schema.state import Binding, QuestionVector, TaggedMessage
from db.settings import Settings
from handlers.tagging import hints, listener
from handlers.tagging.messages import Message
from models.tagger import baseline, repeats, specifics
from models.tagger.tagger import Tagger, judge_all
from models.tagger.training import train
from models.text.encoder import Encoder

EXAMPLES, EARLIER = 5, 20_000


def few_shot(encoder: Encoder, name: str, posts: pd.DataFrame, test: pd.DataFrame) -> None:
    few = posts.sample(frac=1, random_state=0).groupby("tag").head(EXAMPLES)
    plain = (baseline.classify(few, test.content.tolist()).tag == test.tag).mean()
    alone = (
        test.tag == [v.tag for v in judge_all(Tagger(train(few).weights), test.content)]
    ).mean()
    tagger = Tagger(train(few, get_encoder=lambda: encoder).weights, get_encoder=lambda: encoder)
    verdicts = judge_all(tagger, test.content)
    right, applied = test.tag == [v.tag for v in verdicts], [v.applied for v in verdicts]
    strays = judge_all(tagger, read("questions/repeats.csv").content)
    print(
        f"{name}: baseline {plain:.1%}, words {alone:.1%}, with the encoder {right.mean():.1%}; "
        f"{np.mean(applied):.0%} tagged, at {right[applied].mean():.1%} precision; "
        f"{np.mean([v.applied for v in strays]):.1%} of questions on another subject tagged"
    )


def repeats_found(encoder: Encoder) -> None:
    asked = read("questions/repeats.csv")
    same, count = asked["same"].to_numpy(), asked["same"].duplicated().sum()
    found = [
        [(same[each.earlier] == same[at], each.is_sure) for each in own]
        for at, own in enumerate(repeats.repeats_in_order(encoder, asked["content"].tolist()))
    ]
    shown = [[is_right for is_right, is_sure in own if is_sure] for own in found]
    helped = sum(map(any, shown))
    print(
        f"of {count} repeats, {sum(any(r for r, _ in own) for own in found) / count:.1%} have one "
        f"among three, and {helped / count:.1%} get a right hint; "
        f"{helped / sum(map(bool, shown)):.1%} of hints are right"
    )


def hint_speed(folder: Folder, encoder: Encoder) -> None:
    campus, texts = Service(folder).campus, read("intents/train.csv").content[::30].tolist()
    stored = [
        (repeats.quantized_vector(encoder, text), specifics.checksums(text)) for text in texts
    ]
    keys = [("1", "2", f"old{number}") for number in range(EARLIER)]
    campus.state.put(Binding("1", "2", watched=True, hints=True))
    campus.state.put(*(TaggedMessage(*key, n, answered=n) for n, key in enumerate(keys)))
    campus.state.put(
        *(
            QuestionVector(*k, "", encoder.identity, *stored[n % len(texts)])
            for n, k in enumerate(keys)
        )
    )
    times = []
    for number, text in enumerate(texts[:50]):
        message = Message("1", "2", str(number), "3", f"{text}?", time.time(), in_forum=True)
        listener.on_message(campus, message)
        times.append(seconds(lambda asked=message: hints.on_question(campus, asked)))
    print(f"a hint among {EARLIER:,}: median {duration(median(times))}")


def main() -> None:
    with tempfile.TemporaryDirectory() as root:
        folder = Folder(Path(root))
        encoder = fetch_encoder(folder, Settings().encoder)
        few_shot(encoder, "CLINC150", read("intents/train.csv"), read("intents/test.csv"))
        terms = (read(f"piazza/{term}_projects_exam.csv") for term in ("w16", "sp16"))
        few_shot(encoder, "EECS 280", *terms)
        repeats_found(encoder)
        hint_speed(folder, encoder)


if __name__ == "__main__":
    main()
