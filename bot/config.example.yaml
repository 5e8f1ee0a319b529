# coursebot's settings. Every one is optional, but `run` needs a server or a workspace.
# Tokens never go here. Set DISCORD_TOKEN, or SLACK_BOT_TOKEN and SLACK_APP_TOKEN, in the
# environment. /reload reads this file again.

# The bot answers only in these places, because course reviews are not public.
discord:
  servers: []
slack:
  workspaces: []
  # Slack apps share one set of command names. A prefix of "cb-" gives /cb-course.
  prefix: ""
  # Or rename some: {rate: rate-course}
  rename: {}

# The Discord or Slack user ids of those who may /reload. They count as staff everywhere.
admins: []

# Students can write reviews with /review. They are shown in every server and workspace above.
reviews: true
# The user ids of those who approve reviews' comments with /reviews, besides the admins.
moderators: []

# Watched channels, by id. Staff can do the same from chat, with /tags watch.
channels:
#  "123456789012345678":
#    platform: discord # Or slack. It may be left out for those two.
#    tagger: eecs280   # As named in `coursebot add --tagger`, or under `taggers` below.
#    staff: []         # User ids, besides those whom the platform makes staff.
#    style: reaction   # Or reply. A Discord forum always gets forum tags.
#    dry_run: false    # true counts tags for /tags stats, but shows none.

# Keywords let a tagger work before it has any examples. Manual tags are never applied by the bot.
taggers:
#  eecs280:
#    keywords:
#      exam: [midterm, final, practice exam, regrade, cheat sheet]
#    manual: [urgent]

# Servers and workspaces in which a corrected message is kept and learned from.
# Discord's developer policy forbids this without Discord's permission.
learn_from_corrections: []

# A figure or comment that rests on fewer students is not shown, and counts toward no average.
min_responses: 5

# A line under every look-up, such as "For enrolled students only."
notice: ""

# The campus's time zone, such as America/Chicago. Without one, some calendars show a student's
# classes at the wrong hours.
timezone: ""
# Days with no classes, which calendar files leave out.
breaks:
#  - 2027-03-15 to 2027-03-19
#  - 2027-05-31

# What students type for a subject, besides the built-in CS, Ec, LS and others.
shorthand:
#  bme: BIOE

# A department's division, overriding the catalog and the built-in table.
divisions:
#  STAT: Data Sciences

# Courses or people that coursebot took for two and are one, or took for one and are two. Add a
# title to mean one of the courses under a code; add a department or a course to mean one of the
# people with a name. A joined person goes by the first name in the list.
same_courses:
#  - [INFO 43, SWE 43]
different_courses:
#  - ["CS 490: Machine Vision", "CS 490: Machine Learning"]
same_people:
#  - [Victor Orrel, Wai Lun Orrel]
different_people:
#  - [Wei Li (MATH), Wei Li (ART)]

# Headers that coursebot does not know, for every file. Set these before `add`, whose --column
# does the same for one file.
columns:
#  Q14 mean: hours
#  Percent recommending: ignore

# The worst and the best score in your evaluations, unless `add` is given --scale, and in your
# ratings files.
rating_scale: [1, 5]
stars_scale: [0.5, 5]

# The sentence encoder behind /ask and search: a name on Hugging Face, which `build` downloads once,
# or a folder with tokenizer.json and an ONNX model. With none, they go by words alone.
# A name stays at what was first downloaded. To choose a revision, write owner/repo@commit.
encoder: Xenova/all-MiniLM-L6-v2

# A local model to sum up quotes, after `make llm`: a GGUF file's path, or its name on Hugging
# Face. We suggest bartowski/Llama-3.2-3B-Instruct-GGUF/Llama-3.2-3B-Instruct-Q4_K_M.gguf
# To choose a revision, write owner/repo@commit/file.gguf.
llm_model: ""
# How long it may work in each build. The next build carries on.
llm_seconds: 300

# lasting, wiped or auto. Where the disk is wiped at each restart, the bot refuses ratings and
# settings that it would lose. auto means wiped if DYNO is set, as on Heroku, and else lasting.
disk: auto

commands_per_minute: 60
