"""The stages that learn what a request to /ask is for: by its words, and later by its meaning."""

from bot.pipeline.cache import clear_cache
from bot.pipeline.stage import Job, Tables, stage
from bot.pipeline.stages.meaning import encode_all
from db.encoder_files import encoder_files
from db.schema.indexes import EncodedBy, IntentsByMeaning, IntentsByWords
from models.arrays import packed
from models.intents.classifier import for_encoder
from models.intents.training import by_words, examples, train
from models.text.encoder import Encoder


@stage("Learning what requests are for", reads=[], writes=[IntentsByWords])
def learn_by_words(_: Job) -> Tables:
    return {IntentsByWords: [IntentsByWords(packed(vars(by_words())))]}


@stage("Learning what requests mean", reads=[EncodedBy], writes=[IntentsByMeaning], late=True)
def learn_by_meaning(job: Job) -> Tables:
    folder = job.build.folder
    files = encoder_files(folder, job.build.settings.encoder)
    if job.table(EncodedBy).empty or not files:
        clear_cache(folder, "examples")
        return {IntentsByMeaning: []}
    texts, intents = examples()
    worded = list(map(for_encoder, texts))
    vectors = encode_all(Encoder(*files), worded, folder, lambda _: None, "examples")
    return {IntentsByMeaning: [IntentsByMeaning(packed(vars(train(texts, intents, vectors))))]}
